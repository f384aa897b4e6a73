// A sphere or a ray against one polygon, and then against a tree of them.
#include "physics/bsp.h"

// ---- One polygon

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

// Whether a point of the plane is on the polygon, or within the root of `near_sq` of it.
static ALWAYS_INLINE bool is_near(const polygon *face, lanes point, float near_sq,
                                  corner_rule rule) {
    // Nearly all have up to four edges, and then the two tests share their sums.
    uint32_t edges = face->edge_count;
    if (USUALLY(edges >= 1 && edges <= 4))
        return !is_beyond_an_edge(face, 4, point) || is_near_rim(face, 4, point, near_sq, rule);
    return !is_beyond_an_edge(face, edges, point) || is_near_rim(face, edges, point, near_sq, rule);
}

static ALWAYS_INLINE bool overlaps(const polygon *face, sphere ball) {
    float height = plane_distance(face->plane, ball.center), radius = ball.radius - EPSILON;
    if (fabsf(height) > radius)
        return false;
    // The plane cuts a circle out of the sphere, which must be over the polygon or reach its rim.
    lanes point = lanes_of(ball.center) - lanes_at(&face->plane) * height;
    return is_near(face, point, radius * radius - height * height, CORNERS_ROUNDED);
}

NEVER_INLINE bool polygon_overlaps(const polygon *face, sphere ball) {
    return overlaps(face, ball);
}

static vec3 projected(const polygon *face, vec3 center, vec3 up, float slope) {
    return v3_sub(center, v3_scale(up, plane_distance(face->plane, center) / slope));
}

bool polygon_is_under(const polygon *face, vec3 center, vec3 up, float near_sq, corner_rule rule) {
    float slope = v3_dot(face->plane.normal, up);
    if ((rule == CORNERS_ROUNDED ? fabsf(slope) : slope) < EPSILON)
        return false;
    return is_near(face, lanes_of(projected(face, center, up, slope)), near_sq, rule);
}

vec3 polygon_crossed_edge(const polygon *face, vec3 center, vec3 up) {
    float slope = v3_dot(face->plane.normal, up);
    if (fabsf(slope) < EPSILON)
        return v3(0, 0, 0);
    vec3 point = projected(face, center, up, slope);
    for (uint32_t i = 0; i < face->edge_count; i++) {
        vec3 inward = four_points_get(&face->edges[i / 4].inward, i % 4);
        if (v3_dot(v3_sub(point, polygon_corner(face, i)), inward) < 0)
            return v3_scale(inward, 1 / v3_length(inward));
    }
    return v3(0, 0, 0);
}

float polygon_along_ray(const polygon *face, vec3 from, vec3 way) {
    float share = -plane_distance(face->plane, from) / v3_dot(face->plane.normal, way);
    if (face->edge_count == 0 || !(share > 0 && share < INFINITY))
        return INFINITY;
    lanes point = lanes_of(v3_add(from, v3_scale(way, share)));
    return is_beyond_an_edge(face, face->edge_count, point) ? INFINITY : share;
}

// ---- A tree

// Yields the leaves that a sphere reaches, the positive side first. The sphere may move between
// leaves; a node that it straddled still has its negative side visited.
typedef struct {
    const bsp_node *next;
    float flatter_than; // Branches with no polygon whose normal has a higher z are passed over.
    uint32_t waiting;
    const bsp_node *stack[DAT_MAX_TREE_DEPTH];
} leaf_walk;

// A node knows only the z of its normals, so an `allowance` is of use only in an upright mesh.
static void walk_begin(leaf_walk *walk, const bsp_node *root, vec3 up, float allowance) {
    walk->next = root;
    walk->flatter_than = v3_equal(up, v3(0, 0, 1)) ? allowance : -INFINITY;
    walk->waiting = 0;
}

static ALWAYS_INLINE const bsp_node *next_leaf(leaf_walk *walk, sphere ball) {
    float clear = ball.radius - EPSILON;
    const bsp_node *node = walk->next;
    walk->next = NULL;
    for (;;) {
        // A dead end gives way to the last branch that was put off.
        while (!node || node->flattest <= walk->flatter_than || !node_in_reach(node, ball)) {
            if (walk->waiting == 0)
                return NULL;
            node = walk->stack[--walk->waiting];
        }
        if (node->polygon_count > 0)
            return node;
        float height = plane_distance(node->plane, ball.center);
        if (height >= clear) {
            node = node->positive;
        } else if (height <= -clear) {
            node = node->negative;
        } else {
            if (node->negative)
                walk->stack[walk->waiting++] = node->negative;
            node = node->positive;
        }
    }
}

NEVER_INLINE bsp_hit bsp_find_hit(const bsp_node *root, sphere ball, const vec3 *movement) {
    bsp_hit hit = {0};
    leaf_walk walk;
    walk_begin(&walk, root, v3(0, 0, 1), -INFINITY);
    for (const bsp_node *leaf; (leaf = next_leaf(&walk, ball));)
        for (uint32_t i = 0; i < leaf->polygon_count; i++) {
            const polygon *face = leaf->polygons[i];
            if (!overlaps(face, ball))
                continue;
            hit = (bsp_hit){face, !movement || v3_dot(*movement, face->plane.normal) < 0};
            if (hit.front)
                return hit;
        }
    return hit;
}

NEVER_INLINE void bsp_find_ground(const bsp_node *root, bsp_lift *lift) {
    leaf_walk walk;
    walk_begin(&walk, root, lift->up, lift->allowance);
    for (const bsp_node *leaf; (leaf = next_leaf(&walk, lift->ball));)
        for (uint32_t i = 0; i < leaf->polygon_count; i++) {
            const polygon *face = leaf->polygons[i];
            if (v3_dot(lift->up, face->plane.normal) > lift->allowance &&
                overlaps(face, lift->ball))
                lift_onto(face, lift);
        }
}

bool bsp_supports(const bsp_node *root, sphere ball, vec3 up, float allowance, corner_rule rule) {
    float near_sq = ball.radius * ball.radius * 0.25f;
    leaf_walk walk;
    walk_begin(&walk, root, up, allowance);
    for (const bsp_node *leaf; (leaf = next_leaf(&walk, ball));)
        for (uint32_t i = 0; i < leaf->polygon_count; i++) {
            const polygon *face = leaf->polygons[i];
            if (v3_dot(up, face->plane.normal) > allowance && overlaps(face, ball) &&
                polygon_is_under(face, ball.center, up, near_sq, rule))
                return true;
        }
    return false;
}

bool bsp_is_pierced(const bsp_node *root, vec3 from, vec3 to, bool by_front) {
    vec3 way = v3_sub(to, from);
    sphere around = {v3_add(from, v3_scale(way, 0.5f)), v3_length(way) / 2 + 2 * EPSILON};
    leaf_walk walk;
    walk_begin(&walk, root, v3(0, 0, 1), -INFINITY);
    for (const bsp_node *leaf; (leaf = next_leaf(&walk, around));)
        for (uint32_t i = 0; i < leaf->polygon_count; i++) {
            const polygon *face = leaf->polygons[i];
            bool counts = !by_front || v3_dot(face->plane.normal, way) < 0;
            if (counts && polygon_along_ray(face, from, way) < 1)
                return true;
        }
    return false;
}

// The leaf that holds the centre counts even if it is out of reach.
bool bsp_buries(const bsp_node *root, const sphere *ball) {
    const bsp_node *node = root;
    while (node && node->polygon_count == 0) {
        if (!node_in_reach(node, *ball))
            return false;
        node = plane_distance(node->plane, ball->center) >= 0 ? node->positive : node->negative;
    }
    return node && node->solid;
}
