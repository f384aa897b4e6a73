// Pictures drawn by real OpenGL, judged by their pixels.
#include "support/test.h"
#include "worlds/world_builder.h"

#include "draw/display.h"
#include "draw/renderer.h"

enum {
    WIDTH = 160,
    HEIGHT = 90,
    ROUNDING = 2, // Of 255: drivers round differently.
    // Surfaces. The built world has no terrain textures, so its ground is the magenta check.
    GREY = 0x08000010,
    RED,
    HALF_RED,
    RED_GLOW,
    RED_BY_ALPHA,
    HOLE,
    RED_OVER_CLEAR,
    CLIP_KEPT,
    INDEXED_HOLE,
    INDEXED_CLIP_KEPT,
    HALF_RED_COLOR,
    LOST_TEXTURE,
    INDEXED,
    BASE_PALETTE = 0x04000001,
    BLUE_PALETTE,
    FAINT_PALETTE,
    DUNGEON = 0x01430000,
};

#define NOON 0.5f
#define EYE (WB_GROUND + 1.5f)

typedef struct {
    acd_world *world;
    acd_view *view;
    renderer *renderer;
} stage;

static display context;
static stage built, demo;
static uint32_t house, far_house, dark_room, lit_room, dyed_model;
static pixel shot[HEIGHT][WIDTH];

static void add_record(world_builder *w, uint32_t id, const uint32_t *words, size_t count) {
    wb_portal_record(w, id, words, count * sizeof *words);
}

// A surface with a texture of one texel: a colour, or for the INDEXED ones a palette index.
static void add_surface(world_builder *w, uint32_t id, uint32_t type, uint32_t content,
                        float translucency, float luminosity) {
    uint32_t choices = id - 0x03000000, image = id - 0x02000000;
    buffer out = {0};
    put_u32(&out, type);
    put_u32(&out, id == LOST_TEXTURE ? 0x05009999 : choices);
    put_u32(&out, 0);
    put_vec3(&out, v3(translucency, luminosity, 1));
    wb_portal_record(w, id, out.bytes, out.size);
    out.size = 0;
    put_u32(&out, choices);
    put_zeros(&out, 5);
    put_u32(&out, 1);
    put_u32(&out, image);
    wb_portal_record(w, choices, out.bytes, out.size);
    buffer_free(&out);
    bool is_indexed = id == INDEXED || id == INDEXED_HOLE || id == INDEXED_CLIP_KEPT;
    uint32_t colors = id == INDEXED ? BASE_PALETTE : FAINT_PALETTE;
    add_record(w, image, (uint32_t[]){image, 0, 1, 1, is_indexed ? 101 : 21, 4, content, colors},
               is_indexed ? 8 : 7);
}

// A square that faces south.
static uint32_t add_panel(world_builder *w, uint32_t surface, float half) {
    wb_mesh panel = {.surface = surface};
    wb_add_quad(&panel, v3(-half, 0, -half), v3(half, 0, -half), v3(half, 0, half),
                v3(-half, 0, half));
    return wb_drawn_model(w, &panel);
}

static void add_surfaces(world_builder *w) {
    add_surface(w, GREY, 0x2, 0xFFC8C8C8, 0, 0);
    add_surface(w, RED, 0x2, 0xFFC80000, 0, 1);
    add_surface(w, HALF_RED, 0x12, 0xFFC80000, 0.5f, 1);
    add_surface(w, RED_GLOW, 0x10002, 0xFFC80000, 0, 1);
    add_surface(w, RED_BY_ALPHA, 0x102, 0x40C80000, 0, 1);
    add_surface(w, HOLE, 0x4, 0xC7C80000, 0, 1);
    add_surface(w, RED_OVER_CLEAR, 0x2, 0x00C80000, 0, 1);
    add_surface(w, CLIP_KEPT, 0x4, 0xC8C80000, 0, 1);
    add_surface(w, INDEXED_HOLE, 0x4, 8, 0, 1);
    add_surface(w, INDEXED_CLIP_KEPT, 0x4, 9, 0, 1);
    add_record(w, FAINT_PALETTE, (uint32_t[12]){FAINT_PALETTE, 10, [10] = 0x63C80000, 0x64C80000},
               12);
    // Its translucency, luminosity and diffuse are the floats 0.5, 1 and 1.
    add_record(w, HALF_RED_COLOR,
               (uint32_t[]){0x11, 0x20C80000, 0x3F000000, 0x3F800000, 0x3F800000}, 5);
    add_surface(w, LOST_TEXTURE, 0x2, 0, 0, 1);
    add_surface(w, INDEXED, 0x2, 8, 0, 1);
    add_record(w, BASE_PALETTE, (uint32_t[11]){BASE_PALETTE, 9, [10] = 0xFF00C800}, 11);
    add_record(w, BLUE_PALETTE, (uint32_t[11]){BLUE_PALETTE, 9, [10] = 0xFF0000C8}, 11);
}

