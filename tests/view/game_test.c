// The game behind the window, frame by frame, in the demo world.
#include "support/test.h"

#include "draw/display.h"
#include "play/game.h"

#define FRAME (1.0f / 60)

enum {
    WIDTH = 32,
    HEIGHT = 18,
    PATIENCE = 100000, // Frames.
};

static display context;
static game base, g;
static acd_scene *demo_scene;
static acd_error error;

static int open_demo(void **state) {
    (void)state;
    base = (game){.setup = 0x02000001, .rig = {.zoom = USUAL_ZOOM, .pitch = USUAL_PITCH}};
    assert_ok(display_open_headless(&context, &error), &error);
    assert_ok(acd_world_open(DEMO_DIR, NULL, &base.world, &error), &error);
    assert_ok(acd_scene_read(base.world, NULL, &demo_scene, &error), &error);
    assert_ok(renderer_open(base.world, DEMO_DIR, false, &base.renderer, &error), &error);
    base.scene = demo_scene;
    return 0;
}

static int close_demo(void **state) {
    (void)state;
    renderer_close(base.renderer);
    acd_scene_free(demo_scene);
    acd_world_close(base.world);
    display_close(&context);
    return 0;
}

static void begin_at(const char *place) {
    g = base;
    acd_position start;
    assert_ok(
        acd_player_create(g.world, &(acd_player_options){.scene = g.scene}, &g.player, &error),
        &error);
    assert_ok(acd_parse_location(acd_player_view(g.player), place, 0, &start, &error), &error);
    assert_ok(acd_player_place(g.player, &start, 0, &error), &error);
    assert_ok(game_begin(&g, &error), &error);
    game_draw_settled(&g, WIDTH, HEIGHT);
}

static int end(void **state) {
    (void)state;
    game_end(&g);
    acd_player_free(g.player);
    return 0;
}

static void play(float seconds) {
    for (int i = 0; i < (int)lroundf(seconds / FRAME); i++) {
        assert_ok(game_advance(&g, FRAME, &error), &error);
        game_draw(&g, WIDTH, HEIGHT, FRAME);
    }
}

static void tap(action what) {
    game_act(&g, what, true);
    game_act(&g, what, false);
}

static void type_place(const char *text) {
    place_query query = place_query_of(PLACE_TO_JUMP_TO, text);
    place_lookup_ask(&g.lookup, &query);
    for (int i = 0; i < PATIENCE && place_lookup_is_busy(&g.lookup); i++)
        play(FRAME);
    assert_false(place_lookup_is_busy(&g.lookup));
}

static void a_wall_pushes_the_camera_in_and_it_drifts_back(void **state) {
    (void)state;
    begin_at("cottage_outside");
    assert_near(g.rig.distance, USUAL_ZOOM, 0.001);
    game_look(&g, 140, 0, true);
    play(FRAME);
    float pushed = g.rig.distance;
    assert_true(pushed < USUAL_ZOOM - 0.5f);
    game_look(&g, -140, 0, true);
    play(FRAME);
    assert_true(g.rig.distance > pushed && g.rig.distance < pushed + 0.2f);
}

static void the_wheel_zooms_to_first_person_where_the_player_is_hidden(void **state) {
    (void)state;
    begin_at("dungeon_hall");
    size_t actors = g.figures.actors.count;
    for (int i = 0; i < 7; i++)
        rig_zoom(&g.rig, 1);
    play(1);
    assert_near(g.rig.distance, 0, 0.001);
    assert_int_equal(g.figures.actors.count, actors - 1);
}

static void the_players_light_changes_gradually_at_a_doorway(void **state) {
    (void)state;
    begin_at("cottage_outside");
    game_act(&g, ACTION_FORWARD, true);
    float indoors = 0;
    for (int i = 0; i < 100; i++) {
        play(FRAME);
        assert_near(g.figures.actors.items[0].indoors, indoors, 0.04);
        indoors = g.figures.actors.items[0].indoors;
    }
    assert_near(indoors, 1, 0);
}

