// Encodings, JSON and files.
#include "format/encoding.h"
#include "format/json.h"
#include "format/json_out.h"
#include "format/lines.h"
#include "support/test.h"

#include <acdream/text.h>

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

static acd_error error;
static arena memory;

static int finish(void **state) {
    (void)state;
    arena_free(&memory);
    return 0;
}

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

static void every_encoding_and_line_end_gives_the_same_text(void **state) {
    (void)state;
    static const struct {
        const char *bytes;
        size_t size;
    } forms[] = {BYTES("x \xE2\x82\xAC\n"), BYTES("\xEF\xBB\xBFx\xC2\xA0\xE2\x82\xAC\r\n"),
                 BYTES("x \xE2\x82\xAC\r\x1A"), BYTES("\xFF\xFEx\0 \0\xAC\x20\r\0\n\0"),
                 BYTES("\xFE\xFF\0x\0 \x20\xAC\0\n")};
    char *text;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_ok(encoding_clean_text(forms[i].bytes, forms[i].size, "f", &text, &error), &error);
        assert_string_equal(text, forms[0].bytes);
        acd_free(text);
    }
    assert_ok(encoding_clean_text("\xFF\xFE\x3D\xD8\x00\xDE", 6, "f", &text, &error), &error);
    assert_string_equal(text, "\xF0\x9F\x98\x80");
    acd_free(text);
    assert_int_equal(encoding_clean_text("PK\3\4\0\0", 6, "f", &text, &error), ACD_ERROR_FORMAT);
    assert_contains(error.message, "save it as CSV");
}

