// A walk map agrees with the body that it is for.
#include "support/stage.h"

#include "route/pairs.h"
#include "worlds/pack.h"

#include <math.h>

#define CELLAR 0x01500000u
#define DEMO_DUNGEON 0x01430000u
#define ROUGH_DUNGEON 0x05930000u

static acd_error error;
static const acd_body_options HUMAN = {0};

typedef struct {
    stage stage;
    acd_walkmap *map;
    acd_walk_query *query;
} mapped;

static mapped mapped_on(stage s, acd_body_options body, uint32_t landblock) {
    mapped m = {s, .map = walkmap_of(s.world, &body, &landblock, 1)};
    assert_ok(acd_walk_query_create(s.world, &m.query, &error), &error);
    return m;
}

static void remap(mapped *m, acd_body_options body, uint32_t landblock) {
    acd_walkmap_free(m->map);
    m->map = walkmap_of(m->stage.world, &body, &landblock, 1);
}

static void mapped_close(mapped *m) {
    acd_walk_query_free(m->query);
    acd_walkmap_free(m->map);
    stage_close(&m->stage);
}

static bool reaches(mapped *m, acd_position from, acd_position to) {
    bool answer;
    assert_ok(acd_walk_reaches(m->query, m->map, &from, &to, &answer, &error), &error);
    return answer;
}

static acd_quick_route route_of(mapped *m, acd_position from, acd_position to) {
    acd_quick_route route;
    assert_ok(acd_walk_quick_route(m->query, m->map, &from, &to, &route, &error), &error);
    assert_false(route.proved);
    return route;
}

static void a_route_goes_round_by_the_ramp_to_the_floor_below(void **state) {
    (void)state;
    mapped m = mapped_on(stage_open(DEMO_DIR), HUMAN, DEMO_DUNGEON);
    acd_position rim = indoors_at(0x0143011E, 70, -36, 0.01f, 0);
    acd_position pit = stage_location(&m.stage, "dungeon_pit_bottom");
    acd_quick_route route = route_of(&m, rim, pit);
    assert_true(route.length > 100);
    assert_true(run_corners(m.stage.view, NULL, &rim, route.corners, route.corner_count));
    // A body that walks off edges takes the short way down, and the long way back.
    acd_body_options bold = {.state = ACD_STATE_WALKER & ~(uint32_t)ACD_STATE_EDGE_SLIDE};
    remap(&m, bold, DEMO_DUNGEON);
    route = route_of(&m, rim, pit);
    assert_true(route.length < 15);
    assert_true(run_corners(m.stage.view, &bold, &rim, route.corners, route.corner_count));
    assert_true(route_of(&m, pit, rim).length > 100);
    mapped_close(&m);
}

static void a_drop_is_one_way_and_a_doorway_has_a_size(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_landblock(w, CELLAR, 0);
    uint32_t hall = wb_room(w, v3(0, 0, 0), v3(12, 12, 8));
    uint32_t den = wb_room(w, v3(12.5f, 0, 0), v3(20, 12, 8));
    wb_doorway(w, hall, den, v3(12, 5, 0), v3(12.5f, 6.2f, 2.2f));
    wb_room_object(w, hall, wb_box_model(w, v3(0, 0, 0), v3(4, 4, 2.5f)), v3(1, 1, 0), 0);
    mapped m = mapped_on(stage_build(w, "walkmap_cellar"), HUMAN, CELLAR);
    acd_position top = indoors_at(hall, 3, 3, 2.5f, 0), ground = indoors_at(hall, 9, 9, 0, 0);
    acd_position inside = indoors_at(den, 17, 9, 0, 0);
    assert_true(reaches(&m, ground, inside));
    assert_false(reaches(&m, ground, top));
    assert_false(reaches(&m, top, ground));
    assert_int_equal(route_of(&m, ground, top).corner_count, 0);
    remap(&m, (acd_body_options){.state = ACD_STATE_GRAVITY}, CELLAR);
    assert_true(reaches(&m, top, inside));
    assert_false(reaches(&m, ground, top));
    remap(&m, (acd_body_options){.scale = 2}, CELLAR);
    assert_false(reaches(&m, ground, inside));
    remap(&m, (acd_body_options){.scale = 0.2f}, CELLAR);
    assert_true(reaches(&m, ground, inside));
    mapped_close(&m);
}

