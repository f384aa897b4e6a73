// Rays and balls: against shapes whose answers are known, and against a test of every polygon.
#include "physics/bsp.h"
#include "physics/mover.h"
#include "query/plain_cast.h"
#include "support/stage.h"

#define MILLIMETRE 0.001
#define EYE (WB_GROUND + 1.5f)

static uint32_t house;

// A house at (60, 60), a block, a post and a boulder in a row at y = 20, and a low wall.
static int open_world(void **state) {
    static stage s;
    world_builder *w = wb_new_plain();
    house = wb_house(w, v3(60, 60, WB_GROUND), 0);
    wb_box(w, v3(20, 18, WB_GROUND), v3(24, 22, WB_GROUND + 3));
    wb_object(w, wb_cylinder_model(w, 1, 2), v3(40, 20, WB_GROUND), 0);
    wb_object(w, wb_sphere_model(w, 1.5f, 2), v3(60, 20, WB_GROUND), 0);
    wb_box(w, v3(100, 100, WB_GROUND), v3(110, 100.2f, WB_GROUND + 1.5f));
    s = stage_build(w, "cast");
    *state = &s;
    return 0;
}

static int close_world(void **state) {
    stage_close(*state);
    return 0;
}

static acd_hit cast_between(const stage *s, vec3 from, vec3 to, acd_cast_options options) {
    const acd_position a = {WB_BLOCK | 1, .origin = from}, b = {WB_BLOCK | 1, .origin = to};
    acd_hit hit;
    acd_error error;
    assert_ok(acd_cast(s->view, &a, &b, &options, &hit, &error), &error);
    return hit;
}

static acd_hit ball(const stage *s, vec3 from, vec3 to, float radius) {
    return cast_between(s, from, to, (acd_cast_options){radius});
}

static void each_kind_of_shape_is_met_where_it_is(void **state) {
    const struct {
        vec3 from, to;
        float radius, distance;
        vec3 normal;
    } cases[] = {
        {{10, 20, EYE}, {30, 20, EYE}, 0, 10, {-1, 0, 0}},
        {{22, 20, EYE}, {30, 20, EYE}, 0, 2, {-1, 0, 0}},                   // From inside.
        {{10, 20, EYE}, {30, 20, EYE}, 0.5f, 9.5f, {-1, 0, 0}},             // A face.
        {{10, 22.3f, EYE}, {30, 22.3f, EYE}, 0.5f, 9.6f, {-0.8f, 0.6f, 0}}, // An edge.
        {{10, 22.2f, WB_GROUND + 3.2f},
         {30, 22.2f, WB_GROUND + 3.2f},
         0.3f,
         9.9f,
         {-1 / 3.0f, 2 / 3.0f, 2 / 3.0f}}, // A corner.
        {{30, 20.6f, EYE}, {50, 20.6f, EYE}, 0, 9.2f, {-0.8f, 0.6f, 0}},
        {{40, 20.5f, WB_GROUND + 5}, {40, 20.5f, EYE}, 0.25f, 2.75f, {0, 0, 1}},
        {{50, 21.5f, EYE}, {70, 21.5f, EYE}, 0.5f, 8, {-0.8f, 0.6f, 0}},
        {{12, 12, WB_GROUND + 3}, {12, 16, WB_GROUND - 3}, 0, sqrtf(13), {0, 0, 1}},
        {{24, 48, EYE}, {24, 48, 0}, 0, 1.5f, {0, 0, 1}}, // Where four land cells meet.
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        acd_hit hit = ball(*state, cases[i].from, cases[i].to, cases[i].radius);
        assert_int_not_equal(hit.surface, ACD_SURFACE_NONE);
        assert_near(hit.distance, cases[i].distance, MILLIMETRE);
        assert_near(v3_dot(hit.normal, cases[i].normal), 1, MILLIMETRE);
    }
}

static void what_is_touched_at_the_start_blocks_only_the_way_into_it(void **state) {
    for (int i = 0; i < 4; i++) {
        float radius = i % 2 ? 0.5f : 0;
        vec3 on = i < 2 ? v3(10, 40, WB_GROUND + radius) : v3(40, 20, WB_GROUND + 2 + radius);
        assert_int_equal(ball(*state, on, v3_add(on, v3(0, 12, 0)), radius).surface,
                         ACD_SURFACE_NONE);
        assert_int_equal(ball(*state, on, v3_add(on, v3(1, 0, 1)), radius).surface,
                         ACD_SURFACE_NONE);
        assert_int_equal(ball(*state, on, on, radius).surface, ACD_SURFACE_NONE);
        assert_near(ball(*state, on, v3_add(on, v3(1, 0, -1)), radius).distance, 0, MILLIMETRE);
    }
}