static void the_player_is_drawn_moving_evenly_between_ticks(void **state) {
    (void)state;
    begin_at("dungeon_hall");
    game_act(&g, ACTION_FORWARD, true);
    play(0.3f);
    for (int i = 0; i < 6; i++) {
        float x = g.figures.actors.items[0].position.origin.x;
        play(FRAME);
        assert_near(g.figures.actors.items[0].position.origin.x - x,
                    g.state.body.achieved.x * FRAME, 0.001);
    }
}

static void a_destination_shows_only_once_it_is_loaded(void **state) {
    (void)state;
    begin_at("highland");
    type_place("house_hall");
    for (int i = 0; i < PATIENCE && !(g.camera.cell >> 16 == 0xA9B4 && g.curtain < 1); i++)
        play(FRAME);
    assert_int_equal(g.state.body.position.cell, 0xA9B4010E);
    assert_int_equal(streamer_tile(g.renderer->tiles, 0xA9B40000)->detail, TILE_ALL);
    assert_int_equal(streamer_tile(g.renderer->tiles, 0xA8B30000)->detail, TILE_OUTDOORS);
}

static void a_typed_place_that_is_unknown_says_so_and_a_flying_camera_goes_alone(void **state) {
    (void)state;
    begin_at("dungeon_hall");
    type_place("house_hal");
    assert_contains(notices_text(&g.notices, 0), "did you mean house_hall");
    tap(ACTION_FLY);
    type_place("house_hall");
    assert_int_equal(g.rig.eye.cell, 0xA9B4010E);
    assert_int_equal(block_of(g.state.body.position.cell), 0x01430000);
}

static void steering_into_portal_space_does_not_turn_the_arrival(void **state) {
    (void)state;
    begin_at("dungeon_hall");
    acd_position to = g.state.body.position;
    to.rotation = acd_rotation_of_heading(200);
    game_look(&g, 10, 0, false);
    acd_player_teleport(g.player, &to);
    for (int i = 0; i < PATIENCE && g.state.arrivals == 0; i++)
        play(FRAME);
    game_look(&g, 1, 0, false);
    play(0.1f);
    assert_near(acd_heading_of_rotation(g.state.body.position.rotation), 201, 0.01);
}

