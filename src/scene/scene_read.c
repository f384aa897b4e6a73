// Reading scene files. What is written by hand is checked against the data files at once, to catch
// slips. What has a class comes from a database of the whole world, and is taken as it is.
#include "scene/scene_file.h"

#include "base/words.h"
#include "format/loc.h"

#include <string.h>

// Format 1 has the first few of each.
static const char *const ROOT_KEYS[] = {"portals",  "doors",   "creatures", "houses",
                                        "switches", "plates",  "hotspots",  "lifestones",
                                        "things",   "classes", "places",    "recalls"};
static const char *const ITEM_KEYS[] = {"name",  "at",           "to",     "setup",
                                        "scale", "motion_table", "id",     "weenie",
                                        "guid",  "activates",    "spawned"};

enum {
    FIRST_ROOT_KEYS = 4,
    FIRST_ITEM_KEYS = 7,
    LATEST_FORMAT = 2,
};

typedef struct {
    acd_view *view; // NULL without a world.
    acd_scene *scene;
    uint32_t format;
    int line; // Of the value being read.
} scene_reader;

// Else the object would never appear. It asks the directory, and loads nothing.
static acd_status check_cell(const acd_world *world, uint32_t id, acd_error *error) {
    if (world_has_cell(world, id))
        return ACD_OK;
    return error_set(error, ACD_ERROR_NOT_FOUND, "the data files have no cell 0x%08X", id);
}

static acd_status read_location(scene_reader *r, const json *entry, const char *key, bool is_served,
                                written_location *written, acd_error *error) {
    const json *value = json_member(entry, key, &r->line);
    if (!value || value->kind != JSON_STRING)
        return error_set(error, ACD_ERROR_FORMAT,
                         "\"%s\" must be there, as a /loc, map coordinates or a place in quotes",
                         key);
    acd_status status = location_read(r->scene->world, value->text,
                                      is_served ? AS_SERVED : FOR_BODY, written, error);
    if (status != ACD_OK)
        return status == ACD_ERROR_NOT_FOUND ? error_retype(error, ACD_ERROR_FORMAT) : status;
    // These may be in a dungeon or over it, which decides where they are listed.
    bool is_vague = (written->position.cell & 0xFFFF) == LOC_ANY_CELL ||
                    (written->form == WRITTEN_COORDINATES && written->position.origin.z != 0);
    if (is_vague && r->view) {
        status = location_settle(r->view, *written, FOR_OBJECT, &written->position, error);
        written->form = WRITTEN_NAME;
    }
    return status;
}

// A stale room id is no fault if another room holds the point, which only the geometry can tell.
static acd_status check_location(scene_reader *r, written_location written, bool must_exist,
                                 acd_error *error) {
    if (world_has_cell(r->view->world, written.position.cell))
        return ACD_OK;
    acd_position settled;
    acd_status status = location_settle(r->view, written, FOR_OBJECT, &settled, error);
    return status == ACD_OK && must_exist ? check_cell(r->view->world, settled.cell, error)
                                          : status;
}

static acd_status read_positions(scene_reader *r, const json *entry, scene_row *row,
                                 acd_error *error) {
    bool is_checked = r->view && !row->class;
    written_location at, to = {0};
    acd_status status = read_location(r, entry, "at", row->class, &at, error);
    if (status == ACD_OK && is_checked)
        status = check_location(r, at, true, error);
    if (status != ACD_OK)
        return status;
    // A builder's portal may lead nowhere yet.
    if (row->entry.role == ACD_SCENE_PORTAL && (!row->class || json_get(entry, "to")))
        status = read_location(r, entry, "to", row->class, &to, error);
    if (status == ACD_OK && is_checked && to.position.cell)
        status = check_location(r, to, false, error);
    row->entry.position = at.position;
    row->entry.destination = to.position;
    row->at_form = at.form;
    row->to_form = to.form;
    return status;
}

static acd_status read_look(scene_reader *r, const json *entry, scene_row *row, acd_error *error) {
    acd_scene_role role = row->entry.role;
    row->look = row->class ? row->class->look : (scene_look){.scale = 1};
    acd_status status = scene_read_look(entry, &row->look, &r->line, error);
    if (status != ACD_OK || row->class)
        return status;
    if (!row->look.setup && (role == ACD_SCENE_DOOR || role == ACD_SCENE_CREATURE))
        return error_set(error, ACD_ERROR_FORMAT,
                         "\"setup\" must be %san id such as \"0x02000001\"",
                         json_member(entry, "setup", &r->line) ? "" : "there, as ");
    if (!row->look.setup || !r->view)
        return ACD_OK;
    placed_item tried = {.item.role = role};
    status = scene_dress(r->view, row->look, &tried, error);
    if (status != ACD_OK && tried.item.object.setup)
        json_member(entry, "motion_table", &r->line);
    return status;
}

