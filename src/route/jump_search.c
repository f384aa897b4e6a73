// The links that walking outwards cannot find: jumps, drops, and portals from their far side.
// A jump is tried only if its arc would join ground that a side has reached to ground it has not.
#include "route/search.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_JUMP 40.0f
#define LONGEST_JUMP_TO_RIM 6.0f
#define EARLY_CATCH 0.8f    // The body may catch a rim this far short of a perch.
#define MOST_OVERSHOOT 1.5f // For a run, when even the lowest jump goes too far.
#define STOPPED_SHORT 1.5f  // A jump that is stopped this far from its aim has failed.
#define LONGEST_STRIDE 1.6f

enum {
    CHARGES = 4, // And one more style, for a jump that is barely within the body's power.
    SECTORS = 16,
};

// The upward speed at which an arc passes through a point.
static float launch_for(const move_sim *s, float distance, float rise, float speed) {
    float seconds = max_float(distance, 0.1f) / speed;
    return rise / seconds + s->gravity * seconds / 2;
}

static float jump_height(const move_sim *s) {
    return s->most_launch * s->most_launch / (2 * s->gravity);
}

// A foot may catch a rim that is above the top of its jump, or be caught below it and step up.
static float catch_height(const move_sim *s) {
    return clamp_float(s->resting.mover.shape.step_up, s->radius, 2 * s->radius);
}

static bool size_jump(const move_sim *s, float distance, float rise, bool walk,
                      jump_choice *choice) {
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
    search_node node;
    vec3 point;
    float range;
    jump_filter kind;
    const sample_set *home;  // Of the node's cell.
    uint16_t tried[SECTORS]; // From the node, as a perch keeps for those from it.
} jump_scan;

// Jumps that are much alike are made only once. This is the word of which `style` names a bit.
static uint16_t *tried_towards(jump_scan *o, ground_sample *p) {
    int sector = sector_of(v3_sub(p->point, o->point));
    if (o->node.side == FROM_START)
        return &o->tried[sector];
    if (p->era != o->search->era)
        memset(p->tried, 0, sizeof p->tried);
    p->era = o->search->era;
    return &p->tried[sector];
}

static bool is_reached(const search *q, int side, ground_sample *p) {
    uint32_t there = search_find(q, p->cell, p->point);
    if (there != NO_NODE && q->nodes.items[there].side == side)
        p->reached[side] = (uint8_t)q->round;
    return p->reached[side] == q->round;
}

// A jump goes straight, so between cells it must pass the openings of those that are rooms.
static bool is_in_line(const jump_scan *o, const sample_set *set, const ground_sample *p) {
    return set == o->home || (sample_set_is_open(set, o->point, p->point) &&
                              (!o->home || sample_set_is_open(o->home, o->point, p->point)));
}

static void consider(jump_scan *o, const sample_set *set, ground_sample *p, bearing way) {
    search *q = o->search;
    move_sim *s = q->sim;
    float distance = flat_distance(p->point, o->point);
    float rise = o->node.side == FROM_START ? p->point.z - o->point.z : o->point.z - p->point.z;
    if (distance > o->range || !is_in_line(o, set, p))
        return;
    float left = search_guess(way, p->point);
    if (o->kind == JUMPS_NEARER && !(left < q->sides[o->node.side].nearest - 1))
        return;
    jump_choice found[3];
    int count = 0;
    bool backwards = o->node.side == FROM_GOAL;
    if (backwards && distance < LONGEST_STRIDE &&
        (o->kind == JUMPS_TO_RIMS ? p->by_foot : rise < 0))
        found[count++] = (jump_choice){.rank = distance};
    for (int walk = 0; walk < 2 && !s->options.no_jumps && !(backwards && p->by_foot); walk++)
        count += size_jump(s, distance, rise, walk, &found[count]) &&
                 !(*tried_towards(o, p) >> found[count].style & 1);
    if (count == 0 || is_reached(q, o->node.side, p))
        return;
    for (int i = 0; i < count; i++) {
        found[i].sample = p;
        found[i].rank += left;
        s->failed |= !ARRAY_PUSH(q->choices, found[i]);
    }
}

