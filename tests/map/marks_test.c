// A scene's marks, journeys, VTank's routes and the world's map, on the demo world's quest.
#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

#define TOWN 0xA9B40000u
#define DUNGEON 0x01430000u

typedef struct {
    acd_map_mark marks[256];
    size_t count;
} mark_list;

static void keep_mark(void *user, const acd_map_mark *mark) {
    mark_list *list = user;
    assert_true(list->count < 256);
    list->marks[list->count++] = *mark;
}

static size_t count_kind(const mark_list *list, acd_mark_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->marks[i].kind == kind)
            count++;
    return count;
}

static const acd_map_mark *find_mark(const mark_list *list, acd_mark_kind kind, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (list->marks[i].kind == kind && strstr(list->marks[i].text, text))
            return &list->marks[i];
    fail_msg("no %s has the text %s", acd_mark_get_look(kind)->name, text);
    return NULL;
}

static acd_scene *read_quest(const stage *s) {
    acd_scene *scene;
    acd_error error;
    assert_ok(acd_scene_read(s->world, DEMO_DIR "/quest.sql", &scene, &error), &error);
    return scene;
}

static acd_map *map_of(const stage *s, const uint32_t *landblocks, size_t count) {
    acd_map *map;
    acd_error error;
    assert_ok(acd_map_create(s->world, landblocks, count, NULL, &map, &error), &error);
    return map;
}

static void objects_are_marked_by_their_kinds(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_scene *scene = read_quest(&s);
    acd_map *map = map_of(&s, (uint32_t[]){DUNGEON}, 1);
    mark_list list = {0};
    assert_int_equal(acd_map_list_marks(map, scene, keep_mark, &list, NULL), ACD_OK);
    assert_false(find_mark(&list, ACD_MARK_PORTAL, "Surface")->hidden);
    assert_true(find_mark(&list, ACD_MARK_PORTAL, "Trap")->hidden);
    find_mark(&list, ACD_MARK_USED_PORTAL, "Mirror");
    find_mark(&list, ACD_MARK_LOCKED_DOOR, "Iron Door");
    find_mark(&list, ACD_MARK_PERSON, "Vault Keeper");
    const acd_scene_entry *lever =
        acd_scene_get_entry(scene, find_mark(&list, ACD_MARK_LEVER, "Lever")->id - 1);
    assert_int_equal(lever->activates[0], find_mark(&list, ACD_MARK_REMOTE_DOOR, "Gate")->id);
    const acd_map_mark *fire = find_mark(&list, ACD_MARK_HOTSPOT, "Fire");
    assert_true(fire->round && fire->max.x > 0.3f && fire->max.x < 2 && fire->min.x < -0.3f);
    assert_int_equal(count_kind(&list, ACD_MARK_LIFESTONE), 0); // It is in the town.
    acd_map_free(map);
    acd_scene_free(scene);
    stage_close(&s);
}

static acd_map_path *journey_to_keeper(stage *s, const acd_scene *scene) {
    acd_position from = stage_location(s, "crossroads"), to;
    acd_traveller *traveller;
    acd_player *player;
    acd_route *route;
    acd_map_path *path;
    acd_error error;
    assert_ok(acd_scene_parse_location(scene, s->view, "Vault Keeper", 0, &to, &error), &error);
    assert_ok(acd_traveller_create(&traveller, &error), &error);
    acd_traveller_set_level(traveller, 5);
    assert_ok(acd_traveller_add_key(traveller, "vaultkey", &error), &error);
    acd_player_options options = {.scene = scene, .traveller = traveller};
    assert_ok(acd_player_create(s->world, &options, &player, &error), &error);
    assert_ok(acd_player_place(player, &from, 0, &error), &error);
    assert_ok(acd_route_create(player, &to, NULL, &route, &error), &error);
    assert_ok(acd_route_search(route, 0, &error), &error);
    assert_ok(acd_map_path_create(&path, &error), &error);
    assert_ok(acd_map_path_add_route(path, route, &error), &error);
    acd_route_free(route);
    acd_player_free(player);
    acd_traveller_free(traveller);
    return path;
}

static void a_journey_has_its_floors_and_on_the_world_a_stop(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_scene *scene = read_quest(&s);
    acd_map_path *path = journey_to_keeper(&s, scene);
    acd_map *map = map_of(&s, (uint32_t[]){DUNGEON, TOWN}, 2);
    assert_int_equal(acd_map_crop(map, (const acd_map_path *[]){path}, 1, NULL), ACD_OK);
    assert_true(acd_map_get_floor(map, 0)->ground);
    assert_null(acd_map_get_floor(map, 3));
    mark_list list = {0};
    acd_map_path_list_marks(path, map, keep_mark, &list);
    const int32_t floors[] = {0, 1, 1, 2}; // The portal, the door, the lever and the keeper.
    assert_int_equal(list.count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(list.marks[i].number, i + 1);
        assert_int_equal(acd_map_find_floor(map, &list.marks[i].position), floors[i]);
    }
    acd_map_free(map);

    assert_int_equal(acd_map_create_world(s.world, scene, NULL, &map, NULL), ACD_OK);
    list.count = 0;
    acd_map_path_list_marks(path, map, keep_mark, &list);
    const acd_map_mark *stop = find_mark(&list, ACD_MARK_DUNGEON, "Old Vault");
    assert_int_equal(acd_map_find_floor(map, &stop->position), 0);
    assert_memory_equal(&find_mark(&list, ACD_MARK_STEP, "Lever")->position, &stop->position,
                        sizeof stop->position);
    acd_map_free(map);
    acd_map_path_free(path);
    acd_scene_free(scene);
    stage_close(&s);
}

