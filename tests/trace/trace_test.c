// Recording, the trace format, and probes.
#include "support/play.h"
#include "support/rows.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STORED(name) DEMO_DIR "/../../tests/data/format-1/" name

static test_path scratch_file(const char *name) {
    return path_in(scratch_folder("trace").text, name);
}

// Also checks that this run's trace is the file's, byte for byte, if `exact`.
static acd_status replay_file(acd_world *world, const char *path, bool exact,
                              acd_replay_state *state, acd_error *error) {
    acd_trace *trace;
    acd_replay *replay = NULL;
    acd_status status = acd_trace_read(path, &trace, error);
    if (status == ACD_OK)
        status =
            acd_replay_start(world, trace, &(acd_replay_options){.record = true}, &replay, error);
    if (status == ACD_OK)
        status = acd_replay_run(replay, UINT64_MAX, error);
    if (status == ACD_OK)
        acd_replay_get_state(replay, state);
    if (status == ACD_OK && exact) {
        assert_string_equal(state->explanation, "");
        assert_same_trace(acd_replay_result(replay), path);
    }
    acd_replay_free(replay);
    acd_trace_free(trace);
    return status;
}

// Returns the recording's text.
static char *check_recording(play *p, uint64_t least_ticks, uint64_t most_ticks) {
    const test_path path = scratch_file("recorded.csv");
    acd_error error;
    acd_trace *trace;
    acd_replay_state replayed = {0};
    assert_ok(acd_player_trace(p->player, &trace, &error), &error);
    assert_ok(acd_trace_write(trace, path.text, &error), &error);
    acd_trace_free(trace);
    assert_ok(replay_file(p->stage.world, path.text, true, &replayed, &error), &error);
    assert_in_range(replayed.ticks, least_ticks, most_ticks);
    assert_true(v3_equal(replayed.body.position.origin, p->now.body.position.origin));
    assert_true(replayed.body.motion == p->now.body.motion);
    assert_true(replayed.body.frame == p->now.body.frame);
    return text_of_file(path.text);
}

static uint32_t below(uint32_t *seed, uint32_t limit) {
    *seed = *seed * 1664525u + 1013904223u;
    return (*seed >> 8) % limit;
}

// Anything that a person or a server can do to a player.
static void meddle(play *p, uint32_t *seed) {
    acd_position near = p->now.body.position;
    near.origin.y += 1;
    const uint32_t id = 100 + below(seed, 3);
    switch (below(seed, 12)) {
    case 0:
        acd_player_put_object(p->player,
                              &(acd_object){id, .kind = ACD_KIND_THING, .position = near}, NULL);
        break;
    case 1:
        acd_player_remove_object(p->player, id);
        break;
    case 2:
        acd_player_set_house(p->player, id, (acd_house_access)below(seed, 3), NULL);
        break;
    case 3:
        acd_player_set_skills(p->player,
                              &(acd_skills){(float)below(seed, 400), 150, .burden = 1.1f}, NULL);
        break;
    case 4:
        acd_player_place(p->player, &near, below(seed, 4), NULL);
        break;
    case 5:
        near = stage_location(&p->stage, acd_world_place_name(p->stage.world, below(seed, 61)));
        acd_player_teleport(p->player, &near);
        break;
    case 6:
        acd_player_face(p->player, (float)below(seed, 3600) / 10);
        break;
    case 7:
        acd_player_stop(p->player);
        break;
    default:
        acd_player_key(p->player, (acd_key)below(seed, 9), below(seed, 3) > 0);
    }
}

static play meddled_with(const char *rules, uint32_t keep, uint32_t seed, uint64_t ticks) {
    const acd_player_options options = {.body.motion_table = 0x09000003, .record_ticks = keep};
    play p = play_open(stage_open(DEMO_DIR), rules, NULL, options);
    play_place(&p, "0xA9B40015 [58.6 104 94.01]"); // At the scene's door.
    assert_int_equal(acd_player_use(p.player, 0, NULL), ACD_OK);
    while (p.now.ticks < ticks || p.now.phase != ACD_PHASE_IN_WORLD) {
        meddle(&p, &seed);
        play_ticks(&p, 2 + (int)below(&seed, 2));
    }
    return p;
}

