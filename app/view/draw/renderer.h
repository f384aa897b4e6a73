// Draws scenes with the OpenGL context that is current.
#pragma once

#include "draw/daylight.h"
#include "draw/gpu.h"
#include "draw/plan.h"

typedef struct {
    int draw_calls;
    size_t triangles, rooms;
} frame_counts;

typedef struct {
    const render_mesh *mesh;
    uint32_t instance;
    sky_piece piece;
} sky_draw;

typedef struct {
    dat_set files;
    arena memory;
    dat_region region;
    land_textures land;
    asset_cache assets;
    model_set sky;
    streamer *tiles;
    gpu gpu;
    frame_plan plan;
    day_light day;
    ARRAY(sky_draw) sky_draws;
    span shutters, marks; // In the paint buffer, after the plan's openings.
    frame_counts counts;  // Of the last frame.
} renderer;

// `folder` is the one that `world` was opened from. `smooth` is as for gpu_init.
acd_status renderer_open(acd_world *world, const char *folder, bool smooth, renderer **opened,
                         acd_error *error);
void renderer_close(renderer *r);

// Works out what shows of all that the streamer has loaded. It does not call OpenGL.
void renderer_plan(renderer *r, const scene *shown);
// Draws the scene that was just planned on the render target.
void renderer_draw(renderer *r, const scene *shown);
