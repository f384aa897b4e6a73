// The links that walking outwards cannot find: jumps, drops, and portals from their far side.
// A jump is tried only if its arc would join ground that a side has reached to ground it has not.
#include "route/search.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_JUMP 40.0f
#define LONGEST_JUMP_TO_HOLD 6.0f
#define EARLY_CATCH 0.8f    // The body may catch a rim this far short of a perch.
#define MOST_OVERSHOOT 1.5f // For a run, when even the lowest jump goes too far.
#define STOPPED_SHORT 1.5f  // A jump that is stopped this far from its aim has failed.
#define LONGEST_STRIDE 1.6f

enum {
    CHARGES = 4, // And one more style, for a jump that is barely within the body's power.
    SECTORS = 16,
};

// The upward speed at which an arc passes through a point.
static float launch_for(const scout *s, float distance, float rise, float speed) {
    float seconds = max_float(distance, 0.1f) / speed;
    return rise / seconds + s->gravity * seconds / 2;
}

static float jump_height(const scout *s) {
    return s->most_launch * s->most_launch / (2 * s->gravity);
}

// A foot may catch a rim that is above the top of its jump, or be caught below it and step up.
static float catch_height(const scout *s) {
    return clamp_float(s->resting.mover.shape.step_up, s->radius, 2 * s->radius);
}

static bool size_jump(const scout *s, float distance, float rise, bool walk, leap_choice *choice) {
    float speed = s->jump_speeds[!walk], launch = launch_for(s, distance, rise, speed);
    bool marginal = launch > s->most_launch;
    if (marginal &&
        launch_for(s, distance - EARLY_CATCH, rise - catch_height(s), speed) > s->most_launch)
        return false;
    if (!walk && launch_for(s, distance + MOST_OVERSHOOT, rise, speed) < s->least_launch)
        return false;
    launch = clamp_float(launch, s->least_launch, s->most_launch);
    float hardest = s->options.hardest_landing;
    if (launch * launch - 2 * s->gravity * rise > hardest * hardest)
        return false;
    float extent = min_float(launch * launch / (s->most_launch * s->most_launch), 1);
    choice->jump = (jump){.extent = ceilf(extent * 100) / 100, .walk = walk};
    choice->style =
        (uint8_t)((marginal ? CHARGES : min_int((int)(extent * CHARGES), CHARGES - 1)) * 2 + walk);
    // Short, slow and well within the body's power is the likeliest to work, and the safest.
    choice->rank = 2 * distance + (walk ? 0.f : 2.f) + (marginal ? 4.f : 0.f);
    return true;
}

static int sector_of(vec3 way) {
    float x = fabsf(way.x), y = fabsf(way.y);
    return (way.x < 0) << 3 | (way.y < 0) << 2 | (x < y) << 1 |
           (min_float(x, y) < 0.414f * max_float(x, y));
}

// One look round from one node.
typedef struct {
    search *search;
    uint32_t index;
    node node;
    vec3 point;
    float range;
    leap_kind kind;
    const perch_set *home;   // Of the node's cell.
    uint16_t tried[SECTORS]; // From the node, as a perch keeps for those from it.
} outlook;

// Jumps that are much alike are made only once. This is the word of which `style` names a bit.
static uint16_t *tried_towards(outlook *o, perch *p) {
    int sector = sector_of(v3_sub(p->point, o->point));
    if (o->node.side == FROM_START)
        return &o->tried[sector];
    if (p->era != o->search->era)
        memset(p->tried, 0, sizeof p->tried);
    p->era = o->search->era;
    return &p->tried[sector];
}

static bool is_reached(const search *q, int side, perch *p) {
    uint32_t there = search_find(q, p->cell, p->point);
    if (there != NO_NODE && q->nodes.items[there].side == side)
        p->reached[side] = (uint8_t)q->round;
    return p->reached[side] == q->round;
}

// A jump goes straight, so between cells it must pass the openings of those that are rooms.
static bool is_in_line(const outlook *o, const perch_set *set, const perch *p) {
    return set == o->home || (perch_set_is_open(set, o->point, p->point) &&
                              (!o->home || perch_set_is_open(o->home, o->point, p->point)));
}

