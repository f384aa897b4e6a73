// The commonest moves, without the sweep: one sub-step over open terrain, across a room's floor,
// or through the air.
//
// With nothing else touched, the sweep's passes come down to finding the ground, and this does the
// same sums in the same order. At any doubt it gives up before it has changed anything.
#include "physics/bsp.h"
#include "physics/nearby.h"
#include "physics/sweep.h"
#include "world/layer.h"

typedef struct {
    const acd_view *view;
    const mover *mover;
    const cell *cell;
    lanes origin;
    float foot_z; // It rounds apart from the origin.
    float arms[2];
    // After a step down, the sweep checks the fit, which also asks if a centre is inside a wall.
    bool fitting;
    plane contact;
} stride;

static ALWAYS_INLINE void raise_by(stride *s, float lift) {
    s->origin += (lanes){0, 0, lift, 0};
    s->foot_z += lift;
}

static ALWAYS_INLINE lanes local_center(const stride *s, const placed_mesh *placed, int which) {
    return placed_in_lanes(placed, s->origin + (lanes){0, 0, s->arms[which], 0}) *
           placed->inverse_scale;
}

static NEVER_INLINE bool is_clear_of_mesh(const stride *s, const placed_mesh *placed,
                                          bool touch_known) {
    const sphere *spheres = s->mover->shape.spheres;
    const wide centers[2] = {{local_center(s, placed, FOOT)}, {local_center(s, placed, HEAD)}};
    const float radii[2] = {spheres[FOOT].radius * placed->inverse_scale,
                            spheres[HEAD].radius * placed->inverse_scale};
    return placed->block == block_of(s->cell->id) &&
           (touch_known || !mesh_may_touch(placed->mesh, centers, radii, true)) &&
           !(s->fitting && (bsp_may_bury(placed->mesh, centers[FOOT].all) ||
                            bsp_may_bury(placed->mesh, centers[HEAD].all)));
}

static ALWAYS_INLINE bool is_clear_of_part(const stride *s, const placed_mesh *placed,
                                           box_query reach) {
    bool apart = placed->block == block_of(s->cell->id) && is_apart(reach, &placed->extent);
    return (apart && !s->fitting) || is_clear_of_mesh(s, placed, apart);
}

static NEVER_INLINE bool is_clear_of(const stride *s, const obstacle *object, box_query reach) {
    if (object->id != 0 && object->id == s->mover->id)
        return true;
    bool clear =
        object->shape == SHAPE_MESHES && !((object->state | s->mover->state) & ACD_STATE_ETHEREAL);
    for (uint32_t i = 0; clear && i < object->shape_count; i++)
        clear = is_clear_of_part(s, &object->meshes[i], reach);
    return clear;
}

static ALWAYS_INLINE bool is_clear_of_list(const stride *s, const listing *list, size_t count,
                                           box_query reach) {
    for (const listing *end = list + count; list < end; list++)
        if (RARELY(!is_apart(reach, &list->bounds)) && !is_clear_of(s, list->obstacle, reach))
            return false;
    return true;
}

static ALWAYS_INLINE bool is_clear_of_objects(const stride *s, const cell *in, box_query reach) {
    const layer_cell *added = layer_cell_of(s->view->layer, in->id);
    return (!in->object_count || is_clear_of_list(s, in->objects, in->object_count, reach)) &&
           (!added || is_clear_of_list(s, added->listings.items, added->listings.count, reach));
}

static ALWAYS_INLINE lanes middle_of(const stride *s) {
    return s->origin + (lanes){0, 0, s->mover->shape.middle, 0};
}

static ALWAYS_INLINE lanes extent_of(const stride *s) {
    return s->mover->shape.girth + (lanes){0, 0, s->mover->shape.half_height, 0};
}

// ---- Outdoors

