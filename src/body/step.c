// The step: input, animation, velocity, collision [UpdateObjectInternal].
#include "body/body.h"

#include <assert.h>

// ACE's quanta are floats, so a double 1/30 falls short of the least.
#define LEAST_QUANTUM ((double)ACD_TICK)
#define MOST_QUANTUM_OF_ACE ((double)0.1f)
#define MOST_QUANTUM_OF_CLIENT ((double)0.2f)
#define LONGEST_CATCH_UP 2.0
#define SAME_ROTATION 0.9999998f // The product of two that differ only by rounding.

// Backwards or leftwards, and then the opposite.
static const uint32_t AXIS_COMMANDS[][2] = {{MOTION_WALK_BACKWARDS, MOTION_WALK_FORWARD},
                                            {MOTION_SIDESTEP_LEFT, MOTION_SIDESTEP_RIGHT},
                                            {MOTION_TURN_LEFT, MOTION_TURN_RIGHT}};
static_assert(COUNT_OF(AXIS_COMMANDS) == AXES, "two commands for each axis");

static void apply_axis(const motion_context *who, held_keys *held, int axis, int8_t given) {
    int8_t now = (int8_t)max_int(min_int(given, 1), -1), before = held->axes[axis];
    if (now == before)
        return;
    held->axes[axis] = now;
    if (now != 0)
        motion_press(who, (played){AXIS_COMMANDS[axis][now > 0], 1}, HOLD_UNSPECIFIED, false);
    else
        motion_release(who, AXIS_COMMANDS[axis][before > 0], HOLD_UNSPECIFIED);
}

// The keys that were held back take effect.
static void give_up_charge(const motion_context *who) {
    if (!who->interpreter->standing_jump)
        return;
    who->interpreter->standing_jump = false;
    motion_reapply(who);
}

static void apply_jump(const motion_context *who, float extent, acd_step_events *events) {
    const mover *m = who->mover;
    bool was_aiming = who->interpreter->standing_jump;
    if (motion_jump(who, extent) == MOTION_DONE) {
        events->flags |= ACD_STEP_JUMPED | ACD_STEP_LEFT_GROUND;
        events->launch_velocity = quat_unrotate(m->position.rotation, m->velocity);
        return;
    }
    events->flags |= ACD_STEP_JUMP_REFUSED;
    if (was_aiming) // Else the keys that were held back would stay dead.
        motion_reapply(who);
}

static NEVER_INLINE void apply_keys(const motion_context *who, acd_body *body,
                                    const acd_input *input, acd_step_events *events) {
    if (input->run != body->held.run) {
        body->held.run = input->run;
        motion_set_run(who, input->run);
    }
    if (input->charge < 0)
        give_up_charge(who);
    motion_result charged = input->charge > 0 ? motion_charge_jump(who) : MOTION_DONE;
    if (charged != MOTION_DONE)
        events->flags |= ACD_STEP_JUMP_REFUSED;
    apply_axis(who, &body->held, AXIS_FORWARD, input->forward);
    apply_axis(who, &body->held, AXIS_SIDESTEP, input->right);
    apply_axis(who, &body->held, AXIS_TURN, input->turn);
    if (input->jump > 0)
        apply_jump(who, input->jump, events);
}

static NEVER_INLINE void swing_to(const acd_view *view, mover *m, quat rotation,
                                  acd_step_events *events) {
    uint32_t from = m->position.cell;
    if (fabsf(quat_dot(rotation, m->position.rotation)) < SAME_ROTATION)
        mover_swing(view, m, rotation);
    events->flags |= body_crossing_flags(from, m->position.cell);
}

static void apply_input(const acd_view *view, const motion_context *who, acd_body *body,
                        const acd_input *input, acd_step_events *events) {
    if (RARELY(input->face && mover_swings(&body->mover)))
        swing_to(view, &body->mover, acd_rotation_of_heading(input->heading), events);
    else if (input->face)
        body->mover.position.rotation = acd_rotation_of_heading(input->heading);
    held_keys given = {{input->forward, input->right, input->turn}, input->run};
    if (RARELY(memcmp(&given, &body->held, sizeof given) != 0 || input->charge || input->jump > 0))
        apply_keys(who, body, input, events);
}

