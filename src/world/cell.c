#include "world/cell.h"

bool room_sees(const cell *room, uint32_t id) {
    if (block_of(id) != block_of(room->id))
        return false;
    for (uint32_t i = 0; i < room->room.visible_count; i++)
        if (room->room.visible[i] == (id & 0xFFFF))
            return true;
    return false;
}

const cell *room_or_visible_at(const neighbourhood *near, const cell *room, vec3 point,
                               uint32_t reach) {
    if (room_can_hold(room, reach) && room_contains(room, point))
        return room;
    for (uint32_t i = 0; i < room->room.visible_count; i++) {
        uint32_t id = block_of(room->id) | room->room.visible[i];
        const cell *seen = id_is_room(id) ? find_cell(near, id) : NULL;
        if (seen && room_can_hold(seen, reach) && room_contains(seen, point))
            return seen;
    }
    return NULL;
}

// Returns the new count.
static int add_land(const neighbourhood *near, int x, int y, const cell **found, int count) {
    grid_cell at = {x, y};
    found[count] = grid_on_map(at) ? find_cell(near, grid_id(at)) : NULL;
    return found[count] ? count + 1 : count;
}

int land_cells_under(const neighbourhood *near, uint32_t id, vec3 center, float radius,
                     const cell *found[MOST_CELLS_UNDER_SPHERE]) {
    grid_cell at;
    // Well inside the landblock, no rebasing can change the answer.
    if (center.x > 1 && center.y > 1 && center.x < BLOCK_SIZE - 1 && center.y < BLOCK_SIZE - 1)
        at = (grid_cell){block_x(id) * CELLS_PER_SIDE + (int)(center.x / CELL_SIZE),
                         block_y(id) * CELLS_PER_SIDE + (int)(center.y / CELL_SIZE)};
    else if (!grid_rebase(id, &center, &at))
        return -1;
    float x = center.x - (float)floor_to_int(center.x / CELL_SIZE) * CELL_SIZE;
    float y = center.y - (float)floor_to_int(center.y / CELL_SIZE) * CELL_SIZE;
    bool north = y > CELL_SIZE - radius, south = y < radius;
    bool east = x > CELL_SIZE - radius, west = x < radius;
    // Its own, then the column to the east, that to the west, and the rest of its own column.
    int count = add_land(near, at.x, at.y, found, 0);
    for (int side = 1; side >= -1; side -= 2) {
        if (!(side > 0 ? east : west))
            continue;
        count = add_land(near, at.x + side, at.y, found, count);
        if (north)
            count = add_land(near, at.x + side, at.y + 1, found, count);
        if (south)
            count = add_land(near, at.x + side, at.y - 1, found, count);
    }
    if (north)
        count = add_land(near, at.x, at.y + 1, found, count);
    return south ? add_land(near, at.x, at.y - 1, found, count) : count;
}
