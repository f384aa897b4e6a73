// Audits of worlds with planted faults, and of the demo world, which has none.
#include "dat/records.h"
#include "support/stage.h"
#include "worlds/encode.h"
#include "worlds/world_builder.h"

#include <acdream/acdream.h>

#include <stdio.h>
#include <string.h>

#define DUNGEON 0x01430000u

typedef struct {
    acd_world *world;
    acd_audit_options options;
    acd_position start;
    acd_audit *audit;
} fixture;

static int set_up(void **state) {
    *state = test_calloc(1, sizeof(fixture));
    return 0;
}

static void close_world(fixture *f) {
    acd_audit_free(f->audit);
    acd_world_close(f->world);
    f->audit = NULL;
    f->world = NULL;
}

static int tear_down(void **state) {
    close_world(*state);
    test_free(*state);
    return 0;
}

static void open_world(fixture *f, const char *folder) {
    acd_error error;
    close_world(f);
    assert_ok(acd_world_open(folder, NULL, &f->world, &error), &error);
}

static void open_built(fixture *f, world_builder *w) {
    close_world(f);
    wb_save(w, scratch_folder("audit").text);
    open_world(f, scratch_folder("audit").text);
}

static void run_audit(fixture *f, uint32_t landblock) {
    acd_error error;
    acd_audit_free(f->audit);
    assert_ok(acd_audit_landblock(f->world, landblock, &f->options, &f->audit, &error), &error);
}

// A dungeon whose first room runs from (0, 0, 0) to (6, 6, 5), and is where the audit starts.
static world_builder *begin_dungeon(fixture *f, uint32_t *first) {
    world_builder *w = wb_new();
    wb_landblock(w, DUNGEON, 0);
    *first = wb_room(w, v3(0, 0, 0), v3(6, 6, 5));
    f->start = (acd_position){*first, {1, 1, 0.01f}, QUAT_IDENTITY};
    f->options.starts = &f->start;
    f->options.start_count = 1;
    return w;
}

static void audit_dungeon(fixture *f, world_builder *w) {
    open_built(f, w);
    run_audit(f, DUNGEON);
}

static size_t count_of(const fixture *f, acd_finding_kind kind, bool fault) {
    size_t count = 0;
    for (size_t i = 0; i < f->audit->finding_count; i++)
        count +=
            (!kind || f->audit->findings[i].kind == kind) && f->audit->findings[i].fault == fault;
    return count;
}

static void assert_fault_count(const fixture *f, size_t count) {
    for (size_t i = 0; count_of(f, 0, true) != count && i < f->audit->finding_count; i++)
        print_error("%s\n", f->audit->findings[i].message);
    assert_int_equal(count_of(f, 0, true), count);
}

static const acd_finding *fault_of(const fixture *f, acd_finding_kind kind) {
    assert_int_equal(count_of(f, kind, true), 1);
    const acd_finding *found = f->audit->findings;
    while (found->kind != kind || !found->fault)
        found++;
    return found;
}

// By way of a file, as a builder would get it.
static acd_body_state replay_to_end(const fixture *f, const acd_trace *trace) {
    test_path path = path_in(scratch_folder("audit").text, "finding.csv");
    acd_trace *read;
    acd_replay *replay;
    acd_replay_state state;
    acd_error error;
    assert_ok(acd_trace_write(trace, path.text, &error), &error);
    assert_ok(acd_trace_read(path.text, &read, &error), &error);
    assert_ok(acd_replay_start(f->world, read, NULL, &replay, &error), &error);
    assert_ok(acd_replay_run(replay, UINT32_MAX, &error), &error);
    acd_replay_get_state(replay, &state);
    assert_true(state.compared);
    assert_string_equal(state.explanation, "");
    acd_replay_free(replay);
    acd_trace_free(read);
    return state.body;
}

