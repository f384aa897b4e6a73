// Points about a metre apart on every surface flat enough to stand on. They come from the
// geometry, not from walking, so they show a search where there is ground that it has not reached.
// A map of holds has instead the points along rims where a body might be caught by the head,
// or by the foot just short of the top.
#pragma once

#include "route/scout.h"

typedef enum {
    PERCH_UNTRIED,
    PERCH_FITS, // The point and the cell are now those of the standing body.
    PERCH_USELESS,
} perch_fit;

typedef struct {
    vec3 point;
    float level; // The point's first height, by which a set is sorted.
    uint32_t cell;
    uint8_t fit;
    bool by_foot; // Of a hold: it is a step below its rim.
    // For the search: the round in which each side was seen to have reached it, and the jumps
    // that have been made from it in one era.
    uint8_t reached[2];
    uint32_t era;
    uint16_t tried[16];
} perch;

typedef struct {
    uint32_t cell;
    box bounds;
    uint32_t count, opening_count;
    perch *items;
    box *openings; // Of a room, with the body's width to spare.
} perch_set;

// {0} is an empty one.
typedef struct {
    bool holds;
    idmap sets; // By cell, each made when it is first asked for.
    arena memory;
    ARRAY(perch) gathered;
    ARRAY(perch_set *) near;
} perch_map;

// Fills `map->near` with the sets that a jump of up to `range` from a place might lead to.
void perches_near(perch_map *map, scout *s, const footing *from, float range);
// The first that is not below it, or the end of the set.
perch *perch_at_level(const perch_set *set, float level);
// False if the cell is a room, and the line passes none of its openings on the map.
bool perch_set_is_open(const perch_set *set, vec3 from, vec3 to);
void perch_map_free(perch_map *map);