static void bytes_that_do_not_fit_are_refused_with_their_line(void **state) {
    (void)state;
    static const struct {
        struct {
            const char *bytes;
            size_t size;
        } file;
        const char *message;
    } cases[] = {
        {BYTES("at crossroads\nnote Caf\xC3\xA9\n# \xE9\n"), "f:3: this line is not UTF-8"},
        {BYTES("a\r\nb\rCaf\xE9\r\n"), "f:3: this line is not UTF-8"},
        {BYTES("\xEF\xBB\xBF\x80"), "f:1: this line is not UTF-8"},
        {BYTES("a\n\xEF\xBF"), "f:2: this line is not UTF-8"},
        {BYTES("a\n\xC0\xAF\n"), "f:2: this line is not UTF-8"},
        {BYTES("a\n\xED\xA0\x80\n"), "f:2: this line is not UTF-8"},
        {BYTES("\xFF\xFEx\0\n\0\x3D\xD8x\0"), "f:2: this line is not the UTF-16"},
        {BYTES("\xFE\xFF\0x\0\n\0"), "f:2: this line is not the UTF-16"},
        {BYTES("x\0\n\0"), "f:1: there is a zero byte"},
        // What PowerShell's >> makes of a file that was UTF-8.
        {BYTES("ab\nc\0\n\0"), "f:2: there is a zero byte"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text;
        assert_int_equal(
            encoding_clean_text(cases[i].file.bytes, cases[i].file.size, "f", &text, &error),
            ACD_ERROR_FORMAT);
        assert_contains(error.message, cases[i].message);
        assert_contains(error.message, "save the file as UTF-8");
    }
}

static void the_games_code_page_has_a_character_for_every_byte(void **state) {
    (void)state;
    buffer out = {0};
    encoding_add_windows_1252(&out, (const uint8_t *)"Caf\xE9 \x80\x81\xC3\xA9\x9D", 10);
    assert_string_equal(out.bytes, "Caf\xC3\xA9 \xE2\x82\xAC\xC2\x81\xC3\x83\xC2\xA9\xC2\x9D");
    buffer_free(&out);
}

static void an_id_means_the_same_in_quotes_or_not(void **state) {
    (void)state;
    json root;
    assert_ok(json_parse("[33554433, \"33554433\", \"0x02000001\", \"0x2000001\", \"02000001\","
                         "33554433.0, \"33554433.0\"]",
                         "f", &memory, &root, &error),
              &error);
    uint32_t id;
    for (size_t i = 0; i < root.count; i++) {
        assert_true(json_id(&root.items[i], &id));
        assert_int_equal(id, 0x02000001);
    }
    assert_ok(json_parse("[2847146009, \"2847146009\", -1447821287, \"-1447821287\", \"A9B40019\"]",
                         "f", &memory, &root, &error),
              &error);
    for (size_t i = 0; i < root.count; i++) {
        assert_true(json_id(&root.items[i], &id));
        assert_int_equal(id, 0xA9B40019);
    }
    assert_ok(json_parse("[1e5, 1.5, \"1.5\", \"\", true, false, null, [1]]", "f", &memory, &root,
                         &error),
              &error);
    for (size_t i = 0; i < root.count; i++)
        assert_false(json_id(&root.items[i], &id));
}

static void json_values_know_their_line(void **state) {
    (void)state;
    json root;
    assert_ok(json_parse("{\"Cell\": \"0xA9B40019\",\n\"pos\": [1, 2.5, -3e1,],\n"
                         "\"name\": \"\\\"\\u00e9\\ud83d\\ude00\\n\"}",
                         "f", &memory, &root, &error),
              &error);
    uint32_t id;
    vec3 pos;
    assert_true(json_id(json_get(&root, "cell"), &id) && id == 0xA9B40019);
    assert_true(json_vec3(json_get(&root, "pos"), &pos) && v3_equal(pos, v3(1, 2.5f, -30)));
    assert_string_equal(json_get(&root, "name")->text, "\"\xC3\xA9\xF0\x9F\x98\x80\n");
    assert_int_equal(json_get(&root, "name")->line, 3);
    assert_false(json_vec3(json_get(&root, "name"), &pos));
    assert_null(json_get(json_get(&root, "absent"), "x"));
}

static void bad_json_is_refused_with_its_line_and_cause(void **state) {
    (void)state;
    const char *cases[][3] = {{"", "f:1:", "ends too soon"},
                              {"{\"a\": [1,\n2", "f:2:", "ends too soon"},
                              {"{\"a\": 1\n\"b\": 2}", "f:2:", "expected a comma"},
                              {"[1\n2\n3]", "f:2:", "expected a comma"},
                              {"{\n\"a\" 1}", "f:2:", "expected a colon"},
                              {"{\n\na: 1}", "f:3:", "double quotes"},
                              {"{\"a\":\n0xA9}", "f:2:", "double quotes"},
                              {"{\"a\":\n}", "f:2:", "expected a value"},
                              {"[1,\n,2]", "f:2:", "expected a value"},
                              {"[\n\"a\\q\"]", "f:2:", "bad escape"},
                              {"[\n\"a,\n\"b\"]", "f:2:", "closing quote"},
                              {"[\n\xE2\x80\x9Cx\xE2\x80\x9D]", "f:2:", "straight"},
                              {"{\n// Why.\n}", "f:2:", "no comments"},
                              {"```json\n{}\n```", "f:1:", "``` lines"},
                              {"[\nNaN]", "f:2:", "finite number"},
                              {"[1\n}", "f:2:", "not valid JSON"},
                              {"{}\n{}", "f:2:", "more after the end"}};
    json root;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(json_parse(cases[i][0], "f", &memory, &root, &error), ACD_ERROR_FORMAT);
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.message, cases[i][2]);
    }
    char deep[1000] = {0};
    memset(deep, '[', sizeof deep - 1);
    assert_int_equal(json_parse(deep, "f", &memory, &root, &error), ACD_ERROR_FORMAT);
    assert_contains(error.message, "64 deep");
}