static void the_demo_world_has_no_fault_and_its_windows_are_notes(void **state) {
    fixture *f = *state;
    acd_scene *scene;
    open_world(f, DEMO_DIR);
    assert_int_equal(acd_scene_read(f->world, NULL, &scene, NULL), ACD_OK);
    f->options.scene = scene;
    run_audit(f, 0xA9B40000);
    assert_fault_count(f, 0);
    assert_int_equal(f->audit->reachable_count, 36);
    assert_int_equal(count_of(f, ACD_FINDING_WINDOW, false), 27);
    assert_int_equal(f->audit->unreachable[0], 0xA9B40104);
    run_audit(f, DUNGEON);
    assert_int_equal(f->audit->finding_count, 0);
    assert_int_equal(f->audit->reachable_count, 31);
    run_audit(f, 0xC7A90000);
    assert_fault_count(f, 0);
    assert_int_equal(count_of(f, ACD_FINDING_STRAY_ROOM, false), 2);
    assert_int_equal(count_of(f, ACD_FINDING_UNPAIRED_PORTAL, false), 1);
    acd_scene_free(scene);
}

// One of its doorways has a solid polygon across it.
static void in_a_real_cottage_only_the_walled_off_room_is_a_fault(void **state) {
    fixture *f = *state;
    test_path folder = path_in(PUBLIC_DIR, "holtburg-cottage");
    if (!file_exists(path_in(folder.text, "client_cell_1.dat").text))
        skip();
    open_world(f, folder.text);
    run_audit(f, 0xA9B40000);
    assert_fault_count(f, 1);
    assert_int_equal(fault_of(f, ACD_FINDING_UNREACHABLE)->position.cell, 0xA9B40141);
    assert_int_equal(f->audit->reachable_count, 9);
}

static void rooms_behind_a_door_too_narrow_or_too_low_are_one_fault(void **state) {
    fixture *f = *state;
    const vec3 door_tops[] = {{6.5f, 2.8f, 2.5f}, {6.5f, 4, 1.5f}};
    for (size_t i = 0; i < COUNT_OF(door_tops); i++) {
        uint32_t first;
        world_builder *w = begin_dungeon(f, &first);
        uint32_t second = wb_room(w, v3(6.5f, 0, 0), v3(12, 6, 4));
        wb_join(w, second, wb_room(w, v3(12, 0, 0), v3(18, 6, 4)));
        wb_doorway(w, first, second, v3(6, 2, 0), door_tops[i]);
        audit_dungeon(f, w);
        assert_fault_count(f, 1);
        assert_int_equal(fault_of(f, ACD_FINDING_UNREACHABLE)->position.cell, second);
        assert_int_equal(f->audit->unreachable_count, 3);
    }
}

static void a_door_just_wide_enough_is_found_wherever_it_is(void **state) {
    fixture *f = *state;
    for (int i = 0; i < 12; i++) {
        uint32_t first;
        world_builder *w = begin_dungeon(f, &first);
        float south = 2 + (float)i / 12, east = i % 2 ? 6.3f : 9;
        uint32_t second = wb_room(w, v3(east, 0, 0), v3(east + 5, 6, 4));
        wb_doorway(w, first, second, v3(6, south, 0), v3(east, south + 1.02f, 2));
        audit_dungeon(f, w);
        assert_fault_count(f, 0);
        assert_int_equal(f->audit->unreachable_count, 0);
    }
}

static void a_raised_room_is_reachable_by_those_who_jump_high_enough(void **state) {
    fixture *f = *state;
    uint32_t first;
    world_builder *w = begin_dungeon(f, &first);
    wb_join(w, first, wb_room(w, v3(6, 0, 1.4f), v3(12, 6, 5)));
    audit_dungeon(f, w);
    assert_fault_count(f, 0);
    f->options.body.skills = &(acd_skills){.run_skill = 100, .jump_skill = 10};
    run_audit(f, DUNGEON);
    assert_fault_count(f, 1);
    fault_of(f, ACD_FINDING_UNREACHABLE);
}

static world_builder *dungeon_with_pit(fixture *f, float depth, uint32_t *pit) {
    uint32_t first;
    world_builder *w = begin_dungeon(f, &first);
    *pit = wb_room(w, v3(6, 0, -depth), v3(11, 6, 5));
    wb_join(w, first, *pit);
    wb_join(w, *pit, wb_room(w, v3(11, 0, 0), v3(17, 6, 5)));
    return w;
}

