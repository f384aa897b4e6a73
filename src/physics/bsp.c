// A sphere or a ray against one polygon, and then against a tree of them.
#include "physics/bsp.h"

#include "physics/nearby.h"

// ---- One polygon

// Whether a point of the plane is on the polygon, or within the root of `near_sq` of it.
static ALWAYS_INLINE bool is_near(const polygon *face, lanes point, float near_sq,
                                  corner_rule rule) {
    // Nearly all have up to four edges, and then the two tests share their sums.
    uint32_t edges = face->edge_count;
    if (USUALLY(edges >= 1 && edges <= 4))
        return !is_beyond_an_edge(face, 4, point) || is_near_rim(face, 4, point, near_sq, rule);
    return !is_beyond_an_edge(face, edges, point) || is_near_rim(face, edges, point, near_sq, rule);
}

NEVER_INLINE bool polygon_overlaps(const polygon *face, sphere ball) {
    float height = plane_distance(face->plane, ball.center), radius = ball.radius - EPSILON;
    if (fabsf(height) > radius)
        return false;
    // The plane cuts a circle out of the sphere, which must be over the polygon or reach its rim.
    lanes point = lanes_of(ball.center) - lanes_at(&face->plane) * height;
    return is_near(face, point, radius * radius - height * height, CORNERS_ROUNDED);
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
    face_bits wanted; // Branches with none of these are passed over.
    uint32_t waiting;
    const bsp_node *stack[DAT_MAX_TREE_DEPTH];
} leaf_walk;

static void walk_begin(leaf_walk *walk, const bsp_node *root, face_bits wanted) {
    walk->next = root;
    walk->wanted = wanted;
    walk->waiting = 0;
}

static ALWAYS_INLINE const bsp_node *next_leaf(leaf_walk *walk, sphere ball) {
    float clear = ball.radius - EPSILON;
    const bsp_node *node = walk->next;
    walk->next = NULL;
    for (;;) {
        // A dead end gives way to the last branch that was put off.
        while (!node || !(node->faces & walk->wanted) || !node_in_reach(node, ball)) {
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

static bsp_hit hit_on(const polygon *face, const vec3 *movement) {
    return (bsp_hit){face, !movement || v3_dot(*movement, face->plane.normal) < 0};
}

// For a set without a `first`, whether it may be.
static bool is_among(const face_set *set, const polygon *face) {
    return set->bits & bit_of(face) && (!set->first || face - face->bit == set->first);
}

// Then the order of the tree cannot matter.
static bool is_one_sure_face(const face_set *set) {
    return set->sure && (set->bits & (set->bits - 1)) == 0;
}

NEVER_INLINE bsp_hit bsp_find_hit(const mesh *shape, const face_set *touched, sphere ball,
                                  const vec3 *movement) {
    if (is_one_sure_face(touched))
        return hit_on(lowest_face(touched, touched->bits), movement);
    bsp_hit hit = {0};
    leaf_walk walk;
    walk_begin(&walk, shape->root, touched->bits);
    for (const bsp_node *leaf; (leaf = next_leaf(&walk, ball));)
        for (uint32_t i = 0; i < leaf->polygon_count; i++) {
            const polygon *face = leaf->polygons[i];
            if (!is_among(touched, face) || !(touched->first || polygon_overlaps(face, ball)))
                continue;
            hit = hit_on(face, movement);
            bool is_only = touched->first && touched->bits == bit_of(face);
            if (hit.front || is_only)
                return hit;
        }
    return hit;
}

static bool floors_after(const mesh *shape, const bsp_lift *lift, face_set *found) {
    return floors_touched(shape, lanes_of(lift->ball.center), lift->ball.radius, lanes_of(lift->up),
                          lift->allowance, found);
}

static bool is_ground(const polygon *face, sphere ball, vec3 up, float allowance) {
    return v3_dot(up, face->plane.normal) > allowance && polygon_overlaps(face, ball);
}

static NEVER_INLINE void walk_for_ground(const mesh *shape, face_set floors, bsp_lift *lift) {
    const bool is_plain = floors.bits == ALL_FACES;
    leaf_walk walk;
    walk_begin(&walk, shape->root, floors.bits);
    for (const bsp_node *leaf; (leaf = next_leaf(&walk, lift->ball));)
        for (uint32_t i = 0; i < leaf->polygon_count; i++) {
            const polygon *face = leaf->polygons[i];
            if (!is_among(&floors, face) ||
                !(floors.first || is_ground(face, lift->ball, lift->up, lift->allowance)))
                continue;
            // A lift changes what the sphere overlaps. One that is refused stays so until then.
            bool has_moved = lift_onto(face, lift);
            if (has_moved && !is_plain)
                floors_after(shape, lift, &floors);
            else if (!has_moved && floors.first)
                floors.bits &= ~bit_of(face);
            if (!floors.bits)
                return;
            walk.wanted = floors.bits;
        }
}

bool bsp_find_ground(const mesh *shape, const face_set *floors, bsp_lift *lift) {
    // The only floor must also lift the sphere clear of all others.
    if (is_one_sure_face(floors)) {
        bsp_lift lifted = *lift;
        face_set after;
        bool has_moved = lift_onto(lowest_face(floors, floors->bits), &lifted);
        bool meets_more = has_moved ? floors_after(shape, &lifted, &after) : false;
        if (!meets_more) {
            *lift = lifted;
            return true;
        }
    }
    if (floors->bits)
        walk_for_ground(shape, *floors, lift);
    return false;
}

NEVER_INLINE bool bsp_supports(const mesh *shape, const face_set *floors, sphere ball, vec3 up,
                               float allowance, corner_rule rule) {
    float near_sq = ball.radius * ball.radius * 0.25f;
    // The tree is asked only whether it leads to one of those that would do.
    face_set under = *floors;
    for (face_bits left = under.first ? under.bits : 0; left; left &= left - 1)
        if (!polygon_is_under(lowest_face(&under, left), ball.center, up, near_sq, rule))
            under.bits &= ~bit_of(lowest_face(&under, left));
    if (under.bits & under.sure)
        return true;
    leaf_walk walk;
    walk_begin(&walk, shape->root, under.bits);
    for (const bsp_node *leaf; (leaf = next_leaf(&walk, ball));)
        for (uint32_t i = 0; i < leaf->polygon_count; i++) {
            const polygon *face = leaf->polygons[i];
            if (is_among(&under, face) &&
                (under.first || (is_ground(face, ball, up, allowance) &&
                                 polygon_is_under(face, ball.center, up, near_sq, rule))))
                return true;
        }
    return false;
}

bool bsp_is_pierced(const bsp_node *root, vec3 from, vec3 to, bool by_front) {
    vec3 way = v3_sub(to, from);
    sphere around = {v3_add(from, v3_scale(way, 0.5f)), v3_length(way) / 2 + 2 * EPSILON};
    leaf_walk walk;
    walk_begin(&walk, root, ALL_FACES);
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
