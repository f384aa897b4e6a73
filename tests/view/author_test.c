// A builder and a route author at the window, by keys and mouse.
#include "driver.h"
#include "worlds/world_builder.h"

#define BEFORE_GATE "0x01430109 [86 -20 -5.995] 0.707107 0 0 -0.707107"
#define BY_COTTAGE "0xA9B4001D [81.6 96 94.005]" // Facing it.

static game *const g = &driven.game;
static acd_error error;

// The quest, with one piece in place of another.
static test_path write_quest(const char *old, const char *new) {
    char *text;
    assert_ok(acd_read_text(DEMO_DIR "/quest.sql", &text, &error), &error);
    const char *at = strstr(text, old);
    assert_non_null(at);
    buffer edited = {0};
    buffer_format(&edited, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    test_path path = path_in(driver_home(), "vault.sql");
    assert_ok(acd_write_file(path.text, edited.bytes, edited.size, &error), &error);
    buffer_free(&edited);
    acd_free(text);
    return path;
}

static void run_forward(double seconds) {
    drive_key(SDL_SCANCODE_W, 0, true);
    drive_seconds(seconds);
    drive_key(SDL_SCANCODE_W, 0, false);
    drive_seconds(0.5);
}

static void sql_that_is_saved_again_is_reloaded_in_place(void **state) {
    (void)state;
    test_path sql = write_quest("", "");
    drive_open("--dat", "demo", "--at", BEFORE_GATE, NULL);
    drive_click("Builder");
    drive_click("Open SQL");
    drive_type(sql.text);
    drive_type("\n");
    drive_until("Instances: 10, links: 1");
    drive_click("Hidden objects and links");
    assert_true(is_on_screen("Gate"));
    run_forward(2);
    acd_position stopped = g->state.body.position;
    assert_in_range(stopped.origin.x, 88, 89);

    write_quest("0x01430109, 90, -20, -6, 0.707107", "0x01430109, 90, -20 -6, 0.707107");
    drive_until("vault.sql:171");
    run_forward(1);
    assert_in_range(g->state.body.position.origin.x, 88, 89); // What was read last stays.

    stopped = g->state.body.position;
    write_quest("0x01430109, 90, -20, -6", "0x01430109, 94, -20, -6");
    drive_until("It reloads when saved");
    drive_seconds(1);
    assert_true(same_place(&stopped, &g->state.body.position));
    run_forward(2);
    assert_in_range(g->state.body.position.origin.x, 92, 93);
}

static void an_audits_faults_are_shown_where_they_are_until_they_are_mended(void **state) {
    (void)state;
    test_path sql = write_quest("102, -20, -5.995", "102, -20, -3.5");
    drive_open("--dat", "demo", "--scene", sql.text, "--panels", "builder", NULL);
    drive_until("The audit finds");
    assert_true(is_on_screen("1 fault,"));
    drive_tap(SDL_SCANCODE_PAGEDOWN, 0);
    drive_until("Fault 1");
    assert_true(is_on_screen("vault.sql:172") && is_on_screen("It belongs at 0x0143010A") &&
                g->rig.is_flying);
    acd_position keeper = place_named("0x0143010A [102 -20 -5]");
    assert_true(v3_length(position_offset(&g->rig.eye, &keeper)) < 7);
    assert_near(point_in_world(keeper).x, 640, 5);
    drive_until("Vault Keeper"); // The player has come, and with it the objects.

    write_quest("", "");
    drive_until("Loaded");
    drive_seconds(1);
    assert_true(is_on_screen("0 faults,"));
    drive_click("Back to the player");
    assert_false(g->rig.is_flying);
}

static void a_trap_is_shown_with_the_way_into_it(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_landblock(w, 0x01430000, 0);
    uint32_t ledge = wb_room(w, v3(0, 0, 0), v3(6, 6, 5));
    wb_join(w, ledge, wb_room(w, v3(6, 0, -4), v3(11, 6, 5)));
    test_path folder = scratch_folder("view_pit");
    wb_save(w, folder.text);
    drive_open("--dat", folder.text, "--at", "0x01430100 [1 1 0.01]", "--panels", "builder", NULL);
    drive_until("The audit finds");
    for (size_t i = 0; i < g->findings.report.findings.count && !is_on_screen("the body's way");
         i++)
        drive_click("Next");
    const shown_finding *trap = findings_chosen(&g->findings);
    assert_true(trap && trap->step_count > 2);
    assert_near(g->findings.report.steps.items[trap->first_step + trap->step_count - 1].origin.z,
                -4, 0.05);
    assert_true(v3_length(position_offset(&g->rig.eye, &trap->position)) < 8);
}

// ---- Routes

static void count_problem(void *count, const acd_nav_problem *problem) {
    (void)problem;
    ++*(size_t *)count;
}

// Returns how many nodes it has.
static size_t check_file(const char *path, size_t problems) {
    acd_nav *nav;
    size_t found = 0;
    assert_ok(acd_nav_read(path, &nav, &error), &error);
    assert_ok(acd_nav_check(g->world, nav, NULL, count_problem, &found, NULL, &error), &error);
    assert_int_equal(found, problems);
    size_t count = nav->count;
    acd_nav_free(nav);
    return count;
}

static size_t node_count(void) {
    return route_editor_route(&g->editor)->count;
}

static void control_click(ui_point point) {
    drive_key(SDL_SCANCODE_LCTRL, KMOD_LCTRL, true);
    drive_click_at(point);
    drive_key(SDL_SCANCODE_LCTRL, 0, false);
    drive_seconds(0.75);
}

static void a_route_is_recorded_edited_and_saved(void **state) {
    (void)state;
    drive_open("--dat", "demo", "--at", BY_COTTAGE, "--zoom", "12", "--pitch", "-35", NULL);
    drive_tap(SDL_SCANCODE_K, 0);
    run_forward(0.5);
    drive_click("Finish");
    drive_until("Every leg walks");
    assert_int_equal(node_count(), 2);

    // A node behind the cottage cannot be run to, but one beside it can.
    drive_click("Map");
    drive_seconds(1);
    control_click(point_on_map(place_named("0xA9B4001D [81.6 119 94]")));
    assert_true(is_on_screen("from node 2 to 3"));
    drive_click("Mend");
    drive_seconds(1);
    assert_true(is_on_screen("Every leg walks") && node_count() > 3);
    drive_tap(SDL_SCANCODE_Z, KMOD_LCTRL);
    drive_tap(SDL_SCANCODE_DELETE, 0);
    assert_int_equal(node_count(), 2);
    control_click(point_in_world(place_named("0xA9B4001D [84 101 94]")));
    assert_true(is_on_screen("Every leg walks") && node_count() == 3);

    acd_position moved = place_named("0xA9B4001D [78 98 94]");
    drive_drag(point_in_world(g->editor.proof.nodes.items[2].at), point_in_world(moved));
    drive_seconds(0.75);
    assert_near(v3_length(position_offset(&g->editor.proof.nodes.items[2].at, &moved)), 0, 0.2);
    drive_click("Undo");
    drive_click("Redo");

    test_path path = path_in(driver_home(), "walk.nav");
    drive_tap(SDL_SCANCODE_S, KMOD_LCTRL);
    drive_type(path_in(driver_home(), "walk\n").text);
    drive_seconds(0.75);
    assert_int_equal(check_file(path.text, 0), 3);
    assert_false(is_on_screen("not saved") || find_left_draft("").text[0]);
    drive_click("Run");
    drive_until("The route has been run, with 0 detours");
    assert_near(v3_length(position_offset(&g->state.body.position, &moved)), 0, 0.6);
}

static void closing_loses_neither_an_edit_nor_a_recording(void **state) {
    (void)state;
    test_path path = path_in(driver_home(), "patrol.met");
    drive_open("--dat", "demo", "--at", BY_COTTAGE, "--edit", path.text, NULL);
    drive_tap(SDL_SCANCODE_N, 0);
    drive_click("Save");
    drive_open("--dat", "demo", "--at", BY_COTTAGE, "--edit", path.text, NULL);
    drive_until("Every leg walks");
    drive_click("Add here");
    drive_seconds(0.75);
    assert_int_equal(check_file(find_left_draft("").text, 0), 2); // As a crash would leave it.
    drive_click("Record");
    run_forward(0.5);

    drive_open("--dat", "demo", "--panels", "route", NULL);
    assert_int_equal(check_file(path.text, 0), 1);
    drive_click("Recover");
    drive_until("not saved");
    assert_int_equal(node_count(), 4);

    // A file that the chooser is given is replaced only at the second asking.
    drive_click("Save as");
    drive_type("\n");
    assert_int_equal(check_file(path.text, 0), 1);
    drive_click("Replace it");
    drive_seconds(0.75);
    assert_int_equal(check_file(path.text, 0), 4);
    assert_string_equal(find_left_draft("").text, "");
}

#define RULES "STATE: {Default}\n\tIF: Always\n\t\tDO: EmbedNav b {b}\n"
#define ROUTES "NAV: a once\n\tpnt 33.6 42.1 0.39 ~~ mine\nNAV: b once\n\tpnt 33.61 42.1 0.39\n"

static test_path write_home(const char *name, const char *text) {
    test_path path = path_in(driver_home(), name);
    assert_ok(acd_write_file(path.text, text, strlen(text), &error), &error);
    return path;
}

// It begins as it did, and its last route has so many nodes.
static void check_meta(const char *path, const char *beginning, size_t nodes) {
    char *text;
    acd_nav *nav;
    assert_ok(acd_read_text(path, &text, &error), &error);
    assert_int_equal(strncmp(text, beginning, strlen(beginning)), 0);
    assert_ok(acd_nav_read_route(path, "b", &nav, &error), &error);
    assert_int_equal(nav->count, nodes);
    acd_nav_free(nav);
    acd_free(text);
}

static void a_meta_keeps_all_but_the_route_that_is_saved(void **state) {
    (void)state;
    test_path path = write_home("hunt.af", RULES ROUTES);
    drive_open("--dat", "demo", "--edit", path.text, "--route", "b", NULL);
    drive_until("2: b");
    drive_click("Add here");

    // An edit that is recovered goes back where it came from.
    drive_open("--dat", "demo", "--panels", "route", NULL);
    drive_click("Recover");
    drive_until("hunt.af, not saved");
    drive_click("Save");
    check_meta(path.text, RULES ROUTES, 2);

    // What another program has written meanwhile stays.
    write_home("hunt.af", "~~ newer\n" RULES ROUTES);
    drive_click("Add here");
    drive_click("Save");
    drive_type("\n");
    drive_click("Replace it");
    check_meta(path.text, "~~ newer\n" RULES ROUTES, 3);

    // A route from elsewhere is none of its routes.
    drive_click("New");
    drive_click("Add here");
    drive_click("Save");
    drive_type(path.text);
    drive_type("\n");
    drive_click("Replace it");
    assert_true(is_on_screen("hunt.af holds 2 routes"));
    check_meta(path.text, "~~ newer\n" RULES ROUTES, 3);
    drive_click("Undo");
}

static void each_draft_is_recovered_in_turn_from_the_latest(void **state) {
    (void)state;
    drive_open("--dat", "demo", "--panels", "route", NULL);
    for (int nodes = 1; nodes <= 2; nodes++) {
        for (int i = 0; i < nodes; i++)
            drive_click("Add here");
        drive_click("New");
    }
    drive_open("--dat", "demo", "--panels", "route", NULL);
    for (int nodes = 2; nodes >= 1; nodes--) {
        drive_click("Recover");
        drive_until("not saved");
        assert_int_equal(node_count(), nodes);
        drive_click("Save");
        drive_type(path_in(driver_home(), nodes == 1 ? "one\n" : "two\n").text);
        drive_seconds(0.75);
    }
    assert_string_equal(find_left_draft("").text, "");
}

#define FOLLOW " follow\n\tflw 50000001 {Leader}\n"

static void a_metas_routes_that_follow_are_passed_over(void **state) {
    (void)state;
    test_path path =
        write_home("follow.af", "NAV: f" FOLLOW ROUTES "NAV: g" FOLLOW "NAV: c once\n");
    drive_open("--dat", "demo", "--edit", path.text, NULL);
    const char *const routes[] = {"2: a", "3: b", "5: c", "2: a"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        drive_until(routes[i]);
        drive_click("Next route");
    }
    drive_until("3: b");
}

static void a_file_that_is_no_route_leaves_the_edits_alone(void **state) {
    (void)state;
    test_path path = path_in(driver_home(), "broken.nav");
    assert_ok(acd_write_file(path.text, "uTank2 NAV 1.2\n4\nmany\n", 22, &error), &error);
    drive_open("--dat", "demo", "--panels", "route", NULL);
    drive_click("Add here");
    drive_drop(path.text);
    drive_until("broken.nav:3");
    assert_int_equal(node_count(), 1);
    drive_click("Undo");
}

static int begin(void **state) {
    (void)state;
    driver_begin("view_author_home", false);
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
        cmocka_unit_test(sql_that_is_saved_again_is_reloaded_in_place),
        cmocka_unit_test(an_audits_faults_are_shown_where_they_are_until_they_are_mended),
        cmocka_unit_test(a_trap_is_shown_with_the_way_into_it),
        cmocka_unit_test(a_route_is_recorded_edited_and_saved),
        cmocka_unit_test(closing_loses_neither_an_edit_nor_a_recording),
        cmocka_unit_test(a_meta_keeps_all_but_the_route_that_is_saved),
        cmocka_unit_test(each_draft_is_recovered_in_turn_from_the_latest),
        cmocka_unit_test(a_metas_routes_that_follow_are_passed_over),
        cmocka_unit_test(a_file_that_is_no_route_leaves_the_edits_alone),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
