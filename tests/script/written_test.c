// What is written from a route works when it is run, and people's text stays text.
#include "nav/tally.h"
#include "support/scripts.h"

#include "base/buffer.h"

#include <string.h>

static char *script_of_route(play *p, const char *from, const char *to) {
    acd_error error;
    acd_route *route;
    char *text;
    play_place(p, from);
    acd_position goal = stage_location(&p->stage, to);
    assert_ok(acd_route_create(p->player, &goal, NULL, &route, &error), &error);
    assert_ok(acd_route_search(route, 0, &error), &error);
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
        cmocka_unit_test(a_script_carries_the_skills_unless_the_player_keeps_its_own),
        cmocka_unit_test(doors_of_any_name_are_used_and_stay_harmless),
        cmocka_unit_test(a_name_is_found_without_its_spaces_or_in_quotes),
        cmocka_unit_test(a_hash_in_speech_is_text_unless_it_stands_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
