// The text of scene files, new or added to.
#include "scene/scene.h"

#include "base/words.h"
#include "format/encoding.h"
#include "format/json.h"
#include "format/json_out.h"
#include "format/loc.h"
#include "os/file.h"

#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

const char *const SCENE_LISTS[SCENE_ROLES] = {"portals", "doors", "creatures", "houses"};

static void put_location(buffer *out, const char *key, const acd_position *position) {
    json_put_key(out, key);
    buffer_text(out, "\"");
    loc_write_exact(out, position);
    buffer_text(out, "\"");
}

void scene_write_item(buffer *out, const acd_scene_item *item) {
    const acd_object *object = &item->object;
    json_begin_object(out, NULL);
    json_put_string(out, "name", item->name);
    if (item->role == ACD_SCENE_HOUSE)
        json_put_id(out, "id", object->id);
    else
        put_location(out, "at", &object->position);
    if (item->destination.cell)
        put_location(out, "to", &item->destination);
    if (object->setup)
        json_put_id(out, "setup", object->setup);
    if (item->motion_table)
        json_put_id(out, "motion_table", item->motion_table);
    if (item->role != ACD_SCENE_HOUSE && object->scale != 1)
        json_put_float(out, "scale", object->scale);
    json_end_object(out);
}

// The JSON writer would take an indent for a value, and put a comma after it.
static void add_line(buffer *out, bool is_first, const char *indent, buffer *line) {
    out->failed |= line->failed;
    buffer_format(out, "%s\n%s%s", is_first ? "" : ",", indent, line->failed ? "" : line->bytes);
    buffer_free(line);
}

void scene_write(buffer *out, const acd_scene_item *items, size_t count) {
    for (size_t role = 0; role < SCENE_ROLES; role++) {
        buffer_format(out, "%s\n  \"%s\": [", role ? "," : "{", SCENE_LISTS[role]);
        size_t listed = 0;
        for (size_t i = 0; i < count; i++) {
            if (items[i].role != role)
                continue;
            buffer line = {0};
            scene_write_item(&line, &items[i]);
            add_line(out, listed++ == 0, "    ", &line);
        }
        buffer_text(out, listed ? "\n  ]" : "]");
    }
    buffer_text(out, "\n}\n");
}

// ---- Adding to a file. Its entries are copied as written, with their places' names and own keys.

typedef struct {
    acd_scene *old, *added;
    const acd_scene_item **news; // For each old item, the added one that is the same thing.
    bool *is_known;              // For each added item.
    buffer out;
} merger;

static bool is_same_thing(const acd_scene_item *a, const acd_scene_item *b) {
    if (a->role == ACD_SCENE_HOUSE)
        return b->role == ACD_SCENE_HOUSE && a->object.id == b->object.id;
    return scene_item_is_at(a, b->role, &b->object.position);
}

// Each search goes on from the last find, since the two are often in the same order.
static void pair_items(merger *m) {
    size_t at = 0;
    for (size_t i = 0; i < m->added->count; i++)
        for (size_t tried = 0; tried < m->old->count && !m->is_known[i]; tried++) {
            m->is_known[i] = is_same_thing(&m->old->items[at], &m->added->items[i]);
            if (m->is_known[i])
                m->news[at] = &m->added->items[i];
            at = (at + 1) % m->old->count;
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

static bool leads_elsewhere(const acd_scene_item *old, const acd_scene_item *news) {
    const acd_position *was = &old->destination, *now = &news->destination;
    return was->cell != now->cell || v3_length_sq(v3_sub(was->origin, now->origin)) > 0;
}

static void copy_entry(buffer *out, const json *entry, const acd_scene_item *old,
                       const acd_scene_item *news) {
    json_begin_object(out, NULL);
    for (const json *member = entry->items; member < entry->items + entry->count; member++)
        if (news && same_word(member->key, "to") && leads_elsewhere(old, news))
            put_location(out, member->key, &news->destination);
        else
            copy_value(out, member->key, member);
    json_end_object(out);
}

// `*index` is that of the list's first item in the old scene, and moves past its last.
static void write_list(merger *m, const json *list, acd_scene_role role, size_t *index) {
    buffer line = {0};
    size_t listed = 0;
    buffer_format(&m->out, "%s\n  \"%s\": [", role ? "," : "{", SCENE_LISTS[role]);
    for (size_t i = 0; list && i < list->count; i++, ++*index) {
        copy_entry(&line, &list->items[i], &m->old->items[*index], m->news[*index]);
        add_line(&m->out, listed++ == 0, "    ", &line);
    }
    for (size_t i = 0; i < m->added->count; i++) {
        if (m->added->items[i].role != role || m->is_known[i])
            continue;
        scene_write_item(&line, &m->added->items[i]);
        add_line(&m->out, listed++ == 0, "    ", &line);
    }
    buffer_text(&m->out, listed ? "\n  ]" : "]");
}

static bool is_list(const char *key) {
    for (size_t role = 0; role < SCENE_ROLES; role++)
        if (same_word(key, SCENE_LISTS[role]))
            return true;
    return false;
}

static void write_merged(merger *m, const json *root) {
    size_t index = 0;
    for (size_t role = 0; role < SCENE_ROLES; role++)
        write_list(m, json_get(root, SCENE_LISTS[role]), (acd_scene_role)role, &index);
    for (size_t i = 0; i < root->count; i++) {
        if (is_list(root->items[i].key))
            continue;
        buffer line = {0};
        copy_value(&line, root->items[i].key, &root->items[i]);
        add_line(&m->out, false, "  ", &line);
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
    m->news = ARENA_NEW(&memory, const acd_scene_item *, m->old->count);
    m->is_known = ARENA_NEW(&memory, bool, m->added->count);
    acd_status status =
        memory.failed ? error_no_memory(error) : json_parse(old_text, path, &memory, &root, error);
    if (status == ACD_OK) {
        pair_items(m);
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
    if (status == ACD_OK && scene_text)
        status = merge(&m, text ? text : "{}", path, error);
    free(text);
    acd_scene_free(m.old);
    acd_scene_free(m.added);
    buffer_free(&m.out);
    return status;
}
