// The map, with the player, its journey, the route that is being edited and an audit's faults.
#pragma once

#include "author/findings.h"
#include "author/route_work.h"
#include "guide/map_view.h"
#include "panels/request.h"

// Any pointer but the first may be NULL.
typedef struct {
    acd_world *world;
    const acd_scene *scene;
    acd_position here;
    bool shows_hidden;
    const acd_follower *follower;
    const route_proof *route;
    int chosen_node;
    const finding_list *findings;
} map_contents;

// A click asks to travel there, or with Ctrl and a route for a node there.
void show_map(map_view *view, const map_contents *contents, panel_request *request);
