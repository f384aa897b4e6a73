// Where a body can stand at, or next to, the place that a route was asked to reach.
#pragma once

#include "route/move_sim.h"

// Returns what is wrong with the goal, or NULL.
const char *stand_at_goal(move_sim *sim, const acd_position *goal, footing *found);
