// Beginning a sweep, bending its sub-steps, and handing its result to the mover.
#include "physics/sweep.h"

acd_probe probe_of(const sweep *s, acd_probe_kind kind, verdict result, const plane *surface,
                   const char *note) {
    assert(result != WANTS_CLIMB);
    acd_probe made = {kind,          (acd_verdict)result, s->trial.id, s->center[FOOT].v,
                      .polygon = -1, .note = note};
    if (surface) {
        made.plane = *surface;
        made.surface = s->testing.surface;
        made.model = s->testing.model;
        made.polygon = s->testing.polygon;
    }
    return made;
}

NEVER_INLINE void sweep_send_probe(const sweep *s, acd_probe_kind kind, verdict result,
                                   const plane *surface, const char *note) {
    acd_probe sent = probe_of(s, kind, result, surface, note);
    s->view->probe(s->view->probe_user, &sent);
}

NEVER_INLINE void turn_arms(const sweep *s, spot *turned) {
    vec3 foot = s->shape->spheres[FOOT].center;
    quat q = turned->rotation;
    turned->arms[FOOT].all = lanes_of(quat_rotate_plainly(q, foot));
    turned->arms[HEAD].all = lanes_of(quat_rotate_plainly(q, s->shape->spheres[HEAD].center));
    turned->low_arm.all = lanes_of(quat_rotate_plainly(q, v3(foot.x, foot.y, foot.z - s->radius)));
}

static void bound_spheres(sweep *s, bool upright) {
    const mover_shape *shape = s->shape;
    s->middle = (lanes){0, 0, shape->middle, 0};
    s->half_height = shape->half_height;
    s->girth = shape->girth;
    // A tilted body gets a ball about its origin. Without shortcuts nothing is ruled out.
    if (RARELY(!upright || !s->shortcuts)) {
        s->middle = each(0);
        s->half_height = 0;
        s->girth = s->shortcuts ? shape->girth + fabsf(shape->middle) + shape->half_height : 1e30f;
    }
    s->extent = s->girth + (lanes){0, 0, s->half_height, 0};
}

void sweep_begin(sweep *s, const acd_view *view, mover *m, const mover_shape *shape,
                 const acd_position *at, const cell *in, quat turning_to) {
    assert(shape->sphere_count == 1 || shape->sphere_count == 2);
    s->view = view;
    s->mover = m;
    s->shape = shape;
    s->radius = shape->spheres[FOOT].radius;
    s->shortcuts = !view->no_shortcuts;
    bound_spheres(s, quat_is_upright(at->rotation) && quat_is_upright(turning_to));
    s->first_cell = in;
    // In pieces, since gcc clears the whole with an instruction that is slow to start.
    memset(&s->is, 0, offsetof(sweep_flags, contact));
    s->is.contact = s->is.last_known = (contact){0};
    s->is.collision = s->is.sliding = (direction){0};
    s->floor.polygon = NULL;
    s->testing = (surface_id){ACD_SURFACE_NONE, 0, -1};
    s->list.count = s->list.hole_count = s->list.blank_count = 0;
    s->trial.origin.all = lanes_of(at->origin);
    s->trial.id = at->cell;
    s->trial.cell = in;
    turn_spot(s, &s->trial, at->rotation);
    accept_trial(s);
}

void sweep_begin_fit(sweep *s, const acd_view *view, mover *m, const cell *in) {
    sweep_begin(s, view, m, &m->shape, &m->position, in, m->position.rotation);
    s->is.mode = MODE_FIT;
}

static void lift_clear(sweep *s) {
    const contact *ground = &s->is.contact;
    if (ground->water || ground->cell == 0)
        return;
    vec3 center = vec3_of(seen_in(ground->cell, s->trial.id, s->center[FOOT].all));
    float lift = clearing_lift(ground->plane, center, s->radius);
    if (lift != 0)
        shift(s, v3(0, 0, lift));
}

// Turns a sub-step along the ground and along whatever stopped an earlier one [adjust_offset].
vec3 sweep_bend(sweep *s, vec3 step) {
    vec3 wall = s->is.sliding.normal;
    // A step that leads away from the obstacle forgets it.
    if (s->is.sliding.valid && !(v3_dot(step, wall) < 0))
        s->is.sliding.valid = false;
    s->is.obstructed |= s->is.sliding.valid;
    const plane *ground = s->is.contact.valid ? &s->is.contact.plane : NULL;
    if (s->is.sliding.valid)
        step = along_obstacle(step, wall, ground ? &ground->normal : NULL);
    else if (ground)
        step = vec3_of(along_ground(lanes_of(step), ground));
    if (ground)
        lift_clear(s);
    return step;
}

void sweep_report(const sweep *s, move_report *report) {
    report->was_on_walkable = s->mover->flags & MOVER_ON_WALKABLE;
    report->has_normal = s->is.collision.valid;
    report->normal = s->is.collision.normal;
    report->hit_world = s->is.hit_world;
    report->obstructed = s->is.obstructed || s->is.collision.valid;
    report->stalls = s->is.stalls;
    report->touched_count = s->is.touched_count;
    for (uint32_t i = 0; i < s->is.touched_count; i++)
        report->touched[i] = s->touched[i];
}

void sweep_commit(const sweep *s, move_report *report) {
    mover *m = s->mover;
    const contact *ground = &s->is.contact;
    sweep_report(s, report);
    acd_position before = m->position;
    m->position = position_of(&s->accepted);
    // An imaginary floor lasts until the body moves.
    bool still_wedged =
        m->flags & MOVER_WEDGED && ground->valid && same_place(&before, &m->position);
    bool caught = s->is.stalls == 3 && !report->was_on_walkable; // A walker has a real floor.
    set_flag(&m->flags, MOVER_WEDGED, m->rules.unstick && (caught || still_wedged));
    m->in_cell = true;
    m->contact = ground->plane;
    m->contact_cell = ground->cell;
    m->sliding_normal = s->is.sliding.normal;
    set_flag(&m->flags, MOVER_CONTACT, ground->valid);
    set_flag(&m->flags, MOVER_IN_WATER, ground->water);
    set_flag(&m->flags, MOVER_SLIDING, s->is.sliding.valid);
    if (mover_stands(m) && !mover_is_sledding(m))
        m->spin = v3(0, 0, 0);
    mover_set_walkable(m, ground->valid && ground->plane.normal.z >= FLOOR_Z);
}