static void build_world(const char *folder) {
    world_builder *w = wb_new();
    wb_plain(w);
    add_surfaces(w);
    wb_use_surfaces(w, (wb_surfaces){GREY, GREY, GREY, GREY, GREY});

    // A house with its floor at ground level, doors north and south, and a hatch to a red cellar.
    wb_begin_building(w, v3(60, 60, WB_GROUND), 0, v3(-4.5f, -4.5f, -1), v3(4.5f, 4.5f, 3.5f));
    house = wb_room(w, v3(-4, -4, 0), v3(4, 4, 3));
    wb_doorway(w, house, WB_OUTSIDE, v3(-1, -4.5f, 0), v3(1, -4, 2.5f));
    wb_doorway(w, house, WB_OUTSIDE, v3(-1, 4, 0), v3(1, 4.5f, 2.5f));
    wb_use_surfaces(w, (wb_surfaces){RED, RED, RED, RED, RED});
    wb_opening(w, house, wb_room(w, v3(-4, -4, -3), v3(4, 4, 0)), v3(-1, -3.5f, 0), v3(1, -1, 0));
    wb_end_building(w);
    wb_use_surfaces(w, (wb_surfaces){RED, RED, RED, GREY, GREY});
    far_house = wb_house(w, v3(60, 80, WB_GROUND), 0);

    wb_mesh porch = {.surface = RED};
    wb_add_quad(&porch, v3(-30, -30, 0), v3(30, -30, 0), v3(30, 30, 0), v3(-30, 30, 0));
    wb_object(w, wb_drawn_model(w, &porch), v3(140, 140, WB_GROUND), 17);
    wb_object(w, 0x02009999, v3(100, 22, WB_GROUND + 10), 0);

    wb_landblock(w, DUNGEON, 0);
    wb_use_surfaces(w, (wb_surfaces){GREY, GREY, GREY, 0, 0});
    dark_room = wb_room(w, v3(0, 0, 0), v3(60, 4, 3));
    lit_room = wb_room(w, v3(0, 10, 0), v3(4, 14, 3));
    dat_light light = {0, FRAME_IDENTITY, 0xFFFF8000, 100, 6};
    wb_room_object(w, lit_room, wb_setup(w, &(dat_setup){.light_count = 1, .lights = &light}),
                   v3(2, 12, 2), 0);
    for (uint32_t surface = HALF_RED; surface <= LOST_TEXTURE; surface++)
        wb_room_object(w, dark_room, add_panel(w, surface, 0.5f),
                       v3(10 + 4 * (surface - HALF_RED), 3, 1.5f), 0);
    dyed_model = add_panel(w, INDEXED, 0.5f);
    wb_save(w, folder);
}

static void open_stage(stage *s, const char *folder) {
    acd_error error;
    assert_ok(acd_world_open(folder, NULL, &s->world, &error), &error);
    assert_ok(acd_view_create(s->world, &s->view, &error), &error);
    assert_ok(renderer_open(s->world, folder, false, &s->renderer, &error), &error);
}

static int begin(void **state) {
    (void)state;
    acd_error error;
    assert_ok(display_open_headless(&context, &error), &error);
    test_path folder = scratch_folder("view_pixels");
    build_world(folder.text);
    open_stage(&built, folder.text);
    open_stage(&demo, DEMO_DIR);
    return 0;
}

static int end(void **state) {
    (void)state;
    for (stage *s = &built; s; s = s == &built ? &demo : NULL) {
        renderer_close(s->renderer);
        acd_view_free(s->view);
        acd_world_close(s->world);
    }
    display_close(&context);
    return 0;
}

static scene scene_at(const stage *s, uint32_t cell, vec3 eye, float heading, float pitch) {
    return (scene){.camera =
                       camera_at(cell ? cell : WB_BLOCK | 1, eye, heading, pitch, WIDTH, HEIGHT),
                   .clock = clock_of_clear_day(&s->renderer->region, NOON),
                   .depth = block_of(cell) == DUNGEON};
}

