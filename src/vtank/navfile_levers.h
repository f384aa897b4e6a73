// The levers of a recorded walk. A trace holds no uses, so one is known by its door opening.
#pragma once

#include "navtext/navfile.h"

typedef struct {
    const acd_scene *scene;
    owned_nav *track;
    uint32_t last; // The lever that was last pulled, and the tick at which it acted.
    size_t last_tick;
    bool is_out_of_memory;
} lever_finder;

// Returns whether the walker has just been at a lever of a door that opens. If so, the track has
// its use where the walker was nearest to it.
bool nav_take_lever(lever_finder *finder, uint32_t door, size_t tick);
