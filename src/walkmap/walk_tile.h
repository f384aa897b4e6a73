// The second stage of mapping a landblock: its nodes are merged into rectangles, within each of
// which the body walks straight, and the links between those into borders. The nodes then go.
//
// Points are measured from the corner of the world. They only aim, so their 4 mm steps do no harm.
#pragma once

#include "walkmap/walk_grid.h"

typedef struct {
    float west, south, east, north;
    float height, rise_east, rise_north; // A plane, from the south-west corner.
    float below, above;                  // The least and most by which the ground is over that.
    uint32_t cell;                       // With the next, a place where the body has stood.
    vec3 origin;
    // Set when tiles are joined. Each range of borders ends where the next region's begins.
    uint32_t group, first_out, first_in;
} walk_region;

// One way from a region into another.
typedef struct {
    uint32_t from, to;
    vec3 ends[2]; // Right and left, as it is crossed.
    uint32_t cells[2];
    float penalty; // In metres, for being tight or one-way.
    bool drop;     // Then both ends are one point beyond the rim.
} walk_border;

typedef enum {
    ELBOWS_TOUCH, // A wall or a rim keeps the body from the middle of its square,
    ELBOWS_NEAR,  // or from that of the next.
    ELBOWS_FREE,
} elbow_room;

// One link between regions.
typedef struct {
    uint32_t from, to;
    int way, along; // `along` counts squares leftwards.
    vec3 point;
    uint32_t cell;
    elbow_room room;
    bool sure, drop;
    acd_position end;
} walk_crossing;

typedef struct {
    uint32_t key, region;
} keyed_region;

typedef ARRAY(keyed_region) region_index; // Sorted.

typedef ARRAY(walk_border) border_list;
typedef ARRAY(walk_crossing) crossing_list;

typedef struct {
    uint32_t landblock;
    ARRAY(walk_region) regions;
    border_list borders;
    crossing_list exits;   // Into other landblocks, so without `to`.
    region_index by_cell;  // The regions that reach into each cell,
    region_index by_patch; // and those that a body in each patch of the map may be on.
} walk_tile;

// NULL when memory runs out.
walk_tile *walk_tile_of(walk_grid *grid);
void walk_tile_free(walk_tile *tile);
// Sorts the crossings, and adds a border for each row of them. False when memory runs out.
bool borders_add(border_list *borders, crossing_list *crossings, float spacing);

static inline vec3 world_point(uint32_t cell_id, vec3 origin) {
    return v3_add(block_offset(0, cell_id), origin);
}

// A patch is a square of squares, at every height.
static inline int patch_along(float coordinate, float spacing) {
    return floor_to_int(coordinate / (16 * spacing));
}

static inline uint32_t patch_key(int x, int y) {
    return (uint32_t)x << 16 | ((uint32_t)y & 0xFFFF);
}

static inline float region_height(const walk_region *region, float x, float y) {
    return region->height + region->rise_east * (x - region->west) +
           region->rise_north * (y - region->south);
}

static inline float region_area(const walk_region *region) {
    return (region->east - region->west) * (region->north - region->south);
}

// The nearest point that is just inside it, at the same height.
static inline vec3 region_clamp(const walk_region *region, vec3 point) {
    const float inset = 0.01f;
    return v3(clamp_float(point.x, region->west + inset, region->east - inset),
              clamp_float(point.y, region->south + inset, region->north - inset), point.z);
}

static inline bool region_covers(const walk_region *region, vec3 point) {
    return point.x >= region->west && point.x <= region->east && point.y >= region->south &&
           point.y <= region->north;
}
