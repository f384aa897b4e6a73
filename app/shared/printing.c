#include "shared/printing.h"

#include "shared/arguments.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

// The bytes of the character at `text`, or 0 if it is not UTF-8.
static size_t read_character(const char *text, uint32_t *code) {
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000}; // By length.
    const uint8_t *bytes = (const uint8_t *)text;
    *code = bytes[0];
    if (*code < 0xC0 || *code >= 0xF8)
        return *code < 0x80;
    size_t length = *code < 0xE0 ? 2 : *code < 0xF0 ? 3 : 4;
    *code &= 0x7Fu >> length;
    for (size_t i = 1; i < length; i++) {
        if (bytes[i] >> 6 != 2)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3Fu);
    }
    return *code >= LEAST[length] && *code <= 0x10FFFF && *code >> 11 != 0x1B ? length : 0;
}

static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0);
}

void make_plain(char *text) {
    for (size_t length; *text; text += length ? length : 1) {
        uint32_t code;
        length = read_character(text, &code);
        if (length == 0)
            *text = '?';
        else if (is_control(code))
            memset(text, ' ', length);
    }
}

void print_plain(FILE *out, const char *text) {
    for (size_t length; *text; text += length ? length : 1) {
        uint32_t code;
        length = read_character(text, &code);
        if (length == 0 || is_control(code))
            fputc(length ? ' ' : '?', out);
        else
            fwrite(text, 1, length, out);
    }
}

void print_json_string(const char *text) {
    putchar('"');
    for (size_t length; *text; text += length ? length : 1) {
        uint32_t code;
        length = read_character(text, &code);
        if (length == 0 || is_control(code))
            printf("\\u%04x", length ? code : 0xFFFD);
        else
            printf("%s%.*s", code == '"' || code == '\\' ? "\\" : "", (int)length, text);
    }
    putchar('"');
}

void printing_begin(void) {
#ifndef _WIN32
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#endif
}

int printing_end(int exit_status) {
    bool flushed = fflush(stdout) == 0;
    if (flushed && !ferror(stdout))
        return exit_status;
    if (exit_status != EXIT_BAD) // Else it has been said, or something worse has.
        fprintf(stderr, "acdream: standard output cannot be written: %s\n",
                flushed ? "the disk is full, or the pipe is closed" : strerror(errno));
    return EXIT_BAD;
}
