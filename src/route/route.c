// A route's life: search, prove, and search again without any link that the proof could not walk.
#include "route/route.h"

#include "route/goal.h"
#include "route/proof.h"
#include "world/locate.h"

#include <stdlib.h>

enum {
    DEFAULT_BUDGET_KB = 64 * 1024,
    WORK_PER_KB = 150, // Jumps take time but no memory, so the budget limits both.
    MOST_REPAIRS = 100,
};

static const char NONE_WALKED[] = "the body could walk none of the ways that were found";

struct acd_route {
    move_sim sim;
    route_search search;
    proof proof;
    acd_position goal; // As it was asked for.
    waypoint beyond;   // Where the portal leads in which the goal lies, if it does.
    bool proving;
    bool trusts_portals; // No way does without the doubted portals, so it doubts no more.
    bool one_sided;
    acd_route_info info;
};

static void conclude(acd_route *route, acd_route_outcome outcome, const char *reason) {
    acd_route_info *info = &route->info;
    info->outcome = outcome;
    info->reason = reason;
    search_free(&route->search);
    if (outcome != ACD_ROUTE_FOUND)
        return;
    const proof_progress *whole = &route->proof.now;
    info->legs = route->proof.legs.items;
    info->leg_count = (uint32_t)whole->leg_count;
    info->length = whole->length;
    info->seconds = (float)whole->ticks * ACD_TICK;
    for (uint32_t i = 0; i < info->leg_count; i++) {
        switch (info->legs[i].kind) {
        case ACD_LEG_JUMP:
            info->jumps++;
            break;
        case ACD_LEG_DOOR:
            info->doors++;
            break;
        case ACD_LEG_PORTAL:
            info->portals++;
            break;
        case ACD_LEG_RUN:
        case ACD_LEG_REST:
            break;
        }
    }
}

// Nobody can stand in a portal, so the route enters it; or ends beside it, if it leads who knows
// where.
static const char *approach_portal(acd_route *route, const footing *from, footing *goal) {
    move_sim *sim = &route->sim;
    uint32_t id = goal->inside;
    float nearest = INFINITY;
    for (int i = 0; i < PLACES_BESIDE_PORTAL; i++) {
        footing beside;
        if (!move_sim_beside_portal(sim, id, i, &beside))
            continue;
        float distance = distance_between(footing_point(sim, &beside), footing_point(sim, from));
        if (distance < nearest)
            *goal = beside;
        nearest = min_float(distance, nearest);
    }
    if (move_sim_arrive(sim, move_sim_portal(sim, id), &route->beyond.at))
        route->beyond.arrival = (move){ACD_LEG_PORTAL, .portal = id};
    route->proof.goal_portal = id;
    return nearest < INFINITY ? NULL : "the goal is in a portal with no ground beside it";
}

static void begin_search(acd_route *route, const acd_player *player, const acd_position *goal) {
    move_sim *sim = &route->sim;
    walker start = {.body = player->body};
    for (size_t i = 0; i < player->busy.count; i++)
        if (move_sim_portal(sim, player->busy.items[i].id))
            start.inside = player->busy.items[i].id;
    if (sim->live) // A server ignores the portal that the player arrived in.
        start.inside = move_sim_portal_around(sim, &start.body.mover);
    if (!proof_init(&route->proof, sim, &start)) {
        conclude(route, ACD_ROUTE_NO_ROUTE, "the body finds nothing to stand on at the start");
        return;
    }
    const walker *rested = &route->proof.start.walker;
    sim->resting = rested->body;
    footing from = footing_of(&rested->body.mover, rested->inside), to;
    const char *fault = stand_at_goal(sim, goal, &to);
    if (!fault)
        route->info.goal_shift =
            distance_between(footing_point(sim, &to), position_point(sim, goal));
    // One who has arrived in the goal's portal is there already.
    bool in_other_portal = !fault && to.inside && to.inside != from.inside;
    if (in_other_portal)
        fault = approach_portal(route, &from, &to);
    if (fault)
        conclude(route, ACD_ROUTE_NO_ROUTE, fault);
    else
        search_init(&route->search, sim, &from, &to);
}

acd_status acd_route_create(const acd_player *player, const acd_position *goal,
                            const acd_route_options *options, acd_route **route, acd_error *error) {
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
    status = move_sim_init(&made->sim, player, &asked, error);
    if (status == ACD_OK)
        begin_search(made, player, &checked);
    if (status == ACD_OK && made->sim.failed)
        status = error_no_memory(error);
    if (status == ACD_OK)
        *route = made;
    else
        acd_route_free(made);
    return status;
}

