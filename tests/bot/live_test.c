#include "bot/bot.h"
#include "bot/fleet.h"
#include "math/grid.h"
#include "server/state.h"
#include "support/test.h"
#include "transport/udp.h"

#define BEHIND_DOOR "0xA9B4012A [58.5 108 94.03]"

static const char *const ROUND[] = {"house_hall", "cottage_outside", "hall_inside", NULL};

static void await(fleet *f, const fleet_member *m, acd_news kind, double seconds) {
    uint32_t before = m->news[kind];
    for (double end = f->now + seconds; m->news[kind] == before && f->now < end;)
        fleet_run(f, ACD_TICK);
    if (m->news[kind] == before)
        fail_msg("%s had no event %d in %.0f s; the last text was: %s", m->name, kind, seconds,
                 m->last_text);
}

static void finish(fleet *f) {
    assert_int_equal(fleet_objections(f), 0);
    for (size_t i = 0; i < f->count; i++)
        assert_int_equal(state_of(&f->members[i]).corrections, 0);
    fleet_free(f);
}

// The widest gap on the way, while both have made the same number of trips.
static float lead_to(fleet *f, fleet_member *leader, const fleet_member *follower,
                     const char *place) {
    acd_position goal = fleet_place(f, place);
    assert_ok(acd_bot_go(leader->bot, &goal, 0, NULL), NULL);
    float widest = 0;
    uint32_t ticks_apart = 0;
    for (double end = f->now + 90; state_of(leader).task != ACD_TASK_NONE && f->now < end;) {
        fleet_run(f, ACD_TICK);
        acd_player_state a = player_of(leader), b = player_of(follower);
        if (a.arrivals == b.arrivals)
            widest =
                max_float(widest, v3_length(position_offset(&a.body.position, &b.body.position)));
        else
            ticks_apart++;
    }
    print_message("%s: at most %.2f m behind, and %u ticks at portals\n", place, (double)widest,
                  ticks_apart);
    assert_true(ticks_apart < 30);
    assert_int_equal(leader->news[ACD_NEWS_FAILED], 0);
    assert_int_equal(state_of(leader).task, ACD_TASK_NONE);
    return widest;
}

static void it_keeps_up_through_a_door_and_two_portals(void **state) {
    (void)state;
    fleet *f = fleet_start((network_faults){.delay = 0.03f});
    fleet_member *leader = fleet_add(f, "Ada", "any"), *follower = fleet_add(f, "Bob", "any");
    follower->leader = "Ada";
    fleet_run(f, 8);
    assert_int_equal(state_of(follower).task, ACD_TASK_FOLLOW);
    float widest = lead_to(f, leader, follower, BEHIND_DOOR);
    widest = max_float(widest, lead_to(f, leader, follower, "dungeon_hall"));
    widest = max_float(widest, lead_to(f, leader, follower, "house_upstairs"));
    assert_true(widest <= 5);
    assert_int_equal(player_of(follower).arrivals, 3);
    finish(f);
}

static void it_keeps_up_with_a_leader_who_runs_on_from_a_portal(void **state) {
    (void)state;
    fleet *f = fleet_start((network_faults){.delay = 0.03f});
    fleet_member *leader = fleet_add(f, "Ada", "any"), *follower = fleet_add(f, "Bob", "any");
    follower->leader = "Ada";
    fleet_run(f, 8);
    lead_to(f, leader, follower, "dungeon_hall");
    acd_position town = fleet_place(f, "crossroads");
    assert_ok(acd_bot_go(leader->bot, &town, 0, NULL), NULL);
    while (player_of(leader).arrivals < 3 && state_of(leader).seconds < 90)
        fleet_run(f, ACD_TICK);
    // A person does not wait for the objects, as a route does.
    acd_bot_stop(leader->bot);
    acd_player_key(acd_bot_player(leader->bot), ACD_KEY_FORWARD, true);
    fleet_run(f, 3);
    acd_position ahead = player_of(leader).body.position,
                 behind = player_of(follower).body.position;
    assert_true(v3_length(position_offset(&town, &ahead)) < 15);
    assert_near(v3_length(position_offset(&behind, &ahead)), 0, 5);
    finish(f);
}

static void it_follows_through_portals_that_its_scene_lacks(void **state) {
    (void)state;
    fleet *f = fleet_start((network_faults){.delay = 0.03f});
    fleet_member *leader = fleet_add(f, "Ada", "any"), *follower = fleet_add(f, "Bob", "any");
    acd_live_set_scene(acd_bot_live(follower->bot), NULL);
    follower->leader = "Ada";
    fleet_run(f, 8);
    // The second portal is reached within 3.5 s of the first.
    lead_to(f, leader, follower, "dungeon_entrance");
    fleet_run(f, 1);
    lead_to(f, leader, follower, "crossroads");
    fleet_run(f, 3);
    assert_int_equal(player_of(follower).arrivals, 3);
    assert_true(acd_bot_find(follower->bot, &(acd_bot_filter){"Ada", .within = 2.5f},
                             &(acd_bot_object){0}));
    finish(f);
}

