// Portal space as a server and a scene drive it, and the scene's doors and houses.
#include "support/play.h"
#include "support/rows.h"

#include <stdio.h>

#define STARTED ACD_EVENT_TELEPORT_STARTED
#define ARRIVED ACD_EVENT_ARRIVED
#define FAILED ACD_EVENT_TELEPORT_FAILED

static void send_destination(play *p, uint16_t sequence, const char *location) {
    acd_position to = stage_location(&p->stage, location);
    acd_player_set_destination(p->player, sequence, &to);
}

static void check_arrival(play *p, uint16_t sequence, const char *location) {
    play_ticks(p, 10);
    assert_int_equal(p->now.phase, ACD_PHASE_ARRIVING);
    acd_player_reveal(p->player);
    play_ticks(p, 700);
    assert_int_equal(p->now.phase, ACD_PHASE_IN_WORLD);
    assert_int_equal(p->events[ARRIVED], 1);
    assert_int_equal(p->events[FAILED], 0);
    assert_int_equal(p->last[ARRIVED].id, sequence);
    assert_near(play_distance(p, location), 0, 0.01);
    p->events[ARRIVED] = 0;
}

static void a_trip_starts_with_its_sequence_number_and_arrives_once(void **state) {
    (void)state;
    play p = play_at("crossroads");
    acd_player_begin_teleport(p.player, 7);
    play_ticks(&p, 590); // The destination is late.
    assert_int_equal(p.now.phase, ACD_PHASE_WAITING);
    assert_true(p.events[STARTED] == 1 && p.last[STARTED].id == 7 && p.events[ARRIVED] == 0);
    send_destination(&p, 7, "dungeon_hall");
    check_arrival(&p, 7, "dungeon_hall");
    play_close(&p);
}

static void messages_may_come_twice_or_swapped(void **state) {
    (void)state;
    play p = play_at("crossroads");
    for (int i = 0; i < 2; i++)
        acd_player_begin_teleport(p.player, 1);
    for (int i = 0; i < 2; i++) {
        send_destination(&p, 1, "beach");
        play_ticks(&p, 2);
        acd_player_begin_teleport(p.player, 1);
    }
    check_arrival(&p, 1, "beach");
    send_destination(&p, 2, "beach"); // The very spot is a trip too.
    acd_player_begin_teleport(p.player, 2);
    send_destination(&p, 1, "highland"); // Stale.
    check_arrival(&p, 2, "beach");
    assert_int_equal(p.events[STARTED], 2);
    play_close(&p);
}

static void a_later_trip_overtakes_an_earlier_even_where_the_counter_wraps(void **state) {
    (void)state;
    play p = play_at("crossroads");
    acd_player_begin_teleport(p.player, 0xFFFF);
    acd_player_begin_teleport(p.player, 0);
    send_destination(&p, 0xFFFF, "highland");
    play_ticks(&p, 10);
    assert_int_equal(p.now.phase, ACD_PHASE_WAITING);
    send_destination(&p, 0, "beach");
    send_destination(&p, 1, "house_upstairs");
    check_arrival(&p, 1, "house_upstairs");
    play_close(&p);
}

static void a_destination_or_a_reveal_that_never_comes_fails_after_20_seconds(void **state) {
    (void)state;
    play p = play_at("crossroads");
    acd_player_begin_teleport(p.player, 3);
    assert_int_equal(play_until(&p, FAILED), 600);
    assert_contains(p.last[FAILED].message, "no destination came");
    assert_true(p.last[FAILED].id == 3 && p.now.phase == ACD_PHASE_IN_WORLD);
    assert_near(play_distance(&p, "crossroads"), 0, 0.01);
    send_destination(&p, 3, "beach"); // It is still followed.
    play_until(&p, ARRIVED);
    assert_int_equal(play_until(&p, FAILED), 600);
    assert_contains(p.now.last_failure, "did not reveal");
    assert_int_equal(p.now.phase, ACD_PHASE_IN_WORLD);
    play_close(&p);
}

