// Which cells an object reaches into, and so is listed in.
#pragma once

#include "world/cell.h"

enum {
    MOST_REACHED_CELLS = 768 // All land cells of nine landblocks, and some rooms.
};

typedef struct {
    uint32_t count;
    const cell *cells[MOST_REACHED_CELLS];
    uint8_t reach[MOST_REACHED_CELLS]; // REACH_ACE, REACH_FULL or both.
} reached_cells;

// ACE lists the world's own objects while it is still loading rooms, which shapes the lists.
typedef struct {
    void (*use_room)(void *user, const cell *room);
    // How many entries of the room's visible list it has loaded so far.
    uint32_t (*rooms_known)(void *user, const cell *room);
    void *user;
} load_order;

// `order` is given for an object of the world, and NULL for one of a layer. The object's own
// cell need not be in `near`. `kinds` are the kinds of reach for which it exists.
void reach_cells(const neighbourhood *near, const instance *object, const load_order *order,
                 uint32_t kinds, reached_cells *result);
