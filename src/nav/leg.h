// The input for each tick of a leg. The proof and the follower both steer by this, and so alike.
#pragma once

#include "player/body.h"

#include <acdream/route.h>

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
    float nearest;
    bool slowed;
} leg_progress;

// A portal's leg never ends by itself, and a door's is one idle tick.
leg_state leg_steer(const acd_leg *leg, leg_progress *progress, const acd_body *body,
                    acd_input *input);
// Gives a player the keys for that input.
void leg_press(acd_player *player, const acd_input *input);

static inline acd_input jump_input(float heading, float extent, bool walk) {
    return (acd_input){1, .run = !walk, .face = true, .heading = heading, .jump = extent};
}

static inline bool has_arrived(const acd_position *at, const acd_position *goal) {
    vec3 way = position_offset(at, goal);
    return sqrtf(v3_flat_length_sq(way)) <= ARRIVED_ON_MAP && fabsf(way.z) <= ARRIVED_IN_HEIGHT;
}
