#include "fuzz/text.h"

#include "os/file.h"
#include "worlds/dat_writer.h"

#include <acdream/text.h>

#include <ctype.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

static bool is_serving;
static buffer served;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
__typeof__(file_open) __real_file_open, __wrap_file_open;
__typeof__(acd_write_file) __wrap_acd_write_file;

FILE *__wrap_file_open(const char *path, const char *mode) {
    return is_serving ? fmemopen(served.bytes, served.size, "rb") : __real_file_open(path, mode);
}

acd_status __wrap_acd_write_file(const char *path, const void *bytes, size_t size,
                                 acd_error *error) {
    (void)path;
    (void)error;
    served.size = 0;
    buffer_add(&served, bytes, size);
    return ACD_OK;
}
// NOLINTEND(bugprone-reserved-identifier)

// Should the library come to open files by another way, every input would pass unread.
static void begin_serving(void) {
    char *text;
    demo_world();
    is_serving = true;
    EXPECT(acd_write_file("", "heard", 5, NULL) == ACD_OK);
    EXPECT(acd_read_text("", &text, NULL) == ACD_OK && strncmp(text, "heard", 5) == 0);
    acd_free(text);
}

uint8_t serve_text(const uint8_t *bytes, size_t size) {
    if (!is_serving)
        begin_serving();
    __wrap_acd_write_file("", size ? bytes + 1 : bytes, size ? size - 1 : 0, NULL);
    return size ? bytes[0] : 0;
}

void add_text_seed(uint8_t options, const char *text) {
    buffer seed = {0};
    put_u8(&seed, options);
    buffer_text(&seed, text);
    take_seed(&seed);
    put_u8(&seed, options);
    put_u16(&seed, 0xFEFF);
    for (; *text; text++)
        put_u16(&seed, (uint8_t)*text);
    take_seed(&seed);
}

void add_file_seeds(uint8_t options, const char *opening, const char *path, int lines, int most) {
    char *text;
    EXPECT(acd_read_text(path, &text, NULL) == ACD_OK);
    for (const char *at = text; *at && most > 0; most--) {
        buffer seed = {0};
        put_u8(&seed, options);
        buffer_text(&seed, opening);
        for (int left = lines; *at && left > 0; left -= *at++ == '\n')
            put_u8(&seed, (uint8_t)*at);
        take_seed(&seed);
    }
    acd_free(text);
}

typedef struct {
    size_t start, end;
} span;

static bool is_in_number(int c) {
    return isxdigit(c) || c == '.' || c == '-' || c == 'x';
}

static bool is_in_line(int c) {
    return c != '\n';
}

static span span_around(const uint8_t *bytes, size_t size, size_t at, bool (*belongs)(int c)) {
    span s = {at, at};
    while (s.start > 1 && belongs(bytes[s.start - 1]))
        s.start--;
    while (s.end < size && belongs(bytes[s.end]))
        s.end++;
    return s;
}

static size_t replace(uint8_t *bytes, size_t size, size_t room, span old, const void *with,
                      size_t length) {
    buffer out = {0};
    buffer_add(&out, bytes, old.start);
    buffer_add(&out, with, length);
    buffer_add(&out, bytes + old.end, size - old.end);
    size = out.size < room ? out.size : room;
    memcpy(bytes, out.bytes, size);
    buffer_free(&out);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    // The last four are floats as a snapshot writes them.
    static const char *const numbers[] = {
        "0",          "1",        "-1",       "2",        "33",         "60",         "192",
        "999",        "1e-30",    "0.001",    "1e5",      "-9e5",       "1e18",       "3e38",
        "1e300",      "nan",      "1,5",      "",         "2147483648", "0xFFFFFFFF", "0x0143010B",
        "0xA9B40107", "7FC00000", "7F7FFFFF", "CB000000", "1000000"};
    uint32_t dice = seed, how = roll(&dice, 8);
    if (size < 2 || how < 4)
        return LLVMFuzzerMutate(bytes, size, room);
    size_t at = 1 + roll(&dice, size - 1);
    span line = span_around(bytes, size, at, is_in_line);
    line.end += line.end < size;
    if (how == 4) {
        span other = span_around(bytes, size, 1 + roll(&dice, size - 1), is_in_line);
        return roll(&dice, 2) ? replace(bytes, size, room, line, "", 0)
                              : replace(bytes, size, room, (span){other.start, other.start},
                                        bytes + line.start, line.end - line.start);
    }
    while (at + 1 < size && !isdigit(bytes[at]))
        at++;
    const char *number = numbers[roll(&dice, COUNT_OF(numbers))];
    return replace(bytes, size, room, span_around(bytes, size, at, is_in_number), number,
                   strlen(number));
}
