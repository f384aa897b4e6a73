// Questions about the world, and its loading.
#include "geometry/terrain.h"
#include "support/rows.h"
#include "support/stage.h"

#include <string.h>

#define G WB_GROUND

// ---- The floor query

static acd_floor floor_below(const stage *s, acd_position at, float depth) {
    acd_floor found = {0};
    acd_status status = acd_find_floor(s->view, &at, 0.48f, depth, &found, NULL);
    assert_int_equal(status, found.surface == ACD_SURFACE_NONE ? ACD_ERROR_NOT_FOUND : ACD_OK);
    return found;
}

static void the_floor_is_the_nearest_walkable_surface_below_even_if_only_tangent(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_mesh steps = {0};
    wb_add_quad(&steps, v3(-2, -2, 3), v3(2, -2, 3), v3(2, 2, 3), v3(-2, 2, 3));
    wb_add_quad(&steps, v3(-2, -2, 6), v3(2, -2, 6), v3(2, 2, 6), v3(-2, 2, 6));
    uint32_t shelves = wb_model(w, &steps);
    wb_object(w, shelves, v3(100, 100, G), 30);
    stage s = stage_build(w, "world");
    static const struct {
        float z, depth, floor;
        int32_t polygon;
    } rows[] = {{9, 100, 6, 1}, {6, 0, 6, 1}, {7, 1, 6, 1}, {4, 100, 3, 0}, {1, 100, 0, -1}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        acd_floor f = floor_below(&s, outdoors_at(100, 100, G + rows[i].z, 0), rows[i].depth);
        assert_int_equal(f.surface, rows[i].polygon < 0 ? ACD_SURFACE_TERRAIN : ACD_SURFACE_OBJECT);
        assert_int_equal(f.model, rows[i].polygon < 0 ? 0 : shelves);
        assert_int_equal(f.polygon, rows[i].polygon);
        assert_near(f.rest.origin.z, G + rows[i].floor, 0.0002);
        assert_near(f.plane.normal.z, 1, 0.0001);
        assert_near(f.plane.d, -G - rows[i].floor, 0.0002);
    }
    assert_int_equal(floor_below(&s, outdoors_at(100, 100, G + 7, 0), 0.99f).surface, 0);
    stage_close(&s);
}

static void a_wall_and_a_steep_slope_are_no_floor(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(98, 50, G), v3(102, 51, G + 20));
    for (int x = 0; x <= 8; x++)
        wb_height(w, x, 5, G + 40);
    stage s = stage_build(w, "world");
    assert_int_equal(floor_below(&s, outdoors_at(100, 49.6f, G + 10, 0), 5).surface, 0);
    assert_int_equal(floor_below(&s, outdoors_at(100, 108, G + 30, 0), 50).surface, 0);
    acd_position at = outdoors_at(50, 50, G, 0);
    acd_floor found;
    assert_int_equal(acd_find_floor(s.view, &at, 0, 1, &found, NULL), ACD_ERROR_ARGUMENT);
    assert_int_equal(acd_find_floor(s.view, &at, 1, NAN, &found, NULL), ACD_ERROR_ARGUMENT);
    stage_close(&s);
}

static void indoors_the_floor_is_the_rooms_own_and_never_the_terrain(void **state) {
    (void)state;
    static const char *const places[] = {"cellar_cellar", "cellar_inside", "house_hall",
                                         "house_upstairs", "dungeon_entrance"};
    stage s = stage_open(DEMO_DIR);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const acd_position place = stage_location(&s, places[i]);
        acd_position above = place;
        above.origin.z += 1;
        acd_floor found = floor_below(&s, above, 50);
        assert_int_equal(found.surface, ACD_SURFACE_ROOM);
        assert_int_equal(found.rest.cell, place.cell);
        assert_true(found.polygon >= 0);
        assert_near(found.rest.origin.z, place.origin.z - 0.01f, 0.001);
    }
    stage_close(&s);
}

// ---- Openings

