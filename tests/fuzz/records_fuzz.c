// The input is a byte of options, an id and a record. It is decoded, checked and inspected, and
// an image is turned into pixels as the window does.
#include "fuzz/fuzz.h"
#include "fuzz/memory_folder.h"
#include "worlds/dat_writer.h"

#ifdef WITH_PICTURES
#include "load/picture.h"
#endif

#include <stdlib.h>

enum {
    IN_CELL_FILE = 1,
    AS_JSON = 2,
    SEEDS_OF_A_KIND = 12,
    LARGEST_SEED = 6000,
};

static void add_record(const dat_file *file, uint32_t id, dat_bytes record) {
    static int counts[DAT_KIND_COUNT];
    int *count = &counts[dat_kind_of(file, id)];
    if ((record.size > LARGEST_SEED && id != DAT_REGION_ID) || ++*count > SEEDS_OF_A_KIND)
        return;
    buffer seed = {0};
    put_u8(&seed, (file == demo_files()->cell ? IN_CELL_FILE : 0) | (*count % 2 ? AS_JSON : 0));
    put_u32(&seed, id);
    buffer_add(&seed, record.bytes, record.size);
    take_seed(&seed);
}

// The demo world's images are too large to mutate well.
static void add_small_image(uint32_t format, uint32_t data_size) {
    const uint32_t id = 0x06000001, fields[] = {id, id, 0, 4, 4, format, data_size};
    buffer seed = {0};
    put_u8(&seed, 0);
    buffer_add(&seed, fields, sizeof fields);
    put_zeros(&seed, data_size + 4);
    take_seed(&seed);
}

void prepare_target(void) {
    static const uint32_t formats[][2] = {
        {20, 48},  {21, 64},  {23, 32},  {26, 32},        {28, 16},         {41, 16},
        {101, 32}, {243, 48}, {244, 16}, {0x31545844, 8}, {0x33545844, 16}, {0x35545844, 16}};
    visit_demo_records(add_record);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        add_small_image(formats[i][0], formats[i][1]);
}

#ifdef WITH_PICTURES
static void draw(const dat_record *record, bool clip_map) {
    palette colors = {PALETTE_SIZE / 2};
    picture whole;
    if (record->kind == DAT_KIND_PALETTE)
        palette_widen(&record->as.palette, &colors);
    if (record->kind != DAT_KIND_RENDER_SURFACE ||
        picture_decode(&record->as.render_surface, &colors, clip_map, &whole))
        return;
    free(picture_halved(&whole, clip_map).pixels);
    free(whole.pixels);
}

static bool draw_entry(void *file, const dat_entry *entry) {
    arena memory = {0};
    dat_record record;
    if (dat_load_entry(file, entry, &memory, &record, NULL) == ACD_OK)
        draw(&record, entry->id % 2);
    arena_free(&memory);
    return true;
}

static void draw_folder(uint32_t id) {
    dat_set set;
    if (dat_set_open(&set, MEMORY_FOLDER, NULL, NULL, NULL) == ACD_OK)
        dat_scan(set.portal, id, id, draw_entry, set.portal, NULL);
    dat_set_close(&set);
}
#endif

void run_input(const uint8_t *bytes, size_t size) {
    reader r = reader_of(bytes, size);
    uint8_t options = read_u8(&r);
    uint32_t id = read_u32(&r);
    if (reader_left(&r) == 0)
        return;
    // Blocks shorter than any record have it copied, to where the sanitizer knows its end.
    dat_writer writer = options & IN_CELL_FILE ? CELL_WRITER : PORTAL_WRITER;
    writer.block_size = reader_left(&r) > 256 ? 256 : reader_left(&r) > 28 ? 32 : 8;
    writer_add(&writer, DAT_REGION_ID, "none", 4);
    writer_add(&writer, id, bytes + r.at, reader_left(&r));
    writer_finish(&writer);
    memory_folder_set(options & IN_CELL_FILE, writer.image.bytes, writer.image.size);
    buffer_free(&writer.image);
    free(writer.entries.items);
    memory_folder_examine(id, options & AS_JSON);
#ifdef WITH_PICTURES
    if (id >> 24 == DAT_RENDER_SURFACE || id >> 24 == DAT_PALETTE)
        draw_folder(id);
#endif
}