static void written_json_keeps_text_as_text(void **state) {
    (void)state;
    buffer out = {0};
    json_begin_object(&out, NULL);
    json_put_string(&out, "a\"", "\\\n[");
    json_put_vec3(&out, "pos", v3(0.1f, NAN, 3));
    json_put_id(&out, "id", 0xA9B40107);
    json_end_object(&out);
    assert_string_equal(out.bytes, "{\"a\\\"\": \"\\\\\\u000a[\", \"pos\": [0.1, null, 3], "
                                   "\"id\": \"0xA9B40107\"}");
    buffer_free(&out);
}

static void a_failed_write_leaves_the_old_file_whole(void **state) {
    (void)state;
    test_path folder = scratch_folder("writes"), path = path_in(folder.text, "out.txt");
    assert_ok(acd_write_file(path.text, "first", 5, &error), &error);
    assert_ok(acd_write_file(path.text, "old", 3, &error), &error);

    // A limit on the size of files stands in for a full disk.
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    acd_status status = acd_write_file(path.text, "too long", 8, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_int_equal(status, ACD_ERROR_IO);
    assert_contains(error.message, "out.txt: cannot be written");
    assert_false(file_exists(path_in(folder.text, "out.txt.tmp").text));
    char *text;
    assert_ok(acd_read_text(path.text, &text, &error), &error);
    assert_string_equal(text, "old");
    acd_free(text);
}

static void a_file_that_cannot_be_read_is_named(void **state) {
    (void)state;
    char *text;
    assert_int_equal(acd_read_text("no\x1B[such", &text, &error), ACD_ERROR_NOT_FOUND);
    assert_contains(error.message, "no [such: cannot be opened");
    assert_int_equal(acd_read_text(SCRATCH_DIR, &text, &error), ACD_ERROR_IO);
    assert_contains(error.message, SCRATCH_DIR);
}

static void a_misspelt_name_finds_the_nearest(void **state) {
    (void)state;
    const char *names[] = {"walk", "replay", "crossroads"};
    assert_string_equal(acd_nearest_name("wlak", names, 3), "walk");
    assert_string_equal(acd_nearest_name("cross", names, 3), "crossroads");
    assert_null(acd_nearest_name("dungeon", names, 3));
    const char *places[] = {"cellar_stairs", "house_balcony", "front door"};
    assert_string_equal(acd_nearest_name("balcony", places, 3), "house_balcony");
    assert_string_equal(acd_nearest_name("celar", places, 3), "cellar_stairs");
    assert_string_equal(acd_nearest_name("door", places, 3), "front door");
    assert_null(acd_nearest_name("poor", places, 3));
}

static bool begins_with_say(const char *line) {
    return strncmp(line, "say ", 4) == 0;
}

static void speech_that_ends_in_a_comma_is_no_padding(void **state) {
    (void)state;
    list_reader spoken = lines_of((char[]){"say one,\n say two;\n"});
    list_reader padded = lines_of((char[]){"say one,\nwait 1,\nwait 2,\n"});
    spoken.is_speech = padded.is_speech = begins_with_say;
    assert_string_equal(lines_next(&spoken), "say one,");
    assert_string_equal(lines_next(&spoken), "say two;");
    assert_string_equal(lines_next(&padded), "say one");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speech_that_ends_in_a_comma_is_no_padding),
        cmocka_unit_test(every_encoding_and_line_end_gives_the_same_text),
        cmocka_unit_test(bytes_that_do_not_fit_are_refused_with_their_line),
        cmocka_unit_test(the_games_code_page_has_a_character_for_every_byte),
        cmocka_unit_test(an_id_means_the_same_in_quotes_or_not),
        cmocka_unit_test(json_values_know_their_line),
        cmocka_unit_test(bad_json_is_refused_with_its_line_and_cause),
        cmocka_unit_test(written_json_keeps_text_as_text),
        cmocka_unit_test(a_failed_write_leaves_the_old_file_whole),
        cmocka_unit_test(a_file_that_cannot_be_read_is_named),
        cmocka_unit_test(a_misspelt_name_finds_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
