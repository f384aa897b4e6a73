#include "physics/nearby.h"

#include "physics/bsp.h"

typedef struct {
    four_points low, high;
} four_queries;

static unsigned boxes_met(const four_boxes *b, const four_queries *q) {
    return lane_bits((b->low.x > q->high.x) | (b->high.x < q->low.x) | (b->low.y > q->high.y) |
                     (b->high.y < q->low.y) | (b->low.z > q->high.z) | (b->high.z < q->low.z)) ^
           15;
}

static four_queries around(lanes center, float radius) {
    return (four_queries){four_of(center - each(radius)), four_of(center + each(radius))};
}

// The test of the planes is the very one with which polygon_overlaps begins.
static ALWAYS_INLINE unsigned planes_cut(const face_group *group, four_points center,
                                         float radius) {
    return lane_bits(lanes_abs(four_distances(&group->planes, center)) <= each(radius - EPSILON));
}

static NEVER_INLINE bool overlaps_one_of(const face_group *group, unsigned faces, lanes center,
                                         float radius) {
    four_queries query = around(center, radius);
    for (faces &= boxes_met(&group->bounds, &query); faces; faces &= faces - 1)
        if (polygon_overlaps(group->polygons[__builtin_ctz(faces)],
                             (sphere){vec3_of(center), radius}))
            return true;
    return false;
}

typedef struct {
    const wide *centers;
    const float *radii;
    bool both;
} touch_query;

static ALWAYS_INLINE bool touches_group(const face_group *group, touch_query q) {
    unsigned foot = planes_cut(group, four_of(q.centers[0].all), q.radii[0]);
    unsigned head = q.both ? planes_cut(group, four_of(q.centers[1].all), q.radii[1]) : 0;
    return RARELY(foot | head) &&
           ((foot && overlaps_one_of(group, foot, q.centers[0].all, q.radii[0])) ||
            (head && overlaps_one_of(group, head, q.centers[1].all, q.radii[1])));
}

static ALWAYS_INLINE bool touches_cluster(const mesh *shape, touch_query q) {
    lanes other = q.centers[q.both].all;
    lanes reach =
        lanes_abs(other - q.centers[0].all) * 0.5f + max_float(q.radii[0], q.radii[q.both]);
    lanes middle = (other + q.centers[0].all) * 0.5f;
    four_queries query = {four_of(middle - reach), four_of(middle + reach)};
    for (uint32_t i = 0; i < shape->group_count; i += 4)
        for (unsigned met = boxes_met(&shape->clusters[i / 4], &query); met; met &= met - 1)
            if (touches_group(&shape->groups[i + (uint32_t)__builtin_ctz(met)], q))
                return true;
    return false;
}

static ALWAYS_INLINE bool touches(const mesh *shape, touch_query q) {
    if (!shape->groups)
        return shape->root != NULL;
    if (shape->clusters)
        return touches_cluster(shape, q);
    for (uint32_t i = 0; i < shape->group_count; i++)
        if (touches_group(&shape->groups[i], q))
            return true;
    return false;
}

bool mesh_may_touch(const mesh *shape, const wide centers[2], const float radii[2], bool both) {
    return both ? touches(shape, (touch_query){centers, radii, true})
                : touches(shape, (touch_query){centers, radii, false});
}