static void a_patrol_resumes_at_the_nearest_point(void **state) {
    (void)state;
    fleet *f = fleet_start((network_faults){0});
    fleet_member *m = fleet_add(f, "Ada", "any");
    m->patrol = ROUND;
    await(f, m, ACD_NEWS_LOGGED_IN, 10);
    // From the crossroads, where the dead and the new begin, the cottage is nearest.
    for (uint32_t i = 1; i <= 5; i++) {
        await(f, m, ACD_NEWS_ARRIVED, 20);
        assert_int_equal(m->last_point, i % 3);
    }
    m->patrol = NULL; // From now on it is given no new order.
    uint32_t vitals = m->news[ACD_NEWS_VITALS];
    fleet_kill(f, m);
    await(f, m, ACD_NEWS_DIED, 1);
    assert_int_equal(state_of(m).health.current, 0);
    assert_true(m->news[ACD_NEWS_VITALS] > vitals);
    await(f, m, ACD_NEWS_REVIVED, 20);
    await(f, m, ACD_NEWS_ARRIVED, 20);
    assert_int_equal(m->last_point, 1);

    fleet_restart(f, 1);
    await(f, m, ACD_NEWS_DISCONNECTED, 30);
    await(f, m, ACD_NEWS_LOGGED_IN, 10);
    await(f, m, ACD_NEWS_ARRIVED, 20);
    assert_int_equal(m->last_point, 1);
    assert_int_equal(state_of(m).deaths, 1);
    assert_int_equal(state_of(m).logins, 2);
    finish(f);
}

static void it_backs_off_while_the_server_is_down(void **state) {
    (void)state;
    fleet *f = fleet_start((network_faults){0});
    fleet_member *m = fleet_add(f, "Ada", "any");
    await(f, m, ACD_NEWS_LOGGED_IN, 10);
    // It goes down while the bot is in portal space.
    fleet_kill(f, m);
    while (player_of(m).phase == ACD_PHASE_IN_WORLD && state_of(m).seconds < 20)
        fleet_run(f, ACD_TICK);
    f->is_down = true;
    await(f, m, ACD_NEWS_DISCONNECTED, 30);
    for (int attempt = 0; attempt < 8; attempt++) {
        double began = f->now, least = fmin(1 << attempt, 60);
        while (state_of(m).stage == ACD_BOT_DISCONNECTED && f->now < began + 100)
            fleet_run(f, ACD_TICK);
        assert_true(f->now - began >= least - 0.01 && f->now - began <= 1.5 * least + 0.1);
        await(f, m, ACD_NEWS_DISCONNECTED, 30);
    }
    fleet_restart(f, 0);
    await(f, m, ACD_NEWS_LOGGED_IN, 100);
    acd_bot_log_off(m->bot);
    fleet_run(f, 30);
    assert_int_equal(state_of(m).stage, ACD_BOT_CLOSED);
    assert_int_equal(m->status, ACD_OK);
    finish(f);
}

// Left there, they would end each wait on the socket at once.
static void datagrams_that_come_during_a_pause_are_taken(void **state) {
    (void)state;
    fleet *f = fleet_start((network_faults){0});
    fleet_member *m = fleet_add(f, "Ada", "any");
    await(f, m, ACD_NEWS_LOGGED_IN, 10);
    f->is_down = true;
    await(f, m, ACD_NEWS_DISCONNECTED, 30);
    session_say(fleet_session(f, m), "Too late.");
    f->is_down = false;
    fleet_run(f, 0.5);
    assert_int_equal(state_of(m).stage, ACD_BOT_DISCONNECTED);
    udp_socket own = {acd_socket_descriptor(m->bot->session.socket), .is_open = true};
    uint8_t bytes[8];
    assert_false(udp_receive(&own, &(endpoint){0}, bytes, &(size_t){sizeof bytes}));
    finish(f);
}

