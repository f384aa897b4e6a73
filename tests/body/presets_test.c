// What the retail and arcade presets change.
#include "support/stage.h"

static stage s;

static int open_demo(void **state) {
    (void)state;
    s = stage_open(DEMO_DIR);
    return 0;
}

static int close_demo(void **state) {
    (void)state;
    stage_close(&s);
    return 0;
}

static void start_at(const char *rules, const char *place) {
    stage_human(&s, rules);
    stage_place(&s, stage_location(&s, place));
}

static float x_after_replay(const char *name, const char *rules_text) {
    acd_error error;
    acd_rules rules;
    acd_trace *trace;
    acd_replay *replay;
    acd_replay_state end;
    assert_ok(acd_parse_rules(rules_text, &rules, &error), &error);
    assert_ok(acd_trace_read(path_in(REFERENCE_DIR "/traces", name).text, &trace, &error), &error);
    acd_replay_options options = {.rules = &rules};
    assert_ok(acd_replay_start(s.world, trace, &options, &replay, &error), &error);
    assert_ok(acd_replay_run(replay, UINT64_MAX, &error), &error);
    acd_replay_get_state(replay, &end);
    acd_replay_free(replay);
    acd_trace_free(trace);
    return end.body.position.origin.x;
}

// The figures are those of ACE's engine with the retail client's rules patched in.
static void retail_glides_along_the_foot_and_the_top_of_a_steep_slope(void **state) {
    (void)state;
    assert_near(x_after_replay("slope_steep_up.slant.csv", "retail"), 114.8, 0.05);
    assert_near(x_after_replay("slope_steep_up.slant.csv", "ace"), 110.0, 0.05);
    assert_near(x_after_replay("slope_steep_down.slant.csv", "retail"), 99.7, 0.05);
    assert_near(x_after_replay("slope_steep_down.slant.csv", "ace"), 105.2, 0.05);
}

static void an_arcade_jump_peaks_at_two_and_a_half_metres_and_takes_a_second(void **state) {
    (void)state;
    for (int extent = 1; extent <= 10; extent += 9) {
        start_at("arcade", "crossroads");
        float ground = s.now.position.origin.z;
        stage_step(&s, (acd_input){.jump = (float)extent / 10}, 1);
        stage_land(&s, IDLE);
        assert_near(s.highest - ground, 2.5, 0.005);
        assert_in_range(s.ticks, 29, 31);
    }
}

static float drift_of_jump(const char *rules, acd_input before, acd_input during) {
    start_at(rules, "crossroads");
    stage_step(&s, before, 2);
    float start = s.now.position.origin.y;
    before.jump = 1;
    stage_step(&s, before, 1);
    stage_step(&s, during, 20);
    assert_int_equal(s.now.ground, ACD_GROUND_AIRBORNE);
    return s.now.position.origin.y - start;
}

static void arcade_keys_steer_in_the_air_on_top_of_the_momentum(void **state) {
    (void)state;
    const double tick_of_run = 4.0 / 30;
    assert_near(drift_of_jump("arcade", IDLE, RUN), 20 * 0.2 * tick_of_run, 0.005);
    assert_near(drift_of_jump("arcade", RUN, RUN), (21 + 20 * 0.2) * tick_of_run, 0.005);
    assert_near(drift_of_jump("arcade", RUN, IDLE), 21 * tick_of_run, 0.005);
    assert_near(drift_of_jump("retail", IDLE, RUN), 0, 0);
}

static void an_arcade_walker_falls_off_the_cliff_and_lands(void **state) {
    (void)state;
    start_at("arcade", "cliff_top");
    stage_step(&s, RUN, 40);
    assert_int_equal(s.now.ground, ACD_GROUND_AIRBORNE);
    stage_land(&s, IDLE);
    assert_near(s.last.impact_speed, sqrt(2 * 20 * 20), 1);
    assert_near(s.now.position.origin.z, 94 + FOOT_LIFT, 0.001);
    start_at("retail", "cliff_top");
    stage_step(&s, RUN, 90);
    assert_int_equal(s.airborne_ticks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(retail_glides_along_the_foot_and_the_top_of_a_steep_slope),
        cmocka_unit_test(an_arcade_jump_peaks_at_two_and_a_half_metres_and_takes_a_second),
        cmocka_unit_test(arcade_keys_steer_in_the_air_on_top_of_the_momentum),
        cmocka_unit_test(an_arcade_walker_falls_off_the_cliff_and_lands),
    };
    return cmocka_run_group_tests(tests, open_demo, close_demo);
}
