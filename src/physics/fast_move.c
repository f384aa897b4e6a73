// A fast move's sub-steps, and the ground under each.
#include "physics/fast_move.h"

#include "physics/nearby.h"

static ALWAYS_INLINE void raise_by(fast_move *s, float lift) {
    s->origin += (lanes){0, 0, lift, lift};
}

// ---- Standing on a mesh

typedef enum {
    GROUND_MISSED,
    GROUND_FOUND,
    GROUND_DOUBTFUL,
} ground_search;

typedef struct {
    float depth, share; // As in the sweep.
    float from_z;
} step_down;

static ALWAYS_INLINE step_down begin_step_down(fast_move *s) {
    step_down way = {descent_for(&s->mover->shape, s->mover->shape.step_down).depth, 1,
                     s->origin[2]};
    raise_by(s, -way.depth);
    return way;
}

static NEVER_INLINE INLINE_CALLS ground_search come_down_on(fast_move *s, const placed_mesh *placed,
                                                            const step_down *way) {
    if (!placed->is_upright || !placed->is_regular)
        return GROUND_DOUBTFUL;
    lanes center = fast_move_center_in(s, placed, FOOT);
    float radius = s->mover->shape.spheres[FOOT].radius * placed->inverse_scale;
    float drop = way->depth * way->share * placed->inverse_scale;
    bsp_lift found = {{vec3_of(center), radius}, way->share, {0, 0, -drop}, {0, 0, 1}, FLOOR_Z};
    face_set floors;
    floors_touched(placed->mesh, center, radius, lanes_of(found.up), FLOOR_Z, &floors);
    bool is_lone = bsp_find_ground(placed->mesh, &floors, &found);
    const polygon *face = found.polygon;
    if (!face)
        return GROUND_MISSED;
    // The lift and the plane, as lift_in_world and plane_in_world give them.
    lanes rotation = lanes_at(&placed->frame.rotation), own = lanes_at(&face->plane);
    raise_by(s, turned_heights(quat_of(rotation), each(found.ball.center.z - center[2]))[0] *
                    placed->scale);
    lanes normal = wide_rotate_upright(rotation, own);
    lanes point = placed->origin + wide_rotate_upright(rotation, own * -face->plane.d);
    s->contact = (plane){vec3_of(normal), -wide_dot(normal, point) * placed->scale};
    s->in_water = false;
    s->fitting = true;
    s->touch_known = s->origin[2] == way->from_z;
    // A lone floor that is level is known to be under the lifted centre.
    float half = radius * 0.5f;
    bool is_under =
        (is_lone && face->level) || polygon_is_under(face, found.ball.center, found.up, half * half,
                                                     corners_under(&s->mover->rules));
    return is_under && normal[2] >= FLOOR_Z ? GROUND_FOUND : GROUND_DOUBTFUL;
}

static ground_search come_down_on_part(fast_move *s, const placed_mesh *placed,
                                       const step_down *way) {
    if (placed->block != block_of(s->cell->id))
        return GROUND_DOUBTFUL;
    if (is_apart(fast_move_reach(s), &placed->extent))
        return GROUND_MISSED;
    for (int i = FOOT; i <= HEAD; i++)
        if (meets_mesh_bounds(placed->mesh, vec3_of(fast_move_center_in(s, placed, i)),
                              s->mover->shape.spheres[i].radius * placed->inverse_scale))
            return come_down_on(s, placed, way);
    return GROUND_MISSED;
}

// The first that lifts the foot counts, so they are taken in the sweep's order.
static ground_search come_down_on_objects(fast_move *s, const step_down *way) {
    const cell *in = s->cell;
    const acd_rules *rules = &s->mover->rules;
    box_query reach = fast_move_reach(s);
    ground_search found =
        fast_move_is_clear_of_layer(s, in, reach) ? GROUND_MISSED : GROUND_DOUBTFUL;
    for (uint32_t i = 0; i < in->object_count && found == GROUND_MISSED; i++) {
        const listing *entry = &in->objects[rules->retail_shapes ? i : in->object_count - 1 - i];
        if (is_apart(reach, &entry->bounds) || !(entry->reach & reach_wanted(rules)))
            continue;
        const obstacle *object = entry->obstacle;
        if (fast_move_passes_beside(s, object))
            continue;
        if (object->shape != SHAPE_MESHES || (object->state | s->mover->state) & ACD_STATE_ETHEREAL)
            return GROUND_DOUBTFUL;
        for (uint32_t k = 0; k < object->shape_count && found == GROUND_MISSED; k++)
            found = come_down_on_part(s, &object->meshes[k], way);
    }
    return found;
}

// ---- One sub-step

