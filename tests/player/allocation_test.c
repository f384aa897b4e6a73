// The linker sends the library's allocations here, to be counted and to be refused.
#include "support/rows.h"
#include "support/stage.h"

#include <string.h>

static long allocations, refused = -1;

static bool may_allocate(void) {
    return allocations++ != refused;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return may_allocate() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *memory, size_t size) {
    return may_allocate() ? __real_realloc(memory, size) : NULL;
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

typedef struct {
    acd_world *world;
    acd_scene *scene;
    acd_player *player;
    acd_trace *trace, *read;
    acd_replay *replay;
    acd_route *route;
} session;

#define TRY(call)                                                                                  \
    if ((status = (call)) != ACD_OK)                                                               \
    return status

static acd_status play_and_replay(session *s, const char *folder, acd_error *error) {
    const test_path file = path_in(folder, "trace.csv");
    const acd_position outside = outdoors_at(60, 53, WB_GROUND, 0);
    acd_status status;
    TRY(acd_world_open(folder, NULL, &s->world, error));
    TRY(acd_scene_read(s->world, NULL, &s->scene, error));
    TRY(acd_player_create(s->world, &(acd_player_options){.scene = s->scene, .record_ticks = 4},
                          &s->player, error));
    TRY(acd_player_place(s->player, &outside, 0, error));
    TRY(acd_player_use(s->player, 0, error));
    acd_player_teleport(s->player, &outside);
    TRY(acd_player_update(s->player, 0.4, error));
    acd_position indoors = indoors_at(WB_BLOCK | FIRST_ROOM, 63, 58, WB_GROUND, 0);
    TRY(acd_route_create(s->player, &indoors, NULL, &s->route, error));
    TRY(acd_route_search(s->route, 0, error));
    TRY(acd_player_trace(s->player, &s->trace, error));
    TRY(acd_trace_write(s->trace, file.text, error));
    TRY(acd_trace_read(file.text, &s->read, error));
    TRY(acd_replay_start(s->world, s->read, &(acd_replay_options){.record = true}, &s->replay,
                         error));
    TRY(acd_replay_run(s->replay, UINT64_MAX, error));
    acd_replay_state replayed;
    acd_replay_get_state(s->replay, &replayed);
    assert_true(replayed.ticks >= 4 && !replayed.differs);
    return ACD_OK;
}

static void any_one_allocation_may_fail(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, WB_GROUND);
    wb_house(w, v3(60, 60, WB_GROUND), 0);
    dat_scene_object tree = wb_scene_object(wb_cylinder_model(w, 1, 5), 2, 2);
    wb_terrain(w, 4, 4, WB_GRASS, false, wb_scene(w, &tree, 1));
    test_path folder = scratch_folder("allocation");
    wb_save(w, folder.text);
    write_text(path_in(folder.text, "places.json").text,
               "{\"places\": {\"door\": {\"cell\": \"0xA9B40013\", \"pos\": [60, 55, 20]}}}");
    write_text(path_in(folder.text, "scene.json").text,
               "{\"doors\": [{\"at\": \"door\", \"setup\": \"0x02000001\"}],"
               " \"houses\": [{\"id\": 1}]}");
    for (long failing = 0; failing == 0 || allocations >= failing; failing++) {
        session s = {0};
        acd_error error;
        allocations = 0;
        refused = failing;
        acd_status status = play_and_replay(&s, folder.text, &error);
        refused = -1;
        if (status != ACD_OK && (!strstr(error.message, "memory") || allocations <= failing))
            fail_msg("with allocation %ld refused: %s", failing, error.message);
        acd_route_free(s.route);
        acd_replay_free(s.replay);
        acd_trace_free(s.read);
        acd_trace_free(s.trace);
        acd_player_free(s.player);
        acd_scene_free(s.scene);
        acd_world_close(s.world);
    }
    assert_true(allocations > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_allocates_nothing),
        cmocka_unit_test(any_one_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
