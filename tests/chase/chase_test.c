// Chasers carry out their orders, share their searches, and keep apart.
#include "support/stage.h"

#include "worlds/pack.h"

static acd_error error;
static const acd_body_options HUMAN = {0};
static const uint32_t DUNGEON = 0x01430000;
static stage demo;
static acd_walkmap *map;
static acd_position entrance, hall, pit;

static void run(pack *p, int seconds) {
    for (int tick = 0; tick < 30 * seconds; tick++)
        pack_tick(p);
}

static void a_pack_shares_one_search_and_gathers_without_overlapping(void **state) {
    (void)state;
    pack p = pack_new(demo.world, 20, 1, 0);
    pack_scatter(&p, HUMAN, &entrance, 30, 20, (acd_chaser){map, ACD_CHASE_PURSUE, .target = pit});
    run(&p, 35);
    int arrived = 0;
    for (size_t i = 0; i < 20; i++) {
        assert_true(pack_distance(&p, i, &pit) < 6);
        arrived += p.chasers[i].state == ACD_CHASER_ARRIVED;
        acd_position at = pack_position(&p, i);
        for (size_t k = 0; k < i; k++)
            assert_true(pack_distance(&p, k, &at) > 0.9f);
    }
    assert_true(arrived >= 3);
    acd_chase_usage usage;
    acd_chase_get_usage(p.chase, &usage);
    assert_int_equal(usage.searches, 1);
    pack_free(&p);
}

static void a_small_budget_only_delays(void **state) {
    (void)state;
    pack p = pack_new(demo.world, 1, 1, 3);
    assert_true(pack_add(&p, HUMAN, &entrance, (acd_chaser){map, ACD_CHASE_HOME, .home = pit}));
    acd_chase_usage usage;
    for (uint64_t tick = 1; tick <= 5; tick++) {
        pack_tick(&p);
        acd_chase_get_usage(p.chase, &usage);
        assert_int_equal(usage.regions, 3 * tick);
        assert_int_equal(p.chasers[0].state, ACD_CHASER_SEARCHING);
    }
    run(&p, 30);
    assert_int_equal(p.chasers[0].state, ACD_CHASER_ARRIVED);
    assert_true(pack_distance(&p, 0, &pit) < 1);
    pack_free(&p);
}

static void bodies_of_two_sizes_pass_each_other_in_a_corridor(void **state) {
    (void)state;
    acd_body_options small = {.scale = 0.6f};
    acd_walkmap *fine = walkmap_of(demo.world, &small, &DUNGEON, 1);
    pack p = pack_new(demo.world, 8, 1, 0);
    pack_scatter(&p, HUMAN, &entrance, 4, 4, (acd_chaser){map, ACD_CHASE_HOME, 3, .home = hall});
    pack_scatter(&p, small, &hall, 4, 4, (acd_chaser){fine, ACD_CHASE_HOME, 3, .home = entrance});
    run(&p, 20);
    for (size_t i = 0; i < 8; i++)
        assert_true(pack_distance(&p, i, &p.chasers[i].home) < 4.5f);
    pack_free(&p);
    acd_walkmap_free(fine);
}

static void one_flees_one_wanders_and_one_has_no_way(void **state) {
    (void)state;
    pack p = pack_new(demo.world, 4, 1, 0);
    acd_position town = stage_location(&demo, "crossroads");
    pack_scatter(&p, HUMAN, &entrance, 3, 1, (acd_chaser){map, ACD_CHASE_FLEE, .target = entrance});
    pack_scatter(&p, HUMAN, &hall, 3, 1, (acd_chaser){map, ACD_CHASE_WANDER, 6, .home = hall});
    pack_scatter(&p, HUMAN, &pit, 3, 1, (acd_chaser){map, ACD_CHASE_PURSUE, .target = town});
    pack_scatter(&p, HUMAN, &pit, 3, 1, (acd_chaser){.map = map});
    p.herd.inputs[3].turn = 1;
    float walked = 0;
    for (int second = 0; second < 30; second++) {
        acd_position before = pack_position(&p, 1);
        run(&p, 1);
        walked += pack_distance(&p, 1, &before);
        assert_true(pack_distance(&p, 1, &hall) < 7);
    }
    assert_true(pack_distance(&p, 0, &entrance) >= 20);
    assert_int_equal(p.chasers[0].state, ACD_CHASER_ARRIVED);
    assert_true(walked > 10);
    assert_int_equal(p.chasers[2].state, ACD_CHASER_NO_WAY);
    assert_int_equal(p.herd.inputs[3].turn, 1);
    pack_free(&p);
}

