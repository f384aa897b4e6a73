// The check of moves: each reason in a world made for it, and then honest play and planted cheats.
#include "move_check/trials.h"
#include "support/stage.h"

#include <math.h>

#define FLOOR (WB_GROUND + FOOT_LIFT)

typedef struct {
    stage stage;
    acd_move_checker *checker;
    acd_move_verdict verdict;
} fixture;

// A long wall along y = 50, a house at (60, 100), and a platform 3 m high with a ramp from the
// south.
static int open_world(void **state) {
    static fixture f;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(25, 50, WB_GROUND), v3(47, 50.3f, WB_GROUND + 6));
    wb_house(w, v3(60, 108, WB_GROUND), 0);
    wb_box(w, v3(100, 100, WB_GROUND), v3(118, 118, WB_GROUND + 3));
    wb_ramp(w, v3(100, 96, WB_GROUND), v3(103, 100, WB_GROUND + 3));
    f.stage = stage_build(w, "move_check");
    stage_human(&f.stage, "retail");
    *state = &f;
    return acd_move_checker_create(&(acd_move_check_options){.jumps_are_reported = true},
                                   &f.checker, NULL);
}

static int close_world(void **state) {
    fixture *f = *state;
    acd_move_checker_free(f->checker);
    stage_close(&f->stage);
    return 0;
}

static acd_move_report at(double time, float x, float y, float height) {
    return (acd_move_report){time, outdoors_at(x, y, FLOOR + height, 0)};
}

static acd_move_report jump_at(double time, float x, float y, float height) {
    return (acd_move_report){time, outdoors_at(x, y, FLOOR + height, 0), true};
}

static acd_move_outcome judge(fixture *f, acd_move_report report) {
    acd_error error;
    assert_ok(
        acd_check_move(f->checker, f->stage.view, f->stage.body, &report, &f->verdict, &error),
        &error);
    return f->verdict.outcome;
}

static void stand_at(fixture *f, float x, float y) {
    acd_move_checker_restart(f->checker);
    assert_int_equal(judge(f, at(-10, x, y, 0)), ACD_MOVE_POSSIBLE);
    assert_int_equal(judge(f, at(0, x, y, 0)), ACD_MOVE_POSSIBLE);
}

static void speed_cannot_be_saved_up_or_won_by_many_reports(void **state) {
    fixture *f = *state;
    stand_at(f, 10, 10);
    assert_int_equal(judge(f, at(1, 20, 10, 0)), ACD_MOVE_TOO_FAST);
    assert_contains(f->verdict.reason, "10.0 m in 1.00 s");
    // The refused report is forgotten.
    assert_int_equal(judge(f, at(1, 14, 10, 0)), ACD_MOVE_POSSIBLE);
    int taken = 0;
    while (taken < 100 && judge(f, at(1, 14 + 0.1f * (float)taken, 10, 0)) == ACD_MOVE_POSSIBLE)
        taken++;
    assert_in_range(taken, 10, 35);
}

static void a_stream_of_jump_reports_wins_no_speed(void **state) {
    fixture *f = *state;
    stand_at(f, 10, 10);
    int taken = 0; // At three times a run.
    while (taken < 100 &&
           judge(f, jump_at(0.1 * taken, 10 + 1.2f * (float)taken, 10, 0)) == ACD_MOVE_POSSIBLE)
        taken++;
    assert_in_range(taken, 2, 12);
    assert_int_equal(f->verdict.outcome, ACD_MOVE_TOO_FAST);
}

static void reports_that_were_held_up_may_come_together(void **state) {
    fixture *f = *state;
    stand_at(f, 10, 10);
    for (int i = 1; i <= 3; i++) {
        acd_move_report late = at(3, 10 + 4 * (float)i, 10, 0);
        late.held_up = 3;
        assert_int_equal(judge(f, late), ACD_MOVE_POSSIBLE);
    }
}

static void a_wall_is_in_the_way_unless_there_is_time_to_go_round(void **state) {
    fixture *f = *state;
    stand_at(f, 38, 49);
    assert_int_equal(judge(f, at(1, 38, 52, 0)), ACD_MOVE_THROUGH_WALL);
    assert_int_equal(judge(f, at(5, 38, 52, 0)), ACD_MOVE_POSSIBLE);
}

