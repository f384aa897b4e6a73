#include "remote/sight.h"

static bool is_seen_from_outside(const cell *c, uint32_t id) {
    return !id_is_room(id) || c->room.seen_outside;
}

bool cell_is_in_sight(const neighbourhood *near, uint32_t here, uint32_t there) {
    if (blocks_apart(here, there) > 1)
        return false;
    const cell *own = near->home ? find_cell(near, here) : NULL;
    const cell *other = near->home ? find_cell(near, there) : NULL;
    if (here == there || !own || !other)
        return true;
    if (is_seen_from_outside(own, here) && is_seen_from_outside(other, there))
        return true;
    if (!id_is_room(here) || block_of(here) != block_of(there))
        return false;
    for (uint32_t i = 0; i < own->room.visible_count; i++)
        if (own->room.visible[i] == (there & 0xFFFF))
            return true;
    return false;
}
