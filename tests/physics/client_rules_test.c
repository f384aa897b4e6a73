// Where the retail client collides and ticks otherwise than ACE. Each test shows both sides.
#include "support/stage.h"

#include "body/body.h"
#include "physics/bsp.h"
#include "physics/sweep.h"

#define G WB_GROUND

static stage s;

static void stand_at(const char *rules, acd_body_options options, acd_position at) {
    stage_body(&s, rules, options);
    stage_place(&s, at);
    stage_land(&s, IDLE);
}

static const acd_body_options HUMAN = {0};

// A sweep of the stage's body that has not moved yet.
static void begin_sweep(sweep *begun) {
    mover *m = &s.body->mover;
    const cell *in = find_cell(&s.view->near, m->position.cell);
    sweep_begin(begun, s.view, m, &m->shape, &m->position, in, m->position.rotation);
}

// ---- Support

// The square from (0, 0) to (8, 8), facing up.
static mesh square_floor(arena *memory) {
    static const uint32_t corners[] = {0, 1, 2, 3}, only[] = {0};
    static const vec3 points[] = {{0, 0, 0}, {8, 0, 0}, {8, 8, 0}, {0, 8, 0}};
    dat_vertex vertices[4];
    for (int i = 0; i < 4; i++)
        vertices[i] = (dat_vertex){.position = points[i]};
    dat_polygon face = {.corner_count = 4, .corners = corners, .usable = true};
    assert_true(dat_polygon_plane(points, 4, &face.plane));
    dat_node leaf = {.leaf = true, .polygon_count = 1, .polygons = only};
    mesh built;
    assert_true(
        mesh_build(&built, &(dat_mesh){4, vertices, .physics = {1, &face, {1, &leaf}}}, memory));
    return built;
}

static void the_area_that_holds_a_walker_has_rounded_corners(void **state) {
    (void)state;
    static const struct {
        float x, y, up;
        bool in_client, in_ace;
    } cases[] = {
        {8.1f, -0.1f, 1, true, false},  {-0.1f, 8.1f, 1, true, false}, // Just off a corner.
        {8.2f, -0.2f, 1, false, false},                                // 0.28 m from it.
        {4, -0.2f, 1, true, true},      {4, -0.25f, 1, false, false},  // Abreast of an edge.
        {4, 4, 1, true, true},          {4, 4, -1, true, false},       // Seen from both sides.
    };
    arena memory = {0};
    const mesh floor = square_floor(&memory);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vec3 center = v3(cases[i].x, cases[i].y, 0.48f), up = v3(0, 0, cases[i].up);
        for (int glide = 0; glide < 2; glide++)
            assert_int_equal(polygon_is_under(floor.polygons, center, up, 0.24f * 0.24f,
                                              corners_under(&(acd_rules){.glide = glide})),
                             glide ? cases[i].in_client : cases[i].in_ace);
    }
    arena_free(&memory);
}

// How many checks in a row find support in one record, whose centre is this far past an edge.
static int checks_passed(const char *rules, float past) {
    stand_at(rules, HUMAN, outdoors_at(60, 60, G + 0.01f, 0));
    s.body->mover.position.origin.z += 10; // So that a look for other ground finds none.
    arena memory = {0};
    const mesh floor = square_floor(&memory);
    sweep checking;
    begin_sweep(&checking);
    checking.is.on_walkable = true;
    checking.floor = (floor_record){floor.polygons, NULL, {0, 0, 1}, {{4, -past, 0.48f}, 0.48f}};
    int passed = 0;
    while (passed < 9 && is_supported(&checking, FLOOR_Z))
        passed++;
    arena_free(&memory);
    return passed;
}

static void each_check_of_one_floor_asks_for_more_support(void **state) {
    (void)state;
    s = stage_build(wb_new_plain(), "client_rules");
    assert_int_equal(checks_passed("retail", 0.25f), 0);
    assert_int_equal(checks_passed("retail", 0.2f), 1);
    assert_int_equal(checks_passed("retail", 0.1f), 2);
    assert_int_equal(checks_passed("retail", 0.05f), 3);
    assert_int_equal(checks_passed("retail,glide=0", 0.2f), 9);
    stage_close(&s);
}

// ---- Slides

