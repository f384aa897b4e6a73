// The input is a script or a .nav file, which is then run for a moment, or a location, or rules.
#include "fuzz/text.h"

#include <acdream/acdream.h>

enum {
    SCRIPT,
    NAV,
    LOCATION,
    RULES,
    FORMAT_COUNT,

    MOST_TICKS = 24,
    SEARCH_SLICE = 4,
};

static acd_view *view;
static acd_scene *scene;

void prepare_target(void) {
    static const char *const locations[] = {
        "0xA9B40107 [108.5 82 94] 0.7 0 0 0.7",
        "@teleloc 0x0143010B 20 -10 0.005",
        "Your location is: 0xA9B40019 [84.000000 7.100000 94.005005] 1.000000 0.0 0.0 0.0",
        "42.1N, 33.6E",
        "33,6e 42,1n",
        "Old Well (42.42N, 33.66E, 0.39Z).",
        "@telexyz 2847146009 84 7.1 94 0 0 0 1",
        "[Cell: 0x0143 | Offset: 20, -10, 0 | Facing: 0, 0, 0, 1]",
        "Cottage_Outside"};
    EXPECT(acd_view_create(demo_world(), &view, NULL) == ACD_OK);
    EXPECT(acd_scene_read(demo_world(), NULL, &scene, NULL) == ACD_OK);
    add_file_seeds(SCRIPT, "at crossroads\n", DEMO_DIR "/tour.txt", 6, 30);
    add_text_seed(SCRIPT, "teleport dungeon_entrance\npress turn-left\njump 0.5\nwait 0.1\n"
                          "release turn-left\nexpect airborne\ngo 0x0143010F [30 -10 0]\nsay hi\n");
    add_text_seed(NAV, "uTank2 NAV 1.2\r\n1\r\n3\r\n0\r\n33.656\r\n42.444\r\n0.3917\r\n0\r\n"
                       "9\r\n1\r\n2\r\n3\r\n0\r\n90\r\nTrue\r\n40.00004\r\n"
                       "8\r\n33.66\r\n42.444\r\n0.3917\r\n0\r\n");
    add_text_seed(NAV,
                  "uTank2 NAV 1.2\n4\n8\n0\n33.656\n42.444\n0.3917\n0\n1\n1\n2\n3\n0\n-21\n"
                  "2\n0\n0\n0\n0\n48\n3\n1\n2\n3\n0\n15\n4\n1\n2\n3\n0\n/ub jumpsw 300\n"
                  "5\n1\n2\n3\n0\n209\nCaf\xE9\n6\n1\n2\n3\n0\nfront door\n14\nTrue\n33.6\n42\n"
                  "0.39\n7\n1\n2\n3\n0\nCrier\n37\nFalse\n4\n5\n6\n");
    add_text_seed(NAV, "uTank2 NAV 1.2\n3\nLeader\n1342177281\n");
    for (size_t i = 0; i < COUNT_OF(locations); i++)
        add_text_seed((uint8_t)(LOCATION + i % 2 * FORMAT_COUNT), locations[i]);
    add_text_seed(RULES, "ace,glide=1,gravity=5,default_step_up=2");
    add_text_seed(RULES, "arcade,jump_speed=12,air_steering=0.5,unstick=0");
}

static void run_script(const char *path) {
    acd_script *script;
    acd_error error;
    if (accepted(acd_script_read(view, path, NULL, &script, &error), &error) &&
        accepted(acd_script_check_offline(script, false, &error), &error)) {
        acd_player *player;
        acd_script_runner *runner;
        acd_script_state state = {ACD_SCRIPT_RUNNING};
        EXPECT(acd_player_create(demo_world(), &(acd_player_options){.scene = scene}, &player,
                                 NULL) == ACD_OK);
        EXPECT(acd_script_runner_create(script, &(acd_script_options){read_line}, &runner, NULL) ==
               ACD_OK);
        acd_player_set_pilot(player, acd_script_runner_steer, runner);
        for (int i = 0; i < MOST_TICKS && state.outcome == ACD_SCRIPT_RUNNING; i++) {
            play_ticks(player, NO_KEY, 1);
            acd_script_runner_get_state(runner, &state);
        }
        acd_script_runner_free(runner);
        acd_player_free(player);
    }
    acd_script_free(script);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
__typeof__(acd_route_search) __real_acd_route_search, __wrap_acd_route_search;

// A whole search may rightly take seconds, in which nothing more of the text is read.
acd_status __wrap_acd_route_search(acd_route *route, uint32_t work, acd_error *error) {
    (void)work;
    return __real_acd_route_search(route, SEARCH_SLICE, error);
}
// NOLINTEND(bugprone-reserved-identifier)

static void rewrite_nav(void) {
    acd_nav *nav, *again;
    acd_error error;
    if (!accepted(acd_nav_read("route.nav", &nav, &error), &error))
        return;
    EXPECT(acd_nav_write(nav, "route.nav", NULL) == ACD_OK);
    EXPECT(acd_nav_read("route.nav", &again, NULL) == ACD_OK && again->count == nav->count);
    acd_nav_free(again);
    acd_nav_free(nav);
    run_script("route.nav");
}

static void play_at(const char *location, uint32_t flags, const char *rules_text) {
    acd_position position;
    acd_rules rules;
    acd_player *player;
    acd_error error;
    char text[ACD_POSITION_TEXT];
    if (!accepted(acd_parse_location(view, location, flags, &position, &error), &error) ||
        !accepted(acd_parse_rules(rules_text, &rules, &error), &error))
        return;
    read_line(NULL, acd_format_loc(&position, text));
    read_line(NULL, acd_format_coordinates(&position, text));
    acd_player_options options = {.body.rules = &rules};
    EXPECT(acd_player_create(demo_world(), &options, &player, NULL) == ACD_OK);
    if (accepted(acd_player_place(player, &position, 0, &error), &error)) {
        acd_player_jump(player, 1);
        play_ticks(player, ACD_KEY_FORWARD, 4);
    }
    acd_player_free(player);
}

void run_input(const uint8_t *bytes, size_t size) {
    uint8_t options = serve_text(bytes, size);
    buffer argument = {0};
    buffer_add(&argument, size ? bytes + 1 : bytes, size ? size - 1 : 0);
    if (options % FORMAT_COUNT == SCRIPT)
        run_script("script.txt");
    else if (options % FORMAT_COUNT == NAV)
        rewrite_nav();
    else if (options % FORMAT_COUNT == LOCATION)
        play_at(argument.bytes, options & FORMAT_COUNT ? ACD_LOCATION_AS_WRITTEN : 0, "retail");
    else
        play_at("crossroads", 0, argument.bytes);
    buffer_free(&argument);
}
