// Writing a builder's SQL again, with the cells and heights that an audit has corrected.
#include "acedb/content.h"

#include "base/words.h"
#include "math/grid.h"
#include "os/file.h"

#include <acdream/text.h>

#include <errno.h>
#include <stdlib.h>

typedef struct {
    db_span span;
    bool is_cell;
    const db_instance *row;
    const acd_position *mended;
} correction;

typedef ARRAY(correction) correction_list;

// Files in a folder that was read are inputs too.
static bool was_read(const database *db, const char *path) {
    file_id out, in;
    if (file_is_standard_stream(path) || !file_identify(path, &out))
        return false;
    for (size_t i = 0; i < db->files.count; i++)
        if (file_identify(db->files.items[i].label, &in) && in.device == out.device &&
            in.number == out.number)
            return true;
    return false;
}

// ---- Where it goes

// One file, or else a new folder with a copy of each.
typedef struct {
    bool is_folder;
    uint32_t first, end; // Of the database's files.
    size_t shared;       // The length of the folder that all their paths begin with.
} mend_target;

static acd_status check_source(const db_file *file, acd_error *error) {
    if (!file_identify(file->label, &(file_id){0}))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "%s: cannot be read a second time, to be mended; save it as a file",
                         file->label);
    if (file->is_converted)
        return error_set(error, ACD_ERROR_ARGUMENT, "%s: is UTF-16; save it as UTF-8 to mend it",
                         file->label);
    return ACD_OK;
}

// Files of weenies have nothing to mend, so they may come with the one that places things.
static acd_status choose_file(const acd_content *content, const char *path, mend_target *target,
                              acd_error *error) {
    const database *db = &content->db;
    bool is_chosen = false;
    for (size_t i = 0; i < db->instances.count; i++) {
        db_source source = db->instances.items[i]->source;
        if (!content_judges(content, source))
            continue;
        if (is_chosen && source.file != target->first)
            return error_set(error, ACD_ERROR_ARGUMENT,
                             "%s: is one file, and several place objects; name a new folder", path);
        target->first = source.file;
        is_chosen = true;
    }
    target->end = target->first + 1;
    if (was_read(db, path))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "%s: is also an input, which no output replaces; choose another name",
                         path);
    return acd_output_format(path, ACD_FORMAT_SQL, NULL, error);
}

static bool stays_in_folder(const char *name) {
    if (strchr(FILE_SEPARATORS, *name))
        return false;
    for (; *name; name += strspn(name, FILE_SEPARATORS)) {
        size_t length = strcspn(name, FILE_SEPARATORS);
        if (name[length] == ':' || (length == 2 && strncmp(name, "..", 2) == 0))
            return false;
        name += length;
    }
    return true;
}

static acd_status choose_folder(const database *db, const char *path, mend_target *target,
                                acd_error *error) {
    if (file_identify(path, &(file_id){0}))
        return error_set(error, ACD_ERROR_ARGUMENT, "%s: is there already; name a new folder",
                         path);
    const char *first = db->files.items[target->first].label;
    target->shared = strlen(first);
    for (uint32_t i = target->first; i < target->end; i++)
        while (target->shared > 0 &&
               (!strchr(FILE_SEPARATORS, first[target->shared - 1]) ||
                strncmp(db->files.items[i].label, first, target->shared) != 0))
            target->shared--;
    for (uint32_t i = target->first; i < target->end; i++)
        if (!stays_in_folder(db->files.items[i].label + target->shared))
            return error_set(error, ACD_ERROR_ARGUMENT,
                             "%s: is not under one folder with the other SQL; give full paths",
                             db->files.items[i].label);
    return ACD_OK;
}

static acd_status choose_target(const acd_content *content, const char *path, mend_target *target,
                                acd_error *error) {
    const database *db = &content->db;
    *target = (mend_target){.first = content->base_file_count, .end = (uint32_t)db->files.count};
    target->is_folder = target->end - target->first > 1 && !path_has_extension(path, ".sql") &&
                        !file_is_standard_stream(path);
    acd_status status = target->is_folder ? choose_folder(db, path, target, error)
                                          : choose_file(content, path, target, error);
    for (uint32_t i = target->first; i < target->end && status == ACD_OK; i++)
        status = check_source(&db->files.items[i], error);
    return status;
}

// ---- Corrections

// NULL unless the finding is about where a judged row puts its object.
static const db_instance *misplaced_row(const acd_content *content, const acd_finding *finding) {
    const db_instance *row = database_instance(&content->db, finding->guid);
    bool is_about_place = finding->kind == ACD_FINDING_SPAWN_WRONG_CELL ||
                          finding->kind == ACD_FINDING_SPAWN_IN_AIR ||
                          finding->kind == ACD_FINDING_SPAWN_IN_WALL;
    if (!is_about_place || !row || row->source.line != finding->line ||
        !content_judges(content, row->source) || !same_place(&row->written, &finding->position))
        return NULL;
    return row;
}

// By a new cell or height alone. Which way to move an object out of a wall is for its builder to
// say.
static bool can_mend(const db_instance *row, const acd_position *to) {
    return to->cell && block_of(to->cell) == block_of(row->written.cell) &&
           v3_flat_length_sq(position_offset(&row->written, to)) < UNMOVED * UNMOVED;
}

// Of a row's findings the last has all that the earlier ones correct. A row that would keep a fault
// is left as it is.
static bool gather(const acd_content *content, const acd_audit *audit, idmap *by_guid) {
    for (size_t i = 0; audit && i < audit->finding_count; i++) {
        const acd_finding *finding = &audit->findings[i];
        const db_instance *row = misplaced_row(content, finding);
        if (!row)
            continue;
        bool is_mended = can_mend(row, &finding->mended);
        if (is_mended && !idmap_put(by_guid, finding->guid, (void *)finding))
            return false;
        if (!is_mended && finding->fault)
            idmap_remove(by_guid, finding->guid);
    }
    return true;
}

