#include "route/tally.h"
#include "support/stage.h"

#include <string.h>

#define G WB_GROUND

static trial_ground ground_of(const stage *s) {
    return (trial_ground){s->world, s->view, .random = 7};
}

static acd_position outside(float x, float y, float above) {
    acd_position at = outdoors_at(x, y, G + above + 0.01f, 0);
    assert_true(position_rebase(&at));
    return at;
}

static acd_route *planned(const trial_ground *g, acd_position from, acd_position to,
                          const acd_route_options *options, uint32_t slice) {
    acd_player *player = player_at(g, &from);
    acd_route *route;
    acd_error error;
    assert_ok(acd_route_create(player, &to, options, &route, &error), &error);
    acd_player_free(player);
    for (acd_route_info info = {0}; info.outcome == ACD_ROUTE_SEARCHING;) {
        assert_ok(acd_route_search(route, slice, &error), &error);
        acd_route_get_info(route, &info);
    }
    return route;
}

// The summary of a route, which is also followed if there is one.
static acd_route_info answer(trial_ground *g, acd_position from, acd_position to,
                             const acd_route_options *options) {
    acd_route *route = planned(g, from, to, options, 0);
    acd_route_info info;
    acd_route_get_info(route, &info);
    acd_route_free(route);
    if (info.outcome == ACD_ROUTE_FOUND) {
        acd_player *player = player_at(g, &from);
        trip t = follow_unevenly(player, &to, options, &g->random);
        t.hardest_landing = options && options->hardest_landing ? 0 : t.hardest_landing;
        assert_true(went_well(&t, &to));
        acd_player_free(player);
    }
    return info;
}

static acd_route_info found(trial_ground *g, acd_position from, acd_position to) {
    acd_route_info info = answer(g, from, to, NULL);
    assert_int_equal(info.outcome, ACD_ROUTE_FOUND);
    return info;
}

static void assert_no_route(trial_ground *g, acd_position from, acd_position to) {
    assert_int_equal(answer(g, from, to, NULL).outcome, ACD_ROUTE_NO_ROUTE);
}

static world_builder *plain(void) {
    world_builder *w = wb_new();
    wb_plain(w);
    return w;
}

static void block_of_height(world_builder *w, float x, float y, float size, float height) {
    wb_box(w, v3(x - size / 2, y - size / 2, G), v3(x + size / 2, y + size / 2, G + height));
}

// Walls round 8 m by 8 from (x, y), with a gap in the south one.
static void pen(world_builder *w, float x, float y, float gap, float height) {
    wb_box(w, v3(x, y - 1, G), v3(x + 3.13f, y, G + height));
    wb_box(w, v3(x + 3.13f + gap, y - 1, G), v3(x + 8, y, G + height));
    wb_box(w, v3(x - 1, y - 1, G), v3(x, y + 9, G + height));
    wb_box(w, v3(x + 8, y - 1, G), v3(x + 9, y + 9, G + height));
    wb_box(w, v3(x, y + 8, G), v3(x + 8, y + 9, G + height));
}

static void open_ground_is_crossed_in_a_straight_line(void **state) {
    (void)state;
    stage s = stage_build(plain(), "route_open");
    trial_ground g = ground_of(&s);
    acd_route_info info = found(&g, outside(150, 20, 0), outside(230, 80, 0));
    assert_near(info.length, 100, 0.3);
    assert_int_equal(info.leg_count, 2);
    assert_near(found(&g, outside(50, 50, 0), outside(50, 50, 0)).length, 0, 0);
    stage_close(&s);
}

static void a_wall_is_rounded_without_touching_it(void **state) {
    (void)state;
    world_builder *w = plain();
    wb_box(w, v3(90, 100, G), v3(110, 101, G + 4));
    stage s = stage_build(w, "route_wall");
    trial_ground g = ground_of(&s);
    acd_route *route = planned(&g, outside(103, 90, 0), outside(103, 111, 0), NULL, 0);
    acd_route_info info;
    acd_route_get_info(route, &info);
    // A taut string round the east end is 26.3 m long.
    assert_in_range(info.length, 26, 28);
    assert_in_range(info.leg_count, 3, 6);
    for (uint32_t i = 0; i < info.leg_count; i++) {
        vec3 at = info.legs[i].end.origin;
        vec3 nearest = v3(clamp_float(at.x, 90, 110), clamp_float(at.y, 100, 101), at.z);
        assert_true(v3_length(v3_sub(at, nearest)) > 0.6f);
    }
    acd_route_free(route);
    stage_close(&s);
}

