// Reading lists of spawn points.
#include "acedb/ace_export.h"
#include "base/array.h"
#include "base/words.h"
#include "format/loc.h"
#include "math/grid.h"
#include "os/file.h"

#include <acdream/audit.h>
#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

static const char *const NAMES[] = {INSTANCE_POSITION_NAMES, "guid"};

enum {
    MOST_TITLES_OVER_LOCS = 3 // More are likely to be some other kind of list.
};

typedef ARRAY(acd_spawn) spawn_list;

static acd_status read_rows(ace_export *table, spawn_list *list, acd_error *error) {
    bool found;
    acd_status status;
    while ((status = export_next_row(table, &found, error)) == ACD_OK && found) {
        acd_spawn spawn = {.line = table->line};
        if (export_position(table, 0, &spawn.position, error) != ACD_OK ||
            export_id(table, POSITION_COLUMNS, &spawn.guid, error) != ACD_OK)
            return ACD_ERROR_FORMAT;
        spawn.zero_rotation = table->zero_rotation;
        if (!ARRAY_PUSH(*list, spawn))
            return error_no_memory(error);
    }
    return status;
}

// Not a position with a slip in its cell id.
static bool is_title(const char *line) {
    int numbers = 0;
    for (const char *at = line; *(at += strcspn(at, "0123456789")); numbers++)
        at += strspn(at, "0123456789-/:"); // A date is one.
    return numbers < 4 && !strchr(line, '[');
}

static acd_status read_locs(char *text, uint32_t *number, spawn_list *list, acd_error *error) {
    int titles = 0;
    *number = 0;
    for (char *line; (line = next_piece(&text, '\n'));) {
        acd_spawn spawn = {.line = ++*number};
        line[strcspn(line, "#")] = 0;
        if (table_is_blank(line))
            continue;
        acd_status status = loc_parse(line, true, &spawn.position, error);
        if (status == ACD_ERROR_NOT_FOUND && list->count == 0 && is_title(line) &&
            ++titles <= MOST_TITLES_OVER_LOCS)
            continue;
        if (status != ACD_OK && status != ACD_ERROR_NOT_FOUND)
            return status;
        if (status != ACD_OK)
            return error_set(error, ACD_ERROR_FORMAT,
                             "expected a /loc such as 0xA9B40019 [84 7.1 94], or a table whose "
                             "header names obj_Cell_Id, origin_X, origin_Y and origin_Z");
        if (!ARRAY_PUSH(*list, spawn))
            return error_no_memory(error);
    }
    return ACD_OK;
}

static int compare_spawns(const void *first, const void *second) {
    const acd_spawn *a = first, *b = second;
    uint64_t x = (uint64_t)block_of(a->position.cell) << 32 | a->line,
             y = (uint64_t)block_of(b->position.cell) << 32 | b->line;
    return (x > y) - (x < y);
}

acd_status acd_read_spawns(const char *path, acd_spawn **spawns, size_t *count, acd_error *error) {
    *spawns = NULL;
    *count = 0;
    char *text;
    acd_status status = acd_read_text(path, &text, error);
    if (status != ACD_OK)
        return status;
    buffer copy = {0}; // Looking for a header cuts the text up.
    buffer_text(&copy, text);
    spawn_list list = {0};
    ace_export table = {.rest = copy.bytes, .names = NAMES, .name_count = COUNT_OF(NAMES)};
    status = copy.failed ? error_no_memory(error) : export_read_header(&table, error);
    if (status == ACD_OK)
        status = read_rows(&table, &list, error);
    else if (status == ACD_ERROR_NOT_FOUND)
        status = read_locs(text, &table.line, &list, error);
    free(text);
    buffer_free(&copy);
    if (status != ACD_OK) {
        free(list.items);
        return error_prefix(error, status, "%s:%u", file_label(path), table.line);
    }
    if (list.count == 0)
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s: there is no spawn point in it: no /loc, and no row under a header "
                         "that names obj_Cell_Id, origin_X, origin_Y and origin_Z",
                         file_label(path));
    qsort(list.items, list.count, sizeof *list.items, compare_spawns);
    *spawns = list.items;
    *count = list.count;
    return ACD_OK;
}
