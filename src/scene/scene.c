// A scene's lists, and the indexes that let a player in one landblock ignore all the others.
#include "scene/scene.h"

#include "base/words.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAME_ON_MAP 0.3f
#define SAME_IN_HEIGHT 1.0f
#define USUAL_RESET 30.0f

const acd_scene_role SCENE_ORDER[] = {ACD_SCENE_PORTAL,    ACD_SCENE_DOOR,  ACD_SCENE_CREATURE,
                                      ACD_SCENE_SWITCH,    ACD_SCENE_PLATE, ACD_SCENE_HOTSPOT,
                                      ACD_SCENE_LIFESTONE, ACD_SCENE_THING, ACD_SCENE_HOUSE};
const char *const SCENE_LISTS[] = {"portals", "doors",    "creatures",  "houses", "switches",
                                   "plates",  "hotspots", "lifestones", "things"};
const char *const SCENE_ROLE_NAMES[] = {"portal", "door",    "creature",  "house", "switch",
                                        "plate",  "hotspot", "lifestone", "thing"};

static const acd_traits PLAIN_TRAITS[] = {
    [ACD_SCENE_PORTAL] = {0, ACD_TRAIT_TOUCH | ACD_TRAIT_USE, "", "", USE_REACH},
    [ACD_SCENE_DOOR] = {0, ACD_TRAIT_SOLID | ACD_TRAIT_USE, "", "", USE_REACH, USUAL_RESET},
    [ACD_SCENE_CREATURE] = {0, ACD_TRAIT_SOLID, "", "", USE_REACH},
    [ACD_SCENE_HOUSE] = {0, 0, "", ""},
    [ACD_SCENE_SWITCH] = {0, ACD_TRAIT_USE, "", "", USE_REACH},
    [ACD_SCENE_PLATE] = {0, ACD_TRAIT_TOUCH, "", ""},
    [ACD_SCENE_HOTSPOT] = {0, ACD_TRAIT_TOUCH, "", ""},
    [ACD_SCENE_LIFESTONE] = {0, ACD_TRAIT_SOLID | ACD_TRAIT_USE, "", "", USE_REACH},
    [ACD_SCENE_THING] = {0, ACD_TRAIT_SOLID, "", "", USE_REACH},
};
static_assert(COUNT_OF(PLAIN_TRAITS) == SCENE_ROLES, "one for each role");

const acd_traits *scene_plain_traits(acd_scene_role role) {
    return &PLAIN_TRAITS[role];
}

acd_scene *scene_create(acd_world *world) {
    acd_scene *scene = calloc(1, sizeof *scene);
    if (!scene)
        return NULL;
    scene->world = world;
    pthread_mutex_init(&scene->lock, NULL);
    return scene;
}

void acd_scene_free(acd_scene *scene) {
    if (!scene)
        return;
    arena_free(&scene->memory);
    arena_free(&scene->placed_memory);
    free(scene->rows.items);
    free((void *)scene->classes.items);
    free(scene->towns.items);
    free(scene->places.items);
    free(scene->recalls.items);
    free(scene->links.items);
    free(scene->derived);
    idmap_free(&scene->classes_by_weenie);
    idmap_free(&scene->rows_by_guid);
    idmap_free(&scene->ids_by_block);
    pthread_mutex_destroy(&scene->lock);
    free(scene);
}

static const char *keep_text(acd_scene *scene, const char *text) {
    return text && *text ? arena_text(&scene->memory, text, strlen(text)) : "";
}

scene_class *scene_add_class(acd_scene *scene, const scene_class *class) {
    scene_class *kept = arena_copy(&scene->memory, class, 1, sizeof *class);
    if (!kept)
        return NULL;
    kept->name = keep_text(scene, class->name);
    kept->traits.key = keep_text(scene, class->traits.key);
    kept->traits.flag = keep_text(scene, class->traits.flag);
    bool is_kept = !scene->memory.failed && ARRAY_PUSH(scene->classes, kept) &&
                   idmap_put(&scene->classes_by_weenie, kept->traits.weenie, kept);
    return is_kept ? kept : NULL;
}

bool scene_add_row(acd_scene *scene, scene_row row) {
    acd_scene_entry *entry = &row.entry;
    entry->name = !entry->name && row.class ? row.class->name : keep_text(scene, entry->name);
    entry->traits = row.class ? &row.class->traits : &PLAIN_TRAITS[entry->role];
    return entry->name && ARRAY_PUSH(scene->rows, row);
}

