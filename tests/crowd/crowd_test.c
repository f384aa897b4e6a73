// What a crowd does for its caller: blocking, holding landblocks, and refusing mistakes.
#include "support/test.h"

#include "body/body.h"
#include "worlds/herd.h"
#include "worlds/world_builder.h"

#include <acdream/crowd.h>

typedef struct {
    acd_world *world;
    acd_view *view;
    acd_layer *layer;
    acd_crowd *crowd;
    herd herd;
    acd_error error;
} field;

static int open_field(void **state) {
    static field f;
    test_path folder = scratch_folder("crowd");
    world_builder *w = wb_new();
    wb_landblock(w, 0x10100000, WB_GROUND);
    wb_plain(w);
    wb_save(w, folder.text);
    assert_ok(acd_world_open(folder.text, &(acd_world_options){.budget_kb = 1}, &f.world, &f.error),
              &f.error);
    assert_ok(acd_view_create(f.world, &f.view, &f.error), &f.error);
    assert_ok(acd_layer_create(f.world, &f.layer, &f.error), &f.error);
    acd_crowd_options options = {f.layer, .blocking = true};
    assert_ok(acd_crowd_create(f.world, &options, &f.crowd, &f.error), &f.error);
    f.herd = herd_new(4);
    *state = &f;
    return 0;
}

static int close_field(void **state) {
    field *f = *state;
    herd_free(&f->herd);
    acd_crowd_free(f->crowd);
    acd_layer_free(f->layer);
    acd_view_free(f->view);
    acd_world_close(f->world);
    return 0;
}

static void add_in(field *f, uint32_t landblock, uint32_t id, acd_kind kind, float y,
                   int8_t forward) {
    acd_position at = {landblock | 1, {100, y, WB_GROUND}, {1, 0, 0, 0}};
    assert_true(herd_add(&f->herd, f->view, &(acd_body_options){.kind = kind, .id = id}, &at));
    f->herd.inputs[f->herd.count - 1] = (acd_input){.forward = forward, .run = true};
}

static acd_status step(field *f, int ticks) {
    acd_status status = ACD_OK;
    for (herd *h = &f->herd; ticks-- > 0 && status == ACD_OK;)
        status =
            acd_crowd_step(f->crowd, h->bodies, h->count, h->inputs, ACD_TICK, NULL, &f->error);
    return status;
}

static float y_of(const field *f, size_t index) {
    return f->herd.bodies[index].mover.position.origin.y;
}

// The runner starts in another cell, 10 m south of one who stands.
static float run_at(field *f, uint32_t id, acd_kind kind) {
    add_in(f, WB_BLOCK, 9, ACD_KIND_PLAYER, 90, 1);
    add_in(f, WB_BLOCK, id, kind, 100, 0);
    assert_ok(step(f, 90), &f->error);
    return y_of(f, 0);
}

static void a_creature_stops_a_runner(void **state) {
    assert_near(run_at(*state, 5, ACD_KIND_CREATURE), 100 - 2 * 0.48 - 0.1, 0.11);
}

static void players_pass_through_each_other(void **state) {
    assert_true(run_at(*state, 5, ACD_KIND_PLAYER) > 105);
}

static void a_body_without_an_id_blocks_nobody(void **state) {
    assert_true(run_at(*state, 0, ACD_KIND_CREATURE) > 105);
}

static void the_layer_follows_a_body_until_it_is_nowhere(void **state) {
    field *f = *state;
    acd_object listed;
    add_in(f, WB_BLOCK, 7, ACD_KIND_CREATURE, 188, 1);
    assert_ok(step(f, 60), &f->error);
    assert_true(acd_layer_get(f->layer, 7, &listed));
    assert_int_equal(block_of(listed.position.cell), WB_BLOCK + 0x10000);
    assert_memory_equal(&listed.position, &f->herd.bodies[0].mover.position, sizeof(acd_position));
    assert_ok(acd_body_init(f->view, f->herd.bodies, &(acd_body_options){.id = 7}, &f->error),
              &f->error);
    assert_ok(step(f, 2), &f->error);
    assert_false(acd_layer_get(f->layer, 7, &listed));
}

static void landblocks_stay_loaded_whatever_the_budget(void **state) {
    field *f = *state;
    acd_world_usage before, after;
    add_in(f, 0x10100000, 1, ACD_KIND_CREATURE, 100, 1);
    add_in(f, WB_BLOCK, 2, ACD_KIND_CREATURE, 100, 1);
    assert_ok(step(f, 1), &f->error);
    acd_world_get_usage(f->world, &before);
    assert_ok(step(f, 20), &f->error);
    acd_world_get_usage(f->world, &after);
    assert_int_equal(after.loads, before.loads);
}

static void a_bad_input_stops_only_its_body(void **state) {
    field *f = *state;
    for (uint32_t i = 0; i < 3; i++)
        add_in(f, WB_BLOCK, i + 1, ACD_KIND_PLAYER, 100, 1);
    f->herd.inputs[1] = f->herd.inputs[2] = (acd_input){1, .face = true, .heading = NAN};
    assert_int_equal(step(f, 1), ACD_ERROR_ARGUMENT);
    assert_contains(f->error.message, "body 1: its heading");
    assert_true(y_of(f, 0) > 100 && y_of(f, 1) == 100);
    f->herd.count = 1;
    assert_ok(step(f, 1), &f->error);
}

static void two_bodies_with_one_id_are_refused(void **state) {
    field *f = *state;
    add_in(f, WB_BLOCK, 3, ACD_KIND_PLAYER, 50, 1);
    add_in(f, WB_BLOCK, 3, ACD_KIND_PLAYER, 100, 1);
    for (int tick = 0; tick < 3; tick++) {
        assert_int_equal(step(f, 1), ACD_ERROR_ARGUMENT);
        assert_contains(f->error.message, "body 1: another body has its id, 0x00000003");
    }
}

static void wrong_calls_are_refused(void **state) {
    field *f = *state;
    acd_crowd *made;
    assert_int_equal(
        acd_crowd_create(f->world, &(acd_crowd_options){.blocking = true}, &made, NULL),
        ACD_ERROR_ARGUMENT);
    assert_int_equal(acd_crowd_create(f->world, &(acd_crowd_options){.threads = 257}, &made, NULL),
                     ACD_ERROR_ARGUMENT);
    assert_null(made);
    assert_int_equal(acd_crowd_step(f->crowd, NULL, 0, NULL, NAN, NULL, NULL), ACD_ERROR_ARGUMENT);
    assert_int_equal(acd_crowd_step(f->crowd, NULL, 1, NULL, 0, NULL, NULL), ACD_ERROR_ARGUMENT);
    assert_int_equal(acd_crowd_step(f->crowd, NULL, 0, NULL, 0, NULL, NULL), ACD_OK);
}

#define FIELD_TEST(name) cmocka_unit_test_setup_teardown(name, open_field, close_field)

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(a_creature_stops_a_runner),
        FIELD_TEST(players_pass_through_each_other),
        FIELD_TEST(a_body_without_an_id_blocks_nobody),
        FIELD_TEST(the_layer_follows_a_body_until_it_is_nowhere),
        FIELD_TEST(landblocks_stay_loaded_whatever_the_budget),
        FIELD_TEST(a_bad_input_stops_only_its_body),
        FIELD_TEST(two_bodies_with_one_id_are_refused),
        FIELD_TEST(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
