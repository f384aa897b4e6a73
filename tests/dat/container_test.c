// Opening the files, and finding and reading records in them.
#include "format/reader.h"
#include "os/file.h"
#include "support/test.h"
#include "worlds/dat_writer.h"

#include <acdream/data.h>
#include <acdream/text.h>

#include <stdlib.h>
#include <unistd.h>

#define PORTAL "client_portal.dat"
#define CELL "client_cell_1.dat"
#define HIGHRES "client_highres.dat"

enum {
    BLOCK_SIZE_AT = 0x144,
    FILE_SIZE_AT = 0x148,
    TYPE_AT = 0x14C,
    SUBSET_AT = 0x150,
    ROOT_AT = 0x160,
    NODE_COUNT_AT = 4 + 248,
    HIFI = 0x69466948,
};

static test_path folder;
static dat_writer portal;
static dat_set files;
static arena memory;
static acd_error error;
static buffer warnings;

static void remember(void *user, const char *line) {
    buffer_format(user, "%s\n", line);
}

static int start(void **state) {
    (void)state;
    folder = scratch_folder("Asheron's Call \xC3\xA9");
    static const char *const names[] = {PORTAL, CELL, HIGHRES, "portal.dat", "CLIENT_Cell_1.DAT"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        remove(path_in(folder.text, names[i]).text);
    writer_save(&CELL_WRITER, folder.text, CELL);
    portal = PORTAL_WRITER;
    buffer_text(&warnings, "");
    return 0;
}

static int finish(void **state) {
    (void)state;
    dat_set_close(&files);
    arena_free(&memory);
    buffer_free(&warnings);
    return 0;
}

static void finish_portal(void) {
    writer_add(&portal, DAT_REGION_ID, "region", 6);
    writer_finish(&portal);
}

static uint32_t peek(size_t at) {
    return load_u32((const uint8_t *)portal.image.bytes + at);
}

static void poke(size_t at, uint32_t value) {
    for (size_t i = 0; i < 4; i++)
        portal.image.bytes[at + i] = (char)(value >> 8 * i);
}

static acd_status try_open(void) {
    dat_set_close(&files);
    return dat_set_open(&files, folder.text, remember, &warnings, &error);
}

static void save_and_open(void) {
    writer_save(&portal, folder.text, PORTAL);
    assert_ok(try_open(), &error);
}

static void assert_refused(const char *name, const char *cause) {
    assert_int_not_equal(try_open(), ACD_OK);
    assert_contains(error.message, folder.text);
    assert_contains(error.message, name);
    assert_contains(error.message, cause);
    assert_null(files.portal);
}

static void assert_header_refused(size_t at, uint32_t value, const char *cause) {
    portal = PORTAL_WRITER;
    finish_portal();
    poke(at, value);
    writer_save(&portal, folder.text, PORTAL);
    assert_refused(PORTAL, cause);
}

static void write_bytes(const char *name, const void *bytes, size_t size) {
    assert_ok(acd_write_file(path_in(folder.text, name).text, bytes, size, &error), &error);
}

static void a_missing_file_or_folder_is_named(void **state) {
    (void)state;
    assert_refused(PORTAL, "there is no");
    write_bytes("portal.dat", "old", 3);
    assert_refused("portal.dat", "pre-2005");
    assert_int_equal(dat_set_open(&files, "no/such/folder", NULL, NULL, &error), ACD_ERROR_IO);
    assert_contains(error.message, "no/such/folder");
}

static void a_file_that_is_not_a_dat_file_is_refused(void **state) {
    (void)state;
    write_bytes(PORTAL, "", 0);
    assert_refused(PORTAL, "empty or cut short");
    write_bytes(PORTAL, (char[0x18F]){0}, 0x18F);
    assert_refused(PORTAL, "empty or cut short");
    write_bytes(PORTAL, (char[0x190]){0}, 0x190);
    assert_refused(PORTAL, "not a DAT file");
    static const char archives[][0x190] = {"PK", "7z", "Rar!"};
    for (size_t i = 0; i < COUNT_OF(archives); i++) {
        write_bytes(PORTAL, archives[i], sizeof archives[i]);
        assert_refused(PORTAL, "unpack it");
    }
    write_bytes(PORTAL, (char[0x190]){[0x12C] = 0x42, 0x54}, 0x190);
    assert_refused(PORTAL, "pre-2005 format");
}

static void a_swapped_file_is_called_by_its_real_name(void **state) {
    (void)state;
    assert_header_refused(TYPE_AT, 2, "is really " CELL);
    assert_header_refused(TYPE_AT, 3, "is really client_local_English.dat");
    assert_header_refused(TYPE_AT, 9, "unknown type 9");
    assert_header_refused(SUBSET_AT, HIFI, "is really " HIGHRES);
    portal = PORTAL_WRITER;
    finish_portal();
    save_and_open();
    writer_save(&PORTAL_WRITER, folder.text, CELL);
    assert_refused(CELL, "is really " PORTAL);
}

static void a_damaged_or_incomplete_file_is_refused(void **state) {
    (void)state;
    assert_header_refused(BLOCK_SIZE_AT, 7, "damaged header");
    assert_header_refused(BLOCK_SIZE_AT, 65537, "damaged header");
    assert_header_refused(ROOT_AT, 0x18F, "damaged header");
    assert_header_refused(ROOT_AT, 4096, "damaged header");
    assert_header_refused(FILE_SIZE_AT, 5000, "4096 of its 5000 bytes");
    writer_save(&PORTAL_WRITER, folder.text, PORTAL);
    assert_refused(PORTAL, "no region record");
}

static void the_real_header_is_refused_as_an_incomplete_copy(void **state) {
    (void)state;
    buffer header = {0};
    if (file_read(PUBLIC_DIR "/records/portal-header-2014.bin", &header, NULL) != ACD_OK)
        skip();
    write_bytes(PORTAL, header.bytes, header.size);
    buffer_free(&header);
    assert_refused(PORTAL, "incomplete copy or download: it has 1024 of its 902823936 bytes");
}

static void files_are_found_in_any_letter_case_and_from_one_of_them(void **state) {
    (void)state;
    rename(path_in(folder.text, CELL).text, path_in(folder.text, "CLIENT_Cell_1.DAT").text);
    finish_portal();
    writer_save(&portal, folder.text, PORTAL);
    assert_ok(dat_set_open(&files, path_in(folder.text, PORTAL).text, NULL, NULL, &error), &error);
    assert_string_equal(files.folder, folder.text);
    assert_contains(dat_path(files.cell), "CLIENT_Cell_1.DAT");
}

static void a_bad_high_resolution_file_is_only_a_warning(void **state) {
    (void)state;
    write_bytes(HIGHRES, "", 0);
    finish_portal();
    save_and_open();
    assert_null(files.highres);
    assert_contains(warnings.bytes, HIGHRES);
    writer_save(&(dat_writer){.type = 1, .subset = HIFI, .block_size = 1024, .node_entries = 61},
                folder.text, HIGHRES);
    assert_ok(try_open(), &error);
    assert_non_null(files.highres);
}

static void another_iteration_is_a_warning_only_in_a_file_of_retail_size(void **state) {
    (void)state;
    writer_add(&portal, DAT_ITERATION_ID, (int32_t[]){7, -7, 1}, 12);
    finish_portal();
    save_and_open();
    assert_int_equal(dat_iteration(files.portal), 7);
    assert_int_equal(dat_iteration(files.cell), 0);
    assert_string_equal(warnings.bytes, "");
    assert_int_equal(truncate(path_in(folder.text, PORTAL).text, 100 << 20), 0);
    assert_ok(try_open(), &error);
    assert_contains(warnings.bytes, "iteration 7, and the final retail file at 2072");
}

static void gaps_in_the_patch_history_are_a_warning(void **state) {
    (void)state;
    writer_add(&portal, DAT_ITERATION_ID, (int32_t[]){7, -3, 1, -4, 9}, 20);
    finish_portal();
    save_and_open();
    assert_contains(warnings.bytes, "records may be missing");
}

// Record n has the id 3 * n and n bytes, so the first is empty.
static void add_numbered_records(uint32_t count) {
    buffer record = {0};
    for (uint32_t n = 0; n < count; n++) {
        for (uint32_t i = 0; i < n; i++)
            put_u8(&record, n + i);
        writer_take(&portal, 3 * n, &record);
    }
    buffer_free(&record);
    finish_portal();
}

static void assert_numbered_record(uint32_t n) {
    dat_bytes record;
    assert_ok(dat_read(files.portal, 3 * n, &memory, &record, &error), &error);
    assert_int_equal(record.size, n);
    for (uint32_t i = 0; i < n; i++)
        assert_int_equal(record.bytes[i], (n + i) & 255);
}

static acd_status try_read(uint32_t id) {
    return dat_read(files.portal, id, &memory, &(dat_bytes){0}, &error);
}

static void records_are_found_however_the_file_is_laid_out(void **state) {
    (void)state;
    const dat_writer layouts[] = {
        {.type = 1, .block_size = 8, .node_entries = 61},
        {.type = 1, .block_size = 64, .node_entries = 3, .backwards = true},
        {.type = 1, .block_size = 256, .node_entries = 5, .leaf_mark = 0xCDCDCDCD},
        {.type = 1, .block_size = 64, .node_entries = 61, .compress = true},
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        portal = layouts[i];
        add_numbered_records(300);
        save_and_open();
        for (uint32_t n = 1; n < 300; n++) {
            assert_numbered_record(n);
            assert_int_equal(try_read(3 * n + 1), ACD_ERROR_NOT_FOUND);
        }
        assert_int_equal(try_read(0), ACD_ERROR_NOT_FOUND);
        assert_int_equal(try_read(UINT32_MAX), ACD_ERROR_NOT_FOUND);
    }
}

static bool expect_next_id(void *user, const dat_entry *entry) {
    uint32_t *next = user;
    assert_int_equal(entry->id, *next);
    *next += 3;
    return true;
}

static void a_scan_visits_exactly_its_range_by_rising_id(void **state) {
    (void)state;
    portal.node_entries = 3;
    add_numbered_records(100);
    save_and_open();
    for (uint32_t first = 1; first < 200; first++) {
        uint32_t last = first + first % 50, next = (first + 2) / 3 * 3;
        assert_ok(dat_scan(files.portal, first, last, expect_next_id, &next, &error), &error);
        assert_int_equal(next, last / 3 * 3 + 3);
    }
}

static void a_broken_chain_fails_only_its_own_record(void **state) {
    (void)state;
    portal.block_size = 64;
    add_numbered_records(100);
    poke(portal.entries.items[70].offset, 0);
    poke(portal.entries.items[71].offset, 0x80000400);
    poke(portal.entries.items[72].offset, (uint32_t)portal.image.size - 8);
    poke(portal.entries.items[60].offset, 0xFFFFFFFF);
    save_and_open();
    const char *causes[] = {"ends too soon", "free block", "outside the file"};
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(try_read(3 * (70 + i)), ACD_ERROR_FORMAT);
        assert_contains(error.message, causes[i]);
    }
    assert_contains(error.message, PORTAL ": record 0x000000D8");
    assert_numbered_record(60); // The link of a last block is not looked at.
    assert_numbered_record(73);
}

