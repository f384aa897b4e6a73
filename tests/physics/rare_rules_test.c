// The rules that no recording of ACE exercises. Expected values are worked out from the rules.
#include "support/stage.h"

#include "body/body.h"
#include "math/trig.h"

#define G WB_GROUND

// Seen from the south it is the back of a polygon.
static void add_wall_facing_north(wb_mesh *faces, float y, float bottom, float top) {
    wb_add_quad(faces, v3(104, y, bottom), v3(96, y, bottom), v3(96, y, top), v3(104, y, top));
}

static uint32_t add_ball(world_builder *w, float radius, float step) {
    return wb_setup(w, &(dat_setup){.flags = DAT_SETUP_FREE_HEADING,
                                    .sphere_count = 1,
                                    .spheres = &(sphere){{0, 0, radius}, radius},
                                    .step_up = step,
                                    .step_down = step});
}

// Puts the body where placement would not, leaving its flags and planes as they are.
static void force_to(stage *s, float x, float y, float z) {
    s->body->mover.position.origin = v3(x, y, z);
}

// One sweep, without animation or gravity.
static bool sweep_by(stage *s, vec3 way, move_report *report) {
    mover *m = &s->body->mover;
    frame goal = {v3_add(m->position.origin, way), m->position.rotation};
    bool moved = mover_move(s->view, m, goal, report);
    acd_body_get_state(s->body, &s->now);
    return moved;
}

// The probes of one kind, from a sweep that must succeed.
typedef struct {
    acd_probe_kind kind;
    size_t count;
    acd_probe items[64];
} probe_list;

static void keep_probe(void *user, const acd_probe *probe) {
    probe_list *list = user;
    if (probe->kind == list->kind && list->count < COUNT_OF(list->items))
        list->items[list->count++] = *probe;
}

static probe_list probes_of_sweep(stage *s, acd_probe_kind kind, vec3 way) {
    probe_list list = {kind};
    acd_view_set_probe(s->view, keep_probe, &list);
    assert_true(sweep_by(s, way, &(move_report){0}));
    acd_view_set_probe(s->view, NULL, NULL);
    return list;
}

// ---- Touching a polygon from behind

static void the_back_of_a_wall_stops_a_foot_and_turns_it_aside(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_mesh wall = {0};
    add_wall_facing_north(&wall, 102, G, G + 1.2f);
    wb_solid(w, &wall);
    uint32_t short_legs = wb_walker(w, 0.1f, 1.5f);
    stage s = stage_build(w, "rare");
    stage_body(&s, "ace", (acd_body_options){.setup = short_legs});
    stage_place(&s, outdoors_at(100, 105, G, 0));
    force_to(&s, 100, 101.5f, G + FOOT_LIFT);
    move_report report;
    assert_true(sweep_by(&s, v3(0.1f, 0.1f, 0), &report));
    assert_true(report.has_normal && report.normal.y == -1);
    assert_near(s.now.position.origin.y, 101.5, 0.0001);
    stage_close(&s);
}

static void the_back_of_a_beam_stops_a_head(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_mesh beam = {0};
    add_wall_facing_north(&beam, 102, G + 1.2f, G + 2);
    wb_solid(w, &beam);
    stage s = stage_build(w, "rare");
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(100, 105, G, 0));
    force_to(&s, 100, 101.5f, G + FOOT_LIFT);
    move_report report;
    assert_true(sweep_by(&s, v3(0.1f, 0.1f, 0), &report));
    assert_true(report.has_normal && report.normal.y == -1);
    assert_near(s.now.position.origin.y, 101.5, 0.0001);
    stage_close(&s);
}

static void a_body_of_one_sphere_does_not_feel_the_back_of_a_polygon(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_mesh wall = {0};
    add_wall_facing_north(&wall, 102, G, G + 1.2f);
    wb_solid(w, &wall);
    uint32_t ball = add_ball(w, 0.5f, 0.1f);
    stage s = stage_build(w, "rare");
    stage_body(&s, "ace", (acd_body_options){.setup = ball});
    stage_place(&s, outdoors_at(100, 105, G, 0));
    force_to(&s, 100, 101.45f, G);
    move_report report;
    assert_true(sweep_by(&s, v3(0.1f, 0.1f, 0), &report));
    assert_false(report.has_normal);
    assert_near(s.now.position.origin.y, 101.55, 0.0001);
    stage_close(&s);
}

