#include "protocol/recordings.h"

#include "base/words.h"
#include "format/reader.h"
#include "os/file.h"
#include "support/test.h"

#include <acdream/text.h>

#include <stdlib.h>

static test_path recording_path(const char *name, const char *suffix) {
    test_path path;
    snprintf(path.text, sizeof path.text, REFERENCE_DIR "/captures/%s%s", name, suffix);
    return path;
}

recording recording_read(const char *path) {
    recording result = {0};
    acd_error error;
    assert_ok(file_read(path, &result.file, &error), &error);
    reader r = reader_of(result.file.bytes, result.file.size);
    assert_int_equal(read_u32(&r), 0xA1B2C3D4);
    read_bytes(&r, 20);
    for (int64_t first = 0; reader_left(&r) > 0;) {
        int64_t microseconds = read_u32(&r) * 1000000ll;
        microseconds += read_u32(&r);
        first = result.frames.count ? first : microseconds;
        recorded_frame f = {.time = (double)(microseconds - first) / 1e6,
                            .frame_size = read_u32(&r)};
        read_u32(&r);
        f.frame = read_bytes(&r, f.frame_size);
        assert_non_null(f.frame);
        assert_true(frame_read(1, f.frame, f.frame_size, &f.udp));
        assert_true(ARRAY_PUSH(result.frames, f));
    }
    return result;
}

recording recording_named(const char *name) {
    return recording_read(recording_path(name, ".pcap").text);
}

void recording_free(recording *r) {
    buffer_free(&r->file);
    free(r->frames.items);
}

json json_lines_parse(char *text, arena *memory) {
    ARRAY(json) lines = {0};
    for (char *line; text && (line = next_piece(&text, '\n')) && *line;) {
        json value;
        acd_error error;
        assert_ok(json_parse(line, "a line", memory, &value, &error), &error);
        assert_true(ARRAY_PUSH(lines, value));
    }
    json all = {.kind = JSON_ARRAY,
                .key = "",
                .text = "",
                .count = lines.count,
                .items = arena_copy(memory, lines.items, lines.count, sizeof(json))};
    free(lines.items);
    return all;
}

json json_lines_read(const char *path, arena *memory) {
    char *text;
    acd_error error;
    assert_ok(acd_read_text(path, &text, &error), &error);
    json all = json_lines_parse(arena_text(memory, text, strlen(text)), memory);
    acd_free(text);
    return all;
}

json recording_lines(const char *name, const char *suffix, arena *memory) {
    return json_lines_read(recording_path(name, suffix).text, memory);
}

static bool is_ignored(const json *item, const char *ignored) {
    return ignored && strcmp(item->key, ignored) == 0;
}

static size_t count_compared(const json *object, const char *ignored) {
    size_t count = 0;
    for (size_t i = 0; i < object->count; i++)
        count += !is_ignored(&object->items[i], ignored);
    return count;
}

void assert_same_json(const json *actual, const json *expected, const char *ignored) {
    if (!actual || actual->kind != expected->kind) {
        fail_msg("\"%s\" is missing, or of another kind", expected->key);
        return;
    }
    bool same = expected->kind == JSON_NUMBER
                    ? strtod(actual->text, NULL) == strtod(expected->text, NULL)
                    : strcmp(actual->text, expected->text) == 0;
    if (!same)
        fail_msg("\"%s\" is %s, not %s", expected->key, actual->text, expected->text);
    if (count_compared(actual, ignored) != count_compared(expected, ignored))
        fail_msg("\"%s\" has %zu items, not %zu", expected->key, actual->count, expected->count);
    for (size_t i = 0; i < expected->count; i++) {
        const json *item = &expected->items[i];
        if (expected->kind == JSON_ARRAY)
            assert_same_json(&actual->items[i], item, ignored);
        else if (!is_ignored(item, ignored))
            assert_same_json(json_get(actual, item->key), item, ignored);
    }
}

size_t bytes_of_hex(const char *hex, uint8_t *bytes, size_t room) {
    size_t size = strlen(hex) / 2;
    assert_true(size <= room);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    return size;
}
