// The input for each tick of a leg. The proof and the follower both steer by this, and so alike.
//
// A new kind of leg is added to acd_leg_kind in <acdream/route.h>.
// The compiler then warns of each switch that must learn of it:
//   route/leg.c             its keys, tick by tick
//   route/proof.c           how a link of the search becomes such a leg
//   travel/route.c          the route's counts
//   travel/steps.c          how it is told to people
//   pilot/leg_attempt.c     what a player does beyond keys, and what it means to be stuck
//   script/write.c          its lines in a script
//   vtank/navfile_export.c  its node in a .nav file; if VTank has none, nav_plan must rule it out
//   app/cli/route.c         its name
// Also look at each test for ACD_LEG_JUMP, since the new kind may need its stop and its exact
// start.
//
// If it is a link of the search, a finder like jump_search.c tries it by move_sim.c, calls
// search_reach, and gets its turn in search.c; and coarse_search.c must not rule out where it
// leads.
#pragma once

#include "route/aim.h"

#include <acdream/route.h>

// A portal's leg never ends by itself, and that of a door or a use is one idle tick.
leg_state leg_steer(acd_view *view, const acd_leg *leg, leg_progress *progress,
                    const acd_body *body, acd_input *input);
// Lets a player's keys go, and is done when it has come to rest.
leg_state leg_rest(acd_player *player, leg_progress *progress);
// Gives a player the keys for that input, which may not go back, sideways or round.
void leg_press(acd_player *player, const acd_input *input);

static inline acd_input jump_input(float heading, float extent, bool walk) {
    return (acd_input){1, .run = !walk, .face = true, .heading = heading, .jump = extent};
}
