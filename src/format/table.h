// Tables of text, one row a line, as programs write them and as spreadsheets save them again:
// with any of the usual separators, quotes, padding, and decimal commas where those are plain.
#pragma once

#include "base/error.h"

enum {
    TABLE_MOST_FIELDS = 128,
    TABLE_MOST_TITLE_LINES = 1000,
    TABLE_ABSENT = -1,
    TABLE_TWICE = -2,
};

typedef struct {
    char separator;
    int width; // Fields up to the last that has a name.
    // What the numbers so far have used for decimals, by point and comma: any, and one like 1.500.
    bool saw_mark[2], saw_doubtful[2];
} table_layout;

// Nothing but separators, quotes and spaces; or a spreadsheet's "sep=;".
bool table_is_blank(const char *line);
// What follows the '#' of a comment line, without a spreadsheet's quotes and padding; or NULL.
char *table_comment(char *line);

// The only cell of a line, without quotes and the empty cells after it.
char *table_only_cell(char *line);

// Looks for `count` names in a line, in any letter case. Sets where each is and returns how many
// there are.
int table_read_names(char *line, const char *const *names, int count, int *place,
                     table_layout *layout);
// Cuts a line into the layout's number of fields, trimmed and unquoted.
acd_status table_read_row(const table_layout *layout, char *line, char *fields[TABLE_MOST_FIELDS],
                          acd_error *error);
// `name` is the column's, for a message.
acd_status table_float(table_layout *layout, const char *name, const char *field, float *value,
                       acd_error *error);
acd_status table_id(const char *name, const char *field, uint32_t *value, acd_error *error);
