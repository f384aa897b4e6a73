// Maps through the public interface, on the demo world.
#include "support/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOWN 0xA9B40000u
#define DUNGEON 0x01430000u

static uint32_t color_at(const acd_map_viewport *view, const acd_position *position) {
    acd_pixel at = acd_map_pixel(view, position);
    const uint8_t *p = view->picture.pixels + 3 * ((int)at.y * view->picture.width + (int)at.x);
    return (uint32_t)(p[0] << 16 | p[1] << 8 | p[2]);
}

static acd_map_viewport draw_floor_of(const acd_map *map, const acd_position *position) {
    acd_map_viewport view;
    acd_error error;
    assert_ok(acd_map_fit(map, acd_map_find_floor(map, position), 400, &view, &error), &error);
    assert_int_equal(acd_map_draw(map, &view, NULL), ACD_ERROR_ARGUMENT); // No pixels yet.
    view.picture.pixels = malloc((size_t)(view.picture.width * view.picture.height) * 3);
    assert_ok(acd_map_draw(map, &view, &error), &error);
    return view;
}

static void landblocks_come_in_any_order_and_the_map_outlives_the_world(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_position inside = stage_location(&s, "cottage_inside"),
                 below = stage_location(&s, "dungeon_entrance");
    acd_map *map;
    acd_error error;
    assert_ok(
        acd_map_create(s.world, (uint32_t[]){TOWN, DUNGEON, inside.cell}, 3, NULL, &map, &error),
        &error);
    stage_close(&s);
    const acd_map_floor *ground = acd_map_get_floor(map, (size_t)acd_map_find_floor(map, &inside));
    assert_true(ground->ground && ground->landblock == TOWN && ground->landblock_count == 1);
    assert_true(acd_map_get_floor(map, (size_t)acd_map_find_floor(map, &below))->dungeon);
    acd_map_viewport view = draw_floor_of(map, &inside);
    assert_int_equal(color_at(&view, &inside), ACD_COLOR_FLOOR);
    free(view.picture.pixels);
    assert_int_equal(acd_map_fit(map, -1, 0, &view, NULL), ACD_ERROR_ARGUMENT);
    acd_map_free(map);
}

static void a_route_is_drawn_on_its_own_floor(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_position from = stage_location(&s, "cottage_outside"),
                 to = stage_location(&s, "cottage_inside");
    acd_player *player;
    acd_route *route;
    acd_map_path *path;
    acd_map *map;
    acd_error error;
    assert_ok(acd_player_create(s.world, NULL, &player, &error), &error);
    assert_ok(acd_player_place(player, &from, 0, &error), &error);
    assert_ok(acd_route_create(player, &to, NULL, &route, &error), &error);
    assert_ok(acd_route_search(route, 0, &error), &error);
    assert_ok(acd_map_path_create(&path, &error), &error);
    assert_ok(acd_map_path_add_route(path, route, &error), &error);
    assert_ok(acd_map_create(s.world, &to.cell, 1, &(acd_map_options){.around = &to}, &map, &error),
              &error);
    acd_map_viewport view = draw_floor_of(map, &to);
    assert_true(acd_map_draw_path(map, &view, path, NULL));
    acd_position halfway = from;
    halfway.origin.x = (from.origin.x + to.origin.x) / 2;
    halfway.origin.y = (from.origin.y + to.origin.y) / 2;
    assert_int_equal(color_at(&view, &halfway), ACD_COLOR_PATH);
    view.floor++;
    assert_false(acd_map_draw_path(map, &view, path, NULL));
    free(view.picture.pixels);
    acd_map_free(map);
    acd_map_path_free(path);
    acd_route_free(route);
    acd_player_free(player);
    stage_close(&s);
}

static void shapes_stay_inside_a_part_of_a_picture(void **state) {
    (void)state;
    uint8_t pixels[4][4][3] = {0};
    acd_picture middle = {pixels[1][1], 2, 2, .stride = sizeof pixels[0]};
    acd_draw_box(&middle, (acd_pixel_box){-9, -9, 9, 9}, 0x101010, 1);
    acd_draw_line(&middle, (acd_pixel){NAN, -1e30f}, (acd_pixel){INFINITY, 1}, NULL);
    acd_draw_mark(&middle, (acd_pixel){1, 1}, &(acd_pen){.color = 0x7F7F7F});
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            assert_int_equal(pixels[y][x][0], x % 3 && y % 3 ? 0x7F : 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(landblocks_come_in_any_order_and_the_map_outlives_the_world),
        cmocka_unit_test(a_route_is_drawn_on_its_own_floor),
        cmocka_unit_test(shapes_stay_inside_a_part_of_a_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
