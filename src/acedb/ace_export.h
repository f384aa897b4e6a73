// Tables exported from ACE's world database, whose rows each hold a position.
#pragma once

#include "format/table.h"

enum {
    // A position is eight columns in a row: the cell, x, y, z, and the rotation w, x, y, z.
    POSITION_COLUMNS = 8,
    MOST_EXPORT_COLUMNS = 24,
};

#define INSTANCE_POSITION_NAMES                                                                    \
    "obj_Cell_Id", "origin_X", "origin_Y", "origin_Z", "angles_W", "angles_X", "angles_Y",         \
        "angles_Z"

// Set `rest`, and the names, of which the first are INSTANCE_POSITION_NAMES.
typedef struct {
    char *rest;
    const char *const *names;
    int name_count;
    uint32_t line;
    bool zero_rotation; // In the last position, which was given as facing north.
    table_layout layout;
    int place[MOST_EXPORT_COLUMNS];
    char *fields[TABLE_MOST_FIELDS];
} ace_export;

// Skips titles. ACD_ERROR_NOT_FOUND, with no message, if no line names the columns.
acd_status export_read_header(ace_export *table, acd_error *error);
acd_status export_require(const ace_export *table, int column, acd_error *error);
// `*found` is false after the last row.
acd_status export_next_row(ace_export *table, bool *found, acd_error *error);

// NULL for SQL's NULL, or a column that is absent.
const char *export_text(const ace_export *table, int column);
// These two leave `*value` alone where export_text gives NULL.
acd_status export_id(const ace_export *table, int column, uint32_t *value, acd_error *error);
acd_status export_float(ace_export *table, int column, float *value, acd_error *error);
acd_status export_position(ace_export *table, int first_column, acd_position *position,
                           acd_error *error);
