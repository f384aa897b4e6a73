// A walk map's life: which landblocks it has a tile for.
#include "walkmap/walk_graph.h"
#include "world/rooms.h"

#include <stdlib.h>

#define SQUARE_IN_RADII 1.05f // A square's diagonal is under a body's width, so no wall fits in.

enum {
    MOST_LANDBLOCKS = 1024,
    MOST_SQUARES_IN_CELL = 96, // Along one side. Memory and time go with its square.
};

// It divides a land cell, so that the squares of two landblocks line up.
static float spacing_for(float radius) {
    int squares = (int)ceilf(CELL_SIZE / (SQUARE_IN_RADII * radius));
    return CELL_SIZE / (float)max_int(min_int(squares, MOST_SQUARES_IN_CELL), 1);
}

acd_status acd_walkmap_create(acd_world *world, const acd_walkmap_options *options,
                              acd_walkmap **map, acd_error *error) {
    *map = NULL;
    acd_walkmap_options asked = options ? *options : (acd_walkmap_options){0};
    if (asked.layer && asked.layer->view->world != world)
        return error_set(error, ACD_ERROR_ARGUMENT, "the layer belongs to another world");
    acd_body body;
    acd_view *view;
    acd_status status = acd_view_create(world, &view, error);
    if (status == ACD_OK)
        status = acd_body_init(view, &body, &asked.body, error);
    acd_view_free(view);
    if (status != ACD_OK)
        return status;
    if (body.mover.shape.sphere_count == 0)
        return error_set(error, ACD_ERROR_ARGUMENT, "Setup 0x%08X has no spheres to walk with",
                         body.setup);
    *map = malloc(sizeof **map);
    if (!*map)
        return error_no_memory(error);
    float radius = body_radius(&body);
    **map = (acd_walkmap){world, asked.layer, body, .graph = {spacing_for(radius), radius}};
    return ACD_OK;
}

// With those of its tiles that `kept` lacks.
static void drop_graph(walk_graph *graph, const walk_graph *kept) {
    for (size_t i = 0; i < graph->tiles.count; i++)
        if (!walk_graph_tile(kept, graph->tiles.items[i].tile->landblock))
            walk_tile_free(graph->tiles.items[i].tile);
    walk_graph_free(graph);
}

void acd_walkmap_free(acd_walkmap *map) {
    if (!map)
        return;
    drop_graph(&map->graph, &(walk_graph){0});
    free(map);
}

static acd_status make_tile(const acd_walkmap *map, uint32_t landblock, walk_tile **tile,
                            acd_error *error) {
    walk_grid grid = {NULL, &map->unplaced, landblock, .spacing = map->graph.spacing};
    acd_status status = acd_view_create(map->world, &grid.view, error);
    if (status != ACD_OK)
        return status;
    acd_view_set_layer(grid.view, map->layer);
    status = walk_grid_flood(&grid, error);
    *tile = status == ACD_OK ? walk_tile_of(&grid) : NULL;
    walk_grid_free(&grid);
    acd_view_free(grid.view);
    return status == ACD_OK && !*tile ? error_no_memory(error) : status;
}

// The lowest landblock of the list that is above `last`, or -1.
static int64_t next_landblock(const uint32_t *landblocks, size_t count, int64_t last) {
    int64_t next = -1;
    for (size_t i = 0; i < count; i++) {
        int64_t id = block_of(landblocks[i]);
        if (id > last && (next < 0 || id < next))
            next = id;
    }
    return next;
}

static acd_status gather_tiles(const acd_walkmap *map, const uint32_t *landblocks, size_t count,
                               walk_graph *graph, acd_error *error) {
    if (!ARRAY_RESERVE(graph->tiles, count))
        return error_no_memory(error);
    for (int64_t id = next_landblock(landblocks, count, -1); id >= 0;
         id = next_landblock(landblocks, count, id)) {
        const joined_tile *known = walk_graph_tile(&map->graph, (uint32_t)id);
        walk_tile *tile = known ? known->tile : NULL;
        acd_status status = tile ? ACD_OK : make_tile(map, (uint32_t)id, &tile, error);
        if (status != ACD_OK)
            return status;
        graph->tiles.items[graph->tiles.count++] = (joined_tile){.tile = tile};
    }
    return ACD_OK;
}

acd_status acd_walkmap_set_landblocks(acd_walkmap *map, const uint32_t *landblocks, size_t count,
                                      acd_error *error) {
    if (count > MOST_LANDBLOCKS || (count > 0 && !landblocks))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "a walk map takes a list of up to 1024 landblocks");
    for (size_t i = 0; i < count; i++)
        if (!acd_world_has_landblock(map->world, landblocks[i]))
            return error_no_landblock(map->world, landblocks[i], error);
    walk_graph graph = {map->graph.spacing, .radius = map->graph.radius};
    acd_status status = gather_tiles(map, landblocks, count, &graph, error);
    if (status == ACD_OK && !walk_graph_join(&graph))
        status = error_no_memory(error);
    if (status != ACD_OK) {
        drop_graph(&graph, &map->graph);
        return status;
    }
    drop_graph(&map->graph, &graph);
    map->graph = graph;
    map->version++;
    return ACD_OK;
}
