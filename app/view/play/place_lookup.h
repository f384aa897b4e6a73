// Finding a typed place. That can load a whole dungeon, so a thread does it. {0} is idle.
#pragma once

#include "hud/notices.h"
#include "os/thread.h"

#include <acdream/scene.h>

#include <stdatomic.h>

typedef struct {
    bool is_running;
    pthread_t worker;
    atomic_bool is_done; // Until then the rest is the worker's.
    acd_world *world;
    const acd_scene *scene; // Or NULL.
    char text[PROMPT_TEXT];
    acd_status status;
    acd_error error;
    acd_position place;
} place_lookup;

void place_lookup_begin(place_lookup *l, acd_world *world, const acd_scene *scene, const char *text,
                        notices *out);
// The place, once, when it has been found. Otherwise NULL.
const acd_position *place_lookup_update(place_lookup *l, notices *out);
// Waits for the thread, and drops its answer.
void place_lookup_end(place_lookup *l);