static void a_slide_with_nowhere_to_go_is_rejected(void **state) {
    (void)state;
    s = stage_build(wb_new_plain(), "client_rules");
    for (int glide = 0; glide < 2; glide++) {
        stand_at(glide ? "ace,glide=1" : "ace", HUMAN, outdoors_at(60, 60, G + 0.01f, 0));
        sweep sliding;
        begin_sweep(&sliding);
        sliding.is.last_known = (contact){s.body->mover.contact, .valid = true};
        shift(&sliding, v3(0.125f, 0, 0));
        assert_int_equal(slide(&sliding, FOOT, v3(0, 0, -1)), glide ? COLLIDED : OK);
        assert_true(sliding.is.collision.valid);
        assert_true(v3_equal(sliding.is.collision.normal, v3(-1, 0, 0)));
    }
    stage_close(&s);
}

// ---- Pushing out of a mesh

// Where a ball is pushed to along y. The mesh is one wall at y = 0 that faces north, with open
// space behind it.
static float pushed_to(const char *rules, float y) {
    static const uint32_t corners[] = {0, 1, 2, 3}, only[] = {0};
    static const vec3 points[] = {{4, 0, -4}, {-4, 0, -4}, {-4, 0, 4}, {4, 0, 4}};
    dat_vertex vertices[4];
    for (int i = 0; i < 4; i++)
        vertices[i] = (dat_vertex){.position = points[i]};
    dat_polygon face = {.corner_count = 4, .corners = corners, .usable = true};
    assert_true(dat_polygon_plane(points, 4, &face.plane) && face.plane.normal.y == 1);
    const dat_node leaf = {.leaf = true,

                           .bounds = {{0, 0, 0}, 6},
                           .polygon_count = 1,
                           .polygons = only};
    arena memory = {0};
    mesh wall;
    assert_true(
        mesh_build(&wall, &(dat_mesh){4, vertices, .physics = {1, &face, {1, &leaf}}}, &memory));
    const placed_mesh placed = mesh_place(&wall, WB_BLOCK, 0, (frame){{0}, QUAT_IDENTITY}, 1);
    stand_at(rules, HUMAN, outdoors_at(60, 60, G + 0.01f, 0));
    sweep pushing;
    begin_sweep(&pushing);
    const sphere ball = {{0, y, 0}, 0.5f}, far_away = {{0, 50, 0}, 0.5f};
    verdict result = push_out_of_mesh(&pushing, &placed, (sphere[]){ball, far_away}, true);
    arena_free(&memory);
    return result == ADJUSTED ? y + pushing.trial.origin.v.y - 60 : NAN;
}

static void a_centre_behind_a_face_stays_on_its_side_unless_it_is_buried(void **state) {
    (void)state;
    s = stage_build(wb_new_plain(), "client_rules");
    assert_near(pushed_to("retail", 0.2f), 0.5, 0.0001);
    assert_near(pushed_to("retail", -0.2f), -0.5, 0.0001);
    stage_close(&s);
}

static void a_buried_body_comes_out_at_the_front_of_the_wall(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, 0);
    uint32_t room = wb_room(w, v3(10, 10, 0), v3(30, 30, 4));
    wb_join(w, room, wb_room(w, v3(30, 10, 0), v3(34, 30, 4)));
    wb_mesh wall = {0};
    wb_add_box(&wall, v3(12, 20, 0), v3(28, 26, 4));
    wb_room_solid(w, room, &wall);
    s = stage_build(w, "client_rules");
    static const float starts[] = {20.2f, 20.05f};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const acd_position at = indoors_at(room, 20, starts[i], 0.5f, 0);
        stage_human(&s, "retail");
        stage_place(&s, at);
        assert_near(s.now.position.origin.x, 20, 0.0001);
        assert_near(s.now.position.origin.y, 20 - 0.48, 0.0001);
        stage_human(&s, "retail,free_buried=0");
        if (acd_body_place(s.view, s.body, &at, 0, NULL) == ACD_OK)
            assert_true(s.body->mover.position.origin.y > 20);
    }
    stage_close(&s);
}

// ---- The tick

static double drift_of_tiny_moves(const char *rules) {
    stand_at(rules, HUMAN, outdoors_at(1, 1, G + 0.01f, 0));
    for (int i = 0; i < 100; i++) {
        s.body->mover.velocity = v3(0.5f, 0, 0);
        assert_int_equal(acd_body_step(s.view, s.body, &IDLE, 0.0002f, NULL), ACD_OK);
    }
    return s.body->mover.position.origin.x - 1;
}

static void a_tick_that_hardly_moves_leaves_the_body_where_it_was(void **state) {
    (void)state;
    s = stage_build(wb_new_plain(), "client_rules");
    assert_near(drift_of_tiny_moves("retail"), 0, 0);
    assert_near(drift_of_tiny_moves("retail,retail_ticks=0"), 0.01, 0.0001);
    stage_close(&s);
}