static void a_closed_door_is_a_wall(void **state) {
    fixture *f = *state;
    acd_object door = {1, .scale = 1.5f, .position = outdoors_at(60, 103.75f, WB_GROUND, 0)};
    stage_put(&f->stage, door);
    stand_at(f, 60, 102);
    assert_int_equal(judge(f, at(1, 60, 106, 0)), ACD_MOVE_THROUGH_WALL);
    // The trace shows an honest body stopped by it.
    acd_trace *trace;
    acd_replay *replay;
    acd_replay_state end;
    const acd_move_report report = at(1, 60, 106, 0);
    assert_int_equal(
        acd_trace_move(f->checker, f->stage.view, f->stage.body, &report, &trace, NULL), ACD_OK);
    assert_int_equal(acd_replay_start(f->stage.world, trace, NULL, &replay, NULL), ACD_OK);
    assert_int_equal(acd_replay_run(replay, UINT64_MAX, NULL), ACD_OK);
    acd_replay_get_state(replay, &end);
    assert_true(end.compared && !end.differs && end.ticks == 30);
    assert_true(end.body.position.origin.y < 103.75f);
    acd_replay_free(replay);
    acd_trace_free(trace);
    door.state = ACD_STATE_ETHEREAL;
    stage_put(&f->stage, door);
    assert_int_equal(judge(f, report), ACD_MOVE_POSSIBLE);
}

static void no_depth_and_no_silence_leads_under_the_land(void **state) {
    fixture *f = *state;
    static const float DEPTHS[] = {1, 8, 200};
    for (size_t i = 0; i < COUNT_OF(DEPTHS); i++)
        for (int seconds = 1; seconds <= 4; seconds += 3) {
            stand_at(f, 10, 10);
            assert_int_equal(judge(f, at(seconds, 10, 10, -DEPTHS[i])), ACD_MOVE_THROUGH_WALL);
        }
}

static void no_silence_leads_into_a_house_that_is_shut(void **state) {
    fixture *f = *state;
    acd_object door = {1, .scale = 1.5f, .position = outdoors_at(60, 103.75f, WB_GROUND, 0)};
    stage_put(&f->stage, door);
    for (int seconds = 2; seconds <= 16; seconds *= 2) {
        stand_at(f, 60, 102);
        assert_int_equal(judge(f, at(seconds, 60, 106, 0)), ACD_MOVE_THROUGH_WALL);
    }
    door.state = ACD_STATE_ETHEREAL;
    stage_put(&f->stage, door);
}

static void a_door_that_has_shut_since_the_last_report_was_open(void **state) {
    fixture *f = *state;
    acd_object door = {1, .scale = 1.5f, .position = outdoors_at(60, 103.75f, WB_GROUND, 0)};
    acd_object open = door;
    open.state = ACD_STATE_ETHEREAL;
    stage_put(&f->stage, open);
    stand_at(f, 60, 102);
    stage_put(&f->stage, door);
    assert_int_equal(judge(f, at(1, 60, 106, 0)), ACD_MOVE_POSSIBLE);
    stage_put(&f->stage, door); // To be put again changes nothing.
    assert_int_equal(judge(f, at(2, 60, 102, 0)), ACD_MOVE_THROUGH_WALL);
    stage_put(&f->stage, open);
}

static void a_jump_keeps_the_strength_that_it_began_with(void **state) {
    fixture *f = *state;
    acd_view *view = f->stage.view;
    assert_int_equal(acd_body_set_skills(view, f->stage.body, &(acd_skills){400, 400}, NULL),
                     ACD_OK);
    stand_at(f, 10, 10);
    assert_int_equal(judge(f, jump_at(1, 10, 10, 0)), ACD_MOVE_POSSIBLE);
    const acd_skills spent = {400, 400, .exhausted = true};
    assert_int_equal(acd_body_set_skills(view, f->stage.body, &spent, NULL), ACD_OK);
    assert_int_equal(judge(f, at(1.5, 15, 10, 3.8f)), ACD_MOVE_POSSIBLE);
    assert_int_equal(judge(f, at(2, 20, 10, 5.2f)), ACD_MOVE_POSSIBLE);
    stage_human(&f->stage, "retail");
}

