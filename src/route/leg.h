// The input for each tick of a leg. The proof and the follower both steer by this, and so alike.
//
// A new kind of leg is added to acd_leg_kind in <acdream/route.h>. The compiler then stops at each
// switch that must learn of it:
//   route/leg.c             its keys, tick by tick
//   route/proof.c           how a link of the search becomes such a leg
//   travel/route.c          the route's counts
//   travel/steps.c          how it is told to people
//   pilot/follower.c        what a player does beyond keys, and what it means to be stuck
//   script/write.c          its lines in a script
//   vtank/navfile_export.c  its node in a .nav file
// The search finds it by a call of search_reach, as in walk_search.c and jump_search.c, and
// app/cli/route.c names it.
#pragma once

#include "route/aim.h"

#include <acdream/route.h>

// A portal's leg never ends by itself, and that of a door or a use is one idle tick.
leg_state leg_steer(acd_view *view, const acd_leg *leg, leg_progress *progress,
                    const acd_body *body, acd_input *input);
// Lets a player's keys go, and is done when it has come to rest.
leg_state leg_rest(acd_player *player, leg_progress *progress);
// Gives a player the keys for that input.
void leg_press(acd_player *player, const acd_input *input);

static inline acd_input jump_input(float heading, float extent, bool walk) {
    return (acd_input){1, .run = !walk, .face = true, .heading = heading, .jump = extent};
}
