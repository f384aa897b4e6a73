// The layer's objects, houses, placement, and what each rule switch changes.
#include "support/stage.h"

#include "body/body.h"

#define G WB_GROUND

static acd_object post_at(uint32_t id, float x, float y, uint32_t bits, acd_kind kind) {
    return (acd_object){id, .state = bits, .kind = kind, .position = outdoors_at(x, y, G, 0)};
}

// North for 8 m, from 3 m before (100, 100).
static bool gets_past(stage *s) {
    stage_place(s, outdoors_at(100, 97, G, 0));
    stage_step(s, RUN, 60);
    return s->now.position.origin.y > 104;
}

static void an_object_blocks_until_it_is_moved_or_removed(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    stage_human(&s, "retail");
    stage_put(&s, post_at(7, 100, 100, 0, ACD_KIND_THING));
    assert_false(gets_past(&s));
    acd_layer_remove(s.layer, 7);
    assert_true(gets_past(&s));
    stage_put(&s, post_at(7, 100, 100, 0, ACD_KIND_CREATURE));
    assert_false(gets_past(&s));
    stage_put(&s, post_at(7, 130, 100, 0, ACD_KIND_CREATURE));
    assert_true(gets_past(&s));
    stage_close(&s);
}

static void an_object_of_no_stated_kind_is_a_solid_thing(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    stage_human(&s, "retail");
    stage_put(&s, (acd_object){.id = 7, .position = outdoors_at(100, 100, G, 0)});
    assert_false(gets_past(&s));
    acd_object found;
    assert_true(acd_layer_get(s.layer, 7, &found));
    assert_int_equal(found.kind, ACD_KIND_THING);
    stage_close(&s);
}

static void a_failed_change_leaves_the_object_as_it_was(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    acd_object post = post_at(7, 100, 100, 0, ACD_KIND_THING), found;
    stage_put(&s, post);
    post.setup = 0x0200FFFF;
    assert_int_equal(acd_layer_put(s.layer, &post, NULL), ACD_ERROR_NOT_FOUND);
    assert_true(acd_layer_get(s.layer, 7, &found) && found.setup == 0);
    assert_false(acd_layer_get(s.layer, 8, &found));
    stage_close(&s);
}

static void ethereal_things_are_touched_and_passed_unless_they_ignore_collisions(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    stage_put(&s, post_at(1, 100, 100, ACD_STATE_ETHEREAL, ACD_KIND_THING));
    stage_put(
        &s, post_at(2, 100, 100, ACD_STATE_ETHEREAL | ACD_STATE_IGNORE_COLLISIONS, ACD_KIND_THING));
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(100, 97, G, 0));
    stage_step(&s, RUN, 20);
    assert_int_equal(s.flags, 0);
    assert_int_equal(s.last.touched_count, 1);
    assert_int_equal(s.last.touched[0], 1);
    stage_close(&s);
}

static void an_ethereal_body_passes_all_but_static_objects_and_none_meets_itself(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    stage_put(&s, post_at(1, 100, 100, 0, ACD_KIND_THING));
    stage_body(&s, "ace", (acd_body_options){.id = 1});
    assert_true(gets_past(&s));
    stage_body(&s, "ace", (acd_body_options){.state = ACD_STATE_WALKER | ACD_STATE_ETHEREAL});
    assert_true(gets_past(&s));
    stage_put(&s, post_at(1, 100, 100, ACD_STATE_STATIC, ACD_KIND_THING));
    assert_false(gets_past(&s));
    stage_close(&s);
}

