// The text of scene files.
#include "player/scene.h"

#include "base/json_out.h"
#include "base/loc.h"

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

void scene_write(buffer *out, const acd_scene_item *items, size_t count) {
    for (size_t role = 0; role < SCENE_ROLES; role++) {
        buffer_format(out, "%s\n  \"%s\": [", role ? "," : "{", SCENE_LISTS[role]);
        size_t listed = 0;
        for (size_t i = 0; i < count; i++) {
            if (items[i].role != role)
                continue;
            buffer line = {0};
            scene_write_item(&line, &items[i]);
            out->failed |= line.failed;
            buffer_format(out, "%s\n    %s", listed++ ? "," : "", line.failed ? "" : line.bytes);
            buffer_free(&line);
        }
        buffer_text(out, listed ? "\n  ]" : "]");
    }
    buffer_text(out, "\n}\n");
}
