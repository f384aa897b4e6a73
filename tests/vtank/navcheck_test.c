// Following, checking and mending VTank routes in the demo world.
#include "support/test.h"

#include <acdream/acdream.h>

#include <math.h>
#include <stdio.h>

enum {
    MOST_NODES = 16
};

static acd_world *world;
static acd_view *view;
static acd_scene *scene;

typedef struct {
    size_t count;
    acd_nav_problem items[MOST_NODES];
} problem_list;

static int set_up(void **state) {
    (void)state;
    return acd_world_open(DEMO_DIR, NULL, &world, NULL) || acd_view_create(world, &view, NULL) ||
           acd_scene_read(world, NULL, &scene, NULL);
}

static int tear_down(void **state) {
    (void)state;
    acd_scene_free(scene);
    acd_view_free(view);
    acd_world_close(world);
    return 0;
}

static acd_position place(const char *text) {
    acd_position position;
    acd_error error;
    assert_ok(acd_parse_location(view, text, 0, &position, &error), &error);
    return position;
}

static acd_nav_node point(const char *text) {
    acd_position position = place(text);
    return (acd_nav_node){ACD_NODE_POINT, .at = acd_map_point_of(&position)};
}

#define NAV(kind, ...)                                                                             \
    ((acd_nav){kind, .count = sizeof((acd_nav_node[]){__VA_ARGS__}) / sizeof(acd_nav_node),        \
               .nodes = (acd_nav_node[]){__VA_ARGS__}})

static void collect(void *user, const acd_nav_problem *problem) {
    problem_list *list = user;
    assert_true(list->count < MOST_NODES);
    list->items[list->count++] = *problem;
}

static problem_list check(const acd_nav *nav, acd_nav **mended) {
    problem_list list = {0};
    acd_error error;
    assert_ok(acd_nav_check(world, nav, &(acd_player_options){.scene = scene}, collect, &list,
                            mended, &error),
              &error);
    return list;
}

// At an uneven frame rate. It must end at rest, near `end` if that is given.
static acd_nav_state follow(const acd_nav *nav, const char *end, uint64_t *ticks) {
    acd_player *player;
    acd_nav_follower *follower;
    acd_nav_state state;
    acd_player_state body;
    assert_int_equal(acd_player_create(world, &(acd_player_options){.scene = scene}, &player, NULL),
                     0);
    assert_int_equal(
        acd_nav_follower_create(nav, &(acd_nav_options){.offline = true}, &follower, NULL), 0);
    acd_player_set_pilot(player, acd_nav_follower_steer, follower);
    int frame = 0;
    do {
        assert_int_equal(acd_player_update(player, 0.011 * (1 + frame++ % 7), NULL), ACD_OK);
        acd_nav_follower_get_state(follower, &state);
        assert_true(frame < 10000);
    } while (state.outcome == ACD_ROUTE_FOUND);
    acd_player_get_state(player, &body);
    acd_position wanted = end ? place(end) : body.body.position;
    acd_vec3 off = acd_position_offset(&body.body.position, &wanted);
    assert_near(hypotf(off.x, off.y) + fabsf(off.z), 0, 0.6);
    assert_int_equal(body.body.ground, ACD_GROUND_STANDING);
    if (ticks)
        *ticks = body.ticks;
    acd_nav_follower_free(follower);
    acd_player_free(player);
    return state;
}

