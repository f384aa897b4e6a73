// Faults of the game's own engine, most of them found by the soak. Each test shows the fault with
// one switch off, and then the cure.
#include "body/body.h"
#include "support/stage.h"

#define COTTAGE_DIR PUBLIC_DIR "/holtburg-cottage"

static const acd_input WALK = {.forward = 1};
static stage s;

// Whether the fault shows under these rules.
typedef bool scenario(const char *rules);

static void assert_cured(scenario *shows, stage world, const char *without_cure) {
    s = world;
    assert_true(shows(without_cure));
    assert_false(shows("retail"));
    stage_close(&s);
}

static void assert_unstuck(scenario *shows) {
    assert_cured(shows, stage_open(DEMO_DIR), "retail,unstick=0");
}

static void start(const char *rules, const char *place, float heading) {
    acd_position at = stage_location(&s, place);
    at.rotation = acd_rotation_of_heading(heading);
    stage_human(&s, rules);
    stage_place(&s, at);
}

static acd_input jumping(acd_input keys) {
    keys.jump = 1;
    return keys;
}

// ---- Falling

static bool hangs_on_a_bank(const char *rules) {
    bool hangs = false;
    for (int run_up = 30; run_up < 60; run_up += 3) {
        start(rules, "slope_steep_foot", 0);
        stage_step(&s, RUN, run_up);
        stage_step(&s, jumping(RUN), 1);
        stage_step(&s, IDLE, 150);
        hangs |= s.now.ground != ACD_GROUND_STANDING || s.now.position.origin.z > 94.1f;
    }
    return hangs;
}

static void a_jump_into_a_steep_bank_slides_back_down(void **state) {
    (void)state;
    assert_unstuck(hangs_on_a_bank);
}

// On a bare bank nothing can hold a body, however slowly its slide begins.
static void no_slide_down_a_bank_counts_as_wedged(void **state) {
    (void)state;
    static const float rises[] = {28, 32, 48, 96}, scales[] = {0.25f, 1, 2, 4};
    world_builder *w = wb_new_plain();
    for (int x = 0; x < 8; x++)
        wb_height(w, x, 3, WB_GROUND + rises[x / 2]);
    s = stage_build(w, "banks");
    for (int i = 0; i < 4 * 4 * 40; i++) {
        int bank = i % 4, attempt = i / 16;
        stage_body(&s, "retail", (acd_body_options){.scale = scales[i / 4 % 4]});
        stage_place(&s, outdoors_at(12 + 48 * (float)bank, 47.5f - 0.1f * (float)attempt,
                                    WB_GROUND + 0.01f, 0));
        stage_land(&s, IDLE);
        stage_step(&s, (acd_input){1, .run = true, .jump = attempt % 2 ? 1 : 0.4f}, 1);
        stage_land(&s, IDLE);
        assert_false(s.body->mover.flags & MOVER_WEDGED);
    }
    stage_close(&s);
}

static bool is_caught_in_the_trough(const char *rules) {
    bool caught = false;
    for (int tenths = 1; tenths <= 10; tenths++) {
        start(rules, "0xA9B4002A [131 35.5 96.21]", 0);
        stage_step(&s, (acd_input){.forward = 1, .jump = (float)tenths / 10}, 1);
        stage_step(&s, IDLE, 90);
        stage_step(&s, jumping(IDLE), 1);
        caught |= !(s.last.flags & ACD_STEP_JUMPED);
    }
    return caught;
}

static void a_body_wedged_in_a_trough_may_jump(void **state) {
    (void)state;
    assert_unstuck(is_caught_in_the_trough);
}

static bool lands_again_and_again(const char *rules) {
    start(rules, "0xA9B4002A [129.3338 39.9 94.9]", 0);
    s.body->mover.velocity = v3(0, -11.4f, 0);
    stage_step(&s, IDLE, 20);
    return s.body->mover.velocity.y < -5;
}

static void a_body_pressed_against_a_steep_face_slides_off(void **state) {
    (void)state;
    assert_unstuck(lands_again_and_again);
}

// It has come to rest on the side of a boulder, a centimetre above the terrain.
static bool falls_beside_a_stone(const char *rules) {
    start(rules, "0xA9B40029 [143 23.75 94.01]", 0);
    s.body->mover.position.origin = v3(140.44055f, 23.75824f, 94.0148f);
    s.body->mover.velocity = v3(-0.052f, -0.283f, 0);
    stage_step(&s, IDLE, 1);
    return s.now.ground != ACD_GROUND_STANDING;
}

