#include "load/tile.h"

#include <epoxy/gl.h>

static void add_outdoors(tile *t, const render_model *shown, frame at, float scale) {
    prop *added = tile_add_prop(t, shown, at, scale, NULL);
    if (added)
        APPEND(t->props, added);
}

static void add_scenery(void *user, const acd_scenery *scenery) {
    tile *t = user;
    frame at = position_frame(&scenery->position);
    at.origin = v3_add(at.origin, block_offset(t->block, scenery->position.cell));
    add_outdoors(t, model_set_load(&t->models, scenery->model), at, scenery->scale);
}

// Of the buildings whose origins are in one land cell, the client keeps the first.
static bool is_crowded_out(const dat_landblock_info *info, uint32_t index) {
    uint32_t home = grid_id(grid_under(0, info->buildings[index].frame.origin));
    for (uint32_t i = 0; i < index; i++)
        if (grid_id(grid_under(0, info->buildings[i].frame.origin)) == home)
            return true;
    return false;
}

static void load_contents(tile *t, acd_world *world) {
    asset_cache *assets = t->models.assets;
    dat_landblock_info info;
    acd_error error;
    acd_status status =
        dat_load_landblock_info(assets->files->cell, t->block, &t->models.memory, &info, &error);
    if (status == ACD_ERROR_FORMAT)
        asset_cache_report(assets, t->block | DAT_LANDBLOCK_INFO_LOW, error.message);
    if (status != ACD_OK)
        info = (dat_landblock_info){0};
    tile_load_rooms(t, &info);
    for (uint32_t i = 0; i < info.building_count; i++) {
        if (is_crowded_out(&info, i))
            continue;
        uint32_t id = info.buildings[i].model;
        add_outdoors(t, model_set_load_own(&t->models, id, true, &PLAIN_LOOKS),
                     info.buildings[i].frame, 1);
    }
    for (uint32_t i = 0; i < info.object_count; i++) {
        const render_model *shown = model_set_load(&t->models, info.objects[i].model);
        tile_spread_prop(t, tile_add_prop(t, shown, info.objects[i].frame, 1, NULL), NULL);
    }
    acd_list_scenery(world, t->block, add_scenery, t, NULL);
}

void tile_load(tile *t, acd_world *world, const land_textures *textures) {
    t->land = land_build(t->models.assets->files->cell, textures, t->block);
    box bounds = box_empty();
    for (int i = 0; t->land && i < LAND_VERTICES; i++)
        bounds = box_with(bounds, t->land[i].position);
    t->land_bounds = sphere_around(&bounds);
    if (t->detail >= TILE_OUTDOORS)
        load_contents(t, world);
}

static void upload_land(tile *t, long *budget) {
    const int stride = sizeof(land_vertex);
    upload_vertices(&t->land_array, &t->land_buffer, t->land, LAND_VERTICES, stride);
    // The six layers go as two attributes of three words.
    for (int i = 0; i < 2; i++) {
        glEnableVertexAttribArray(3 + i);
        glVertexAttribIPointer(3 + i, 3, GL_UNSIGNED_INT, stride,
                               buffer_offset(offsetof(land_vertex, layers) + i * 12));
    }
    *budget -= LAND_VERTICES * stride;
    free(t->land);
    t->land = NULL;
}

bool tile_upload(tile *t, long *budget) {
    if (t->land && *budget > 0)
        upload_land(t, budget);
    return !t->land && model_set_upload(&t->models, budget);
}

void tile_free(tile *t) {
    for (size_t i = 0; i < t->rooms.capacity; i++) {
        room *r = t->rooms.slots[i].value;
        if (r) {
            free(r->props.items);
            free(r->lamps.items);
        }
    }
    idmap_free(&t->rooms);
    free(t->props.items);
    free(t->entrances.items);
    free(t->land);
    glDeleteVertexArrays(1, &t->land_array);
    glDeleteBuffers(1, &t->land_buffer);
    model_set_free(&t->models);
}
