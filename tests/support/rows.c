#include "support/rows.h"

#include "base/words.h"
#include "os/file.h"
#include "trace/trace.h"

#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

char *text_of_file(const char *path) {
    acd_error error;
    buffer bytes = {0};
    char *text;
    assert_ok(file_read(path, &bytes, &error), &error);
    assert_ok(buffer_take(&bytes, &text, &error), &error);
    return text;
}

void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

void assert_same_trace(const acd_trace *trace, const char *path) {
    buffer written = {0};
    char *original = text_of_file(path);
    trace_write_text(&written, trace);
    // ACE's traces name no writer, and a replay's result does.
    char *writer = strstr(original, "# writer=") ? NULL : strstr(written.bytes, "# writer=");
    if (writer) {
        const char *rest = strchr(writer, '\n') + 1;
        memmove(writer, rest, strlen(rest) + 1);
    }
    if (strcmp(original, written.bytes) != 0)
        fail_msg("%s is written back differently", path);
    free(original);
    buffer_free(&written);
}

csv_rows rows_open(const char *path) {
    csv_rows rows = {.text = text_of_file(path)};
    rows.rest = rows.text;
    next_piece(&rows.rest, '\n');
    return rows;
}

bool rows_next(csv_rows *rows) {
    char *line = next_piece(&rows->rest, '\n');
    if (!line || !*line) {
        free(rows->text);
        return false;
    }
    for (size_t i = 0; i < sizeof rows->fields / sizeof *rows->fields; i++)
        rows->fields[i] = next_piece(&line, ',');
    rows->number++;
    return true;
}

float row_float(const csv_rows *rows, int column) {
    return strtof(rows->fields[column], NULL);
}

uint32_t row_hex(const csv_rows *rows, int column) {
    return (uint32_t)strtoul(rows->fields[column], NULL, 16);
}

void row_expect(const csv_rows *rows, int first, const float *values, int count) {
    for (int i = 0; i < count; i++)
        if (values[i] != row_float(rows, first + i))
            fail_msg("row %d, column %d: %.9g, not %s", rows->number, first + i, (double)values[i],
                     rows->fields[first + i]);
}

json read_places(const char *folder, arena *memory) {
    acd_error error;
    json root;
    char *text = text_of_file(path_in(folder, "places.json").text);
    assert_ok(json_parse(text, folder, memory, &root, &error), &error);
    free(text);
    return root;
}

acd_position position_of_json(const json *place) {
    acd_position position = {.rotation = {1, 0, 0, 0}};
    assert_true(json_id(json_get(place, "cell"), &position.cell));
    assert_true(json_vec3(json_get(place, "pos"), &position.origin));
    return position;
}
