// How fast and how high a body can go.
#include "move_check/move_check.h"

#include "physics/ground.h"

#define THIN 0.25f // Of the foot: so thin a ball fits along the lattice where a body fits off it.

enum {
    LINK_TICKS = 60, // By then the links have played, and the cycles have begun.
    TIMED_TICKS = 60,
};

// There is no running speed but that of the animation, so it is played on a copy.
static float pace_of(const acd_body *body, const motion_table *table, bool run, uint32_t sidestep) {
    mover m = body->mover;
    interpreter_state interpreter;
    const motion_context who = {&interpreter, &m, table};
    m.in_cell = true;
    m.flags = MOVER_STANDING;
    motion_init(&who, body->interpreter.able);
    motion_set_run(&who, run);
    motion_press(&who, (played){MOTION_WALK_FORWARD, 1}, HOLD_UNSPECIFIED, false);
    motion_press(&who, (played){sidestep, 1}, HOLD_UNSPECIFIED, false);
    lanes way = each(0);
    for (int tick = 0; tick < LINK_TICKS + TIMED_TICKS; tick++) {
        uint32_t finished;
        lanes step =
            sequence_advance(&interpreter.animator.sequence, table, ACD_TICK, &finished).origin;
        if (tick >= LINK_TICKS)
            way += step;
    }
    return v3_length(vec3_of(way)) / (TIMED_TICKS * ACD_TICK);
}

static acd_status find_pace(acd_move_checker *checker, acd_view *view, const acd_body *body,
                            acd_error *error) {
    const float rate = body->interpreter.able.run_rate;
    if (checker->pace.motion_table == body->motion_table && checker->pace.run_rate == rate)
        return ACD_OK;
    const motion_table *table;
    acd_status status = motion_table_get(view, body->motion_table, &table, error);
    if (status != ACD_OK)
        return status;
    // Running while sidestepping is fastest, but under a heavy burden a walk is.
    float running = max_float(pace_of(body, table, true, MOTION_SIDESTEP_RIGHT),
                              pace_of(body, table, true, MOTION_SIDESTEP_LEFT));
    checker->pace.speed = max_float(running, pace_of(body, table, false, MOTION_SIDESTEP_RIGHT));
    checker->pace.motion_table = body->motion_table;
    checker->pace.run_rate = rate;
    return ACD_OK;
}

acd_status find_limits(acd_move_checker *checker, acd_view *view, const acd_body *body,
                       body_limits *limits, acd_error *error) {
    const mover *m = &body->mover;
    if (m->shape.sphere_count == 0)
        return error_set(error, ACD_ERROR_ARGUMENT, "a body without spheres cannot move");
    acd_status status = find_pace(checker, view, body, error);
    if (status != ACD_OK)
        return status;
    // A flight's speed comes from the run rate alone, whatever the body's scale.
    float launch = 4 * body->interpreter.able.run_rate;
    float jump = jump_speed_of(&body->interpreter.able, &m->rules, 1);
    float gravity = gravity_of(&m->rules);
    *limits = (body_limits){.run_speed = max_float(checker->pace.speed * body->scale,
                                                   launch * (1 + m->rules.air_steering)),
                            .launch_speed = launch,
                            .jump_speed = jump,
                            .jump_height = jump * jump / (2 * gravity),
                            .gravity = gravity,
                            .radius = m->shape.spheres[FOOT].radius,
                            .neck = m->shape.on_axis ? 2 * m->shape.half_height : 0,
                            .step_up = m->shape.step_up,
                            .step_down = m->shape.step_down,
                            .walks_off_rims = !is_held_at_rims(m),
                            .ray = {THIN * m->shape.spheres[FOOT].radius,
                                    .flags = ACD_CAST_FRONTS | ACD_CAST_UNDER_WATER |
                                             (m->rules.full_reach ? 0 : ACD_CAST_AS_ACE),
                                    .ignore = m->id}};
    return ACD_OK;
}

void widen_limits(body_limits *limits, const body_limits *earlier) {
    limits->run_speed = max_float(limits->run_speed, earlier->run_speed);
    limits->launch_speed = max_float(limits->launch_speed, earlier->launch_speed);
    limits->jump_speed = max_float(limits->jump_speed, earlier->jump_speed);
    limits->jump_height = max_float(limits->jump_height, earlier->jump_height);
}
