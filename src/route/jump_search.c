// The links that walking outwards cannot find: jumps and drops.
// A jump is tried only if its arc would join ground that a side has reached to ground it has not.
#include "route/search.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_JUMP 40.0f
#define LONGEST_JUMP_TO_RIM 6.0f
#define EARLY_CATCH 0.8f    // The body may catch a rim this far short of a sample.
#define MOST_OVERSHOOT 1.5f // For a run, when even the lowest jump goes too far.
#define STOPPED_SHORT 1.5f  // A jump that is stopped this far from its aim has failed.
#define LONGEST_STRIDE 1.6f

enum {
    CHARGES = 4, // And one more style, for a jump that is barely within the body's power.
    SECTORS = 16,
};

// The upward speed at which an arc passes through a point.
static float launch_for(const move_sim *sim, float distance, float rise, float speed) {
    float seconds = max_float(distance, 0.1f) / speed;
    return rise / seconds + sim->gravity * seconds / 2;
}

static float jump_height(const move_sim *sim) {
    return sim->most_launch * sim->most_launch / (2 * sim->gravity);
}

// A foot may catch a rim that is above the top of its jump, or be caught below it and step up.
static float catch_height(const move_sim *sim) {
    return clamp_float(sim->resting.mover.shape.step_up, sim->radius, 2 * sim->radius);
}

// The jump whose arc ends that far off and that much higher, if the body can make it unhurt.
static bool solve_jump(const move_sim *sim, float distance, float rise, bool walk,
                       jump_choice *choice) {
    float speed = walk ? sim->walk_speed : sim->run_speed;
    float launch = launch_for(sim, distance, rise, speed);
    bool marginal = launch > sim->most_launch;
    if (marginal &&
        launch_for(sim, distance - EARLY_CATCH, rise - catch_height(sim), speed) > sim->most_launch)
        return false;
    if (!walk && launch_for(sim, distance + MOST_OVERSHOOT, rise, speed) < sim->least_launch)
        return false;
    launch = clamp_float(launch, sim->least_launch, sim->most_launch);
    // The speed of the landing, squared.
    float hardest = sim->options.hardest_landing;
    if (launch * launch - 2 * sim->gravity * rise > hardest * hardest)
        return false;
    float extent = min_float(launch * launch / (sim->most_launch * sim->most_launch), 1);
    choice->jump = (jump){.extent = ceilf(extent * 100) / 100, .walk = walk};
    int charge = marginal ? CHARGES : min_int((int)(extent * CHARGES), CHARGES - 1);
    choice->style = (uint8_t)(2 * charge + (walk ? 1 : 0));
    // Short, slow and well within the body's power is the likeliest to work, and the safest.
    choice->rank = 2 * distance + (walk ? 0.f : 2.f) + (marginal ? 4.f : 0.f);
    return true;
}

// A bit each for the signs, the larger axis, and the half of the octant: tan 22.5 degrees is 0.414.
static int sector_of(vec3 way) {
    float x = fabsf(way.x), y = fabsf(way.y);
    return (way.x < 0) << 3 | (way.y < 0) << 2 | (x < y) << 1 |
           (min_float(x, y) < 0.414f * max_float(x, y));
}

static_assert(SECTORS == COUNT_OF(((ground_sample *)0)->tried), "a word for each sector");
static_assert(2 * (CHARGES + 1) <= 16, "a bit of that word for each style");

// One look round from one node.
typedef struct {
    route_search *search;
    uint32_t index;
    search_node node;
    vec3 point;
    float range;
    jump_filter kind;
    const sample_set *home;  // Of the node's cell.
    uint16_t tried[SECTORS]; // From the node, as a sample keeps for those from it.
} jump_scan;

// Jumps that are much alike are made only once. This is the word of which `style` names a bit.
static uint16_t *tried_towards(jump_scan *scan, ground_sample *sample) {
    int sector = sector_of(v3_sub(sample->point, scan->point));
    if (scan->node.side == FROM_START)
        return &scan->tried[sector];
    if (sample->era != scan->search->era)
        memset(sample->tried, 0, sizeof sample->tried);
    sample->era = scan->search->era;
    return &sample->tried[sector];
}

static bool was_tried(jump_scan *scan, ground_sample *sample, uint8_t style) {
    return *tried_towards(scan, sample) & 1u << style;
}