// How many reports, a second apart, are taken of a walk along `step` from a place of the demo
// world.
static int count_taken(const char *place, vec3 first, vec3 step, bool on_terrain) {
    fixture f = {stage_open(DEMO_DIR)};
    stage_human(&f.stage, "retail");
    const acd_move_check_options options = {.jumps_are_reported = true};
    assert_int_equal(acd_move_checker_create(&options, &f.checker, NULL), ACD_OK);
    acd_move_report report = {-10, stage_location(&f.stage, place)};
    assert_int_equal(judge(&f, report), ACD_MOVE_POSSIBLE);
    report.time = 0;
    int taken = -1;
    while (taken < 30 && judge(&f, report) == ACD_MOVE_POSSIBLE) {
        taken++;
        report.time++;
        acd_position *at = &report.position;
        at->origin = v3_add(at->origin, taken == 0 ? first : step);
        acd_plane ground;
        if (!on_terrain || acd_find_terrain(f.stage.view, at, &at->origin.z, &ground, NULL))
            continue;
        at->origin.z += 0.48f / ground.normal.z - 0.475f; // Where the foot rests on it.
    }
    assert_int_equal(f.verdict.outcome, ACD_MOVE_TOO_HIGH);
    acd_move_checker_free(f.checker);
    stage_close(&f.stage);
    return taken;
}

static void nobody_flies_on_from_a_cliff_or_walks_up_steep_land(void **state) {
    (void)state;
    assert_in_range(
        count_taken("0xA9B50023 [100.000000 73 114.005005]", v3(0, -6, -2.7f), v3(0, -6, 0), false),
        1, 6);
    assert_in_range(count_taken("slope_steep_foot", v3(0, 3, 0), v3(0, 3, 0), true), 1, 8);
}

static void a_room_that_does_not_hold_the_point_is_nowhere(void **state) {
    (void)state;
    fixture f = {stage_open(DEMO_DIR)};
    stage_human(&f.stage, "retail");
    assert_int_equal(acd_move_checker_create(NULL, &f.checker, NULL), ACD_OK);
    acd_move_report report = {0, stage_location(&f.stage, "dungeon_entrance")};
    assert_int_equal(judge(&f, report), ACD_MOVE_POSSIBLE);
    report.position.cell = stage_location(&f.stage, "dungeon_pit_bottom").cell;
    assert_int_equal(judge(&f, report), ACD_MOVE_NOWHERE);
    // The same point as a room of the dungeon, but in the land cell over it.
    report.position.cell = 0x01430001;
    assert_int_not_equal(judge(&f, report), ACD_MOVE_POSSIBLE);
    acd_move_checker_free(f.checker);
    stage_close(&f.stage);
}

static void height_needs_a_way_up_or_a_jump(void **state) {
    fixture *f = *state;
    stand_at(f, 101.5f, 95);
    assert_int_equal(judge(f, at(1.5, 101.5f, 100.5f, 3)), ACD_MOVE_POSSIBLE);
    stand_at(f, 115, 96);
    assert_int_not_equal(judge(f, at(1, 115, 100.3f, 3)), ACD_MOVE_POSSIBLE);
    stand_at(f, 10, 10);
    assert_int_equal(judge(f, at(0.5, 10, 10, 1.5f)), ACD_MOVE_TOO_HIGH);
    assert_int_equal(judge(f, jump_at(1, 10, 10, 0)), ACD_MOVE_POSSIBLE);
    assert_int_equal(judge(f, at(1.5, 10, 10, 1.5f)), ACD_MOVE_POSSIBLE);
    assert_int_equal(judge(f, jump_at(1.5, 10, 10, 1.5f)), ACD_MOVE_TOO_HIGH);
    assert_int_equal(judge(f, at(1.6, 10, 10, 3)), ACD_MOVE_TOO_HIGH);
    assert_int_equal(judge(f, at(3, 10, 10, 1.5f)), ACD_MOVE_TOO_HIGH); // It should be down by now.
}

// As if it had been caught there.
static void a_place_in_the_air_is_no_footing_for_being_reported_twice(void **state) {
    fixture *f = *state;
    for (int tenths = 0; tenths <= 6; tenths++) {
        stand_at(f, 10, 10);
        assert_int_equal(judge(f, jump_at(1, 10, 10, 0)), ACD_MOVE_POSSIBLE);
        assert_int_equal(judge(f, at(1.5, 10, 10, 1.1f)), ACD_MOVE_POSSIBLE);
        assert_int_equal(judge(f, jump_at(1.7 + 0.1 * tenths, 10, 10, 1.1f)), ACD_MOVE_TOO_HIGH);
    }
}

