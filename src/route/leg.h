// The input for each tick of a leg. The proof and the follower both steer by this, and so alike.
#pragma once

#include "route/aim.h"

#include <acdream/route.h>

// A portal's leg never ends by itself, and a door's is one idle tick.
leg_state leg_steer(acd_view *view, const acd_leg *leg, leg_progress *progress,
                    const acd_body *body, acd_input *input);
// Gives a player the keys for that input.
void leg_press(acd_player *player, const acd_input *input);

static inline acd_input jump_input(float heading, float extent, bool walk) {
    return (acd_input){1, .run = !walk, .face = true, .heading = heading, .jump = extent};
}
