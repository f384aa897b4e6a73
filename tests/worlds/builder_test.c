// Other tests trust the worlds that the builder makes, so these look at what it writes.
#include "support/test.h"
#include "worlds/world_builder.h"

static dat_set files;
static arena memory;

static void save_and_open(world_builder *w) {
    test_path folder = scratch_folder("builder");
    wb_save(w, folder.text);
    acd_error error;
    assert_ok(dat_set_open(&files, folder.text, NULL, NULL, &error), &error);
}

static int close_files(void **state) {
    (void)state;
    dat_set_close(&files);
    arena_free(&memory);
    return 0;
}

static bool is_solid(const dat_mesh *mesh, vec3 point) {
    const dat_node *nodes = mesh->physics.tree.nodes, *node = nodes;
    while (!node->leaf)
        node = &nodes[plane_distance(node->plane, point) >= 0 ? node->positive : node->negative];
    return node->solid;
}

static dat_mesh model_mesh(uint32_t id) {
    dat_gfxobj model;
    assert_ok(dat_load_gfxobj(files.portal, id, &memory, &model, NULL), NULL);
    return model.mesh;
}

static const dat_cell_struct *load_room(uint32_t id, dat_env_cell *cell) {
    dat_environment environment;
    assert_ok(dat_load_env_cell(files.cell, id, &memory, cell, NULL), NULL);
    assert_ok(dat_load_environment(files.portal, cell->environment, &memory, &environment, NULL),
              NULL);
    return &environment.structs[cell->struct_key];
}

static void a_model_is_solid_exactly_inside_its_polygons(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_mesh mesh = {0};
    wb_add_box(&mesh, v3(0, 0, 0), v3(2, 4, 1));
    wb_add_ramp(&mesh, v3(3, 1, 0), v3(5, 3, 2));
    uint32_t id = wb_model(w, &mesh);
    save_and_open(w);
    dat_mesh model = model_mesh(id);
    for (int i = 0; i < 8 * 8 * 8; i++) {
        int x = i % 8, y = i / 8 % 8, z = i / 64;
        vec3 p = v3((float)x - 0.9f, (float)y * 0.7f - 0.6f, (float)z * 0.4f - 0.35f);
        bool in_box = p.x > 0 && p.x < 2 && p.y > 0 && p.y < 4 && p.z > 0 && p.z < 1;
        bool in_ramp = p.x > 3 && p.x < 5 && p.y < 3 && p.z > 0 && p.z < p.y - 1;
        assert_int_equal(is_solid(&model, p), in_box || in_ramp);
    }
}

static void a_room_is_solid_behind_its_walls_but_not_behind_its_door(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_plain(w);
    uint32_t room = wb_house(w, v3(60, 60, WB_GROUND), 0);
    save_and_open(w);
    dat_env_cell cell;
    const dat_mesh *mesh = &load_room(room, &cell)->mesh;
    assert_true(v3_equal(cell.frame.origin, v3(60, 60, WB_GROUND)));
    assert_false(is_solid(mesh, v3(0, 0, 1)));
    assert_false(is_solid(mesh, v3(0, -4.2f, 1)));
    assert_true(is_solid(mesh, v3(2, -4.2f, 1)));
    assert_true(is_solid(mesh, v3(0, -4.2f, 2.8f)));
    assert_true(is_solid(mesh, v3(0, 4.2f, 1)));
    assert_true(is_solid(mesh, v3(0, 0, -0.2f)));
}

static void a_house_is_entered_through_matching_portals(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_plain(w);
    uint32_t room = wb_house(w, v3(60, 60, WB_GROUND), 90);
    save_and_open(w);
    dat_landblock_info info;
    assert_ok(dat_load_landblock_info(files.cell, WB_BLOCK, &memory, &info, NULL), NULL);
    assert_int_equal(info.buildings[0].portal_count, 1);
    const dat_building_portal *door = info.buildings[0].portals;
    assert_int_equal(WB_BLOCK | door->cell, room + 1);

    dat_env_cell cell;
    const dat_cell_struct *shape = load_room(room + 1, &cell);
    dat_cell_portal exit = cell.portals[door->cell_portal];
    assert_int_equal(exit.other_cell, DAT_NONE);
    assert_int_equal(WB_BLOCK | cell.visible[0], room);
    plane inner = shape->mesh.drawing.polygons[exit.polygon].plane;
    assert_near(quat_rotate(cell.frame.rotation, inner.normal).x, 1, 1e-5);

    dat_mesh shell = model_mesh(info.buildings[0].model);
    plane outer = shell.drawing.polygons[shell.drawing.tree.nodes[0].portals[0].polygon].plane;
    assert_true(v3_equal(outer.normal, v3(0, -1, 0)));
    assert_true(is_solid(&shell, v3(0, 0, 1)));
}

static void a_vertex_on_a_border_changes_in_both_landblocks(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_plain(w);
    wb_height(w, 8, 3, 30);
    save_and_open(w);
    dat_landblock here, east;
    dat_region region;
    assert_ok(dat_load_landblock(files.cell, WB_BLOCK, &memory, &here, NULL), NULL);
    assert_ok(dat_load_landblock(files.cell, 0xAAB40000, &memory, &east, NULL), NULL);
    assert_ok(dat_load_region(files.portal, DAT_REGION_ID, &memory, &region, NULL), NULL);
    assert_near(region.heights[here.height[8 * 9 + 3]], 30, 0);
    assert_near(region.heights[east.height[3]], 30, 0);
    assert_near(region.heights[east.height[4]], WB_GROUND, 0);
}

static void the_human_runs_at_four_metres_a_second(void **state) {
    (void)state;
    save_and_open(wb_new());
    dat_setup human;
    dat_motion_table table;
    dat_animation run;
    assert_ok(dat_load_setup(files.portal, WB_HUMAN, &memory, &human, NULL), NULL);
    assert_near(human.step_up, 0.6f, 0);
    assert_ok(dat_load_motion_table(files.portal, WB_HUMAN_MOTIONS, &memory, &table, NULL), NULL);
    assert_int_equal(table.cycles[2].key, 0x003D0007);
    const dat_clip *clip = table.cycles[2].clips;
    assert_ok(dat_load_animation(files.portal, clip->animation, &memory, &run, NULL), NULL);
    assert_near(run.root_frames[0].origin.y * clip->rate, 4, 1e-6);
}

#define TEST(name) cmocka_unit_test_teardown(name, close_files)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_model_is_solid_exactly_inside_its_polygons),
        TEST(a_room_is_solid_behind_its_walls_but_not_behind_its_door),
        TEST(a_house_is_entered_through_matching_portals),
        TEST(a_vertex_on_a_border_changes_in_both_landblocks),
        TEST(the_human_runs_at_four_metres_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
