// A sphere against polygons and trees of them, all in the mesh's own space.
#pragma once

#include "world/mesh.h"

// Two-sided, and wants 0.2 mm of penetration: a tangent sphere does not overlap.
bool polygon_overlaps(const polygon *face, sphere ball);
// Seen along `up`, is the centre over the polygon, or within the root of `near_sq` of it?
bool polygon_is_under(const polygon *face, vec3 center, vec3 up, float near_sq);
// The inward normal of the first edge that the centre is beyond, seen along `up`.
bool polygon_crossed_edge(const polygon *face, vec3 center, vec3 up, vec3 *normal);

static inline bool node_in_reach(const bsp_node *node, sphere ball) {
    float reach = ball.radius + node->bounds.radius;
    return v3_length_sq(v3_sub(ball.center, node->bounds.center)) < reach * reach;
}

typedef struct {
    const polygon *polygon; // NULL for none.
    bool front;             // The sphere is moving into it.
} bsp_hit;

// The first polygon that the sphere overlaps and moves into; failing that, the last it overlaps.
bsp_hit bsp_find_hit(const bsp_node *root, sphere ball, vec3 movement);

typedef struct {
    sphere ball; // Backed up along `movement` by each polygon in turn.
    float share; // Of `movement` that is still in force.
    vec3 movement, up;
    float allowance;
    const polygon *polygon; // The last that lifted it.
} bsp_lift;

void bsp_find_ground(const bsp_node *root, bsp_lift *lift);
// Is ground under the inner half of the sphere?
bool bsp_supports(const bsp_node *root, sphere ball, vec3 up, float allowance);
// Is the centre inside a wall?
bool bsp_buries(const bsp_node *root, const sphere *ball);
