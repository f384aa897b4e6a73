#include "guide/autopilot.h"

#define LEAST_APPROACH 1.0f

enum {
    SEARCH_SLICE = 1000 // Steps of a body in one tick, where a search has no thread.
};

void autopilot_stop(autopilot *a, acd_player *player) {
    if (a->task == TASK_NONE)
        return;
    if (a->task == TASK_TRAVEL && route_is_under_way(a->journey.outcome))
        a->journey.outcome = ACD_ROUTE_CANCELLED;
    acd_player_set_pilot(player, NULL, NULL);
    acd_player_stop(player);
    acd_follower_free(a->follower);
    acd_nav_follower_free(a->nav_follower);
    acd_nav_free(a->route);
    *a = (autopilot){.journey = a->journey};
}

// A use is tried before the follower steers, which would itself open a door that is in its way.
static void steer(void *user, acd_player *player) {
    autopilot *a = user;
    if (a->task == TASK_USE && !a->has_used)
        a->has_used = acd_player_use(player, a->object, NULL) == ACD_OK;
    if (a->has_used)
        acd_player_stop(player);
    else if (a->follower)
        acd_follower_steer(a->follower, player);
    else
        acd_nav_follower_steer(a->nav_follower, player);
}

static void take_over(autopilot *a, acd_player *player, pilot_task task) {
    a->task = task;
    acd_player_stop(player);
    acd_player_set_pilot(player, steer, a);
}

static void set_out(autopilot *a, acd_player *player, pilot_task task, acd_position goal,
                    float within, notices *out) {
    autopilot_stop(a, player);
    a->journey.is_shown = false;
    a->goal = goal;
    acd_route_options options = {.slice = 1, .no_portals = task == TASK_WALK, .background = true};
    acd_error error;
    acd_status status = acd_follower_create(&goal, &options, &a->follower, &error);
    if (status == ACD_OK && within > 0)
        status = acd_follower_set_goal(a->follower, &goal, within, &error);
    take_over(a, player, task);
    if (status == ACD_OK)
        return;
    notices_add(out, "%s", error.message);
    autopilot_stop(a, player);
}

void autopilot_walk(autopilot *a, acd_player *player, const acd_position *goal, notices *out) {
    set_out(a, player, TASK_WALK, *goal, 0, out);
}

void autopilot_travel(autopilot *a, acd_player *player, const acd_position *goal, const char *name,
                      notices *out) {
    char own_name[PROMPT_TEXT]; // It may be that of the last journey.
    snprintf(own_name, sizeof own_name, "%s", name);
    set_out(a, player, TASK_TRAVEL, *goal, 0, out);
    if (a->task == TASK_TRAVEL)
        journey_report_begin(&a->journey, own_name);
}

void autopilot_use(autopilot *a, acd_player *player, uint32_t id, const acd_position *at,
                   float reach, notices *out) {
    set_out(a, player, TASK_USE, *at, clamp_float(reach, LEAST_APPROACH, 10), out);
    a->object = id;
}

static void follow_nav(autopilot *a, acd_player *player, pilot_task task, const acd_nav *nav,
                       bool is_live, notices *out) {
    acd_nav_options options = {
        .detours.slice = SEARCH_SLICE, .offline = !is_live, .ask_server = is_live};
    acd_error error;
    take_over(a, player, task);
    a->journey.is_shown = false;
    if (acd_nav_follower_create(nav, &options, &a->nav_follower, &error) == ACD_OK)
        return;
    notices_add(out, "%s", error.message);
    autopilot_stop(a, player);
}

void autopilot_follow(autopilot *a, acd_player *player, uint32_t id, const char *name,
                      notices *out) {
    autopilot_stop(a, player);
    snprintf(a->target, sizeof a->target, "%s", name);
    a->pursuit = (acd_nav){ACD_NAV_FOLLOW, (int32_t)id, a->target};
    follow_nav(a, player, TASK_FOLLOW, &a->pursuit, true, out);
    if (a->task == TASK_FOLLOW)
        notices_add(out, "Following %s", name);
}

void autopilot_run(autopilot *a, acd_player *player, const acd_nav *route, bool is_live,
                   notices *out) {
    autopilot_stop(a, player);
    acd_error error;
    if (acd_nav_slice(route, 0, route->count, &a->route, &error) == ACD_OK)
        follow_nav(a, player, TASK_ROUTE, a->route, is_live, out);
    else
        notices_add(out, "%s", error.message);
}

// ---- Ends. Each returns whether the task has come to one.

static bool end_use(autopilot *a, acd_player *player, const acd_follower_state *now, notices *out) {
    acd_error error;
    if (a->has_used || route_is_under_way(now->outcome))
        return a->has_used;
    if (acd_player_use(player, a->object, &error) != ACD_OK)
        notices_add(out, "Cannot use it: %s", *now->reason ? now->reason : error.message);
    return true;
}

static bool end_going(autopilot *a, acd_player *player, notices *out) {
    acd_follower_state now;
    acd_follower_get_state(a->follower, &now);
    if (a->task == TASK_USE)
        return end_use(a, player, &now, out);
    acd_player_state state;
    acd_player_get_state(player, &state);
    if (a->task == TASK_TRAVEL)
        journey_report_update(&a->journey, &now, state.ticks);
    if (route_is_under_way(now.outcome))
        return false;
    if (now.outcome != ACD_ROUTE_ARRIVED)
        notices_add(out, "Cannot get there: %s", now.reason);
    else if (a->task == TASK_TRAVEL)
        notices_add(out, "Arrived at %s", a->journey.goal);
    else
        notices_add(out, "Arrived");
    return true;
}

static bool end_nav(const autopilot *a, notices *out) {
    acd_nav_state now;
    acd_nav_follower_get_state(a->nav_follower, &now);
    if (route_is_under_way(now.outcome))
        return false;
    if (now.outcome == ACD_ROUTE_ARRIVED)
        notices_add(out, "The route has been run, with %u detours", now.detours);
    else if (a->task == TASK_ROUTE)
        notices_add(out, "The route stops at node %u: %s", now.node + 1, now.reason);
    else
        notices_add(out, "No longer following: %s", now.reason);
    return true;
}

void autopilot_update(autopilot *a, acd_player *player, notices *out) {
    if (a->task == TASK_NONE)
        return;
    bool has_ended = a->follower ? end_going(a, player, out) : end_nav(a, out);
    if (has_ended)
        autopilot_stop(a, player);
}
