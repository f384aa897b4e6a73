#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool array_reserve(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed > SIZE_MAX / 4 / item_size)
        return false;
    size_t grown = *capacity * 2 > needed ? *capacity * 2 : needed;
    if (grown < 4)
        grown = 4;
    void *old;
    memcpy(&old, items, sizeof old);
    void *moved = realloc(old, grown * item_size);
    if (!moved)
        return false;
    memcpy(items, &moved, sizeof moved);
    *capacity = grown;
    return true;
}
