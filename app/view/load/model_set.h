// Models: Setups and GfxObjs as parts to draw.
#pragma once

#include "load/assets.h"

typedef struct {
    render_mesh *mesh; // NULL draws nothing.
    uint32_t facing;   // 2 turns to the eye; 3, 4 and 5 swing about x, y and z.
    float max_distance;
} detail_level;

typedef struct {
    uint32_t level_count;
    const detail_level *levels; // Nearest first.
    vec3 scale;
    frame rest;
} render_part;

typedef struct {
    uint32_t id, part_count, light_count;
    render_part *parts;
    const dat_light *lights;
    const dat_animation *loop; // What it plays when left alone, or NULL.
    box bounds;                // At rest.
} render_model;

// The models of one landblock or one creature, which are loaded and freed together.
typedef struct {
    asset_cache *assets;
    arena memory;
    idmap by_id;
    ARRAY(render_mesh *) meshes;
    size_t uploaded;
} model_set;

// Both give a placeholder for a missing record, and NULL for id 0. The first loads an id once.
const render_model *model_set_load(model_set *models, uint32_t id);
// For one user: the shell of a building, or something with a server's changes.
const render_model *model_set_load_own(model_set *models, uint32_t id, bool shell,
                                       const acd_appearance *looks);
// NULL if it is missing or has no frames.
const dat_animation *model_set_load_animation(model_set *models, uint32_t id);
// What has no changes from a server, and lies at rest.
extern const acd_appearance PLAIN_LOOKS;
// Keeps a loaded mesh until the model set is freed. Accepts NULL.
render_mesh *model_set_hold(model_set *models, render_mesh *loaded);

// The rest are for the drawing thread. This is as mesh_upload.
bool model_set_upload(model_set *models, long *budget);
// Releases up to `*budget` meshes ahead of model_set_free. True when none is left.
bool model_set_shed(model_set *models, long *budget);
void model_set_free(model_set *models);

// That placement, or else the default one, or else NULL.
const dat_pose *find_placement(const dat_setup *setup, uint32_t key);

// A part's frame at a position in an animation, blended towards the next pose; after the last
// comes the first if it `loops`. `rest` for a part that the animation lacks.
frame animated_frame(const dat_animation *animation, uint32_t part, float position, bool loops,
                     frame rest);

static inline frame frame_mix(frame from, frame to, float share) {
    return (frame){v3_mix(from.origin, to.origin, share),
                   quat_blend(from.rotation, to.rotation, share)};
}