static void consider(outlook *o, const perch_set *set, perch *p, bearing way) {
    search *q = o->search;
    scout *s = q->scout;
    float distance = flat_distance(p->point, o->point);
    float rise = o->node.side == FROM_START ? p->point.z - o->point.z : o->point.z - p->point.z;
    if (distance > o->range || !is_in_line(o, set, p))
        return;
    float left = search_guess(way, p->point);
    if (o->kind == LEAP_NEARER && !(left < q->sides[o->node.side].nearest - 1))
        return;
    leap_choice found[3];
    int count = 0;
    bool backwards = o->node.side == FROM_GOAL;
    if (backwards && distance < LONGEST_STRIDE && (o->kind == LEAP_HOLDS ? p->by_foot : rise < 0))
        found[count++] = (leap_choice){.rank = distance};
    for (int walk = 0; walk < 2 && !s->options.no_jumps && !(backwards && p->by_foot); walk++)
        count += size_jump(s, distance, rise, walk, &found[count]) &&
                 !(*tried_towards(o, p) >> found[count].style & 1);
    if (count == 0 || is_reached(q, o->node.side, p))
        return;
    for (int i = 0; i < count; i++) {
        found[i].perch = p;
        found[i].rank += left;
        s->failed |= !ARRAY_PUSH(q->choices, found[i]);
    }
}

static void list_choices(outlook *o) {
    search *q = o->search;
    q->choices.count = 0;
    const scout *s = q->scout;
    perch_map *map = o->kind == LEAP_HOLDS ? &q->holds : &q->perches;
    perches_near(map, q->scout, &o->node.at, o->range);
    o->home = idmap_get(&map->sets, o->node.at.cell);
    float rise = jump_height(s) + catch_height(s);
    float lowest = o->node.side == FROM_GOAL ? o->point.z - rise : -INFINITY;
    float highest = o->node.side == FROM_START ? o->point.z + rise : INFINITY;
    box around = box_around(o->point, o->range);
    around.min.z = lowest;
    around.max.z = highest;
    for (size_t i = 0; i < map->near.count; i++) {
        const perch_set *set = map->near.items[i];
        if (boxes_apart(&set->bounds, &around))
            continue;
        bearing way = {o->point, .beyond = o->node.left};
        guide_bearing(&q->sides[o->node.side].guide, set->cell, &way);
        perch *p = perch_at_level(set, lowest), *end = perch_at_level(set, highest);
        for (q->scout->work += (uint64_t)(end - p) / 32; p < end; p++)
            if (p->fit != PERCH_USELESS && p->reached[o->node.side] != q->round)
                consider(o, set, p, way);
    }
}

static bool stand_at(scout *s, perch *p, bool hold, footing *found) {
    bool fits = hold
                    ? scout_hang(s, p->cell, p->point, found)
                    : scout_stand(s, p->cell, v3_add(p->point, v3(0, 0, 0.25f * s->radius)), found);
    if (fits && !hold && p->fit == PERCH_UNTRIED) {
        p->cell = found->cell;
        p->point.z = found->origin.z;
    }
    p->fit = fits ? PERCH_FITS : PERCH_USELESS;
    return fits;
}

static uint32_t node_under(const search *q, const walker *w, int side) {
    const acd_position *at = &w->body.mover.position;
    uint32_t there = search_find(q, at->cell, scout_point(q->scout, at->cell, at->origin));
    return there != NO_NODE && q->nodes.items[there].side == side ? there : NO_NODE;
}

static bool fly(scout *s, walker *w, const footing *from, vec3 to, jump *how) {
    vec3 way = v3_sub(to, footing_point(s, from));
    how->heading = roundf(acd_heading_of_direction(way) * 10) / 10;
    return walker_jump(s, w, from, *how, sqrtf(v3_flat_length_sq(way)) - STOPPED_SHORT);
}

