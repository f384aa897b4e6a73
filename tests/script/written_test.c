// What is written from a route works when it is run, and people's text stays text.
#include "route/tally.h"
#include "support/scripts.h"

#include "base/buffer.h"

#include <string.h>

static acd_route *route_between(play *p, const char *from, const char *to) {
    acd_error error;
    acd_route *route;
    play_place(p, from);
    acd_position goal = stage_location(&p->stage, to);
    assert_ok(acd_route_create(p->player, &goal, NULL, &route, &error), &error);
    assert_ok(acd_route_search(route, 0, &error), &error);
    return route;
}

static char *script_of_route(play *p, const char *from, const char *to) {
    acd_error error;
    char *text;
    acd_route *route = route_between(p, from, to);
    assert_ok(acd_script_text_of_route(route, p->scene, &text, &error), &error);
    acd_route_free(route);
    return text;
}

static void routes_in_a_rough_world_arrive_as_scripts_and_as_nav_files(void **state) {
    (void)state;
    stage s = stage_open(ROUGH_DIR "/sound");
    trial_ground ground = {s.world, s.view, .random = 1, .write_routes = true};
    ground.body.skills = &(acd_skills){.run_skill = 350, .jump_skill = 300};
    tally sum = {0};
    survey(&ground, 0xABBC0000, 25, false, &sum);
    assert_true(sum.found >= 15);
    assert_int_equal(sum.unwritten, 0);
    stage_close(&s);
}

static void a_nav_file_is_planned_again_where_the_route_needs_the_walk_key(void **state) {
    (void)state;
    // Down a spiral stair; into a house over a landblock's border; and up to a ledge of rock.
    static const char *const ROUTES[][3] = {
        {ROUGH_DIR "/sound", "0x0593012C [166.92368 -213.09099 8.768065]",
         "0x05930134 [183.31476 -199.03046 9.622744]"},
        {ROUGH_DIR "/sound", "0xACBC0101 [-1.92815113 190.429993 84.0250015]",
         "0xACBC0101 [-2.6887579 189.135513 84.0250015]"},
        {ROUGH_DIR "/flawed", "0x87710016 [66.9215164 126.41098 74.1885223]",
         "0x87710025 [97.3219223 114.444633 56.2677269]"}};
    test_path path = path_in(scratch_folder("written").text, "way.nav");
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++) {
        play planner = play_open(stage_open(ROUTES[i][0]), "retail", "{}", (acd_player_options){0});
        play walker = play_open(stage_open(ROUTES[i][0]), "retail", "{}", (acd_player_options){0});
        acd_route *route = route_between(&planner, ROUTES[i][1], ROUTES[i][2]);
        acd_nav *nav;
        acd_error error;
        assert_ok(acd_nav_of_route(route, planner.scene, &nav, &error), &error);
        assert_ok(acd_nav_write(nav, path.text, &error), &error);
        assert_ok(play_file(&walker, path.text, &error), &error);
        assert_true(play_distance(&walker, ROUTES[i][2]) <= 0.4f); // 0.3 on the map.
        acd_nav_free(nav);
        acd_route_free(route);
        play_close(&planner);
        play_close(&walker);
    }
}

static void a_goal_that_is_moved_is_reported(void **state) {
    (void)state;
    play p = play_at("crossroads");
    acd_route_info info;
    acd_route *route = route_between(&p, "crossroads", "0xA9B40024 [97.5 90 99]");
    acd_route_get_info(route, &info);
    assert_near(info.goal_shift, 5, 0.01);
    acd_route_free(route);
    play_close(&p);
}

