// Travelling on a server: keys, levers, portals that refuse, recalls, gifts and death.
#include "client/client.h"
#include "client/rig.h"

#include <acdream/acdream.h>

#define BY_KEEPER "0x0143010A [100 -20 -5.995]"
#define BY_LEVER "0x01430111 [30 -60 0.005]"
#define BELOW_LEDGE "0xA9B40011 [61 20 94.01]"
#define ON_LEDGE "0xA9B40012 [61 34.5 95.21]"
#define VAULT_KEY_CLASS 900011
#define AERLINTHE "2041"
#define LIFESTONE_SENDING "1636"

static const network_faults NETWORKS[] = {
    {0}, {.loss = 0.2f, .delay = 0.3f, .jitter = 0.15f, .seed = 4}};

typedef struct {
    rig *rig;
    rig_client *client;
    acd_scene *scene;
    acd_traveller *character; // As the server has it.
} journey_rig;

// The client is told nothing of the character but by the server.
static journey_rig prepare(server_options options, uint32_t level) {
    journey_rig j = {0};
    assert_ok(acd_traveller_create(&j.character, NULL), NULL);
    acd_traveller_set_level(j.character, level);
    options.traveller = j.character;
    j.rig = rig_start(options);
    acd_error error;
    assert_ok(acd_scene_read(j.rig->world, DEMO_DIR "/quest.sql", &j.scene, &error), &error);
    server_add_scene(j.rig->server, j.scene);
    return j;
}

static void give_key(journey_rig *j, const char *code) {
    assert_ok(acd_traveller_add_key(j->character, code, NULL), NULL);
}

static void give_recall(journey_rig *j, const char *name, const char *loc) {
    acd_position to = rig_place(j->rig, loc);
    assert_ok(acd_traveller_add_recall(j->character, NULL, name, &to, NULL), NULL);
}

static void enter(journey_rig *j) {
    j->client = rig_enter(j->rig, "Walker");
    acd_live_set_scene(j->client->live, j->scene);
}

static void succeeds(journey_rig *j, const char *lines) {
    rig_run_lines(j->rig, j->client, lines, ACD_SCRIPT_DONE);
}

static void fails(journey_rig *j, const char *lines, acd_script_outcome outcome,
                  const char *reason) {
    rig_run_lines(j->rig, j->client, lines, outcome);
    assert_contains(j->client->error.message, reason);
}

static void finish(journey_rig *j) {
    assert_int_equal(live_state(j->client).corrections, 0);
    rig_finish(j->rig);
    acd_scene_free(j->scene);
    acd_traveller_free(j->character);
}

static void go_finishes_the_quest_by_trying_each_key(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(NETWORKS); i++) {
        journey_rig j = prepare((server_options){.network = NETWORKS[i]}, 5);
        give_key(&j, "cellarkey");
        give_key(&j, "vaultkey");
        enter(&j);
        succeeds(&j, "go " BY_KEEPER "\nexpect at " BY_KEEPER "\nuse Mirror\nexpect outdoors");
        // A server that gets several reports at once draws one line, which may cross the trap.
        assert_in_range(j.rig->server->totals.teleports, 2, NETWORKS[i].loss > 0 ? 3 : 2);
        assert_null(strstr(j.client->text.bytes, "does not fit"));
        // What it saw is saved, although the database has it too.
        char *saved;
        assert_ok(acd_live_export_scene(j.client->live, &saved, NULL), NULL);
        assert_contains(saved, "Iron Door");
        assert_contains(saved, "Portal to the Old Vault");
        acd_free(saved);
        finish(&j);
    }
}

static void the_planner_goes_by_the_characters_level_and_keys(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){0}, 4);
    enter(&j);
    assert_int_equal(j.client->player->traveller.level, 4);
    fails(&j, "use Portal to the Old Vault", ACD_SCRIPT_FAILED, "level is too low");
    session_send(rig_session(j.rig, j.client),
                 (message){.kind = MSG_UPDATE_INT, .stat.value = {INT_LEVEL, 5}});
    fails(&j, "teleport dungeon_hall\ngo " BY_LEVER, ACD_SCRIPT_NO_ROUTE, "needs the key");
    assert_int_equal(j.client->player->traveller.level, 5);
    finish(&j);
}

