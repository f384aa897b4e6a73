// What the library's writers keep: data files, and all that a scene file has.
#include "support/rows.h"
#include "support/stage.h"

#include "os/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static acd_error error;

static test_path fresh_path(const char *name) {
    test_path path = path_in(scratch_folder("saving").text, name);
    unlink(path.text);
    return path;
}

static void assert_holds(const char *path, const buffer *expected) {
    buffer now = {0};
    assert_ok(file_read(path, &now, &error), &error);
    assert_int_equal(now.size, expected->size);
    assert_memory_equal(now.bytes, expected->bytes, now.size);
    buffer_free(&now);
}

static acd_trace *short_trace(const stage *s) {
    acd_player *player;
    acd_trace *trace;
    acd_position start = stage_location(s, "beach");
    acd_player_options options = {.record_ticks = ACD_RECORD_ALL};
    assert_ok(acd_player_create(s->world, &options, &player, &error), &error);
    assert_ok(acd_player_place(player, &start, 0, &error), &error);
    assert_ok(acd_player_trace(player, &trace, &error), &error);
    acd_player_free(player);
    return trace;
}

static void no_writer_replaces_a_dat_file_by_any_name(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    buffer dat = {0};
    test_path copy = fresh_path("copy"), soft = fresh_path("soft"), hard = fresh_path("hard");
    assert_ok(file_read(DEMO_DIR "/client_cell_1.dat", &dat, &error), &error);
    assert_ok(acd_write_file(copy.text, dat.bytes, dat.size, &error), &error);
    assert_int_equal(symlink("copy", soft.text) || link(copy.text, hard.text), 0);
    acd_trace *trace = short_trace(&s);
    const char *const paths[] = {copy.text, soft.text, hard.text};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        acd_socket *socket;
        acd_socket_options recording = {.record = paths[i]};
        acd_nav nav = {.kind = ACD_NAV_ONCE};
        assert_true(acd_same_file(copy.text, paths[i]));
        assert_int_equal(acd_write_file(paths[i], "x", 1, &error), ACD_ERROR_ARGUMENT);
        assert_contains(error.message, "is a DAT file");
        assert_int_equal(acd_check_output(paths[i], NULL, NULL), ACD_ERROR_ARGUMENT);
        assert_int_equal(acd_trace_write(trace, paths[i], NULL), ACD_ERROR_ARGUMENT);
        assert_int_equal(acd_nav_write(&nav, paths[i], NULL), ACD_ERROR_ARGUMENT);
        assert_int_equal(acd_socket_open(&recording, &socket, NULL), ACD_ERROR_ARGUMENT);
        assert_int_equal(acd_scene_merge(s.world, paths[i], "{}", NULL), ACD_ERROR_FORMAT);
        assert_holds(paths[i], &dat);
    }
    acd_trace_free(trace);
    buffer_free(&dat);
    stage_close(&s);
}

static void a_writer_refuses_the_extension_of_another_format(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_trace *trace = short_trace(&s);
    acd_nav nav = {.kind = ACD_NAV_ONCE};
    const char *const names[] = {"scene.json", "a.utl", "a.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_path path = fresh_path(names[i]);
        assert_int_equal(acd_trace_write(trace, path.text, NULL), ACD_ERROR_ARGUMENT);
        assert_int_equal(acd_nav_write(&nav, path.text, NULL), ACD_ERROR_ARGUMENT);
        assert_false(file_exists(path.text));
    }
    acd_trace_free(trace);
    stage_close(&s);
}

static void a_link_does_not_hide_the_format_of_its_file(void **state) {
    (void)state;
    test_path path = fresh_path("link.csv");
    assert_int_equal(symlink("places.json", path.text), 0);
    assert_int_equal(acd_output_format(path.text, ACD_FORMAT_TRACE, NULL, &error),
                     ACD_ERROR_ARGUMENT);
    assert_contains(error.message, "link.csv: links to a file with the extension .json");
}

static void a_merge_keeps_what_was_written_and_adds_what_is_new(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    test_path path = fresh_path("mine.json");
    write_text(path.text,
               "{\"by\": {\"me\": [1, true, null]}, \"houses\": [{\"id\": \"0x7C7A9000\"}],\n"
               " \"Portals\": [{\"name\": \"moved\", \"at\": \"beach\", \"to\": \"crossroads\"},\n"
               "  {\"at\": \"town_portal\", \"to\": \"crossroads\", \"level\": 5},]}");
    const char *added =
        "{\"portals\": [{\"name\": \"Portal\", \"at\": \"town_portal\", \"to\": \"crossroads\"},"
        " {\"at\": \"beach\", \"to\": \"0x0143010B [17.5 -7.5 0.5]\"}],"
        " \"doors\": [{\"at\": \"0xA9B40024 [99 90 94]\", \"setup\": \"0x02000001\","
        " \"motion_table\": \"0x09000002\"}], \"houses\": [{\"id\": \"0x7C7A9000\"}]}";
    for (int round = 0; round < 2; round++) {
        assert_ok(acd_scene_merge(s.world, path.text, added, &error), &error);
        char *text = text_of_file(path.text);
        assert_string_equal(
            text, "{\n  \"portals\": [\n"
                  "    {\"name\": \"moved\", \"at\": \"beach\", "
                  "\"to\": \"0x0143010B [17.5 -7.5 0.5] 1 0 0 0\"},\n"
                  "    {\"at\": \"town_portal\", \"to\": \"crossroads\", \"level\": 5}\n  ],\n"
                  "  \"doors\": [\n    {\"name\": \"\", \"at\": \"0xA9B40024 [99 90 94] 1 0 0 0\", "
                  "\"setup\": \"0x02000001\", \"motion_table\": \"0x09000002\"}\n  ],\n"
                  "  \"creatures\": [],\n  \"houses\": [\n    {\"id\": \"0x7C7A9000\"}\n  ],\n"
                  "  \"by\": {\"me\": [1, true, null]}\n}\n");
        free(text);
    }
    stage_close(&s);
}

static void a_merge_takes_an_empty_file_and_leaves_any_other_alone(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    test_path path = fresh_path("other.json");
    assert_ok(acd_scene_merge(s.world, path.text, NULL, &error), &error);
    assert_false(file_exists(path.text));
    write_text(path.text, "");
    assert_ok(acd_scene_merge(s.world, path.text, "{}", &error), &error);
    const char *const others[] = {"{\"places\": {\"a\": {}}}", "at beach",
                                  "{\"portals\": [{\"at\": \"0x12340100 [1 1 1]\"}]}"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        write_text(path.text, others[i]);
        assert_int_not_equal(acd_scene_merge(s.world, path.text, "{}", NULL), ACD_OK);
        char *text = text_of_file(path.text);
        assert_string_equal(text, others[i]);
        free(text);
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_writer_replaces_a_dat_file_by_any_name),
        cmocka_unit_test(a_writer_refuses_the_extension_of_another_format),
        cmocka_unit_test(a_link_does_not_hide_the_format_of_its_file),
        cmocka_unit_test(a_merge_keeps_what_was_written_and_adds_what_is_new),
        cmocka_unit_test(a_merge_takes_an_empty_file_and_leaves_any_other_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
