// Auditing many landblocks at once, for `audit` and `map`.
#pragma once

#include "cli/cli.h"

typedef struct {
    app_context *context;
    acd_position starts[MOST_OPTIONS];
    size_t start_count;
    acd_spawn *spawns;
    size_t spawn_count;
    acd_content *content;           // The scene's rows, if the caller has read them; or NULL.
    const acd_traveller *traveller; // As acd_audit_options takes it.
    bool all;
    uint32_t *landblocks; // By rising id.
    size_t count, done;
    acd_audit **results; // For each landblock; NULL where there is nothing to say.
} audit_batch;

// Hears of a run as it goes, from one thread at a time.
typedef struct {
    // For each landblock that has results, in order. A failure ends the run.
    acd_status (*on_landblock)(void *user, size_t index, acd_error *error);
    // The last word, before an interruption ends the program.
    void (*on_interrupt)(void *user);
    void *user;
} audit_listener;

extern const option AUDIT_OPTIONS[];

// Reads the landblocks and the files that are named. Call batch_close either way.
acd_status batch_open(audit_batch *batch, const arguments *args, acd_error *error);
// `listener` may be NULL.
acd_status batch_run(audit_batch *batch, const arguments *args, const audit_listener *listener,
                     acd_error *error);
void batch_close(audit_batch *batch);

// As in JSON, such as "spawn_in_air".
const char *finding_name(acd_finding_kind kind);
