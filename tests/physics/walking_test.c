// Floors, steps, walls, jumps and crossings, each on the least geometry that shows the rule.
#include "support/stage.h"

#include <string.h>

#define G WB_GROUND

static const char *const BOTH_RULES[] = {"ace", "retail"};

static uint32_t cell_at(float x, float y) {
    return outdoors_at(x, y, 0, 0).cell;
}

// Runs until the cell changes, and returns how.
static uint32_t cross(stage *s) {
    const uint32_t from = s->now.position.cell;
    while (s->now.position.cell == from) {
        assert_in_range(s->ticks, 0, 300);
        stage_step(s, RUN, 1);
    }
    assert_int_equal(s->last.from_cell, from);
    assert_int_equal(s->airborne_ticks, 0);
    return s->last.flags & ~(uint32_t)ACD_STEP_OBSTRUCTED;
}

static void crossing_from_land_cell_to_land_cell_is_an_event(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "walking");
    stage_human(&s, "retail");
    stage_place(&s, outdoors_at(100, 95, G, 0));
    assert_int_equal(cross(&s), ACD_STEP_CHANGED_CELL);
    assert_int_equal(s.now.position.cell, cell_at(100, 97));
    assert_near(s.now.position.origin.y, 96, 0.14);
    stage_close(&s);
}

static void crossing_a_landblock_border_moves_the_origin_by_192(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "walking");
    stage_human(&s, "retail");
    stage_place(&s, outdoors_at(191, 100, G, 90));
    assert_int_equal(cross(&s), ACD_STEP_CHANGED_CELL | ACD_STEP_CHANGED_LANDBLOCK);
    assert_int_equal(s.now.position.cell, 0xAAB40005);
    assert_near(s.now.position.origin.x, 0.07, 0.07);
    assert_near(s.now.achieved.x, 4, 0.001);
    stage_close(&s);
}

static void going_indoors_from_room_to_room_and_out_are_events(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t room = wb_house(w, v3(60, 60, G), 0), doorway = room + 1;
    stage s = stage_build(w, "walking");
    for (int i = 0; i < 2; i++) {
        stage_human(&s, BOTH_RULES[i]);
        stage_place(&s, outdoors_at(60, 53, G, 0));
        assert_int_equal(cross(&s), ACD_STEP_CHANGED_CELL | ACD_STEP_WENT_INDOORS);
        assert_int_equal(s.now.position.cell, doorway);
        assert_int_equal(cross(&s), ACD_STEP_CHANGED_CELL | ACD_STEP_CHANGED_ROOM);
        assert_int_equal(s.now.position.cell, room);
        stage_step(&s, (acd_input){.face = true, .heading = 180}, 1);
        assert_int_equal(cross(&s), ACD_STEP_CHANGED_CELL | ACD_STEP_CHANGED_ROOM);
        assert_int_equal(cross(&s), ACD_STEP_CHANGED_CELL | ACD_STEP_WENT_OUTDOORS);
        assert_int_equal(s.now.position.cell, cell_at(60, 55));
    }
    stage_close(&s);
}

static void each_of_three_floors_over_each_other_holds_its_own_walker(void **state) {
    (void)state;
    static const float floors[] = {G - 3.2f, G, G + 3.2f}; // The terrain runs over the first.
    uint32_t rooms[3];
    world_builder *w = wb_new_plain();
    wb_begin_building(w, v3(60, 60, 0), 0, v3(-5, -5, G), v3(5, 5, G + 7));
    for (int i = 0; i < 3; i++) {
        rooms[i] = wb_room(w, v3(-4, -4, floors[i]), v3(4, 4, floors[i] + 3));
        wb_join(w, rooms[i], wb_room(w, v3(4, -4, floors[i]), v3(4.5f, 4, floors[i] + 3)));
    }
    wb_end_building(w);
    stage s = stage_build(w, "walking");
    for (int i = 0; i < 6; i++) {
        stage_human(&s, BOTH_RULES[i % 2]);
        stage_place(&s, indoors_at(rooms[i / 2], 60, 57, floors[i / 2] + 0.5f, 0));
        stage_step(&s, RUN, 30);
        assert_near(s.now.position.origin.y, 61, 0.001);
        assert_near(s.now.position.origin.z, floors[i / 2] + FOOT_LIFT, 0.0001);
        assert_int_equal(s.flags, 0);
    }
    stage_close(&s);
}

