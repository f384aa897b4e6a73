#include "vtank/navfile_export.h"

#include "player/player.h"
#include "route/route.h"

#define JUMP_FORWARD 0.00003
#define SAME_END 0.02f // A proof ends this much within what counts as arrival.

static acd_nav_node node_of_leg(const acd_leg *leg, const acd_position *from,
                                const acd_scene *scene) {
    acd_nav_node node = {.at = acd_map_point_of(leg->kind == ACD_LEG_RUN ? &leg->to : from)};
    const acd_scene_item *item = acd_scene_get(scene, (size_t)leg->object - 1);
    if (leg->kind == ACD_LEG_JUMP) {
        node.type = ACD_NODE_JUMP;
        node.heading = round((double)leg->heading * 10) / 10;
        node.flag = leg->walk;
        node.milliseconds = round((double)leg->extent * 1000) + JUMP_FORWARD;
    } else if (leg->kind == ACD_LEG_REST) {
        node.type = ACD_NODE_PAUSE;
        node.milliseconds = floor(leg->ticks * 1000.0 / 30);
    } else if (leg->kind != ACD_LEG_RUN) {
        node.type = ACD_NODE_USE;
        node.text = item ? item->name : "";
        node.id = leg->kind == ACD_LEG_PORTAL ? CLASS_PORTAL : CLASS_DOOR;
        node.flag = true;
        node.object_at = acd_map_point_of(item ? &item->object.position : &leg->to);
    }
    return node;
}

// A jump and the end of the file come to rest unasked.
static bool is_implied(const acd_route_info *info, uint32_t index) {
    bool last = index + 1 == info->leg_count;
    return info->legs[index].kind == ACD_LEG_REST &&
           (last || info->legs[index + 1].kind == ACD_LEG_JUMP);
}

static acd_status write_legs(const acd_route_info *info, const acd_scene *scene,
                             acd_map_point start, acd_nav **nav, acd_error *error) {
    const acd_position *at = &info->start;
    owned_nav *made = nav_create(ACD_NAV_ONCE);
    bool added = made && nav_add(made, (acd_nav_node){.at = start});
    for (uint32_t i = 0; added && i < info->leg_count; i++) {
        if (!is_implied(info, i))
            added = nav_add(made, node_of_leg(&info->legs[i], at, scene));
        at = &info->legs[i].end;
    }
    if (!added)
        acd_nav_free((acd_nav *)made);
    *nav = added ? (acd_nav *)made : NULL;
    return added ? ACD_OK : error_no_memory(error);
}

acd_status nav_plan(const acd_player *player, const acd_position *goal, acd_nav **nav,
                    acd_route_outcome *outcome, acd_error *error) {
    acd_route *route;
    acd_route_info info = {.outcome = ACD_ROUTE_NO_ROUTE};
    const acd_route_options options = {.no_walk_key = true};
    acd_status status = acd_route_create(player, goal, &options, &route, error);
    if (status == ACD_OK)
        status = acd_route_search(route, 0, error);
    if (status == ACD_OK)
        acd_route_get_info(route, &info);
    *nav = NULL;
    *outcome = info.outcome;
    if (info.outcome == ACD_ROUTE_FOUND)
        status = write_legs(&info, player->scene, acd_map_point_of(&info.start), nav, error);
    acd_route_free(route);
    return status;
}

static void keep_fault(void *user, const acd_nav_problem *problem) {
    acd_error *fault = user;
    if (problem->verdict != ACD_NAV_SKIPPED && fault->status == ACD_OK)
        error_set(fault, ACD_ERROR_BLOCKED, "at node %u, %s", problem->to + 1, problem->reason);
}

// Each leg may pass, and the body still come to rest elsewhere than in the proof.
static acd_status check_end(const acd_route *route, const acd_scene *scene, const acd_nav *nav,
                            const acd_position *end, acd_error *error) {
    acd_player *player;
    acd_nav_follower *follower = NULL;
    acd_nav_state state = {.outcome = ACD_ROUTE_FOUND};
    acd_status status = route_copy_player(route, scene, &player, error);
    if (status == ACD_OK)
        status =
            acd_nav_follower_create(nav, &(acd_nav_options){.offline = true}, &follower, error);
    while (status == ACD_OK && state.outcome == ACD_ROUTE_FOUND) {
        acd_nav_follower_steer(follower, player);
        acd_nav_follower_get_state(follower, &state);
        status = acd_player_update(player, (double)ACD_TICK, error);
    }
    if (status == ACD_OK &&
        v3_length(position_offset(&player->body.mover.position, end)) > SAME_END)
        status = error_set(error, ACD_ERROR_BLOCKED, "the body does not come to rest at the goal");
    acd_nav_follower_free(follower);
    acd_player_free(player);
    return status;
}

// `*nav` is NULL unless the file has been walked. Its first point is `start`.
static acd_status write_and_try(const acd_route *route, const acd_scene *scene, acd_map_point start,
                                acd_nav **nav, acd_error *error) {
    acd_route_info info;
    body_recipe body;
    acd_route_get_info(route, &info);
    route_get_body(route, &body);
    const acd_player_options walker = {.body = body.options, .scene = scene};
    acd_error fault = {ACD_OK};
    acd_status status = write_legs(&info, scene, start, nav, error);
    if (status == ACD_OK)
        status = acd_nav_check(route_world(route), *nav, &walker, keep_fault, &fault, NULL, error);
    if (status == ACD_OK && fault.status != ACD_OK)
        status = error_set(error, fault.status, "%s", fault.message);
    if (status == ACD_OK && info.leg_count > 0)
        status = check_end(route, scene, *nav, &info.legs[info.leg_count - 1].end, error);
    if (status != ACD_OK) {
        acd_nav_free(*nav);
        *nav = NULL;
    }
    return status;
}

acd_status acd_nav_of_route(const acd_route *route, const acd_scene *scene, acd_nav **nav,
                            acd_error *error) {
    acd_route_info info;
    acd_route_get_info(route, &info);
    *nav = NULL;
    if (info.outcome != ACD_ROUTE_FOUND)
        return error_set(error, ACD_ERROR_ARGUMENT, "the route has not been found");
    acd_map_point start = acd_map_point_of(&info.start);
    acd_status status = write_and_try(route, scene, start, nav, error);
    if (status != ACD_ERROR_BLOCKED)
        return status;

    // The route needs the walk key, which such a file cannot ask for.
    acd_route *afresh;
    status = route_plan_afresh(route, scene, &info.start, true, &afresh, error);
    if (status == ACD_OK)
        status = write_and_try(afresh, scene, start, nav, error);
    acd_route_free(afresh);
    if (status == ACD_ERROR_BLOCKED)
        return error_prefix(error, status, "a script can hold this route, but a .nav file cannot");
    return status;
}
