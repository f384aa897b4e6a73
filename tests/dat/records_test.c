// Odd and damaged records, written byte by byte.
#include "format/reader.h"
#include "support/test.h"
#include "worlds/encode.h"
#include "worlds/world_builder.h"

#include <acdream/data.h>

#include <string.h>

#define FILLER 0xCDCDCDCDu
#define LEAF 0x4C454146u
#define MODEL 0x01000001u

static world_builder *w;
static buffer bytes;
static dat_set files;
static arena memory;
static acd_error error;

static int start(void **state) {
    (void)state;
    w = wb_new();
    return 0;
}

static int finish(void **state) {
    (void)state;
    dat_set_close(&files);
    arena_free(&memory);
    buffer_free(&bytes);
    return 0;
}

static void put_words(const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_u32(&bytes, words[i]);
}

#define PUT(...) put_words((uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))

static void take(uint32_t id) {
    wb_portal_record(w, id, bytes.bytes, bytes.size);
    bytes.size = 0;
}

static void save_and_open(void) {
    test_path folder = scratch_folder("records");
    wb_save(w, folder.text);
    assert_ok(dat_set_open(&files, folder.text, NULL, NULL, &error), &error);
}

// Vertex keys 30, 10 and 20 make a triangle; 40 is in line with the first two, and 50 is NaN.
static void begin_model(uint32_t flags) {
    PUT(MODEL, flags);
    put_varint(&bytes, 0);
    PUT(1, 5);
    const vec3 positions[] = {{0, 0, 2}, {1, 0, 2}, {0, 1, 2}, {2, 0, 2}, {NAN, 0, 0}};
    for (int i = 0; i < 5; i++) {
        PUT((uint32_t[]){30, 10, 20, 40, 50}[i]);
        put_vec3(&bytes, positions[i]);
        put_zeros(&bytes, 12);
    }
}

static void put_polygon(uint32_t key, uint32_t count, const uint16_t *corners) {
    PUT(key | count << 16 | 4 << 24, 0, 0xFFFFFFFF);
    for (uint32_t i = 0; i < count; i++)
        put_u16(&bytes, corners[i]);
}

static void put_empty_leaf(void) {
    PUT(LEAF, 0, 0, FILLER, FILLER, FILLER, FILLER, 0);
}

static dat_mesh load_mesh(void) {
    take(MODEL);
    save_and_open();
    dat_gfxobj model;
    assert_ok(dat_load_gfxobj(files.portal, MODEL, &memory, &model, &error), &error);
    return model.mesh;
}

static void assert_bad_model(uint32_t id, const char *cause) {
    assert_int_equal(dat_load_gfxobj(files.portal, id, &memory, &(dat_gfxobj){0}, &error),
                     ACD_ERROR_FORMAT);
    assert_contains(error.message, cause);
}

static void keys_become_indices_and_missing_polygons_are_dropped(void **state) {
    (void)state;
    begin_model(1);
    put_varint(&bytes, 2);
    put_polygon(9, 3, (uint16_t[]){30, 10, 20});
    put_polygon(0, 3, (uint16_t[]){20, 10, 30});
    PUT(LEAF, 0, 1, 0, 0, 0, 0, 3);
    buffer_add(&bytes, "\0\0\1\0\x09\0", 6);
    put_zeros(&bytes, 12);
    dat_faces faces = load_mesh().physics;
    assert_memory_equal(faces.polygons[1].corners, ((uint32_t[]){2, 1, 0}), 12);
    assert_memory_equal(&faces.polygons[0].plane, (&(plane){{0, 0, 1}, -2}), sizeof(plane));
    assert_int_equal(faces.tree.nodes[0].polygon_count, 2);
    assert_memory_equal(faces.tree.nodes[0].polygons, ((uint32_t[]){1, 0}), 8);
    assert_int_equal(dat_find_polygon(&faces, 0), 1);
    assert_int_equal(dat_find_polygon(&faces, 1), DAT_NO_INDEX);
}

