// The doors and portals that a client has seen, and where those that it took have led.
#pragma once

#include "remote/objects.h"

// {0} is an empty one.
typedef struct {
    ARRAY(acd_scene_item) items; // A portal's destination is in cell 0 until it is known.
    arena names;
    // One more than the index of the portal that was last asked to take the player, or 0.
    size_t asked, taken;
    uint64_t asked_tick;
} learned_scene;

void learned_scene_free(learned_scene *learned);

// Does nothing for other objects. Running out of memory is noted in the table.
// Returns one more than the index of its item, or 0.
size_t learned_scene_see(learned_scene *learned, object_table *t, const known_object *o);
// On each tick that the server has yet to answer for the object.
void learned_scene_ask(learned_scene *learned, object_table *t, const known_object *o);
void learned_scene_take_event(learned_scene *learned, const acd_player *player,
                              const acd_event *event);

// As a scene file, together with what only `known` has. `*left_out` is how many portals it lacks,
// for want of a destination.
acd_status learned_scene_text(const learned_scene *learned, const acd_scene *known, char **text,
                              size_t *left_out, acd_error *error);
