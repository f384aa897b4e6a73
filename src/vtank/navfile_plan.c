// A route through several places, planned leg by leg and then proved as a whole.
#include "vtank/navfile_check.h"

// Leaves the player where the leg ends.
static acd_status add_leg(acd_player *player, const acd_scene *scene, const acd_position *goal,
                          owned_nav *made, acd_error *error) {
    acd_route *route;
    acd_route_info info = {0};
    acd_nav *leg = NULL;
    acd_status status =
        acd_route_create(player, goal, &(acd_route_options){.no_walk_key = true}, &route, error);
    if (status == ACD_OK)
        status = acd_route_search(route, 0, error);
    if (status == ACD_OK)
        acd_route_get_info(route, &info);
    if (status == ACD_OK && info.outcome != ACD_ROUTE_FOUND)
        status = error_set(error, ACD_ERROR_BLOCKED, "%s", info.reason);
    if (status == ACD_OK)
        status = acd_nav_of_route(route, scene, &leg, error);
    // Its first point is the last of the leg before.
    if (status == ACD_OK && !nav_add_range(made, leg, made->shown.count > 0 ? 1 : 0, leg->count))
        status = error_no_memory(error);
    if (status == ACD_OK && info.leg_count > 0)
        status = acd_player_place(player, &info.legs[info.leg_count - 1].end, 0, error);
    acd_nav_free(leg);
    acd_route_free(route);
    return status;
}

static acd_status add_legs(nav_walker walker, const acd_position *stops, size_t count,
                           owned_nav *made, acd_error *error) {
    acd_player *player;
    const acd_scene *scene = walker.player ? walker.player->scene : NULL;
    bool is_circular = made->shown.kind == ACD_NAV_CIRCULAR;
    acd_status status = acd_player_create(walker.world, walker.player, &player, error);
    if (status == ACD_OK)
        status = acd_player_place(player, &stops[0], 0, error);
    for (size_t i = 1; status == ACD_OK && i < (is_circular ? count + 1 : count); i++) {
        status = add_leg(player, scene, &stops[i % count], made, error);
        if (status == ACD_ERROR_BLOCKED)
            error_prefix(error, status, "from place %zu to place %zu", i, i % count + 1);
    }
    acd_player_free(player);
    // A lap goes back to its first point by itself.
    size_t nodes = made->shown.count;
    if (is_circular && nodes > 1 && node_is_point(&made->shown.nodes[nodes - 1]))
        nav_truncate(made, nodes - 1);
    return status;
}

acd_status acd_nav_plan(acd_world *world, const acd_position *stops, size_t count,
                        acd_nav_kind kind, const acd_player_options *player, acd_nav **nav,
                        acd_error *error) {
    *nav = NULL;
    if (count < 2 || (kind != ACD_NAV_ONCE && kind != ACD_NAV_LINEAR && kind != ACD_NAV_CIRCULAR))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "a plan needs two places or more, and is once, linear or circular");
    nav_walker walker = {world, player};
    owned_nav *made = nav_create(kind);
    acd_status status = made ? add_legs(walker, stops, count, made, error) : error_no_memory(error);
    acd_nav *planned = (acd_nav *)made;
    if (status == ACD_OK)
        status = nav_mend_until_sound(walker, false, &planned, error);
    return nav_finish((owned_nav *)planned, status, nav);
}