static void a_degenerate_polygon_keeps_its_key_and_has_no_plane(void **state) {
    (void)state;
    begin_model(1);
    put_varint(&bytes, 5);
    put_polygon(0, 0, NULL);
    put_polygon(1, 2, (uint16_t[]){30, 10});
    put_polygon(2, 3, (uint16_t[]){30, 10, 40});
    put_polygon(3, 3, (uint16_t[]){30, 10, 99});
    put_polygon(4, 3, (uint16_t[]){30, 10, 50});
    put_empty_leaf();
    put_zeros(&bytes, 12);
    dat_faces faces = load_mesh().physics;
    assert_int_equal(faces.count, 5);
    for (uint32_t i = 0; i < faces.count; i++) {
        assert_int_equal(faces.polygons[i].key, i);
        assert_false(faces.polygons[i].usable);
        assert_memory_equal(&faces.polygons[i].plane, &(plane){0}, sizeof(plane));
    }
}

static void children_follow_the_tag_and_not_its_letters(void **state) {
    (void)state;
    begin_model(2 | 0x40); // With a flag that has no name.
    put_zeros(&bytes, 12);
    put_varint(&bytes, 1);
    put_polygon(7, 3, (uint16_t[]){30, 10, 20});
    PUT(DAT_TAG_PORTAL, 0, 0, 0, 0);
    PUT(0x42706E4E, 0, 0, 0, 0);                                    // BpnN
    PUT(0x42504F4C, FILLER, FILLER, FILLER, FILLER, 0, 0, 0, 0, 0); // BPOL
    PUT(0, 0, 0, 0, 0);                                             // The rest of BpnN.
    PUT(0x12345678, 0, 0, 0, 0, 0, 0, 0, 0, 0);                     // No known tag.
    PUT(0, 0, 0, 0, 0, 1, 7 | 3 << 16);                             // The rest of the root.
    dat_tree tree = load_mesh().drawing.tree;
    assert_int_equal(tree.node_count, 4);
    const uint32_t none = DAT_NO_INDEX,
                   children[][2] = {{1, 3}, {none, 2}, {none, none}, {none, none}};
    for (int i = 0; i < 4; i++) {
        assert_false(tree.nodes[i].leaf);
        assert_int_equal(tree.nodes[i].positive, children[i][0]);
        assert_int_equal(tree.nodes[i].negative, children[i][1]);
    }
    assert_int_equal(tree.nodes[0].portals[0].polygon, 0);
    assert_int_equal(tree.nodes[0].portals[0].portal, 3);
}

static void put_model_with_chain(uint32_t tag, int depth) {
    begin_model(1);
    put_varint(&bytes, 0);
    for (int i = 1; i < depth; i++)
        PUT(tag, 0, 0, 0, 0);
    put_empty_leaf();
    put_zeros(&bytes, 16 * (size_t)(depth - 1) + 12);
}

static void a_tree_may_be_2048_deep_and_no_deeper(void **state) {
    (void)state;
    put_model_with_chain(0x42506E6E, DAT_MAX_TREE_DEPTH + 1);
    take(MODEL + 1);
    put_model_with_chain(DAT_TAG_PORTAL, 2);
    take(MODEL + 2);
    put_model_with_chain(0x42506E6E, DAT_MAX_TREE_DEPTH);
    assert_int_equal(load_mesh().physics.tree.node_count, DAT_MAX_TREE_DEPTH);
    assert_bad_model(MODEL + 1, "2048 levels");
    assert_bad_model(MODEL + 2, "portal node");
}

static void a_huge_count_is_refused_with_its_place(void **state) {
    (void)state;
    PUT(MODEL, 0);
    put_varint(&bytes, 0);
    PUT(1, 0xFFFFFFFF);
    take(MODEL);
    save_and_open();
    assert_bad_model(MODEL, "client_portal.dat: record 0x01000001 (GfxObj), at byte 17 of 17");
    assert_in_range(memory.bytes, 0, 10000);
}

