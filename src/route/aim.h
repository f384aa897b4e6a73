// Steering straight at a point. Scripts, routes, their proofs and .nav files all aim by this, so
// each repeats the others tick for tick.
#pragma once

#include "body/body.h"

#define ARRIVED_ON_MAP 0.3f
#define ARRIVED_IN_HEIGHT 1.0f

typedef enum {
    LEG_GOING, // Run a tick with the input.
    LEG_DONE,  // The next leg has this tick.
    LEG_STUCK,
} leg_state;

// Starts as {0}.
typedef struct {
    uint32_t ticks;
    uint32_t idle_ticks; // Without getting nearer; or, when coming to rest, without moving.
    float nearest_on_map, nearest_in_space;
    bool slowed;
    bool coasting; // The key has been let go, so as to stop at the goal.
} leg_progress;

typedef struct {
    acd_position to;
    bool walk;
    bool stop;         // End at rest there, and not while passing.
    uint32_t patience; // Ticks without getting nearer, after which it is stuck.
} aim_goal;

// The caller counts `progress->ticks`.
leg_state aim_steer(acd_view *view, const aim_goal *goal, leg_progress *progress,
                    const acd_body *body, acd_input *input);

// For the end of a message: where a body is stopped, if its goal is over `limit` higher or lower.
static inline const char *height_remark(float rise, float limit) {
    if (rise > limit)
        return ", and below it";
    return rise < -limit ? ", and above it" : "";
}

static inline bool has_arrived(const acd_position *at, const acd_position *goal) {
    vec3 way = position_offset(at, goal);
    return sqrtf(v3_flat_length_sq(way)) <= ARRIVED_ON_MAP && fabsf(way.z) <= ARRIVED_IN_HEIGHT;
}