static bool list_corrections(const acd_content *content, const idmap *by_guid,
                             correction_list *list, size_t *rows) {
    for (size_t i = 0; i < by_guid->capacity; i++) {
        const acd_finding *finding = by_guid->slots[i].value;
        if (!finding)
            continue;
        const db_instance *row = misplaced_row(content, finding);
        const acd_position *to = &finding->mended;
        bool is_any_land =
            row->written.cell == block_of(row->written.cell) && !id_is_room(to->cell);
        bool has_new_cell = to->cell != row->written.cell && !is_any_land;
        bool has_new_height = fabsf(to->origin.z - row->written.origin.z) >= UNMOVED;
        if ((has_new_cell && row->cell_span.length == 0) ||
            (has_new_height && row->height_span.length == 0))
            continue;
        if (has_new_cell && !ARRAY_PUSH(*list, (correction){row->cell_span, true, row, to}))
            return false;
        if (has_new_height && !ARRAY_PUSH(*list, (correction){row->height_span, false, row, to}))
            return false;
        if (has_new_cell || has_new_height)
            ++*rows;
    }
    return true;
}

static int compare_corrections(const void *first, const void *second) {
    const correction *a = first, *b = second;
    if (a->row->source.file != b->row->source.file)
        return a->row->source.file < b->row->source.file ? -1 : 1;
    return (a->span.offset > b->span.offset) - (a->span.offset < b->span.offset);
}

// In the notation of the number that it replaces. False if that is no longer there.
static bool put_correction(buffer *out, const correction *c, const char *old) {
    char text[64];
    snprintf(text, sizeof text, "%.*s", (int)c->span.length, old);
    if (!c->is_cell) {
        float height;
        buffer_number(out, written_height(c->mended->origin.z));
        return acd_parse_number(text, &height) && height == c->row->written.origin.z;
    }
    bool is_hex = strpbrk(text, "xX") != NULL;
    if (is_hex)
        buffer_format(out, "0x%08X", c->mended->cell);
    else
        buffer_format(out, "%u", c->mended->cell);
    return strtoull(text, NULL, is_hex ? 16 : 10) == c->row->written.cell;
}

// Takes that file's corrections, which begin at `*next`.
static acd_status splice(const database *db, uint32_t file, const correction_list *list,
                         size_t *next, buffer *out, acd_error *error) {
    const char *source = db->files.items[file].label;
    buffer text = {0};
    acd_status status = file_read(source, &text, error);
    size_t done = 0;
    for (; *next < list->count && status == ACD_OK; ++*next) {
        const correction *c = &list->items[*next];
        if (c->row->source.file != file)
            break;
        size_t start = (size_t)c->span.offset, end = start + c->span.length;
        bool is_there = end <= text.size;
        if (is_there) {
            buffer_add(out, text.bytes + done, start - done);
            is_there = put_correction(out, c, text.bytes + start);
        }
        if (!is_there)
            status = error_set(error, ACD_ERROR_FORMAT, "%s:%u: has changed since it was read",
                               source, c->row->source.line);
        done = end;
    }
    if (status == ACD_OK && done < text.size)
        buffer_add(out, text.bytes + done, text.size - done);
    buffer_free(&text);
    return status == ACD_OK && out->failed ? error_no_memory(error) : status;
}

// ---- Writing

static acd_status write_in_folder(const char *folder, const char *name, const buffer *text,
                                  acd_error *error) {
    buffer path = {0};
    buffer_format(&path, "%s/%s", folder, name);
    acd_status status = path.failed ? error_no_memory(error) : ACD_OK;
    for (size_t i = strlen(folder); i < path.size && status == ACD_OK; i++) {
        if (!strchr(FILE_SEPARATORS, path.bytes[i]))
            continue;
        path.bytes[i] = 0;
        if (!folder_make(path.bytes))
            status = file_cannot_write(path.bytes, errno, error);
        path.bytes[i] = '/';
    }
    if (status == ACD_OK)
        status = acd_write_file(path.bytes, text->bytes, text->size, error);
    buffer_free(&path);
    return status;
}

static acd_status write_files(const database *db, mend_target target, const correction_list *list,
                              const char *path, acd_error *error) {
    acd_status status = ACD_OK;
    size_t next = 0;
    for (uint32_t i = target.first; i < target.end && status == ACD_OK; i++) {
        buffer out = {0};
        status = splice(db, i, list, &next, &out, error);
        if (status == ACD_OK && target.is_folder)
            status = write_in_folder(path, db->files.items[i].label + target.shared, &out, error);
        else if (status == ACD_OK)
            status = acd_write_file(path, out.bytes, out.size, error);
        buffer_free(&out);
    }
    return status;
}

acd_status acd_content_write_mended(const acd_content *content, const acd_audit *const *audits,
                                    size_t count, const char *path, size_t *rows_mended,
                                    acd_error *error) {
    *rows_mended = 0;
    mend_target target;
    acd_status status = choose_target(content, path, &target, error);
    if (status != ACD_OK || count == 0)
        return status;
    idmap by_guid = {0};
    correction_list list = {0};
    bool has_memory = true;
    for (size_t i = 0; i < count && has_memory; i++)
        has_memory = gather(content, audits[i], &by_guid);
    if (!has_memory || !list_corrections(content, &by_guid, &list, rows_mended))
        status = error_no_memory(error);
    if (list.count > 1)
        qsort(list.items, list.count, sizeof *list.items, compare_corrections);
    if (status == ACD_OK)
        status = write_files(&content->db, target, &list, path, error);
    free(list.items);
    idmap_free(&by_guid);
    return status;
}
