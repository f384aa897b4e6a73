// What a map holds: faces in rooms, rooms on floors, and floors on sheets.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "dat/records.h"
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

typedef struct {
    uint32_t id;
    int sheet; // Of its land, or -1.
} map_block;

// A landblock of the world's map.
typedef struct {
    uint8_t height[DAT_VERTICES]; // As in its record.
    bool wet[DAT_VERTICES];
    bool has_land, is_sea, is_dungeon;
} map_land;

typedef struct {
    float heights[256];
    float lowest, highest; // Of dry land.
    map_land blocks[BLOCKS_PER_SIDE][BLOCKS_PER_SIDE];
} map_world;

struct acd_map {
    map_world *world;        // Only the world's map has this, and of the rest only a floor.
    ARRAY(map_block) blocks; // By rising id.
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

static inline bool map_shows_face(const acd_map *map, int floor, const map_face *f) {
    const map_floor *shown = &map->floors.items[floor];
    if (f->room >= 0)
        return map->rooms.items[f->room].shown.floor == floor;
    return f->sheet == shown->sheet && shown->shown.ground;
}

// Sorts the rooms of every sheet into floors.
void map_make_floors(acd_map *map);
// Keeps what lies within `radius` of a place. False if that is on no floor.
bool map_zoom(acd_map *map, const acd_position *middle, float radius);
map_room *map_find_room(const acd_map *map, uint32_t id);
// NULL unless the map was made of the landblock that holds this id.
const map_block *map_find_block(const acd_map *map, uint32_t id);
// Of the world's map.
bool map_is_in_dungeon(const acd_map *map, uint32_t cell_id);
// The landblock of a room, or else the one under the point.
uint32_t block_under(const acd_position *position);
void map_draw_world(const acd_map *map, const acd_map_viewport *viewport);