static void a_walker_squeezed_by_a_stone_keeps_its_footing(void **state) {
    (void)state;
    assert_unstuck(falls_beside_a_stone);
}

static bool stays_hooked_on_a_lintel(const char *rules) {
    start(rules, "0xA9B40143 [139.47092 12.0705805 94.005]", 0);
    stage_step(&s, jumping((acd_input){.forward = 1}), 1);
    stage_step(&s, IDLE, 60);
    stage_step(&s, (acd_input){.forward = 1, .face = true, .heading = 180}, 40);
    return s.now.position.origin.z > 94.1f;
}

static void a_wedged_body_may_step_off(void **state) {
    (void)state;
    if (!file_exists(PUBLIC_DIR "/holtburg-cottage"))
        skip();
    assert_cured(stays_hooked_on_a_lintel, stage_open(PUBLIC_DIR "/holtburg-cottage"),
                 "retail,unstick=0");
}

static bool hangs_at_the_edge(const char *rules) {
    start(rules, "0xAAB5003B [191.9 66.5 96.01]", 90);
    stage_step(&s, jumping(RUN), 1);
    stage_step(&s, IDLE, 45);
    return s.highest < 97 || s.now.ground != ACD_GROUND_STANDING;
}

static void a_jump_at_the_edge_of_the_data_goes_up_and_comes_down(void **state) {
    (void)state;
    assert_unstuck(hangs_at_the_edge);
}

// ---- Phantoms

static bool skids_for_ever(const char *rules) {
    start(rules, "0x9ACB0034 [144.956 92.2325 474]", 33);
    stage_land(&s, WALK);
    stage_step(&s, WALK, 60);
    return v3_length(s.now.velocity) > 0;
}

static void the_skid_of_a_landing_ends_while_walking_uphill(void **state) {
    (void)state;
    assert_unstuck(skids_for_ever);
}

static bool is_steered_by_the_ground(const char *rules) {
    start(rules, "0xA9B50004 [1.12 72.34 99]", 80.3f);
    s.body->mover.position.origin.z = 94.508f;
    s.body->mover.velocity = v3(4, 2.4f, -5.1f);
    const acd_input keys = {.forward = 1, .right = -1, .run = true};
    stage_land(&s, keys);
    stage_step(&s, keys, 2);
    return s.last.flags & ACD_STEP_OBSTRUCTED;
}

static void the_slope_of_a_landing_steers_only_one_more_tick(void **state) {
    (void)state;
    assert_unstuck(is_steered_by_the_ground);
}

static bool is_stopped_by_a_creature_that_left(const char *rules) {
    start(rules, "0xA9B40024 [97.5 90 94.01]", 0);
    stage_put(&s, (acd_object){.id = 7,
                               .setup = WB_HUMAN,
                               .kind = ACD_KIND_CREATURE,
                               .position = outdoors_at(97.5f, 92, 94.01f, 0)});
    stage_step(&s, RUN, 30);
    acd_layer_remove(s.layer, 7);
    stage_step(&s, RUN, 1);
    return s.now.achieved.y < 3.9f;
}

static void a_square_push_goes_on_as_soon_as_the_way_is_clear(void **state) {
    (void)state;
    assert_unstuck(is_stopped_by_a_creature_that_left);
}

static bool is_steered_after_a_rest(const char *rules) {
    start(rules, "crossroads", 45);
    s.body->mover.flags |= MOVER_SLIDING;
    s.body->mover.sliding_normal = v3(0, -1, 0);
    stage_step(&s, IDLE, 1);
    stage_step(&s, RUN, 1);
    return s.last.flags & ACD_STEP_OBSTRUCTED;
}

static void a_rest_ends_a_slide(void **state) {
    (void)state;
    assert_unstuck(is_steered_after_a_rest);
}

// A landing's skid can cancel a walk so that only a push into the ground is left.
static void a_push_into_the_floor_is_no_obstruction(void **state) {
    (void)state;
    s = stage_open(DEMO_DIR);
    start("retail", "crossroads", 0);
    frame goal = position_frame(&s.now.position);
    goal.origin.z -= 0.1f;
    move_report report;
    assert_false(mover_move(s.view, &s.body->mover, goal, &report));
    assert_false(report.obstructed);
    stage_close(&s);
}

