// A made-up world with the size and weight of the retail one, for measuring.
//
// It has 255 x 255 landblocks of hills, sea, roads and scenery, 150 towns of 12 buildings and 114
// objects, 1,000 models and 1,720 dungeons. The largest, in landblock 0x0000, has 4,213 cells.
// Its places.json names `town`, `house_inside`, `dungeon_start`, `dungeon_end`, `trip_start` and
// `trip_end` (10 km apart), and `road_west` and `road_east`, between which a clear road runs
// straight across the map.
#pragma once

#include <stdbool.h>

// Writes the same bytes every time. The human, the region, the textures and the scenery come from
// `demo_folder`. `small` gives the same kinds of things, and the same places, in 9 x 9 landblocks.
void retail_size_save(const char *folder, const char *demo_folder, bool small);
