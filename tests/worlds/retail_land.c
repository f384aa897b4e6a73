// One hilly island, with a causeway that carries a road from edge to edge.
#include "worlds/encode.h"
#include "worlds/retail_parts.h"

#include <stdlib.h>

#define LEVEL_STEP 8.0f
#define LARGEST_CUT 10.0f // Of the ground, to level a settlement.

enum {
    LUSH_GRASS = 3,
    SAND = 10,
    BARE_ROCK = 14,
    SHALLOW_SEA = 18,
    DEEP_SEA = 20,
    ROAD_SPACING = 32 * CELLS_PER_SIDE,
    SLOT_BITS = 31 << 11,
};

static uint32_t scramble(int x, int y, int salt) {
    uint32_t h = (uint32_t)x * 0x9E3779B1u ^ (uint32_t)y * 0x85EBCA77u ^ (uint32_t)salt << 20;
    h = (h ^ h >> 15) * 0x2C1B3C6Du;
    h = (h ^ h >> 12) * 0x297A2D39u;
    return (h ^ h >> 15) >> 16;
}

static float blend(float from, float to, float share) {
    share = clamp_float(share, 0, 1);
    return from + (to - from) * share * share * (3 - 2 * share);
}

// From 0 to 1, and smooth over 2^scale vertices.
static float noise(int x, int y, int scale) {
    int cx = x >> scale, cy = y >> scale;
    float period = (float)(1 << scale);
    float u = (float)(x - (cx << scale)) / period, v = (float)(y - (cy << scale)) / period;
    float south = blend((float)scramble(cx, cy, scale), (float)scramble(cx + 1, cy, scale), u);
    float north =
        blend((float)scramble(cx, cy + 1, scale), (float)scramble(cx + 1, cy + 1, scale), u);
    return blend(south, north, v) / 65536;
}

static int distance_to_road(const land *map, int y) {
    return abs(y - (map->road_row * CELLS_PER_SIDE + CELLS_PER_SIDE / 2));
}

static float ground_height(const land *map, int x, int y) {
    int south = (map->dungeon_rows + 1) * CELLS_PER_SIDE;
    if (y <= south)
        return 0;
    float east = 2 * (float)x / (float)(map->vertices - 1) - 1;
    float north = 2 * (float)(y - south) / (float)(map->vertices - 1 - south) - 1;
    float inland = 1 - east * east - north * north - 0.4f * noise(x, y, 7);
    float z = 0;
    if (inland > 0) {
        float mountains = blend(0, 130, (noise(x, y, 6) - 0.65f) * 4);
        float hills = 8 + 60 * noise(x, y, 5) + 12 * noise(x, y, 3) + mountains * noise(x, y, 2);
        z = blend(0, hills, inland * 4);
    }
    float off_road = ((float)distance_to_road(map, y) - 0.5f * CELLS_PER_SIDE) / 10;
    return off_road < 1 ? blend(12 + 24 * noise(x, 0, 6), z, off_road) : z;
}

static uint16_t terrain_word(const land *map, int x, int y, float z) {
    if (y <= map->dungeon_rows * CELLS_PER_SIDE)
        return 0;
    if (z < 1)
        return (z > 0 ? SHALLOW_SEA : DEEP_SEA) << 2;
    int type = z < 5 ? SAND : z > 100 ? BARE_ROCK : noise(x, y, 4) > 0.6f ? LUSH_GRASS : WB_GRASS;
    bool road = distance_to_road(map, y) == 0 || x % ROAD_SPACING == 3 * CELLS_PER_SIDE;
    uint32_t slot = distance_to_road(map, y) == 0 ? 0 : scramble(x, y, 0) % 4;
    return (uint16_t)(slot << 11 | (uint32_t)type << 2 | road);
}

land land_make(int blocks, int dungeon_rows) {
    int vertices = blocks * CELLS_PER_SIDE + 1;
    land map = {blocks,
                vertices,
                dungeon_rows,
                (blocks + dungeon_rows + 1) / 2,
                calloc((size_t)vertices * vertices, sizeof *map.heights),
                calloc((size_t)vertices * vertices, sizeof *map.words)};
    require(map.heights && map.words, "out of memory");
    for (int x = 0; x < vertices; x++) {
        for (int y = 0; y < vertices; y++) {
            float z = ground_height(&map, x, y);
            map.heights[x * vertices + y] = index_of_height(z);
            map.words[x * vertices + y] = terrain_word(&map, x, y, z);
        }
    }
    return map;
}

void land_free(land *map) {
    free(map->heights);
    free(map->words);
}

static int map_index(const land *map, int x, int y, int vertex) {
    return (x * CELLS_PER_SIDE + vertex / 9) * map->vertices + y * CELLS_PER_SIDE + vertex % 9;
}

float land_level(const land *map, int x, int y) {
    float middle = height_of_index(map->heights[map_index(map, x, y, DAT_VERTICES / 2)]);
    float level = floorf(middle / LEVEL_STEP + 0.5f) * LEVEL_STEP;
    for (int i = 0; i < DAT_VERTICES; i++) {
        float z = height_of_index(map->heights[map_index(map, x, y, i)]);
        if (z == 0 || fabsf(z - level) > LARGEST_CUT)
            return 0;
    }
    return level;
}

dat_landblock *land_add_block(world_builder *w, const land *map, int x, int y, float level) {
    dat_landblock *block = wb_landblock(w, block_at(x, y), level);
    for (int i = 0; i < DAT_VERTICES; i++) {
        block->terrain[i] = map->words[map_index(map, x, y, i)];
        bool rim = i / 9 % 8 == 0 || i % 9 % 8 == 0;
        if (rim || level == 0)
            block->height[i] = map->heights[map_index(map, x, y, i)];
        else
            block->terrain[i] = (block->terrain[i] & ~SLOT_BITS) | (i % 9 == 4);
    }
    return block;
}
