// A human who takes time to start and to stop, as the retail one does.
#include "route/tally.h"
#include "support/real_human.h"
#include "support/stage.h"

#include "body/body.h"

static const acd_input LET_GO = {.run = true};

static stage on_open_ground(float run_rate) {
    stage s = stage_open(with_real_human(DEMO_DIR, "real_human").text);
    stage_body(&s, "retail", (acd_body_options){.skills = &(acd_skills){.run_rate = run_rate}});
    stage_place(&s, stage_location(&s, "crossroads"));
    return s;
}

static float metres_in(stage *s, acd_input input, int ticks) {
    acd_position from = s->now.position;
    stage_step(s, input, ticks);
    return v3_length(position_offset(&from, &s->now.position));
}

// The recorded figures have four decimals for the run, and two for going backwards.
static void the_table_has_the_recorded_figures(void **state) {
    (void)state;
    stage s = on_open_ground(1);
    assert_near(metres_in(&s, RUN, 11), REAL_RUN_START, 1e-3);
    assert_near(metres_in(&s, RUN, 30), 4, 1e-3);
    assert_near(metres_in(&s, LET_GO, 30), REAL_RUN_COAST, 1e-3);
    metres_in(&s, (acd_input){.forward = 1}, 30);
    assert_near(metres_in(&s, (acd_input){.forward = 1}, 30), 2.602, 1e-3);
    metres_in(&s, IDLE, 30);
    float backwards = metres_in(&s, (acd_input){.forward = -1}, 60);
    assert_near(2 * 0.65 * 2.602 - (double)backwards, REAL_BACK_LOSS, REAL_WALK_FRAME);
    assert_near(metres_in(&s, IDLE, 60), REAL_BACK_COAST, 0.01);
    stage_close(&s);
}

static void the_coast_is_foretold_at_every_moment_of_a_run(void **state) {
    (void)state;
    for (int ticks = 1; ticks < 16; ticks++) {
        stage s = on_open_ground(ticks % 2 ? 1.458f : 3);
        stage_step(&s, RUN, ticks);
        float foretold = body_coast(s.view, s.body);
        assert_true(foretold > 0.78f);
        assert_near(metres_in(&s, LET_GO, 60), foretold, 1e-3);
        stage_close(&s);
    }
}

static void planned_pairs_arrive(void **state) {
    (void)state;
    stage s = on_open_ground(1);
    trial_ground ground = {s.world, s.view, .random = 1, .write_routes = true};
    tally sum = {0};
    survey(&ground, 0xA9B40000, 80, false, &sum);
    survey(&ground, 0x01430000, 20, false, &sum);
    assert_int_equal(sum.strayed, 0);
    assert_int_equal(sum.unwritten, 0);
    assert_int_equal(sum.gave_up, 0);
    assert_true(sum.found >= 90 && sum.with_jumps >= 3);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_has_the_recorded_figures),
        cmocka_unit_test(the_coast_is_foretold_at_every_moment_of_a_run),
        cmocka_unit_test(planned_pairs_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
