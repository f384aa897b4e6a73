// A landblock's terrain as triangles that carry their cell's layers of texture.
#pragma once

#include "common/common.h"
#include "dat/records.h"

enum {
    MOST_LAND_LAYERS = 6, // The base, three overlays and two roads.
    LAND_VERTICES = LAND_CELLS * 6,
    NO_MASK = 0, // The mask that shows all of its layer.
};

// The distinct SurfaceTextures of a region, in the order of the layers of two array textures.
typedef struct {
    const dat_region *region;
    uint32_t color_count, mask_count;
    uint32_t colors[MOST_LAND_TEXTURES], masks[MOST_LAND_TEXTURES];
} land_textures;

typedef struct {
    uint8_t color, mask; // Indices into the land_textures.
    uint8_t turns;       // Of the mask, counter-clockwise.
    uint8_t tiling;      // 0 ends the list.
} land_layer;

typedef struct {
    vec3 position, normal;
    dat_uv uv;
    land_layer layers[MOST_LAND_LAYERS];
} land_vertex;

void land_textures_init(land_textures *textures, const dat_region *region);

// `words` are the terrain words of a cell's corners: SW, SE, NE, NW.
void land_cell_layers(const land_textures *textures, const uint16_t words[4],
                      land_layer layers[MOST_LAND_LAYERS]);

// LAND_VERTICES of them, to be freed; NULL if the landblock is absent.
land_vertex *land_build(const dat_file *cells, const land_textures *textures, uint32_t block);