static void a_window_of_no_size_and_a_wild_wheel_do_no_harm(void **state) {
    (void)state;
    begin_at("cottage_outside");
    g.dev_tools = g.shows_help = g.shows_shapes = true;
    static const int sizes[][2] = {{0, 0}, {0, 9}, {9, 0}, {1, 1}, {2000, 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        rig_zoom(&g.rig, i % 2 ? -1000 : 1000);
        game_draw(&g, sizes[i][0], sizes[i][1], (float)i * 1e9f);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        assert_true(isfinite(g.rig.zoom + g.camera.zoom_x) && v3_is_finite(g.camera.eye));
    }
}

static void tab_drops_the_player_in_the_room_that_the_camera_flew_to(void **state) {
    (void)state;
    begin_at("cellar_inside");
    g.rig.zoom = 0;
    play(1);
    tap(ACTION_FLY);
    game_act(&g, ACTION_WALK, true);
    game_act(&g, ACTION_DOWN, true);
    play(0.75f);
    tap(ACTION_FLY);
    play(0.2f);
    assert_int_equal(g.state.body.position.cell, 0xA9B4010A);
    assert_int_equal(g.state.body.ground, ACD_GROUND_STANDING);
    assert_near(g.state.body.step_up, 0.6, 1e-6);
}

static void letting_go_gives_up_a_charged_jump(void **state) {
    (void)state;
    begin_at("dungeon_hall");
    game_act(&g, ACTION_JUMP, true);
    play(0.5f);
    assert_near(g.state.charge, 0.5, 0.05);
    game_let_go(&g);
    game_act(&g, ACTION_JUMP, false);
    play(0.3f);
    assert_int_equal(g.state.airborne_ticks, 0);
}

static void a_door_that_is_used_swings(void **state) {
    (void)state;
    begin_at("0xA9B40015 [58.2 104.2 94]");
    const actor *door = &g.figures.actors.items[g.figures.actors.count - 1];
    quat shut = door->pose[0].rotation;
    tap(ACTION_USE);
    play(1.5f);
    assert_true(fabsf(quat_dot(shut, door->pose[0].rotation)) < 0.9f);
}

static void a_pause_stops_time_and_a_step_is_one_tick(void **state) {
    (void)state;
    begin_at("dungeon_hall");
    play(0.25f);
    tap(ACTION_PAUSE);
    uint64_t ticks = g.state.ticks;
    play(0.25f);
    tap(ACTION_STEP);
    tap(ACTION_STEP);
    assert_int_equal(g.state.ticks, ticks + 2);
}

static void click(acd_position at) {
    vec3 p = camera_project(&g.camera, camera_point(&g.camera, &at));
    game_click(&g, (ui_point){(1 + p.x / p.z) / 2 * WIDTH, (1 - p.y / p.z) / 2 * HEIGHT});
    assert_non_null(g.pilot.follower);
}

static void a_click_through_a_doorway_takes_the_player_to_that_spot(void **state) {
    (void)state;
    begin_at("cottage_outside");
    acd_position spot = {0xA9B40100, {81.9f, 108, 94.02f}, QUAT_IDENTITY};
    click(spot);
    assert_int_equal(g.pilot.goal.cell, spot.cell);
    assert_near(v3_length(position_offset(&g.pilot.goal, &spot)), 0, 0.05);
    size_t rings = 0, most_marks = 0;
    for (int i = 0; i < 600 && g.pilot.follower; i++) {
        play(FRAME);
        rings = rings ? rings : g.marks.count;
        most_marks = g.marks.count > most_marks ? g.marks.count : most_marks;
    }
    assert_true(most_marks > rings); // The route was drawn as well as the goal.
    assert_null(g.pilot.follower);
    assert_near(v3_length(position_offset(&g.state.body.position, &spot)), 0, 0.4);
}

static void a_movement_key_ends_a_click_to_move(void **state) {
    (void)state;
    begin_at("dungeon_hall");
    click((acd_position){0x01430119, {64, -10, 0}, QUAT_IDENTITY});
    play(0.2f);
    tap(ACTION_BACK);
    assert_null(g.pilot.follower);
    play(0.5f);
    assert_near(v3_length(g.state.body.achieved), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_wall_pushes_the_camera_in_and_it_drifts_back, end),
        cmocka_unit_test_teardown(the_wheel_zooms_to_first_person_where_the_player_is_hidden, end),
        cmocka_unit_test_teardown(the_players_light_changes_gradually_at_a_doorway, end),
        cmocka_unit_test_teardown(the_player_is_drawn_moving_evenly_between_ticks, end),
        cmocka_unit_test_teardown(a_destination_shows_only_once_it_is_loaded, end),
        cmocka_unit_test_teardown(
            a_typed_place_that_is_unknown_says_so_and_a_flying_camera_goes_alone, end),
        cmocka_unit_test_teardown(steering_into_portal_space_does_not_turn_the_arrival, end),
        cmocka_unit_test_teardown(a_window_of_no_size_and_a_wild_wheel_do_no_harm, end),
        cmocka_unit_test_teardown(tab_drops_the_player_in_the_room_that_the_camera_flew_to, end),
        cmocka_unit_test_teardown(letting_go_gives_up_a_charged_jump, end),
        cmocka_unit_test_teardown(a_door_that_is_used_swings, end),
        cmocka_unit_test_teardown(a_pause_stops_time_and_a_step_is_one_tick, end),
        cmocka_unit_test_teardown(a_click_through_a_doorway_takes_the_player_to_that_spot, end),
        cmocka_unit_test_teardown(a_movement_key_ends_a_click_to_move, end),
    };
    return cmocka_run_group_tests(tests, open_demo, close_demo);
}
