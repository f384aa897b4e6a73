// Whole worlds that other programs wrote: the demo world and the real cottage.
#include "base/words.h"
#include "format/json.h"
#include "support/test.h"
#include "worlds/dat_writer.h"

#include <acdream/data.h>
#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define COTTAGE PUBLIC_DIR "/holtburg-cottage"

static const acd_data_options AS_JSON = {.json = true};
static dat_set demo;
static arena memory;
static acd_error error;

static int start(void **state) {
    (void)state;
    return (int)dat_set_open(&demo, DEMO_DIR, NULL, NULL, NULL);
}

static int finish(void **state) {
    (void)state;
    dat_set_close(&demo);
    arena_free(&memory);
    return 0;
}

// Frees the report.
static json parse(char *report) {
    json root;
    assert_ok(json_parse(report, "report", &memory, &root, &error), &error);
    acd_free(report);
    return root;
}

static void assert_clean_check(const char *folder, const char *records) {
    char *report;
    assert_ok(acd_check_data(folder, &AS_JSON, &report, NULL, &error), &error);
    json root = parse(report);
    assert_string_equal(json_get(&root, "records")->text, records);
    assert_int_equal(json_get(&root, "faults")->count, 0);
    assert_int_equal(json_get(&root, "left_over")->count, 0);
}

static void every_record_has_the_size_and_checksum_that_ace_reads(void **state) {
    (void)state;
    char *text;
    assert_ok(acd_read_text(REFERENCE_DIR "/world/contents.tsv", &text, &error), &error);
    char *rest = text;
    next_piece(&rest, '\n');
    int rows = 0;
    for (const char *name; (name = next_word(&rest)); rows++) {
        uint32_t id = (uint32_t)strtoul(next_word(&rest), NULL, 16);
        const dat_file *file = strstr(name, "portal") ? demo.portal : demo.cell;
        dat_bytes record;
        assert_ok(dat_read(file, id, &memory, &record, &error), &error);
        assert_int_equal(record.size, strtoul(next_word(&rest), NULL, 10));
        assert_int_equal(crc32(0, record.bytes, (uInt)record.size),
                         strtoul(next_word(&rest), NULL, 16));
    }
    acd_free(text);
    assert_int_equal(rows, 394);
}

static void the_demo_world_decodes_to_the_last_byte(void **state) {
    (void)state;
    assert_clean_check(DEMO_DIR, "394");
}

static void the_real_cottage_decodes_to_the_last_byte(void **state) {
    (void)state;
    if (!file_exists(COTTAGE))
        skip();
    assert_clean_check(COTTAGE, "317");
    dat_set cottage;
    dat_gfxobj shell;
    assert_ok(dat_set_open(&cottage, COTTAGE, NULL, NULL, &error), &error);
    assert_ok(dat_load_gfxobj(cottage.portal, 0x01000A2B, &memory, &shell, &error), &error);
    assert_int_equal(shell.mesh.physics.count, 74);
    for (uint32_t i = 0; i < shell.mesh.physics.count; i++)
        assert_true(shell.mesh.physics.polygons[i].usable);
    dat_set_close(&cottage);
}

static void the_human_has_the_retail_dimensions(void **state) {
    (void)state;
    dat_setup human;
    assert_ok(dat_load_setup(demo.portal, 0x02000001, &memory, &human, &error), &error);
    assert_int_equal(human.sphere_count, 2);
    assert_near(human.spheres[0].center.z, 0.475f, 0);
    assert_near(human.spheres[1].radius, 0.48f, 0);
    assert_near(human.height, 1.835f, 0);
    assert_near(human.step_up, 0.6f, 0);
    assert_near(human.step_down, 1.5f, 0);
}

static void a_cell_beyond_the_cell_count_loads(void **state) {
    (void)state;
    dat_landblock_info info;
    dat_env_cell cell;
    assert_ok(dat_load_landblock_info(demo.cell, 0xC7A90101, &memory, &info, &error), &error);
    assert_int_equal(info.cell_count, 0);
    assert_true(info.restriction_count > 0);
    assert_ok(dat_load_env_cell(demo.cell, 0xC7A90101, &memory, &cell, &error), &error);
    assert_int_not_equal(cell.restriction, 0);
}

static bool inspect_as_json(void *user, const dat_entry *entry) {
    char *report;
    assert_ok(acd_inspect_record(DEMO_DIR, entry->id, &AS_JSON, &report, &error), &error);
    json root = parse(report);
    const json *record = json_get(&root, strrchr(dat_path(user), '/') + 1);
    assert_string_equal(json_get(record, "type")->text,
                        dat_kind_name(dat_kind_of(user, entry->id)));
    arena_reset(&memory);
    return true;
}

