// Journeys in the demo world's quest. Each that is found is also followed, and walked as a script.
#include "support/quest.h"

#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HERO "with level 5\nwith key vaultkey\n"
#define BEFORE_GATE "0x01430106 [80 -20 -5.995]"
#define OPEN_IRON_DOOR SET(bool, 900005, 3, False)

typedef struct {
    acd_route_info info;
    char reason[1024], steps[4096];
    uint32_t waits;
} answer;

static void keep_step(void *user, const acd_journey_step *step) {
    answer *a = user;
    size_t used = strlen(a->steps);
    snprintf(a->steps + used, sizeof a->steps - used, "%s\n", step->text);
}

static play begin(const char *patch, const char *with, const char *from) {
    acd_error error;
    play p = quest_open("journey", patch);
    play_place(&p, from);
    if (*with)
        assert_ok(play_script(&p, with, &error), &error);
    return p;
}

// Both take just the ticks and the harm of the proof.
static void walk_it(play *p, const char *patch, const acd_route *route, const acd_position *goal) {
    acd_error error;
    acd_route_info info;
    acd_route_get_info(route, &info);
    char *script;
    assert_ok(acd_script_text_of_route(route, p->scene, &script, &error), &error);
    play other = quest_open("journey", patch);
    assert_ok(play_script(&other, script, &error), &error);
    assert_near((float)other.now.ticks * ACD_TICK, info.seconds, 0.001);
    assert_near(other.now.harm, info.harm, 0);
    play_close(&other);
    acd_free(script);

    acd_follower *follower;
    acd_follower_state state;
    assert_ok(acd_follower_create(goal, NULL, &follower, &error), &error);
    for (;;) {
        acd_follower_steer(follower, p->player);
        acd_follower_get_state(follower, &state);
        if (state.outcome > ACD_ROUTE_FOUND)
            break;
        play_ticks(p, 1);
    }
    assert_int_equal(state.outcome, ACD_ROUTE_ARRIVED);
    assert_int_equal(state.plans, 1);
    assert_int_equal(p->now.arrivals, info.portals + info.recalls);
    assert_near((float)p->now.ticks * ACD_TICK, info.seconds, 0.001);
    assert_near(p->now.harm, info.harm, 0);
    acd_follower_free(follower);
}

static answer travel(const char *patch, const char *with, const char *from, const char *to) {
    acd_error error;
    acd_position goal;
    acd_route *route;
    answer a = {0};
    play p = begin(patch, with, from);
    assert_ok(acd_scene_parse_location(p.scene, p.stage.view, to, 0, &goal, &error), &error);
    assert_ok(acd_route_create(p.player, &goal, NULL, &route, &error), &error);
    do { // In slices, which must not matter.
        assert_ok(acd_route_search(route, 500, &error), &error);
        acd_route_get_info(route, &a.info);
    } while (a.info.outcome == ACD_ROUTE_SEARCHING);
    snprintf(a.reason, sizeof a.reason, "%s", a.info.reason);
    acd_route_list_steps(route, keep_step, &a);
    float length = 0;
    for (uint32_t i = 0; i < a.info.leg_count; i++) {
        a.waits += a.info.legs[i].kind == ACD_LEG_WAIT;
        length += a.info.legs[i].length;
    }
    assert_near(length, a.info.length, 0.001);
    if (a.info.outcome == ACD_ROUTE_FOUND)
        walk_it(&p, patch, route, &goal);
    acd_route_free(route);
    play_close(&p);
    return a;
}

static answer found(const char *patch, const char *with, const char *from, const char *to) {
    answer a = travel(patch, with, from, to);
    assert_string_equal(a.reason, "");
    assert_int_equal(a.info.outcome, ACD_ROUTE_FOUND);
    return a;
}

static answer refused(const char *patch, const char *with, const char *from, const char *to,
                      const char *cause) {
    answer a = travel(patch, with, from, to);
    assert_contains(a.reason, cause);
    assert_int_equal(a.info.outcome, ACD_ROUTE_NO_ROUTE);
    return a;
}

static void the_quest_is_finished_by_key_and_lever_without_trap_or_fire(void **state) {
    (void)state;
    answer a = found("", HERO, "crossroads", "Vault Keeper");
    assert_true(a.info.portals == 1 && a.info.levers == 1 && a.info.doors == 1 && a.info.harm == 0);
    assert_contains(a.steps,
                    "run 30 m to the portal 0x7A9B4000 (Portal to the Old Vault) and enter it");
    assert_contains(a.steps, "(Iron Door) and open it with the key vaultkey\n");
    assert_contains(a.steps, "(Lever) and use it, which works the door 0x70143005 (Gate)\n");
}

