// Cutting a move into sub-steps, and accepting or rejecting each [find_transitional_position].
#include "physics/sweep.h"

NEVER_INLINE void sweep_send_probe(const sweep *s, acd_probe_kind kind, verdict result,
                                   const plane *surface, const char *note) {
    acd_probe sent = {.kind = kind,
                      .verdict = result,
                      .cell = s->trial.id,
                      .point = s->center[FOOT].v,
                      .polygon = -1,
                      .note = note};
    if (surface) {
        sent.plane = *surface;
        sent.surface = s->testing.surface;
        sent.model = s->testing.model;
        sent.polygon = s->testing.polygon;
    }
    s->view->probe(s->view->probe_user, &sent);
}

void turn_arms(const sweep *s, spot *turned) {
    vec3 foot = s->shape->spheres[FOOT].center;
    const vec3 own[3] = {
        foot, s->shape->spheres[HEAD].center, {foot.x, foot.y, foot.z - s->radius}};
    wide *arms[3] = {&turned->arms[FOOT], &turned->arms[HEAD], &turned->low_arm};
    for (int i = 0; i < 3; i++)
        arms[i]->all = lanes_of(quat_rotate_plainly(turned->rotation, own[i]));
}

static void bound_spheres(sweep *s, bool upright) {
    const mover_shape *shape = s->shape;
    s->middle = (lanes){0, 0, shape->middle, 0};
    s->half_height = shape->half_height;
    s->girth = shape->girth;
    if (RARELY(!upright || !s->shortcuts)) {
        s->middle = each(0);
        s->half_height = 0;
        s->girth = s->shortcuts ? shape->girth + fabsf(shape->middle) + shape->half_height : 1e30f;
    }
    s->extent = s->girth + (lanes){0, 0, s->half_height, 0};
}

