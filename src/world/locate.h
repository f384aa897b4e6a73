// Finding the cell that people mean, where the one that they gave does not hold the point.
#pragma once

#include "world/world.h"

// For what loc_parse_coordinates gives: the ground, or with a height the nearest floor.
acd_status locate_coordinates(acd_view *view, acd_position *position, acd_error *error);
// How far above `feet` the room begins; negative if that is below them.
float locate_rise_to_floor(const cell *room, vec3 feet);

// If a position with a land cell's id lies in a room of a building or a cave, it gets that room's
// id. False when memory runs out, as for the next.
bool locate_indoors(acd_world *world, acd_position *position);
// The same for a point on the terrain whose height nobody chose. It rises to the room's floor.
bool locate_ground_floor(acd_world *world, acd_position *position);

// acd_parse_location for where an object stands. A land cell's id stays, since a server lists a
// door or a portal under it even on a threshold.
acd_status parse_object_location(acd_view *view, const char *text, acd_position *position,
                                 acd_error *error);

// From the directory alone, without loading the landblock.
bool block_has_rooms(const acd_world *world, uint32_t id);
bool block_has_land(const acd_world *world, uint32_t id);