static void a_wall_is_no_footing_to_jump_from(void **state) {
    fixture *f = *state;
    for (int cm = 20; cm <= 60; cm += 2) { // From the wall, so that the nearest are inside it.
        const float y = 50 - (float)cm / 100;
        stand_at(f, 38, 49);
        assert_int_equal(judge(f, jump_at(1, 38, 49, 0)), ACD_MOVE_POSSIBLE);
        assert_int_equal(judge(f, jump_at(1.6, 38, y, 1.7f)), ACD_MOVE_TOO_HIGH);
    }
}

// ACE has left a body standing there, over a metre above the floor of a cave's mouth.
static void a_jump_from_where_steps_end_in_no_cell_is_honest(void **state) {
    (void)state;
    fixture f = {stage_open(ROUGH_DIR "/sound")};
    const acd_body_options small = {.scale = 0.75f, .rules = &(acd_rules){0}};
    stage_human(&f.stage, "ace");
    assert_int_equal(acd_body_init(f.stage.view, f.stage.body, &small, NULL), ACD_OK);
    assert_int_equal(acd_move_checker_create(NULL, &f.checker, NULL), ACD_OK);
    const acd_position held = indoors_at(0xAABC010B, 180.4908f, 7.253721f, 62.66467f, 214.63f);
    assert_int_equal(judge(&f, (acd_move_report){0, held}), ACD_MOVE_POSSIBLE);
    assert_int_equal(judge(&f, (acd_move_report){0.13, held, true}), ACD_MOVE_POSSIBLE);
    acd_move_checker_free(f.checker);
    stage_close(&f.stage);
}

static void nobody_hovers_off_a_rim(void **state) {
    fixture *f = *state;
    acd_move_checker_restart(f->checker);
    assert_int_equal(judge(f, at(-10, 117, 110, 3)), ACD_MOVE_POSSIBLE);
    assert_int_equal(judge(f, at(0, 117, 110, 3)), ACD_MOVE_POSSIBLE);
    int second = 1;
    while (second < 9 && judge(f, at(second, 117 + 4 * (float)second, 110, 3)) == ACD_MOVE_POSSIBLE)
        second++;
    assert_in_range(second, 1, 3);
    assert_int_equal(f->verdict.outcome, ACD_MOVE_TOO_HIGH);
}

static void ground_that_is_out_of_reach_explains_no_height(void **state) {
    fixture *f = *state;
    stand_at(f, 120, 112); // Two metres from the platform, and far from its ramp.
    assert_int_equal(judge(f, at(1, 120, 112, 0.9f)), ACD_MOVE_TOO_HIGH);
}

static void a_long_silence_does_not_hide_a_doorway(void **state) {
    fixture *f = *state;
    for (int seconds = 5; seconds <= 25; seconds += 5) {
        stand_at(f, 54, 108);
        acd_move_report inside = at(seconds, 57.5f, 108, 0);
        assert_int_equal(judge(f, inside), ACD_MOVE_POSSIBLE);
    }
}

static void nonsense_is_a_verdict_or_an_error(void **state) {
    fixture *f = *state;
    stand_at(f, 10, 10);
    acd_move_report placeless = at(1, 10, 10, 0);
    placeless.position.origin.x = NAN;
    assert_int_equal(judge(f, placeless), ACD_MOVE_NOWHERE);
    assert_int_equal(judge(f, (acd_move_report){1, {WB_BLOCK | 0xFFFF}}), ACD_MOVE_NOWHERE);
    assert_int_equal(judge(f, at(-100, 20, 10, 0)), ACD_MOVE_TOO_FAST);
    assert_int_equal(judge(f, at(1, 10, 10, 5e5f)), ACD_MOVE_TOO_HIGH);
    const acd_move_report timeless = at(NAN, 10, 10, 0);
    assert_int_equal(
        acd_check_move(f->checker, f->stage.view, f->stage.body, &timeless, &f->verdict, NULL),
        ACD_ERROR_ARGUMENT);
    acd_move_checker *other;
    assert_int_equal(acd_move_checker_create(&(acd_move_check_options){-1}, &other, NULL),
                     ACD_ERROR_ARGUMENT);
}

