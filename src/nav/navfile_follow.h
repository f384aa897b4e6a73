// The follower of a .nav file, open to the check that restarts it after each failure.
#pragma once

#include "nav/leg.h"
#include "nav/navfile.h"

typedef enum {
    NODE_BEGIN,
    NODE_RUN,
    NODE_DETOUR,
    NODE_PAUSE,
    NODE_BEFORE_JUMP,
    NODE_AFTER_JUMP,
    NODE_STOPPING,
    NODE_ENDED,
} node_stage;

struct acd_nav_follower {
    const acd_nav *nav;
    acd_nav_options options;
    size_t first_point;
    size_t step, step_count; // Of the lap.
    node_stage stage;
    acd_leg leg; // Its `to` has no cell if the node is in none.
    leg_progress progress;
    uint32_t waited;        // Ticks, in this node.
    uint32_t door;          // That is opening, or 0.
    uint32_t arrivals;      // The player's, when the node began.
    acd_position leg_start; // Where the player was then.
    bool may_have_moved;    // A node since the last point may move the player by itself.
    acd_follower *detour;
    uint32_t detours;
    acd_route_outcome ending;
    acd_error reason;
};

size_t nav_node_at(const acd_nav_follower *f, size_t step);
// Goes on with the step after this one, also after an end.
void nav_next_step(acd_nav_follower *f);
