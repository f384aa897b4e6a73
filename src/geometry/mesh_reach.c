// Which floors a walk of the tree is sure to find, so that a step may skip the walk.
//
// Trees come from the data, and need not be right: a floor may stick out of a node's bounds, or be
// missing from a leaf that it passes through. So each is cut down the tree once, at load.
#include "geometry/mesh.h"

enum {
    MOST_CORNERS = 12
};

// With what rounding adds, this stays below SURE_OVERLAP.
#define TOLERANCE 0.01f
#define FARTHEST 2000.0f

typedef struct {
    uint32_t count;
    vec3 corners[MOST_CORNERS];
} outline;

// Keeps what has `sign` in `heights`. False if that has too many corners.
static bool cut(const outline *whole, const float *heights, float sign, outline *part) {
    part->count = 0;
    for (uint32_t i = 0, before = whole->count - 1; i < whole->count; before = i++) {
        float a = heights[before] * sign, b = heights[i] * sign;
        if (part->count + 2 > MOST_CORNERS)
            return false;
        vec3 from = whole->corners[before], to = whole->corners[i];
        if ((a < 0) != (b < 0))
            part->corners[part->count++] = v3_add(from, v3_scale(v3_sub(to, from), a / (a - b)));
        if (!(b < 0))
            part->corners[part->count++] = to;
    }
    return true;
}

static bool leaf_lists(const bsp_node *leaf, const polygon *face) {
    for (uint32_t i = 0; i < leaf->polygon_count; i++)
        if (leaf->polygons[i] == face)
            return true;
    return false;
}

// Whether every point of `part` leads from `node` to a leaf that lists `face`.
static bool leads_to(const bsp_node *node, const polygon *face, const outline *part) {
    if (!node || !(node->bounds.radius >= 0 && node->bounds.radius < FARTHEST))
        return false;
    // A walk enters a node only within its bounds, so the whole part must be inside them.
    float heights[MOST_CORNERS], low = INFINITY, high = -INFINITY;
    float reach = node->bounds.radius + TOLERANCE;
    for (uint32_t i = 0; i < part->count; i++) {
        if (!(v3_length_sq(v3_sub(part->corners[i], node->bounds.center)) <= reach * reach))
            return false;
        heights[i] = plane_distance(node->plane, part->corners[i]);
        low = min_float(low, heights[i]);
        high = max_float(high, heights[i]);
    }
    if (node->polygon_count > 0)
        return leaf_lists(node, face);
    if (!(v3_length_sq(node->plane.normal) < 1.001f && low <= high))
        return false;
    // On one side of the plane it goes down whole; across it, each half must arrive.
    if (low >= -TOLERANCE || high <= TOLERANCE)
        return (high <= TOLERANCE && leads_to(node->negative, face, part)) ||
               (low >= -TOLERANCE && leads_to(node->positive, face, part));
    outline half;
    return cut(part, heights, 1, &half) && leads_to(node->positive, face, &half) &&
           cut(part, heights, -1, &half) && leads_to(node->negative, face, &half);
}

bool tree_always_reaches(const bsp_node *root, const polygon *face) {
    if (face->edge_count > MOST_CORNERS)
        return false;
    outline whole;
    whole.count = face->edge_count;
    for (uint32_t i = 0; i < whole.count; i++) {
        vec3 corner = polygon_corner(face, i);
        if (!(v3_length_sq(corner) < FARTHEST * FARTHEST))
            return false;
        whole.corners[i] =
            v3_sub(corner, v3_scale(face->plane.normal, plane_distance(face->plane, corner)));
    }
    return leads_to(root, face, &whole);
}
