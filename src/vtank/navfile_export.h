// Planned routes as the nodes of a .nav file.
#pragma once

#include "navtext/navfile.h"
#include "scene/scene.h"

// False when memory runs out.
// `traveller` may be NULL unless it is a recall.
bool nav_add_leg(owned_nav *nav, const acd_leg *leg, const acd_position *from,
                 const acd_traveller *traveller, const acd_scene *scene);
bool nav_add_recall(owned_nav *nav, const scene_recall *recall, const acd_position *from);
// Its first point is `start`.
acd_status nav_of_legs(const acd_route *route, const acd_scene *scene, acd_map_point start,
                       acd_nav **nav, acd_error *error);
// Plans from where the player is, with only the moves that such a file can ask for. `*nav` is NULL
// unless a route is found that ends within `most_shift` of the goal.
acd_status nav_plan(const acd_player *player, const acd_position *goal, float most_shift,
                    acd_nav **nav, acd_route_outcome *outcome, acd_error *error);
