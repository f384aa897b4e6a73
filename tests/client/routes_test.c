// Routes on a server: by the portals of a scene, saving a scene, and .nav files.
#include "client/rig.h"

#include <acdream/acdream.h>

#include <stdlib.h>
#include <string.h>

#define COTTAGE "0xA9B4012A [59.7 108.6 94.03]" // Behind the demo's door.

typedef struct {
    rig *rig;
    rig_client *client;
    acd_scene *served, *known;
} outing;

static acd_scene *scene_of(const rig *r, const char *text) {
    test_path path = path_in(scratch_folder("live_routes").text, "live_scene.json");
    acd_error error;
    acd_scene *scene;
    if (text)
        assert_ok(acd_write_file(path.text, text, strlen(text), &error), &error);
    assert_ok(acd_scene_read(r->world, text ? path.text : NULL, &scene, &error), &error);
    return scene;
}

// The server has the demo's scene. So has the client, for a NULL `known`.
static outing outing_begin(const char *known, network_faults network) {
    outing o = {.rig = rig_start((server_options){.network = network})};
    o.served = scene_of(o.rig, NULL);
    o.known = scene_of(o.rig, known);
    server_add_scene(o.rig->server, o.served);
    o.client = rig_enter(o.rig, "Walker");
    acd_live_set_scene(o.client->live, o.known);
    return o;
}

static void outing_end(outing *o) {
    assert_int_equal(live_state(o->client).corrections, 0);
    rig_finish(o->rig);
    acd_scene_free(o->served);
    acd_scene_free(o->known);
}

static void run_lines(outing *o, const char *text, acd_script_outcome expected) {
    rig_run_lines(o->rig, o->client, text, expected);
}

static void run_file(outing *o, const char *path, acd_script_outcome expected) {
    acd_script *script;
    acd_error error;
    assert_ok(acd_script_read(o->rig->view, path, NULL, &script, &error), &error);
    rig_run_script(o->rig, o->client, script, expected);
}

static void go_takes_the_portals_of_a_scene(void **state) {
    (void)state;
    const network_faults networks[] = {{0}, {.loss = 0.2f, .delay = 0.3f, .jitter = 0.15f}};
    for (int i = 0; i < 2; i++) {
        outing o = outing_begin(NULL, networks[i]);
        // The way back begins while portals still refuse the player.
        run_lines(&o,
                  "go dungeon_entrance\ngo " COTTAGE "\ngo dungeon_hall\nexpect at dungeon_hall\n"
                  "go town_portal\nexpect at dungeon_entrance",
                  ACD_SCRIPT_DONE);
        assert_int_equal(o.rig->server->totals.teleports, 5);
        outing_end(&o);
    }
}

#define FALSE_PORTAL "{\"at\": \"0xA9B40024 [97 88 94.01]\", \"to\": \"dungeon_entrance\"}"

static void a_portal_that_the_server_lacks_is_given_up(void **state) {
    (void)state;
    outing o = outing_begin("{\"portals\": [" FALSE_PORTAL "]}", (network_faults){0});
    run_lines(&o, "go dungeon_hall", ACD_SCRIPT_BLOCKED);
    outing_end(&o);
    o = outing_begin("{\"portals\": [" FALSE_PORTAL
                     ", {\"at\": \"town_portal\", \"to\": \"dungeon_entrance\"}]}",
                     (network_faults){0});
    run_lines(&o, "go dungeon_hall\nexpect at dungeon_hall", ACD_SCRIPT_DONE);
    outing_end(&o);
}

static acd_scene *exported(const outing *o) {
    char *text;
    assert_ok(acd_live_export_scene(o->client->live, &text, NULL), NULL);
    acd_scene *scene = scene_of(o->rig, text);
    acd_free(text);
    return scene;
}

static void assert_same_item(const acd_scene_item *got, const acd_scene_item *wanted) {
    assert_non_null(got);
    assert_string_equal(got->name, wanted->name);
    assert_int_equal(got->role, wanted->role);
    assert_int_equal(got->object.setup, wanted->object.setup);
    assert_int_equal(got->motion_table, wanted->motion_table);
    assert_int_equal(got->destination.cell, wanted->destination.cell);
    assert_near(distance_between(got->object.position, wanted->object.position), 0, 0);
    assert_near(distance_between(got->destination, wanted->destination), 0, 0.01);
}

