// Bytes or text being put together. {0} is empty. Running out of memory sets `failed` and makes
// later writes do nothing, so a writer looks once at the end.
#pragma once

#include "base/error.h"

typedef struct {
    char *bytes; // Terminated by a zero once anything has been written.
    size_t size, capacity;
    bool failed;
} buffer;

// Makes room for so many more bytes, and the zero after them.
bool buffer_reserve(buffer *out, size_t extra);
void buffer_add(buffer *out, const void *bytes, size_t size);
void buffer_text(buffer *out, const char *text);
// Not for floats, which printf writes in the locale's way.
void buffer_format(buffer *out, const char *format, ...) PRINTF_LIKE(2);
// The shortest text that reads back as the same float.
void buffer_number(buffer *out, float value);
void buffer_code_point(buffer *out, uint32_t code);
// Hands the text to the caller, who frees it, and leaves the buffer empty.
acd_status buffer_take(buffer *out, char **text, acd_error *error);
void buffer_free(buffer *out);
