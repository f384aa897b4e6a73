// The builder's life, its terrain and its outdoor objects.
#include "worlds/builder_state.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_MADE_ID = 0x1000, // Above the demo world's ids, so that its records can be mixed in.
};

void *builder_alloc(world_builder *w, size_t count, size_t size) {
    void *items = arena_alloc(&w->memory, count, size);
    require(items, "out of memory");
    return items;
}

void *builder_copy(world_builder *w, const void *items, size_t count, size_t size) {
    void *copy = arena_copy(&w->memory, items, count, size);
    require(copy, "out of memory");
    return copy;
}

uint32_t builder_new_id(world_builder *w, dat_type type) {
    return (uint32_t)type << 24 | (FIRST_MADE_ID + w->made[type]++);
}

wb_block *builder_block(world_builder *w, uint32_t id) {
    require(w->blocks[id >> 16], "a landblock is used before it is added");
    return w->blocks[id >> 16];
}

static void add_words(world_builder *w, uint32_t id, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_u32(&w->record, words[i]);
    writer_take(&w->portal, id, &w->record);
}

// The grey is a texture of one pixel, since the faces of a room are drawn only if they have one.
static void add_plain_surfaces(world_builder *w) {
    const uint32_t texture = 0x05000001, image = 0x06000001, one = 0x3F800000;
    add_words(w, WB_CLEAR_SURFACE, (uint32_t[]){0x11, 0xFF000000, one, 0, one}, 5);
    add_words(w, WB_GREY_SURFACE, (uint32_t[]){2, texture, 0, 0, 0, one}, 6);
    add_words(w, image, (uint32_t[]){image, 0, 1, 1, 21, 4, 0xFF909090}, 7);
    put_u32(&w->record, texture);
    put_u32(&w->record, 0);
    put_u8(&w->record, 2);
    add_words(w, texture, (uint32_t[]){1, image}, 2);
}

world_builder *wb_new(void) {
    world_builder *w = calloc(1, sizeof *w);
    require(w, "out of memory");
    w->portal = PORTAL_WRITER;
    w->cell = CELL_WRITER;
    w->building = NO_BUILDING;
    add_plain_surfaces(w);
    builder_add_human(w);
    return w;
}

dat_landblock *wb_landblock(world_builder *w, uint32_t block, float z) {
    if (!w->blocks[block >> 16])
        w->blocks[block >> 16] = builder_alloc(w, 1, sizeof(wb_block));
    wb_select(w, block);
    dat_landblock *terrain = &w->current->terrain;
    terrain->id = block | DAT_LANDBLOCK_LOW;
    memset(terrain->height, index_of_height(z), DAT_VERTICES);
    for (int i = 0; i < DAT_VERTICES; i++)
        terrain->terrain[i] = WB_GRASS << 2;
    return terrain;
}

void wb_plain(world_builder *w) {
    for (int dx = -1; dx <= 1; dx++)
        for (int dy = -1; dy <= 1; dy++)
            wb_landblock(w, block_at(block_x(WB_BLOCK) + dx, block_y(WB_BLOCK) + dy), WB_GROUND);
    wb_select(w, WB_BLOCK);
}

void wb_select(world_builder *w, uint32_t block) {
    w->current = builder_block(w, block);
    w->building = NO_BUILDING;
}

// The landblock that is `neighbour` (0 to 8) of the current one, if it has this vertex too.
static dat_landblock *sharing(world_builder *w, int neighbour, int x, int y, int *index) {
    int dx = neighbour / 3 - 1, dy = neighbour % 3 - 1;
    int bx = block_x(w->current->terrain.id) + dx, by = block_y(w->current->terrain.id) + dy;
    x -= dx * CELLS_PER_SIDE;
    y -= dy * CELLS_PER_SIDE;
    if (!block_on_map(bx, by) || x < 0 || y < 0 || x > CELLS_PER_SIDE || y > CELLS_PER_SIDE)
        return NULL;
    wb_block *block = w->blocks[block_at(bx, by) >> 16];
    *index = x * 9 + y;
    return block ? &block->terrain : NULL;
}

void wb_height(world_builder *w, int x, int y, float z) {
    for (int neighbour = 0, index; neighbour < 9; neighbour++) {
        dat_landblock *block = sharing(w, neighbour, x, y, &index);
        if (block)
            block->height[index] = index_of_height(z);
    }
}

void wb_terrain(world_builder *w, int x, int y, int type, bool road, int scene_slot) {
    for (int neighbour = 0, index; neighbour < 9; neighbour++) {
        dat_landblock *block = sharing(w, neighbour, x, y, &index);
        if (block)
            block->terrain[index] = (uint16_t)(scene_slot << 11 | type << 2 | road);
    }
}

