// `bench`: timing the step.
#include "cli/cli.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    WANDER_TICKS = 600,
    MOST_PLACES = 100,
    LEAST_PASSES = 3,
};

typedef struct {
    app_context *context;
    size_t count;
    acd_trace **traces;
    uint64_t ticks; // In one pass.
    size_t differing;
} bench;

static uint32_t next_random(uint32_t *seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return *seed >> 8;
}

static void wander(void *user, acd_player *player) {
    uint32_t *seed = user;
    acd_player_key(player, ACD_KEY_FORWARD, true);
    if (next_random(seed) % 30 == 0)
        acd_player_face(player, (float)(next_random(seed) % 360));
    if (next_random(seed) % 200 == 0)
        acd_player_jump(player, 0.5f);
}

static acd_status record_wander(bench *b, const char *place, acd_error *error) {
    acd_player_options options = {.body = b->context->body, .record_ticks = ACD_RECORD_ALL};
    acd_player *player;
    acd_position at;
    uint32_t seed = (uint32_t)b->count;
    acd_status status = acd_player_create(b->context->world, &options, &player, error);
    if (status == ACD_OK)
        status = acd_parse_location(b->context->view, place, 0, &at, error);
    if (status == ACD_OK)
        status = acd_player_place(player, &at, 0, error);
    if (status == ACD_OK)
        acd_player_set_pilot(player, wander, &seed);
    for (int i = 0; i < WANDER_TICKS && status == ACD_OK; i++)
        status = acd_player_update(player, ACD_TICK, error);
    if (status == ACD_OK)
        status = acd_player_trace(player, &b->traces[b->count++], error);
    acd_player_free(player);
    return status;
}

static acd_status gather_traces(bench *b, const arguments *args, acd_error *error) {
    b->traces = calloc((size_t)args->count + MOST_PLACES, sizeof *b->traces);
    acd_status status = b->traces ? ACD_OK : error_no_memory(error);
    for (int i = 0; i < args->count && status == ACD_OK; i++)
        status = acd_trace_read(args->words[i], &b->traces[b->count++], error);
    for (size_t i = 0; args->count == 0 && status == ACD_OK && i < MOST_PLACES; i++) {
        const char *place = acd_world_place_name(b->context->world, i);
        if (!place)
            break;
        status = record_wander(b, place, error);
    }
    if (status == ACD_OK && b->count == 0) // Holtburg, for data files without named places.
        status = record_wander(b, "42.1N, 33.6E", error);
    return status;
}

// The first pass compares every tick and loads the landblocks; the timed ones compare the last.
static acd_status run_pass(bench *b, bool timed, double *seconds, acd_error *error) {
    const app_context *context = b->context;
    acd_replay_options options = {context->rules_given ? &context->rules : NULL,
                                  .compare_last = timed};
    acd_status status = ACD_OK;
    size_t differing = 0;
    *seconds = 0;
    b->ticks = 0;
    for (size_t i = 0; i < b->count && status == ACD_OK; i++) {
        acd_replay *replay;
        acd_replay_state state;
        status = acd_replay_start(context->world, b->traces[i], &options, &replay, error);
        if (status != ACD_OK)
            break;
        double start = acd_clock();
        status = acd_replay_run(replay, UINT64_MAX, error);
        *seconds += acd_clock() - start;
        acd_replay_get_state(replay, &state);
        b->ticks += state.tick;
        if (state.differs)
            differing++;
        acd_replay_free(replay);
    }
    b->differing = differing > b->differing ? differing : b->differing;
    return status;
}

static acd_status report(const bench *b, double rate, int passes, acd_error *error) {
    if (!b->context->json) {
        printf("%.0f ticks a second: the best of %d passes over %" PRIu64
               " ticks in %zu trace%s\n%s\n",
               rate, passes, b->ticks, b->count, plural(b->count),
               b->differing ? "Some results differ from the recorded ones; replay says where."
                            : "No result differs from the recorded ones.");
        return ACD_OK;
    }
    buffer out = {0};
    json_begin_object(&out, NULL);
    json_put_integer(&out, "ticks_per_second", llround(rate));
    json_put_integer(&out, "traces", (int64_t)b->count);
    json_put_integer(&out, "ticks", (int64_t)b->ticks);
    json_put_integer(&out, "passes", passes);
    json_put_integer(&out, "differing", (int64_t)b->differing);
    return print_json(&out, error);
}

static acd_status measure(bench *b, const arguments *args, acd_error *error) {
    float budget = 1;
    double best = 0, seconds;
    acd_status status = option_number(args, "seconds", 0, 3600, &budget, error);
    if (status == ACD_OK)
        status = gather_traces(b, args, error);
    if (status == ACD_OK)
        status = run_pass(b, false, &best, error);
    int passes = 0;
    double end = acd_clock() + (double)budget;
    for (; status == ACD_OK && (passes < LEAST_PASSES || acd_clock() < end); passes++) {
        status = run_pass(b, true, &seconds, error);
        best = fmin(best, seconds);
    }
    if (status != ACD_OK)
        return status;
    return report(b, best > 0 ? (double)b->ticks / best : 0, passes, error);
}

static int run(app_context *context, const arguments *args) {
    bench b = {.context = context};
    acd_error error;
    acd_status status = measure(&b, args, &error);
    int exit_status = app_context_answer(context, status, &error, b.differing == 0);
    for (size_t i = 0; i < b.count; i++)
        acd_trace_free(b.traces[i]);
    free(b.traces);
    return exit_status;
}

static const option OPTIONS[] = {{"seconds", "N", "how long to keep measuring (default 1)"},
                                 {NULL, NULL, NULL}};

const command BENCH_COMMAND = {
    .name = "bench",
    .usage = "[TRACE...]",
    .summary = "Measure the step on one thread, and check its results",
    .details = "Loading and placement are left out. Without traces, it records a seeded wander\n"
               "from each named place and times that.\n\n"
               "Example:\n  acdream bench --dat demo build/reference/traces/*.run.csv",
    .most_words = ANY_NUMBER,
    .word_role = ROLE_POSITIONS,
    .options = {OPTIONS},
    .run = run};
