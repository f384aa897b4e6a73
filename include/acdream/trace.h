// Traces: the inputs of a run, tick by tick, with what came of them. A bug report is a trace.
#ifndef ACDREAM_TRACE_H
#define ACDREAM_TRACE_H

#include <acdream/body.h>

// Read-only once made, so threads may share one.
typedef struct acd_trace acd_trace;

// A trace's inputs being run again.
typedef struct acd_replay acd_replay;

// "-" is standard input or output. A write that fails leaves an existing file as it was.
ACD_API acd_status acd_trace_read(const char *path, acd_trace **trace, acd_error *error);
ACD_API acd_status acd_trace_write(const acd_trace *trace, const char *path, acd_error *error);
ACD_API void acd_trace_free(acd_trace *trace);

typedef struct {
    const acd_rules *rules; // Default: the trace's own.
    acd_probe_fn *probe;
    void *probe_user;
    bool record;       // Keep the results, for acd_replay_result.
    bool compare_last; // Compare only the last tick of each acd_replay_run, as when timing.
    uint8_t reserved[38];
} acd_replay_options;

typedef struct {
    uint64_t tick, ticks; // Run so far, and in the trace.
    bool compared;        // The trace has outputs to compare with.
    bool differs;
    uint8_t reserved_bytes[6];
    uint64_t first_difference; // The tick, if it differs.
    const char *explanation;   // Which values differ there, or "". It lasts as long as the replay.
    acd_body_state body;
    uint32_t reserved[9];
} acd_replay_state;

// Places the body, which is tick 0. `trace` must outlive the replay; `options` may be NULL.
ACD_API acd_status acd_replay_start(acd_world *world, const acd_trace *trace,
                                    const acd_replay_options *options, acd_replay **replay,
                                    acd_error *error);
ACD_API void acd_replay_free(acd_replay *replay);

// Runs up to `ticks` more. A difference is no failure, and does not stop it.
ACD_API acd_status acd_replay_run(acd_replay *replay, uint64_t ticks, acd_error *error);
ACD_API void acd_replay_get_state(const acd_replay *replay, acd_replay_state *state);

// The ticks run so far with this run's outputs, or NULL without `record`. The replay owns it.
ACD_API const acd_trace *acd_replay_result(const acd_replay *replay);

#endif
