// Proofs that a walk of a tree, or a whole pass over the cells, would find nothing new.
#include "physics/nearby.h"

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

static four_queries around(lanes center, lanes reach) {
    return (four_queries){four_of(center - reach), four_of(center + reach)};
}

// The test of the planes is the very one with which polygon_overlaps begins.
static ALWAYS_INLINE unsigned planes_cut(const face_group *group, four_points center,
                                         float radius) {
    return lane_bits(lanes_abs(four_distances(&group->planes, center)) <= each(radius - EPSILON));
}

static ALWAYS_INLINE unsigned boxes_reached(const four_boxes *b, four_points at, float radius) {
    // Along each axis, how far outside the box it is, as a negative number.
    four_points way = {lanes_min(lanes_min(at.x - b->low.x, b->high.x - at.x), each(0)),
                       lanes_min(lanes_min(at.y - b->low.y, b->high.y - at.y), each(0)),
                       lanes_min(lanes_min(at.z - b->low.z, b->high.z - at.z), each(0))};
    return lane_bits(four_dots(way, way) > radius * radius) ^ 15;
}

static NEVER_INLINE bool overlaps_one_of(const face_group *group, unsigned faces, lanes center,
                                         float radius) {
    for (; faces; faces &= faces - 1)
        if (polygon_overlaps(group->polygons[first_bit(faces)], (sphere){vec3_of(center), radius}))
            return true;
    return false;
}

static ALWAYS_INLINE bool sphere_touches(const face_group *group, unsigned faces, lanes center,
                                         float radius) {
    faces &= planes_cut(group, four_of(center), radius);
    if (RARELY(faces))
        faces &= boxes_reached(&group->bounds, four_of(center), radius);
    return RARELY(faces) && overlaps_one_of(group, faces, center, radius);
}

// A bit for each of four groups, from `first`, that may have a polygon in the box.
static ALWAYS_INLINE unsigned groups_met(const mesh *shape, uint32_t first, four_queries query) {
    static_assert(MOST_GROUPS_WITHOUT_CLUSTERS <= 4, "a small mesh is one cluster");
    return shape->clusters ? boxes_met(&shape->clusters[first / 4], &query)
                           : (1u << shape->group_count) - 1;
}

static ALWAYS_INLINE mesh_touch touch_groups(const mesh *shape, uint32_t end, const wide centers[2],
                                             const float radii[2]) {
    // One box holds both spheres.
    lanes foot = centers[FOOT].all, head = centers[HEAD].all, middle = (head + foot) * 0.5f;
    lanes reach = lanes_abs(head - foot) * 0.5f + max_float(radii[FOOT], radii[HEAD]);
    mesh_touch found = TOUCHES_NOTHING;
    for (uint32_t i = 0; i < end; i += 4)
        for (unsigned met = groups_met(shape, i, around(middle, reach)); met; met &= met - 1) {
            const face_group *group = &shape->groups[i + first_bit(met)];
            if (sphere_touches(group, 15, foot, radii[FOOT]))
                return TOUCHES_ANYTHING;
            if (found == TOUCHES_NOTHING && sphere_touches(group, 15, head, radii[HEAD]))
                found = TOUCHES_HEAD_ONLY;
        }
    return found;
}

NEVER_INLINE mesh_touch mesh_may_touch(const mesh *shape, const wide centers[2],
                                       const float radii[2]) {
    if (!shape->groups)
        return shape->root ? TOUCHES_ANYTHING : TOUCHES_NOTHING;
    // A small mesh gets code of its own, which needs no box.
    return shape->clusters ? touch_groups(shape, shape->group_count, centers, radii)
                           : touch_groups(shape, 1, centers, radii);
}

