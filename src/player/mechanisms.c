#include "player/mechanisms.h"

#include <stdio.h>

#define LONGEST_TIMER 1e6f // Seconds, which as ticks still fit.

enum {
    PLATE_PAUSE_TICKS = 2 * 30,
    MOST_ACTIVATIONS = 256, // That one use can set off. Links may form a ring.
};

static uint32_t ticks_of(float seconds) {
    return (uint32_t)ceilf(clamp_float(seconds, 0, LONGEST_TIMER) * 30);
}

static uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

const mechanism *mechanism_of(const mechanisms *all, uint32_t id) {
    for (uint32_t i = 0; i < all->count; i++)
        if (all->astir[i].id == id)
            return &all->astir[i];
    return NULL;
}

// Its entry, which is made if it was at rest.
static mechanism *stir(mechanisms *all, uint32_t id) {
    mechanism *own = (mechanism *)mechanism_of(all, id);
    if (own)
        return own;
    if (all->count < MOST_ASTIR) {
        own = &all->astir[all->count++];
    } else {
        own = all->astir;
        for (uint32_t i = 1; i < all->count; i++)
            if (all->astir[i].rest_at < own->rest_at)
                own = &all->astir[i];
    }
    *own = (mechanism){id};
    return own;
}

// NULL for what the scene lacks, and when memory runs out.
static const placed_item *placed_of(mechanisms *all, const acd_scene *scene, uint32_t id) {
    const placed_item *placed = NULL;
    if (scene_entry(scene, id))
        all->failed |= scene_place_item(scene, id, &placed, NULL) != ACD_OK;
    return placed;
}

// ---- Doors

const acd_traits *door_traits(const acd_scene *scene, uint32_t id) {
    const acd_scene_entry *entry = scene_entry(scene, id);
    return entry ? entry->traits : scene_plain_traits(ACD_SCENE_DOOR);
}

bool door_is_remote(const acd_scene *scene, uint32_t id) {
    const acd_scene_entry *door = scene_entry(scene, id);
    return door && door->activator_count > 0 &&
           !(door->traits->flags & (ACD_TRAIT_USE | ACD_TRAIT_INERT));
}

bool door_is_open(const mechanisms *all, const acd_scene *scene, uint32_t id) {
    const mechanism *door = mechanism_of(all, id);
    bool began_open = door_traits(scene, id)->flags & ACD_TRAIT_OPEN;
    return began_open != (door && door->is_flipped);
}

bool door_lets_through(const mechanisms *all, const acd_scene *scene, uint32_t id) {
    const mechanism *door = mechanism_of(all, id);
    return door_is_open(all, scene, id) || (door && all->now < door->still_at);
}

bool door_was_toggled(const mechanisms *all, uint32_t id) {
    const mechanism *door = mechanism_of(all, id);
    return door && door->rest_at > door->still_at;
}

// A lock does not hold against somebody on the side of the door's -y axis.
static bool is_locked_against(const mechanisms *all, const acd_traits *traits, uint32_t id,
                              const acd_position *at, const acd_position *from) {
    const mechanism *door = mechanism_of(all, id);
    if (!(traits->flags & ACD_TRAIT_LOCKED) || (door && door->is_unlocked))
        return false;
    return quat_unrotate(at->rotation, position_offset(at, from)).y >= 0;
}

door_answer door_answer_to(const mechanisms *all, const acd_scene *scene, uint32_t id,
                           const acd_position *at, const acd_traveller *traveller,
                           const acd_position *from) {
    const acd_traits *traits = door_traits(scene, id);
    if (!(traits->flags & ACD_TRAIT_USE) || traits->flags & ACD_TRAIT_INERT)
        return DOOR_IS_UNUSABLE;
    if (!is_locked_against(all, traits, id, at, from))
        return DOOR_YIELDS;
    return traveller_has_key(traveller, traits) ? DOOR_YIELDS_TO_KEY : DOOR_IS_LOCKED;
}