static void a_scene_is_saved_with_the_doors_seen_and_the_portals_taken(void **state) {
    (void)state;
    outing o = outing_begin("{\"houses\": [{\"id\": \"0x7A9B4001\"}]}", (network_faults){0});
    run_lines(&o, "go dungeon_hall", ACD_SCRIPT_NO_ROUTE);
    run_lines(&o, "go town_portal\nuse dungeon portal\nteleport crossroads", ACD_SCRIPT_DONE);
    acd_scene *saved = exported(&o);
    assert_same_item(acd_scene_get(saved, 0), acd_scene_get(o.served, 0));
    assert_same_item(acd_scene_get(saved, 1), acd_scene_get(o.served, 2));
    assert_int_equal(acd_scene_get(saved, 2)->object.id, 0x7A9B4001);
    assert_null(acd_scene_get(saved, 3));
    assert_non_null(strstr(o.client->text.bytes, "leaves out 1 portal"));

    acd_live_set_scene(o.client->live, saved);
    run_lines(&o, "go dungeon_entrance\ngo 0x0143010B [17.5 -7.5 0.005]\nuse town portal",
              ACD_SCRIPT_DONE);
    acd_scene *again = exported(&o);
    for (size_t i = 0; i < 3; i++)
        assert_same_item(acd_scene_get(again, i), acd_scene_get(o.served, i));
    assert_null(acd_scene_get(again, 4));
    outing_end(&o);
    acd_scene_free(saved);
    acd_scene_free(again);
}

static void a_nav_file_is_followed_through_a_portal_and_a_door(void **state) {
    (void)state;
    outing o = outing_begin("{}", (network_faults){.delay = 0.1f});
    acd_position from = rig_place(o.rig, "dungeon_hall"), to = rig_place(o.rig, COTTAGE);
    acd_player *planner;
    acd_route *route;
    acd_nav *nav;
    test_path path = path_in(scratch_folder("live_routes").text, "live.nav");
    assert_ok(
        acd_player_create(o.rig->world, &(acd_player_options){.scene = o.served}, &planner, NULL),
        NULL);
    assert_ok(acd_player_place(planner, &from, 0, NULL), NULL);
    assert_ok(acd_route_create(planner, &to, NULL, &route, NULL), NULL);
    assert_ok(acd_route_search(route, 0, NULL), NULL);
    assert_ok(acd_nav_of_route(route, o.served, &nav, NULL), NULL);
    assert_ok(acd_nav_write(nav, path.text, NULL), NULL);
    rig_teleport(o.rig, o.client, from);
    run_file(&o, path.text, ACD_SCRIPT_DONE);
    assert_near(distance_between(player_state(o.client).body.position, to), 0, 0.6);
    acd_nav_free(nav);
    acd_route_free(route);
    acd_player_free(planner);
    outing_end(&o);
}

static void commands_and_old_portal_nodes_use_a_servers_objects(void **state) {
    (void)state;
    outing o = outing_begin("{}", (network_faults){.delay = 0.1f});
    acd_position by_portal = rig_place(o.rig, "0xA9B40026 [97 121 94.005]"),
                 inside = rig_place(o.rig, "dungeon_entrance");
    acd_map_point town = acd_map_point_of(&by_portal), dungeon = acd_map_point_of(&inside);
    acd_nav_node nodes[] = {{.at = town},
                            {ACD_NODE_VENDOR, 1, .text = "Nobody"},
                            {ACD_NODE_OLD_PORTAL, 1, town},
                            {.at = dungeon},
                            {ACD_NODE_CHAT, .text = "/ub usel Town Portal"},
                            {.at = town},
                            {ACD_NODE_CHAT, .text = "/ub closestportal"},
                            {.at = dungeon}};
    test_path path = path_in(scratch_folder("live_routes").text, "commands.af");
    assert_ok(acd_nav_write(&(acd_nav){ACD_NAV_ONCE, .count = 8, .nodes = nodes}, path.text, NULL),
              NULL);
    run_file(&o, path.text, ACD_SCRIPT_DONE);
    assert_int_equal(o.rig->server->totals.teleports, 3);
    assert_near(distance_between(player_state(o.client).body.position, inside), 0, 0.6);
    outing_end(&o);
}

static void a_use_that_never_gets_within_reach_fails(void **state) {
    (void)state;
    outing o = outing_begin("{}", (network_faults){0});
    acd_position cellar = rig_place(o.rig, "cellar_cellar");
    acd_nav_node nodes[] = {
        {.at = acd_map_point_of(&cellar)},
        {ACD_NODE_USE, 14, .object_at = acd_map_point_of(&cellar), .text = "dungeon portal"}};
    test_path path = path_in(scratch_folder("live_routes").text, "unreached.nav");
    assert_ok(acd_nav_write(&(acd_nav){ACD_NAV_ONCE, .count = 2, .nodes = nodes}, path.text, NULL),
              NULL);
    rig_teleport(o.rig, o.client, cellar);
    run_file(&o, path.text, ACD_SCRIPT_FAILED);
    assert_contains(o.client->text.bytes, "cannot get within reach");
    outing_end(&o);
}

