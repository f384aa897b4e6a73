#include "nav/ace_export.h"

#include "base/frame.h"
#include "base/words.h"

#include <stdlib.h>
#include <string.h>

acd_status export_require(const ace_export *table, int column, acd_error *error) {
    if (table->place[column] != TABLE_ABSENT)
        return ACD_OK;
    return error_set(error, ACD_ERROR_FORMAT, "the column %s is missing", table->names[column]);
}

acd_status export_read_header(ace_export *table, acd_error *error) {
    int found = 0;
    while (found < 2) {
        char *line = next_piece(&table->rest, '\n');
        if (!line)
            return ACD_ERROR_NOT_FOUND;
        table->line++;
        found =
            table_read_names(line, table->names, table->name_count, table->place, &table->layout);
    }
    for (int i = 0; i < table->name_count; i++) {
        if (table->place[i] == TABLE_TWICE)
            return error_set(error, ACD_ERROR_FORMAT, "the column %s is there twice",
                             table->names[i]);
        if (i < 4 && export_require(table, i, error) != ACD_OK)
            return ACD_ERROR_FORMAT;
    }
    return ACD_OK;
}

acd_status export_next_row(ace_export *table, bool *found, acd_error *error) {
    *found = false;
    for (char *line; (line = next_piece(&table->rest, '\n'));) {
        table->line++;
        bool is_ruler = line[strspn(line, "+-| ")] == 0;
        if (is_ruler || table_is_blank(line) || table_comment(line))
            continue;
        acd_status status = table_read_row(&table->layout, line, table->fields, error);
        // Exports that have been joined repeat their header.
        if (status == ACD_OK && same_word(table->fields[table->place[0]], table->names[0]))
            continue;
        *found = status == ACD_OK;
        return status;
    }
    return ACD_OK;
}

const char *export_text(const ace_export *table, int column) {
    const char *text = table->place[column] >= 0 ? table->fields[table->place[column]] : "";
    return *text && strcmp(text, "NULL") != 0 && strcmp(text, "\\N") != 0 ? text : NULL;
}

static acd_status refuse_value(const ace_export *table, int column, const char *form,
                               acd_error *error) {
    const char *text = export_text(table, column);
    return error_set(error, ACD_ERROR_FORMAT, "%s must be %s, not \"%.40s\"", table->names[column],
                     form, text ? text : "");
}

acd_status export_id(const ace_export *table, int column, uint32_t *value, acd_error *error) {
    const char *text = export_text(table, column);
    if (!text || (text[0] == '0' && to_lower(text[1]) == 'x' && parse_hex(text, value)))
        return ACD_OK;
    // An exponent means that a spreadsheet has rounded the id.
    char *end;
    long long number = strtoll(text, &end, 10);
    if (end > text && *end == '.')
        end += 1 + strspn(end + 1, "0");
    if (*end || number < INT32_MIN || number > UINT32_MAX)
        return refuse_value(table, column, "a whole number, or hex with 0x", error);
    *value = (uint32_t)number;
    return ACD_OK;
}

acd_status export_float(const ace_export *table, int column, float *value, acd_error *error) {
    const char *text = export_text(table, column);
    if (!text || table_float(&table->layout, text, value))
        return ACD_OK;
    return refuse_value(table, column, "a number", error);
}

acd_status export_position(const ace_export *table, int first_column, acd_position *position,
                           acd_error *error) {
    float n[POSITION_COLUMNS] = {0, 0, 0, 0, 1, 0, 0, 0};
    uint32_t id = 0;
    acd_status status = ACD_OK;
    for (int i = 0; i < POSITION_COLUMNS && status == ACD_OK; i++)
        status = i < 4 && !export_text(table, first_column + i)
                     ? refuse_value(table, first_column + i, "a number", error)
                 : i == 0 ? export_id(table, first_column, &id, error)
                          : export_float(table, first_column + i, &n[i], error);
    *position = (acd_position){id, {n[1], n[2], n[3]}, {n[4], n[5], n[6], n[7]}};
    if (quat_dot(position->rotation, position->rotation) == 0)
        position->rotation = QUAT_IDENTITY;
    return status;
}
