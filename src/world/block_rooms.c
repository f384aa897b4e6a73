// The rooms of a landblock, and the openings that join them.
#include "world/block.h"

#include "base/array.h"

#include <stdlib.h>

typedef struct {
    ARRAY(uint32_t) ids;
    bool failed;
} room_listing;

static bool note_id(void *user, const dat_entry *entry) {
    room_listing *list = user;
    list->failed = !ARRAY_PUSH(list->ids, entry->id);
    return !list->failed;
}

static opening make_opening(const room_shape *shape, const dat_cell_portal *stored) {
    const keyed_plane *face = room_shape_face(shape, stored->polygon);
    return (opening){.plane = face ? face->plane : (plane){.d = 0},
                     .bounds = face ? &face->bounds : NULL,
                     .has_plane = face != NULL,
                     .owner_in_front = stored->flags & DAT_PORTAL_OWNER_IN_FRONT,
                     .outdoors = stored->other_cell == DAT_NONE,
                     .target = stored->other_cell};
}

static acd_status add_room(block_builder *b, uint32_t id, const dat_env_cell *record) {
    const room_shape *shape;
    acd_status status =
        room_shape_get(b->store, record->environment, record->struct_key, &shape, NULL);
    if (status != ACD_OK)
        return status;
    arena *memory = &b->block->memory;
    cell *made = ARENA_NEW(memory, cell, 1);
    opening *openings = ARENA_NEW(memory, opening, record->portal_count);
    const uint16_t *visible =
        arena_copy(memory, record->visible, record->visible_count, sizeof *visible);
    const dat_placed *objects =
        arena_copy(&b->scratch, record->objects, record->object_count, sizeof *objects);
    if (!made || !openings || !visible || !objects)
        return ACD_ERROR_MEMORY;
    for (uint32_t i = 0; i < record->portal_count; i++) {
        openings[i] = make_opening(shape, &record->portals[i]);
        b->block->sealed &= !openings[i].outdoors;
    }
    made->id = id;
    made->house = record->restriction;
    made->room = (room_cell){
        .walls = mesh_place(&shape->mesh, block_of(id), record->environment, record->frame, 1),
        .shape = shape,
        .opening_count = record->portal_count,
        .visible_count = record->visible_count,
        .openings = openings,
        .visible = visible,
        .seen_outside = record->flags & DAT_CELL_SEEN_OUTSIDE};
    uint32_t slot = (id & 0xFFFF) - FIRST_ROOM;
    b->block->rooms[slot] = made;
    b->furniture[slot] = (furniture){record->object_count, objects};
    return ACD_OK;
}

static acd_status load_rooms(block_builder *b, const uint32_t *ids, size_t count) {
    block *built = b->block;
    uint32_t slots = (ids[count - 1] & 0xFFFF) - FIRST_ROOM + 1;
    built->rooms = ARENA_NEW(&built->memory, cell *, slots);
    b->furniture = ARENA_NEW(&b->scratch, furniture, slots);
    if (!built->rooms || !b->furniture)
        return ACD_ERROR_MEMORY;
    built->room_slots = slots;
    arena decoded = {0};
    acd_status status = ACD_OK;
    for (size_t i = 0; i < count && status != ACD_ERROR_MEMORY; i++) {
        dat_env_cell record;
        acd_error error;
        arena_reset(&decoded);
        status = dat_load_env_cell(b->store->files->cell, ids[i], &decoded, &record, &error);
        if (status == ACD_ERROR_FORMAT)
            assets_report_damage(b->store, ids[i], &error);
        else if (status == ACD_OK)
            status = add_room(b, ids[i], &record);
    }
    arena_free(&decoded);
    return status == ACD_ERROR_MEMORY ? status : ACD_OK;
}

static void join_room(const block *built, const room_cell *room) {
    for (uint32_t i = 0; i < room->opening_count; i++) {
        opening *doorway = (opening *)&room->openings[i];
        if (doorway->outdoors || !id_is_room(doorway->target))
            continue;
        uint32_t at = 0;
        while (at < room->visible_count && room->visible[at] != doorway->target)
            at++;
        doorway->visible_index = (uint16_t)at;
        doorway->neighbour = block_cell(built, doorway->target);
        doorway->unlisted = doorway->neighbour && at == room->visible_count;
    }
}

// The directory says which rooms there are: the count in the landblock's record is often too low.
acd_status block_build_rooms(block_builder *b) {
    const block *built = b->block;
    room_listing list = {0};
    acd_error error;
    acd_status status = dat_scan(b->store->files->cell, built->id | FIRST_ROOM,
                                 built->id | LAST_ROOM, note_id, &list, &error);
    if (status == ACD_ERROR_FORMAT)
        assets_report_damage(b->store, built->id, &error);
    status = list.failed || status == ACD_ERROR_MEMORY ? ACD_ERROR_MEMORY : ACD_OK;
    if (status == ACD_OK && list.ids.count > 0)
        status = load_rooms(b, list.ids.items, list.ids.count);
    free(list.ids.items);
    for (uint32_t i = 0; status == ACD_OK && i < built->room_slots; i++) {
        if (!built->rooms[i])
            continue;
        join_room(built, &built->rooms[i]->room);
        if (!room_build_opening_planes(built->rooms[i], &b->block->memory))
            status = ACD_ERROR_MEMORY;
    }
    return status;
}
