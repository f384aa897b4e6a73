// The floor that map coordinates mean.
#include "world/locate.h"

#define ROUNDED_HEIGHT 1.25f // Two decimals of a map unit fix a height only to 1.2 m.

typedef struct {
    acd_position given;
    acd_position found; // In cell 0 until there is one.
    float gap;
} floor_search;

static void offer(floor_search *q, acd_position floor) {
    float gap = fabsf(floor.origin.z - q->given.origin.z);
    if (gap < q->gap) {
        q->gap = gap;
        q->found = floor;
    }
}

static void offer_rooms(floor_search *q, const block *b) {
    vec3 feet = v3_add(q->given.origin, block_offset(b->id, q->given.cell));
    for (uint32_t i = 0; i < b->room_slots; i++) {
        const cell *room = b->rooms[i];
        if (!room)
            continue;
        vec3 floor = v3(feet.x, feet.y, feet.z + locate_rise_to_floor(room, feet));
        if (room_contains(room, v3_add(floor, v3(0, 0, FOOT_CENTER))))
            offer(q, (acd_position){room->id, floor, q->given.rotation});
    }
}

// False when memory runs out.
static bool search_rooms(acd_world *world, floor_search *q) {
    for (int i = 0; i < NINE_BLOCKS; i++) {
        int x = block_x(q->given.cell) + i / 3 - 1, y = block_y(q->given.cell) + i % 3 - 1;
        if (!block_on_map(x, y) || !block_has_rooms(world, block_at(x, y)))
            continue;
        const block *near = store_pin(&world->store, block_at(x, y));
        if (!near)
            return false;
        offer_rooms(q, near);
        store_unpin(&world->store, near);
    }
    return true;
}

acd_status locate_coordinates(acd_view *view, acd_position *position, acd_error *error) {
    floor_search q = {*position, .gap = INFINITY};
    acd_status land = acd_find_terrain(view, position, &position->origin.z, NULL, error);
    if (land == ACD_ERROR_MEMORY || (land == ACD_OK && !locate_ground_floor(view->world, position)))
        return error_no_memory(error);
    if (q.given.origin.z == 0)
        return land;

    if (land == ACD_OK)
        offer(&q, *position);
    if (!search_rooms(view->world, &q))
        return error_no_memory(error);
    if (!q.found.cell)
        return land;
    // Well above any floor, it is on stairs, a roof or a rock, where placing a body will find it.
    bool is_aloft = q.gap > ROUNDED_HEIGHT && q.given.origin.z > q.found.origin.z;
    *position = is_aloft ? q.given : q.found;
    return !is_aloft || locate_indoors(view->world, position) ? ACD_OK : error_no_memory(error);
}
