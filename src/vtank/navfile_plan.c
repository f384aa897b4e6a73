// A route through several places, planned leg by leg and then proved as a whole.
#include "vtank/navfile_check.h"

#include <stdlib.h>

#define REST_MILLISECONDS 1000 // In which a body that has let go of its keys comes to rest.

// Each leg is proved from rest, and may fail for a body that comes to it on the run.
typedef enum {
    JOIN_ON_THE_RUN,
    JOIN_BY_MENDING, // Only the places, with a way round wherever the straight one fails.
    JOIN_AT_REST,    // With a pause at each place.
    JOININGS,
} joining;

typedef struct {
    acd_nav **items;
    size_t count;
} leg_list;

// ---- The legs

// Leaves the player where the leg ends.
static acd_status add_leg(acd_player *player, const acd_scene *scene, const acd_position *goal,
                          leg_list *legs, acd_error *error) {
    acd_route *route;
    acd_route_info info = {0};
    acd_status status =
        acd_route_create(player, goal, &(acd_route_options){.no_walk_key = true}, &route, error);
    if (status == ACD_OK)
        status = acd_route_search(route, 0, error);
    if (status == ACD_OK)
        acd_route_get_info(route, &info);
    if (status == ACD_OK && info.outcome != ACD_ROUTE_FOUND)
        status = error_set(error, ACD_ERROR_BLOCKED, "%s", info.reason);
    if (status == ACD_OK)
        status = acd_nav_of_route(route, scene, &legs->items[legs->count++], error);
    if (status == ACD_OK && info.leg_count > 0)
        status = acd_player_place(player, &info.legs[info.leg_count - 1].end, 0, error);
    acd_route_free(route);
    return status;
}

static acd_status add_legs(nav_walker walker, const acd_position *stops, size_t count,
                           acd_nav_kind kind, leg_list *legs, acd_error *error) {
    acd_player *player;
    const acd_scene *scene = walker.player ? walker.player->scene : NULL;
    size_t leg_count = kind == ACD_NAV_CIRCULAR ? count : count - 1;
    acd_status status = acd_player_create(walker.world, walker.player, &player, error);
    if (status == ACD_OK)
        status = acd_player_place(player, &stops[0], 0, error);
    for (size_t i = 1; status == ACD_OK && i <= leg_count; i++) {
        status = add_leg(player, scene, &stops[i % count], legs, error);
        if (status == ACD_ERROR_BLOCKED)
            error_prefix(error, status, "from place %zu to place %zu", i, i % count + 1);
    }
    acd_player_free(player);
    return status;
}

// ---- The whole

static bool join_leg(owned_nav *made, const acd_nav *leg, joining how) {
    if (how == JOIN_AT_REST && made->shown.count > 1 &&
        !nav_add(made, (acd_nav_node){ACD_NODE_PAUSE, .at = leg->nodes[0].at,
                                      .milliseconds = REST_MILLISECONDS}))
        return false;
    // Its first point is the last of the leg before.
    bool is_bare =
        how == JOIN_BY_MENDING && leg->count > 1 && node_is_point(&leg->nodes[leg->count - 1]);
    return nav_add_range(made, leg, is_bare ? leg->count - 1 : 1, leg->count);
}

static acd_status join_and_prove(nav_walker walker, const leg_list *legs, acd_nav_kind kind,
                                 joining how, acd_nav **nav, acd_error *error) {
    owned_nav *made = nav_create(kind);
    bool added = made && nav_add(made, legs->items[0]->nodes[0]);
    for (size_t i = 0; added && i < legs->count; i++)
        added = join_leg(made, legs->items[i], how);
    if (!added)
        return nav_finish(made, error_no_memory(error), nav);
    // A lap goes back to its first point by itself.
    size_t nodes = made->shown.count;
    if (kind == ACD_NAV_CIRCULAR && nodes > 1 && node_is_point(&made->shown.nodes[nodes - 1]))
        nav_truncate(made, nodes - 1);
    // A straight way may lead through a hotspot that the planned one went round.
    const id_list none = {0};
    if (how == JOIN_BY_MENDING)
        walker.hotspots = &none;
    acd_nav *joined = &made->shown;
    acd_status status = nav_mend_until_sound(walker, false, &joined, error);
    return nav_finish((owned_nav *)joined, status, nav);
}

// If none passes, the first says why.
static acd_status join_legs(nav_walker walker, const leg_list *legs, acd_nav_kind kind,
                            acd_nav **nav, acd_error *error) {
    acd_status status = join_and_prove(walker, legs, kind, JOIN_ON_THE_RUN, nav, error);
    for (joining how = JOIN_BY_MENDING; status == ACD_ERROR_BLOCKED && how < JOININGS; how++) {
        acd_error later;
        status = join_and_prove(walker, legs, kind, how, nav, &later);
        if (status != ACD_OK && status != ACD_ERROR_BLOCKED)
            error_set(error, status, "%s", later.message);
    }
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
    leg_list legs = {calloc(count, sizeof(acd_nav *))};
    if (!legs.items)
        return error_no_memory(error);
    acd_status status = add_legs(walker, stops, count, kind, &legs, error);
    if (status == ACD_OK)
        status = join_legs(walker, &legs, kind, nav, error);
    for (size_t i = 0; i < legs.count; i++)
        acd_nav_free(legs.items[i]);
    free(legs.items);
    return status;
}
