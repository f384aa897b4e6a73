// The follower of a .nav file, open to the check that restarts it after each failure.
#pragma once

#include "navtext/navfile_chat.h"
#include "pilot/chase.h"
#include "route/leg.h"

#define NEAR_ENOUGH 1.0f     // For a point where nobody can stand, such as one by a wall.
#define PORTAL_DEPTH 3.0f    // From where a portal takes the body to a point at its far side.
#define ELSEWHERE 60.0f      // A node this far off, after one that may teleport, is not walked to.
#define LONGEST_BLIND 192.0f // A longer leg is planned, since it may need a portal.

typedef enum {
    NODE_BEGIN,
    NODE_RUN,
    NODE_DETOUR,
    NODE_PAUSE,
    NODE_BEFORE_JUMP,
    NODE_AFTER_JUMP,
    NODE_BEFORE_RECALL,
    NODE_AFTER_RECALL,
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
    size_t step, step_count; // Of the lap.
    node_stage stage;
    acd_leg leg; // Its `to` has no cell if the node is in none.
    leg_progress progress;
    uint32_t waited;                               // Ticks, in this node.
    uint32_t door;                                 // The last that was tried, until it is open.
    uint32_t door_ticks;                           // For which that is yet to be waited for.
    uint32_t doors_tried, falling_ticks, setbacks; // In this node.
    bool touched_portal;
    acd_position departure; // Where it touched that, or else where it last was.
    uint32_t arrivals;      // The player's, when the node began.
    acd_body leg_start;     // The player's body then.
    uint32_t object;        // In the layer, if the node does not say where its object is; else 0.
    uint32_t hindrance;     // The scene's door or portal that has refused the player, or 0.
    uint32_t hindered_legs; // That it may yet explain, this one included.
    acd_error refusal;      // What it said.
    bool is_refused;        // It is the node's own object.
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

// The steps of a lap: one for each time that it comes to a node.
size_t nav_step_count(const acd_nav *nav);
size_t nav_node_of_step(const acd_nav *nav, size_t step);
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

// Whether the follower itself does what a server would be asked for, and not its caller.
bool nav_acts_itself(const acd_nav_follower *f, const acd_player *player);

// ---- navfile_use.c

// For an old portal node, a vendor or a command: sets `object` and the leg's end, if it is in
// sight. False when memory runs out.
bool nav_look_for_object(acd_nav_follower *f, const acd_player *player);
// Whether the node is one with an object, and that is within reach. `*id` is 0 if it is unknown.
bool nav_reaches_object(const acd_nav_follower *f, const acd_player *player, uint32_t *id);
bool nav_use_object(acd_nav_follower *f, acd_player *player, uint32_t id);
// Opens the doors that the body runs into, and returns whether it must stand meanwhile.
bool nav_waits_for_door(acd_nav_follower *f, acd_player *player);
// Notes a portal that the leg's end lies in, and that will not take the player.
void nav_watch_for_refusal(acd_nav_follower *f, const acd_player *player);

// ---- navfile_recall.c

// Whether the node is a recall that the follower can make.
bool nav_can_recall(const acd_nav_follower *f, const acd_player *player);
bool nav_begin_recall(acd_nav_follower *f, acd_player *player);
bool nav_await_recall(acd_nav_follower *f, acd_player *player);

// ---- navfile_chase.c

bool nav_chase(acd_nav_follower *f, acd_player *player);

// ---- navfile_run.c

bool nav_run(acd_nav_follower *f, acd_player *player);
bool nav_take_detour(acd_nav_follower *f, acd_player *player);
// Whether the body, put exactly at the leg's end, would stand there. If so, `at` is where.
bool nav_can_stand(const acd_nav_follower *f, const acd_player *player, acd_position *at);