static void list_choices(jump_scan *o) {
    search *q = o->search;
    q->choices.count = 0;
    const move_sim *s = q->sim;
    sample_map *map = o->kind == JUMPS_TO_RIMS ? &q->rim_catches : &q->samples;
    samples_near(map, q->sim, &o->node.at, o->range);
    o->home = idmap_get(&map->sets, o->node.at.cell);
    float rise = jump_height(s) + catch_height(s);
    float lowest = o->node.side == FROM_GOAL ? o->point.z - rise : -INFINITY;
    float highest = o->node.side == FROM_START ? o->point.z + rise : INFINITY;
    box around = box_around(o->point, o->range);
    around.min.z = lowest;
    around.max.z = highest;
    for (size_t i = 0; i < map->near.count; i++) {
        const sample_set *set = map->near.items[i];
        if (boxes_apart(&set->bounds, &around))
            continue;
        bearing way = {o->point, .beyond = o->node.left};
        coarse_search_bearing(&q->sides[o->node.side].coarse, set->cell, &way);
        ground_sample *p = sample_at_level(set, lowest), *end = sample_at_level(set, highest);
        for (q->sim->work += (uint64_t)(end - p) / 32; p < end; p++)
            if (p->fit != SAMPLE_USELESS && p->reached[o->node.side] != q->round)
                consider(o, set, p, way);
    }
}

static bool stand_at(move_sim *s, ground_sample *p, bool rim_catch, footing *found) {
    bool fits = rim_catch ? move_sim_hang(s, p->cell, p->point, found)
                          : move_sim_stand(s, p->cell,
                                           v3_add(p->point, v3(0, 0, 0.25f * s->radius)), found);
    if (fits && !rim_catch && p->fit == SAMPLE_UNTRIED) {
        p->cell = found->cell;
        p->point.z = found->origin.z;
    }
    p->fit = fits ? SAMPLE_FITS : SAMPLE_USELESS;
    return fits;
}

static uint32_t node_under(const search *q, const walker *w, int side) {
    const acd_position *at = &w->body.mover.position;
    uint32_t there = search_find(q, at->cell, move_sim_point(q->sim, at->cell, at->origin));
    return there != NO_NODE && q->nodes.items[there].side == side ? there : NO_NODE;
}

static bool fly(move_sim *s, walker *w, const footing *from, vec3 to, jump *how) {
    vec3 way = v3_sub(to, footing_point(s, from));
    how->heading = roundf(acd_heading_of_direction(way) * 10) / 10;
    return walker_jump(s, w, from, *how, sqrtf(v3_flat_length_sq(way)) - STOPPED_SHORT);
}

static bool jump_to_sample(const jump_scan *o, jump_choice choice) {
    search *q = o->search;
    walker w;
    if (!fly(q->sim, &w, &o->node.at, choice.sample->point, &choice.jump) ||
        node_under(q, &w, FROM_START) != NO_NODE || !walker_rest(q->sim, &w))
        return false;
    footing end = footing_of(&w.body.mover, w.inside);
    end.hanging |= o->kind == JUMPS_TO_RIMS && is_in_rim_catch(q->sim, &end, choice.sample->point);
    return search_reach(q, o->index, &end, (move){ACD_LEG_JUMP, .jump = choice.jump});
}

// No two jumps end in quite the same hold, so the jump onwards is made again from this one.
static bool can_go_on_from(const jump_scan *o, const footing *rim_catch) {
    search *q = o->search;
    walker w;
    if (!is_in_rim_catch(q->sim, rim_catch, o->point))
        return false;
    if (q->moves.items[o->node.move].kind == ACD_LEG_RUN)
        return move_sim_connects(q->sim, rim_catch, &q->nodes.items[o->node.parent].at, GAIT_GROPE);
    return walker_jump(q->sim, &w, rim_catch, q->moves.items[o->node.move].jump, 0) &&
           walker_rest(q->sim, &w) && !(w.body.mover.flags & MOVER_WEDGED) &&
           node_under(q, &w, FROM_GOAL) != NO_NODE;
}

// A body can stand a little beyond a rim, which a long jump may need.
static footing edge_towards(move_sim *s, const footing *from, vec3 to) {
    vec3 at = footing_point(s, from), way = v3(to.x - at.x, to.y - at.y, 0);
    return move_sim_walk(s, from, v3_add(at, v3_limit(way, s->radius)), GAIT_GROPE).end;
}

// The node of the goal's side that a jump towards the outlook's has led to, or NO_NODE.
static uint32_t landing_of(const jump_scan *o, const walker *w) {
    search *q = o->search;
    footing end = footing_of(&w->body.mover, 0);
    uint32_t under = node_under(q, w, FROM_GOAL);
    if (under != NO_NODE && !q->nodes.items[under].at.hanging && !end.hanging)
        return under;
    if (o->node.at.hanging && o->node.parent != NO_NODE)
        return can_go_on_from(o, &end) ? o->index : NO_NODE;
    return move_sim_connects(q->sim, &end, &o->node.at, GAIT_GROPE) ? o->index : NO_NODE;
}

