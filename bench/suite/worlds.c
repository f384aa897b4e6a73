// Loading landblocks, and moving about the retail-size world.
#include "suite.h"

#include "world/world.h"

typedef struct {
    const char *title, *place;
    bool demo;
} site;

static const site SITES[] = {
    {"demo town", "crossroads", true},
    {"retail-size town", "town", false},
    {"retail-size countryside", "road_west", false},
    {"largest dungeon", "dungeon_start", false},
};

typedef struct {
    uint32_t rooms, listings;
    size_t bytes;
} contents;

static double time_loading(acd_world *world, uint32_t id, contents *found) {
    double began = acd_clock();
    const block *loaded = store_pin(&world->store, id);
    double spent = acd_clock() - began;
    expect(loaded, "out of memory");
    *found = (contents){.bytes = loaded->memory.bytes};
    for (uint32_t low = 1; low < FIRST_ROOM + loaded->room_slots; low++) {
        const cell *in = block_cell(loaded, low);
        found->rooms += in && id_is_room(low);
        found->listings += in ? in->object_count : 0;
    }
    store_unpin(&world->store, loaded);
    return spent;
}

// Models are made once for a world, so a landblock is timed with none of its own ready, and again
// after it has been dropped.
static void measure_loading(const suite *s, const site *where) {
    const char *folder = where->demo ? DEMO_DIR : s->large_world;
    acd_view *view = open_world(folder);
    uint32_t id = block_of(place_named(view, where->place).cell);
    contents expected, found;
    time_loading(view->world, id, &expected);
    close_world(view);
    double best[2] = {INFINITY, INFINITY};
    for (passes p = passes_begin(s); passes_more(&p);) {
        acd_world *world;
        check(acd_world_open(folder, &(acd_world_options){.budget_kb = 1}, &world, &failure));
        for (int again = 0; again < 2; again++) {
            best[again] = fmin(best[again], time_loading(world, id, &found));
            expect(found.listings > 0 && found.listings == expected.listings &&
                       found.rooms == expected.rooms,
                   "landblock 0x%04X loaded differently", id >> 16);
            time_loading(world, block_at(BLOCKS_PER_SIDE, 0), &found); // Pushes it out.
        }
        expect(world->store.loads == 4, "landblock 0x%04X was not dropped", id >> 16);
        acd_world_close(world);
    }
    report(s, expected.rooms, "rooms", "%s: rooms", where->title);
    report(s, round((double)expected.bytes / 1024), "KiB", "%s: memory", where->title);
    report(s, best[1] * 1e3, "ms", "%s: models ready", where->title);
    report(s, best[0] * 1e3, "ms", "%s: first in a new world", where->title);
}

void bench_loading(const suite *s) {
    for (size_t i = 0; i < COUNT_OF(SITES); i++)
        measure_loading(s, &SITES[i]);
}

void bench_large_world(const suite *s) {
    static const site walks[] = {{"countryside", "road_west", false},
                                 {"town streets", "town", false},
                                 {"furnished house", "house_inside", false},
                                 {"largest dungeon", "dungeon_start", false}};
    acd_view *view = open_world(s->large_world);
    for (size_t i = 0; i < COUNT_OF(walks); i++) {
        acd_position at = place_named(view, walks[i].place);
        report(s, time_wandering(s, view, &at), "ns a tick", "%s: cost", walks[i].title);
    }
}
