// The check of moves: how many honest moves it refuses, and how many cheats it catches.
#include "suite.h"

#include "move_check/trials.h"
#include "world/world.h"

enum {
    CHEATS = 100, // Of each kind in each landblock, if it has room for them.
    WALKS = 100,  // In each landblock that has rooms.
};

static void try_honest_play(bool jumps_are_reported) {
    static const char *const SETS[][2] = {{DEMO_DIR, REFERENCE_DIR "/traces"},
                                          {ROUGH_DIR "/sound", ROUGH_DIR "/sound/traces"},
                                          {ROUGH_DIR "/flawed", ROUGH_DIR "/flawed/traces"},
                                          {ROUGH_DIR "/doorway", ROUGH_DIR "/doorway/traces"}};
    move_tally sum = {0};
    for (size_t i = 0; i < COUNT_OF(SETS); i++) {
        acd_view *view = open_world(SETS[i][0]);
        try_honest_traces(view->world, SETS[i][1], jumps_are_reported, &sum);
        close_world(view);
    }
    printf("  honest, jumps %s: %d of %d refused\n",
           jumps_are_reported ? "reported" : "not reported", sum.refused, sum.tried);
    expect(sum.refused == 0, "an honest move was refused");
}

static void try_seeded_walks(const char *name, const char *folder, int ticks_apart) {
    acd_view *view = open_world(folder);
    move_tally sum = {0};
    uint64_t seed = 1;
    for (uint32_t id = 0; id <= 0xFFFF; id++) {
        if (!acd_world_has_landblock(view->world, id << 16))
            continue;
        const block *b = store_pin(&view->world->store, id << 16);
        for (int i = 0; b && b->room_slots > 0 && i < WALKS; i++)
            try_honest_walk(view, id << 16, seed++, ticks_apart, &sum);
    }
    printf("  honest walks in %s, reported every %d ticks: %d of %d refused\n", name, ticks_apart,
           sum.refused, sum.tried);
}

void bench_moves(const suite *s) {
    static const char *const KINDS[] = {"1.3 times the speed", "through a wall", "a second jump",
                                        "a second jump, not reported"};
    static_assert(COUNT_OF(KINDS) == CHEAT_KINDS, "a name for each");
    static const struct {
        const char *folder;
        uint32_t landblock;
    } SITES[] = {{DEMO_DIR, 0xA9B40000},
                 {DEMO_DIR, 0x01430000},
                 {ROUGH_DIR "/sound", 0xABBC0000},
                 {ROUGH_DIR "/sound", 0x05930000}};
    (void)s;
    try_honest_play(true);
    try_honest_play(false);
    for (int ticks_apart = 30; ticks_apart <= 240; ticks_apart *= 8) {
        try_seeded_walks("the demo world", DEMO_DIR, ticks_apart);
        try_seeded_walks("the rough world", ROUGH_DIR "/sound", ticks_apart);
        try_seeded_walks("the flawed world", ROUGH_DIR "/flawed", ticks_apart);
    }
    for (cheat_kind kind = 0; kind < CHEAT_KINDS; kind++) {
        move_tally sum = {0};
        for (size_t i = 0; i < COUNT_OF(SITES); i++) {
            acd_view *view = open_world(SITES[i].folder);
            try_cheats(&(trial_ground){view->world, view, .random = 2}, SITES[i].landblock, kind,
                       CHEATS, &sum);
            close_world(view);
        }
        printf("  %s: %d of %d caught\n", KINDS[kind], sum.refused, sum.tried);
    }
}
