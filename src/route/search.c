#include "route/search.h"

#include <stdlib.h>
#include <string.h>

#define HASTE 1.6f // The weight of the guess: smoothing wins back most of what it costs.
#define LONGEST_RUSH 24.0f
#define SQUEEZE 3.0f       // In squares.
#define VEER 0.27f         // 15 degrees to either side.
#define SQUEEZE_COST 60.0f // It is seldom needed, so it waits.
#define CLIMB_WEIGHT 2.0f
#define NEAR_PORTAL 40.0f
#define JUMP_COST 4.0f
#define SAME_PLACE 0.3f // In squares.

enum {
    // In work. The goal's side waits this long, since most routes are found without it.
    HEAD_START = 1500,
    // A side that has got no nearer for this long also tries jumps, though it could still walk.
    PATIENCE = 30000,
    PORTAL_PATIENCE = 4 * PATIENCE,
    ONE_SIDED_PATIENCE = 20 * PATIENCE,
    // In landblocks. A guide this large may be looking for an island or a dungeon, from which the
    // other would soon see that there is no way out.
    LARGE_COARSE_SEARCH = 16,
    // A side that can walk no farther is likelier to settle the matter, and gets this much more
    // work.
    SHUT_IN_SHARE = 8,
    BANS_OF_BAD_PLACE = 3,
};

// ---- The lattice

typedef struct {
    int x, y;
} square;

static square square_of(const search *q, vec3 point) {
    return (square){floor_to_int(point.x / q->spacing), floor_to_int(point.y / q->spacing)};
}

static size_t home_slot(const search *q, square at) {
    uint64_t key = (uint64_t)(uint32_t)at.x << 32 | (uint32_t)at.y;
    return (size_t)(key * 0x9E3779B97F4A7C15ull >> 36) & (q->slot_count - 1);
}

// Rooms overlap each other and the land, and an opening may let the body through one way only. So
// each room has its own squares.
static uint32_t space_of(uint32_t cell_id) {
    return id_is_room(cell_id) ? cell_id : 0;
}

uint32_t search_find(const search *q, uint32_t cell_id, vec3 point) {
    square wanted = square_of(q, point);
    for (size_t i = home_slot(q, wanted); q->slots[i] != NO_NODE;
         i = (i + 1) & (q->slot_count - 1)) {
        const footing *at = &q->nodes.items[q->slots[i]].at;
        if (fabsf(at->origin.z - point.z) > 0.8f * q->spacing ||
            space_of(at->cell) != space_of(cell_id))
            continue;
        square own = square_of(q, footing_point(q->sim, at));
        if (own.x == wanted.x && own.y == wanted.y)
            return q->slots[i];
    }
    return NO_NODE;
}

static void list_node(search *q, uint32_t index) {
    size_t i = home_slot(q, square_of(q, footing_point(q->sim, &q->nodes.items[index].at)));
    while (q->slots[i] != NO_NODE)
        i = (i + 1) & (q->slot_count - 1);
    q->slots[i] = index;
}

static bool resize_table(search *q, size_t count) {
    uint32_t *slots = malloc(count * sizeof *slots);
    if (!slots)
        return false;
    free(q->slots);
    q->slots = memset(slots, 0xFF, count * sizeof *slots);
    q->slot_count = count;
    for (uint32_t i = 0; i < q->nodes.count; i++)
        if (!q->nodes.items[i].dropped)
            list_node(q, i);
    return true;
}

static void add_node(search *q, search_node made) {
    uint32_t index = (uint32_t)q->nodes.count;
    search_side *side = &q->sides[made.side];
    if ((2 * (size_t)index >= q->slot_count && !resize_table(q, 2 * q->slot_count)) ||
        !ARRAY_PUSH(q->nodes, made) ||
        !queue_push(&side->walks, made.cost + HASTE * made.left, index)) {
        q->sim->failed = true;
        return;
    }
    list_node(q, index);
}

// ---- Links

