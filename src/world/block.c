#include "world/block.h"

static acd_status build_land(block_builder *b) {
    const outdoor_records *records = &b->outdoors;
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
        if (restriction.key - (records->id | 1) < LAND_CELLS)
            cells[(restriction.key & 0xFFFF) - 1].house = restriction.value;
    }
    b->block->land = cells;
    return ACD_OK;
}

// A later building replaces an earlier one in the same land cell.
static acd_status add_building(block_builder *b, const dat_building *stored) {
    block *built = b->block;
    const model *shell;
    if (model_get(b->store, stored->model, &shell, NULL) == ACD_ERROR_MEMORY)
        return ACD_ERROR_MEMORY;
    acd_position at;
    if (!shell || shell->part_count == 0 || !outdoor_position(built->id, stored->frame, &at))
        return ACD_OK;
    building *made = ARENA_NEW(&built->memory, building, 1);
    entrance *entrances = ARENA_NEW(&built->memory, entrance, stored->portal_count);
    if (!made || !entrances)
        return ACD_ERROR_MEMORY;
    made->shell = mesh_place(&shell->parts[0].shape->mesh, built->id, shell->id,
                             position_frame(&at), shell->parts[0].scale);
    made->bounds = placed_mesh_bounds(&made->shell);
    made->entrances = entrances;
    for (uint32_t i = 0; i < stored->portal_count; i++) {
        const dat_building_portal *opening = &stored->portals[i];
        const cell *room = id_is_room(opening->cell) ? block_cell(built, opening->cell) : NULL;
        if (room)
            entrances[made->entrance_count++] =
                (entrance){room, opening->cell_portal, room_outer_bounds(room)};
    }
    made->entrance_bounds = box_empty();
    for (uint32_t i = 0; i < made->entrance_count; i++)
        made->entrance_bounds = box_union(made->entrance_bounds, entrances[i].bounds);
    built->land[(at.cell & 0xFFFF) - 1].land.building = made;
    return ACD_OK;
}

static acd_status build_all(block_builder *b) {
    acd_status status = outdoor_records_load(b->store, b->block->id, &b->scratch, &b->outdoors);
    if (status == ACD_OK && b->outdoors.has_land)
        status = build_land(b);
    if (status == ACD_OK)
        status = block_build_rooms(b);
    for (uint32_t i = 0; i < b->outdoors.info.building_count && status == ACD_OK; i++)
        status = add_building(b, &b->outdoors.info.buildings[i]);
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
