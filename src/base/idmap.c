#include "base/idmap.h"

#include <assert.h>
#include <stdlib.h>

static idmap_slot *slot_for(const idmap *map, uint32_t id) {
    size_t i = idmap_home(map, id);
    while (map->slots[i].value && map->slots[i].id != id)
        i = (i + 1) & (map->capacity - 1);
    return &map->slots[i];
}

static bool grow(idmap *map) {
    idmap grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value)
            *slot_for(&grown, map->slots[i].id) = map->slots[i];
    free(map->slots);
    *map = grown;
    return true;
}

bool idmap_put(idmap *map, uint32_t id, void *value) {
    assert(value);
    // At most half full, so that a probe is short and always ends.
    if (map->count * 2 >= map->capacity && !grow(map))
        return false;
    idmap_slot *slot = slot_for(map, id);
    if (!slot->value)
        map->count++;
    *slot = (idmap_slot){id, value};
    return true;
}

void idmap_remove(idmap *map, uint32_t id) {
    if (!idmap_get(map, id))
        return;
    idmap_slot *freed = slot_for(map, id);
    freed->value = NULL;
    map->count--;
    // Entries that had probed past the freed slot must find their place again.
    size_t mask = map->capacity - 1;
    for (size_t i = ((size_t)(freed - map->slots) + 1) & mask; map->slots[i].value;
         i = (i + 1) & mask) {
        idmap_slot moved = map->slots[i];
        map->slots[i].value = NULL;
        *slot_for(map, moved.id) = moved;
    }
}

void idmap_free(idmap *map) {
    free(map->slots);
    *map = (idmap){0};
}

void idmap_free_with_values(idmap *map) {
    for (size_t i = 0; i < map->capacity; i++)
        free(map->slots[i].value);
    idmap_free(map);
}
