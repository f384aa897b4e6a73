// The ground of one land cell: two flat triangles, with water and road at the corners.
#pragma once

#include "dat/records.h"
#include "math/grid.h"

// Bit numbers in `wet` and `road`.
enum {
    CORNER_SW,
    CORNER_SE,
    CORNER_NW,
    CORNER_NE,
    ALL_CORNERS = 15,
};

typedef struct {
    float west, south;
    plane triangles[2];
    bool sw_to_ne; // Which way the diagonal runs.
    uint8_t wet, road;
} terrain_cell;

bool terrain_splits_sw_to_ne(grid_cell at);
terrain_cell terrain_cell_build(const dat_landblock *land, const float heights[256], int column,
                                int row);
bool terrain_is_water(uint16_t terrain_word);
bool terrain_is_all_water(const dat_landblock *land);
bool terrain_is_road(const terrain_cell *ground, float x, float y);

// The game's own edge tests, which decide a point on a border or the diagonal by rounding.
const plane *terrain_triangle_by_edges(const terrain_cell *ground, float x, float y);

// The triangle over a point of the landblock, or NULL if the point is not in this cell.
static inline const plane *terrain_triangle(const terrain_cell *ground, float x, float y) {
    // The edge tests are wrong by 0.1 mm at most, so farther from an edge the answer is plain.
    const float clear = 0.002f, half = CELL_SIZE / 2;
    float dx = x - ground->west, dy = y - ground->south;
    float from_middle = max_float(fabsf(dx - half), fabsf(dy - half));
    float past_diagonal = ground->sw_to_ne ? dy - dx : dx + dy - CELL_SIZE;
    if (USUALLY(from_middle < half - clear && fabsf(past_diagonal) > clear))
        return &ground->triangles[past_diagonal > 0];
    return from_middle > half + clear ? NULL : terrain_triangle_by_edges(ground, x, y);
}

static inline float terrain_height(const plane *triangle, float x, float y) {
    return -(triangle->normal.x * x + triangle->normal.y * y + triangle->d) / triangle->normal.z;
}

#define DEEPEST_WADE 0.9f

// How far feet sink below the triangles.
static inline float terrain_water_depth(const terrain_cell *ground, float x, float y) {
    if (USUALLY(ground->wet == 0))
        return 0;
    if (ground->wet == ALL_CORNERS)
        return DEEPEST_WADE;
    int nearest = (fmodf(x, CELL_SIZE) >= CELL_SIZE / 2 ? CORNER_SE : 0) +
                  (fmodf(y, CELL_SIZE) >= CELL_SIZE / 2 ? CORNER_NW : 0);
    return ground->wet >> nearest & 1 ? 0.45f : 0.1f;
}

// The corners of one of its two triangles, anticlockwise. Returns how many of them are wet.
int terrain_corners(const terrain_cell *ground, int half, vec3 points[3]);