// ---- A pass that chooses no cell

static void a_move_out_of_a_dungeon_through_a_gap_is_dropped(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, 0);
    uint32_t room = wb_room(w, v3(10, 10, 5), v3(20, 20, 9));
    uint32_t unlisted = wb_room(w, v3(10, 20, 5), v3(20, 30, 9));
    wb_join(w, room, unlisted);
    wb_visible(w, room, &room, 1);
    stage s = stage_build(w, "rare");
    stage_human(&s, "ace");
    stage_place(&s, indoors_at(room, 15, 17, 5, 0));
    stage_step(&s, (acd_input){.forward = 1, .run = true, .jump = 1}, 90);
    assert_int_equal(s.now.position.cell, room);
    assert_true(s.now.position.origin.y > 19.5f && s.now.position.origin.y <= 20.0002f);
    stage_close(&s);
}

static void nobody_walks_or_jumps_off_the_map_or_the_data(void **state) {
    (void)state;
    static const struct {
        uint32_t cell;
        float x, y, heading;
    } edges[] = {{0x00000001, 2, 2, 225},
                 {0x00000001, 2, 9, 270},
                 {0xFEFE0040, 190, 190, 45},
                 {0xFEFE0001, 9, 2, 180}};
    world_builder *w = wb_new();
    wb_landblock(w, 0, G);
    wb_landblock(w, 0xFEFE0000, G);
    stage s = stage_build(w, "rare");
    for (size_t i = 0; i < 2 * COUNT_OF(edges); i++) {
        size_t e = i / 2;
        stage_human(&s, i % 2 ? "ace" : "retail");
        stage_place(&s, indoors_at(edges[e].cell, edges[e].x, edges[e].y, G, edges[e].heading));
        stage_step(&s, RUN, 40);
        assert_int_equal(s.airborne_ticks, 0);
        stage_step(&s, (acd_input){.forward = 1, .run = true, .jump = 1}, 60);
        acd_vec3 at = s.now.position.origin;
        assert_int_equal(s.now.position.cell, edges[e].cell);
        assert_true(at.x > -0.001f && at.y > -0.001f && at.x <= 192 && at.y <= 192);
    }
    stage_close(&s);
}

static void a_sweep_of_over_1000_sub_steps_fails(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "rare");
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(100, 100, G + 10, 0));
    move_report report;
    assert_false(sweep_by(&s, v3(0, 0, 481), &report));
    assert_true(sweep_by(&s, v3(0, 0, 479), &report));
    assert_near(s.now.position.origin.z, G + 489, 0.05);
    stage_close(&s);
}

// ---- Pruning

static void count_land_tests(void *user, const acd_probe *probe) {
    int *tests = user;
    *tests += probe->kind == ACD_PROBE_CELL && !id_is_room(probe->cell);
}

// A room is chosen while the foot's centre is indoors. The first pass after that has a room's id
// and chooses land, so it prunes the land cell that it would have tested.
static void leaving_a_building_skips_the_terrain_for_one_pass(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t doorway = wb_house(w, v3(60, 60, G), 0) + 1;
    stage s = stage_build(w, "rare");
    int tests[2] = {0};
    for (int fresh = 0; fresh < 2; fresh++) {
        stage_human(&s, fresh ? "ace,fresh_cells=1" : "ace");
        stage_place(&s, indoors_at(doorway, 60, 55.55f, G, 180));
        stage_step(&s, (acd_input){.jump = 1}, 1);
        acd_view_set_probe(s.view, count_land_tests, &tests[fresh]);
        move_report report;
        assert_true(sweep_by(&s, v3(0, -0.1f, 0), &report));
        acd_view_set_probe(s.view, NULL, NULL);
        assert_false(id_is_room(s.now.position.cell));
    }
    assert_int_equal(tests[0], 0);
    assert_int_equal(tests[1], 1);
    stage_close(&s);
}

