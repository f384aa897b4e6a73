// Which polygons a body has to be kept out of. The game finds polygons only by their mesh's tree,
// and takes each to be convex, so no engine that follows it can answer for the others.
#pragma once

#include "dat/records.h"

// Whether the physics polygon with this index is convex and nearly flat, and the tree leads to it
// from points all over it.
bool is_well_formed(const dat_mesh *mesh, uint32_t index);