static void it_goes_through_a_doorway_and_finds_its_room(void **state) {
    acd_hit hit = ball(*state, v3(60, 50, EYE), v3(60, 70, EYE), 0);
    assert_int_equal(hit.surface, ACD_SURFACE_ROOM);
    assert_int_equal(hit.position.cell, house);
    assert_near(hit.position.origin.y, 64, MILLIMETRE);
    // The start has a land cell's id, but is indoors.
    assert_near(ball(*state, v3(60, 60, EYE), v3(70, 60, EYE), 0).distance, 4, MILLIMETRE);
    hit = ball(*state, v3(60, 60, EYE), v3(60, 10, EYE), 0);
    assert_int_equal(hit.surface, ACD_SURFACE_OBJECT);
    assert_int_equal(hit.position.cell, WB_BLOCK | 0x11);
    assert_int_equal(ball(*state, v3(70, 60, EYE), v3(60, 60, EYE), 0).surface,
                     ACD_SURFACE_BUILDING);
}

static void a_long_ray_crosses_landblocks(void **state) {
    acd_hit hit = ball(*state, v3(-180, 150, WB_GROUND + 5), v3(420, 150, WB_GROUND - 1), 0);
    assert_int_equal(block_of(hit.position.cell), WB_BLOCK + 0x01000000);
    assert_near(hit.position.origin.x, 320 - BLOCK_SIZE, 5 * MILLIMETRE);
    assert_near(hit.distance, hypot(500, 5), 5 * MILLIMETRE);
}

static void put(stage *s, uint32_t id, acd_kind kind, uint32_t state, float x, float y) {
    uint32_t setup = kind == ACD_KIND_THING ? 0 : WB_HUMAN;
    acd_position at = outdoors_at(x, y, WB_GROUND, 0);
    position_rebase(&at);
    stage_put(s, (acd_object){id, setup, state, kind, .position = at});
}

static void the_options_choose_among_the_objects_of_a_layer(void **state) {
    stage *s = *state;
    put(s, 1, ACD_KIND_THING, ACD_STATE_ETHEREAL, 12, 130);
    put(s, 2, ACD_KIND_CREATURE, 0, 15, 130);
    put(s, 3, ACD_KIND_THING, 0, 18, 130);
    const vec3 from = v3(10, 130, EYE), to = v3(30, 130, EYE);
    assert_int_equal(ball(s, from, to, 0).object, 3);
    assert_int_equal(
        cast_between(s, from, to, (acd_cast_options){.flags = ACD_CAST_CREATURES}).object, 2);
    assert_int_equal(cast_between(s, from, to, (acd_cast_options){.ignore = 3}).surface,
                     ACD_SURFACE_NONE);
}

static bool sees(const stage *s, uint32_t viewer, uint32_t target) {
    bool visible;
    acd_error error;
    assert_ok(acd_can_see(s->view, viewer, target, &visible, &error), &error);
    return visible;
}

static void an_arrow_flies_from_head_to_head(void **state) {
    stage *s = *state;
    put(s, 10, ACD_KIND_CREATURE, 0, 105, 95);
    put(s, 11, ACD_KIND_PLAYER, 0, 105, 105);
    put(s, 12, ACD_KIND_CREATURE, 0, 105, 97);
    assert_true(sees(s, 10, 11) && sees(s, 11, 10)); // Over the low wall, and through the third.
    put(s, 12, ACD_KIND_THING, 0, 105, 97);
    assert_false(sees(s, 10, 11));
    put(s, 12, ACD_KIND_THING, ACD_STATE_ETHEREAL, 105, 97);
    assert_true(sees(s, 10, 11));
    put(s, 11, ACD_KIND_PLAYER, 0, 105.2f, 95);
    assert_true(sees(s, 10, 11));
    put(s, 10, ACD_KIND_CREATURE, 0, -10, 150);
    put(s, 11, ACD_KIND_PLAYER, 0, 190, 150);
    assert_true(sees(s, 10, 11));
    put(s, 11, ACD_KIND_PLAYER, 0, 194, 150);
    assert_false(sees(s, 10, 11));
    bool visible;
    assert_int_equal(acd_can_see(s->view, 10, 99, &visible, NULL), ACD_ERROR_NOT_FOUND);
}

