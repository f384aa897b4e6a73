// The world from above: sea, water, and land coloured by its height and shaded by its slope.
#include "map/floors.h"
#include "map/picture.h"

#define LEAST_RELIEF 150.0f // Lower country is not stretched over all the colours.
#define SNOW_LINE 0.6f      // As a share of the relief.

typedef struct {
    const map_land *land; // NULL where there is none.
    float height, wetness;
} land_sample;

// Between the four vertices round a point.
static land_sample sample_at(const map_world *world, float east, float north) {
    grid_cell at = grid_under(0, v3(east, north, 0));
    if (!grid_on_map(at))
        return (land_sample){0};
    const map_land *land = &world->blocks[at.x / CELLS_PER_SIDE][at.y / CELLS_PER_SIDE];
    if (!land->has_land)
        return (land_sample){0};
    float u = east / CELL_SIZE - (float)at.x, v = north / CELL_SIZE - (float)at.y;
    land_sample sample = {land};
    for (int right = 0; right < 2; right++)
        for (int up = 0; up < 2; up++) {
            int vertex =
                (at.x % CELLS_PER_SIDE + right) * (CELLS_PER_SIDE + 1) + at.y % CELLS_PER_SIDE + up;
            float weight = (right ? u : 1 - u) * (up ? v : 1 - v);
            sample.height += weight * world->heights[land->height[vertex]];
            sample.wetness += land->wet[vertex] ? weight : 0;
        }
    return sample;
}

// `pixel` is in metres.
static uint32_t color_at(const map_world *world, float east, float north, float pixel) {
    land_sample here = sample_at(world, east, north);
    if (!here.land)
        return ACD_COLOR_PAPER;
    if (here.wetness > 0.5f)
        return here.land->is_sea ? ACD_COLOR_SEA : ACD_COLOR_WATER;
    float relief = max_float(world->highest - world->lowest, LEAST_RELIEF);
    float share = fminf(fmaxf((here.height - world->lowest) / relief, 0), 1);
    uint32_t color =
        share < SNOW_LINE
            ? color_mix(ACD_COLOR_LAND, ACD_COLOR_HIGHLAND, share / SNOW_LINE)
            : color_mix(ACD_COLOR_HIGHLAND, COLOR_WHITE, (share - SNOW_LINE) / (1 - SNOW_LINE));
    // Lit from the north-west, as the floors are.
    float step = max_float(pixel, CELL_SIZE / 4);
    land_sample lit = sample_at(world, east - step, north + step);
    float light = lit.land ? (here.height - lit.height) / step * 0.35f : 0;
    return color_mix(color, light > 0 ? COLOR_WHITE : ACD_COLOR_INK, fminf(fabsf(light), 0.35f));
}

void map_draw_world(const acd_map *map, const acd_map_viewport *viewport) {
    vec3 corner = point_from(0, &viewport->corner);
    float pixel = 1 / viewport->scale;
    for (int y = 0; y < viewport->picture.height; y++)
        for (int x = 0; x < viewport->picture.width; x++) {
            uint32_t color = color_at(map->world, corner.x + ((float)x + 0.5f) * pixel,
                                      corner.y - ((float)y + 0.5f) * pixel, pixel);
            picture_blend(&viewport->picture, x, y, color, 1);
        }
}
