// Auditing many landblocks at once, for `audit` and `map`.
#pragma once

#include "cli/cli.h"

typedef struct {
    setting setting;
    acd_scene *scene;
    acd_position starts[MOST_OPTIONS];
    size_t start_count;
    acd_spawn *spawns;
    size_t spawn_count;
    bool all;
    uint32_t *landblocks; // By rising id.
    size_t count;
    acd_audit **results; // For each landblock; NULL where there is nothing to say.
} audit_batch;

extern const option AUDIT_OPTIONS[];

// Once its setting is open: reads the landblocks and the files that are named. Call batch_close
// either way.
acd_status batch_open(audit_batch *batch, const arguments *args, acd_error *error);
acd_status batch_run(audit_batch *batch, const arguments *args, acd_error *error);
void batch_close(audit_batch *batch);

// As in JSON, such as "spawn_in_air".
const char *finding_name(acd_finding_kind kind);
