// What goes where on the map. Few settlements and dungeons are built; the rest are copies.
#include "worlds/retail_size.h"

#include "format/json_out.h"
#include "worlds/encode.h"
#include "worlds/retail_parts.h"

#include <acdream/text.h>

#include <stdlib.h>

typedef enum {
    TOWN,
    HAMLET,
    CAMP, // A few objects and no building.
    SETTLEMENT_KINDS,
} settlement_kind;

typedef struct {
    int blocks, dungeon_rows, trip_reach;
    uint32_t props, dungeons, dungeon_designs, largest_dungeon, mean_dungeon;
    int settlements[SETTLEMENT_KINDS];
} plan;

static const plan FULL = {255, 7, 18, 1000, 1720, 19, 4213, 390, {150, 1726, 1750}};
static const plan SMALL = {9, 1, 2, 40, 3, 1, 150, 30, {1, 3, 1}};

typedef struct {
    generator g;
    const plan *plan;
    land map;
    bool added[BLOCKS_PER_SIDE][BLOCKS_PER_SIDE];
    int settled[SETTLEMENT_KINDS];
    uint32_t originals[SETTLEMENT_KINDS][256]; // By the index of their height.
    buffer places;
} atlas;

static void add_place(atlas *a, const char *name, acd_position at, float heading) {
    if (!id_is_room(at.cell))
        position_rebase(&at);
    buffer_text(&a->places, a->places.size ? ",\n" : "{\"places\": {\n");
    json_begin_object(&a->places, name);
    json_put_id(&a->places, "cell", at.cell);
    json_put_vec3(&a->places, "pos", v3_add(at.origin, v3(0, 0, 0.01f)));
    json_put_float(&a->places, "heading", heading);
    json_end_object(&a->places);
}

static bool can_settle(const atlas *a, int x, int y) {
    return !a->added[x][y] && land_level(&a->map, x, y) > 0;
}

// Returns the middle of its street.
static acd_position settle(atlas *a, settlement_kind kind, int x, int y) {
    static const int houses[] = {12, 3, 0}, objects[] = {114, 9, 6};
    float z = land_level(&a->map, x, y);
    land_add_block(a->g.w, &a->map, x, y, z);
    a->added[x][y] = true;
    uint32_t *original = &a->originals[kind][index_of_height(z)];
    if (*original) {
        wb_copy_contents(a->g.w, *original);
    } else {
        *original = block_at(x, y);
        acd_position inside = add_settlement(&a->g, z, houses[kind], objects[kind]);
        if (kind == TOWN && a->settled[TOWN] == 0)
            add_place(a, "house_inside", inside, 180);
    }
    a->settled[kind]++;
    return (acd_position){block_at(x, y) | 1, {97, 97, z}, QUAT_IDENTITY};
}

static acd_position settle_near(atlas *a, settlement_kind kind, int near_x, int near_y) {
    int best = INT32_MAX, best_x = 0, best_y = 0;
    for (int x = 0; x < a->map.blocks; x++) {
        for (int y = 0; y < a->map.blocks; y++) {
            int distance = (x - near_x) * (x - near_x) + (y - near_y) * (y - near_y);
            if (distance < best && can_settle(a, x, y)) {
                best = distance;
                best_x = x;
                best_y = y;
            }
        }
    }
    require(best < INT32_MAX, "there is no level ground left");
    return settle(a, kind, best_x, best_y);
}

static void add_road_end(atlas *a, const char *name, int x, int vertex, float heading) {
    const dat_landblock *block = land_add_block(a->g.w, &a->map, x, a->map.road_row, 0);
    a->added[x][a->map.road_row] = true;
    vec3 at = v3(CELL_SIZE * (float)vertex, 96, height_of_index(block->height[vertex * 9 + 4]));
    add_place(a, name, (acd_position){block_of(block->id) | 1, at, QUAT_IDENTITY}, heading);
}

