#include "session/position_reporter.h"

#define HEARTBEAT (1.0 - (double)ACD_TICK / 2) // The tick that is nearest to a second.

// For a player who goes by headings: a turn of so many degrees is told after so many seconds.
#define SHARP_TURN 12.0f
#define SHARP_TURN_AFTER 0.09
#define SLIGHT_TURN 1.0f
#define SLIGHT_TURN_AFTER 0.3

#define LEAST_DETOUR 0.01f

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
    r->last_place = report.position;
    r->travelled = 0;
    r->reports++;
    r->unechoed++;
    if (r->unechoed == UNECHOED_LIMIT) {
        // Sent now, to learn the number of the packet that the server must answer.
        connection_flush(r->link);
        r->doubted_after = r->link->channel.last_sent;
    }
}

static void send_position(position_reporter *r, const mover *m, acd_position at) {
    send(r, MSG_AUTONOMOUS_POSITION, (movement_report){.position = at, .contact = mover_stands(m)});
    r->position = at;
    r->contact = m->contact;
    r->position_sent = r->link->now;
    r->position_due = !mover_stands(m);
}

void position_reporter_send_position(position_reporter *r, const acd_body *body) {
    send_position(r, &body->mover, body->mover.position);
}

void position_reporter_arrive(position_reporter *r) {
    r->keys = (movement_report){0};
    // A key that was let go as a portal took the player may be held still, in others' eyes.
    r->keys_due |= r->goes_by_headings;
    r->position_due = true;
    r->has_jumped = r->holds_jump = false;
    r->unechoed = 0;
}

// ---- Keys

static uint32_t command_of(int8_t key, uint32_t positive, uint32_t negative) {
    if (key == 0)
        return 0;
    return key > 0 ? positive : negative;
}

static bool aims_standing_jump(const acd_body *body, const acd_input *input) {
    const int8_t *held = body->held.axes;
    if (input->charge > 0)
        return mover_stands(&body->mover) && !held[AXIS_FORWARD] && !held[AXIS_SIDESTEP] &&
               !held[AXIS_TURN];
    return input->charge == 0 && body->interpreter.standing_jump;
}

static movement_report keys_of(const position_reporter *r, const acd_body *body,
                               const acd_input *input) {
    movement_report keys = {
        .hold_key = HOLD_KEY_RUN,
        .style = r->stance,
        .forward.command = command_of(input->forward, MOTION_WALK_FORWARD, MOTION_WALK_BACKWARDS),
        .sidestep.command = command_of(input->right, MOTION_SIDESTEP_RIGHT, MOTION_SIDESTEP_LEFT),
        .turn.command = command_of(input->turn, MOTION_TURN_RIGHT, MOTION_TURN_LEFT),
        .position = body->mover.position};
    set_flag(&keys.flags, RAW_HOLD_KEY, input->run);
    set_flag(&keys.flags, RAW_STYLE, r->stance && r->stance != STANCE_NON_COMBAT);
    set_flag(&keys.flags, RAW_FORWARD, input->forward);
    set_flag(&keys.flags, RAW_SIDESTEP, input->right);
    set_flag(&keys.flags, RAW_TURN, input->turn);
    set_flag(&keys.contact, CONTACT_GROUND, mover_stands(&body->mover));
    set_flag(&keys.contact, CONTACT_STANDING_JUMP, aims_standing_jump(body, input));
    if (input->face)
        keys.position.rotation = acd_rotation_of_heading(input->heading);
    return keys;
}

static bool holds_a_key(const movement_report *keys) {
    return keys->flags & (RAW_FORWARD | RAW_SIDESTEP | RAW_TURN);
}

// The retail client does not report the run key by itself.
static bool keys_differ(const position_reporter *r, const movement_report *keys) {
    const movement_report *sent = &r->keys;
    bool changes_gait = holds_a_key(keys) && (keys->flags ^ sent->flags) & RAW_HOLD_KEY;
    return keys->forward.command != sent->forward.command ||
           keys->sidestep.command != sent->sidestep.command ||
           keys->turn.command != sent->turn.command || (changes_gait && r->goes_by_headings);
}

static void send_keys(position_reporter *r, movement_report keys) {
    enum {
        OWN_ACTION = 0x8000
    };
    motion_action gesture = {r->gesture, .speed = 1};
    r->keys = keys;
    if (r->gesture) {
        r->gestures_sent++;
        gesture.stamp = OWN_ACTION | (r->gestures_sent & (OWN_ACTION - 1));
        keys.actions = (action_list){&gesture, 1};
        keys.flags |= 1u << RAW_ACTIONS_SHIFT;
    }
    send(r, MSG_MOVE_TO_STATE, keys);
    r->last_sent -= (double)ACD_TICK; // Its position is that of the tick before.
    r->gesture = 0;
    r->keys_due = false;
}

