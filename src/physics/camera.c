// The camera's sweep. It never slides or lands, so all it asks of the cells is whether it fits.
#include "physics/sweep.h"
#include "world/layer.h"

#include <acdream/camera.h>

#define LONGEST_SWEEP 150.0f

enum {
    HALVINGS = 9 // Of a blocked sub-step: to under a millimetre, so that the view does not judder.
};

static void take_cell(sweep *s, const cell *holder) {
    shift(s, block_offset(holder->id, s->trial.id));
    s->trial.id = holder->id;
    s->trial.cell = holder;
}

// Water counts as ground here, so that the camera stays above it.
static bool is_above_ground(const sweep *s, const cell *land) {
    vec3 center = v3_sub(s->center[FOOT].v, block_offset(s->trial.id, land->id));
    const plane *triangle = terrain_triangle(&land->land.ground, center.x, center.y);
    return !triangle || plane_distance(*triangle, center) >= s->radius;
}

static bool fits_in(sweep *s, const cell *in, const acd_layer *layer) {
    bool outdoors = !id_is_room(in->id);
    if (outdoors && !is_above_ground(s, in))
        return false;
    if (!(outdoors && in->land.open_sea) && collide_cell(s, in) != OK)
        return false;
    const layer_cell *added = layer_cell_of(layer, in->id);
    for (size_t i = 0; added && i < added->listings.count; i++) {
        const obstacle *object = added->listings.items[i].obstacle;
        if (!kind_is_creature(object->kind) && collide_obstacle(s, object) != OK)
            return false;
    }
    return true;
}

static bool advance(sweep *s, vec3 step, const acd_layer *layer) {
    shift(s, step);
    const cell *holder = gather_and_choose(s);
    bool fits = holder != NULL;
    for (uint32_t i = 0; fits && i < s->list.count; i++)
        fits = !s->list.cells[i] || fits_in(s, s->list.cells[i], layer);
    if (fits) {
        take_cell(s, holder);
        accept_trial(s);
    } else {
        load_trial(s, &s->accepted);
    }
    return fits;
}

static void run_to_first_touch(sweep *s, vec3 offset, const acd_layer *layer) {
    int count = floor_to_int(v3_length(offset) / s->radius) + 1;
    vec3 step = v3_div(offset, (float)count);
    while (count > 0 && advance(s, step, layer))
        count--;
    for (int i = 0; count > 0 && i < HALVINGS; i++) {
        step = v3_scale(step, 0.5f);
        advance(s, step, layer);
    }
}

// Having gone through a wall, the camera may be in any room.
static void find_any_cell(sweep *s) {
    const block *home = s->view->near.home;
    const cell *own = s->trial.cell;
    const cell *holder = own ? gather_and_choose(s) : NULL;
    for (uint32_t i = 0; i < home->room_slots && !(holder && id_is_room(holder->id)); i++)
        if (home->rooms[i] && room_contains(home->rooms[i], s->center[FOOT].v))
            holder = home->rooms[i];
    if (holder)
        take_cell(s, holder);
    else if (!id_is_room(s->trial.id) || !home->sealed)
        rebase_spot(&s->trial);
    accept_trial(s);
}

acd_status acd_sweep_camera(acd_view *view, const acd_position *from, acd_vec3 offset,
                            uint32_t flags, acd_position *eye, acd_error *error) {
    if (!(v3_length(offset) <= LONGEST_SWEEP))
        return error_set(error, ACD_ERROR_ARGUMENT, "a camera moves at most 150 m at a time");
    acd_position at;
    acd_status status = position_checked(from, &at, error);
    if (status != ACD_OK)
        return status;
    if (flags & ACD_CAMERA_THROUGH_WALLS && !world_load_ahead(view->world, &at, 1)) {
        // Rather than wait for a landblock, it finds its room on a later call.
        at.origin = v3_add(at.origin, offset);
        if (!id_is_room(at.cell))
            position_rebase(&at);
        *eye = at;
        return ACD_OK;
    }
    if (!view_cover(view, &at))
        return error_no_memory(error);

    // The cells are asked without the layer, of which only some objects count.
    acd_view bare = *view;
    bare.layer = NULL;
    bare.probe = NULL;
    sphere ball = {{0, 0, 0}, ACD_CAMERA_RADIUS};
    mover m = {.shape = mover_shape_of_ball(ball),
               .kind = ACD_KIND_THING,
               .rules = {.fresh_cells = true, .retail_shapes = true, .full_reach = true}};
    acd_position located = at;
    const cell *in = flags & ACD_CAMERA_THROUGH_WALLS
                         ? NULL
                         : locate_cell(&view->near, &located, at.origin, REACH_FULL);
    sweep s;
    sweep_begin(&s, &bare, &m, &m.shape, in ? &located : &at,
                in ? in : find_cell(&view->near, at.cell), at.rotation);
    s.is.mode = MODE_FIT;
    if (flags & ACD_CAMERA_THROUGH_WALLS) {
        shift(&s, offset);
        find_any_cell(&s);
    } else {
        run_to_first_touch(&s, offset, view->layer);
    }
    *eye = position_of(&s.accepted);
    return ACD_OK;
}
