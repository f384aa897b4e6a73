// Our own rules against getting stuck, which neither ACE nor the retail client has.
#include "body/body.h"

// A falling body is wedged if in this many seconds it has neither strayed this far on the map, nor
// dropped a fifth as far as in free fall. A slide down the gentlest steep slope drops over half.
#define WEDGED_AFTER 1.0f
#define WEDGED_WITHIN 2.0f
#define WEDGED_SHARE_OF_FALL 0.2f
#define RISING_SPEED 1.0f // The rise of a jump does not count.
#define STALLED_WITHIN 0.001f
// A wedged walker that gets nowhere is checked for being trapped this soon, and then this often.
#define TRAPPED_AFTER 0.1f
#define TRAPPED_EVERY 0.5f
// In radii, and radii a second: the longer that it is held, the farther it may be moved.
#define FIRST_REACH 1.0f
#define GROWTH_OF_REACH 7.0f

static NEVER_INLINE void probe_cure(const acd_view *view, const mover *m, const char *note) {
    if (!view->probe)
        return;
    vec3 foot = frame_out(position_frame(&m->position), m->shape.spheres[FOOT].center);
    acd_probe sent = {ACD_PROBE_RULE, .cell = m->position.cell, .point = foot, .polygon = -1,
                      .note = note};
    view->probe(view->probe_user, &sent);
}

static bool is_leaning(const mover *m) {
    return m->flags & MOVER_CONTACT && m->flags & MOVER_SLIDING;
}

NEVER_INLINE bool push_again(const acd_view *view, mover *m, frame goal, move_report *report) {
    if (mover_stands(m) != is_leaning(m))
        return false;
    if (mover_stands(m)) {
        // A sliding normal cancels a square push before anything is tested, so the game never
        // notices that the door has opened, or that the body has slid past the end of the wall.
        probe_cure(view, m, "trying again without the sliding normal");
        m->flags &= ~(uint32_t)MOVER_SLIDING;
        return mover_sweep(view, m, &goal, report); // Mostly into the same wall: no fast move.
    }
    // A flight towards where there is no cell is dropped whole, and the body would hang there.
    probe_cure(view, m, "trying again straight up or down");
    goal.origin = v3(m->position.origin.x, m->position.origin.y, goal.origin.z);
    m->velocity.x = m->velocity.y = 0;
    bool moved = mover_move(view, m, goal, report);
    report->obstructed = true;
    if (!moved) // The top of the cell stops a jump as a ceiling would.
        m->velocity.z = min_float(m->velocity.z, 0);
    return moved;
}

// Friction spares a body that is rebounding. One that walks into a slope as fast as it rebounds
// never leaves it, and so would skid for ever.
void end_rebound(const acd_view *view, mover *m, bool hit_world) {
    if (!mover_stands(m) || mover_is_sledding(m))
        return;
    float away = v3_dot(m->velocity, m->contact.normal);
    if (away > EPSILON) {
        probe_cure(view, m, "still on the ground: the skid follows it");
        m->velocity = v3_sub(m->velocity, v3_scale(m->contact.normal, away));
    }
    if (hit_world) // Then the ground itself set the sliding normal.
        m->flags &= ~(uint32_t)MOVER_SLIDING;
}

// Starts the count of time afresh if the body is no longer held at one spot.
static void keep_count(acd_body *body, bool is_held) {
    if (body->stuck_for > 0 && is_held)
        return;
    body->stuck_at = body->mover.position.origin;
    body->stuck_for = 0;
}

