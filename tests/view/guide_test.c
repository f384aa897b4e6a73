// Finding the way in the window, and its first run, by keys and mouse.
#include "driver.h"

#define QUEST "--dat", "demo", "--scene", DEMO_DIR "/quest.sql"
#define BEFORE_PORTAL "0xA9B40025 [97 116 94]"

static game *const g = &driven.game;

static float distance_to(const char *loc) {
    acd_position place = place_named(loc);
    return v3_length(position_offset(&g->state.body.position, &place));
}

static void the_quest_is_travelled_by_name_once_the_traveller_has_what_it_needs(void **state) {
    (void)state;
    drive_open(QUEST, NULL);
    acd_position start = g->state.body.position;
    drive_tap(SDL_SCANCODE_G, 0);
    drive_type("vault");
    assert_true(is_on_screen("2 places"));
    assert_true(same_place(&start, &g->state.body.position)); // The A did not step left.
    drive_type("\n");
    drive_until("Cannot get there");
    assert_true(is_on_screen("To Vault Keeper") && is_on_screen("needs level 5"));

    drive_click("Level");
    drive_tap(SDL_SCANCODE_A, KMOD_LCTRL);
    drive_type("5\n");
    drive_click("A key or a flag");
    drive_type("vaultkey");
    drive_click("Add key");
    drive_click("Travel");
    drive_until("to go");
    assert_true(is_on_screen("open it with the key vaultkey") &&
                is_on_screen("(Lever) and use it"));
    drive_seconds(15);
    assert_in_range(g->pilot.journey.step, 1, 3);
    assert_true(g->pilot.journey.seconds_done > 10);
    drive_until("Arrived at Vault Keeper");
    assert_true(distance_to("Vault Keeper") < 2);
}

static void a_search_takes_any_letters_and_coordinates_and_a_key_stops_the_journey(void **state) {
    (void)state;
    drive_open(QUEST, NULL);
    drive_click("Places");
    drive_type("Ærø ##%s");
    assert_string_equal(g->places.search.text, "Ærø ##%s");
    assert_true(is_on_screen("0 places"));
    drive_tap(SDL_SCANCODE_A, KMOD_LCTRL);
    drive_type("42.0N, 33.6E\n");
    drive_until("to go");
    drive_tap(SDL_SCANCODE_S, 0);
    assert_true(is_on_screen("Stopped"));
    assert_int_equal(g->pilot.task, TASK_NONE);
}

static void a_click_on_the_map_travels_there(void **state) {
    (void)state;
    drive_open(QUEST, "--level", "5", NULL);
    drive_tap(SDL_SCANCODE_F2, 0);
    drive_until("Life Stone");
    drive_wheel(point_on_map(g->state.pose), 2);
    assert_near(g->rig.zoom, USUAL_ZOOM, 0); // The wheel was the map's.
    drive_click_at(point_on_map(place_named("cottage_inside")));
    drive_until("Arrived at");
    assert_true(distance_to("cottage_inside") < 0.7f && id_is_room(g->state.body.position.cell));

    // A portal is entered, and the map follows to the floor there.
    drive_click_at(point_on_map(place_named("0xA9B40026 [97 126 94]")));
    drive_until("Arrived at Portal to the Old Vault");
    drive_seconds(1);
    assert_true(acd_map_get_floor(map_view_shown(&g->map), g->map.shown.viewport.floor)->dungeon);
    assert_true(is_on_screen("Surface") && !is_on_screen("Trap"));

    // The way to the land is back through the other.
    drive_click("World");
    drive_seconds(1);
    acd_position bank = place_named("slope_bank_foot");
    drive_wheel(point_on_map(bank), 9);
    drive_seconds(1);
    drive_click_at(point_on_map(bank));
    drive_until("Arrived at 4");
    assert_true(distance_to("slope_bank_foot") < 40); // A pixel of the whole was some 25 m.
}

