#include "fuzz/memory_folder.h"

#include "fuzz/fuzz.h"
#include "os/file.h"
#include "worlds/dat_writer.h"

#include <acdream/data.h>

#include <stdlib.h>

static const char *const paths[2] = {MEMORY_FOLDER "/client_portal.dat",
                                     MEMORY_FOLDER "/client_cell_1.dat"};
static mapped_file files[2];

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
__typeof__(file_map) __real_file_map, __wrap_file_map;
__typeof__(file_unmap) __real_file_unmap, __wrap_file_unmap;
__typeof__(file_is_folder) __real_file_is_folder, __wrap_file_is_folder;
__typeof__(file_find) __real_file_find, __wrap_file_find;

acd_status __wrap_file_map(const char *path, mapped_file *file, acd_error *error) {
    for (int i = 0; i < 2; i++) {
        if (strcmp(path, paths[i]) == 0) {
            *file = files[i];
            return ACD_OK;
        }
    }
    return __real_file_map(path, file, error);
}

void __wrap_file_unmap(mapped_file *file) {
    if (file->bytes != files[0].bytes && file->bytes != files[1].bytes)
        __real_file_unmap(file);
}

bool __wrap_file_is_folder(const char *path) {
    return strcmp(path, MEMORY_FOLDER) == 0 || __real_file_is_folder(path);
}

bool __wrap_file_find(const char *folder, const char *name, buffer *path) {
    if (strcmp(folder, MEMORY_FOLDER) != 0)
        return __real_file_find(folder, name, path);
    for (int i = 0; i < 2; i++) {
        if (strcmp(name, paths[i] + sizeof MEMORY_FOLDER) == 0) {
            buffer_text(path, paths[i]);
            return true;
        }
    }
    return false;
}
// NOLINTEND(bugprone-reserved-identifier)

static void copy_in(bool is_cell_file, const void *bytes, size_t size) {
    free((void *)files[is_cell_file].bytes);
    uint8_t *copy = malloc(size ? size : 1);
    EXPECT(copy);
    files[is_cell_file] = (mapped_file){memcpy(copy, bytes, size), size};
}

void memory_folder_set(bool is_cell_file, const void *bytes, size_t size) {
    static dat_writer sound[2];
    dat_writer *other = &sound[!is_cell_file];
    if (other->image.size == 0) {
        *other = is_cell_file ? PORTAL_WRITER : CELL_WRITER;
        writer_add(other, is_cell_file ? DAT_REGION_ID : 1, "none", 4);
        writer_finish(other);
    }
    copy_in(is_cell_file, bytes, size);
    copy_in(!is_cell_file, other->image.bytes, other->image.size);
}

void memory_folder_examine(uint32_t id, bool as_json) {
    acd_data_options options = {.json = as_json, .warn = read_line};
    acd_error error;
    char *report;
    if (accepted(acd_check_data(MEMORY_FOLDER, &options, &report, NULL, &error), &error) && as_json)
        expect_json(report);
    acd_free(report);
    if (accepted(acd_inspect_record(MEMORY_FOLDER, id, &options, &report, &error), &error) &&
        as_json)
        expect_json(report);
    acd_free(report);
}

const dat_set *demo_files(void) {
    static dat_set set;
    if (!set.portal)
        EXPECT(dat_set_open(&set, DEMO_DIR, NULL, NULL, NULL) == ACD_OK);
    return &set;
}

typedef struct {
    const dat_file *file;
    record_fn *visit;
} visitor;

static bool visit_entry(void *user, const dat_entry *entry) {
    const visitor *v = user;
    arena memory = {0};
    dat_bytes record;
    EXPECT(dat_read_entry(v->file, entry, &memory, &record, NULL) == ACD_OK);
    v->visit(v->file, entry->id, record);
    arena_free(&memory);
    return true;
}

void visit_demo_records(record_fn *visit) {
    visitor both[] = {{demo_files()->portal, visit}, {demo_files()->cell, visit}};
    for (int i = 0; i < 2; i++)
        EXPECT(dat_scan(both[i].file, 0, UINT32_MAX, visit_entry, &both[i], NULL) == ACD_OK);
}
