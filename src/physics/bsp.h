// A sphere against polygons and trees of them, all in the mesh's own space.
#pragma once

#include "geometry/mesh.h"

#include <acdream/rules.h>

// Tests four edges at a time, of the first `edges`.
static ALWAYS_INLINE bool is_beyond_an_edge(const polygon *face, uint32_t edges, lanes point) {
    four_points at = four_of(point);
    const four_edges *e = face->edges;
    for (uint32_t i = 0; i < edges; i += 4, e++)
        if (lane_bits(four_dots(four_sub(at, e->start), e->inward) < 0))
            return true;
    return false;
}

// Two-sided, and wants 0.2 mm of penetration: a tangent sphere does not overlap.
bool polygon_overlaps(const polygon *face, sphere ball);

// Of the area around a polygon that still holds a walker.
typedef enum {
    CORNERS_NOTCHED, // ACE.
    CORNERS_ROUNDED, // The retail client.
} corner_rule;

static inline corner_rule corners_under(const acd_rules *rules) {
    return rules->glide ? CORNERS_ROUNDED : CORNERS_NOTCHED;
}

static ALWAYS_INLINE bool is_abreast(const polygon *face, uint32_t index, vec3 point) {
    vec3 start = polygon_corner(face, index);
    vec3 way = v3_sub(polygon_corner(face, index + 1 < face->edge_count ? index + 1 : 0), start);
    float along = v3_dot(v3_sub(point, start), way);
    return along >= 0 && along <= v3_length_sq(way);
}

// The first edge that has a say decides: no if the point is far beyond it, and yes if the point is
// near it or its corner.
static ALWAYS_INLINE bool is_near_rim(const polygon *face, uint32_t edges, lanes point,
                                      float near_sq, corner_rule rule) {
    four_points at = four_of(point);
    for (uint32_t first = 0; first < edges; first += 4) {
        const four_edges *e = &face->edges[first / 4];
        four_points from = four_sub(at, e->start);
        lanes sides = four_dots(from, e->inward);
        unsigned beyond = lane_bits(sides < 0);
        unsigned at_corner = lane_bits(four_dots(from, from) <= near_sq);
        unsigned far = lane_bits(four_dots(e->inward, e->inward) * near_sq < sides * sides);
        for (unsigned left = beyond | at_corner; left; left &= left - 1) {
            uint32_t index = first + first_bit(left), bit = 1u << first_bit(left);
            if (beyond & far & bit || index >= face->edge_count)
                return false;
            // ACE lets the first edge that the point is beyond decide, and never asks the corner.
            if (rule == CORNERS_NOTCHED && beyond & bit)
                return is_abreast(face, index, vec3_of(point));
            if (at_corner & bit || is_abreast(face, index, vec3_of(point)))
                return true;
        }
    }
    return false;
}

// Seen along `up`, is the centre over the polygon, or within the root of `near_sq` of it?
bool polygon_is_under(const polygon *face, vec3 center, vec3 up, float near_sq, corner_rule rule);
// The inward normal of the first edge that the centre is beyond, seen along `up`, or zero.
vec3 polygon_crossed_edge(const polygon *face, vec3 center, vec3 up);

static inline bool node_in_reach(const bsp_node *node, sphere ball) {
    float reach = ball.radius + node->bounds.radius;
    return v3_length_sq(v3_sub(ball.center, node->bounds.center)) < reach * reach;
}

// What a sphere overlaps. Every rule of a tree needs an overlap, so a walk may pass over the
// branches that hold none of these, and need not begin if there are none.
typedef struct {
    face_bits bits;
    face_bits sure; // Those that a walk is sure to come to.
    // The polygon of the first bit. NULL if the bits only bound the set, so that each needs a test.
    const polygon *first;
} face_set;

// For a walk by the plain rule.
#define UNKNOWN_FACES ((face_set){ALL_FACES, 0, NULL})

// Of those in `bits`, which may not be 0. The set must have a `first`.
static inline const polygon *lowest_face(const face_set *set, face_bits bits) {
    return &set->first[__builtin_ctzll(bits)];
}

typedef struct {
    const polygon *polygon; // NULL for none.
    bool front;             // The sphere is moving into it.
} bsp_hit;

// The first polygon that the sphere overlaps and moves into; failing that, the last it overlaps.
// Without a `movement`, the first that it overlaps.
bsp_hit bsp_find_hit(const mesh *shape, const face_set *touched, sphere ball, const vec3 *movement);

typedef struct {
    sphere ball; // Backed up along `movement` by each polygon in turn.
    float share; // Of `movement` that is still in force.
    vec3 movement, up;
    float allowance;
    const polygon *polygon; // The last that lifted it.
} bsp_lift;

// Backs the sphere up along its way until it is tangent [adjust_sphere_to_plane].
static ALWAYS_INLINE bool lift_onto(const polygon *face, bsp_lift *lift) {
    float height = plane_distance(face->plane, lift->ball.center);
    float approach = v3_dot(lift->movement, face->plane.normal);
    if (fabsf(approach) <= EPSILON)
        return false;
    float radius = lift->ball.radius;
    float back = (approach < -EPSILON ? height - radius : -radius - height) / approach;
    float share = (1 - back) * lift->share;
    if (share >= lift->share || share < -0.5f)
        return false;
    lift->ball.center = v3_sub(lift->ball.center, v3_scale(lift->movement, back));
    lift->share = share;
    lift->polygon = face;
    return true;
}

// Returns whether it was done without the tree, for a lone floor.
bool bsp_find_ground(const mesh *shape, const face_set *floors, bsp_lift *lift);
// Is ground under the inner half of the sphere?
bool bsp_supports(const mesh *shape, const face_set *floors, sphere ball, vec3 up, float allowance,
                  corner_rule rule);
// The way down the tree, without its bounds.
static inline bool bsp_calls_solid(const bsp_node *node, vec3 point) {
    while (node && node->polygon_count == 0)
        node = plane_distance(node->plane, point) >= 0 ? node->positive : node->negative;
    return node && node->solid;
}

// Is the centre inside a wall?
bool bsp_buries(const bsp_node *root, const sphere *ball);
// After how many times `way` the ray meets the polygon, from either side, or INFINITY.
float polygon_along_ray(const polygon *face, vec3 from, vec3 way);
// Does the straight line between two points go through a polygon, or with `by_front`, into one?
bool bsp_is_pierced(const bsp_node *root, vec3 from, vec3 to, bool by_front);