static const char *const EVENT_KEYS[] = {
    "\n# put=",    "\n# remove=",   "\n# house=",   "\n# teleport=", "\n# correction=",
    "\n# skills=", "\n# snapshot=", "\n# charge=1", "\n# charge=-1"};

static void a_run_with_every_kind_of_event_replays_exactly(void **state) {
    (void)state;
    static const char *const rules[] = {"retail", "ace", "arcade", "ace,glide=1,gravity=5.5"};
    for (uint32_t i = 0; i < COUNT_OF(rules); i++) {
        play p = meddled_with(rules[i], ACD_RECORD_ALL, i, 1500);
        char *text = check_recording(&p, p.now.ticks, p.now.ticks);
        for (size_t k = 0; i == 0 && k < COUNT_OF(EVENT_KEYS); k++)
            assert_contains(text, EVENT_KEYS[k]);
        free(text);
        play_close(&p);
    }
}

static void the_latest_ticks_replay_exactly_from_a_snapshot(void **state) {
    (void)state;
    for (uint32_t keep = 1; keep < 100; keep += 7) {
        play p = meddled_with("retail", keep, keep, 300);
        free(check_recording(&p, keep, 2 * keep));
        play_close(&p);
    }
}

static void positions_without_a_rotation_and_odd_numbers_are_recorded_readably(void **state) {
    (void)state;
    play p = play_open(stage_open(DEMO_DIR), "retail", NULL,
                       (acd_player_options){.record_ticks = ACD_RECORD_ALL});
    acd_trace *trace;
    assert_int_equal(acd_player_trace(p.player, &trace, NULL), ACD_ERROR_NOT_FOUND);
    const acd_position bare = {0xA9B40024, .origin = {97, 94, 94}};
    assert_int_equal(acd_player_place(p.player, &bare, 0, NULL), ACD_OK);
    acd_player_teleport(p.player, &bare);
    play_ticks(&p, 2);
    acd_player_jump(p.player, NAN);
    acd_player_face(p.player, -1e30f);
    play_ticks(&p, 2);
    free(check_recording(&p, 3, 3));
    play_close(&p);
}

// Never write these files again: they stand for those that users have kept.
static void stored_traces_of_format_1_still_replay(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_error error;
    acd_replay_state replayed;
    assert_ok(replay_file(s.world, STORED("events.csv"), true, &replayed, &error), &error);
    assert_ok(replay_file(s.world, STORED("latest-ticks.csv"), true, &replayed, &error), &error);
    char *text = text_of_file(STORED("events.csv"));
    for (size_t k = 0; k < COUNT_OF(EVENT_KEYS); k++)
        assert_contains(text, EVENT_KEYS[k]);
    free(text);
    stage_close(&s);
}

#define START "# start=0xA9B40024 [97.5 94.5 94.01] 1 0 0 0\n"
#define INPUTS "tick,dt,heading,forward,right,turn,run,jump"
#define ROW_0 INPUTS "\n0,0,,0,0,0,0,0\n"

static acd_status replay_text(const stage *s, const char *text, acd_replay_state *state,
                              acd_error *error) {
    const test_path path = scratch_file("typed.csv");
    write_text(path.text, text);
    return replay_file(s->world, path.text, false, state, error);
}

