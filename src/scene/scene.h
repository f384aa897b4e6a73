// What a scene holds. Its entries are as they were written, and cost no geometry; an entry is put
// into the world only when something comes near it.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "world/locate.h"

#include <acdream/scene.h>

#include <pthread.h>

enum {
    SCENE_ROLES = ACD_SCENE_THING + 1
};

#define USE_REACH 2.0f // Of an object that has no class.

// The order of a scene's lists, which is that of its ids. Houses come last.
extern const acd_scene_role SCENE_ORDER[SCENE_ROLES];
// By role: "portals", and "portal".
extern const char *const SCENE_LISTS[SCENE_ROLES];
extern const char *const SCENE_ROLE_NAMES[SCENE_ROLES];

typedef struct {
    uint32_t setup, motion_table; // A table of 0 is the Setup's own.
    float scale;
} scene_look;

typedef struct {
    acd_traits traits;
    const char *name;
    scene_look look;
} scene_class;

typedef struct {
    acd_scene_item item;
    bool has_destination; // It is found apart, since that loads another landblock.
    uint32_t swing_ticks; // That a door or a lever takes to move.
} placed_item;

typedef struct {
    acd_scene_entry entry;
    const scene_class *class; // Or NULL.
    scene_look look;
    location_form at_form, to_form;
    uint32_t line;               // In the scene file, or 0.
    placed_item *_Atomic placed; // It is set under the scene's lock.
} scene_row;

typedef struct {
    const char *name;
    acd_named_kind kind;
    written_location at;
} scene_place;

typedef struct {
    const char *name;
    uint32_t spell; // 0 for a command.
    acd_position to;
} scene_recall;

typedef struct {
    uint32_t from, to; // Guids. The one activates the other.
} scene_link;

struct acd_scene {
    acd_world *world;  // Or NULL.
    const char *label; // Of the scene file, or NULL.
    arena memory;
    ARRAY(scene_row) rows; // Row i has the id i + 1.
    ARRAY(scene_class *) classes;
    idmap classes_by_weenie;
    idmap rows_by_guid;
    idmap ids_by_block; // Each list has its length first.
    ARRAY(scene_place) towns;
    ARRAY(scene_place) places; // The towns and what the entries name, by name.
    ARRAY(scene_recall) recalls;
    ARRAY(scene_link) links;
    uint32_t repeated_guid; // One that scene_finish found twice, or 0.
    uint32_t unknown_guid;  // An end of a link that scene_finish dropped.
    acd_scene_counts counts;
    pthread_mutex_t lock; // For `placed` and what it is made in, and for `derived`.
    arena placed_memory;
    void *derived; // What journeys work out once for all; free() ends it.
};

// ---- Making one: create it, add the rest, the rows in SCENE_ORDER, and finish it.

// NULL when memory runs out, as for the next.
acd_scene *scene_create(acd_world *world);
scene_class *scene_add_class(acd_scene *scene, const scene_class *class);
// It copies the name, unless that is NULL for the class's, and fills in the traits.
bool scene_add_row(acd_scene *scene, scene_row row);
bool scene_finish(acd_scene *scene);
// The last step of that.
bool scene_index_places(acd_scene *scene);

// ---- Asking it. The scene may be NULL.

// NULL unless the id is that of an object.
static inline const acd_scene_entry *scene_entry(const acd_scene *scene, uint32_t id) {
    if (!scene || id == 0 || id > scene->rows.count)
        return NULL;
    const acd_scene_entry *entry = &scene->rows.items[id - 1].entry;
    return entry->role == ACD_SCENE_HOUSE ? NULL : entry;
}

// Of what is written without a class.
const acd_traits *scene_plain_traits(acd_scene_role role);
// The id of the object with that guid, or 0.
uint32_t scene_id_of_guid(const acd_scene *scene, uint32_t guid);
// The id of the one that is the same thing as a server has at that place, or 0.
uint32_t scene_id_at(const acd_scene *scene, acd_scene_role role, const acd_position *at);
bool is_same_spot(const acd_position *a, const acd_position *b);

// Replaces the list by the objects that a body in a cell may meet, by rising id. False when memory
// runs out.
bool scene_list_near(const acd_scene *scene, uint32_t cell_id, id_list *near);

// The door first, and then all that activates it, by however many links. Returns how many.
size_t scene_list_activators(const acd_scene *scene, uint32_t door, uint32_t *ids, size_t most);

static inline bool id_list_has(const id_list *list, uint32_t id) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == id)
            return true;
    return false;
}

// "the door 0x7013903C (Gate)", or for one without a guid its name in quotes.
const char *scene_describe(const acd_scene *scene, uint32_t id, char *text, size_t size);

static inline bool can_be_used(const acd_scene_entry *entry) {
    return entry->traits->flags & ACD_TRAIT_USE && !(entry->traits->flags & ACD_TRAIT_HIDDEN);
}

static inline bool portal_works(const acd_scene_entry *portal) {
    return portal->role == ACD_SCENE_PORTAL && portal->destination.cell != 0 &&
           portal->traits->flags & (ACD_TRAIT_TOUCH | ACD_TRAIT_USE) &&
           !(portal->traits->flags & ACD_TRAIT_INERT);
}

// What a hotspot takes of health each time, at the most.
static inline float hotspot_harm(const acd_scene_entry *entry) {
    enum {
        STAMINA_OR_MANA = 0x300
    };
    const acd_traits *traits = entry->traits;
    bool is_hot = entry->role == ACD_SCENE_HOTSPOT && traits->flags & ACD_TRAIT_HOT &&
                  traits->flags & ACD_TRAIT_TOUCH;
    return is_hot && !(traits->damage_type & STAMINA_OR_MANA) ? max_float(traits->damage, 0) : 0;
}

// ---- scene_place.c: putting an entry into the world. Each fails only for lack of memory.

// `*placed` lasts as long as the scene; its destination is not to be read.
acd_status scene_place_item(const acd_scene *scene, uint32_t id, const placed_item **placed,
                            acd_error *error);
acd_status scene_destination(const acd_scene *scene, uint32_t id, acd_position *destination,
                             acd_error *error);
// Gives an object its model and its pose at rest, or says why the data files cannot.
acd_status scene_dress(acd_view *view, scene_look look, placed_item *placed, acd_error *error);

// ---- recalls.c

// By a spell's name or number, or a command's name. `to` is in cell 0 if that depends on who
// recalls. The scene goes before what is built in.
bool scene_find_recall(const acd_scene *scene, const char *name, scene_recall *found);
// One that leads to `to` for everybody, or NULL.
const scene_recall *scene_recall_to(const acd_scene *scene, const acd_position *to);
// The first of a list that does.
const scene_recall *recall_leading_to(const scene_recall *list, size_t count,
                                      const acd_position *to);
