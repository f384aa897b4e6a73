// The links that a search finds on foot.
#include "route/search.h"

#define LONGEST_RUSH 24.0f
#define VEER 0.27f         // 15 degrees to either side.
#define SQUEEZE_COST 60.0f // It is seldom needed, so it waits.

// Nothing was met, and the floor is one plane.
static bool is_reversible(const footing *from, const walked *out) {
    return !out->obstructed && !from->hanging && !from->inside && from->cell == out->end.cell &&
           v3_equal(from->contact.normal, out->end.contact.normal) &&
           fabsf(from->contact.d - out->end.contact.d) < EPSILON;
}

// Walks outwards from a node. On the goal's side it is the way back that counts.
static walked walk_out(route_search *search, uint32_t index, vec3 to, gait how) {
    move_sim *sim = search->sim;
    const search_node from = search->nodes.items[index];
    walked out = move_sim_walk(sim, &from.at, to, how);
    vec3 end = footing_point(sim, &out.end);
    uint32_t there = search_find(search, out.end.cell, end);
    if (!search_side_has(search, from.side, there)) {
        bool leads_on = from.side == FROM_START || is_reversible(&from.at, &out) ||
                        move_sim_connects(sim, &out.end, &from.at, how);
        if (leads_on)
            search_reach(search, index, &out.end, (move){ACD_LEG_RUN});
    }
    if (from.side == FROM_GOAL || !out.hazard || out.hazard != sim->target)
        return out;
    there = search_find(search, out.end.cell, end);
    if (search_side_has(search, FROM_START, there))
        search_enter_target(search, there);
    return out;
}

// Straight for the coarse search's aim. In open country and plain corridors nothing else is needed.
static void rush(route_search *search, uint32_t index) {
    const search_node *from = &search->nodes.items[index];
    bearing way;
    if (!coarse_search_bearing(&search->sides[from->side].coarse, from->at.cell, &way))
        return;
    vec3 at = footing_point(search->sim, &from->at);
    vec3 to_aim = v3_limit(v3(way.aim.x - at.x, way.aim.y - at.y, 0), LONGEST_RUSH);
    walk_out(search, index, v3_add(at, to_aim), GAIT_CLEAN);
}

static const square NEIGHBOURS[8] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                     {0, 1},   {1, -1}, {1, 0},  {1, 1}};

// A gap barely wider than the body is off the lattice, but pushing on slides the body into it.
static void squeeze(route_search *search, uint32_t index) {
    const search_node from = search->nodes.items[index];
    if (!jump_search_sees_new_ground(search, index, (SQUEEZE + 1) * search->spacing))
        return;
    for (int i = 0; i < 8; i++)
        for (int veer = -1; from.blocked >> i & 1 && veer <= 1; veer++) {
            vec3 ahead = v3((float)NEIGHBOURS[i].x, (float)NEIGHBOURS[i].y, 0);
            vec3 aside = v3_scale(v3(ahead.y, -ahead.x, 0), VEER * (float)veer);
            vec3 onwards = v3_scale(v3_add(ahead, aside), SQUEEZE * search->spacing);
            walk_out(search, index, v3_add(footing_point(search->sim, &from.at), onwards),
                     GAIT_GROPE);
        }
}

static void try_neighbours(route_search *search, uint32_t index) {
    const search_node from = search->nodes.items[index];
    vec3 at = footing_point(search->sim, &from.at);
    square own = square_of(search, at);
    uint8_t blocked = 0;
    bool can_walk =
        !from.at.hanging || from.side == FROM_START; // Only a jump leads into a rim catch.
    for (int i = 0; can_walk && i < 8 && search->outcome == ACD_ROUTE_SEARCHING; i++) {
        square next = {own.x + NEIGHBOURS[i].x, own.y + NEIGHBOURS[i].y};
        vec3 to = v3(((float)next.x + 0.5f) * search->spacing,
                     ((float)next.y + 0.5f) * search->spacing, 0);
        const vec3 *slope = &from.at.contact.normal;
        to.z = at.z - (slope->x * (to.x - at.x) + slope->y * (to.y - at.y)) / slope->z;
        if (search_side_has(search, from.side, search_find(search, from.at.cell, to)))
            continue;
        walked out = walk_out(search, index, to, GAIT_GROPE);
        if (out.obstructed)
            blocked |= (uint8_t)(1 << i);
    }
    search->nodes.items[index].blocked = blocked;
    if (blocked)
        search_queue_walks(search, index, SQUEEZE_COST);
    // In the open, jumps from one square in four are enough.
    bool is_even_square = own.x % 2 == 0 && own.y % 2 == 0;
    if (blocked || from.parent == NO_NODE || from.move || is_even_square)
        search_queue_jumps(search, index);
}

// A node has up to three turns: a rush, its neighbours, and a squeeze where they were blocked.
void walk_search(route_search *search, search_side *side, queued next) {
    search_node *from = &search->nodes.items[next.value];
    if (from->blocked) {
        squeeze(search, next.value);
        return;
    }
    // Where the coarse search has misled, the nearest so far may be out of reach for a long time.
    bool new_cell =
        from->parent != NO_NODE && search->nodes.items[from->parent].at.cell != from->at.cell;
    if (from->rushed || !(from->left < side->nearest || new_cell || from->move)) {
        try_neighbours(search, next.value);
        return;
    }
    from->rushed = true;
    if (from->left < side->nearest - 0.01f)
        side->idle = side->jump_work = 0;
    side->nearest = min_float(side->nearest, from->left);
    search->sim->failed |= !queue_push(&side->walks, next.rank, next.value);
    rush(search, next.value);
}
