// Reading and writing VTank routes.
#include "navtext/navfile.h"
#include "os/file.h"
#include "support/test.h"

#include <acdream/acdream.h>

#include <math.h>
#include <string.h>

// A slash stands for a line end, and a backslash for a slash.
static const char EVERY_TYPE[] = "uTank2 NAV 1.2/1/10/"
                                 "0/33.825/42.07125/0.391666666666667/0/"
                                 "1/-101.2/-48.4/2.08333134651184E-05/0/-2147483000/"
                                 "2/0/0/0/0/48/"
                                 "3/33.825/42.07125/0.391666666666667/0/1500/"
                                 "4/1/2/3/0/\\ub jumpsw 300  /"
                                 "5/1/2/3/0/2090184732/Caf\xE9 owner/"
                                 "6/1/2/3/0//14/True/33.6/42.0795833333333/0.39166666666666666/"
                                 "7/1/2/3/0/Town Crier/37/False/4/5/6/"
                                 "8/1/2/3/0/"
                                 "9/1/2/3/0/90/True/4E-05/";

static buffer with_line_ends(const char *text, const char *line_end) {
    buffer bytes = {0};
    for (; *text; text++)
        buffer_text(&bytes, *text == '/' ? line_end : (char[]){*text == '\\' ? '/' : *text, 0});
    return bytes;
}

static test_path scratch(const char *name) {
    return path_in(scratch_folder("navfile").text, name);
}

static acd_status read_text(const char *text, const char *line_end, acd_nav **nav,
                            acd_error *error) {
    buffer bytes = with_line_ends(text, line_end);
    assert_ok(acd_write_file(scratch("in.nav").text, bytes.bytes, bytes.size, error), error);
    buffer_free(&bytes);
    return acd_nav_read(scratch("in.nav").text, nav, error);
}

static void assert_file_is(const char *path, const char *text) {
    buffer wanted = with_line_ends(text, "\r\n"), written = {0};
    assert_int_equal(file_read(path, &written, NULL), ACD_OK);
    assert_string_equal(written.bytes, wanted.bytes);
    buffer_free(&wanted);
    buffer_free(&written);
}

static void assert_rewritten_as(const char *text, const char *line_end, const char *wanted) {
    acd_nav *nav;
    acd_error error;
    assert_ok(read_text(text, line_end, &nav, &error), &error);
    assert_ok(acd_nav_write(nav, scratch("out.nav").text, &error), &error);
    assert_file_is(scratch("out.nav").text, wanted);
    acd_nav_free(nav);
}

static void assert_refused(const char *text, const char *message) {
    acd_nav *nav;
    acd_error error;
    assert_int_equal(read_text(text, "\r\n", &nav, &error), ACD_ERROR_FORMAT);
    assert_null(nav);
    assert_contains(error.message, message);
}

static void every_node_type_comes_back_byte_for_byte(void **state) {
    (void)state;
    assert_rewritten_as(EVERY_TYPE, "\r\n", EVERY_TYPE);
    assert_rewritten_as(EVERY_TYPE, "\n", EVERY_TYPE);
    const char *follow = "uTank2 NAV 1.2/3/Some Leader/1342177281/", *empty = "uTank2 NAV 1.2/2/0/";
    assert_rewritten_as(follow, "\r\n", follow);
    assert_rewritten_as(empty, "\r\n", empty);
}

static void values_land_in_their_fields(void **state) {
    (void)state;
    acd_nav *nav;
    acd_error error;
    assert_ok(read_text(EVERY_TYPE, "\r\n", &nav, &error), &error);
    assert_int_equal(nav->kind, ACD_NAV_CIRCULAR);
    assert_int_equal(nav->count, 10);
    assert_near(nav->nodes[0].at.east, 33.825, 0);
    assert_int_equal((uint32_t)nav->nodes[1].id, 0x80000288);
    assert_near(nav->nodes[3].milliseconds, 1500, 0);
    assert_string_equal(nav->nodes[4].text, "/ub jumpsw 300  ");
    assert_near(nav->nodes[7].object_at.north, 5, 0);
    assert_near(nav->nodes[9].heading, 90, 0);
    assert_true(nav->nodes[9].flag);
    acd_nav_free(nav);
}

static void an_editors_habits_change_nothing(void **state) {
    (void)state;
    assert_rewritten_as("\xEF\xBB\xBFuTank2 NAV 1.2 /4/ 1/9/33,8251/1/2/0/90/true/250.00003//",
                        "\n", "uTank2 NAV 1.2/4/1/9/33.8251/1/2/0/90/True/250.00003/");
}

