// Positions as players write them, and the grid that they lie in.
#include "format/loc.h"
#include "math/grid.h"
#include "support/test.h"

#include <acdream/text.h>

static acd_error error;

static acd_position loc(const char *text) {
    acd_position position;
    assert_ok(loc_parse(text, false, &position, &error), &error);
    return position;
}

static acd_position coordinates(const char *text) {
    acd_position position;
    assert_ok(loc_parse_coordinates(text, &position, &error), &error);
    return position;
}

static void every_pasted_form_of_a_loc_is_read(void **state) {
    (void)state;
    const char *forms[] = {
        "0xF70401AD [12.319900 -28.482000 0.000000] 1.000000 0.000000 0.000000 0.000000",
        "Your location is: 0xF70401AD [12.3199 -28.482 0] 1 0 0 0",
        "@teleloc 0xF70401AD [12.3199 -28.482 0.] 1. 0. 0. 0.",
        "/teleloc 0Xf70401ad   12.3199\t-28.482  0  1 0 0 0\r\n",
        "F70401AD 12.319900 -28.482000 0.000000",
        "0xF70401AD[12.3199, -28.482, 0]",
        "[12:30:01] You say, 0xF70401AD [ 12.3199 -28.482 0 ]",
    };
    const acd_position expected = {0xF70401AD, {12.3199f, -28.482f, 0}, {1, 0, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        acd_position position = loc(forms[i]);
        assert_memory_equal(&position, &expected, sizeof expected);
    }
}

static void a_loc_is_read_from_logs_chat_and_the_servers_commands(void **state) {
    (void)state;
    const char *forms[] = {
        "`0xA9B40019 [84 7.1 94] 0.6 0 0 -0.8`",
        "Location: 0xA9B40019 [84 7.1 94] 0.6 0 0 -0.8 - by the 2nd well, 3 m off.",
        "meet at 0xA9B40019 [84 7.1 94] 0.6 0 0 -0.8.",
        "/* @teleloc 0xA9B40019 [84 7.1 94] 0.6 0 0 -0.8*/;",
        ("couldn't spawn 0x7A9B4001:Door [412 - Door] at 0xA9B40019 [84 7.1 94] 0.6 0 0 -0.8 from "
         "generator 1154 - 0x7A9B4002:Linkable"),
        "0xA9B40000 [84 7.1 94] 0.6 0 0 -0.8",
        "@telexyz 2847146009 84 7.1 94 0 0 -0.8 0.6"};
    const acd_position clean = loc("0xA9B40019 [84 7.1 94] 0.6 0 0 -0.8");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        acd_position position = loc(forms[i]);
        assert_memory_equal(&position, &clean, sizeof clean);
    }
    acd_position gps =
        loc("Position: [Cell: 0xA9B4 | Offset: 84, 7.1, 94 | Facing: 0, 0, -0.8, 0.6]");
    assert_int_equal(gps.cell, 0xA9B40000 | LOC_ANY_CELL);
    gps.cell = clean.cell;
    assert_memory_equal(&gps, &clean, sizeof clean);
    assert_near(loc("0xA9B40019 [84 7.1 94] the old well").origin.z, 94, 0);
}

static void a_typed_rotation_is_normalised_unless_kept_as_written(void **state) {
    (void)state;
    const char *text = "0xA9B40143 [138 5.1 94.005] 0.71 0 0 -0.71";
    assert_near(loc(text).rotation.w, 0.70710678, 1e-7);
    assert_near(acd_heading_of_rotation(loc(text).rotation), 90, 1e-4);
    acd_position position;
    assert_ok(loc_parse(text, true, &position, &error), &error);
    assert_near(position.rotation.w, 0.71f, 0);
}

static void a_bad_loc_says_what_is_wrong(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"0xA9B40019 [84 7.1]", "by 2 numbers"},
        {"0xA9B40019 [84 7.1 94] 1 0", "by 5 numbers"},
        {"0xA9B40019 [84.5 7,100 94]", "use a point"},
        {"0xA9B4019 84 7 94", "only 7 digits"},
        {"21170003 84 7 94", "write 0x21170003 or 0x01430753"},
        {"0xA9B40019 [84 nan 94]", "\"nan\" is not a finite"},
        {"0xA9B40019 [84 1e40 94]", "not a finite"},
        {"0xA9B40019 [84 7 94] 0 0 0 0", "rotation is zero"},
        {"0xA9B40019 [84 7 94] 1 0 0 0 5", "\"5\" follows"},
        {"0xA9B40019 [84 7 94] l.0 0 0 0", "\"l.0\" is not"},
        {"0xA9B40019 [84 7 94] 1 0 0 0 to 0xA9B40019 [9 7 94]", "follows the position"},
        {"@telexyz 2847146009 84 7.1 94", "x y z w"},
        {"[Cell: 0xA9B4 | Offset: 84,5, 7,1, 94]", "points for decimals"},
        {"0xA9B40041 [84 7 94]", "not a cell id"},
        {"0xFFB40001 [84 7 94]", "not a cell id"}};
    acd_position position;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(loc_parse(cases[i][0], false, &position, &error), ACD_ERROR_FORMAT);
        assert_contains(error.message, cases[i][1]);
    }
    assert_int_equal(loc_parse("crossroads", false, &position, NULL), ACD_ERROR_NOT_FOUND);
}

