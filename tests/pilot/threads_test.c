// A follower that searches on a thread of its own.
#include "support/quest.h"

#include <sched.h>

static acd_follower *set_out(play *p, bool background) {
    acd_position goal;
    acd_follower *follower;
    acd_traveller_set_level(acd_player_traveller(p->player), 5);
    assert_ok(acd_traveller_add_key(acd_player_traveller(p->player), "vaultkey", NULL), NULL);
    play_place(p, "crossroads");
    assert_ok(acd_parse_location(p->stage.view, BY_KEEPER, 0, &goal, NULL), NULL);
    assert_ok(
        acd_follower_create(&goal, &(acd_route_options){.background = background}, &follower, NULL),
        NULL);
    acd_player_set_pilot(p->player, acd_follower_steer, follower);
    return follower;
}

static acd_follower_state tick(play *p, const acd_follower *follower) {
    acd_follower_state now;
    play_ticks(p, 1);
    acd_follower_get_state(follower, &now);
    if (now.outcome == ACD_ROUTE_SEARCHING)
        sched_yield();
    return now;
}

static void it_arrives_by_the_same_route(void **state) {
    (void)state;
    acd_route_info routes[2];
    for (int background = 0; background < 2; background++) {
        play p = quest_open("background", "");
        acd_follower *follower = set_out(&p, background);
        acd_follower_state now;
        do
            now = tick(&p, follower);
        while (now.outcome <= ACD_ROUTE_FOUND);
        assert_int_equal(now.outcome, ACD_ROUTE_ARRIVED);
        assert_int_equal(now.plans, 1);
        assert_near(play_distance(&p, BY_KEEPER), 0, 0.3);
        acd_route_get_info(now.route, &routes[background]);
        acd_follower_free(follower);
        play_close(&p);
    }
    assert_int_equal(routes[1].leg_count, routes[0].leg_count);
    assert_near(routes[1].length, routes[0].length, 0);
}

static void a_search_can_be_cancelled_or_freed(void **state) {
    (void)state;
    for (int cancels = 0; cancels < 2; cancels++) {
        play p = quest_open("background", "");
        acd_follower *follower = set_out(&p, true);
        acd_follower_state now;
        do
            now = tick(&p, follower);
        while (now.plans == 0);
        assert_null(now.route); // It is the thread's.
        if (cancels) {
            acd_follower_cancel(follower);
            play_ticks(&p, 30);
            assert_int_equal(tick(&p, follower).outcome, ACD_ROUTE_CANCELLED);
        }
        acd_follower_free(follower);
        play_close(&p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_arrives_by_the_same_route),
        cmocka_unit_test(a_search_can_be_cancelled_or_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
