// Faults that take an odd body, tick or place to show. As in cures_test.c, each test shows the
// fault with one switch off, and then the cure.
#include "body/body.h"
#include "support/stage.h"

#define G WB_GROUND

static stage s;
static uint32_t odd_setup;

// Whether the fault shows under these rules.
typedef bool scenario(const char *rules);

static void assert_cured(scenario *shows, world_builder *w, const char *without_cure) {
    s = stage_build(w, "odd_cures");
    assert_true(shows(without_cure));
    assert_false(shows("retail"));
    stage_close(&s);
}

static void assert_unstuck(scenario *shows, world_builder *w) {
    assert_cured(shows, w, "retail,unstick=0");
}

static void stand_at(const char *rules, uint32_t setup, acd_position at) {
    stage_body(&s, rules, (acd_body_options){.setup = setup});
    stage_place(&s, at);
    stage_land(&s, IDLE);
}

// Puts the body where placement would not, leaving its flags and planes as they are.
static void force_to(float x, float y, float z) {
    s.body->mover.position.origin = v3(x, y, z);
}

static uint32_t add_body(world_builder *w, uint32_t count, const sphere *spheres, float step) {
    return wb_setup(w, &(dat_setup){.flags = DAT_SETUP_FREE_HEADING,
                                    .sphere_count = count,
                                    .spheres = spheres,
                                    .step_up = step,
                                    .step_down = step});
}

// ---- Traps

static bool stays_on_the_cupboard(const char *rules) {
    for (int heading = 0; heading < 360; heading += 15)
        for (int jumps = 0; jumps < 2; jumps++) {
            stand_at(rules, WB_HUMAN, outdoors_at(60, 60, G + 1.91f, (float)heading));
            for (int i = 0; i < 10; i++) {
                stage_step(&s, (acd_input){1, .run = true, .jump = jumps ? 0.01f : 0}, 1);
                stage_step(&s, RUN, 5);
            }
            if (s.now.position.origin.z < G + 1)
                return false;
        }
    return true;
}

static world_builder *cupboard_with_headroom(float headroom) {
    world_builder *w = wb_new_plain();
    wb_box(w, v3(59, 59, G), v3(61, 61, G + 1.9f));
    wb_box(w, v3(50, 50, G + 1.9f + 1.835f + headroom), v3(70, 70, G + 6));
    return w;
}

static void furniture_under_a_ceiling_can_be_left(void **state) {
    (void)state;
    assert_unstuck(stays_on_the_cupboard, cupboard_with_headroom(0.05f));
    for (int cm = 1; cm < 20; cm++) {
        s = stage_build(cupboard_with_headroom((float)cm / 100), "odd_cures");
        assert_false(stays_on_the_cupboard("retail"));
        // With room for a jump, the rim holds a walker as ever.
        stand_at("retail", WB_HUMAN, outdoors_at(60, 60, G + 1.91f, 0));
        stage_step(&s, RUN, 30);
        assert_true(cm <= 10 || s.airborne_ticks == 0);
        stage_close(&s);
    }
}

static bool stays_in_the_cage(const char *rules, float floor) {
    stand_at(rules, WB_HUMAN, outdoors_at(50, 50, G, 0));
    force_to(60, 60, floor + FOOT_LIFT);
    stage_step(&s, RUN, 90);
    return v3_length(v3_sub(s.now.position.origin, v3(60, 60, floor))) < 2;
}

// Four posts pinch a body, and a block is just over its head.
static world_builder *cage_on_a_pillar(float floor) {
    world_builder *w = wb_new_plain();
    for (int i = 0; i < 4; i++) {
        vec3 post = v3(i & 1 ? 60.4f : 59.6f, i & 2 ? 60.4f : 59.6f, floor);
        wb_box(w, v3_sub(post, v3(0.06f, 0.06f, 0)), v3_add(post, v3(0.06f, 0.06f, 3)));
    }
    wb_box(w, v3(59.5f, 59.5f, floor + 1.85f), v3(60.5f, 60.5f, floor + 20));
    wb_box(w, v3(59.5f, 59.5f, G - 1), v3(60.5f, 60.5f, floor));
    return w;
}

static bool stays_in_a_low_cage(const char *rules) {
    return stays_in_the_cage(rules, G);
}

static void a_body_that_can_neither_walk_nor_jump_is_moved_to_where_it_can(void **state) {
    (void)state;
    assert_unstuck(stays_in_a_low_cage, cage_on_a_pillar(G));
}

static bool stays_in_a_high_cage(const char *rules) {
    return stays_in_the_cage(rules, G + 20);
}

static void a_body_trapped_far_above_the_ground_is_freed_into_the_air(void **state) {
    (void)state;
    assert_unstuck(stays_in_a_high_cage, cage_on_a_pillar(G + 20));
}

