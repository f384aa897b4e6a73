// A MotionTable with its animations looked up, so that playing it needs no loading.
#pragma once

#include "motion/command.h"
#include "world/world.h"

// What movement needs of an animation.
typedef struct {
    uint32_t id, frame_count;
    bool turns;               // Some root frame has a rotation.
    const frame *root_frames; // How the whole body moves during each frame, or NULL.
    const uint8_t (*done)[2]; // For each frame, its "animation done" hooks forwards and backwards.
} root_animation;

typedef struct {
    root_animation animation;
    int32_t low, high;
    float rate; // Frames a second.
} clip;

enum {
    ENTRY_NO_MODIFIERS = 1,
    ENTRY_ONLY_FROM_REST = 2,
};

typedef struct {
    uint64_t key;
    uint32_t first_clip;
    uint8_t clip_count, bits; // Each a byte in the file too.
    vec3 velocity, spin;
} motion_entry;

// Sorted by key.
typedef struct {
    uint32_t count;
    const motion_entry *entries;
} entry_list;

typedef struct {
    uint32_t id, default_stance;
    uint32_t rest_count, clip_count;
    const dat_pair *rests; // A stance and its motion at rest.
    entry_list cycles, modifiers, links;
    const clip *clips;
    assets *store; // To warn of limits.
} motion_table;

// The first is for any thread. The second has the view remember the table.
acd_status motion_table_find(assets *store, uint32_t id, const motion_table **table,
                             acd_error *error);
acd_status motion_table_load(acd_view *view, uint32_t id, const motion_table **table,
                             acd_error *error);

static inline acd_status motion_table_get(acd_view *view, uint32_t id, const motion_table **table,
                                          acd_error *error) {
    *table = view->assets[id % VIEW_ASSET_SLOTS].asset;
    if (USUALLY(*table && view->assets[id % VIEW_ASSET_SLOTS].id == id))
        return ACD_OK;
    return motion_table_load(view, id, table, error);
}

// Each of these is 0 or NULL if the table has none.
uint32_t table_rest(const motion_table *table, uint32_t stance);
const motion_entry *table_cycle(const motion_table *table, uint32_t stance, uint32_t command);
const motion_entry *table_modifier(const motion_table *table, uint32_t stance, uint32_t command);
// A negative speed plays a link backwards.
const motion_entry *table_link(const motion_table *table, uint32_t stance, uint32_t from,
                               float from_speed, uint32_t to, float to_speed);
