// Routes that we make, which are handed out only once they have been walked.
#include "navtext/navfile_chat.h"
#include "player/player.h"
#include "travel/route.h"
#include "vtank/navfile_check.h"
#include "vtank/navfile_export.h"

#include <stdlib.h>

#define SAME_END 0.02f // A proof ends this much within what counts as arrival.

static void keep_fault(void *user, const acd_nav_problem *problem) {
    acd_error *fault = user;
    if (problem->verdict != ACD_NAV_SKIPPED && fault->status == ACD_OK)
        error_set(fault, ACD_ERROR_BLOCKED, "at node %u, %s", problem->to + 1, problem->reason);
}

// ---- Mending until it passes

typedef struct {
    const acd_nav *nav;
    nav_mending mending;
    acd_error first; // Fault.
    bool can_mend, would_drop;
    bool *is_in_way; // For each node: no mend helps, but doing without it may.
} fault_list;

static void list_fault(void *user, const acd_nav_problem *problem) {
    fault_list *faults = user;
    keep_fault(&faults->first, problem);
    faults->can_mend |= problem->verdict == ACD_NAV_MENDED;
    faults->would_drop |= problem->verdict == ACD_NAV_DROPPED;
    if (problem->verdict != ACD_NAV_UNMENDED && problem->verdict != ACD_NAV_UNCHECKED)
        return;
    bool follows_jump = nav_command_of(&faults->nav->nodes[problem->from]).effect == CHAT_JUMP;
    bool is_end = problem->to + 1 == faults->nav->count;
    size_t culprit = follows_jump || is_end ? problem->from : problem->to;
    faults->is_in_way[culprit] = culprit > 0 && culprit + 1 < faults->nav->count;
}

static acd_status leave_out(const fault_list *faults, acd_nav **rest, acd_error *error) {
    owned_nav *made = nav_create(faults->nav->kind);
    bool added = made;
    for (size_t i = 0; added && i < faults->nav->count; i++)
        added = faults->is_in_way[i] || nav_add(made, faults->nav->nodes[i]);
    return nav_finish(made, added ? ACD_OK : error_no_memory(error), rest);
}

// `*next` is NULL if the route passes, or nothing more can be tried.
static acd_status mend_once(nav_walker who, bool may_leave_out, fault_list *faults, acd_nav **next,
                            acd_error *error) {
    *next = NULL;
    faults->is_in_way = calloc(faults->nav->count + 1, sizeof *faults->is_in_way);
    acd_status status = faults->is_in_way ? nav_check(who, faults->nav, faults->mending, list_fault,
                                                      faults, next, error)
                                          : error_no_memory(error);
    bool is_mended = faults->would_drop ? may_leave_out : faults->can_mend;
    if (status == ACD_OK && !is_mended) {
        acd_nav_free(*next);
        *next = NULL;
        if (may_leave_out)
            status = leave_out(faults, next, error);
    }
    if (*next && (nav_equal(*next, faults->nav) || nav_first_point(*next) == (*next)->count)) {
        acd_nav_free(*next);
        *next = NULL;
    }
    free(faults->is_in_way);
    return status;
}

// Each mend changes how the body comes to the next leg, so it can take several. Now and then a
// round mends nothing, and so leaves out the nodes that mending has not helped.
static nav_mending mending_in_round(int round, bool may_leave_out) {
    if (round <= 2)
        return MEND_BRIEFLY;
    return may_leave_out && round % 6 == 0 ? MEND_NOTHING : MEND_EXACTLY;
}

acd_status nav_mend_until_sound(nav_walker who, bool may_leave_out, acd_nav **nav,
                                acd_error *error) {
    enum {
        MOST_ROUNDS = 24
    };
    for (int round = 1;; round++) {
        fault_list faults = {*nav, mending_in_round(round, may_leave_out)};
        acd_nav *next;
        acd_status status = mend_once(who, may_leave_out, &faults, &next, error);
        if (status != ACD_OK || faults.first.status == ACD_OK)
            return status;
        if (!next || round == MOST_ROUNDS) {
            acd_nav_free(next);
            return error_set(error, ACD_ERROR_BLOCKED, "VTank could not follow it: %s",
                             faults.first.message);
        }
        acd_nav_free(*nav);
        *nav = next;
    }
}

// ---- A planned route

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
    const acd_player_options walker = {body.options, scene, .traveller = route_traveller(route)};
    acd_error fault = {ACD_OK};
    acd_status status = nav_of_legs(route, scene, start, nav, error);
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
