// Finding the place that was typed, picked or clicked. That can load a whole dungeon, so a thread
// does it. {0} is idle.
#pragma once

#include "common/job.h"
#include "hud/notices.h"

#include <acdream/scene.h>

typedef enum {
    PLACE_TO_JUMP_TO, // By a teleport, or with the camera if that is flying.
    PLACE_TO_TRAVEL_TO,
    PLACE_FOR_NODE,
} place_purpose;

typedef struct {
    place_purpose purpose;
    char text[PROMPT_TEXT]; // A LOC, or with `at` what to call the place.
    acd_position at;        // In cell 0 if the text alone says where.
    bool lacks_height;      // It is on the ground under `at`.
} place_query;

typedef struct {
    thread_job job;
    acd_world *world;
    const acd_scene *scene; // Or NULL.
    place_query query, next;
    bool has_next;
    acd_status status;
    acd_error error;
} place_lookup;

place_query place_query_of(place_purpose purpose, const char *text);

// It takes the place of one that is under way.
void place_lookup_ask(place_lookup *l, const place_query *query);
// The query, once, when its `at` has been found. Otherwise NULL. `scene` may be NULL.
const place_query *place_lookup_update(place_lookup *l, acd_world *world, const acd_scene *scene,
                                       notices *out);

static inline bool place_lookup_is_busy(const place_lookup *l) {
    return l->has_next || l->job.is_started;
}
