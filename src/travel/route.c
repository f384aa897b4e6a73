// A route as its callers see it: a journey that is being planned, and then its legs.
#include "travel/route.h"

#include "travel/journey.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_BUDGET_KB = 64 * 1024
};

struct acd_route {
    journey journey;
    acd_position goal; // As it was asked for.
    acd_route_info info;
    leg_list legs;
    uint32_t *plates; // For each leg, the one that it goes to tread on, or 0.
    buffer reason;
    uint32_t quick_door;
};

static void count_leg(const acd_route *route, const acd_leg *leg, acd_route_info *info) {
    switch (leg->kind) {
    case ACD_LEG_JUMP:
        info->jumps++;
        break;
    case ACD_LEG_DOOR:
        info->doors++;
        break;
    case ACD_LEG_PORTAL:
    case ACD_LEG_USE:
        if (scene_entry(route_scene(route), leg->object)->role == ACD_SCENE_PORTAL)
            info->portals++;
        else
            info->levers++;
        break;
    case ACD_LEG_RECALL:
        info->recalls++;
        break;
    case ACD_LEG_RUN:
    case ACD_LEG_REST:
    case ACD_LEG_WAIT:
        break;
    }
}

// Stops lead back to the start, so their legs are laid out from the end.
static bool take_legs(acd_route *route, const journey_stop *last) {
    size_t count = 0;
    for (const journey_stop *stop = last; stop; stop = stop->before)
        count += stop->state.leg_count;
    route->plates = calloc(count + 1, sizeof *route->plates);
    if (!route->plates || !ARRAY_RESERVE(route->legs, count + 1))
        return false;
    acd_route_info *info = &route->info;
    info->legs = route->legs.items;
    info->leg_count = (uint32_t)count;
    info->length = last->state.length;
    info->seconds = (float)last->state.ticks * ACD_TICK;
    info->harm = last->state.mechanisms.harm;
    for (const journey_stop *stop = last; stop; stop = stop->before) {
        if (stop->state.leg_count > 0)
            route->plates[count - 1] = stop->plate;
        count -= stop->state.leg_count;
        memcpy(route->legs.items + count, stop->legs, stop->state.leg_count * sizeof(acd_leg));
    }
    for (uint32_t i = 0; i < info->leg_count; i++)
        count_leg(route, &info->legs[i], info);
    return true;
}

static void conclude(acd_route *route, acd_route_outcome outcome, const char *reason) {
    route->info.outcome = outcome;
    route->info.reason = reason;
    journey_end(&route->journey);
}

static void take_outcome(acd_route *route) {
    journey *j = &route->journey;
    const char *reason = "";
    if (j->outcome == ACD_ROUTE_FOUND) {
        j->sim.failed |= !take_legs(route, j->best);
    } else if (j->outcome == ACD_ROUTE_GAVE_UP) {
        reason = j->gave_up;
    } else {
        reason = journey_explain(j, &route->reason);
        j->sim.failed |= route->reason.failed;
        for (size_t i = 0; i < j->doors.count; i++)
            if (j->doors.items[i].fate == DOOR_TOO_QUICK)
                route->quick_door = j->doors.items[i].id;
    }
    conclude(route, j->outcome, reason);
}

acd_status route_create(const acd_player *player, const acd_position *goal,
                        const acd_route_options *options, route_ends ends, acd_route **route,
                        acd_error *error) {
    *route = NULL;
    acd_route_options asked = options ? *options : (acd_route_options){0};
    asked.budget_kb = asked.budget_kb ? asked.budget_kb : DEFAULT_BUDGET_KB;
    acd_position checked;
    acd_status status = position_checked(goal, &checked, error);
    if (status != ACD_OK)
        return status;
    if (player->phase != ACD_PHASE_IN_WORLD)
        return error_set(error, ACD_ERROR_ARGUMENT, "a route needs a player that is in the world");
    if (!locate_indoors(player->view->world, &checked))
        return error_no_memory(error);
    acd_route *made = calloc(1, sizeof *made);
    if (!made)
        return error_no_memory(error);
    made->info = (acd_route_info){.reason = "", .start = player->body.mover.position};
    made->goal = checked;
    made->journey.ends = ends;
    status = move_sim_init(&made->journey.sim, player, &asked, error);
    const char *fault =
        status == ACD_OK ? journey_begin(&made->journey, player, &checked, &made->info.goal_shift)
                         : NULL;
    if (fault)
        conclude(made, ACD_ROUTE_NO_ROUTE, fault);
    if (status == ACD_OK && made->journey.sim.failed)
        status = error_no_memory(error);
    if (status == ACD_OK)
        *route = made;
    else
        acd_route_free(made);
    return status;
}

