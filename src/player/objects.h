// The objects around a player, be they a scene's or a server's: what they are, and how far off.
#pragma once

#include "player/player.h"

#define USE_REACH 2.0f

// Of an object of its layer, offline or on a server: ACD_SCENE_CREATURE unless it is a door or a
// portal.
acd_scene_role player_role_of(const acd_player *player, uint32_t id);

// Between the two as upright cylinders of their Setups' sizes, as a server measures reach.
// Infinite for an object that is not around.
float player_gap_to(const acd_player *player, uint32_t id);

// Of several with that name, the nearest to `near`, or for NULL to the player.
acd_status player_find_named(const acd_player *player, const char *name, const acd_position *near,
                             acd_object *found, acd_error *error);
// The obstacle of that name near a place, or else the nearest within USE_REACH of it, or 0.
uint32_t player_object_at(const acd_player *player, const acd_position *place, const char *name);

bool player_finds_door_shut(const acd_player *player, uint32_t id);
// In its last step.
bool player_touches_portal(const acd_player *player);
// A portal that the body would touch by going straight from where it is, or 0.
uint32_t player_portal_on_way(const acd_player *player, const acd_position *to);