static bool jump_to_perch(const outlook *o, leap_choice choice) {
    search *q = o->search;
    walker w;
    if (!fly(q->scout, &w, &o->node.at, choice.perch->point, &choice.jump) ||
        node_under(q, &w, FROM_START) != NO_NODE || !walker_rest(q->scout, &w))
        return false;
    footing end = footing_of(&w.body.mover, w.inside);
    end.hanging |= o->kind == LEAP_HOLDS && is_in_hold(q->scout, &end, choice.perch->point);
    return search_reach(q, o->index, &end, (move){ACD_LEG_JUMP, .jump = choice.jump});
}

// No two jumps end in quite the same hold, so the jump onwards is made again from this one.
static bool can_go_on_from(const outlook *o, const footing *hold) {
    search *q = o->search;
    walker w;
    if (!is_in_hold(q->scout, hold, o->point))
        return false;
    if (q->moves.items[o->node.move].kind == ACD_LEG_RUN)
        return scout_connects(q->scout, hold, &q->nodes.items[o->node.parent].at, GAIT_GROPE);
    return walker_jump(q->scout, &w, hold, q->moves.items[o->node.move].jump, 0) &&
           walker_rest(q->scout, &w) && !(w.body.mover.flags & MOVER_WEDGED) &&
           node_under(q, &w, FROM_GOAL) != NO_NODE;
}

// A body can stand a little beyond a rim, which a long jump may need.
static footing edge_towards(scout *s, const footing *from, vec3 to) {
    vec3 at = footing_point(s, from), way = v3(to.x - at.x, to.y - at.y, 0);
    return scout_walk(s, from, v3_add(at, v3_limit(way, s->radius)), GAIT_GROPE).end;
}

// The node of the goal's side that a jump towards the outlook's has led to, or NO_NODE.
static uint32_t landing_of(const outlook *o, const walker *w) {
    search *q = o->search;
    footing end = footing_of(&w->body.mover, 0);
    uint32_t under = node_under(q, w, FROM_GOAL);
    if (under != NO_NODE && !q->nodes.items[under].at.hanging && !end.hanging)
        return under;
    if (o->node.at.hanging && o->node.parent != NO_NODE)
        return can_go_on_from(o, &end) ? o->index : NO_NODE;
    return scout_connects(q->scout, &end, &o->node.at, GAIT_GROPE) ? o->index : NO_NODE;
}

static bool jump_from_perch(const outlook *o, leap_choice choice, footing from) {
    search *q = o->search;
    scout *s = q->scout;
    if (choice.jump.extent == 0)
        return scout_connects(s, &from, &o->node.at, GAIT_GROPE) &&
               search_reach(q, o->index, &from, (move){ACD_LEG_RUN});
    if (choice.style / 2 == CHARGES && !from.hanging)
        from = edge_towards(s, &from, o->point);
    walker w;
    if (!fly(s, &w, &from, o->point, &choice.jump))
        return false;
    footing end = footing_of(&w.body.mover, 0);
    if ((node_under(q, &w, FROM_GOAL) == NO_NODE &&
         distance_between(footing_point(s, &end), o->point) > STOPPED_SHORT) ||
        !walker_rest(s, &w))
        return false;
    uint32_t landing = landing_of(o, &w);
    return landing != NO_NODE &&
           search_reach(q, landing, &from, (move){ACD_LEG_JUMP, .jump = choice.jump});
}

// Whether a box round a place has ground that a side has not reached. If `usable`, the body must
// also fit there, indoors or out like the place.
static bool has_new_ground(search *q, int side, const footing *place, box around, bool usable) {
    vec3 at = footing_point(q->scout, place);
    float range = around.max.x - at.x;
    perches_near(&q->perches, q->scout, place, range);
    for (size_t i = 0; i < q->perches.near.count; i++) {
        const perch_set *set = q->perches.near.items[i];
        if (boxes_apart(&set->bounds, &around) ||
            (usable && id_is_room(set->cell) != id_is_room(place->cell)))
            continue;
        const perch *end = perch_at_level(set, around.max.z);
        for (perch *p = perch_at_level(set, around.min.z); p < end; p++) {
            if (p->reached[side] == q->round || flat_distance(p->point, at) > range)
                continue;
            footing ignored;
            if (usable && p->fit == PERCH_UNTRIED)
                stand_at(q->scout, p, false, &ignored);
            if (!(usable && p->fit == PERCH_USELESS) && !is_reached(q, side, p))
                return true;
        }
    }
    return false;
}

