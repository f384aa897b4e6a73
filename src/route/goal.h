// Where a body can stand at, or next to, the place or the object that it is to reach.
#pragma once

#include "route/move_sim.h"

// Returns what is wrong with the goal, or NULL. The place may be `within` that of it, or 1.5 m.
const char *stand_at_goal(move_sim *sim, const acd_position *goal, float within, footing *found);

typedef ARRAY(footing) footing_list;

// How an object is made to act.
typedef enum {
    BY_ENTERING, // A portal.
    BY_USING,
    BY_TREADING, // A plate.
} approach;

// Adds the places from which a body can do that, the nearest to `from` first.
void stand_by_object(move_sim *sim, uint32_t id, approach how, const footing *from,
                     footing_list *found);