static void counts_are_read_in_one_two_and_four_bytes(void **state) {
    (void)state;
    const char *const forms[] = {"\x7F", "\x81\x2C", "\xC0\x01\x45\x23"};
    const uint32_t counts[] = {127, 300, 0x12345};
    for (uint32_t i = 0; i < 3; i++) {
        PUT(MODEL, 0);
        buffer_text(&bytes, forms[i]);
        put_zeros(&bytes, 4 * counts[i]);
        PUT(1, 0, 0, 0, 0);
        take(MODEL + i);
    }
    save_and_open();
    for (uint32_t i = 0; i < 3; i++) {
        dat_gfxobj model;
        assert_ok(dat_load_gfxobj(files.portal, MODEL + i, &memory, &model, &error), &error);
        assert_int_equal(model.surface_count, counts[i]);
    }
}

static void a_replaced_part_has_a_short_or_a_long_id_and_unknown_hooks_fail(void **state) {
    (void)state;
    const dat_hook hooks[] = {{5, 0, 4, (const uint8_t *)"\x01\xB4\x0B"},
                              {5, 0, 8, (const uint8_t *)"\x01\x01\x80\x45\x23xxx"},
                              {26, 1, 40, (uint8_t[40]){0}},
                              {DAT_HOOK_ETHEREAL, -1, 4, (uint8_t[4]){1}},
                              {27, 0, 0, NULL}};
    dat_animation animation = {.flags = 2, .frame_count = 1, .poses = &(dat_pose){NULL, 4, hooks}};
    uint32_t good = wb_animation(w, &animation);
    animation.poses = &(dat_pose){NULL, 5, hooks};
    uint32_t bad = wb_animation(w, &animation);
    save_and_open();
    assert_ok(dat_load_animation(files.portal, good, &memory, &animation, &error), &error);
    for (int i = 0; i < 4; i++) {
        const dat_hook *hook = &animation.poses[0].hooks[i];
        assert_int_equal(hook->direction, hooks[i].direction);
        assert_int_equal(hook->payload_size, hooks[i].payload_size);
        assert_memory_equal(hook->payload, hooks[i].payload, hook->payload_size);
    }
    assert_int_equal(dat_load_animation(files.portal, bad, &memory, &animation, &error),
                     ACD_ERROR_FORMAT);
    assert_contains(error.message, "hook has an unknown type");
}

static void a_setup_may_be_empty_or_have_both_kinds_of_shape(void **state) {
    (void)state;
    uint32_t empty = wb_setup(w, &(dat_setup){0});
    uint32_t both = wb_setup(w, &(dat_setup){.cylinder_count = 1,
                                             .cylinders = &(dat_cylinder){{0, 0, 0}, 1, 2},
                                             .sphere_count = 1,
                                             .spheres = &(sphere){{0, 0, 0}, 3},
                                             .light_count = 1,
                                             .lights = &(dat_light){.falloff = 4},
                                             .default_script_table = 5});
    save_and_open();
    dat_setup setup;
    assert_ok(dat_load_setup(files.portal, empty, &memory, &setup, &error), &error);
    assert_int_equal(setup.part_count + setup.placement_count + setup.sphere_count, 0);
    assert_ok(dat_load_setup(files.portal, both, &memory, &setup, &error), &error);
    assert_near(setup.cylinders[0].height, 2, 0);
    assert_near(setup.spheres[0].radius, 3, 0);
    assert_near(setup.lights[0].falloff, 4, 0);
    assert_int_equal(setup.default_script_table, 5);
}

static void a_cell_loads_whatever_its_portals_and_objects_name(void **state) {
    (void)state;
    dat_env_cell cell = {.id = 0x01000100,
                         .flags = 0x70,
                         .frame = {{-400, 900, -30}, QUAT_IDENTITY},
                         .portal_count = 1,
                         .portals = &(dat_cell_portal){4, 500, 0x0999, 77},
                         .visible_count = 1,
                         .visible = &(uint16_t){0x0888},
                         .object_count = 1,
                         .objects = &(dat_placed){0},
                         .restriction = 0x70000001};
    encode_env_cell(&bytes, &cell);
    wb_cell_record(w, cell.id, bytes.bytes, bytes.size);
    save_and_open();
    assert_ok(dat_load_env_cell(files.cell, 0x01000100, &memory, &cell, &error), &error);
    assert_near(cell.frame.origin.x, -400, 0);
    assert_int_equal(cell.portals[0].other_portal, 77);
    assert_int_equal(cell.visible[0], 0x0888);
    assert_int_equal(cell.objects[0].model, 0);
    assert_int_equal(cell.restriction, 0x70000001);
    // The same id names a model only in the other file.
    assert_int_equal(dat_load_gfxobj(files.cell, cell.id, &memory, &(dat_gfxobj){0}, NULL),
                     ACD_ERROR_NOT_FOUND);
}