void route_shun_portal(acd_route *route, uint32_t id) {
    route->sim.failed |= !idmap_put(&route->sim.shunned, id, route);
}

void acd_route_free(acd_route *route) {
    if (!route)
        return;
    search_free(&route->search);
    proof_free(&route->proof);
    move_sim_free(&route->sim);
    free(route);
}

static void search_afresh(acd_route *route) {
    const footing start = route->search.ends[FROM_START], goal = route->search.ends[FROM_GOAL];
    search_free(&route->search);
    search_init(&route->search, &route->sim, &start, &goal);
    route->search.one_sided = route->one_sided;
}

// The goal's side finds its links backwards, and can be wrong where a way is open in one direction
// only. So when none of the ways could be walked, the start's side has the last word.
static void try_one_sided(acd_route *route) {
    if (route->one_sided) {
        conclude(route, ACD_ROUTE_GAVE_UP, NONE_WALKED);
        return;
    }
    route->one_sided = true;
    search_afresh(route);
}

static void prove(acd_route *route) {
    if (!route->proving) {
        if (route->beyond.arrival.portal)
            route->sim.failed |= !ARRAY_PUSH(route->search.found, route->beyond);
        proof_begin(&route->proof, &route->search.found);
        route->proving = true;
        return;
    }
    proof_state state = proof_step(&route->proof);
    route->proving = state == PROOF_GOING;
    if (state == PROOF_DONE)
        conclude(route, ACD_ROUTE_FOUND, "");
    else if (state == PROOF_FAILED && route->search.bans.count < MOST_REPAIRS)
        search_ban(&route->search, route->proof.reached + 1);
    else if (state == PROOF_FAILED)
        try_one_sided(route);
}

// The coarse search takes every portal to be usable, but one may be out of reach or lead into a
// wall.
static void search_on(acd_route *route) {
    uint32_t id = route->trusts_portals ? 0 : search_stalled_portal(&route->search);
    if (!id) {
        search_step(&route->search);
        return;
    }
    route->sim.failed |= !idmap_put(&route->sim.doubted, id, route);
    search_afresh(route);
}

static void drop_doubts(acd_route *route) {
    idmap_free(&route->sim.doubted);
    route->sim.doubted = (idmap){0};
    route->trusts_portals = true;
    search_afresh(route);
}

static void advance(acd_route *route) {
    route_search *search = &route->search;
    uint64_t budget_kb = route->sim.options.budget_kb, bytes = search_bytes(search);
    if (bytes > route->info.peak_bytes)
        route->info.peak_bytes = bytes;
    if (search->outcome == ACD_ROUTE_FOUND)
        prove(route);
    else if (search->outcome == ACD_ROUTE_NO_ROUTE && route->sim.doubted.count > 0)
        drop_doubts(route);
    else if (search->outcome == ACD_ROUTE_GAVE_UP ||
             (search->outcome == ACD_ROUTE_NO_ROUTE && search->bans.count > 0))
        try_one_sided(route);
    else if (search->outcome == ACD_ROUTE_NO_ROUTE)
        conclude(route, search->outcome, search->reason);
    else if (bytes > budget_kb * 1024 || route->sim.work > budget_kb * WORK_PER_KB)
        conclude(route, ACD_ROUTE_GAVE_UP,
                 "the search used up its budget; a larger one may find a route");
    else
        search_on(route);
}

acd_status acd_route_search(acd_route *route, uint32_t work, acd_error *error) {
    const move_sim *sim = &route->sim;
    uint64_t until = work ? sim->work + work : UINT64_MAX;
    while (route->info.outcome == ACD_ROUTE_SEARCHING && !sim->failed && sim->work < until)
        advance(route);
    if (!sim->failed)
        return ACD_OK;
    conclude(route, ACD_ROUTE_GAVE_UP, "memory ran out");
    return error_no_memory(error);
}

void acd_route_get_info(const acd_route *route, acd_route_info *info) {
    *info = route->info;
    info->work = route->sim.work;
}

acd_world *route_world(const acd_route *route) {
    return route->sim.view->world;
}

void route_get_body(const acd_route *route, body_recipe *body) {
    body_get_recipe(&route->sim.resting, body);
}

acd_status route_copy_player(const acd_route *route, const acd_scene *scene, acd_player **player,
                             acd_error *error) {
    body_recipe body;
    route_get_body(route, &body);
    acd_player_options options = {.body = body.options, .scene = scene};
    return acd_player_create(route_world(route), &options, player, error);
}

acd_status route_plan_afresh(const acd_route *route, const acd_scene *scene,
                             const acd_position *start, bool no_walk_key, acd_route **afresh,
                             acd_error *error) {
    acd_route_options options = route->sim.options;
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
