// Whose turn it is in a search, and what it tries: walks, then jumps.
#include "route/search.h"

#include <stdlib.h>

enum {
    // In work. The goal's side waits this long, since most routes are found without it.
    HEAD_START = 1500,
    // A side that has got no nearer for this long also tries jumps, though it could still walk.
    PATIENCE = 30000,
    ONE_SIDED_PATIENCE = 20 * PATIENCE,
    // In landblocks. A coarse search this large may be looking for an island or a dungeon, from
    // which the other would soon see that there is no way out.
    LARGE_COARSE_SEARCH = 16,
    // A side that can walk no farther is likelier to settle the matter, and gets this much more
    // work.
    SHUT_IN_SHARE = 8,
};

static void end_without_route(route_search *search, int side, box area, const char *reason) {
    search->outcome = ACD_ROUTE_NO_ROUTE;
    search->closed_side = side;
    search->closed_area = area;
    search->reason = reason;
}

static box area_of_side(const route_search *search, int side) {
    box area = box_empty();
    for (size_t i = 0; i < search->nodes.count; i++) {
        vec3 at = footing_point(search->sim, &search->nodes.items[i].at);
        if (search->nodes.items[i].side == side)
            area = box_union(area, (box){at, at});
    }
    return area;
}

static void grow_coarse_search(route_search *search, int which) {
    search_side *side = &search->sides[which];
    if (!side->has_bearings)
        coarse_search_init(&side->coarse, search->sim, &search->ends[!which], &search->ends[which]);
    side->has_bearings = true;
    if (coarse_search_grow(&side->coarse))
        return;
    bool is_island = side->coarse.met_sea && !id_is_room(side->coarse.far_cell);
    end_without_route(
        search, !which, side->coarse.extent,
        is_island ? "open sea is in the way, and no land or known portal joins the two places"
                  : "no land, opening or known portal joins the two places");
}

// Work that joins the sides is left unfinished.
static void note_tried(route_search *search, uint32_t index) {
    search_node *node = &search->nodes.items[index];
    node->tried_until = (uint32_t)search->nodes.count;
    if (search->outcome == ACD_ROUTE_FOUND)
        node->tried_until++;
}

static void jump_next(route_search *search, search_side *side, queue *sources, jump_filter kind) {
    queued next = queue_pop(sources);
    bool gained = jump_search(search, next.value, kind);
    // A node is tried until it gains nothing, and then once more for rims.
    if (gained)
        search->sim->failed |= !queue_push(sources, next.rank, next.value);
    else if (kind == JUMPS_ANY && !search->sim->options.no_jumps &&
             !search->nodes.items[next.value].at.hanging)
        search->sim->failed |= !queue_push(&side->rim_catches, next.rank, next.value);
    note_tried(search, next.value);
}

static void take_turn(route_search *search, int which) {
    search_side *side = &search->sides[which];
    uint64_t before = search->sim->work++;
    if (side->walks.count == 0) {
        // It can walk no farther, so it tries ever less likely links.
        if (side->jumps.count > 0)
            jump_next(search, side, &side->jumps, JUMPS_ANY);
        else if (side->rim_catches.count > 0)
            jump_next(search, side, &side->rim_catches, JUMPS_TO_RIMS);
        else
            end_without_route(search, which, area_of_side(search, which),
                              which == FROM_START ? "no way leads from the start to the goal"
                                                  : "no way leads in to where the goal is");
    } else if (side->idle > PATIENCE + 4 * side->jump_work && side->short_cuts.count > 0) {
        // Walking gets no nearer, and a jump may save a long way round.
        jump_next(search, side, &side->short_cuts, JUMPS_NEARER);
        side->jump_work += search->sim->work - before;
    } else {
        queued next = queue_pop(&side->walks);
        walk_search(search, side, next);
        note_tried(search, next.value);
    }
    side->idle += (search->sim->work - before) / (side->walks.count ? 1 : SHUT_IN_SHARE);
}

void search_step(route_search *search) {
    const search_side *first = &search->sides[FROM_START], *second = &search->sides[FROM_GOAL];
    // The coarse search comes first. Then the side that has been idle for less has the turn.
    if (!first->coarse.joined) {
        bool other =
            first->coarse.lands.count > LARGE_COARSE_SEARCH + 4 * second->coarse.lands.count &&
            !second->coarse.joined;
        grow_coarse_search(search, other ? FROM_GOAL : FROM_START);
    } else if (search->one_sided && first->idle > ONE_SIDED_PATIENCE) {
        search->outcome = ACD_ROUTE_GAVE_UP;
    } else if (search->one_sided || first->idle <= second->idle + HEAD_START) {
        take_turn(search, FROM_START);
    } else if (!second->coarse.joined) {
        grow_coarse_search(search, FROM_GOAL);
    } else {
        take_turn(search, FROM_GOAL);
    }
}

static void add_root(route_search *search, const footing *at, int side) {
    // The guess only has to exceed any real one, so that the first rush counts as progress.
    search_add_node(search,
                    (search_node){*at, .left = 1e6f, .parent = NO_NODE, .side = (uint8_t)side});
}

void search_init(route_search *search, move_sim *sim, const footing *start, const footing *goals,
                 size_t goal_count) {
    // A square is narrower than the body, so no wall can stand between two places in it.
    *search = (route_search){sim,
                             {*start, goals[0]},
                             .spacing = clamp_float(sim->radius * 1.04f, 0.1f, 2),
                             .sides = {{.nearest = INFINITY}, {.nearest = INFINITY}},
                             .rim_catches.rim_catches = true,
                             .round = 1,
                             .era = 1};
    sim->failed |= !search_rehash(search, 1024) || !ARRAY_PUSH(search->moves, (move){ACD_LEG_RUN});
    if (!sim->failed)
        add_root(search, start, FROM_START);
    for (size_t i = 0; i < goal_count && !sim->failed && search->outcome == ACD_ROUTE_SEARCHING;
         i++) {
        uint32_t there = search_find(search, goals[i].cell, footing_point(sim, &goals[i]));
        if (search_side_has(search, FROM_GOAL, there))
            continue;
        add_root(search, &goals[i], FROM_GOAL);
        if (there != NO_NODE && !sim->failed)
            search_join(search, there, (move){ACD_LEG_RUN}, (uint32_t)search->nodes.count - 1);
    }
}

size_t search_bytes(const route_search *search) {
    size_t bytes = search->nodes.capacity * sizeof(search_node) +
                   search->slot_count * sizeof *search->slots + search->samples.memory.bytes +
                   search->rim_catches.memory.bytes;
    for (const search_side *side = search->sides; side < search->sides + 2; side++)
        bytes += coarse_search_bytes(&side->coarse) +
                 (side->walks.capacity + side->jumps.capacity + side->rim_catches.capacity +
                  side->short_cuts.capacity) *
                     sizeof(queued);
    return bytes;
}

void search_free(route_search *search) {
    for (search_side *side = search->sides; side < search->sides + 2; side++) {
        coarse_search_free(&side->coarse);
        free(side->walks.items);
        free(side->jumps.items);
        free(side->rim_catches.items);
        free(side->short_cuts.items);
    }
    sample_map_free(&search->samples);
    sample_map_free(&search->rim_catches);
    free(search->nodes.items);
    free(search->moves.items);
    free(search->slots);
    free(search->bans.items);
    free(search->bad_places.items);
    free(search->choices.items);
    free(search->found.items);
    *search = (route_search){0};
}
