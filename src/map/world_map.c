// Making the world's map from the land's records, without building a landblock.
#include "map/floors.h"

#include "geometry/scenery.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

#define MARGIN 0.04f // As a share of the land's width.
#define DEFAULT_RADIUS 2400.0f
#define LARGEST_RADIUS 50000

static bool is_level(const dat_landblock *record) {
    return memcmp(record->height, record->height + 1, DAT_VERTICES - 1) == 0;
}

static void take_land(map_world *world, map_land *land, const dat_landblock *record) {
    land->has_land = true;
    land->is_sea = terrain_is_all_water(record);
    for (int i = 0; i < DAT_VERTICES; i++) {
        land->height[i] = record->height[i];
        land->wet[i] = terrain_is_water(record->terrain[i]);
        if (land->wet[i])
            continue;
        world->lowest = min_float(world->lowest, world->heights[land->height[i]]);
        world->highest = max_float(world->highest, world->heights[land->height[i]]);
    }
}

// Widens `outline` to the land that it reads. False when memory runs out.
static bool read_land(map_world *made, acd_world *world, box *outline) {
    memcpy(made->heights, world->region.heights, sizeof made->heights);
    made->lowest = INFINITY;
    made->highest = -INFINITY;
    arena scratch = {0};
    bool failed = false;
    for (int i = 0; i < BLOCKS_PER_SIDE * BLOCKS_PER_SIDE && !failed; i++) {
        int x = i / BLOCKS_PER_SIDE, y = i % BLOCKS_PER_SIDE;
        map_land *land = &made->blocks[x][y];
        outdoor_records records;
        arena_reset(&scratch);
        failed = outdoor_records_load(&world->assets, block_at(x, y), &scratch, &records) != ACD_OK;
        // A room that the data files lack is in no building either.
        bool has_rooms = block_has_rooms(world, records.id);
        land->is_dungeon = !has_rooms || block_is_dungeon(world, records.id, &failed);
        if (failed || !records.has_land)
            continue;
        // The blank land over a dungeon is no part of the world, though the sea there is drawn.
        bool is_blank = has_rooms && land->is_dungeon && is_level(&records.land);
        if (!is_blank || terrain_is_all_water(&records.land))
            take_land(made, land, &records.land);
        vec3 corner = block_offset(0, records.id);
        if (!is_blank)
            *outline =
                box_union(*outline, (box){corner, v3_add(corner, v3(BLOCK_SIZE, BLOCK_SIZE, 0))});
    }
    arena_free(&scratch);
    return !failed;
}

// Without data files, a dungeon is a landblock in which the scene has nothing outdoors.
static void guess_dungeons(map_world *made, const acd_scene *scene) {
    for (int x = 0; x < BLOCKS_PER_SIDE; x++)
        for (int y = 0; y < BLOCKS_PER_SIDE; y++)
            made->blocks[x][y].is_dungeon = true;
    for (size_t i = 0; scene && i < scene->rows.count; i++) {
        uint32_t at = scene->rows.items[i].entry.position.cell;
        if (!id_is_room(at) && block_on_map(block_x(at), block_y(at)))
            made->blocks[block_x(at)][block_y(at)].is_dungeon = false;
    }
}

static acd_status fill(acd_map *map, acd_world *world, const acd_scene *scene,
                       const acd_map_options *options, acd_error *error) {
    box outline = box_empty();
    map->world = calloc(1, sizeof *map->world);
    if (!map->world || (world && !read_land(map->world, world, &outline)))
        return error_no_memory(error);
    if (!world)
        guess_dungeons(map->world, scene);
    // A margin, within the world, leaves room for the marks on its edge.
    box whole = {.max = {BLOCKS_PER_SIDE * BLOCK_SIZE, BLOCKS_PER_SIDE * BLOCK_SIZE, 0}};
    if (outline.min.x > outline.max.x)
        outline = whole;
    vec3 margin = v3_scale(v3_sub(outline.max, outline.min), MARGIN);
    outline.min = v3_max(v3_sub(outline.min, margin), whole.min);
    outline.max = v3_min(v3_add(outline.max, margin), whole.max);
    if (options && options->around) {
        if (map_is_in_dungeon(map, options->around->cell))
            return error_set(
                error, ACD_ERROR_ARGUMENT,
                "the place to draw around is in a dungeon, which the world's map leaves out");
        float radius = options->radius > 0 ? options->radius : DEFAULT_RADIUS;
        vec3 middle = point_from(0, options->around), half = {radius, radius, 0};
        outline = (box){v3_sub(middle, half), v3_add(middle, half)};
    }
    acd_map_floor floor = {.min = outline.min, .max = outline.max, .ground = true, .world = true};
    for (int x = 0; x < BLOCKS_PER_SIDE; x++)
        for (int y = 0; y < BLOCKS_PER_SIDE; y++)
            if (map->world->blocks[x][y].has_land)
                floor.landblock_count++;
    return ARRAY_PUSH(map->floors, (map_floor){floor}) ? ACD_OK : error_no_memory(error);
}

acd_status acd_map_create_world(acd_world *world, const acd_scene *scene,
                                const acd_map_options *options, acd_map **map, acd_error *error) {
    *map = NULL;
    if (options && !(options->radius >= 0 && options->radius <= LARGEST_RADIUS))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "the radius of the world's map must be from 0 to %d", LARGEST_RADIUS);
    acd_map *made = calloc(1, sizeof *made);
    acd_status status = made ? fill(made, world, scene, options, error) : error_no_memory(error);
    if (status == ACD_OK)
        *map = made;
    else
        acd_map_free(made);
    return status;
}