static void an_exported_route_passes_its_check_and_arrives(void **state) {
    (void)state;
    const char *trips[][2] = {{"cellar_cellar", "house_balcony"},
                              {"crossroads", "dungeon_pit_bottom"},
                              {"crossroads", "0xA9B4012A [58.5 108 94.125]"},
                              {"step_120", "0xA9B40012 [61 34.5 95.22]"}};
    uint32_t jumps = 0, doors = 0, portals = 0;
    for (size_t i = 0; i < sizeof trips / sizeof *trips; i++) {
        acd_position from = place(trips[i][0]), to = place(trips[i][1]);
        acd_player *player;
        acd_route *route;
        acd_route_info info;
        acd_nav *nav;
        assert_int_equal(
            acd_player_create(world, &(acd_player_options){.scene = scene}, &player, NULL), 0);
        assert_int_equal(acd_player_place(player, &from, 0, NULL), ACD_OK);
        assert_int_equal(acd_route_create(player, &to, NULL, &route, NULL), ACD_OK);
        assert_int_equal(acd_route_search(route, 0, NULL), ACD_OK);
        assert_int_equal(acd_nav_of_route(route, scene, &nav, NULL), ACD_OK);
        assert_int_equal(check(nav, NULL).count, 0);
        assert_int_equal(follow(nav, trips[i][1], NULL).detours, 0);
        acd_route_get_info(route, &info);
        jumps += info.jumps;
        doors += info.doors;
        portals += info.portals;
        acd_nav_free(nav);
        acd_route_free(route);
        acd_player_free(player);
    }
    assert_true(jumps > 0 && doors > 0 && portals > 0);
}

static void a_leg_through_a_wall_is_named_and_mended_for_every_kind(void **state) {
    (void)state;
    const acd_nav_kind kinds[] = {ACD_NAV_ONCE, ACD_NAV_LINEAR, ACD_NAV_CIRCULAR};
    for (size_t i = 0; i < 3; i++) {
        acd_nav nav = NAV(kinds[i], point("crossroads"), {ACD_NODE_PAUSE, .milliseconds = 100},
                          point("cottage_outside"), point("0xA9B4001D [83 118 94]"));
        ((acd_nav_node *)nav.nodes)[3].line = 20;
        acd_nav *mended;
        problem_list found = check(&nav, &mended);
        assert_int_equal(found.items[0].verdict, ACD_NAV_MENDED);
        assert_int_equal(found.items[0].from, 2);
        assert_int_equal(found.items[0].to, 3);
        assert_int_equal(found.items[0].line, 20);
        assert_true(mended->count > nav.count);
        assert_int_equal(mended->nodes[1].type, ACD_NODE_PAUSE);
        assert_int_equal(check(mended, NULL).count, 0);
        acd_nav_free(mended);
        acd_nav_state end = follow(&nav, i == 0 ? "0xA9B4001D [83 118 94]" : "crossroads", NULL);
        assert_int_equal(end.outcome, ACD_ROUTE_ARRIVED);
        assert_true(end.detours > 0);
    }
}

static void a_point_in_mid_air_or_off_the_data_is_dropped(void **state) {
    (void)state;
    acd_nav nav = NAV(ACD_NAV_ONCE, {ACD_NODE_POINT, .at = {0, 0, 0}}, point("crossroads"),
                      point("0xA9B40024 [100 90 120]"), point("cottage_outside"));
    acd_nav *mended;
    problem_list found = check(&nav, &mended);
    assert_int_equal(found.count, 2);
    assert_int_equal(found.items[0].verdict, ACD_NAV_DROPPED);
    assert_int_equal(found.items[1].verdict, ACD_NAV_DROPPED);
    assert_int_equal(found.items[1].to, 2);
    assert_int_equal(mended->count, 2);
    acd_nav_free(mended);
}

#define CHAT(words)                                                                                \
    { ACD_NODE_CHAT, .text = (words) }
#define BEHIND_WALL point("0xA9B4001D [83 118 94]")

static acd_nav_node object(acd_node_type type, const char *name, int32_t class, const char *at) {
    return (acd_nav_node){type, class, .object_at = point(at).at, .text = name};
}

static void assert_verdicts(const acd_nav *nav, const char *letters) {
    problem_list found = check(nav, NULL);
    char got[MOST_NODES + 1] = "";
    for (size_t i = 0; i < found.count; i++)
        got[i] = "s?mdu"[found.items[i].verdict];
    assert_string_equal(got, letters);
}

static void a_leg_after_a_recall_is_unchecked_and_the_rest_is_checked(void **state) {
    (void)state;
    acd_nav nav = NAV(ACD_NAV_ONCE, point("crossroads"), {ACD_NODE_RECALL, .id = 48},
                      point("dungeon_entrance"), point("dungeon_hall"), CHAT("/LS "),
                      point("cottage_outside"), BEHIND_WALL);
    assert_verdicts(&nav, "s?s?m");
    assert_int_equal(follow(&nav, "0xA9B4001D [83 118 94]", NULL).unchecked, 2);
}

