// The tour of `make demo`, by the script runner, against the test server.
#include "client/rig.h"

#include <acdream/text.h>

#include <string.h>

static server_totals run_script(const char *text, network_faults network) {
    rig *r = rig_start((server_options){.network = network});
    acd_error error;
    acd_scene *scene;
    assert_ok(acd_scene_read(r->world, NULL, &scene, &error), &error);
    server_add_scene(r->server, scene);
    rig_client *c = rig_enter(r, "Walker");
    rig_run_lines(r, c, text, ACD_SCRIPT_DONE);
    rig_run(r, 20);
    // Those that cross a teleport on the way are not judged.
    assert_int_equal(live_state(c).echoes, r->server->totals.reports);

    assert_near(
        distance_between(rig_session(r, c)->player->is.position, player_state(c).body.position), 0,
        0.001);
    assert_int_equal(r->server->totals.arrivals, r->server->totals.teleports + 1);

    assert_int_equal(live_state(c).health.current, FULL_HEALTH);
    assert_null(strstr(c->text.bytes, "warning"));
    acd_live_log_off(c->live);
    rig_await(r, c, ACD_LIVE_CLOSED);
    assert_int_equal(c->status, ACD_OK);
    acd_scene_free(scene);
    server_totals totals = r->server->totals;
    rig_finish(r);
    return totals;
}

static void run_tour(network_faults network) {
    char *text;
    assert_int_equal(acd_read_text(DEMO_DIR "/tour.txt", &text, NULL), ACD_OK);
    server_totals totals = run_script(text, network);
    acd_free(text);
    // Of the reports that arrive together after a loss, only the last is taken.
    assert_true(totals.reports > (network.loss > 0 ? 100 : 200));
    assert_true(totals.teleports == 3 && totals.jumps == 2);
}

static void a_planned_route_is_followed_through_a_door_and_after_a_portal(void **state) {
    (void)state;
    const char *lines = "go 0xA9B4012A [57.96 107.91 94.03]\nexpect open front door\n"
                        "go house_upstairs\ngo crossroads\nuse dungeon portal\ngo "
                        "dungeon_hall\nexpect at dungeon_hall\n";
    assert_int_equal(run_script(lines, (network_faults){0}).teleports, 1);
    assert_int_equal(run_script(lines, (network_faults){.loss = 0.2f, .delay = 0.3f}).teleports, 1);
}

static void the_tour_is_neither_rejected_nor_corrected(void **state) {
    (void)state;
    run_tour((network_faults){0});
}

static void the_same_with_loss_duplicates_reordering_and_delay(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 10; seed++)
        run_tour((network_faults){
            .loss = 0.2f, .duplicates = 0.2f, .delay = 0.3f, .jitter = 0.15f, .seed = seed});
}

static void a_jump_off_the_cliff_kills_and_fails_the_script(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    rig_run_lines(r, c, "at cliff_top\npress forward\nwait 1\njump 0.3\nwait 5", ACD_SCRIPT_FAILED);
    assert_contains(c->error.message, "the character died");
    rig_finish(r);
}

static void go_opens_a_servers_door_and_avoids_its_portal(void **state) {
    (void)state;
    static const char lines[] =
        "go 0xA9B4012A [59.7 108.6 94.03]\nexpect indoors\n"
        "go 0xA9B40026 [97 120 94.01]\ngo 0xA9B40026 [97 131 94.01]\n"
        "go 0xA9B4001A [72.56 38.9 95.51]\nexpect at 0xA9B4001A [72.56 38.9 95.51]";
    rig *r = rig_start((server_options){.network = {.delay = 0.1f}});
    acd_error error;
    acd_scene *scene;
    assert_ok(acd_scene_read(r->world, NULL, &scene, &error), &error);
    server_add_scene(r->server, scene);
    rig_client *c = rig_enter(r, "Walker");
    rig_run(r, 3);
    rig_run_lines(r, c, lines, ACD_SCRIPT_DONE);
    assert_int_equal(r->server->totals.teleports, 0);
    assert_int_equal(live_state(c).corrections, 0);
    acd_scene_free(scene);
    rig_finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planned_route_is_followed_through_a_door_and_after_a_portal),
        cmocka_unit_test(the_tour_is_neither_rejected_nor_corrected),
        cmocka_unit_test(the_same_with_loss_duplicates_reordering_and_delay),
        cmocka_unit_test(a_jump_off_the_cliff_kills_and_fails_the_script),
        cmocka_unit_test(go_opens_a_servers_door_and_avoids_its_portal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
