// The records of the cell file.
#include "dat/decoder.h"

enum {
    INFO_HAS_RESTRICTIONS = 1,
    CELL_HAS_OBJECTS = 2,
};

static const uint16_t *decode_visible(decoder *d, uint32_t *count) {
    uint16_t *cells = DECODE_ITEMS(d, uint16_t, count, 2);
    const uint8_t *bytes = read_bytes(&d->in, *count * 2);
    for (uint32_t i = 0; i < *count; i++)
        cells[i] = (uint16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8);
    return cells;
}

void decode_landblock(decoder *d, void *record) {
    dat_landblock *block = record;
    block->id = decode_id(d);
    block->has_info = read_u32(&d->in) != 0;
    for (int i = 0; i < DAT_VERTICES; i++)
        block->terrain[i] = read_u16(&d->in);
    for (int i = 0; i < DAT_VERTICES; i++)
        block->height[i] = read_u8(&d->in);
    read_align(&d->in);
}

static void decode_building_portal(decoder *d, dat_building_portal *portal) {
    portal->flags = read_u16(&d->in);
    portal->cell = read_u16(&d->in);
    portal->cell_portal = read_u16(&d->in);
    uint32_t count = read_u16(&d->in);
    portal->visible = decode_visible(d, &count);
    portal->visible_count = (uint16_t)count;
    read_align(&d->in);
}

static void decode_building(decoder *d, dat_building *building) {
    building->model = read_u32(&d->in);
    building->frame = read_frame(&d->in);
    read_u32(&d->in); // The shell's number of leaves.
    dat_building_portal *portals = DECODE_LIST(d, dat_building_portal, &building->portal_count, 8);
    for (uint32_t i = 0; i < building->portal_count; i++)
        decode_building_portal(d, &portals[i]);
    building->portals = portals;
}

void decode_landblock_info(decoder *d, void *record) {
    dat_landblock_info *info = record;
    info->id = decode_id(d);
    info->cell_count = read_u32(&d->in);
    info->objects = DECODE_FLAT_LIST(d, dat_placed, &info->object_count, 4 + STORED_FRAME);
    info->building_count = read_u16(&d->in);
    uint16_t flags = read_u16(&d->in);
    dat_building *buildings =
        DECODE_ITEMS(d, dat_building, &info->building_count, 12 + STORED_FRAME);
    for (uint32_t i = 0; i < info->building_count; i++)
        decode_building(d, &buildings[i]);
    info->buildings = buildings;
    if (flags & INFO_HAS_RESTRICTIONS) {
        info->restriction_count = read_u16(&d->in);
        read_u16(&d->in); // The size of the hash table.
        info->restrictions = DECODE_FLAT(d, dat_pair, &info->restriction_count, 8);
    }
}

void decode_env_cell(decoder *d, void *record) {
    dat_env_cell *cell = record;
    cell->id = decode_id(d);
    cell->flags = read_u32(&d->in);
    decode_id(d);
    cell->surface_count = read_u8(&d->in);
    cell->portal_count = read_u8(&d->in);
    cell->visible_count = read_u16(&d->in);

    uint32_t *surfaces = DECODE_ITEMS(d, uint32_t, &cell->surface_count, 2);
    for (uint32_t i = 0; i < cell->surface_count; i++)
        surfaces[i] = (uint32_t)DAT_SURFACE << 24 | read_u16(&d->in);
    cell->surfaces = surfaces;
    cell->environment = (uint32_t)DAT_ENVIRONMENT << 24 | read_u16(&d->in);
    cell->struct_key = read_u16(&d->in);
    cell->frame = read_frame(&d->in);

    dat_cell_portal *portals = DECODE_ITEMS(d, dat_cell_portal, &cell->portal_count, 8);
    for (uint32_t i = 0; i < cell->portal_count; i++) {
        portals[i].flags = read_u16(&d->in);
        portals[i].polygon = read_u16(&d->in);
        portals[i].other_cell = read_u16(&d->in);
        portals[i].other_portal = read_u16(&d->in);
    }
    cell->portals = portals;
    cell->visible = decode_visible(d, &cell->visible_count);
    if (cell->flags & CELL_HAS_OBJECTS)
        cell->objects = DECODE_FLAT_LIST(d, dat_placed, &cell->object_count, 4 + STORED_FRAME);
    if (cell->flags & DAT_CELL_HAS_RESTRICTION)
        cell->restriction = read_u32(&d->in);
}
