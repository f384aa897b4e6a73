// Keeps the landblocks around the camera loaded. A thread reads and decodes them; the drawing
// thread only uploads, a little in each frame.
#pragma once

#include "load/tile.h"

enum {
    OBJECT_RANGE = 2, // In landblocks each way from the camera's.
    LAND_RANGE = 4,
};

typedef struct streamer streamer;

// The model of something that moves.
typedef struct {
    const render_model *model; // NULL until it is loaded.
} model_request;

// From now on the asset cache loads only for the streamer. NULL if no thread can be started.
streamer *streamer_start(asset_cache *assets, acd_world *world, const land_textures *textures);
// Release its requests first.
void streamer_stop(streamer *s);

// Call once a frame. True when all that is wanted around `cell`, and all that was requested, can be
// drawn. With `wait` it returns only then.
bool streamer_update(streamer *s, uint32_t cell, bool wait);
// NULL if it is not loaded. Valid until the next update.
tile *streamer_tile(const streamer *s, uint32_t cell);
// The same by column and row, which may be off the map.
tile *streamer_tile_at(const streamer *s, int x, int y);
// The same for a room. NULL for a cell outdoors.
room *streamer_room(const streamer *s, uint32_t cell);

model_request *streamer_request(streamer *s, uint32_t setup, const acd_appearance *looks);
// Accepts NULL.
void streamer_release(streamer *s, model_request *released);

// NULL until it is loaded, which the first call asks for, and for one that is missing. Valid until
// the next update.
const dat_animation *streamer_animation(streamer *s, uint32_t id);
