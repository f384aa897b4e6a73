// The objects round the player, whether a scene's or a server's, and the one that is selected.
#pragma once

#include "draw/plan.h"

#include <acdream/live.h>

typedef struct {
    uint32_t id;
    char name[64];
    acd_position position;
    acd_live_role role;
    uint32_t blip_color; // Or 0.
    acd_blip_shape blip_shape;
    bool is_clickable; // It need not be solid for that.
    size_t actor;      // Its index among those that are drawn.
} nearby_object;

// {0} is empty.
typedef struct {
    ARRAY(nearby_object) objects; // They are listed anew in each frame.
    uint32_t selected;            // Or 0.
    char *about;                  // What the scene says of that, or NULL.
} nearby_list;

void nearby_add_item(nearby_list *list, const acd_scene_entry *entry, const acd_object *object,
                     size_t actor_index);
void nearby_add_live(nearby_list *list, const acd_live_object *seen, size_t actor_index);
void nearby_free(nearby_list *list);

// NULL if none is, or if it has gone.
const nearby_object *nearby_selected(const nearby_list *list);
// An `id` of 0 selects nothing. `objects` is the scene of the player, or NULL.
void nearby_select(nearby_list *list, uint32_t id, const acd_player *player,
                   const acd_scene *objects);
// The next farther than the one that is selected, and then the nearest again; or 0.
uint32_t nearby_next(const nearby_list *list, const acd_position *here);
// What a ray from the eye meets first, if that is an object; or 0.
uint32_t nearby_pick(const nearby_list *list, const actor *actors, acd_view *view,
                     const acd_position *eye, vec3 ray);