static void a_deep_pit_is_a_trap_with_a_trace_and_can_be_jumped_over(void **state) {
    fixture *f = *state;
    uint32_t pit;
    audit_dungeon(f, dungeon_with_pit(f, 4, &pit));
    assert_fault_count(f, 1);
    const acd_finding *trap = fault_of(f, ACD_FINDING_TRAP);
    assert_int_equal(trap->position.cell, pit);
    assert_near(replay_to_end(f, trap->trace).position.origin.z, -4, 0.05);
    assert_int_equal(f->audit->unreachable_count, 0);
    audit_dungeon(f, dungeon_with_pit(f, 1.3f, &pit));
    assert_fault_count(f, 0);
}

// The only way out is by a shelf that catches the head, far from the way in.
static void a_way_out_that_needs_an_aimed_jump_is_found(void **state) {
    fixture *f = *state;
    const float z = WB_GROUND, top = WB_GROUND + 2.7f;
    world_builder *w = wb_new();
    wb_plain(w);
    wb_ramp(w, v3(101, 94, z), v3(107, 100, top));
    wb_box(w, v3(101, 100, z), v3(107, 101, top));
    wb_box(w, v3(101, 134, z), v3(107, 135, top));
    wb_box(w, v3(100, 100, z), v3(101, 135, z + 9));
    wb_box(w, v3(107, 100, z), v3(108, 135, z + 9));
    wb_box(w, v3(103, 129, z + 2.3f), v3(105, 131, z + 2.4f));
    open_built(f, w);
    run_audit(f, WB_BLOCK);
    assert_fault_count(f, 0);
}

static void read_scene(fixture *f, const char *text, acd_scene **scene) {
    test_path path = path_in(scratch_folder("audit").text, "portals.json");
    acd_error error;
    assert_ok(acd_write_file(path.text, text, strlen(text), &error), &error);
    assert_ok(acd_scene_read(f->world, path.text, scene, &error), &error);
    f->options = (acd_audit_options){.scene = *scene};
}

static void a_pit_with_a_portal_in_it_is_no_trap(void **state) {
    fixture *f = *state;
    uint32_t pit;
    open_built(f, dungeon_with_pit(f, 4, &pit));
    const char *text = "{\"portals\": [{\"at\": \"0x01430101 [9 3 -4]\", "
                       "\"to\": \"0x01430100 [1 1 0]\"}]}";
    acd_scene *scene;
    read_scene(f, text, &scene);
    run_audit(f, DUNGEON);
    assert_int_equal(f->audit->finding_count, 0);
    acd_scene_free(scene);
}

#define WAY_IN "{\"at\": \"0xA9B40001 [9 9 20]\", \"to\": \"0x01430100 [1 1 0]\"},\n"
#define WAY_OUT(at) "{\"at\": \"" at "\", \"to\": \"0xA9B40001 [19 9 20]\"}"

// A deep shaft, and two rooms apart.
static void ways_out_are_sought_from_every_arrival_and_hard_falls_are_told(void **state) {
    fixture *f = *state;
    static const struct {
        const char *scene;
        acd_finding_kind kind;
        const char *words;
        uint32_t line;
    } cases[] = {
        {"{\"portals\": [" WAY_IN WAY_OUT(
             "0x01430101 [9 3 -20]") ",\n"
                                     "{\"at\": \"0x01430100 [3 5 0]\", \"to\": \"0x01430102 [33 3 "
                                     "0]\"}]}",
         ACD_FINDING_NO_EXIT, "no way leads out", 3},
        {"{\"portals\": [" WAY_IN WAY_OUT(
            "0x01430102 [35 5 0]") ",\n"
                                   "{\"at\": \"0x01430101 [9 3 -20]\", \"to\": \"0x01430102 [31 1 "
                                   "0]\"}]}"},
    };
    uint32_t first;
    world_builder *w = begin_dungeon(f, &first);
    wb_join(w, first, wb_room(w, v3(6, 0, -20), v3(11, 6, 5)));
    uint32_t apart = wb_room(w, v3(30, 0, 0), v3(36, 6, 5));
    wb_join(w, apart, wb_room(w, v3(36, 0, 0), v3(39, 6, 5)));
    wb_plain(w);
    open_built(f, w);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        acd_scene *scene;
        read_scene(f, cases[i].scene, &scene);
        run_audit(f, DUNGEON);
        assert_fault_count(f, cases[i].kind ? 1 : 0);
        assert_int_equal(count_of(f, ACD_FINDING_HARD_FALL, false), 1);
        if (cases[i].kind) {
            assert_contains(fault_of(f, cases[i].kind)->message, cases[i].words);
            assert_int_equal(fault_of(f, cases[i].kind)->line, cases[i].line);
        }
        acd_scene_free(scene);
    }
}

