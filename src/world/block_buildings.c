// A landblock's buildings, and the land cells through which each is felt.
//
// The game feels a building only through the cell under its origin, so walls that reach into the
// next cell can be walked through. Under full reach every cell that they reach lists it.
#include "world/block.h"

#include "base/array.h"

#include <stdlib.h>

typedef struct {
    uint32_t cell; // Index in the landblock.
    building_listing listing;
} pending_building;

typedef struct {
    block_builder *builder;
    ARRAY(pending_building) pending;
    bool failed;
} building_lister;

// A building of the file that can be set up.
typedef struct {
    const model *shell;
    acd_position at;
} building_site;

static uint32_t index_of_land(uint32_t id) {
    return (id & 0xFFFF) - 1;
}

static bool find_site(building_lister *l, const outdoor_records *records, uint32_t index,
                      building_site *site) {
    const dat_building *stored = &records->info.buildings[index];
    l->failed |=
        model_get(l->builder->store, stored->model, &site->shell, NULL) == ACD_ERROR_MEMORY;
    return site->shell && site->shell->part_count > 0 &&
           outdoor_position(records->id, stored->frame, &site->at);
}

static box footprint_of(const building_site *site) {
    const model_part *part = &site->shell->parts[0];
    box bounds = box_empty();
    for (int corner = 0; corner < 8; corner++) {
        vec3 own = v3_scale(box_corner(&part->shape->box, corner), part->scale);
        bounds = box_with(bounds, frame_out(position_frame(&site->at), own));
    }
    return bounds;
}

// NULL when memory runs out.
static const building *make_building(block *built, const dat_building *stored,
                                     const building_site *site) {
    building *made = ARENA_NEW(&built->memory, building, 1);
    entrance *entrances = ARENA_NEW(&built->memory, entrance, stored->portal_count);
    if (!made || !entrances)
        return NULL;
    const model_part *part = &site->shell->parts[0];
    made->home = site->at.cell;
    made->shell = mesh_place(&part->shape->mesh, built->id, site->shell->id,
                             position_frame(&site->at), part->scale);
    made->bounds = placed_mesh_bounds(&made->shell);
    made->footprint = footprint_of(site);
    made->entrances = entrances;
    made->entrance_bounds = box_empty();
    for (uint32_t i = 0; i < stored->portal_count; i++) {
        const dat_building_portal *doorway = &stored->portals[i];
        const cell *room = id_is_room(doorway->cell) ? block_cell(built, doorway->cell) : NULL;
        if (!room)
            continue;
        entrance way = {room, doorway->cell_portal, room_outer_bounds(room)};
        entrances[made->entrance_count++] = way;
        made->entrance_bounds = box_union(made->entrance_bounds, way.bounds);
    }
    return made;
}

static void list_in(building_lister *l, uint32_t cell_id, building_listing entry) {
    l->failed |= !ARRAY_PUSH(l->pending, (pending_building){index_of_land(cell_id), entry});
}

// In the cells of this landblock that are under the shell, apart from its home.
static void list_overhang(building_lister *l, const building_site *site, const building *made) {
    box bounds = footprint_of(site);
    grid_cell low = grid_under(site->at.cell, bounds.min);
    grid_cell high = grid_under(site->at.cell, bounds.max);
    grid_cell first = grid_under(l->builder->block->id, v3(0, 0, 0));
    for (int x = max_int(low.x, first.x); x <= high.x && x < first.x + CELLS_PER_SIDE; x++)
        for (int y = max_int(low.y, first.y); y <= high.y && y < first.y + CELLS_PER_SIDE; y++) {
            uint32_t id = grid_id((grid_cell){x, y});
            if (id != site->at.cell)
                list_in(l, id, (building_listing){REACH_FULL, site->at.cell, made});
        }
}

static void list_landblock(building_lister *l, const outdoor_records *records) {
    block *built = l->builder->block;
    building_site site;
    // A land cell has room for one building. These count from 1.
    uint32_t first[LAND_CELLS] = {0}, last[LAND_CELLS] = {0};
    for (uint32_t i = 0; i < records->info.building_count; i++) {
        if (!find_site(l, records, i, &site))
            continue;
        uint32_t home = index_of_land(site.at.cell);
        first[home] = first[home] ? first[home] : i + 1;
        last[home] = i + 1;
    }
    for (uint32_t i = 0; i < records->info.building_count; i++) {
        if (!find_site(l, records, i, &site))
            continue;
        uint32_t home = index_of_land(site.at.cell);
        // The client keeps the first, and ACE the last.
        uint32_t reach =
            (first[home] == i + 1 ? REACH_FULL : 0) | (last[home] == i + 1 ? REACH_ACE : 0);
        const building *made = NULL;
        if (reach && records->id == built->id) {
            made = make_building(built, &records->info.buildings[i], &site);
            l->failed |= !made;
            list_in(l, site.at.cell, (building_listing){reach, site.at.cell, made});
        }
        if (reach & REACH_FULL)
            list_overhang(l, &site, made);
    }
}

static bool publish_buildings(const building_lister *l) {
    block *built = l->builder->block;
    building_listing *next = ARENA_NEW(&built->memory, building_listing, l->pending.count);
    for (uint32_t index = 0; next && index < LAND_CELLS; index++) {
        land_cell *land = &built->land[index].land;
        land->buildings = next;
        for (size_t i = 0; i < l->pending.count; i++)
            if (l->pending.items[i].cell == index)
                next[land->building_count++] = l->pending.items[i].listing;
        next += land->building_count;
    }
    return next != NULL;
}

acd_status block_list_buildings(block_builder *b) {
    building_lister l = {.builder = b};
    for (int i = 0; i < NINE_BLOCKS; i++)
        list_landblock(&l, &b->outdoors[i]);
    bool done = !l.failed && (l.pending.count == 0 || publish_buildings(&l));
    free(l.pending.items);
    return done ? ACD_OK : ACD_ERROR_MEMORY;
}
