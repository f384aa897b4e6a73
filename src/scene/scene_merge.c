// Adding to a scene file. Its entries are copied as written, with their places' names and own keys.
#include "scene/scene_file.h"

#include "base/words.h"
#include "format/encoding.h"
#include "format/json_out.h"
#include "os/file.h"

#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    acd_scene *old, *added;
    uint32_t *news; // For each old row, the id of the added one that is the same thing, or 0.
    bool *is_known; // For each added row.
    buffer out;
} merger;

// The id that an added row has in the old scene, or 0.
static uint32_t old_id_of(const acd_scene *old, const acd_scene_entry *added) {
    if (added->role != ACD_SCENE_HOUSE)
        return scene_id_at(old, added->role, &added->position);
    for (size_t i = old->rows.count; i > 0 && !scene_entry(old, (uint32_t)i); i--)
        if (old->rows.items[i - 1].entry.guid == added->guid)
            return (uint32_t)i;
    return 0;
}

static void pair_rows(merger *m) {
    for (uint32_t i = 0; i < m->added->rows.count; i++) {
        uint32_t old_id = old_id_of(m->old, &m->added->rows.items[i].entry);
        m->is_known[i] = old_id != 0;
        if (old_id)
            m->news[old_id - 1] = i + 1;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the reader limits the depth
static void copy_value(buffer *out, const char *key, const json *value) {
    bool is_object = value->kind == JSON_OBJECT;
    if (value->kind == JSON_STRING) {
        json_put_string(out, key, value->text);
    } else if (is_object || value->kind == JSON_ARRAY) {
        (is_object ? json_begin_object : json_begin_array)(out, key);
        for (const json *item = value->items; item < value->items + value->count; item++)
            copy_value(out, is_object ? item->key : NULL, item);
        (is_object ? json_end_object : json_end_array)(out);
    } else {
        json_put_key(out, key);
        buffer_text(out, value->text);
    }
}

// Where the portal with this index is now known to lead, or NULL if that has not changed.
static const acd_position *new_destination(merger *m, size_t index) {
    const acd_scene_entry *news = scene_entry(m->added, m->news[index]);
    acd_position was;
    if (!news || !news->destination.cell)
        return NULL;
    if (scene_destination(m->old, (uint32_t)index + 1, &was, NULL) != ACD_OK) {
        m->out.failed = true;
        return NULL;
    }
    const acd_position *now = &news->destination;
    return was.cell != now->cell || v3_length_sq(v3_sub(was.origin, now->origin)) > 0 ? now : NULL;
}

static void copy_entry(buffer *out, const json *entry, const acd_position *destination) {
    if (entry->kind != JSON_OBJECT) {
        copy_value(out, NULL, entry);
        return;
    }
    json_begin_object(out, NULL);
    for (const json *member = entry->items; member < entry->items + entry->count; member++)
        if (destination && same_word(member->key, "to"))
            json_put_location(out, member->key, destination);
        else
            copy_value(out, member->key, member);
    if (destination && !json_get(entry, "to"))
        json_put_location(out, "to", destination);
    json_end_object(out);
}

// `*index` is that of the list's first item in the old scene, and moves past its last.
static void write_list(merger *m, const json *list, acd_scene_role role, size_t *index) {
    buffer line = {0};
    size_t listed = 0;
    buffer_format(&m->out, "%s\n  \"%s\": [", role ? "," : "{", SCENE_LISTS[role]);
    for (size_t i = 0; list && i < list->count; i++, ++*index) {
        copy_entry(&line, &list->items[i], new_destination(m, *index));
        scene_add_line(&m->out, listed++ == 0, "    ", &line);
    }
    for (size_t i = 0; i < m->added->rows.count; i++) {
        if (m->added->rows.items[i].entry.role != role || m->is_known[i])
            continue;
        scene_write_row(&line, m->added, &m->added->rows.items[i]);
        scene_add_line(&m->out, listed++ == 0, "    ", &line);
    }
    buffer_text(&m->out, listed ? "\n  ]" : "]");
}

static bool is_list(const char *key, uint32_t format) {
    for (size_t role = 0; role < SCENE_ROLES; role++)
        if (format_has_role(format, (acd_scene_role)role) && same_word(key, SCENE_LISTS[role]))
            return true;
    return false;
}

static void write_merged(merger *m, const json *root) {
    size_t index = 0;
    uint32_t format = 1;
    json_id(json_get(root, FORMAT_KEY), &format);
    for (size_t i = 0; i < SCENE_ROLES; i++)
        if (format_has_role(format, SCENE_ORDER[i]))
            write_list(m, json_get(root, SCENE_LISTS[SCENE_ORDER[i]]), SCENE_ORDER[i], &index);
    for (size_t i = 0; i < root->count; i++) {
        if (is_list(root->items[i].key, format))
            continue;
        buffer line = {0};
        copy_value(&line, root->items[i].key, &root->items[i]);
        scene_add_line(&m->out, false, "  ", &line);
    }
    buffer_text(&m->out, "\n}\n");
}

// `*text` is NULL if there is nothing to keep.
static acd_status read_old_text(const char *path, char **text, acd_error *error) {
    *text = NULL;
    if (file_is_standard_stream(path) || file_is_special(path))
        return ACD_OK;
    acd_status status = encoding_read_text(path, LARGEST_JSON_MIB, text, error);
    if (status == ACD_OK && !(*text)[strspn(*text, " \t\n")]) {
        free(*text);
        *text = NULL;
    }
    return status == ACD_ERROR_NOT_FOUND ? ACD_OK : status;
}

static acd_status merge(merger *m, const char *old_text, const char *path, acd_error *error) {
    arena memory = {0};
    json root;
    m->news = ARENA_NEW(&memory, uint32_t, m->old->rows.count);
    m->is_known = ARENA_NEW(&memory, bool, m->added->rows.count);
    acd_status status =
        memory.failed ? error_no_memory(error) : json_parse(old_text, path, &memory, &root, error);
    if (status == ACD_OK) {
        pair_rows(m);
        write_merged(m, &root);
        status = m->out.failed ? error_no_memory(error)
                               : acd_write_file(path, m->out.bytes, m->out.size, error);
    }
    arena_free(&memory);
    return status;
}

acd_status acd_scene_merge(acd_world *world, const char *path, const char *scene_text,
                           acd_error *error) {
    merger m = {0};
    char *text = NULL;
    acd_status status = acd_output_format(path, ACD_FORMAT_SCENE, NULL, error);
    if (status == ACD_OK)
        status = read_old_text(path, &text, error);
    if (status == ACD_OK)
        status = scene_parse(world, text ? text : "{}", path, &m.old, error);
    if (status == ACD_OK && scene_text)
        status = scene_parse(world, scene_text, "the scene to add", &m.added, error);
    if (status == ACD_OK && scene_text && scene_format_needed(m.added) > 1)
        status =
            error_set(error, ACD_ERROR_ARGUMENT,
                      "only a scene of format 1 can be added to a file; read the SQL together");
    if (status == ACD_OK && scene_text)
        status = merge(&m, text ? text : "{}", path, error);
    free(text);
    acd_scene_free(m.old);
    acd_scene_free(m.added);
    buffer_free(&m.out);
    return status;
}
