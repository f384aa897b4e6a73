// Reading and writing files of routes, whichever of the three formats they have.
#include "navtext/navfile_sections.h"

#include "base/words.h"
#include "format/encoding.h"
#include "os/file.h"

#include <stdlib.h>
#include <string.h>

// ---- Reading

// VTank writes names in the player's code page, so they keep their bytes. Only UTF-16, in which
// an editor may have saved the whole file, has zero bytes.
static acd_status read_text(const char *path, acd_nav_file *file, acd_error *error) {
    acd_status status = file_read_as_text(path, LARGEST_TEXT_MIB, &file->text, error);
    if (status != ACD_OK || file->text.size == 0 || !memchr(file->text.bytes, 0, file->text.size))
        return status;
    char *decoded;
    file->utf16 = file->text;
    file->text = (buffer){0};
    status = encoding_clean_text(file->utf16.bytes, file->utf16.size, file->label, &decoded, error);
    if (status == ACD_OK)
        nav_add_lines(&file->text, decoded, "\r\n");
    free(decoded);
    return status;
}

static bool has_line(const char *text, const char *start, int within_lines) {
    for (; *text && within_lines > 0; within_lines--) {
        text += strspn(text, " \t\r\n");
        char begins[16];
        snprintf(begins, sizeof begins, "%.*s", (int)strlen(start), text);
        if (same_word(begins, start))
            return true;
        text += strcspn(text, "\r\n");
    }
    return false;
}

// The text goes first, since a pipe has no name and people rename files.
static acd_file_format format_of(const char *path, const char *text) {
    if (has_line(text, "CondAct", 2))
        return ACD_FORMAT_MET;
    // A .nav file may have any title over it.
    if (has_line(text, "uTank2", 1) || path_has_extension(path, ".nav"))
        return ACD_FORMAT_NAV;
    if (has_line(text, "~~", 1) || has_line(text, "NAV:", 1) || has_line(text, "STATE:", 1) ||
        path_has_extension(path, ".af"))
        return ACD_FORMAT_AF;
    return path_has_extension(path, ".met") ? ACD_FORMAT_MET : ACD_FORMAT_NAV;
}

static acd_status read_lone_route(line_reader *r, acd_nav_file *file, acd_error *error) {
    nav_section *section;
    acd_status status = nav_add_section(file, "", 1, &section, error);
    if (status != ACD_OK)
        return status;
    section->end = file->text.size;
    return nav_read_whole(r, section->read, error);
}

static acd_status read_routes(const char *path, acd_nav_file *file, acd_error *error) {
    buffer_add(&file->text, "", 0);
    char *copy = file->text.failed ? NULL : malloc(file->text.size + 1);
    if (!copy)
        return error_no_memory(error);
    memcpy(copy, file->text.bytes, file->text.size + 1);
    line_reader r = {copy, copy + (strncmp(copy, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0)};
    file->line_end = copy[strcspn(copy, "\r\n")] == '\n' ? "\n" : "\r\n";
    file->format = format_of(path, r.rest);
    acd_status status;
    if (file->format == ACD_FORMAT_MET)
        status = met_read(&r, file, error);
    else if (file->format == ACD_FORMAT_AF)
        status = af_read(&r, file, error);
    else
        status = read_lone_route(&r, file, error);
    free(copy);
    return status == ACD_OK ? ACD_OK : error_prefix(error, status, "%s:%d", file->label, r.line);
}

acd_status acd_nav_file_read(const char *path, acd_nav_file **file, acd_error *error) {
    acd_nav_file *read = calloc(1, sizeof *read);
    *file = NULL;
    if (!read)
        return error_no_memory(error);
    read->label = arena_text(&read->memory, file_label(path), strlen(file_label(path)));
    acd_status status = read->label ? read_text(path, read, error) : error_no_memory(error);
    if (status == ACD_OK)
        status = read_routes(path, read, error);
    if (status == ACD_OK)
        *file = read;
    else
        acd_nav_file_free(read);
    return status;
}

acd_status acd_nav_read_route(const char *path, const char *which, acd_nav **nav,
                              acd_error *error) {
    acd_nav_file *file;
    size_t index = 0;
    *nav = NULL;
    acd_status status = acd_nav_file_read(path, &file, error);
    if (status == ACD_OK)
        status = acd_nav_file_find(file, which, &index, error);
    if (status == ACD_OK) {
        *nav = &file->sections.items[index].read->shown;
        file->sections.items[index].read = NULL;
    }
    acd_nav_file_free(file);
    return status;
}

acd_status acd_nav_read(const char *path, acd_nav **nav, acd_error *error) {
    return acd_nav_read_route(path, NULL, nav, error);
}

// ---- Writing

// Frees `out`.
static acd_status save(buffer *out, acd_status status, const char *path, acd_error *error) {
    if (status == ACD_OK && out->failed)
        status = error_no_memory(error);
    if (status == ACD_OK)
        status = acd_write_file(path, out->bytes, out->size, error);
    buffer_free(out);
    return status;
}

static acd_status write_alone(const acd_nav *nav, const char *name, const char *path,
                              acd_error *error) {
    acd_file_format format = ACD_FORMAT_NAV;
    acd_status status = nav_check_writable(nav, error);
    if (status == ACD_OK)
        status = acd_output_format(path, ACD_FORMATS_OF_ROUTES, &format, error);
    if (status != ACD_OK)
        return status;
    buffer out = {0};
    if (format == ACD_FORMAT_MET)
        status = met_write_new(&out, nav, name, error);
    else if (format == ACD_FORMAT_AF)
        status = af_write_new(&out, nav, name, error);
    else
        status = nav_write_text(&out, nav, "\r\n", error);
    return save(&out, status, path, error);
}

acd_status acd_nav_write(const acd_nav *nav, const char *path, acd_error *error) {
    return write_alone(nav, "", path, error);
}

acd_status acd_nav_file_write_route(const acd_nav_file *file, size_t index, const char *path,
                                    acd_error *error) {
    const acd_nav_entry *route = acd_nav_file_get(file, index);
    if (!route)
        return error_set(error, ACD_ERROR_ARGUMENT, "%s has no route at index %zu", file->label,
                         index);
    return write_alone(route->nav, route->name, path, error);
}

static acd_status rewrite(buffer *out, const acd_nav_file *file, const nav_section *section,
                          acd_error *error) {
    if (file->format == ACD_FORMAT_MET)
        return met_rewrite(out, file, section, error);
    if (file->format == ACD_FORMAT_AF)
        return af_rewrite(out, file, section, error);
    return nav_write_text(out, section->shown.nav, file->line_end, error);
}

acd_status acd_nav_file_write(const acd_nav_file *file, const char *path, acd_error *error) {
    acd_status status = acd_output_format(path, file->format, NULL, error);
    buffer out = {0};
    size_t copied = 0;
    for (size_t i = 0; i < file->sections.count && status == ACD_OK; i++) {
        const nav_section *section = &file->sections.items[i];
        if (!section->replacement)
            continue;
        buffer_add(&out, file->text.bytes + copied, section->begin - copied);
        copied = section->end;
        status = rewrite(&out, file, section, error);
        if (status != ACD_OK)
            error_prefix(error, status, "route %zu", i + 1);
    }
    const buffer *rest = copied == 0 && file->utf16.size > 0 ? &file->utf16 : &file->text;
    buffer_add(&out, rest->bytes + copied, rest->size - copied);
    return save(&out, status, path, error);
}
