// Sorting a crowd's entries by landblock, and holding those landblocks in memory.
#include "crowd/crowd.h"

#include <stdlib.h>

// A stray costs two moves of a view, which is about what sorting this many entries costs.
enum {
    ENTRIES_FOR_A_STRAY = 256
};

static bool resize(crowd_order *order, const acd_body *bodies, size_t count) {
    if (!ARRAY_RESERVE(order->entries, count))
        return false;
    crowd_entry *entries = order->entries.items;
    size_t kept = 0;
    for (size_t i = 0; i < order->entries.count; i++)
        if (entries[i].index < count)
            entries[kept++] = entries[i];
    for (; kept < count; kept++)
        entries[kept] =
            (crowd_entry){(uint32_t)kept, landblock_of_body(&bodies[kept]), .strayed = true};
    order->entries.count = count;
    return true;
}

static size_t count_strays(const crowd_order *order) {
    size_t strays = 0;
    for (size_t i = 0; i < order->entries.count; i++)
        strays += order->entries.items[i].strayed ? 1 : 0;
    return strays;
}

static void sort_by_byte(const crowd_entry *from, crowd_entry *to, size_t count, int shift) {
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].landblock >> shift & 0xFF) + 1]++;
    for (int i = 1; i < 256; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].landblock >> shift & 0xFF]++] = from[i];
}

static bool sort(crowd_order *order) {
    crowd_entry *spare = malloc(order->entries.count * sizeof *spare + 1);
    if (!spare)
        return false;
    sort_by_byte(order->entries.items, spare, order->entries.count, 0);
    sort_by_byte(spare, order->entries.items, order->entries.count, 8);
    free(spare);
    return true;
}

static void keep_holds(crowd_order *order, size_t count) {
    while (order->holds.count > count)
        acd_view_free(order->holds.items[--order->holds.count]);
}

static bool hold_landblocks(crowd_order *order, acd_world *world, const acd_body *bodies) {
    crowd_entry *entries = order->entries.items;
    size_t used = 0;
    for (size_t i = 0; i < order->entries.count; i++) {
        entries[i].strayed = false;
        // The first body of each landblock gets a view to hold it.
        if (i > 0 && entries[i].landblock == entries[i - 1].landblock)
            continue;
        if (used == order->holds.count) {
            if (!ARRAY_RESERVE(order->holds, used + 1) ||
                acd_view_create(world, &order->holds.items[used], NULL) != ACD_OK)
                return false;
            order->holds.count++;
        }
        acd_view *hold = order->holds.items[used++];
        const mover *first = &bodies[entries[i].index].mover;
        if (first->in_cell && !view_cover(hold, &first->position))
            return false;
    }
    keep_holds(order, used);
    return true;
}

bool crowd_order_update(crowd_order *order, acd_world *world, const acd_body *bodies,
                        size_t count) {
    if (count != order->entries.count && !resize(order, bodies, count))
        return false;
    if (order->holds.count > 0 && count_strays(order) * ENTRIES_FOR_A_STRAY < count)
        return true;
    return sort(order) && hold_landblocks(order, world, bodies);
}

void crowd_order_free(crowd_order *order) {
    keep_holds(order, 0);
    free(order->holds.items);
    free(order->entries.items);
}