static void a_size_beyond_the_file_is_refused_before_allocating(void **state) {
    (void)state;
    writer_add(&portal, 1, "x", 1);
    portal.entries.items[0].size = 0xFFFFFFF0;
    finish_portal();
    save_and_open();
    assert_int_equal(try_read(1), ACD_ERROR_FORMAT);
    assert_int_equal(memory.bytes, 0);
}

static void a_compressed_record_must_unpack_to_its_stated_size(void **state) {
    (void)state;
    portal.compress = true;
    add_numbered_records(10);
    poke(portal.entries.items[5].offset + 4, 4);
    poke(portal.entries.items[6].offset + 4, 7);
    poke(portal.entries.items[7].offset + 8, 0x12345678);
    poke(portal.entries.items[8].offset + 4, 100 << 20);
    poke(portal.entries.items[9].offset + 4, 200 << 20);
    save_and_open();
    for (uint32_t n = 5; n < 10; n++) {
        assert_int_equal(try_read(3 * n), ACD_ERROR_FORMAT);
        assert_contains(error.message, n < 9 ? "the stream is damaged" : "more than 128 MiB");
    }
    assert_in_range(memory.bytes, 0, 10000);
    assert_numbered_record(4);
}

static void a_loop_in_the_directory_ends_a_look_up_and_a_scan(void **state) {
    (void)state;
    add_numbered_records(200);
    poke(peek(ROOT_AT) + 4, peek(ROOT_AT));
    save_and_open();
    assert_int_equal(try_read(3), ACD_ERROR_FORMAT);
    assert_contains(error.message, "too deep");
    assert_int_equal(dat_scan(files.portal, 0, 999, expect_next_id, &(uint32_t){3}, &error),
                     ACD_ERROR_FORMAT);
    assert_contains(error.message, "out of order");
}