// The red, green and blue of the world's map at a place.
static void sample(const acd_map *map, const acd_position *at, uint8_t color[3]) {
    acd_map_viewport view = {{NULL, 1, 1}, *at, .scale = 1};
    view.picture.pixels = color;
    assert_int_equal(acd_map_draw(map, &view, NULL), ACD_OK);
}

static void the_world_is_drawn_without_loading_a_landblock(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_position town = stage_location(&s, "crossroads"),
                 sea = stage_location(&s, "0xC7A90005 [18 100 0]"),
                 below = stage_location(&s, "dungeon_hall");
    acd_scene *scene = read_quest(&s);
    acd_world_usage before, after;
    acd_world_get_usage(s.world, &before);
    acd_map *map;
    mark_list list = {0};
    assert_int_equal(acd_map_create_world(s.world, scene, NULL, &map, NULL), ACD_OK);
    assert_int_equal(acd_map_list_marks(map, scene, keep_mark, &list, NULL), ACD_OK);
    acd_world_get_usage(s.world, &after);
    assert_int_equal(after.loads, before.loads);
    assert_int_equal(list.count, 1);
    find_mark(&list, ACD_MARK_LIMITED_PORTAL, "Old Vault");
    assert_int_equal(acd_map_find_floor(map, &below), -1);
    uint8_t color[3];
    sample(map, &town, color);
    assert_true(color[1] > color[2]);
    sample(map, &sea, color);
    assert_true(color[2] > color[1]);
    acd_map_free(map);

    assert_int_equal(acd_map_create_world(NULL, scene, NULL, &map, NULL), ACD_OK);
    sample(map, &town, color);
    assert_int_equal(color[0] << 16 | color[1] << 8 | color[2], ACD_COLOR_PAPER);
    assert_int_equal(acd_map_find_floor(map, &below), -1);
    acd_map_free(map);
    acd_scene_free(scene);
    stage_close(&s);
}

static void a_vtank_route_has_nodes_and_verdicts(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    // Through a wall, and then to a point in the air.
    acd_position stops[] = {stage_location(&s, "cottage_outside"),
                            stage_location(&s, "0xA9B4001D [81.6 118 94]"),
                            stage_location(&s, "crossroads")};
    stops[2].origin.z += 30;
    acd_nav_node nodes[3];
    for (int i = 0; i < 3; i++)
        nodes[i] = (acd_nav_node){.at = acd_map_point_of(&stops[i])};
    acd_map_path *path;
    acd_error error;
    assert_ok(acd_map_path_create(&path, &error), &error);
    acd_nav nav = {ACD_NAV_ONCE, .count = 3, .nodes = nodes};
    assert_ok(acd_map_path_add_nav(path, s.world, &nav, NULL, &error), &error);
    acd_map *map = map_of(&s, (uint32_t[]){TOWN}, 1);
    mark_list list = {0};
    acd_map_path_list_marks(path, map, keep_mark, &list);
    assert_int_equal(count_kind(&list, ACD_MARK_NODE), 3);
    assert_int_equal(find_mark(&list, ACD_MARK_MENDED_LEG, "from node 1 to 2")->number, 2);
    assert_int_equal(find_mark(&list, ACD_MARK_FAILED_LEG, "from node 2 to 3")->number, 3);
    acd_map_free(map);
    acd_map_path_free(path);
    stage_close(&s);
}

static void a_pixel_leads_back_to_its_place(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_map *map = map_of(&s, (uint32_t[]){0xA8B40000, TOWN, DUNGEON}, 3);
    static const char *const places[] = {"crossroads", "cottage_inside", "house_upstairs",
                                         "dungeon_hall", "dungeon_pit_bottom"};
    acd_map_viewport viewport;
    acd_position place, found;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_ok(acd_parse_location(s.view, places[i], 0, &place, NULL), NULL);
        assert_ok(acd_map_fit(map, acd_map_find_floor(map, &place), 0, &viewport, NULL), NULL);
        assert_true(acd_map_locate(map, &viewport, acd_map_pixel(&viewport, &place), &found));
        assert_int_equal(id_is_room(found.cell), id_is_room(place.cell));
        assert_int_equal(block_of(found.cell), block_of(place.cell));
        assert_near(v3_length(position_offset(&found, &place)), 0, 0.03);
    }
    assert_false(acd_map_locate(map, &viewport, (acd_pixel){1, 1}, &found));
    acd_map_free(map);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_are_marked_by_their_kinds),
        cmocka_unit_test(a_journey_has_its_floors_and_on_the_world_a_stop),
        cmocka_unit_test(the_world_is_drawn_without_loading_a_landblock),
        cmocka_unit_test(a_vtank_route_has_nodes_and_verdicts),
        cmocka_unit_test(a_pixel_leads_back_to_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
