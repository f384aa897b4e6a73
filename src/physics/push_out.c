// Freeing a body that was put inside a mesh [placement_insert].
#include "physics/bsp.h"
#include "physics/sweep.h"

enum {
    MOST_ROUNDS = 20
};

typedef struct {
    sphere ball;
    float radius; // Chooses the children, and doubles while no polygon is found to blame.
    bool buried;
    const polygon *culprit; // Kept from round to round.
} inquiry;

static bool is_stuck_in_leaf(const bsp_node *leaf, inquiry *q, bool center_counts) {
    q->buried |= leaf->solid && center_counts;
    for (uint32_t i = 0; node_in_reach(leaf, q->ball) && i < leaf->polygon_count; i++)
        if (polygon_overlaps(leaf->polygons[i], q->ball)) {
            q->culprit = leaf->polygons[i];
            return true;
        }
    return q->buried;
}

// A shallow overlap below a straddled node answers no, and is left to the search for room.
static bool is_stuck(const bsp_node *node, inquiry *q, bool center_counts) {
    if (!node)
        return false;
    if (node->polygon_count > 0)
        return is_stuck_in_leaf(node, q, center_counts);
    if (!node_in_reach(node, q->ball))
        return false;
    float height = plane_distance(node->plane, q->ball.center), clear = q->radius - EPSILON;
    if (height >= clear || height <= -clear)
        return is_stuck(height >= clear ? node->positive : node->negative, q, center_counts);
    is_stuck(height <= 0 ? node->negative : node->positive, q, center_counts);
    if (q->culprit)
        return q->buried;
    return is_stuck(height <= 0 ? node->positive : node->negative, q, false);
}

verdict push_out_of_mesh(sweep *s, const placed_mesh *placed, const sphere spheres[2],
                         bool center_counts) {
    sphere freed[2] = {spheres[FOOT], spheres[HEAD]};
    inquiry q = {.radius = spheres[FOOT].radius};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        q.buried = false;
        bool stuck = false;
        for (uint32_t i = 0; i < s->shape->sphere_count && !stuck; i++) {
            q.ball = freed[i];
            stuck = is_stuck(placed->mesh->root, &q, center_counts);
        }
        if (!stuck && round == 0)
            return OK;
        if (!stuck) {
            vec3 total = v3_sub(freed[FOOT].center, spheres[FOOT].center);
            shift(s, quat_rotate(placed->frame.rotation, total));
            return ADJUSTED;
        }
        if (!q.culprit) {
            q.radius *= 2;
            continue;
        }
        float height = plane_distance(q.culprit->plane, q.ball.center);
        bool deeper = center_counts && (q.buried || height <= 0) && !rules_of(s)->free_buried;
        vec3 push = v3_scale(q.culprit->plane.normal, (deeper ? -q.radius : q.radius) - height);
        freed[FOOT].center = v3_add(freed[FOOT].center, push);
        freed[HEAD].center = v3_add(freed[HEAD].center, push);
    }
    return COLLIDED;
}
