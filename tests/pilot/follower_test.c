#include "route/pairs.h"
#include "support/stage.h"

enum {
    CRATE = 77
};

// Three rooms in a row. The middle one is a passage of 2 m; a detour, if there is one, runs north.
typedef struct {
    stage stage;
    acd_player *player;
    acd_follower *follower;
    acd_position start, goal, passage;
    acd_follower_state now;
    acd_body_state body;
} errand;

static errand errand_begin(const char *name, bool detour, uint32_t slice) {
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, 0);
    uint32_t west = wb_room(w, v3(0, 0, 0), v3(10, 10, 2.2f));
    uint32_t middle = wb_room(w, v3(10, 0, 0), v3(20, 2, 2.2f));
    uint32_t east = wb_room(w, v3(20, 0, 0), v3(30, 10, 2.2f));
    wb_join(w, west, middle);
    wb_join(w, middle, east);
    if (detour) {
        uint32_t north = wb_room(w, v3(10, 8, 0), v3(20, 10, 2.2f));
        wb_join(w, west, north);
        wb_join(w, north, east);
    }
    errand e = {stage_build(w, name), .start = indoors_at(west, 2, 1, 0.01f, 0),
                .goal = indoors_at(east, 28, 1, 0.01f, 0),
                .passage = indoors_at(middle, 15, 1, 0, 0)};
    e.player = player_at(&(trial_ground){.world = e.stage.world}, &e.start);
    assert_ok(acd_follower_create(&e.goal, &(acd_route_options){.slice = slice}, &e.follower, NULL),
              NULL);
    acd_player_set_pilot(e.player, acd_follower_steer, e.follower);
    return e;
}

static void run_for(errand *e, int ticks) {
    for (int i = 0; i < ticks && e->now.outcome <= ACD_ROUTE_FOUND; i++) {
        assert_ok(acd_player_update(e->player, ACD_TICK, NULL), NULL);
        acd_follower_get_state(e->follower, &e->now);
    }
    acd_player_state state;
    acd_player_get_state(e->player, &state);
    e->body = state.body;
}

static void errand_ends(errand *e, acd_route_outcome outcome, uint32_t plans) {
    run_for(e, 3000);
    assert_int_equal(e->now.outcome, outcome);
    assert_int_equal(e->now.plans, plans);
    assert_int_equal(*e->now.reason == 0, outcome == ACD_ROUTE_ARRIVED);
    float from_goal = v3_length(position_offset(&e->body.position, &e->goal));
    assert_int_equal(from_goal <= 0.3f, outcome == ACD_ROUTE_ARRIVED);
    acd_position ended = e->body.position;
    assert_ok(acd_player_update(e->player, 1, NULL), NULL);
    run_for(e, 0);
    assert_true(same_place(&ended, &e->body.position));
    acd_follower_free(e->follower);
    acd_player_free(e->player);
    stage_close(&e->stage);
}

static void block_passage(errand *e) {
    acd_object crate = {CRATE, .kind = ACD_KIND_THING, .position = e->passage};
    assert_ok(acd_player_put_object(e->player, &crate, NULL), NULL);
}

static void it_waits_for_a_search_in_slices(void **state) {
    (void)state;
    errand e = errand_begin("follow_slices", false, 5);
    run_for(&e, 3);
    assert_int_equal(e.now.outcome, ACD_ROUTE_SEARCHING);
    errand_ends(&e, ACD_ROUTE_ARRIVED, 1);
}

static void it_goes_round_what_appears_in_its_way(void **state) {
    (void)state;
    errand e = errand_begin("follow_detour", true, 0);
    run_for(&e, 10);
    block_passage(&e);
    errand_ends(&e, ACD_ROUTE_ARRIVED, 2);
}

static void it_is_blocked_when_the_only_way_closes(void **state) {
    (void)state;
    errand e = errand_begin("follow_blocked", false, 0);
    run_for(&e, 10);
    block_passage(&e);
    errand_ends(&e, ACD_ROUTE_BLOCKED, 2);
}

static void it_has_no_route_if_the_way_was_closed_from_the_first(void **state) {
    (void)state;
    errand e = errand_begin("follow_closed", false, 0);
    block_passage(&e);
    errand_ends(&e, ACD_ROUTE_NO_ROUTE, 1);
}

static void it_plans_again_after_being_teleported(void **state) {
    (void)state;
    errand e = errand_begin("follow_moved", true, 0);
    run_for(&e, 60);
    acd_position corner = e.start;
    corner.origin.y = 9;
    acd_player_teleport(e.player, &corner);
    errand_ends(&e, ACD_ROUTE_ARRIVED, 2);
}

