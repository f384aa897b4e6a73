// Solid chasers on a walk map, for the tests and benchmarks of chasing.
#pragma once

#include "worlds/herd.h"

#include <acdream/chase.h>
#include <acdream/crowd.h>

typedef struct {
    acd_view *view;
    acd_layer *layer;
    acd_crowd *crowd;
    acd_chase *chase;
    acd_walk_query *query;
    herd herd;
    acd_chaser *chasers;
} pack;

// These abort on any failure.
acd_walkmap *walkmap_of(acd_world *world, const acd_body_options *body, const uint32_t *landblocks,
                        size_t count);
// The middle of the largest region of the largest ground that can be walked both ways.
acd_position main_ground(const acd_walkmap *map);

pack pack_new(acd_world *world, size_t capacity, uint32_t threads, uint32_t budget);
void pack_free(pack *p);
// Adds a creature exactly there. False if there is no room.
bool pack_add(pack *p, acd_body_options body, const acd_position *at, acd_chaser chaser);
// Adds `count`, at random places within `radius` of `around` from which there is a way back.
void pack_scatter(pack *p, acd_body_options body, const acd_position *around, float radius,
                  size_t count, acd_chaser chaser);
void pack_tick(pack *p);
acd_position pack_position(const pack *p, size_t index);
float pack_distance(const pack *p, size_t index, const acd_position *to);

// Whether a body that runs at each corner in turn, by the real step, ends at the last.
bool run_corners(acd_view *view, const acd_body_options *body, const acd_position *from,
                 const acd_position *corners, size_t count);