static void add_waypoint(search *q, uint32_t index, move arrival) {
    const search_node *n = &q->nodes.items[index];
    q->sim->failed |= !ARRAY_PUSH(q->found, (waypoint){n->at, arrival, n->blocked != 0, index});
}

static void join(search *q, uint32_t from_start, move how, uint32_t to_goal) {
    for (uint32_t i = from_start; i != NO_NODE; i = q->nodes.items[i].parent)
        add_waypoint(q, i, q->moves.items[q->nodes.items[i].move]);
    waypoint *items = q->found.items;
    for (size_t i = 0, count = q->found.count; i < count / 2; i++) {
        waypoint kept = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = kept;
    }
    for (uint32_t i = to_goal; i != NO_NODE; i = q->nodes.items[i].parent) {
        add_waypoint(q, i, how);
        how = q->moves.items[q->nodes.items[i].move];
    }
    q->outcome = ACD_ROUTE_FOUND;
}

static bool is_banned(const search *q, int side, vec3 parent, vec3 child, acd_leg_kind kind) {
    vec3 from = side == FROM_START ? parent : child, to = side == FROM_START ? child : parent;
    for (size_t i = 0; i < q->bans.count; i++) {
        const ban *b = &q->bans.items[i];
        float near = q->spacing * SAME_PLACE * (kind == ACD_LEG_RUN ? 1 : 2);
        if (b->kind == kind && distance_between(b->from, from) < near &&
            distance_between(b->to, to) < near)
            return true;
    }
    for (size_t i = 0; i < q->bad_places.count; i++)
        if (distance_between(q->bad_places.items[i], child) < q->spacing * SAME_PLACE)
            return true;
    return false;
}

float search_guess(bearing way, vec3 point) {
    vec3 to_aim = v3_sub(way.aim, point);
    to_aim.z *= CLIMB_WEIGHT;
    return way.beyond + v3_length(to_aim);
}

bool search_reach(search *q, uint32_t parent, const footing *at, move how) {
    const search_node *from = &q->nodes.items[parent];
    vec3 point = footing_point(q->sim, at), before = footing_point(q->sim, &from->at);
    uint32_t there = search_find(q, at->cell, point);
    if (q->outcome != ACD_ROUTE_SEARCHING ||
        (there != NO_NODE && q->nodes.items[there].side == from->side) ||
        is_banned(q, from->side, before,
                  there == NO_NODE ? point : footing_point(q->sim, &q->nodes.items[there].at),
                  how.kind))
        return false;
    if (there != NO_NODE) {
        bool forwards = from->side == FROM_START;
        join(q, forwards ? parent : there, how, forwards ? there : parent);
        return true;
    }
    float length = how.kind == ACD_LEG_PORTAL ? 0 : distance_between(before, point);
    search_node made = {*at, from->cost + length, from->left + length, parent, .side = from->side};
    if (how.kind != ACD_LEG_RUN) {
        made.cost += JUMP_COST;
        made.move = (uint32_t)q->moves.count;
        if (!ARRAY_PUSH(q->moves, how)) {
            q->sim->failed = true;
            return false;
        }
    }
    bearing way;
    if (coarse_search_bearing(&q->sides[made.side].coarse, at->cell, &way))
        made.left = search_guess(way, point);
    add_node(q, made);
    return true;
}

// Nothing was met, and the floor is one plane.
static bool is_reversible(const footing *from, const walked *out) {
    return !out->obstructed && !from->hanging && !from->inside && from->cell == out->end.cell &&
           v3_equal(from->contact.normal, out->end.contact.normal) &&
           fabsf(from->contact.d - out->end.contact.d) < EPSILON;
}

