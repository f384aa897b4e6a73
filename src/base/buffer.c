#include "base/buffer.h"

#include "base/array.h"

#include <acdream/text.h>

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool buffer_reserve(buffer *out, size_t extra) {
    size_t needed = out->size + extra + 1;
    if (!out->failed && needed > out->capacity)
        out->failed = !array_reserve(&out->bytes, &out->capacity, needed, 1);
    return !out->failed;
}

void buffer_add(buffer *out, const void *bytes, size_t size) {
    if (!buffer_reserve(out, size))
        return;
    if (size > 0)
        memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
    out->bytes[out->size] = 0;
}

void buffer_text(buffer *out, const char *text) {
    buffer_add(out, text, strlen(text));
}

void buffer_format(buffer *out, const char *format, ...) {
    va_list args, again;
    va_start(args, format);
    va_copy(again, args);
    int length = vsnprintf(NULL, 0, format, args);
    if (length >= 0 && buffer_reserve(out, (size_t)length))
        out->size += (size_t)vsnprintf(out->bytes + out->size, (size_t)length + 1, format, again);
    va_end(again);
    va_end(args);
}

void buffer_number(buffer *out, float value) {
    char text[ACD_NUMBER_TEXT];
    buffer_text(out, acd_format_number(value, text));
}

void buffer_code_point(buffer *out, uint32_t code) {
    assert(code <= 0x1FFFFF);
    static const unsigned char lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    // UTF-8: the first byte says how many follow, and each of those holds six bits.
    unsigned char bytes[4] = {(unsigned char)(lead[trailing] | code >> 6 * trailing)};
    for (int i = 1; i <= trailing; i++)
        bytes[i] = (unsigned char)(0x80 | (code >> 6 * (trailing - i) & 0x3F));
    buffer_add(out, bytes, (size_t)trailing + 1);
}

acd_status buffer_take(buffer *out, char **text, acd_error *error) {
    buffer_add(out, "", 0);
    if (out->failed) {
        buffer_free(out);
        *text = NULL;
        return error_no_memory(error);
    }
    *text = out->bytes;
    *out = (buffer){0};
    return ACD_OK;
}

void buffer_free(buffer *out) {
    free(out->bytes);
    *out = (buffer){0};
}
