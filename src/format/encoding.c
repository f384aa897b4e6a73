#include "format/encoding.h"

#include "os/charset.h"
#include "os/file.h"

#include <acdream/text.h>

#include <string.h>

// The code page leaves five bytes out. Windows, and so the game, reads each as the control
// character of its number.
void encoding_add_windows_1252(buffer *out, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size && !out->failed;) {
        done += charset_to_utf8(CHARSET_WINDOWS_1252, bytes + done, size - done, out);
        if (done < size)
            buffer_code_point(out, bytes[done++]);
    }
}

const char *encoding_copy_windows_1252(arena *memory, const uint8_t *bytes, size_t size) {
    buffer utf8 = {0};
    encoding_add_windows_1252(&utf8, bytes, size);
    memory->failed |= utf8.failed;
    const char *text = utf8.failed ? NULL : arena_text(memory, utf8.bytes, utf8.size);
    buffer_free(&utf8);
    return text;
}

// Also makes plain spaces of the no-break ones that come with text pasted from a page, and drops
// byte-order marks, which joining files leaves in the middle too.
static void tidy(buffer *text) {
    size_t kept = 0;
    for (size_t i = 0; i < text->size; i++) {
        // Most of a text stays as it is.
        size_t plain = strcspn(text->bytes + i, "\r\xC2\xEF");
        if (kept < i)
            memmove(text->bytes + kept, text->bytes + i, plain);
        kept += plain;
        i += plain;
        if (i == text->size)
            break;
        char c = text->bytes[i];
        if (c == '\r') {
            c = '\n';
            // CR CR LF comes of writing CR LF in text mode on Windows.
            if (strncmp(text->bytes + i, "\r\r\n", 3) == 0)
                i += 2;
            else if (text->bytes[i + 1] == '\n')
                i++;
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
    text->size = dos_end_mark ? kept - 1 : kept;
}

static bool begins_with(const buffer *raw, const char *mark, size_t size) {
    return raw->size >= size && memcmp(raw->bytes, mark, size) == 0;
}

static charset declared_charset(const buffer *raw) {
    if (begins_with(raw, "\xFF\xFE", 2))
        return CHARSET_UTF16_LITTLE;
    return begins_with(raw, "\xFE\xFF", 2) ? CHARSET_UTF16_BIG : CHARSET_UTF8;
}

bool encoding_is_utf16(const char *bytes, size_t size) {
    return declared_charset(&(buffer){(char *)bytes, size}) != CHARSET_UTF8;
}

const char *encoding_other_kind(const char *bytes, size_t size) {
    static const struct {
        char mark[5];
        size_t size;
        const char *advice;
    } KINDS[] = {
        {"PK\3\4", 4,
         "a workbook, document or ZIP archive; unpack it, or save it as CSV or plain text"},
        {"\xD0\xCF\x11\xE0", 4, "a workbook or document; save it as CSV or plain text"},
        {"\3757zX", 4, "an xz archive; unpack it first"},
        {"\x1F\x8B", 2, "a gzip archive; unpack it first"},
        {"\xFF\xFE\0\0", 4, "UTF-32; save it as UTF-8"},
        {"\0\0\xFE\xFF", 4, "UTF-32; save it as UTF-8"}};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (begins_with(&(buffer){(char *)bytes, size}, KINDS[i].mark, KINDS[i].size))
            return KINDS[i].advice;
    return NULL;
}

// `text` ends where the fault is.
static acd_status refuse_at_end(const char *text, const char *label, const char *fault,
                                acd_error *error) {
    size_t line = 1;
    for (; *text; text++)
        if (*text == '\n')
            line++;
    return error_set(error, ACD_ERROR_FORMAT,
                     "%s:%zu: %s; save the file as UTF-8 (in Notepad: Save as, Encoding; in Excel: "
                     "CSV UTF-8)",
                     label, line, fault);
}

static acd_status decode(const buffer *raw, const char *label, buffer *text, acd_error *error) {
    const char *other = encoding_other_kind(raw->bytes, raw->size);
    if (other)
        return error_set(error, ACD_ERROR_FORMAT, "%s: is %s", label, other);
    charset declared = declared_charset(raw);
    size_t taken = charset_to_utf8(declared, raw->bytes, raw->size, text);
    buffer_add(text, "", 0);
    if (text->failed)
        return charset_failure(error);
    // Tidied before any refusal, so that its line number is the one that an editor shows.
    bool has_zero = strlen(text->bytes) < text->size;
    tidy(text);
    text->bytes[text->size] = 0;
    if (has_zero)
        return refuse_at_end(text->bytes, label,
                             "there is a zero byte, so this is not a text file, or has UTF-16 "
                             "without a byte-order mark",
                             error);
    if (taken == raw->size)
        return ACD_OK;
    return refuse_at_end(
        text->bytes, label,
        declared == CHARSET_UTF8
            ? "this line is not UTF-8"
            : "this line is not the UTF-16 that the file's byte-order mark declares",
        error);
}

acd_status encoding_clean_text(const void *bytes, size_t size, const char *label, char **text,
                               acd_error *error) {
    buffer clean = {0};
    *text = NULL;
    acd_status status = decode(&(buffer){(char *)bytes, size}, label, &clean, error);
    if (status == ACD_OK)
        status = buffer_take(&clean, text, error);
    buffer_free(&clean);
    return status;
}

acd_status encoding_read_text(const char *path, unsigned most_mib, char **text, acd_error *error) {
    buffer raw = {0};
    *text = NULL;
    acd_status status = file_read_as_text(path, most_mib, &raw, error);
    if (status == ACD_OK)
        status = encoding_clean_text(raw.bytes, raw.size, file_label(path), text, error);
    buffer_free(&raw);
    return status;
}

acd_status acd_read_text(const char *path, char **text, acd_error *error) {
    return encoding_read_text(path, LARGEST_TEXT_MIB, text, error);
}
