#include "base/error.h"

#include "base/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *acd_version(void) {
    return ACD_VERSION;
}

void acd_free(void *memory) {
    free(memory);
}

// Messages quote users' text, which must not be able to steer a terminal, and must be UTF-8
// even where it was cut short or came from a file's name.
static void write_message(acd_error *error, acd_status status, const char *format, va_list args) {
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, args);
    for (char *c = error->message; *c; c += utf8_length(c))
        if (utf8_length(c) == 0)
            *c = '?';
    text_disarm(error->message, false);
}

acd_status error_set(acd_error *error, acd_status status, const char *format, ...) {
    if (!error)
        return status;
    va_list args;
    va_start(args, format);
    write_message(error, status, format, args);
    va_end(args);
    return status;
}

acd_status error_no_memory(acd_error *error) {
    return error_set(error, ACD_ERROR_MEMORY, "out of memory");
}

acd_status error_prefix(acd_error *error, acd_status status, const char *format, ...) {
    if (!error)
        return status;
    acd_error place;
    va_list args;
    va_start(args, format);
    write_message(&place, status, format, args);
    va_end(args);
    acd_error cause = *error;
    return error_set(error, status, "%s: %s", place.message, cause.message);
}
