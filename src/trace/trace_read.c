// Reading a trace's table, also as a spreadsheet saves it.
#include "trace/trace.h"

#include "base/words.h"
#include "format/encoding.h"
#include "format/table.h"
#include "os/file.h"

#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    trace_reader keys;
    table_layout layout;
    bool has_layout;
    int place[COLUMNS]; // Of each column in a row, or -1.
} reader_state;

static acd_status read_column_names(reader_state *r, char *line, acd_error *error) {
    r->has_layout = table_read_names(line, COLUMN_NAMES, COLUMNS, r->place, &r->layout) >= 3;
    if (!r->has_layout) // A title, or the like.
        return ACD_OK;
    for (int i = 0; i < COLUMNS; i++) {
        if (r->place[i] == TABLE_TWICE || (r->place[i] == TABLE_ABSENT && i < FIRST_OUTPUT))
            return error_set(error, ACD_ERROR_FORMAT, "the column \"%s\" is %s", COLUMN_NAMES[i],
                             r->place[i] == TABLE_TWICE ? "there twice" : "missing");
        if (r->place[i] == TABLE_ABSENT)
            r->keys.trace->output_columns &= ~(1u << (i - FIRST_OUTPUT));
    }
    return ACD_OK;
}

static const char *expected_input(int column, float value, size_t row) {
    switch (column) {
    case COLUMN_TICK: // Beyond 2^24 a float no longer counts, but equal rounding still matches.
        return value == (float)row ? NULL : "one more than in the row before, from 0";
    case COLUMN_DT:
        return value >= 0 && value <= 60 ? NULL : "from 0 to 60";
    case COLUMN_HEADING:
        return NULL;
    case COLUMN_RUN:
        return value == 0 || value == 1 ? NULL : "0 or 1";
    case COLUMN_JUMP:
        return value >= 0 ? NULL : "0 or more";
    default:
        return value == 0 || fabsf(value) == 1 ? NULL : "1, 0 or -1";
    }
}

static void count_digits(acd_trace *trace, const char *text) {
    const char *point = strpbrk(text, ".,");
    if (!point)
        return;
    int decimals = (int)strspn(point + 1, "0123456789"), digits = 0;
    for (const char *at = text + strcspn(text, "123456789"); at <= point + decimals; at++)
        if (is_digit(*at))
            digits++;
    trace->most_decimals = max_int(trace->most_decimals, decimals);
    trace->most_digits = max_int(trace->most_digits, digits);
}

static acd_status read_value(reader_state *r, int column, const char *text, trace_value *value,
                             acd_error *error) {
    const char *name = COLUMN_NAMES[column];
    if (column >= FIRST_OUTPUT && output_is_hex(column - FIRST_OUTPUT))
        return table_id(name, text, &value->bits, error);
    if (column == COLUMN_HEADING && !*text)
        return ACD_OK;
    if (column == COLUMN_RUN && (same_word(text, "true") || same_word(text, "false")))
        text = same_word(text, "true") ? "1" : "0";
    if (table_float(&r->layout, name, text, &value->number, error) != ACD_OK)
        return ACD_ERROR_FORMAT;
    count_digits(r->keys.trace, text);
    const char *expected = column < FIRST_OUTPUT
                               ? expected_input(column, value->number, r->keys.trace->inputs.count)
                               : NULL;
    if (!expected)
        return ACD_OK;
    return error_set(error, ACD_ERROR_FORMAT, "%s is \"%.40s\", but must be %s", name, text,
                     expected);
}

static acd_status read_row(reader_state *r, char *line, acd_error *error) {
    char *fields[TABLE_MOST_FIELDS];
    acd_status status = table_read_row(&r->layout, line, fields, error);
    if (status == ACD_OK && same_word(fields[r->place[COLUMN_TICK]], "tick"))
        return ACD_OK; // The names again, as at the top of each page.
    trace_value values[COLUMNS] = {{0}};
    for (int i = 0; i < COLUMNS && status == ACD_OK; i++)
        if (r->place[i] >= 0)
            status = read_value(r, i, fields[r->place[i]], &values[i], error);
    if (status != ACD_OK)
        return status;
    trace_input input = {values[COLUMN_DT].number,
                         {.forward = (int8_t)values[COLUMN_FORWARD].number,
                          .right = (int8_t)values[COLUMN_RIGHT].number,
                          .turn = (int8_t)values[COLUMN_TURN].number,
                          .run = values[COLUMN_RUN].number != 0,
                          .face = *fields[r->place[COLUMN_HEADING]] != 0,
                          .charge = r->keys.charge,
                          .heading = values[COLUMN_HEADING].number,
                          .jump = values[COLUMN_JUMP].number}};
    trace_output output;
    memcpy(output.values, values + FIRST_OUTPUT, sizeof output.values);
    r->keys.charge = 0;
    return trace_add_row(r->keys.trace, &input, &output) ? ACD_OK : error_no_memory(error);
}

static acd_status read_line(reader_state *r, char *line, acd_error *error) {
    char *comment = table_comment(line);
    if (comment) {
        const char *key = trim(next_piece(&comment, '='));
        return comment ? trace_read_key(&r->keys, key, trim(comment), error) : ACD_OK;
    }
    if (table_is_blank(line))
        return ACD_OK;
    return r->has_layout ? read_row(r, line, error) : read_column_names(r, line, error);
}

static acd_status check_complete(const reader_state *r, const char *label, acd_error *error) {
    const char *problem = NULL;
    if (!r->has_layout)
        problem = "is not a trace: no line names the columns tick, dt, heading and so on";
    else if (!r->keys.has_start)
        problem = "has no \"# start=\" line";
    else if (r->keys.trace->inputs.count == 0)
        problem = "has no rows";
    return problem ? error_set(error, ACD_ERROR_FORMAT, "%s: %s", label, problem) : ACD_OK;
}

acd_status trace_parse(char *text, const char *label, acd_trace **trace, acd_error *error) {
    const trace_header defaults = {.state = ACD_STATE_WALKER,
                                   .kind = ACD_KIND_PLAYER,
                                   .scale = 1,
                                   .able = {.run_rate = 1, .jump_skill = 100},
                                   .start_flags = ACD_PLACE_AS_SERVER};
    reader_state r = {.keys = {.trace = trace_create(label, "", &defaults)}};
    *trace = NULL;
    if (!r.keys.trace)
        return error_no_memory(error);
    r.keys.trace->writer = "";
    acd_status status = ACD_OK;
    while (text && status == ACD_OK) {
        r.keys.line++;
        status = read_line(&r, next_piece(&text, '\n'), error);
    }
    status = status != ACD_OK ? error_prefix(error, status, "%s:%u", label, r.keys.line)
                              : check_complete(&r, label, error);
    if (status == ACD_OK)
        *trace = r.keys.trace;
    else
        acd_trace_free(r.keys.trace);
    return status;
}

acd_status acd_trace_read(const char *path, acd_trace **trace, acd_error *error) {
    char *text;
    *trace = NULL;
    acd_status status = encoding_read_text(path, LARGEST_TRACE_MIB, &text, error);
    if (status == ACD_OK)
        status = trace_parse(text, file_label(path), trace, error);
    free(text);
    return status;
}