static void players_pass_each_other_unless_both_are_killers_or_one_is_solid(void **state) {
    (void)state;
    static const struct {
        acd_kind mover, other;
        bool passes;
    } pairs[] = {{ACD_KIND_PLAYER, ACD_KIND_PLAYER, true},
                 {ACD_KIND_PLAYER, ACD_KIND_PLAYER_KILLER, true},
                 {ACD_KIND_PLAYER_KILLER, ACD_KIND_PLAYER_KILLER_LITE, true},
                 {ACD_KIND_PLAYER_KILLER, ACD_KIND_PLAYER_KILLER, false},
                 {ACD_KIND_PLAYER_KILLER_LITE, ACD_KIND_PLAYER_KILLER_LITE, false},
                 {ACD_KIND_PLAYER, ACD_KIND_SOLID_PLAYER, false},
                 {ACD_KIND_SOLID_PLAYER, ACD_KIND_PLAYER, false},
                 {ACD_KIND_CREATURE, ACD_KIND_PLAYER, false}};
    stage s = stage_build(wb_new_plain(), "obstacles");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        stage_put(&s, post_at(1, 100, 100, 0, pairs[i].other));
        stage_body(&s, "ace", (acd_body_options){.kind = pairs[i].mover});
        assert_int_equal(gets_past(&s), pairs[i].passes);
    }
    stage_close(&s);
}

static void touching_an_object_can_count_as_hitting_the_world(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    stage_human(&s, "ace");
    for (int counts = 0; counts < 2; counts++) {
        stage_put(&s, post_at(1, 100, 100, counts ? ACD_STATE_AS_ENVIRONMENT : 0, ACD_KIND_THING));
        assert_false(gets_past(&s));
        assert_int_equal((s.flags & ACD_STEP_HIT_WORLD) != 0, counts);
    }
    stage_close(&s);
}

static void an_object_with_a_mesh_collides_by_it_wherever_it_is_moved_and_turned(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t plank = wb_box_model(w, v3(-0.2f, -30, 0), v3(0.2f, 0, 3));
    stage s = stage_build(w, "obstacles");
    stage_human(&s, "ace");
    acd_object gate = {1, plank, ACD_STATE_HAS_MESH, ACD_KIND_THING,
                       .position = outdoors_at(125, 100, G, 0)};
    stage_put(&s, gate);
    assert_true(gets_past(&s));
    gate.position.rotation = acd_rotation_of_heading(90); // Reaches into the next land cell.
    stage_put(&s, gate);
    assert_false(gets_past(&s));
    gate.state = 0;
    stage_put(&s, gate);
    assert_true(gets_past(&s));
    stage_close(&s);
}

static void an_object_cannot_turn_solid_while_something_is_inside_it(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    stage_put(&s, post_at(1, 100, 100, ACD_STATE_ETHEREAL, ACD_KIND_THING));
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(100, 98.8f, G, 0));
    assert_false(object_is_clear(s.view, 1, &s.body->mover));
    stage_place(&s, outdoors_at(100, 98.7f, G, 0));
    assert_true(object_is_clear(s.view, 1, &s.body->mover));
    static const uint32_t states[] = {0, ACD_STATE_STATIC, ACD_STATE_ETHEREAL};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        acd_object creature = post_at(2, 100, 101, states[i], ACD_KIND_CREATURE);
        creature.setup = WB_HUMAN;
        stage_put(&s, creature);
        assert_int_equal(object_is_clear(s.view, 1, NULL), states[i] != 0);
    }
    stage_close(&s);
}

// ---- Houses

static void a_house_keeps_out_only_players_and_only_when_it_is_closed(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t room = wb_house(w, v3(100, 104, G), 0);
    wb_restrict(w, room, 0x7001);
    wb_restrict(w, room + 1, 0x7001);
    stage s = stage_build(w, "obstacles");
    stage_human(&s, "ace");
    assert_true(gets_past(&s));
    acd_layer_set_house(s.layer, 0, ACD_HOUSE_CLOSED, NULL); // All that are unknown.
    assert_false(gets_past(&s));
    acd_layer_set_house(s.layer, 0x7001, ACD_HOUSE_OPEN, NULL);
    assert_true(gets_past(&s));
    acd_layer_set_house(s.layer, 0, ACD_HOUSE_OPEN, NULL);
    acd_layer_set_house(s.layer, 0x7001, ACD_HOUSE_CLOSED, NULL);
    assert_false(gets_past(&s));
    assert_false(s.flags & ACD_STEP_WENT_INDOORS);
    stage_body(&s, "ace", (acd_body_options){.kind = ACD_KIND_CREATURE});
    assert_true(gets_past(&s));
    stage_close(&s);
}