static ALWAYS_INLINE bool is_clear_in_land(const stride *s, const cell *land) {
    lanes middle = middle_of(s), extent = extent_of(s);
    box_query reach = box_query_of(middle - extent, middle + extent);
    const building *house = land->land.building;
    extent += s->mover->shape.girth * ENTRANCE_SLACK;
    return is_clear_of_objects(s, land, reach) &&
           (!house ||
            (!entrance_may_be_near(house, box_query_of(middle - extent, middle + extent)) &&
             (is_apart(reach, &house->bounds) || is_clear_of_part(s, &house->shell, reach))));
}

// The other land cells have no say about the ground, but may hold objects.
static NEVER_INLINE bool is_clear_across_border(const stride *s) {
    lanes low = (s->origin - extent_of(s)) / CELL_SIZE,
          high = (s->origin + extent_of(s)) / CELL_SIZE;
    if ((lane_bits((low > 0) & (high < CELLS_PER_SIDE)) & 3) != 3)
        return false;
    for (int x = (int)low[0]; x <= (int)high[0]; x++)
        for (int y = (int)low[1]; y <= (int)high[1]; y++) {
            const cell *land = &s->view->near.home->land[x * CELLS_PER_SIDE + y];
            if (land->house || !is_clear_in_land(s, land))
                return false;
        }
    return true;
}

static ALWAYS_INLINE bool is_clear_outdoors(const stride *s) {
    const float half = CELL_SIZE / 2;
    const terrain_cell *ground = &s->cell->land.ground;
    lanes off_center = lanes_abs(s->origin - (lanes){ground->west, ground->south, 0, 0} - half);
    if ((lane_bits(off_center + s->mover->shape.girth < half) & 3) == 3)
        return is_clear_in_land(s, s->cell);
    return (lane_bits(off_center < half - 0.01f) & 3) == 3 && is_clear_across_border(s);
}

static ALWAYS_INLINE float height_over(const stride *s, float water) {
    float bottom = s->foot_z - s->mover->shape.spheres[FOOT].radius;
    return plane_distance(s->contact, v3(s->origin[0], s->origin[1], bottom)) + water;
}

static ALWAYS_INLINE bool cross_terrain(stride *s, bool grounded) {
    const terrain_cell *ground = &s->cell->land.ground;
    const plane *triangle = terrain_triangle(ground, s->origin[0], s->origin[1]);
    if (!triangle || s->cell->land.open_sea)
        return false;
    s->contact = *triangle;
    float water = terrain_water_depth(ground, s->origin[0], s->origin[1]);
    float height = height_over(s, water), depth = 0;
    if (height > EPSILON) {
        if (!is_clear_outdoors(s))
            return false;
        if (!grounded)
            return true;
        depth = descent_for(&s->mover->shape, s->mover->shape.step_down).depth;
        raise_by(s, -depth);
        s->fitting = true;
        height = height_over(s, water);
    }
    if (!(grounded && triangle->normal.z >= FLOOR_Z && height <= EPSILON))
        return false;
    if (height < -EPSILON) {
        float sunk = height / triangle->normal.z, share = s->fitting ? 1 - (-1 / depth) * sunk : 0;
        raise_by(s, -sunk);
        if (!(share < 1 && share >= -0.1f && height_over(s, water) >= -EPSILON))
            return false;
    }
    return is_clear_outdoors(s);
}

// ---- Indoors

static ALWAYS_INLINE bool is_clear_indoors(const stride *s, bool touch_known) {
    const mover_shape *shape = &s->mover->shape;
    lanes middle = middle_of(s), extent = extent_of(s);
    capsule body = {four_of(middle), each(shape->half_height), each(shape->girth)};
    return (touch_known || !opening_may_be_near(s->cell, &body)) &&
           room_contains_lanes(s->cell, (lanes){s->origin[0], s->origin[1], s->foot_z, 0}) &&
           is_clear_of_objects(s, s->cell, box_query_of(middle - extent, middle + extent)) &&
           is_clear_of_mesh(s, &s->cell->room.walls, touch_known);
}

