// Points about a metre apart on every surface flat enough to stand on. They come from the
// geometry, not from walking, so they show a search where there is ground that it has not reached.
// A map of rim catches has instead the points along rims where a body might be caught by the head,
// or by the foot just short of the top.
#pragma once

#include "route/move_sim.h"

typedef enum {
    SAMPLE_UNTRIED,
    SAMPLE_FITS, // The point and the cell are now those of the standing body.
    SAMPLE_USELESS,
} sample_fit;

typedef struct {
    vec3 point;
    float level; // The point's first height, by which a set is sorted.
    uint32_t cell;
    uint8_t fit;
    bool by_foot; // Of a rim catch: it is a step below its rim.
    // For the search: the round in which each side was seen to have reached it, and the jumps
    // that have been made from it in one era.
    uint8_t reached[2];
    uint32_t era;
    uint16_t tried[16];
} ground_sample;

typedef struct {
    uint32_t cell;
    box bounds;
    uint32_t count, opening_count;
    ground_sample *items;
    box *openings; // Of a room, with the body's width to spare.
} sample_set;

// {0} is an empty one.
typedef struct {
    bool rim_catches;
    idmap sets; // By cell, each made when it is first asked for.
    arena memory;
    ARRAY(ground_sample) gathered;
    ARRAY(sample_set *) near;
} sample_map;

// Fills `map->near` with the sets that a jump of up to `range` from a place might lead to.
void samples_near(sample_map *map, move_sim *sim, const footing *from, float range);
// The first that is not below it, or the end of the set.
ground_sample *sample_at_level(const sample_set *set, float level);
// False if the cell is a room, and the line passes none of its openings on the map.
bool sample_set_is_open(const sample_set *set, vec3 from, vec3 to);
void sample_map_free(sample_map *map);