static void a_gap_is_used_exactly_if_the_body_fits(void **state) {
    (void)state;
    world_builder *w = plain();
    pen(w, 40, 100, 1.0f, 4);
    pen(w, 100, 100, 0.9f, 4);
    stage s = stage_build(w, "route_gaps");
    trial_ground g = ground_of(&s);
    assert_int_equal(found(&g, outside(60, 120, 0), outside(46, 106, 0)).jumps, 0);
    assert_int_equal(found(&g, outside(46, 106, 0), outside(60, 120, 0)).jumps, 0);
    assert_no_route(&g, outside(60, 120, 0), outside(106, 106, 0));
    assert_no_route(&g, outside(106, 106, 0), outside(60, 120, 0));
    stage_close(&s);
}

static void a_tight_gap_is_found_at_any_angle(void **state) {
    (void)state;
    enum {
        PENS = 16
    };
    world_builder *w = plain();
    uint32_t side = wb_box_model(w, v3(-3, -3, 0), v3(3, -2.5f, 3));
    uint32_t left = wb_box_model(w, v3(-3, 2, 0), v3(-0.51f, 3, 3));
    uint32_t right = wb_box_model(w, v3(0.51f, 2, 0), v3(3, 3, 3));
    for (int i = 0; i < PENS; i++) {
        vec3 middle = v3(12 + 10.37f * (float)i, 60 + 0.13f * (float)i, G);
        for (int k = -1; k <= 1; k++)
            wb_object(w, side, middle, (float)(23 * i + 90 * k));
        wb_object(w, left, middle, (float)(23 * i));
        wb_object(w, right, middle, (float)(23 * i));
    }
    stage s = stage_build(w, "route_angles");
    trial_ground g = ground_of(&s);
    for (int i = 0; i < 2 * PENS; i++) {
        float x = 11 + 10.37f * (float)(i % PENS);
        acd_position ends[2] = {outside(x, 60 + 0.13f * (float)(i % PENS), 0), outside(x, 75, 0)};
        acd_route_options grounded = {.no_jumps = true};
        if (answer(&g, ends[i / PENS], ends[1 - i / PENS], &grounded).outcome != ACD_ROUTE_FOUND)
            fail_msg("no way through the gap of pen %d", i);
    }
    stage_close(&s);
}

static void jumps_are_sized_by_skill(void **state) {
    (void)state;
    world_builder *w = plain();
    block_of_height(w, 100, 100, 3, 1.5f);
    block_of_height(w, 40, 100, 3, 4);
    pen(w, 100, 40, 0, 1.2f);
    stage s = stage_build(w, "route_jumps");
    trial_ground g = ground_of(&s);
    assert_int_equal(found(&g, outside(80, 80, 0), outside(100, 100, 1.5f)).jumps, 1);
    assert_in_range(found(&g, outside(80, 80, 0), outside(104, 44, 0)).jumps, 1, 2);
    assert_no_route(&g, outside(80, 80, 0), outside(40, 100, 4));
    acd_route_options grounded = {.no_jumps = true};
    assert_int_equal(answer(&g, outside(80, 80, 0), outside(100, 100, 1.5f), &grounded).outcome,
                     ACD_ROUTE_NO_ROUTE);
    g.body.skills = &(acd_skills){.run_skill = 100, .jump_skill = 400};
    assert_int_equal(found(&g, outside(80, 80, 0), outside(40, 100, 4)).jumps, 1);
    stage_close(&s);
}

static void a_chain_of_pillars_is_climbed(void **state) {
    (void)state;
    world_builder *w = plain();
    static const float places[][2] = {{100, 100}, {104, 100}, {107, 103}, {104, 107}, {99, 107}};
    for (int i = 0; i < 5; i++)
        block_of_height(w, places[i][0], places[i][1], 1.2f, 1.2f * (float)(i + 1));
    stage s = stage_build(w, "route_pillars");
    trial_ground g = ground_of(&s);
    assert_int_equal(found(&g, outside(80, 80, 0), outside(99, 107, 6)).jumps, 5);
    stage_close(&s);
}

// The slab is too high to jump onto, but a thin shelf beside it can catch the head.
static void a_rim_that_catches_the_head_is_a_way_up(void **state) {
    (void)state;
    world_builder *w = plain();
    block_of_height(w, 40, 100, 4, 2.8f);
    block_of_height(w, 100, 100, 4, 2.8f);
    wb_box(w, v3(104, 98, G + 2.3f), v3(107, 102, G + 2.4f));
    stage s = stage_build(w, "route_holds");
    trial_ground g = ground_of(&s);
    assert_no_route(&g, outside(70, 80, 0), outside(40, 100, 2.8f));
    assert_int_equal(found(&g, outside(70, 80, 0), outside(100, 100, 2.8f)).jumps, 2);
    stage_close(&s);

    // In the demo town, the eave of the well leads to one roof, and that to the next.
    s = stage_open(DEMO_DIR);
    g = ground_of(&s);
    acd_position roof = stage_location(&s, "0xA9B4001C [82.16 81.56 99.86]");
    assert_true(found(&g, stage_location(&s, "crossroads"), roof).jumps >= 3);
    stage_close(&s);
}