static NEVER_INLINE void unstick_walker(const acd_view *view, const motion_context *who,
                                        acd_body *body, vec3 pushed, float dt,
                                        acd_step_events *events) {
    mover *m = who->mover;
    float near = m->shape.spheres[FOOT].radius / 4;
    keep_count(body, v3_length_sq(v3_sub(m->position.origin, body->stuck_at)) < near * near);
    // Most who are stopped on a real floor soon turn away, and a check costs several moves.
    float first = TRAPPED_AFTER + (m->flags & MOVER_WEDGED ? 0 : TRAPPED_EVERY);
    float checks_before = floorf((body->stuck_for - first) / TRAPPED_EVERY);
    // An animation moves it by whole frames, so of shorter ticks only some are obstructed.
    body->stuck_for += max_float(dt, ACD_TICK);
    float checks = floorf((body->stuck_for - first) / TRAPPED_EVERY);
    if (checks < 0 || checks == checks_before)
        return;
    // It could bend each push into the same obstacle for ever, and the check goes without it.
    m->flags &= ~(uint32_t)MOVER_SLIDING;
    if (!mover_is_trapped(view, m, pushed))
        return;
    move_report report;
    uint32_t from = m->position.cell;
    float radii = FIRST_REACH + GROWTH_OF_REACH * body->stuck_for;
    bool is_freed = mover_escape(view, m, pushed, radii, &report);
    if (!is_freed)
        return;
    probe_cure(view, m, "trapped: the body is moved to the nearest place that it can leave");
    body_after_commit(who, &report, events);
    events->flags |= body_crossing_flags(from, m->position.cell);
    body->stuck_for = 0;
}

static void slip_on_slope(const acd_view *view, mover *m, const acd_position *before) {
    // The sliding normal lies level, so on a slope it can cancel the whole of a fall.
    if (is_leaning(m) && same_place(before, &m->position)) {
        probe_cure(view, m, "hanging on a slope: the sliding normal is dropped");
        m->flags &= ~(uint32_t)MOVER_SLIDING;
        m->velocity.x = m->velocity.y = 0;
    }
    // A landing on a polygon keeps its velocity, and on a steep one would only be repeated.
    float into = v3_dot(m->velocity, m->contact.normal);
    if (m->flags & MOVER_CONTACT && into < 0 &&
        v3_length(position_offset(before, &m->position)) < STALLED_WITHIN) {
        probe_cure(view, m, "pressed against a slope: the velocity follows it");
        m->velocity = v3_sub(m->velocity, v3_scale(m->contact.normal, into));
    }
}

static NEVER_INLINE void unstick_faller(const acd_view *view, const motion_context *who,
                                        acd_body *body, const acd_position *before, float dt,
                                        acd_step_events *events) {
    mover *m = who->mover;
    slip_on_slope(view, m, before);
    vec3 strayed = v3_sub(m->position.origin, body->stuck_at);
    float least_drop = WEDGED_SHARE_OF_FALL * -m->fall / 2 * WEDGED_AFTER * WEDGED_AFTER;
    bool is_rising = m->velocity.z > 0 && body->achieved.z > RISING_SPEED;
    keep_count(body, !is_rising && strayed.z > -least_drop &&
                         v3_flat_length_sq(strayed) < WEDGED_WITHIN * WEDGED_WITHIN);
    bool touches = m->flags & MOVER_CONTACT || events->flags & ACD_STEP_OBSTRUCTED ||
                   same_place(before, &m->position);
    if (touches || body->stuck_for > 0) // The top of a free flight does not count either.
        body->stuck_for += dt;
    if (body->stuck_for >= WEDGED_AFTER && touches) {
        probe_cure(view, m, "wedged for a second: the body counts as standing");
        mover_wedge(m);
        motion_ground_changed(who);
        events->flags |= ACD_STEP_LANDED;
        body->stuck_for = 0;
    }
}

void unstick(const acd_view *view, const motion_context *who, acd_body *body, uint32_t from_cell,
             lanes from, lanes pushed, float dt, acd_step_events *events) {
    mover *m = &body->mover;
    bool is_obstructed = events->flags & ACD_STEP_OBSTRUCTED;
    // Else what it last hit would steer its next move, however much later.
    if (mover_stands(m) && !is_obstructed)
        m->flags &= ~(uint32_t)MOVER_SLIDING;
    if (RARELY(events->flags & (ACD_STEP_LANDED | ACD_STEP_LEFT_GROUND)))
        body->stuck_for = 0;
    if (RARELY(body->stuck_for > 0)) // The spot follows it into another landblock.
        body->stuck_at = v3_add(body->stuck_at, block_offset(m->position.cell, from_cell));
    if (USUALLY(m->flags & MOVER_ON_WALKABLE)) {
        if (RARELY(is_obstructed))
            unstick_walker(view, who, body, vec3_of(pushed), dt, events);
    } else if (m->fall != 0 && !(m->state & ACD_STATE_HIDDEN)) {
        unstick_faller(view, who, body, &(acd_position){from_cell, vec3_of(from)}, dt, events);
    }
}
