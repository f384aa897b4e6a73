// What a pilot looks for around its player.
#pragma once

#include "player/objects.h"

#include <acdream/route.h>

static inline float distance_from_player(const acd_player *player, const acd_position *place) {
    return v3_length(position_offset(&player->body.mover.position, place));
}

// The length of a route from the player on, who is at that leg. Infinite if more than running is
// left.
float lookout_run_left(const acd_player *player, const acd_route_info *plan, uint32_t leg);
// The nearest creature that may be blocking the player and may yet move off. False if none is.
bool lookout_creature(const acd_player *player, acd_object *found);
// The portal that somebody who vanished at that place may have taken, or 0.
uint32_t lookout_portal(const acd_player *player, const acd_position *place);