void sweep_begin(sweep *s, const acd_view *view, mover *m, const mover_shape *shape,
                 const acd_position *at, const cell *in, quat turning_to) {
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

// A body that is moving away from its plane, as in a jump, starts airborne.
static void take_from_mover(sweep *s, const mover *m) {
    s->is.under_way = true;
    if (m->flags & MOVER_CONTACT) {
        s->is.last_known = (contact){m->contact, m->contact_cell, true, m->flags & MOVER_IN_WATER};
        if (v3_dot(m->velocity, m->contact.normal) <= EPSILON) {
            s->is.contact = s->is.last_known;
            s->is.grounded = true;
            s->is.on_walkable = m->flags & MOVER_ON_WALKABLE;
        }
    }
    if (m->flags & MOVER_SLIDING)
        s->is.sliding = (direction){unit_or_zero(m->sliding_normal), true};
    s->is.stalls = m->flags & MOVER_STALLED_TWICE ? 2 : m->flags & MOVER_STALLED_ONCE ? 1 : 0;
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

// Returns whether it still counts as progress.
static bool reject_sub_step(sweep *s) {
    bool progress = false;
    const contact *known = &s->is.last_known;
    if (known->valid) {
        s->mover->velocity = v3(0, 0, 0);
        // The game's test fails by rounding, and on any scaled mesh, though the body has not moved.
        if ((s->is.on_walkable && rules_of(s)->unstick) ||
            s->radius + EPSILON > fabsf(plane_distance(known->plane, s->from[FOOT].v))) {
            probe_rule(s, "the last known plane is kept");
            s->is.contact = *known;
            progress = s->is.on_walkable;
        }
    }
    if (!s->is.collision.valid)
        set_normal(s, v3(0, 0, 1));
    load_trial(s, &s->accepted);
    gather_cells(s);
    return progress;
}

// A falling body that gets nowhere three times is wedged, and is given an imaginary floor.
static void count_stall(sweep *s) {
    if (s->is.stalls < 2) {
        s->is.stalls++;
        return;
    }
    s->is.stalls = 3;
    probe_rule(s, "wedged: an imaginary floor holds the body");
    s->testing = (surface_id){ACD_SURFACE_NONE, 0, -1};
    set_contact(s, (plane){{0, 0, 1}, s->radius - s->center[FOOT].v.z}, false, s->trial.id);
    if (!s->is.grounded) {
        set_normal(s, v3(0, 0, 1));
        s->is.hit_world = true;
    }
}

// A landing that only grazes its surface is backed up along its way without bound.
static bool has_been_thrown(const sweep *s) {
    float farthest = 3 * s->radius;
    return rules_of(s)->unstick && v3_flat_length_sq(moved(s, FOOT)) > farthest * farthest;
}

static void settle_sub_step(sweep *s, verdict result) {
    bool progress;
    if (result == OK && (has_been_thrown(s) || has_cut_through(s))) {
        probe_rule(s, "the sub-step would carry the body off, or through something");
        drop_contact(s);
        result = COLLIDED;
    }
    if (result == OK) {
        lanes way = lanes_abs(s->trial.origin.all - s->accepted.origin.all);
        progress = s->trial.id != s->accepted.id || (lane_bits(way <= EPSILON) & 7) != 7;
        accept_trial(s);
    } else {
        progress = reject_sub_step(s);
    }
    // The collision normal stays, so one hit steers all later sub-steps of the sweep.
    if (s->is.collision.valid) {
        vec3 level = v3(s->is.collision.normal.x, s->is.collision.normal.y, 0);
        s->is.sliding = rules_of(s)->glide ? stored_normal(s, level) : (direction){level, true};
    }
    if (s->mover->state & ACD_STATE_GRAVITY) {
        if (progress)
            s->is.stalls = 0;
        else
            count_stall(s);
    }
    s->is.grounded = s->is.last_known.valid = s->is.contact.valid;
    s->is.on_walkable = s->is.contact.valid && s->is.contact.plane.normal.z >= FLOOR_Z;
    if (s->is.contact.valid)
        s->is.last_known = s->is.contact;
    probe(s, ACD_PROBE_SETTLED, result, NULL, "");
}

// Distance that a sub-step loses is not made up.
static bool run_sub_steps(sweep *s, frame goal) {
    vec3 step = v3_sub(goal.origin, s->accepted.origin.v);
    float radii = v3_length(step) / s->radius;
    if (!(radii <= MOST_SUB_STEPS))
        return false;
    int count = sub_steps_for(radii);
    if (count > 1)
        step = v3_scale(step, 1 / (float)count);
    quat start = s->accepted.rotation;
    quat end = quat_normalize(goal.rotation);
    if (s->shape->free_heading && !quat_equal(end, start)) {
        turn_spot(s, &s->accepted, end);
        load_trial(s, &s->accepted);
    }
    for (int i = 1; i <= count; i++) {
        vec3 bent = sweep_bend(s, step);
        if (v3_length_sq(bent) < EPSILON * EPSILON) {
            probe_rule(s, "nothing is left of the step once it is turned along the obstacle");
            return i > 1;
        }
        if (!s->shape->free_heading)
            turn_spot(s, &s->trial, quat_blend(start, goal.rotation, (float)i / (float)count));
        s->is.sliding.valid = false;
        drop_contact(s);
        shift(s, bent);
        probe(s, ACD_PROBE_TRIAL, OK, NULL, "");
        settle_sub_step(s, resolve(s, 3));
        if (s->is.stalls > 0)
            break;
    }
    return true;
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

NEVER_INLINE bool mover_sweep(const acd_view *view, mover *m, const frame *goal,
                              move_report *report) {
    const cell *in = find_cell(&view->near, m->position.cell);
    report->obstructed = true;
    if (!in)
        return false;
    sweep s;
    sweep_begin(&s, view, m, &m->shape, &m->position, in, goal->rotation);
    take_from_mover(&s, m);
    if (!run_sub_steps(&s, *goal)) {
        report->obstructed = s.is.obstructed;
        return false;
    }
    // This is what keeps a body from leaving a dungeon through a gap.
    if (!s.accepted.cell || (lane_bits(lanes_abs(s.accepted.origin.all) < INFINITY) & 7) != 7) {
        probe_rule(&s, "the move would end in no cell, so it is dropped");
        return false;
    }
    sweep_commit(&s, report);
    return true;
}

bool mover_move(const acd_view *view, mover *m, frame goal, move_report *report) {
    bool obstructed;
    if (!mover_fast_move(view, m, wide_frame_of(goal), &obstructed))
        return mover_sweep(view, m, &goal, report);
    *report = (move_report){m->flags & MOVER_ON_WALKABLE, .obstructed = obstructed};
    return true;
}
