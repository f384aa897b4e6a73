// A landblock's rooms and buildings, turned into records.
#include "worlds/builder_state.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    MOST_VISIBLE = 83,     // The mean of retail dungeons.
    SHAPES_PER_RECORD = 4, // The retail mean.
    FIRST_ENVIRONMENT = 0x0D001000,
    PORTAL_EXACT = 1,
    PORTAL_TO_OUTSIDE = 4,
    FLOOR = 4,
    CEILING = 5,
};

typedef ARRAY(box) box_list;

// Breadth first through the portals. The list starts with the room itself.
static uint32_t find_nearest_rooms(const wb_block *block, uint16_t *rooms) {
    uint32_t count = 1;
    for (uint32_t next = 0; next < count; next++) {
        const wb_cell *room = &block->rooms.items[rooms[next] - FIRST_ROOM];
        for (size_t i = 0; i < room->portals.count && count <= MOST_VISIBLE; i++) {
            uint16_t other = room->portals.items[i].other_cell;
            uint32_t seen = 0;
            while (seen < count && rooms[seen] != other)
                seen++;
            if (seen == count && other != DAT_NONE)
                rooms[count++] = other;
        }
    }
    return count;
}

static int face_with(box volume, box rectangle) {
    box shared;
    int face = 0;
    while (face < 6 && !shared_rectangle(box_face(volume, face), rectangle, &shared))
        face++;
    require(face < 6, "an opening is not in a wall of its room or building");
    return face;
}

// The portals and then the walls of a room (`inward`) or of a shell. Frees `holes`.
static wb_mesh box_with_holes(box volume, bool inward, box_list *holes, wb_surfaces surfaces) {
    wb_mesh mesh = {.surface = WB_CLEAR_SURFACE};
    for (size_t i = 0; i < holes->count; i++) {
        mesh_add_rectangle(&mesh, holes->items[i], face_with(volume, holes->items[i]), inward);
        mesh.polygons.items[i].portal = true;
    }
    for (int face = 0; face < 6; face++) {
        if (face == CEILING)
            mesh.surface = inward ? surfaces.ceiling : surfaces.roof;
        else if (face == FLOOR)
            mesh.surface = surfaces.floor;
        else
            mesh.surface = inward ? surfaces.wall : surfaces.outer_wall;
        mesh_add_wall(&mesh, volume, face, inward, holes->items, holes->count);
    }
    free(holes->items);
    return mesh;
}

// The number of the shape that is in `w->record`, which rooms that are alike share.
static uint32_t take_shape(world_builder *w) {
    dat_bytes bytes = {(const uint8_t *)w->record.bytes, w->record.size};
    w->record.size = 0;
    uint32_t hash = (uint32_t)crc32(0, bytes.bytes, (uInt)bytes.size);
    const wb_record *known = idmap_get(&w->shape_by_hash, hash);
    if (known && known->bytes.size == bytes.size &&
        memcmp(known->bytes.bytes, bytes.bytes, bytes.size) == 0)
        return known->id;
    wb_record shape = {(uint32_t)w->shapes.count,
                       {builder_copy(w, bytes.bytes, bytes.size, 1), bytes.size}};
    PUSH(w->shapes, shape);
    require(idmap_put(&w->shape_by_hash, hash, builder_copy(w, &shape, 1, sizeof shape)),
            "out of memory");
    return shape.id;
}

static void give_shape(world_builder *w, const wb_cell *room, dat_env_cell *cell) {
    box_list holes = {0};
    for (size_t i = 0; i < room->portals.count; i++)
        PUSH(holes, room->portals.items[i].rectangle);
    wb_mesh mesh = box_with_holes(room->volume, true, &holes, room->surfaces);
    mesh_append(&mesh, &room->solid);

    // Whole metres, so that moving the corners there and back loses nothing.
    vec3 middle = v3_scale(v3_add(room->volume.min, room->volume.max), 0.5f);
    vec3 origin = v3(floorf(middle.x), floorf(middle.y), floorf(room->volume.min.z));
    mesh_move_origin(&mesh, origin);
    id_list surfaces = {0};
    box volume = {v3_sub(room->volume.min, origin), v3_sub(room->volume.max, origin)};
    encode_cell_struct(&w->record, &mesh, volume, &surfaces);
    uint32_t shape = take_shape(w);

    cell->environment = FIRST_ENVIRONMENT + shape / SHAPES_PER_RECORD;
    cell->struct_key = shape % SHAPES_PER_RECORD;
    cell->frame = (frame){frame_out(room->site, origin), room->site.rotation};
    cell->surface_count = (uint32_t)surfaces.count;
    cell->surfaces = builder_copy(w, surfaces.items, surfaces.count, sizeof *surfaces.items);
    free(surfaces.items);
    wb_mesh_free(&mesh);
}