static void no_route_names_what_is_in_the_way(void **state) {
    (void)state;
    answer a = refused("", "with key vaultkey\n", "crossroads", BY_KEEPER,
                       "0x7A9B4000 (Portal to the Old Vault) needs level 5");
    assert_null(strstr(a.reason, "door"));
    refused("", "with level 5\n", "crossroads", BY_KEEPER,
            "the door 0x70143001 (Iron Door) needs the key vaultkey");
    refused(SET(string, 900001, 37, 'Token'), HERO, "crossroads", "dungeon_hall",
            "needs the flag Token");
    refused(SET(int, 900006, 119, 0), HERO, "dungeon_hall", BY_KEEPER, "(Gate) is sealed");
    refused(SET(float, 900006, 11, 8), HERO, "dungeon_hall", BY_KEEPER, "(Gate) closes after 8 s");
    // The lever is behind its own door.
    refused(PUT(0x70143002, 900007, "0x0143010A, 104, -18, -4.5", FACING_WEST), HERO,
            "dungeon_hall", BY_KEEPER,
            "(Gate) opens only by the switch 0x70143002 (Lever), which is out of reach");
    refused(SET(int, 900007, 16, 1), HERO, BEFORE_GATE, BY_KEEPER, "which cannot be worked");
    refused(LEAD(900001, "0x01430119, 60, -10, 30"), HERO, "crossroads", "dungeon_hall",
            "(Portal to the Old Vault) leads to a place where no body can arrive");
}

static void a_door_that_a_plate_shuts_is_not_called_too_quick(void **state) {
    (void)state;
    refused(PUT(0x70143005, 900006, "0x01430109, 90, -20, -6", FACING_WEST)
                SET(bool, 900006, 34, True) WEENIE(1, 24) SET(int, 1, 93, 12) SET(float, 1, 11, 600)
                    SET(float, 1, 39, 2.5) PUT(0x70143010, 1, "0x01430109, 86.5, -20, -6",
                                               FACING_NORTH) LINK(0x70143005, 0x70143010),
            "", BEFORE_GATE, BY_KEEPER, "(Gate) is shut by one of its own links");
}

static void a_shut_door_pushes_aside_whoever_arrives_in_it(void **state) {
    (void)state;
    answer a = found(LEAD(900001, "0x01430109, 89.9, -20, -5.995"), HERO, "crossroads", BY_KEEPER);
    assert_true(a.info.portals == 1 && a.info.levers == 0);
    found(LEAD(900001, "0x01430115, 40, -49.9, 0.005"), HERO, "crossroads",
          "0x01430111 [32 -60 0.005]");
}

static void a_limit_is_not_blamed_where_lifting_it_would_not_help(void **state) {
    (void)state;
    answer a = refused("", "", "crossroads", "highland", "");
    assert_null(strstr(a.reason, "level"));
}

static void of_two_levers_it_pulls_the_one_that_is_near_enough(void **state) {
    (void)state;
    answer a = found(OPEN_IRON_DOOR SET(float, 900006, 11, 8)
                         PUT(0x70143010, 900007, "0x01430104, 80, 4.2, -4.5", FACING_SOUTH)
                             LINK(0x70143005, 0x70143010),
                     "", "0x01430111 [32 -60 0.005]", BY_KEEPER);
    assert_contains(a.steps, "0x70143010");
    assert_int_equal(a.info.levers, 1);
}

static void it_waits_at_the_door_for_a_lever_beside_it(void **state) {
    (void)state;
    answer a = found(PUT(0x70143002, 900007, "0x01430109, 88, -18.2, -4.5", FACING_SOUTH)
                         LINK(0x70143005, 0x70143002),
                     "", "dungeon_pit_bottom", BY_KEEPER);
    assert_true(a.info.levers == 1 && a.waits >= 1);
}

static void a_lever_may_be_behind_a_door_with_a_plate_of_its_own(void **state) {
    (void)state;
    answer a = found(PUT(0x70143001, 900006, "0x01430115, 40, -50, 0", FACING_NORTH) WEENIE(1, 24)
                         SET(int, 1, 93, 12) SET(bool, 1, 18, True)
                             PUT(0x70143010, 1, "0x01430110, 32, -37, 0", FACING_NORTH)
                                 LINK(0x70143001, 0x70143010),
                     "", "dungeon_hall", BY_KEEPER);
    assert_int_equal(a.info.levers, 1);
    assert_contains(a.steps, "the plate 0x70143010 (w1) and tread on it, which works the door");
}