// Tries every way to come by a sidestep and a turn: five changes of one key each.
static bool loses_or_doubles_a_sidestep(const char *rules) {
    bool wrong = false;
    for (int way = 0; way < 4 * 4 * 4 * 4 * 4; way++) {
        acd_input keys = {0};
        start(rules, "crossroads", 0);
        for (int left = way, i = 0; i < 5; i++, left /= 4) {
            keys.forward = (int8_t)(keys.forward ^ (left % 4 == 0));
            keys.turn = (int8_t)(keys.turn ^ (left % 4 == 1));
            keys.right = (int8_t)(left % 4 == 2 ? 1 : left % 4 == 3 ? -1 : keys.right);
            stage_step(&s, keys, 1);
        }
        float sideways = 0;
        for (int i = 0; i < 8; i++) {
            stage_step(&s, keys, 1);
            sideways += quat_unrotate(s.now.position.rotation, s.now.achieved).x / 8;
        }
        wrong |= fabsf(sideways - 1.56f * keys.right) > 0.7f;
    }
    return wrong;
}

static void a_sidestep_keeps_its_speed_through_turns_and_changes_of_gait(void **state) {
    (void)state;
    assert_unstuck(loses_or_doubles_a_sidestep);
}

// ---- Keeping the floor

// Rounding can leave a standing body just over 0.2 mm above its plane.
static bool loses_the_floor_when_blocked(const char *rules) {
    start(rules, "0xA9B40025 [103.2583 106.0012 94.01]", 94.4f);
    s.body->mover.position.origin.z = 94.00521f;
    s.body->mover.position.origin.x += 0.1f;
    stage_step(&s, RUN, 3);
    return s.airborne_ticks > 0;
}

static void a_blocked_walker_keeps_its_floor(void **state) {
    (void)state;
    assert_unstuck(loses_the_floor_when_blocked);
}

static bool flies_under_a_shelf(const char *rules) {
    stage_human(&s, rules);
    stage_place(&s, outdoors_at(60, 58, WB_GROUND + 1.01f, 0));
    stage_step(&s, RUN, 30);
    return s.airborne_ticks > 0;
}

static void a_head_that_brushes_a_level_face_does_not_lift_the_feet(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_plain(w);
    wb_box(w, v3(50, 50, WB_GROUND), v3(70, 70, WB_GROUND + 1));
    wb_mesh shelf = {0};
    const float z = WB_GROUND + 2.15f;
    wb_add_polygon(
        &shelf, (vec3[]){{59.9f, 60, z}, {60.1f, 60, z}, {60.1f, 60.2f, z}, {59.9f, 60.2f, z}}, 4);
    wb_solid(w, &shelf);
    assert_cured(flies_under_a_shelf, stage_build(w, "shelf"), "retail,glide=0");
}

// ---- Walls

static bool walks_into_grown_scenery(const char *rules) {
    start(rules, "0x9ACB000B [47.4993 54 416.2]", 180);
    stage_land(&s, IDLE);
    stage_step(&s, RUN, 45);
    return !(s.flags & ACD_STEP_OBSTRUCTED && fabsf(s.now.position.origin.x - 47.4993f) > 0.01f) &&
           s.highest < 416.3f && s.now.position.origin.y < 50;
}

static void scenery_is_solid_as_far_as_it_has_grown(void **state) {
    (void)state;
    assert_cured(walks_into_grown_scenery, stage_open(DEMO_DIR), "retail,full_reach=0");
}

static bool is_put_inside_the_stairs(const char *rules) {
    stage_human(&s, rules);
    stage_place(&s, indoors_at(0xA9B4010E, 112.6415f, 110.10216f, 94.03f, 90));
    return s.now.ground != ACD_GROUND_STANDING;
}

static void placement_does_not_choose_the_inside_of_a_staircase(void **state) {
    (void)state;
    assert_cured(is_put_inside_the_stairs, stage_open(DEMO_DIR), "retail,free_buried=0");
}

// ---- Arcade

static void an_arcade_walker_does_not_go_into_a_hillside(void **state) {
    (void)state;
    s = stage_open(DEMO_DIR);
    start("arcade", "0xAAB50023 [110 64.1 94.01]", 0);
    stage_step(&s, RUN, 90);
    assert_int_equal(s.airborne_ticks, 0);
    assert_true(s.now.position.origin.y <= 72);
    stage_close(&s);
}

static void arcade_steering_does_not_keep_a_wedged_body_falling(void **state) {
    (void)state;
    s = stage_open(DEMO_DIR);
    start("arcade", "0xA9B4002A [131.5 37.938 96.5]", 270);
    assert_in_range(stage_land(&s, WALK), 1, 60);
    stage_close(&s);
}

