// What the route editor leaves to a thread: reading, turning a walk into nodes, mending and
// proving.
#pragma once

#include "author/route_store.h"
#include "hud/notices.h"

#include <acdream/map.h>

typedef struct {
    acd_position at;       // In cell 0 if it has no place.
    acd_mark_kind verdict; // On the leg that leads to it. ACD_MARK_NODE if that walks.
    const char *problem;   // Or NULL.
    acd_position stop;     // Where the body got to, if there is a problem.
} proved_node;

typedef struct {
    acd_position from, to;
    acd_mark_kind verdict;
} proved_leg;

// {0} is that of no route.
typedef struct {
    ARRAY(proved_node) nodes;
    ARRAY(proved_leg) legs; // Those with a problem come again, last.
    size_t failed, mendable, unchecked;
    acd_map_path *path; // It holds the problems' texts.
    acd_error error;    // If it could not be checked at all.
} route_proof;

typedef enum {
    WORK_NONE,
    WORK_PROVE,
    WORK_OPEN,
    WORK_RECOVER,
    WORK_RECORDING,
    WORK_MEND,
} route_work_kind;

// It owns all but the world and the scene.
typedef struct {
    route_work_kind kind;
    acd_world *world;
    acd_player_options player;
    acd_traveller *traveller;
    acd_nav *route;          // To prove or to mend.
    acd_trace *walk;         // Of a recording.
    file_path path;          // To read; or where to keep a walk that makes no route.
    char which[PROMPT_TEXT]; // Of a file's routes, or "" for the first.

    acd_status status; // Of that; the proof has its own.
    acd_error error;
    acd_nav *made;
    route_store store; // Of what was opened or recovered.
    route_proof proof;
} route_work;

// A job_fn.
void route_work_do(void *work);
void route_work_free(route_work *work);
void route_proof_free(route_proof *proof);

// For a line in the world or on a map.
uint32_t color_of_verdict(acd_mark_kind verdict);
