// Writing a tree of values once, to come out as JSON or as indented text.
// Pass a NULL key for the root and for the items of a list.
#pragma once

#include "base/buffer.h"
#include "math/frame.h"

// JSON has an object for the first two and an array for the others. In text, everything inside
// a row or a series is on one line.
typedef enum {
    REPORT_SECTION,
    REPORT_ROW,
    REPORT_LIST,
    REPORT_SERIES,
} report_shape;

typedef struct {
    buffer out;
    bool json;
    int depth;
    struct {
        report_shape shape;
        bool in_line;
        uint32_t count;
    } open[12];
} reporter;

void report_open(reporter *r, report_shape shape, const char *key);
void report_close(reporter *r);
// Closes the root and hands over the text.
acd_status report_finish(reporter *r, char **text, acd_error *error);

void report_integer(reporter *r, const char *key, int64_t value);
void report_float(reporter *r, const char *key, float value);
void report_bool(reporter *r, const char *key, bool value);
void report_id(reporter *r, const char *key, uint32_t id);
void report_string(reporter *r, const char *key, const char *utf8);

void report_floats(reporter *r, const char *key, const float *values, uint32_t count);
void report_vec3(reporter *r, const char *key, vec3 value);
// As "origin" and "rotation".
void report_frame(reporter *r, frame value);
void report_ids(reporter *r, const char *key, const uint32_t *ids, uint32_t count);
// Indices, in which DAT_NO_INDEX is none.
void report_index(reporter *r, const char *key, uint32_t index);
void report_indices(reporter *r, const char *key, const uint32_t *indices, uint32_t count);
void report_hex(reporter *r, const char *key, const uint8_t *bytes, size_t size);
