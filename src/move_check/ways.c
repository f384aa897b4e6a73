// Searching the free space between two reports, on a lattice whose points are joined by casts.
//
// A thin ball passes wherever a foot or a head does, and through some gaps that they do not. So
// a way that is not found is not there, while one that is found may be too narrow.
#include "move_check/move_check.h"

#include "base/queue.h"

#include <stdlib.h>

#define DETOUR 1.09f     // A way along the lattice is up to so much longer than a straight one.
#define CLIMB_COST 0.05f // Only the way on the map takes time, but the search should stay level.
#define DEEPEST_LOOK 30.0f

enum {
    MOST_POINTS = 20000,
    MOST_GAPS = 48, // Along the longest way. For a long one the lattice is coarser.
    AXIS_BITS = 10, // Of a point's key.
};

static const int8_t NEIGHBOURS[][3] = {{1, 0, 0},  {0, 1, 0},  {-1, 0, 0},  {0, -1, 0}, {1, 1, 0},
                                       {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {0, 0, 1},  {0, 0, -1}};

typedef struct {
    acd_position position;
    int at[3];
    float cost;
} lattice_point;

typedef struct {
    const move_ways *ways;
    acd_position goal; // Ways that could not end there in time are left out.
    float gap;
    float lowest, highest;
    bool is_forwards; // Then it rises only where a body could.
    bool begins_at_wall, failed;
    ARRAY(lattice_point) points;
    idmap closed;
    queue open;
} lattice_search;

static float flat_distance(const acd_position *a, const acd_position *b) {
    return sqrtf(v3_flat_length_sq(position_offset(a, b)));
}

static acd_hit look(const move_ways *ways, const acd_position *from, vec3 way) {
    acd_hit hit;
    cast_through_cells(ways->view, from, v3_limit(way, LONGEST_CAST), &ways->limits->ray, &hit);
    return hit;
}

static float gap_for(const move_ways *ways) {
    return max_float(ways->limits->radius, ways->length / MOST_GAPS);
}

// The head must pass too, or any window would do. A coarse lattice may be above the foot's way.
static bool head_passes(const move_ways *ways, acd_position foot, vec3 way) {
    const float neck = ways->limits->neck - (gap_for(ways) - ways->limits->radius);
    foot.origin.z += neck;
    return neck <= 0 || look(ways, &foot, way).surface == ACD_SURFACE_NONE;
}

static bool is_clear(const move_ways *ways, const acd_position *from, const acd_position *to) {
    const vec3 way = position_offset(from, to);
    return look(ways, from, way).surface == ACD_SURFACE_NONE && head_passes(ways, *from, way);
}

// Whether the ground below could have brought it so high, with `slack` to spare.
static bool is_within_lift(const move_ways *ways, const acd_position *at, float slack) {
    const float thrown = ways->speed * ways->speed / (2 * ways->limits->gravity);
    const float reach = ways->limits->radius + ways->lift + slack;
    acd_hit below = look(ways, at, v3(0, 0, -min_float(reach + thrown, reach + DEEPEST_LOOK)));
    float tilt_sq = 1 - below.normal.z * below.normal.z;
    return below.surface != ACD_SURFACE_NONE && below.distance <= reach + thrown * tilt_sq;
}

static bool may_rise_to(const move_ways *ways, const acd_position *at, float slack) {
    return at->origin.z <= ways->ceiling + slack || is_within_lift(ways, at, slack);
}

bool is_in_line(const move_ways *ways) {
    return is_clear(ways, &ways->from, &ways->to);
}

// Nearly every move is so.
static bool is_plainly_possible(const move_ways *ways) {
    if (!is_in_line(ways))
        return false;
    const vec3 way = position_offset(&ways->from, &ways->to);
    const float gap = gap_for(ways);
    acd_position at = ways->from;
    const int rises = way.z > gap ? floor_to_int(way.z / gap) : 0;
    for (int i = 0; i < rises; i++) {
        at = look(ways, &at, v3_scale(way, gap / way.z)).position;
        if (!may_rise_to(ways, &at, gap))
            return false;
    }
    return true;
}

// ---- The lattice

static uint32_t key_of(const int at[3]) {
    const uint32_t mask = (1u << AXIS_BITS) - 1;
    return ((uint32_t)at[0] & mask) << 2 * AXIS_BITS | ((uint32_t)at[1] & mask) << AXIS_BITS |
           ((uint32_t)at[2] & mask);
}

static void add_point(lattice_search *s, lattice_point point) {
    vec3 left = position_offset(&point.position, &s->goal);
    float rank = point.cost + sqrtf(v3_flat_length_sq(left)) + CLIMB_COST * fabsf(left.z);
    s->failed |=
        !queue_push(&s->open, rank, (uint32_t)s->points.count) || !ARRAY_PUSH(s->points, point);
}

static void try_neighbour(lattice_search *s, const lattice_point *from, const int8_t by[3]) {
    const vec3 step = v3_scale(v3(by[0], by[1], by[2]), s->gap);
    lattice_point next = {from->position,
                          {from->at[0] + by[0], from->at[1] + by[1], from->at[2] + by[2]}};
    next.position.origin = v3_add(next.position.origin, step);
    next.cost = from->cost + (by[2] ? CLIMB_COST * s->gap : v3_length(step));
    const float z = next.position.origin.z,
                least = next.cost + flat_distance(&next.position, &s->goal);
    if (least > s->ways->length * DETOUR + s->gap || z < s->lowest || z > s->highest ||
        idmap_get(&s->closed, key_of(next.at)))
        return;
    acd_hit hit = look(s->ways, &from->position, step);
    next.position = hit.position;
    if (hit.surface != ACD_SURFACE_NONE ||
        (s->is_forwards && !head_passes(s->ways, from->position, step))) {
        s->begins_at_wall |= from->cost == 0;
        return;
    }
    if (!s->is_forwards || by[2] <= 0 || may_rise_to(s->ways, &next.position, s->gap))
        add_point(s, next);
}

typedef bool goal_test(const lattice_search *s, const acd_position *at);

static way_result run_search(lattice_search *s, const acd_position *start, goal_test *is_goal) {
    bool is_found = false;
    add_point(s, (lattice_point){*start});
    while (s->open.count > 0 && !s->failed && !is_found) {
        const lattice_point point = s->points.items[queue_pop(&s->open).value];
        if (idmap_get(&s->closed, key_of(point.at)))
            continue;
        s->failed |= !idmap_put(&s->closed, key_of(point.at), s);
        is_found = s->closed.count > MOST_POINTS || is_goal(s, &point.position);
        for (size_t i = 0; i < COUNT_OF(NEIGHBOURS) && !is_found; i++)
            try_neighbour(s, &point, NEIGHBOURS[i]);
    }
    free(s->points.items);
    free(s->open.items);
    idmap_free(&s->closed);
    if (s->failed)
        return WAY_NO_MEMORY;
    return is_found ? WAY_FOUND : WAY_NONE;
}

static bool is_at_end(const lattice_search *s, const acd_position *at) {
    return v3_length(position_offset(at, &s->goal)) < 2 * s->gap && is_clear(s->ways, at, &s->goal);
}

way_result find_way(const move_ways *ways) {
    if (is_plainly_possible(ways))
        return WAY_FOUND;
    // A stair or a hill may lead above or below both ends, by about as much as it is long.
    const float from = ways->from.origin.z, to = ways->to.origin.z;
    const float beyond = ways->length / 2 + ways->limits->radius;
    lattice_search s = {ways,
                        ways->to,
                        gap_for(ways),
                        min_float(from, to) - beyond,
                        max_float(max_float(from, to) + ways->lift, ways->ceiling) + beyond,
                        .is_forwards = true};
    return run_search(&s, &ways->from, is_at_end);
}

static bool is_over_launch(const lattice_search *s, const acd_position *at) {
    return is_within_lift(s->ways, at, at->origin.z - s->ways->to.origin.z);
}

// Backwards from the end. It may have fallen from any height, but cannot have come from below.
way_result find_launch(const move_ways *ways, bool walls_count) {
    const float to = ways->to.origin.z;
    if (ways->from.origin.z + ways->lift >= to)
        return WAY_FOUND;
    lattice_search s = {ways, ways->from, 2 * gap_for(ways), to - EPSILON,
                        to + ways->length / 2 + ways->lift};
    way_result result = run_search(&s, &ways->to, is_over_launch);
    return result == WAY_NONE && walls_count && s.begins_at_wall ? WAY_FOUND : result;
}
