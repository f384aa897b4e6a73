// Keeping bodies apart. Each in turn takes what is left of the gaps to its neighbours, so they
// seldom touch, and a body that has no room stands, which costs next to nothing.
#pragma once

#include "walkmap/walk_graph.h"

#include <acdream/chase.h>

typedef struct {
    vec3 point;
    vec3 step; // That it will take. For a chaser whose turn is still to come, none.
    float radius, height;
    uint32_t cell;
    bool is_held; // It has pushed in vain for so long that the step will soon ask if it is trapped.
    int x, y;     // Its bucket.
    uint32_t next; // In the same slot, counted from 1.
} crowd_member;

// Where everybody stands before a step. {0} is an empty one.
typedef struct {
    ARRAY(crowd_member) members;
    id_list slots;
    float bucket_size;
} neighbour_grid;

// False when memory runs out.
bool neighbours_list(neighbour_grid *grid, const acd_body *bodies, const acd_chaser *chasers,
                     size_t count, float dt);
void neighbours_free(neighbour_grid *grid);

typedef struct {
    uint32_t member;
    const walk_graph *graph;
    uint32_t region;
    vec3 direction; // Level, and of length 1.
    float stride;   // In one step.
    int8_t side;    // 1 to try the left first, or -1. It becomes the side that was taken.
    bool impatient; // It has had to wait, and will even turn back. That loosens a jam.
} wanted_move;

// Turns the move aside as little as it must, and books the room. False if there is none.
bool avoid_neighbours(neighbour_grid *grid, wanted_move *move);