// A sample remembers the answer until the next ban.
static bool is_reached(const route_search *search, int side, ground_sample *sample) {
    if (search_side_has(search, side, search_find(search, sample->cell, sample->point)))
        sample->reached[side] = (uint8_t)search->round;
    return sample->reached[side] == search->round;
}

// A jump goes straight, so between cells it must pass the openings of those that are rooms.
static bool is_in_line(const jump_scan *scan, const sample_set *set, const ground_sample *sample) {
    return set == scan->home ||
           (sample_set_is_open(set, scan->point, sample->point) &&
            (!scan->home || sample_set_is_open(scan->home, scan->point, sample->point)));
}

static void add_choices(jump_scan *scan, const sample_set *set, ground_sample *sample,
                        bearing way) {
    route_search *search = scan->search;
    move_sim *sim = search->sim;
    float distance = flat_distance(sample->point, scan->point);
    float rise = scan->node.side == FROM_START ? sample->point.z - scan->point.z
                                               : scan->point.z - sample->point.z;
    if (distance > scan->range || !is_in_line(scan, set, sample))
        return;
    float left = search_guess(way, sample->point);
    if (scan->kind == JUMPS_NEARER && !(left < search->sides[scan->node.side].nearest - 1))
        return;
    jump_choice found[3];
    int count = 0;
    bool backwards = scan->node.side == FROM_GOAL;
    // The goal's side cannot find a step down, or up from a rim, by walking outwards.
    bool is_step = scan->kind == JUMPS_TO_RIMS ? sample->by_foot : rise < 0;
    if (backwards && distance < LONGEST_STRIDE && is_step)
        found[count++] = (jump_choice){.rank = distance};
    bool may_jump = !sim->options.no_jumps && !(backwards && sample->by_foot);
    for (int walk = 0; may_jump && walk < 2; walk++) {
        jump_choice choice = {0};
        if (solve_jump(sim, distance, rise, walk, &choice) &&
            !was_tried(scan, sample, choice.style))
            found[count++] = choice;
    }
    if (count == 0 || is_reached(search, scan->node.side, sample))
        return;
    for (int i = 0; i < count; i++) {
        found[i].sample = sample;
        found[i].rank += left;
        sim->failed |= !ARRAY_PUSH(search->choices, found[i]);
    }
}

static void list_choices(jump_scan *scan) {
    route_search *search = scan->search;
    search->choices.count = 0;
    const move_sim *sim = search->sim;
    sample_map *map = scan->kind == JUMPS_TO_RIMS ? &search->rim_catches : &search->samples;
    samples_near(map, search->sim, &scan->node.at, scan->range);
    scan->home = idmap_get(&map->sets, scan->node.at.cell);
    // A jump can rise only so far, but may fall from any height.
    float rise = jump_height(sim) + catch_height(sim);
    float lowest = scan->node.side == FROM_GOAL ? scan->point.z - rise : -INFINITY;
    float highest = scan->node.side == FROM_START ? scan->point.z + rise : INFINITY;
    box around = box_around(scan->point, scan->range);
    around.min.z = lowest;
    around.max.z = highest;
    for (size_t i = 0; i < map->near.count; i++) {
        const sample_set *set = map->near.items[i];
        if (boxes_apart(&set->bounds, &around))
            continue;
        bearing way = {scan->point, .beyond = scan->node.left};
        coarse_search_bearing(&search->sides[scan->node.side].coarse, set->cell, &way);
        ground_sample *sample = sample_at_level(set, lowest), *end = sample_at_level(set, highest);
        search->sim->work += (uint64_t)(end - sample) / 32;
        for (; sample < end; sample++)
            if (sample->fit != SAMPLE_USELESS && sample->reached[scan->node.side] != search->round)
                add_choices(scan, set, sample, way);
    }
}

static bool stand_at(move_sim *sim, ground_sample *sample, bool rim_catch, footing *found) {
    bool fits = rim_catch
                    ? move_sim_hang(sim, sample->cell, sample->point, found)
                    : move_sim_stand(sim, sample->cell,
                                     v3_add(sample->point, v3(0, 0, 0.25f * sim->radius)), found);
    if (fits && !rim_catch && sample->fit == SAMPLE_UNTRIED) {
        sample->cell = found->cell;
        sample->point.z = found->origin.z;
    }
    sample->fit = fits ? SAMPLE_FITS : SAMPLE_USELESS;
    return fits;
}