static void the_nearest_place_to_stand_is_outside_on_top_or_below(void **state) {
    stage *s = *state;
    stage_human(s, "retail");
    const struct {
        vec3 asked, found;
    } cases[] = {{{10, 80, WB_GROUND + 3}, {10, 80, WB_GROUND}},
                 {{20.3f, 20, WB_GROUND}, {19.5f, 20, WB_GROUND}},
                 {{22, 20, WB_GROUND + 2.5f}, {22, 20, WB_GROUND + 3}},
                 {{60, 60, WB_GROUND + 1}, {60, 60, WB_GROUND}}};
    acd_position found;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const acd_position asked = {WB_BLOCK | 1, .origin = cases[i].asked};
        assert_int_equal(acd_find_standing_place(s->view, s->body, &asked, 4, &found, NULL),
                         ACD_OK);
        assert_near(v3_length(v3_sub(found.origin, cases[i].found)), 0, 0.48); // The rings' gap.
        assert_int_equal(acd_body_place(s->view, s->body, &found, ACD_PLACE_NO_SLIDE, NULL),
                         ACD_OK);
    }
    assert_int_equal(found.cell, house);
    const acd_position high = outdoors_at(10, 80, WB_GROUND + 5, 0);
    assert_int_equal(acd_find_standing_place(s->view, s->body, &high, 4, &found, NULL),
                     ACD_ERROR_NOT_FOUND);
}

// Eaves catch a body that comes down on them, and do not hold one that is put there.
static void a_body_stays_on_the_place_that_is_found(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    stage_human(&s, "retail");
    const acd_position asked[] = {{0xA9B40024, {103.2704f, 86.7231f, 96.1442f}, QUAT_IDENTITY},
                                  {0xA9B40111, {113.2719f, 108.1456f, 96.6771f}, QUAT_IDENTITY}};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        acd_position found;
        assert_int_equal(acd_find_standing_place(s.view, s.body, &asked[i], 3, &found, NULL),
                         ACD_OK);
        assert_int_equal(acd_body_place(s.view, s.body, &found, ACD_PLACE_NO_SLIDE, NULL), ACD_OK);
        stage_step(&s, IDLE, 30);
        assert_near(v3_length(acd_position_offset(&found, &s.now.position)), 0, 0.01);
    }
    stage_close(&s);
}

static void bad_arguments_are_refused(void **state) {
    const stage *s = *state;
    const acd_position good = outdoors_at(10, 10, EYE, 0), endless = {good.cell, .origin = {NAN}};
    acd_hit hit;
    assert_int_equal(acd_cast(s->view, &good, &endless, NULL, &hit, NULL), ACD_ERROR_ARGUMENT);
    assert_int_equal(acd_cast(s->view, &endless, &good, NULL, &hit, NULL), ACD_ERROR_ARGUMENT);
    assert_int_equal(acd_cast(s->view, &good, &good, &(acd_cast_options){11}, &hit, NULL),
                     ACD_ERROR_ARGUMENT);
    assert_int_equal(acd_cast(s->view, &(acd_position){WB_BLOCK | 0xFFF}, &good, NULL, &hit, NULL),
                     ACD_ERROR_NOT_FOUND);
}

// By the step's own test, which shares no code with the cast.
static bool overlaps_a_wall(const cell *room, vec3 center, float radius) {
    const mesh *walls = room->room.walls.mesh;
    for (uint32_t i = 0; i < walls->polygon_count; i++)
        if (walls->polygons[i].edge_count > 0 &&
            polygon_overlaps(&walls->polygons[i], (sphere){room_in(room, center), radius}))
            return true;
    return false;
}

// The ceiling here has corners that are 12 cm off its plane.
static void a_ball_stops_no_later_than_a_ray_at_a_warped_polygon(void **state) {
    (void)state;
    stage s = stage_open(ROUGH_DIR "/sound");
    const acd_position from = {0x014B013F, {175.4117f, -117.3689f, -18.1351f}, QUAT_IDENTITY};
    const acd_position to = {0x014B0140, {174.1872f, -94.9352f, -20.2418f}, QUAT_IDENTITY};
    float before = INFINITY;
    for (int i = 0; i <= 8; i++) {
        const acd_cast_options options = {.radius = 0.05f * (float)i};
        acd_hit hit;
        assert_int_equal(acd_cast(s.view, &from, &to, &options, &hit, NULL), ACD_OK);
        assert_true(hit.distance <= before);
        before = hit.distance;
    }
    stage_close(&s);
}

