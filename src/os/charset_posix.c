#include "os/charset.h"

#ifndef _WIN32

#include <assert.h>
#include <errno.h>
#include <iconv.h>
#include <stdint.h>

static const struct {
    const char *name;
    size_t growth; // The most bytes of UTF-8 for each of its own, rounded up.
} CHARSETS[] = {[CHARSET_UTF8] = {"UTF-8", 1},
                [CHARSET_UTF16_LITTLE] = {"UTF-16LE", 2},
                [CHARSET_UTF16_BIG] = {"UTF-16BE", 2},
                [CHARSET_WINDOWS_1252] = {"WINDOWS-1252", 3}};
static_assert(COUNT_OF(CHARSETS) == CHARSET_COUNT, "a row for each charset");

size_t charset_to_utf8(charset from, const void *bytes, size_t size, buffer *out) {
    size_t room = size * CHARSETS[from].growth, left = size;
    if (size == 0 || !buffer_reserve(out, room))
        return 0;
    iconv_t converter = iconv_open("UTF-8", CHARSETS[from].name);
    if ((intptr_t)converter == -1) {
        out->failed = true;
        return 0;
    }
    char *source = (char *)bytes, *end = out->bytes + out->size;
    iconv(converter, &source, &left, &end, &room);
    iconv_close(converter);
    out->size = (size_t)(end - out->bytes);
    *end = 0;
    return size - left;
}

acd_status charset_failure(acd_error *error) {
    for (size_t i = 0; i < CHARSET_COUNT; i++) {
        iconv_t converter = iconv_open("UTF-8", CHARSETS[i].name);
        if ((intptr_t)converter != -1)
            iconv_close(converter);
        else if (errno == EINVAL)
            return error_set(error, ACD_ERROR_IO,
                             "this system's iconv cannot read %s; install the C library's gconv "
                             "modules",
                             CHARSETS[i].name);
    }
    return error_no_memory(error);
}

#endif