static void without_a_start_a_trap_is_only_a_note(void **state) {
    fixture *f = *state;
    uint32_t pit;
    world_builder *w = dungeon_with_pit(f, 4, &pit);
    f->options.start_count = 0;
    audit_dungeon(f, w);
    assert_fault_count(f, 0);
    assert_int_equal(count_of(f, ACD_FINDING_START, false), 1);
    assert_int_equal(count_of(f, ACD_FINDING_TRAP, false), 1);
}

static void a_walled_yard_with_a_ramp_outside_is_a_trap(void **state) {
    fixture *f = *state;
    const float z = WB_GROUND, top = WB_GROUND + 3;
    world_builder *w = wb_new();
    wb_plain(w);
    wb_ramp(w, v3(100, 94, z), v3(104, 100, top));
    wb_box(w, v3(100, 100, z), v3(108, 101, top));
    wb_box(w, v3(100, 107, z), v3(108, 108, top));
    wb_box(w, v3(100, 101, z), v3(101, 107, top));
    wb_box(w, v3(107, 101, z), v3(108, 107, top));
    open_built(f, w);
    run_audit(f, WB_BLOCK);
    assert_fault_count(f, 1);
    vec3 at = fault_of(f, ACD_FINDING_TRAP)->position.origin;
    assert_near(at.x, 104, 3);
    assert_near(at.y, 104, 3);
}

// On that server a body cannot enter a room that its own does not list. It stops a hand short of
// where it came from.
static void a_room_behind_a_one_way_opening_is_a_trap(void **state) {
    fixture *f = *state;
    uint32_t first;
    acd_rules rules;
    assert_int_equal(acd_parse_rules("ace", &rules, NULL), ACD_OK);
    f->options.body.rules = &rules;
    world_builder *w = begin_dungeon(f, &first);
    uint32_t middle = wb_room(w, v3(6, 0, 0), v3(9.6f, 6, 5));
    uint32_t last = wb_room(w, v3(9.6f, 0, 0), v3(16, 6, 5));
    wb_join(w, first, middle);
    wb_join(w, middle, last);
    wb_visible(w, last, &first, 1);
    audit_dungeon(f, w);
    assert_int_equal(fault_of(f, ACD_FINDING_TRAP)->position.cell, last);
}

// The house makes the audit of its landblock walk some way into the next.
static void a_trap_by_a_border_is_listed_by_its_own_landblock_only(void **state) {
    fixture *f = *state;
    const float z = WB_GROUND, top = WB_GROUND + 3;
    const uint32_t east = WB_BLOCK + 0x01000000;
    world_builder *w = wb_new();
    wb_plain(w);
    wb_house(w, v3(196, 60, z), 0);
    wb_select(w, east);
    wb_ramp(w, v3(2, 94, z), v3(6, 100, top));
    wb_box(w, v3(2, 100, z), v3(8, 101, top));
    wb_box(w, v3(2, 105, z), v3(8, 106, top));
    wb_box(w, v3(2, 101, z), v3(3, 105, top));
    wb_box(w, v3(7, 101, z), v3(8, 105, top));
    open_built(f, w);
    run_audit(f, WB_BLOCK);
    assert_int_equal(count_of(f, ACD_FINDING_TRAP, true), 0);
    run_audit(f, east);
    assert_int_equal(block_of(fault_of(f, ACD_FINDING_TRAP)->position.cell), east);
}

