#include "shared/printing.h"

#include "shared/arguments.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>

// Those of ASCII, and U+0080 to U+009F.
static bool is_control(const char *character) {
    const uint8_t *bytes = (const uint8_t *)character;
    return bytes[0] < ' ' || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0);
}

void make_plain(char *text) {
    while (*text) {
        size_t length = utf8_length(text);
        if (length == 0)
            *text = '?';
        else if (is_control(text))
            memset(text, ' ', length);
        text += length ? length : 1;
    }
}

void print_plain(FILE *out, const char *text) {
    while (*text) {
        size_t length = utf8_length(text);
        if (length == 0)
            fputc('?', out);
        else if (is_control(text))
            fputc(' ', out);
        else
            fwrite(text, 1, length, out);
        text += length ? length : 1;
    }
}

void print_warning(const char *format, ...) {
    char text[sizeof(acd_error)];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    fputs("acdream: warning: ", stderr);
    print_plain(stderr, text);
    fputc('\n', stderr);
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
