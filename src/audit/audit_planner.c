// The planner's opinion. It aims its jumps and keeps time, which the survey does not.
#include "audit/audit.h"

#include "player/player.h"
#include "travel/route.h"

enum {
    PLANNER_BUDGET_KB = 8 * 1024,
    SCENE_BUDGET_KB = 32 * 1024, // Each lever and portal takes a search of its own.
};

static acd_status add_shut_doors(const auditor *a, acd_player *player) {
    acd_status status = ACD_OK;
    for (size_t i = 0; i < a->objects.count && status == ACD_OK; i++) {
        acd_object door;
        if (!a->objects.items[i].is_shut || !acd_layer_get(a->layer, a->objects.items[i].id, &door))
            continue;
        door.state &= ~(uint32_t)ACD_STATE_ETHEREAL;
        status = acd_player_put_object(player, &door, NULL);
    }
    return status;
}

static planned_way plan(auditor *a, const acd_scene *scene, const acd_position *goal) {
    const acd_route_options options = {scene ? SCENE_BUDGET_KB : PLANNER_BUDGET_KB,
                                       .hardest_landing = INFINITY};
    const acd_player_options who = {a->options.body, scene, .traveller = &a->traveller};
    acd_player *player;
    acd_route *route = NULL;
    acd_route_info info = {0};
    acd_status status = acd_player_create(a->view->world, &who, &player, NULL);
    // Placing it at the start might move it, or fail.
    if (status == ACD_OK)
        status = acd_player_place(player, goal, 0, NULL);
    if (status == ACD_OK && !scene)
        status = add_shut_doors(a, player);
    if (status == ACD_OK) {
        player->body = a->survey.walker.body;
        status = acd_route_create(player, goal, &options, &route, NULL);
    }
    if (status == ACD_OK)
        status = acd_route_search(route, 0, NULL);
    if (status == ACD_OK)
        acd_route_get_info(route, &info);
    planned_way way = {info.outcome == ACD_ROUTE_FOUND, info.outcome == ACD_ROUTE_NO_ROUTE,
                       info.seconds, route ? route_quick_door(route) : 0};
    a->out_of_memory |= status == ACD_ERROR_MEMORY;
    acd_route_free(route);
    acd_player_free(player);
    return way;
}

planned_way plan_among_walls(auditor *a, const acd_position *goal) {
    return plan(a, NULL, goal);
}

planned_way plan_in_scene(auditor *a, const acd_position *goal) {
    return plan(a, a->options.scene, goal);
}