bool leap_sees_new_ground(search *q, uint32_t index, float range) {
    const node *n = &q->nodes.items[index];
    return has_new_ground(q, n->side, &n->at, box_around(footing_point(q->scout, &n->at), range),
                          false);
}

static bool has_way_in(search *q, const footing *hold) {
    vec3 at = footing_point(q->scout, hold);
    box around = box_around(at, LONGEST_JUMP_TO_HOLD);
    around.min.z = at.z - jump_height(q->scout) - q->scout->radius / 2;
    return has_new_ground(q, FROM_GOAL, hold, around, true);
}

static bool try_choice(outlook *o, leap_choice choice) {
    perch *p = choice.perch;
    uint16_t *tried = tried_towards(o, p),
             bit = choice.jump.extent > 0 ? (uint16_t)(1 << choice.style) : 0;
    footing at;
    if (*tried & bit || p->fit == PERCH_USELESS || p->reached[o->node.side] == o->search->round)
        return false;
    bool forwards = o->node.side == FROM_START;
    if ((!forwards || p->fit == PERCH_UNTRIED) &&
        (!stand_at(o->search->scout, p, o->kind == LEAP_HOLDS, &at) ||
         is_reached(o->search, o->node.side, p)))
        return false;
    if (!forwards && o->kind == LEAP_HOLDS && !has_way_in(o->search, &at)) {
        p->reached[FROM_GOAL] = (uint8_t)o->search->round;
        return false;
    }
    *tried |= bit;
    return forwards ? jump_to_perch(o, choice) : jump_from_perch(o, choice, at);
}

static float longest_jump(const scout *s, const node *n) {
    if (n->at.hanging && n->side == FROM_GOAL)
        return LONGEST_JUMP_TO_HOLD;
    float seconds = (s->most_launch + s->options.hardest_landing) / s->gravity;
    return s->options.no_jumps ? LONGEST_STRIDE
                               : min_float(seconds * s->jump_speeds[1], LONGEST_JUMP);
}

bool leap(search *q, uint32_t index, leap_kind kind) {
    scout *s = q->scout;
    const node *n = &q->nodes.items[index];
    outlook o = {q, index, *n, footing_point(s, &n->at), longest_jump(s, n), .kind = kind};
    list_choices(&o);
    queue order = {0};
    for (uint32_t i = 0; i < q->choices.count; i++)
        s->failed |= !queue_push(&order, q->choices.items[i].rank, i);
    s->work += order.count / 8;
    bool gained = false;
    while (order.count > 0 && !gained && !s->failed)
        gained = try_choice(&o, q->choices.items[queue_pop(&order).value]);
    free(order.items);
    q->era += gained && o.node.side == FROM_GOAL;
    return gained;
}

static bool surround_portal(search *q, uint32_t arrival, uint32_t id) {
    bool gained = false;
    footing beside;
    for (int i = 0; i < PLACES_BESIDE_PORTAL; i++)
        if (scout_beside_portal(q->scout, id, i, &beside))
            gained |= search_reach(q, arrival, &beside, (move){ACD_LEG_PORTAL, .portal = id});
    return gained;
}

bool leap_back_through_portals(search *q) {
    scout *s = q->scout;
    const acd_scene_item *gate;
    for (uint32_t id = 1; (gate = scout_portal(s, id)); id++) {
        footing at;
        // A destination is in a landblock that the search has been in, or else of no use.
        if (idmap_get(&q->entered, id) ||
            !idmap_get(&s->furnished, block_of(gate->destination.cell)) ||
            !scout_arrive(s, gate, &at))
            continue;
        uint32_t arrival = search_find(q, at.cell, footing_point(s, &at));
        if (arrival == NO_NODE || q->nodes.items[arrival].side != FROM_GOAL)
            continue;
        s->failed |= !idmap_put(&q->entered, id, q);
        if (surround_portal(q, arrival, id))
            return true;
    }
    return false;
}