static void a_check_goes_on_past_a_damaged_directory_node(void **state) {
    (void)state;
    add_numbered_records(100); // With the region, two leaves of 50 under one entry.
    poke(peek(peek(ROOT_AT) + 4) + NODE_COUNT_AT, 62);
    save_and_open();
    assert_int_equal(try_read(3), ACD_ERROR_FORMAT);
    assert_numbered_record(99);
    char *report;
    size_t faults;
    assert_ok(acd_check_data(folder.text, NULL, &report, &faults, &error), &error);
    assert_int_equal(faults, 2);
    assert_contains(report, "\nrecords: 51\n");
    assert_contains(report, "it has too many entries");
    assert_contains(report, "record 0x13000000 (Region)");
    acd_free(report);
}

static void a_record_over_the_limit_is_refused_before_allocating(void **state) {
    (void)state;
    writer_add(&portal, 1, "x", 1);
    portal.entries.items[0].size = (128 << 20) + 1;
    finish_portal();
    writer_save(&portal, folder.text, PORTAL);
    assert_int_equal(truncate(path_in(folder.text, PORTAL).text, 200 << 20), 0);
    assert_ok(try_open(), &error);
    assert_int_equal(try_read(1), ACD_ERROR_FORMAT);
    assert_contains(error.message, "over the limit of 128 MiB");
    assert_int_equal(memory.bytes, 0);
}

