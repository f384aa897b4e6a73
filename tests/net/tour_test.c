// The tour of `make demo`, by the script runner, against the test server.
#include "net/rig.h"
#include "shared/online.h"

#include <stdlib.h>

static server_totals run_script(char *text, network_faults network) {
    rig *r = rig_start((server_options){.network = network});
    acd_error error;
    acd_scene *scene;
    script tour;
    assert_ok(acd_scene_read(r->world, NULL, &scene, &error), &error);
    assert_ok(script_parse(r->view, text, "the script", &tour, &error), &error);
    server_add_scene(r->server, scene);
    rig_client *c = rig_enter(r, "Walker");
    online played = {.live = c->live};
    online_serve_scripts(&played);
    script_runner runner = {.script = &tour, .server = &played.for_scripts};
    acd_player_set_pilot(c->player, script_steer, &runner);
    for (double limit = r->now + 900; !runner.outcome && !c->status && r->now < limit;)
        rig_run(r, RIG_FRAME);
    if (runner.outcome != OUTCOME_DONE)
        fail_msg("seed %u: %s%s%s", network.seed, c->status ? c->error.message : runner.why.message,
                 c->text.bytes, r->log.bytes);
    rig_run(r, 20);
    // Those that cross a teleport on the way are not judged.
    assert_int_equal(live_state(c).echoes, r->server->totals.reports);

    assert_near(
        distance_between(rig_session(r, c)->player->is.position, player_state(c).body.position), 0,
        0.001);
    assert_int_equal(r->server->totals.arrivals, r->server->totals.teleports + 1);

    assert_null(strstr(c->text.bytes, "warning"));
    acd_live_log_off(c->live);
    rig_await(r, c, ACD_LIVE_CLOSED);
    assert_int_equal(c->status, ACD_OK);
    script_free(&tour);
    acd_scene_free(scene);
    server_totals totals = r->server->totals;
    rig_finish(r);
    return totals;
}

static void run_tour(network_faults network) {
    char *text;
    assert_int_equal(acd_read_text(DEMO_DIR "/tour.txt", &text, NULL), ACD_OK);
    server_totals totals = run_script(text, network);
    assert_true(totals.reports > 200 && totals.teleports >= 3 && totals.jumps >= 2);
}

static void a_planned_route_is_followed_through_a_door_and_after_a_portal(void **state) {
    (void)state;
    const char *lines = "go 0xA9B4012A [57.96 107.91 94.03]\nexpect open front door\n"
                        "go house_upstairs\ngo crossroads\nuse dungeon portal\ngo "
                        "dungeon_hall\nexpect at dungeon_hall\n";
    assert_int_equal(run_script(strdup(lines), (network_faults){0}).teleports, 1);
    assert_int_equal(
        run_script(strdup(lines), (network_faults){.loss = 0.2f, .delay = 0.3f}).teleports, 1);
}

static void the_tour_is_neither_rejected_nor_corrected(void **state) {
    (void)state;
    run_tour((network_faults){0});
}

static void the_same_with_loss_duplicates_reordering_and_delay(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 5; seed++)
        run_tour((network_faults){
            .loss = 0.2f, .duplicates = 0.2f, .delay = 0.3f, .jitter = 0.15f, .seed = seed});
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
    script errands;
    assert_ok(acd_scene_read(r->world, NULL, &scene, &error), &error);
    assert_ok(script_parse(r->view, memcpy(malloc(sizeof lines), lines, sizeof lines), "errands",
                           &errands, &error),
              &error);
    server_add_scene(r->server, scene);
    rig_client *c = rig_enter(r, "Walker");
    rig_run(r, 3);
    online played = {.live = c->live};
    online_serve_scripts(&played);
    script_runner runner = {.script = &errands, .server = &played.for_scripts};
    acd_player_set_pilot(c->player, script_steer, &runner);
    for (double limit = r->now + 200; !runner.outcome && !c->status && r->now < limit;)
        rig_run(r, RIG_FRAME);
    if (runner.outcome != OUTCOME_DONE)
        fail_msg("%s", runner.why.message);
    assert_int_equal(r->server->totals.teleports, 0);
    assert_int_equal(live_state(c).corrections, 0);
    script_free(&errands);
    acd_scene_free(scene);
    rig_finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planned_route_is_followed_through_a_door_and_after_a_portal),
        cmocka_unit_test(the_tour_is_neither_rejected_nor_corrected),
        cmocka_unit_test(the_same_with_loss_duplicates_reordering_and_delay),
        cmocka_unit_test(go_opens_a_servers_door_and_avoids_its_portal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
