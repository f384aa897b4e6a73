// Questions about the rooms of a landblock that need no body.
#pragma once

#include "world/locate.h"

// The first room that would hold a human standing at `feet`, or NULL.
const cell *room_at_feet(const block *home, vec3 feet);
acd_status error_no_landblock(const acd_world *world, uint32_t id, acd_error *error);
// store_pin, but for a landblock that the data lacks ACD_ERROR_NOT_FOUND.
acd_status pin_known_block(acd_world *world, uint32_t id, const block **pinned, acd_error *error);
// In the landblock's coordinates.
box room_bounds(const cell *room);
// At the height of its lowest point.
acd_position room_middle(const cell *room);