static void a_missing_or_blocked_destination_leaves_the_player_where_it_was(void **state) {
    (void)state;
    static const struct {
        acd_position to;
        const char *cause;
    } rows[] = {{{0x11110001, .origin = {1, 1, 0}}, "no land there"},
                {{0x01430FFF, .origin = {1, 1, 0}}, "no such room"},
                {{0xC7A90025, .origin = {100, 100, 0}}, "is in open sea"},
                {{0xFFFFFFFF, .origin = {1, 1, 0}}, "no cell holds"},
                {{0xA9B40001, .origin = {NAN, 1e30f, 0}}, "not finite"}};
    for (int threaded = 0; threaded < 2; threaded++) {
        stage s = stage_open_with(DEMO_DIR, &(acd_world_options){.background_loading = threaded});
        play p = play_open(s, "retail", NULL, (acd_player_options){0});
        play_place(&p, "crossroads");
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            acd_player_teleport(p.player, &rows[i].to);
            play_until(&p, FAILED);
            assert_contains(p.last[FAILED].message, rows[i].cause);
            assert_int_equal(p.now.phase, ACD_PHASE_IN_WORLD);
            assert_near(play_distance(&p, "crossroads"), 0, 0.01);
        }
        assert_true(p.now.arrivals == 0 && p.now.failed_teleports == COUNT_OF(rows));
        play_close(&p);
    }
}

static void input_moves_nothing_in_portal_space_and_nothing_is_left_over(void **state) {
    (void)state;
    play p = play_at("crossroads");
    play_press(&p, ACD_KEY_FORWARD);
    play_press(&p, ACD_KEY_AUTORUN);
    acd_player_jump(p.player, 1);
    play_ticks(&p, 5);
    const acd_player_state before = p.now;
    acd_player_begin_teleport(p.player, 1);
    play_press(&p, ACD_KEY_LEFT);
    acd_player_face(p.player, 123);
    acd_player_jump(p.player, 1);
    play_ticks(&p, 30);
    assert_memory_equal(&p.now.body, &before.body, sizeof before.body);
    assert_int_equal(p.now.ticks, before.ticks);
    play_release(&p, ACD_KEY_FORWARD);
    play_release(&p, ACD_KEY_LEFT);
    send_destination(&p, 1, "cellar_cellar");
    check_arrival(&p, 1, "cellar_cellar");
    assert_near(acd_heading_of_rotation(p.now.body.position.rotation), 270, 0.001);
    assert_int_equal(p.now.airborne_ticks, before.airborne_ticks);
    play_close(&p);
}

static void a_first_trip_enters_the_world_after_the_least_time_with_a_key_still_held(void **state) {
    (void)state;
    play p =
        play_open(stage_open(DEMO_DIR), "retail", NULL, (acd_player_options){.portal_seconds = 2});
    acd_position to = stage_location(&p.stage, "crossroads");
    assert_int_equal(p.now.phase, ACD_PHASE_NOWHERE);
    play_press(&p, ACD_KEY_FORWARD);
    acd_player_teleport(p.player, &to);
    assert_int_equal(play_until(&p, ARRIVED), 60);
    assert_near(v3_length(acd_position_offset(&p.now.pose, &to)), 0, 0.01);
    play_ticks(&p, 10);
    assert_true(play_distance(&p, "crossroads") > 2);
    play_close(&p);
}

// ---- Scenes

static play with_scene(const char *scene, const char *location) {
    play p = play_open(stage_open(DEMO_DIR), "retail", scene, (acd_player_options){0});
    play_place(&p, location);
    return p;
}

static void walking_into_a_portal_teleports_but_arriving_in_one_does_not(void **state) {
    (void)state;
    play p = with_scene("{\"portals\": [{\"at\": \"town_portal\", \"to\": \"dungeon_entrance\"},"
                        " {\"at\": \"dungeon_entrance\", \"to\": \"crossroads\"}]}",
                        "0xA9B40026 [97 122 94.01]");
    play_press(&p, ACD_KEY_FORWARD);
    play_until(&p, ARRIVED);
    assert_int_equal(p.last[ACD_EVENT_TOUCHED].id, 1);
    assert_near(play_distance(&p, "dungeon_entrance"), 0, 0.01);
    play_ticks(&p, 10);
    assert_int_equal(p.events[STARTED], 1);
    acd_player_face(p.player, 180);
    play_until(&p, ARRIVED);
    assert_near(play_distance(&p, "crossroads"), 0, 0.01);
    play_close(&p);
}

