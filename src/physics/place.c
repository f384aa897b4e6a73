// Putting a body somewhere without a path to it [SetPosition].
#include "physics/sweep.h"

#include "math/trig.h"

const cell *locate_cell(const neighbourhood *near, acd_position *at, vec3 center, uint32_t reach) {
    if (!id_is_cell(at->cell))
        return NULL;
    if (id_is_room(at->cell)) {
        const cell *named = find_cell(near, at->cell);
        const cell *room = named ? room_or_visible_at(near, named, center, reach) : NULL;
        if (room)
            at->cell = room->id;
        if (room || !named || !named->room.seen_outside)
            return room;
    }
    // It is outdoors, or has left a room that can be seen from there.
    bool on_map = position_rebase(at);
    at->cell = on_map ? at->cell : 0;
    return on_map ? find_cell(near, at->cell) : NULL;
}

// Terrain lifts a buried body here too.
static bool push_out(sweep *s) {
    bool at_home;
    s->is.mode = MODE_PUSH_OUT;
    verdict result = pass_cells(s, 3, &at_home);
    if (result == ADJUSTED || result == SLID)
        result = pass_cells(s, 3, &at_home);
    return result == OK && s->trial.cell;
}

// A try begins with the cell, and the nearness to a room, of the try before. So a point in the
// thickness of a wall shows only on a second test.
static bool is_walled_in(sweep *s) {
    return resolve(s, 3) != OK || !s->trial.cell || is_inside_a_solid(s);
}

static bool fits(sweep *s) {
    drop_contact(s);
    bool is_free = resolve(s, 3) == OK && s->trial.cell;
    if (is_free && rules_of(s)->free_buried)
        is_free = !is_walled_in(s);
    if (is_free)
        return true;
    s->is.touched_count = 0;
    // ACE keeps the failed try's plane, so its next points follow the slope.
    if (rules_of(s)->free_buried) {
        drop_contact(s);
        s->is.collision.valid = s->is.hit_world = false;
    }
    return false;
}

static bool fits_on_ring(sweep *s, float radius, int points) {
    for (int i = 0; i < points; i++) {
        load_trial(s, &s->accepted);
        vec3 outward = quat_axes(quat_turned_to(360 / (float)points * (float)i, 0)).y;
        vec3 offset = sweep_bend(s, v3_scale(outward, radius));
        if (v3_length(offset) < EPSILON)
            continue;
        shift(s, offset);
        if (fits(s))
            return true;
    }
    return false;
}

// Outwards, each ring clockwise from north. Nothing checks the way to the point.
static bool fits_nearby(sweep *s) {
    bool tiny = s->radius < 0.125f;
    float size = tiny ? s->radius : max_float(s->radius, 0.48f), range = tiny ? 2 : 4;
    float sizes = tiny ? 4 / size * 0.5f : 4 / size;
    if (!(sizes > 1))
        return false;
    // The cap only matters below a radius of 1 cm, where the search would not end.
    int rings = (int)ceilf(min_float(sizes, 200));
    float gap = range / (float)rings;
    float growth = min_float((float)(PI * (double)gap / (double)size), 4);
    float radius = 0, half_points = 0;
    for (int ring = 0; ring < rings; ring++) {
        radius += gap;
        half_points += growth;
        if (fits_on_ring(s, radius, 2 * (int)ceilf(half_points)))
            return true;
    }
    return false;
}

static bool find_room_and_settle(sweep *s, bool slide) {
    // Out of the architecture first, and then clear of objects too.
    if (!push_out(s))
        return false;
    accept_trial(s);
    s->is.mode = MODE_FIT;
    bool has_room = fits(s);
    if (!has_room && slide)
        has_room = fits_nearby(s);
    if (!has_room)
        return false;
    // Down onto any ground within a step. Without that it is left in the air.
    accept_as_shifted(s);
    s->is.mode = MODE_MOVE;
    if (!search_ground(s, s->shape->step_down, LANDING_Z))
        back_out(s);
    accept_trial(s);
    if (!s->accepted.cell || !v3_is_finite(s->accepted.origin.v))
        return false;
    // From the ground it may see the walls of a solid that it saw past from above.
    return !(rules_of(s)->free_buried && is_inside_a_solid(s));
}

// The game's comparison has a sign: only a move to the north or east is noticed.
static bool stayed_put(const acd_position *asked, const spot *found) {
    return found->id == asked->cell && found->origin.v.x - asked->origin.x < 0.05f &&
           found->origin.v.y - asked->origin.y < 0.05f;
}

placement mover_place(const acd_view *view, mover *m, const acd_position *at, place_options options,
                      move_report *report) {
    mover_shape shape = m->shape;
    if (shape.sphere_count == 0) { // It is placed as a small ball.
        shape = mover_of_ball((sphere){{0, 0, 0.1f}, 0.1f}).shape;
        shape.step_down = m->shape.step_down;
    }
    acd_position asked = *at;
    vec3 foot = frame_out(position_frame(at), shape.spheres[FOOT].center);
    const cell *in = locate_cell(&view->near, &asked, foot, reach_wanted(&m->rules));
    if (!in) {
        m->position = asked;
        m->in_cell = false;
        m->flags &= ~(uint32_t)MOVER_ACTIVE;
        return PLACED_NOWHERE;
    }
    sweep s;
    sweep_begin(&s, view, m, &shape, &asked, in, asked.rotation);
    bool has_room = find_room_and_settle(&s, options.slide);
    if (!has_room || (!options.slide && !stayed_put(&asked, &s.accepted))) {
        sweep_report(&s, report);
        report->was_on_walkable = false;
        return PLACE_NO_ROOM;
    }
    if (options.same_landblock && block_of(asked.cell) != block_of(s.accepted.id))
        return PLACE_OTHER_LANDBLOCK;
    sweep_commit(&s, report);
    m->flags |= MOVER_ACTIVE;
    return PLACED;
}