static void no_recorded_move_is_refused(void **state) {
    (void)state;
    static const char *const sets[][2] = {{DEMO_DIR, REFERENCE_DIR "/traces"},
                                          {ROUGH_DIR "/sound", ROUGH_DIR "/sound/traces"},
                                          {ROUGH_DIR "/flawed", ROUGH_DIR "/flawed/traces"}};
    move_tally sum = {0};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        stage s = stage_open(sets[i][0]);
        try_honest_traces(s.world, sets[i][1], true, &sum);
        if (i > 0)
            try_honest_traces(s.world, sets[i][1], false, &sum);
        stage_close(&s);
    }
    assert_true(sum.tried > 4000);
    assert_int_equal(sum.refused, 0);
}

static void no_seeded_walk_is_refused(void **state) {
    (void)state;
    stage s = stage_open(ROUGH_DIR "/sound");
    move_tally sum = {0};
    for (uint64_t seed = 1; seed <= 24; seed++)
        try_honest_walk(s.view, seed % 3 ? 0x05930000 : 0xABBC0000, seed, seed <= 12 ? 30 : 240,
                        &sum);
    assert_int_equal(sum.refused, 0);
    stage_close(&s);
}

// An honest body has stood there, half a metre clear of the ground.
static void a_jump_from_the_plane_beside_a_polygon_is_honest(void **state) {
    (void)state;
    stage s = stage_open(ROUGH_DIR "/sound");
    stage_human(&s, "retail");
    fixture f = {s};
    const acd_move_check_options options = {.jumps_are_reported = true};
    assert_int_equal(acd_move_checker_create(&options, &f.checker, NULL), ACD_OK);
    const acd_position below = indoors_at(0x014B012D, 158.677429f, -142.357407f, -29.6710567f, 0);
    const acd_position above = indoors_at(0x014B012D, 158.68161f, -142.279877f, -29.1324406f, 0);
    assert_int_equal(judge(&f, (acd_move_report){0, below, true}), ACD_MOVE_POSSIBLE);
    assert_int_equal(judge(&f, (acd_move_report){0.6, above, true}), ACD_MOVE_POSSIBLE);
    acd_move_checker_free(f.checker);
    stage_close(&s);
}

static void planted_cheats_are_caught(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    trial_ground g = {s.world, s.view, .random = 1};
    move_tally sum = {0};
    try_cheats(&g, 0xA9B40000, CHEAT_SPEED, 20, &sum);
    try_cheats(&g, 0xA9B40000, CHEAT_WALL, 10, &sum);
    try_cheats(&g, 0x01430000, CHEAT_AIR_JUMP, 5, &sum);
    assert_int_equal(sum.tried, 35);
    assert_int_equal(sum.refused, 35);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_cannot_be_saved_up_or_won_by_many_reports),
        cmocka_unit_test(a_stream_of_jump_reports_wins_no_speed),
        cmocka_unit_test(reports_that_were_held_up_may_come_together),
        cmocka_unit_test(a_wall_is_in_the_way_unless_there_is_time_to_go_round),
        cmocka_unit_test(a_closed_door_is_a_wall),
        cmocka_unit_test(no_depth_and_no_silence_leads_under_the_land),
        cmocka_unit_test(no_silence_leads_into_a_house_that_is_shut),
        cmocka_unit_test(a_door_that_has_shut_since_the_last_report_was_open),
        cmocka_unit_test(a_jump_keeps_the_strength_that_it_began_with),
        cmocka_unit_test(nobody_flies_on_from_a_cliff_or_walks_up_steep_land),
        cmocka_unit_test(a_room_that_does_not_hold_the_point_is_nowhere),
        cmocka_unit_test(height_needs_a_way_up_or_a_jump),
        cmocka_unit_test(a_place_in_the_air_is_no_footing_for_being_reported_twice),
        cmocka_unit_test(a_wall_is_no_footing_to_jump_from),
        cmocka_unit_test(a_jump_from_where_steps_end_in_no_cell_is_honest),
        cmocka_unit_test(nobody_hovers_off_a_rim),
        cmocka_unit_test(ground_that_is_out_of_reach_explains_no_height),
        cmocka_unit_test(a_long_silence_does_not_hide_a_doorway),
        cmocka_unit_test(no_seeded_walk_is_refused),
        cmocka_unit_test(a_jump_from_the_plane_beside_a_polygon_is_honest),
        cmocka_unit_test(nonsense_is_a_verdict_or_an_error),
        cmocka_unit_test(no_recorded_move_is_refused),
        cmocka_unit_test(planted_cheats_are_caught),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
