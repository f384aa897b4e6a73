// A journey's passes, and walking its links one at a time.
#include "travel/journey.h"

#include "player/objects.h"

#include <stdlib.h>

// In seconds. Portal space takes a while, and some portals are only a last resort.
#define PORTAL_PRICE 2.0f
#define DOUBTFUL_PRICE 3600.0f
#define REFUSED_PRICE 20000.0f
#define AREA_MARGIN 30.0f // Round a place that is shut in, for the size of a cell or of a portal.

enum {
    WORK_PER_KB = 150, // Jumps take time but no memory, so the budget limits both.
    // What a link gets before the others have had their turn.
    FIRST_ALLOWANCE = 150000,
    ALLOWANCE_PER_METRE = 20,
    LEAST_FOR_BETTER = 50000, // Work that is spent on beating a journey that is whole.
};

static const char OUT_OF_BUDGET[] = "the search used up its budget; a larger one may find a route";

// ---- The two ends

static proof_progress state_of_player(journey *j, const acd_player *player) {
    move_sim *sim = &j->sim;
    proof_progress state = {{player->body}, player->mechanisms};
    state.mechanisms.harm = 0;
    const id_list *inside = &player->play.inside;
    for (size_t i = 0; i < inside->count; i++)
        if (idmap_get(&sim->portals, inside->items[i]))
            state.walker.inside = inside->items[i];
    if (!sim->live)
        return state;
    // A server ignores the portal that the player arrived in, and shows which doors are open.
    state.walker.inside = move_sim_portal_around(sim, &player->body.mover);
    const idmap *objects = &player->layer->objects;
    for (size_t i = 0; i < objects->capacity; i++) {
        uint32_t id = objects->slots[i].id;
        if (objects->slots[i].value && player_role_of(player, id) == ACD_SCENE_DOOR &&
            !player_finds_door_shut(player, id))
            mechanisms_see_open(&state.mechanisms, sim->scene, player_scene_id(player, id));
    }
    return state;
}

// Coming to rest may be the first leg. A fall that has already begun is not the route's fault.
static bool stop_at_start(journey *j, const acd_player *player) {
    move_sim *sim = &j->sim;
    proof_progress state = state_of_player(j, player);
    proof resting;
    proof_init(&resting, sim, &state);
    float hardest = sim->options.hardest_landing;
    sim->options.hardest_landing = INFINITY;
    bool has_rested = proof_rest(&resting);
    sim->options.hardest_landing = hardest;
    const acd_body at_rest = resting.now.walker.body;
    if (j->ends.running_start)
        resting.now = resting.start;
    journey_stop *start = has_rested ? journey_add_stop(j, NULL, &resting) : NULL;
    proof_free(&resting);
    if (!start)
        return false;
    j->start = start;
    sim->resting = at_rest;
    // Rooms with no building may yet have a way out.
    if (sim->view->near.home && !sim->view->near.home->sealed)
        start->at.space = OUTDOORS;
    return true;
}

static bool leads_somewhere(journey *j, uint32_t id) {
    acd_position destination;
    if (!scene_entry(j->sim.scene, id) || j->sim.options.no_portals)
        return false;
    j->sim.failed |= scene_destination(j->sim.scene, id, &destination, NULL) != ACD_OK;
    return !j->sim.failed && move_sim_can_arrive(&j->sim, &destination);
}