static void a_loc_is_read_as_locales_spreadsheets_and_databases_give_it(void **state) {
    (void)state;
    const char *forms[] = {
        "0x0143010B [20,500000 -10,000000 0,005000] 1,000000 0,000000 0,000000 0,000000",
        "0x0143010B,20.5,-10,0.005",
        "rat;0x0143010b;20,5;-10;0,005;;",
        "\"0x0143010B\",\"20,5\",-10,\"0,005\"",
        "21168395\t20.5\t-10\t0.005",
        "20240131 0x0143010B (20.5, -10, 0.005)",
        "/* @teleloc 0x0143010B [20.5 -10 0.005] 1 0 0 0 */"};
    const acd_position clean = loc("0x0143010B [20.5 -10 0.005]");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        acd_position position = loc(forms[i]);
        assert_memory_equal(&position, &clean, sizeof clean);
    }
}

static void a_loc_is_written_as_the_game_does_or_exactly(void **state) {
    (void)state;
    const char *line =
        "0xA9B40143 [138.000000 5.100000 94.004997] 0.707107 0.000000 0.000000 -0.707107";
    acd_position position = loc(line), again;
    char text[ACD_POSITION_TEXT];
    assert_string_equal(acd_format_loc(&position, text), line);
    buffer exact = {0};
    loc_write_exact(&exact, &position);
    assert_ok(loc_parse(exact.bytes, true, &again, &error), &error);
    assert_memory_equal(&again, &position, sizeof position);
    buffer_free(&exact);
}

static void map_coordinates_name_the_middle_of_a_cell(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t cell;
        float x, y;
    } cases[] = {{"42.1N, 33.6E", 0xA9B40019, 84, 12},
                 {"0.0N, 0.0E", 0x7F7F001C, 84, 84},
                 {"101.9S, 101.9W", 0x00000001, 12, 12},
                 {"102.0N, 102.0E", 0xFEFE0040, 180, 180}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        acd_position position = coordinates(cases[i].text);
        assert_int_equal(position.cell, cases[i].cell);
        assert_near(position.origin.x, cases[i].x, 0);
        assert_near(position.origin.y, cases[i].y, 0);
        char text[ACD_POSITION_TEXT];
        assert_string_equal(acd_format_coordinates(&position, text), cases[i].text);
    }
}

static void map_coordinates_are_read_in_every_form(void **state) {
    (void)state;
    const char *forms[] = {"42.079583N, 33.6E",        "42.079583n,33.6e",
                           "42.079583N 33.60E",        " 42.079583 N , 33.6 E ",
                           "/tele 42.079583N, 33.6E",  "@tele Bob 42.079583n33.6e",
                           "33.6e42.079583n",          "Old Well 2 (42.079583N, 33.6E).",
                           "42,079583N, 33,60E, 0,39Z"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        acd_position position = coordinates(forms[i]);
        assert_int_equal(position.cell, 0xA9B40019);
        assert_near(position.origin.x, 84, 0);
        assert_near(position.origin.y, 7.1, 1e-4);
    }
    assert_near(coordinates("42.08N, 33.60E, 0.39Z").origin.z, 93.6, 1e-4);
    assert_near(coordinates("42.08N 33.60E -0.05Z").origin.z, -12, 1e-4);
    assert_int_equal(coordinates("0n0w").cell, 0x7F7F001C);
    acd_position position;
    assert_int_equal(loc_parse_coordinates("1N, 2E to 3N, 4E", &position, NULL), ACD_ERROR_FORMAT);
    assert_int_equal(loc_parse_coordinates("4 north 3 east", &position, NULL), ACD_ERROR_NOT_FOUND);
    assert_int_equal(loc_parse_coordinates("102.1N, 0E", &position, &error), ACD_ERROR_FORMAT);
    assert_contains(error.message, "off the map");
    assert_int_equal(loc_parse_coordinates("42.1N", &position, NULL), ACD_ERROR_NOT_FOUND);
    assert_int_equal(loc_parse_coordinates("-4N, 3E", &position, NULL), ACD_ERROR_NOT_FOUND);
}

static void a_point_beyond_its_landblock_moves_to_the_next(void **state) {
    (void)state;
    acd_position before = loc("0xA9B40019 [-1 200 5]"), after = before;
    assert_true(position_rebase(&after));
    assert_int_equal(after.cell, 0xA8B50039);
    assert_true(v3_equal(after.origin, v3(191, 8, 5)));
    assert_true(v3_equal(acd_position_offset(&before, &after), v3(0, 0, 0)));
    acd_position nearly = loc("0x00000001 [-0.0001 1 0]"), off = loc("0x00000001 [-1 1 0]");
    assert_true(position_rebase(&nearly));
    assert_near(nearly.origin.x, 0, 0);
    assert_false(position_rebase(&off));
}

static void headings_run_clockwise_from_north(void **state) {
    (void)state;
    for (int heading = 0; heading < 360; heading += 15) {
        quat rotation = acd_rotation_of_heading((float)heading);
        assert_near(acd_heading_of_rotation(rotation), heading, 1e-3);
        assert_near(acd_heading_of_direction(quat_rotate(rotation, v3(0, 5, 0))), heading, 1e-3);
    }
    assert_near(acd_heading_of_direction(v3(1, 0, 0)), 90, 1e-4);
    assert_near(acd_heading_of_direction(v3(0.0001f, 0, 1)), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pasted_form_of_a_loc_is_read),
        cmocka_unit_test(a_loc_is_read_from_logs_chat_and_the_servers_commands),
        cmocka_unit_test(a_typed_rotation_is_normalised_unless_kept_as_written),
        cmocka_unit_test(a_bad_loc_says_what_is_wrong),
        cmocka_unit_test(a_loc_is_read_as_locales_spreadsheets_and_databases_give_it),
        cmocka_unit_test(a_loc_is_written_as_the_game_does_or_exactly),
        cmocka_unit_test(map_coordinates_name_the_middle_of_a_cell),
        cmocka_unit_test(map_coordinates_are_read_in_every_form),
        cmocka_unit_test(a_point_beyond_its_landblock_moves_to_the_next),
        cmocka_unit_test(headings_run_clockwise_from_north),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