typedef struct {
    size_t count;
    acd_cell_portal items[4];
} portal_list;

static void keep_portal(void *user, const acd_cell_portal *portal) {
    portal_list *list = user;
    assert_in_range(list->count, 0, 3);
    list->items[list->count++] = *portal;
}

static void check_portal(const portal_list *list, uint32_t target, float x, float owner_x) {
    const acd_cell_portal *found = &list->items[list->items[0].target != target];
    assert_int_equal(found->target, target);
    assert_near(fabsf(found->plane.normal.x), 1, 0.0001);
    assert_near(plane_distance(found->plane, v3(x, 0, 0)), 0, 0.001);
    assert_int_equal(found->owner_side, plane_distance(found->plane, v3(owner_x, 60, G)) > 0);
}

static void a_portal_has_the_plane_of_its_corners_and_its_owners_side(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t room = wb_house(w, v3(60, 60, G), 90); // The doorway is from x = 55.5 to 56.
    stage s = stage_build(w, "world");
    portal_list inner = {0}, doorway = {0};
    assert_int_equal(acd_list_cell_portals(s.view, room, keep_portal, &inner, NULL), ACD_OK);
    assert_int_equal(acd_list_cell_portals(s.view, room + 1, keep_portal, &doorway, NULL), ACD_OK);
    assert_true(inner.count == 1 && inner.items[0].owner == room && doorway.count == 2);
    check_portal(&inner, room + 1, 56, 60);
    check_portal(&doorway, room, 56, 55.75f);
    check_portal(&doorway, 0, 55.5f, 55.75f);
    assert_int_equal(acd_list_cell_portals(s.view, room + 2, keep_portal, &inner, NULL),
                     ACD_ERROR_NOT_FOUND);
    stage_close(&s);
}

// ---- Scenery

typedef struct {
    int count;
    acd_scenery last;
} scenery_count;

static void count_scenery(void *user, const acd_scenery *object) {
    scenery_count *seen = user;
    seen->count++;
    seen->last = *object;
}

// Gives the vertex at (96, 96) one tree, turned about it by a quarter that its hash picks.
static scenery_count grow(world_builder *w, dat_scene_object tree, bool road) {
    tree.model = wb_cylinder_model(w, 0.5f, 5);
    wb_terrain(w, 4, 4, WB_GRASS, road, wb_scene(w, &tree, 1));
    stage s = stage_build(w, "world");
    scenery_count seen = {0};
    assert_int_equal(
        acd_list_scenery_under(s.world, &(acd_rules){0}, WB_BLOCK, count_scenery, &seen, NULL),
        ACD_OK);
    stage_close(&s);
    return seen;
}

static void a_road_vertex_keeps_scenery_off_the_road_but_not_from_beside_it(void **state) {
    (void)state;
    assert_int_equal(grow(wb_new_plain(), wb_scene_object(0, 2, 2), false).count, 1);
    assert_int_equal(grow(wb_new_plain(), wb_scene_object(0, 2, 2), true).count, 0);
    assert_int_equal(grow(wb_new_plain(), wb_scene_object(0, 3, 3), true).count, 1);
}

static void a_road_between_opposite_corners_is_a_band_along_that_diagonal(void **state) {
    (void)state;
    const terrain_cell rising = {.road = 1 << CORNER_SW | 1 << CORNER_NE};
    const terrain_cell falling = {.road = 1 << CORNER_SE | 1 << CORNER_NW};
    assert_true(terrain_is_road(&rising, 4, 8.9f) && !terrain_is_road(&rising, 4, 9));
    assert_true(terrain_is_road(&falling, 4, 15.1f) && !terrain_is_road(&falling, 4, 15));
    assert_true(terrain_is_road(&falling, 20, 8.9f) && !terrain_is_road(&falling, 20, 9));
}

