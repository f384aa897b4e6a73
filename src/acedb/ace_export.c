#include "acedb/ace_export.h"

#include "base/words.h"
#include "math/frame.h"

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
        if (!line || table->line++ == TABLE_MOST_TITLE_LINES)
            return ACD_ERROR_NOT_FOUND;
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
    return *text && !same_word(text, "NULL") && strcmp(text, "\\N") != 0 ? text : NULL;
}

acd_status export_id(const ace_export *table, int column, uint32_t *value, acd_error *error) {
    const char *text = export_text(table, column);
    return text ? table_id(table->names[column], text, value, error) : ACD_OK;
}

acd_status export_float(ace_export *table, int column, float *value, acd_error *error) {
    const char *text = export_text(table, column);
    return text ? table_float(&table->layout, table->names[column], text, value, error) : ACD_OK;
}

acd_status export_position(ace_export *table, int first_column, acd_position *position,
                           acd_error *error) {
    float n[POSITION_COLUMNS] = {0, 0, 0, 0, 1, 0, 0, 0};
    uint32_t id = 0;
    bool turned = false;
    for (int i = 4; i < POSITION_COLUMNS; i++)
        turned |= export_text(table, first_column + i) != NULL;
    acd_status status = ACD_OK;
    for (int i = 0; i < POSITION_COLUMNS && status == ACD_OK; i++) {
        int column = first_column + i;
        // W and Z are a heading, and one is of no use without the other.
        bool needed = i < 4 || (turned && (i == 4 || i == 7));
        if (needed && export_require(table, column, error) != ACD_OK)
            return ACD_ERROR_FORMAT;
        if (needed && !export_text(table, column))
            return error_set(error, ACD_ERROR_FORMAT, "%s is empty, but must be a number",
                             table->names[column]);
        status = i == 0 ? export_id(table, column, &id, error)
                        : export_float(table, column, &n[i], error);
    }
    *position = (acd_position){id, {n[1], n[2], n[3]}, {n[4], n[5], n[6], n[7]}};
    table->zero_rotation = quat_dot(position->rotation, position->rotation) == 0;
    if (table->zero_rotation)
        position->rotation = QUAT_IDENTITY;
    return status;
}
