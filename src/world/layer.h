// What a layer holds: its objects, and for each cell those that reach into it.
#pragma once

#include "base/array.h"
#include "world/world.h"

typedef struct {
    ARRAY(listing) listings;
} layer_cell;

typedef struct {
    acd_object asked;
    const model *model;
    obstacle obstacle;
    void *shapes;
    uint32_t cell_count;
    uint32_t *cells;
    uint64_t serial; // Rises with each listing, so it gives the order of every list.
} layer_object;

struct acd_layer {
    acd_view *view; // Its own, for finding cells.
    idmap objects;
    idmap cells;
    idmap open_houses, closed_houses;
    uint64_t next_serial;
};

static inline const layer_cell *layer_cell_of(const acd_layer *layer, uint32_t cell_id) {
    return layer ? idmap_get(&layer->cells, cell_id) : NULL;
}

acd_house_access layer_house_access(const acd_layer *layer, uint32_t house);