const char *door_refusal(const acd_scene *scene, uint32_t id, char *text, size_t size) {
    const acd_scene_entry *door = scene_entry(scene, id);
    const acd_traits *traits = door_traits(scene, id);
    bool is_usable = traits->flags & ACD_TRAIT_USE && !(traits->flags & ACD_TRAIT_INERT);
    char lever[120];
    if (is_usable && *traits->key)
        snprintf(text, size, "needs the key %.60s", traits->key);
    else if (is_usable && traits->flags & ACD_TRAIT_PICKABLE)
        snprintf(text, size, "is locked and has no key, but can be picked");
    else if (is_usable)
        snprintf(text, size, "is locked, and opens only from behind");
    else if (door_is_remote(scene, id))
        snprintf(text, size, "opens only by %s%s",
                 scene_describe(scene, door->activators[0], lever, sizeof lever),
                 door->activator_count > 1 ? " or its like" : "");
    else
        snprintf(text, size, "is sealed");
    return text;
}

static void swing_door(mechanisms *all, const acd_scene *scene, mechanism *door) {
    const placed_item *placed = placed_of(all, scene, door->id);
    door->is_flipped = !door->is_flipped;
    door->changed_at = all->now;
    door->still_at = all->now + (placed ? placed->swing_ticks : 0);
}

// ---- Activation

uint32_t mechanisms_ticks_to_wait(const mechanisms *all, const acd_scene *scene, uint32_t id) {
    const mechanism *own = mechanism_of(all, id);
    const acd_scene_entry *entry = scene_entry(scene, id);
    if (!own || !entry)
        return 0;
    // A door that has no class turns round in mid-swing.
    if (entry->role == ACD_SCENE_DOOR && entry->traits->weenie == 0)
        return 0;
    uint32_t ready_at = entry->role == ACD_SCENE_DOOR ? own->still_at : own->rest_at;
    return later(ready_at, all->now) - all->now;
}

// Each of these three returns whether the activation goes on to the object's parents now.

static bool activate_door(mechanisms *all, const acd_scene *scene, uint32_t id,
                          const acd_position *from) {
    const acd_traits *traits = door_traits(scene, id);
    const placed_item *placed = placed_of(all, scene, id);
    if (placed && is_locked_against(all, traits, id, &placed->item.object.position, from))
        return false;
    mechanism *door = stir(all, id);
    swing_door(all, scene, door);
    door->rest_at = later(all->now + ticks_of(traits->reset_seconds), door->still_at);
    return true;
}

static bool activate_switch(mechanisms *all, const acd_scene *scene, uint32_t id) {
    const placed_item *placed = placed_of(all, scene, id);
    mechanism *lever = stir(all, id);
    lever->is_due = true;
    lever->changed_at = all->now;
    lever->still_at = all->now + (placed ? placed->swing_ticks : 0);
    lever->rest_at = lever->still_at + ticks_of(scene_entry(scene, id)->traits->reset_seconds);
    return false;
}

static bool activate_plate(mechanisms *all, const acd_scene *scene, uint32_t id) {
    uint32_t pause = ticks_of(scene_entry(scene, id)->traits->reset_seconds);
    stir(all, id)->rest_at = all->now + later(pause, PLATE_PAUSE_TICKS);
    return true;
}

static bool activate(mechanisms *all, const acd_scene *scene, uint32_t id,
                     const acd_position *from) {
    const acd_scene_entry *entry = scene_entry(scene, id);
    if (entry &&
        (entry->traits->flags & ACD_TRAIT_INERT || mechanisms_ticks_to_wait(all, scene, id) > 0))
        return false;
    if (!entry || entry->role == ACD_SCENE_DOOR)
        return activate_door(all, scene, id, from);
    if (entry->role == ACD_SCENE_SWITCH)
        return activate_switch(all, scene, id);
    return entry->role != ACD_SCENE_PLATE || activate_plate(all, scene, id);
}

