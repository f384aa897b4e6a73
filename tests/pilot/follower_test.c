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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_waits_for_a_search_in_slices),
        cmocka_unit_test(it_goes_round_what_appears_in_its_way),
        cmocka_unit_test(it_is_blocked_when_the_only_way_closes),
        cmocka_unit_test(it_has_no_route_if_the_way_was_closed_from_the_first),
        cmocka_unit_test(it_plans_again_after_being_teleported),
        cmocka_unit_test(it_comes_to_rest_when_cancelled_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
