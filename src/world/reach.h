// Which cells an object reaches into, and so is listed in.
#pragma once

#include "base/array.h"
#include "world/cell.h"

typedef struct {
    const cell *cell;
    uint8_t reach; // REACH_ACE, REACH_FULL or both.
} reached_cell;

// {0} is an empty one. Its memory serves one search after another.
typedef struct {
    ARRAY(reached_cell) cells;
    ARRAY(sphere) spheres; // Scratch space.
} reached_cells;

void reached_cells_free(reached_cells *reached);

// ACE lists the world's own objects while it is still loading rooms, which shapes the lists.
typedef struct {
    void (*use_room)(void *user, const cell *room);
    // How many entries of the room's visible list it has loaded so far.
    uint32_t (*rooms_known)(void *user, const cell *room);
    void *user;
    // The landblock's buildings that reach over its border. A neighbour's objects may stand in
    // those, and the neighbour's cells are not there to lead to them.
    ARRAY(const building *) overhanging;
} load_order;

// `order` is given for an object of the world, and NULL for one of a layer. The object's own
// cell need not be in `near`. `kinds` are the kinds of reach for which it exists.
// False when memory runs out.
bool reach_cells(const neighbourhood *near, const instance *object, const load_order *order,
                 uint32_t kinds, reached_cells *result);
