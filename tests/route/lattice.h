// A plain search to judge the planner by, which shares nothing with it but the public step: every
// square of 0.25 m in one landblock, 16 headings from each, and jumps wherever running is stopped.
#pragma once

#include <acdream/acdream.h>

typedef struct lattice lattice;

lattice *lattice_create(acd_view *view, const acd_body_options *body);
void lattice_free(lattice *l);

// Takes in all that can be reached from a standing place without leaving its landblock.
void lattice_flood(lattice *l, const acd_position *from);
size_t lattice_size(const lattice *l);

// The shortest way between two places that have been flooded from, or a negative number.
float lattice_distance(lattice *l, const acd_position *from, const acd_position *to, bool jumps);
