// Doing one leg of a route with a player: its keys, and what it asks of a door, a portal or a
// server.
#pragma once

#include "route/leg.h"

// Starts as {0}.
typedef struct {
    leg_progress progress;
    bool at_portal; // It has touched one.
} leg_attempt;

// For each tick, until the leg is done or stuck, or the player has been teleported.
leg_state leg_attempt_steer(leg_attempt *attempt, acd_player *player, const acd_route *route,
                            const acd_leg *leg);
// What it means for such a leg to be stuck, for people.
const char *leg_trouble(acd_leg_kind kind);