// The doorway opens on the corner of four land cells. The second sub-step lists them again, as its
// own, east, north-east and north, and each takes the slot that was freed last.
static void pruned_cells_come_back_in_the_opposite_order(void **state) {
    (void)state;
    static const uint32_t around[] = {WB_BLOCK | 0x1A, WB_BLOCK | 0x1B, WB_BLOCK | 0x13};
    world_builder *w = wb_new_plain();
    uint32_t doorway = wb_house(w, v3(72, 52.5f, G), 0) + 1;
    stage s = stage_build(w, "rare");
    for (int fresh = 0; fresh < 2; fresh++) {
        stage_human(&s, fresh ? "ace,fresh_cells=1" : "ace");
        stage_place(&s, indoors_at(doorway, 71.9f, 48.1f, G, 180));
        stage_step(&s, (acd_input){.jump = 1}, 1);
        probe_list tested = probes_of_sweep(&s, ACD_PROBE_CELL, v3(0, -0.5f, 0));
        assert_int_equal(s.now.position.cell, WB_BLOCK | 0x12);
        size_t land = 0;
        for (size_t i = 0; i < tested.count; i++)
            if (!id_is_room(tested.items[i].cell))
                tested.items[land++] = tested.items[i];
        assert_true(land >= 4);
        for (size_t i = 0; i < 3; i++)
            assert_int_equal(tested.items[land - 3 + i].cell, around[fresh ? i : 2 - i]);
    }
    stage_close(&s);
}

// ---- Slides without a crease, where the obstacle's normal is parallel to the ground's

static void a_head_that_meets_a_level_ceiling_is_let_into_it(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(98, 98, G + 1.85f), v3(102, 102, G + 3));
    stage s = stage_build(w, "rare");
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(100, 100, G, 0));
    s.body->mover.flags &= ~(uint32_t)MOVER_ON_WALKABLE;
    s.body->mover.contact.normal = v3(0, -0.005f, 1); // Tilts the step up, by 1 mm.
    s.body->mover.contact_cell = 0;                   // No lift.
    force_to(&s, 100, 100, G + 0.03f);
    move_report report;
    assert_true(sweep_by(&s, v3(0, 0.2f, 0), &report));
    assert_true(report.has_normal);
    assert_near(report.normal.y, -1, 0.001); // Back along the way, not the ceiling's own.
    assert_near(s.now.position.origin.y, 100.2, 0.0001);
    stage_close(&s);
}

static void a_slide_on_a_surface_like_the_ground_drops_only_the_part_into_it(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(98, 98, G), v3(102, 102, G + 2));
    uint32_t no_legs = wb_walker(w, 0, 1.5f);
    stage s = stage_build(w, "rare");
    stage_body(&s, "ace", (acd_body_options){.setup = no_legs});
    stage_place(&s, outdoors_at(100, 100, G + 2.01f, 0));
    s.body->mover.contact = (plane){{0, 0.005f, 1}, 0}; // Tilts the step into the floor, by 1 mm.
    move_report report;
    assert_true(sweep_by(&s, v3(0, 0.2f, 0), &report));
    assert_true(report.has_normal);
    assert_near(report.normal.z, 1, 0.0001);
    assert_near(s.now.position.origin.y, 100.2, 0.0001);
    assert_near(s.now.position.origin.z, G + 2 + FOOT_LIFT, 0.0001);
    stage_close(&s);
}

// ---- Spheres

static stage stage_with_sphere(acd_kind kind, float radius, uint32_t *ball) {
    world_builder *w = wb_new_plain();
    uint32_t round = wb_sphere_model(w, radius, radius);
    *ball = add_ball(w, 0.5f, 0.3f);
    stage s = stage_build(w, "rare");
    stage_put(&s, (acd_object){1, round, .kind = kind, .position = outdoors_at(100, 100, G, 0)});
    stage_human(&s, "ace");
    return s;
}

