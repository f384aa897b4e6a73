// What a layer holds: its objects, and for each cell those that reach into it.
#pragma once

#include "base/array.h"
#include "world/world.h"

#include <stdatomic.h>

// One allocation: `listings.items` is `room`.
typedef struct {
    ARRAY(listing) listings;
    _Atomic uint32_t refreshed; // The last batch that did so.
    listing room[];
} layer_cell;

// An acd_object but for its Setup and its spare bytes, which would count in a crowd.
typedef struct {
    uint32_t id, state;
    acd_kind kind;
    float scale;
    acd_position position;
    uint32_t animation, frame;
} layer_request;

// One allocation, which ends with its shapes, its cells and their reaches.
typedef struct {
    obstacle obstacle; // First, so that a listing leads back here.
    uint64_t serial;   // Rises with each listing or batch.
    layer_request asked;
    const model *model;
    uint32_t *cells;
    uint32_t cell_count;
    _Atomic uint32_t planned; // The last batch that held it.
    max_align_t shapes[];
} layer_object;

struct acd_layer {
    acd_view *view; // Its own, for finding cells.
    idmap objects;
    idmap cells;
    idmap open_houses, closed_houses;
    idmap turned_solid; // For an object that has ceased to be ethereal, the serial of that,
                        // allocated.
    uint64_t serial;    // The latest.
    uint32_t batch;     // The latest; 0 stands for none.
};

static inline const layer_cell *layer_cell_of(const acd_layer *layer, uint32_t cell_id) {
    return layer ? idmap_get(&layer->cells, cell_id) : NULL;
}

// As a door does when it shuts.
bool layer_turned_solid_after(const acd_layer *layer, uint32_t id, uint64_t serial);
acd_house_access layer_house_access(const acd_layer *layer, uint32_t house);

// Of an object that has no Setup.
extern const model PLAIN_MODEL;

// As it was put.
acd_object layer_object_asked(const layer_object *object);

// For qsort of pointers to objects: the order of every list.
int layer_compare_order(const void *first, const void *second);

// ---- Moving many objects at once, with the result of acd_layer_put for each by rising id.
//
// A batch has three stages, each of which ends before the next begins:
//   1. layer_plan for each object, on any threads, while steps may still read the layer;
//   2. layer_batch_put for those planned so, on one thread; then layer_shift for the rest, on any;
//   3. layer_refresh for each object that moved, on any threads.

typedef enum {
    PLAN_STAY,
    PLAN_SHIFT,    // It moves within the cells that list it, which is nearly always so.
    PLAN_PUT,      // It is new, or more than that changes.
    PLAN_REPEATED, // The batch already holds that id.
} layer_move;

void layer_begin_batch(acd_layer *layer);
// `view` is the calling thread's. `*found` is the object as the layer has it, or NULL.
layer_move layer_plan(const acd_layer *layer, acd_view *view, const acd_object *wanted,
                      layer_object **found);
// `*found` is the object afterwards.
acd_status layer_batch_put(acd_layer *layer, const acd_object *wanted, layer_object **found,
                           acd_error *error);
void layer_shift(layer_object *object);
void layer_refresh(const acd_layer *layer, const layer_object *object);
