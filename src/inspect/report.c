#include "inspect/report.h"

#include "base/words.h"
#include "dat/records.h"
#include "format/json_out.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

static bool is_array(report_shape shape) {
    return shape == REPORT_LIST || shape == REPORT_SERIES;
}

static bool in_line(const reporter *r) {
    return r->depth > 0 && r->open[r->depth - 1].in_line;
}

static void start_value(reporter *r, const char *key) {
    if (r->json) {
        json_put_key(&r->out, key);
        return;
    }
    uint32_t index = r->open[r->depth - 1].count++;
    if (in_line(r)) {
        if (index > 0)
            buffer_text(&r->out, key ? ", " : " ");
        if (key)
            buffer_format(&r->out, "%s ", key);
        return;
    }
    buffer_format(&r->out, "%s%*s", r->out.size ? "\n" : "", 2 * (r->depth - 1), "");
    if (key)
        buffer_format(&r->out, "%s: ", key);
    else
        buffer_format(&r->out, "%u: ", index);
}

void report_open(reporter *r, report_shape shape, const char *key) {
    assert(r->depth < (int)COUNT_OF(r->open));
    bool nested = in_line(r), one_line = nested || shape == REPORT_ROW || shape == REPORT_SERIES;
    if (r->depth > 0)
        start_value(r, key);
    if (r->json || nested)
        buffer_text(&r->out, is_array(shape) ? "[" : "{");
    else if (!one_line && r->depth > 0 && !r->out.failed)
        r->out.size--; // The space after the colon.
    r->open[r->depth].shape = shape;
    r->open[r->depth].in_line = one_line;
    r->open[r->depth++].count = 0;
}

void report_close(reporter *r) {
    assert(r->depth > 0);
    r->depth--;
    if (r->json || in_line(r))
        buffer_text(&r->out, is_array(r->open[r->depth].shape) ? "]" : "}");
    else if (r->open[r->depth].count == 0)
        buffer_text(&r->out, r->open[r->depth].in_line ? "none" : " none");
}

acd_status report_finish(reporter *r, char **text, acd_error *error) {
    report_close(r);
    buffer_text(&r->out, "\n");
    return buffer_take(&r->out, text, error);
}

void report_integer(reporter *r, const char *key, int64_t value) {
    start_value(r, key);
    buffer_format(&r->out, "%" PRId64, value);
}

void report_float(reporter *r, const char *key, float value) {
    if (r->json) {
        json_put_float(&r->out, key, value);
        return;
    }
    start_value(r, key);
    buffer_number(&r->out, value);
}

void report_bool(reporter *r, const char *key, bool value) {
    start_value(r, key);
    buffer_text(&r->out, value ? "true" : "false");
}

void report_id(reporter *r, const char *key, uint32_t id) {
    char text[11];
    snprintf(text, sizeof text, "0x%08X", id);
    report_string(r, key, text);
}

void report_string(reporter *r, const char *key, const char *utf8) {
    if (r->json) {
        json_put_string(&r->out, key, utf8);
        return;
    }
    start_value(r, key);
    size_t start = r->out.size;
    buffer_text(&r->out, utf8);
    if (!r->out.failed) // It may be a name from a file.
        text_disarm(r->out.bytes + start, false);
}

void report_floats(reporter *r, const char *key, const float *values, uint32_t count) {
    report_open(r, REPORT_SERIES, key);
    for (uint32_t i = 0; i < count; i++)
        report_float(r, NULL, values[i]);
    report_close(r);
}

void report_vec3(reporter *r, const char *key, vec3 value) {
    report_floats(r, key, (const float[]){value.x, value.y, value.z}, 3);
}

void report_frame(reporter *r, frame value) {
    quat q = value.rotation;
    report_vec3(r, "origin", value.origin);
    report_floats(r, "rotation", (const float[]){q.w, q.x, q.y, q.z}, 4);
}

void report_ids(reporter *r, const char *key, const uint32_t *ids, uint32_t count) {
    report_open(r, REPORT_SERIES, key);
    for (uint32_t i = 0; i < count; i++)
        report_id(r, NULL, ids[i]);
    report_close(r);
}

void report_index(reporter *r, const char *key, uint32_t index) {
    if (index != DAT_NO_INDEX)
        report_integer(r, key, index);
    else if (r->json)
        json_put_null(&r->out, key);
    else
        report_string(r, key, "none");
}

void report_indices(reporter *r, const char *key, const uint32_t *indices, uint32_t count) {
    report_open(r, REPORT_SERIES, key);
    for (uint32_t i = 0; i < count; i++)
        report_index(r, NULL, indices[i]);
    report_close(r);
}

void report_hex(reporter *r, const char *key, const uint8_t *bytes, size_t size) {
    start_value(r, key);
    buffer_text(&r->out, "\"");
    for (size_t i = 0; i < size; i++)
        buffer_format(&r->out, i ? " %02X" : "%02X", bytes[i]);
    buffer_text(&r->out, "\"");
}
