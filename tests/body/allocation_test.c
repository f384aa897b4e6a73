// The linker sends the library's allocations here, to be counted.
#include "support/stage.h"
#include "worlds/pack.h"

static long allocations;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    allocations++;
    return __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static void a_step_allocates_nothing(void **state) {
    (void)state;
    static const char *const places[] = {"cottage_outside", "cellar_stair_top", "house_balcony",
                                         "dungeon_entrance"};
    stage s = stage_open(DEMO_DIR);
    stage_put(&s, (acd_object){1, 0x02000004, ACD_STATE_HAS_MESH | ACD_STATE_ETHEREAL,
                               ACD_KIND_THING, .position = stage_location(&s, "cottage_doorway")});
    assert_true(allocations > 0);
    for (size_t i = 0; i < 2 * COUNT_OF(places); i++) {
        stage_body(&s, i % 2 ? "ace" : "retail", (acd_body_options){.motion_table = 0x09000003});
        stage_place(&s, stage_location(&s, places[i / 2]));
        const long before = allocations;
        stage_step(&s, RUN, 60);
        for (int leg = 0; leg < 30; leg++)
            stage_step(&s, (acd_input){1, (int8_t)(leg % 3 - 1), 1, leg % 2, .jump = leg % 5 == 0},
                       20);
        assert_true(s.flags & ACD_STEP_OBSTRUCTED && s.flags & ACD_STEP_LANDED);
        assert_int_equal(allocations, before);
    }
    stage_close(&s);
}

static void a_query_allocates_nothing(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    const acd_position from = stage_location(&s, "crossroads");
    const acd_position to = stage_location(&s, "cellar_cellar");
    stage_human(&s, "retail");
    stage_place(&s, from);
    const long before = allocations;
    acd_hit hit;
    acd_position found;
    assert_int_equal(acd_cast(s.view, &from, &to, NULL, &hit, NULL), ACD_OK);
    assert_int_equal(acd_cast(s.view, &to, &from, &(acd_cast_options){0.3f}, &hit, NULL), ACD_OK);
    assert_int_equal(acd_find_standing_place(s.view, s.body, &to, 4, &found, NULL), ACD_OK);
    assert_int_equal(allocations, before);
    stage_close(&s);
}

static void a_warm_question_to_a_walk_map_allocates_nothing(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_position from = stage_location(&s, "dungeon_entrance"), to;
    acd_walkmap *map = walkmap_of(s.world, &(acd_body_options){0}, &from.cell, 1);
    acd_walk_query *query;
    assert_int_equal(acd_walk_query_create(s.world, &query, NULL), ACD_OK);
    uint64_t seed = 1;
    assert_int_equal(acd_walk_random_place(query, map, &from, 1, &seed, &to, NULL), ACD_OK);
    const long before = allocations;
    for (int i = 0; i < 50; i++) {
        bool reaches;
        acd_quick_route route;
        assert_int_equal(acd_walk_random_place(query, map, &from, 0, &seed, &to, NULL), ACD_OK);
        assert_int_equal(acd_walk_reaches(query, map, &from, &to, &reaches, NULL), ACD_OK);
        assert_int_equal(acd_walk_quick_route(query, map, &from, &to, &route, NULL), ACD_OK);
        assert_true(reaches && route.corner_count > 0);
    }
    assert_int_equal(allocations, before);
    acd_walk_query_free(query);
    acd_walkmap_free(map);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_allocates_nothing),
        cmocka_unit_test(a_query_allocates_nothing),
        cmocka_unit_test(a_warm_question_to_a_walk_map_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
