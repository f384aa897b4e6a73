// Players on several threads share one world, while landblocks are loaded and dropped under them.
#include "os/thread.h"
#include "support/test.h"
#include "worlds/retail_size.h"

#include <acdream/acdream.h>

enum {
    THREADS = 4,
    LEGS = 6,
    LEG_TICKS = 120,
};

static const char *const PLACES[LEGS] = {"road_west",  "dungeon_start", "town",
                                         "trip_start", "house_inside",  "road_east"};

// cmocka's assertions are for the main thread only, so a tour keeps its status.
typedef struct {
    acd_world *world;
    int first_leg;
    acd_status status;
    acd_position ends[LEGS];
} tour;

static test_path folder;

static int make_world(void **state) {
    (void)state;
    folder = scratch_folder("threads");
    retail_size_save(folder.text, DEMO_DIR, true);
    return 0;
}

static acd_status run_leg(acd_player *player, const char *place, acd_position *end) {
    acd_position start;
    acd_status status = acd_parse_location(acd_player_view(player), place, 0, &start, NULL);
    acd_player_state state;
    acd_player_get_state(player, &state);
    const uint64_t last_tick = state.ticks + LEG_TICKS;
    if (status == ACD_OK)
        acd_player_teleport(player, &start);
    acd_player_key(player, ACD_KEY_FORWARD, true);
    while (status == ACD_OK && state.ticks < last_tick) {
        status = acd_player_update(player, ACD_TICK, NULL);
        acd_player_get_state(player, &state);
        status = state.failed_teleports > 0 ? ACD_ERROR_BLOCKED : status;
    }
    *end = state.body.position;
    return status;
}

static void *run_tour(void *argument) {
    tour *t = argument;
    acd_player *player;
    acd_player_options options = {.body.skills = &(acd_skills){.run_rate = 16}};
    t->status = acd_player_create(t->world, &options, &player, NULL);
    for (int i = 0; i < LEGS && t->status == ACD_OK; i++) {
        int leg = (t->first_leg + i) % LEGS;
        t->status = run_leg(player, PLACES[leg], &t->ends[leg]);
    }
    acd_player_free(player);
    return NULL;
}

static acd_world *open_world(acd_world_options options) {
    acd_error error;
    acd_world *world;
    assert_ok(acd_world_open(folder.text, &options, &world, &error), &error);
    return world;
}

// Returns how many landblocks were loaded.
static uint64_t tour_together(acd_world_options options, const tour *alone) {
    acd_world *world = open_world(options);
    tour tours[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        tours[i] = (tour){world, .first_leg = i / 2 * 3};
        assert_true(thread_start(&threads[i], run_tour, &tours[i]));
    }
    acd_world_usage usage;
    for (int i = 0; i < THREADS; i++) {
        acd_world_get_usage(world, &usage); // While the others still run.
        pthread_join(threads[i], NULL);
    }
    acd_world_get_usage(world, &usage);
    acd_world_close(world);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(tours[i].status, ACD_OK);
        assert_memory_equal(tours[i].ends, alone->ends, sizeof alone->ends);
    }
    return usage.loads;
}

static void results_depend_neither_on_threads_nor_on_what_is_loaded(void **state) {
    (void)state;
    tour alone = {open_world((acd_world_options){0}), .first_leg = 0};
    run_tour(&alone);
    acd_world_usage usage;
    acd_world_get_usage(alone.world, &usage);
    acd_world_close(alone.world);
    assert_int_equal(alone.status, ACD_OK);
    assert_int_equal(tour_together((acd_world_options){0}, &alone), usage.loads);
    acd_world_options tight = {.budget_kb = 1, .background_loading = true};
    assert_true(tour_together(tight, &alone) > usage.loads);
}

static void a_teleport_arrives_under_a_budget_too_small_for_its_landblocks(void **state) {
    (void)state;
    acd_error error;
    acd_world *world = open_world((acd_world_options){.budget_kb = 1, .background_loading = true});
    acd_player *player;
    acd_position town;
    acd_player_state now;
    assert_ok(acd_player_create(world, NULL, &player, &error), &error);
    assert_ok(acd_parse_location(acd_player_view(player), "town", 0, &town, &error), &error);
    town.cell += 0x02000000; // Beyond what the view now holds.
    acd_player_teleport(player, &town);
    for (int second = 0; second < 3; second++)
        assert_ok(acd_player_update(player, 1, &error), &error);
    acd_player_get_state(player, &now);
    assert_int_equal(now.arrivals, 1);
    acd_player_free(player);
    acd_world_close(world);
}

static void a_world_closes_while_it_is_loading(void **state) {
    (void)state;
    for (int i = 0; i < LEGS; i++) {
        acd_error error;
        acd_world *world = open_world((acd_world_options){.background_loading = true});
        acd_player *player;
        acd_position start;
        assert_ok(acd_player_create(world, NULL, &player, &error), &error);
        assert_ok(acd_parse_location(acd_player_view(player), PLACES[i], 0, &start, &error),
                  &error);
        assert_ok(acd_player_place(player, &start, 0, &error), &error);
        acd_player_free(player);
        acd_world_close(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_depend_neither_on_threads_nor_on_what_is_loaded),
        cmocka_unit_test(a_teleport_arrives_under_a_budget_too_small_for_its_landblocks),
        cmocka_unit_test(a_world_closes_while_it_is_loading),
    };
    return cmocka_run_group_tests(tests, make_world, NULL);
}
