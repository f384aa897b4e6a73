// Walking in a damaged world. The input names a place of the demo world, the keys to press there,
// and changes to the records that the place needs. Most changes leave a record that still decodes.
#include "fuzz/fuzz.h"
#include "math/grid.h"
#include "world/world.h"
#include "worlds/dat_writer.h"

#include <acdream/audit.h>
#include <acdream/camera.h>
#include <acdream/route.h>

enum {
    KEY_CHOICES = 8,
    TICKS_A_KEY = 5,
    CHANGE_SIZE = 8,
    ROUTE_WORK = 60,
};

enum {
    WITH_SCENE = 1,
    WITH_ROUTE = 2,
    WITH_FACES = 4,
    WITH_TELEPORT = 8,
    WITH_NEIGHBOURS = 16, // They take most of the time, so they are usually absent.
};

typedef struct {
    acd_position position;
    ARRAY(uint32_t) records; // That are read there when nothing is damaged.
} start;

static ARRAY(start) starts;
static start *here;
static bool is_listing, has_neighbours;
static reader changes;

static bool is_ordinary_float(const uint8_t *bytes) {
    float value = read_f32(&(reader){bytes, 4});
    return fabsf(value) > 1e-3f && fabsf(value) < 1e3f;
}

static void change_float(uint8_t *bytes, size_t size, size_t at, uint8_t how, uint32_t value) {
    static const float extremes[] = {0,    -0.0f, NAN,   INFINITY, -INFINITY, 3e38f, -3e38f, 1e-40f,
                                     1e9f, -1e9f, 1e-9f, 1e4f,     -1,        192,   1e19f,  2e-4f};
    while (at + 4 < size && !is_ordinary_float(bytes + at))
        at++;
    float old = read_f32(&(reader){bytes + at, 4}), amount = (int16_t)value / 1024.0f;
    float changed = how == 0 ? old + amount : how == 1 ? old * amount : extremes[value % 16];
    memcpy(bytes + at, &changed, 4);
}

static void change(uint8_t *bytes, size_t size, size_t at, uint8_t how, uint32_t value) {
    if (how < 4)
        change_float(bytes, size, at, how, value);
    else if (how == 4)
        memcpy(bytes + at / 4 * 4, &value, 4);
    else if (how == 5)
        memcpy(bytes + at, &value, 4);
    else if (how == 6)
        bytes[at] = (uint8_t)value;
    else
        bytes[at] += value % 2 ? 1 : -1;
}