static void every_record_is_inspected_as_valid_json(void **state) {
    (void)state;
    assert_ok(dat_scan(demo.portal, 0, UINT32_MAX, inspect_as_json, demo.portal, &error), &error);
    assert_ok(dat_scan(demo.cell, 0, UINT32_MAX, inspect_as_json, demo.cell, &error), &error);
}

static void an_id_in_both_files_shows_both(void **state) {
    (void)state;
    char *report;
    assert_ok(acd_inspect_record(DEMO_DIR, DAT_ITERATION_ID, NULL, &report, &error), &error);
    assert_contains(report, "\nclient_portal.dat:\n  type: other\n  size: 12\n");
    assert_contains(report, "\nclient_cell_1.dat:\n  type: other\n  size: 12\n");
    acd_free(report);
    assert_int_equal(acd_inspect_record(DEMO_DIR, 0xA9B40019, NULL, &report, &error),
                     ACD_ERROR_NOT_FOUND);
    assert_contains(error.message, "its terrain is 0xA9B4FFFF");
}

typedef struct {
    const dat_file *from;
    dat_writer to;
    bool cut; // Otherwise a few bytes are changed.
    uint32_t random;
    size_t decoded;
} spoiling;

static uint32_t next_random(spoiling *s) {
    s->random = s->random * 1664525 + 1013904223;
    return s->random >> 8;
}

static bool copy_spoiled(void *user, const dat_entry *entry) {
    spoiling *s = user;
    dat_kind kind = dat_kind_of(s->from, entry->id);
    if (kind == DAT_KIND_OTHER || (kind == DAT_KIND_RENDER_SURFACE && entry->size > 5000))
        return true;
    dat_bytes record;
    assert_ok(dat_read_entry(s->from, entry, &memory, &record, &error), &error);
    uint8_t *bytes = arena_copy(&memory, record.bytes, record.size, 1);
    for (int i = 0; i < 3 && !s->cut; i++) {
        size_t at = next_random(s) % record.size;
        bytes[at] = (uint8_t)next_random(s);
    }
    size_t size = s->cut ? 1 + next_random(s) % (record.size - 1) : record.size;
    writer_add(&s->to, entry->id, bytes, size);
    s->decoded++;
    arena_reset(&memory);
    return true;
}

// Returns how many records of a spoiled copy of the demo world still decode.
static size_t check_spoiled_copy(bool cut, uint32_t seed) {
    test_path folder = scratch_folder("spoiled");
    spoiling s = {demo.portal, PORTAL_WRITER, cut, seed, 0};
    assert_ok(dat_scan(s.from, 0, UINT32_MAX, copy_spoiled, &s, &error), &error);
    writer_save(&s.to, folder.text, "client_portal.dat");
    s.from = demo.cell;
    s.to = CELL_WRITER;
    assert_ok(dat_scan(s.from, 0, UINT32_MAX, copy_spoiled, &s, &error), &error);
    writer_save(&s.to, folder.text, "client_cell_1.dat");
    char *report;
    size_t faults;
    assert_ok(acd_check_data(folder.text, &AS_JSON, &report, &faults, &error), &error);
    json root = parse(report);
    assert_int_equal(json_get(&root, "faults")->count, faults);
    return s.decoded - faults;
}

static void every_record_that_is_cut_short_is_a_fault(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 3; seed++)
        assert_int_equal(check_spoiled_copy(true, seed), 0);
}

static void changed_bytes_spoil_some_records_and_never_the_check(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 6; seed++)
        assert_in_range(check_spoiled_copy(false, seed), 100, 340);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_record_has_the_size_and_checksum_that_ace_reads),
        cmocka_unit_test(the_demo_world_decodes_to_the_last_byte),
        cmocka_unit_test(the_real_cottage_decodes_to_the_last_byte),
        cmocka_unit_test(the_human_has_the_retail_dimensions),
        cmocka_unit_test(a_cell_beyond_the_cell_count_loads),
        cmocka_unit_test(every_record_is_inspected_as_valid_json),
        cmocka_unit_test(an_id_in_both_files_shows_both),
        cmocka_unit_test(every_record_that_is_cut_short_is_a_fault),
        cmocka_unit_test(changed_bytes_spoil_some_records_and_never_the_check),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
