// Proofs that a walk of a tree, or a whole pass over the cells, would find nothing new.
#include "physics/nearby.h"

#include "physics/bsp.h"
#include "physics/sweep.h"

// ---- Touching a mesh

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

NEVER_INLINE bool mesh_may_touch(const mesh *shape, const wide centers[2], const float radii[2],
                                 bool both) {
    return both ? touches(shape, (touch_query){centers, radii, true})
                : touches(shape, (touch_query){centers, radii, false});
}

// ---- A lone floor

enum {
    MOST_NEAR_FLOORS = 8
};

typedef struct {
    uint32_t count;
    const polygon *polygons[MOST_NEAR_FLOORS + 4];
} floor_list;

static ALWAYS_INLINE bool list_floors_of(const face_group *group, const four_queries *query,
                                         float allowance, floor_list *list) {
    unsigned faces = lane_bits(group->planes.z > allowance);
    for (faces = faces ? faces & boxes_met(&group->bounds, query) : 0; faces; faces &= faces - 1)
        list->polygons[list->count++] = group->polygons[__builtin_ctz(faces)];
    return list->count <= MOST_NEAR_FLOORS;
}

static ALWAYS_INLINE bool list_floors(const mesh *shape, const four_queries *query, float allowance,
                                      floor_list *list) {
    list->count = 0;
    for (uint32_t i = 0; !shape->clusters && i < shape->group_count; i++)
        if (!list_floors_of(&shape->groups[i], query, allowance, list))
            return false;
    for (uint32_t i = 0; shape->clusters && i < shape->group_count; i += 4)
        for (unsigned met = boxes_met(&shape->clusters[i / 4], query); met; met &= met - 1)
            if (!list_floors_of(&shape->groups[i + (uint32_t)__builtin_ctz(met)], query, allowance,
                                list))
                return false;
    return shape->groups != NULL;
}

static ALWAYS_INLINE bool is_sure_overlap(const polygon *face, lanes center, float radius) {
    lanes normal = lanes_at(&face->plane);
    float height = wide_dot(normal, center) + face->plane.d;
    return face->always_reached && fabsf(height) <= radius - SURE_OVERLAP &&
           !is_beyond_an_edge(face, center - normal * height);
}

bool mesh_find_lone_floor(const mesh *shape, lanes center, float radius, float drop,
                          float allowance, lone_floor *found) {
    const float highest_lift = drop + 0.2f;
    four_queries query = around(center, radius);
    query.high.z += highest_lift;
    floor_list floors;
    if (!(radius <= SURE_RADIUS && drop > 0) || !list_floors(shape, &query, allowance, &floors))
        return false;
    const sphere ball = {vec3_of(center), radius};
    const polygon *floor = NULL;
    for (uint32_t i = 0; i < floors.count; i++)
        if (!floor && is_sure_overlap(floors.polygons[i], center, radius))
            floor = floors.polygons[i];
        else if (polygon_overlaps(floors.polygons[i], ball))
            return false;
    found->polygon = floor;
    if (!floor)
        return true;
    bsp_lift lift = {ball, found->share, v3(0, 0, -drop)};
    lift_onto(floor, &lift);
    float lifted = lift.ball.center.z - ball.center.z;
    if (!(lifted > 0 && lifted < highest_lift) ||
        !(fabsf(plane_distance(floor->plane, lift.ball.center)) > radius - EPSILON))
        return false;
    for (uint32_t i = 0; i < floors.count; i++)
        if (floors.polygons[i] != floor && polygon_overlaps(floors.polygons[i], lift.ball))
            return false;
    found->center_z = lift.ball.center.z;
    found->share = lift.share;
    found->is_under = floor->level;
    return true;
}

// ---- A quiet pass

void quiet_watch(sweep *s) {
    s->is.watching = s->is.mode == MODE_MOVE && s->is.grounded && !s->is.descending &&
                     !s->is.probing && s->shortcuts && !s->view->probe;
    if (s->is.watching) {
        s->is.was_quiet = false;
        s->quiet.mesh_count = 0;
    }
}

void quiet_note_mesh(sweep *s, const placed_mesh *placed) {
    quiet_pass *quiet = &s->quiet;
    s->is.watching = s->is.watching && quiet->mesh_count < MOST_QUIET_MESHES;
    if (s->is.watching) {
        quiet->meshes[quiet->mesh_count].placed = placed;
        quiet->meshes[quiet->mesh_count++].is_shell = s->testing.surface == ACD_SURFACE_BUILDING;
    }
}

void quiet_remember(sweep *s, const cell *chosen) {
    if (!s->is.watching || chosen != s->trial.cell || s->list.hole_count > 0)
        return;
    s->is.was_quiet = true;
    s->is.watching = false;
    s->quiet.origin = s->trial.origin.all;
    s->quiet.foot = s->center[FOOT].all;
    s->quiet.head = s->center[HEAD].all;
    s->quiet.cell = chosen;
    s->quiet.near_room = s->is.near_room;
    s->quiet.list_count = s->list.count;
}

// Only a check of the fit asks something new: whether a centre is inside a wall.
static NEVER_INLINE bool may_be_buried(const sweep *s) {
    for (uint32_t i = 0; i < s->quiet.mesh_count; i++) {
        const placed_mesh *placed = s->quiet.meshes[i].placed;
        if (s->quiet.meshes[i].is_shell && s->quiet.near_room && s->is.near_room)
            continue;
        for (uint32_t k = 0; k < s->shape->sphere_count; k++)
            if (bsp_may_bury(placed->mesh, center_in_mesh(placed, &s->trial, (int)k)))
                return true;
    }
    return false;
}

bool quiet_is_repeated(const sweep *s) {
    const quiet_pass *quiet = &s->quiet;
    if (!s->is.was_quiet || s->is.climbing || s->is.probing || s->is.landing)
        return false;
    if (!all_three((s->trial.origin.all == quiet->origin) & (s->center[FOOT].all == quiet->foot) &
                   (s->center[HEAD].all == quiet->head)))
        return false;
    bool same_cells = s->trial.cell == quiet->cell && s->list.hole_count == 0 &&
                      s->list.count == quiet->list_count;
    return same_cells && !(s->is.mode == MODE_FIT && may_be_buried(s));
}
