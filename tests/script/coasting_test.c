// `to` and `go` with a human who coasts as the retail one does.
#include "support/real_human.h"
#include "support/rows.h"
#include "support/scripts.h"

#include "format/loc.h"
#include "math/grid.h"

#include <string.h>

#define COTTAGE_DIR PUBLIC_DIR "/holtburg-cottage"

static const float RUN_RATES[] = {1, 1.458f, 2.96f, 4.5f};

static play real_human_in(const char *folder, float run_rate) {
    acd_player_options options = {.body.skills = &(acd_skills){.run_rate = run_rate}};
    return play_open(stage_open(folder), "retail", "{}", options);
}

static void add_line(buffer *script, const char *command, acd_position at) {
    buffer_format(script, "%s ", command);
    loc_write_exact(script, &at);
    buffer_text(script, "\n");
}

// Frees the script.
static void assert_rests_at(play *p, buffer *script, acd_position goal) {
    acd_error error;
    assert_ok(play_script(p, script->bytes, &error), &error);
    play_ticks(p, 60);
    vec3 way = position_offset(&p->now.body.position, &goal);
    if (v3_flat_length_sq(way) > 0.3f * 0.3f || fabsf(way.z) > 1)
        fail_msg("it rests %.2f m off after\n%s", (double)v3_length(way), script->bytes);
    buffer_free(script);
}

// The shortest are shorter than one tap of the key.
static void to_rests_at_its_goal_from_any_distance(void **state) {
    (void)state;
    test_path folder = with_real_human(DEMO_DIR, "coasting_demo");
    for (size_t rate = 0; rate < COUNT_OF(RUN_RATES); rate++) {
        play p = real_human_in(folder.text, RUN_RATES[rate]);
        for (int i = 0; i < 120; i++) {
            acd_position from = stage_location(&p.stage, "crossroads"), goal = from;
            goal.origin.y += 0.25f + 0.13f * (float)(i / 2 % 60);
            buffer script = {0};
            add_line(&script, "at", from);
            buffer_text(&script, i % 2 ? "press walk\n" : "");
            add_line(&script, "to", goal);
            assert_rests_at(&p, &script, goal);
        }
        play_close(&p);
    }
}

static uint64_t ticks_of(const char *folder, const char *script) {
    acd_error error;
    play p = real_human_in(folder, 1);
    assert_ok(play_script(&p, script, &error), &error);
    uint64_t ticks = p.now.ticks;
    play_close(&p);
    return ticks;
}

static void to_runs_through_a_point_that_leads_on(void **state) {
    (void)state;
    test_path folder = with_real_human(DEMO_DIR, "coasting_demo");
#define START "at 0xA9B40024 [97.5 90 94.01]\n"
#define MIDDLE "to 0xA9B40024 [97.5 95 94.01]\n"
#define END "to 0xA9B40025 [97.5 100 94.01]\n"
    uint64_t straight = ticks_of(folder.text, START END);
    assert_int_equal(ticks_of(folder.text, START MIDDLE "expect grounded\n" END), straight);
    assert_true(ticks_of(folder.text, START MIDDLE "wait 0\n" END) > straight + 5);
}

static size_t walk_routes(const char *original, const char *name) {
    test_path folder = with_real_human(original, name);
    arena memory = {0};
    json places = read_places(original, &memory);
    const json *routes = json_get(&places, "routes");
    size_t walked = 0;
    for (size_t rate = 0; rate < COUNT_OF(RUN_RATES); rate++) {
        play p = real_human_in(folder.text, RUN_RATES[rate]);
        for (const json *route = routes->items; route < routes->items + routes->count; route++) {
            if (strcmp(json_get(route, "outcome")->text, "arrives") != 0)
                continue;
            const json *points = json_get(route, "waypoints");
            acd_position end = position_of_json(&points->items[points->count - 1]);
            buffer script = {0};
            for (size_t i = 0; i < points->count; i++)
                add_line(&script, i ? "to" : "at", position_of_json(&points->items[i]));
            assert_rests_at(&p, &script, end);
            add_line(&script, "at", position_of_json(&points->items[0]));
            add_line(&script, "go", end);
            assert_rests_at(&p, &script, end);
            walked++;
        }
        play_close(&p);
    }
    arena_free(&memory);
    return walked / COUNT_OF(RUN_RATES);
}

static void the_demo_routes_arrive(void **state) {
    (void)state;
    assert_true(walk_routes(DEMO_DIR, "coasting_demo") > 50);
}

static void the_routes_of_the_real_cottage_arrive(void **state) {
    (void)state;
    if (!file_exists(COTTAGE_DIR "/places.json"))
        skip();
    assert_true(walk_routes(COTTAGE_DIR, "coasting_cottage") > 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(to_rests_at_its_goal_from_any_distance),
        cmocka_unit_test(to_runs_through_a_point_that_leads_on),
        cmocka_unit_test(the_demo_routes_arrive),
        cmocka_unit_test(the_routes_of_the_real_cottage_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