static void a_gap_in_a_floor_or_a_wall_is_a_hole(void **state) {
    fixture *f = *state;
    const box gaps[] = {{{3, 3, 0}, {5, 5, 0}},
                        {{2.2f, 2.7f, 0}, {4.2f, 4.7f, 0}},
                        {{2.6f, 2.4f, 0}, {4.6f, 4.4f, 0}},
                        {{6, 2, 0}, {6, 4, 3}}};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        uint32_t first;
        world_builder *w = begin_dungeon(f, &first);
        uint32_t lost = gaps[i].max.z == 0 ? wb_room(w, v3(0, 0, -5), v3(6, 6, 0))
                                           : wb_room(w, v3(6, 0, 0), v3(12, 6, 5));
        wb_opening(w, first, lost, gaps[i].min, gaps[i].max);
        wb_cell_record(w, lost, "", 0);
        audit_dungeon(f, w);
        const acd_finding *hole = fault_of(f, ACD_FINDING_HOLE);
        vec3 end = replay_to_end(f, hole->trace).position.origin;
        box near_gap = box_union(box_around(gaps[i].min, 0.6f), box_around(gaps[i].max, 0.6f));
        assert_false(boxes_apart(&near_gap, &(box){end, end}));
    }
}

// Two rooms side by side, of which the second then has its one portal changed.
static void audit_with_portal(fixture *f, uint16_t other_cell, uint16_t other_portal) {
    uint32_t first, second = 0;
    buffer changed = {0};
    for (int pass = 0; pass < 2; pass++) {
        world_builder *w = begin_dungeon(f, &first);
        second = wb_room(w, v3(6, 0, 0), v3(12, 6, 5));
        wb_join(w, first, second);
        if (pass == 1)
            wb_cell_record(w, second, changed.bytes, changed.size);
        open_built(f, w);
        if (pass == 1)
            break;
        dat_set files;
        arena memory = {0};
        dat_env_cell record;
        assert_int_equal(dat_set_open(&files, scratch_folder("audit").text, NULL, NULL, NULL), 0);
        assert_int_equal(dat_load_env_cell(files.cell, second, &memory, &record, NULL), ACD_OK);
        dat_cell_portal opening = record.portals[0];
        opening.other_cell = other_cell;
        opening.other_portal = other_portal;
        record.portals = &opening;
        encode_env_cell(&changed, &record);
        arena_free(&memory);
        dat_set_close(&files);
    }
    buffer_free(&changed);
    run_audit(f, DUNGEON);
}

static void a_one_way_portal_is_a_fault_and_a_wrong_index_a_note(void **state) {
    fixture *f = *state;
    audit_with_portal(f, 0x0177, 0);
    assert_int_equal(count_of(f, ACD_FINDING_UNPAIRED_PORTAL, true), 2);
    assert_int_equal(fault_of(f, ACD_FINDING_TRAP)->position.cell, DUNGEON + 0x101);
    audit_with_portal(f, 0x0100, 7);
    assert_fault_count(f, 0);
    assert_int_equal(count_of(f, ACD_FINDING_UNPAIRED_PORTAL, false), 2);
}

static void a_bad_start_or_landblock_is_an_error(void **state) {
    fixture *f = *state;
    uint32_t first;
    open_built(f, begin_dungeon(f, &first));
    f->start.origin.x = 100;
    acd_error error;
    assert_int_equal(acd_audit_landblock(f->world, DUNGEON, &f->options, &f->audit, &error),
                     ACD_ERROR_NOT_FOUND);
    assert_contains(error.message, "the audit cannot start");
    assert_int_equal(acd_audit_landblock(f->world, 0x12340000, NULL, &f->audit, &error),
                     ACD_ERROR_NOT_FOUND);
    assert_contains(error.message, "no landblock 0x1234");
}

