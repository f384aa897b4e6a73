// A short soak; bench/soak.c runs the long one. Also, that its checks can fail.
#include "soak/soak.h"
#include "support/stage.h"

#define COTTAGE_DIR PUBLIC_DIR "/holtburg-cottage"

static void print_line(void *user, const char *line) {
    (void)user;
    print_error("%s\n", line);
}

typedef enum {
    EVERY_BODY,
    THE_HUMAN,
} players;

static void soak_cleanly(const char *folder, const char *rules, players who, uint64_t rounds) {
    acd_error error;
    soak run = {.seed = 1, .report = print_line, .only_human = who == THE_HUMAN};
    assert_ok(acd_parse_rules(rules, &run.rules, &error), &error);
    assert_ok(acd_world_open(folder, NULL, &run.world, &error), &error);
    run.map = survey_new(run.world);
    for (uint64_t round = 0; round < rounds; round++)
        assert_ok(soak_play_round(&run, round, &error), &error);
    assert_true(survey_well_formed_share(run.map) > 0.5);
    survey_free(run.map);
    acd_world_close(run.world);
    assert_int_equal(soak_violations(&run.totals), 0);
    assert_true(run.totals.jumps > rounds && run.totals.teleports > rounds);
    assert_true(run.totals.indoor_ticks > 0 && run.totals.obstructed_ticks > 0);
}

static void random_play_from_every_place_with_both_tables_breaks_no_rule(void **state) {
    (void)state;
    soak_cleanly(DEMO_DIR, "retail", THE_HUMAN, 2 * 61);
}

static void random_arcade_play_breaks_no_rule(void **state) {
    (void)state;
    soak_cleanly(DEMO_DIR, "arcade", THE_HUMAN, 30);
}

static void random_play_of_every_body_on_rough_ground_breaks_no_rule(void **state) {
    (void)state;
    soak_cleanly(ROUGH_DIR "/sound", "retail", EVERY_BODY, 40);
    soak_cleanly(ROUGH_DIR "/flawed", "retail", EVERY_BODY, 40);
}

static void play_round_cleanly(const char *folder, uint64_t seed, uint64_t round) {
    acd_error error;
    soak run = {.seed = seed, .report = print_line};
    assert_ok(acd_parse_rules("retail", &run.rules, &error), &error);
    assert_ok(acd_world_open(folder, NULL, &run.world, &error), &error);
    run.map = survey_new(run.world);
    assert_ok(soak_play_round(&run, round, &error), &error);
    survey_free(run.map);
    acd_world_close(run.world);
    assert_int_equal(soak_violations(&run.totals), 0);
}

// In this round a small body creeps in between two parts of a heap of rocks.
static void a_body_that_meshes_shut_in_on_every_side_is_freed(void **state) {
    (void)state;
    play_round_cleanly(ROUGH_DIR "/flawed", 9102, 10326);
}

// Here a turn steps it up round a rim, which a way without that place would cut through.
static void the_probe_tells_where_a_turn_puts_a_long_body(void **state) {
    (void)state;
    play_round_cleanly(ROUGH_DIR "/sound", 9101, 18541);
}

// And here a raised house reaches over a border, and the next landblock's tree rises through it.
static void a_neighbours_object_is_solid_in_the_rooms_that_reach_it(void **state) {
    (void)state;
    play_round_cleanly(ROUGH_DIR "/sound", 9103, 10207);
}

static void random_play_in_the_real_cottage_breaks_no_rule(void **state) {
    (void)state;
    if (!file_exists(COTTAGE_DIR))
        skip();
    soak_cleanly(COTTAGE_DIR, "retail", THE_HUMAN, 18);
    soak_cleanly(COTTAGE_DIR, "retail", EVERY_BODY, 18);
}

// A made-up body that goes from `from` to `to` and then stays there.
typedef struct {
    violation expected;
    int ticks;
    acd_vec3 from, to;
    acd_ground ground;
    uint32_t step_flags, motion;
    acd_input keys;
} fake;

static unsigned judge_fake(survey *map, const fake *f) {
    judge referee = {map, {{0, 0, 0.475f}, {0, 0, 1.35f}}, 0.48, 1, .run_rate = 3};
    acd_body_state body = {outdoors_at(f->from.x, f->from.y, f->from.z, 0), f->ground,
                           .motion = f->motion};
    unsigned found = judge_arrival(&referee, &body);
    body.position.origin = f->to;
    for (int i = 0; i < f->ticks; i++)
        found |= judge_tick(&referee, &f->keys, ACD_TICK, f->step_flags, &body);
    return found;
}

