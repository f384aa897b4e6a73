// The objects around a player, be they a scene's or a server's: what they are, and how far off.
#pragma once

#include "player/player.h"

// Of an object of its layer. A server tells only doors and portals from the rest, which count as
// ACD_SCENE_CREATURE.
acd_scene_role player_role_of(const acd_player *player, uint32_t id);

// Between the two as upright cylinders of their Setups' sizes, as a server measures reach.
// Infinite for an object that is not around.
float player_gap_to(const acd_player *player, uint32_t id);
float body_gap_to(const acd_view *view, const acd_body *body, uint32_t id);
float gap_between_cylinders(vec3 way, round_shape own, round_shape other);

// A server's objects have ids of their own. These two match them with the player's scene, and give
// back an id that has no match. Offline they change nothing.
uint32_t player_scene_id(const acd_player *player, uint32_t layer_id);
uint32_t player_layer_id(const acd_player *player, uint32_t scene_id);

// Of several with that name, the nearest to `near`, or for NULL to the player.
acd_status player_find_named(const acd_player *player, const char *name, const acd_position *near,
                             acd_object *found, acd_error *error);
// The obstacle of that name near a place, or 0. For no name, or an object that has none, the
// nearest within USE_REACH of it.
uint32_t player_object_at(const acd_player *player, const acd_position *place, const char *name);

bool player_finds_door_shut(const acd_player *player, uint32_t id);
// In its last step.
bool player_touches_portal(const acd_player *player);
// The first portal that would take the body if it went straight there, or 0.
uint32_t player_portal_on_way(const acd_player *player, const acd_position *to);

// Only a database's portals make a traveller wait.
static inline bool player_is_too_soon(const acd_player *player, const acd_scene_entry *portal) {
    return portal->traits->weenie != 0 && mechanisms_portal_pause(&player->mechanisms) > 0;
}
