// Draws the panels for the docs: view_pictures FOLDER WIDTHxHEIGHT PORT. The test server is on
// PORT.
#include "driver.h"

#include "play/saving.h"

static const char *folder, *size, *port;
static game *const g = &driven.game;
static acd_error error;

#define OPEN(...) drive_open("--dat", "demo", "--size", size, __VA_ARGS__, NULL)

static void picture_of(const char *name) {
    char file[100];
    snprintf(file, sizeof file, "panel-%s%s.png", name, driven.height > 720 ? "-dense" : "");
    drive_wheel((ui_point){0, 0}, 0); // Takes the pointer off the panels.
    assert_ok(game_settle_panels(g, driven.width, driven.height, &error), &error);
    glDisable(GL_RASTERIZER_DISCARD);
    game_draw_settled(g, driven.width, driven.height);
    glEnable(GL_RASTERIZER_DISCARD);
    assert_ok(save_picture(&g->renderer->gpu.target, path_in(folder, file).text, &error), &error);
}

static void finding_the_way(void **state) {
    (void)state;
    OPEN("--scene", DEMO_DIR "/quest.sql", "--level", "5", "--key", "vaultkey", "--at",
         "0xA9B40025 [98 102 94]", "--panels", "radar,map,places", "--zoom", "6");
    drive_type("vault\n");
    drive_until("open it with the key");
    drive_seconds(1);
    drive_tap(SDL_SCANCODE_T, 0);
    drive_tap(SDL_SCANCODE_T, 0);
    picture_of("travel");
}

static void editing_a_route(void **state) {
    (void)state;
    static const char *const NODES[] = {"0xA9B4001D [95 99 94]",    "0xA9B4001D [88 97 94]",
                                        "0xA9B4001D [81.6 101 94]", "0xA9B4001D [81.6 118 94]",
                                        "0xA9B4001D [91 118 94]",   "0xA9B4001D [94 108 94]"};
    OPEN("--at", "0xA9B4001D [89 101 94]", "--edit", path_in(driver_home(), "patrol.nav").text,
         "--panels", "radar,map", "--zoom", "17", "--pitch", "-38", "--orbit", "-12");
    for (size_t i = 0; i < COUNT_OF(NODES); i++) {
        acd_position at = place_named(NODES[i]);
        route_editor_add(&g->editor, &at);
    }
    route_editor_choose(&g->editor, 3);
    drive_wheel(point_on_map(g->state.pose), 2);
    picture_of("route");
    acd_nav_write(route_editor_route(&g->editor), path_in(driver_home(), "round the town.nav").text,
                  NULL);
    drive_click("Save as");
    picture_of("files");
    drive_type("\n");
}

static void building(void **state) {
    (void)state;
    static const char FAULTS[] =
        "REPLACE INTO landblock_instance VALUES\n"
        "(0x70143008, 0, 900009, 0x01430119, 61, -9, 1.5, 1, 0, 0, 0, 0, NULL),\n"
        "(0x70143009, 0, 900003, 0x01430119, 64, -8.5, 0.005, 1, 0, 0, 0, 0, NULL),\n"
        "(0x7014300A, 0, 900009, 0x0143010A, 106, -20, -5.995, 1, 0, 0, 0, 0, NULL);\n";
    buffer sql = {0};
    test_path path = path_in(driver_home(), "vault.sql");
    assert_ok(file_read(DEMO_DIR "/quest.sql", &sql, &error), &error);
    buffer_text(&sql, FAULTS);
    assert_ok(acd_write_file(path.text, sql.bytes, sql.size, &error), &error);
    buffer_free(&sql);
    OPEN("--scene", path.text, "--at", "dungeon_entrance", "--panels", "radar,map,builder,hidden");
    drive_until("The audit finds");
    for (size_t i = 0; i < g->findings.report.faults && !is_on_screen("It belongs at"); i++)
        drive_tap(SDL_SCANCODE_PAGEDOWN, 0);
    picture_of("builder");
}

static void starting(void **state) {
    (void)state;
    OPEN("--panels", "radar,start");
    picture_of("start");
    OPEN("--panels", "radar,world,keys");
    drive_seconds(0.5);
    drive_wheel(point_on_map(g->state.pose), 7);
    picture_of("keys");
}

static void on_a_server(void **state) {
    (void)state;
    setenv("ACDREAM_TEST_PASS", "picture", true);
    OPEN("--live", "--port", port, "--user", size[0] == '1' ? "Ann" : "Cy", "--panels",
         "radar,log");
    drive_until("Health");
    drive_seconds(1);
    drive_tap(SDL_SCANCODE_RETURN, 0);
    drive_type("Well met. Which way is the vault?\n");
    drive_seconds(0.5);
    drive_tap(SDL_SCANCODE_T, 0);
    drive_tap(SDL_SCANCODE_RETURN, 0);
    drive_type("Grüße");
    picture_of("live");
}

int main(int count, char **words) {
    const struct CMUnitTest pictures[] = {
        cmocka_unit_test(finding_the_way), cmocka_unit_test(editing_a_route),
        cmocka_unit_test(building), cmocka_unit_test(starting), cmocka_unit_test(on_a_server)};
    if (count != 4)
        return 2;
    folder = words[1];
    size = words[2];
    port = words[3];
    driver_begin("view_pictures_home", true);
    glEnable(GL_RASTERIZER_DISCARD); // The frames between pictures need no pixels.
    int failed = cmocka_run_group_tests(pictures, NULL, NULL);
    drive_close();
    driver_end();
    return failed;
}