static void a_walk_on_a_server_is_recorded_with_the_portal_and_the_door_that_it_met(void **state) {
    (void)state;
    outing o = {.rig = rig_start((server_options){.network.delay = 0.15f})};
    o.served = scene_of(o.rig, NULL);
    server_add_scene(o.rig->server, o.served);
    o.client = rig_connect(o.rig, (acd_live_options){.character = "Walker",
                                                     .create_character = true,
                                                     .record_ticks = ACD_RECORD_ALL});
    rig_await(o.rig, o.client, ACD_LIVE_PLAYING);
    run_lines(&o,
              "teleport cottage_outside\ngo " COTTAGE
              "\ngo town_portal\nuse dungeon portal\ngo dungeon_hall",
              ACD_SCRIPT_DONE);
    acd_nav *nav;
    acd_error error;
    assert_ok(acd_live_record_route(o.client->live, 0, &nav, &error), &error);
    buffer used = {0};
    for (size_t i = 0; i < nav->count; i++)
        if (nav->nodes[i].type == ACD_NODE_USE)
            buffer_format(&used, "%s;", nav->nodes[i].text);
    assert_string_equal(used.bytes, "front door;dungeon portal;");
    test_path path = path_in(scratch_folder("live_routes").text, "recorded.met");
    assert_ok(acd_nav_write(nav, path.text, &error), &error);
    rig_teleport(o.rig, o.client, rig_place(o.rig, "cottage_outside"));
    run_file(&o, path.text, ACD_SCRIPT_DONE);
    assert_near(
        distance_between(player_state(o.client).body.position, rig_place(o.rig, "dungeon_hall")), 0,
        0.6);
    buffer_free(&used);
    acd_nav_free(nav);
    outing_end(&o);
}

static void assert_follows_to(outing *o, const rig_client *follower, const char *lines) {
    run_lines(o, lines, ACD_SCRIPT_DONE);
    rig_run(o->rig, 15);
    assert_near(distance_between(player_state(follower).body.position,
                                 player_state(o->client).body.position),
                0, 3.5);
}

static void another_character_is_followed_round_walls_and_through_a_portal(void **state) {
    (void)state;
    outing o = outing_begin(NULL, (network_faults){0});
    rig_client *other = rig_enter(o.rig, "Follower");
    acd_nav nav = {ACD_NAV_FOLLOW, .target = "+Walker"};
    acd_nav_follower *follower;
    assert_int_equal(
        acd_nav_follower_create(&nav, &(acd_nav_options){.offline = true}, &follower, NULL),
        ACD_ERROR_ARGUMENT);
    assert_ok(acd_nav_follower_create(&nav, NULL, &follower, NULL), NULL);
    acd_player_set_pilot(other->player, acd_nav_follower_steer, follower);
    assert_follows_to(&o, other, "go cellar_cellar");
    assert_follows_to(&o, other, "go dungeon_hall");
    rig_teleport(o.rig, o.client, rig_place(o.rig, "highland"));
    rig_run(o.rig, 65);
    acd_nav_state end;
    acd_nav_follower_get_state(follower, &end);
    assert_contains(end.reason, "\"+Walker\" has been out of sight");
    acd_player_set_pilot(other->player, NULL, NULL);
    acd_nav_follower_free(follower);
    outing_end(&o);
}

static void a_death_on_the_way_is_no_arrival(void **state) {
    (void)state;
    outing o = outing_begin("{}", (network_faults){.delay = 0.15f});
    run_file(&o, FAULTS_DIR "/death-on-leg.nav", ACD_SCRIPT_DONE);
    assert_int_equal(o.rig->server->totals.teleports, 1);
    acd_position last = rig_place(o.rig, "0xA9B40027 [97 160 94.01]");
    assert_near(distance_between(player_state(o.client).body.position, last), 0, 0.3);
    run_lines(&o, "say @die\nto 0xA9B40024 [110 90 94.01]", ACD_SCRIPT_FAILED);
    outing_end(&o);
}

static void a_plugins_command_is_not_said_aloud_but_a_hash_is(void **state) {
    (void)state;
    outing o = outing_begin("{}", (network_faults){0});
    rig_client *other = rig_enter(o.rig, "Listener");
    run_file(&o, FAULTS_DIR "/leading-space.nav", ACD_SCRIPT_DONE);
    run_lines(&o, "say meet at portal #2 # a comment\nwait 1", ACD_SCRIPT_DONE);
    assert_contains(other->text.bytes, "meet at portal #2\n");
    assert_null(strstr(other->text.bytes, "/vt"));
    outing_end(&o);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(go_takes_the_portals_of_a_scene),
        cmocka_unit_test(a_portal_that_the_server_lacks_is_given_up),
        cmocka_unit_test(a_scene_is_saved_with_the_doors_seen_and_the_portals_taken),
        cmocka_unit_test(a_nav_file_is_followed_through_a_portal_and_a_door),
        cmocka_unit_test(commands_and_old_portal_nodes_use_a_servers_objects),
        cmocka_unit_test(a_use_that_never_gets_within_reach_fails),
        cmocka_unit_test(a_walk_on_a_server_is_recorded_with_the_portal_and_the_door_that_it_met),
        cmocka_unit_test(another_character_is_followed_round_walls_and_through_a_portal),
        cmocka_unit_test(a_death_on_the_way_is_no_arrival),
        cmocka_unit_test(a_plugins_command_is_not_said_aloud_but_a_hash_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
