// Planned routes as the nodes of a .nav file.
#pragma once

#include "vtank/navfile.h"

// Plans from where the player is, with only the moves that such a file can ask for. `*nav` is NULL
// unless a route is found.
acd_status nav_plan(const acd_player *player, const acd_position *goal, acd_nav **nav,
                    acd_route_outcome *outcome, acd_error *error);