// Walks outwards from a node. On the goal's side it is the way back that counts.
static walked walk_out(search *q, uint32_t index, vec3 to, gait how) {
    move_sim *s = q->sim;
    const search_node from = q->nodes.items[index];
    walked out = move_sim_walk(s, &from.at, to, how);
    vec3 end = footing_point(s, &out.end);
    uint32_t there = search_find(q, out.end.cell, end);
    bool known = there != NO_NODE && q->nodes.items[there].side == from.side;
    if (!known && (from.side == FROM_START || is_reversible(&from.at, &out) ||
                   move_sim_connects(s, &out.end, &from.at, how)))
        search_reach(q, index, &out.end, (move){ACD_LEG_RUN});
    q->nodes.items[index].met_portal |= out.portal != 0;
    footing arrival;
    if (from.side == FROM_START && out.portal &&
        move_sim_arrive(s, move_sim_portal(s, out.portal), &arrival)) {
        there = search_find(q, out.end.cell, end);
        if (there != NO_NODE && q->nodes.items[there].side == FROM_START)
            search_reach(q, there, &arrival, (move){ACD_LEG_PORTAL, .portal = out.portal});
    }
    return out;
}

// Straight for the guide's aim. In open country and plain corridors nothing else is needed.
static void rush(search *q, uint32_t index) {
    const search_node *from = &q->nodes.items[index];
    bearing way;
    if (!coarse_search_bearing(&q->sides[from->side].coarse, from->at.cell, &way))
        return;
    vec3 at = footing_point(q->sim, &from->at);
    vec3 to_aim = v3_limit(v3(way.aim.x - at.x, way.aim.y - at.y, 0), LONGEST_RUSH);
    walk_out(q, index, v3_add(at, to_aim), GAIT_CLEAN);
}

static const square NEIGHBOURS[8] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                     {0, 1},   {1, -1}, {1, 0},  {1, 1}};

// A gap barely wider than the body is off the lattice, but pushing on slides the body into it.
static void squeeze(search *q, uint32_t index) {
    const search_node from = q->nodes.items[index];
    if (!jump_search_sees_new_ground(q, index, (SQUEEZE + 1) * q->spacing))
        return;
    for (int i = 0; i < 8; i++)
        for (int veer = -1; from.blocked >> i & 1 && veer <= 1; veer++) {
            vec3 ahead = v3((float)NEIGHBOURS[i].x, (float)NEIGHBOURS[i].y, 0);
            vec3 aside = v3_scale(v3(ahead.y, -ahead.x, 0), VEER * (float)veer);
            vec3 onwards = v3_scale(v3_add(ahead, aside), SQUEEZE * q->spacing);
            walk_out(q, index, v3_add(footing_point(q->sim, &from.at), onwards), GAIT_GROPE);
        }
}

static void queue_jumps(search *q, uint32_t index) {
    search_node *from = &q->nodes.items[index];
    search_side *side = &q->sides[from->side];
    from->may_jump = true;
    q->sim->failed |= !queue_push(&side->jumps, from->left, index) ||
                      !queue_push(&side->short_cuts, from->left, index);
}

static void try_neighbours(search *q, uint32_t index) {
    const search_node from = q->nodes.items[index];
    vec3 at = footing_point(q->sim, &from.at);
    square own = square_of(q, at);
    uint8_t blocked = 0;
    bool can_walk = !from.at.hanging || from.side == FROM_START; // Only a jump leads into a hold.
    for (int i = 0; can_walk && i < 8 && q->outcome == ACD_ROUTE_SEARCHING; i++) {
        square next = {own.x + NEIGHBOURS[i].x, own.y + NEIGHBOURS[i].y};
        vec3 to = v3(((float)next.x + 0.5f) * q->spacing, ((float)next.y + 0.5f) * q->spacing, 0);
        const vec3 *slope = &from.at.contact.normal;
        to.z = at.z - (slope->x * (to.x - at.x) + slope->y * (to.y - at.y)) / slope->z;
        uint32_t there = search_find(q, from.at.cell, to);
        if ((there == NO_NODE || q->nodes.items[there].side != from.side) &&
            walk_out(q, index, to, GAIT_GROPE).obstructed)
            blocked |= (uint8_t)(1 << i);
    }
    q->nodes.items[index].blocked = blocked;
    search_side *side = &q->sides[from.side];
    if (blocked)
        q->sim->failed |=
            !queue_push(&side->walks, from.cost + HASTE * from.left + SQUEEZE_COST, index);
    if (blocked || from.parent == NO_NODE || from.move || !((own.x | own.y) & 1))
        queue_jumps(q, index);
}

