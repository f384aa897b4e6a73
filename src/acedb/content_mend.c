// Writing a builder's SQL again, with the cells and heights that an audit has corrected.
#include "acedb/content.h"

#include "base/words.h"
#include "math/grid.h"
#include "os/file.h"

#include <acdream/text.h>

#include <stdlib.h>

#define UNMOVED 0.05f
#define HEIGHT_STEPS 1000.0f // A height is written to the millimetre.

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

static acd_status check_paths(const acd_content *content, const char *path, acd_error *error) {
    const database *db = &content->db;
    size_t judged = db->files.count - content->base_file_count;
    const db_file *file = &db->files.items[content->base_file_count];
    if (judged != 1)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "one file is mended at a time, and %zu were given; give the others as "
                         "its base",
                         judged);
    if (!file_identify(file->label, &(file_id){0}))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "%s: cannot be read a second time, to be mended; save it as a file",
                         file->label);
    if (file->is_converted)
        return error_set(error, ACD_ERROR_ARGUMENT, "%s: is UTF-16; save it as UTF-8 to mend it",
                         file->label);
    if (was_read(db, path))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "%s: is also an input, which no output replaces; choose another name",
                         path);
    return acd_output_format(path, ACD_FORMAT_SQL, NULL, error);
}

// NULL unless a new cell or height alone mends what the finding is about. Which way to move an
// object out of a wall is for its builder to say.
static const db_instance *row_to_mend(const acd_content *content, const acd_finding *finding) {
    const db_instance *row = database_instance(&content->db, finding->guid);
    bool is_about_place = finding->kind == ACD_FINDING_SPAWN_WRONG_CELL ||
                          finding->kind == ACD_FINDING_SPAWN_IN_AIR ||
                          finding->kind == ACD_FINDING_SPAWN_IN_WALL;
    if (!is_about_place || !row || !finding->mended.cell || row->source.line != finding->line ||
        !content_judges(content, row->source) || !same_place(&row->written, &finding->position))
        return NULL;
    vec3 way = position_offset(&row->written, &finding->mended);
    bool stays = block_of(finding->mended.cell) == block_of(row->written.cell) &&
                 v3_flat_length_sq(way) < UNMOVED * UNMOVED;
    return stays ? row : NULL;
}

// Of a row's findings the last has all that the earlier ones correct.
static bool gather(const acd_content *content, const acd_audit *audit, idmap *by_guid) {
    for (size_t i = 0; audit && i < audit->finding_count; i++) {
        const acd_finding *finding = &audit->findings[i];
        if (row_to_mend(content, finding) && !idmap_put(by_guid, finding->guid, (void *)finding))
            return false;
    }
    return true;
}

static bool list_corrections(const acd_content *content, const idmap *by_guid,
                             correction_list *list, size_t *rows) {
    for (size_t i = 0; i < by_guid->capacity; i++) {
        const acd_finding *finding = by_guid->slots[i].value;
        if (!finding)
            continue;
        const db_instance *row = row_to_mend(content, finding);
        const acd_position *to = &finding->mended;
        bool is_any_land =
            row->written.cell == block_of(row->written.cell) && !id_is_room(to->cell);
        bool has_new_cell = to->cell != row->written.cell && !is_any_land;
        bool has_new_height = fabsf(to->origin.z - row->written.origin.z) >= UNMOVED;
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
    uint64_t a = ((const correction *)first)->span.offset;
    uint64_t b = ((const correction *)second)->span.offset;
    return (a > b) - (a < b);
}

// In the notation of the number that it replaces. False if that is no longer there.
static bool put_correction(buffer *out, const correction *c, const char *old) {
    char text[64];
    snprintf(text, sizeof text, "%.*s", (int)c->span.length, old);
    if (!c->is_cell) {
        float height;
        buffer_number(out, roundf(c->mended->origin.z * HEIGHT_STEPS) / HEIGHT_STEPS);
        return acd_parse_number(text, &height) && height == c->row->written.origin.z;
    }
    bool is_hex = strpbrk(text, "xX") != NULL;
    if (is_hex)
        buffer_format(out, "0x%08X", c->mended->cell);
    else
        buffer_format(out, "%u", c->mended->cell);
    return strtoull(text, NULL, is_hex ? 16 : 10) == c->row->written.cell;
}

static acd_status splice(const char *source, const correction_list *list, buffer *out,
                         acd_error *error) {
    buffer text = {0};
    acd_status status = file_read(source, &text, error);
    size_t done = 0;
    for (size_t i = 0; i < list->count && status == ACD_OK; i++) {
        const correction *c = &list->items[i];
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

acd_status acd_content_write_mended(const acd_content *content, const acd_audit *const *audits,
                                    size_t count, const char *path, size_t *rows_mended,
                                    acd_error *error) {
    *rows_mended = 0;
    acd_status status = check_paths(content, path, error);
    if (status != ACD_OK || count == 0)
        return status;
    idmap by_guid = {0};
    correction_list list = {0};
    buffer out = {0};
    bool has_memory = true;
    for (size_t i = 0; i < count && has_memory; i++)
        has_memory = gather(content, audits[i], &by_guid);
    if (!has_memory || !list_corrections(content, &by_guid, &list, rows_mended))
        status = error_no_memory(error);
    if (list.count > 1)
        qsort(list.items, list.count, sizeof *list.items, compare_corrections);
    if (status == ACD_OK)
        status =
            splice(content->db.files.items[content->base_file_count].label, &list, &out, error);
    if (status == ACD_OK)
        status = acd_write_file(path, out.bytes, out.size, error);
    buffer_free(&out);
    free(list.items);
    idmap_free(&by_guid);
    return status;
}
