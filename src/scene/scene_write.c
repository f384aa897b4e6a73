// The text of a scene file, one object a line, in the lowest format that can hold it.
#include "scene/scene_file.h"

#include "format/json_out.h"
#include "format/loc.h"

#include <string.h>

void json_put_location(buffer *out, const char *key, const acd_position *position) {
    json_put_key(out, key);
    buffer_text(out, "\"");
    loc_write_exact(out, position);
    buffer_text(out, "\"");
}

static void write_links(buffer *out, const acd_scene *scene, const acd_scene_entry *entry) {
    json_begin_array(out, "activates");
    for (uint32_t i = 0; i < entry->activates_count; i++)
        json_put_id(out, NULL, scene_entry(scene, entry->activates[i])->guid);
    json_end_array(out);
}

// Map coordinates have a height only once they are placed.
static scene_row with_heights(const acd_scene *scene, const scene_row *row) {
    scene_row copy = {.entry = row->entry, row->class, row->look};
    bool lacks_one = row->at_form == WRITTEN_COORDINATES || row->to_form == WRITTEN_COORDINATES;
    const acd_scene_item *item =
        lacks_one ? acd_scene_get(scene, (size_t)(row - scene->rows.items)) : NULL;
    if (item) {
        copy.entry.position = item->object.position;
        copy.entry.destination = item->destination;
    }
    return copy;
}

// Nearly all of a whole world's objects have nothing more, and are read in half the time so.
static bool fits_short_form(const scene_row *row) {
    const acd_scene_entry *entry = &row->entry;
    return row->class && entry->name == row->class->name && entry->role != ACD_SCENE_PORTAL &&
           entry->activates_count == 0 && !entry->spawned &&
           row->look.setup == row->class->look.setup &&
           row->look.motion_table == row->class->look.motion_table &&
           row->look.scale == row->class->look.scale;
}

void scene_write_row(buffer *out, const acd_scene *scene, const scene_row *written) {
    scene_row row = with_heights(scene, written);
    const acd_scene_entry *entry = &row.entry;
    bool is_house = entry->role == ACD_SCENE_HOUSE;
    if (fits_short_form(&row)) {
        buffer_format(out, "\"0x%08X %u ", entry->guid, entry->traits->weenie);
        loc_write_exact(out, &entry->position);
        buffer_text(out, "\"");
        return;
    }
    json_begin_object(out, NULL);
    if (!row.class || strcmp(entry->name, row.class->name) != 0)
        json_put_string(out, "name", entry->name);
    if (entry->guid)
        json_put_id(out, is_house ? "id" : "guid", entry->guid);
    if (row.class)
        json_put_integer(out, "weenie", entry->traits->weenie);
    if (!is_house) {
        json_put_location(out, "at", &entry->position);
        if (entry->destination.cell)
            json_put_location(out, "to", &entry->destination);
        scene_write_look(out, row.look, row.class ? row.class->look : (scene_look){.scale = 1});
    }
    if (entry->activates_count > 0)
        write_links(out, scene, entry);
    if (entry->spawned)
        json_put_bool(out, "spawned", true);
    json_end_object(out);
}

// The JSON writer would take an indent for a value, and put a comma after it.
void scene_add_line(buffer *out, bool is_first, const char *indent, buffer *line) {
    out->failed |= line->failed;
    buffer_text(out, is_first ? "\n" : ",\n");
    buffer_text(out, indent);
    buffer_add(out, line->bytes, line->size);
    buffer_free(line);
}

static void write_named(buffer *line, const char *name, uint32_t spell, const char *key,
                        const acd_position *position) {
    json_begin_object(line, NULL);
    json_put_string(line, "name", name);
    if (spell)
        json_put_integer(line, "spell", spell);
    json_put_location(line, key, position);
    json_end_object(line);
}

static void write_tables(buffer *out, const acd_scene *scene) {
    buffer line = {0};
    buffer_text(out, "\n  \"" FORMAT_KEY "\": 2,\n  \"classes\": [");
    for (size_t i = 0; i < scene->classes.count; i++) {
        scene_write_class(&line, scene->classes.items[i]);
        scene_add_line(out, i == 0, "    ", &line);
    }
    buffer_text(out, "\n  ],\n  \"places\": [");
    for (size_t i = 0; i < scene->towns.count; i++) {
        const scene_place *town = &scene->towns.items[i];
        write_named(&line, town->name, 0, "at", &town->at.position);
        scene_add_line(out, i == 0, "    ", &line);
    }
    buffer_text(out, "\n  ],\n  \"recalls\": [");
    for (size_t i = 0; i < scene->recalls.count; i++) {
        const scene_recall *recall = &scene->recalls.items[i];
        write_named(&line, recall->name, recall->spell, "to", &recall->to);
        scene_add_line(out, i == 0, "    ", &line);
    }
    buffer_text(out, "\n  ],");
}

uint32_t scene_format_needed(const acd_scene *scene) {
    bool has_news = scene->classes.count > 0 || scene->towns.count > 0 ||
                    scene->recalls.count > 0 || scene->rows_by_guid.count > 0;
    for (size_t i = 0; i < scene->rows.count && !has_news; i++)
        has_news = !format_has_role(1, scene->rows.items[i].entry.role);
    return has_news ? 2 : 1;
}

acd_status acd_scene_text(const acd_scene *scene, char **text, acd_error *error) {
    buffer out = {0}, line = {0};
    uint32_t format = scene_format_needed(scene);
    buffer_text(&out, "{");
    if (format > 1)
        write_tables(&out, scene);
    size_t next = 0;
    for (size_t i = 0; i < SCENE_ROLES; i++) {
        acd_scene_role role = SCENE_ORDER[i];
        if (!format_has_role(format, role))
            continue;
        buffer_format(&out, "%s\n  \"%s\": [", i > 0 ? "," : "", SCENE_LISTS[role]);
        size_t first = next;
        for (; next < scene->rows.count && scene->rows.items[next].entry.role == role; next++) {
            scene_write_row(&line, scene, &scene->rows.items[next]);
            scene_add_line(&out, next == first, "    ", &line);
        }
        buffer_text(&out, next > first ? "\n  ]" : "]");
    }
    buffer_text(&out, "\n}\n");
    return buffer_take(&out, text, error);
}
