// Reading scene files.
#include "scene/scene.h"

#include "format/encoding.h"
#include "format/json.h"
#include "motion/animator.h"
#include "os/file.h"
#include "world/locate.h"

#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

#define SAME_ON_MAP 0.3f
#define SAME_IN_HEIGHT 1.0f

static const char *const ROLES[] = {"portal", "door", "creature", "house"};
static const char *const KEYS[] = {"name", "at", "to", "setup", "scale", "motion_table", "id"};
static const uint32_t STATES[] = {ACD_STATE_ETHEREAL | ACD_STATE_REPORT_COLLISIONS,
                                  ACD_STATE_REPORT_COLLISIONS, ACD_STATE_WALKER};

typedef struct {
    acd_view *view;
    acd_scene *scene;
    int line; // Of the value being read.
} scene_reader;

static const json *member(scene_reader *r, const json *object, const char *key) {
    const json *value = json_get(object, key);
    r->line = value ? value->line : object->line;
    return value && value->kind != JSON_NULL ? value : NULL;
}

static acd_status read_location(scene_reader *r, const json *entry, const char *key,
                                acd_position *position, acd_error *error) {
    const json *value = member(r, entry, key);
    if (!value || value->kind != JSON_STRING)
        return error_set(error, ACD_ERROR_FORMAT,
                         "\"%s\" must be there, as a /loc, map coordinates or a place in quotes",
                         key);
    if (strcmp(key, "at") == 0)
        return parse_object_location(r->view, value->text, position, error);
    return acd_parse_location(r->view, value->text, 0, position, error);
}

// Else the object would never appear. It asks the file, since a scene may cover the whole world.
static acd_status check_cell(const scene_reader *r, uint32_t id, acd_error *error) {
    arena memory = {0};
    dat_bytes record;
    acd_status status =
        dat_read(r->view->world->files.cell, id_is_room(id) ? id : block_of(id) | DAT_LANDBLOCK_LOW,
                 &memory, &record, NULL);
    arena_free(&memory);
    if (status != ACD_ERROR_NOT_FOUND)
        return ACD_OK;
    return error_set(error, status, "the data files have no cell 0x%08X", id);
}

static acd_status read_id(scene_reader *r, const json *entry, const char *key, bool needed,
                          uint32_t *id, acd_error *error) {
    const json *value = member(r, entry, key);
    if (value ? json_id(value, id) && (*id || !needed) : !needed)
        return ACD_OK;
    return error_set(error, ACD_ERROR_FORMAT, "\"%s\" must be %san id such as \"0x02000001\"", key,
                     value ? "" : "there, as ");
}

// A door collides as it is drawn when shut, and anything else as its motion table begins.
static acd_status pose_item(const scene_reader *r, acd_scene_item *item, acd_error *error) {
    bool door = item->role == ACD_SCENE_DOOR;
    if (!door && !(item->object.state & ACD_STATE_HAS_MESH))
        return ACD_OK;
    const motion_table *table;
    acd_status status = motion_table_get(r->view, item->motion_table, &table, error);
    if (status != ACD_OK) // Only a door cannot do without its table.
        return door || status == ACD_ERROR_MEMORY ? status : ACD_OK;
    animator at_rest;
    animator_init_doing(&at_rest, table, door ? MOTION_OFF : 0);
    animator_pose_object(&at_rest, &item->object);
    return ACD_OK;
}

static acd_status read_model(scene_reader *r, const json *entry, acd_scene_item *item,
                             acd_error *error) {
    acd_object *object = &item->object;
    acd_status status =
        read_id(r, entry, "setup", item->role != ACD_SCENE_PORTAL, &object->setup, error);
    if (status != ACD_OK || !object->setup)
        return status;
    const model *shape;
    status = model_get(&r->view->world->assets, object->setup, &shape, error);
    if (status != ACD_OK)
        return status;
    if (!shape->complete)
        return error_set(error, ACD_ERROR_NOT_FOUND, "a part of Setup 0x%08X is absent or damaged",
                         object->setup);
    object->state |= shape->has_mesh ? ACD_STATE_HAS_MESH : 0;
    item->motion_table = shape->default_motion_table;
    status = read_id(r, entry, "motion_table", false, &item->motion_table, error);
    return status == ACD_OK && item->motion_table ? pose_item(r, item, error) : status;
}

static acd_status read_object(scene_reader *r, const json *entry, acd_scene_item *item,
                              acd_error *error) {
    acd_object *object = &item->object;
    *object =
        (acd_object){.id = (uint32_t)r->scene->count + 1,
                     .state = STATES[item->role],
                     .kind = item->role == ACD_SCENE_CREATURE ? ACD_KIND_CREATURE : ACD_KIND_THING,
                     .scale = 1};
    const json *scale = member(r, entry, "scale");
    if (scale && !(json_float(scale, &object->scale) && object->scale > 0 && object->scale <= 1000))
        return error_set(error, ACD_ERROR_FORMAT, "\"scale\" must be a number above 0, up to 1000");
    acd_status status = read_location(r, entry, "at", &object->position, error);
    if (status == ACD_OK)
        status = position_checked(&object->position, &object->position, error);
    if (status == ACD_OK)
        status = check_cell(r, object->position.cell, error);
    if (status == ACD_OK && item->role == ACD_SCENE_PORTAL)
        status = read_location(r, entry, "to", &item->destination, error);
    return status == ACD_OK ? read_model(r, entry, item, error) : status;
}