static void expand(search *q, search_side *side, queued next) {
    search_node *from = &q->nodes.items[next.value];
    if (from->blocked) {
        squeeze(q, next.value);
        return;
    }
    // Where the guide has misled, the nearest so far may be out of reach for a long time.
    bool new_cell =
        from->parent != NO_NODE && q->nodes.items[from->parent].at.cell != from->at.cell;
    if (from->rushed || !(from->left < side->nearest || new_cell || from->move)) {
        try_neighbours(q, next.value);
        return;
    }
    from->rushed = true;
    if (from->left < side->nearest - 0.01f)
        side->idle = side->jump_work = 0;
    side->leader = from->left < side->nearest ? next.value : side->leader;
    side->nearest = min_float(side->nearest, from->left);
    q->sim->failed |= !queue_push(&side->walks, next.rank, next.value);
    rush(q, next.value);
}

// ---- Taking turns

static void end_without_route(search *q, const char *reason) {
    q->outcome = ACD_ROUTE_NO_ROUTE;
    q->reason = reason;
}

static void grow_coarse_search(search *q, int which) {
    search_side *side = &q->sides[which];
    if (!side->has_bearings)
        coarse_search_init(&side->coarse, q->sim, &q->ends[!which], &q->ends[which],
                           which == FROM_GOAL);
    side->has_bearings = true;
    if (coarse_search_grow(&side->coarse))
        return;
    bool is_island = side->coarse.met_sea && !id_is_room(side->coarse.far_cell);
    end_without_route(
        q, is_island ? "open sea is in the way, and no land or known portal joins the two places"
                     : "no land, opening or known portal joins the two places");
}

// Work that joins the sides is left unfinished.
static void note_tried(search *q, uint32_t index) {
    q->nodes.items[index].tried_until = (uint32_t)q->nodes.count + (q->outcome == ACD_ROUTE_FOUND);
}

static void jump_next(search *q, search_side *side, queue *sources, jump_filter kind) {
    queued next = queue_pop(sources);
    if (jump_search(q, next.value, kind))
        q->sim->failed |= !queue_push(sources, next.rank, next.value);
    else if (kind == JUMPS_ANY && !q->sim->options.no_jumps &&
             !q->nodes.items[next.value].at.hanging)
        q->sim->failed |= !queue_push(&side->rim_catches, next.rank, next.value);
    note_tried(q, next.value);
}

static void take_turn(search *q, int which) {
    search_side *side = &q->sides[which];
    uint64_t before = q->sim->work++;
    if (side->walks.count == 0) {
        if (which == FROM_GOAL && search_back_through_portals(q))
            return;
        if (side->jumps.count > 0)
            jump_next(q, side, &side->jumps, JUMPS_ANY);
        else if (side->rim_catches.count > 0)
            jump_next(q, side, &side->rim_catches, JUMPS_TO_RIMS);
        else
            end_without_route(q, which == FROM_START ? "no way leads from the start to the goal"
                                                     : "no way leads in to where the goal is");
    } else if (side->idle > PATIENCE + 4 * side->jump_work && side->short_cuts.count > 0) {
        jump_next(q, side, &side->short_cuts, JUMPS_NEARER);
        side->jump_work += q->sim->work - before;
    } else {
        queued next = queue_pop(&side->walks);
        expand(q, side, next);
        note_tried(q, next.value);
    }
    side->idle += (q->sim->work - before) / (side->walks.count ? 1 : SHUT_IN_SHARE);
}

void search_step(search *q) {
    const search_side *first = &q->sides[FROM_START], *second = &q->sides[FROM_GOAL];
    if (!first->coarse.joined) {
        bool other =
            first->coarse.lands.count > LARGE_COARSE_SEARCH + 4 * second->coarse.lands.count &&
            !second->coarse.joined;
        grow_coarse_search(q, other ? FROM_GOAL : FROM_START);
    } else if (q->one_sided && first->idle > ONE_SIDED_PATIENCE) {
        q->outcome = ACD_ROUTE_GAVE_UP;
    } else if (q->one_sided || first->idle <= second->idle + HEAD_START) {
        take_turn(q, FROM_START);
    } else if (!second->coarse.joined) {
        grow_coarse_search(q, FROM_GOAL);
    } else {
        take_turn(q, FROM_GOAL);
    }
}

