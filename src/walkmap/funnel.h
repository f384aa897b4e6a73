// Pulling a way through a row of borders tight, one corner at a time.
#pragma once

#include "walkmap/walk_graph.h"

typedef struct {
    vec3 point;
    uint32_t cell;
    size_t passed; // The borders behind it. At the goal, one more than there are.
} way_corner;

// The first corner on the way from `from`, through the borders with those indices, to `goal`.
way_corner funnel_corner(const walk_graph *graph, vec3 from, const uint32_t *borders, size_t count,
                         vec3 goal);
