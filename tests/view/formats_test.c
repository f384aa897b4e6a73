// What the window works out before it draws: pixels, terrain layers and daylight.
#include "support/test.h"

#include "draw/daylight.h"
#include "load/land.h"

#include <stdio.h>

enum {
    DXT1 = 0x31545844,
    DXT3 = 0x33545844,
    DXT5 = 0x35545844,
};

// Pixel `index` of an image one row high, as 0xAARRGGBB. Entry n of the palette is 0xFF000000 + n.
static uint32_t decoded(uint32_t format, const uint8_t *data, uint32_t size, uint32_t index,
                        bool clip_map) {
    palette colors = {.count = 1024};
    for (uint32_t i = 0; i < colors.count; i++)
        colors.colors[i] = 0xFF000000u + i;
    dat_render_surface image = {1, index + 1, 1, format, size, data, 0};
    picture result;
    assert_null(picture_decode(&image, &colors, clip_map, &result));
    pixel p = result.pixels[index];
    free(result.pixels);
    return (uint32_t)p.a << 24 | p.r << 16 | p.g << 8 | p.b;
}

static void each_plain_format_has_its_own_channels(void **state) {
    (void)state;
    static const uint8_t data[] = {0x21, 0x83, 0x65, 0x47};
    static const uint32_t cases[][2] = {{20, 0xFF658321}, {21, 0x47658321},  {22, 0xFF658321},
                                        {23, 0xFF846508}, {26, 0x88332211},  {28, 0x21FFFFFF},
                                        {41, 0xFF000021}, {243, 0xFF218365}, {244, 0x21FFFFFF},
                                        {101, 0xFFFF00FF}}; // Beyond the palette.
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(decoded(cases[i][0], data, 4, 0, false), cases[i][1]);
}

static void low_indices_are_holes_only_in_a_clip_map(void **state) {
    (void)state;
    static const uint8_t data[] = {7, 0, 8, 0};
    assert_int_equal(decoded(101, data, 4, 0, false), 0xFF000007);
    assert_int_equal(decoded(101, data, 4, 0, true), 0);
    assert_int_equal(decoded(101, data, 4, 1, true), 0xFF000008);
}

static void dxt_blocks_blend_their_two_colours_and_alphas(void **state) {
    (void)state;
    static const uint8_t red_blue[] = {0x00, 0xF8, 0x1F, 0x00, 0xE4, 0, 0, 0};
    static const uint8_t blue_red[] = {0x1F, 0x00, 0x00, 0xF8, 0xE4, 0, 0, 0};
    assert_int_equal(decoded(DXT1, red_blue, 8, 2, false), 0xFFAA0055);
    assert_int_equal(decoded(DXT1, red_blue, 8, 3, false), 0xFF5500AA);
    assert_int_equal(decoded(DXT1, blue_red, 8, 2, false), 0xFF7F007F);
    assert_int_equal(decoded(DXT1, blue_red, 8, 3, false), 0);

    uint8_t block[16] = {0x21, 0x43};
    memcpy(block + 8, blue_red, 8);
    assert_int_equal(decoded(DXT3, block, 16, 3, false), 0x44AA0055);
    memcpy(block, (uint8_t[]){70, 0, 2 | 7 << 3}, 3);
    assert_int_equal(decoded(DXT5, block, 16, 0, false) >> 24, 60);
    assert_int_equal(decoded(DXT5, block, 16, 1, false) >> 24, 10);
    memcpy(block, (uint8_t[]){0, 50}, 2);
    assert_int_equal(decoded(DXT5, block, 16, 0, false) >> 24, 10);
    assert_int_equal(decoded(DXT5, block, 16, 1, false) >> 24, 255);
}

static void a_bad_image_says_what_is_wrong(void **state) {
    (void)state;
    static const uint8_t data[15];
    picture out;
    assert_contains(picture_decode(&(dat_render_surface){1, 2, 2, 21, 15, data, 0}, NULL, 0, &out),
                    "cut short");
    assert_contains(picture_decode(&(dat_render_surface){1, 0, 0, 500, 15, data, 0}, NULL, 0, &out),
                    "format");
    assert_contains(
        picture_decode(&(dat_render_surface){1, 65536, 65536, 21, 15, data, 0}, NULL, 0, &out),
        "size");
}

// Each layer as type/mask/turns.
static void a_picture_is_stretched_smoothly_and_shrunk_to_its_average(void **state) {
    (void)state;
    picture stretched =
        picture_resized(&(picture){2, 1, (pixel[]){{0, 9, 0, 200}, {200, 9, 0, 0}}}, 4, 2);
    const pixel row[] = {{0, 9, 0, 200}, {50, 9, 0, 150}, {150, 9, 0, 50}, {200, 9, 0, 0}};
    assert_memory_equal(stretched.pixels, row, sizeof row);
    assert_memory_equal(stretched.pixels + 4, row, sizeof row);
    picture dot = picture_resized(&(picture){4, 4, (pixel[16]){{160, 0, 0, 0}}}, 1, 1);
    assert_int_equal(dot.pixels->r, 10);
    free(stretched.pixels);
    free(dot.pixels);
}

