// Searching the free space between two reports, on a lattice whose points are joined by casts.
//
// A thin ball passes wherever a foot or a head does, and through some gaps that they do not. So
// a way that is not found is not there, while one that is found may be too narrow.
#include "move_check/move_check.h"

#include "base/queue.h"
#include "world/layer.h"

#include <stdlib.h>

#define DETOUR 1.09f     // A way along the lattice is up to so much longer than a straight one.
#define CLIMB_COST 0.05f // Only the way on the map takes time, but the search should stay level.
#define DEEPEST_LOOK 30.0f
#define LEAST_GAP (LONGEST_CAST / (1 << AXIS_BITS)) // So that no two points share a key.
#define LONGEST_CLIMB 35.0f                         // A longer way to a launch is taken on trust.
#define BY_A_WALL 1.1f                              // In radii.
#define OVERHANG (-0.5f) // The z of the normal of what cannot hold a body up.

enum {
    MOST_POINTS = 30000,
    MOST_GAPS = 48, // Along the longest way. For a long one the first lattice is coarser.
    AXIS_BITS = 10, // Of a point's key.
};

static const int8_t NEIGHBOURS[][3] = {{1, 0, 0},  {0, 1, 0},  {-1, 0, 0},  {0, -1, 0}, {1, 1, 0},
                                       {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {0, 0, 1},  {0, 0, -1}};

typedef struct {
    acd_position position;
    int at[3];
    float cost;
    uint32_t before; // The index of the point that it is come to from,
    vec3 step;       // and the way from there.
} lattice_point;

typedef struct {
    const move_ways *ways;
    const flight_so_far *flight; // For the search of a launch.
    acd_position goal;           // Ways that could not end there in time are left out.
    float gap;
    float lowest, highest;
    bool is_forwards; // Then it rises only where a body could.
    bool failed;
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

// A cast meets every polygon, and a body only those that the mesh's tree leads it to.
static bool is_felt(const move_ways *ways, const acd_hit *hit) {
    if (hit->object != 0)
        return !layer_turned_solid_after(ways->view->layer, hit->object, ways->layer_serial);
    if (hit->surface != ACD_SURFACE_OBJECT || hit->polygon < 0)
        return true;
    mover ball = mover_of_ball((sphere){v3(0, 0, 0), 2 * ways->limits->ray.radius});
    ball.position = hit->position;
    ball.position.rotation = QUAT_IDENTITY;
    const acd_view quiet = without_probe(ways->view);
    return mover_overlaps_something(&quiet, &ball);
}

// Whether nothing that a body feels is in the way. Then `*at` is moved to the end.
static bool pass(const move_ways *ways, acd_position *at, vec3 way) {
    acd_hit hit = look(ways, at, way);
    for (float left = v3_length(way); hit.surface != ACD_SURFACE_NONE;) {
        if (is_felt(ways, &hit))
            return false;
        const vec3 ahead = v3_div(way, v3_length(way));
        const float skip = clamp_float(left - hit.distance, 0, 2 * ways->limits->ray.radius);
        hit.position.origin = v3_add(hit.position.origin, v3_scale(ahead, skip));
        left -= hit.distance + skip;
        if (!(left > EPSILON && skip > EPSILON))
            break;
        hit = look(ways, &hit.position, v3_scale(ahead, left));
    }
    *at = hit.position;
    return true;
}

static float fine_gap(const move_ways *ways) {
    return max_float(ways->limits->radius, LEAST_GAP);
}

static float gap_for(const move_ways *ways) {
    return max_float(fine_gap(ways), ways->is_careful ? 0 : ways->length / MOST_GAPS);
}

static bool is_coarse(const move_ways *ways) {
    return gap_for(ways) > fine_gap(ways);
}

// The head must pass too, or any window would do. A coarse lattice may be above the foot's way.
static bool head_passes(const move_ways *ways, acd_position foot, vec3 way) {
    const float neck = ways->limits->neck - (gap_for(ways) - ways->limits->radius);
    foot.origin.z += neck;
    return neck <= 0 || pass(ways, &foot, way);
}

static bool is_clear(const move_ways *ways, const acd_position *from, const acd_position *to) {
    const vec3 way = position_offset(from, to);
    acd_position foot = *from;
    return pass(ways, &foot, way) && head_passes(ways, *from, way);
}

// The least that it has come down from the top of a flight that a slope made `thrown` higher.
static float fall_in(const move_ways *ways, float seconds, float thrown) {
    const float gravity = ways->limits->gravity;
    const float rise = max_float(ways->lift - ways->limits->step_up, 0) + thrown;
    const float falling = max_float(seconds - sqrtf(2 * rise / gravity), 0);
    return gravity / 2 * falling * falling;
}

// Whether the ground below could have brought it so high, with `slack` to spare, after a flight
// of at least so many seconds.
static bool is_within_lift(const move_ways *ways, const acd_position *at, float slack,
                           float seconds) {
    const float gravity = ways->limits->gravity;
    const float most_thrown = ways->speed * ways->speed / (2 * gravity);
    const float reach = ways->limits->radius + ways->lift + slack;
    const float depth = reach + min_float(most_thrown, DEEPEST_LOOK);
    if (depth <= 0)
        return false;
    const acd_hit below = look(ways, at, v3(0, 0, -depth));
    if (ways->shuns_steep_land && below.surface == ACD_SURFACE_TERRAIN && below.normal.z < FLOOR_Z)
        return false;
    const float thrown = most_thrown * max_float(1 - below.normal.z * below.normal.z, 0);
    const float fall = fall_in(ways, seconds, thrown);
    return below.surface != ACD_SURFACE_NONE && below.distance <= reach + thrown - fall;
}

static bool may_rise_to(const move_ways *ways, const acd_position *at, float slack) {
    return at->origin.z <= ways->ceiling + slack || is_within_lift(ways, at, slack, 0);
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

static void offer_neighbour(lattice_search *s, uint32_t index, const int8_t by[3]) {
    const lattice_point *from = &s->points.items[index];
    const vec3 step = v3_scale(v3(by[0], by[1], by[2]), s->gap);
    lattice_point next = {from->position,
                          {from->at[0] + by[0], from->at[1] + by[1], from->at[2] + by[2]},
                          .before = index,
                          .step = step};
    next.position.origin = v3_add(next.position.origin, step);
    next.cost = from->cost + (by[2] ? CLIMB_COST * s->gap : v3_length(step));
    const float z = next.position.origin.z;
    const float least = next.cost + flat_distance(&next.position, &s->goal);
    if (least <= s->ways->length * DETOUR + s->gap && z >= s->lowest && z <= s->highest &&
        !idmap_get(&s->closed, key_of(next.at)))
        add_point(s, next);
}

// The way to a point is tried only when its turn comes, since most are then closed by another.
static bool enter(const lattice_search *s, lattice_point *point) {
    const acd_position from = s->points.items[point->before].position;
    point->position = from;
    if (!pass(s->ways, &point->position, point->step))
        return false;
    if (!s->is_forwards)
        return true;
    return head_passes(s->ways, from, point->step) &&
           (point->step.z <= 0 || may_rise_to(s->ways, &point->position, s->gap));
}

typedef bool goal_test(const lattice_search *s, const acd_position *at);

static way_result run_search(lattice_search *s, const acd_position *start, goal_test *is_goal) {
    way_result result = WAY_NONE;
    add_point(s, (lattice_point){*start});
    while (s->open.count > 0 && !s->failed && result == WAY_NONE) {
        const uint32_t index = queue_pop(&s->open).value;
        lattice_point *point = &s->points.items[index];
        if (idmap_get(&s->closed, key_of(point->at)) || (index > 0 && !enter(s, point)))
            continue;
        s->failed |= !idmap_put(&s->closed, key_of(point->at), s);
        if (is_goal(s, &point->position))
            result = WAY_FOUND;
        else if (s->closed.count > MOST_POINTS)
            result = WAY_UNKNOWN;
        for (size_t i = 0; i < COUNT_OF(NEIGHBOURS) && result == WAY_NONE; i++)
            offer_neighbour(s, index, NEIGHBOURS[i]);
    }
    free(s->points.items);
    free(s->open.items);
    idmap_free(&s->closed);
    return s->failed ? WAY_NO_MEMORY : result;
}

static bool is_at_end(const lattice_search *s, const acd_position *at) {
    return v3_length(position_offset(at, &s->goal)) < 2 * s->gap && is_clear(s->ways, at, &s->goal);
}

static lattice_search search_forwards(const move_ways *ways) {
    // A stair or a hill may lead above or below both ends, by about as much as it is long.
    const float from = ways->from.origin.z, to = ways->to.origin.z;
    const float beyond = ways->length / 2 + ways->limits->radius;
    return (lattice_search){ways,
                            NULL,
                            ways->to,
                            gap_for(ways),
                            min_float(from, to) - beyond,
                            max_float(max_float(from, to) + ways->lift, ways->ceiling) + beyond,
                            .is_forwards = true};
}

static way_result search_for_way(const move_ways *ways) {
    if (is_plainly_possible(ways))
        return WAY_FOUND;
    lattice_search s = search_forwards(ways);
    return run_search(&s, &ways->from, is_at_end);
}

static bool is_at_start(const lattice_search *s, const acd_position *at) {
    const vec3 way = position_offset(at, &s->goal);
    acd_position foot = *at;
    return v3_length(way) < 2 * s->gap && pass(s->ways, &foot, way);
}

// Open air is too large to search through, but the end may be in a small place that is shut.
static way_result search_back_from_end(const move_ways *careful) {
    lattice_search s = search_forwards(careful);
    s.goal = careful->from;
    s.is_forwards = false;
    const way_result result = run_search(&s, &careful->to, is_at_start);
    return result == WAY_FOUND ? WAY_UNKNOWN : result; // This way took no heed of height.
}

way_result find_way(const move_ways *ways) {
    move_ways careful = *ways;
    careful.is_careful = true;
    way_result result = search_for_way(ways);
    const bool has_searched_back = result == WAY_UNKNOWN;
    if (has_searched_back)
        result = search_back_from_end(&careful);
    if (result != WAY_NONE || !is_coarse(ways))
        return result;
    // A coarse lattice is quick to find a way, but it misses doorways, so it may not refuse one.
    result = search_for_way(&careful);
    if (result != WAY_UNKNOWN)
        return result;
    return has_searched_back ? WAY_NONE : search_back_from_end(&careful);
}

// ---- Launches

// Ground that is too far off to have been touched since the last report was left before that.
static float least_flight(const move_ways *ways, const flight_so_far *flight,
                          const acd_position *launch) {
    const float way = flat_distance(&flight->foot, launch) + flat_distance(launch, &ways->to);
    return way > flight->length + 2 * gap_for(ways) ? flight->seconds : 0;
}

static bool is_over_launch(const lattice_search *s, const acd_position *at) {
    return is_within_lift(s->ways, at, at->origin.z - s->ways->to.origin.z,
                          least_flight(s->ways, s->flight, at));
}

static bool ends_by_a_wall(const move_ways *ways) {
    const acd_cast_options ball = {min_float(BY_A_WALL * ways->limits->radius, WIDEST_CAST),
                                   .flags = ways->limits->ray.flags, ways->limits->ray.ignore};
    // From the foot and from the head, in turn.
    for (int i = 0; i < 2 * (int)COUNT_OF(NEIGHBOURS); i++) {
        const int8_t *by = NEIGHBOURS[i / 2];
        acd_position from = ways->to;
        from.origin.z += i % 2 ? ways->limits->neck : 0;
        acd_hit hit;
        cast_through_cells(ways->view, &from, v3_scale(v3(by[0], by[1], by[2]), ball.radius / 2),
                           &ball, &hit);
        if (hit.surface != ACD_SURFACE_NONE && hit.normal.z > OVERHANG)
            return true;
    }
    return false;
}

// From the end. It may have fallen from any height, but cannot have come from below.
static way_result search_back_for_launch(const move_ways *ways, const flight_so_far *flight) {
    const float to = ways->to.origin.z;
    lattice_search s = {ways,         flight,
                        ways->from,   2 * gap_for(ways),
                        to - EPSILON, to + ways->length / 2 + ways->lift};
    const way_result result = run_search(&s, &ways->to, is_over_launch);
    if (result != WAY_NONE || !is_coarse(ways))
        return result;
    move_ways careful = *ways;
    careful.is_careful = true;
    s = (lattice_search){&careful, flight, s.goal, 2 * fine_gap(ways), s.lowest, s.highest};
    return run_search(&s, &ways->to, is_over_launch);
}

way_result find_support(const move_ways *ways) {
    if (!ways->shuns_steep_land && ends_by_a_wall(ways))
        return WAY_FOUND;
    const flight_so_far unflown = {ways->from, ways->length};
    return search_back_for_launch(ways, &unflown);
}

way_result find_launch(const move_ways *ways, const flight_so_far *flight) {
    if (ways->from.origin.z + ways->lift - fall_in(ways, flight->seconds, 0) >= ways->to.origin.z)
        return WAY_FOUND;
    if (flight->walls_count && ends_by_a_wall(ways))
        return WAY_FOUND;
    move_ways careful = *ways;
    careful.is_careful = true;
    const way_result result = search_back_for_launch(ways, flight);
    if (!may_be_a_way(result) || ways->length > LONGEST_CLIMB)
        return result;
    // And from the start, since the top of a tree or the rim of a pit is of no use from below.
    lattice_search s = search_forwards(&careful);
    s.flight = flight;
    return run_search(&s, &ways->from, is_over_launch);
}