static acd_status read_links(scene_reader *r, const json *entry, uint32_t guid, acd_error *error) {
    const json *list = json_member(entry, "activates", &r->line);
    if (list && (list->kind != JSON_ARRAY || guid == 0))
        return error_set(error, ACD_ERROR_FORMAT,
                         "\"activates\" must be a list of guids, in an object that has a \"guid\"");
    for (size_t i = 0; list && i < list->count; i++) {
        scene_link link = {guid};
        if (!json_id(&list->items[i], &link.to))
            return error_set(error, ACD_ERROR_FORMAT, "\"activates\" must be a list of guids");
        if (!ARRAY_PUSH(r->scene->links, link))
            return error_no_memory(error);
    }
    return ACD_OK;
}

// What only format 2 has.
static acd_status read_identity(scene_reader *r, const json *entry, scene_row *row,
                                acd_error *error) {
    uint32_t weenie;
    const json *value = json_member(entry, "weenie", &r->line);
    if (json_id(value, &weenie))
        row->class = idmap_get(&r->scene->classes_by_weenie, weenie);
    if (value && !row->class)
        return error_set(error, ACD_ERROR_FORMAT, "\"classes\" has no weenie %.20s", value->text);
    value = json_member(entry, "guid", &r->line);
    if (value && !json_id(value, &row->entry.guid))
        return error_set(error, ACD_ERROR_FORMAT, "\"guid\" must be an id such as \"0x7A9B4003\"");
    value = json_member(entry, "spawned", &r->line);
    row->entry.spawned = value && strcmp(value->text, "true") == 0;
    return read_links(r, entry, row->entry.guid, error);
}

static acd_status read_fields(scene_reader *r, const json *entry, scene_row *row,
                              acd_error *error) {
    size_t keys = r->format > 1 ? COUNT_OF(ITEM_KEYS) : FIRST_ITEM_KEYS;
    acd_status status = json_check_keys(entry, ITEM_KEYS, keys, &r->line, error);
    if (status != ACD_OK)
        return status;
    if (row->entry.role == ACD_SCENE_HOUSE) {
        const json *id = json_member(entry, "id", &r->line);
        if (json_id(id, &row->entry.guid) && row->entry.guid)
            return ACD_OK;
        return error_set(error, ACD_ERROR_FORMAT, "\"id\" must be %san id such as \"0x7C7A9000\"",
                         id ? "" : "there, as ");
    }
    if (r->format > 1)
        status = read_identity(r, entry, row, error);
    if (status == ACD_OK)
        status = read_positions(r, entry, row, error);
    return status == ACD_OK ? read_look(r, entry, row, error) : status;
}

static bool take_id(const char **text, uint32_t *id) {
    char word[12] = {0};
    size_t length = strcspn(*text, " ");
    if (length >= sizeof word || !(*text)[length])
        return false;
    memcpy(word, *text, length);
    *text += length + 1;
    return parse_whole(word, id);
}

// "GUID WEENIE LOC"
static acd_status read_short_form(scene_reader *r, const json *entry, acd_scene_role role,
                                  acd_error *error) {
    const char *rest = entry->text;
    uint32_t weenie;
    scene_row row = {.entry.role = role, .at_form = WRITTEN_BY_SERVER};
    written_location at;
    r->line = entry->line;
    if (!take_id(&rest, &row.entry.guid) || !take_id(&rest, &weenie) ||
        location_read(NULL, rest, AS_SERVED, &at, NULL) != ACD_OK || at.form != WRITTEN_BY_SERVER)
        return error_set(error, ACD_ERROR_FORMAT,
                         "a %s in quotes must be a guid, a weenie and a /loc",
                         SCENE_ROLE_NAMES[role]);
    row.class = idmap_get(&r->scene->classes_by_weenie, weenie);
    if (!row.class)
        return error_set(error, ACD_ERROR_FORMAT, "\"classes\" has no weenie %u", weenie);
    row.entry.position = at.position;
    row.look = row.class->look;
    return scene_add_row(r->scene, row) ? ACD_OK : error_no_memory(error);
}

