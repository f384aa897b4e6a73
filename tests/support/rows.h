// Reading the reference files: plain CSV with a header row, and JSON.
#pragma once

#include "format/json.h"
#include "support/test.h"

#include <acdream/trace.h>

typedef struct {
    char *text, *rest;
    char *fields[32];
    int number; // Of the row, from 1.
} csv_rows;

csv_rows rows_open(const char *path);
// False, having freed the text, after the last row.
bool rows_next(csv_rows *rows);
float row_float(const csv_rows *rows, int column);
uint32_t row_hex(const csv_rows *rows, int column);
// Fails unless `count` columns from `first` hold exactly these values.
void row_expect(const csv_rows *rows, int first, const float *values, int count);

// The whole file, for the caller to free.
char *text_of_file(const char *path);
void write_text(const char *path, const char *text);

// Fails unless the trace is written as the bytes of that file.
void assert_same_trace(const acd_trace *trace, const char *path);

// A folder's places.json.
json read_places(const char *folder, arena *memory);
acd_position position_of_json(const json *place);
