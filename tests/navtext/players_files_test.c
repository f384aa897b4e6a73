// Players' own files, against the counts that a separate reader made of them.
#include "base/words.h"
#include "navtext/navfile_sections.h"
#include "os/file.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

static acd_error error;

static acd_nav_file *read_file(const char *path) {
    acd_nav_file *file;
    assert_ok(acd_nav_file_read(path, &file, &error), &error);
    return file;
}

static void assert_same_bytes(const char *a, const char *b) {
    buffer bytes[2] = {{0}};
    assert_ok(file_read(a, &bytes[0], &error), &error);
    assert_ok(file_read(b, &bytes[1], &error), &error);
    assert_int_equal(bytes[0].size, bytes[1].size);
    assert_true(memcmp(bytes[0].bytes, bytes[1].bytes, bytes[0].size) == 0);
    buffer_free(&bytes[0]);
    buffer_free(&bytes[1]);
}

// As a row of routes.tsv, up to its last column.
static void assert_row(char *row, const char *name, size_t index, const acd_nav_entry *entry) {
    size_t of_type[ACD_NODE_JUMP + 1] = {0};
    for (size_t i = 0; i < entry->nav->count; i++)
        of_type[entry->nav->nodes[i].type]++;
    buffer got = {0};
    buffer_format(&got, "%s\t%zu\t%u\t%s\t%s\t%s\t%zu", name, index + 1, entry->line,
                  *entry->name ? entry->name : "-", *entry->state ? entry->state : "-",
                  AF_KINDS[entry->nav->kind], entry->nav->count);
    for (size_t type = 0; type < COUNT_OF(of_type); type++)
        buffer_format(&got, "\t%zu", of_type[type]);
    *strrchr(row, '\t') = 0;
    assert_string_equal(got.bytes, row);
    buffer_free(&got);
}

static char *rows_of(const char *name, char **text) {
    assert_ok(acd_read_text(path_in(PUBLIC_DIR "/vtank", name).text, text, &error), &error);
    return strchr(*text, '\n') + 1;
}

static void every_file_has_its_counts_and_is_written_back_byte_for_byte(void **state) {
    (void)state;
    char *texts[2], *files = rows_of("files.tsv", &texts[0]),
                    *routes = rows_of("routes.tsv", &texts[1]);
    test_path copy = path_in(scratch_folder("players_files").text, "copy");
    size_t file_count = 0;
    for (char *row = next_piece(&files, '\n'); row && *row; row = next_piece(&files, '\n')) {
        const char *name = next_piece(&row, '\t');
        test_path path = path_in(PLAYERS_FILES_DIR, name);
        acd_nav_file *file = read_file(path.text);
        size_t count = 0, nodes = 0;
        for (; acd_nav_file_get(file, count); count++) {
            assert_row(next_piece(&routes, '\n'), name, count, acd_nav_file_get(file, count));
            nodes += acd_nav_file_get(file, count)->nav->count;
        }
        assert_int_equal(count, strtoul(row, &row, 10));
        assert_int_equal(nodes, strtoul(row, NULL, 10));
        assert_ok(acd_nav_file_write(file, copy.text, &error), &error);
        assert_same_bytes(path.text, copy.text);
        acd_nav_file_free(file);
        file_count++;
    }
    assert_int_equal(file_count, 936);
    acd_free(texts[0]);
    acd_free(texts[1]);
}

static bool agree(const acd_nav *a, const acd_nav *b) {
    bool same = a->kind == b->kind && a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        acd_map_point p = a->nodes[i].at, q = b->nodes[i].at;
        same = a->nodes[i].type == b->nodes[i].type &&
               fabs(p.east - q.east) + fabs(p.north - q.north) + fabs(p.height - q.height) < 1e-9;
    }
    return same;
}

static bool has_all_of(const acd_nav_file *a, const acd_nav_file *b) {
    bool found = true;
    for (size_t i = 0; found && acd_nav_file_get(b, i); i++) {
        found = false;
        for (size_t k = 0; !found && acd_nav_file_get(a, k); k++)
            found = agree(acd_nav_file_get(a, k)->nav, acd_nav_file_get(b, i)->nav);
    }
    return found;
}

// Unlike a plain write, this puts each route through its writer.
static void assert_rewritten_alike(const acd_nav_file *file) {
    for (size_t i = 0; i < file->sections.count; i++) {
        const nav_section *section = &file->sections.items[i];
        buffer out = {0};
        assert_ok((file->format == ACD_FORMAT_MET ? met_rewrite : af_rewrite)(&out, file, section,
                                                                              &error),
                  &error);
        assert_true(out.size >= section->end - section->begin);
        assert_true(memcmp(out.bytes, file->text.bytes + section->begin,
                           section->end - section->begin) == 0);
        buffer_free(&out);
    }
}

static acd_status compare_pair(void *user, const char *path, acd_error *unused) {
    (void)unused;
    size_t *pairs = user;
    buffer twin = {0};
    buffer_format(&twin, "%.*s.af", (int)strlen(path) - 4, path);
    if (file_exists(twin.bytes)) {
        acd_nav_file *met = read_file(path), *af = read_file(twin.bytes);
        pairs[has_all_of(met, af) && has_all_of(af, met)]++;
        assert_rewritten_alike(met);
        assert_rewritten_alike(af);
        acd_nav_file_free(met);
        acd_nav_file_free(af);
    }
    buffer_free(&twin);
    return ACD_OK;
}

static void a_meta_and_its_af_file_have_the_same_routes(void **state) {
    (void)state;
    size_t pairs[2] = {0};
    assert_ok(folder_visit(PLAYERS_FILES_DIR, (const char *[]){".met", NULL}, compare_pair, pairs,
                           &error),
              &error);
    assert_int_equal(pairs[true], 96);
    assert_int_equal(pairs[false], 7); // Their authors changed one and not the other.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_has_its_counts_and_is_written_back_byte_for_byte),
        cmocka_unit_test(a_meta_and_its_af_file_have_the_same_routes),
    };
    return file_exists(PUBLIC_DIR "/vtank/routes.tsv") ? cmocka_run_group_tests(tests, NULL, NULL)
                                                       : TEST_SKIPPED;
}