static acd_status read_item(scene_reader *r, const json *entry, acd_scene_role role,
                            acd_error *error) {
    if (entry->kind == JSON_STRING && r->format > 1 && role != ACD_SCENE_HOUSE)
        return read_short_form(r, entry, role, error);
    const json *name = json_member(entry, "name", &r->line);
    if (entry->kind != JSON_OBJECT || (name && name->kind != JSON_STRING))
        return error_set(error, ACD_ERROR_FORMAT, "a %s must be {\"name\": \"text\", ...}",
                         SCENE_ROLE_NAMES[role]);
    scene_row row = {.entry = {name ? name->text : NULL, .role = role},
                     .line = (uint32_t)entry->line};
    acd_status status = read_fields(r, entry, &row, error);
    if (status != ACD_OK)
        return error_prefix(error, status, "the %s \"%.60s\"", SCENE_ROLE_NAMES[role],
                            name ? name->text : "");
    return scene_add_row(r->scene, row) ? ACD_OK : error_no_memory(error);
}

static acd_status read_class(scene_reader *r, const json *entry, acd_error *error) {
    scene_class class;
    acd_status status = scene_read_class(entry, &class, &r->line, error);
    if (status != ACD_OK)
        return status;
    if (idmap_get(&r->scene->classes_by_weenie, class.traits.weenie))
        return error_set(error, ACD_ERROR_FORMAT, "the weenie %u is given twice",
                         class.traits.weenie);
    return scene_add_class(r->scene, &class) ? ACD_OK : error_no_memory(error);
}

static acd_status read_named(scene_reader *r, const json *entry, const char *key,
                             scene_place *place, acd_error *error) {
    const json *name = json_member(entry, "name", &r->line);
    if (!name || name->kind != JSON_STRING)
        return error_set(error, ACD_ERROR_FORMAT, "\"name\" must be there, as text in quotes");
    *place = (scene_place){arena_text(&r->scene->memory, name->text, strlen(name->text)),
                           ACD_NAMED_TOWN};
    return place->name ? read_location(r, entry, key, true, &place->at, error)
                       : error_no_memory(error);
}

static acd_status read_town(scene_reader *r, const json *entry, acd_error *error) {
    scene_place town;
    acd_status status = read_named(r, entry, "at", &town, error);
    return status != ACD_OK || ARRAY_PUSH(r->scene->towns, town) ? status : error_no_memory(error);
}

static acd_status read_recall(scene_reader *r, const json *entry, acd_error *error) {
    scene_place named = {0};
    acd_status status = read_named(r, entry, "to", &named, error);
    if (status != ACD_OK)
        return status;
    scene_recall recall = {named.name, .to = named.at.position};
    const json *spell = json_member(entry, "spell", &r->line);
    if (spell && !json_id(spell, &recall.spell))
        return error_set(error, ACD_ERROR_FORMAT, "\"spell\" must be a whole number");
    return ARRAY_PUSH(r->scene->recalls, recall) ? ACD_OK : error_no_memory(error);
}

// `*list` is empty if the file has none.
static acd_status find_list(scene_reader *r, const json *root, const char *key, json *list,
                            acd_error *error) {
    const json *found = json_member(root, key, &r->line);
    *list = found ? *found : (json){JSON_ARRAY};
    if (list->kind != JSON_ARRAY)
        return error_set(error, ACD_ERROR_FORMAT, "\"%s\" must be a list in [ ]", key);
    return ACD_OK;
}

typedef acd_status entry_reader(scene_reader *r, const json *entry, acd_error *error);

static acd_status read_each(scene_reader *r, const json *root, const char *key, entry_reader *read,
                            acd_error *error) {
    json list;
    acd_status status = find_list(r, root, key, &list, error);
    for (size_t i = 0; status == ACD_OK && i < list.count; i++)
        status = read(r, &list.items[i], error);
    return status;
}