static void write_room(world_builder *w, const wb_block *block, uint16_t low) {
    const wb_cell *room = &block->rooms.items[low - FIRST_ROOM];
    uint16_t nearest[MOST_VISIBLE + 1] = {low};
    dat_cell_portal portals[UINT8_MAX];
    require(room->portals.count <= UINT8_MAX, "a room has more than 255 portals");
    for (size_t i = 0; i < room->portals.count; i++) {
        const wb_portal *portal = &room->portals.items[i];
        uint16_t flags = PORTAL_EXACT | DAT_PORTAL_OWNER_IN_FRONT |
                         (portal->other_cell == DAT_NONE ? PORTAL_TO_OUTSIDE : 0);
        portals[i] =
            (dat_cell_portal){flags, (uint16_t)i, portal->other_cell, portal->other_portal};
    }
    dat_env_cell cell = {
        .flags = room->building != NO_BUILDING ? DAT_CELL_SEEN_OUTSIDE : 0,
        .portal_count = (uint32_t)room->portals.count,
        .portals = portals,
        .visible_count =
            room->visible ? room->visible_count : find_nearest_rooms(block, nearest) - 1,
        .visible = room->visible ? room->visible : nearest + 1,
        .object_count = (uint32_t)room->objects.count,
        .objects = room->objects.items,
        .restriction = room->restriction,
    };
    give_shape(w, room, &cell);
    for (size_t i = 0; i < block->copies.count; i++) {
        cell.id = block->copies.items[i] | low;
        encode_env_cell(&w->record, &cell);
        writer_take(&w->cell, cell.id, &w->record);
    }
}

static dat_building make_building(world_builder *w, const wb_block *block, int index) {
    ARRAY(dat_building_portal) portals = {0};
    box_list holes = {0};
    for (size_t i = 0; i < block->rooms.count; i++) {
        const wb_cell *room = &block->rooms.items[i];
        for (size_t k = 0; room->building == index && k < room->portals.count; k++) {
            if (room->portals.items[k].other_cell != DAT_NONE)
                continue;
            uint16_t *visible = builder_alloc(w, MOST_VISIBLE + 1, sizeof *visible);
            visible[0] = (uint16_t)(FIRST_ROOM + i);
            uint16_t count = (uint16_t)find_nearest_rooms(block, visible);
            PUSH(portals, (dat_building_portal){PORTAL_EXACT | DAT_PORTAL_OWNER_IN_FRONT,
                                                visible[0], (uint16_t)k, count, visible});
            PUSH(holes, room->portals.items[k].rectangle);
        }
    }
    const wb_building *building = &block->buildings.items[index];
    wb_mesh shell = box_with_holes(building->shell, false, &holes, building->surfaces);
    mesh_append(&shell, &building->solid);
    dat_building record = {wb_model(w, &shell), building->site, (uint32_t)portals.count,
                           builder_copy(w, portals.items, portals.count, sizeof *portals.items)};
    free(portals.items);
    return record;
}

static void write_info(world_builder *w, wb_block *block) {
    dat_building *buildings = builder_alloc(w, block->buildings.count, sizeof *buildings);
    for (size_t i = 0; i < block->buildings.count; i++)
        buildings[i] = make_building(w, block, (int)i);
    dat_landblock_info info = {.cell_count = (uint32_t)block->rooms.count,
                               .object_count = (uint32_t)block->objects.count,
                               .building_count = (uint32_t)block->buildings.count,
                               .restriction_count = (uint32_t)block->restrictions.count,
                               .objects = block->objects.items,
                               .buildings = buildings,
                               .restrictions = block->restrictions.items};
    for (size_t i = 0; i < block->copies.count; i++) {
        uint32_t copy = block->copies.items[i];
        for (size_t k = 0; k < block->restrictions.count; k++)
            block->restrictions.items[k].key = copy | (block->restrictions.items[k].key & 0xFFFF);
        info.id = copy | DAT_LANDBLOCK_INFO_LOW;
        encode_landblock_info(&w->record, &info);
        writer_take(&w->cell, info.id, &w->record);
        builder_block(w, copy)->terrain.has_info = true;
    }
}

void builder_write_contents(world_builder *w, wb_block *block) {
    if (block->rooms.count + block->objects.count + block->buildings.count +
            block->restrictions.count ==
        0)
        return;
    PUSH(block->copies, block_of(block->terrain.id));
    for (size_t i = 0; i < block->rooms.count; i++)
        write_room(w, block, (uint16_t)(FIRST_ROOM + i));
    write_info(w, block);
}

void builder_write_environments(world_builder *w) {
    for (uint32_t first = 0; first < w->shapes.count; first += SHAPES_PER_RECORD) {
        uint32_t id = FIRST_ENVIRONMENT + first / SHAPES_PER_RECORD;
        uint32_t left = (uint32_t)w->shapes.count - first;
        uint32_t count = left < SHAPES_PER_RECORD ? left : SHAPES_PER_RECORD;
        put_u32(&w->record, id);
        put_u32(&w->record, count);
        for (uint32_t key = 0; key < count; key++) {
            dat_bytes shape = w->shapes.items[first + key].bytes;
            put_u32(&w->record, key);
            buffer_add(&w->record, shape.bytes, shape.size);
        }
        writer_take(&w->portal, id, &w->record);
    }
}