static void a_ball_stops_just_touching(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    static line_source source;
    line_source_fill(&source, s.view, 0x01430000);
    int stopped = 0;
    for (int i = 0; i < 1000; i++) {
        test_line line = line_source_draw(&source);
        acd_hit hit;
        assert_int_equal(
            acd_cast(s.view, &line.from, &line.to, &(acd_cast_options){0.15f}, &hit, NULL), ACD_OK);
        const cell *room = find_cell(&s.view->near, hit.position.cell);
        if (hit.surface != ACD_SURFACE_ROOM || hit.distance == 0)
            continue;
        assert_false(overlaps_a_wall(room, hit.position.origin, 0.147f));
        stopped += overlaps_a_wall(room, hit.position.origin, 0.153f);
    }
    assert_true(stopped > 300); // The rest touch a wall of the next room.
    stage_close(&s);
}

static void compare_in(const char *folder, uint32_t landblock, int count) {
    stage s = stage_open(folder);
    static line_source source;
    line_source_fill(&source, s.view, landblock);
    int clear = 0;
    for (int i = 0; i < count; i++) {
        test_line line = line_source_draw(&source);
        const acd_cast_options options = {i % 8 ? 0 : 0.3f};
        acd_hit hit;
        assert_int_equal(acd_cast(s.view, &line.from, &line.to, &options, &hit, NULL), ACD_OK);
        assert_near(hit.distance, cast_plainly(s.view, &line, options.radius), 0);
        clear += hit.surface == ACD_SURFACE_NONE;
    }
    assert_in_range(clear, count / 10, count * 9 / 10);
    stage_close(&s);
}

static void it_finds_what_a_test_of_every_polygon_finds(void **state) {
    (void)state;
    compare_in(DEMO_DIR, 0x01430000, 3000);
    compare_in(DEMO_DIR, 0xA9B40000, 1000);
    compare_in(ROUGH_DIR "/sound", 0x014B0000, 2000);
}

// Whether the step would stop a small ball that had come so far along the line.
static bool is_felt_at(acd_view *view, const test_line *line, float distance) {
    acd_position there = line->from;
    const vec3 way = position_offset(&line->from, &line->to);
    there.origin = v3_add(there.origin, v3_scale(way, distance / v3_length(way)));
    acd_hit hit;
    assert_int_equal(acd_cast(view, &line->from, &there, NULL, &hit, NULL), ACD_OK);
    mover ball = mover_of_ball((sphere){v3(0, 0, 0), 0.02f});
    ball.position = hit.position;
    return mover_overlaps_something(view, &ball);
}

// Boulders reach into the caves under them, and furniture and caves stick out into the open.
static void on_rough_land_it_passes_only_what_a_body_passes(void **state) {
    (void)state;
    stage s = stage_open(ROUGH_DIR "/sound");
    static line_source source;
    line_source_fill(&source, s.view, 0xABBC0000);
    int passed = 0, stopped = 0;
    for (int i = 0; i < 2000; i++) {
        test_line line = line_source_draw(&source);
        acd_hit hit;
        assert_int_equal(acd_cast(s.view, &line.from, &line.to, NULL, &hit, NULL), ACD_OK);
        const float plain = cast_plainly(s.view, &line, 0);
        if (hit.distance == plain) {
            stopped += i % 10 == 0 && is_felt_at(s.view, &line, plain);
            continue;
        }
        assert_true(hit.distance > plain);
        assert_false(is_felt_at(s.view, &line, plain));
        passed++;
    }
    assert_in_range(passed, 1, 40);
    assert_true(stopped > 50); // So the ball does feel.
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_shape_is_met_where_it_is),
        cmocka_unit_test(what_is_touched_at_the_start_blocks_only_the_way_into_it),
        cmocka_unit_test(it_goes_through_a_doorway_and_finds_its_room),
        cmocka_unit_test(a_long_ray_crosses_landblocks),
        cmocka_unit_test(the_options_choose_among_the_objects_of_a_layer),
        cmocka_unit_test(an_arrow_flies_from_head_to_head),
        cmocka_unit_test(the_nearest_place_to_stand_is_outside_on_top_or_below),
        cmocka_unit_test(a_body_stays_on_the_place_that_is_found),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(a_ball_stops_no_later_than_a_ray_at_a_warped_polygon),
        cmocka_unit_test(a_ball_stops_just_touching),
        cmocka_unit_test(it_finds_what_a_test_of_every_polygon_finds),
        cmocka_unit_test(on_rough_land_it_passes_only_what_a_body_passes),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