acd_status acd_route_create(const acd_player *player, const acd_position *goal,
                            const acd_route_options *options, acd_route **route, acd_error *error) {
    return route_create(player, goal, options, (route_ends){0}, route, error);
}

void route_shun(acd_route *route, acd_leg_kind kind, uint32_t id) {
    journey *j = &route->journey;
    if (kind == ACD_LEG_RECALL) {
        if (id < j->sim.traveller.recalls.count)
            j->sim.traveller.recalls.items[id].to.cell = 0;
        return;
    }
    j->sim.failed |= !idmap_put(&j->sim.shunned, id, route);
    j->goal.stays_out |= j->goal.object == id;
}

void acd_route_free(acd_route *route) {
    if (!route)
        return;
    journey_end(&route->journey);
    move_sim_free(&route->journey.sim);
    free(route->legs.items);
    free(route->plates);
    buffer_free(&route->reason);
    free(route);
}

acd_status acd_route_search(acd_route *route, uint32_t work, acd_error *error) {
    journey *j = &route->journey;
    uint64_t until = work ? j->sim.work + work : UINT64_MAX;
    while (route->info.outcome == ACD_ROUTE_SEARCHING && !j->sim.failed && j->sim.work < until) {
        journey_advance(j);
        if (j->outcome != ACD_ROUTE_SEARCHING && !j->sim.failed)
            take_outcome(route);
    }
    if (!j->sim.failed)
        return ACD_OK;
    route->info.leg_count = 0;
    conclude(route, ACD_ROUTE_GAVE_UP, "memory ran out");
    return error_no_memory(error);
}

void acd_route_get_info(const acd_route *route, acd_route_info *info) {
    *info = route->info;
    info->work = route->journey.sim.work;
    info->peak_bytes = route->journey.peak_bytes;
}

const char *acd_route_recall_name(const acd_route *route, const acd_leg *leg) {
    const acd_traveller *traveller = route_traveller(route);
    bool is_recall = leg->kind == ACD_LEG_RECALL && leg->object < traveller->recalls.count;
    return is_recall ? traveller->recalls.items[leg->object].name : "";
}

uint32_t route_plate_of_leg(const acd_route *route, uint32_t index) {
    return route->plates[index];
}

uint32_t route_quick_door(const acd_route *route) {
    return route->quick_door;
}

const acd_scene *route_scene(const acd_route *route) {
    return route->journey.sim.scene;
}

const acd_traveller *route_traveller(const acd_route *route) {
    return &route->journey.sim.traveller;
}

acd_world *route_world(const acd_route *route) {
    return route->journey.sim.view->world;
}

void route_get_body(const acd_route *route, body_recipe *body) {
    body_get_recipe(&route->journey.sim.resting, body);
}

acd_status route_copy_player(const acd_route *route, const acd_scene *scene, acd_player **player,
                             acd_error *error) {
    body_recipe body;
    route_get_body(route, &body);
    acd_player_options options = {body.options, scene, .traveller = route_traveller(route)};
    return acd_player_create(route_world(route), &options, player, error);
}

acd_status route_plan_afresh(const acd_route *route, const acd_scene *scene,
                             const acd_position *start, bool no_walk_key, acd_route **afresh,
                             acd_error *error) {
    acd_route_options options = route->journey.sim.options;
    options.no_walk_key |= no_walk_key;
    acd_player *player;
    *afresh = NULL;
    acd_status status = route_copy_player(route, scene, &player, error);
    if (status == ACD_OK)
        status = acd_player_place(player, start, 0, error);
    if (status == ACD_OK)
        status = acd_route_create(player, &route->goal, &options, afresh, error);
    if (status == ACD_OK)
        status = acd_route_search(*afresh, 0, error);
    if (status == ACD_OK && (*afresh)->info.outcome != ACD_ROUTE_FOUND)
        status = error_set(error, ACD_ERROR_BLOCKED, "%s", (*afresh)->info.reason);
    acd_player_free(player);
    return status;
}