static void a_sphere_is_stood_on_unless_it_is_a_creature(void **state) {
    (void)state;
    for (acd_kind kind = ACD_KIND_CREATURE; kind <= ACD_KIND_THING; kind++) {
        uint32_t ball;
        stage s = stage_with_sphere(kind, 1, &ball);
        stage_place(&s, outdoors_at(100, 100, G + 2.2f, 0));
        assert_int_equal(s.now.ground == ACD_GROUND_STANDING, kind == ACD_KIND_THING);
        if (kind == ACD_KIND_THING) {
            assert_near(s.now.position.origin.z, G + 2 + FOOT_LIFT, 0.0001);
            assert_true(s.now.flags & MOVER_IN_WATER);
        }
        stage_close(&s);
    }
}

static void a_landing_on_a_sphere_needs_a_way_of_14_mm(void **state) {
    (void)state;
    uint32_t ball;
    stage s = stage_with_sphere(ACD_KIND_THING, 1, &ball);
    for (int long_enough = 0; long_enough < 2; long_enough++) {
        stage_place(&s, outdoors_at(100, 100, G + 9, 0));
        force_to(&s, 100, 100, G + 2.01f);
        move_report report;
        assert_true(sweep_by(&s, v3(0, 0, long_enough ? -0.015f : -0.013f), &report));
        assert_int_equal(s.now.ground == ACD_GROUND_STANDING, long_enough);
        assert_near(s.now.position.origin.z, G + (long_enough ? 2.005f : 2.01f), 0.0001);
    }
    stage_close(&s);
}

static void the_side_of_a_sphere_is_too_steep_to_land_on(void **state) {
    (void)state;
    uint32_t ball;
    stage s = stage_with_sphere(ACD_KIND_THING, 3, &ball);
    stage_place(&s, outdoors_at(100, 96.5f, G + 2.6f, 0));
    move_report report;
    assert_true(sweep_by(&s, v3(0, 0.1f, 0), &report));
    assert_int_equal(s.now.ground, ACD_GROUND_AIRBORNE);
    assert_near(s.now.position.origin.y, 96.5, 0.0001);
    assert_near(report.normal.y, -1, 0.001);
    stage_close(&s);
}

static void a_body_at_the_very_centre_of_a_sphere_is_held_without_a_normal_of_its(void **state) {
    (void)state;
    uint32_t ball;
    stage s = stage_with_sphere(ACD_KIND_THING, 1, &ball);
    stage_body(&s, "ace", (acd_body_options){.setup = ball});
    stage_place(&s, outdoors_at(100, 100, G + 9, 0));
    force_to(&s, 100, 100, G + 0.5f);
    move_report report;
    assert_true(sweep_by(&s, v3(0.1f, 0, 0), &report));
    assert_true(s.now.position.origin.x == 100 && report.normal.z == 1 && report.stalls == 1);
    stage_close(&s);
}

static void a_body_that_cannot_step_down_is_held_on_top_of_a_sphere(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_object(w, wb_sphere_model(w, 1, 1), v3(100, 100, G), 0);
    stage s = stage_build(w, "rare");
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(100, 100, G + 2.2f, 0));
    s.body->mover.shape.step_down = 0;
    stage_step(&s, RUN, 10);
    assert_true(s.now.position.origin.y == 100);
    assert_int_equal(s.airborne_ticks, 0);
    stage_close(&s);
}

// The way out from the centre is a zero normal, and a creature cannot be climbed.
static void a_slide_on_a_zero_normal_goes_half_way_back(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t small = wb_sphere_model(w, 0.5f, 0.25f), climber = add_ball(w, 0.5f, 1);
    stage s = stage_build(w, "rare");
    stage_body(&s, "ace", (acd_body_options){.setup = climber});
    stage_place(&s, outdoors_at(100, 100, G, 0));
    stage_put(&s, (acd_object){1, small, .kind = ACD_KIND_CREATURE, .position = s.now.position});
    probe_list hits = probes_of_sweep(&s, ACD_PROBE_HIT, v3(0, 0.4f, 0));
    assert_true(hits.count >= 3);
    for (int i = 0; i < 3; i++) {
        assert_true(v3_equal(hits.items[i].plane.normal, v3(0, 0, 0)));
        assert_near(hits.items[i].point.y, 100 + 0.4 / (1 << i), 0.0001);
    }
    assert_true(s.now.position.origin.y == 100);
    stage_close(&s);
}