static float turned_since_position(const position_reporter *r, quat rotation) {
    return fabsf(turn_between(acd_heading_of_rotation(r->position.rotation),
                              acd_heading_of_rotation(rotation)));
}

void position_reporter_take_input(position_reporter *r, const acd_body *body,
                                  const acd_input *input, uint32_t keys_down) {
    if (r->holds_jump)
        send(r, MSG_JUMP, r->jump);
    r->goes_by_headings = input->face || (r->goes_by_headings && !input->turn);
    movement_report keys = keys_of(r, body, input);
    // ACE shows a jumper to others with no key held, until it hears of them again.
    if (r->has_jumped && mover_stands(&body->mover)) {
        r->has_jumped = false;
        r->keys_due |= holds_a_key(&keys);
        r->position_due |= r->goes_by_headings;
    }
    bool is_news = keys_differ(r, &keys) || keys_down != r->keys_down || input->charge != 0;
    r->keys_down = keys_down;
    if (is_news || r->keys_due || r->gesture)
        send_keys(r, keys);
    // ACE flies a jump along the heading that it had before this tick of its own.
    r->holds_jump = false;
    if (input->jump > 0 && r->goes_by_headings && mover_stands(&body->mover) &&
        turned_since_position(r, keys.position.rotation) > SLIGHT_TURN) {
        send_position(r, &body->mover, keys.position);
        r->holds_jump = true;
    }
}

// ---- Positions

static bool same_rotation(quat a, quat b) {
    return fabsf(a.w - b.w) < EPSILON && fabsf(a.x - b.x) < EPSILON && fabsf(a.y - b.y) < EPSILON &&
           fabsf(a.z - b.z) < EPSILON;
}

// ACE passes a MoveToState's position on only once a second, but each of these.
static bool would_be_seen_amiss(const position_reporter *r, const acd_body *body) {
    const acd_position *at = &body->mover.position;
    float turned = turned_since_position(r, at->rotation);
    double since = r->link->now - r->position_sent;
    bool has_stopped = !holds_a_key(&r->keys) && v3_is_zero(body->achieved) &&
                       v3_is_zero(body->mover.velocity) && !same_place(&r->position, at);
    return has_stopped || (turned > SHARP_TURN && since > SHARP_TURN_AFTER) ||
           (turned > SLIGHT_TURN && since > SLIGHT_TURN_AFTER);
}

static bool position_is_due(const position_reporter *r, const acd_body *body) {
    const mover *m = &body->mover;
    bool has_moved = !same_place(&r->position, &m->position) ||
                     !same_rotation(r->position.rotation, m->position.rotation);
    bool heartbeat = has_moved && r->link->now - r->last_sent > HEARTBEAT;
    if (!mover_stands(m))
        return heartbeat && r->airborne_heartbeat;
    bool same_ground = v3_length(v3_sub(r->contact.normal, m->contact.normal)) <= EPSILON &&
                       fabsf(r->contact.d - m->contact.d) <= EPSILON;
    return heartbeat || r->position_due || r->position.cell != m->position.cell || !same_ground ||
           (r->goes_by_headings && would_be_seen_amiss(r, body));
}

void position_reporter_tick(position_reporter *r, const acd_body *body, const acd_position *before,
                            const acd_step_events *events, float jump_extent) {
    bool jumped = events->flags & ACD_STEP_JUMPED;
    r->travelled += v3_length(position_offset(before, &body->mover.position));
    if (position_is_due(r, body))
        position_reporter_send_position(r, body);
    r->holds_jump &= jumped;
    if (!jumped)
        return;
    r->has_jumped = true;
    r->jump = (movement_report){
        .extent = jump_extent, .velocity = events->launch_velocity, .position = *before};
    if (!r->holds_jump)
        send(r, MSG_JUMP, r->jump);
}

bool position_reporter_has_curved(const position_reporter *r, const acd_position *at) {
    return r->travelled - v3_length(position_offset(&r->last_place, at)) > LEAST_DETOUR;
}

void position_reporter_take_echo(position_reporter *r) {
    r->echoes++;
    r->unechoed = 0;
}

bool position_reporter_is_ignored(const position_reporter *r) {
    return r->unechoed >= UNECHOED_LIMIT && r->link->answered >= r->doubted_after;
}