const char *journey_begin(journey *j, const acd_player *player, const acd_position *goal,
                          float *goal_shift) {
    move_sim *sim = &j->sim;
    j->map = portal_map_of(sim->scene);
    j->may_recall = !sim->options.no_portals && (!sim->live || player->server.recall);
    sim->failed |= !j->map;
    sim->may_harm = true; // The two ends are what they are.
    if (sim->failed || !stop_at_start(j, player))
        return "the body finds nothing to stand on at the start";
    sim->base = block_of(goal->cell);
    footing *place = &j->goal.place;
    const char *fault = stand_at_goal(sim, goal, j->ends.within, place);
    if (fault)
        return fault;
    *goal_shift = distance_between(footing_point(sim, place), position_point(sim, goal));
    j->goal_at = journey_spot(j, &(acd_position){place->cell, place->origin});
    if (sim->view->near.home && !sim->view->near.home->sealed)
        j->goal_at.space = OUTDOORS;
    // Nobody can stand in a portal, so the route enters it; or ends beside it, if it is hidden or
    // leads who knows where. One who has arrived in that portal is there already.
    if (place->inside && place->inside != j->start->state.walker.inside) {
        j->goal.object = place->inside;
        const acd_scene_entry *portal = scene_entry(sim->scene, place->inside);
        bool is_trap = portal && portal->traits->flags & ACD_TRAIT_HIDDEN;
        j->goal.stays_out = is_trap || j->ends.within > 0 || !leads_somewhere(j, place->inside);
    }
    return NULL;
}

// ---- Passes

static float price_of(const journey *j, const map_portal *portal) {
    const acd_scene_entry *entry = scene_entry(j->sim.scene, portal->id);
    bool is_admitted = portal_admits(entry->traits, &j->sim.traveller);
    if (j->sim.options.no_portals || idmap_get(&j->sim.shunned, portal->id) ||
        (!is_admitted && j->pass != PASS_UNLIMITED))
        return INFINITY;
    // Of the limits that would have to be lifted, the lowest level is the most useful to hear of.
    if (!is_admitted)
        return REFUSED_PRICE * (1 + (float)entry->traits->least_level / 300);
    bool is_trap = entry->traits->flags & ACD_TRAIT_HIDDEN;
    return is_trap || entry->spawned || portal->is_doubtful ? DOUBTFUL_PRICE : PORTAL_PRICE;
}

static const fact *facts_without_doors(const fact *facts) {
    const fact *kept = facts;
    for (; facts; facts = facts->older)
        if (facts->kind == FACT_BARRED)
            kept = facts->older;
    return kept;
}

static void begin_pass(journey *j, journey_pass pass) {
    move_sim *sim = &j->sim;
    journey_task pattern = {j->goal, j->goal_at};
    // Lifting the limits opens no way on foot, but may bring a lever within reach.
    if (pass == PASS_UNLIMITED)
        pattern.facts = facts_without_doors(j->first_task->facts);
    else
        sim->may_harm = pass == PASS_HARMFUL;
    j->pass = pass;
    j->pass_ends_at = sim->work + (uint64_t)sim->options.budget_kb * WORK_PER_KB;
    j->links.count = j->open.count = 0;
    idmap_free(&j->pulled);
    j->pulled = (idmap){0};
    j->prices = ARENA_NEW(&j->memory, float, j->map->portal_count);
    for (uint32_t i = 0; j->prices && i < j->map->portal_count; i++)
        j->prices[i] = price_of(j, &j->map->portals[i]);
    j->first_task = journey_add_task(j, &pattern);
    if (j->first_task)
        journey_branch(j, j->start, j->first_task, true);
}

static bool is_any_portal_refused(const journey *j) {
    for (uint32_t i = 0; i < j->map->portal_count; i++)
        if (!portal_admits(scene_entry(j->sim.scene, j->map->portals[i].id)->traits,
                           &j->sim.traveller))
            return !j->sim.options.no_portals;
    return false;
}

static void end_pass(journey *j) {
    stretch_free(&j->stretch);
    j->is_walking = false;
    if (j->pass == PASS_UNLIMITED)
        j->outcome = ACD_ROUTE_NO_ROUTE;
    else if (j->best)
        j->outcome = ACD_ROUTE_FOUND;
    else if (j->pass == PASS_HARMLESS && j->sim.met_hotspot)
        begin_pass(j, PASS_HARMFUL);
    else if (!j->gave_up && is_any_portal_refused(j))
        begin_pass(j, PASS_UNLIMITED);
    else
        j->outcome = j->gave_up ? ACD_ROUTE_GAVE_UP : ACD_ROUTE_NO_ROUTE;
}

