// Images in memory, and the game's pixel formats.
#pragma once

#include "common/common.h"
#include "dat/records.h"

typedef struct {
    uint8_t r, g, b, a;
} pixel;

// The top row is first. free(pixels) ends it.
typedef struct {
    uint32_t width, height;
    pixel *pixels;
} picture;

// 0xAARRGGBB.
typedef struct {
    uint32_t count;
    uint32_t colors[PALETTE_SIZE];
} palette;

static inline pixel pixel_of(uint32_t color) {
    return (pixel){color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF, color >> 24};
}

picture picture_new(uint32_t width, uint32_t height);
// A magenta check, for what is missing.
picture picture_placeholder(void);
void palette_widen(const dat_palette *stored, palette *full);

bool picture_is_indexed(const dat_render_surface *image);
// Returns what is wrong with the image, or NULL. `colors` matters to indexed images only.
const char *picture_decode(const dat_render_surface *image, const palette *colors, bool clip_map,
                           picture *decoded);
// The next mipmap. In a clip map, holes do not darken what is beside them.
picture picture_halved(const picture *source, bool clip_map);
// Gives each hole the colour of what is beside it, so that filtering draws no dark rim.
void picture_color_holes(picture *image);
// Stretched or shrunk to that size, with linear filtering.
picture picture_resized(const picture *source, uint32_t width, uint32_t height);
