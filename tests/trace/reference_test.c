// The engine against what ACE's did, to the bit.
#include "support/rows.h"
#include "support/stage.h"

#include "geometry/terrain.h"

#include <glob.h>
#include <string.h>

#define COTTAGE_DIR PUBLIC_DIR "/holtburg-cottage"

static void replay_exactly(acd_world *world, const char *path) {
    acd_error error;
    acd_trace *trace;
    acd_replay *replay;
    acd_replay_state state;
    assert_ok(acd_trace_read(path, &trace, &error), &error);
    assert_ok(
        acd_replay_start(world, trace, &(acd_replay_options){.record = true}, &replay, &error),
        &error);
    assert_ok(acd_replay_run(replay, UINT64_MAX, &error), &error);
    acd_replay_get_state(replay, &state);
    assert_true(state.compared);
    assert_int_equal(state.tick, state.ticks);
    if (state.differs)
        fail_msg("%s: %s", path, state.explanation);
    if (!strstr(path, ROUGH_DIR)) // Those spell some numbers otherwise.
        assert_same_trace(acd_replay_result(replay), path);
    acd_replay_free(replay);
    acd_trace_free(trace);
}

static size_t replay_all(const char *folder, const char *pattern) {
    stage s = stage_open(folder);
    glob_t found;
    size_t count = 0;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!strstr(found.gl_pathv[i], "/placement.csv")) {
            replay_exactly(s.world, found.gl_pathv[i]);
            count++;
        }
    globfree(&found);
    stage_close(&s);
    return count;
}

static void every_trace_replays_to_the_same_bytes(void **state) {
    (void)state;
    assert_int_equal(replay_all(DEMO_DIR, REFERENCE_DIR "/traces/*.csv"), 660);
}

static void every_trace_of_the_real_cottage_replays_to_the_same_bytes(void **state) {
    (void)state;
    if (!file_exists(COTTAGE_DIR))
        skip();
    assert_int_equal(replay_all(COTTAGE_DIR, COTTAGE_DIR "/traces/*.csv"), 42);
}

static void every_trace_on_rough_ground_replays_to_the_same_floats(void **state) {
    (void)state;
    assert_int_equal(replay_all(ROUGH_DIR "/sound", ROUGH_DIR "/sound/traces/*.csv"), 60);
    assert_int_equal(replay_all(ROUGH_DIR "/flawed", ROUGH_DIR "/flawed/traces/*.csv"), 30);
    assert_int_equal(replay_all(ROUGH_DIR "/doorway", ROUGH_DIR "/doorway/traces/*.csv"), 1);
}

static void every_placement_matches(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    csv_rows rows = rows_open(REFERENCE_DIR "/traces/placement.csv");
    while (rows_next(&rows)) {
        acd_error error;
        acd_position at;
        stage_body(&s, "ace",
                   (acd_body_options){.setup = row_hex(&rows, 0), .scale = row_float(&rows, 1)});
        assert_ok(acd_parse_location(s.view, rows.fields[3], ACD_LOCATION_AS_WRITTEN, &at, &error),
                  &error);
        uint32_t flags = ACD_PLACE_AS_SERVER | (row_hex(&rows, 2) ? 0 : ACD_PLACE_NO_SLIDE);
        acd_body_state body = {0};
        bool ok = acd_body_place(s.view, s.body, &at, flags, NULL) == ACD_OK;
        if (ok)
            acd_body_get_state(s.body, &body);
        acd_vec3 o = body.position.origin, n = body.contact.normal;
        row_expect(&rows, 4, (float[]){ok, body.ground != ACD_GROUND_NOWHERE}, 2);
        row_expect(&rows, 7, (float[]){o.x, o.y, o.z}, 3);
        row_expect(&rows, 11, (float[]){n.x, n.y, n.z, body.contact.d}, 4);
        assert_int_equal(body.position.cell, row_hex(&rows, 6));
        assert_int_equal(body.flags, row_hex(&rows, 10));
        assert_int_equal(body.contact_cell, row_hex(&rows, 15));
    }
    assert_int_equal(rows.number, 404);
    stage_close(&s);
}

static void every_cell_is_split_along_the_right_diagonal(void **state) {
    (void)state;
    csv_rows rows = rows_open(REFERENCE_DIR "/vectors/terrain-split.csv");
    while (rows_next(&rows)) {
        grid_cell at = {(int)row_float(&rows, 0), (int)row_float(&rows, 1)};
        row_expect(&rows, 2, (float[]){terrain_splits_sw_to_ne(at)}, 1);
    }
    assert_int_equal(rows.number, 500);
}

static void every_terrain_height_and_plane_matches(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    csv_rows rows = rows_open(REFERENCE_DIR "/vectors/terrain-height.csv");
    while (rows_next(&rows)) {
        acd_error error;
        acd_plane p;
        float z;
        acd_position at = outdoors_at(row_float(&rows, 1), row_float(&rows, 2), 0, 0);
        at.cell = row_hex(&rows, 0) << 16 | (at.cell & 0xFFFF);
        assert_ok(acd_find_terrain(s.view, &at, &z, &p, &error), &error);
        row_expect(&rows, 3, (float[]){z, p.normal.x, p.normal.y, p.normal.z, p.d}, 5);
    }
    assert_int_equal(rows.number, 503);
    stage_close(&s);
}

static void expect_next_row(void *user, const acd_scenery *object) {
    csv_rows *rows = user;
    acd_vec3 o = object->position.origin;
    acd_quat q = object->position.rotation;
    assert_true(rows_next(rows));
    assert_int_equal(object->position.cell >> 16, row_hex(rows, 0));
    assert_int_equal(object->model, row_hex(rows, 1));
    row_expect(rows, 2, (float[]){o.x, o.y, o.z, q.w, q.x, q.y, q.z, object->scale}, 8);
}

static void all_scenery_matches_in_order(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    csv_rows rows = rows_open(REFERENCE_DIR "/vectors/scenery.csv");
    int landblocks = 0;
    for (uint32_t id = 0; id <= 0xFEFE; id++)
        landblocks += acd_list_scenery(s.world, id << 16, expect_next_row, &rows, NULL) == ACD_OK;
    assert_false(rows_next(&rows));
    assert_int_equal(rows.number, 1636);
    assert_int_equal(landblocks, 13);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_trace_replays_to_the_same_bytes),
        cmocka_unit_test(every_trace_of_the_real_cottage_replays_to_the_same_bytes),
        cmocka_unit_test(every_trace_on_rough_ground_replays_to_the_same_floats),
        cmocka_unit_test(every_placement_matches),
        cmocka_unit_test(every_cell_is_split_along_the_right_diagonal),
        cmocka_unit_test(every_terrain_height_and_plane_matches),
        cmocka_unit_test(all_scenery_matches_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