// Keys do not steer such a body in the air: creeping along would hide that it is wedged.
#define HAMPERED (MOVER_CONTACT | MOVER_SLIDING | MOVER_STALLED)

// Where animation and velocity would take the body. In the air only the animation's turn counts.
static wide_frame propose(const motion_context *who, acd_body *body, float dt) {
    mover *m = &body->mover;
    animator *playing = &body->interpreter.animator;
    wide_frame now = {mover_origin(m), lanes_at(&m->position.rotation)};
    if (RARELY(m->state & ACD_STATE_HIDDEN))
        return now;
    uint32_t finished;
    wide_frame offset = sequence_advance(&playing->sequence, who->table, dt, &finished);
    if (USUALLY(m->flags & MOVER_ON_WALKABLE))
        offset.origin *= body->scale;
    else if (RARELY(m->rules.air_steering > 0) && !(m->flags & HAMPERED))
        offset.origin =
            lanes_of(motion_nominal_velocity(who->interpreter)) * (m->rules.air_steering * dt);
    else
        offset.origin = each(0);
    // Velocity is added to what the animation does.
    wide_frame goal = mover_integrate(m, wide_compose(now, offset), dt);
    for (; RARELY(finished > 0); finished--)
        animator_clip_finished(playing);
    if (RARELY(!isfinite(wide_quat_length_sq(goal.rotation)[0]))) // From a damaged animation.
        goal.rotation = now.rotation;
    return goal;
}

static NEVER_INLINE bool sweep_body(const acd_view *view, const motion_context *who, lanes origin,
                                    lanes rotation, acd_step_events *events) {
    mover *m = who->mover;
    frame goal = {vec3_of(origin), quat_of(rotation)};
    uint32_t from = m->position.cell;
    move_report report;
    bool moved = mover_sweep(view, m, &goal, &report);
    if (!moved && m->rules.unstick)
        moved = push_again(view, m, goal, &report);
    if (!moved) { // It still turns.
        m->position.rotation = goal.rotation;
        events->flags |= report.obstructed ? ACD_STEP_OBSTRUCTED : 0;
        return false;
    }
    body_after_commit(who, &report, events);
    if (m->rules.unstick && report.was_on_walkable)
        end_rebound(view, m, report.hit_world);
    events->flags |= body_crossing_flags(from, m->position.cell);
    return true;
}

static NEVER_INLINE quat rotation_along(vec3 velocity) {
    return acd_rotation_of_heading(acd_heading_of_direction(velocity));
}

// Returns whether the body was moved.
static bool move_body(const acd_view *view, const motion_context *who, mover *m, wide_frame goal,
                      acd_step_events *events) {
    if (RARELY(m->shape.sphere_count == 0 || is_no_way(goal.origin - mover_origin(m)))) {
        // ACE takes even so small a move, untested, and so drifts.
        if (m->shape.sphere_count > 0 && !m->rules.retail_ticks)
            m->position.origin = vec3_of(goal.origin);
        m->position.rotation = quat_of(goal.rotation);
        return false;
    }
    if (RARELY(mover_is_sledding(m)) && !v3_is_zero(m->velocity))
        goal.rotation = lanes_of_quat(rotation_along(m->velocity));
    bool obstructed;
    bool is_done = mover_fast_move(view, m, goal, &obstructed);
    if (RARELY(!is_done))
        return sweep_body(view, who, goal.origin, goal.rotation, events);
    // A fast move neither lands, leaves the ground nor stalls.
    m->touching_world = false;
    m->flags &= ~(uint32_t)MOVER_STALLED;
    events->flags |= obstructed ? ACD_STEP_OBSTRUCTED : 0;
    if (RARELY(m->rules.unstick && !v3_is_zero(m->velocity)))
        end_rebound(view, m, false);
    return true;
}