static void a_script_carries_the_skills_unless_the_player_keeps_its_own(void **state) {
    (void)state;
    acd_player_options strong = {.body.skills = &(acd_skills){.run_skill = 300, .jump_skill = 600}};
    play planner = play_open(stage_open(DEMO_DIR), "retail", "{}", strong);
    char *text = script_of_route(&planner, "crossroads", "0xA9B4001C [82.1644669 81.562973 99.86]");
    assert_contains(text, "with jump-skill 600\n");
    for (uint32_t kept = 0; kept <= ACD_WITH_JUMP; kept += ACD_WITH_JUMP) {
        play p = play_open(stage_open(DEMO_DIR), "retail", "{}", (acd_player_options){0});
        acd_script *script;
        assert_ok(acd_script_parse(p.stage.view, text, "route", &script, NULL), NULL);
        assert_int_equal(
            acd_script_run(script, p.player, &(acd_script_options){.kept = kept}, NULL),
            kept ? ACD_ERROR_BLOCKED : ACD_OK);
        acd_script_free(script);
        play_close(&p);
    }
    acd_free(text);
    play_close(&planner);
}

static void doors_of_any_name_are_used_and_stay_harmless(void **state) {
    (void)state;
    static const char *const NAMES[][2] = {
        {" door ", "other"},         {"Door", "Door"},
        {"\\u001b[2J", "\\u009b2J"}, {"gate #2", "a\\nteleport beach"},
        {"\\\"", "0x1 [1 1 1]"},     {"", "left,"}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        buffer scene = {0};
        for (int k = 0; k < 2; k++)
            buffer_format(&scene,
                          "%s{\"name\": \"%s\", \"setup\": \"0x02000004\", \"at\": "
                          "\"0x0143010F [30 %s 0.01] 0.707107 0 0 -0.707107\"}%s",
                          k ? ", " : "{\"doors\": [", NAMES[i][k], k ? "-9.05" : "-10.95",
                          k ? "]}" : "");
        play p = play_open(stage_open(DEMO_DIR), "retail", scene.bytes, (acd_player_options){0});
        char *text = script_of_route(&p, "dungeon_entrance", "dungeon_hall");
        assert_null(strpbrk(text, "\x1b\x9b"));
        acd_error error;
        assert_ok(play_script(&p, text, &error), &error);
        assert_int_equal(p.events[ACD_EVENT_DOOR_OPENED], 2);
        acd_free(text);
        buffer_free(&scene);
        play_close(&p);
    }
}

static void a_name_is_found_without_its_spaces_or_in_quotes(void **state) {
    (void)state;
    const char *scene = "{\"doors\": [{\"name\": \" door #1 \", \"at\": \"cottage_doorway\", "
                        "\"setup\": \"0x02000004\"}]}";
    play p = play_open(stage_open(DEMO_DIR), "retail", scene, (acd_player_options){0});
    acd_error error;
    assert_ok(play_script(&p,
                          "at cottage_outside\nexpect blocked cottage_inside\n"
                          "use \"door #1\" # the front one\nexpect open \" door #1 \"",
                          &error),
              &error);
    play_close(&p);
}

static void a_hash_in_speech_is_text_unless_it_stands_alone(void **state) {
    (void)state;
    play p = play_at("crossroads");
    acd_script *script;
    buffer notes = {0};
    assert_ok(acd_script_parse(p.stage.view,
                               "note meet at portal #2\nnote C# # a comment\nwait 0#this too\n"
                               "NOTE \"a # b\" #\n",
                               "test", &script, NULL),
              NULL);
    assert_ok(acd_script_run(script, p.player, &(acd_script_options){collect_note, &notes}, NULL),
              NULL);
    assert_string_equal(notes.bytes, "meet at portal #2\nC#\n\"a # b\"\n");
    buffer_free(&notes);
    acd_script_free(script);
    play_close(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_in_a_rough_world_arrive_as_scripts_and_as_nav_files),
        cmocka_unit_test(a_nav_file_is_planned_again_where_the_route_needs_the_walk_key),
        cmocka_unit_test(a_goal_that_is_moved_is_reported),
        cmocka_unit_test(a_script_carries_the_skills_unless_the_player_keeps_its_own),
        cmocka_unit_test(doors_of_any_name_are_used_and_stay_harmless),
        cmocka_unit_test(a_name_is_found_without_its_spaces_or_in_quotes),
        cmocka_unit_test(a_hash_in_speech_is_text_unless_it_stands_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