static void a_door_that_no_key_fits_ends_the_journey(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){0}, 5);
    give_key(&j, "cellarkey");
    enter(&j);
    fails(&j, "go " BY_LEVER, ACD_SCRIPT_BLOCKED, "none of the character's keys fits");
    fails(&j, "teleport 0x01430108 [86 -20 -5.995]\nuse Gate", ACD_SCRIPT_FAILED, "cannot be used");
    finish(&j);
}

static void carry(journey_rig *j, carried_item item) {
    character_add_item(rig_session(j->rig, j->client), item);
    rig_run(j->rig, 0.2);
}

static void keys_are_known_by_their_class_and_a_keyring_is_none(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){0}, 5);
    enter(&j);
    const acd_traveller *traveller = &j.client->player->traveller;
    const acd_traits vault_door = {.key = "vaultkey"}, other_door = {.key = "other"};
    carry(&j, (carried_item){0, "Keyring", NULL, ITEM_KEY, .target_type = ITEM_KEY});
    assert_false(traveller_has_key(traveller, &vault_door));
    carry(&j, (carried_item){0, "Vault Key", "vaultkey", ITEM_KEY, .class_id = VAULT_KEY_CLASS});
    assert_true(traveller_has_key(traveller, &vault_door));
    assert_false(traveller_has_key(traveller, &other_door));
    session *s = rig_session(j.rig, j.client);
    session_send(s, (message){.kind = MSG_REMOVE_ITEM, .guid = account_of(s)->items[1].guid});
    rig_run(j.rig, 0.2);
    assert_false(traveller_has_key(traveller, &vault_door));
    finish(&j);
}

static void an_item_that_only_looks_like_a_key_does_not_end_the_trying(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){0}, 5);
    enter(&j);
    carry(&j, (carried_item){0, "Broken Key", NULL, ITEM_KEY});
    carry(&j, (carried_item){0, "Key", "vaultkey", ITEM_KEY});
    succeeds(&j,
             "teleport 0x01430114 [40 -42 0.005]\nuse Iron Door\nwait 1\nexpect open Iron Door");
    finish(&j);
}

static void set_stamina(journey_rig *j, uint32_t stamina) {
    session_send(rig_session(j->rig, j->client),
                 (message){.kind = MSG_UPDATE_VITAL_LEVEL,
                           .stat.value = {.key = 2 * VITAL_STAMINA + 2, .current = stamina}});
}

static void a_route_rests_when_stamina_runs_out_before_a_jump(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){0}, 1);
    enter(&j);
    rig_teleport(j.rig, j.client, rig_place(j.rig, BELOW_LEDGE));
    acd_position goal = rig_place(j.rig, ON_LEDGE);
    acd_follower *follower;
    acd_follower_state now;
    assert_ok(acd_follower_create(&goal, NULL, &follower, NULL), NULL);
    acd_player_set_pilot(j.client->player, acd_follower_steer, follower);
    rig_run(j.rig, 0.1);
    set_stamina(&j, 0);
    rig_run(j.rig, 8);
    acd_follower_get_state(follower, &now);
    assert_int_equal(now.outcome, ACD_ROUTE_SEARCHING);
    assert_int_equal(j.rig->server->totals.jumps, 0);
    set_stamina(&j, 1);
    rig_run(j.rig, 10);
    acd_follower_get_state(follower, &now);
    assert_int_equal(now.outcome, ACD_ROUTE_ARRIVED);
    assert_int_equal(j.rig->server->totals.jumps, 1);
    acd_player_set_pilot(j.client->player, NULL, NULL);
    acd_follower_free(follower);
    finish(&j);
}