static NEVER_INLINE bool cross_room(fast_move *s) {
    if (!fast_move_is_clear_indoors(s))
        return false;
    if (!s->grounded)
        return true;
    // A walker steps down to the floor or the furniture, and must fit there too.
    step_down way = begin_step_down(s);
    ground_search found = come_down_on(s, &s->cell->room.walls, &way);
    if (found == GROUND_MISSED)
        found = come_down_on_objects(s, &way);
    return found == GROUND_FOUND && fast_move_is_clear_indoors(s);
}

static NEVER_INLINE ground_search come_down_outdoors(fast_move *s, step_down way) {
    const land_cell *land = &s->cell->land;
    ground_search found = GROUND_MISSED;
    for (uint32_t i = 0; i < land->building_count && found == GROUND_MISSED; i++) {
        if (!(land->buildings[i].reach & reach_wanted(&s->mover->rules)))
            continue;
        const building *house = land->buildings[i].building;
        if (!house)
            return GROUND_DOUBTFUL;
        if (house->shell.mesh->root && !is_apart(fast_move_reach(s), &house->bounds))
            found = come_down_on_part(s, &house->shell, &way);
    }
    return found == GROUND_MISSED ? come_down_on_objects(s, &way) : found;
}

static ALWAYS_INLINE float height_over(const fast_move *s, const plane *triangle, float water) {
    float bottom = s->origin[3] - s->mover->shape.spheres[FOOT].radius;
    return plane_distance(*triangle, v3(s->origin[0], s->origin[1], bottom)) + water;
}

// Lifts a foot that is below the terrain. False if the sweep would not simply accept that.
static ALWAYS_INLINE bool rise_to(fast_move *s, const plane *triangle, float water, float height,
                                  step_down *way) {
    float sunk = height / triangle->normal.z;
    way->share = way->depth > 0 ? 1 - (-1 / way->depth) * sunk : 0;
    raise_by(s, -sunk);
    return way->share < 1 && way->share >= -0.1f && height_over(s, triangle, water) >= -EPSILON;
}

static ALWAYS_INLINE bool cross_terrain(fast_move *s) {
    const terrain_cell *ground = &s->cell->land.ground;
    const plane *triangle = terrain_triangle(ground, s->origin[0], s->origin[1]);
    if (RARELY(!triangle || s->cell->land.open_sea))
        return false;
    float water = terrain_water_depth(ground, s->origin[0], s->origin[1]);
    float height = height_over(s, triangle, water);
    step_down way = {0};
    // Above the terrain, the way must be clear before a walker steps down.
    if (height > EPSILON) {
        if (!fast_move_is_clear_outdoors(s))
            return false;
        if (!s->grounded)
            return true;
        way = begin_step_down(s);
        height = height_over(s, triangle, water);
    }
    // The terrain lifts the foot back, and then a mesh may lift it farther.
    if (!(s->grounded && triangle->normal.z >= FLOOR_Z))
        return false;
    bool has_risen = height < -EPSILON ? rise_to(s, triangle, water, height, &way) : true;
    if (!has_risen)
        return false;
    ground_search found = RARELY(s->beside_mesh) ? come_down_outdoors(s, way) : GROUND_MISSED;
    if (found == GROUND_MISSED) {
        s->contact = *triangle;
        s->in_water = ground->wet;
        s->fitting = way.depth > 0;
        return height <= EPSILON && fast_move_is_clear_outdoors(s);
    }
    return found == GROUND_FOUND && height_over(s, triangle, water) > EPSILON &&
           fast_move_is_clear_outdoors(s);
}

// `step` is already turned along the ground and the obstacle.
static ALWAYS_INLINE bool take_sub_step(fast_move *s, lanes step) {
    const float start_z = s->origin[2];
    s->near_object = s->beside_mesh = s->fitting = s->touch_known = false;
    s->origin = (lanes){s->origin[0], s->origin[1], s->origin[2], s->origin[2] + s->arms[FOOT]};
    if (USUALLY(s->grounded && !s->in_water)) {
        vec3 foot = v3(s->origin[0], s->origin[1], s->origin[3]);
        float lift = clearing_lift(s->contact, foot, s->mover->shape.spheres[FOOT].radius);
        if (lift != 0)
            raise_by(s, lift);
    }
    s->origin += (lanes){step[0], step[1], step[2], step[2]};
    // Such a move is certainly not too short, and does not end in the same place.
    unsigned far_enough = lane_bits(lanes_abs(step) > 1e-3f) & (s->grounded ? 3 : 7);
    if (RARELY(!far_enough || lane_bits(lanes_abs(s->origin) < 1000) != 15))
        return false;
    bool is_across = id_is_room(s->cell->id) ? cross_room(s) : cross_terrain(s);
    if (!is_across)
        return false;
    // With a level part of up to one radius, only a rise or drop of over another can skip a face.
    return USUALLY(fabsf(s->origin[2] - start_z) < s->mover->shape.spheres[FOOT].radius) ||
           !s->mover->rules.unstick;
}

