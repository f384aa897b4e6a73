#include "geometry/terrain.h"

#define ROAD_WIDTH 5.0f

// By whether the diagonal runs from south-west to north-east, then by triangle.
static const uint8_t TRIANGLE_CORNERS[2][2][3] = {
    {{CORNER_SW, CORNER_SE, CORNER_NW}, {CORNER_NE, CORNER_NW, CORNER_SE}},
    {{CORNER_SW, CORNER_SE, CORNER_NE}, {CORNER_SW, CORNER_NE, CORNER_NW}}};

bool terrain_splits_sw_to_ne(grid_cell at) {
    uint32_t x = (uint32_t)at.x, y = (uint32_t)at.y;
    return (y * (214614067u * x + 1813693831u) - 1109124029u * x - 1369149221u) >> 31;
}

bool terrain_is_water(uint16_t terrain_word) {
    unsigned type = terrain_word >> 2 & 31;
    return type >= 16 && type <= 20;
}

bool terrain_is_all_water(const dat_landblock *land) {
    for (int i = 0; i < DAT_VERTICES; i++)
        if (!terrain_is_water(land->terrain[i]))
            return false;
    return true;
}

static vec3 corner_point(const terrain_cell *ground, int corner) {
    return v3(ground->west + (corner & CORNER_SE ? CELL_SIZE : 0),
              ground->south + (corner & CORNER_NW ? CELL_SIZE : 0), 0);
}

terrain_cell terrain_cell_build(const dat_landblock *land, const float heights[256], int column,
                                int row) {
    terrain_cell ground = {.west = (float)column * CELL_SIZE, .south = (float)row * CELL_SIZE};
    ground.sw_to_ne = terrain_splits_sw_to_ne((grid_cell){
        block_x(land->id) * CELLS_PER_SIDE + column, block_y(land->id) * CELLS_PER_SIDE + row});
    vec3 corners[4];
    for (int corner = 0; corner < 4; corner++) {
        int vertex = (column + (corner & 1)) * 9 + row + (corner >> 1);
        corners[corner] = corner_point(&ground, corner);
        corners[corner].z = heights[land->height[vertex]];
        ground.wet |= (uint8_t)(terrain_is_water(land->terrain[vertex]) << corner);
        ground.road |= (uint8_t)(((land->terrain[vertex] & 3) != 0) << corner);
    }
    for (int i = 0; i < 2; i++) {
        const uint8_t *which = TRIANGLE_CORNERS[ground.sw_to_ne][i];
        vec3 points[3] = {corners[which[0]], corners[which[1]], corners[which[2]]};
        if (!dat_polygon_plane(points, 3, &ground.triangles[i]))
            ground.triangles[i] = (plane){{0, 0, 1}, 0};
    }
    return ground;
}

int terrain_corners(const terrain_cell *ground, int half, vec3 points[3]) {
    int wet = 0;
    for (int i = 0; i < 3; i++) {
        int corner = TRIANGLE_CORNERS[ground->sw_to_ne][half][i];
        points[i] = corner_point(ground, corner);
        points[i].z = terrain_height(&ground->triangles[half], points[i].x, points[i].y);
        wet += ground->wet >> corner & 1;
    }
    return wet;
}

static ALWAYS_INLINE bool triangle_contains(const terrain_cell *ground, const uint8_t corners[3],
                                            float x, float y) {
    for (int i = 0; i < 3; i++) {
        vec3 v = corner_point(ground, corners[i]);
        vec3 e = v3_sub(v, corner_point(ground, corners[(i + 1) % 3]));
        if (e.y * v.x - e.x * v.y + e.x * y - e.y * x > 0)
            return false;
    }
    return true;
}

const plane *terrain_triangle_by_edges(const terrain_cell *ground, float x, float y) {
    // A call for each diagonal makes the corners constants, which the compiler folds.
    for (int i = 0; i < 2; i++)
        if (ground->sw_to_ne ? triangle_contains(ground, TRIANGLE_CORNERS[1][i], x, y)
                             : triangle_contains(ground, TRIANGLE_CORNERS[0][i], x, y))
            return &ground->triangles[i];
    return NULL;
}

bool terrain_is_road(const terrain_cell *ground, float x, float y) {
    enum {
        SW = 1 << CORNER_SW,
        SE = 1 << CORNER_SE,
        NW = 1 << CORNER_NW,
        NE = 1 << CORNER_NE
    };
    const float width = ROAD_WIDTH, far_side = CELL_SIZE - ROAD_WIDTH;
    float dx = x - ground->west, dy = y - ground->south;
    unsigned road = ground->road;
    switch (road) {
    case ALL_CORNERS:
        return true;
    case SW:
        return dx + dy < width;
    case SE:
        return CELL_SIZE - dx + dy < width;
    case NE:
        return 2 * CELL_SIZE - dx - dy < width;
    case NW:
        return CELL_SIZE + dx - dy < width;
    case SW | NE:
        return fabsf(dx - dy) < width;
    case SE | NW:
        return fabsf(dx + dy - CELL_SIZE) < width;
    default: // A strip along each side that has road at both ends.
        return ((road & SW) && (road & SE) && dy < width) ||
               ((road & SE) && (road & NE) && dx > far_side) ||
               ((road & NE) && (road & NW) && dy > far_side) ||
               ((road & NW) && (road & SW) && dx < width);
    }
}
