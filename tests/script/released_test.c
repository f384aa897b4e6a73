// Files that release 0.1.0 wrote in the demo world. They must go on working as they are.
#include "support/rows.h"
#include "support/scripts.h"

#include <stdlib.h>

#define LEDGE "0xA9B40012 [61 33.3 95.21]"
#define COTTAGE "0xA9B4012A [59.7 108.6 94.03]"

static void its_routes_still_arrive(void **state) {
    (void)state;
    static const struct {
        const char *file, *goal;
        uint64_t ticks; // As the release took, or 0 for a file that is followed less blindly.
    } routes[] = {{"door-and-portal.txt", COTTAGE, 359},
                  {"door-and-portal.nav", COTTAGE, 0},
                  {"jump.txt", LEDGE, 295},
                  {"jump.nav", LEDGE, 0}};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        play p = play_open(stage_open(DEMO_DIR), "retail", NULL, (acd_player_options){0});
        acd_error error;
        assert_ok(play_file(&p, path_in(RELEASED_DIR, routes[i].file).text, &error), &error);
        assert_true(play_distance(&p, routes[i].goal) <= 0.3f);
        assert_true(routes[i].ticks == 0 || p.now.ticks == routes[i].ticks);
        play_close(&p);
    }
}

static void its_scene_opens_whole(void **state) {
    (void)state;
    char *text = text_of_file(RELEASED_DIR "/scene.json");
    play p = play_open(stage_open(DEMO_DIR), "retail", text, (acd_player_options){0});
    const acd_scene_item *gate = acd_scene_get(p.scene, 0), *door = acd_scene_get(p.scene, 1);
    assert_string_equal(gate->name, "Café gate");
    assert_int_equal(gate->object.setup, 0x02000005);
    assert_near(gate->object.scale, 1.25, 0);
    assert_int_equal(gate->destination.cell, 0x0143010B);
    assert_int_equal(door->motion_table, 0x09000002);
    assert_int_equal(door->object.position.cell, 0x0143010F);
    assert_null(acd_scene_get(p.scene, 2));
    free(text);
    play_close(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_routes_still_arrive),
        cmocka_unit_test(its_scene_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