static void a_foot_exactly_tangent_to_the_floor_keeps_it_and_leaves_it_at_the_rim(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(98, 98, G), v3(102, 106, G + 4));
    // These sizes are exact in binary.
    uint32_t ball = wb_setup(w, &(dat_setup){.sphere_count = 1,
                                             .spheres = &(sphere){{0, 0, 0.5f}, 0.5f},
                                             .step_up = 0.25f,
                                             .step_down = 0.25f});
    stage s = stage_build(w, "walking");
    stage_body(&s, "ace", (acd_body_options){.setup = ball, .state = ACD_STATE_GRAVITY});
    stage_place(&s, outdoors_at(100, 100, G + 4, 0));
    stage_step(&s, IDLE, 30);
    stage_step(&s, RUN, 30);
    assert_true(s.now.position.origin.z == G + 4);
    assert_int_equal(s.airborne_ticks, 0);
    stage_step(&s, RUN, 30);
    assert_true(s.flags & ACD_STEP_LEFT_GROUND);
    stage_close(&s);
}

static void a_wall_is_no_floor(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(98, 102, G), v3(102, 103, G + 20));
    stage s = stage_build(w, "walking");
    for (int i = 0; i < 2; i++) {
        stage_human(&s, BOTH_RULES[i]);
        stage_place(&s, outdoors_at(100, 101, G, 0));
        stage_step(&s, RUN, 30);
        assert_true(s.last.flags & ACD_STEP_OBSTRUCTED);
        assert_true(s.highest < G + 0.01f && s.now.contact.normal.z == 1);
        stage_place(&s, outdoors_at(100, 101.52f, G + 10, 0)); // In the air, touching it.
        stage_land(&s, RUN);
        assert_near(s.now.position.origin.z, G + FOOT_LIFT, 0.0001);
    }
    stage_close(&s);
}

static void a_wall_met_at_an_angle_is_slid_along(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(97, 102, G), v3(119, 103, G + 3));
    stage s = stage_build(w, "walking");
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(100, 101, G, 45));
    stage_step(&s, RUN, 60);
    assert_near(s.now.position.origin.x, 100 + 8 * sqrt(0.5), 0.01);
    assert_near(s.now.position.origin.y, 102 - 0.48 - 0.05, 0.05);
    stage_close(&s);
}

static float height_after_running_at_step(const char *rules, float step_up, float height) {
    world_builder *w = wb_new_plain();
    wb_box(w, v3(98, 102, G), v3(102, 110, G + height));
    uint32_t walker = wb_walker(w, step_up, 1.5f);
    stage s = stage_build(w, "walking");
    stage_body(&s, rules, (acd_body_options){.setup = walker});
    stage_place(&s, outdoors_at(100, 100, G, 0));
    stage_step(&s, RUN, 40);
    assert_int_equal(s.airborne_ticks, 0);
    stage_close(&s);
    return s.now.position.origin.z - G - FOOT_LIFT;
}

static void a_step_just_under_the_limit_is_climbed_and_one_well_over_it_is_not(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        assert_near(height_after_running_at_step(BOTH_RULES[i], 0.6f, 0.59f), 0.59, 0.0001);
        assert_near(height_after_running_at_step(BOTH_RULES[i], 0.6f, 1.0f), 0, 0.0001);
        assert_near(height_after_running_at_step(BOTH_RULES[i], 0.1f, 0.59f), 0, 0.0001);
    }
}

static void a_step_up_height_of_zero_becomes_two_metres_for_a_retail_player(void **state) {
    (void)state;
    assert_near(height_after_running_at_step("ace", 0, 0.5f), 0, 0.0001);
    assert_near(height_after_running_at_step("retail", 0, 0.5f), 0.5, 0.0001);
    stage s = stage_open(DEMO_DIR);
    for (acd_kind kind = ACD_KIND_PLAYER; kind <= ACD_KIND_CREATURE; kind++) {
        stage_body(&s, "retail", (acd_body_options){.setup = 0x02000003, .kind = kind});
        acd_body_get_state(s.body, &s.now);
        assert_true(s.now.step_up == (kind == ACD_KIND_PLAYER ? 2 : 0));
    }
    stage_close(&s);
}

