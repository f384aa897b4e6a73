#include "os/charset.h"

#ifdef _WIN32

#include <stdlib.h>
#include <windows.h>

// Returns the number of units in `wide`, which has room for `size`.
static int widen(charset from, const uint8_t *bytes, int size, wchar_t *wide) {
    if (from == CHARSET_UTF8 || from == CHARSET_WINDOWS_1252)
        return MultiByteToWideChar(from == CHARSET_UTF8 ? CP_UTF8 : 1252, 0, (const char *)bytes,
                                   size, wide, size);
    int high = from == CHARSET_UTF16_LITTLE;
    for (int i = 0; i < size / 2; i++)
        wide[i] = (wchar_t)(bytes[2 * i + high] << 8 | bytes[2 * i + !high]);
    return size / 2;
}

static int count_same(const void *a, const void *b, int size) {
    int same = 0;
    while (same < size && ((const char *)a)[same] == ((const char *)b)[same])
        same++;
    return same;
}

// Windows does not say where a text goes wrong, but puts U+FFFD there. So these two compare what
// it made with its source. Each cuts `*length` to the good part, and returns that part's source
// size.
static int good_utf8(const char *text, int *length, const void *bytes, int size) {
    int good = count_same(text, bytes, size < *length ? size : *length);
    while (good < *length && (text[good] & 0xC0) == 0x80)
        good--;
    *length = good;
    return good;
}

static int good_utf16(const char *text, int *length, wchar_t *wide, int units) {
    wchar_t *again = wide + units;
    MultiByteToWideChar(CP_UTF8, 0, text, *length, again, units);
    int good = count_same(wide, again, 2 * units) / 2;
    *length = WideCharToMultiByte(CP_UTF8, 0, wide, good, NULL, 0, NULL, NULL);
    return 2 * good;
}

size_t charset_to_utf8(charset from, const void *bytes, size_t size, buffer *out) {
    if (size == 0)
        return 0;
    wchar_t *wide = malloc(size * sizeof *wide);
    out->failed |= !wide;
    int units = wide ? widen(from, bytes, (int)size, wide) : 0;
    int length = WideCharToMultiByte(CP_UTF8, 0, wide, units, NULL, 0, NULL, NULL);
    int taken = 0;
    if (length > 0 && buffer_reserve(out, (size_t)length)) {
        char *text = out->bytes + out->size;
        WideCharToMultiByte(CP_UTF8, 0, wide, units, text, length, NULL, NULL);
        taken = (int)size;
        if (from == CHARSET_UTF8)
            taken = good_utf8(text, &length, bytes, (int)size);
        else if (from != CHARSET_WINDOWS_1252)
            taken = good_utf16(text, &length, wide, units);
        text[length] = 0;
        out->size += (size_t)length;
    }
    free(wide);
    return (size_t)taken;
}

acd_status charset_failure(acd_error *error) {
    return error_no_memory(error);
}

#endif
