// Scripts and .nav files that are done only when the body is really there.
#include "support/rows.h"
#include "support/scripts.h"

#include "math/grid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int faults;
    acd_nav_verdict verdict;
    char reason[256];
} findings;

// In the demo world, with the scene of that name among the faults, or with none.
static play play_with(const char *scene_name) {
    char *scene = scene_name ? text_of_file(path_in(FAULTS_DIR, scene_name).text) : NULL;
    play p =
        play_open(stage_open(DEMO_DIR), "retail", scene ? scene : "{}", (acd_player_options){0});
    free(scene);
    return p;
}

static void note_fault(void *user, const acd_nav_problem *problem) {
    findings *found = user;
    if (problem->verdict < ACD_NAV_MENDED)
        return;
    found->faults++;
    found->verdict = problem->verdict;
    snprintf(found->reason, sizeof found->reason, "%s", problem->reason);
}

static findings check_nav(const play *p, const acd_nav *nav, acd_nav **mended) {
    findings found = {0};
    acd_error error;
    acd_player_options walker = {.scene = p->scene};
    assert_ok(acd_nav_check(p->stage.world, nav, &walker, note_fault, &found, mended, &error),
              &error);
    return found;
}

// Whatever is said to be mended must then pass.
static findings check_file(const play *p, const char *name) {
    acd_nav *nav, *mended;
    acd_error error;
    assert_ok(acd_nav_read(path_in(FAULTS_DIR, name).text, &nav, &error), &error);
    findings found = check_nav(p, nav, &mended);
    if (found.verdict == ACD_NAV_MENDED)
        assert_int_equal(check_nav(p, mended, NULL).faults, 0);
    acd_nav_free(mended);
    acd_nav_free(nav);
    return found;
}

static void assert_done(play *p, const char *name) {
    acd_error error;
    assert_ok(play_file(p, path_in(FAULTS_DIR, name).text, &error), &error);
}

static void a_portal_on_a_leg_is_a_fault_and_is_gone_round(void **state) {
    (void)state;
    play p = play_with("portal-on-leg.json");
    findings found = check_file(&p, "portal-on-leg.nav");
    assert_int_equal(found.verdict, ACD_NAV_MENDED);
    assert_contains(found.reason, "a portal takes the body away, 15.");
    assert_done(&p, "portal-on-leg.nav");
    assert_int_equal(p.now.arrivals, 0);
    assert_true(play_distance(&p, "0xA9B40026 [97 140 94.01]") <= 0.3f);
    play_close(&p);
}

static void a_point_inside_a_portal_takes_it(void **state) {
    (void)state;
    play p = play_with("portal-on-leg.json");
    acd_position from = stage_location(&p.stage, "crossroads");
    acd_position inside = stage_location(&p.stage, "town_portal");
    acd_nav_node nodes[] = {{.at = acd_map_point_of(&from)}, {.at = acd_map_point_of(&inside)}};
    acd_nav nav = {ACD_NAV_ONCE, .count = 2, .nodes = nodes};
    assert_int_equal(check_nav(&p, &nav, NULL).faults, 0);
    test_path path = path_in(scratch_folder("arrival").text, "inside.nav");
    assert_ok(acd_nav_write(&nav, path.text, NULL), NULL);
    assert_ok(play_file(&p, path.text, NULL), NULL);
    assert_true(play_distance(&p, "highland") < 1);
    play_close(&p);
}

static void both_of_two_doors_are_opened(void **state) {
    (void)state;
    play p = play_with("double-door.json");
    assert_done(&p, "double-door.txt");
    assert_int_equal(p.events[ACD_EVENT_DOOR_OPENED], 2);
    assert_true(play_distance(&p, "dungeon_hall") <= 0.3f);
    play_close(&p);
}

static void a_far_point_is_planned_for_before_running(void **state) {
    (void)state;
    play p = play_with("far-point.json");
    assert_done(&p, "far-point.nav");
    assert_int_equal(p.now.arrivals, 1);
    assert_true(p.now.ticks < 300);
    play_close(&p);

    acd_error error;
    p = play_with(NULL);
    assert_int_equal(play_file(&p, FAULTS_DIR "/far-point.nav", &error), ACD_ERROR_BLOCKED);
    assert_true(p.now.ticks < 10);
    play_close(&p);
}

static void standing_below_a_point_is_no_arrival(void **state) {
    (void)state;
    play p = play_with(NULL);
    findings found = check_file(&p, "ledge.nav");
    assert_int_equal(found.verdict, ACD_NAV_MENDED);
    assert_contains(found.reason, "below it");
    assert_done(&p, "ledge.nav");
    assert_near(p.now.body.position.origin.z, 95.2, 0.05);
    play_close(&p);
}

static void a_fall_that_hurts_is_a_fault(void **state) {
    (void)state;
    play p = play_with(NULL);
    findings found = check_file(&p, "cliff.nav");
    assert_int_equal(found.faults, 1);
    assert_contains(found.reason, "lands at 20.");
    play_close(&p);
}

static void a_giant_is_reached_from_farther_off(void **state) {
    (void)state;
    play p = play_with("giant.json");
    assert_int_equal(check_file(&p, "giant.nav").faults, 0);
    assert_done(&p, "giant.nav");
    // Both radii and the reach of 2 m, less up to one stride.
    assert_near(play_distance(&p, "town_portal"), 0.679 * 5 + 2 - 0.15, 0.15);
    play_close(&p);
}

static void a_node_takes_the_portal_that_it_names(void **state) {
    (void)state;
    play p = play_with("two-portals.json");
    assert_done(&p, "two-portals.nav");
    assert_true(play_distance(&p, "highland") < 1);
    play_close(&p);
}

static void a_charged_jump_is_given_up_before_planning(void **state) {
    (void)state;
    play p = play_with(NULL);
    assert_done(&p, "charge.txt");
    assert_int_equal(p.now.airborne_ticks, 0);
    play_close(&p);
}

static void a_portal_that_lands_in_another_ends_the_journey(void **state) {
    (void)state;
    play p = play_with("return-portal.json");
    assert_done(&p, "return-portal.txt");
    assert_int_equal(p.now.arrivals, 1);
    assert_true(play_distance(&p, "dungeon_hall") <= 0.3f);
    assert_ok(play_script(&p, "go dungeon_hall", NULL), NULL);
    assert_int_equal(p.now.arrivals, 1);
    play_close(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_portal_on_a_leg_is_a_fault_and_is_gone_round),
        cmocka_unit_test(a_point_inside_a_portal_takes_it),
        cmocka_unit_test(both_of_two_doors_are_opened),
        cmocka_unit_test(a_far_point_is_planned_for_before_running),
        cmocka_unit_test(standing_below_a_point_is_no_arrival),
        cmocka_unit_test(a_fall_that_hurts_is_a_fault),
        cmocka_unit_test(a_giant_is_reached_from_farther_off),
        cmocka_unit_test(a_node_takes_the_portal_that_it_names),
        cmocka_unit_test(a_charged_jump_is_given_up_before_planning),
        cmocka_unit_test(a_portal_that_lands_in_another_ends_the_journey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