// The wall's front is so near the box's side that the way out of the one leads into the other.
static void a_body_is_let_out_of_a_solid_but_not_through_a_wall(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(59.5f, 59.5f, G - 1), v3(60.5f, 60.5f, G + 9));
    wb_box(w, v3(50, 60.55f, G - 1), v3(70, 60.6f, G + 9));
    s = stage_build(w, "odd_cures");
    stand_at("retail", WB_HUMAN, outdoors_at(60, 55, G, 0));
    force_to(60, 60, G + FOOT_LIFT);
    stage_step(&s, RUN, 60);
    vec3 end = s.now.position.origin;
    assert_true(fabsf(end.x - 60) > 0.9f || end.y < 59.1f);
    assert_true(end.y < 60.55f);
    stage_close(&s);
}

static bool is_held_behind_a_wall(const char *rules) {
    stand_at(rules, WB_HUMAN, outdoors_at(60, 66, G + 1.01f, 180));
    force_to(60, 61, G + 1 + FOOT_LIFT);
    stage_step(&s, RUN, 3);
    return s.flags & (ACD_STEP_OBSTRUCTED | ACD_STEP_LEFT_GROUND);
}

static void a_body_may_leave_space_that_a_tree_calls_solid(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(50, 50, G), v3(70, 70, G + 1));
    wb_mesh wall = {0};
    wb_add_quad(&wall, v3(64, 62, G), v3(56, 62, G), v3(56, 62, G + 4), v3(64, 62, G + 4));
    wb_solid(w, &wall);
    assert_unstuck(is_held_behind_a_wall, w);
}

static bool lands_badly_on_a_slab(const char *rules) {
    bool badly = false;
    for (int i = 0; i < 20; i++) {
        stage_human(&s, rules);
        stage_place(&s, outdoors_at(60, 57, G + 4 + (float)i, 0));
        stage_land(&s, IDLE);
        stage_step(&s, IDLE, 30);
        s.flags = 0;
        stage_step(&s, RUN, 15);
        badly |= s.flags & (ACD_STEP_OBSTRUCTED | ACD_STEP_LEFT_GROUND);
    }
    return badly;
}

static void a_floor_whose_rotation_has_few_digits_can_be_walked_on(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_placed(w, wb_box_model(w, v3(-8, -8, 0), v3(8, 8, 1)),
              (frame){{60, 60, G + 1}, {0.707f, 0, 0, 0.707f}});
    assert_unstuck(lands_badly_on_a_slab, w);
}

static bool stands_on_air(const char *rules) {
    stage_put(&s, (acd_object){1, odd_setup, .position = outdoors_at(60, 60, G, 0)});
    stand_at(rules, WB_HUMAN, outdoors_at(60, 60, G + 4.01f, 0));
    acd_layer_remove(s.layer, 1);
    stage_step(&s, RUN, 2);
    return s.now.ground == ACD_GROUND_STANDING;
}

static void a_walker_whose_floor_has_gone_falls(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    odd_setup = wb_cylinder_model(w, 2, 4);
    assert_unstuck(stands_on_air, w);
}

static bool is_held_on_a_floor(const char *rules) {
    stand_at(rules, odd_setup, outdoors_at(60, 55, G + 1.2f, 0));
    stage_step(&s, IDLE, 10);
    stage_step(&s, RUN, 30);
    return s.now.position.origin.y < 58.5f;
}

static void a_body_without_a_step_down_height_walks_on_polygons(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(50, 50, G), v3(70, 70, G + 1));
    odd_setup = wb_walker(w, 0.6f, 0);
    assert_unstuck(is_held_on_a_floor, w);
}

static bool floats_in_short_ticks(const char *rules) {
    stage_human(&s, rules);
    stage_place(&s, outdoors_at(60, 60, G + 4, 0));
    for (int i = 0; i < 200; i++)
        assert_int_equal(acd_body_step(s.view, s.body, &IDLE, 0.005f, NULL), ACD_OK);
    return s.body->mover.position.origin.z > G + 1;
}

static void a_body_falls_however_short_its_ticks(void **state) {
    (void)state;
    assert_unstuck(floats_in_short_ticks, wb_new_plain());
}

// ---- Passing through things

static const sphere BALL = {{0, 0, 0.4f}, 0.4f};

static bool walks_through_the_back_of_a_wall(const char *rules) {
    stand_at(rules, odd_setup, outdoors_at(60, 66, G, 0));
    force_to(60, 60, s.now.position.origin.z);
    stage_step(&s, RUN, 30);
    return s.now.position.origin.y > 62;
}

static void a_body_of_one_sphere_feels_the_back_of_a_polygon(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_mesh wall = {0};
    wb_add_quad(&wall, v3(64, 62, G), v3(56, 62, G), v3(56, 62, G + 3), v3(64, 62, G + 3));
    wb_solid(w, &wall);
    odd_setup = add_body(w, 1, &BALL, 0.1f);
    assert_unstuck(walks_through_the_back_of_a_wall, w);
}