static void list_record(uint32_t id) {
    for (size_t i = 0; i < here->records.count; i++)
        if (here->records.items[i] == id)
            return;
    PUSH(here->records, id);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
__typeof__(dat_read) __real_dat_read, __wrap_dat_read;
__typeof__(places_load) __real_places_load, __wrap_places_load;

// Reading the same names for every input would be much of the work.
acd_status __wrap_places_load(acd_world *world, acd_error *error) {
    if (!here)
        return __real_places_load(world, error);
    world->places = demo_world()->places;
    world->sorted_places = demo_world()->sorted_places;
    world->place_count = demo_world()->place_count;
    return ACD_OK;
}

acd_status __wrap_dat_read(const dat_file *file, uint32_t id, arena *memory, dat_bytes *record,
                           acd_error *error) {
    bool is_terrain = (id & 0xFFFF) >= DAT_LANDBLOCK_INFO_LOW;
    if (here && !has_neighbours && is_terrain && block_of(id) != block_of(here->position.cell))
        id = 0;
    acd_status status = __real_dat_read(file, id, memory, record, error);
    if (status != ACD_OK || !here || record->size < 4)
        return status;
    if (is_listing)
        list_record(id);
    uint8_t *copy = NULL;
    for (reader r = changes; reader_left(&r) >= CHANGE_SIZE;) {
        uint32_t which = read_u8(&r), how = read_u8(&r), at = read_u16(&r), value = read_u32(&r);
        if (here->records.items[which % here->records.count] != id)
            continue;
        if (!copy)
            record->bytes = copy = arena_copy(memory, record->bytes, record->size, 1);
        change(copy, record->size, (at | (how & 8) << 13) % (record->size - 3), how & 7, value);
    }
    return status;
}
// NOLINTEND(bugprone-reserved-identifier)

static void read_face(void *unused, const acd_face *face) {
    (void)unused;
    volatile float last = face->corner_count ? face->corners[face->corner_count - 1].z : 0;
    (void)last;
}

static void ask(acd_view *view, const acd_position *at) {
    acd_error error;
    acd_floor floor;
    acd_position eye;
    if (accepted(acd_find_floor(view, at, 0.48f, 20, &floor, &error), &error))
        expect_finite(&floor.rest);
    accepted(acd_find_terrain(view, at, NULL, NULL, &error), &error);
    if (accepted(acd_sweep_camera(view, at, v3(2, -3, 2), 0, &eye, &error), &error))
        expect_finite(&eye);
}

static void search(const acd_player *player, const acd_position *goal) {
    acd_route *route;
    acd_error error;
    if (!accepted(acd_route_create(player, goal, NULL, &route, &error), &error))
        return;
    accepted(acd_route_search(route, ROUTE_WORK, &error), &error);
    acd_route_free(route);
}

static void walk(acd_player *player, reader *choices, uint8_t extras) {
    acd_error error;
    if (extras & WITH_TELEPORT)
        acd_player_teleport(player, &here->position);
    else if (!accepted(acd_player_place(player, &here->position, 0, &error), &error))
        return;
    acd_player_face(player, read_u8(choices) * 1.5f);
    acd_player_key(player, ACD_KEY_FORWARD, true);
    for (int i = 0; i < KEY_CHOICES; i++)
        play_ticks(player, read_u8(choices), TICKS_A_KEY);
    accepted(acd_player_use(player, 0, &error), &error);
    play_ticks(player, ACD_KEY_FORWARD, TICKS_A_KEY);
    ask(acd_player_view(player), &here->position);
    if (extras & WITH_ROUTE)
        search(player, &here->position);
}

static void visit(reader choices) {
    static const char *const presets[] = {"retail", "ace", "arcade", "retail"};
    uint8_t extras = read_u8(&choices);
    has_neighbours = extras & WITH_NEIGHBOURS;
    acd_world *world;
    acd_scene *scene = NULL;
    acd_player *player;
    acd_rules rules;
    acd_error error;
    if (!accepted(acd_world_open(DEMO_DIR, &(acd_world_options){read_line}, &world, &error),
                  &error))
        return;
    EXPECT(acd_parse_rules(presets[extras >> 6], &rules, NULL) == ACD_OK);
    if (extras & WITH_SCENE)
        accepted(acd_scene_read(world, NULL, &scene, &error), &error);
    acd_player_options options = {.body.rules = &rules, .scene = scene};
    if (accepted(acd_player_create(world, &options, &player, &error), &error)) {
        walk(player, &choices, extras);
        acd_player_free(player);
    }
    if (extras & WITH_FACES)
        accepted(acd_list_faces(world, here->position.cell, read_face, NULL, &error), &error);
    acd_scene_free(scene);
    acd_world_close(world);
}

static void add_start(uint32_t index) {
    uint8_t extras = (uint8_t)(index * 37) & (index % 8 ? ~(WITH_SCENE | WITH_NEIGHBOURS) : 0xFF);
    here = &starts.items[index];
    if (block_of(here->position.cell) == 0xA9B40000 && index % 2)
        extras |= WITH_SCENE;
    if (index > 0 && block_of(here[-1].position.cell) == block_of(here->position.cell))
        here->records = here[-1].records;
    is_listing = here->records.count == 0;
    if (is_listing)
        visit(reader_of(&(uint8_t){block_of(here->position.cell) == 0xA9B40000}, 1));
    is_listing = false;
    EXPECT(here->records.count > 0);

    buffer seed = {0};
    put_u8(&seed, index);
    put_u8(&seed, extras);
    for (uint32_t i = 0; i < 1 + KEY_CHOICES + 5 * CHANGE_SIZE; i++)
        put_u8(&seed, (index * 64 + i + 1) * (index * 64 + i + 1) * 2654435761u >> 24);
    take_seed(&seed);
}

void prepare_target(void) {
    acd_view *view;
    EXPECT(acd_view_create(demo_world(), &view, NULL) == ACD_OK);
    for (const char *name; (name = acd_world_place_name(demo_world(), starts.count));) {
        start added = {0};
        EXPECT(acd_parse_location(view, name, 0, &added.position, NULL) == ACD_OK);
        PUSH(starts, added);
    }
    acd_view_free(view);
    for (uint32_t i = 0; i < starts.count; i++)
        add_start(i);
}

void run_input(const uint8_t *bytes, size_t size) {
    changes = reader_of(bytes, size);
    here = &starts.items[read_u8(&changes) % starts.count];
    reader choices = changes;
    read_bytes(&changes, 2 + KEY_CHOICES);
    visit(choices);
}
