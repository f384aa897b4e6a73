// Casting a ball through the cells: for the camera, for picking, and for a line of sight. It never
// slides or lands, so all it asks of the cells is whether it fits.
#include "physics/sweep.h"
#include "world/layer.h"

enum {
    HALVINGS = 9 // Of a blocked sub-step: to under a millimetre, so that a view does not judder.
};

// Water counts as ground here, so that a camera stays above it.
static bool is_above_ground(const sweep *s, const cell *land) {
    vec3 center = v3_sub(s->center[FOOT].v, block_offset(s->trial.id, land->id));
    const plane *triangle = terrain_triangle(&land->land.ground, center.x, center.y);
    return !triangle || plane_distance(*triangle, center) >= s->radius;
}

static bool fits_in(sweep *s, const cell *in, const acd_layer *layer) {
    bool outdoors = !id_is_room(in->id);
    if (outdoors && !is_above_ground(s, in))
        return false;
    verdict result = outdoors && in->land.open_sea ? OK : test_cell(s, in);
    const layer_cell *added = layer_cell_of(layer, in->id);
    for (size_t i = 0; added && result == OK && i < added->listings.count; i++) {
        const obstacle *object = added->listings.items[i].obstacle;
        result = kind_is_creature(object->kind) ? OK : test_obstacle(s, object);
    }
    return result == OK;
}

static bool advance(sweep *s, vec3 step, const acd_layer *layer) {
    shift(s, step);
    const cell *holder = gather_and_choose(s);
    bool fits = holder != NULL;
    for (uint32_t i = 0; fits && i < s->list.count; i++)
        fits = !s->list.cells[i] || fits_in(s, s->list.cells[i], layer);
    if (fits) {
        change_cell(s, holder);
        accept_trial(s);
    } else {
        load_trial(s, &s->accepted);
    }
    return fits;
}

acd_position cast_ball(const acd_view *view, const acd_position *from, vec3 offset, float radius) {
    // The cells are asked without the layer, of which only some objects count.
    acd_view bare = without_probe(view);
    bare.layer = NULL;
    mover m = mover_of_ball((sphere){.radius = radius});
    m.position = *from;
    const cell *in = locate_cell(&view->near, &m.position, from->origin, REACH_FULL);
    if (!in)
        m.position = *from;
    sweep s;
    sweep_begin_fit(&s, &bare, &m, in ? in : find_cell(&view->near, from->cell));
    // Sub-steps of under a radius skip nothing. Then the blocked one is halved to close in.
    int left = floor_to_int(v3_length(offset) / radius) + 1;
    vec3 step = v3_div(offset, (float)left);
    bool is_blocked = false;
    for (; left > 0 && !is_blocked; left--)
        is_blocked = !advance(&s, step, view->layer);
    for (int i = 0; is_blocked && i < HALVINGS; i++) {
        step = v3_scale(step, 0.5f);
        advance(&s, step, view->layer);
    }
    return position_of(&s.accepted);
}

acd_position cast_through_walls(const acd_view *view, const acd_position *from, vec3 offset,
                                float radius) {
    mover m = mover_of_ball((sphere){.radius = radius});
    m.position = *from;
    sweep s;
    sweep_begin_fit(&s, view, &m, find_cell(&view->near, from->cell));
    shift(&s, offset);
    // Having gone through a wall, it may be in any room.
    const block *home = view->near.home;
    const cell *holder = s.trial.cell ? gather_and_choose(&s) : NULL;
    for (uint32_t i = 0; i < home->room_slots && !(holder && id_is_room(holder->id)); i++)
        if (home->rooms[i] && room_contains(home->rooms[i], s.center[FOOT].v))
            holder = home->rooms[i];
    // Outside every room of a dungeon it keeps its last one.
    if (holder)
        change_cell(&s, holder);
    else if (!id_is_room(s.trial.id) || !home->sealed)
        rebase_spot(&s.trial);
    return position_of(&s.trial);
}