static void empty_records_and_ids_of_another_type_are_absent(void **state) {
    (void)state;
    wb_plain(w);
    wb_cell_record(w, WB_BLOCK | DAT_LANDBLOCK_LOW, "", 0);
    save_and_open();
    dat_landblock block;
    assert_int_equal(dat_load_landblock(files.cell, WB_BLOCK, &memory, &block, NULL),
                     ACD_ERROR_NOT_FOUND);
    assert_ok(dat_load_landblock(files.cell, 0xA9B50021, &memory, &block, &error), &error);
    assert_int_equal(
        dat_load_landblock_info(files.cell, block.id, &memory, &(dat_landblock_info){0}, NULL),
        ACD_ERROR_NOT_FOUND);
    assert_int_equal(dat_load_gfxobj(files.portal, WB_HUMAN, &memory, &(dat_gfxobj){0}, NULL),
                     ACD_ERROR_NOT_FOUND);
}

static void a_name_in_the_long_form_becomes_utf8(void **state) {
    (void)state;
    buffer plain = {0};
    encode_plain_region(&plain, (uint32_t[32]){0});
    buffer_add(&bytes, plain.bytes, 12);
    buffer_add(&bytes, "\xFF\xFF\x03\0\0\0\x80t\xE9...", 12);
    buffer_add(&bytes, plain.bytes + 20, plain.size - 20);
    buffer_free(&plain);
    take(DAT_REGION_ID);
    save_and_open();
    dat_region region;
    assert_ok(dat_load_region(files.portal, DAT_REGION_ID, &memory, &region, &error), &error);
    assert_string_equal(region.name, "\xE2\x82\xACt\xC3\xA9");
    assert_near(region.heights[255], 700, 0);
}

static void a_check_lists_bytes_left_over_apart_from_faults(void **state) {
    (void)state;
    PUT(0x12000001, 0, 0);
    take(0x12000001);
    PUT(0x12000002);
    take(0x12000002);
    save_and_open();
    char *report;
    size_t faults;
    assert_ok(
        acd_check_data(files.folder, &(acd_data_options){.json = true}, &report, &faults, &error),
        &error);
    assert_int_equal(faults, 1);
    assert_contains(
        report,
        "\"left_over\": [{\"file\": \"client_portal.dat\", \"id\": \"0x12000001\", \"bytes\": 4}]");
    assert_contains(report,
                    "\"faults\": [{\"file\": \"client_portal.dat\", \"id\": \"0x12000002\"");
    acd_free(report);
    assert_int_equal(acd_inspect_record(files.folder, 0x12000002, NULL, &report, &error),
                     ACD_ERROR_FORMAT);
    assert_contains(error.message, "ends too soon");
    assert_null(report);
}

static void put_model_with_leaf(uint32_t id, uint32_t polygons) {
    begin_model(1);
    memcpy(bytes.bytes, &id, sizeof id);
    put_varint(&bytes, 1);
    put_polygon(0, 3, (uint16_t[]){30, 10, 20});
    PUT(LEAF, 0, 1, 0, 0, 0, 0, polygons);
    put_zeros(&bytes, 2 * (size_t)polygons + 12);
    take(id);
}

static void add_long_motions(void) {
    const dat_clip clips[20] = {{.rate = 30}, {.rate = -600000}};
    const dat_motion cycle = {0x3D0003, 2, .clips = clips};
    const dat_motion targets[] = {{0x45000005, 6, .clips = clips},
                                  {0x13000087, 20, .clips = clips}}; // An action.
    dat_motion modifiers[14];
    for (uint32_t i = 0; i < COUNT_OF(modifiers); i++)
        modifiers[i] = (dat_motion){.key = i % 2 << 16 | i / 2}; // In each of two stances.
    wb_motion_table(w,
                    &(dat_motion_table){0x09000077, .cycle_count = 1, .modifier_count = 14,
                                        .link_count = 1, .cycles = &cycle, .modifiers = modifiers,
                                        .links = &(dat_link){0x3D0003, 2, targets}});
}