static void nothing_grows_in_a_buildings_cell_or_on_a_slope_that_forbids_it(void **state) {
    (void)state;
    const acd_vec3 at = grow(wb_new_plain(), wb_scene_object(0, 2, 2), false).last.position.origin;
    world_builder *w = wb_new_plain();
    wb_house(w, v3(96 + (at.x - 96) * 8, 96 + (at.y - 96) * 8, G), 0);
    assert_int_equal(grow(w, wb_scene_object(0, 2, 2), false).count, 0);
    dat_scene_object on_slopes = wb_scene_object(0, 2, 2);
    on_slopes.max_slope = 0.99f;
    assert_int_equal(grow(wb_new_plain(), on_slopes, false).count, 0);
    w = wb_new_plain();
    wb_height(w, 4, 4, G + 10);
    assert_int_equal(grow(w, on_slopes, false).count, 1);
}

static void under_ace_a_tilted_base_leans_about_the_worlds_y_axis(void **state) {
    (void)state;
    dat_scene_object leaning = wb_scene_object(0, 2, 2);
    leaning.base.rotation = (quat){cosf(0.1f), sinf(0.1f), 0, 0};
    leaning.max_rotation = 360;
    vec3 up = quat_axes(grow(wb_new_plain(), leaning, false).last.position.rotation).z;
    assert_near(up.x / up.z, sin(0.2), 0.0001);
    assert_near(up.y, 0, 0.0001);
}

// ---- Locations

static void every_form_of_a_location_finds_its_cell(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t cell;
    } rows[] = {{" Crossroads ", 0xA9B40024},
                {"42.1N, 33.6E", 0xA9B40019},
                {"@teleloc 0xA9B40001 [200 10 94]", 0xAAB40001},
                {"A9B40100 108.4 83.7 91.03", 0xA9B4010A}, // A stale room id.
                {"0xA9B40FFF [108.4 83.7 91.03] 1 0 0 0", 0xA9B4010A}};
    stage s = stage_open(DEMO_DIR);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(stage_location(&s, rows[i].text).cell, rows[i].cell);
    assert_near(stage_location(&s, "42.44N, 33.66E").origin.z, 94, 0.0001);
    assert_int_equal(stage_location(&s, "42.5015N, 33.5900E").cell, 0xA9B40100); // The cottage.
    acd_error error;
    acd_position at;
    assert_int_equal(acd_parse_location(s.view, "crosroads", 0, &at, &error), ACD_ERROR_FORMAT);
    assert_contains(error.message, "did you mean crossroads");
    assert_int_equal(acd_parse_location(s.view, "0N, 0E", 0, &at, &error), ACD_ERROR_NOT_FOUND);
    stage_close(&s);
}

// ---- Loading

static void count_line(void *user, const char *line) {
    assert_contains(line, "0x");
    ++*(int *)user;
}

static void a_damaged_record_is_reported_once_and_takes_nothing_else_with_it(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t broken = wb_box_model(w, v3(-1, -1, 0), v3(1, 1, 3));
    wb_object(w, broken, v3(100, 100, G), 0);
    wb_object(w, broken, v3(150, 100, G), 0);
    wb_box(w, v3(98, 105, G), v3(102, 106, G + 3));
    wb_portal_record(w, broken, &broken, sizeof broken);
    wb_cell_record(w, 0xAAB4FFFF, "\xFF\xFF\xB4\xAA", 4);
    test_path folder = scratch_folder("world");
    wb_save(w, folder.text);
    int warnings = 0;
    stage s =
        stage_open_with(folder.text, &(acd_world_options){count_line, &warnings, .budget_kb = 1});
    stage_human(&s, "retail");
    stage_place(&s, outdoors_at(100, 97, G, 0));
    stage_step(&s, RUN, 90);
    assert_near(s.now.position.origin.y, 104.45, 0.07);
    assert_int_equal(warnings, 2);
    stage_close(&s);
}

