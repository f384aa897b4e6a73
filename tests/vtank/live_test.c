// A meta with a chat jump, a lock, a lever, a portal and a recall, on the test server.
#include "client/rig.h"

#include <acdream/acdream.h>

#define LAST_POINT "0xA9B40025 [97 104 94.005]"

static test_path mended_meta(const rig *r, const acd_player_options *walker) {
    test_path path = path_in(scratch_folder("nav_live").text, "mended.met");
    acd_nav_file *file;
    acd_nav *mended;
    acd_error error;
    assert_ok(acd_nav_file_read(FAULTS_DIR "/vault.met", &file, &error), &error);
    assert_ok(acd_nav_check(r->world, acd_nav_file_get(file, 0)->nav, walker, NULL, NULL, &mended,
                            &error),
              &error);
    assert_ok(acd_nav_file_replace(file, 0, mended, &error), &error);
    assert_ok(acd_nav_file_write(file, path.text, &error), &error);
    acd_nav_free(mended);
    acd_nav_file_free(file);
    return path;
}

static void assert_recorded(const rig_client *c, const char *wanted) {
    acd_nav *nav;
    acd_error error;
    buffer texts = {0};
    assert_ok(acd_live_record_route(c->live, 0, &nav, &error), &error);
    for (size_t i = 0; i < nav->count; i++)
        if (nav->nodes[i].text && *nav->nodes[i].text)
            buffer_format(&texts, "%s;", nav->nodes[i].text);
    assert_string_equal(texts.bytes, wanted);
    buffer_free(&texts);
    acd_nav_free(nav);
}

static void follow_meta(bool knows_scene) {
    acd_traveller *character;
    acd_scene *scene;
    acd_script *script;
    acd_error error;
    assert_ok(acd_traveller_create(&character, NULL), NULL);
    acd_traveller_set_level(character, 5);
    assert_ok(acd_traveller_add_key(character, "vaultkey", NULL), NULL);
    rig *r = rig_start((server_options){.traveller = character, .network.delay = 0.1f});
    acd_position home = rig_place(r, "crossroads");
    assert_ok(acd_traveller_add_recall(character, NULL, "lifestone", &home, NULL), NULL);
    assert_ok(acd_scene_read(r->world, DEMO_DIR "/quest.sql", &scene, &error), &error);
    server_add_scene(r->server, scene);
    test_path path = mended_meta(r, &(acd_player_options){.scene = scene, .traveller = character});

    rig_client *c = rig_connect(r, (acd_live_options){.character = "Walker",
                                                      .create_character = true,
                                                      .record_ticks = ACD_RECORD_ALL});
    rig_await(r, c, ACD_LIVE_PLAYING);
    acd_live_set_scene(c->live, knows_scene ? scene : NULL);
    assert_ok(acd_script_read(r->view, path.text, NULL, &script, &error), &error);
    rig_run_script(r, c, script, ACD_SCRIPT_DONE);
    assert_near(distance_between(player_state(c).body.position, rig_place(r, LAST_POINT)), 0, 0.6);
    assert_int_equal(r->server->totals.teleports, 2);
    assert_int_equal(r->server->totals.jumps, 1);
    assert_int_equal(live_state(c).corrections, 0);
    if (knows_scene)
        assert_recorded(c, "Portal to the Old Vault;Iron Door;Lever;/ls;");
    rig_finish(r);
    acd_scene_free(scene);
    acd_traveller_free(character);
}

static void a_mended_meta_is_followed_without_a_scene(void **state) {
    (void)state;
    follow_meta(false);
}

static void with_a_scene_the_walk_is_also_recorded(void **state) {
    (void)state;
    follow_meta(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mended_meta_is_followed_without_a_scene),
        cmocka_unit_test(with_a_scene_the_walk_is_also_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
