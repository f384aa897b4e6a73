// What a path holds: where a body went, the straight legs of a VTank route, and marks.
#pragma once

#include "map/floors.h"

typedef struct {
    acd_position position;
    bool airborne;
    bool joined; // To the step before.
} path_step;

// The steps from one teleport to the next.
typedef struct {
    size_t first, last;
    const char *name; // For a dungeon: that of the portal that led there, or its landblock.
} path_visit;

typedef struct {
    acd_position from, to;
    acd_mark_kind verdict; // ACD_MARK_NODE for one that walks.
} path_leg;

typedef struct {
    acd_map_mark shown;
    size_t visit; // Or NO_VISIT, for a node that the body need not have come to.
} path_mark;

#define NO_VISIT SIZE_MAX

struct acd_map_path {
    ARRAY(path_step) steps;
    ARRAY(path_visit) visits;
    ARRAY(path_leg) legs;
    ARRAY(path_mark) marks;
    arena texts;
};

// These return false when memory runs out.
bool path_add_step(acd_map_path *path, const acd_position *at, bool airborne);
// It copies the text.
bool path_add_mark(acd_map_path *path, acd_map_mark mark, size_t visit);

// Where the world's map shows a visit to a dungeon. False if it is no such visit.
bool path_find_stop(const acd_map_path *path, const acd_map *map, size_t visit, acd_position *stop);