// A seeded wander from every place, in either order, summed up for each place.
static void wander_everywhere(const acd_world_options *options, bool backwards, uint32_t *sums) {
    stage s = stage_open_with(DEMO_DIR, options);
    for (uint32_t n = 0; n < 61; n++) {
        uint32_t place = backwards ? 60 - n : n, seed = place;
        stage_human(&s, place % 2 ? "ace" : "retail");
        stage_place(&s, stage_location(&s, acd_world_place_name(s.world, place)));
        sums[place] = 0;
        for (int leg = 0; leg < 12; leg++) {
            seed = seed * 1664525u + 1013904223u;
            stage_step(
                &s, (acd_input){1, .run = true, .face = true, .heading = (float)(seed >> 23)}, 40);
            uint32_t words[sizeof s.now / 4];
            memcpy(words, &s.now, sizeof words);
            for (size_t i = 0; i < COUNT_OF(words); i++)
                sums[place] = sums[place] * 31 + words[i];
        }
    }
    stage_close(&s);
}

static void results_depend_neither_on_the_order_of_loading_nor_on_the_budget(void **state) {
    (void)state;
    uint32_t expected[61], got[61];
    wander_everywhere(NULL, false, expected);
    wander_everywhere(NULL, true, got);
    assert_memory_equal(got, expected, sizeof got);
    wander_everywhere(&(acd_world_options){.budget_kb = 1, .background_loading = true}, true, got);
    assert_memory_equal(got, expected, sizeof got);
}

static void landblocks_load_when_needed_and_are_dropped_under_the_budget(void **state) {
    (void)state;
    acd_world_usage usage[2];
    for (int tight = 0; tight < 2; tight++) {
        stage s = stage_open_with(DEMO_DIR, &(acd_world_options){.budget_kb = (uint32_t)tight});
        acd_world_get_usage(s.world, &usage[tight]);
        assert_int_equal(usage[tight].loads, 0);
        stage_human(&s, "retail");
        for (int trip = 0; trip < 4; trip++)
            stage_place(&s, stage_location(&s, trip % 2 ? "dungeon_entrance" : "crossroads"));
        acd_world_get_usage(s.world, &usage[tight]);
        stage_close(&s);
    }
    assert_int_equal(usage[0].loads, 10);
    assert_in_range(usage[1].loads, 18, 20);
    assert_true(usage[1].landblock_bytes < usage[0].landblock_bytes / 2);
}

static void a_bad_places_file_names_its_line(void **state) {
    (void)state;
    test_path folder = scratch_folder("bad_places");
    wb_save(wb_new_plain(), folder.text);
    write_text(path_in(folder.text, "places.json").text,
               "{\"places\": {\n\"home\": {\"cell\": \"0xA9B40001\", \"pos\": [1, 2]}}}");
    acd_error error;
    acd_world *world;
    assert_int_equal(acd_world_open(folder.text, NULL, &world, &error), ACD_ERROR_FORMAT);
    assert_contains(error.message, "places.json:2: the place \"home\": it needs a \"pos\"");
    assert_null(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_floor_is_the_nearest_walkable_surface_below_even_if_only_tangent),
        cmocka_unit_test(a_wall_and_a_steep_slope_are_no_floor),
        cmocka_unit_test(indoors_the_floor_is_the_rooms_own_and_never_the_terrain),
        cmocka_unit_test(a_portal_has_the_plane_of_its_corners_and_its_owners_side),
        cmocka_unit_test(a_road_vertex_keeps_scenery_off_the_road_but_not_from_beside_it),
        cmocka_unit_test(a_road_between_opposite_corners_is_a_band_along_that_diagonal),
        cmocka_unit_test(nothing_grows_in_a_buildings_cell_or_on_a_slope_that_forbids_it),
        cmocka_unit_test(under_ace_a_tilted_base_leans_about_the_worlds_y_axis),
        cmocka_unit_test(every_form_of_a_location_finds_its_cell),
        cmocka_unit_test(a_damaged_record_is_reported_once_and_takes_nothing_else_with_it),
        cmocka_unit_test(results_depend_neither_on_the_order_of_loading_nor_on_the_budget),
        cmocka_unit_test(landblocks_load_when_needed_and_are_dropped_under_the_budget),
        cmocka_unit_test(a_bad_places_file_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
