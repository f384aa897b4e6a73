// Cutting a move into sub-steps, and accepting or rejecting each [find_transitional_position].
#include "physics/sweep.h"

static void take_from_mover(sweep *s, const mover *m) {
    s->is.under_way = true;
    if (m->flags & MOVER_CONTACT)
        s->is.last_known = (contact){m->contact, m->contact_cell, true, m->flags & MOVER_IN_WATER};
    if (mover_is_grounded(m)) {
        s->is.contact = s->is.last_known;
        s->is.grounded = true;
        s->is.on_walkable = m->flags & MOVER_ON_WALKABLE;
    }
    if (m->flags & MOVER_SLIDING)
        s->is.sliding = (direction){unit_or_zero(m->sliding_normal), true};
    if (m->flags & MOVER_STALLED)
        s->is.stalls = m->flags & MOVER_STALLED_TWICE ? 2 : 1;
}

// Returns whether it still counts as progress.
static bool reject_sub_step(sweep *s) {
    bool progress = false;
    const contact *known = &s->is.last_known;
    if (known->valid) {
        s->mover->velocity = v3(0, 0, 0);
        // The game's test fails by rounding, and on any scaled mesh, though the body has not moved.
        bool touches = s->radius + EPSILON > fabsf(plane_distance(known->plane, s->from[FOOT].v));
        if (touches || (s->is.on_walkable && rules_of(s)->unstick)) {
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
        progress = s->trial.id != s->accepted.id ||
                   !is_no_way(s->trial.origin.all - s->accepted.origin.all);
        accept_trial(s);
        s->is.headroom_known = false;
    } else {
        progress = reject_sub_step(s);
    }
    // The collision normal stays, so one hit steers all later sub-steps of the sweep.
    if (s->is.collision.valid) {
        vec3 level = v3(s->is.collision.normal.x, s->is.collision.normal.y, 0);
        s->is.sliding = rules_of(s)->glide ? stored_normal(s, level) : (direction){level, true};
    }
    bool can_stall = s->mover->state & ACD_STATE_GRAVITY;
    if (can_stall && progress)
        s->is.stalls = 0;
    else if (can_stall)
        count_stall(s);
    // The next sub-step begins on what this one ended on.
    s->is.grounded = s->is.last_known.valid = s->is.contact.valid;
    s->is.on_walkable = s->is.contact.valid && s->is.contact.plane.normal.z >= FLOOR_Z;
    if (s->is.contact.valid)
        s->is.last_known = s->is.contact;
    probe(s, ACD_PROBE_SETTLED, result, NULL, "");
}

// Distance that a sub-step loses is not made up.
static bool run_sub_steps(sweep *s, frame goal) {
    // No sub-step is longer than the foot's radius, so that none can skip a face.
    vec3 step = v3_sub(goal.origin, s->accepted.origin.v);
    float radii = v3_length(step) / s->radius;
    if (!(radii <= MOST_SUB_STEPS))
        return false;
    int count = sub_steps_for(radii);
    if (count > 1)
        step = v3_scale(step, 1 / (float)count);
    // A body with a free heading turns at once; any other, a little with each sub-step.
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
        // The trial must find its own ground and obstacles.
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

NEVER_INLINE INLINE_CALLS bool mover_sweep(const acd_view *view, mover *m, const frame *goal,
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
    if (!s.accepted.cell || !all_three(lanes_abs(s.accepted.origin.all) < INFINITY)) {
        probe_rule(&s, "the move would end in no cell, so it is dropped");
        return false;
    }
    sweep_commit(&s, report);
    return true;
}

bool mover_move(const acd_view *view, mover *m, frame goal, move_report *report) {
    bool obstructed;
    bool is_done = mover_fast_move(view, m, wide_frame_of(goal), &obstructed);
    if (!is_done)
        return mover_sweep(view, m, &goal, report);
    *report = (move_report){m->flags & MOVER_ON_WALKABLE, .obstructed = obstructed};
    return true;
}