static void only_falls_that_do_not_hurt_are_taken(void **state) {
    (void)state;
    world_builder *w = plain();
    block_of_height(w, 40, 100, 4, 11);
    block_of_height(w, 100, 100, 4, 15);
    stage s = stage_build(w, "route_falls");
    trial_ground g = ground_of(&s);
    assert_int_equal(found(&g, outside(40, 100, 11), outside(70, 70, 0)).jumps, 1);
    assert_no_route(&g, outside(100, 100, 15), outside(70, 70, 0));
    acd_route_options reckless = {.hardest_landing = 30};
    assert_int_equal(answer(&g, outside(100, 100, 15), outside(70, 70, 0), &reckless).outcome,
                     ACD_ROUTE_FOUND);
    stage_close(&s);
}

// A corridor with a trench across it, and a shaft that leads down to a room with no way back.
static void a_dungeon_is_crossed_by_jumping_and_dropping(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, 0);
    uint32_t west = wb_room(w, v3(0, 0, 0), v3(10, 3, 4));
    uint32_t trench = wb_room(w, v3(10, 0, -20), v3(15, 3, 4));
    uint32_t east = wb_room(w, v3(15, 0, 0), v3(25, 3, 4));
    uint32_t below = wb_room(w, v3(15, 0, -6), v3(25, 3, -1));
    uint32_t sealed = wb_room(w, v3(40, 0, 0), v3(45, 3, 4));
    wb_join(w, west, trench);
    wb_join(w, trench, east);
    wb_doorway(w, east, below, v3(22, 0.5f, -1), v3(24, 2.5f, 0));
    stage s = stage_build(w, "route_dungeon");
    trial_ground g = ground_of(&s);
    acd_position start = indoors_at(west, 1, 1, 0.01f, 0),
                 end = indoors_at(below, 17, 1, -5.99f, 0);
    assert_int_equal(found(&g, start, end).jumps, 2);
    assert_no_route(&g, end, start);
    assert_no_route(&g, start, indoors_at(trench, 12, 1, -19.99f, 0));
    assert_no_route(&g, start, indoors_at(sealed, 42, 1, 0.01f, 0));
    tally sum = {0};
    survey(&g, WB_BLOCK, 30, true, &sum);
    assert_true(sum.found > 0 && sum.no_route > 0);
    assert_int_equal(sum.gave_up + sum.strayed + sum.wrongly_none, 0);
    stage_close(&s);
}

static void a_ridge_is_crossed_by_its_pass(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, G);
    for (int x = 0; x < 7; x++)
        wb_height(w, x, 4, G + 60);
    stage s = stage_build(w, "route_ridge");
    trial_ground g = ground_of(&s);
    // The steep triangles end at x = 168, so the shortest way is 306 m long.
    assert_in_range(found(&g, outside(30, 30, 0), outside(30, 160, 0)).length, 306, 345);
    stage_close(&s);
}

static void slices_and_budgets_do_not_change_the_truth(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    trial_ground g = ground_of(&s);
    acd_position from = stage_location(&s, "cellar_cellar"),
                 to = stage_location(&s, "house_balcony");
    acd_route *whole = planned(&g, from, to, NULL, 0), *sliced = planned(&g, from, to, NULL, 1);
    acd_route_info a, b;
    acd_route_get_info(whole, &a);
    acd_route_get_info(sliced, &b);
    assert_int_equal(a.outcome, ACD_ROUTE_FOUND);
    assert_int_equal(a.leg_count, b.leg_count);
    for (uint32_t i = 0; i < a.leg_count; i++)
        assert_true(v3_equal(a.legs[i].end.origin, b.legs[i].end.origin));
    acd_route_free(whole);
    acd_route_free(sliced);
    assert_int_equal(answer(&g, from, to, &(acd_route_options){.budget_kb = 16}).outcome,
                     ACD_ROUTE_GAVE_UP);
    assert_no_route(&g, from, stage_location(&s, "highland"));
    stage_close(&s);
}