static void add_settlements(atlas *a) {
    int side = a->map.blocks, middle = side / 2, road = a->map.road_row;
    int reach = a->plan->trip_reach;
    add_road_end(a, "road_west", 0, 1, 90);
    add_road_end(a, "road_east", side - 1, 7, 270);
    add_place(a, "town", settle_near(a, TOWN, middle, road), 90);
    add_place(a, "trip_start", settle_near(a, HAMLET, middle - reach, road - reach), 45);
    add_place(a, "trip_end", settle_near(a, HAMLET, middle + reach, road + reach), 45);
    for (int x = 15; x < side - 1; x += 32)
        settle_near(a, TOWN, x, road);
    for (settlement_kind kind = TOWN; kind < SETTLEMENT_KINDS; kind++) {
        while (a->settled[kind] < a->plan->settlements[kind]) {
            int x = (int)random_below(&a->g, (uint32_t)side);
            int y = (int)random_below(&a->g, (uint32_t)side);
            if (can_settle(a, x, y))
                settle(a, kind, x, y);
        }
    }
}

static uint32_t dungeon_block(const atlas *a, uint32_t index) {
    return block_at((int)index % a->map.blocks, (int)index / a->map.blocks);
}

static void add_dungeons(atlas *a) {
    const plan *p = a->plan;
    acd_position ends[2];
    wb_select(a->g.w, dungeon_block(a, 0));
    add_dungeon(&a->g, p->largest_dungeon, false, ends);
    add_place(a, "dungeon_start", ends[0], 180);
    add_place(a, "dungeon_end", ends[1], 0);
    for (uint32_t i = 1; i < p->dungeons; i++) {
        uint32_t design = (i - 1) % p->dungeon_designs + 1;
        uint32_t cells = p->mean_dungeon * 2 * design / (p->dungeon_designs + 1);
        wb_select(a->g.w, dungeon_block(a, i));
        if (i == design)
            add_dungeon(&a->g, cells, design % 7 == 3, ends);
        else
            wb_copy_contents(a->g.w, dungeon_block(a, design));
    }
}

typedef struct {
    world_builder *w;
    dat_set demo;
} copying;

static bool copy_record(void *user, const dat_entry *entry) {
    copying *c = user;
    arena memory = {0};
    dat_bytes record;
    acd_error error;
    require(dat_read_entry(c->demo.portal, entry, &memory, &record, &error) == ACD_OK,
            error.message);
    wb_portal_record(c->w, entry->id, record.bytes, record.size);
    arena_free(&memory);
    return true;
}

static void copy_demo_records(world_builder *w, const char *demo_folder) {
    copying c = {.w = w};
    acd_error error;
    require(dat_set_open(&c.demo, demo_folder, NULL, NULL, &error) == ACD_OK &&
                dat_scan(c.demo.portal, 0, DAT_ITERATION_ID - 1, copy_record, &c, &error) == ACD_OK,
            error.message);
    dat_set_close(&c.demo);
}

static void save_places(buffer *places, const char *folder) {
    buffer path = {0};
    buffer_format(&path, "%s/places.json", folder);
    buffer_text(places, "\n}}\n");
    require(!path.failed && !places->failed, "out of memory");
    acd_error error;
    require(acd_write_file(path.bytes, places->bytes, places->size, &error) == ACD_OK,
            error.message);
    buffer_free(&path);
    buffer_free(places);
}

void retail_size_save(const char *folder, const char *demo_folder, bool small) {
    atlas *a = calloc(1, sizeof *a);
    require(a, "out of memory");
    a->plan = small ? &SMALL : &FULL;
    a->g = (generator){.w = wb_new(), .random = 1};
    copy_demo_records(a->g.w, demo_folder);
    add_props(&a->g, a->plan->props);
    a->map = land_make(a->plan->blocks, a->plan->dungeon_rows);
    add_settlements(a);
    for (int x = 0; x < a->map.blocks; x++)
        for (int y = 0; y < a->map.blocks; y++)
            if (!a->added[x][y])
                land_add_block(a->g.w, &a->map, x, y, 0);
    add_dungeons(a);
    wb_save(a->g.w, folder);
    save_places(&a->places, folder);
    land_free(&a->map);
    free(a->g.props.items);
    free(a);
}