static void a_portal_to_nowhere_fails_once_as_it_is_walked_through(void **state) {
    (void)state;
    play p = with_scene("{\"portals\": [{\"at\": \"town_portal\", \"to\": \"0x11110001 1 1 1\"}]}",
                        "0xA9B40026 [97 122 94.01]");
    play_press(&p, ACD_KEY_FORWARD);
    play_ticks(&p, 40);
    assert_int_equal(p.events[FAILED], 1);
    assert_true(p.now.body.position.origin.y > 128);
    play_close(&p);
}

static const char DOOR[] = "{\"doors\": [{\"name\": \"front\", \"at\": \"cottage_doorway\","
                           " \"setup\": \"0x02000004\", \"motion_table\": \"0x09000002\"}]}";

static acd_item_state door_of(const play *p) {
    acd_item_state door;
    assert_true(acd_player_get_item(p->player, 0, &door));
    return door;
}

static void a_door_blocks_until_it_is_used_and_then_swings(void **state) {
    (void)state;
    play p = with_scene(DOOR, "0xA9B4001D [81.6 100 94.01]");
    const acd_item_state closed = door_of(&p);
    assert_int_equal(acd_player_use(p.player, 1, NULL), ACD_ERROR_BLOCKED);
    assert_int_equal(acd_player_use(p.player, 2, NULL), ACD_ERROR_NOT_FOUND);
    play_press(&p, ACD_KEY_FORWARD);
    play_ticks(&p, 60);
    assert_true(p.now.body.position.origin.y < 105.5f && !closed.open);
    assert_int_equal(p.last[ACD_EVENT_TOUCHED].id, 1);
    assert_int_equal(acd_player_use(p.player, 0, NULL), ACD_OK);
    play_ticks(&p, 10);
    assert_int_equal(p.events[ACD_EVENT_DOOR_OPENED], 1);
    assert_true(door_of(&p).open && door_of(&p).frame != closed.frame);
    assert_int_equal(p.now.body.position.cell, 0xA9B40100);
    assert_in_range(play_until(&p, ACD_EVENT_DOOR_CLOSED), 890, 960); // By itself.
    play_close(&p);
}

static void a_door_turns_solid_again_only_when_it_is_clear(void **state) {
    (void)state;
    play p = with_scene(DOOR, "0xA9B4001D [81.6 104.5 94.01]");
    assert_int_equal(acd_player_use(p.player, 1, NULL), ACD_OK);
    play_place(&p, "cottage_doorway");
    assert_int_equal(acd_player_use(p.player, 1, NULL), ACD_OK);
    play_ticks(&p, 200);
    assert_true(door_of(&p).open);
    play_press(&p, ACD_KEY_FORWARD);
    assert_in_range(play_until(&p, ACD_EVENT_DOOR_CLOSED), 2, 5);
    acd_player_face(p.player, 180);
    play_ticks(&p, 60);
    assert_true(!door_of(&p).open && p.now.body.position.origin.y > 106.2f);
    play_close(&p);
}

static void a_creature_of_a_scene_stands_in_the_way_and_cannot_be_used(void **state) {
    (void)state;
    play p = with_scene("{\"creatures\": [{\"at\": \"town_portal\", \"setup\": \"0x02000001\"}]}",
                        "0xA9B40026 [97 122 94.01]");
    play_press(&p, ACD_KEY_FORWARD);
    play_ticks(&p, 60);
    assert_near(p.now.body.position.origin.y, 126 - 0.96 - 0.14, 0.14);
    assert_int_equal(acd_player_use(p.player, 0, NULL), ACD_ERROR_BLOCKED);
    play_close(&p);
}

static void sliding_along_an_object_touches_it_once(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    acd_object fence = {9, wb_box_model(w, v3(-9, 0, 0), v3(9, 1, 3)), ACD_STATE_HAS_MESH,
                        ACD_KIND_THING, .position = outdoors_at(108, 102, WB_GROUND, 0)};
    play p = play_open(stage_build(w, "portal"), "retail", NULL,
                       (acd_player_options){.body.skills = &(acd_skills){.run_rate = 1}});
    assert_int_equal(acd_player_put_object(p.player, &fence, NULL), ACD_OK);
    play_place(&p, "0xA9B40025 [100 101 20]");
    acd_player_face(p.player, 45);
    play_press(&p, ACD_KEY_FORWARD);
    play_ticks(&p, 60);
    assert_true(p.now.body.position.origin.x > 105);
    assert_int_equal(p.events[ACD_EVENT_TOUCHED], 1);
    play_close(&p);
}