static uint32_t node_under(const route_search *search, const walker *w, int side) {
    const acd_position *at = &w->body.mover.position;
    uint32_t there = search_find(search, at->cell, position_point(search->sim, at));
    return search_side_has(search, side, there) ? there : NO_NODE;
}

static bool jump_towards(move_sim *sim, walker *w, const footing *from, vec3 to, jump *how) {
    vec3 way = v3_sub(to, footing_point(sim, from));
    how->heading = roundf(acd_heading_of_direction(way) * 10) / 10;
    return walker_jump(sim, w, from, *how, sqrtf(v3_flat_length_sq(way)) - STOPPED_SHORT);
}

static bool jump_to_sample(const jump_scan *scan, jump_choice choice) {
    route_search *search = scan->search;
    walker w;
    if (!jump_towards(search->sim, &w, &scan->node.at, choice.sample->point, &choice.jump))
        return false;
    // Coming to rest is dear, so first see that the ground is new.
    if (node_under(search, &w, FROM_START) != NO_NODE || !walker_rest(search->sim, &w))
        return false;
    footing end = footing_of(&w.body.mover, w.inside);
    end.hanging |=
        scan->kind == JUMPS_TO_RIMS && is_in_rim_catch(search->sim, &end, choice.sample->point);
    return search_reach(search, scan->index, &end, (move){ACD_LEG_JUMP, .jump = choice.jump});
}

// No two jumps end in quite the same rim catch, so the jump onwards is made again from this one.
static bool can_go_on_from(const jump_scan *scan, const footing *rim_catch) {
    route_search *search = scan->search;
    walker w;
    if (!is_in_rim_catch(search->sim, rim_catch, scan->point))
        return false;
    if (search->moves.items[scan->node.move].kind == ACD_LEG_RUN)
        return move_sim_connects(search->sim, rim_catch, &search->nodes.items[scan->node.parent].at,
                                 GAIT_GROPE);
    return walker_jump(search->sim, &w, rim_catch, search->moves.items[scan->node.move].jump, 0) &&
           walker_rest(search->sim, &w) && !(w.body.mover.flags & MOVER_WEDGED) &&
           node_under(search, &w, FROM_GOAL) != NO_NODE;
}

// A body can stand a little beyond a rim, which a long jump may need.
static footing edge_towards(move_sim *sim, const footing *from, vec3 to) {
    vec3 at = footing_point(sim, from), way = v3(to.x - at.x, to.y - at.y, 0);
    return move_sim_walk(sim, from, v3_add(at, v3_limit(way, sim->radius)), GAIT_GROPE).end;
}

// The node of the goal's side that a jump towards the scan's has led to, or NO_NODE.
static uint32_t landing_of(const jump_scan *scan, const walker *w) {
    route_search *search = scan->search;
    footing end = footing_of(&w->body.mover, 0);
    uint32_t under = node_under(search, w, FROM_GOAL);
    if (under != NO_NODE && !search->nodes.items[under].at.hanging && !end.hanging)
        return under;
    if (scan->node.at.hanging && scan->node.parent != NO_NODE)
        return can_go_on_from(scan, &end) ? scan->index : NO_NODE;
    return move_sim_connects(search->sim, &end, &scan->node.at, GAIT_GROPE) ? scan->index : NO_NODE;
}

static bool jump_from_sample(const jump_scan *scan, jump_choice choice, footing from) {
    route_search *search = scan->search;
    move_sim *sim = search->sim;
    if (choice.jump.extent == 0)
        return move_sim_connects(sim, &from, &scan->node.at, GAIT_GROPE) &&
               search_reach(search, scan->index, &from, (move){ACD_LEG_RUN});
    if (choice.style / 2 == CHARGES && !from.hanging)
        from = edge_towards(sim, &from, scan->point);
    walker w;
    if (!jump_towards(sim, &w, &from, scan->point, &choice.jump))
        return false;
    footing end = footing_of(&w.body.mover, 0);
    bool missed = node_under(search, &w, FROM_GOAL) == NO_NODE &&
                  distance_between(footing_point(sim, &end), scan->point) > STOPPED_SHORT;
    if (missed || !walker_rest(sim, &w))
        return false;
    uint32_t landing = landing_of(scan, &w);
    return landing != NO_NODE &&
           search_reach(search, landing, &from, (move){ACD_LEG_JUMP, .jump = choice.jump});
}