int wb_scene(world_builder *w, const dat_scene_object *objects, uint32_t count) {
    uint32_t id = builder_new_id(w, DAT_SCENE), slot = w->made[DAT_SCENE];
    require(slot < SCENE_SLOTS, "there are more than 31 scenes");
    w->scenes[slot] = id;
    encode_scene(&w->record, &(dat_scene){id, count, objects});
    writer_take(&w->portal, id, &w->record);
    return (int)slot;
}

dat_scene_object wb_scene_object(uint32_t model, float x, float y) {
    return (dat_scene_object){.model = model,
                              .base = {v3(x, y, 0), QUAT_IDENTITY},
                              .frequency = 1,
                              .min_scale = 1,
                              .max_scale = 1,
                              .max_slope = 1};
}

void wb_placed(world_builder *w, uint32_t model, frame at) {
    PUSH(w->current->objects, (dat_placed){model, at});
}

void wb_object(world_builder *w, uint32_t model, vec3 at, float heading) {
    wb_placed(w, model, (frame){at, acd_rotation_of_heading(heading)});
}

void wb_solid(world_builder *w, wb_mesh *mesh) {
    // Whole metres, so that moving the corners there and back loses nothing.
    vec3 middle = bounds_of(mesh->polygons.items, mesh->polygons.count).center;
    vec3 origin = v3(floorf(middle.x), floorf(middle.y), floorf(middle.z));
    mesh_move_origin(mesh, origin);
    wb_placed(w, wb_model(w, mesh), (frame){origin, QUAT_IDENTITY});
}

void wb_box(world_builder *w, vec3 min, vec3 max) {
    wb_mesh mesh = {0};
    wb_add_box(&mesh, min, max);
    wb_solid(w, &mesh);
}

void wb_ramp(world_builder *w, vec3 min, vec3 max) {
    wb_mesh mesh = {0};
    wb_add_ramp(&mesh, min, max);
    wb_solid(w, &mesh);
}

void wb_copy_contents(world_builder *w, uint32_t source) {
    PUSH(builder_block(w, source)->copies, block_of(w->current->terrain.id));
}

void wb_portal_record(world_builder *w, uint32_t id, const void *bytes, size_t size) {
    PUSH(w->own_portal_records, (wb_record){id, {builder_copy(w, bytes, size, 1), size}});
}

void wb_cell_record(world_builder *w, uint32_t id, const void *bytes, size_t size) {
    PUSH(w->own_cell_records, (wb_record){id, {builder_copy(w, bytes, size, 1), size}});
}

static void free_block(wb_block *block) {
    for (size_t i = 0; i < block->rooms.count; i++) {
        wb_cell *room = &block->rooms.items[i];
        wb_mesh_free(&room->solid);
        free(room->portals.items);
        free(room->objects.items);
    }
    for (size_t i = 0; i < block->buildings.count; i++)
        wb_mesh_free(&block->buildings.items[i].solid);
    free(block->rooms.items);
    free(block->objects.items);
    free(block->buildings.items);
    free(block->restrictions.items);
    free(block->copies.items);
}

static void write_blocks(world_builder *w) {
    for (size_t i = 0; i < COUNT_OF(w->blocks); i++)
        if (w->blocks[i])
            builder_write_contents(w, w->blocks[i]);
    for (size_t i = 0; i < COUNT_OF(w->blocks); i++) {
        if (!w->blocks[i])
            continue;
        encode_landblock(&w->record, &w->blocks[i]->terrain);
        writer_take(&w->cell, w->blocks[i]->terrain.id, &w->record);
        free_block(w->blocks[i]);
    }
}

// Frees `records`.
static void finish_file(world_builder *w, dat_writer *writer, uint32_t iteration,
                        wb_record *records, size_t count) {
    put_u32(&w->record, iteration);
    put_u32(&w->record, -iteration);
    put_u32(&w->record, 1);
    writer_take(writer, DAT_ITERATION_ID, &w->record);
    for (size_t i = 0; i < count; i++)
        writer_add(writer, records[i].id, records[i].bytes.bytes, records[i].bytes.size);
    free(records);
}

void wb_save(world_builder *w, const char *folder) {
    write_blocks(w);
    builder_write_environments(w);
    encode_plain_region(&w->record, w->scenes);
    writer_take(&w->portal, DAT_REGION_ID, &w->record);
    finish_file(w, &w->portal, 2072, w->own_portal_records.items, w->own_portal_records.count);
    finish_file(w, &w->cell, 982, w->own_cell_records.items, w->own_cell_records.count);
    writer_save(&w->portal, folder, "client_portal.dat");
    writer_save(&w->cell, folder, "client_cell_1.dat");
    free(w->shapes.items);
    idmap_free(&w->shape_by_hash);
    buffer_free(&w->record);
    arena_free(&w->memory);
    free(w);
}