static void a_chaser_finds_its_way_through_caves_and_spiral_stairs(void **state) {
    (void)state;
    stage rough = stage_open(ROUGH_DIR "/sound");
    acd_walkmap *caves = walkmap_of(rough.world, &HUMAN, &(uint32_t){0x05930000}, 1);
    acd_position middle = main_ground(caves);
    pack p = pack_new(rough.world, 1, 1, 0);
    pack_scatter(&p, HUMAN, &middle, 0, 1, (acd_chaser){caves, .order = ACD_CHASE_PURSUE});
    for (int trip = 0; trip < 20; trip++) {
        acd_position from = pack_position(&p, 0);
        assert_ok(acd_walk_random_place(p.query, caves, &from, 0, &p.herd.random,
                                        &p.chasers[0].target, &error),
                  &error);
        pack_tick(&p);
        for (int tick = 0; tick < 60 * 30 && p.chasers[0].state != ACD_CHASER_ARRIVED; tick++)
            pack_tick(&p);
        assert_true(pack_distance(&p, 0, &p.chasers[0].target) < 2.1f);
    }
    pack_free(&p);
    acd_walkmap_free(caves);
    stage_close(&rough);
}

static void a_body_on_open_land_always_gets_away(void **state) {
    (void)state;
    stage plain = stage_build(wb_new_plain(), "chase_plain");
    acd_walkmap *land = walkmap_of(plain.world, &HUMAN, &(uint32_t){WB_BLOCK}, 1);
    for (int i = 0; i < 15 * 15; i++) {
        const int column = i % 15, row = i / 15;
        const acd_position at =
            outdoors_at(80.3f + (float)column, 80.3f + (float)row, WB_GROUND + FOOT_LIFT, 0);
        acd_position threat = at;
        quat turn = acd_rotation_of_heading((float)(i * 37 % 360));
        threat.origin = v3_add(at.origin, quat_rotate(turn, v3(0, 3, 0)));
        pack p = pack_new(plain.world, 1, 1, 0);
        assert_true(
            pack_add(&p, HUMAN, &at, (acd_chaser){land, ACD_CHASE_FLEE, 5, .target = threat}));
        run(&p, 3);
        assert_int_equal(p.chasers[0].state, ACD_CHASER_ARRIVED);
        pack_free(&p);
    }
    acd_walkmap_free(land);
    stage_close(&plain);
}

// The target is 1.5 m inside a pen, whose walls are too high to step over.
static void a_pursuer_comes_within_range_of_where_it_cannot_go(void **state) {
    (void)state;
    static const struct {
        float wall, range;
        acd_chaser_state ends;
    } cases[] = {
        {0.8f, 4, ACD_CHASER_ARRIVED}, {0.8f, 1.5f, ACD_CHASER_NO_WAY}, {5, 4, ACD_CHASER_NO_WAY}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world_builder *w = wb_new_plain();
        const float top = WB_GROUND + cases[i].wall;
        wb_box(w, v3(100, 100, WB_GROUND), v3(110, 100.2f, top));
        wb_box(w, v3(100, 110, WB_GROUND), v3(110, 110.2f, top));
        wb_box(w, v3(100, 100, WB_GROUND), v3(100.2f, 110, top));
        wb_box(w, v3(110, 100, WB_GROUND), v3(110.2f, 110.2f, top));
        stage pen = stage_build(w, "chase_pen");
        acd_walkmap *land = walkmap_of(pen.world, &HUMAN, &(uint32_t){WB_BLOCK}, 1);
        const acd_position start = outdoors_at(105, 116, WB_GROUND + FOOT_LIFT, 0);
        const acd_position target = outdoors_at(105, 101.5f, WB_GROUND + FOOT_LIFT, 0);
        pack p = pack_new(pen.world, 1, 1, 0);
        assert_true(
            pack_add(&p, HUMAN, &start,
                     (acd_chaser){land, ACD_CHASE_PURSUE, cases[i].range, .target = target}));
        run(&p, 15);
        assert_int_equal(p.chasers[0].state, cases[i].ends);
        assert_int_equal(pack_distance(&p, 0, &target) <= cases[i].range,
                         cases[i].ends == ACD_CHASER_ARRIVED);
        pack_free(&p);
        acd_walkmap_free(land);
        stage_close(&pen);
    }
}

