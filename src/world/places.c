// Named places, and the other ways in which people give a location.
#include "world/locate.h"

#include "base/words.h"
#include "format/encoding.h"
#include "format/json.h"
#include "format/loc.h"
#include "os/file.h"

#include <acdream/text.h>

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SUGGESTED = 2000
};

// As in a /loc; but digits that could be either are decimal, like every id in JSON.
static acd_status read_cell(const json *value, uint32_t *id, acd_error *error) {
    acd_status status = value ? loc_parse_cell(value->text, id, error) : ACD_ERROR_NOT_FOUND;
    if (status != ACD_OK && value && !strpbrk(value->text, "xX"))
        status = json_id(value, id) ? ACD_OK : ACD_ERROR_NOT_FOUND;
    if (status == ACD_ERROR_FORMAT || (status == ACD_OK && id_is_cell(*id)))
        return status;
    return error_set(error, ACD_ERROR_FORMAT, "it needs a \"cell\" such as \"0xA9B40024\"");
}

static acd_status read_place(const json *entry, acd_position *position, int *line,
                             acd_error *error) {
    static const char *const KEYS[] = {"cell", "pos", "heading"};
    const json *heading = json_get(entry, "heading");
    float degrees = 0;
    *line = entry->line;
    if (json_check_keys(entry, KEYS, COUNT_OF(KEYS), line, error) != ACD_OK ||
        read_cell(json_get(entry, "cell"), &position->cell, error) != ACD_OK)
        return ACD_ERROR_FORMAT;
    if (!json_vec3(json_get(entry, "pos"), &position->origin))
        return error_set(error, ACD_ERROR_FORMAT, "it needs a \"pos\" of three numbers");
    if (heading && heading->kind != JSON_NULL && !json_float(heading, &degrees))
        return error_set(error, ACD_ERROR_FORMAT, "its \"heading\" is not a number");
    position->rotation = acd_rotation_of_heading(degrees);
    return ACD_OK;
}

static int compare_places_by_word(const void *a, const void *b) {
    return compare_words(((const named_place *)a)->name, ((const named_place *)b)->name);
}

static int compare_places(const void *a, const void *b) {
    int order = compare_places_by_word(a, b);
    return order ? order : strcmp(((const named_place *)a)->name, ((const named_place *)b)->name);
}

static acd_status sort_places(acd_world *world, const json *list, const char *path,
                              acd_error *error) {
    size_t count = world->place_count;
    named_place *sorted = arena_copy(&world->memory, world->places, count, sizeof *sorted);
    if (world->memory.failed)
        return error_no_memory(error);
    qsort(sorted, count, sizeof *sorted, compare_places);
    world->sorted_places = sorted;
    for (size_t i = 1; i < count; i++) {
        if (strcmp(sorted[i - 1].name, sorted[i].name) != 0)
            continue;
        const json *last = &list->items[count - 1];
        while (strcmp(last->key, sorted[i].name) != 0)
            last--;
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s:%d: the place \"%.80s\" is given twice; rename or remove one", path,
                         last->line, last->key);
    }
    return ACD_OK;
}

static acd_status read_places(acd_world *world, const json *root, const char *path,
                              acd_error *error) {
    static const char *const KEYS[] = {"places"};
    const json *list = json_get(root, "places");
    int line = list ? list->line : root->line;
    if (json_check_keys(root, KEYS, COUNT_OF(KEYS), &line, error) != ACD_OK)
        return error_prefix(error, ACD_ERROR_FORMAT, "%s:%d", path, line);
    bool unwrapped = !list && root->count > 0 && json_get(root->items, "cell");
    if (root->kind != JSON_OBJECT || unwrapped || (list && list->kind != JSON_OBJECT))
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s:%d: expected {\"places\": {\"name\": {\"cell\", \"pos\"}}}", path,
                         line);
    if (!list)
        return ACD_OK;
    named_place *places = ARENA_NEW(&world->memory, named_place, list->count);
    for (size_t i = 0; places && i < list->count; i++) {
        const json *entry = &list->items[i];
        places[i].name = arena_text(&world->memory, entry->key, strlen(entry->key));
        if (read_place(entry, &places[i].position, &line, error) != ACD_OK)
            return error_prefix(error, ACD_ERROR_FORMAT, "%s:%d: the place \"%.80s\"", path, line,
                                entry->key);
    }
    world->places = places;
    world->place_count = list->count;
    return places ? sort_places(world, list, path, error) : error_no_memory(error);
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
    acd_status status = encoding_read_text(path.bytes, LARGEST_JSON_MIB, &text, error);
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

// Of names that differ only in case, the exact one wins.
static const named_place *find_place(const acd_world *world, const char *text) {
    const named_place key = {.name = text}, *all = world->sorted_places;
    if (world->place_count == 0)
        return NULL;
    const named_place *exact = bsearch(&key, all, world->place_count, sizeof key, compare_places);
    return exact ? exact
                 : bsearch(&key, all, world->place_count, sizeof key, compare_places_by_word);
}

// Of very many places only those nearby in the alphabet are tried, so that a list of unknown names
// does not cost their product.
static const char *nearest_place(const acd_world *world, const char *text) {
    const char *names[MOST_SUGGESTED];
    size_t first = 0, count = world->place_count;
    while (count > MOST_SUGGESTED) {
        size_t quarter = count / 4;
        if (compare_words(world->sorted_places[first + count / 2].name, text) < 0)
            first += quarter;
        count -= quarter;
    }
    for (size_t i = 0; i < count; i++)
        names[i] = world->sorted_places[first + i].name;
    return acd_nearest_name(text, names, count);
}

static acd_status refuse_unknown(const acd_world *world, const char *text, acd_error *error) {
    const char *nearest = world ? nearest_place(world, text) : NULL;
    if (nearest)
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "no place is called \"%.80s\"; did you mean %s?", text, nearest);
    return error_set(error, ACD_ERROR_NOT_FOUND,
                     "\"%.80s\" is not a named place of places.json, a /loc such as "
                     "0xA9B40019 [84 7.1 94] or map coordinates such as 42.1N, 33.6E",
                     text);
}

