// Locations that name no room, or the wrong kind of cell, and goals where there is no ground.
#include "support/stage.h"

#include <stdio.h>
#include <string.h>

#define EAST_BLOCK 0xAAB40000u

static acd_error error;

// Of a point in WB_BLOCK's coordinates.
static acd_position at_coordinates(const stage *s, double x, double y) {
    char text[64];
    snprintf(text, sizeof text, "%.6fN, %.6fE", (0xB4 * 192 + y) / 240 - 101.95,
             (0xA9 * 192 + x) / 240 - 101.95);
    return stage_location(s, text);
}

static acd_route_info plan(const stage *s, acd_position from, acd_position to) {
    acd_player *player;
    acd_route *route;
    acd_route_info info;
    assert_ok(acd_player_create(s->world, NULL, &player, &error), &error);
    assert_ok(acd_player_place(player, &from, 0, &error), &error);
    assert_ok(acd_route_create(player, &to, NULL, &route, &error), &error);
    assert_ok(acd_route_search(route, 0, &error), &error);
    acd_route_get_info(route, &info);
    acd_route_free(route);
    acd_player_free(player);
    return info;
}

static void a_point_inside_a_building_means_the_room_there(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t level = wb_house(w, v3(60, 60, WB_GROUND), 0);
    uint32_t raised = wb_house(w, v3(108, 60, WB_GROUND + 1.2f), 30);
    wb_house(w, v3(156, 60, WB_GROUND + 4), 0); // There is room to stand under it.
    uint32_t on_border = wb_house(w, v3(191, 108, WB_GROUND), 0);
    wb_room(w, v3(10, 10, WB_GROUND), v3(20, 20, WB_GROUND + 5)); // A dungeon's.
    stage s = stage_build(w, "locate");

    assert_int_equal(at_coordinates(&s, 61, 62).cell, level);
    acd_position on_floor = at_coordinates(&s, 109, 61);
    assert_int_equal(on_floor.cell, raised);
    assert_near(on_floor.origin.z, WB_GROUND + 1.2, 0.001);
    assert_int_equal(at_coordinates(&s, 156, 60).cell, WB_BLOCK | 0x33);
    assert_int_equal(at_coordinates(&s, 66, 60).cell, WB_BLOCK | 0x13);
    assert_int_equal(at_coordinates(&s, 15, 15).cell, WB_BLOCK | 0x01);
    acd_position over_border = at_coordinates(&s, 193, 108);
    assert_int_equal(over_border.cell, on_border);
    assert_near(over_border.origin.x, 193, 0.001);

    assert_int_equal(stage_location(&s, "0xA9B40013 [61 62 20]").cell, level);
    assert_int_equal(stage_location(&s, "0xAAB40005 [1 108 20]").cell, on_border);
    assert_int_equal(stage_location(&s, "0xA9B40013 [61 62 23.5]").cell, WB_BLOCK | 0x13);
    acd_position written;
    assert_ok(acd_parse_location(s.view, "0xA9B40013 [61 62 20]", ACD_LOCATION_AS_WRITTEN, &written,
                                 &error),
              &error);
    assert_int_equal(written.cell, WB_BLOCK | 0x13);

    // By the door, which is on the far side.
    acd_route_info way_in = plan(&s, outdoors_at(60, 70, WB_GROUND, 0), written);
    assert_int_equal(way_in.outcome, ACD_ROUTE_FOUND);
    assert_true(way_in.length > 20);
    stage_close(&s);
}

static void a_scene_keeps_its_objects_cells_and_reads_ids_by_one_rule(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t room = wb_house(w, v3(60, 60, WB_GROUND), 0);
    const char *places = "{\"places\": {\"a\": {\"cell\": 21170003, \"pos\": [0, 0, 0]},"
                         "\"b\": {\"cell\": \"21170003\", \"pos\": [0, 0, 0]}}}";
    test_path folder = scratch_folder("locate_scene"), path = path_in(folder.text, "places.json");
    assert_ok(acd_write_file(path.text, places, strlen(places), &error), &error);
    stage s = stage_build(w, "locate_scene");
    assert_int_equal(stage_location(&s, "a").cell, 21170003);
    assert_int_equal(stage_location(&s, "b").cell, 21170003);

    const char *text = "{\"portals\": [{\"at\": \"0xA9B40013 [60 56.2 20]\", \"setup\": "
                       "\"33554433\", \"to\": \"0xA9B40013 [61 62 20]\"}]}";
    acd_scene *scene;
    path = path_in(folder.text, "portal.json");
    assert_ok(acd_write_file(path.text, text, strlen(text), &error), &error);
    assert_ok(acd_scene_read(s.world, path.text, &scene, &error), &error);
    const acd_scene_item *portal = acd_scene_get(scene, 0);
    assert_int_equal(portal->object.setup, WB_HUMAN);
    assert_int_equal(portal->object.position.cell, WB_BLOCK | 0x13);
    assert_int_equal(portal->destination.cell, room);
    acd_scene_free(scene);
    stage_close(&s);
}

static void open_sea_and_missing_data_are_named_as_the_reason_for_no_route(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, WB_GROUND);
    wb_landblock(w, EAST_BLOCK + 0x01000000, WB_GROUND);
    dat_landblock *sea = wb_landblock(w, EAST_BLOCK, WB_GROUND);
    for (int i = 0; i < DAT_VERTICES; i++)
        sea->terrain[i] = WB_WATER << 2;
    stage s = stage_build(w, "locate_sea");
    const struct {
        const char *goal, *reason;
    } cases[] = {{"0xAAB40025 [100 100 20]", "the goal is in open sea"},
                 {"0xA9B40025 [195 100 20]", "the goal is in open sea"},
                 {"0xA9B40025 [100 100 40]", "too high over the ground"},
                 {"0xABB40025 [100 100 20]", "open sea is in the way"},
                 {"0xA9B60025 [100 100 20]", "the data files have no land at the goal"},
                 {"0xA9B40100 [100 100 20]", "the data files lack the goal's room"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        acd_route_info info =
            plan(&s, outdoors_at(100, 100, WB_GROUND, 0), stage_location(&s, cases[i].goal));
        assert_int_equal(info.outcome, ACD_ROUTE_NO_ROUTE);
        assert_contains(info.reason, cases[i].reason);
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_inside_a_building_means_the_room_there),
        cmocka_unit_test(a_scene_keeps_its_objects_cells_and_reads_ids_by_one_rule),
        cmocka_unit_test(open_sea_and_missing_data_are_named_as_the_reason_for_no_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
