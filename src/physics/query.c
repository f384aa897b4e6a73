// Questions that borrow the sweep without moving anything.
#include "physics/sweep.h"
#include "world/layer.h"

#include <acdream/camera.h>

#define LONGEST_CAMERA_SWEEP 150.0f

acd_status acd_sweep_camera(acd_view *view, const acd_position *from, acd_vec3 offset,
                            uint32_t flags, acd_position *eye, acd_error *error) {
    if (!(v3_length(offset) <= LONGEST_CAMERA_SWEEP))
        return error_set(error, ACD_ERROR_ARGUMENT, "a camera moves at most 150 m at a time");
    acd_position at;
    acd_status status = position_checked(from, &at, error);
    if (status != ACD_OK)
        return status;
    bool is_free = flags & ACD_CAMERA_THROUGH_WALLS;
    if (is_free && !world_load_ahead(view->world, &at, 1)) {
        // Rather than wait for a landblock, it finds its room on a later call.
        at.origin = v3_add(at.origin, offset);
        if (!id_is_room(at.cell))
            position_rebase(&at);
        *eye = at;
        return ACD_OK;
    }
    if (!view_cover(view, &at))
        return error_no_memory(error);
    *eye = is_free ? cast_through_walls(view, &at, offset, ACD_CAMERA_RADIUS)
                   : cast_ball(view, &at, offset, ACD_CAMERA_RADIUS);
    return ACD_OK;
}

// Lowers the sphere a radius at a time, so that it cannot pass through a floor.
static bool lower_onto_floor(sweep *s, float depth) {
    // A little more than asked, or a floor that the sphere ends tangent to would be missed.
    float left = depth + 5 * EPSILON;
    s->is.descending = true;
    s->is.allowance = FLOOR_Z;
    while (left > 0 && !s->is.contact.valid) {
        s->is.depth = s->radius;
        s->is.share = 1;
        shift(s, v3(0, 0, -min_float(left, s->radius)));
        left -= s->radius;
        if (resolve(s, 5) != OK)
            return false;
    }
    return s->is.contact.valid && s->is.contact.plane.normal.z >= FLOOR_Z;
}

acd_status acd_find_floor(acd_view *view, const acd_position *position, float radius, float depth,
                          acd_floor *found, acd_error *error) {
    if (!(radius >= 0.01f && radius <= 100 && depth >= 0 && depth <= 1000))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "the radius must be from 0.01 to 100, and the depth from 0 to 1000");
    acd_position at;
    acd_status status = position_checked(position, &at, error);
    if (status != ACD_OK)
        return status;
    if (!view_cover(view, &at))
        return error_no_memory(error);
    sphere ball = {{0, 0, radius}, radius};
    mover m = mover_of_ball(ball);
    at.rotation = QUAT_IDENTITY;
    const cell *in = locate_cell(&view->near, &at, v3_add(at.origin, ball.center), REACH_FULL);
    if (!in)
        return error_set(error, ACD_ERROR_NOT_FOUND, "no cell holds that position");
    sweep s;
    sweep_begin(&s, view, &m, &m.shape, &at, in, at.rotation);
    // A land id may be given for a point indoors, where the terrain must not count.
    const cell *holder = gather_and_choose(&s);
    if (holder && id_is_room(holder->id) && block_of(holder->id) == block_of(at.cell))
        change_cell(&s, holder);
    if (!lower_onto_floor(&s, depth))
        return error_set(error, ACD_ERROR_NOT_FOUND, "no walkable floor is below that position");
    plane surface = s.is.contact.plane;
    if (s.ground.surface == ACD_SURFACE_OBJECT) // A scaled mesh's contact plane is misplaced.
        surface.d = radius - v3_dot(surface.normal, s.center[FOOT].v);
    else
        surface.d -= v3_dot(surface.normal, block_offset(s.trial.id, s.is.contact.cell));
    *found = (acd_floor){position_of(&s.trial), surface, s.ground.surface, s.ground.model,
                         .polygon = s.ground.polygon};
    found->rest.rotation = position->rotation;
    return ACD_OK;
}

static const layer_object *find_object(const acd_view *view, uint32_t id) {
    return view->layer ? idmap_get(&view->layer->objects, id) : NULL;
}

bool object_meets(const acd_view *view, uint32_t id, const mover *visitor) {
    const layer_object *object = find_object(view, id);
    if (!object || visitor->shape.sphere_count == 0 || !visitor->in_cell)
        return false;
    obstacle solid = object->obstacle;
    solid.state &= ~(uint32_t)ACD_STATE_ETHEREAL;
    mover m = *visitor;
    sweep s;
    sweep_begin_fit(&s, view, &m, NULL);
    return test_obstacle(&s, &solid) != OK;
}

bool object_is_clear(const acd_view *view, uint32_t id, const mover *visitor) {
    const layer_object *object = find_object(view, id);
    for (uint32_t i = 0; object && i < object->cell_count; i++) {
        const layer_cell *list = layer_cell_of(view->layer, object->cells[i]);
        for (size_t k = 0; k < list->listings.count; k++) {
            const layer_object *other = find_object(view, list->listings.items[k].obstacle->id);
            mover at_rest = {.position = other->asked.position,
                             .state = other->asked.state,
                             .in_cell = true,
                             .shape = mover_shape_of(other->model, other->asked.scale),
                             .id = other->asked.id,
                             .kind = other->asked.kind};
            if (!(at_rest.state & ACD_STATE_STATIC) && object_meets(view, id, &at_rest))
                return false;
        }
    }
    return !visitor || !object_meets(view, id, visitor);
}
