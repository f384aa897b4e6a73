// What a scene holds.
#pragma once

#include "base/buffer.h"
#include "world/world.h"

#include <acdream/scene.h>

enum {
    SCENE_ROLES = ACD_SCENE_HOUSE + 1
};

// The keys of a file's lists, by role.
extern const char *const SCENE_LISTS[SCENE_ROLES];

struct acd_scene {
    arena memory;
    size_t count;
    acd_scene_item *items; // Item i has the id i + 1, unless it is a house. Houses come last.
};

// `label` names the text in messages.
acd_status scene_parse(acd_world *world, const char *text, const char *label, acd_scene **scene,
                       acd_error *error);

// Whether it is the same thing as one that a server has at that place.
bool scene_item_is_at(const acd_scene_item *item, acd_scene_role role, const acd_position *at);

// On one line. A destination in cell 0 is left out.
void scene_write_item(buffer *out, const acd_scene_item *item);
// A whole file.
void scene_write(buffer *out, const acd_scene_item *items, size_t count);
