// What the parts of the retail-size generator share.
#pragma once

#include "worlds/world_builder.h"

#define PROP_RADIUS 0.6f // No prop is wider.

// Records of the demo world.
enum {
    PLASTER = 0x08000100,
    FLAGSTONES = 0x08000103,
    MASONRY = 0x08000105,
    ROCK = 0x08000107,
    PLANKS = 0x08000108,
    TIMBER = 0x08000109,
    TILES = 0x0800010A,
    HANGING_LAMP = 0x02000103,
};

typedef struct {
    world_builder *w;
    uint64_t random;
    id_list props;
} generator;

static inline uint32_t random_below(generator *g, uint32_t limit) {
    g->random = g->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((g->random >> 32) * limit >> 32);
}

static inline float random_between(generator *g, float low, float high) {
    return low + (high - low) * (float)random_below(g, 4096) / 4096;
}

static inline bool chance(generator *g, uint32_t percent) {
    return random_below(g, 100) < percent;
}

static inline uint32_t random_prop(generator *g) {
    return g->props.items[random_below(g, (uint32_t)g->props.count)];
}

static inline float random_heading(generator *g) {
    return (float)random_below(g, 360);
}

// The heights and terrain words of a square map, by x and then y.
typedef struct {
    int blocks, vertices; // Along one side.
    int dungeon_rows;     // Landblocks along the south edge, flat and beyond the sea.
    int road_row;         // The landblocks through whose middle the long road runs.
    uint8_t *heights;
    uint16_t *words;
} land;

land land_make(int blocks, int dungeon_rows);
void land_free(land *map);
// The height that this landblock could be levelled to, or 0 if it is wet or too hilly.
float land_level(const land *map, int x, int y);
// Adds the landblock to the world. A `level` above 0 flattens and clears all but its rim.
dat_landblock *land_add_block(world_builder *w, const land *map, int x, int y, float level);

void add_props(generator *g, uint32_t count);

// These two fill the current landblock. A settlement leaves a street clear along y = 96.
// Returns a place in the first house.
acd_position add_settlement(generator *g, float z, int houses, int objects);
// Gives the first room and the one furthest from it.
void add_dungeon(generator *g, uint32_t cells, bool restricted, acd_position ends[2]);