static void a_drop_is_stepped_down_within_the_limit_and_holds_a_walker_beyond_it(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(98, 98, G), v3(102, 102, G + 0.7f));
    wb_box(w, v3(108, 98, G), v3(112, 102, G + 2.5f));
    stage s = stage_build(w, "walking");
    for (int i = 0; i < 4; i++) {
        bool deep = i >= 2;
        stage_human(&s, BOTH_RULES[i % 2]);
        stage_place(&s, outdoors_at(deep ? 110 : 100, 100, G + (deep ? 2.51f : 0.71f), 0));
        stage_step(&s, RUN, 40);
        assert_int_equal(s.airborne_ticks, 0);
        assert_near(s.now.position.origin.z, deep ? G + 2.5f : G, 0.1);
    }
    stage_close(&s);
}

static void a_jump_is_a_parabola_that_keeps_its_momentum_whatever_is_pressed(void **state) {
    (void)state;
    const float launch = 5.662f; // At a skill of 100.
    stage s = stage_build(wb_new_plain(), "walking");
    stage_human(&s, "retail");
    stage_place(&s, outdoors_at(100, 100, G, 90));
    stage_step(&s, RUN, 5);
    const acd_vec3 from = s.now.position.origin;
    stage_step(&s, (acd_input){.forward = 1, .run = true, .jump = 1}, 1);
    assert_int_equal(s.last.flags, ACD_STEP_JUMPED | ACD_STEP_LEFT_GROUND);
    assert_near(s.last.launch_velocity.y, 4, 0.0001);
    assert_near(s.last.launch_velocity.z, launch, 0.001);
    for (int tick = 2; tick <= 34; tick++) {
        stage_step(&s, (acd_input){.forward = -1, .right = 1}, 1);
        float t = (float)tick / 30;
        assert_int_equal(s.now.motion, 0x40000015); // Falling.
        assert_near(s.now.position.origin.x - from.x, 4 * t, 0.001);
        assert_near(s.now.position.origin.y, from.y, 0.001);
        assert_near(s.now.position.origin.z - from.z, launch * t - 4.9f * t * t, 0.001);
    }
    assert_int_equal(stage_land(&s, IDLE), 1);
    assert_true(s.last.flags & ACD_STEP_LANDED && s.last.flags & ACD_STEP_HIT_WORLD);
    assert_near(s.last.impact_speed, 9.8 * 35 / 30 - (double)launch, 0.001);
    stage_close(&s);
}

static void a_jump_in_the_air_is_refused(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "walking");
    stage_human(&s, "retail");
    stage_place(&s, outdoors_at(100, 100, G + 10, 0));
    stage_step(&s, (acd_input){.jump = 1}, 1);
    assert_int_equal(s.last.flags, ACD_STEP_JUMP_REFUSED);
    assert_true(s.now.velocity.z < 0);
    stage_close(&s);
}

static void a_long_fall_stops_gaining_speed_at_50(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "walking");
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(100, 100, G + 400, 0));
    stage_step(&s, IDLE, 200);
    assert_near(s.now.achieved.z, -50 - 4.9 / 30, 0.01);
    stage_close(&s);
}

static void a_road_vertex_is_walked_over_like_any_other(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_terrain(w, 4, 4, WB_GRASS, true, 0);
    stage s = stage_build(w, "walking");
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(94, 94, G, 45));
    stage_step(&s, RUN, 45);
    assert_int_equal(s.flags, ACD_STEP_CHANGED_CELL);
    assert_int_equal(s.now.flags, 0x83); // Standing, and not in water.
    assert_near(s.now.position.origin.z, G + FOOT_LIFT, 0.0001);
    stage_close(&s);
}

static void feet_sink_by_the_wet_corners_of_their_cell(void **state) {
    (void)state;
    static const float spots[][3] = {
        {108, 108, 0.9f}, {90, 108, 0.45f}, {78, 108, 0.1f}, {60, 108}};
    world_builder *w = wb_new_plain();
    for (int corner = 0; corner < 4; corner++)
        wb_terrain(w, 4 + corner / 2, 4 + corner % 2, WB_WATER, false, 0);
    stage s = stage_build(w, "walking");
    stage_human(&s, "ace");
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        stage_place(&s, outdoors_at(spots[i][0], spots[i][1], G, 0));
        assert_near(s.now.position.origin.z, G + FOOT_LIFT - spots[i][2], 0.0001);
        assert_int_equal(s.now.flags, spots[i][2] > 0 ? 0x8B : 0x83);
    }
    stage_close(&s);
}