// Dungeons were renumbered over the game's life, so people's notes have stale room ids.
static acd_status correct_cell(acd_view *view, acd_position *position, acd_error *error) {
    if (!view_cover(view, position))
        return error_no_memory(error);
    const block *home = view->near.home;
    const cell *named = block_cell(home, position->cell);
    vec3 foot = v3_add(position->origin, v3(0, 0, FOOT_CENTER));
    // The room that was named, then one that it sees, then any in the landblock.
    if (named && room_contains(named, foot))
        return ACD_OK;
    const cell *found = named ? room_or_visible_at(&view->near, named, foot, REACH_ACE) : NULL;
    if (!found && named && room_contains(named, position->origin))
        return ACD_OK;
    for (uint32_t i = 0; !found && i < home->room_slots; i++)
        if (home->rooms[i] && room_contains(home->rooms[i], foot))
            found = home->rooms[i];
    if (found)
        position->cell = found->id;
    else if ((position->cell & 0xFFFF) == LOC_ANY_CELL)
        return loc_put_outdoors(position, error);
    return ACD_OK;
}

// ---- Reading and settling

// A shell's quotes get into scripts, and cmd.exe passes single ones on.
char *location_trim(char *text) {
    text = trim(text);
    size_t length = strlen(text);
    if (length < 2 || !strchr("\"'", *text) || text[length - 1] != *text)
        return text;
    text[length - 1] = 0;
    return trim(text + 1);
}

// ACD_ERROR_NOT_FOUND, with no message, for other text.
static acd_status read_loc(const char *text, location_use use, acd_position *position,
                           acd_error *error) {
    acd_status status = loc_parse(text, use == AS_WRITTEN || use == AS_SERVED, position, error);
    if (status != ACD_OK)
        return status;
    if (use == AS_WRITTEN)
        return position_checked(position, position, error);
    bool is_on_map =
        id_is_room(position->cell) ? id_is_cell(position->cell) : position_rebase(position);
    if (!is_on_map)
        return error_set(error, ACD_ERROR_FORMAT, "that position is off the map");
    return position_checked(position, &(acd_position){0}, error);
}

static acd_status read_trimmed(const acd_world *world, const char *text, location_use use,
                               written_location *written, acd_error *error) {
    const named_place *place = world ? find_place(world, text) : NULL;
    if (place) {
        *written = (written_location){place->position, WRITTEN_NAME};
        return ACD_OK;
    }
    written->form = use == AS_SERVED ? WRITTEN_BY_SERVER : WRITTEN_LOC;
    acd_status status = read_loc(text, use, &written->position, error);
    if (status != ACD_ERROR_NOT_FOUND)
        return status;
    written->form = WRITTEN_COORDINATES;
    status = loc_parse_coordinates(text, &written->position, error);
    return status == ACD_ERROR_NOT_FOUND ? refuse_unknown(world, text, error) : status;
}

acd_status location_read(const acd_world *world, const char *text, location_use use,
                         written_location *written, acd_error *error) {
    if (is_digit(*text) && is_digit(text[strlen(text) - 1])) // Nothing to trim, and so to copy.
        return read_trimmed(world, text, use, written, error);
    buffer copy = {0};
    buffer_text(&copy, text);
    acd_status status = copy.failed
                            ? error_no_memory(error)
                            : read_trimmed(world, location_trim(copy.bytes), use, written, error);
    buffer_free(&copy);
    return status;
}

acd_status location_settle(acd_view *view, written_location written, location_use use,
                           acd_position *position, acd_error *error) {
    *position = written.position;
    acd_status status = ACD_OK;
    bool has_memory = true;
    if (written.form == WRITTEN_COORDINATES) {
        status = locate_coordinates(view, position, error);
    } else if (written.form == WRITTEN_BY_SERVER) {
        has_memory = locate_as_server(view->world, position);
    } else if (!id_is_room(position->cell)) {
        has_memory = use != FOR_BODY || locate_indoors(view->world, position);
    } else if (written.form == WRITTEN_LOC && use != AS_WRITTEN) {
        status = correct_cell(view, position, error);
    }
    return has_memory ? status : error_no_memory(error);
}

acd_status acd_parse_location(acd_view *view, const char *text, uint32_t flags,
                              acd_position *position, acd_error *error) {
    location_use use = flags & ACD_LOCATION_AS_WRITTEN ? AS_WRITTEN : FOR_BODY;
    written_location written;
    acd_status status = location_read(view->world, text, use, &written, error);
    if (status == ACD_ERROR_NOT_FOUND)
        return error_retype(error, ACD_ERROR_FORMAT);
    return status == ACD_OK ? location_settle(view, written, use, position, error) : status;
}