static void speech_and_settings_excuse_no_leg(void **state) {
    (void)state;
    const char *still[] = {"hello", "/vt opt set enablecombat true", "/ub mexec setvar[a,1]",
                           "/t Bob, /ls", "/ub jumpw 90 3000"};
    for (size_t i = 0; i < sizeof still / sizeof *still; i++) {
        assert_verdicts(&NAV(ACD_NAV_ONCE, point("cottage_outside"), CHAT(still[i]), BEHIND_WALL),
                        "sm");
        acd_nav far =
            NAV(ACD_NAV_ONCE, point("crossroads"), CHAT(still[i]), point("dungeon_entrance"));
        uint64_t ticks;
        assert_int_equal(follow(&far, "dungeon_entrance", &ticks).unchecked, 0);
        assert_true(ticks > 30);
    }
    assert_verdicts(&NAV(ACD_NAV_ONCE, point("0xA9B50023 [100 71 114.01]"), CHAT("geronimo"),
                         {ACD_NODE_JUMP, .heading = 180, .milliseconds = 1000}),
                    "su");
}

static void after_a_node_that_may_teleport_a_leg_is_checked_if_it_can_be_walked(void **state) {
    (void)state;
    const acd_nav_node nodes[] = {object(ACD_NODE_TALK, "Bob", 37, "cottage_outside"),
                                  CHAT("/ub use Lever")};
    for (size_t i = 0; i < 2; i++) {
        acd_nav_node start = point("cottage_outside");
        assert_verdicts(&NAV(ACD_NAV_ONCE, start, nodes[i], point("crossroads")), "s");
        assert_verdicts(&NAV(ACD_NAV_ONCE, start, nodes[i], BEHIND_WALL), "sm");
        assert_verdicts(&NAV(ACD_NAV_ONCE, start, nodes[i], point("dungeon_hall")), "s?");
    }
}

static void standing_below_or_above_a_point_is_no_arrival(void **state) {
    (void)state;
    const float rises[] = {1.2f, 1.4f, -3, -10};
    for (size_t i = 0; i < sizeof rises / sizeof *rises; i++) {
        acd_nav_node off = point("0xA9B40024 [97.5 92 94.005]");
        off.at.height += (double)rises[i] / 240;
        acd_nav nav = NAV(ACD_NAV_ONCE, point("crossroads"), off);
        assert_verdicts(&nav, "d");
        assert_int_equal(follow(&nav, NULL, NULL).outcome, ACD_ROUTE_NO_ROUTE);
    }
}

static void a_mended_way_to_a_portal_uses_it_once(void **state) {
    (void)state;
    acd_nav *mended;
    acd_nav nav =
        NAV(ACD_NAV_ONCE, point("cellar_cellar"),
            object(ACD_NODE_USE, "dungeon portal", 14, "town_portal"), point("dungeon_hall"));
    assert_int_equal(check(&nav, &mended).count, 1);
    size_t uses = 0;
    for (size_t i = 0; i < mended->count; i++)
        if (mended->nodes[i].id == 14)
            uses++;
    assert_int_equal(uses, 1);
    assert_verdicts(mended, "");
    acd_nav_free(mended);
}

static void an_object_out_of_reach_fails_the_run(void **state) {
    (void)state;
    acd_nav_node high = object(ACD_NODE_USE, "Lever", 0, "crossroads");
    high.object_at.height += 6.0 / 240;
    acd_nav nav = NAV(ACD_NAV_ONCE, point("cottage_outside"), high);
    assert_int_equal(follow(&nav, NULL, NULL).outcome, ACD_ROUTE_NO_ROUTE);
}