static void closed_land_is_a_fence_to_slide_along_and_can_be_left(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_restrict(w, outdoors_at(100, 100, G, 0).cell, 0x7001);
    stage s = stage_build(w, "obstacles");
    acd_layer_set_house(s.layer, 0x7001, ACD_HOUSE_CLOSED, NULL);
    stage_human(&s, "ace");
    for (int side = 0; side < 4; side++) {
        const acd_vec3 out = {(float)(side == 1) - (float)(side == 3),
                              (float)(side == 0) - (float)(side == 2), 0};
        stage_place(&s,
                    outdoors_at(108 + 13 * out.x, 108 + 13 * out.y, G, 90.0f * (float)side + 135));
        stage_step(&s, RUN, 30);
        acd_vec3 at = v3_sub(s.now.position.origin, v3(108, 108, 0));
        assert_near(v3_dot(at, out), 12.53, 0.05);
        assert_true(fabsf(v3_cross(at, out).z) > 1.5f);
    }
    stage_place(&s, outdoors_at(100, 100, G, 180));
    stage_step(&s, RUN, 30); // The move that changes cell is the last that may touch it.
    assert_near(s.now.position.origin.y, 96, 0.14);
    stage_close(&s);
}

// ---- Placement

static void a_body_put_in_an_obstacle_goes_north_first_or_fails_without_sliding(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    stage_put(&s, post_at(1, 100, 100, 0, ACD_KIND_THING));
    stage_human(&s, "ace");
    acd_position inside = outdoors_at(100, 100, G, 0);
    assert_int_equal(acd_body_place(s.view, s.body, &inside, ACD_PLACE_NO_SLIDE, NULL),
                     ACD_ERROR_BLOCKED);
    stage_place(&s, inside);
    assert_near(s.now.position.origin.x, 100, 0.0001);
    assert_near(s.now.position.origin.y, 100 + 3 * 4.0 / 9, 0.0001); // The third of nine rings.
    acd_object huge = post_at(1, 100, 100, 0, ACD_KIND_THING);
    huge.scale = 5;
    stage_put(&s, huge);
    assert_int_equal(acd_body_place(s.view, s.body, &inside, 0, NULL), ACD_ERROR_BLOCKED);
    stage_close(&s);
}

static void a_correction_stops_a_fall_but_not_the_keys(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    stage_human(&s, "retail");
    stage_place(&s, outdoors_at(100, 100, G + 20, 0));
    stage_step(&s, RUN, 20);
    acd_position ground = outdoors_at(50, 50, G, 90);
    assert_int_equal(acd_body_place(s.view, s.body, &ground, ACD_PLACE_KEEP_MOTION, NULL), ACD_OK);
    acd_body_get_state(s.body, &s.now);
    assert_true(s.now.velocity.z == 0 && s.now.motion == MOTION_RUN_FORWARD);
    stage_step(&s, RUN, 30);
    assert_near(s.now.position.origin.x, 54, 0.14);
    stage_close(&s);
}

// ---- The switches, each alone on top of ACE's rules

static acd_vec3 end_of_run(stage *s, const char *rules, acd_position from, int ticks) {
    stage_human(s, rules);
    stage_place(s, from);
    stage_step(s, RUN, ticks);
    return s->now.position.origin;
}

static void glide_slides_along_the_foot_of_a_steep_slope(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    for (int x = 0; x <= 8; x++)
        wb_height(w, x, 5, G + 40);
    stage s = stage_build(w, "obstacles");
    acd_position from = outdoors_at(100, 95, G, 45);
    assert_near(end_of_run(&s, "ace", from, 60).x, 101, 0.1);
    assert_true(end_of_run(&s, "ace,glide=1", from, 60).x > 103);
    assert_int_equal(s.airborne_ticks, 0);
    stage_close(&s);
}