static void each_misplaced_spawn_gets_its_fault_and_its_cell(void **state) {
    fixture *f = *state;
    static const struct {
        uint32_t cell;
        vec3 at;
        acd_finding_kind kind;
        uint32_t right_cell;
    } cases[] = {
        {0xA9B40100, {60, 60, 20.005f}, 0, 0},
        {0xA9B40024, {96, 80, 20}, 0, 0}, // On a border between land cells, in either.
        {0xA9B4001C, {96, 80, 20}, 0, 0},
        {0xA9B40025, {101, 101, 22}, 0, 0},
        {0xA9B40013, {60, 60, 20.005f}, ACD_FINDING_SPAWN_WRONG_CELL, 0xA9B40100},
        {0xA9B40101, {60, 60, 20.005f}, ACD_FINDING_SPAWN_WRONG_CELL, 0xA9B40100},
        {0xA9B40100, {10, 10, 20.005f}, ACD_FINDING_SPAWN_WRONG_CELL, 0xA9B40001},
        {0xA9B40001, {200, 10, 20}, ACD_FINDING_SPAWN_WRONG_CELL, 0xAAB40001},
        {0xA9B40100, {60, 60, 21.1f}, ACD_FINDING_SPAWN_IN_AIR, 0xA9B40100},
        {0xA9B40001, {10, 10, 30}, ACD_FINDING_SPAWN_IN_AIR, 0xA9B40001},
        {0xA9B40001, {10, 10, 18}, ACD_FINDING_SPAWN_IN_WALL, 0xA9B40001},
        {0xA9B40025, {101, 101, 20}, ACD_FINDING_SPAWN_IN_WALL, 0},
        {0xA9B40013, {64.25f, 60, 20}, ACD_FINDING_SPAWN_IN_WALL, 0},
        {0xA9B40100, {63.97f, 60, 20}, ACD_FINDING_SPAWN_IN_WALL, 0},
        {0x12340001, {10, 10, 20}, ACD_FINDING_SPAWN_IN_WALL, 0},
    };
    world_builder *w = wb_new();
    wb_plain(w);
    wb_house(w, v3(60, 60, WB_GROUND), 0);
    wb_box(w, v3(100, 100, WB_GROUND), v3(102, 102, WB_GROUND + 2));
    open_built(f, w);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        acd_spawn spawn = {{cases[i].cell, cases[i].at, QUAT_IDENTITY}, .line = 3};
        f->options = (acd_audit_options){.spawns = &spawn, .spawn_count = 1, .only_spawns = true};
        run_audit(f, cases[i].cell);
        assert_fault_count(f, cases[i].kind ? 1 : 0);
        if (cases[i].kind)
            assert_int_equal(fault_of(f, cases[i].kind)->line, 3);
        if (cases[i].right_cell)
            assert_int_equal(fault_of(f, cases[i].kind)->mended.cell, cases[i].right_cell);
    }
}

static void a_sunk_spawn_comes_up_to_its_own_floor(void **state) {
    fixture *f = *state;
    world_builder *w = wb_new();
    wb_landblock(w, DUNGEON, 0);
    uint32_t upper = wb_lone_room(w, v3(0, 0, 0), v3(6, 6, 5));
    wb_lone_room(w, v3(0, 0, -4), v3(6, 6, -0.1f));
    open_built(f, w);
    acd_spawn spawn = {{upper, {3, 3, -0.9f}, QUAT_IDENTITY}};
    f->options = (acd_audit_options){.spawns = &spawn, .spawn_count = 1, .only_spawns = true};
    run_audit(f, DUNGEON);
    assert_fault_count(f, 1);
    const acd_position *mended = &fault_of(f, ACD_FINDING_SPAWN_IN_WALL)->mended;
    assert_int_equal(mended->cell, upper);
    assert_near(mended->origin.z, 0, 0.01);
}

static void no_named_place_of_the_demo_world_is_a_bad_spawn(void **state) {
    fixture *f = *state;
    acd_view *view;
    open_world(f, DEMO_DIR);
    assert_int_equal(acd_view_create(f->world, &view, NULL), ACD_OK);
    const char *name;
    for (size_t i = 0; (name = acd_world_place_name(f->world, i)); i++) {
        acd_spawn spawn = {0};
        assert_int_equal(acd_parse_location(view, name, 0, &spawn.position, NULL), ACD_OK);
        f->options = (acd_audit_options){.spawns = &spawn, .spawn_count = 1, .only_spawns = true};
        run_audit(f, spawn.position.cell);
        assert_fault_count(f, 0);
    }
    acd_view_free(view);
}

#define AUDIT_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