static void a_check_says_how_near_the_files_come_to_each_limit(void **state) {
    (void)state;
    put_model_with_chain(0x42506E6E, 193);
    take(MODEL);
    put_model_with_leaf(0x01000777, MOST_LEAF_POLYGONS);
    put_model_with_leaf(0x01000778, MOST_LEAF_POLYGONS + 1);
    PUT(0x04000001, 100000);
    put_zeros(&bytes, 400000);
    take(0x04000001);
    PUT(0x06000001, 0, 8, 5000, 21, 0);
    take(0x06000001);
    const dat_cylinder posts[11] = {0};
    wb_setup(w, &(dat_setup){0x02000077, .cylinder_count = 11, .cylinders = posts});
    add_long_motions();
    wb_plain(w);
    for (int i = 0; i < 3; i++)
        wb_house(w, v3(12 + 24 * (float)i, 12, WB_GROUND), 0);
    save_and_open();
    assert_bad_model(0x01000778, "65535 polygons");

    char *report;
    assert_ok(acd_check_data(files.folder, NULL, &report, NULL, &error), &error);
#define IN_PORTAL ", file client_portal.dat, id "
    static const char *const rows[] = {
        "record_bytes: limit 134217728, largest 400008" IN_PORTAL "0x04000001\n",
        "directory_levels: limit 16, largest 1, file client_portal.dat\n",
        "bsp_levels: limit 2048, largest 193" IN_PORTAL "0x01000001\n",
        "leaf_polygons: limit 65535, largest 65535" IN_PORTAL "0x01000777\n",
        "entrances: limit 256, largest 3, file client_cell_1.dat, id 0xA9B4FFFE\n",
        "cylinders: limit 10, largest 11" IN_PORTAL "0x02000077, exceeded ",
        "command_clips: limit 32, largest 34" IN_PORTAL "0x09000077, exceeded ",
        "modifiers: limit 6, largest 7" IN_PORTAL "0x09000077, exceeded ",
        "tick_frames: limit 16384, largest 20000" IN_PORTAL "0x09000077, exceeded ",
        "image_side: limit 4096, largest 5000" IN_PORTAL "0x06000001, exceeded ",
        "palette_colors: limit 2048, largest 100000" IN_PORTAL "0x04000001, exceeded ",
        "land_textures: limit 255, largest "};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_contains(report, rows[i]);
    acd_free(report);
    const acd_data_options as_json = {.json = true};
    assert_ok(acd_check_data(files.folder, &as_json, &report, NULL, &error), &error);
    assert_contains(report, "\"bsp_levels\": {\"limit\": 2048, \"largest\": 193, "
                            "\"file\": \"client_portal.dat\", \"id\": \"0x01000001\"}");
    acd_free(report);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(keys_become_indices_and_missing_polygons_are_dropped),
        TEST(a_degenerate_polygon_keeps_its_key_and_has_no_plane),
        TEST(children_follow_the_tag_and_not_its_letters),
        TEST(a_tree_may_be_2048_deep_and_no_deeper),
        TEST(a_huge_count_is_refused_with_its_place),
        TEST(counts_are_read_in_one_two_and_four_bytes),
        TEST(a_replaced_part_has_a_short_or_a_long_id_and_unknown_hooks_fail),
        TEST(a_setup_may_be_empty_or_have_both_kinds_of_shape),
        TEST(a_cell_loads_whatever_its_portals_and_objects_name),
        TEST(empty_records_and_ids_of_another_type_are_absent),
        TEST(a_name_in_the_long_form_becomes_utf8),
        TEST(a_check_lists_bytes_left_over_apart_from_faults),
        TEST(a_check_says_how_near_the_files_come_to_each_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