static void an_object_is_selected_explained_and_used_from_afar(void **state) {
    (void)state;
    drive_open(QUEST, "--at", BEFORE_PORTAL, NULL);
    assert_true(is_on_screen("42.5N, 33.7E"));
    drive_click_at(point_in_world(place_named("0xA9B40026 [97 126 95.5]")));
    assert_true(is_on_screen("Portal to the Old Vault, 10 m away"));
    assert_true(is_on_screen("A portal to 0x0143010B") && is_on_screen("It needs level 5"));
    assert_int_equal(g->pilot.task, TASK_NONE);
    drive_tap(SDL_SCANCODE_ESCAPE, 0);

    // The lifestone is 4.5 m east and 5 m north, on a radar of 75 m and 65 pixels.
    ui_box radar = box_on_screen("Radar's canvas");
    drive_click_at((ui_point){radar.left + radar.width / 2 + 5, radar.top + radar.width / 2 - 3});
    assert_true(is_on_screen("Life Stone, 7 m away"));

    drive_tap(SDL_SCANCODE_F6, 0);
    drive_type("0x01430116 [40 -60 0.005]\n");
    drive_until("0x01430116");
    drive_seconds(3);
    drive_tap(SDL_SCANCODE_T, 0);
    assert_true(is_on_screen("Iron Door") && is_on_screen("It opens with the key vaultkey"));
    drive_tap(SDL_SCANCODE_T, 0);
    assert_true(is_on_screen("It works the door 0x70143005 (Gate)"));
    drive_click("Use");
    drive_seconds(6);
    acd_item_state gate;
    assert_true(acd_player_get_item(
        g->player, acd_scene_get_entry(g->scene, g->nearby.selected - 1)->activates[0] - 1, &gate));
    assert_true(gate.open);
}

static void a_camera_that_has_flown_out_of_a_dungeon_gets_back(void **state) {
    (void)state;
    drive_open("--at", "dungeon_hall", NULL);
    for (int by_tab = 0; by_tab < 2; by_tab++) {
        drive_tap(SDL_SCANCODE_TAB, 0);
        drive_key(SDL_SCANCODE_SPACE, 0, true);
        drive_seconds(2);
        drive_key(SDL_SCANCODE_SPACE, 0, false);
        assert_true(g->rig.eye.origin.z > 30);
        drive_tap(by_tab ? SDL_SCANCODE_TAB : SDL_SCANCODE_HOME, 0);
        assert_false(g->rig.is_flying);
        assert_true(g->rig.eye.origin.z < 5 && distance_to("dungeon_hall") < 0.1f);
    }
}

static void the_log_keeps_its_last_lines_and_scrolls(void **state) {
    (void)state;
    drive_open("--at", "dungeon_hall", NULL);
    g->notices.count = NOTICE_COUNT - 5; // So that the ring goes round.
    for (int i = 0; i < 20; i++)
        notices_add(&g->notices, "Line %d", i);
    drive_tap(SDL_SCANCODE_L, 0);
    ui_box last = box_on_screen("Line 19");
    assert_in_range(last.top, 660, 704);
    drive_wheel((ui_point){last.left + 9, last.top}, 1);
    notices_add(&g->notices, "Another");
    drive_frames(3);
    assert_true(box_on_screen("Line 19").top > last.top + 16);
}

// ---- The first run

static test_path install_game(const char *within) {
    test_path folder = path_in(driver_home(), within);
    folder_make(folder.text);
    const char *const names[] = {"client_portal.dat", "client_cell_1.dat"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        buffer bytes = {0};
        assert_ok(file_read(path_in(DEMO_DIR, names[i]).text, &bytes, NULL), NULL);
        assert_ok(
            acd_write_file(path_in(folder.text, names[i]).text, bytes.bytes, bytes.size, NULL),
            NULL);
        buffer_free(&bytes);
    }
    return folder;
}

