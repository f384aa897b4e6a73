// Cell ids, and the grid of landblocks and land cells that they name.
#pragma once

#include "math/frame.h"

#define BLOCK_SIZE 192.0f
#define CELL_SIZE 24.0f

enum {
    BLOCKS_PER_SIDE = 255,
    CELLS_PER_SIDE = 8,
    WORLD_CELLS = BLOCKS_PER_SIDE * CELLS_PER_SIDE,
    LAND_CELLS = CELLS_PER_SIDE * CELLS_PER_SIDE,
    FIRST_ROOM = 0x0100,
    LAST_ROOM = 0xFFFD,
};

// A land cell's column and row in the whole world.
typedef struct {
    int x, y;
} grid_cell;

static inline int block_x(uint32_t id) {
    return (int)(id >> 24);
}

static inline int block_y(uint32_t id) {
    return (int)(id >> 16 & 0xFF);
}

// Inside the library a landblock is named by any id in it with the low word cleared.
static inline uint32_t block_of(uint32_t id) {
    return id & 0xFFFF0000u;
}

static inline uint32_t block_at(int x, int y) {
    return (uint32_t)x << 24 | (uint32_t)y << 16;
}

static inline bool block_on_map(int x, int y) {
    return x >= 0 && y >= 0 && x < BLOCKS_PER_SIDE && y < BLOCKS_PER_SIDE;
}

// In landblocks, along whichever axis is the farther.
static inline int blocks_apart(uint32_t a, uint32_t b) {
    int east = block_x(a) - block_x(b), north = block_y(a) - block_y(b);
    return max_int(max_int(east, -east), max_int(north, -north));
}

static inline bool id_is_room(uint32_t id) {
    return (id & 0xFFFF) >= FIRST_ROOM;
}

static inline bool id_is_cell(uint32_t id) {
    uint32_t low = id & 0xFFFF;
    return block_on_map(block_x(id), block_y(id)) &&
           ((low >= 1 && low <= LAND_CELLS) || (low >= FIRST_ROOM && low <= LAST_ROOM));
}

// Adding this turns coordinates of `to`'s landblock into coordinates of `from`'s.
static inline vec3 block_offset(uint32_t from, uint32_t to) {
    if (USUALLY(block_of(from ^ to) == 0))
        return v3(0, 0, 0);
    return v3((float)(block_x(to) - block_x(from)) * BLOCK_SIZE,
              (float)(block_y(to) - block_y(from)) * BLOCK_SIZE, 0);
}

// floor() as an integer. Anything far off the map, NaN included, stays far off it.
static inline int floor_to_int(float x) {
    if (!(fabsf(x) < 1e6f))
        return x > 0 ? 1000000 : -1000000;
    int whole = (int)x;
    return (float)whole > x ? whole - 1 : whole;
}

static inline bool grid_on_map(grid_cell at) {
    return (unsigned)at.x < WORLD_CELLS && (unsigned)at.y < WORLD_CELLS;
}

static inline uint32_t grid_id(grid_cell at) {
    return block_at(at.x >> 3, at.y >> 3) | (uint32_t)((at.x & 7) * 8 + (at.y & 7) + 1);
}

// The land cell under a point given in the coordinates of `id`'s landblock.
static inline grid_cell grid_under(uint32_t id, vec3 point) {
    return (grid_cell){block_x(id) * CELLS_PER_SIDE + floor_to_int(point.x / CELL_SIZE),
                       block_y(id) * CELLS_PER_SIDE + floor_to_int(point.y / CELL_SIZE)};
}

// Finds the land cell under a point and moves the point into that cell's landblock
// [adjust_to_outside]. False off the map.
static inline bool grid_rebase(uint32_t id, vec3 *point, grid_cell *at) {
    if (fabsf(point->x) < EPSILON)
        point->x = 0;
    if (fabsf(point->y) < EPSILON)
        point->y = 0;
    *at = grid_under(id, *point);
    if (!grid_on_map(*at))
        return false;
    point->x -= (float)floor_to_int(point->x / BLOCK_SIZE) * BLOCK_SIZE;
    point->y -= (float)floor_to_int(point->y / BLOCK_SIZE) * BLOCK_SIZE;
    return true;
}

// The same for a position, which is left as it was on failure.
static inline bool position_rebase(acd_position *position) {
    vec3 point = position->origin;
    grid_cell at;
    if (!grid_rebase(position->cell, &point, &at))
        return false;
    position->cell = grid_id(at);
    position->origin = point;
    return true;
}

static inline frame position_frame(const acd_position *position) {
    return (frame){position->origin, position->rotation};
}

static inline vec3 position_offset(const acd_position *from, const acd_position *to) {
    return v3_sub(v3_add(block_offset(from->cell, to->cell), to->origin), from->origin);
}

// Ignores the rotation.
static inline bool same_place(const acd_position *a, const acd_position *b) {
    return a->cell == b->cell && is_no_way(lanes_of(v3_sub(a->origin, b->origin)));
}