// A player jumps onto a crate, and a monster does not.
static void a_perch_is_out_of_reach_and_in_sight(void **state) {
    fixture *f = *state;
    static const struct {
        float crate, screen; // Their heights.
        size_t perches;
    } cases[] = {{1.4f, 0, 1}, {0.3f, 0, 0}, {1.4f, 7, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t first;
        world_builder *w = begin_dungeon(f, &first);
        uint32_t hall = wb_room(w, v3(6, 0, 0), v3(24, 12, 8));
        wb_join(w, first, hall);
        uint32_t crate = wb_box_model(w, v3(0, 0, 0), v3(6, 6, cases[i].crate));
        wb_room_object(w, hall, crate, v3(18, 0, 0), 0);
        if (cases[i].screen > 0)
            wb_room_object(w, hall, wb_box_model(w, v3(0, 0, 0), v3(1, 9, cases[i].screen)),
                           v3(13, 0, 0), 0);
        acd_spawn monster = {{hall, {9, 3, 0.01f}, QUAT_IDENTITY}, .line = 7};
        f->options.spawns = &monster;
        f->options.spawn_count = 1;
        f->options.perches = true;
        audit_dungeon(f, w);
        assert_fault_count(f, cases[i].perches);
        if (cases[i].perches == 0)
            continue;
        const acd_finding *perch = fault_of(f, ACD_FINDING_PERCH);
        assert_int_equal(perch->line, 7);
        assert_near(perch->position.origin.z, 1.4, 0.05);
        assert_true(perch->position.origin.x > 19); // Beyond a blow from the ground.
    }
}

// Two of these are on the eaves of steep roofs.
static void a_body_that_is_put_at_a_perch_stands(void **state) {
    fixture *f = *state;
    stage s = stage_open(DEMO_DIR);
    stage_human(&s, "retail");
    const acd_spawn monster = {{0xA9B40024, {97.5f, 94.5f, 94.005f}, QUAT_IDENTITY}, .line = 1};
    f->options = (acd_audit_options){.spawns = &monster, .spawn_count = 1, .perches = true};
    f->options.body.skills = &(acd_skills){.run_skill = 100, .jump_skill = 400};
    open_world(f, DEMO_DIR);
    run_audit(f, 0xA9B40000);
    assert_true(count_of(f, ACD_FINDING_PERCH, true) >= 10);
    for (size_t i = 0; i < f->audit->finding_count; i++) {
        if (f->audit->findings[i].kind != ACD_FINDING_PERCH)
            continue;
        stage_place(&s, f->audit->findings[i].position);
        assert_int_equal(s.now.ground, ACD_GROUND_STANDING);
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AUDIT_TEST(the_demo_world_has_no_fault_and_its_windows_are_notes),
        AUDIT_TEST(in_a_real_cottage_only_the_walled_off_room_is_a_fault),
        AUDIT_TEST(rooms_behind_a_door_too_narrow_or_too_low_are_one_fault),
        AUDIT_TEST(a_door_just_wide_enough_is_found_wherever_it_is),
        AUDIT_TEST(a_raised_room_is_reachable_by_those_who_jump_high_enough),
        AUDIT_TEST(a_deep_pit_is_a_trap_with_a_trace_and_can_be_jumped_over),
        AUDIT_TEST(a_way_out_that_needs_an_aimed_jump_is_found),
        AUDIT_TEST(a_pit_with_a_portal_in_it_is_no_trap),
        AUDIT_TEST(ways_out_are_sought_from_every_arrival_and_hard_falls_are_told),
        AUDIT_TEST(a_perch_is_out_of_reach_and_in_sight),
        AUDIT_TEST(a_body_that_is_put_at_a_perch_stands),
        AUDIT_TEST(without_a_start_a_trap_is_only_a_note),
        AUDIT_TEST(a_walled_yard_with_a_ramp_outside_is_a_trap),
        AUDIT_TEST(a_room_behind_a_one_way_opening_is_a_trap),
        AUDIT_TEST(a_trap_by_a_border_is_listed_by_its_own_landblock_only),
        AUDIT_TEST(a_gap_in_a_floor_or_a_wall_is_a_hole),
        AUDIT_TEST(a_one_way_portal_is_a_fault_and_a_wrong_index_a_note),
        AUDIT_TEST(a_bad_start_or_landblock_is_an_error),
        AUDIT_TEST(each_misplaced_spawn_gets_its_fault_and_its_cell),
        AUDIT_TEST(a_sunk_spawn_comes_up_to_its_own_floor),
        AUDIT_TEST(no_named_place_of_the_demo_world_is_a_bad_spawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
