// A scene from an export of ACE's world database.
#include "acedb/ace_export.h"
#include "os/file.h"
#include "scene/scene.h"

#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

// clang-format off
static const char *const NAMES[] = {
    INSTANCE_POSITION_NAMES,
    "to_Cell_Id", "to_X", "to_Y", "to_Z", "to_angles_W", "to_angles_X", "to_angles_Y", "to_angles_Z",
    "type", "name", "setup", "motion_table", "scale"};
// clang-format on

enum {
    COLUMN_TO = POSITION_COLUMNS,
    COLUMN_TYPE = 2 * POSITION_COLUMNS,
    COLUMN_NAME,
    COLUMN_SETUP,
    COLUMN_MOTION_TABLE,
    COLUMN_SCALE,
};

// The database's types of weenie.
enum {
    WEENIE_PORTAL = 7,
    WEENIE_CREATURE = 10,
    WEENIE_VENDOR = 12,
    WEENIE_DOOR = 19,
};

static const char *const LISTS[] = {"portals", "doors", "creatures"}; // By role.

typedef struct {
    acd_world *world;
    const char *label;
    acd_line_fn *warn;
    void *user;
    ace_export table;
    buffer lists[COUNT_OF(LISTS)];
} importer;

static acd_status write_item(ace_export *table, acd_scene_role role, buffer *out,
                             acd_error *error) {
    acd_position at, to = {0};
    uint32_t setup = 0, motion_table = 0;
    float scale = 1;
    bool leads_on = role == ACD_SCENE_PORTAL && export_text(table, COLUMN_TO);
    if (export_position(table, 0, &at, error) ||
        (leads_on && export_position(table, COLUMN_TO, &to, error)) ||
        export_id(table, COLUMN_SETUP, &setup, error) ||
        export_id(table, COLUMN_MOTION_TABLE, &motion_table, error) ||
        export_float(table, COLUMN_SCALE, &scale, error))
        return ACD_ERROR_FORMAT;
    const char *name = export_text(table, COLUMN_NAME);
    scene_write_item(out, &(acd_scene_item){name ? name : "",
                                            role,
                                            motion_table,
                                            {.setup = setup, .scale = scale, .position = at},
                                            .destination = to});
    return out->failed ? error_no_memory(error) : ACD_OK;
}

// A scene is read whole or not at all, so each item is tried as a scene of its own.
static acd_status try_item(const importer *im, acd_scene_role role, const char *item,
                           acd_error *why) {
    if (role == ACD_SCENE_PORTAL && !export_text(&im->table, COLUMN_TO))
        return error_set(why, ACD_ERROR_NOT_FOUND, "the portal has no fixed destination");
    buffer text = {0};
    buffer_format(&text, "{\"%s\": [%s]}", LISTS[role], item);
    acd_scene *scene = NULL;
    acd_status status =
        text.failed ? error_no_memory(why) : scene_parse(im->world, text.bytes, "", &scene, why);
    acd_scene_free(scene);
    buffer_free(&text);
    const char *place = ":1: ";
    if (status != ACD_OK && strncmp(why->message, place, strlen(place)) == 0)
        memmove(why->message, why->message + strlen(place), sizeof why->message - strlen(place));
    return status;
}

static acd_status import_row(importer *im, acd_error *error) {
    uint32_t type = 0;
    acd_status status = export_id(&im->table, COLUMN_TYPE, &type, error);
    bool creature = type == WEENIE_CREATURE || type == WEENIE_VENDOR;
    if (status != ACD_OK || (type != WEENIE_PORTAL && type != WEENIE_DOOR && !creature))
        return status;
    acd_scene_role role = creature              ? ACD_SCENE_CREATURE
                          : type == WEENIE_DOOR ? ACD_SCENE_DOOR
                                                : ACD_SCENE_PORTAL;
    buffer item = {0};
    acd_error why;
    status = write_item(&im->table, role, &item, error);
    if (status == ACD_OK && try_item(im, role, item.bytes, &why) == ACD_OK) {
        buffer_format(&im->lists[role], "%s\n    %s", im->lists[role].size ? "," : "", item.bytes);
    } else if (status == ACD_OK && why.status == ACD_ERROR_MEMORY) {
        status = error_no_memory(error);
    } else if (status == ACD_OK && im->warn) {
        error_prefix(&why, why.status, "%s:%u: left out", im->label, im->table.line);
        im->warn(im->user, why.message);
    }
    buffer_free(&item);
    return status;
}

static acd_status import_rows(importer *im, acd_error *error) {
    acd_status status = export_read_header(&im->table, error);
    if (status == ACD_ERROR_NOT_FOUND)
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s: no line names the columns, such as type and obj_Cell_Id", im->label);
    if (status == ACD_OK)
        status = export_require(&im->table, COLUMN_TYPE, error);
    for (bool found = true; status == ACD_OK && found;)
        if ((status = export_next_row(&im->table, &found, error)) == ACD_OK && found)
            status = import_row(im, error);
    return status ? error_prefix(error, status, "%s:%u", im->label, im->table.line) : ACD_OK;
}

acd_status acd_scene_import(acd_world *world, const char *path, acd_line_fn *warn, void *user,
                            char **scene_text, acd_error *error) {
    char *text;
    *scene_text = NULL;
    acd_status status = acd_read_text(path, &text, error);
    if (status != ACD_OK)
        return status;
    importer im = {world, file_label(path), warn, user,
                   .table = {.rest = text, .names = NAMES, .name_count = COUNT_OF(NAMES)}};
    status = import_rows(&im, error);
    buffer out = {0};
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        const buffer *list = &im.lists[i];
        buffer_format(&out, "%s\n  \"%s\": [%s%s]", i ? "," : "{", LISTS[i],
                      list->size ? list->bytes : "", list->size ? "\n  " : "");
        out.failed |= list->failed;
        size += list->size;
        buffer_free(&im.lists[i]);
    }
    buffer_text(&out, "\n}\n");
    if (status == ACD_OK && size == 0 && !out.failed)
        status = error_set(error, ACD_ERROR_FORMAT, "%s: it has no usable portal, door or creature",
                           im.label);
    if (status == ACD_OK)
        status = buffer_take(&out, scene_text, error);
    buffer_free(&out);
    free(text);
    return status;
}
