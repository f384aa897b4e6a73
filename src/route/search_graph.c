// The places that a search has reached, and the links between them.
#include "route/search.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define HASTE 1.6f // The weight of the guess: smoothing wins back most of what it costs.
#define CLIMB_WEIGHT 2.0f
#define JUMP_COST 4.0f

// ---- The lattice

static size_t home_slot(const route_search *search, square at) {
    uint64_t key = (uint64_t)(uint32_t)at.x << 32 | (uint32_t)at.y;
    return (size_t)(key * 0x9E3779B97F4A7C15ull >> 36) & (search->slot_count - 1);
}

// Rooms overlap each other and the land, and an opening may let the body through one way only. So
// each room has its own squares.
static uint32_t space_of(uint32_t cell_id) {
    return id_is_room(cell_id) ? cell_id : 0;
}

uint32_t search_find(const route_search *search, uint32_t cell_id, vec3 point) {
    square wanted = square_of(search, point);
    for (size_t i = home_slot(search, wanted); search->slots[i] != NO_NODE;
         i = (i + 1) & (search->slot_count - 1)) {
        const footing *at = &search->nodes.items[search->slots[i]].at;
        if (fabsf(at->origin.z - point.z) > 0.8f * search->spacing ||
            space_of(at->cell) != space_of(cell_id))
            continue;
        square own = square_of(search, footing_point(search->sim, at));
        if (own.x == wanted.x && own.y == wanted.y)
            return search->slots[i];
    }
    return NO_NODE;
}

static void list_node(route_search *search, uint32_t index) {
    size_t i = home_slot(
        search, square_of(search, footing_point(search->sim, &search->nodes.items[index].at)));
    while (search->slots[i] != NO_NODE)
        i = (i + 1) & (search->slot_count - 1);
    search->slots[i] = index;
}

bool search_rehash(route_search *search, size_t count) {
    assert(count > 0 && (count & (count - 1)) == 0);
    uint32_t *slots = malloc(count * sizeof *slots);
    if (!slots)
        return false;
    free(search->slots);
    search->slots = memset(slots, 0xFF, count * sizeof *slots);
    search->slot_count = count;
    for (uint32_t i = 0; i < search->nodes.count; i++)
        if (!search->nodes.items[i].dropped)
            list_node(search, i);
    return true;
}

void search_queue_walks(route_search *search, uint32_t index, float delay) {
    const search_node *node = &search->nodes.items[index];
    float rank = node->cost + HASTE * node->left + delay;
    search->sim->failed |= !queue_push(&search->sides[node->side].walks, rank, index);
}

void search_queue_jumps(route_search *search, uint32_t index) {
    search_node *from = &search->nodes.items[index];
    search_side *side = &search->sides[from->side];
    from->may_jump = true;
    search->sim->failed |= !queue_push(&side->jumps, from->left, index);
    search->sim->failed |= !queue_push(&side->short_cuts, from->left, index);
}

void search_add_node(route_search *search, search_node made) {
    uint32_t index = (uint32_t)search->nodes.count;
    // The table stays under half full, so a probe always ends.
    bool has_room =
        2 * (size_t)index < search->slot_count || search_rehash(search, 2 * search->slot_count);
    if (!has_room || !ARRAY_PUSH(search->nodes, made)) {
        search->sim->failed = true;
        return;
    }
    search_queue_walks(search, index, 0);
    list_node(search, index);
}

bool search_side_has(const route_search *search, int side, uint32_t index) {
    return index != NO_NODE && search->nodes.items[index].side == side;
}

// ---- Links

static void add_waypoint(route_search *search, uint32_t index, move arrival) {
    const search_node *node = &search->nodes.items[index];
    search->sim->failed |=
        !ARRAY_PUSH(search->found, (waypoint){node->at, arrival, node->blocked != 0, index});
}

void search_join(route_search *search, uint32_t from_start, move how, uint32_t to_goal) {
    assert(search_side_has(search, FROM_START, from_start) &&
           (to_goal == NO_NODE || search_side_has(search, FROM_GOAL, to_goal)));
    // Parents lead back to the start, so that half is listed and then turned round.
    for (uint32_t i = from_start; i != NO_NODE; i = search->nodes.items[i].parent)
        add_waypoint(search, i, search->moves.items[search->nodes.items[i].move]);
    waypoint *items = search->found.items;
    for (size_t i = 0, count = search->found.count; i < count / 2; i++) {
        waypoint kept = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = kept;
    }
    // On the goal's side a node has the move that leaves it, which arrives at the next.
    for (uint32_t i = to_goal; i != NO_NODE; i = search->nodes.items[i].parent) {
        add_waypoint(search, i, how);
        how = search->moves.items[search->nodes.items[i].move];
    }
    search->outcome = ACD_ROUTE_FOUND;
}

static bool is_banned(const route_search *search, int side, vec3 parent, vec3 child,
                      acd_leg_kind kind) {
    vec3 from = side == FROM_START ? parent : child, to = side == FROM_START ? child : parent;
    for (size_t i = 0; i < search->bans.count; i++) {
        const ban *b = &search->bans.items[i];
        float near = search->spacing * SAME_PLACE * (kind == ACD_LEG_RUN ? 1 : 2);
        if (b->kind == kind && distance_between(b->from, from) < near &&
            distance_between(b->to, to) < near)
            return true;
    }
    for (size_t i = 0; i < search->bad_places.count; i++)
        if (distance_between(search->bad_places.items[i], child) < search->spacing * SAME_PLACE)
            return true;
    return false;
}

void search_enter_target(route_search *search, uint32_t index) {
    vec3 at = footing_point(search->sim, &search->nodes.items[index].at);
    if (search->outcome == ACD_ROUTE_SEARCHING &&
        !is_banned(search, FROM_START, at, at, ACD_LEG_PORTAL))
        search_join(search, index, (move){ACD_LEG_RUN}, NO_NODE);
}

float search_guess(bearing way, vec3 point) {
    vec3 to_aim = v3_sub(way.aim, point);
    to_aim.z *= CLIMB_WEIGHT;
    return way.beyond + v3_length(to_aim);
}

bool search_reach(route_search *search, uint32_t parent, const footing *at, move how) {
    const search_node *from = &search->nodes.items[parent];
    vec3 point = footing_point(search->sim, at), before = footing_point(search->sim, &from->at);
    uint32_t there = search_find(search, at->cell, point);
    if (search->outcome != ACD_ROUTE_SEARCHING || search_side_has(search, from->side, there))
        return false;
    vec3 end =
        there == NO_NODE ? point : footing_point(search->sim, &search->nodes.items[there].at);
    if (is_banned(search, from->side, before, end, how.kind))
        return false;
    // The other side has been here.
    if (there != NO_NODE) {
        bool forwards = from->side == FROM_START;
        search_join(search, forwards ? parent : there, how, forwards ? there : parent);
        return true;
    }
    // Where the coarse search has no bearing, the guess is that the move led away.
    float length = distance_between(before, point);
    search_node made = {*at, from->cost + length, from->left + length, parent, .side = from->side};
    if (how.kind != ACD_LEG_RUN) {
        made.cost += JUMP_COST;
        made.move = (uint32_t)search->moves.count;
        if (!ARRAY_PUSH(search->moves, how)) {
            search->sim->failed = true;
            return false;
        }
    }
    bearing way;
    if (coarse_search_bearing(&search->sides[made.side].coarse, at->cell, &way))
        made.left = search_guess(way, point);
    search_add_node(search, made);
    return true;
}