static ALWAYS_INLINE lanes bent(const fast_move *s, lanes step) {
    return USUALLY(s->grounded) ? along_ground(step, &s->contact) : step;
}

// ---- The move

static NEVER_INLINE bool take_sub_steps(fast_move *s, lanes whole, vec3 *wall, bool *obstructed) {
    const mover *m = s->mover;
    float radii = v3_length(vec3_of(whole)) / m->shape.spheres[FOOT].radius;
    if (!(radii <= MOST_SUB_STEPS))
        return false;
    int count = sub_steps_for(radii);
    lanes step = count > 1 ? whole * (1 / (float)count) : whole;
    s->several = count > 1;
    if (m->flags & MOVER_SLIDING) {
        *wall = unit_or_zero(m->sliding_normal);
        *obstructed = v3_dot(vec3_of(step), *wall) < 0;
    }
    // Indoors, a move that is turned along one wall mostly meets it again, or the next.
    if (*obstructed && id_is_room(s->cell->id))
        return false;
    // Only the first is turned along the obstacle, since none may touch it.
    const vec3 *ground = s->grounded ? &s->contact.normal : NULL;
    lanes first =
        *obstructed ? lanes_of(along_obstacle(vec3_of(step), *wall, ground)) : bent(s, step);
    bool is_clear = true;
    for (int i = 0; i < count && is_clear; i++)
        is_clear = take_sub_step(s, i == 0 ? first : bent(s, step));
    return is_clear;
}

static ALWAYS_INLINE bool may_move_fast(const acd_view *view, const mover *m, lanes turning_to) {
    return m->shape.on_axis && m->shape.free_heading && wide_is_upright(turning_to) &&
           !(m->flags & MOVER_WEDGED) && m->state & ACD_STATE_GRAVITY && !view->probe &&
           !view->no_shortcuts;
}

static ALWAYS_INLINE void commit_fast_move(const fast_move *s, mover *m, lanes rotation,
                                           vec3 wall) {
    m->position.origin = vec3_of(s->origin);
    m->position.rotation = quat_of(rotation);
    m->sliding_normal = wall;
    m->flags &= ~(uint32_t)(MOVER_CONTACT | MOVER_IN_WATER | MOVER_SLIDING);
    if (USUALLY(s->grounded)) {
        m->contact = s->contact;
        m->contact_cell = s->cell->id;
        m->flags |= MOVER_CONTACT | (s->in_water ? MOVER_IN_WATER : 0);
        mover_set_walkable(m, true);
    } else {
        m->contact = (plane){.d = 0};
        m->contact_cell = 0;
        mover_set_walkable(m, false);
    }
}

bool mover_fast_move(const acd_view *view, mover *m, wide_frame goal, bool *obstructed) {
    const cell *in = find_cell(&view->near, m->position.cell);
    if (RARELY(!in || !may_move_fast(view, m, goal.rotation)))
        return false;
    // It must be in flight, or else walk on ground of its own landblock.
    bool grounded = mover_is_grounded(m), on_walkable = m->flags & MOVER_ON_WALKABLE;
    bool is_elsewhere = block_of(m->contact_cell ^ in->id) || m->contact_cell == 0;
    if (RARELY(grounded != on_walkable || (grounded && is_elsewhere)))
        return false;
    const sphere *spheres = m->shape.spheres;
    lanes rotation = wide_normalize(goal.rotation);
    fast_move s;
    s.origin = mover_origin(m);
    s.arms = turned_heights(quat_of(rotation),
                            (lanes){spheres[FOOT].center.z, spheres[HEAD].center.z, 0, 0});
    s.contact = m->contact;
    s.view = view;
    s.mover = m;
    s.cell = s.rooms[0] = in;
    s.room_count = 1;
    s.grounded = grounded;
    s.in_water = m->flags & MOVER_IN_WATER;
    s.several = false;
    lanes step = goal.origin - s.origin;
    float radius = spheres[FOOT].radius;
    vec3 wall = v3(0, 0, 0);
    *obstructed = false;
    // Most moves are one sub-step, which nothing steers.
    bool simple = wide_dot(step, step) < radius * radius * 0.999f && !(m->flags & MOVER_SLIDING);
    bool is_done = USUALLY(simple) ? take_sub_step(&s, bent(&s, step))
                                   : take_sub_steps(&s, step, &wall, obstructed);
    if (USUALLY(is_done))
        commit_fast_move(&s, m, rotation, wall);
    return is_done;
}