static void a_lever_may_be_reached_only_by_portal(void **state) {
    (void)state;
    answer a = found(PUT(0x70143002, 900007, "0xA9B40000, 93, 122, 95", FACING_NORTH)
                         LINK(0x70143005, 0x70143002),
                     HERO, "dungeon_hall", BY_KEEPER);
    assert_true(a.info.levers == 1 && a.info.portals == 2);
}

static void a_lock_is_opened_from_behind_or_gone_round(void **state) {
    (void)state;
    answer a = found("", "", "0x01430111 [32 -60 0.005]", "dungeon_hall");
    assert_contains(a.steps, "open it from behind");
    a = found(PUT(0x70143010, 900005, "0x01430117, 50, -10, 0", FACING_WEST), "",
              "dungeon_entrance", "dungeon_hall");
    assert_true(a.info.doors == 0 && a.info.length > 100);
}

static void it_uses_a_portal_that_ignores_a_touch(void **state) {
    (void)state;
    answer a = found("", "", BY_KEEPER, "crossroads");
    assert_contains(a.steps, "(Mirror) and use it, which leads to 42.6N, 33.7E");
}

static void it_waits_between_portals(void **state) {
    (void)state;
    answer a = found(WEENIE(1, 7) SET(int, 1, 93, 3084) LEAD(1, "0x9ACB0001, 20, 20, 0")
                         PUT(0x70143010, 900001, "0x0143010B, 22, -7, 0.005", FACING_NORTH)
                             PUT(0x70143000, 900002, "0x0143010B, 17.5, -7.5, 0.005", FACING_NORTH)
                                 LEAD(900002, "0x0143010A, 99, -20, -5.995"),
                     HERO, "0xA9B40026 [97 122.5 94.005]", BY_KEEPER);
    assert_true(a.info.portals == 2 && a.waits == 1 && a.info.seconds > 3.5f && a.info.seconds < 6);
}

// It would be a short cut to the entrance.
static void a_trap_is_taken_only_if_nothing_else_will_do(void **state) {
    (void)state;
    assert_int_equal(found("", "", "0x0143011A [64 -40 0.005]", "dungeon_entrance").info.portals,
                     0);
    assert_int_equal(found("", "", "dungeon_hall", "0x0143011A [60 -40 0.005]").info.portals, 0);
    assert_int_equal(
        found(LEAD(900003, "0x0143010A, 99, -20, -5.995"), "", "dungeon_hall", BY_KEEPER)
            .info.portals,
        1);
}

static void a_portal_that_is_dead_or_refuses_is_walked_through(void **state) {
    (void)state;
#define ACROSS_CORRIDOR                                                                            \
    SET(float, 1, 39, 3)                                                                           \
    LEAD(1, "0x0143010B, 20, -10, 0.005")                                                          \
    PUT(0x70143010, 1, "0x01430116, 40, -58, 0", FACING_NORTH)
    const char *from = "0x01430115 [40 -52 0.005]", *to = "0x01430111 [32 -60 0.005]";
    assert_int_equal(
        found(WEENIE(1, 7) SET(int, 1, 93, 3092) ACROSS_CORRIDOR, "", from, to).info.portals, 0);
    assert_int_equal(
        found(WEENIE(1, 7) SET(int, 1, 93, 3084) SET(int, 1, 86, 50) ACROSS_CORRIDOR, "", from, to)
            .info.portals,
        0);
    refused(WEENIE(1, 7) SET(int, 1, 93, 3084) ACROSS_CORRIDOR, "", from, to, "no way leads");
}

static void harm_is_taken_only_where_no_way_avoids_it_and_is_told(void **state) {
    (void)state;
#define WALL_OF_FIRE                                                                               \
    WEENIE(1, 13)                                                                                  \
    SET(int, 1, 93, 12)                                                                            \
    SET(int, 1, 44, 35) SET(bool, 1, 55, True) SET(float, 1, 105, 5) SET(float, 1, 39, 3)
    answer a = found(WALL_OF_FIRE PUT(0x70143010, 1, "0x01430117, 50, -10, 0", FACING_NORTH), "",
                     "dungeon_entrance", "dungeon_hall");
    assert_true(a.info.harm == 0 && a.info.length > 100);
    a = found(WALL_OF_FIRE OPEN_IRON_DOOR PUT(0x70143010, 1, "0x01430116, 40, -58, 0", FACING_NORTH)
                  PUT(0x70143011, 900008, "0x0143010D, 20, -30, 0", FACING_NORTH),
              "", "dungeon_entrance", "0x01430111 [32 -60 0.005]");
    assert_near(a.info.harm, 35, 0);
}