// Some other JSON file must not pass for an empty scene.
static acd_status check_root(scene_reader *r, const json *root, acd_error *error) {
    r->line = root->line;
    if (root->kind != JSON_OBJECT)
        return error_set(error, ACD_ERROR_FORMAT,
                         "a scene is {\"portals\": [...], \"doors\": [...], \"creatures\": [...]}");
    const json *format = json_member(root, FORMAT_KEY, &r->line);
    r->format = 1;
    if (format && !(json_id(format, &r->format) && r->format >= 1 && r->format <= LATEST_FORMAT))
        return error_set(error, ACD_ERROR_FORMAT,
                         "this version reads scene formats 1 to %d, not %.20s", LATEST_FORMAT,
                         format->text);
    size_t keys = r->format > 1 ? COUNT_OF(ROOT_KEYS) : FIRST_ROOT_KEYS;
    acd_status status = json_check_keys(root, ROOT_KEYS, keys, &r->line, error);
    bool has_list = format != NULL, has_other = false;
    for (size_t i = 0; i < keys; i++)
        has_list |= json_get(root, ROOT_KEYS[i]) != NULL;
    for (size_t i = 0; i < root->count; i++)
        has_other |= root->items[i].count > 0;
    if (status != ACD_OK || has_list || !has_other)
        return status;
    return error_set(error, ACD_ERROR_FORMAT,
                     "this is not a scene: it has no \"portals\", \"doors\", \"creatures\" or "
                     "\"houses\"");
}

static acd_status read_root(scene_reader *r, const json *root, acd_error *error) {
    acd_status status = check_root(r, root, error);
    if (status == ACD_OK && r->format > 1)
        status = read_each(r, root, "classes", read_class, error);
    if (status == ACD_OK && r->format > 1)
        status = read_each(r, root, "places", read_town, error);
    if (status == ACD_OK && r->format > 1)
        status = read_each(r, root, "recalls", read_recall, error);
    for (size_t i = 0; i < SCENE_ROLES && status == ACD_OK; i++) {
        json list = {0};
        if (format_has_role(r->format, SCENE_ORDER[i]))
            status = find_list(r, root, SCENE_LISTS[SCENE_ORDER[i]], &list, error);
        if (status == ACD_OK && !ARRAY_RESERVE(r->scene->rows, r->scene->rows.count + list.count))
            status = error_no_memory(error);
        for (size_t k = 0; status == ACD_OK && k < list.count; k++)
            status = read_item(r, &list.items[k], SCENE_ORDER[i], error);
    }
    return status;
}

// An index keeps one of two objects with a guid, and drops a link to none.
static acd_status finish(acd_scene *scene, const char *label, acd_error *error) {
    size_t link_count = scene->links.count;
    scene->label = label ? arena_text(&scene->memory, label, strlen(label)) : NULL;
    if (scene->memory.failed || !scene_finish(scene))
        return error_no_memory(error);
    if (scene->repeated_guid)
        return error_set(error, ACD_ERROR_FORMAT, "%s: the guid 0x%08X is given twice", label,
                         scene->repeated_guid);
    if (scene->links.count < link_count)
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s: \"activates\" names the guid 0x%08X, which no object has", label,
                         scene->unknown_guid);
    return ACD_OK;
}

acd_status scene_parse(acd_world *world, const char *text, const char *label, acd_scene **scene,
                       acd_error *error) {
    scene_reader r = {.scene = scene_create(world)};
    arena parsed = {0};
    json root;
    acd_status status = r.scene ? ACD_OK : error_no_memory(error);
    if (status == ACD_OK && world)
        status = acd_view_create(world, &r.view, error);
    if (status == ACD_OK)
        status = json_parse(text, label ? label : "", &parsed, &root, error);
    if (status == ACD_OK) {
        status = read_root(&r, &root, error);
        if (status != ACD_OK && label)
            error_prefix(error, status, "%s:%d", label, r.line);
    }
    if (status == ACD_OK)
        status = finish(r.scene, label, error);
    acd_view_free(r.view);
    arena_free(&parsed);
    if (status != ACD_OK)
        acd_scene_free(r.scene);
    *scene = status == ACD_OK ? r.scene : NULL;
    return status;
}

acd_status scene_check_row(acd_world *world, const scene_row *row, acd_error *error) {
    buffer line = {0}, text = {0};
    scene_write_row(&line, NULL, row);
    buffer_format(&text, "{\"%s\": [%s]}", SCENE_LISTS[row->entry.role],
                  line.failed ? "" : line.bytes);
    acd_scene *scene = NULL;
    acd_status status = line.failed || text.failed
                            ? error_no_memory(error)
                            : scene_parse(world, text.bytes, NULL, &scene, error);
    acd_scene_free(scene);
    buffer_free(&line);
    buffer_free(&text);
    return status;
}
