// `replay`: running traces again.
#include "cli/cli.h"

#include "shared/explain.h"

#include <inttypes.h>

typedef struct {
    app_context *context;
    const char *out;
    bool explain;
    FILE *text; // Where the words for people go.
    uint64_t ticks;
    int identical, uncompared, differing;
    buffer differences; // As the items of a JSON array.
} replayer;

static acd_status start(const replayer *r, const acd_trace *trace, explainer *e, bool record,
                        acd_replay **replay, acd_error *error) {
    acd_replay_options options = {r->context->rules_given ? &r->context->rules : NULL,
                                  explainer_probe(e), e, .record = record};
    return acd_replay_start(r->context->world, trace, &options, replay, error);
}

// Runs the trace again, with the probes on for that tick alone.
static void explain_tick(const replayer *r, const acd_trace *trace, uint64_t tick) {
    explainer e = {.out = r->text, .tick = tick, .is_paused = tick > 0}; // 0 is the placement.
    acd_replay *replay;
    acd_status status = start(r, trace, &e, false, &replay, NULL);
    if (status == ACD_OK && tick > 0)
        status = acd_replay_run(replay, tick - 1, NULL);
    e.is_paused = false;
    if (status == ACD_OK && tick > 0)
        acd_replay_run(replay, 1, NULL);
    acd_replay_free(replay);
}

static void note_difference(replayer *r, const char *path, uint64_t tick, const char *why) {
    r->differing++;
    json_begin_object(&r->differences, NULL);
    json_put_string(&r->differences, "trace", path);
    json_put_integer(&r->differences, "tick", (int64_t)tick);
    json_put_string(&r->differences, "explanation", why);
    json_end_object(&r->differences);
    if (r->context->json)
        return;
    print_plain(r->text, path);
    fprintf(r->text, ": differs at tick %" PRIu64 ": %s\n", tick, why);
}

static acd_status run_to_end(acd_replay *replay, explainer *e, acd_error *error) {
    acd_replay_state state;
    acd_replay_get_state(replay, &state);
    if (!explainer_probe(e))
        return acd_replay_run(replay, state.ticks, error);
    acd_status status = ACD_OK;
    for (e->tick = 1; e->tick <= state.ticks && status == ACD_OK; e->tick++)
        status = acd_replay_run(replay, 1, error);
    return status;
}

static acd_status replay_one(replayer *r, const char *path, const acd_trace *trace,
                             acd_error *error) {
    FILE *explanations = r->context->json ? stderr : r->text;
    explainer e = explainer_make(r->explain ? explanations : NULL);
    acd_replay *replay;
    acd_replay_state state = {0};
    acd_status status = start(r, trace, &e, r->out != NULL, &replay, error);
    if (status == ACD_OK) {
        status = run_to_end(replay, &e, error);
        acd_replay_get_state(replay, &state);
    }
    r->ticks += state.tick;
    if (status == ACD_ERROR_BLOCKED) { // A placement that the recorded run made.
        note_difference(r, path, replay ? state.tick + 1 : 0, error->message);
        status = ACD_OK;
    } else if (status == ACD_OK && state.differs) {
        note_difference(r, path, state.first_difference, state.explanation);
        if (r->differing == 1 && !r->context->json && !r->explain)
            explain_tick(r, trace, state.first_difference);
    } else if (status == ACD_OK && state.compared) {
        r->identical++;
    } else if (status == ACD_OK) {
        r->uncompared++;
    }
    if (status == ACD_OK && replay && r->out)
        status = acd_trace_write(acd_replay_result(replay), r->out, error);
    acd_replay_free(replay);
    return status;
}

static void print_text(const replayer *r, int traces) {
    fprintf(r->text, "%d trace%s, %" PRIu64 " ticks: %d identical", traces, plural((size_t)traces),
            r->ticks, r->identical);
    if (r->differing)
        fprintf(r->text, ", %d different", r->differing);
    if (r->uncompared)
        fprintf(r->text, ", %d with no outputs to compare", r->uncompared);
    fputc('\n', r->text);
}

static acd_status print_summary(const replayer *r, int traces, acd_error *error) {
    buffer out = {.failed = r->differences.failed};
    json_begin_object(&out, NULL);
    json_put_integer(&out, "traces", traces);
    json_put_integer(&out, "identical", r->identical);
    json_put_integer(&out, "uncompared", r->uncompared);
    json_put_integer(&out, "ticks", (int64_t)r->ticks);
    json_begin_array(&out, "differences");
    if (r->differing)
        buffer_add(&out, r->differences.bytes, r->differences.size);
    json_end_array(&out);
    return print_json(&out, error);
}

static acd_status replay_all(replayer *r, const arguments *args, acd_error *error) {
    if (r->out && args->count > 1)
        return error_set(error, ACD_ERROR_ARGUMENT, "--out takes one trace at a time");
    acd_status status = ACD_OK;
    for (int i = 0; i < args->count && status == ACD_OK; i++) {
        acd_trace *trace;
        status = acd_trace_read(args->words[i], &trace, error);
        if (status == ACD_OK)
            status = replay_one(r, args->words[i], trace, error);
        acd_trace_free(trace);
    }
    return status;
}

static int run(app_context *context, const arguments *args) {
    replayer r = {context, .out = option_text(args, "out"),
                  .explain = option_text(args, "explain")};
    r.text = r.out && file_is_standard_stream(r.out) ? stderr : stdout;
    acd_error error;
    acd_status status = replay_all(&r, args, &error);
    if (status == ACD_OK && r.context->json)
        status = print_summary(&r, args->count, &error);
    else if (status == ACD_OK)
        print_text(&r, args->count);
    buffer_free(&r.differences);
    return app_context_answer(context, status, &error, r.differing == 0);
}

static const option OPTIONS[] = {
    {"out", "FILE", "write the full trace of this run", ROLE_OUTPUT, ACD_FORMAT_TRACE},
    {"explain", NULL, "say why each tick went as it did"},
    {NULL, NULL, NULL}};

const command REPLAY_COMMAND = {
    .name = "replay",
    .usage = "TRACE... [--out FILE] [--explain]",
    .summary = "Run a trace's inputs again, and compare the results",
    .details = "It uses the trace's own body, and its own rules unless --rules is given.\n"
               "The first tick that differs is explained.\n\n"
               "Examples:\n"
               "  acdream replay bug.csv --dat demo\n"
               "  acdream replay bug.csv --dat demo --rules ace --out under-ace.csv",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .word_role = ROLE_POSITIONS,
    .options = {OPTIONS},
    .run = run};