static void each_violation_is_noticed_and_no_other(void **state) {
    (void)state;
    const float z = WB_GROUND + FOOT_LIFT;
    const acd_ground stands = ACD_GROUND_STANDING, flies = ACD_GROUND_AIRBORNE;
    const fake fakes[] = {
        {VIOLATION_NOT_FINITE, 1, {10, 10, z}, {NAN, 10, z}, .ground = stands},
        {VIOLATION_LEAP, 1, {10, 10, z}, {20, 10, z}, .ground = stands},
        {VIOLATION_THROUGH_WALL, 1, {60, 59.5f, z}, {60, 60.6f, z}, .ground = stands},
        {VIOLATION_INSIDE_WALL, 1, {60, 59.5f, z}, {60, 59.7f, z}, .ground = stands},
        {VIOLATION_INSIDE_WALL, 0, {105, 105, z}, {105, 105, z}, .ground = stands},
        {VIOLATION_UNDER_GROUND, 1, {10, 10, z}, {10, 10, z - 0.02f}, .ground = stands},
        {VIOLATION_WRONG_CELL, 1, {23.9f, 10, z}, {24.1f, 10, z}, .ground = stands},
        {VIOLATION_STUCK_FALLING, 91, {10, 10, z + 5}, {10, 10, z + 5}, .ground = flies},
        {VIOLATION_AIRBORNE_ON_FLOOR, 7, {10, 10, z}, {10, 10, z}, .ground = flies},
        {VIOLATION_AIRBORNE_ON_FLOOR, 1, {10, 10, z}, {10, 10, z}, stands, .motion = 0x40000015},
        {VIOLATION_PHANTOM, 3, {10, 10, z}, {10, 10, z}, stands, .step_flags = ACD_STEP_OBSTRUCTED},
        {VIOLATION_PHANTOM, 40, {10, 10, z}, {10, 10, z}, stands, .keys = {.forward = 1}},
    };
    world_builder *w = wb_new();
    wb_plain(w);
    wb_box(w, v3(55, 60, WB_GROUND), v3(65, 60.1f, WB_GROUND + 3));
    wb_box(w, v3(100, 100, WB_GROUND), v3(110, 110, WB_GROUND + 5));
    stage s = stage_build(w, "judge");
    survey *map = survey_new(s.world);
    for (size_t i = 0; i < sizeof fakes / sizeof *fakes; i++)
        assert_int_equal(judge_fake(map, &fakes[i]), 1u << fakes[i].expected);
    survey_free(map);
    stage_close(&s);
}

static void a_body_hemmed_in_under_a_roof_is_judged_trapped(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(50, 50, WB_GROUND + 1.85f), v3(70, 70, WB_GROUND + 3));
    stage s = stage_build(w, "trap");
    stage_human(&s, "retail,unstick=0");
    stage_place(&s, outdoors_at(60, 60, WB_GROUND + 0.01f, 0));
    stage_land(&s, IDLE);
    assert_false(is_trapped(s.view, s.body, ACD_TICK));
    for (uint32_t i = 0; i < 6; i++) {
        double angle = i * 6.283185307179586 / 6;
        acd_position at = outdoors_at(60 + 0.97f * (float)sin(angle),
                                      60 + 0.97f * (float)cos(angle), WB_GROUND + FOOT_LIFT, 0);
        stage_put(&s,
                  (acd_object){
                      .id = i + 1, .setup = WB_HUMAN, .kind = ACD_KIND_CREATURE, .position = at});
    }
    assert_true(is_trapped(s.view, s.body, ACD_TICK));
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_from_every_place_with_both_tables_breaks_no_rule),
        cmocka_unit_test(random_arcade_play_breaks_no_rule),
        cmocka_unit_test(random_play_of_every_body_on_rough_ground_breaks_no_rule),
        cmocka_unit_test(a_body_that_meshes_shut_in_on_every_side_is_freed),
        cmocka_unit_test(the_probe_tells_where_a_turn_puts_a_long_body),
        cmocka_unit_test(a_neighbours_object_is_solid_in_the_rooms_that_reach_it),
        cmocka_unit_test(random_play_in_the_real_cottage_breaks_no_rule),
        cmocka_unit_test(each_violation_is_noticed_and_no_other),
        cmocka_unit_test(a_body_hemmed_in_under_a_roof_is_judged_trapped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