static void a_scenes_doors_and_portals_are_used(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    trial_ground g = ground_of(&s);
    acd_position room = stage_location(&s, "0xA9B4012A [59.7 108.6 94.03]");
    acd_position pit = stage_location(&s, "dungeon_pit_bottom");
    assert_no_route(&g, room, pit);
    acd_scene *scene;
    assert_ok(acd_scene_read(s.world, NULL, &scene, NULL), NULL);
    g.scene = scene;
    for (int back = 0; back < 2; back++) {
        acd_route_info info = found(&g, back ? pit : room, back ? room : pit);
        assert_int_equal(info.doors, 1);
        assert_int_equal(info.portals, 1);
    }
    assert_int_equal(answer(&g, room, pit, &(acd_route_options){.no_portals = true}).outcome,
                     ACD_ROUTE_NO_ROUTE);
    // The portal stands on the straight line between these two.
    acd_position south = stage_location(&s, "town_portal"), north = south;
    south.origin.y -= 5;
    north.origin.y += 5;
    assert_int_equal(found(&g, south, north).portals, 0);
    // Whoever is put in a portal may step out of it.
    assert_int_equal(found(&g, stage_location(&s, "town_portal"), south).portals, 0);
    acd_player *player = player_at(&g, &south);
    acd_position portal_item = stage_location(&s, "town_portal");
    trip entered = follow_unevenly(player, &portal_item, NULL, &g.random);
    assert_int_equal(entered.follower.outcome, ACD_ROUTE_ARRIVED);
    assert_int_equal(entered.player.body.position.cell >> 16, 0x0143);
    acd_player_free(player);
    acd_route *round_trip = planned(&g, stage_location(&s, "dungeon_hall"), portal_item, NULL, 0);
    acd_route_info info;
    acd_route_get_info(round_trip, &info);
    assert_int_equal(info.portals, 2);
    acd_route_free(round_trip);
    acd_scene_free(scene);
    stage_close(&s);
}

static void a_portal_out_of_reach_does_not_hold_up_a_long_walk(void **state) {
    (void)state;
    world_builder *w = plain();
    block_of_height(w, 40, 100, 4, 9);
    stage s = stage_build(w, "route_high_portal");
    trial_ground g = ground_of(&s);
    const char *text = "{\"portals\": [{\"at\": \"0xA9B4000D [40 100 29]\", "
                       "\"to\": \"0xAAB40035 [150 100 20]\"}]}";
    test_path path = path_in(scratch_folder("route_high_portal").text, "high.json");
    acd_scene *scene;
    assert_ok(acd_write_file(path.text, text, strlen(text), NULL), NULL);
    assert_ok(acd_scene_read(s.world, path.text, &scene, NULL), NULL);
    g.scene = scene;
    acd_route_options small = {.budget_kb = 6 * 1024};
    acd_route_info info = answer(&g, outside(20, 90, 0), outside(350, 90, 0), &small);
    assert_int_equal(info.outcome, ACD_ROUTE_FOUND);
    assert_near(info.length, 330, 1);
    acd_scene_free(scene);
    stage_close(&s);
}

static void routes_arrive_for_other_bodies_and_rules(void **state) {
    (void)state;
    static const struct {
        const char *rules;
        uint32_t setup, motion_table;
        float skill;
    } cases[] = {{"retail", 0, 0, 100},          {"ace", 0, 0, 100},
                 {"arcade", 0, 0, 100},          {"retail", 0, 0x09000003, 100},
                 {"retail", 0x02000002, 0, 100}, {"retail", 0, 0, 800}};
    stage s = stage_open(DEMO_DIR);
    trial_ground g = ground_of(&s);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        acd_rules rules;
        assert_ok(acd_parse_rules(cases[i].rules, &rules, NULL), NULL);
        acd_skills skills = {.run_skill = cases[i].skill, .jump_skill = cases[i].skill};
        g.body = (acd_body_options){&rules, &skills, cases[i].setup,
                                    .motion_table = cases[i].motion_table};
        tally sum = {0};
        survey(&g, 0xA9B40000, 10, false, &sum);
        survey(&g, 0x01430000, 2, false, &sum);
        assert_true(sum.found >= 8);
        assert_int_equal(sum.gave_up + sum.strayed, 0);
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_is_crossed_in_a_straight_line),
        cmocka_unit_test(a_wall_is_rounded_without_touching_it),
        cmocka_unit_test(a_gap_is_used_exactly_if_the_body_fits),
        cmocka_unit_test(a_tight_gap_is_found_at_any_angle),
        cmocka_unit_test(jumps_are_sized_by_skill),
        cmocka_unit_test(a_chain_of_pillars_is_climbed),
        cmocka_unit_test(a_rim_that_catches_the_head_is_a_way_up),
        cmocka_unit_test(only_falls_that_do_not_hurt_are_taken),
        cmocka_unit_test(a_dungeon_is_crossed_by_jumping_and_dropping),
        cmocka_unit_test(a_ridge_is_crossed_by_its_pass),
        cmocka_unit_test(slices_and_budgets_do_not_change_the_truth),
        cmocka_unit_test(a_scenes_doors_and_portals_are_used),
        cmocka_unit_test(a_portal_out_of_reach_does_not_hold_up_a_long_walk),
        cmocka_unit_test(routes_arrive_for_other_bodies_and_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
