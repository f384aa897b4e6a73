// The first stage of mapping a landblock: the mover floods a grid of squares, about a radius wide.
// A node is a place in a square where the body has stood, and a link a walk that it has made.
#pragma once

#include "route/move_sim.h"

enum {
    GRID_WAYS = 4 // East, north, west and south: the next is to the left.
};

typedef struct grid_node grid_node;

struct grid_node {
    footing at;
    int x, y; // Its square, counted from the corner of the landblock.
    grid_node *next_in_square;
    grid_node *links[GRID_WAYS]; // Where a walk towards each neighbouring square ends, or NULL.
    uint8_t drops;               // A bit for each link that is a fall.
    uint8_t doubts;              // And for each that is a fall or a squeeze.
    bool centred;
    // For the next stage.
    uint8_t tried;
    uint32_t region; // Counted from 1.
};

typedef struct {
    acd_view *view;
    const acd_body *unplaced;
    uint32_t landblock; // Nodes in another are not walked from.
    float spacing;
    arena memory;
    idmap squares;
    ARRAY(grid_node *) nodes;
    size_t flooded, squeezed; // So many of them have had their first tries, and their second.
    bool failed;              // Memory ran out.
} walk_grid;

// The caller sets the first four fields, and frees the grid either way.
acd_status walk_grid_flood(walk_grid *grid, acd_error *error);
void walk_grid_free(walk_grid *grid);

// Puts the mover on ground that it can walk on, straight above or below `at`, or returns false.
bool stand_exactly(acd_view *view, mover *m, acd_position at, bool *failed);

static inline int way_turned(int way, int lefts) {
    return (way + lefts) % GRID_WAYS;
}

static inline vec3 way_vector(int way) {
    static const vec3 VECTORS[GRID_WAYS] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    return VECTORS[way];
}

// The node next door, if the body has walked plainly there and back.
static inline grid_node *node_beside(const grid_node *node, int way) {
    grid_node *other = node->links[way];
    int back = way_turned(way, 2);
    if (!other || other->links[back] != node)
        return NULL;
    return node->doubts >> way & 1 || other->doubts >> back & 1 ? NULL : other;
}

static inline float body_radius(const acd_body *body) {
    return max_float(body->mover.shape.spheres[FOOT].radius, 0.05f);
}

// In m/s, as the human's animations have them.
static inline float body_pace(const acd_body *body, bool run) {
    return body->scale * (run ? 4.0f * body->interpreter.able.run_rate : 3.12f);
}
