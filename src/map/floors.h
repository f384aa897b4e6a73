// What a map holds: faces in rooms, rooms on floors, and floors on sheets.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "math/grid.h"

#include <acdream/map.h>

// Landblocks of open country that lie together, or one dungeon. Its points are measured from the
// first of them.
typedef struct {
    uint32_t landblock, landblock_count;
    bool dungeon;
} map_sheet;

typedef struct {
    acd_face face; // Without its corners.
    size_t first_corner;
    int room;  // Or -1 outdoors.
    int sheet; // Or -1 for the blank land over a dungeon.
} map_face;

typedef struct {
    acd_map_room shown;
    float level; // Of its floor: above the terrain in a building, else as it is.
    int sheet;
    bool unreachable;
} map_room;

typedef struct {
    acd_map_floor shown;
    int sheet;
} map_floor;

struct acd_map {
    ARRAY(map_face) faces;
    ARRAY(vec3) corners;
    ARRAY(map_room) rooms; // By rising id.
    ARRAY(map_sheet) sheets;
    ARRAY(map_floor) floors;
    bool out_of_memory; // While it is being made.
};

static inline vec3 point_from(uint32_t landblock, const acd_position *position) {
    return position_offset(&(acd_position){.cell = landblock}, position);
}

// Sorts the rooms of every sheet into floors.
void map_make_floors(acd_map *map);
// Keeps what lies within `radius` of a place. False if that is on no floor.
bool map_zoom(acd_map *map, const acd_position *middle, float radius);
map_room *map_find_room(const acd_map *map, uint32_t id);