static void a_hole_takes_the_colour_beside_it(void **state) {
    (void)state;
    pixel leaf[3] = {{10, 200, 30, 255}};
    picture_color_holes(&(picture){3, 1, leaf});
    const pixel expected[3] = {{10, 200, 30, 255}, {10, 200, 30, 0}};
    assert_memory_equal(leaf, expected, sizeof leaf);
}

static void assert_layers(const uint8_t types[4], const uint8_t roads[4], const char *expected) {
    static const dat_mask corners[] = {{8, 1}, {8, 2}, {8, 3}, {8, 4}}, sides[] = {{9, 5}};
    static const dat_mask road_masks[] = {{9, 6}, {10, 7}, {8, 8}};
    dat_terrain_texture entries[33];
    for (uint32_t i = 0; i < 33; i++)
        entries[i] = (dat_terrain_texture){.terrain_type = i, .texture = 100 + i, .tiling = 2};
    dat_region region = {.corner_mask_count = 4,
                         .side_mask_count = 1,
                         .road_mask_count = 3,
                         .terrain_texture_count = 33,
                         .corner_masks = corners,
                         .side_masks = sides,
                         .road_masks = road_masks,
                         .terrain_textures = entries};
    land_textures textures;
    land_textures_init(&textures, &region);
    uint16_t words[4];
    for (int i = 0; i < 4; i++)
        words[i] = types[i] << 2 | roads[i];
    land_layer layers[MOST_LAND_LAYERS];
    land_cell_layers(&textures, words, layers);
    char text[100] = "";
    for (int i = 0; i < MOST_LAND_LAYERS && layers[i].tiling; i++)
        snprintf(text + strlen(text), 16, "%d/%d/%d ", layers[i].color, layers[i].mask,
                 layers[i].turns);
    assert_string_equal(text, expected);
}

static void a_cell_gets_its_base_overlays_and_roads(void **state) {
    (void)state;
    const uint8_t none[4] = {0}, mixed[4] = {1, 3, 3, 14};
    assert_layers(mixed, (uint8_t[]){1, 1, 0, 1}, "3/0/0 1/3/1 14/3/0 32/6/0 32/6/1 ");
    assert_layers(mixed, (uint8_t[]){1, 2, 3, 1}, "32/0/0 ");
    assert_layers((uint8_t[]){5, 5, 5, 5}, none, "5/0/0 ");
    assert_layers((uint8_t[]){5, 5, 2, 2}, none, "5/0/0 2/5/3 ");
    assert_layers((uint8_t[]){5, 2, 2, 5}, none, "5/0/0 2/5/2 ");
}

static void the_day_picks_its_weather_and_blends_its_keys(void **state) {
    (void)state;
    static const dat_sky_key keys[] = {
        {.begin = 0, .sun_heading = 90, .ambient_brightness = 0.1f, .fog_on = 1},
        {.begin = 0.5f, .sun_brightness = 0.8f, .sun_heading = 90, .ambient_brightness = 0.9f}};
    dat_day_group groups[20];
    for (int i = 0; i < 20; i++)
        groups[i] = (dat_day_group){.key_count = 2, .keys = keys};
    dat_region region = {.first_year = 10,
                         .days_per_year = 360,
                         .day_length = 100,
                         .day_group_count = 20,
                         .day_groups = groups};
    assert_ptr_equal(daylight_at(&region, 0).weather, &groups[16]);
    assert_near(daylight_at(&region, 0).level, 0.2, 1e-6);
    day_light evening = daylight_at(&region, 3824375);
    assert_ptr_equal(evening.weather, &groups[18]);
    assert_near(evening.level, 0.5, 1e-6);
    assert_near(evening.to_sun.x, 0.4, 1e-6);
    assert_false(evening.foggy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_plain_format_has_its_own_channels),
        cmocka_unit_test(low_indices_are_holes_only_in_a_clip_map),
        cmocka_unit_test(dxt_blocks_blend_their_two_colours_and_alphas),
        cmocka_unit_test(a_bad_image_says_what_is_wrong),
        cmocka_unit_test(a_picture_is_stretched_smoothly_and_shrunk_to_its_average),
        cmocka_unit_test(a_hole_takes_the_colour_beside_it),
        cmocka_unit_test(a_cell_gets_its_base_overlays_and_roads),
        cmocka_unit_test(the_day_picks_its_weather_and_blends_its_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