static void only_the_outputs_that_a_trace_has_are_compared(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    acd_replay_state replayed;
    assert_int_equal(replay_text(&s, START ROW_0 "1,0.5,90,1,0,0,1,0\n", &replayed, NULL), ACD_OK);
    assert_true(!replayed.compared && !replayed.differs);
    assert_near(replayed.body.position.origin.x, 99.5, 0.001);
    const char *wrong = START INPUTS ",y\n0,0,,0,0,0,0,0,94.5\n1,0.5,,0,0,0,0,0,94.5\n"
                                     "2,0.5,,0,0,0,0,0,94.50001\n3,0.5,,0,0,0,0,0,0\n";
    assert_int_equal(replay_text(&s, wrong, &replayed, NULL), ACD_OK);
    assert_true(replayed.differs && replayed.first_difference == 2 && replayed.tick == 3);
    stage_close(&s);
}

#define WRONG_ROWS INPUTS ",y\n0,0,,0,0,0,0,0,94.5\n1,0.033333335,,1,0,0,1,0,94.73334\n"

// The explanation of a trace that differs, for the caller to free.
static char *explanation_of(const stage *s, const char *text, const acd_rules *rules) {
    const test_path path = scratch_file("blamed.csv");
    write_text(path.text, text);
    acd_error error;
    acd_trace *trace;
    acd_replay *replay;
    acd_replay_state state;
    assert_ok(acd_trace_read(path.text, &trace, &error), &error);
    assert_ok(acd_replay_start(s->world, trace, &(acd_replay_options){rules}, &replay, &error),
              &error);
    assert_ok(acd_replay_run(replay, UINT64_MAX, &error), &error);
    acd_replay_get_state(replay, &state);
    assert_true(state.differs);
    size_t size = strlen(state.explanation) + 1;
    char *copy = memcpy(malloc(size), state.explanation, size);
    acd_replay_free(replay);
    acd_trace_free(trace);
    return copy;
}

static void a_trace_names_its_writer(void **state) {
    (void)state;
    play p = meddled_with("retail", ACD_RECORD_ALL, 1, 10);
    char *text = check_recording(&p, 10, 100), line[64];
    snprintf(line, sizeof line, "# format=1\n# writer=acdream %s\n", acd_version());
    assert_contains(text, line);
    free(text);
    play_close(&p);
}

static void a_difference_is_blamed_on_its_likely_cause_and_no_other(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"# rules=retail\n" START WRONG_ROWS, "(acdream 0.1.0 wrote the trace, and version 0.2.0 "
                                              "has since corrected rules for rims"},
        {START WRONG_ROWS, "(if acdream 0.1.0 wrote the trace, then version 0.2.0"},
        {"# writer=acdream 0.1.7\n" START WRONG_ROWS, "(acdream 0.1.7 wrote the trace, and"},
        {"# writer=acdream 99.0.0\n" START WRONG_ROWS, "99.0.0 wrote the trace, and may have"},
        {"# writer=another engine\n" START WRONG_ROWS, NULL},
        // The right value is 94.63333. First the tick is rounded, and then the value alone.
        {START INPUTS ",y\n0,0,,0,0,0,0,0,94.5\n1,0.0333,,1,0,0,1,0,94.6333\n", "been rounded"},
        {START INPUTS ",y\n0,0,,0,0,0,0,0,94.5\n1,0.04,,1,0,0,1,0,94.63\n", "been rounded"},
        // Short numbers, but no rounding leads to this one.
        {START INPUTS ",y\n0,0,,0,0,0,0,0,94.5\n1,0.04,,1,0,0,1,0,94.75\n", "(if acdream 0.1.0"}};
    stage s = stage_open(DEMO_DIR);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char *why = explanation_of(&s, rows[i][0], NULL);
        assert_contains(why, rows[i][1] ? rows[i][1] : "y is ");
        assert_true(strchr(why, '(') == strrchr(why, '(') && !strchr(why, '(') == !rows[i][1]);
        free(why);
    }
    char own[512];
    snprintf(own, sizeof own, "# writer=acdream %s\n" START WRONG_ROWS, acd_version());
    char *why = explanation_of(&s, own, NULL);
    assert_null(strchr(why, '('));
    free(why);
    why = explanation_of(&s, own, &(acd_rules){.glide = true});
    assert_contains(why, "made under other rules: ace)");
    free(why);
    stage_close(&s);
}

