#include "world/rooms.h"

#include <acdream/audit.h>

const cell *room_at_feet(const block *home, vec3 feet) {
    vec3 center = v3_add(feet, v3(0, 0, FOOT_CENTER));
    for (uint32_t i = 0; i < home->room_slots; i++)
        if (home->rooms[i] && room_contains(home->rooms[i], center))
            return home->rooms[i];
    return NULL;
}

bool acd_world_has_landblock(const acd_world *world, uint32_t landblock) {
    return block_on_map(block_x(landblock), block_y(landblock)) &&
           (block_has_land(world, landblock) || block_has_rooms(world, landblock));
}

acd_status error_no_landblock(const acd_world *world, uint32_t id, acd_error *error) {
    return error_set(error, ACD_ERROR_NOT_FOUND, "%s has no landblock 0x%04X",
                     dat_path(world->files.cell), id >> 16);
}

acd_status pin_known_block(acd_world *world, uint32_t id, const block **pinned, acd_error *error) {
    *pinned = NULL;
    if (!acd_world_has_landblock(world, id))
        return error_no_landblock(world, id, error);
    *pinned = store_pin(&world->store, block_of(id));
    return *pinned ? ACD_OK : error_no_memory(error);
}

box room_bounds(const cell *room) {
    box bounds = box_empty();
    for (int corner = 0; corner < 8; corner++)
        bounds = box_with(
            bounds, frame_out(room->room.walls.frame, box_corner(&room->room.shape->box, corner)));
    return bounds;
}

acd_position room_middle(const cell *room) {
    box bounds = room_bounds(room);
    vec3 middle = v3_scale(v3_add(bounds.min, bounds.max), 0.5f);
    vec3 point = v3(middle.x, middle.y, bounds.min.z);
    return (acd_position){room->id, v3_is_finite(point) ? point : room->room.walls.frame.origin,
                          QUAT_IDENTITY};
}
