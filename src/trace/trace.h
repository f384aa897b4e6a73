// What a trace holds.
#pragma once

#include "base/array.h"
#include "body/body.h"

#include <acdream/trace.h>

typedef enum {
    COLUMN_TICK,
    COLUMN_DT,
    COLUMN_HEADING,
    COLUMN_FORWARD,
    COLUMN_RIGHT,
    COLUMN_TURN,
    COLUMN_RUN,
    COLUMN_JUMP,
    FIRST_OUTPUT,
    OUTPUTS = 18,
    COLUMNS = FIRST_OUTPUT + OUTPUTS,
} trace_column;

// Places among the outputs.
enum {
    OUTPUT_CELL = 0,
    OUTPUT_FLAGS = 9,
    OUTPUT_PLANE_CELL = 14,
};

#define TRACE_WRITER "acdream " // Then the version.

extern const char *const COLUMN_NAMES[COLUMNS];
extern const char *const KIND_NAMES[6]; // From ACD_KIND_PLAYER on.
extern const char *const ACCESS_NAMES[3];

// The outputs that are ids or bits; the others are floats.
static inline bool output_is_hex(int output) {
    return output == OUTPUT_CELL || output == OUTPUT_FLAGS || output == OUTPUT_PLANE_CELL;
}

typedef union {
    uint32_t bits;
    float number;
} trace_value;

// By value, since a file writes a negative zero as 0.
static inline bool same_output(int output, trace_value a, trace_value b) {
    return output_is_hex(output) ? a.bits == b.bits : a.number == b.number;
}

typedef struct {
    trace_value values[OUTPUTS];
} trace_output;

typedef struct {
    float dt;
    acd_input input;
} trace_input;

typedef enum {
    EVENT_PUT,
    EVENT_REMOVE,
    EVENT_HOUSE,
    EVENT_TELEPORT,
    EVENT_CORRECTION,
    EVENT_SKILLS,
    EVENT_SNAPSHOT,
} trace_event_kind;

// Something done to the body or its objects between ticks.
typedef struct {
    trace_event_kind kind;
    uint32_t line;  // In the file, for messages.
    size_t row;     // It comes before this one. Those of row 0 come before the placement.
    uint32_t flags; // Of a placement, or a house's access.
    union {
        acd_object object; // Only the id for a removal or a house; the position for a placement.
        abilities able;
        const char *snapshot;
    };
} trace_event;

typedef struct {
    uint32_t setup, motion_table, state, id;
    acd_kind kind;
    float scale;
    acd_rules rules;
    abilities able;
    acd_position start; // Not placed if the trace begins with a snapshot.
    uint32_t start_flags;
} trace_header;

struct acd_trace {
    arena memory;
    const char *label, *note;
    const char *writer; // What worked out its outputs, or "" if it does not say.
    trace_header header;
    uint32_t output_columns; // A bit for each that the rows have.
    // Of any number in the rows of its file, after the point and in all. 0 if it has no file.
    int most_decimals, most_digits;
    ARRAY(trace_input) inputs;
    ARRAY(trace_output) outputs;
    ARRAY(trace_event) events;
};

// NULL when memory runs out.
acd_trace *trace_create(const char *label, const char *note, const trace_header *header);
trace_header trace_header_of(const acd_body *body);
trace_output trace_output_of(const acd_body *body);
// These are false when memory runs out.
bool trace_add_row(acd_trace *trace, const trace_input *input, const trace_output *output);
// It comes before the next row that is added.
bool trace_add_event(acd_trace *trace, trace_event event);
bool trace_add_snapshot(acd_trace *trace, const acd_body *body);

void trace_write_value(buffer *out, int output, trace_value value);
void trace_write_text(buffer *out, const acd_trace *trace);
acd_status trace_parse(char *text, const char *label, acd_trace **trace, acd_error *error);

// ---- replay.c

const acd_body *replay_body(const acd_replay *replay);
acd_view *replay_view(const acd_replay *replay);

// ---- trace_blame.c

// Adds to `out` what may be the cause, when a replay under `rules` got other outputs in this row.
void trace_blame(buffer *out, const acd_trace *trace, const acd_rules *rules, size_t row,
                 const trace_output *got);

// ---- trace_keys.c: the "# key=value" lines

typedef struct {
    acd_trace *trace;
    uint32_t line;
    uint32_t objects; // Those of the header, which get their ids by counting.
    bool has_start;
    int8_t charge; // For the next row.
} trace_reader;

acd_status trace_read_key(trace_reader *r, const char *key, char *value, acd_error *error);
