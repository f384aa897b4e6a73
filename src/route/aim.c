#include "route/aim.h"

#define LEAST_PROGRESS 0.01f
#define LEAST_COAST 0.001f
#define ON_THE_MARK (ARRIVED_ON_MAP / 3)

static bool keeps_gaining(const aim_goal *goal, leg_progress *progress, vec3 way) {
    float on_map = sqrtf(v3_flat_length_sq(way));
    float in_space = v3_length(way);
    bool first = progress->ticks == 0;
    progress->idle_ticks++;
    if (first || on_map <= progress->nearest_on_map - LEAST_PROGRESS) {
        progress->nearest_on_map = on_map;
        progress->idle_ticks = 0;
    }
    // Falling towards the goal is progress too.
    if (first || in_space <= progress->nearest_in_space - LEAST_PROGRESS) {
        progress->nearest_in_space = in_space;
        progress->idle_ticks = 0;
    }
    return progress->idle_ticks < goal->patience;
}

// A move is laid into rising ground, which shortens it on the map.
static float coast_on_map(const mover *m, vec3 way, float coast) {
    way.z = 0;
    float uphill = v3_normalize(&way) ? min_float(v3_dot(way, m->contact.normal), 0) : 0;
    return coast * (1 - uphill * uphill);
}

// Even a tap of the key may carry the body farther than the goal is. It then turns back as it
// coasts, in ever shorter steps, and so still ends there.
static bool should_turn_while_coasting(const mover *m, vec3 way, float coast) {
    vec3 ahead = quat_rotate(m->position.rotation, v3(0, coast, 0));
    return v3_flat_length_sq(v3_sub(way, ahead)) > ON_THE_MARK * ON_THE_MARK;
}

leg_state aim_steer(acd_view *view, const aim_goal *goal, leg_progress *progress,
                    const acd_body *body, acd_input *input) {
    const mover *m = &body->mover;
    float coast = goal->stop ? body_coast(view, body) : 0;
    bool would_coast = fabsf(coast) > LEAST_COAST;
    bool there = has_arrived(&m->position, &goal->to);
    if (there && !would_coast)
        return LEG_DONE;

    vec3 way = position_offset(&m->position, &goal->to);
    bool gaining = keeps_gaining(goal, progress, way);
    if (!gaining && !there && !progress->coasting)
        return LEG_STUCK;

    // Let go on the tick that brings the end of the coast nearest to the goal.
    float on_map = sqrtf(v3_flat_length_sq(way));
    float stride = sqrtf(v3_flat_length_sq(body->achieved)) * ACD_TICK;
    float early = min_float(stride / 2, ON_THE_MARK);
    progress->coasting |= there || on_map <= coast_on_map(m, way, coast) + early;
    progress->coasting &= would_coast;

    // A stride longer than the goal is wide could pass over it for ever.
    progress->slowed |= stride > 2 * ARRIVED_ON_MAP && on_map < stride && !progress->coasting;
    *input = (acd_input){.forward = !progress->coasting,
                         .run = !goal->walk && !progress->slowed,
                         .face = !progress->coasting || should_turn_while_coasting(m, way, coast),
                         .heading = acd_heading_of_direction(way)};
    return LEG_GOING;
}