static void a_recall_is_used_where_it_is_quicker(void **state) {
    (void)state;
    answer a = found("", "with recall lifestone=highland\n", "dungeon_hall", "highland");
    assert_contains(a.steps, "recall (lifestone) to 60.9N, 21.9E");
    assert_int_equal(
        found("", "with recall lifestone=dungeon_hall\n", "dungeon_entrance", "dungeon_hall")
            .info.recalls,
        0);
    a = found("INSERT INTO spell (id, name, position_Obj_Cell_ID, position_Origin_X, "
              "position_Origin_Y, position_Origin_Z)"
              " VALUES (2041, 'Aerlinthe Recall', 0x0143010A, 99, -20, -5.995);",
              "with recall aerlinthe recall\n", "crossroads", BY_KEEPER);
    assert_true(a.info.recalls == 1 && a.info.portals == 0);
}

static void thousands_of_useless_portals_do_not_hide_the_one_that_works(void **state) {
    (void)state;
    buffer patch = {0};
    buffer_text(&patch, WEENIE(1, 7) SET(int, 1, 93, 3084) LEAD(1, "0x01430119, 60, -10, 0.005"));
    for (int i = 0; i < 3000; i++) // In the air, and where the data files have no land.
        buffer_format(&patch,
                      "REPLACE INTO landblock_instance VALUES (%d, 0, 1, 0x%s0000, %d, %d, 500, 1, "
                      "0, 0, 0, 0, NULL);\n",
                      i + 1, i % 2 ? "A8B4" : "1234", i % 190, i / 19);
    answer a = found(patch.bytes, HERO, "crossroads", "dungeon_hall");
    assert_true(a.info.portals == 1 && a.info.work < 50000);
    buffer_free(&patch);
}

static void the_fewest_portals_respect_the_limits(void **state) {
    (void)state;
    acd_error error;
    acd_portal_chain *chain;
    play p = begin("", "", "crossroads");
    acd_traveller *traveller = acd_player_traveller(p.player);
    assert_ok(acd_fewest_portals(p.scene, traveller, 0xA9B40000, 0x01430000, &chain, &error),
              &error);
    assert_int_equal(chain->outcome, ACD_ROUTE_NO_ROUTE);
    assert_contains(chain->reason, "needs level 5");
    acd_free(chain);
    acd_traveller_set_level(traveller, 5);
    assert_ok(acd_fewest_portals(p.scene, traveller, 0xA9B40000, 0x01430000, &chain, &error),
              &error);
    assert_true(chain->portal_count == 1 && chain->portals[0] == quest_id(&p, VAULT_PORTAL));
    acd_free(chain);
    play_close(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quest_is_finished_by_key_and_lever_without_trap_or_fire),
        cmocka_unit_test(no_route_names_what_is_in_the_way),
        cmocka_unit_test(a_door_that_a_plate_shuts_is_not_called_too_quick),
        cmocka_unit_test(a_shut_door_pushes_aside_whoever_arrives_in_it),
        cmocka_unit_test(a_limit_is_not_blamed_where_lifting_it_would_not_help),
        cmocka_unit_test(of_two_levers_it_pulls_the_one_that_is_near_enough),
        cmocka_unit_test(it_waits_at_the_door_for_a_lever_beside_it),
        cmocka_unit_test(a_lever_may_be_behind_a_door_with_a_plate_of_its_own),
        cmocka_unit_test(a_lever_may_be_reached_only_by_portal),
        cmocka_unit_test(a_lock_is_opened_from_behind_or_gone_round),
        cmocka_unit_test(it_uses_a_portal_that_ignores_a_touch),
        cmocka_unit_test(it_waits_between_portals),
        cmocka_unit_test(a_trap_is_taken_only_if_nothing_else_will_do),
        cmocka_unit_test(a_portal_that_is_dead_or_refuses_is_walked_through),
        cmocka_unit_test(harm_is_taken_only_where_no_way_avoids_it_and_is_told),
        cmocka_unit_test(a_recall_is_used_where_it_is_quicker),
        cmocka_unit_test(thousands_of_useless_portals_do_not_hide_the_one_that_works),
        cmocka_unit_test(the_fewest_portals_respect_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
