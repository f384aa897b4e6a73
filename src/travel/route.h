// What the rest of the library may ask of a route beyond the public calls.
#pragma once

#include "body/body.h"

#include <acdream/route.h>

// What a follower may ask for beyond the options.
typedef struct {
    bool running_start; // The first leg begins as the body moves now, without coming to rest.
    float within;       // The route may end this far from a goal that is not free.
} route_ends;

acd_status route_create(const acd_player *player, const acd_position *goal,
                        const acd_route_options *options, route_ends ends, acd_route **route,
                        acd_error *error);

// Before the search has begun: it is to do without the portal, door or recall that is the `object`
// of such a leg.
void route_shun(acd_route *route, acd_leg_kind kind, uint32_t id);

// A new player like the route's own, which is nowhere yet.
acd_status route_copy_player(const acd_route *route, const acd_scene *scene, acd_player **player,
                             acd_error *error);
acd_world *route_world(const acd_route *route);
// If there is no route: the last door that closed before the body came from its lever, or 0.
uint32_t route_quick_door(const acd_route *route);
// The plate that a leg of a found route goes to tread on, or 0.
uint32_t route_plate_of_leg(const acd_route *route, uint32_t index);

const acd_scene *route_scene(const acd_route *route);
const acd_traveller *route_traveller(const acd_route *route);
void route_get_body(const acd_route *route, body_recipe *body);

// Plans the same route for such a player, put at `start`. ACD_ERROR_BLOCKED if none is found. Free
// `*afresh` either way.
acd_status route_plan_afresh(const acd_route *route, const acd_scene *scene,
                             const acd_position *start, bool no_walk_key, acd_route **afresh,
                             acd_error *error);