// A body without velocity is not displaced in its first tick, so only a second one moves it.
static bool takes_several_ticks(const char *rules, double seconds) {
    stage_human(&s, rules);
    stage_place(&s, outdoors_at(60, 60, G + 20, 0));
    assert_int_equal(acd_body_catch_up(s.view, s.body, &IDLE, 10, NULL), ACD_OK);
    assert_int_equal(acd_body_catch_up(s.view, s.body, &IDLE, 10 + seconds, NULL), ACD_OK);
    assert_near(s.body->mover.velocity.z, -9.8 * seconds, 0.0001);
    return s.body->mover.position.origin.z != G + 20;
}

static void the_longest_tick_is_a_fifth_of_a_second(void **state) {
    (void)state;
    s = stage_build(wb_new_plain(), "client_rules");
    assert_false(takes_several_ticks("retail", 0.15));
    assert_false(takes_several_ticks("retail", 0.2));
    assert_true(takes_several_ticks("retail", 0.25));
    assert_true(takes_several_ticks("retail,retail_ticks=0", 0.15));
    stage_close(&s);
}

// ---- Sledding

static const acd_body_options SLED = {.state = ACD_STATE_WALKER | ACD_STATE_SLEDDING};

// The share of an eastward speed that would be left after a second, from one tick's loss.
static double speed_kept(const char *rules, float y, float z, float speed) {
    stand_at(rules, SLED, outdoors_at(12, y, z, 0));
    s.body->mover.velocity = v3(speed, 0, 0);
    stage_step(&s, IDLE, 1);
    return pow(s.now.velocity.x / speed, 30);
}

static void a_sled_has_the_friction_of_its_speed_and_slope(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    for (int x = 0; x < 2; x++) {
        wb_height(w, x, 2, G + 4);  // 9.5 degrees from y = 24,
        wb_height(w, x, 3, G + 10); // and 14 from y = 48.
    }
    s = stage_build(w, "client_rules");
    assert_near(speed_kept("retail", 60, G + 7, 2.5f), 0.8, 0.0001);
    assert_near(speed_kept("retail", 60, G + 7, 2.4f), 0.05, 0.0001);
    assert_near(speed_kept("retail", 60, G + 7, 1.25f), 0.05, 0.0001);
    assert_near(speed_kept("retail", 60, G + 7, 1.2f), 0, 0);
    assert_near(speed_kept("retail", 36, G + 2, 5), 0.05, 0.0001);
    assert_near(speed_kept("retail,retail_ticks=0", 60, G + 7, 5), 0.05, 0.0001);
    stage_close(&s);
}

static void a_sled_keeps_its_gravity_and_faces_the_way_it_goes(void **state) {
    (void)state;
    s = stage_build(wb_new_plain(), "client_rules");
    for (int retail = 0; retail < 2; retail++) {
        stand_at(retail ? "retail" : "retail,retail_ticks=0", SLED, outdoors_at(60, 60, G, 200));
        s.body->mover.velocity = v3(5, 0, 0);
        stage_step(&s, IDLE, 1);
        assert_int_equal(s.now.ground, ACD_GROUND_STANDING);
        assert_near(s.body->mover.fall, retail ? -9.8f : 0, 0);
        assert_near(acd_heading_of_rotation(s.now.position.rotation), retail ? 90 : 200, 0.001);
    }
    stage_body(&s, "retail", SLED);
    stage_place(&s, outdoors_at(60, 60, G + 20, 200));
    stage_step(&s, IDLE, 2);
    assert_near(acd_heading_of_rotation(s.now.position.rotation), 0, 0);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_area_that_holds_a_walker_has_rounded_corners),
        cmocka_unit_test(each_check_of_one_floor_asks_for_more_support),
        cmocka_unit_test(a_slide_with_nowhere_to_go_is_rejected),
        cmocka_unit_test(a_centre_behind_a_face_stays_on_its_side_unless_it_is_buried),
        cmocka_unit_test(a_buried_body_comes_out_at_the_front_of_the_wall),
        cmocka_unit_test(a_tick_that_hardly_moves_leaves_the_body_where_it_was),
        cmocka_unit_test(the_longest_tick_is_a_fifth_of_a_second),
        cmocka_unit_test(a_sled_has_the_friction_of_its_speed_and_slope),
        cmocka_unit_test(a_sled_keeps_its_gravity_and_faces_the_way_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
