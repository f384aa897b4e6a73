#include "base/encoding.h"

#include "base/file.h"
#include "base/words.h"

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

static bool is_utf8(const buffer *text) {
    for (size_t i = 0, length; i < text->size; i += length)
        if (!(length = utf8_length(text->bytes + i)))
            return false;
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
            // CR CR LF comes of writing CR LF in text mode on Windows.
            i += text->bytes[i + 1] == '\n' ? 1 : strncmp(text->bytes + i, "\r\r\n", 3) ? 0 : 2;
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

typedef enum {
    NARROW,
    UTF16_LITTLE,
    UTF16_BIG,
} unit_kind;

// Without a mark, the first letter tells; or the first line end, after a title in another script.
static unit_kind units_of(const uint8_t *b, size_t size) {
    if (size < 2)
        return NARROW;
    if ((b[0] == 0xFF && b[1] == 0xFE) || (b[0] && !b[1]))
        return UTF16_LITTLE;
    if ((b[0] == 0xFE && b[1] == 0xFF) || (!b[0] && b[1]))
        return UTF16_BIG;
    for (size_t i = 0; i + 1 < size; i += 2) {
        bool ends_line = b[i] + b[i + 1] == '\n' || b[i] + b[i + 1] == '\r';
        if (ends_line && (!b[i] || !b[i + 1]))
            return b[i] ? UTF16_LITTLE : UTF16_BIG;
        if (b[i] == '\n' || b[i + 1] == '\n')
            break;
    }
    return NARROW;
}

static const char *other_kind_of_file(const buffer *raw) {
    static const struct {
        char mark[5];
        size_t size;
        const char *advice;
    } KINDS[] = {{"PK\3\4", 4, "a workbook, document or ZIP archive; save it as CSV or plain text"},
                 {"\xD0\xCF\x11\xE0", 4, "a workbook or document; save it as CSV or plain text"},
                 {"\x1F\x8B", 2, "a gzip archive; unpack it first"},
                 {"\xFF\xFE\0\0", 4, "UTF-32; save it as UTF-8"},
                 {"\0\0\xFE\xFF", 4, "UTF-32; save it as UTF-8"}};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (raw->size >= KINDS[i].size && memcmp(raw->bytes, KINDS[i].mark, KINDS[i].size) == 0)
            return KINDS[i].advice;
    return NULL;
}

static acd_status refuse_zero(const char *text, const char *label, acd_error *error) {
    size_t line = 1;
    for (; *text; text++)
        line += *text == '\n';
    return error_set(error, ACD_ERROR_FORMAT,
                     "%s:%zu: is not a text file, or mixes UTF-16 with another encoding: there is "
                     "a zero byte",
                     label, line);
}

// UTF-8 stays where it is, so that a large file is in memory only once.
static acd_status make_utf8(buffer *text, const char *label, acd_error *error) {
    const char *other = other_kind_of_file(text);
    if (other)
        return error_set(error, ACD_ERROR_FORMAT, "%s: is %s", label, other);
    const uint8_t *bytes = (const uint8_t *)text->bytes;
    unit_kind units = units_of(bytes, text->size);
    bool cut_short = units != NARROW && text->size % 2;
    if (units != NARROW || !is_utf8(text)) {
        buffer converted = {0};
        if (units == NARROW)
            encoding_add_windows_1252(&converted, bytes, text->size);
        else
            add_utf16(&converted, bytes, text->size, units == UTF16_BIG);
        buffer_free(text);
        *text = converted;
    }
    if (text->failed)
        return error_no_memory(error);
    if (text->size > 0 && memchr(text->bytes, 0, text->size))
        return refuse_zero(text->bytes, label, error);
    if (cut_short)
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s: begins as UTF-16, but is cut short or goes on in another encoding",
                         label);
    return ACD_OK;
}

static acd_status take_clean(buffer *raw, const char *label, char **text, acd_error *error) {
    acd_status status = raw->failed ? error_no_memory(error) : make_utf8(raw, label, error);
    if (status == ACD_OK) {
        tidy(raw);
        status = buffer_take(raw, text, error);
    }
    buffer_free(raw);
    return status;
}

acd_status encoding_clean_text(const void *bytes, size_t size, const char *label, char **text,
                               acd_error *error) {
    buffer raw = {0};
    *text = NULL;
    buffer_add(&raw, bytes, size);
    return take_clean(&raw, label, text, error);
}

acd_status encoding_read_text(const char *path, unsigned most_mib, char **text, acd_error *error) {
    buffer raw = {0};
    *text = NULL;
    acd_status status = file_read_as_text(path, most_mib, &raw, error);
    return status == ACD_OK ? take_clean(&raw, file_label(path), text, error) : status;
}

acd_status acd_read_text(const char *path, char **text, acd_error *error) {
    return encoding_read_text(path, LARGEST_TEXT_MIB, text, error);
}
