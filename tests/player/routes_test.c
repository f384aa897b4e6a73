// The named routes and places, under ACE's rules.
#include "support/rows.h"
#include "support/stage.h"

#include <string.h>

#define COTTAGE_DIR PUBLIC_DIR "/holtburg-cottage"

typedef struct {
    acd_input keys;
    float run_rate;
} gait;

// 3.12, 4 and 7.5 m/s.
static const gait GAITS[] = {
    {{.forward = 1}, 1}, {{.forward = 1, .run = true}, 1}, {{.forward = 1, .run = true}, 1.875f}};

static float on_map(acd_vec3 way) {
    return sqrtf(way.x * way.x + way.y * way.y);
}

// Gives up after a second without getting nearer.
static bool reach(stage *s, acd_input keys, const acd_position *goal) {
    float nearest = INFINITY;
    for (int idle = 0; idle < 30; idle++) {
        acd_vec3 way = acd_position_offset(&s->now.position, goal);
        if (on_map(way) <= 0.15f)
            return fabsf(way.z) <= 1;
        if (on_map(way) < nearest - 0.01f) {
            nearest = on_map(way);
            idle = 0;
        }
        keys.face = true;
        keys.heading = acd_heading_of_direction(way);
        stage_step(s, keys, 1);
    }
    return false;
}

static bool slides_past(stage *s, acd_input keys, const acd_position *goal) {
    acd_vec3 whole = acd_position_offset(&s->now.position, goal);
    keys.face = true;
    keys.heading = acd_heading_of_direction(whole);
    while (s->ticks < 600) {
        stage_step(s, keys, 1);
        acd_vec3 left = acd_position_offset(&s->now.position, goal);
        if (left.x * whole.x + left.y * whole.y <= 0)
            return s->flags & ACD_STEP_OBSTRUCTED;
    }
    return false;
}

static bool ends_as_it_says(stage *s, const json *route, const gait *how) {
    const char *outcome = json_get(route, "outcome")->text;
    const json *points = json_get(route, "waypoints");
    stage_body(s, "ace", (acd_body_options){.skills = &(acd_skills){.run_rate = how->run_rate}});
    stage_place(s, position_of_json(&points->items[0]));
    for (size_t i = 1; i + 1 < points->count; i++) {
        acd_position next = position_of_json(&points->items[i]);
        if (!reach(s, how->keys, &next))
            return false;
    }
    acd_position end = position_of_json(&points->items[points->count - 1]);
    if (strcmp(outcome, "slides") == 0)
        return slides_past(s, how->keys, &end);
    bool arrived = reach(s, how->keys, &end);
    if (strcmp(outcome, "arrives") == 0)
        return arrived && s->airborne_ticks == 0;
    if (strcmp(outcome, "held") == 0)
        return !arrived && s->airborne_ticks == 0 && s->now.position.origin.z > end.origin.z;
    return strcmp(outcome, "varies") == 0 || !arrived;
}

static size_t walk_all(const char *folder) {
    arena memory = {0};
    json places = read_places(folder, &memory);
    const json *routes = json_get(&places, "routes");
    stage s = stage_open(folder);
    size_t wrong = 0, count = routes->count;
    for (const json *route = routes->items; route < routes->items + count; route++)
        for (size_t g = 0; g < 3 && !json_get(route, "ace_differs"); g++)
            if (!ends_as_it_says(&s, route, &GAITS[g])) {
                print_error("%s does not end as it says at gait %zu\n", route->key, g);
                wrong++;
            }
    stage_close(&s);
    arena_free(&memory);
    assert_int_equal(wrong, 0);
    return count;
}

static void every_route_ends_as_it_says(void **state) {
    (void)state;
    assert_true(walk_all(DEMO_DIR) > 100);
}

static void every_route_of_the_real_cottage_ends_as_it_says(void **state) {
    (void)state;
    if (!file_exists(COTTAGE_DIR))
        skip();
    assert_int_equal(walk_all(COTTAGE_DIR), 21);
}

static void a_standing_body_never_moves(void **state) {
    (void)state;
    static const char *const places[] = {"crossroads", "four_corners", "house_upstairs",
                                         "cellar_cellar"};
    stage s = stage_open(DEMO_DIR);
    for (size_t i = 0; i < 8; i++) {
        stage_human(&s, i % 2 ? "ace" : "retail");
        stage_place(&s, stage_location(&s, places[i / 2]));
        const acd_body_state first = s.now;
        while (s.ticks < 10000) {
            stage_step(&s, IDLE, 1);
            assert_int_equal(s.now.position.cell, first.position.cell);
            assert_memory_equal(&s.now.position.origin, &first.position.origin, sizeof(acd_vec3));
        }
        assert_memory_equal(&s.now.contact, &first.contact, sizeof(acd_plane));
        assert_int_equal(s.flags, 0);
        assert_int_equal(s.airborne_ticks, 0);
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_ends_as_it_says),
        cmocka_unit_test(every_route_of_the_real_cottage_ends_as_it_says),
        cmocka_unit_test(a_standing_body_never_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