static bool swings_into_a_wall(const char *rules) {
    bool inside = false;
    stand_at(rules, odd_setup, outdoors_at(60, 61.5f, G, 180));
    for (int i = 0; i < 150; i++) {
        stage_step(&s, (acd_input){.turn = 1}, 1);
        vec3 head =
            frame_out(position_frame(&s.now.position), s.body->mover.shape.spheres[HEAD].center);
        inside |= head.y > 62 - 0.39f;
    }
    return inside;
}

static void a_long_body_does_not_turn_its_head_into_a_wall(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(50, 62, G), v3(70, 66, G + 3));
    odd_setup = add_body(w, 2, (sphere[]){BALL, {{0, 0.7f, 0.6f}, 0.4f}}, 0.3f);
    assert_unstuck(swings_into_a_wall, w);
}

static bool rises_through_the_shelf(const char *rules) {
    stage_human(&s, rules);
    stage_place(&s, outdoors_at(60, 47.99f, G + 2, 0));
    s.body->mover.velocity = v3(0, 14, 0);
    stage_step(&s, IDLE, 3);
    return s.highest > G + 3.9f;
}

// Terrain lifts whatever is below it, however deep.
static void a_bank_does_not_lift_a_body_through_a_shelf(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_height(w, 2, 3, G + 300);
    wb_height(w, 3, 3, G + 300);
    wb_box(w, v3(55, 45, G + 3.9f), v3(65, 52, G + 3.95f));
    assert_unstuck(rises_through_the_shelf, w);
}

static bool is_put_off_by_a_far_sphere(const char *rules) {
    stage_put(&s, (acd_object){1, WB_HUMAN, .position = outdoors_at(60, 60, G, 0)});
    stage_body(&s, rules, (acd_body_options){.setup = odd_setup});
    stage_place(&s, outdoors_at(60, 60, G + 9, 0));
    stage_step(&s, IDLE, 30);
    return fabsf(s.now.position.origin.z - (G + 6)) > 0.001f;
}

static void a_body_of_one_sphere_lands_only_on_what_it_touches(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(58, 58, G + 5), v3(62, 62, G + 6));
    odd_setup = add_body(w, 1, &BALL, 0.1f);
    assert_unstuck(is_put_off_by_a_far_sphere, w);
}

static bool walks_into_a_house(const char *rules) {
    stand_at(rules, WB_HUMAN, outdoors_at(74, 52, G, 0));
    stage_step(&s, RUN, 60);
    return s.now.position.origin.y > 55.5f;
}

static void a_house_is_solid_in_the_next_land_cell(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_house(w, v3(71, 60, G), 0);
    assert_cured(walks_into_a_house, w, "retail,full_reach=0");
}

static bool stays_outside(const char *rules) {
    acd_position beyond = {WB_BLOCK + 0x01000003, {4, 60, G}, acd_rotation_of_heading(270)};
    stand_at(rules, WB_HUMAN, beyond);
    for (int i = 0; i < 45; i++) {
        const acd_position before = s.now.position;
        stage_step(&s, RUN, 1);
        assert_true(v3_length(position_offset(&before, &s.now.position)) < 0.2f);
    }
    return !(s.flags & ACD_STEP_WENT_INDOORS);
}

static void a_house_is_entered_from_the_next_landblock(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_house(w, v3(189, 60, G), 270);
    assert_cured(stays_outside, w, "retail,full_reach=0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(furniture_under_a_ceiling_can_be_left),
        cmocka_unit_test(a_body_that_can_neither_walk_nor_jump_is_moved_to_where_it_can),
        cmocka_unit_test(a_walker_whose_floor_has_gone_falls),
        cmocka_unit_test(a_body_without_a_step_down_height_walks_on_polygons),
        cmocka_unit_test(a_body_falls_however_short_its_ticks),
        cmocka_unit_test(a_body_of_one_sphere_feels_the_back_of_a_polygon),
        cmocka_unit_test(a_long_body_does_not_turn_its_head_into_a_wall),
        cmocka_unit_test(a_house_is_solid_in_the_next_land_cell),
        cmocka_unit_test(a_house_is_entered_from_the_next_landblock),
        cmocka_unit_test(a_body_trapped_far_above_the_ground_is_freed_into_the_air),
        cmocka_unit_test(a_body_is_let_out_of_a_solid_but_not_through_a_wall),
        cmocka_unit_test(a_body_may_leave_space_that_a_tree_calls_solid),
        cmocka_unit_test(a_floor_whose_rotation_has_few_digits_can_be_walked_on),
        cmocka_unit_test(a_bank_does_not_lift_a_body_through_a_shelf),
        cmocka_unit_test(a_body_of_one_sphere_lands_only_on_what_it_touches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
