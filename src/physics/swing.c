// Turning a body whose spheres are off its axis, without swinging them into anything.
#include "physics/sweep.h"

enum {
    WAYS_ASIDE = 8
};

static bool swings_through_something(const acd_view *view, mover m, const acd_position *to) {
    sweep s;
    sweep_begin(&s, view, &m, &m.shape, &m.position, find_cell(&view->near, m.position.cell),
                to->rotation);
    s.trial.origin.all = lanes_of(v3_add(m.position.origin, position_offset(&m.position, to)));
    turn_spot(&s, &s.trial, to->rotation);
    recompute_centers(&s);
    gather_cells(&s);
    return has_passed_through(&s, false);
}

// Takes the place, and the ground there, if the body fits.
static bool take_if_free(const acd_view *view, mover *m, const mover *turned) {
    bool is_alike = (turned->flags & MOVER_ON_WALKABLE) == (m->flags & MOVER_ON_WALKABLE);
    if (!is_alike || mover_overlaps_something(view, turned) ||
        swings_through_something(view, *m, &turned->position))
        return false;
    m->position = turned->position;
    if (mover_stands(m)) {
        m->contact = turned->contact;
        m->contact_cell = turned->contact_cell;
    }
    return true;
}

static bool walk_into_place(const acd_view *view, mover *m, mover turned, vec3 origin) {
    move_report report;
    turned.velocity = mover_stands(m) ? v3(0, 0, 0) : m->velocity;
    turned.flags &= ~(uint32_t)(MOVER_SLIDING | MOVER_STALLED);
    return mover_move(view, &turned, (frame){origin, turned.position.rotation}, &report) &&
           take_if_free(view, m, &turned);
}

// The tries are not probed, but where they have put the body is part of its way.
static void probe_turn(const acd_view *view, mover m) {
    sweep s;
    sweep_begin(&s, view, &m, &m.shape, &m.position, find_cell(&view->near, m.position.cell),
                m.position.rotation);
    probe_rule(&s, "a long body turns about its foot, and keeps its head clear");
    probe(&s, ACD_PROBE_SETTLED, OK, NULL, "");
}

// It turns about its foot, which so keeps its ground, and then walks to where the game has it.
void mover_swing(const acd_view *view, mover *m, quat rotation) {
    acd_view quiet = without_probe(view);
    const frame start = position_frame(&m->position);
    const sphere foot = m->shape.spheres[FOOT];
    mover turned = *m;
    turned.position.rotation = rotation;
    turned.position.origin =
        v3_sub(frame_out(start, foot.center), quat_rotate(rotation, foot.center));
    bool is_done =
        walk_into_place(&quiet, m, turned, start.origin) || take_if_free(&quiet, m, &turned);
    // Failing both, half a radius aside, and then a whole one.
    for (int i = 0; i < 2 * WAYS_ASIDE && !is_done; i++) {
        quat way = acd_rotation_of_heading(360.0f / WAYS_ASIDE * (float)i);
        vec3 aside = quat_rotate(way, v3(0, foot.radius * (i < WAYS_ASIDE ? 0.5f : 1), 0));
        is_done = walk_into_place(&quiet, m, turned, v3_add(turned.position.origin, aside));
    }
    if (is_done && view->probe)
        probe_turn(view, *m);
}
