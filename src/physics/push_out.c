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
    bool retail;
    const polygon *culprit; // ACE keeps it from round to round.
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
    bool behind = q->retail ? height < 0 : height <= 0;
    is_stuck(behind ? node->negative : node->positive, q, center_counts);
    if (q->culprit)
        return q->buried;
    return is_stuck(behind ? node->positive : node->negative, q, false);
}

// In the client being buried and being behind each flip the side, so a centre inside a wall comes
// out at its front. In ACE either one is enough, which drives that centre deeper.
static bool leaves_by_the_back(const inquiry *q, float height) {
    bool behind = height <= 0;
    return q->retail ? q->buried != behind : q->buried || behind;
}

verdict push_out_of_mesh(sweep *s, const placed_mesh *placed, const sphere spheres[2],
                         bool center_counts) {
    sphere freed[2] = {spheres[FOOT], spheres[HEAD]};
    inquiry q = {.radius = spheres[FOOT].radius, .retail = rules_of(s)->free_buried};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        // Find a polygon to blame, in a wider search each time that there is none.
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
        // Push both spheres until the stuck one is tangent to it.
        float height = plane_distance(q.culprit->plane, q.ball.center);
        float target = center_counts && leaves_by_the_back(&q, height) ? -q.radius : q.radius;
        vec3 push = v3_scale(q.culprit->plane.normal, target - height);
        freed[FOOT].center = v3_add(freed[FOOT].center, push);
        freed[HEAD].center = v3_add(freed[HEAD].center, push);
        if (q.retail) {
            q.culprit = NULL;
            q.radius = spheres[FOOT].radius;
        }
    }
    return COLLIDED;
}