// ---- Links

static void arrive(journey *j, const journey_stop *stop, journey_task *task) {
    uint64_t work = j->sim.work;
    journey_pass_doors(j, task);
    if (!j->best && 2 * work + LEAST_FOR_BETTER < j->pass_ends_at)
        j->pass_ends_at = 2 * work + LEAST_FOR_BETTER;
    if (!j->best || stop->seconds < j->best->seconds)
        j->best = stop;
    journey_queue(j, (journey_link){LINK_ARRIVED, 0, stop, task});
}

static void follow_link(journey *j, const journey_link *link, const proof *proved) {
    journey_task *task = link->task;
    journey_stop *stop = journey_add_stop(j, link->from, proved);
    if (!stop)
        return;
    if (link->kind == LINK_BY_PORTAL) {
        const map_portal *portal = &j->map->portals[link->index];
        stop->portal = portal->id;
        stop->source = portal->exit;
        stop->at = j->map->exits[portal->exit].at;
        stop->seconds += j->prices[link->index];
        task->has_reached[portal->exit] = true;
    }
    if (link->kind == LINK_TO_GOAL && j->stretch.how == BY_TREADING)
        stop->plate = task->goal.object;
    // A portal that leads into the goal's own portal has brought the body to the goal.
    bool is_in_goal = !task->then && j->goal.object && stop->state.walker.inside == j->goal.object;
    if (link->kind != LINK_TO_GOAL && !is_in_goal)
        journey_branch(j, stop, task, false);
    else if (task->then)
        journey_go_on(j, stop, task);
    else
        arrive(j, stop, task);
}

static void take_recall(journey *j, const journey_link *link) {
    proof recalled;
    j->sim.target = 0;
    proof_init(&recalled, &j->sim, &link->from->state);
    if (proof_recall(&recalled, link->index))
        follow_link(j, link, &recalled);
    proof_free(&recalled);
}

static void bar_doors(journey *j, const fact *facts) {
    id_list doors = {0};
    for (; facts; facts = facts->older)
        if (facts->kind == FACT_BARRED)
            j->sim.failed |= !ARRAY_PUSH(doors, facts->target);
    move_sim_bar_doors(&j->sim, &doors);
    free(doors.items);
}

static void give_up_portal(journey *j, const journey_link *link) {
    j->prices[link->index] = INFINITY;
    journey_note_failure(j, link->task);
}

static void begin_link(journey *j, const journey_link *link) {
    bar_doors(j, link->task->facts);
    j->sim.target = 0;
    stretch_goal goal = link->task->goal;
    map_spot to = link->task->goal_at;
    if (link->kind == LINK_BY_PORTAL) {
        goal = (stretch_goal){link_target(j, link)};
        to = j->map->portals[link->index].at;
        if (!leads_somewhere(j, goal.object)) {
            uint32_t space = j->map->exits[j->map->portals[link->index].exit].at.space;
            if (!j->blind_portal && space != OUTDOORS && space == j->goal_at.space)
                j->blind_portal = goal.object;
            give_up_portal(j, link);
            return;
        }
    }
    j->walking = *link;
    j->is_walking = true;
    uint64_t allowance =
        FIRST_ALLOWANCE + (uint64_t)(ALLOWANCE_PER_METRE * spot_distance(link->from->at, to));
    j->link_ends_at = link->is_hard ? UINT64_MAX : j->sim.work + allowance;
    stretch_begin(&j->stretch, &j->sim, &link->from->state, &goal);
}

static map_area area_shut_in(const journey *j) {
    box area = j->stretch.search.closed_area;
    vec3 corner = block_offset(0, block_of(j->stretch.start.cell));
    return (map_area){corner.x + area.min.x - AREA_MARGIN, corner.y + area.min.y - AREA_MARGIN,
                      corner.x + area.max.x + AREA_MARGIN, corner.y + area.max.y + AREA_MARGIN};
}

