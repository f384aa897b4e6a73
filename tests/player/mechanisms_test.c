// Offline, a database's objects do what they do on a server.
#include "support/quest.h"

#define AT_LEVER "at 0x01430111 [29.5 -60 0.005]\n"
#define BEFORE_IRON_DOOR "at 0x01430115 [40 -48 0.005]\n"
#define BEHIND_IRON_DOOR "at 0x01430115 [40 -52 0.005]\n"
#define BEFORE_GATE "at 0x01430109 [87.5 -20 -5.995]\n"
#define BEFORE_PORTAL "at 0xA9B40026 [97 122.5 94.005]\n"
#define RUN_INTO_PORTAL "to 0xA9B40026 [97 128 94.005]\n"

static void runs(play *p, const char *script) {
    acd_error error;
    assert_ok(play_script(p, script, &error), &error);
}

static void fails(play *p, const char *script, const char *cause) {
    acd_error error;
    assert_int_equal(play_script(p, script, &error), ACD_ERROR_BLOCKED);
    assert_contains(error.message, cause);
}

static void a_portal_takes_only_those_within_its_limits(void **state) {
    (void)state;
    static const struct {
        const char *patch, *with, *refusal;
    } rows[] = {
        {"", "with level 4\n", "needs level 5"},
        {"", "with level 5\n", NULL},
        {SET(int, 900001, 87, 9), "with level 10\n", "allows level 9 at most"},
        {SET(int, 900001, 87, 0), "with level 275\n", NULL},
        {SET(string, 900001, 37, 'Token'), "with level 5\n", "needs the flag Token"},
        {SET(string, 900001, 37, 'Token'), "with level 5\nwith flag tOKEN\n", NULL},
        {SET(int, 900001, 111, 0), "with level 5\n", "admits nobody"},
        {SET(int, 900001, 111, 9), "with level 5\n", "admits only player killers"},
        {SET(int, 900001, 111, 0x40), "with level 5\n", "admits only Olthoi"},
        {SET(int, 900001, 111, 0x3B6) SET(int, 900001, 26, 1), "with level 5\n", NULL},
        {SET(int, 900001, 93, 3092) SET(int, 900001, 16, 1), "with level 5\n", "cannot be used"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        play p = quest_open("mechanisms", rows[i].patch);
        play_place(&p, "crossroads");
        runs(&p, rows[i].with);
        runs(&p, BEFORE_PORTAL RUN_INTO_PORTAL);
        assert_int_equal(p.now.arrivals, rows[i].refusal ? 0 : 1);
        if (rows[i].refusal)
            fails(&p, "at town_portal\nuse Portal to the Old Vault\n", rows[i].refusal);
        play_close(&p);
    }
}

static void a_portal_may_need_a_use_or_a_touch(void **state) {
    (void)state;
    play p = quest_open("mechanisms", "");
    runs(&p, "at 0x0143010A [100 -23 -5.995]\nto 0x0143010A [103 -23 -5.995]\nexpect indoors\n"
             "use Mirror\nexpect outdoors\n");
    runs(&p, "wait 4\nat 0x0143011A [57 -40 0.005]\n");
    fails(&p, "use Trap\n", "nothing called");
    runs(&p, "to 0x0143011A [63 -40 0.005]\nexpect at dungeon_entrance\n");
    play_close(&p);
}

static void a_second_portal_waits_three_and_a_half_seconds(void **state) {
    (void)state;
    play p = quest_open("mechanisms", "");
    runs(&p, "with level 5\n" BEFORE_PORTAL RUN_INTO_PORTAL
             "to 0x0143010B [17.5 -7.5 0.005]\nexpect indoors\n");
    fails(&p, "wait 2.8\nuse Surface\n", "within 3.5 s");
    runs(&p, "wait 0.4\nuse Surface\nexpect outdoors\n");
    play_close(&p);
}

static void a_lock_yields_to_its_key_or_from_behind_and_locks_again(void **state) {
    (void)state;
    play p = quest_open("mechanisms", "");
    fails(&p, BEFORE_IRON_DOOR "with key other\nuse Iron Door\n",
          "0x70143001 (Iron Door) needs the key vaultkey");
    runs(&p,
         BEHIND_IRON_DOOR "use Iron Door\nexpect open Iron Door\nwait 29.9\nexpect open Iron Door\n"
                          "wait 3\nexpect closed Iron Door\n");
    fails(&p, BEFORE_IRON_DOOR "use\n", "needs the key");
    runs(&p, "with key VaultKey\nuse\nto 0x01430115 [40 -53 0.005]\n");
    play_close(&p);
}

static void a_lever_toggles_its_door_when_its_swing_is_over(void **state) {
    (void)state;
    play p = quest_open("mechanisms", "");
    fails(&p, BEFORE_GATE "use Gate\n", "opens only by the switch 0x70143002");
    runs(&p, AT_LEVER "use Lever\nwait 0.9\nexpect closed Gate\n"
                      "use Lever\nwait 0.1\nexpect open Gate\nwait 3\nexpect open Gate\n"
                      "use Lever\nwait 4\nexpect closed Gate\n");
    assert_int_equal(p.events[ACD_EVENT_DOOR_OPENED], 1);
    assert_int_equal(p.events[ACD_EVENT_DOOR_CLOSED], 1);
    fails(&p, "at 0x01430111 [32 -60 0.005]\nuse Lever\n", "out of reach");
    play_close(&p);
}

static void a_lever_rests_for_its_interval(void **state) {
    (void)state;
    play p = quest_open("mechanisms", SET(float, 900007, 11, 10));
    runs(&p, AT_LEVER "use Lever\nwait 5\nuse Lever\nwait 4\nexpect open Gate\n"
                      "wait 3\nuse Lever\nwait 4\nexpect closed Gate\n");
    play_close(&p);
}

// The links form a ring.
static void a_plate_works_a_lever_and_a_door_passes_that_on(void **state) {
    (void)state;
    play p = quest_open("mechanisms",
                        WEENIE(1, 24) SET(int, 1, 93, 12)
                            PUT(0x70143010, 1, "0x01430117, 50, -10, 0", FACING_NORTH)
                                LINK(0x70143002, 0x70143010)
                                    PUT(0x70143011, 900006, "0x0143010C, 20, -20, 0", FACING_NORTH)
                                        LINK(0x70143011, 0x70143005) LINK(0x70143005, 0x70143011));
    runs(&p, "at 0x01430117 [46 -10 0.005]\nto 0x01430117 [54 -10 0.005]\nwait 1.5\n");
    assert_true(quest_door_is_open(&p, GATE) && quest_door_is_open(&p, 0x70143011));
    play_close(&p);
}

static void doors_may_be_sealed_inert_or_open(void **state) {
    (void)state;
    play p = quest_open("mechanisms",
                        WEENIE(1, 19) PUT(0x70143005, 1, "0x01430109, 90, -20, -6", FACING_WEST));
    fails(&p, BEFORE_GATE "use w1\n", "is sealed");
    // It has no model, and yet shuts the whole corridor.
    runs(&p, "at 0x01430109 [86 -21.5 -5.995]\nexpect blocked 0x01430109 [94 -21.5 -5.995]\n");
    play_close(&p);
    p = quest_open("mechanisms", SET(int, 900006, 119, 0));
    runs(&p, AT_LEVER "use Lever\nwait 3\nexpect closed Gate\n");
    play_close(&p);
    p = quest_open("mechanisms", SET(bool, 900006, 34, True));
    runs(&p, AT_LEVER
         "expect open Gate\nuse Lever\nwait 4\nexpect closed Gate\nwait 28\nexpect open Gate\n");
    play_close(&p);
}

static void a_hotspot_hurts_in_each_cycle_unless_it_takes_no_health(void **state) {
    (void)state;
    static const struct {
        const char *patch;
        float harm;
    } rows[] = {{"", 60},
                {SET(int, 900008, 45, 256), 0},
                {SET(int, 900008, 44, -20), 0},
                {SET(bool, 900008, 55, False), 0}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        play p = quest_open("mechanisms", rows[i].patch);
        runs(&p, "at 0x01430107 [80.5 -27 -5.995]\nto 0x01430107 [80.5 -30 -5.995]\nwait 4.5\n"
                 "to 0x01430107 [80.5 -34 -5.995]\nwait 5\n");
        assert_near(p.now.harm, rows[i].harm, 0);
        assert_int_equal(p.events[ACD_EVENT_HURT], rows[i].harm / 20);
        play_close(&p);
    }
}

static void a_lifestone_saves_where_the_player_stands(void **state) {
    (void)state;
    play p = quest_open("mechanisms", "");
    fails(&p, "at 0xA9B40026 [99 121 94.005]\nrecall lifestone\n", "has no recall");
    runs(&p, "use Life Stone\nat dungeon_hall\nrecall /lifestone\nexpect at 0xA9B40026 [99 121 "
             "94.005]\n");
    fails(&p, "at crossroads\npress forward\nrecall lifestone\n", "did not teleport");
    play_close(&p);
}

static void a_scene_without_a_world_is_refused(void **state) {
    (void)state;
    play p = quest_open("mechanisms", "");
    acd_scene *bare;
    acd_player *player;
    acd_error error;
    const char *paths[] = {DEMO_DIR "/quest.sql"};
    assert_ok(acd_scene_read_files(NULL, paths, 1, NULL, NULL, &bare, &error), &error);
    acd_player_options options = {.scene = bare};
    assert_int_equal(acd_player_create(p.stage.world, &options, &player, &error),
                     ACD_ERROR_ARGUMENT);
    assert_contains(error.message, "without a world");
    assert_int_equal(acd_player_set_scene(p.player, bare, NULL), ACD_ERROR_ARGUMENT);
    // The player has kept its own.
    runs(&p, "with key vaultkey\n" BEFORE_IRON_DOOR "use\nwait 1\n");
    assert_true(quest_door_is_open(&p, IRON_DOOR));
    acd_scene_free(bare);
    play_close(&p);
}

static void another_scene_takes_over_with_its_doors_at_rest(void **state) {
    (void)state;
    play p = quest_open("mechanisms", "");
    runs(&p, "with key vaultkey\n" BEFORE_IRON_DOOR "use\nwait 1\n");
    assert_true(quest_door_is_open(&p, IRON_DOOR));
    acd_player_begin_clip(p.player);
    assert_ok(acd_player_set_scene(p.player, NULL, NULL), NULL);
    runs(&p, "to 0x01430115 [40 -52 0.005]\nto 0x01430115 [40 -48 0.005]\n");
    assert_ok(acd_player_set_scene(p.player, p.scene, NULL), NULL);
    assert_false(quest_door_is_open(&p, IRON_DOOR));
    assert_int_equal(play_script(&p, "to 0x01430115 [40 -52 0.005]\n", NULL), ACD_ERROR_BLOCKED);

    // The clip has the objects going and coming.
    acd_trace *clip;
    acd_replay *replay;
    acd_replay_state replayed;
    assert_ok(acd_player_end_clip(p.player, &clip, NULL), NULL);
    assert_ok(acd_replay_start(p.stage.world, clip, NULL, &replay, NULL), NULL);
    assert_ok(acd_replay_run(replay, UINT32_MAX, NULL), NULL);
    acd_replay_get_state(replay, &replayed);
    assert_true(replayed.compared && !replayed.differs);
    assert_true(same_place(&replayed.body.position, &p.now.body.position));
    acd_replay_free(replay);
    acd_trace_free(clip);
    assert_int_equal(acd_player_end_clip(p.player, &clip, NULL), ACD_ERROR_NOT_FOUND);
    play_close(&p);
}

static void an_object_is_explained_in_words(void **state) {
    (void)state;
    static const struct {
        uint32_t guid;
        const char *words;
    } rows[] = {{VAULT_PORTAL, "A portal to 0x0143010B [20 -10 0], indoors. It needs level 5."},
                {MIRROR, "A portal to 42.6N, 33.7E. It ignores a touch"},
                {IRON_DOOR, "It opens with the key vaultkey"},
                {GATE, "It is worked by the switch 0x70143002 (Lever)."},
                {LEVER, "It works the door 0x70143005 (Gate)."},
                {TRAP, "Players are not shown it."},
                {FIRE, "up to 20 health"}};
    play p = quest_open("mechanisms", "");
    char *text;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_ok(acd_scene_explain(p.scene, quest_id(&p, rows[i].guid), &text, NULL), NULL);
        assert_contains(text, rows[i].words);
        acd_free(text);
    }
    assert_int_equal(acd_scene_explain(p.scene, 0, &text, NULL), ACD_ERROR_NOT_FOUND);
    play_close(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_portal_takes_only_those_within_its_limits),
        cmocka_unit_test(a_portal_may_need_a_use_or_a_touch),
        cmocka_unit_test(a_second_portal_waits_three_and_a_half_seconds),
        cmocka_unit_test(a_lock_yields_to_its_key_or_from_behind_and_locks_again),
        cmocka_unit_test(a_lever_toggles_its_door_when_its_swing_is_over),
        cmocka_unit_test(a_lever_rests_for_its_interval),
        cmocka_unit_test(a_plate_works_a_lever_and_a_door_passes_that_on),
        cmocka_unit_test(doors_may_be_sealed_inert_or_open),
        cmocka_unit_test(a_hotspot_hurts_in_each_cycle_unless_it_takes_no_health),
        cmocka_unit_test(a_lifestone_saves_where_the_player_stands),
        cmocka_unit_test(a_scene_without_a_world_is_refused),
        cmocka_unit_test(another_scene_takes_over_with_its_doors_at_rest),
        cmocka_unit_test(an_object_is_explained_in_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