void search_init(search *q, move_sim *s, const footing *start, const footing *goal) {
    // A square is narrower than the body, so no wall can stand between two places in it.
    *q = (search){s,
                  {*start, *goal},
                  .spacing = clamp_float(s->radius * 1.04f, 0.1f, 2),
                  .rim_catches.rim_catches = true,
                  .round = 1,
                  .era = 1};
    s->failed |= !resize_table(q, 1024) || !ARRAY_PUSH(q->moves, (move){ACD_LEG_RUN});
    for (int i = FROM_START; i <= FROM_GOAL && !s->failed; i++) {
        q->sides[i].nearest = INFINITY;
        // The guess only has to exceed any real one, so that the first rush counts as progress.
        add_node(q, (search_node){q->ends[i], .left = 1e6f, .parent = NO_NODE, .side = (uint8_t)i});
    }
    if (!s->failed && search_find(q, goal->cell, footing_point(s, goal)) == FROM_START)
        join(q, FROM_START, (move){ACD_LEG_RUN}, FROM_GOAL);
}

// ---- Repairs

uint32_t search_stalled_portal(search *q) {
    search_side *side = &q->sides[FROM_START];
    const footing *at = &q->nodes.items[side->leader].at;
    bearing way;
    if (side->idle < PORTAL_PATIENCE || !coarse_search_bearing(&side->coarse, at->cell, &way) ||
        !way.portal)
        return 0;
    const acd_position *portal_item = &move_sim_portal(q->sim, way.portal)->object.position;
    vec3 point = move_sim_point(q->sim, portal_item->cell, portal_item->origin);
    return flat_distance(point, footing_point(q->sim, at)) < NEAR_PORTAL ? way.portal : 0;
}

// What a ban has taken from the search.
typedef struct {
    uint32_t first[2]; // The oldest node that each side has lost, or else the count of nodes.
    box around;        // Holds every place from which a walk could end where one was.
} loss;

static bool must_jump_again(const loss *lost, const search_node *n) {
    return n->tried_until > lost->first[n->side];
}

// The node whose work joined the sides left that work unfinished.
static bool must_walk_again(const search *q, const loss *lost, const search_node *n) {
    vec3 at = footing_point(q->sim, &n->at);
    return must_jump_again(lost, n) && (n->tried_until > q->nodes.count || n->met_portal ||
                                        !boxes_apart(&lost->around, &(box){at, at}));
}

static void filter_queue(const search *q, const loss *lost, queue *waiting, bool of_walks) {
    size_t count = waiting->count;
    waiting->count = 0;
    for (size_t i = 0; i < count; i++) { // In place, so nothing is allocated.
        const queued item = waiting->items[i];
        const search_node *n = &q->nodes.items[item.value];
        bool redone = of_walks ? must_walk_again(q, lost, n) : must_jump_again(lost, n);
        if (!n->dropped && !redone)
            queue_push(waiting, item.rank, item.value);
    }
}

static loss drop_descendants(search *q) {
    uint32_t count = (uint32_t)q->nodes.count;
    loss lost = {{count, count}, box_empty()};
    for (uint32_t i = 0; i < count; i++) {
        search_node *n = &q->nodes.items[i];
        if (n->parent == NO_NODE || !(n->dropped || q->nodes.items[n->parent].dropped))
            continue;
        n->dropped = true;
        n->parent = NO_NODE; // So it is not counted again.
        lost.first[n->side] = i < lost.first[n->side] ? i : lost.first[n->side];
        lost.around = box_union(
            lost.around, box_around(footing_point(q->sim, &n->at), 2 * SQUEEZE * q->spacing));
    }
    return lost;
}