static void it_tells_kinds_of_object_apart(void **state) {
    (void)state;
    const struct {
        acd_live_role role;
        weenie_description weenie;
    } kinds[] = {
        {ACD_LIVE_MONSTER, {.name = "Drudge", .item_type = 0x10, .behavior = 0x14}},
        {ACD_LIVE_CREATURE, {.name = "Crier", .item_type = 0x10, .behavior = 0x4}},
        {ACD_LIVE_VENDOR, {.name = "Grocer", .item_type = 0x10, .behavior = 0x214}},
        {ACD_LIVE_CORPSE, {.name = "Corpse", .item_type = 0x200, .behavior = 0x2015}},
        {ACD_LIVE_LIFESTONE, {.name = "Stone", .item_type = 0x10000000, .behavior = 0x4014}},
        {ACD_LIVE_SWITCH,
         {WEENIE_USABLE, .name = "Lever", .item_type = 0x80, .behavior = 0x14, .usable = 0x30}},
        {ACD_LIVE_THING, {.name = "Pebble", .item_type = 0x80, .behavior = 0x10}},
    };
    fleet *f = fleet_start((network_faults){0});
    fleet_member *m = fleet_add(f, "Ada", "any");
    await(f, m, ACD_NEWS_LOGGED_IN, 10);
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        physics_description there = {PHYSICS_POSITION, .position = fleet_place(f, "house_outside")};
        session_send(fleet_session(f, m),
                     (message){.kind = MSG_CREATE_OBJECT,
                               .guid = 0x80001000 + i,
                               .object = {.physics = there, .weenie = kinds[i].weenie}});
        fleet_run(f, 0.2);
        acd_bot_object found;
        assert_true(acd_bot_find(m->bot, &(acd_bot_filter){.roles = 1u << kinds[i].role}, &found));
        assert_string_equal(found.name, kinds[i].weenie.name);
    }
    finish(f);
}

static void it_gives_up_on_a_wrong_password_or_address(void **state) {
    (void)state;
    fleet *f = fleet_start((network_faults){0});
    await(f, fleet_add(f, "Ada", "right"), ACD_NEWS_LOGGED_IN, 10);
    fleet_member *wrong = fleet_add(f, "Ada", "wrong");
    fleet_run(f, 5);
    assert_int_equal(wrong->status, ACD_ERROR_REFUSED);
    assert_int_equal(state_of(wrong).stage, ACD_BOT_CLOSED);
    assert_int_equal(acd_bot_kill(f->members[0].bot, NULL), ACD_ERROR_ARGUMENT);
    f->is_down = true;
    fleet_member *unheard = fleet_add(f, "Bob", "any");
    fleet_run(f, 30);
    assert_non_null(strstr(unheard->error.message, "does not answer"));
    assert_int_equal(state_of(unheard).stage, ACD_BOT_CLOSED);
    finish(f);
}

static void it_sees_and_hears_others_but_not_itself(void **state) {
    (void)state;
    fleet *f = fleet_start((network_faults){0});
    fleet_member *ada = fleet_add(f, "Ada", "any"), *bob = fleet_add(f, "Bob", "any");
    fleet_run(f, 6);
    acd_bot_object found;
    assert_true(acd_bot_find(ada->bot, &(acd_bot_filter){.roles = 1u << ACD_LIVE_PLAYER}, &found));
    assert_string_equal(found.name, "Bob");
    assert_true(acd_bot_find(ada->bot, &(acd_bot_filter){"FRONT DOOR"}, &found));
    assert_false(acd_bot_find(ada->bot, &(acd_bot_filter){"front door", .within = 20}, &found));
    assert_ok(acd_bot_say(bob->bot, "hello", NULL), NULL);
    await(f, ada, ACD_NEWS_HEARD, 1);
    fleet_run(f, 1);
    assert_string_equal(ada->last_text, "hello");
    assert_string_not_equal(bob->last_text, "hello");
    acd_bot_log_off(bob->bot);
    await(f, ada, ACD_NEWS_VANISHED, 10);
    finish(f);
}

// The benchmark's part "bots" is the long form.
static void a_crowd_survives_a_lossy_link_deaths_and_a_restart(void **state) {
    (void)state;
    fleet *f = fleet_start((network_faults){0.05f, 0.02f, 0.04f, 0.04f});
    fleet_add_crowd(f, 5);
    fleet_run_with_deaths(f, 60, 15);
    fleet_restart(f, 5);
    fleet_run(f, 90);
    uint32_t deaths = 0;
    for (const fleet_member *m = f->members; m < f->members + f->count; m++) {
        assert_ok(m->status, &m->error);
        assert_int_equal(state_of(m).stage, ACD_BOT_PLAYING);
        assert_int_equal(state_of(m).logins, 2);
        assert_int_equal(m->news[ACD_NEWS_SKIPPED], 0);
        assert_true(m->longest_stall < 80);
        deaths += state_of(m).deaths;
    }
    assert_int_equal(deaths, 3);
    finish(f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_up_through_a_door_and_two_portals),
        cmocka_unit_test(it_keeps_up_with_a_leader_who_runs_on_from_a_portal),
        cmocka_unit_test(it_follows_through_portals_that_its_scene_lacks),
        cmocka_unit_test(a_patrol_resumes_at_the_nearest_point),
        cmocka_unit_test(it_backs_off_while_the_server_is_down),
        cmocka_unit_test(datagrams_that_come_during_a_pause_are_taken),
        cmocka_unit_test(it_tells_kinds_of_object_apart),
        cmocka_unit_test(it_gives_up_on_a_wrong_password_or_address),
        cmocka_unit_test(it_sees_and_hears_others_but_not_itself),
        cmocka_unit_test(a_crowd_survives_a_lossy_link_deaths_and_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
