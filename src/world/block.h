// Making a landblock from its records. It depends on no other loaded landblock.
#pragma once

#include "geometry/scenery.h"
#include "world/cell.h"

// Damaged and absent records are left out, so the only failure is ACD_ERROR_MEMORY.
// arena_free(&built->memory) ends a landblock.
acd_status block_build(assets *store, const dat_region *region, uint32_t id, block *built);

// ---- Shared by the stages of building.

typedef struct {
    uint32_t count;
    const dat_placed *objects;
} furniture;

enum {
    NINE_BLOCKS = 9,
    MIDDLE_BLOCK = 4,
};

typedef struct {
    assets *store;
    const dat_region *region;
    block *block;
    arena scratch;
    outdoor_records outdoors[NINE_BLOCKS]; // Its own and its neighbours', by rising id.
    furniture *furniture;                  // For each room slot.
} block_builder;

acd_status block_build_rooms(block_builder *b);
acd_status block_list_buildings(block_builder *b);
acd_status block_list_objects(block_builder *b);

// After its neighbours are joined. False when memory runs out.
bool room_build_opening_planes(cell *room, arena *memory);
// A sphere that meets the room has its centre within 1.75 radii of this box on each axis.
box room_outer_bounds(const cell *room);