// Bodies in a jam overlap by a hair now and then, and the step would take them to be trapped.
static void nobody_is_lifted_out_of_a_jam(void **state) {
    (void)state;
    enum {
        COUNT = 300
    };
    pack p = pack_new(demo.world, COUNT, 1, 0);
    pack_scatter(&p, HUMAN, &entrance, 30, COUNT / 2,
                 (acd_chaser){map, ACD_CHASE_HOME, .home = pit});
    pack_scatter(&p, HUMAN, &hall, 30, COUNT / 2,
                 (acd_chaser){map, ACD_CHASE_HOME, .home = entrance});
    for (int tick = 0; tick < 20 * 30; tick++) {
        acd_position before[COUNT];
        for (size_t i = 0; i < COUNT; i++)
            before[i] = pack_position(&p, i);
        pack_tick(&p);
        for (size_t i = 0; i < COUNT; i++) {
            const acd_position now = pack_position(&p, i);
            assert_true(v3_flat_length_sq(acd_position_offset(&before[i], &now)) < 0.3f * 0.3f);
        }
    }
    pack_free(&p);
}

static uint64_t hash_on(uint32_t threads) {
    pack p = pack_new(demo.world, 300, threads, 200);
    for (acd_chase_order order = ACD_CHASE_PURSUE; order <= ACD_CHASE_HOME; order++)
        pack_scatter(&p, HUMAN, &hall, 0, 75, (acd_chaser){map, order, 0, hall, .home = entrance});
    run(&p, 2);
    uint64_t hash = herd_hash(&p.herd, 0);
    pack_free(&p);
    return hash;
}

static void threads_do_not_change_a_chase(void **state) {
    (void)state;
    assert_int_equal(hash_on(1), hash_on(3));
}

static void a_bad_chaser_is_named(void **state) {
    (void)state;
    pack p = pack_new(demo.world, 2, 1, 0);
    pack_scatter(&p, HUMAN, &hall, 0, 2, (acd_chaser){map, ACD_CHASE_HOME, .home = hall});
    p.chasers[1].map = NULL;
    assert_int_equal(
        acd_chase_steer(p.chase, p.herd.bodies, 2, p.chasers, ACD_TICK, p.herd.inputs, &error),
        ACD_ERROR_ARGUMENT);
    assert_contains(error.message, "chaser 1: it needs a walk map");
    pack_free(&p);
}

static int set_up(void **state) {
    (void)state;
    demo = stage_open(DEMO_DIR);
    map = walkmap_of(demo.world, &HUMAN, &DUNGEON, 1);
    entrance = stage_location(&demo, "dungeon_entrance");
    hall = stage_location(&demo, "dungeon_hall");
    pit = stage_location(&demo, "dungeon_pit_bottom");
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    acd_walkmap_free(map);
    stage_close(&demo);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_shares_one_search_and_gathers_without_overlapping),
        cmocka_unit_test(a_small_budget_only_delays),
        cmocka_unit_test(bodies_of_two_sizes_pass_each_other_in_a_corridor),
        cmocka_unit_test(one_flees_one_wanders_and_one_has_no_way),
        cmocka_unit_test(a_chaser_finds_its_way_through_caves_and_spiral_stairs),
        cmocka_unit_test(a_body_on_open_land_always_gets_away),
        cmocka_unit_test(a_pursuer_comes_within_range_of_where_it_cannot_go),
        cmocka_unit_test(nobody_is_lifted_out_of_a_jam),
        cmocka_unit_test(threads_do_not_change_a_chase),
        cmocka_unit_test(a_bad_chaser_is_named),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