static void learn_from_failure(journey *j, const journey_link *link) {
    const stretch *s = &j->stretch;
    fact known = {
        .kind = FACT_NO_WAY, .source = link->from->source, .target = link_target(j, link)};
    if (s->outcome == ACD_ROUTE_GAVE_UP && j->pass != PASS_UNLIMITED)
        j->gave_up = s->reason;
    if (!j->first_failure && link->kind == LINK_TO_GOAL && !link->task->then)
        j->first_failure = s->reason;
    if (s->ends.count == 0 && link->kind == LINK_BY_PORTAL && j->sim.barred.count == 0) {
        give_up_portal(j, link);
        return;
    }
    journey_learn(j, link->task, known);
    if (s->outcome == ACD_ROUTE_NO_ROUTE) {
        // With no place to end at, the target is shut in an area that holds nothing.
        bool is_source = s->ends.count > 0 && s->search.closed_side == FROM_START;
        known.kind = is_source ? FACT_SOURCE_SHUT_IN : FACT_TARGET_SHUT_IN;
        known.area = s->ends.count > 0 ? area_shut_in(j) : (map_area){.west = INFINITY};
        journey_learn(j, link->task, known);
    }
    journey_note_failure(j, link->task);
}

static void end_link(journey *j) {
    const stretch *s = &j->stretch;
    if (s->outcome == ACD_ROUTE_FOUND) {
        follow_link(j, &j->walking, &s->proof);
    } else if (s->shut_door) {
        journey_meet_door(j, &j->walking, &s->proof);
    } else if (s->outcome == ACD_ROUTE_SEARCHING) {
        j->walking.is_hard = true;
        journey_queue(j, j->walking);
    } else {
        learn_from_failure(j, &j->walking);
    }
    stretch_free(&j->stretch);
    j->is_walking = false;
}

static void walk_on(journey *j) {
    stretch *s = &j->stretch;
    uint64_t bytes =
        search_bytes(&s->search) + j->memory.bytes + j->links.capacity * sizeof(journey_link);
    if (bytes > j->peak_bytes)
        j->peak_bytes = bytes;
    bool is_searching = s->outcome == ACD_ROUTE_SEARCHING && !s->is_proving;
    if (is_searching && bytes > (uint64_t)j->sim.options.budget_kb * 1024) {
        s->outcome = ACD_ROUTE_GAVE_UP;
        s->reason = OUT_OF_BUDGET;
    }
    bool must_yield = is_searching && j->sim.work > j->link_ends_at && j->open.count > 0;
    if (s->outcome != ACD_ROUTE_SEARCHING || must_yield)
        end_link(j);
    else
        stretch_advance(s);
}

void journey_advance(journey *j) {
    journey_link link;
    // A proof that is under way is worth finishing.
    bool is_spent = j->sim.work > j->pass_ends_at && !j->stretch.is_proving &&
                    j->stretch.outcome == ACD_ROUTE_SEARCHING;
    if (!j->first_task) {
        begin_pass(j, PASS_HARMLESS);
    } else if (is_spent) {
        j->gave_up = j->pass == PASS_UNLIMITED ? NULL : OUT_OF_BUDGET;
        end_pass(j);
    } else if (j->is_walking) {
        walk_on(j);
    } else if (!journey_next_link(j, &link) || link.kind == LINK_ARRIVED) {
        end_pass(j);
    } else if (link.kind == LINK_BY_RECALL) {
        take_recall(j, &link);
    } else {
        begin_link(j, &link);
    }
}

void journey_end(journey *j) {
    stretch_free(&j->stretch);
    idmap_free(&j->pulled);
    free(j->links.items);
    free(j->open.items);
    free(j->doors.items);
    arena_free(&j->memory);
    *j = (journey){j->sim, .peak_bytes = j->peak_bytes, .outcome = j->outcome};
}