static void a_file_cut_at_any_line_names_that_line(void **state) {
    (void)state;
    char text[sizeof EVERY_TYPE], place[32];
    int line = 2;
    for (const char *end = strchr(EVERY_TYPE, '/'); end[1]; end = strchr(end + 1, '/'), line++) {
        snprintf(text, sizeof text, "%.*s", (int)(end - EVERY_TYPE + 1), EVERY_TYPE);
        snprintf(place, sizeof place, "in.nav:%d: ", line);
        assert_refused(text, place);
        assert_refused(text, "cut short");
    }
}

static void bad_values_name_their_line(void **state) {
    (void)state;
    assert_refused("", "in.nav:1: a VTank route begins with");
    assert_refused("uTank2 NAV 1.2/5/0/", "in.nav:2: the kind of route");
    assert_refused("uTank2 NAV 1.2/4/2/0/1/2/3/0/12/", "in.nav:9: node 2 of 2: the node type 12");
    assert_refused("uTank2 NAV 1.2/4/1/0/1/NaN/3/0/", "in.nav:6: node 1 of 1: the north-south");
    assert_refused("uTank2 NAV 1.2/4/1000000/0/1/2/3/0/", "in.nav:9: node 2 of 1000000");
    assert_refused("uTank2 NAV 1.2/4/1000001/", "in.nav:3: the number of nodes must be from 0 to");
    assert_refused("uTank2 NAV 1.2/4/1/3/1/2/3/0/1,500/", "nothing for thousands");
    assert_refused("uTank2 NAV 1.2/4/0/0/1/2/3/0/", "in.nav:4: \"0\" follows the end");
}

static void a_route_that_cannot_be_written_leaves_the_old_file(void **state) {
    (void)state;
    assert_rewritten_as(EVERY_TYPE, "\r\n", EVERY_TYPE);
    const acd_nav_node bad[] = {{.type = ACD_NODE_CHAT, .text = "two\nlines"},
                                {.type = ACD_NODE_POINT, .at = {NAN, 0, 0}},
                                {.type = (acd_node_type)10}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        acd_nav nav = {.kind = ACD_NAV_ONCE, .count = 1, .nodes = &bad[i]};
        assert_int_equal(acd_nav_write(&nav, scratch("out.nav").text, NULL), ACD_ERROR_ARGUMENT);
        assert_file_is(scratch("out.nav").text, EVERY_TYPE);
    }
}

static void map_points_find_their_floor_and_their_dungeon(void **state) {
    (void)state;
    acd_map_point known = acd_map_point_of(&(acd_position){0xA9B40019, {84, 7.1f, 94}, {.w = 1}});
    assert_near(known.east, 33.6, 1e-9);
    assert_near(known.north, 42.079583, 1e-6);
    acd_world *world;
    acd_view *view;
    acd_error error;
    assert_ok(acd_world_open(DEMO_DIR, NULL, &world, &error), &error);
    assert_ok(acd_view_create(world, &view, &error), &error);
    const char *name;
    for (size_t i = 0; (name = acd_world_place_name(world, i)); i++) {
        acd_position place, found;
        assert_ok(acd_parse_location(view, name, 0, &place, &error), &error);
        acd_map_point point = acd_map_point_of(&place);
        assert_ok(acd_locate_map_point(view, &point, 0, &found, &error), &error);
        acd_vec3 off = acd_position_offset(&place, &found);
        assert_near(fabsf(off.x) + fabsf(off.y) + fabsf(off.z), 0, 1e-4);
        if ((place.cell & 0xFFFF) >= 0x100)
            assert_int_equal(found.cell, place.cell);
    }
    acd_position found;
    assert_int_equal(acd_locate_map_point(view, &(acd_map_point){0, 0, 0}, 0, &found, NULL),
                     ACD_ERROR_NOT_FOUND);
    acd_view_free(view);
    acd_world_close(world);
}

static void a_name_is_exported_in_the_games_code_page(void **state) {
    (void)state;
    owned_nav *nav = nav_create(ACD_NAV_ONCE);
    assert_true(nav_add_in_code_page(nav, (acd_nav_node){.text = "Café €"}));
    assert_true(nav_add_in_code_page(nav, (acd_nav_node){.text = "Café 門"}));
    assert_string_equal(nav->shown.nodes[0].text, "Caf\xE9 \x80");
    assert_string_equal(nav->shown.nodes[1].text, "Café 門");
    acd_nav_free(&nav->shown);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_node_type_comes_back_byte_for_byte),
        cmocka_unit_test(a_name_is_exported_in_the_games_code_page),
        cmocka_unit_test(values_land_in_their_fields),
        cmocka_unit_test(an_editors_habits_change_nothing),
        cmocka_unit_test(a_file_cut_at_any_line_names_that_line),
        cmocka_unit_test(bad_values_name_their_line),
        cmocka_unit_test(a_route_that_cannot_be_written_leaves_the_old_file),
        cmocka_unit_test(map_points_find_their_floor_and_their_dungeon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