static void a_vtank_route_recalls_by_a_spell_and_by_a_command(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){0}, 1);
    give_recall(&j, AERLINTHE, "beach");
    enter(&j);
    acd_position start = rig_place(j.rig, "crossroads"), beach = rig_place(j.rig, "beach");
    acd_nav_node nodes[] = {{.at = acd_map_point_of(&start)},
                            {ACD_NODE_RECALL, 2041},
                            {.at = acd_map_point_of(&beach)},
                            {ACD_NODE_CHAT, .text = "/ls"},
                            {.at = acd_map_point_of(&start)}};
    test_path path = path_in(scratch_folder("live_travel").text, "recalls.nav");
    assert_ok(acd_nav_write(&(acd_nav){ACD_NAV_ONCE, .count = COUNT_OF(nodes), .nodes = nodes},
                            path.text, NULL),
              NULL);
    session *s = rig_session(j.rig, j.client);
    acd_script *script;
    s->fizzles = 1;
    assert_ok(acd_script_read(j.rig->view, path.text, NULL, &script, NULL), NULL);
    rig_run_script(j.rig, j.client, script, ACD_SCRIPT_DONE);
    assert_int_equal(j.rig->server->totals.teleports, 2);
    assert_int_equal(s->mode, MODE_PEACE);
    s->fizzles = 100;
    assert_ok(acd_script_read(j.rig->view, path.text, NULL, &script, NULL), NULL);
    rig_run_script(j.rig, j.client, script, ACD_SCRIPT_FAILED);
    assert_contains(j.client->error.message, "fizzled");
    finish(&j);
}

static void a_portal_that_refuses_makes_the_route_take_a_recall(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){0}, 5);
    give_recall(&j, "house", "dungeon_hall");
    enter(&j);
    acd_traveller_set_level(j.character, 1); // The client goes on believing that it is 5.
    succeeds(&j, "with recall mansion=dungeon_entrance\nwith recall house=dungeon_hall\ngo "
                 "dungeon_entrance\nexpect at dungeon_entrance");
    assert_contains(j.client->text.bytes, "level is too low");
    assert_contains(j.client->text.bytes, "You are in no allegiance.");
    finish(&j);
}

static void a_portal_that_is_used_straight_after_a_trip_is_waited_for(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(NETWORKS); i++) {
        journey_rig j = prepare((server_options){.network = NETWORKS[i]}, 5);
        enter(&j);
        succeeds(&j, "use Portal to the Old Vault\nuse Surface\nuse Portal to the Old "
                     "Vault\nexpect indoors");
        assert_int_equal(j.rig->server->totals.teleports, 3);
        finish(&j);
    }
}

static void a_lifestone_is_attuned_and_then_serves_routes(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){0}, 1);
    enter(&j);
    succeeds(&j, "use Life Stone\nteleport dungeon_hall\nsay /ls\nexpect outdoors\nteleport "
                 "beach\ngo crossroads");
    assert_int_equal(j.rig->server->totals.teleports, 4);
    fails(&j, "recall house", ACD_SCRIPT_FAILED, "You own no house.");
    fails(&j, "recall marketplace", ACD_SCRIPT_FAILED, "This world has no such place.");
    assert_ok(acd_player_recall(j.client->player, "lifestone", NULL), NULL);
    rig_hold(j.rig, j.client, ACD_KEY_FORWARD, 2);
    rig_run(j.rig, 13);
    assert_contains(j.client->text.bytes, "You have moved too far.");
    assert_false(live_state(j.client).is_using);
    finish(&j);
}

static void a_spell_is_cast_with_a_wand_until_it_does_not_fizzle(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(NETWORKS); i++) {
        journey_rig j = prepare((server_options){.network = NETWORKS[i]}, 1);
        give_recall(&j, AERLINTHE, "beach");
        give_recall(&j, LIFESTONE_SENDING, "highland");
        enter(&j);
        session *s = rig_session(j.rig, j.client);
        s->fizzles = 2;
        assert_non_null(traveller_recall(&j.client->player->traveller, NULL, AERLINTHE));
        succeeds(&j, "recall Aerlinthe Recall\nexpect at beach\nrecall " LIFESTONE_SENDING
                     "\nexpect at highland\ngo beach\nwait 3");
        assert_int_equal(j.rig->server->totals.teleports, 3);
        assert_int_equal(s->mode, MODE_PEACE);
        s->fizzles = 100;
        fails(&j, "recall " AERLINTHE, ACD_SCRIPT_FAILED, "fizzled");
        fails(&j, "recall Bur Recall", ACD_SCRIPT_FAILED, "does not know the spell");
        finish(&j);
    }
}