static void landblocks_are_joined_and_dropped(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    wb_box(w, v3(80, 180, WB_GROUND), v3(120, 181, WB_GROUND + 9));
    const uint32_t both[] = {WB_BLOCK + 0x10000, WB_BLOCK + 5, WB_BLOCK};
    acd_body_options giant = {.scale = 4};
    mapped m = mapped_on(stage_build(w, "walkmap_plain"), giant, WB_BLOCK);
    acd_position south = outdoors_at(100, 170, WB_GROUND, 0);
    acd_position north = outdoors_at(100, 210, WB_GROUND, 0);
    assert_false(reaches(&m, south, north));
    assert_ok(acd_walkmap_set_landblocks(m.map, both, 3, &error), &error);
    acd_quick_route route = route_of(&m, south, north);
    assert_in_range(route.length, 58, 68);
    assert_true(run_corners(m.stage.view, &giant, &south, route.corners, route.corner_count));
    assert_true(reaches(&m, north, south));
    assert_int_equal(acd_walkmap_set_landblocks(m.map, &(uint32_t){0x11110000}, 1, &error),
                     ACD_ERROR_NOT_FOUND);
    assert_true(reaches(&m, south, north));
    assert_ok(acd_walkmap_set_landblocks(m.map, both, 1, &error), &error);
    bool answer;
    assert_int_equal(acd_walk_reaches(m.query, m.map, &south, &north, &answer, &error),
                     ACD_ERROR_NOT_FOUND);
    assert_contains(error.message, "0xA9B4 is not in the walk map");
    north.origin.x = NAN;
    assert_int_equal(acd_walk_reaches(m.query, m.map, &north, &south, &answer, &error),
                     ACD_ERROR_ARGUMENT);
    mapped_close(&m);
}

static void random_places_are_near_reachable_and_spread(void **state) {
    (void)state;
    mapped m = mapped_on(stage_open(ROUGH_DIR "/sound"), HUMAN, ROUGH_DUNGEON);
    stage_human(&m.stage, "retail");
    acd_position from = main_ground(m.map), place;
    uint64_t seed = 1;
    int far = 0;
    for (int i = 0; i < 200; i++) {
        assert_ok(acd_walk_random_place(m.query, m.map, &from, 12, &seed, &place, &error), &error);
        float distance = v3_length(acd_position_offset(&from, &place));
        assert_true(distance > 0 && distance <= 12.01f);
        far += distance > 6;
        assert_true(reaches(&m, from, place));
        stage_place(&m.stage, place);
        assert_int_equal(m.stage.now.ground, ACD_GROUND_STANDING);
    }
    assert_in_range(far, 60, 180);
    mapped_close(&m);
}

static void reach_in_a_rough_dungeon_is_the_planners(void **state) {
    (void)state;
    mapped m = mapped_on(stage_open(ROUGH_DIR "/sound"), HUMAN, ROUGH_DUNGEON);
    trial_ground g = {m.stage.world, m.stage.view, .random = 1};
    int found = 0;
    for (int i = 0; i < 16; i++) {
        acd_position ends[2];
        draw_pair(&g, ROUGH_DUNGEON, 0, ends);
        acd_player *player = player_at(&g, &ends[0]);
        acd_route *route;
        acd_route_info info;
        acd_route_options walking = {.no_jumps = true};
        assert_ok(acd_route_create(player, &ends[1], &walking, &route, &error), &error);
        assert_ok(acd_route_search(route, 0, &error), &error);
        acd_route_get_info(route, &info);
        assert_int_equal(reaches(&m, ends[0], ends[1]), info.outcome == ACD_ROUTE_FOUND);
        found += info.outcome == ACD_ROUTE_FOUND;
        acd_route_free(route);
        acd_player_free(player);
    }
    assert_in_range(found, 3, 13);
    mapped_close(&m);
}

static void a_crooked_passage_between_two_squares_is_found(void **state) {
    (void)state;
    mapped m = mapped_on(stage_open(ROUGH_DIR "/sound"), HUMAN, 0x014B0000);
    acd_position north = indoors_at(0x014B0134, 172.75f, -108.25f, -23.37f, 0);
    acd_position south = indoors_at(0x014B013F, 176.25f, -114.25f, -20.76f, 0);
    assert_true(reaches(&m, north, south));
    assert_true(reaches(&m, south, north));
    // And a chaser works its way through.
    pack p = pack_new(m.stage.world, 1, 1, 0);
    assert_true(pack_add(&p, HUMAN, &north, (acd_chaser){m.map, ACD_CHASE_HOME, .home = south}));
    for (int tick = 0; tick < 30 * 30 && p.chasers[0].state != ACD_CHASER_ARRIVED; tick++)
        pack_tick(&p);
    assert_int_equal(p.chasers[0].state, ACD_CHASER_ARRIVED);
    pack_free(&p);
    mapped_close(&m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_route_goes_round_by_the_ramp_to_the_floor_below),
        cmocka_unit_test(a_drop_is_one_way_and_a_doorway_has_a_size),
        cmocka_unit_test(landblocks_are_joined_and_dropped),
        cmocka_unit_test(random_places_are_near_reachable_and_spread),
        cmocka_unit_test(reach_in_a_rough_dungeon_is_the_planners),
        cmocka_unit_test(a_crooked_passage_between_two_squares_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