static void full_reach_makes_an_overhang_solid_from_the_next_landblock(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(180, 102, G), v3(200, 103, G + 3));
    stage s = stage_build(w, "obstacles");
    acd_position from = indoors_at(0xAAB40005, 4, 100, G, 0);
    assert_near(end_of_run(&s, "ace", from, 45).y, 106, 0.01);
    assert_near(end_of_run(&s, "ace,full_reach=1", from, 45).y, 101.45, 0.07);
    stage_close(&s);
}

static void retail_shapes_meets_the_first_listed_of_two_objects(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    stage_put(&s, post_at(1, 100, 100, 0, ACD_KIND_THING));
    stage_put(&s, post_at(2, 100, 100, 0, ACD_KIND_THING));
    for (int retail = 0; retail < 2; retail++) {
        end_of_run(&s, retail ? "ace,retail_shapes=1" : "ace", outdoors_at(100, 97, G, 0), 1);
        while (s.last.touched_count == 0 && s.ticks < 30)
            stage_step(&s, RUN, 1);
        assert_int_equal(s.last.touched[0], retail ? 1 : 2);
    }
    stage_close(&s);
}

static void free_buried_pushes_a_body_out_of_a_wall_and_not_deeper_in(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_begin_building(w, v3(108, 108, G), 0, v3(-10, -10, 0), v3(10, 10, 10));
    wb_end_building(w);
    stage s = stage_build(w, "obstacles");
    acd_position buried = outdoors_at(108, 98.2f, G + 1, 0);
    stage_human(&s, "ace,free_buried=1");
    stage_place(&s, buried);
    assert_near(s.now.position.origin.y, 98 - 0.48, 0.001);
    assert_near(s.now.position.origin.x, 108, 0.001);
    stage_human(&s, "ace");
    bool placed = acd_body_place(s.view, s.body, &buried, 0, NULL) == ACD_OK;
    acd_body_get_state(s.body, &s.now);
    assert_true(!placed || fabsf(s.now.position.origin.y - 97.52f) > 0.01f);
    stage_close(&s);
}

static void retail_limits_make_burden_slow_a_runner_and_bar_a_jump(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    const acd_skills laden = {.run_skill = 200, .jump_skill = 200, .burden = 2};
    for (int limited = 0; limited < 2; limited++) {
        stage_body(&s, limited ? "ace,retail_limits=1" : "ace",
                   (acd_body_options){.skills = &laden});
        stage_place(&s, outdoors_at(100, 50, G, 0));
        stage_step(&s, RUN, 120);
        assert_near(s.now.position.origin.y, 50 + 4 * (limited ? 4 : 9.5), 0.14);
        stage_step(&s, (acd_input){.jump = 1}, 1);
        assert_true(s.last.flags & (limited ? ACD_STEP_JUMP_REFUSED : ACD_STEP_JUMPED));
    }
    stage_close(&s);
}

static void unstick_lets_a_body_stand_in_a_trough_and_jump_out(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_mesh trough = {0};
    wb_add_quad(&trough, v3(96, 100, G + 1), v3(104, 100, G + 1), v3(104, 102, G + 5),
                v3(96, 102, G + 5));
    wb_add_quad(&trough, v3(96, 98, G + 5), v3(104, 98, G + 5), v3(104, 100, G + 1),
                v3(96, 100, G + 1));
    wb_solid(w, &trough);
    stage s = stage_build(w, "obstacles");
    for (int cured = 0; cured < 2; cured++) {
        stage_human(&s, cured ? "ace,unstick=1" : "ace");
        stage_place(&s, outdoors_at(100, 100.3f, G + 5, 0));
        stage_step(&s, IDLE, 150);
        stage_step(&s, (acd_input){.jump = 1}, 1);
        assert_int_equal((s.last.flags & ACD_STEP_JUMPED) != 0, cured);
    }
    stage_close(&s);
}

