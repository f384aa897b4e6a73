// The follower of a .nav file, open to the check that restarts it after each failure.
#pragma once

#include "navtext/navfile_chat.h"
#include "pilot/chase.h"
#include "route/leg.h"

#define NEAR_ENOUGH 1.0f     // For a point where nobody can stand, such as one by a wall.
#define PORTAL_DEPTH 3.0f    // From where a portal takes the body to a point at its far side.
#define LONGEST_BLIND 192.0f // A longer leg is planned, since it may need a portal.

typedef enum {
    NODE_BEGIN,
    NODE_RUN,
    NODE_DETOUR,
    NODE_PAUSE,
    NODE_BEFORE_JUMP,
    NODE_AFTER_JUMP,
    NODE_CHASE, // Of a route that follows another character.
    NODE_STOPPING,
    NODE_ENDED,
} node_stage;

enum {
    LONGEST_WAIT_TICKS = 30 * 30 // For a teleport, or for the end of a fall.
};

struct acd_nav_follower {
    const acd_nav *nav;
    acd_nav_options options;
    size_t first_point;
    size_t step, step_count; // Of the lap.
    node_stage stage;
    acd_leg leg; // Its `to` has no cell if the node is in none.
    leg_progress progress;
    uint32_t waited;                               // Ticks, in this node.
    uint32_t door;                                 // That is opening, or 0.
    uint32_t doors_tried, falling_ticks, setbacks; // In this node.
    bool touched_portal;
    acd_position departure; // Where it touched that, or else where it last was.
    uint32_t arrivals;      // The player's, when the node began.
    acd_body leg_start;     // The player's body then.
    displacement moved;     // The most that a node since the last point does.
    uint32_t unchecked;     // Legs that were not walked.
    size_t unchecked_step;  // The last of them.
    chase chase;            // Of the character that is followed.
    acd_follower *detour;
    uint32_t detours;
    acd_route_outcome ending;
    acd_error reason;
    buffer name;           // Of the node's object or that character, as UTF-8.
    char doing[NODE_TEXT]; // What the node that is being handed over does.
};

// ---- navfile_lap.c

size_t nav_node_at(const acd_nav_follower *f, size_t step);
// Goes on with the step after this one, also after an end.
void nav_next_step(acd_nav_follower *f);

// Those that act return whether to let the tick run.

const acd_nav_node *nav_node(const acd_nav_follower *f);
void nav_enter(acd_nav_follower *f, node_stage stage);
bool nav_stop(acd_nav_follower *f, acd_route_outcome ending);
bool nav_go_on(acd_nav_follower *f);
// Leaves the node to the caller.
bool nav_hand_over(acd_nav_follower *f, acd_player *player);

// Offline, gives up a leg that may rely on a teleport, and goes on from its end.
bool nav_skip_leg(acd_nav_follower *f, acd_player *player);

// Whether the leg's end is too far from `at` to have been meant for walking to.
bool nav_is_elsewhere(const acd_nav_follower *f, const acd_position *at);
// Whether it is so far that running straight at it makes no sense.
bool nav_is_out_of_sight(const acd_nav_follower *f, const acd_position *at);

// ---- navfile_chase.c

bool nav_chase(acd_nav_follower *f, acd_player *player);

// ---- navfile_run.c

bool nav_run(acd_nav_follower *f, acd_player *player);
bool nav_take_detour(acd_nav_follower *f, acd_player *player);
// Whether the body, put exactly at the leg's end, would stand there. If so, `at` is where.
bool nav_can_stand(const acd_nav_follower *f, const acd_player *player, acd_position *at);