// ---- Indexes

static uint32_t id_of_row(const acd_scene *scene, const scene_row *row) {
    return (uint32_t)(row - scene->rows.items) + 1;
}

static bool index_guids(acd_scene *scene) {
    for (uint32_t id = 1; scene_entry(scene, id); id++) {
        scene_row *row = &scene->rows.items[id - 1];
        size_t before = scene->rows_by_guid.count;
        if (row->entry.guid && !idmap_put(&scene->rows_by_guid, row->entry.guid, row))
            return false;
        if (row->entry.guid && scene->rows_by_guid.count == before)
            scene->repeated_guid = row->entry.guid;
    }
    return true;
}

// Counts each landblock's objects, then gives each a list of that length and fills it.
static bool index_blocks(acd_scene *scene) {
    idmap counts = {0};
    bool has_memory = true;
    for (uint32_t id = 1; has_memory && scene_entry(scene, id); id++) {
        uint32_t landblock = block_of(scene_entry(scene, id)->position.cell);
        uint32_t *count = idmap_get(&counts, landblock);
        if (!count) {
            count = ARENA_NEW(&scene->memory, uint32_t, 1);
            has_memory = count && idmap_put(&counts, landblock, count);
        }
        if (has_memory)
            ++*count;
    }
    for (uint32_t id = 1; has_memory && scene_entry(scene, id); id++) {
        uint32_t landblock = block_of(scene_entry(scene, id)->position.cell);
        uint32_t *list = idmap_get(&scene->ids_by_block, landblock);
        if (!list) {
            list =
                ARENA_NEW(&scene->memory, uint32_t, *(uint32_t *)idmap_get(&counts, landblock) + 1);
            has_memory = list && idmap_put(&scene->ids_by_block, landblock, list);
        }
        if (has_memory)
            list[++list[0]] = id;
    }
    idmap_free(&counts);
    return has_memory;
}

// A list is counted first, and made when its first id is added.
static bool add_id(acd_scene *scene, const uint32_t **list, uint32_t *count, uint32_t id) {
    if (!*list) {
        *list = ARENA_NEW(&scene->memory, uint32_t, *count);
        *count = 0;
    }
    if (*list)
        ((uint32_t *)*list)[(*count)++] = id;
    return *list != NULL;
}

static bool index_links(acd_scene *scene) {
    size_t kept = 0;
    for (size_t i = 0; i < scene->links.count; i++) {
        scene_row *from = idmap_get(&scene->rows_by_guid, scene->links.items[i].from);
        scene_row *to = idmap_get(&scene->rows_by_guid, scene->links.items[i].to);
        if (!from || !to) {
            scene->unknown_guid = scene->links.items[i].to;
            continue;
        }
        from->entry.activates_count++;
        to->entry.activator_count++;
        scene->links.items[kept++] = scene->links.items[i];
    }
    scene->links.count = kept;
    for (size_t i = 0; i < kept; i++) {
        scene_row *from = idmap_get(&scene->rows_by_guid, scene->links.items[i].from);
        scene_row *to = idmap_get(&scene->rows_by_guid, scene->links.items[i].to);
        if (!add_id(scene, &from->entry.activates, &from->entry.activates_count,
                    id_of_row(scene, to)) ||
            !add_id(scene, &to->entry.activators, &to->entry.activator_count,
                    id_of_row(scene, from)))
            return false;
    }
    return true;
}

static void count_entries(acd_scene *scene) {
    uint32_t roles[SCENE_ROLES] = {0};
    for (size_t i = 0; i < scene->rows.count; i++)
        roles[scene->rows.items[i].entry.role]++;
    scene->counts = (acd_scene_counts){(uint32_t)scene->rows.count - roles[ACD_SCENE_HOUSE],
                                       (uint32_t)scene->ids_by_block.count,
                                       (uint32_t)scene->classes.count,
                                       (uint32_t)scene->links.count,
                                       roles[ACD_SCENE_PORTAL],
                                       roles[ACD_SCENE_DOOR],
                                       roles[ACD_SCENE_SWITCH],
                                       roles[ACD_SCENE_PLATE],
                                       roles[ACD_SCENE_HOTSPOT],
                                       roles[ACD_SCENE_LIFESTONE]};
}