void body_tick(const acd_view *view, const motion_context *who, acd_body *body, float dt,
               acd_step_events *events) {
    mover *m = &body->mover;
    assert(who->mover == m && who->interpreter == &body->interpreter);
    if (RARELY(m->state & ACD_STATE_FROZEN))
        m->flags &= ~(uint32_t)MOVER_ACTIVE;
    if (RARELY(!m->in_cell || !(m->flags & MOVER_ACTIVE)))
        return;
    const uint32_t from_cell = m->position.cell;
    const lanes from = mover_origin(m);
    wide_frame goal = propose(who, body, dt);
    const lanes pushed = goal.origin - from;
    // A body that swings turns first, which may move it aside.
    if (RARELY(mover_swings(m))) {
        swing_to(view, m, quat_of(goal.rotation), events);
        goal = (wide_frame){mover_origin(m) + pushed, lanes_at(&m->position.rotation)};
    }
    bool moved = move_body(view, who, m, goal, events);
    lanes way = (lanes_of(block_offset(from_cell, m->position.cell)) + mover_origin(m)) - from;
    body->achieved = vec3_of(USUALLY(moved && dt > 0) ? way / dt : each(0));
    if (m->rules.unstick)
        unstick(view, who, body, from_cell, from, pushed, dt, events);
    if (RARELY(body->interpreter.animator.pending.count > 0))
        animator_retire(&body->interpreter.animator);
}

static ALWAYS_INLINE acd_status begin_step(acd_view *view, acd_body *body, const acd_input *input,
                                           motion_context *who, acd_step_events *events) {
    *events = (acd_step_events){.from_cell = body->mover.position.cell};
    if (RARELY(input->face && !isfinite(input->heading)))
        return ACD_ERROR_ARGUMENT;
    acd_status status = body_motion_context(view, body, who, NULL);
    if (status == ACD_OK)
        apply_input(view, who, body, input, events);
    return status;
}

// Inlining all that is not marked otherwise keeps a plain tick in registers.
INLINE_CALLS acd_status acd_body_step(acd_view *view, acd_body *body, const acd_input *input,
                                      float dt, acd_step_events *events) {
    acd_step_events unwanted;
    events = events ? events : &unwanted;
    motion_context who;
    if (RARELY(!(dt >= 0 && dt <= LONGEST_STEP)))
        return ACD_ERROR_ARGUMENT;
    acd_status status = begin_step(view, body, input, &who, events);
    if (status == ACD_OK)
        body_tick(view, &who, body, dt, events);
    return status;
}

acd_status acd_body_catch_up(acd_view *view, acd_body *body, const acd_input *input, double now,
                             acd_step_events *events) {
    acd_step_events unwanted;
    events = events ? events : &unwanted;
    motion_context who;
    if (!isfinite(now))
        return ACD_ERROR_ARGUMENT;
    bool was_running = !isnan(body->clock) && body->mover.flags & MOVER_ACTIVE;
    acd_status status = begin_step(view, body, input, &who, events);
    if (status != ACD_OK)
        return status;
    // Time that has long passed is dropped, and less than the least quantum waits for more.
    if (!was_running || now - body->clock > LONGEST_CATCH_UP)
        body->clock = now;
    double most = body->mover.rules.retail_ticks ? MOST_QUANTUM_OF_CLIENT : MOST_QUANTUM_OF_ACE;
    for (double left = now - body->clock; left > LEAST_QUANTUM;) {
        double quantum = left > most ? most : left;
        if (body->mover.in_cell && !view_cover(view, &body->mover.position))
            return ACD_ERROR_MEMORY;
        body_tick(view, &who, body, (float)quantum, events);
        body->clock += quantum;
        left -= quantum;
    }
    return ACD_OK;
}