// Placement lowers the foot into the ball's flank, where its normal is 87 degrees from upright.
static void a_step_down_passes_over_the_steep_part_of_a_sphere(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_object(w, wb_sphere_model(w, 3, 1), v3(100, 100, G), 0);
    uint32_t ball = add_ball(w, 0.5f, 0.3f);
    stage s = stage_build(w, "rare");
    stage_body(&s, "ace", (acd_body_options){.setup = ball});
    for (int steep = 0; steep < 2; steep++) {
        float x = steep ? 1.498f : 0.9f, touching = G + 2.5f + sqrtf(1.5f * 1.5f - x * x);
        stage_place(&s, outdoors_at(100 + x, 100, touching + 0.2f, 0));
        assert_int_equal(s.now.ground, steep ? ACD_GROUND_AIRBORNE : ACD_GROUND_STANDING);
        assert_near(s.now.position.origin.z, touching + (steep ? 0.2f : 0), 0.001);
    }
    stage_close(&s);
}

// The foot is 0.6 m deep in the sphere, so the lift would be more than the way that it came.
static void a_sphere_lifts_nobody_above_where_the_descent_began(void **state) {
    (void)state;
    uint32_t ball;
    stage s = stage_with_sphere(ACD_KIND_THING, 1, &ball);
    stage_place(&s, outdoors_at(100, 100, G + 9, 0));
    force_to(&s, 100, 100, G + 1.4f);
    move_report report;
    assert_true(sweep_by(&s, v3(0.1f, 0, -0.1f), &report));
    assert_int_equal(s.now.ground, ACD_GROUND_AIRBORNE);
    assert_near(s.now.position.origin.z, G + 1.4, 0.0001);
    stage_close(&s);
}

// The root is compared with 1 before it is divided by the way's square, so a large body that has to
// back up far takes the wrong root, which is on the sphere's underside.
static void a_landing_on_a_sphere_fails_after_a_long_sub_step(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_object(w, wb_sphere_model(w, 1, 1), v3(100, 100, G), 0);
    stage s = stage_build(w, "rare");
    stage_body(&s, "ace", (acd_body_options){.scale = 4});
    for (int far = 0; far < 2; far++) {
        stage_place(&s, outdoors_at(100, 100, G + 20, 0));
        force_to(&s, 100, 100, G + 2.5f);
        assert_true(sweep_by(&s, v3(0, 0, far ? -1.8f : -0.9f), &(move_report){0}));
        assert_int_equal(s.now.ground, far ? ACD_GROUND_AIRBORNE : ACD_GROUND_STANDING);
        assert_near(s.now.position.origin.z, G + (far ? 2.5 : 2 + 4 * FOOT_LIFT), 0.001);
    }
    stage_close(&s);
}

// ---- Cylinders

static void ace_takes_the_underside_of_a_cylinder_for_its_top(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_object(w, wb_cylinder_model(w, 2, 1), v3(100, 100, G + 1.85f), 0);
    stage s = stage_build(w, "rare");
    for (int retail = 0; retail < 2; retail++) {
        stage_human(&s, retail ? "ace,retail_shapes=1" : "ace");
        stage_place(&s, outdoors_at(100, 100, G, 0));
        s.body->mover.contact = (plane){{0, -0.005f, 1}, 0}; // Tilts the step up, by 1 mm.
        s.body->mover.contact_cell = 0;                      // No lift.
        force_to(&s, 100, 100, G + 0.03f);
        probe_list hits = probes_of_sweep(&s, ACD_PROBE_HIT, v3(0, 0.2f, 0));
        assert_true(hits.count > 0);
        assert_true(v3_equal(hits.items[0].plane.normal, v3(0, 0, retail ? -1 : 1)));
    }
    stage_close(&s);
}

