// Streaming in the retail-size world.
#include "suite.h"

#include "math/grid.h"

#define FASTEST_RUN_RATE 4.5f // 18 m/s, the most that a skill gives.
#define PACED_SECONDS 35
#define MOST_OPEN_MS 50
#define MOST_HEAP_MB 64
#define MOST_TELEPORT_MS 100

typedef struct {
    acd_world *world;
    acd_player *player;
    acd_player_state state;
} trip;

static double ms_since(double time) {
    return (acd_clock() - time) * 1e3;
}

// With a world of its own, since reading a place loads the landblocks around it.
static acd_position place_in(const suite *s, const char *name) {
    acd_view *view = open_world(s->large_world);
    acd_position place = place_named(view, name);
    close_world(view);
    return place;
}

static trip begin(const suite *s, const acd_position *start) {
    trip t = {0};
    acd_world_options loading = {.background_loading = s->background};
    acd_player_options options = {.body.skills = &(acd_skills){.run_rate = FASTEST_RUN_RATE}};
    check(acd_world_open(s->large_world, &loading, &t.world, &failure));
    check(acd_player_create(t.world, &options, &t.player, &failure));
    check(acd_player_place(t.player, start, 0, &failure));
    acd_player_get_state(t.player, &t.state);
    return t;
}

static void tick(trip *t) {
    check(acd_player_update(t->player, ACD_TICK, &failure));
    acd_player_get_state(t->player, &t->state);
}

static acd_world_usage usage_of(const trip *t) {
    acd_world_usage usage;
    acd_world_get_usage(t->world, &usage);
    return usage;
}

void bench_opening(const suite *s) {
    double began = acd_clock();
    acd_view *view = open_world(s->large_world);
    double taken = ms_since(began);
    acd_position town = place_named(view, "town");
    close_world(view);
    began = acd_clock();
    begin(s, &town);
    printf("  %.2f ms; %.1f ms until a player stands in a town\n", taken, ms_since(began));
    expect(taken < MOST_OPEN_MS, "the target is missed");
}

void bench_crossing(const suite *s) {
    acd_position west = place_in(s, "road_west"), east = place_in(s, "road_east");
    trip t = begin(s, &west);
    float whole = acd_position_offset(&west, &east).x, left = whole;
    double peak = NAN;
    acd_player_key(t.player, ACD_KEY_FORWARD, true);
    // The limit allows for half of the speed.
    while (left > 0 && (float)t.state.ticks * ACD_TICK * 2 * FASTEST_RUN_RATE < whole) {
        tick(&t);
        left = acd_position_offset(&t.state.body.position, &east).x;
        if (t.state.ticks % 30 == 0)
            peak = fmax(peak, heap_bytes(false) / 1e6);
    }
    printf("  %.1f of %.1f km, %llu loads, heap at most %.1f MB\n", (whole - left) / 1000,
           whole / 1000, (unsigned long long)usage_of(&t).loads, peak);
    expect(left <= 0 && !(peak >= MOST_HEAP_MB), "the target is missed");
}

// Each tick sleeps until its time on the wall clock.
void bench_real_time(const suite *s) {
    acd_position start = place_in(s, "road_west");
    start.cell = (block_of(place_in(s, "town").cell) - block_at(3, 0)) | (start.cell & 0xFFFF);
    start.origin.z = 0; // Placement lifts it to the ground.
    trip t = begin(s, &start);
    acd_world_usage before = usage_of(&t);
    acd_player_key(t.player, ACD_KEY_FORWARD, true);
    double began = acd_clock(), longest = 0;
    for (int i = 0; i < PACED_SECONDS * 30; i++) {
        sleep_until(began + i / 30.0);
        double tick_began = acd_clock();
        tick(&t);
        longest = fmax(longest, ms_since(tick_began));
    }
    acd_world_usage after = usage_of(&t);
    float metres = acd_position_offset(&start, &t.state.body.position).x;
    printf("  %d s: %.0f m, %llu loads, %llu waits, longest tick %.2f ms\n", PACED_SECONDS, metres,
           (unsigned long long)(after.loads - before.loads),
           (unsigned long long)(after.waits - before.waits), longest);
    expect(after.waits == before.waits && metres > 3 * BLOCK_SIZE, "the target is missed");
}

// With a loading thread, ticks keep real time, as they would in a game.
void bench_teleport(const suite *s) {
    acd_position town = place_in(s, "town"), dungeon = place_in(s, "dungeon_start");
    trip t = begin(s, &town);
    double began = acd_clock(), cpu_began = process_cpu_seconds();
    acd_player_teleport(t.player, &dungeon);
    for (int i = 0; t.state.arrivals + t.state.failed_teleports == 0; i++) {
        sleep_until(s->background ? began + i / 30.0 : 0);
        tick(&t);
    }
    double taken = ms_since(began);
    printf("  %.1f ms (%.1f ms of CPU)\n", taken, (process_cpu_seconds() - cpu_began) * 1e3);
    expect(t.state.arrivals == 1 && taken < MOST_TELEPORT_MS, "the target is missed");
}