// Whether a box round a place has ground that a side has not reached. If `usable`, the body must
// also fit there, indoors or out like the place.
static bool has_new_ground(route_search *search, int side, const footing *place, box around,
                           bool usable) {
    vec3 at = footing_point(search->sim, place);
    float range = around.max.x - at.x;
    samples_near(&search->samples, search->sim, place, range);
    for (size_t i = 0; i < search->samples.near.count; i++) {
        const sample_set *set = search->samples.near.items[i];
        if (boxes_apart(&set->bounds, &around) ||
            (usable && id_is_room(set->cell) != id_is_room(place->cell)))
            continue;
        const ground_sample *end = sample_at_level(set, around.max.z);
        for (ground_sample *sample = sample_at_level(set, around.min.z); sample < end; sample++) {
            if (sample->reached[side] == search->round || flat_distance(sample->point, at) > range)
                continue;
            footing ignored;
            if (usable && sample->fit == SAMPLE_UNTRIED)
                stand_at(search->sim, sample, false, &ignored);
            if (!(usable && sample->fit == SAMPLE_USELESS) && !is_reached(search, side, sample))
                return true;
        }
    }
    return false;
}

bool jump_search_sees_new_ground(route_search *search, uint32_t index, float range) {
    const search_node *node = &search->nodes.items[index];
    return has_new_ground(search, node->side, &node->at,
                          box_around(footing_point(search->sim, &node->at), range), false);
}

static bool has_way_in(route_search *search, const footing *rim_catch) {
    vec3 at = footing_point(search->sim, rim_catch);
    box around = box_around(at, LONGEST_JUMP_TO_RIM);
    around.min.z = at.z - jump_height(search->sim) - search->sim->radius / 2;
    return has_new_ground(search, FROM_GOAL, rim_catch, around, true);
}

static bool try_choice(jump_scan *scan, jump_choice choice) {
    ground_sample *sample = choice.sample;
    uint16_t *tried = tried_towards(scan, sample);
    uint16_t bit = choice.jump.extent > 0 ? (uint16_t)(1 << choice.style) : 0;
    // An earlier choice may have settled this one.
    if (*tried & bit || sample->fit == SAMPLE_USELESS ||
        sample->reached[scan->node.side] == scan->search->round)
        return false;
    // Standing there may move the sample onto ground that has been reached.
    bool forwards = scan->node.side == FROM_START;
    footing at = {0};
    if (!forwards || sample->fit == SAMPLE_UNTRIED) {
        bool fits = stand_at(scan->search->sim, sample, scan->kind == JUMPS_TO_RIMS, &at);
        if (!fits || is_reached(scan->search, scan->node.side, sample))
            return false;
    }
    // A rim that can be jumped to only from the goal's own side leads nowhere new.
    if (!forwards && scan->kind == JUMPS_TO_RIMS && !has_way_in(scan->search, &at)) {
        sample->reached[FROM_GOAL] = (uint8_t)scan->search->round;
        return false;
    }
    *tried |= bit;
    return forwards ? jump_to_sample(scan, choice) : jump_from_sample(scan, choice, at);
}

static float longest_jump(const move_sim *sim, const search_node *node) {
    if (node->at.hanging && node->side == FROM_GOAL)
        return LONGEST_JUMP_TO_RIM;
    float seconds = (sim->most_launch + sim->options.hardest_landing) / sim->gravity;
    return sim->options.no_jumps ? LONGEST_STRIDE
                                 : min_float(seconds * sim->run_speed, LONGEST_JUMP);
}

bool jump_search(route_search *search, uint32_t index, jump_filter kind) {
    move_sim *sim = search->sim;
    const search_node *node = &search->nodes.items[index];
    jump_scan scan = {
        search, index, *node, footing_point(sim, &node->at), longest_jump(sim, node), .kind = kind};
    list_choices(&scan);
    // The likeliest first, until one works.
    queue order = {0};
    for (uint32_t i = 0; i < search->choices.count; i++)
        sim->failed |= !queue_push(&order, search->choices.items[i].rank, i);
    sim->work += order.count / 8;
    bool gained = false;
    while (order.count > 0 && !gained && !sim->failed)
        gained = try_choice(&scan, search->choices.items[queue_pop(&order).value]);
    free(order.items);
    // With new ground to land on, a jump that failed may now work.
    if (gained && scan.node.side == FROM_GOAL)
        search->era++;
    return gained;
}
