// The order in which a crowd's bodies are stepped: by landblock, so that views seldom move and
// the cells in use stay in the cache. It has no bearing on the result.
#pragma once

#include "body/body.h"
#include "world/layer.h"

typedef struct {
    uint32_t index;       // Of the body.
    uint16_t landblock;   // Where it was last seen.
    bool strayed;         // That has changed since the last sort.
    uint8_t move;         // A layer_move.
    layer_object *object; // In the layer. Between steps, only a hint for prefetching.
} crowd_entry;

typedef struct {
    ARRAY(crowd_entry) entries;
    ARRAY(acd_view *) holds; // One for each landblock, so that none is dropped between steps.
} crowd_order;

static inline uint16_t landblock_of_body(const acd_body *body) {
    return (uint16_t)(body->mover.position.cell >> 16);
}

// Gives each body an entry, and sorts them once enough have strayed. False when memory runs out.
bool crowd_order_update(crowd_order *order, acd_world *world, const acd_body *bodies, size_t count);
void crowd_order_free(crowd_order *order);