static void a_first_run_offers_the_worlds_and_the_choice_is_remembered(void **state) {
    (void)state;
    drive_open(NULL);
    assert_true(is_on_screen("not in its usual places") && driven.context.demo.is_assumed);
    drive_click("Play offline");
    drive_open(NULL);
    assert_false(is_on_screen("Play offline"));

    test_path usual = install_game("ac"), other = install_game("elsewhere");
    drive_tap(SDL_SCANCODE_F10, 0);
    assert_true(is_on_screen(usual.text));
    drive_click("Another folder");
    drive_type(driver_home());
    drive_type("\n");
    assert_true(is_on_screen("does not hold client_portal.dat"));
    drive_drop(other.text);
    drive_click("Play offline");
    assert_string_equal(driven.context.folder, other.text);
    drive_open(NULL);
    assert_string_equal(driven.context.folder, other.text);
    assert_false(is_on_screen("Play offline"));

    // A place of the demo world still means that, and files that have gone are said to.
    drive_open("--at", "crossroads", NULL);
    assert_true(driven.context.demo.is_assumed);
    drive_close();
    file_remove(path_in(other.text, "client_portal.dat").text);
    drive_open(NULL);
    assert_true(is_on_screen("client_portal.dat") && is_on_screen("Play offline"));
}

static void a_login_that_fails_says_why_and_all_but_the_password_is_kept(void **state) {
    (void)state;
    drive_open("--dat", "demo", "--panels", "start", NULL);
    drive_click("The demo world");
    drive_click("Port (9000)");
    drive_type("none");
    drive_click("Account");
    drive_type("ann");
    drive_tap(SDL_SCANCODE_TAB, 0);
    drive_type("secret\n");
    assert_true(is_on_screen("the port must be from 1 to 65534"));
    assert_string_equal(g->start.choice.settings.account, "ann");
    assert_string_equal(g->start.choice.password, "");
    assert_non_null(g->player);

    drive_click("Password");
    drive_type("secret");
    drive_click("Play offline");
    char *kept;
    assert_ok(acd_read_text(path_in(driver_home(), "acdream/window.json").text, &kept, NULL), NULL);
    assert_contains(kept, "\"account\": \"ann\"");
    assert_null(strstr(kept, "secret"));
    acd_free(kept);
}

// The first picture is drawn before the world's size is known.
static void a_still_waits_for_the_worlds_map_at_its_own_scale(void **state) {
    (void)state;
    drive_open("--dat", "demo", NULL);
    game_wait_for_workers(g);
    g->map.is_open = g->map.shows_world = true;
    assert_int_equal(game_settle_panels(g, driven.width, driven.height, NULL), ACD_OK);
    ui_box canvas = box_on_screen("Map's canvas");
    acd_map_viewport wanted =
        map_view_fit(&g->map, &g->state.pose, (int)canvas.width, (int)canvas.height);
    assert_near(g->map.shown.viewport.scale, wanted.scale, 1e-6);
}

static int begin(void **state) {
    (void)state;
    driver_begin("view_guide_home", false);
    return 0;
}

static int end(void **state) {
    (void)state;
    drive_close();
    driver_end();
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quest_is_travelled_by_name_once_the_traveller_has_what_it_needs),
        cmocka_unit_test(a_search_takes_any_letters_and_coordinates_and_a_key_stops_the_journey),
        cmocka_unit_test(a_click_on_the_map_travels_there),
        cmocka_unit_test(an_object_is_selected_explained_and_used_from_afar),
        cmocka_unit_test(a_camera_that_has_flown_out_of_a_dungeon_gets_back),
        cmocka_unit_test(the_log_keeps_its_last_lines_and_scrolls),
        cmocka_unit_test(a_first_run_offers_the_worlds_and_the_choice_is_remembered),
        cmocka_unit_test(a_login_that_fails_says_why_and_all_but_the_password_is_kept),
        cmocka_unit_test(a_still_waits_for_the_worlds_map_at_its_own_scale),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
