// Scene files. Format 1 has portals, doors, creatures and houses, and takes any other key for a
// note. Format 2 says that it is so, and adds the other roles, classes, links, places and recalls.
#pragma once

#include "format/json.h"
#include "scene/scene.h"

#define FORMAT_KEY "scene_format"

static inline bool format_has_role(uint32_t format, acd_scene_role role) {
    return format > 1 || role <= ACD_SCENE_HOUSE;
}

// `label` names the text in messages. It and `world` may be NULL.
acd_status scene_parse(acd_world *world, const char *text, const char *label, acd_scene **scene,
                       acd_error *error);

// Whether a row without a class would be read from a file.
acd_status scene_check_row(acd_world *world, const scene_row *row, acd_error *error);

uint32_t scene_format_needed(const acd_scene *scene);
// On one line. A destination in cell 0 is left out.
void scene_write_row(buffer *out, const acd_scene *scene, const scene_row *written);
// Adds a line to a list or an object, and frees it.
void scene_add_line(buffer *out, bool is_first, const char *indent, buffer *line);
void json_put_location(buffer *out, const char *key, const acd_position *position);

// ---- scene_class.c

// Sets `*line` to that of the value at fault.
acd_status scene_read_look(const json *entry, scene_look *look, int *line, acd_error *error);
void scene_write_look(buffer *out, scene_look look, scene_look usual);
// The class points into `entry`.
acd_status scene_read_class(const json *entry, scene_class *class, int *line, acd_error *error);
void scene_write_class(buffer *out, const scene_class *class);