// ---- The real cottage

static void assert_cured_in_the_cottage(scenario *shows, const char *without_cure) {
    if (!file_exists(COTTAGE_DIR))
        skip();
    assert_cured(shows, stage_open(COTTAGE_DIR), without_cure);
}

static bool is_put_inside_a_wall(const char *rules) {
    stage_human(&s, rules);
    stage_place(&s, indoors_at(0xA9B40143, 136.2707f, 6.490329f, 94.01f, 0));
    return s.now.ground != ACD_GROUND_STANDING;
}

static void placement_does_not_choose_the_thickness_of_a_wall(void **state) {
    (void)state;
    assert_cured_in_the_cottage(is_put_inside_a_wall, "retail,free_buried=0");
}

static bool keeps_the_cellar_as_its_cell(const char *rules) {
    start(rules, "0xA9B40147 [141.08333 6.7573485 93.23]", 278.7f);
    frame goal = position_frame(&s.now.position);
    goal.origin = v3_add(goal.origin, v3(-0.283f, 0.06f, 0));
    move_report report;
    assert_true(mover_move(s.view, &s.body->mover, goal, &report));
    assert_near(s.body->mover.position.origin.z, 94 + FOOT_LIFT, 0.001);
    return s.body->mover.position.cell == 0xA9B40147;
}

static void a_step_up_out_of_the_stairwell_ends_in_the_room_above(void **state) {
    (void)state;
    assert_cured_in_the_cottage(keeps_the_cellar_as_its_cell, "retail,fresh_cells=0");
}

// The fault needs a trial position within rounding of the level floor, so this tries many.
static bool is_held_where_a_ramp_ends(const char *rules) {
    bool held = false;
    for (int i = 0; i < 400; i++) {
        start(rules, "0xA9B40148 [133.46648 1.8029869 90.02]", 0);
        frame goal = position_frame(&s.now.position);
        goal.origin = v3_add(goal.origin, v3(-0.033f - (float)i * 1e-5f, -0.11f, 0));
        move_report report;
        held |= !mover_move(s.view, &s.body->mover, goal, &report) ||
                s.body->mover.position.origin.x > 133.45f;
    }
    return held;
}

static void nothing_holds_a_walker_where_a_ramp_meets_the_floor(void **state) {
    (void)state;
    assert_cured_in_the_cottage(is_held_where_a_ramp_ends, "retail,unstick=0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_into_a_steep_bank_slides_back_down),
        cmocka_unit_test(no_slide_down_a_bank_counts_as_wedged),
        cmocka_unit_test(a_body_wedged_in_a_trough_may_jump),
        cmocka_unit_test(a_wedged_body_may_step_off),
        cmocka_unit_test(a_body_pressed_against_a_steep_face_slides_off),
        cmocka_unit_test(a_walker_squeezed_by_a_stone_keeps_its_footing),
        cmocka_unit_test(a_jump_at_the_edge_of_the_data_goes_up_and_comes_down),
        cmocka_unit_test(the_skid_of_a_landing_ends_while_walking_uphill),
        cmocka_unit_test(the_slope_of_a_landing_steers_only_one_more_tick),
        cmocka_unit_test(a_square_push_goes_on_as_soon_as_the_way_is_clear),
        cmocka_unit_test(a_rest_ends_a_slide),
        cmocka_unit_test(a_push_into_the_floor_is_no_obstruction),
        cmocka_unit_test(a_sidestep_keeps_its_speed_through_turns_and_changes_of_gait),
        cmocka_unit_test(a_blocked_walker_keeps_its_floor),
        cmocka_unit_test(a_head_that_brushes_a_level_face_does_not_lift_the_feet),
        cmocka_unit_test(scenery_is_solid_as_far_as_it_has_grown),
        cmocka_unit_test(placement_does_not_choose_the_inside_of_a_staircase),
        cmocka_unit_test(an_arcade_walker_does_not_go_into_a_hillside),
        cmocka_unit_test(arcade_steering_does_not_keep_a_wedged_body_falling),
        cmocka_unit_test(placement_does_not_choose_the_thickness_of_a_wall),
        cmocka_unit_test(a_step_up_out_of_the_stairwell_ends_in_the_room_above),
        cmocka_unit_test(nothing_holds_a_walker_where_a_ramp_meets_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