static void ace_notes_no_cell_for_the_top_of_a_cylinder(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_object(w, wb_cylinder_model(w, 3, 4), v3(96, 100, G), 0);
    stage s = stage_build(w, "rare");
    for (int retail = 0; retail < 2; retail++) {
        stage_human(&s, retail ? "ace,retail_shapes=1" : "ace");
        stage_place(&s, outdoors_at(95, 100, G + 4.1f, 0));
        assert_near(s.now.position.origin.z, G + 4 + FOOT_LIFT, 0.0001);
        assert_int_equal(s.now.contact_cell, retail ? s.now.position.cell : 0);
    }
    stage_close(&s);
}

static void the_normal_of_a_low_cylinder_is_turned_by_its_heading(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_object(w, wb_cylinder_model(w, 1, 0.3f), v3(100, 100, G), 90);
    stage s = stage_build(w, "rare");
    stage_human(&s, "retail");
    stage_place(&s, outdoors_at(100, 98.4f, G, 0));
    probe_list hits = probes_of_sweep(&s, ACD_PROBE_HIT, v3(0, 0.2f, 0));
    assert_true(hits.count > 0);
    assert_near(hits.items[0].plane.normal.x, -1, 0.0001); // The side that is met faces south.
    stage_close(&s);
}

// ---- Odd bodies

static void a_body_without_spheres_is_placed_as_a_small_ball_and_only_turns(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t ghost = wb_setup(w, &(dat_setup){.step_down = 0.1f});
    stage s = stage_build(w, "rare");
    stage_body(&s, "retail", (acd_body_options){.setup = ghost});
    stage_place(&s, outdoors_at(100, 100, G - 1, 0));
    assert_near(s.now.position.origin.z, G, 0.0001);
    stage_step(&s, (acd_input){.forward = 1, .turn = 1}, 30);
    assert_true(s.now.position.origin.x == 100 && s.now.position.origin.y == 100);
    assert_near(acd_heading_of_rotation(s.now.position.rotation), 1.5 * 180 / PI, 0.01);
    stage_close(&s);
}

static void a_spin_turns_a_body_in_the_air_and_ends_on_the_ground(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "rare");
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(100, 100, G + 10, 0));
    s.body->mover.spin = v3(0, 0, -1);
    stage_step(&s, IDLE, 30);
    assert_near(acd_heading_of_rotation(s.now.position.rotation), 180 / PI, 0.01);
    stage_land(&s, IDLE);
    assert_true(s.body->mover.spin.z == 0);
    stage_close(&s);
}

static void frozen_hidden_and_weightless_bodies_stay_in_the_air(void **state) {
    (void)state;
    static const uint32_t states[] = {ACD_STATE_WALKER | ACD_STATE_FROZEN,
                                      ACD_STATE_WALKER | ACD_STATE_HIDDEN, ACD_STATE_EDGE_SLIDE};
    stage s = stage_build(wb_new_plain(), "rare");
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        stage_body(&s, "retail", (acd_body_options){.state = states[i]});
        stage_place(&s, outdoors_at(100, 100, G + 10, 0));
        stage_step(&s, RUN, 60);
        assert_true(s.now.position.origin.y == 100 && s.now.position.origin.z == G + 10);
        assert_int_equal(s.now.flags, i == 0 ? 0 : MOVER_ACTIVE);
    }
    stage_close(&s);
}

static void a_landing_rebounds_by_a_twentieth_unless_the_body_is_inelastic(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "rare");
    for (int inelastic = 0; inelastic < 2; inelastic++) {
        uint32_t bits = ACD_STATE_WALKER | (inelastic ? ACD_STATE_INELASTIC : 0);
        stage_body(&s, "ace", (acd_body_options){.state = bits});
        stage_place(&s, outdoors_at(100, 100, G + 10, 0));
        stage_land(&s, IDLE);
        assert_near(s.last.impact_speed, 14, 0.5);
        assert_near(s.now.velocity.z, inelastic ? 0 : s.last.impact_speed / 20, 0.0001);
    }
    stage_close(&s);
}