static void a_trace_keeps_the_pose_of_an_object(void **state) {
    (void)state;
    play p = play_open(stage_open(DEMO_DIR), "retail", NULL,
                       (acd_player_options){.record_ticks = ACD_RECORD_ALL});
    play_place(&p, "crossroads");
    acd_object posed = {100, WB_HUMAN, ACD_STATE_HAS_MESH, .position = p.now.body.position};
    posed.animation = p.now.body.animation;
    posed.frame = 7;
    assert_int_equal(acd_player_put_object(p.player, &posed, NULL), ACD_OK);
    play_ticks(&p, 2);
    char *text = check_recording(&p, 2, 2), line[64];
    snprintf(line, sizeof line, "\n# pose=0x%08X 7\n", posed.animation);
    assert_contains(text, line);
    free(text);
    play_close(&p);
}

static void a_bad_trace_names_its_line_and_cause(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"", "typed.csv: is not a trace"},
        {ROW_0, "has no \"# start=\""},
        {START INPUTS "\n", "has no rows"},
        {"# format=2\n", ":1: format 2 is unknown"},
        {"# rules=fast\n", ":1: \"fast\" is not a set of rules"},
        {"# setup=0x0200FFFF\n" START ROW_0, "0x0200FFFF"},
        {START "tick,dt,heading\n", ":2: the column \"forward\" is missing"},
        {START ROW_0 "2,0.1,,0,0,0,0,0\n", ":4: tick is \"2\""},
        {START ROW_0 "1,nan,,0,0,0,0,0\n", ":4: dt is \"nan\""},
        {START ROW_0 "1,0.1,,2,0,0,0,0\n", ":4: forward is \"2\""},
        {START ROW_0 "1,0.1,,0,0\n", ":4: "},
        {START ROW_0 "# scale=2\n", ":4: scale must come before the first row"},
        {START ROW_0 "# teleport=beach\n", ":4: teleport must be a position"},
        {START "# snapshot=1 2000001\n" ROW_0, ":2: the snapshot is damaged"},
        {START "# snapshot=2\n" ROW_0, ":2: the snapshot is from a newer acdream"}};
    stage s = stage_open(DEMO_DIR);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        acd_error error;
        acd_replay_state replayed;
        assert_int_not_equal(replay_text(&s, rows[i][0], &replayed, &error), ACD_OK);
        assert_contains(error.message, rows[i][1]);
    }
    stage_close(&s);
}

static void a_snapshot_with_any_word_changed_is_refused_or_runs(void **state) {
    (void)state;
    static const char *const words[] = {"0", "20", "7F000000", "FF000000", "CF000001", "FFFFFFFF"};
    stage s = stage_open(DEMO_DIR);
    char *text = text_of_file(STORED("latest-ticks.csv")), changed[8192];
    const char *line = strstr(text, "# snapshot="), *end = strchr(line, '\n');
    int refused = 0, tried = 0;
    for (const char *at = strchr(line + 2, ' '); at && at < end; at = strchr(at + 1, ' '))
        for (size_t i = 0; i < COUNT_OF(words); i++, tried++) {
            const char *rest = at + 1 + strcspn(at + 1, " \n");
            snprintf(changed, sizeof changed,
                     START "# rules=retail\n%.*s %s%.*s\n" ROW_0
                           "1,0.1,,1,0,1,1,0\n2,0.1,,0,1,0,0,1\n",
                     (int)(at - line), line, words[i], (int)(end - rest), rest);
            acd_error error;
            acd_replay_state replayed;
            if (replay_text(&s, changed, &replayed, &error) == ACD_OK) {
                assert_true(v3_is_finite(replayed.body.position.origin));
                quat rotation = replayed.body.position.rotation;
                assert_near(quat_dot(rotation, rotation), 1, 0.01);
                continue;
            }
            assert_contains(error.message, "typed.csv");
            refused++;
        }
    assert_in_range(refused, 100, tried - 100);
    free(text);
    stage_close(&s);
}

