// A rough map, cell by cell, of the way to one end of a stretch. It knows only rooms' openings and
// the slope of the land, so it is hopeful: where it finds no way, none exists. It grows from its
// own end towards the other, and later on demand.
#pragma once

#include "base/queue.h"
#include "route/move_sim.h"

// From anywhere in a cell: make for `aim`, and from there it is `beyond` metres more.
typedef struct {
    vec3 aim;
    float beyond;
} bearing;

typedef struct {
    move_sim *sim;
    uint32_t far_cell;
    vec3 far_point;
    idmap cells, lands;
    box extent; // Holds a point of every cell that it has taken in.
    queue open;
    arena memory;
    const block *pinned;
    bool joined;  // It has reached the far end.
    bool met_sea; // Open sea has stopped it somewhere.
} coarse_search;

void coarse_search_init(coarse_search *coarse, move_sim *sim, const footing *own_end,
                        const footing *far_end);
void coarse_search_free(coarse_search *coarse);
size_t coarse_search_bytes(const coarse_search *coarse);

// Takes in one more cell. False if none is left.
bool coarse_search_grow(coarse_search *coarse);
// False if the coarse search has not got that far, even after growing a little.
bool coarse_search_bearing(coarse_search *coarse, uint32_t cell_id, bearing *found);

// The middle of an opening's lower edge, in its landblock's coordinates.
vec3 opening_sill(const cell *room, const opening *doorway);
