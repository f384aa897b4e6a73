// A thread loads what frames will soon need, so that none has to: the land that a route is drawn
// on, that round a scene's objects which the player is coming near, and where the nearest portal
// leads. {0} is idle.
#pragma once

#include "common/job.h"
#include "guide/nearby.h"

enum {
    AHEAD_RING = 2, // Landblocks from the player's. Objects come once they are within 1.
    AHEAD_VIEWS = 8 * AHEAD_RING + 4,
};

typedef struct {
    thread_job job;
    acd_world *world;
    const acd_scene *scene;
    uint32_t portal, landblock; // For which it was last done.
    bool is_new_portal, is_new_landblock;
    acd_view *views[AHEAD_VIEWS]; // They hold what has been loaded.
} load_ahead;

// `objects` is the scene of a player offline, or NULL.
void load_ahead_update(load_ahead *a, acd_world *world, const acd_scene *objects,
                       const nearby_list *nearby, const acd_position *here);
// It is idle again afterwards.
void load_ahead_free(load_ahead *a);