static void a_spell_straight_after_another_waits_for_the_change_of_mode(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){.network.delay = 0.2f}, 1);
    give_recall(&j, AERLINTHE, "beach");
    enter(&j);
    rig_session(j.rig, j.client)->fizzles = 6;
    fails(&j, "recall " AERLINTHE, ACD_SCRIPT_FAILED, "fizzled");
    succeeds(&j, "recall " AERLINTHE "\nexpect at beach");
    finish(&j);
}

static void nothing_is_cast_once_magic_mode_is_refused(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){0}, 1);
    give_recall(&j, AERLINTHE, "beach");
    enter(&j);
    session *s = rig_session(j.rig, j.client);
    account_of(s)->items[1].item_type = 0; // The wand.
    fails(&j, "recall " AERLINTHE, ACD_SCRIPT_FAILED, "magic mode");
    rig_run(j.rig, 1);
    assert_int_equal(s->last_mode_asked, MODE_PEACE);
    finish(&j);
}

static void the_academy_is_left_by_giving_its_token_back(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){.in_training = true}, 1);
    server_add(j.rig->server,
               &(thing_options){THING_CREATURE, "Jonathan", HUMAN_SETUP, HUMAN_MOTION_TABLE,
                                rig_place(j.rig, "0xA9B40025 97.5 104 94"),
                                rig_place(j.rig, "beach"), .gift = "Academy Exit Token"});
    enter(&j);
    fails(&j, "recall lifestone", ACD_SCRIPT_FAILED, "Training Academy");
    succeeds(&j, "use Jonathan\nsay /give Jonathan, Academy Exit Token\nwait 5\nexpect at "
                 "beach\nrecall lifestone");
    fails(&j, "teleport crossroads\nsay /give Jonathan, Academy Exit Token", ACD_SCRIPT_FAILED,
          "carries nothing called");
    finish(&j);
}

static void a_death_is_told_in_words_and_ends_a_script(void **state) {
    (void)state;
    journey_rig j = prepare((server_options){.unprivileged = true}, 1);
    enter(&j);
    double before = j.rig->now;
    fails(&j, "at beach", ACD_SCRIPT_FAILED, "needs a privileged account");
    assert_true(j.rig->now - before < 4);
    succeeds(&j, "say /die\nwait 5");
    play_kill(rig_session(j.rig, j.client));
    fails(&j, "wait 10", ACD_SCRIPT_FAILED, "the character died");
    assert_true(live_state(j.client).is_dead);
    rig_run(j.rig, 5);
    acd_live_state now = live_state(j.client);
    assert_true(!now.is_dead && now.deaths == 2 && now.health.current == 22 &&
                now.health.maximum == 30);
    acd_live_log_off(j.client->live);
    rig_await(j.rig, j.client, ACD_LIVE_CLOSED);
    assert_contains(j.client->text.bytes, "You have killed yourself.");
    assert_null(strstr(j.client->text.bytes, "0x"));
    finish(&j);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(go_finishes_the_quest_by_trying_each_key),
        cmocka_unit_test(the_planner_goes_by_the_characters_level_and_keys),
        cmocka_unit_test(a_door_that_no_key_fits_ends_the_journey),
        cmocka_unit_test(keys_are_known_by_their_class_and_a_keyring_is_none),
        cmocka_unit_test(an_item_that_only_looks_like_a_key_does_not_end_the_trying),
        cmocka_unit_test(a_route_rests_when_stamina_runs_out_before_a_jump),
        cmocka_unit_test(a_vtank_route_recalls_by_a_spell_and_by_a_command),
        cmocka_unit_test(a_portal_that_refuses_makes_the_route_take_a_recall),
        cmocka_unit_test(a_portal_that_is_used_straight_after_a_trip_is_waited_for),
        cmocka_unit_test(a_lifestone_is_attuned_and_then_serves_routes),
        cmocka_unit_test(a_spell_is_cast_with_a_wand_until_it_does_not_fizzle),
        cmocka_unit_test(a_spell_straight_after_another_waits_for_the_change_of_mode),
        cmocka_unit_test(nothing_is_cast_once_magic_mode_is_refused),
        cmocka_unit_test(the_academy_is_left_by_giving_its_token_back),
        cmocka_unit_test(a_death_is_told_in_words_and_ends_a_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
