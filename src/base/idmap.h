// A hash table from 32-bit ids to pointers. {0} is an empty one.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t id;
    void *value; // NULL in a free slot.
} idmap_slot;

typedef struct {
    idmap_slot *slots;
    size_t count, capacity;
} idmap;

static inline size_t idmap_home(const idmap *map, uint32_t id) {
    return (size_t)(id * 0x9E3779B97F4A7C15ull >> 32) & (map->capacity - 1);
}

static inline void *idmap_get(const idmap *map, uint32_t id) {
    if (map->count == 0)
        return NULL;
    for (size_t i = idmap_home(map, id);; i = (i + 1) & (map->capacity - 1))
        if (!map->slots[i].value || map->slots[i].id == id)
            return map->slots[i].value;
}

// Adds or replaces. `value` may not be NULL. False when memory runs out.
bool idmap_put(idmap *map, uint32_t id, void *value);
void idmap_remove(idmap *map, uint32_t id);
// Frees the table, not what its values point to.
void idmap_free(idmap *map);
void idmap_free_with_values(idmap *map);