static void over_ledges_lets_a_walker_fall(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(98, 98, G), v3(102, 102, G + 3));
    stage s = stage_build(w, "obstacles");
    acd_position top = outdoors_at(100, 100, G + 3.01f, 0);
    assert_near(end_of_run(&s, "ace", top, 60).z, G + 3, 0.01);
    assert_near(end_of_run(&s, "ace,over_ledges=1", top, 60).z, G, 0.01);
    stage_close(&s);
}

static void gravity_jump_speed_and_air_steering_shape_a_jump(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "obstacles");
    stage_human(&s, "ace,gravity=2,jump_speed=3,air_steering=0.5");
    stage_place(&s, outdoors_at(100, 100, G, 0));
    stage_step(&s, (acd_input){.jump = 0.1f}, 1);
    stage_step(&s, RUN, 29);
    assert_near(s.now.position.origin.z, G + FOOT_LIFT + 2, 0.001);
    assert_near(s.now.position.origin.y, 100 + 2 * 29 / 30.0, 0.001);
    stage_close(&s);
}

static void rules_are_read_from_text_or_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const wrong[][2] = {{"", "choose retail"},
                                           {"retial", "did you mean retail"},
                                           {"ace,glid=1", "did you mean glide"},
                                           {"ace,glide=2", "0 or 1"},
                                           {"ace,gravity", "from 0 to"},
                                           {"ace,gravity=-1", "from 0 to"}};
    acd_rules rules;
    acd_error error;
    assert_ok(acd_parse_rules(" Retail , glide = 0, over_ledges,", &rules, &error), &error);
    assert_true(!rules.glide && rules.over_ledges && rules.unstick);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_int_equal(acd_parse_rules(wrong[i][0], &rules, &error), ACD_ERROR_ARGUMENT);
        assert_contains(error.message, wrong[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_blocks_until_it_is_moved_or_removed),
        cmocka_unit_test(an_object_of_no_stated_kind_is_a_solid_thing),
        cmocka_unit_test(a_failed_change_leaves_the_object_as_it_was),
        cmocka_unit_test(ethereal_things_are_touched_and_passed_unless_they_ignore_collisions),
        cmocka_unit_test(an_ethereal_body_passes_all_but_static_objects_and_none_meets_itself),
        cmocka_unit_test(players_pass_each_other_unless_both_are_killers_or_one_is_solid),
        cmocka_unit_test(touching_an_object_can_count_as_hitting_the_world),
        cmocka_unit_test(an_object_with_a_mesh_collides_by_it_wherever_it_is_moved_and_turned),
        cmocka_unit_test(an_object_cannot_turn_solid_while_something_is_inside_it),
        cmocka_unit_test(a_house_keeps_out_only_players_and_only_when_it_is_closed),
        cmocka_unit_test(closed_land_is_a_fence_to_slide_along_and_can_be_left),
        cmocka_unit_test(a_body_put_in_an_obstacle_goes_north_first_or_fails_without_sliding),
        cmocka_unit_test(a_correction_stops_a_fall_but_not_the_keys),
        cmocka_unit_test(glide_slides_along_the_foot_of_a_steep_slope),
        cmocka_unit_test(full_reach_makes_an_overhang_solid_from_the_next_landblock),
        cmocka_unit_test(retail_shapes_meets_the_first_listed_of_two_objects),
        cmocka_unit_test(free_buried_pushes_a_body_out_of_a_wall_and_not_deeper_in),
        cmocka_unit_test(retail_limits_make_burden_slow_a_runner_and_bar_a_jump),
        cmocka_unit_test(unstick_lets_a_body_stand_in_a_trough_and_jump_out),
        cmocka_unit_test(over_ledges_lets_a_walker_fall),
        cmocka_unit_test(gravity_jump_speed_and_air_steering_shape_a_jump),
        cmocka_unit_test(rules_are_read_from_text_or_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