NEVER_INLINE bool mesh_may_hold(const placed_mesh *placed, lanes center, float radius,
                                float allowance) {
    const mesh *shape = placed->mesh;
    if (!shape->groups)
        return shape->root != NULL;
    four_points up = four_of(placed->axes.z);
    for (uint32_t i = 0; i < shape->group_count; i += 4)
        for (unsigned met = groups_met(shape, i, around(center, each(radius))); met;
             met &= met - 1) {
            const face_group *group = &shape->groups[i + first_bit(met)];
            four_points normals = {group->planes.x, group->planes.y, group->planes.z};
            if (sphere_touches(group, lane_bits(four_dots(up, normals) > allowance), center,
                               radius))
                return true;
        }
    return false;
}

// ---- A lone floor

enum {
    MOST_NEAR_FLOORS = 8
};

typedef struct {
    uint32_t count;
    const polygon *polygons[MOST_NEAR_FLOORS + 4];
} floor_list;

// False if there are too many.
static ALWAYS_INLINE bool list_floors(const mesh *shape, const four_queries *query, float allowance,
                                      floor_list *list) {
    list->count = 0;
    for (uint32_t i = 0; i < shape->group_count; i += 4)
        for (unsigned met = groups_met(shape, i, *query); met; met &= met - 1) {
            const face_group *group = &shape->groups[i + first_bit(met)];
            unsigned faces = lane_bits(group->planes.z > allowance);
            for (faces = faces ? faces & boxes_met(&group->bounds, query) : 0; faces;
                 faces &= faces - 1)
                list->polygons[list->count++] = group->polygons[first_bit(faces)];
            if (list->count > MOST_NEAR_FLOORS)
                return false;
        }
    return true;
}

static ALWAYS_INLINE bool is_sure_overlap(const polygon *face, lanes center, float radius) {
    lanes normal = lanes_at(&face->plane);
    float height = wide_dot(normal, center) + face->plane.d;
    return face->always_reached && fabsf(height) <= radius - SURE_OVERLAP &&
           !is_beyond_an_edge(face, face->edge_count, center - normal * height);
}

bool mesh_find_lone_floor(const mesh *shape, bsp_lift *lift) {
    const sphere ball = lift->ball;
    const lanes center = lanes_at(&lift->ball);
    // The floors that the sphere could meet, from here to where a lift could take it.
    const float radius = ball.radius, drop = -lift->movement.z, highest_lift = drop + 0.2f;
    four_queries query = around(center, each(radius));
    query.high.z += highest_lift;
    floor_list floors;
    bool is_listed = shape->groups && list_floors(shape, &query, lift->allowance, &floors);
    if (!is_listed || !(radius <= SURE_RADIUS && drop > 0))
        return false;
    // It may overlap only one of them, which a walk of the tree is sure to come to.
    const polygon *floor = NULL;
    for (uint32_t i = 0; i < floors.count; i++)
        if (!floor && is_sure_overlap(floors.polygons[i], center, radius))
            floor = floors.polygons[i];
        else if (polygon_overlaps(floors.polygons[i], ball))
            return false;
    if (!floor)
        return true;
    // The lift must clear that one, and not carry it into another.
    bsp_lift lifted = {ball, lift->share, v3(0, 0, -drop), lift->up, lift->allowance};
    lift_onto(floor, &lifted);
    float rise = lifted.ball.center.z - ball.center.z;
    bool is_clear = fabsf(plane_distance(floor->plane, lifted.ball.center)) > radius - EPSILON;
    if (!(rise > 0 && rise < highest_lift) || !is_clear)
        return false;
    for (uint32_t i = 0; i < floors.count; i++)
        if (floors.polygons[i] != floor && polygon_overlaps(floors.polygons[i], lifted.ball))
            return false;
    *lift = lifted;
    return true;
}

// ---- A quiet pass

void quiet_watch(sweep *s) {
    s->is.watching = s->is.mode == MODE_MOVE && s->is.grounded && !s->is.descending &&
                     !s->is.probing && !s->is.landing && s->shortcuts && !s->view->probe;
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