// Returns the middle pixel.
static pixel shoot(const stage *s, scene shown) {
    streamer_update(s->renderer->tiles, shown.camera.cell, true);
    renderer_plan(s->renderer, &shown);
    renderer_draw(s->renderer, &shown);
    picture drawn = render_target_read(&s->renderer->gpu.target);
    memcpy(shot, drawn.pixels, sizeof shot);
    free(drawn.pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return shot[HEIGHT / 2][WIDTH / 2];
}

static pixel look(uint32_t cell, vec3 eye, float heading, float pitch) {
    return shoot(&built, scene_at(&built, cell, eye, heading, pitch));
}

#define assert_color(found, red, green, blue)                                                      \
    do {                                                                                           \
        pixel seen = (found);                                                                      \
        assert_near(seen.r, red, ROUNDING);                                                        \
        assert_near(seen.g, green, ROUNDING);                                                      \
        assert_near(seen.b, blue, ROUNDING);                                                       \
    } while (0)

static bool is_magenta(pixel p) {
    return p.r > p.g + 15 && p.b > p.g + 15;
}

static bool is_green(pixel p) {
    return p.g > p.r + 15 && p.g > p.b + 15;
}

static int count_pixels(bool (*is_wanted)(pixel), int from_row) {
    int count = 0;
    for (int y = from_row; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            count += is_wanted(shot[y][x]);
    return count;
}

static void no_terrain_crosses_a_stairwell(void **state) {
    (void)state;
    assert_color(look(house, v3(60, 60, EYE), 180, -35), 200, 0, 0);
    assert_true(count_pixels(is_magenta, 0) > 0); // The ground beyond the door.
    assert_int_equal(count_pixels(is_magenta, HEIGHT / 2), 0);
    shoot(&demo, scene_at(&demo, 0xA9B40107, v3(112.9f, 80.1f, 95.6f), 270, -35));
    assert_int_equal(count_pixels(is_green, 0), 0);
}

static void a_cellar_shows_from_the_street(void **state) {
    (void)state;
    assert_color(look(0, v3(60, 54, EYE), 0, -22), 200, 0, 0);
    assert_true(is_magenta(shot[HEIGHT - 1][WIDTH / 2]));
}

static void a_cellar_does_not_show_through_the_ground(void **state) {
    (void)state;
    assert_true(is_magenta(look(0, v3(60, 53, EYE), 0, -35)));
}

static void a_room_shows_through_another_house(void **state) {
    (void)state;
    assert_color(look(0, v3(60, 50, EYE), 0, 0), 200, 0, 0);
    assert_color(look(house, v3(60, 60, EYE), 0, 0), 200, 0, 0);
}

static void nothing_blinks_as_the_camera_passes_a_doorway(void **state) {
    (void)state;
    static const float gaps[] = {-0.2f, -0.1f, -0.001f, 0.001f, 0.1f, 0.2f};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        uint32_t doorway = far_house + 1;
        vec3 outer = v3(60, 75.5f + gaps[i], EYE), inner = v3(60, 76 + gaps[i], EYE);
        assert_color(look(gaps[i] < 0 ? 0 : doorway, outer, 0, -20), 200, 0, 0);
        assert_true(is_magenta(look(gaps[i] < 0 ? 0 : doorway, outer, 180, -20)));
        assert_color(look(gaps[i] < 0 ? doorway : far_house, inner, 0, -20), 200, 0, 0);
        assert_true(is_magenta(look(gaps[i] < 0 ? doorway : far_house, inner, 180, -20)));
    }
}

static void a_floor_level_with_the_ground_does_not_flicker(void **state) {
    (void)state;
    for (int heading = 0; heading < 360; heading += 50) {
        look(0, v3(140, 140, EYE), (float)heading, -10);
        assert_int_equal(count_pixels(is_magenta, HEIGHT / 2 - 5), 0);
    }
    assert_color(look(0, v3(140, -160, WB_GROUND + 300), 0, -45), 200, 0, 0);
}

static void a_room_without_a_lamp_is_dark_at_noon(void **state) {
    (void)state;
    assert_color(look(dark_room, v3(2, 2, 1.5f), 0, 0), 40, 40, 40);
}

static void the_sun_lights_a_roof_but_not_the_floor_under_it(void **state) {
    (void)state;
    double ambient = 0.3 + 0.2 * hypot(0.5, 0.8); // Of a region without a sky.
    assert_near(look(house, v3(62.5f, 62, EYE), 0, -80).r, 200 * ambient, ROUNDING);
    assert_near(look(0, v3(62.5f, 62, EYE + 5), 0, -80).r, 200, ROUNDING);
}

static void a_lamp_brightens_its_wall_in_its_colour(void **state) {
    (void)state;
    assert_color(look(lit_room, v3(2, 11, 1.5f), 0, 0), 200, 140, 40);
}

static void the_player_carries_a_lamp(void **state) {
    (void)state;
    scene shown = scene_at(&built, dark_room, v3(2, 2, 1.5f), 270, 0);
    shown.has_lamp = true;
    shown.lamp_bearer = (acd_position){dark_room, {2, 2, 0}, QUAT_IDENTITY};
    assert_true(shoot(&built, shown).r > 100);
}

static pixel look_at_panel(uint32_t surface) {
    return look(dark_room, v3(10 + 4 * (surface - HALF_RED), 1, 1.5f), 0, 0);
}

static void each_kind_of_surface_blends_in_its_own_way(void **state) {
    (void)state;
    assert_color(look_at_panel(HALF_RED), 120, 20, 20);
    assert_color(look_at_panel(RED_GLOW), 240, 40, 40);
    assert_color(look_at_panel(RED_BY_ALPHA), 80, 30, 30);
    assert_color(look_at_panel(HALF_RED_COLOR), 120, 20, 20);
    assert_color(look_at_panel(RED_OVER_CLEAR), 200, 0, 0);
}

static void the_alpha_test_keeps_100_of_an_indexed_image_and_200_of_another(void **state) {
    (void)state;
    assert_color(look_at_panel(INDEXED_HOLE), 40, 40, 40);
    assert_color(look_at_panel(INDEXED_CLIP_KEPT), 200, 0, 0);
    assert_color(look_at_panel(HOLE), 40, 40, 40);
    assert_color(look_at_panel(CLIP_KEPT), 200, 0, 0);
}

static void what_is_missing_gets_a_placeholder(void **state) {
    (void)state;
    assert_true(is_magenta(look_at_panel(LOST_TEXTURE)));
    assert_true(is_magenta(look(0, v3(100, 20, WB_GROUND + 10.5f), 0, 0)));
}

static pixel look_at_figure(const acd_appearance *looks) {
    model_request *dressed = streamer_request(built.renderer->tiles, dyed_model, looks);
    streamer_update(built.renderer->tiles, dark_room, true);
    scene shown = scene_at(&built, dark_room, v3(2, 1, 1.5f), 0, 0);
    shown.actors = &(actor){
        .model = dressed->model, .position = {dark_room, {2, 3, 1.5f}, QUAT_IDENTITY}, .scale = 1};
    shown.actor_count = 1;
    pixel middle = shoot(&built, shown);
    streamer_release(built.renderer->tiles, dressed);
    return middle;
}

static void a_server_can_dye_retexture_and_fade_a_model(void **state) {
    (void)state;
    assert_color(look_at_figure(&(acd_appearance){0}), 0, 200, 0);
    assert_color(look_at_figure(&(acd_appearance){.translucency = 0.5f}), 20, 120, 20);
    acd_appearance dyed = {.base_palette = BASE_PALETTE,
                           .palette_count = 1,
                           .palettes = &(acd_palette_change){BLUE_PALETTE, 1, 1}};
    assert_color(look_at_figure(&dyed), 0, 0, 200);
    acd_texture_change swap = {0, INDEXED - 0x03000000, RED - 0x03000000};
    assert_color(look_at_figure(&(acd_appearance){.texture_count = 1, .textures = &swap}), 200, 0,
                 0);
}

static void the_sky_is_blue_by_day_and_dark_by_night(void **state) {
    (void)state;
    scene shown = scene_at(&demo, 0xA9B40024, v3(97.5f, 94.5f, 96), 0, 12);
    pixel day = shoot(&demo, shown);
    assert_true(day.b > 200 && day.b > day.r + 20);
    assert_true(count_pixels(is_green, HEIGHT / 2) > 200);
    shown.clock = clock_of_clear_day(&demo.renderer->region, 0);
    assert_true(shoot(&demo, shown).b < 70);
}

static void the_weather_does_not_reach_a_dungeon(void **state) {
    (void)state;
    const float distance = 400;
    scene shown = scene_at(&demo, 0x01430119, v3(40, -40, distance), 0, -89);
    shoot(&demo, shown);
    pixel by_day[HEIGHT][WIDTH];
    memcpy(by_day, shot, sizeof shot);
    shown.clock = clock_of_clear_day(&demo.renderer->region, 0);
    shoot(&demo, shown);
    assert_true(demo.renderer->day.foggy && demo.renderer->day.fog_start < distance);
    assert_int_equal(demo.renderer->counts.rooms, 31);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_color(shot[y][x], by_day[y][x].r, by_day[y][x].g, by_day[y][x].b);
}

static void a_dungeon_is_seen_whole_from_outside(void **state) {
    (void)state;
    // The two rooms have no opening between them, and their ceilings are not in the way.
    assert_color(look(dark_room, v3(2, 2, 20), 0, -89), 140, 140, 140);
    assert_true(look(dark_room, v3(2, 12, 20), 0, -89).r >= 200);
    look(dark_room, v3(2, 2, 1.5f), 0, 0);
    assert_int_equal(built.renderer->counts.rooms, 1);
    shoot(&demo, scene_at(&demo, 0x01430119, v3(40, -40, 200), 0, -89));
    assert_int_equal(demo.renderer->counts.rooms, 31);
}

static void an_animation_is_loaded_between_frames(void **state) {
    (void)state;
    streamer *tiles = demo.renderer->tiles;
    const uint32_t door = 0x03000108, missing = 0x03009999;
    assert_null(streamer_animation(tiles, door));
    assert_null(streamer_animation(tiles, missing));
    streamer_update(tiles, DUNGEON, true);
    assert_int_equal(streamer_animation(tiles, door)->id, door);
    assert_null(streamer_animation(tiles, missing));
}

static void a_marker_is_never_drawn(void **state) {
    (void)state;
    uint32_t pit = 0x01430103;
    streamer_update(demo.renderer->tiles, pit, true);
    const room *bottom = tile_room(streamer_tile(demo.renderer->tiles, pit), pit);
    int unseen = 0;
    for (size_t i = 0; i < bottom->props.count; i++)
        unseen += !bottom->props.items[i]->model->parts->levels->mesh;
    assert_int_equal(unseen, 1);
}

static void what_is_left_behind_is_freed(void **state) {
    (void)state;
    renderer *r = demo.renderer;
    streamer_update(r->tiles, 0x50500001, true);
    size_t bare = r->assets.known.count;
    streamer_update(r->tiles, WB_BLOCK, true);
    assert_true(r->assets.known.count > bare + 50);
    streamer_update(r->tiles, 0x50500001, true);
    assert_int_equal(r->assets.known.count, bare);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_terrain_crosses_a_stairwell),
        cmocka_unit_test(a_cellar_shows_from_the_street),
        cmocka_unit_test(a_cellar_does_not_show_through_the_ground),
        cmocka_unit_test(a_room_shows_through_another_house),
        cmocka_unit_test(nothing_blinks_as_the_camera_passes_a_doorway),
        cmocka_unit_test(a_floor_level_with_the_ground_does_not_flicker),
        cmocka_unit_test(a_room_without_a_lamp_is_dark_at_noon),
        cmocka_unit_test(the_sun_lights_a_roof_but_not_the_floor_under_it),
        cmocka_unit_test(a_lamp_brightens_its_wall_in_its_colour),
        cmocka_unit_test(the_player_carries_a_lamp),
        cmocka_unit_test(each_kind_of_surface_blends_in_its_own_way),
        cmocka_unit_test(what_is_missing_gets_a_placeholder),
        cmocka_unit_test(a_server_can_dye_retexture_and_fade_a_model),
        cmocka_unit_test(the_sky_is_blue_by_day_and_dark_by_night),
        cmocka_unit_test(the_alpha_test_keeps_100_of_an_indexed_image_and_200_of_another),
        cmocka_unit_test(the_weather_does_not_reach_a_dungeon),
        cmocka_unit_test(a_dungeon_is_seen_whole_from_outside),
        cmocka_unit_test(an_animation_is_loaded_between_frames),
        cmocka_unit_test(a_marker_is_never_drawn),
        cmocka_unit_test(what_is_left_behind_is_freed),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