bool scene_finish(acd_scene *scene) {
    bool is_indexed = index_guids(scene) && index_blocks(scene) && index_links(scene);
    count_entries(scene);
    return is_indexed && scene_index_places(scene);
}

// ---- Asking

const acd_scene_entry *acd_scene_get_entry(const acd_scene *scene, size_t index) {
    return scene && index < scene->rows.count ? &scene->rows.items[index].entry : NULL;
}

size_t acd_scene_ids_in(const acd_scene *scene, uint32_t landblock, const uint32_t **ids) {
    const uint32_t *list = scene ? idmap_get(&scene->ids_by_block, block_of(landblock)) : NULL;
    *ids = list ? list + 1 : NULL;
    return list ? list[0] : 0;
}

void acd_scene_get_counts(const acd_scene *scene, acd_scene_counts *counts) {
    *counts = scene->counts;
}

uint32_t scene_id_of_guid(const acd_scene *scene, uint32_t guid) {
    const scene_row *row = scene ? idmap_get(&scene->rows_by_guid, guid) : NULL;
    return row ? id_of_row(scene, row) : 0;
}

bool is_same_spot(const acd_position *a, const acd_position *b) {
    vec3 way = position_offset(a, b);
    return block_of(a->cell) == block_of(b->cell) &&
           v3_flat_length_sq(way) < SAME_ON_MAP * SAME_ON_MAP && fabsf(way.z) < SAME_IN_HEIGHT;
}

uint32_t scene_id_at(const acd_scene *scene, acd_scene_role role, const acd_position *at) {
    const uint32_t *ids;
    for (size_t i = 0, count = acd_scene_ids_in(scene, at->cell, &ids); i < count; i++) {
        const scene_row *row = &scene->rows.items[ids[i] - 1];
        acd_position listed = row->entry.position;
        if (row->at_form == WRITTEN_COORDINATES) // They have no height.
            listed.origin.z = at->origin.z;
        if (row->entry.role == role && is_same_spot(&listed, at))
            return ids[i];
    }
    return 0;
}

static int compare_ids(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

bool scene_list_near(const acd_scene *scene, uint32_t cell_id, id_list *near) {
    near->count = 0;
    for (int i = 0; i < 9; i++) {
        int x = block_x(cell_id) + i / 3 - 1, y = block_y(cell_id) + i % 3 - 1;
        const uint32_t *ids = NULL;
        size_t count = block_on_map(x, y) ? acd_scene_ids_in(scene, block_at(x, y), &ids) : 0;
        for (size_t k = 0; k < count; k++) {
            // Another landblock's rooms are reached by its land first, or by portal.
            uint32_t own = scene_entry(scene, ids[k])->position.cell;
            bool is_near = !id_is_room(own) || block_of(own) == block_of(cell_id);
            if (is_near && !ARRAY_PUSH(*near, ids[k]))
                return false;
        }
    }
    if (near->count > 1)
        qsort(near->items, near->count, sizeof *near->items, compare_ids);
    return true;
}

const char *scene_describe(const acd_scene *scene, uint32_t id, char *text, size_t size) {
    const acd_scene_entry *entry = scene_entry(scene, id);
    assert(entry);
    const char *role = SCENE_ROLE_NAMES[entry->role];
    if (!entry->guid)
        snprintf(text, size, "the %s \"%.60s\"", role, entry->name);
    else if (!*entry->name || same_word(entry->name, role))
        snprintf(text, size, "the %s 0x%08X", role, entry->guid);
    else
        snprintf(text, size, "the %s 0x%08X (%.60s)", role, entry->guid, entry->name);
    return text;
}

size_t scene_list_activators(const acd_scene *scene, uint32_t door, uint32_t *ids, size_t most) {
    id_list list = {ids, 1};
    ids[0] = door;
    for (size_t i = 0; i < list.count; i++) {
        const acd_scene_entry *entry = scene_entry(scene, ids[i]);
        if (!entry || entry->traits->flags & ACD_TRAIT_INERT)
            continue;
        for (uint32_t k = 0; k < entry->activator_count && list.count < most; k++)
            if (!id_list_has(&list, entry->activators[k]))
                ids[list.count++] = entry->activators[k];
    }
    return list.count;
}
