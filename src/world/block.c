#include "world/block.h"

static acd_status build_land(block_builder *b) {
    const outdoor_records *records = &b->outdoors[MIDDLE_BLOCK];
    cell *cells = ARENA_NEW(&b->block->memory, cell, LAND_CELLS);
    if (!cells)
        return ACD_ERROR_MEMORY;
    bool open_sea = terrain_is_all_water(&records->land);
    for (int i = 0; i < LAND_CELLS; i++) {
        cells[i].id = records->id | (uint32_t)(i + 1);
        cells[i].land.open_sea = open_sea;
        cells[i].land.ground = terrain_cell_build(&records->land, b->region->heights,
                                                  i / CELLS_PER_SIDE, i % CELLS_PER_SIDE);
    }
    for (uint32_t i = 0; i < records->info.restriction_count; i++) {
        dat_pair restriction = records->info.restrictions[i];
        uint32_t index = restriction.key - (records->id | 1);
        if (index < LAND_CELLS) // Other landblocks' cells, and rooms, fall outside.
            cells[index].house = restriction.value;
    }
    b->block->land = cells;
    return ACD_OK;
}

static acd_status load_neighbours(block_builder *b) {
    for (int i = 0; i < NINE_BLOCKS; i++) {
        int x = block_x(b->block->id) - 1 + i / 3, y = block_y(b->block->id) - 1 + i % 3;
        if (i == MIDDLE_BLOCK || !block_on_map(x, y))
            continue;
        if (outdoor_records_load(b->store, block_at(x, y), &b->scratch, &b->outdoors[i]) != ACD_OK)
            return ACD_ERROR_MEMORY;
    }
    return ACD_OK;
}

static acd_status build_all(block_builder *b) {
    outdoor_records *own = &b->outdoors[MIDDLE_BLOCK];
    acd_status status = outdoor_records_load(b->store, b->block->id, &b->scratch, own);
    if (status == ACD_OK && own->has_land)
        status = build_land(b);
    if (status == ACD_OK && own->has_land)
        status = load_neighbours(b);
    // Buildings lead into rooms, and objects reach through both, so this is the order.
    if (status == ACD_OK)
        status = block_build_rooms(b);
    if (status == ACD_OK)
        status = block_list_buildings(b);
    return status == ACD_OK ? block_list_objects(b) : status;
}

acd_status block_build(assets *store, const dat_region *region, uint32_t id, block *built) {
    *built = (block){.id = id, .sealed = true};
    if (!block_on_map(block_x(id), block_y(id)))
        return ACD_OK;
    block_builder b = {.store = store, .region = region, .block = built};
    acd_status status = build_all(&b);
    arena_free(&b.scratch);
    if (status != ACD_OK)
        arena_free(&built->memory);
    return status;
}