static bool jump_from_sample(const jump_scan *o, jump_choice choice, footing from) {
    search *q = o->search;
    move_sim *s = q->sim;
    if (choice.jump.extent == 0)
        return move_sim_connects(s, &from, &o->node.at, GAIT_GROPE) &&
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
    vec3 at = footing_point(q->sim, place);
    float range = around.max.x - at.x;
    samples_near(&q->samples, q->sim, place, range);
    for (size_t i = 0; i < q->samples.near.count; i++) {
        const sample_set *set = q->samples.near.items[i];
        if (boxes_apart(&set->bounds, &around) ||
            (usable && id_is_room(set->cell) != id_is_room(place->cell)))
            continue;
        const ground_sample *end = sample_at_level(set, around.max.z);
        for (ground_sample *p = sample_at_level(set, around.min.z); p < end; p++) {
            if (p->reached[side] == q->round || flat_distance(p->point, at) > range)
                continue;
            footing ignored;
            if (usable && p->fit == SAMPLE_UNTRIED)
                stand_at(q->sim, p, false, &ignored);
            if (!(usable && p->fit == SAMPLE_USELESS) && !is_reached(q, side, p))
                return true;
        }
    }
    return false;
}

bool jump_search_sees_new_ground(search *q, uint32_t index, float range) {
    const search_node *n = &q->nodes.items[index];
    return has_new_ground(q, n->side, &n->at, box_around(footing_point(q->sim, &n->at), range),
                          false);
}

static bool has_way_in(search *q, const footing *rim_catch) {
    vec3 at = footing_point(q->sim, rim_catch);
    box around = box_around(at, LONGEST_JUMP_TO_RIM);
    around.min.z = at.z - jump_height(q->sim) - q->sim->radius / 2;
    return has_new_ground(q, FROM_GOAL, rim_catch, around, true);
}

static bool try_choice(jump_scan *o, jump_choice choice) {
    ground_sample *p = choice.sample;
    uint16_t *tried = tried_towards(o, p),
             bit = choice.jump.extent > 0 ? (uint16_t)(1 << choice.style) : 0;
    footing at;
    if (*tried & bit || p->fit == SAMPLE_USELESS || p->reached[o->node.side] == o->search->round)
        return false;
    bool forwards = o->node.side == FROM_START;
    if ((!forwards || p->fit == SAMPLE_UNTRIED) &&
        (!stand_at(o->search->sim, p, o->kind == JUMPS_TO_RIMS, &at) ||
         is_reached(o->search, o->node.side, p)))
        return false;
    if (!forwards && o->kind == JUMPS_TO_RIMS && !has_way_in(o->search, &at)) {
        p->reached[FROM_GOAL] = (uint8_t)o->search->round;
        return false;
    }
    *tried |= bit;
    return forwards ? jump_to_sample(o, choice) : jump_from_sample(o, choice, at);
}

static float longest_jump(const move_sim *s, const search_node *n) {
    if (n->at.hanging && n->side == FROM_GOAL)
        return LONGEST_JUMP_TO_RIM;
    float seconds = (s->most_launch + s->options.hardest_landing) / s->gravity;
    return s->options.no_jumps ? LONGEST_STRIDE
                               : min_float(seconds * s->jump_speeds[1], LONGEST_JUMP);
}

bool jump_search(search *q, uint32_t index, jump_filter kind) {
    move_sim *s = q->sim;
    const search_node *n = &q->nodes.items[index];
    jump_scan o = {q, index, *n, footing_point(s, &n->at), longest_jump(s, n), .kind = kind};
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
        if (move_sim_beside_portal(q->sim, id, i, &beside))
            gained |= search_reach(q, arrival, &beside, (move){ACD_LEG_PORTAL, .portal = id});
    return gained;
}

bool search_back_through_portals(search *q) {
    move_sim *s = q->sim;
    const acd_scene_item *portal_item;
    for (uint32_t id = 1; (portal_item = move_sim_portal(s, id)); id++) {
        footing at;
        // A destination is in a landblock that the search has been in, or else of no use.
        if (idmap_get(&q->entered, id) ||
            !idmap_get(&s->furnished, block_of(portal_item->destination.cell)) ||
            !move_sim_arrive(s, portal_item, &at))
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
