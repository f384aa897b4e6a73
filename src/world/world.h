// What the public handles of a world and a view hold.
#pragma once

#include "world/reach.h"
#include "world/store.h"

// The height of a human's lower sphere, whose centre decides which room a body is in.
#define FOOT_CENTER 0.475f

typedef struct {
    const char *name;
    acd_position position;
} named_place;

struct acd_world {
    dat_set files;
    arena memory;
    dat_region region;
    size_t place_count;
    const named_place *places;
    const named_place *sorted_places; // By name, whatever its case.
    assets assets;
    block_store store;
};

enum {
    VIEW_ASSET_SLOTS = 8
};

struct acd_view {
    acd_world *world;
    const acd_layer *layer;
    neighbourhood near;
    uint32_t middle;   // The landblock in the middle of `near.around`.
    bool home_only;    // `near.around` is not held, since a sealed dungeon needs none.
    bool no_shortcuts; // For the test that holds them equal to the plain rules.
    acd_probe_fn *probe;
    void *probe_user;
    struct { // Spares a step the lock of the assets.
        uint32_t id;
        const void *asset;
    } assets[VIEW_ASSET_SLOTS];
    reached_cells reached; // Scratch space for listing a layer's objects.
};

// Reads the folder's places.json, if there is one.
acd_status places_load(acd_world *world, acd_error *error);

// Checks the numbers of a position from outside, and normalises a rotation that needs it.
acd_status position_checked(const acd_position *given, acd_position *checked, acd_error *error);

// Moves the hold. False when memory runs out.
bool view_move(acd_view *view, const acd_position *position);

// Makes `view->near` hold all that a step from `position` can touch.
static inline bool view_cover(acd_view *view, const acd_position *position) {
    const block *home = view->near.home;
    uint32_t id = block_of(position->cell);
    if (USUALLY(home && home->id == id)) {
        lanes level = {position->origin.x, position->origin.y, 0, 0};
        bool inside = lane_bits((level >= 0) & (level < BLOCK_SIZE)) == 15;
        if (USUALLY(inside && !view->home_only && view->middle == id) ||
            (id_is_room(position->cell) && home->sealed))
            return true;
    }
    return view_move(view, position);
}

// Has what view_cover will need, and `margin` more landblocks, loaded in the background.
// True once view_cover would not have to wait for that thread; call again until then.
bool world_load_ahead(acd_world *world, const acd_position *position, int margin);
// Whether that thread has yet to load some of the margin that was asked for.
bool world_is_loading_margin(acd_world *world, const acd_position *position, int margin);