static void it_comes_to_rest_when_cancelled_in_the_air(void **state) {
    (void)state;
    errand e = errand_begin("follow_cancelled", false, 0);
    run_for(&e, 10);
    acd_player_jump(e.player, 0.1f);
    run_for(&e, 2);
    assert_int_equal(e.body.ground, ACD_GROUND_AIRBORNE);
    acd_follower_cancel(e.follower);
    errand_ends(&e, ACD_ROUTE_CANCELLED, 1);
}

static void put_creature(errand *e, acd_position at, float scale) {
    acd_object creature = {CRATE, .kind = ACD_KIND_CREATURE, .scale = scale, .position = at};
    assert_ok(acd_player_put_object(e->player, &creature, NULL), NULL);
}

static void it_waits_for_a_creature_to_leave_the_only_way(void **state) {
    (void)state;
    errand e = errand_begin("follow_yields", false, 0);
    run_for(&e, 10);
    put_creature(&e, e.passage, 1);
    run_for(&e, 6 * 30);
    assert_int_equal(e.now.outcome, ACD_ROUTE_SEARCHING);
    acd_player_remove_object(e.player, CRATE);
    errand_ends(&e, ACD_ROUTE_ARRIVED, 3);
}

static void it_does_not_wait_for_ever(void **state) {
    (void)state;
    errand e = errand_begin("follow_gives_up", false, 0);
    run_for(&e, 10);
    put_creature(&e, e.passage, 1);
    errand_ends(&e, ACD_ROUTE_BLOCKED, 2);
}

// Metres covered in 3 s, with the goal given again every so many ticks.
static float run_with_new_goals(const char *name, int every, bool new_followers) {
    errand e = errand_begin(name, false, 0);
    for (int tick = 0; tick < 90; tick += every) {
        run_for(&e, every);
        if (new_followers) {
            acd_follower_free(e.follower);
            assert_ok(acd_follower_create(&e.goal, NULL, &e.follower, NULL), NULL);
            acd_player_set_pilot(e.player, acd_follower_steer, e.follower);
        } else {
            assert_ok(acd_follower_set_goal(e.follower, &e.goal, 0, NULL), NULL);
        }
    }
    float covered = v3_length(position_offset(&e.start, &e.body.position));
    errand_ends(&e, ACD_ROUTE_ARRIVED, new_followers ? 1 : e.now.plans + 1);
    return covered;
}

static void a_new_goal_costs_no_speed(void **state) {
    (void)state;
    float undisturbed = run_with_new_goals("follow_once", 90, false);
    assert_true(undisturbed > 20);
    assert_float_equal(run_with_new_goals("follow_often", 1, false), undisturbed, 0.01);
    assert_float_equal(run_with_new_goals("follow_anew", 5, true), undisturbed, 0.01);
}

static float stop_near(errand *e, acd_position goal, float within) {
    assert_ok(acd_follower_set_goal(e->follower, &goal, within, NULL), NULL);
    e->now.outcome = ACD_ROUTE_SEARCHING;
    run_for(e, 3000);
    assert_int_equal(e->now.outcome, ACD_ROUTE_ARRIVED);
    return v3_length(position_offset(&e->body.position, &goal));
}

static void it_stops_near_a_goal_but_not_behind_a_wall(void **state) {
    (void)state;
    errand e = errand_begin("follow_near", false, 0);
    assert_int_equal(acd_follower_set_goal(e.follower, &e.goal, NAN, NULL), ACD_ERROR_ARGUMENT);
    acd_position west = e.start, east = e.goal;
    west.origin = v3(9, 9, 0.01f);
    east.origin = v3(21, 9, 0.01f);
    assert_true(stop_near(&e, west, 0) < 0.3f);
    // It is 12 m off already, but the way there is more than twice that.
    assert_true(stop_near(&e, east, 12.2f) < 12.2f);
    assert_true(e.body.position.origin.y < 8.5f);

    east.origin = v3(26, 6, 0.01f);
    put_creature(&e, east, 3);
    float distance = stop_near(&e, east, 5);
    assert_true(distance > 2.8f && distance <= 5);
    acd_player_remove_object(e.player, CRATE);
    stop_near(&e, e.goal, 0);
    errand_ends(&e, ACD_ROUTE_ARRIVED, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_waits_for_a_search_in_slices),
        cmocka_unit_test(it_goes_round_what_appears_in_its_way),
        cmocka_unit_test(it_is_blocked_when_the_only_way_closes),
        cmocka_unit_test(it_has_no_route_if_the_way_was_closed_from_the_first),
        cmocka_unit_test(it_plans_again_after_being_teleported),
        cmocka_unit_test(it_comes_to_rest_when_cancelled_in_the_air),
        cmocka_unit_test(it_waits_for_a_creature_to_leave_the_only_way),
        cmocka_unit_test(it_does_not_wait_for_ever),
        cmocka_unit_test(a_new_goal_costs_no_speed),
        cmocka_unit_test(it_stops_near_a_goal_but_not_behind_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
