// Keeping bodies apart. Each takes only its share of the gap to a neighbour in one step, so they
// seldom touch, and a body that has no room stands, which costs next to nothing.
#pragma once

#include "walkmap/walk_graph.h"

typedef struct {
    vec3 point, velocity;
    float radius, height;
    uint32_t cell;
    int x, y;      // Its bucket.
    uint32_t next; // In the same slot, counted from 1.
} crowd_member;

// Where everybody stands before a step. {0} is an empty one.
typedef struct {
    ARRAY(crowd_member) members;
    id_list slots;
    float bucket_size;
} neighbour_grid;

// False when memory runs out.
bool neighbours_list(neighbour_grid *grid, const acd_body *bodies, size_t count, float dt);
void neighbours_free(neighbour_grid *grid);

typedef struct {
    uint32_t member;
    const walk_graph *graph;
    uint32_t region;
    vec3 direction; // Level, and of length 1.
    float stride;   // In one step.
    float dt;
    int8_t side;    // 1 to try the left first, or -1. It becomes the side that was taken.
    bool impatient; // It has had to wait, and will even turn back. That loosens a jam.
} wanted_move;

// Turns the move aside as little as it must. False if there is no room for it.
bool avoid_neighbours(const neighbour_grid *grid, wanted_move *move);