static void a_snapshot_must_hold_a_rotation(void **state) {
    (void)state;
    static const char *const rotations[] = {"7F7FFFFF 0 0 3D971979", "0 0 0 0", "40000000 0 0 0"};
    stage s = stage_open(DEMO_DIR);
    char *text = text_of_file(STORED("latest-ticks.csv")), changed[8192];
    const char *line = strstr(text, "# snapshot="), *at = strstr(line, "3F7F4D64"),
               *rest = strstr(at, " 83 ");
    for (size_t i = 0; i < COUNT_OF(rotations); i++) {
        snprintf(changed, sizeof changed, START "%.*s%s%.*s\n" ROW_0, (int)(at - line), line,
                 rotations[i], (int)strcspn(rest, "\n"), rest);
        acd_error error;
        acd_replay_state replayed;
        assert_int_equal(replay_text(&s, changed, &replayed, &error), ACD_ERROR_FORMAT);
        assert_contains(error.message, "the snapshot is damaged");
    }
    free(text);
    stage_close(&s);
}

// ---- Probes

typedef struct {
    int counts[8];
    acd_probe last[8];
} probe_log;

static void log_probe(void *user, const acd_probe *probe) {
    probe_log *log = user;
    assert_non_null(probe->note);
    log->counts[probe->kind]++;
    log->last[probe->kind] = *probe;
}

static void probes_say_why_a_tick_went_as_it_did_and_change_nothing(void **state) {
    (void)state;
    acd_body_state ends[2];
    probe_log log = {0};
    stage s = stage_open(DEMO_DIR);
    for (int on = 0; on < 2; on++) {
        acd_view_set_probe(s.view, on ? log_probe : NULL, &log);
        stage_human(&s, "retail");
        stage_place(&s, stage_location(&s, "cottage_inside"));
        stage_step(&s, (acd_input){1, .face = true, .heading = 270}, 40);
        ends[on] = s.now;
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof *ends);
    assert_int_equal(log.counts[ACD_PROBE_TRIAL], log.counts[ACD_PROBE_SETTLED]);
    assert_int_equal(log.last[ACD_PROBE_SETTLED].verdict, ACD_VERDICT_COLLIDED);
    assert_int_equal(log.last[ACD_PROBE_CELL].cell, 0xA9B40100);
    const acd_probe *hit = &log.last[ACD_PROBE_HIT], *floor = &log.last[ACD_PROBE_CONTACT];
    assert_true(hit->surface == ACD_SURFACE_ROOM && hit->plane.normal.x == 1 && hit->polygon >= 0);
    assert_true(floor->surface == ACD_SURFACE_ROOM && floor->polygon != hit->polygon);
    assert_memory_equal(&floor->plane, &s.now.contact, sizeof floor->plane);
    assert_true(log.counts[ACD_PROBE_FLOOR_SEARCH] > 0 && log.counts[ACD_PROBE_RULE] > 0);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_with_every_kind_of_event_replays_exactly),
        cmocka_unit_test(the_latest_ticks_replay_exactly_from_a_snapshot),
        cmocka_unit_test(positions_without_a_rotation_and_odd_numbers_are_recorded_readably),
        cmocka_unit_test(stored_traces_of_format_1_still_replay),
        cmocka_unit_test(only_the_outputs_that_a_trace_has_are_compared),
        cmocka_unit_test(a_trace_names_its_writer),
        cmocka_unit_test(a_difference_is_blamed_on_its_likely_cause_and_no_other),
        cmocka_unit_test(a_trace_keeps_the_pose_of_an_object),
        cmocka_unit_test(a_bad_trace_names_its_line_and_cause),
        cmocka_unit_test(a_snapshot_with_any_word_changed_is_refused_or_runs),
        cmocka_unit_test(a_snapshot_must_hold_a_rotation),
        cmocka_unit_test(probes_say_why_a_tick_went_as_it_did_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
