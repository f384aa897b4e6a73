#include "support/test.h"
#include "worlds/world_builder.h"

#include <acdream/camera.h>
#include <acdream/layer.h>

#define HEAD_Z (WB_GROUND + 1.5f)
#define MILLIMETRES 0.003

typedef struct {
    acd_world *world;
    acd_view *view;
    uint32_t room;
} fixture;

// A house at (60, 60), a bank that rises 24 m from x = 120 to 144, and open sea to the north.
static int open_world(void **state) {
    static fixture f;
    world_builder *w = wb_new();
    wb_plain(w);
    f.room = wb_house(w, v3(60, 60, WB_GROUND), 0);
    for (int y = 0; y <= 4; y++)
        wb_height(w, 6, y, WB_GROUND + 24);
    wb_select(w, WB_BLOCK + 0x10000);
    for (int i = 0; i < DAT_VERTICES; i++)
        wb_terrain(w, i / 9, i % 9, WB_WATER, false, 0);
    test_path folder = scratch_folder("camera");
    wb_save(w, folder.text);
    *state = &f;
    return acd_world_open(folder.text, NULL, &f.world, NULL) ||
           acd_view_create(f.world, &f.view, NULL);
}

static int close_world(void **state) {
    fixture *f = *state;
    acd_view_free(f->view);
    acd_world_close(f->world);
    return 0;
}

static acd_position sweep(fixture *f, uint32_t cell, float x, float y, vec3 offset,
                          uint32_t flags) {
    acd_position at = {cell ? cell : WB_BLOCK | 1, {x, y, HEAD_Z}, QUAT_IDENTITY};
    acd_error error;
    assert_ok(acd_sweep_camera(f->view, &at, offset, flags, &at, &error), &error);
    return at;
}

static void walls_stop_it_a_radius_short_from_either_side(void **state) {
    fixture *f = *state;
    acd_position eye = sweep(f, f->room, 60, 60, v3(10, 0, 0), 0);
    assert_int_equal(eye.cell, f->room);
    assert_near(eye.origin.x, 64 - ACD_CAMERA_RADIUS, MILLIMETRES);
    assert_near(sweep(f, 0, 70, 60, v3(-10, 0, 0), 0).origin.x, 64.5 + ACD_CAMERA_RADIUS,
                MILLIMETRES);
}

static void it_follows_a_doorway_in_and_out(void **state) {
    fixture *f = *state;
    assert_int_equal(sweep(f, 0, 60, 52, v3(0, 6, 0), 0).cell, f->room);
    assert_int_equal(sweep(f, 0, 60, 52, v3(0, 3.7f, 0), 0).cell, f->room + 1);
    acd_position eye = sweep(f, f->room, 60, 58, v3(0, -6, 0), 0);
    assert_false(id_is_room(eye.cell));
    assert_near(eye.origin.y, 52, MILLIMETRES);
}

static void rising_ground_pushes_it_in(void **state) {
    acd_position eye = sweep(*state, 0, 118, 48, v3(10, 0, 0), 0);
    assert_near(eye.origin.x, 121.5 - ACD_CAMERA_RADIUS * sqrt(2), MILLIMETRES);
}

static void it_goes_out_over_the_sea_but_not_under_it(void **state) {
    acd_position eye = sweep(*state, 0, 30, 190, v3(0, 20, -2), 0);
    assert_int_equal(block_of(eye.cell), WB_BLOCK + 0x10000);
    assert_near(eye.origin.z, WB_GROUND + ACD_CAMERA_RADIUS, MILLIMETRES);
}

static void things_stop_it_and_creatures_do_not(void **state) {
    fixture *f = *state;
    acd_layer *layer;
    assert_int_equal(acd_layer_create(f->world, &layer, NULL), ACD_OK);
    acd_view_set_layer(f->view, layer);
    acd_object post = {.id = 1,
                       .kind = ACD_KIND_CREATURE,
                       .position = {WB_BLOCK | 1, {15, 10, WB_GROUND}, QUAT_IDENTITY}};
    assert_int_equal(acd_layer_put(layer, &post, NULL), ACD_OK);
    assert_near(sweep(f, 0, 10, 10, v3(10, 0, 0), 0).origin.x, 20, MILLIMETRES);
    post.kind = ACD_KIND_THING;
    assert_int_equal(acd_layer_put(layer, &post, NULL), ACD_OK);
    assert_near(sweep(f, 0, 10, 10, v3(10, 0, 0), 0).origin.x, 15 - 0.8 - ACD_CAMERA_RADIUS,
                MILLIMETRES);
    acd_view_set_layer(f->view, NULL);
    acd_layer_free(layer);
}

static void a_free_camera_finds_its_cell_through_walls(void **state) {
    fixture *f = *state;
    assert_int_equal(sweep(f, 0, 70, 60, v3(-10, 0, 0), ACD_CAMERA_THROUGH_WALLS).cell, f->room);
    acd_position eye = sweep(f, f->room, 60, 60, v3(-70, 0, 0), ACD_CAMERA_THROUGH_WALLS);
    assert_int_equal(eye.cell, 0xA8B4003B);
    assert_near(eye.origin.x, 182, MILLIMETRES);
}

static void an_endless_offset_is_refused(void **state) {
    fixture *f = *state;
    acd_position at = {f->room, {60, 60, HEAD_Z}, QUAT_IDENTITY};
    assert_int_equal(acd_sweep_camera(f->view, &at, v3(NAN, 0, 0), 0, &at, NULL),
                     ACD_ERROR_ARGUMENT);
}

static void a_start_that_is_nowhere_stays_a_number(void **state) {
    fixture *f = *state;
    const acd_position starts[] = {{0, .origin = {1, 1, 1}},
                                   {0xFFFFFFFF, .origin = {1, 1, 1}},
                                   {0x11110001, .origin = {1, 1, 1}},
                                   {0x11110100, .origin = {1, 1, 1}},
                                   {WB_BLOCK | 0xFFF, .origin = {60, 60, HEAD_Z}},
                                   {WB_BLOCK | 1, .origin = {-9e5f, 1, -500}},
                                   {f->room, .origin = {9e5f, 60, HEAD_Z}}};
    for (size_t i = 0; i < 2 * COUNT_OF(starts); i++) {
        acd_position eye;
        acd_error error;
        uint32_t flags = i % 2 ? ACD_CAMERA_THROUGH_WALLS : 0;
        assert_ok(acd_sweep_camera(f->view, &starts[i / 2], v3(3, 4, 0), flags, &eye, &error),
                  &error);
        assert_true(v3_is_finite(eye.origin));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_stop_it_a_radius_short_from_either_side),
        cmocka_unit_test(it_follows_a_doorway_in_and_out),
        cmocka_unit_test(rising_ground_pushes_it_in),
        cmocka_unit_test(it_goes_out_over_the_sea_but_not_under_it),
        cmocka_unit_test(things_stop_it_and_creatures_do_not),
        cmocka_unit_test(a_free_camera_finds_its_cell_through_walls),
        cmocka_unit_test(an_endless_offset_is_refused),
        cmocka_unit_test(a_start_that_is_nowhere_stays_a_number),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
