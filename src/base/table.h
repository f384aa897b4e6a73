// Tables of text, one row a line, as programs write them and as spreadsheets save them again:
// with any of the usual separators, quotes, padding, and decimal commas where those are plain.
#pragma once

#include "base/error.h"

enum {
    TABLE_MOST_FIELDS = 128,
    TABLE_ABSENT = -1,
    TABLE_TWICE = -2,
};

typedef struct {
    char separator;
    int width; // Fields up to the last that has a name.
} table_layout;

// Nothing but separators, quotes and spaces.
bool table_is_blank(const char *line);
// What follows the '#' of a comment line, without a spreadsheet's quotes and padding; or NULL.
char *table_comment(char *line);

// Looks for `count` names in a line, in any letter case. Sets where each is and returns how many
// there are.
int table_read_names(char *line, const char *const *names, int count, int *place,
                     table_layout *layout);
// Cuts a line into the layout's number of fields, trimmed and unquoted.
acd_status table_read_row(const table_layout *layout, char *line, char *fields[TABLE_MOST_FIELDS],
                          acd_error *error);
bool table_float(const table_layout *layout, const char *field, float *value);
