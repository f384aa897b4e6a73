// A route as a .nav file, which is handed out only once it has been walked.
#include "player/player.h"
#include "route/route.h"
#include "vtank/navfile_export.h"

#define SAME_END 0.02f // A proof ends this much within what counts as arrival.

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
    acd_status status = nav_of_legs(&info, scene, start, nav, error);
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