static void jumps_go_the_way_that_their_charge_says_and_pauses_take_their_time(void **state) {
    (void)state;
    const struct {
        double milliseconds;
        int east, north;
    } jumps[] = {{250.00003, 1, 0}, {4E-05, 0, 1}, {1000.00005, 0, -1}, {500, 1, 0}};
    for (size_t i = 0; i < sizeof jumps / sizeof *jumps; i++) {
        acd_nav nav =
            NAV(ACD_NAV_ONCE, point("crossroads"),
                {ACD_NODE_JUMP, .heading = 90, .flag = true, .milliseconds = jumps[i].milliseconds},
                {ACD_NODE_CHAT, .text = "landed"});
        acd_position start = place("crossroads");
        problem_list found = check(&nav, NULL);
        acd_vec3 way = acd_position_offset(&start, &found.items[0].position);
        assert_int_equal((way.x > 0.5f) - (way.x < -0.5f), jumps[i].east);
        assert_int_equal((way.y > 0.5f) - (way.y < -0.5f), jumps[i].north);
    }
    uint64_t ticks;
    follow(&NAV(ACD_NAV_ONCE, point("crossroads"), {ACD_NODE_PAUSE, .milliseconds = 1500}),
           "crossroads", &ticks);
    assert_in_range(ticks, 45, 52);
}

// Returns the way from the start to where the body is after the commands.
static acd_vec3 way_after(const char *first, const char *second) {
    acd_nav nav = NAV(ACD_NAV_ONCE, point("crossroads"), CHAT(first), CHAT(second), CHAT("landed"));
    acd_position start = place("crossroads");
    problem_list found = check(&nav, NULL);
    return acd_position_offset(&start, &found.items[found.count - 1].position);
}

static void chat_jumps_and_turns_are_done_as_their_plugins_do_them(void **state) {
    (void)state;
    const struct {
        const char *command;
        int east, north;
    } jumps[] = {{"/ub jumpsw 90 300", 1, 0},
                 {"/UB JumpWS 300 ", -1, 0},
                 {"/ub jumpsx 90 500", -1, 0},
                 {"/ub jumpsc 90 500", 0, -1},
                 {"/mt sjumpz 500", 0, -1},
                 {"/mt jumpw 90 300", 0, 0},
                 {"/vt jump 90 true 500 strafeleft", 0, 1},
                 {"/ub bct team /ub jumpsw 180 300", 0, -1},
                 {"/ub jump 90 1000", 0, 0},
                 {"/ub jumpw 90 3000", 0, 0},
                 {"/ub jumpw 360 300", 0, 0}};
    for (size_t i = 0; i < sizeof jumps / sizeof *jumps; i++) {
        acd_vec3 way = way_after("/ub face 270", jumps[i].command);
        assert_int_equal((way.x > 0.5f) - (way.x < -0.5f), jumps[i].east);
        assert_int_equal((way.y > 0.5f) - (way.y < -0.5f), jumps[i].north);
    }
    assert_true(way_after("/mt face 0", "/ub jumpsw 900").y >
                way_after("/mt face 0", "/ub jumpsw 300").y + 0.5f);
}

static void thinning_keeps_the_shape_and_every_leg_walks(void **state) {
    (void)state;
    // Round the cottage's corner in steps of a metre, with a pause half way along the first side.
    acd_nav_node nodes[64];
    size_t count = 0;
    for (int step = 0; step <= 28; step++) {
        acd_position at = place("0xA9B40025 [97 104 94.005]");
        at.origin.y += (float)(step < 14 ? step : 14);
        at.origin.x -= (float)(step < 14 ? 0 : step - 14);
        nodes[count++] = (acd_nav_node){.at = acd_map_point_of(&at)};
        if (step == 7)
            nodes[count++] = (acd_nav_node){ACD_NODE_PAUSE, .milliseconds = 10};
    }
    acd_nav *thinned, nav = {ACD_NAV_LINEAR, .count = count, .nodes = nodes};
    assert_verdicts(&nav, "");
    assert_ok(acd_nav_thin(world, &nav, NULL, 0, &thinned, NULL), NULL);
    assert_int_equal(thinned->count, 6); // The ends, the corner, and the pause with its two points.
    assert_verdicts(thinned, "");
    acd_nav_free(thinned);

    // However far the legs may stray, the way into a cellar keeps the points that it needs.
    acd_nav *planned;
    acd_position stops[] = {place("crossroads"), place("cellar_cellar")};
    assert_ok(acd_nav_plan(world, stops, 2, ACD_NAV_ONCE, NULL, &planned, NULL), NULL);
    assert_ok(acd_nav_thin(world, planned, NULL, 1000, &thinned, NULL), NULL);
    assert_in_range(thinned->count, 3, planned->count);
    assert_verdicts(thinned, "");
    acd_nav_free(thinned);
    acd_nav_free(planned);
}

