// Shortcuts: cheap proofs that a plain rule would find nothing. None of them decides anything by
// itself, so none can change a result; a test runs with and without them and compares.
#pragma once

#include "world/cell.h"

// Whether the spheres may overlap a polygon. If not, no walk of the tree can find one.
bool mesh_may_touch(const mesh *shape, const wide centers[2], const float radii[2], bool both);

// What bsp_find_ground gives for a descent by `drop` along the mesh's own z.
typedef struct {
    const polygon *polygon; // NULL if none lifted the sphere.
    float center_z, share;
    bool is_under; // It is level, and so known to be under the lifted centre.
} lone_floor;

// With one floor under the sphere or none, the order of the tree cannot matter. False if it may.
// `found->share` is given too.
bool mesh_find_lone_floor(const mesh *shape, lanes center, float radius, float drop,
                          float allowance, lone_floor *found);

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

// Whether a point may be inside a wall: the way down the tree, without its bounds.
static inline bool bsp_may_bury(const mesh *shape, lanes point) {
    // In a room the way is mostly along the chain of positive children, to its open end.
    four_points at = four_of(point);
    uint32_t passed = 0;
    while (passed < shape->spine_groups &&
           lane_bits(four_distances(&shape->spine[passed], at) >= 0) == 15)
        passed++;
    if (passed > 0 && passed == shape->spine_groups)
        return false;
    const bsp_node *node = shape->root;
    while (node && node->polygon_count == 0)
        node = plane_distance(node->plane, vec3_of(point)) >= 0 ? node->positive : node->negative;
    return node && node->solid;
}

// An upright segment with a radius, which holds the body's spheres.
typedef struct {
    four_points middle;
    lanes half_height, radius;
} capsule;

// A bit for each of four openings that the body is not plainly short of.
static inline unsigned opening_planes_reached(const four_planes *opening_planes,
                                              const capsule *body) {
    lanes clearance = four_distances(opening_planes, body->middle) -
                      lanes_abs(opening_planes->z) * body->half_height;
    return lane_bits(clearance > body->radius) ^ 15;
}

static inline bool opening_may_be_near(const cell *room, const capsule *body) {
    for (uint32_t first = 0; first < room->room.opening_count; first += 4)
        if (opening_planes_reached(&room->room.opening_planes[first / 4], body))
            return true;
    return false;
}
