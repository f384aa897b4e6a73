// The floor under a position, found by the sweep's own descent.
#include "physics/sweep.h"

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
