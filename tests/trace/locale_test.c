// A program that embeds the library may set any locale. Turkish has a decimal comma, and an I whose
// lower case is not i.
#include "support/rows.h"
#include "support/test.h"

#include "base/buffer.h"

#include <acdream/acdream.h>

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

static acd_error error;

static void add_position(buffer *out, const acd_position *position) {
    char text[ACD_POSITION_TEXT];
    buffer_text(out, acd_format_loc(position, text));
    buffer_text(out, acd_format_coordinates(position, text));
}

static void add_and_free(buffer *out, char *text) {
    buffer_text(out, text);
    free(text);
}

static void add_rewritten_files(buffer *out) {
    acd_trace *trace;
    write_text("in",
               "# RULES=RETAIL,GRAVITY=9.5\n# JUMP_SKILL=1.5e-7\n# START=A9B40024 1.5 2 94\n"
               "TICK,DT,HEADING,FORWARD,RIGHT,TURN,RUN,JUMP\n0,0.033333335,0.0001,0,0,0,0,0\n");
    assert_ok(acd_trace_read("in", &trace, &error), &error);
    assert_ok(acd_trace_write(trace, "out", &error), &error);
    acd_trace_free(trace);
    add_and_free(out, text_of_file("out"));

    acd_nav *nav;
    write_text("in", "uTank2 NAV 1.2\n4\n1\n0\n33.65625\n-42.5\n2.08333134651184E-05\n0\n");
    assert_ok(acd_nav_read("in", &nav, &error), &error);
    assert_ok(acd_nav_write(nav, "out", &error), &error);
    acd_nav_free(nav);
    add_and_free(out, text_of_file("out"));
}

static void add_world(buffer *out) {
    acd_world *world;
    acd_view *view;
    acd_scene *scene;
    acd_position at;
    char *text;
    assert_ok(acd_world_open(DEMO_DIR, NULL, &world, &error), &error);
    assert_ok(acd_view_create(world, &view, &error), &error);
    const char *locations[] = {"COTTAGE_INSIDE", "42.1N, 33.6E", "0xA9B40024 [97.5 94.5 94.01]"};
    for (size_t i = 0; i < COUNT_OF(locations); i++) {
        assert_ok(acd_parse_location(view, locations[i], 0, &at, &error), &error);
        add_position(out, &at);
    }
    write_text("in", "TYPE,SETUP,SCALE,OBJ_CELL_ID,ORIGIN_X,ORIGIN_Y,ORIGIN_Z\n"
                     "19,33554436,1.25,2847146285,58.355,105.445,94.125\n");
    assert_ok(acd_scene_import(world, "in", NULL, NULL, &text, &error), &error);
    write_text("in", text);
    add_and_free(out, text);
    assert_ok(acd_scene_read(world, "in", &scene, &error), &error);
    add_position(out, &acd_scene_get(scene, 0)->object.position);
    acd_scene_free(scene);
    acd_view_free(view);
    acd_world_close(world);
    for (int as_json = 0; as_json < 2; as_json++) {
        const acd_data_options options = {.json = as_json};
        assert_ok(acd_inspect_record(DEMO_DIR, 0x02000001, &options, &text, &error), &error);
        add_and_free(out, text);
    }
}

static void every_format_is_read_and_written_as_in_the_c_locale(void **state) {
    (void)state;
    buffer plain = {0}, turkish = {0};
    add_rewritten_files(&plain);
    add_world(&plain);
    assert_non_null(setlocale(LC_ALL, "made-here"));
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_int_not_equal(tolower('I'), 'i');
    add_rewritten_files(&turkish);
    add_world(&turkish);
    assert_string_equal(turkish.bytes, plain.bytes);
    buffer_free(&plain);
    buffer_free(&turkish);
}

int main(void) {
    const test_path folder = scratch_folder("locale");
    // Made here, since few machines have it installed.
    if (chdir(folder.text) != 0 || setenv("LOCPATH", folder.text, 1) != 0 ||
        system("localedef -i tr_TR -f ISO-8859-9 ./made-here") != 0)
        return TEST_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_is_read_and_written_as_in_the_c_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
