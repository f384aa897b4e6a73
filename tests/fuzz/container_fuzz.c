// The input is a whole data file: its header, directory, chains of blocks and compression.
#include "fuzz/fuzz.h"
#include "fuzz/memory_folder.h"
#include "worlds/dat_writer.h"

#include <stdlib.h>

enum {
    TYPE_AT = 0x14C,
    TYPE_CELL = 2,
    MOST_LOOKED_UP = 64,
};

static void add_file(dat_writer writer, uint32_t records) {
    writer_add(&writer, DAT_ITERATION_ID, (uint32_t[]){7, (uint32_t)-7, 1}, 12);
    writer_add(&writer, DAT_REGION_ID, "none", 4);
    for (uint32_t i = 0; i < records; i++) {
        uint32_t palette[24] = {0x04000100 + i, 4 * i + 1};
        writer.compress = i % 2;
        writer_add(&writer, palette[0], palette, 8 + 4 * palette[1]);
    }
    writer_finish(&writer);
    take_seed(&writer.image);
    free(writer.entries.items);
}

void prepare_target(void) {
    for (uint32_t type = 1; type <= TYPE_CELL; type++) {
        add_file((dat_writer){.type = type, .block_size = 64, .node_entries = 61}, 3);
        add_file((dat_writer){.type = type, .block_size = 16, .node_entries = 3}, 4);
        add_file((dat_writer){type, 0, 256, 3, .leaf_mark = 0xCDCDCDCD, .backwards = true}, 5);
    }
}

typedef struct {
    const dat_file *file;
    int64_t previous;
    int count;
} listing;

// What a scan lists comes by rising id, and is what a search finds.
static bool look_up(void *user, const dat_entry *entry) {
    listing *list = user;
    EXPECT(entry->id > list->previous);
    list->previous = entry->id;
    arena memory = {0};
    dat_bytes listed, found;
    acd_error error;
    acd_status status = dat_read_entry(list->file, entry, &memory, &listed, &error);
    accepted(status, &error);
    EXPECT(dat_read(list->file, entry->id, &memory, &found, NULL) == status);
    EXPECT(found.size == listed.size);
    arena_free(&memory);
    return ++list->count < MOST_LOOKED_UP;
}

void run_input(const uint8_t *bytes, size_t size) {
    bool is_cell_file = size > TYPE_AT && bytes[TYPE_AT] == TYPE_CELL;
    uint32_t id = 0x04000100 + (size ? bytes[0] : 0);
    memory_folder_set(is_cell_file, bytes, size);
    dat_set set;
    acd_error error;
    if (!accepted(dat_set_open(&set, MEMORY_FOLDER, read_line, NULL, &error), &error))
        return;
    listing list = {is_cell_file ? set.cell : set.portal, (int64_t)id - 1};
    accepted(dat_scan(list.file, id, DAT_REGION_ID, look_up, &list, &error), &error);
    dat_set_close(&set);
    memory_folder_examine(id, size % 2);
}
