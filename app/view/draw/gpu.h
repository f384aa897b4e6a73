// What the renderer keeps on the graphics card, apart from the world's meshes and textures.
#pragma once

#include "draw/paint.h"

#include <epoxy/gl.h>

typedef enum {
    PROGRAM_MESH,
    PROGRAM_CUT_OUT,
    PROGRAM_SKY,
    PROGRAM_LAND,
    PROGRAM_MARKS,
    PROGRAM_TUNNEL,
    PROGRAM_COUNT,
} program_kind;

// Texture units.
enum {
    UNIT_IMAGE,
    UNIT_MASKS,
    UNIT_TABLE,
};

typedef struct {
    GLuint name;
    GLint surface, first, scroll, offset, least_alpha; // Uniforms, or -1.
} program;

// The picture that is being drawn, with a depth and a stencil buffer.
typedef struct {
    int width, height, samples;
    GLuint frames[2];  // Drawn into, and resolved for reading.
    GLuint buffers[3]; // Colour, depth and stencil, resolved colour.
} render_target;

typedef struct {
    program programs[PROGRAM_COUNT];
    GLuint samplers[2]; // Clamping and repeating.
    GLuint constants, table, table_texture;
    GLuint paint_array, paint_buffer, empty_array;
    GLuint land_colors, land_masks;
    render_target target;
} gpu;

// Needs a current context. Software OpenGL antialiases and blends mipmaps only if `smooth`.
acd_status gpu_init(gpu *g, bool smooth, acd_error *error);
void gpu_load_land(gpu *g, asset_cache *assets, const land_textures *textures);
void gpu_free(gpu *g);

// Directs drawing to the render target.
void render_target_begin(render_target *c, int width, int height);
// Copies it to the window.
void render_target_show(const render_target *c);
picture render_target_read(const render_target *c);
