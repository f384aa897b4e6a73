#include "base/encoding.h"

#include "base/file.h"

#include <acdream/text.h>

#include <string.h>

void encoding_add_windows_1252(buffer *out, const uint8_t *bytes, size_t size) {
    static const uint16_t from_0x80[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    for (size_t i = 0; i < size; i++)
        buffer_code_point(out, bytes[i] >> 5 == 4 ? from_0x80[bytes[i] & 31] : bytes[i]);
}

static void add_utf16(buffer *out, const uint8_t *bytes, size_t size, bool big_endian) {
    uint32_t high = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = bytes[i + big_endian] | (uint32_t)bytes[i + !big_endian] << 8;
        if (unit >> 10 == 0x37)
            buffer_code_point(out, high ? 0x10000 + ((high & 1023) << 10 | (unit & 1023)) : 0xFFFD);
        else if (unit >> 10 != 0x36)
            buffer_code_point(out, unit);
        high = unit >> 10 == 0x36 ? unit : 0;
    }
}

static bool is_utf8(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size;) {
        uint8_t lead = bytes[i++];
        if (lead < 0x80)
            continue;
        if (lead < 0xC2 || lead > 0xF4)
            return false;
        for (int trailing = 1 + (lead >= 0xE0) + (lead >= 0xF0); trailing > 0; trailing--)
            if (i == size || bytes[i++] >> 6 != 2)
                return false;
    }
    return true;
}

// Also makes plain spaces of the no-break ones that come with text pasted from a page, and drops
// byte-order marks, which joining files leaves in the middle too.
static void tidy(buffer *text) {
    size_t kept = 0;
    for (size_t i = 0; i < text->size; i++) {
        char c = text->bytes[i];
        if (c == '\r') {
            c = '\n';
            i += text->bytes[i + 1] == '\n';
        } else if (c == '\xC2' && text->bytes[i + 1] == '\xA0') {
            c = ' ';
            i++;
        } else if (c == '\xEF' && strncmp(text->bytes + i, "\xEF\xBB\xBF", 3) == 0) {
            i += 2;
            continue;
        }
        text->bytes[kept++] = c;
    }
    bool dos_end_mark = kept > 0 && text->bytes[kept - 1] == 0x1A;
    text->size = kept - dos_end_mark;
}

acd_status encoding_clean_text(const void *bytes, size_t size, const char *label, char **text,
                               acd_error *error) {
    const uint8_t *b = bytes;
    buffer out = {0};
    if (size >= 2 && ((b[0] == 0xFF && b[1] == 0xFE) || (b[0] && !b[1])))
        add_utf16(&out, b, size, false);
    else if (size >= 2 && ((b[0] == 0xFE && b[1] == 0xFF) || (!b[0] && b[1])))
        add_utf16(&out, b, size, true);
    else if (is_utf8(b, size))
        buffer_add(&out, b, size);
    else
        encoding_add_windows_1252(&out, b, size);
    if (out.size > 0 && memchr(out.bytes, 0, out.size)) {
        buffer_free(&out);
        *text = NULL;
        return error_set(error, ACD_ERROR_FORMAT, "%s: is not a text file", label);
    }
    tidy(&out);
    return buffer_take(&out, text, error);
}

acd_status acd_read_text(const char *path, char **text, acd_error *error) {
    *text = NULL;
    buffer bytes = {0};
    acd_status status = file_read(path, &bytes, error);
    if (status == ACD_OK)
        status = encoding_clean_text(bytes.bytes, bytes.size, file_label(path), text, error);
    buffer_free(&bytes);
    return status;
}
