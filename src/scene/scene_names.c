// The names that a scene gives to places: its towns, its portals' destinations and its people.
#include "scene/scene.h"

#include "base/words.h"

#include <acdream/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 200
};

// "Portal to Holtburg" and "Holtburg Portal" both lead to Holtburg. Returns the length of that.
static size_t without_portal(const char **name) {
    static const char BEFORE[] = "portal to ", AFTER[] = " portal";
    size_t length = strlen(*name);
    if (length > strlen(BEFORE) && find_word(*name, BEFORE) == *name) {
        *name += strlen(BEFORE);
        return length - strlen(BEFORE);
    }
    bool has_ending = length > strlen(AFTER) && same_word(*name + length - strlen(AFTER), AFTER);
    return has_ending ? length - strlen(AFTER) : length;
}

static bool add_place_of(acd_scene *scene, const scene_row *row) {
    const acd_scene_entry *entry = &row->entry;
    uint32_t flags = entry->traits->flags;
    // Names in a scene without classes are labels, such as "down", and no places.
    if (!row->class || !*entry->name || flags & (ACD_TRAIT_HIDDEN | ACD_TRAIT_PRIVATE))
        return true;
    if (entry->role == ACD_SCENE_CREATURE && flags & ACD_TRAIT_USE)
        return ARRAY_PUSH(
            scene->places,
            (scene_place){entry->name, ACD_NAMED_PERSON, {entry->position, row->at_form}});
    if (!portal_works(entry))
        return true;
    const char *name = entry->name;
    size_t length = without_portal(&name);
    scene_place place = {arena_text(&scene->memory, name, length),
                         ACD_NAMED_DESTINATION,
                         {entry->destination, row->to_form}};
    return place.name && ARRAY_PUSH(scene->places, place);
}

static int compare_places(const void *first, const void *second) {
    const scene_place *a = first, *b = second;
    int order = compare_words(a->name, b->name);
    if (order != 0)
        return order;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->at.position.cell != b->at.position.cell)
        return a->at.position.cell < b->at.position.cell ? -1 : 1;
    const vec3 *a_at = &a->at.position.origin, *b_at = &b->at.position.origin;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): any fixed order will do
    return memcmp(a_at, b_at, sizeof *a_at);
}

// Many portals lead to one town, each to a spot of its own.
static bool is_same_place(const scene_place *a, const scene_place *b) {
    return same_word(a->name, b->name) &&
           (a->kind == ACD_NAMED_PERSON) == (b->kind == ACD_NAMED_PERSON) &&
           block_of(a->at.position.cell) == block_of(b->at.position.cell);
}

bool scene_index_places(acd_scene *scene) {
    for (size_t i = 0; i < scene->towns.count; i++)
        if (!ARRAY_PUSH(scene->places, scene->towns.items[i]))
            return false;
    for (size_t i = 0; i < scene->rows.count; i++)
        if (!add_place_of(scene, &scene->rows.items[i]))
            return false;
    if (scene->places.count == 0)
        return true;
    scene_place *all = scene->places.items;
    qsort(all, scene->places.count, sizeof *all, compare_places);
    size_t kept = 1;
    for (size_t i = 1; i < scene->places.count; i++)
        if (!is_same_place(&all[kept - 1], &all[i]))
            all[kept++] = all[i];
    scene->places.count = kept;
    return true;
}

void acd_scene_list_places(const acd_scene *scene, const char *text, acd_named_place_fn *visit,
                           void *user) {
    for (size_t i = 0; scene->world && i < scene->world->place_count; i++) {
        const named_place *own = &scene->world->places[i];
        if (find_word(own->name, text))
            visit(user, &(acd_named_place){own->name, ACD_NAMED_PLACE, own->position});
    }
    for (size_t i = 0; i < scene->places.count; i++) {
        const scene_place *place = &scene->places.items[i];
        if (find_word(place->name, text))
            visit(user, &(acd_named_place){place->name, place->kind, place->at.position});
    }
}

// The first place with that name, and how many of its kind share it.
static const scene_place *find_place(const acd_scene *scene, const char *name, size_t *count) {
    const scene_place *all = scene->places.items;
    size_t first = 0;
    for (size_t end = scene->places.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (compare_words(all[middle].name, name) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    size_t last = first;
    while (last < scene->places.count && same_word(all[last].name, name) &&
           all[last].kind == all[first].kind)
        last++;
    *count = last - first;
    return *count > 0 ? &all[first] : NULL;
}

static const char *nearest_name(const acd_scene *scene, const char *name) {
    const char *best = "";
    for (size_t i = 0; i < scene->places.count; i++) {
        const char *other = scene->places.items[i].name;
        if (acd_nearest_name(name, (const char *[]){best, other}, 2) == other)
            best = other;
    }
    return best;
}

// ACD_ERROR_NOT_FOUND, with the message that was there or a better one, if there is no such name.
static acd_status read_name(const acd_scene *scene, const char *text, written_location *written,
                            acd_error *error) {
    char copy[LONGEST_NAME];
    snprintf(copy, sizeof copy, "%s", text);
    char *name = location_trim(copy);
    size_t count;
    const scene_place *found = find_place(scene, name, &count);
    if (!found) {
        const char *bare = name;
        size_t length = without_portal(&bare);
        name += bare - name;
        name[length] = 0;
        found = find_place(scene, name, &count);
    }
    if (count > 1)
        return error_set(
            error, ACD_ERROR_FORMAT,
            "%zu places are called \"%.80s\"; give the /loc of one, as `acdream places` "
            "lists them",
            count, found->name);
    if (found) {
        *written = found->at;
        return ACD_OK;
    }
    const char *meant = nearest_name(scene, name);
    if (*meant)
        error_set(error, ACD_ERROR_FORMAT, "no place is called \"%.80s\"; did you mean %.80s?",
                  text, meant);
    return ACD_ERROR_NOT_FOUND;
}

acd_status acd_scene_parse_location(const acd_scene *scene, acd_view *view, const char *text,
                                    uint32_t flags, acd_position *position, acd_error *error) {
    location_use use = flags & ACD_LOCATION_AS_WRITTEN ? AS_WRITTEN : FOR_BODY;
    const acd_world *world = view ? view->world : NULL;
    if (!world && scene)
        world = scene->world;
    written_location written;
    acd_status status = location_read(world, text, use, &written, error);
    if (status == ACD_ERROR_NOT_FOUND && scene)
        status = read_name(scene, text, &written, error);
    if (status != ACD_OK)
        return status == ACD_ERROR_NOT_FOUND ? error_retype(error, ACD_ERROR_FORMAT) : status;
    *position = written.position;
    return view ? location_settle(view, written, use, position, error) : ACD_OK;
}
