#include "world/cell.h"

bool room_sees(const cell *room, uint32_t id) {
    if (block_of(id) != block_of(room->id))
        return false;
    for (uint32_t i = 0; i < room->room.visible_count; i++)
        if (room->room.visible[i] == (id & 0xFFFF))
            return true;
    return false;
}

const cell *room_or_visible_at(const neighbourhood *near, const cell *room, vec3 point) {
    if (room_contains(room, point))
        return room;
    for (uint32_t i = 0; i < room->room.visible_count; i++) {
        uint32_t id = block_of(room->id) | room->room.visible[i];
        const cell *seen = id_is_room(id) ? find_cell(near, id) : NULL;
        if (seen && room_contains(seen, point))
            return seen;
    }
    return NULL;
}

int land_cells_under(const neighbourhood *near, uint32_t id, vec3 center, float radius,
                     const cell *found[MOST_CELLS_UNDER_SPHERE]) {
    static const int8_t order[MOST_CELLS_UNDER_SPHERE][2] = {
        {0, 0}, {1, 0}, {1, 1}, {1, -1}, {-1, 0}, {-1, 1}, {-1, -1}, {0, 1}, {0, -1}};
    grid_cell middle;
    if (!grid_rebase(id, &center, &middle))
        return -1;
    float x = center.x - (float)floor_to_int(center.x / CELL_SIZE) * CELL_SIZE;
    float y = center.y - (float)floor_to_int(center.y / CELL_SIZE) * CELL_SIZE;
    const bool across[3] = {(x < radius), true, (x > CELL_SIZE - radius)};
    const bool along[3] = {(y < radius), true, (y > CELL_SIZE - radius)};
    int tries = across[0] || across[2] || along[0] || along[2] ? MOST_CELLS_UNDER_SPHERE : 1;
    int count = 0;
    for (int i = 0; i < tries; i++) {
        grid_cell at = {middle.x + order[i][0], middle.y + order[i][1]};
        if (!across[order[i][0] + 1] || !along[order[i][1] + 1] || !grid_on_map(at))
            continue;
        found[count] = find_cell(near, grid_id(at));
        count += found[count] != NULL;
    }
    return count;
}
