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

// ---- places.c. A location is read first, which takes no geometry, and then settled in the world.

typedef enum {
    WRITTEN_LOC,
    WRITTEN_NAME,
    WRITTEN_COORDINATES, // They have no height yet.
    WRITTEN_BY_SERVER,   // A /loc whose room is found as ACE finds it.
} location_form;

typedef struct {
    acd_position position;
    location_form form;
} written_location;

typedef enum {
    FOR_BODY,
    // A land cell's id stays, since a server lists a door or a portal under it even on a threshold.
    FOR_OBJECT,
    AS_WRITTEN,
    AS_SERVED,
} location_use;

// Without spaces and a shell's quotes around it.
char *location_trim(char *text);
// ACD_ERROR_NOT_FOUND, with a message, for text that may be a name. `world` may be NULL.
acd_status location_read(const acd_world *world, const char *text, location_use use,
                         written_location *written, acd_error *error);
acd_status location_settle(acd_view *view, written_location written, location_use use,
                           acd_position *position, acd_error *error);

// From the directory alone, without loading the landblock.
bool block_has_rooms(const acd_world *world, uint32_t id);
bool block_has_land(const acd_world *world, uint32_t id);
bool world_has_cell(const acd_world *world, uint32_t id);
// As ACE defines one: it has rooms and no buildings, so there is no walking in. Sets `*failed`
// when memory runs out.
bool block_is_dungeon(const acd_world *world, uint32_t id, bool *failed);
// In a dungeon ACE takes the first room that holds the point, whatever the id says. False when
// memory runs out.
bool locate_as_server(acd_world *world, acd_position *position);
