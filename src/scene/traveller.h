// What a traveller holds, and whom portals and locks let through.
#pragma once

#include "scene/scene.h"

#include <acdream/traveller.h>

typedef ARRAY(const char *) word_list;

// Starts as traveller_new gives it.
struct acd_traveller {
    uint32_t level;
    uint32_t standing; // ACD_BARS bits.
    word_list flags, keys;
    bool has_unknown_keys; // Of a class that the scene lacks: any lock may yield until it is tried.
    ARRAY(scene_recall) recalls;
    arena memory;
};

acd_traveller traveller_new(void);
// `from` may be NULL, for a new one. Call traveller_clear either way.
acd_status traveller_copy(acd_traveller *to, const acd_traveller *from, acd_error *error);
void traveller_clear(acd_traveller *traveller);

bool traveller_has_key(const acd_traveller *traveller, const acd_traits *door);
bool portal_admits(const acd_traits *portal, const acd_traveller *traveller);
// Why it does not, as "needs level 80". Returns `text`.
const char *portal_refusal(const acd_traits *portal, const acd_traveller *traveller, char *text,
                           size_t size);
// By any of its names, or a spell's number. `to` is in cell 0 if that is not known.
bool identify_recall(const acd_scene *scene, const char *name, scene_recall *recall);
// Gives it the level, the standing, the flag and the key that a portal or a door asks for.
acd_status traveller_qualify(acd_traveller *traveller, const acd_traits *traits, acd_error *error);
// NULL unless it has that recall, by any of its names.
const scene_recall *traveller_recall(const acd_traveller *traveller, const acd_scene *scene,
                                     const char *name);

static inline bool portal_takes_on_touch(const acd_scene_entry *portal,
                                         const acd_traveller *traveller) {
    return portal_works(portal) && portal->traits->flags & ACD_TRAIT_TOUCH &&
           portal_admits(portal->traits, traveller);
}