static void a_check_does_not_read_the_same_bytes_without_end(void **state) {
    (void)state;
    static const char large[100000];
    writer_add(&portal, 1, large, sizeof large);
    for (dat_entry copy = portal.entries.items[0]; ++copy.id <= 100;)
        PUSH(portal.entries, copy);
    finish_portal();
    save_and_open();
    char *report;
    assert_ok(acd_check_data(folder.text, NULL, &report, NULL, &error), &error);
    assert_contains(report, "the records up to 0x00000005 claim over 4 times the file's size");
    acd_free(report);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_missing_file_or_folder_is_named),
        TEST(a_file_that_is_not_a_dat_file_is_refused),
        TEST(a_swapped_file_is_called_by_its_real_name),
        TEST(a_damaged_or_incomplete_file_is_refused),
        TEST(the_real_header_is_refused_as_an_incomplete_copy),
        TEST(files_are_found_in_any_letter_case_and_from_one_of_them),
        TEST(a_bad_high_resolution_file_is_only_a_warning),
        TEST(another_iteration_is_a_warning_only_in_a_file_of_retail_size),
        TEST(gaps_in_the_patch_history_are_a_warning),
        TEST(records_are_found_however_the_file_is_laid_out),
        TEST(a_scan_visits_exactly_its_range_by_rising_id),
        TEST(a_broken_chain_fails_only_its_own_record),
        TEST(a_size_beyond_the_file_is_refused_before_allocating),
        TEST(a_compressed_record_must_unpack_to_its_stated_size),
        TEST(a_loop_in_the_directory_ends_a_look_up_and_a_scan),
        TEST(a_check_goes_on_past_a_damaged_directory_node),
        TEST(a_record_over_the_limit_is_refused_before_allocating),
        TEST(a_check_does_not_read_the_same_bytes_without_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
