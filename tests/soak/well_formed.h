// Which polygons a body has to be kept out of. The game finds polygons only by their mesh's tree,
// and takes each to be convex, so no engine that follows it can answer for the others.
#pragma once

#include "dat/records.h"

// Whether the physics polygon with this index is convex and nearly flat, and the tree leads to it
// from points all over it.
bool is_well_formed(const dat_mesh *mesh, uint32_t index);
// Whether the physics polygons leave no gap: as vectors, their areas add up to nothing.
bool is_closed(const dat_mesh *mesh);
// Whether its tree calls any space solid. The rim of a cave's mouth has none.
bool has_solid_space(const dat_mesh *mesh);
