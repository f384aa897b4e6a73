// Shortcuts: cheap proofs that a plain rule would find nothing. None of them decides anything by
// itself, so none can change a result; a test runs with and without them and compares.
#pragma once

#include "physics/bsp.h"
#include "world/cell.h"

typedef enum {
    TOUCHES_NOTHING,
    TOUCHES_HEAD_ONLY,
    TOUCHES_ANYTHING,
} mesh_touch;

// Which spheres may overlap a polygon. For one that does not, no walk of the tree can find one.
mesh_touch mesh_may_touch(const mesh *shape, const wide centers[2], const float radii[2]);
// The same for the foot, and only polygons that are flat enough to be ground.
bool mesh_may_hold(const placed_mesh *placed, lanes center, float radius, float allowance);

// What bsp_find_ground gives for a descent along the mesh's own z. With one floor under the sphere
// or none, the order of the tree cannot matter. False, with no change, if it may.
bool mesh_find_lone_floor(const mesh *shape, bsp_lift *lift);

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
