// Shortcuts: cheap proofs that a plain rule would find nothing. None of them decides anything by
// itself, so none can change a result; a test runs with and without them and compares.
#pragma once

#include "physics/bsp.h"
#include "world/cell.h"

// What each of two spheres overlaps. These two return whether there is anything.
bool faces_touched(const mesh *shape, const wide centers[2], const float radii[2],
                   face_set found[2]);
// Only the polygons that are flat enough to be ground.
bool floors_touched(const mesh *shape, lanes center, float radius, lanes up, float allowance,
                    face_set *found);

// Whether a body on an upright axis through `origin` misses a sphere or a cylinder at any height.
// Its girth is more than either of its radii, by more than any rounding.
static inline bool passes_beside(const round_shape *shape, lanes origin, float girth) {
    lanes way = origin - lanes_at(&shape->point);
    float reach = fabsf(shape->radius) + girth;
    return way[0] * way[0] + way[1] * way[1] > reach * reach;
}

// An entrance's bounds hold for a body's box grown by this many of its girths.
#define ENTRANCE_SLACK 0.75f

static inline bool entrance_may_be_near(const building *house, box_query reach) {
    if (is_apart(reach, &house->entrance_bounds))
        return false;
    for (uint32_t i = 0; i < house->entrance_count; i++)
        if (!is_apart(reach, &house->entrances[i].bounds))
            return true;
    return false;
}

// Whether a point may be inside a wall.
static inline bool bsp_may_bury(const mesh *shape, lanes point) {
    // In a room the way is mostly along the chain of positive children, to its open end.
    four_points at = four_of(point);
    uint32_t passed = 0;
    while (passed < shape->spine_groups &&
           lane_bits(four_distances(&shape->spine[passed], at) >= 0) == 15)
        passed++;
    bool is_in_the_open = passed > 0 && passed == shape->spine_groups;
    return !is_in_the_open && bsp_calls_solid(shape->root, vec3_of(point));
}

// An upright segment with a radius, which holds the body's spheres.
typedef struct {
    four_points middle;
    lanes half_height, radius;
} capsule;

// A bit for each of four openings that the body is not plainly short of.
static inline unsigned openings_reached(const four_planes *planes, const capsule *body) {
    lanes clearance =
        four_distances(planes, body->middle) - lanes_abs(planes->z) * body->half_height;
    return lane_bits(clearance > body->radius) ^ 15;
}

static inline bool opening_may_be_near(const cell *room, const capsule *body) {
    for (uint32_t first = 0; first < room->room.opening_count; first += 4)
        if (openings_reached(&room->room.opening_planes[first / 4], body))
            return true;
    return false;
}
