// What a scene holds.
#pragma once

#include "world/world.h"

#include <acdream/scene.h>

struct acd_scene {
    arena memory;
    size_t count;
    acd_scene_item *items; // Item i has the id i + 1, unless it is a house. Houses come last.
};

// `label` names the text in messages.
acd_status scene_parse(acd_world *world, const char *text, const char *label, acd_scene **scene,
                       acd_error *error);
