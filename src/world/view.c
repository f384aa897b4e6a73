// A view's hold on the landblocks round a position, and the check of a position from outside.
#include "world/world.h"

#include <stdlib.h>

acd_status acd_view_create(acd_world *world, acd_view **view, acd_error *error) {
    *view = calloc(1, sizeof **view);
    if (!*view)
        return error_no_memory(error);
    (*view)->world = world;
    return ACD_OK;
}

static void let_go(block_store *store, const neighbourhood *near) {
    store_unpin(store, near->home);
    for (int i = 0; i < 9; i++)
        store_unpin(store, near->around[i / 3][i % 3]);
}

void acd_view_free(acd_view *view) {
    if (!view)
        return;
    let_go(&view->world->store, &view->near);
    reached_cells_free(&view->reached);
    free(view);
}

void acd_view_set_probe(acd_view *view, acd_probe_fn *probe, void *user) {
    view->probe = probe;
    view->probe_user = user;
}

void acd_view_set_layer(acd_view *view, const acd_layer *layer) {
    view->layer = layer;
}

acd_status position_checked(const acd_position *given, acd_position *checked, acd_error *error) {
    *checked = *given;
    if (!(v3_length_sq(given->origin) < 1e12f))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "the position is not finite, or over 1000 km from its landblock");
    // Normalising a rotation twice can change it, and a recorded one must replay as it is.
    float length_sq = quat_dot(given->rotation, given->rotation);
    if (length_sq == 0)
        checked->rotation = QUAT_IDENTITY;
    else if (!isfinite(length_sq))
        return error_set(error, ACD_ERROR_ARGUMENT, "the rotation is not finite");
    else if (fabsf(length_sq - 1) > 1e-6f)
        checked->rotation = quat_normalize(given->rotation);
    return ACD_OK;
}

// The landblock under the point, which indoors need not be that of the id.
static uint32_t middle_for(const acd_position *position) {
    grid_cell at = grid_under(position->cell, position->origin);
    return block_of(grid_on_map(at) ? grid_id(at) : position->cell);
}

static bool pin_around(block_store *store, neighbourhood *near, uint32_t middle) {
    near->west = block_x(middle) - 1;
    near->south = block_y(middle) - 1;
    for (int i = 0; i < 9; i++) {
        int x = near->west + i / 3, y = near->south + i % 3;
        if (!block_on_map(x, y))
            continue;
        near->around[i / 3][i % 3] = store_pin(store, block_at(x, y));
        if (!near->around[i / 3][i % 3])
            return false;
    }
    return true;
}

bool view_move(acd_view *view, const acd_position *position) {
    uint32_t middle = middle_for(position), home = block_of(position->cell);
    if (view->near.home && view->near.home->id == home && !view->home_only &&
        view->middle == middle)
        return true;
    block_store *store = &view->world->store;
    // The new ones are pinned before the old are let go, so that those in both stay loaded.
    neighbourhood near = {.home = store_pin(store, home)};
    bool home_only = near.home && near.home->sealed && id_is_room(position->cell);
    if (!near.home || (!home_only && !pin_around(store, &near, middle))) {
        let_go(store, &near);
        return false;
    }
    let_go(store, &view->near);
    view->near = near;
    view->middle = middle;
    view->home_only = home_only;
    return true;
}

bool world_load_ahead(acd_world *world, const acd_position *position, int margin) {
    block_store *store = &world->store;
    if (!store->has_loader)
        return true;
    // Most rooms are in dungeons, whose neighbours are other dungeons that nobody can walk to.
    if (id_is_room(position->cell)) {
        store_want(store, position->cell, 0);
        if (store_is_busy(store, position->cell, 0))
            return false;
        const block *home = store_pin(store, block_of(position->cell));
        bool sealed = home && home->sealed;
        store_unpin(store, home);
        if (sealed)
            return true;
    }
    store_want(store, middle_for(position), 1 + margin);
    return !store_is_busy(store, middle_for(position), 1);
}

bool world_is_loading_margin(acd_world *world, const acd_position *position, int margin) {
    block_store *store = &world->store;
    return store->has_loader && store_is_busy(store, middle_for(position), 1 + margin);
}
