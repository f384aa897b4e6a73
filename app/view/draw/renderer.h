// Draws scenes with the OpenGL context that is current.
#pragma once

#include "draw/daylight.h"
#include "draw/gpu.h"
#include "draw/plan.h"

typedef struct {
    int draw_calls;
    size_t triangles, rooms;
    double planning; // Seconds of processor time before the first call to OpenGL.
} frame_figures;

typedef struct {
    dat_set files;
    arena memory;
    dat_region region;
    land_textures land;
    asset_shelf shelf;
    model_kit sky;
    streamer *tiles;
    gpu gpu;
    frame_plan plan;
    frame_figures figures; // Of the last frame.
} renderer;

// `folder` is the one that `world` was opened from. `smooth` is as for gpu_init.
acd_status renderer_open(acd_world *world, const char *folder, bool smooth, renderer **opened,
                         acd_error *error);
void renderer_close(renderer *r);

// Draws what the streamer has loaded on the canvas. `over` may be NULL.
void renderer_draw(renderer *r, const scene *shown, overlay *over);