static void a_house_is_open_unless_the_scene_names_it(void **state) {
    (void)state;
    for (int named = 0; named < 2; named++) {
        world_builder *w = wb_new_plain();
        wb_restrict(w, wb_house(w, v3(60, 60, WB_GROUND), 0) + 1, 0x7001);
        play p = play_open(stage_build(w, "portal"), "retail",
                           named ? "{\"houses\": [{\"id\": \"0x7001\"}]}" : "{}",
                           (acd_player_options){0});
        play_place(&p, "0xA9B40013 [60 53 20]");
        play_press(&p, ACD_KEY_FORWARD);
        play_ticks(&p, 30);
        assert_int_equal(id_is_room(p.now.body.position.cell), !named);
        play_close(&p);
    }
}

static void a_bad_scene_names_its_line_and_cause_and_nothing_is_loaded(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"{\"at\": \"crossroads\"}]}", "\"to\" must be there"},
        {"{\"at\": \"crosroads\", \"to\": \"beach\"}]}", "did you mean crossroads"},
        {"{\"at\": [1, 2, 3], \"to\": \"beach\"}]}", "\"at\" must be"},
        {"{\"at\": \"beach\", \"to\": \"beach\", \"setpu\": 1}]}", "did you mean \"setup\""},
        {"{\"at\": \"beach\", \"to\": \"beach\", \"to\": \"beach\"}]}", "given twice"},
        {"{\"at\": \"beach\", \"to\": \"beach\", \"scale\": 0}]}", "\"scale\" must be"},
        {"{\"at\": \"beach\", \"to\": \"beach\", \"setup\": \"0x0200FFFF\"}]}", "0x0200FFFF"},
        {"{\"at\": \"0x11110001 1 1 1\", \"to\": \"beach\"}]}", "no cell 0x11110001"},
        {"{\"at\": \"0x01430FFF 1 1 99\", \"to\": \"beach\"}]}", "no cell 0x01430FFF"},
        {"\"beach\"]}", "a portal must be"},
        {"], \"doors\": [{\"name\": \"back\", \"at\": \"beach\"}]}", "door \"back\": \"setup\""},
        {"], \"doors\": {}}", "must be a list"},
        {"], \"dors\": []}", "did you mean \"doors\""},
        {"{\"at\" \"beach\"}]}", ""}};
    stage s = stage_open(DEMO_DIR);
    test_path path = path_in(scratch_folder("portal").text, "bad.json");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char text[256];
        snprintf(text, sizeof text, "{\"portals\": [\n{\"at\": \"beach\", \"to\": \"beach\"},\n%s",
                 rows[i][0]);
        write_text(path.text, text);
        acd_error error;
        acd_scene *scene;
        assert_int_not_equal(acd_scene_read(s.world, path.text, &scene, &error), ACD_OK);
        assert_null(scene);
        assert_contains(error.message, "bad.json:3:");
        assert_contains(error.message, rows[i][1]);
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trip_starts_with_its_sequence_number_and_arrives_once),
        cmocka_unit_test(messages_may_come_twice_or_swapped),
        cmocka_unit_test(a_later_trip_overtakes_an_earlier_even_where_the_counter_wraps),
        cmocka_unit_test(a_destination_or_a_reveal_that_never_comes_fails_after_20_seconds),
        cmocka_unit_test(a_missing_or_blocked_destination_leaves_the_player_where_it_was),
        cmocka_unit_test(input_moves_nothing_in_portal_space_and_nothing_is_left_over),
        cmocka_unit_test(a_first_trip_enters_the_world_after_the_least_time_with_a_key_still_held),
        cmocka_unit_test(walking_into_a_portal_teleports_but_arriving_in_one_does_not),
        cmocka_unit_test(a_portal_to_nowhere_fails_once_as_it_is_walked_through),
        cmocka_unit_test(a_door_blocks_until_it_is_used_and_then_swings),
        cmocka_unit_test(a_door_turns_solid_again_only_when_it_is_clear),
        cmocka_unit_test(a_creature_of_a_scene_stands_in_the_way_and_cannot_be_used),
        cmocka_unit_test(sliding_along_an_object_touches_it_once),
        cmocka_unit_test(a_house_is_open_unless_the_scene_names_it),
        cmocka_unit_test(a_bad_scene_names_its_line_and_cause_and_nothing_is_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
