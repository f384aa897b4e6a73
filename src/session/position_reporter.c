#include "session/position_reporter.h"

#define HEARTBEAT 1.0 // Seconds.

enum {
    UNECHOED_LIMIT = 3
};

// ACE accepts nearly anything, and a cell id that ends in FFFF crashes it.
static bool is_sendable(const acd_position *p) {
    return id_is_cell(p->cell) && v3_is_finite(p->origin) &&
           fabsf(quat_dot(p->rotation, p->rotation) - 1) < 1e-3f;
}

static void send(position_reporter *r, message_kind kind, movement_report report) {
    if (!is_sendable(&report.position))
        return;
    report.stamps = r->stamps;
    connection_send(r->link, &(message){.kind = kind, .report = report});
    if (kind == MSG_JUMP)
        return;
    r->last_sent = r->link->now;
    r->reports++;
    r->unechoed++;
    if (r->unechoed == UNECHOED_LIMIT) {
        // Sent now, to learn the number of the packet that the server must answer.
        connection_flush(r->link);
        r->doubted_after = r->link->channel.last_sent;
    }
}

void position_reporter_send_position(position_reporter *r, const acd_body *body) {
    const mover *m = &body->mover;
    send(r, MSG_AUTONOMOUS_POSITION,
         (movement_report){.position = m->position, .contact = mover_stands(m)});
    r->position = m->position;
    r->contact = m->contact;
    r->position_due = !mover_stands(m);
}

void position_reporter_arrive(position_reporter *r) {
    r->keys = (movement_report){0};
    r->position_due = true;
    r->unechoed = 0;
}

static movement_report keys_of(const acd_body *body) {
    const raw_motion *raw = &body->interpreter.raw;
    const played *held = raw->state.axes;
    uint32_t forward = held[AXIS_FORWARD].command == MOTION_READY ? 0 : held[AXIS_FORWARD].command;
    return (movement_report){
        .flags = (raw->hold == HOLD_RUN ? RAW_HOLD_KEY : 0) | (forward ? RAW_FORWARD : 0) |
                 (held[AXIS_SIDESTEP].command ? RAW_SIDESTEP : 0) |
                 (held[AXIS_TURN].command ? RAW_TURN : 0),
        .hold_key = HOLD_KEY_RUN,
        .forward.command = forward,
        .sidestep.command = held[AXIS_SIDESTEP].command,
        .turn.command = held[AXIS_TURN].command,
        .position = body->mover.position,
        .contact = (mover_stands(&body->mover) ? CONTACT_GROUND : 0) |
                   (body->interpreter.standing_jump ? CONTACT_STANDING_JUMP : 0)};
}

// The run key alone changes nothing, so a player at rest stays silent.
static bool keys_differ(const movement_report *a, const movement_report *b) {
    return (a->flags | b->flags) & ~(uint32_t)RAW_HOLD_KEY &&
           (a->flags != b->flags || a->forward.command != b->forward.command ||
            a->sidestep.command != b->sidestep.command || a->turn.command != b->turn.command);
}

static bool position_is_due(const position_reporter *r, const mover *m) {
    bool has_moved = !same_place(&r->position, &m->position) ||
                     !quat_equal(r->position.rotation, m->position.rotation);
    bool heartbeat = has_moved && r->link->now - r->last_sent > HEARTBEAT;
    if (!mover_stands(m))
        return heartbeat && r->airborne_heartbeat;
    bool same_ground = v3_length(v3_sub(r->contact.normal, m->contact.normal)) <= EPSILON &&
                       fabsf(r->contact.d - m->contact.d) <= EPSILON;
    return heartbeat || r->position_due || r->position.cell != m->position.cell || !same_ground;
}

void position_reporter_tick(position_reporter *r, const acd_body *body, const acd_position *before,
                            const acd_step_events *events, float jump_extent) {
    if (events->flags & ACD_STEP_LANDED)
        r->position_due = true;
    // Before the keys, so that after an arrival the server learns the ground first.
    if (position_is_due(r, &body->mover))
        position_reporter_send_position(r, body);
    movement_report keys = keys_of(body);
    if (!r->keys_muted && keys_differ(&keys, &r->keys)) {
        r->keys = keys;
        send(r, MSG_MOVE_TO_STATE, keys);
    }
    if (events->flags & ACD_STEP_JUMPED)
        send(r, MSG_JUMP,
             (movement_report){
                 .extent = jump_extent, .velocity = events->launch_velocity, .position = *before});
}

void position_reporter_take_echo(position_reporter *r) {
    r->echoes++;
    r->unechoed = 0;
}

bool position_reporter_is_ignored(const position_reporter *r) {
    return r->unechoed >= UNECHOED_LIMIT && r->link->answered >= r->doubted_after;
}
