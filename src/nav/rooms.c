#include "nav/rooms.h"

const cell *room_at_feet(const block *home, vec3 feet) {
    vec3 center = v3_add(feet, v3(0, 0, FOOT_CENTER));
    for (uint32_t i = 0; i < home->room_slots; i++)
        if (home->rooms[i] && room_contains(home->rooms[i], center))
            return home->rooms[i];
    return NULL;
}

static bool note_found(void *found, const dat_entry *entry) {
    *(bool *)found = entry != NULL;
    return false;
}

bool block_has_rooms(const acd_world *world, uint32_t id) {
    bool found = false;
    dat_scan(world->files.cell, block_of(id) | FIRST_ROOM, block_of(id) | LAST_ROOM, note_found,
             &found, NULL);
    return found;
}

box room_bounds(const cell *room) {
    box bounds = box_empty();
    for (int corner = 0; corner < 8; corner++)
        bounds = box_with(
            bounds, frame_out(room->room.walls.frame, box_corner(&room->room.shape->box, corner)));
    return bounds;
}