static void a_copy_of_a_body_goes_on_exactly_as_the_body_does(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR), other = stage_open(DEMO_DIR);
    stage_body(&s, "retail", (acd_body_options){.motion_table = 0x09000003});
    stage_place(&s, stage_location(&s, "cottage_outside"));
    stage_step(&s, RUN, 3);
    memcpy(other.body, s.body, acd_body_size());
    stage_step(&s, RUN, 90);
    stage_step(&other, RUN, 90);
    assert_true(s.flags & ACD_STEP_WENT_INDOORS);
    assert_memory_equal(&other.now, &s.now, sizeof s.now);
    stage_close(&s);
    stage_close(&other);
}

static void bad_arguments_are_refused_and_change_nothing(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    stage_human(&s, "retail");
    stage_place(&s, stage_location(&s, "crossroads"));
    const acd_body_state before = s.now;
    const acd_body_options wrong[] = {{.setup = 0x0200FFFF},
                                      {.setup = 0x09000001},
                                      {.motion_table = 0x02000001},
                                      {.scale = NAN},
                                      {.kind = (acd_kind)7},
                                      {.rules = &(acd_rules){.gravity = -1}},
                                      {.skills = &(acd_skills){.run_skill = -200}}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_int_not_equal(acd_body_init(s.view, s.body, &wrong[i], NULL), ACD_OK);
    const acd_position nowhere[] = {
        {0xA9B40024, .origin = {NAN, 0, 0}},  {0xA9B40024, .origin = {1e9f, 0, 0}},
        {0xA9B40024, .origin = {9e4f, 0, 0}}, {0xA9B40000, .origin = {1, 1, 94}},
        {0xA9B40FFF, .origin = {1, 1, 94}},   {0x11110001, .origin = {1, 1, 0}},
        {0xFFFFFFFF, .origin = {1, 1, 0}}};
    for (size_t i = 0; i < COUNT_OF(nowhere); i++)
        assert_int_not_equal(acd_body_place(s.view, s.body, &nowhere[i], 0, NULL), ACD_OK);
    const acd_input lost = {.forward = 1, .face = true, .heading = INFINITY};
    assert_int_equal(acd_body_step(s.view, s.body, &lost, ACD_TICK, NULL), ACD_ERROR_ARGUMENT);
    assert_int_equal(acd_body_step(s.view, s.body, &RUN, -1, NULL), ACD_ERROR_ARGUMENT);
    assert_int_equal(acd_body_step(s.view, s.body, &RUN, NAN, NULL), ACD_ERROR_ARGUMENT);
    acd_body_get_state(s.body, &s.now);
    assert_memory_equal(&s.now, &before, sizeof before);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_from_land_cell_to_land_cell_is_an_event),
        cmocka_unit_test(crossing_a_landblock_border_moves_the_origin_by_192),
        cmocka_unit_test(going_indoors_from_room_to_room_and_out_are_events),
        cmocka_unit_test(each_of_three_floors_over_each_other_holds_its_own_walker),
        cmocka_unit_test(a_foot_exactly_tangent_to_the_floor_keeps_it_and_leaves_it_at_the_rim),
        cmocka_unit_test(a_wall_is_no_floor),
        cmocka_unit_test(a_wall_met_at_an_angle_is_slid_along),
        cmocka_unit_test(a_step_just_under_the_limit_is_climbed_and_one_well_over_it_is_not),
        cmocka_unit_test(a_step_up_height_of_zero_becomes_two_metres_for_a_retail_player),
        cmocka_unit_test(a_drop_is_stepped_down_within_the_limit_and_holds_a_walker_beyond_it),
        cmocka_unit_test(a_jump_is_a_parabola_that_keeps_its_momentum_whatever_is_pressed),
        cmocka_unit_test(a_jump_in_the_air_is_refused),
        cmocka_unit_test(a_long_fall_stops_gaining_speed_at_50),
        cmocka_unit_test(a_road_vertex_is_walked_over_like_any_other),
        cmocka_unit_test(feet_sink_by_the_wet_corners_of_their_cell),
        cmocka_unit_test(a_copy_of_a_body_goes_on_exactly_as_the_body_does),
        cmocka_unit_test(bad_arguments_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