// Work that may have passed a place over, because a dropped node had it, is done again.
static void resume_without_dropped(search *q) {
    const loss lost = drop_descendants(q);
    q->found.count = 0;
    q->outcome = ACD_ROUTE_SEARCHING;
    q->round++;
    q->era++;
    idmap_free(&q->entered);
    q->entered = (idmap){0};
    for (search_side *side = q->sides; side < q->sides + 2; side++) {
        queue *all[] = {&side->walks, &side->jumps, &side->rim_catches, &side->short_cuts};
        for (size_t i = 0; i < COUNT_OF(all); i++)
            filter_queue(q, &lost, all[i], all[i] == &side->walks);
        side->idle = side->jump_work = 0;
        side->nearest = INFINITY;
        side->leader = (uint32_t)(side - q->sides);
    }
    for (uint32_t i = 0; i < q->nodes.count; i++) {
        search_node *n = &q->nodes.items[i];
        search_side *side = &q->sides[n->side];
        if (n->dropped)
            continue;
        if (must_walk_again(q, &lost, n)) {
            n->tried_until = n->blocked = n->rushed = n->may_jump = 0;
            q->sim->failed |= !queue_push(&side->walks, n->cost + HASTE * n->left, i);
        } else if (must_jump_again(&lost, n) && n->may_jump) {
            queue_jumps(q, i);
        }
        if (n->rushed && n->left < side->nearest) {
            side->nearest = n->left;
            side->leader = i;
        }
    }
    q->sim->failed |= !resize_table(q, q->slot_count);
}

// The mover's long strides can end where the real step's never do. Every link of such a place
// fails.
static void drop_if_bad_place(search *q, uint32_t index) {
    search_node *n = &q->nodes.items[index];
    vec3 at = footing_point(q->sim, &n->at);
    int count = 0;
    for (size_t i = 0; i < q->bans.count; i++) {
        const ban *b = &q->bans.items[i];
        float nearest = min_float(distance_between(b->from, at), distance_between(b->to, at));
        count += b->kind == ACD_LEG_RUN && nearest < q->spacing * SAME_PLACE;
    }
    bool is_end = index <= FROM_GOAL;
    if (is_end || count < BANS_OF_BAD_PLACE)
        return;
    n->dropped = true;
    q->sim->failed |= !ARRAY_PUSH(q->bad_places, at);
}

void search_ban(search *q, size_t index) {
    const waypoint *to = &q->found.items[index], *from = to - 1;
    ban made = {footing_point(q->sim, &from->at), footing_point(q->sim, &to->at), to->arrival.kind};
    q->sim->failed |= !ARRAY_PUSH(q->bans, made);
    search_node *nodes = q->nodes.items;
    nodes[to->node].dropped = nodes[to->node].parent == from->node;
    nodes[from->node].dropped = nodes[from->node].parent == to->node;
    drop_if_bad_place(q, from->node);
    drop_if_bad_place(q, to->node);
    resume_without_dropped(q);
}

size_t search_bytes(const search *q) {
    size_t bytes = q->nodes.capacity * sizeof(search_node) + q->slot_count * sizeof *q->slots +
                   q->samples.memory.bytes + q->rim_catches.memory.bytes;
    for (const search_side *side = q->sides; side < q->sides + 2; side++)
        bytes += coarse_search_bytes(&side->coarse) +
                 (side->walks.capacity + side->jumps.capacity + side->rim_catches.capacity +
                  side->short_cuts.capacity) *
                     sizeof(queued);
    return bytes;
}

void search_free(search *q) {
    for (search_side *side = q->sides; side < q->sides + 2; side++) {
        coarse_search_free(&side->coarse);
        free(side->walks.items);
        free(side->jumps.items);
        free(side->rim_catches.items);
        free(side->short_cuts.items);
    }
    sample_map_free(&q->samples);
    sample_map_free(&q->rim_catches);
    idmap_free(&q->entered);
    free(q->nodes.items);
    free(q->moves.items);
    free(q->slots);
    free(q->bans.items);
    free(q->bad_places.items);
    free(q->choices.items);
    free(q->found.items);
    *q = (search){0};
}
