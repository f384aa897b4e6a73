// The system's conversion of a known encoding to UTF-8, behind one face for POSIX and Windows.
#pragma once

#include "base/buffer.h"

typedef enum {
    CHARSET_UTF8,
    CHARSET_UTF16_LITTLE,
    CHARSET_UTF16_BIG,
    CHARSET_WINDOWS_1252,
    CHARSET_COUNT,
} charset;

// Adds the text to `out`, as far as the first bytes that are no character of that encoding.
// Returns how many of the bytes that took.
size_t charset_to_utf8(charset from, const void *bytes, size_t size, buffer *out);
// Why that has failed: for want of memory, or of the system's table for an encoding.
acd_status charset_failure(acd_error *error);
