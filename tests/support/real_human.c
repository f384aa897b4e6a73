#include "support/real_human.h"

#include "dat/dat.h"
#include "motion/command.h"
#include "os/file.h"
#include "worlds/encode.h"

#include <acdream/text.h>

enum {
    FIRST_ANIMATION = 0x030FF000,
    LONGEST_ANIMATION = 24,
};

typedef struct {
    dat_writer portal;
    dat_clip clips[16];
    uint32_t clip_count;
} table_writer;

typedef struct {
    const dat_file *from;
    dat_writer *to;
} copying;

static bool copy_record(void *user, const dat_entry *entry) {
    const copying *c = user;
    arena memory = {0};
    dat_bytes record;
    require(dat_read_entry(c->from, entry, &memory, &record, NULL) == ACD_OK, "a sound record");
    writer_add(c->to, entry->id, record.bytes, record.size);
    arena_free(&memory);
    return true;
}

static void copy_records(const dat_file *from, dat_writer *to) {
    copying c = {from, to};
    require(dat_scan(from, 0, UINT32_MAX, copy_record, &c, NULL) == ACD_OK, "a sound directory");
}

static uint32_t key_of(uint32_t command) {
    return STANCE_NON_COMBAT << 16 | (command & 0xFFFF);
}

static dat_motion add_motion(table_writer *w, uint32_t key, const vec3 *steps, uint32_t count) {
    frame roots[LONGEST_ANIMATION];
    for (uint32_t i = 0; i < count; i++)
        roots[i] = (frame){steps[i], QUAT_IDENTITY};
    dat_animation animation = {FIRST_ANIMATION + w->clip_count, .part_count = 1,
                               .frame_count = count, .root_frames = roots};
    buffer record = {0};
    encode_animation(&record, &animation);
    writer_take(&w->portal, animation.id, &record);
    buffer_free(&record);
    dat_clip *clip = &w->clips[w->clip_count++];
    *clip = (dat_clip){animation.id, 0, -1, 30};
    return (dat_motion){key, 1, .clips = clip};
}

static dat_motion add_cycle(table_writer *w, uint32_t command, vec3 step) {
    vec3 steps[LONGEST_ANIMATION];
    for (int i = 0; i < LONGEST_ANIMATION; i++)
        steps[i] = step;
    return add_motion(w, key_of(command), steps, LONGEST_ANIMATION);
}

// Covers `length` at a pace that rises or falls evenly. The first and last frames stand still,
// since a clip applies one of them twice and the other never.
static dat_motion add_link(table_writer *w, uint32_t to, uint32_t frames, float length,
                           bool speeds_up) {
    vec3 steps[LONGEST_ANIMATION] = {{0}};
    uint32_t moving = frames - 2;
    float unit = length / (float)(moving * (moving + 1)) * 2;
    for (uint32_t i = 1; i <= moving; i++)
        steps[i].y = unit * (float)(speeds_up ? i : moving + 1 - i);
    return add_motion(w, to, steps, frames);
}

static void add_table(table_writer *w) {
    dat_motion cycles[] = {add_cycle(w, MOTION_READY, v3(0, 0, 0)),
                           add_cycle(w, MOTION_FALLING, v3(0, 0, 0)),
                           add_cycle(w, MOTION_WALK_FORWARD, v3(0, REAL_WALK_FRAME, 0)),
                           add_cycle(w, MOTION_RUN_FORWARD, v3(0, REAL_RUN_FRAME, 0)),
                           add_cycle(w, MOTION_SIDESTEP_RIGHT, v3(1.25f / 30, 0, 0)),
                           add_cycle(w, MOTION_TURN_RIGHT, v3(0, 0, 0))};
    cycles[4].bits = cycles[5].bits = 2;
    cycles[5].omega = v3(0, 0, -1.5f);
    dat_motion modifiers[] = {{key_of(MOTION_SIDESTEP_RIGHT), .velocity = {1.25f, 0, 0}},
                              {key_of(MOTION_TURN_RIGHT), .omega = {0, 0, -1.5f}}};
    // Going backwards plays the walk's links in reverse, so its figures give their lengths. The
    // run's cycle adds the last of the first 11 frames.
    dat_motion starts[] = {
        add_link(w, MOTION_WALK_FORWARD, 10, REAL_BACK_COAST, true),
        add_link(w, MOTION_RUN_FORWARD, 11, REAL_RUN_START - REAL_RUN_FRAME, true)};
    dat_motion end_walk =
        add_link(w, MOTION_READY, 14, 14 * REAL_WALK_FRAME - REAL_BACK_LOSS, false);
    dat_motion end_run = add_link(w, MOTION_READY, 16, REAL_RUN_COAST, false);
    dat_link links[] = {{key_of(MOTION_READY), COUNT_OF(starts), starts},
                        {key_of(MOTION_WALK_FORWARD), 1, &end_walk},
                        {key_of(MOTION_RUN_FORWARD), 1, &end_run}};
    dat_motion_table table = {.id = 0x09000001,
                              .default_style = STANCE_NON_COMBAT,
                              .style_count = 1,
                              .style_defaults = &(dat_pair){STANCE_NON_COMBAT, MOTION_READY},
                              .cycle_count = COUNT_OF(cycles),
                              .cycles = cycles,
                              .modifier_count = COUNT_OF(modifiers),
                              .modifiers = modifiers,
                              .link_count = COUNT_OF(links),
                              .links = links};
    buffer record = {0};
    encode_motion_table(&record, &table);
    writer_take(&w->portal, table.id, &record);
    buffer_free(&record);
}

static void copy_if_there(const char *from, const char *to, const char *name) {
    buffer bytes = {0};
    if (file_read(path_in(from, name).text, &bytes, NULL) == ACD_OK)
        assert_ok(acd_write_file(path_in(to, name).text, bytes.bytes, bytes.size, NULL), NULL);
    buffer_free(&bytes);
}

test_path with_real_human(const char *folder, const char *name) {
    test_path copy = scratch_folder(name);
    dat_set data;
    require(dat_set_open(&data, folder, NULL, NULL, NULL) == ACD_OK, "data files to copy");
    table_writer w = {.portal = PORTAL_WRITER};
    dat_writer cells = CELL_WRITER;
    copy_records(data.cell, &cells);
    copy_records(data.portal, &w.portal);
    add_table(&w);
    writer_save(&w.portal, copy.text, "client_portal.dat");
    writer_save(&cells, copy.text, "client_cell_1.dat");
    dat_set_close(&data);
    copy_if_there(folder, copy.text, "places.json");
    copy_if_there(folder, copy.text, "scene.json");
    return copy;
}