// From one that has acted to its parents, and on to theirs, each of them once.
static void pass_on(mechanisms *all, const acd_scene *scene, uint32_t first,
                    const acd_position *from) {
    uint32_t acted[MOST_ACTIVATIONS] = {first};
    id_list list = {acted, 1};
    for (size_t i = 0; i < list.count; i++) {
        const acd_scene_entry *child = scene_entry(scene, acted[i]);
        for (uint32_t k = 0; child && k < child->activates_count && list.count < MOST_ACTIVATIONS;
             k++) {
            uint32_t parent = child->activates[k];
            if (id_list_has(&list, parent))
                continue;
            bool goes_on = activate(all, scene, parent, from);
            if (goes_on)
                acted[list.count++] = parent;
        }
    }
}

void mechanisms_use(mechanisms *all, const acd_scene *scene, uint32_t id, bool with_key,
                    const acd_position *from) {
    if (with_key)
        stir(all, id)->is_unlocked = true;
    bool goes_on = activate(all, scene, id, from);
    if (goes_on)
        pass_on(all, scene, id, from);
}

void mechanisms_see_open(mechanisms *all, const acd_scene *scene, uint32_t id) {
    if (door_is_open(all, scene, id))
        return;
    mechanism *door = stir(all, id);
    door->is_flipped = !door->is_flipped;
    door->rest_at = all->now + ticks_of(door_traits(scene, id)->reset_seconds);
}

uint32_t mechanisms_ticks_to_act(const mechanisms *all) {
    uint32_t ticks = 0;
    for (uint32_t i = 0; i < all->count; i++)
        if (all->astir[i].is_due)
            ticks = later(ticks, later(all->astir[i].still_at, all->now + 1) - all->now);
    return ticks;
}

// ---- Time

static void touch(mechanisms *all, const acd_scene *scene, uint32_t id, const acd_position *at) {
    const acd_scene_entry *entry = scene_entry(scene, id);
    if (!entry || !(entry->traits->flags & ACD_TRAIT_TOUCH))
        return;
    if (entry->role == ACD_SCENE_PLATE)
        mechanisms_use(all, scene, id, false, at);
    else if (hotspot_harm(entry) > 0)
        stir(all, id)->is_touched = true;
}

// Returns whether it is at rest again.
static bool expire(mechanisms *all, const acd_scene *scene, mechanism *own) {
    if (all->now < own->rest_at || own->is_due)
        return false;
    if (own->is_touched) {
        const acd_scene_entry *hotspot = scene_entry(scene, own->id);
        all->harm += hotspot_harm(hotspot);
        all->hurt_by = own->id;
        own->rest_at = all->now + later(ticks_of(hotspot->traits->cycle_seconds), 30);
        return false;
    }
    if (!own->is_flipped)
        return true;
    // A door goes back to how it began, lock and all.
    swing_door(all, scene, own);
    own->is_unlocked = false;
    own->rest_at = own->still_at;
    return false;
}

void mechanisms_tick(mechanisms *all, const acd_scene *scene, const acd_step_events *step,
                     bool is_touch_known, const acd_position *at) {
    all->now++;
    all->hurt_by = 0;
    for (uint32_t i = 0; i < all->count && is_touch_known; i++)
        all->astir[i].is_touched = false;
    for (uint32_t i = 0; i < step->touched_count; i++)
        touch(all, scene, step->touched[i], at);
    for (uint32_t i = 0; i < all->count; i++) {
        if (!all->astir[i].is_due || all->now < all->astir[i].still_at)
            continue;
        all->astir[i].is_due = false;
        pass_on(all, scene, all->astir[i].id, at);
    }
    // Backwards, since the last takes the place of one that is at rest.
    for (uint32_t i = all->count; i-- > 0;) {
        bool is_at_rest = expire(all, scene, &all->astir[i]);
        if (is_at_rest)
            all->astir[i] = all->astir[--all->count];
    }
}
