#include "world/locate.h"

#include "base/array.h"

#include <stdlib.h>

#define HEADROOM 1.835f // A human's height. Nobody stands under a floor that is lower.

static bool note_found(void *found, const dat_entry *entry) {
    *(bool *)found = entry != NULL;
    return false;
}

static bool has_record(const acd_world *world, uint32_t first, uint32_t last) {
    bool found = false;
    dat_scan(world->files.cell, first, last, note_found, &found, NULL);
    return found;
}

bool block_has_rooms(const acd_world *world, uint32_t id) {
    return has_record(world, block_of(id) | FIRST_ROOM, block_of(id) | LAST_ROOM);
}

bool block_has_land(const acd_world *world, uint32_t id) {
    return has_record(world, block_of(id) | DAT_LANDBLOCK_LOW, block_of(id) | DAT_LANDBLOCK_LOW);
}

typedef struct {
    const acd_position *given;
    float most_rise;
    acd_position found; // Its cell is 0 until there is one.
    float rise;
    bool failed;
} room_search;

// A dungeon's coordinates overlap the land's, but it is not there.
static bool leads_outdoors(room_search *q, const cell *first) {
    ARRAY(const cell *) rooms = {0};
    idmap seen = {0};
    bool outdoors = false;
    q->failed |= !ARRAY_PUSH(rooms, first);
    // Breadth first through the openings.
    for (size_t i = 0; i < rooms.count && !outdoors && !q->failed; i++) {
        const room_cell *room = &rooms.items[i]->room;
        for (uint32_t k = 0; k < room->opening_count; k++) {
            const cell *next = room->openings[k].neighbour;
            outdoors |= room->openings[k].outdoors;
            if (next && !idmap_get(&seen, next->id))
                q->failed |= !idmap_put(&seen, next->id, q) || !ARRAY_PUSH(rooms, next);
        }
    }
    free((void *)rooms.items);
    idmap_free(&seen);
    return outdoors;
}

float locate_rise_to_floor(const cell *room, vec3 feet) {
    const room_shape *shape = room->room.shape;
    vec3 local = room_in(room, feet);
    vec3 up = quat_unrotate(room->room.walls.frame.rotation, v3(0, 0, 1));
    float rise = -INFINITY;
    for (uint32_t i = 0; i < shape->wall_count; i++) {
        float upwards = v3_dot(shape->walls[i].normal, up);
        if (upwards > 0.5f)
            rise = max_float(rise, -plane_distance(shape->walls[i], local) / upwards);
    }
    return rise > -INFINITY ? rise : 0;
}

static void search_block(room_search *q, const block *b) {
    vec3 feet = v3_add(q->given->origin, block_offset(b->id, q->given->cell));
    for (uint32_t i = 0; i < b->room_slots && !b->sealed; i++) {
        const cell *room = b->rooms[i];
        if (!room)
            continue;
        float rise = q->most_rise > 0 ? max_float(locate_rise_to_floor(room, feet), 0) : 0;
        vec3 raised = v3(feet.x, feet.y, feet.z + rise);
        if (rise > q->most_rise || (q->found.cell && rise >= q->rise) ||
            !room_contains(room, v3_add(raised, v3(0, 0, FOOT_CENTER))) || !leads_outdoors(q, room))
            continue;
        q->found = (acd_position){room->id, raised, q->given->rotation};
        q->rise = rise;
    }
}

// Buildings and caves reach over the borders of their landblocks.
static bool locate(acd_world *world, acd_position *position, float most_rise) {
    acd_position given = *position;
    if (id_is_room(given.cell) || !id_is_cell(given.cell) || !position_rebase(&given))
        return true;
    room_search q = {&given, most_rise};
    for (int i = 0; i < NINE_BLOCKS && !q.found.cell && !q.failed; i++) {
        // Its own landblock first.
        int place = (i + MIDDLE_BLOCK) % NINE_BLOCKS;
        int x = block_x(given.cell) + place / 3 - 1, y = block_y(given.cell) + place % 3 - 1;
        if (!block_on_map(x, y) || !block_has_rooms(world, block_at(x, y)))
            continue;
        const block *near = store_pin(&world->store, block_at(x, y));
        q.failed |= !near;
        if (near)
            search_block(&q, near);
        store_unpin(&world->store, near);
    }
    if (q.found.cell)
        *position = q.found;
    return !q.failed;
}

bool locate_indoors(acd_world *world, acd_position *position) {
    return locate(world, position, 0);
}

bool locate_ground_floor(acd_world *world, acd_position *position) {
    return locate(world, position, HEADROOM);
}

bool world_has_cell(const acd_world *world, uint32_t id) {
    return id_is_room(id) ? has_record(world, id, id) : block_has_land(world, id);
}

bool block_is_dungeon(const acd_world *world, uint32_t id, bool *failed) {
    arena scratch = {0};
    dat_landblock_info info;
    acd_status status = dat_load_landblock_info(world->files.cell, id, &scratch, &info, NULL);
    arena_free(&scratch);
    *failed |= status == ACD_ERROR_MEMORY;
    bool has_buildings = status == ACD_OK && info.building_count > 0;
    return !has_buildings && block_has_rooms(world, id);
}

bool locate_as_server(acd_world *world, acd_position *position) {
    bool failed = false;
    if (!block_is_dungeon(world, position->cell, &failed) || failed)
        return !failed;
    const block *home = store_pin(&world->store, block_of(position->cell));
    if (!home)
        return false;
    for (uint32_t i = 0; i < home->room_slots; i++) {
        if (home->rooms[i] && room_contains(home->rooms[i], position->origin)) {
            position->cell = home->rooms[i]->id;
            break;
        }
    }
    store_unpin(&world->store, home);
    return true;
}