// ---- A server's quanta

static float fall_speed_at(stage *s, double now) {
    assert_int_equal(acd_body_catch_up(s->view, s->body, &IDLE, now, NULL), ACD_OK);
    acd_body_get_state(s->body, &s->now);
    return -s->now.velocity.z;
}

static void catching_up_runs_quanta_keeps_the_rest_and_skips_long_gaps(void **state) {
    (void)state;
    stage s = stage_build(wb_new_plain(), "rare");
    stage_human(&s, "ace");
    stage_place(&s, outdoors_at(100, 100, G + 100, 0));
    assert_true(fall_speed_at(&s, 0) == 0);
    assert_true(fall_speed_at(&s, 1.0 / 30) == 0); // Just short of the float.
    assert_near(fall_speed_at(&s, 0.05), 9.8 * 0.05, 0.0001);
    assert_near(fall_speed_at(&s, 0.27), 9.8 * 0.25, 0.0001);
    assert_near(fall_speed_at(&s, 0.29), 9.8 * 0.29, 0.0001);
    assert_near(fall_speed_at(&s, 2.3), 9.8 * 0.29, 0.0001);
    assert_near(fall_speed_at(&s, 2.4), 9.8 * 0.39, 0.0001);
    assert_near(fall_speed_at(&s, 1), 9.8 * 0.39, 0.0001);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_back_of_a_wall_stops_a_foot_and_turns_it_aside),
        cmocka_unit_test(the_back_of_a_beam_stops_a_head),
        cmocka_unit_test(a_body_of_one_sphere_does_not_feel_the_back_of_a_polygon),
        cmocka_unit_test(a_move_out_of_a_dungeon_through_a_gap_is_dropped),
        cmocka_unit_test(nobody_walks_or_jumps_off_the_map_or_the_data),
        cmocka_unit_test(a_sweep_of_over_1000_sub_steps_fails),
        cmocka_unit_test(leaving_a_building_skips_the_terrain_for_one_pass),
        cmocka_unit_test(pruned_cells_come_back_in_the_opposite_order),
        cmocka_unit_test(a_head_that_meets_a_level_ceiling_is_let_into_it),
        cmocka_unit_test(a_slide_on_a_surface_like_the_ground_drops_only_the_part_into_it),
        cmocka_unit_test(a_sphere_is_stood_on_unless_it_is_a_creature),
        cmocka_unit_test(a_landing_on_a_sphere_needs_a_way_of_14_mm),
        cmocka_unit_test(the_side_of_a_sphere_is_too_steep_to_land_on),
        cmocka_unit_test(a_body_at_the_very_centre_of_a_sphere_is_held_without_a_normal_of_its),
        cmocka_unit_test(a_body_that_cannot_step_down_is_held_on_top_of_a_sphere),
        cmocka_unit_test(a_slide_on_a_zero_normal_goes_half_way_back),
        cmocka_unit_test(a_step_down_passes_over_the_steep_part_of_a_sphere),
        cmocka_unit_test(a_sphere_lifts_nobody_above_where_the_descent_began),
        cmocka_unit_test(a_landing_on_a_sphere_fails_after_a_long_sub_step),
        cmocka_unit_test(ace_takes_the_underside_of_a_cylinder_for_its_top),
        cmocka_unit_test(ace_notes_no_cell_for_the_top_of_a_cylinder),
        cmocka_unit_test(the_normal_of_a_low_cylinder_is_turned_by_its_heading),
        cmocka_unit_test(a_body_without_spheres_is_placed_as_a_small_ball_and_only_turns),
        cmocka_unit_test(a_spin_turns_a_body_in_the_air_and_ends_on_the_ground),
        cmocka_unit_test(frozen_hidden_and_weightless_bodies_stay_in_the_air),
        cmocka_unit_test(a_landing_rebounds_by_a_twentieth_unless_the_body_is_inelastic),
        cmocka_unit_test(catching_up_runs_quanta_keeps_the_rest_and_skips_long_gaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