static acd_status read_item(scene_reader *r, const json *entry, acd_scene_role role,
                            acd_error *error) {
    const json *name = member(r, entry, "name");
    if (entry->kind != JSON_OBJECT || (name && name->kind != JSON_STRING))
        return error_set(error, ACD_ERROR_FORMAT, "a %s must be {\"name\": \"text\", ...}",
                         ROLES[role]);
    const char *called = name ? name->text : "";
    acd_scene_item item = {arena_text(&r->scene->memory, called, strlen(called)), .role = role};
    if (!item.name)
        return error_no_memory(error);
    acd_status status = json_check_keys(entry, KEYS, COUNT_OF(KEYS), &r->line, error);
    if (status == ACD_OK)
        status = role == ACD_SCENE_HOUSE ? read_id(r, entry, "id", true, &item.object.id, error)
                                         : read_object(r, entry, &item, error);
    if (status != ACD_OK)
        return error_prefix(error, status, "the %s \"%.60s\"", ROLES[role], called);
    r->scene->items[r->scene->count++] = item;
    return ACD_OK;
}

// Some other JSON file must not pass for an empty scene.
static acd_status check_root(scene_reader *r, const json *root, acd_error *error) {
    acd_status status = json_check_keys(root, SCENE_LISTS, COUNT_OF(SCENE_LISTS), &r->line, error);
    bool has_list = false, has_other = false;
    for (size_t role = 0; role < COUNT_OF(SCENE_LISTS); role++)
        has_list |= json_get(root, SCENE_LISTS[role]) != NULL;
    for (size_t i = 0; i < root->count; i++)
        has_other |= root->items[i].count > 0;
    if (status != ACD_OK || has_list || !has_other)
        return status;
    return error_set(error, ACD_ERROR_FORMAT,
                     "this is not a scene: it has no \"portals\", \"doors\", \"creatures\" or "
                     "\"houses\"");
}

static acd_status read_lists(scene_reader *r, const json *root, acd_error *error) {
    r->line = root->line;
    if (root->kind != JSON_OBJECT)
        return error_set(error, ACD_ERROR_FORMAT,
                         "a scene is {\"portals\": [...], \"doors\": [...], \"creatures\": [...]}");
    size_t count = 0;
    for (size_t role = 0; role < COUNT_OF(SCENE_LISTS); role++) {
        const json *list = member(r, root, SCENE_LISTS[role]);
        if (list && list->kind != JSON_ARRAY)
            return error_set(error, ACD_ERROR_FORMAT, "\"%s\" must be a list in [ ]",
                             SCENE_LISTS[role]);
        count += list ? list->count : 0;
    }
    r->scene->items = ARENA_NEW(&r->scene->memory, acd_scene_item, count);
    acd_status status = r->scene->items ? check_root(r, root, error) : error_no_memory(error);
    for (size_t role = 0; role < COUNT_OF(SCENE_LISTS) && status == ACD_OK; role++) {
        const json *list = member(r, root, SCENE_LISTS[role]);
        for (size_t i = 0; list && i < list->count && status == ACD_OK; i++)
            status = read_item(r, &list->items[i], (acd_scene_role)role, error);
    }
    return status;
}

acd_status scene_parse(acd_world *world, const char *text, const char *label, acd_scene **scene,
                       acd_error *error) {
    scene_reader r = {.scene = calloc(1, sizeof *r.scene)};
    arena parsed = {0};
    json root;
    acd_status status = r.scene ? acd_view_create(world, &r.view, error) : error_no_memory(error);
    if (status == ACD_OK)
        status = json_parse(text, label, &parsed, &root, error);
    if (status == ACD_OK) {
        status = read_lists(&r, &root, error);
        if (status != ACD_OK)
            error_prefix(error, status, "%s:%d", label, r.line);
    }
    acd_view_free(r.view);
    arena_free(&parsed);
    if (status != ACD_OK)
        acd_scene_free(r.scene);
    *scene = status == ACD_OK ? r.scene : NULL;
    return status;
}

acd_status acd_scene_read(acd_world *world, const char *path, acd_scene **scene, acd_error *error) {
    buffer beside = {0};
    if (!path && file_find(world->files.folder, "scene.json", &beside))
        path = beside.bytes;
    char *text = NULL;
    *scene = NULL;
    acd_status status = beside.failed ? error_no_memory(error)
                        : path        ? encoding_read_text(path, LARGEST_JSON_MIB, &text, error)
                                      : ACD_OK;
    if (status == ACD_OK)
        status = scene_parse(world, path ? text : "{}", path ? file_label(path) : "", scene, error);
    free(text);
    buffer_free(&beside);
    return status;
}

void acd_scene_free(acd_scene *scene) {
    if (scene)
        arena_free(&scene->memory);
    free(scene);
}

const acd_scene_item *acd_scene_get(const acd_scene *scene, size_t index) {
    return scene && index < scene->count ? &scene->items[index] : NULL;
}

bool scene_item_is_at(const acd_scene_item *item, acd_scene_role role, const acd_position *at) {
    if (item->role != role || block_of(item->object.position.cell) != block_of(at->cell))
        return false;
    vec3 way = position_offset(&item->object.position, at);
    return v3_flat_length_sq(way) < SAME_ON_MAP * SAME_ON_MAP && fabsf(way.z) < SAME_IN_HEIGHT;
}