static void a_plan_passes_each_place_in_turn(void **state) {
    (void)state;
    acd_position stops[] = {place("crossroads"), place("cellar_cellar"), place("dungeon_hall"),
                            place("highland")};
    const acd_player_options player = {.scene = scene};
    acd_nav *nav;
    acd_error error;
    assert_ok(acd_nav_plan(world, stops, 3, ACD_NAV_CIRCULAR, &player, &nav, &error), &error);
    assert_verdicts(nav, "");
    size_t passed = 0;
    for (size_t i = 0; i < nav->count && passed < 3; i++) {
        acd_map_point stop = acd_map_point_of(&stops[passed]), at = nav->nodes[i].at;
        if (hypot(hypot(at.east - stop.east, at.north - stop.north), at.height - stop.height) <
            0.3 / 240)
            passed++;
    }
    assert_int_equal(passed, 3);
    acd_nav_free(nav);
    assert_int_equal(acd_nav_plan(world, stops, 4, ACD_NAV_ONCE, &player, &nav, &error),
                     ACD_ERROR_BLOCKED);
    assert_contains(error.message, "from place 3 to place 4");
    assert_int_equal(acd_nav_plan(world, stops, 3, ACD_NAV_LINEAR, &player, &nav, &error),
                     ACD_ERROR_BLOCKED);
    assert_null(nav);
}

// As a plugin shows them, and as @gps does.
static void coordinates_with_a_height_and_a_bare_landblock_find_their_floor(void **state) {
    (void)state;
    const char *names[] = {"crossroads",    "cellar_cellar", "cottage_inside",
                           "house_balcony", "dungeon_hall",  "dungeon_pit_bottom"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        acd_position wanted = place(names[i]);
        acd_map_point p = acd_map_point_of(&wanted);
        char texts[2][160];
        snprintf(texts[0], sizeof texts[0], "%.5f%c, %.5f%c, %.2fZ", fabs(p.north),
                 p.north < 0 ? 'S' : 'N', fabs(p.east), p.east < 0 ? 'W' : 'E', p.height);
        snprintf(texts[1], sizeof texts[1],
                 "[Cell: 0x%04X | Offset: %f, %f, %f | Facing: 0, 0, 0, 1]", wanted.cell >> 16,
                 (double)wanted.origin.x, (double)wanted.origin.y, (double)wanted.origin.z);
        for (int k = 0; k < 2; k++) {
            acd_position found = place(texts[k]);
            assert_int_equal(found.cell, wanted.cell);
            assert_near(found.origin.z, wanted.origin.z, 1.2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exported_route_passes_its_check_and_arrives),
        cmocka_unit_test(a_leg_through_a_wall_is_named_and_mended_for_every_kind),
        cmocka_unit_test(a_point_in_mid_air_or_off_the_data_is_dropped),
        cmocka_unit_test(a_leg_after_a_recall_is_unchecked_and_the_rest_is_checked),
        cmocka_unit_test(speech_and_settings_excuse_no_leg),
        cmocka_unit_test(after_a_node_that_may_teleport_a_leg_is_checked_if_it_can_be_walked),
        cmocka_unit_test(standing_below_or_above_a_point_is_no_arrival),
        cmocka_unit_test(a_mended_way_to_a_portal_uses_it_once),
        cmocka_unit_test(an_object_out_of_reach_fails_the_run),
        cmocka_unit_test(jumps_go_the_way_that_their_charge_says_and_pauses_take_their_time),
        cmocka_unit_test(chat_jumps_and_turns_are_done_as_their_plugins_do_them),
        cmocka_unit_test(thinning_keeps_the_shape_and_every_leg_walks),
        cmocka_unit_test(a_plan_passes_each_place_in_turn),
        cmocka_unit_test(coordinates_with_a_height_and_a_bare_landblock_find_their_floor),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
