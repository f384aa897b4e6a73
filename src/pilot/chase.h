// Keeping up with somebody: by proved routes, which open doors and go round things, and through
// the portal beside which it vanishes.
#pragma once

#include <acdream/route.h>

typedef enum {
    CHASE_CLOSING_IN,
    CHASE_GOING_TO_PORTAL,
    CHASE_USING_PORTAL,
} chase_stage;

// Starts with the first two set, and the rest 0.
typedef struct {
    acd_route_options options;
    float distance; // That it keeps.
    chase_stage stage;
    acd_follower *follower; // Or NULL.
    acd_position goal;      // The follower's,
    float within;           // and how near it is to get.
    acd_position last_seen; // In cell 0 if the target has not been, since the player's last trip.
    bool was_seen, is_near, is_running; // Of the target.
    uint32_t portal;
    bool has_run_at_portal; // Straight, without a route.
    uint32_t arrivals;      // The player's.
    uint64_t busy_until;    // The player's tick before which nothing is tried again.
} chase;

// For each tick. `target` is NULL while it is out of sight. Fails only for lack of memory.
acd_status chase_steer(chase *c, acd_player *player, const acd_position *target, acd_error *error);
// Frees what it holds. It may then begin again.
void chase_reset(chase *c);
