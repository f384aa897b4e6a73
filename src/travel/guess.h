// Guessing how long it takes from each exit of the portal map to a target, by what is known so far.
#pragma once

#include "travel/portal_map.h"

typedef struct {
    float west, south, east, north;
} map_area;

typedef enum {
    FACT_BARRED,         // The door `target` counts as a wall.
    FACT_NO_WAY,         // From `source` to `target` on foot.
    FACT_SOURCE_SHUT_IN, // No way on foot from `source` leaves `area`.
    FACT_TARGET_SHUT_IN, // None to `target` comes from outside it.
} fact_kind;

// What a failed stretch has shown. A source is an exit's index, or any higher number for another
// place; a target is an object's id, or 0 for the goal. A list's tail never changes, so lists can
// share one: each fact holds as long as the doors that come after it are barred.
typedef struct fact {
    const struct fact *older;
    fact_kind kind;
    uint32_t source, target;
    map_area area;
} fact;

typedef struct {
    const portal_map *map;
    const float *prices; // For each portal, the seconds that taking it counts as; or INFINITY.
    float speed;
    const fact *facts;
    uint32_t target;
    map_spot target_at;
} guess_question;

// Sets the seconds for each exit, by Dijkstra's search back from the target. False when memory
// runs out.
bool guess_from_exits(const guess_question *question, float *seconds);
// From any other place, by those.
float guess_from(const guess_question *question, const float *seconds, map_spot from);

bool facts_allow(const fact *facts, uint32_t source, map_spot from, uint32_t target, map_spot to);