static NEVER_INLINE bool cross_room(stride *s, bool grounded) {
    const placed_mesh *walls = &s->cell->room.walls;
    const mover_shape *shape = &s->mover->shape;
    if (!quat_is_upright(walls->frame.rotation) || !is_clear_indoors(s, false))
        return false;
    if (!grounded)
        return true;
    float first_z = s->origin[2], depth = descent_for(shape, shape->step_down).depth;
    raise_by(s, -depth);
    sphere foot = {vec3_of(local_center(s, walls, FOOT)), shape->spheres[FOOT].radius};
    bsp_lift lift = {foot, 1, v3(0, 0, -depth), v3(0, 0, 1), FLOOR_Z, NULL};
    bsp_find_ground(walls->mesh->root, &lift);
    float half = foot.radius * 0.5f;
    if (!lift.polygon || !polygon_is_under(lift.polygon, lift.ball.center, lift.up, half * half))
        return false;
    vec3 raised = lift_in_world(walls, foot.center, lift.ball.center);
    raise_by(s, raised.z);
    s->contact = plane_in_world(walls, lift.polygon, s->cell->id);
    s->fitting = true;
    return raised.x == 0 && raised.y == 0 && s->contact.normal.z >= FLOOR_Z &&
           is_clear_indoors(s, s->origin[2] == first_z);
}

// ---- The move

static ALWAYS_INLINE bool may_stride(const acd_view *view, const mover *m, quat turning_to) {
    return m->shape.on_axis && m->shape.free_heading && quat_is_upright(turning_to) &&
           !(m->flags & (MOVER_SLIDING | MOVER_WEDGED)) && m->state & ACD_STATE_GRAVITY &&
           !view->probe && !view->no_shortcuts;
}

bool mover_stride(const acd_view *view, mover *m, const cell *in, const frame *goal) {
    if (!may_stride(view, m, goal->rotation))
        return false;
    bool grounded = m->flags & MOVER_CONTACT && v3_dot(m->velocity, m->contact.normal) <= EPSILON;
    vec3 from = m->position.origin, step = v3_sub(goal->origin, from);
    const sphere *spheres = m->shape.spheres;
    float radius = spheres[FOOT].radius;
    if (grounded != ((m->flags & MOVER_ON_WALKABLE) != 0) ||
        !(v3_length_sq(step) < radius * radius * 0.999f))
        return false;
    quat q = quat_normalize(goal->rotation);
    lanes arms = turned_heights(q, (lanes){spheres[FOOT].center.z, spheres[HEAD].center.z, 0, 0});
    stride s = {view,
                m,
                in,
                lanes_of(from),
                from.z + arms[FOOT],
                {arms[FOOT], arms[HEAD]},
                .fitting = false};
    if (grounded) {
        if (block_of(m->contact_cell ^ in->id) || m->contact_cell == 0)
            return false;
        step = along_ground(step, m->contact);
        if (!(m->flags & MOVER_IN_WATER))
            raise_by(&s, clearing_lift(m->contact, v3(from.x, from.y, s.foot_z), radius));
    }
    s.origin += lanes_of(step);
    s.foot_z += step.z;
    // Such a move is certainly not too short, and does not end in the same place.
    bool gets_on = v3_flat_length_sq(step) > 1e-6f || (!grounded && fabsf(step.z) > 1e-3f);
    bool indoors = id_is_room(in->id);
    if (!gets_on || (lane_bits(lanes_abs(s.origin) < 1000) & 7) != 7 ||
        !(indoors ? cross_room(&s, grounded) : cross_terrain(&s, grounded)))
        return false;
    m->position.origin = vec3_of(s.origin);
    m->position.rotation = q;
    m->contact = grounded ? s.contact : (plane){.d = 0};
    m->contact_cell = grounded ? in->id : 0;
    m->sliding_normal = v3(0, 0, 0);
    set_flag(&m->flags, MOVER_CONTACT, grounded);
    set_flag(&m->flags, MOVER_IN_WATER, grounded && !indoors && in->land.ground.wet);
    mover_set_walkable(m, grounded);
    return true;
}
