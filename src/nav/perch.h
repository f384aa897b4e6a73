// Points about a metre apart on every surface flat enough to stand on. They come from the
// geometry, not from walking, so they show a search where there is ground that it has not reached.
#pragma once

#include "nav/scout.h"

typedef enum {
    PERCH_UNTRIED,
    PERCH_FITS, // The point and the cell are now those of the standing body.
    PERCH_USELESS,
} perch_fit;

typedef struct {
    vec3 point;
    uint32_t cell;
    uint8_t fit;
    // For the search: the round in which each side was seen to have reached it, and the jumps
    // that have been made from it in one era.
    uint8_t reached[2];
    uint32_t era;
    uint8_t tried[16];
} perch;

typedef struct {
    uint32_t cell;
    box bounds;
    uint32_t count;
    perch *items;
} perch_set;

// {0} is an empty one.
typedef struct {
    idmap sets; // By cell, each made when it is first asked for.
    arena memory;
    ARRAY(perch) gathered;
    ARRAY(perch_set *) near;
} perch_map;

// Fills `map->near` with the sets that a jump of up to `range` from a place might lead to.
void perches_near(perch_map *map, scout *s, const footing *from, float range);
void perch_map_free(perch_map *map);
