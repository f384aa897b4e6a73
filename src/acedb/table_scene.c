// A scene from the table that docs/scene.sql exports, which knows no locks, limits or links.
#include "acedb/import.h"

#include "acedb/ace_export.h"
#include "acedb/weenie.h"
#include "base/words.h"
#include "scene/scene_file.h"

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

typedef struct {
    acd_scene *scene;
    const char *label;
    import_listener listener;
    ace_export table;
    ARRAY(scene_row) rows; // Their names point into the text.
} table_importer;

static acd_status read_row(ace_export *table, scene_row *row, acd_error *error) {
    acd_scene_entry *entry = &row->entry;
    bool leads_on = entry->role == ACD_SCENE_PORTAL && export_text(table, COLUMN_TO);
    entry->name = export_text(table, COLUMN_NAME) ? export_text(table, COLUMN_NAME) : "";
    row->look.scale = 1;
    if (export_position(table, 0, &entry->position, error) ||
        (leads_on && export_position(table, COLUMN_TO, &entry->destination, error)) ||
        export_id(table, COLUMN_SETUP, &row->look.setup, error) ||
        export_id(table, COLUMN_MOTION_TABLE, &row->look.motion_table, error) ||
        export_float(table, COLUMN_SCALE, &row->look.scale, error))
        return ACD_ERROR_FORMAT;
    return ACD_OK;
}

// A scene without classes is refused whole for what its world lacks, so such a row is left out.
static acd_status check_row(const table_importer *im, scene_row *row, acd_error *why) {
    acd_scene_entry *entry = &row->entry;
    if (entry->role == ACD_SCENE_PORTAL &&
        !served_position(&entry->destination, &entry->destination))
        return error_set(why, ACD_ERROR_NOT_FOUND, "the portal has no fixed destination");
    // The table does not say which portals work, but the game names all that do not in this way.
    if (entry->role == ACD_SCENE_PORTAL && find_word(entry->name, "Destroyed ") == entry->name)
        return error_set(why, ACD_ERROR_NOT_FOUND, "the portal \"%.60s\" is scenery", entry->name);
    if (!served_position(&entry->position, &entry->position))
        return error_set(why, ACD_ERROR_NOT_FOUND, "its position names no cell");
    return scene_check_row(im->scene->world, row, why);
}

static acd_status import_row(table_importer *im, acd_error *error) {
    uint32_t type = 0;
    acd_status status = export_id(&im->table, COLUMN_TYPE, &type, error);
    bool is_creature = type == WEENIE_CREATURE || type == WEENIE_VENDOR;
    if (status != ACD_OK || (type != WEENIE_PORTAL && type != WEENIE_DOOR && !is_creature))
        return status;
    scene_row row = {.entry.role = weenie_role(&(db_weenie){.type = type})};
    if (read_row(&im->table, &row, error) != ACD_OK)
        return ACD_ERROR_FORMAT;
    acd_error why;
    status = check_row(im, &row, &why);
    if (status == ACD_ERROR_MEMORY || (status == ACD_OK && !ARRAY_PUSH(im->rows, row)))
        return error_no_memory(error);
    if (status != ACD_OK && im->listener.warn) {
        error_prefix(&why, status, "%s:%u: left out", im->label, im->table.line);
        im->listener.warn(im->listener.user, why.message);
    }
    return ACD_OK;
}

static acd_status import_rows(table_importer *im, acd_error *error) {
    acd_status status = export_read_header(&im->table, error);
    if (status == ACD_ERROR_NOT_FOUND)
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s: it is neither SQL nor a scene, and no line names the columns, such "
                         "as type and obj_Cell_Id",
                         im->label);
    if (status == ACD_OK)
        status = export_require(&im->table, COLUMN_TYPE, error);
    for (bool found = true; status == ACD_OK && found;) {
        status = export_next_row(&im->table, &found, error);
        if (status == ACD_OK && found)
            status = import_row(im, error);
    }
    if (status != ACD_OK)
        return error_prefix(error, status, "%s:%u", im->label, im->table.line);
    if (im->rows.count == 0)
        return error_set(error, ACD_ERROR_FORMAT, "%s: it has no usable portal, door or creature",
                         im->label);
    return ACD_OK;
}

acd_status scene_from_table(char *text, const char *label, import_listener listener,
                            acd_scene *scene, acd_error *error) {
    table_importer im = {scene, label, listener,
                         .table = {.names = NAMES, .name_count = COUNT_OF(NAMES)}};
    im.table.rest = text;
    acd_status status = import_rows(&im, error);
    bool has_memory = true;
    for (size_t i = 0; i < SCENE_ROLES && status == ACD_OK; i++)
        for (size_t k = 0; k < im.rows.count && has_memory; k++)
            if (im.rows.items[k].entry.role == SCENE_ORDER[i])
                has_memory = scene_add_row(scene, im.rows.items[k]);
    free(im.rows.items);
    if (status == ACD_OK && !(has_memory && scene_finish(scene)))
        return error_no_memory(error);
    return status;
}
