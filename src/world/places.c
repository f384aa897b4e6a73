// Named places, and the other ways in which people give a location.
#include "world/world.h"

#include "base/file.h"
#include "base/json.h"
#include "base/loc.h"
#include "base/words.h"

#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

static acd_status read_place(const json *entry, const char *path, named_place *place,
                             acd_error *error) {
    const json *heading = json_get(entry, "heading");
    const char *problem = NULL;
    float degrees = 0;
    if (!json_id(json_get(entry, "cell"), &place->position.cell) ||
        !id_is_cell(place->position.cell))
        problem = "needs a \"cell\" such as \"0xA9B40024\"";
    else if (!json_vec3(json_get(entry, "pos"), &place->position.origin))
        problem = "needs a \"pos\" of three numbers";
    else if (heading && !json_float(heading, &degrees))
        problem = "has a \"heading\" that is not a number";
    if (problem)
        return error_set(error, ACD_ERROR_FORMAT, "%s:%d: the place \"%.80s\" %s", path,
                         entry->line, entry->key, problem);
    place->position.rotation = acd_rotation_of_heading(degrees);
    return ACD_OK;
}

static acd_status read_places(acd_world *world, const json *root, const char *path,
                              acd_error *error) {
    const json *list = json_get(root, "places");
    if (root->kind != JSON_OBJECT || (list && list->kind != JSON_OBJECT))
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s:%d: expected {\"places\": {\"name\": {\"cell\", \"pos\"}}}", path,
                         list ? list->line : root->line);
    size_t count = list ? list->count : 0;
    named_place *places = ARENA_NEW(&world->memory, named_place, count);
    for (size_t i = 0; places && i < count; i++) {
        const json *entry = &list->items[i];
        places[i].name = arena_text(&world->memory, entry->key, strlen(entry->key));
        acd_status status = read_place(entry, path, &places[i], error);
        if (status != ACD_OK)
            return status;
    }
    world->places = places;
    world->place_count = count;
    return world->memory.failed ? error_no_memory(error) : ACD_OK;
}

acd_status places_load(acd_world *world, acd_error *error) {
    buffer path = {0};
    if (!file_find(world->files.folder, "places.json", &path)) {
        bool failed = path.failed;
        buffer_free(&path);
        return failed ? error_no_memory(error) : ACD_OK;
    }
    char *text;
    arena parsed = {0};
    json root;
    acd_status status = acd_read_text(path.bytes, &text, error);
    if (status == ACD_OK)
        status = json_parse(text, path.bytes, &parsed, &root, error);
    if (status == ACD_OK)
        status = read_places(world, &root, path.bytes, error);
    arena_free(&parsed);
    free(text);
    buffer_free(&path);
    return status;
}

const char *acd_world_place_name(const acd_world *world, size_t index) {
    return index < world->place_count ? world->places[index].name : NULL;
}

static const named_place *find_place(const acd_world *world, const char *text) {
    const named_place *found = NULL;
    for (size_t i = 0; i < world->place_count; i++)
        if (same_word(world->places[i].name, text) &&
            (!found || strcmp(world->places[i].name, text) == 0))
            found = &world->places[i];
    return found;
}

static acd_status refuse_unknown(const acd_world *world, const char *text, acd_error *error) {
    const char **names = calloc(world->place_count + 1, sizeof *names);
    if (!names)
        return error_no_memory(error);
    for (size_t i = 0; i < world->place_count; i++)
        names[i] = world->places[i].name;
    const char *nearest = acd_nearest_name(text, names, world->place_count);
    free(names);
    if (nearest)
        return error_set(error, ACD_ERROR_FORMAT, "no place is called \"%.80s\"; did you mean %s?",
                         text, nearest);
    return error_set(error, ACD_ERROR_FORMAT,
                     "\"%.80s\" is not a named place, a /loc such as 0xA9B40019 [84 7.1 94] or map "
                     "coordinates such as 42.1N, 33.6E",
                     text);
}

// Dungeons were renumbered over the game's life, so people's notes have stale room ids.
static acd_status correct_cell(acd_view *view, acd_position *position, acd_error *error) {
    if (!id_is_room(position->cell))
        return position_rebase(position)
                   ? ACD_OK
                   : error_set(error, ACD_ERROR_FORMAT, "that position is off the map");
    if (!view_cover(view, position))
        return error_no_memory(error);
    const block *home = view->near.home;
    const cell *named = block_cell(home, position->cell);
    vec3 foot = v3_add(position->origin, v3(0, 0, FOOT_CENTER));
    if (named && room_contains(named, foot))
        return ACD_OK;
    const cell *found = named ? room_or_visible_at(&view->near, named, foot) : NULL;
    if (!found && named && room_contains(named, position->origin))
        return ACD_OK;
    for (uint32_t i = 0; !found && i < home->room_slots; i++)
        if (home->rooms[i] && room_contains(home->rooms[i], foot))
            found = home->rooms[i];
    if (found)
        position->cell = found->id;
    return ACD_OK;
}

static acd_status parse_trimmed(acd_view *view, const char *text, bool as_written,
                                acd_position *position, acd_error *error) {
    const named_place *place = find_place(view->world, text);
    if (place) {
        *position = place->position;
        return ACD_OK;
    }
    acd_status status = loc_parse(text, as_written, position, error);
    if (status == ACD_OK)
        return as_written ? position_checked(position, position, error)
                          : correct_cell(view, position, error);
    if (status != ACD_ERROR_NOT_FOUND)
        return status;
    status = loc_parse_coordinates(text, position, error);
    if (status == ACD_ERROR_NOT_FOUND)
        return refuse_unknown(view->world, text, error);
    if (status != ACD_OK)
        return status;
    return acd_find_terrain(view, position, &position->origin.z, NULL, error);
}

acd_status acd_parse_location(acd_view *view, const char *text, uint32_t flags,
                              acd_position *position, acd_error *error) {
    buffer copy = {0};
    buffer_text(&copy, text);
    if (copy.failed)
        return error_no_memory(error);
    acd_status status =
        parse_trimmed(view, trim(copy.bytes), flags & ACD_LOCATION_AS_WRITTEN, position, error);
    buffer_free(&copy);
    return status;
}
