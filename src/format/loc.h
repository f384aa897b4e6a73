// Positions as text: the game's /loc line and map coordinates.
#pragma once

#include "base/buffer.h"

// Map coordinates count 240 m units from the middle of land cell 1019.
#define MAP_UNIT 240.0
#define MAP_ORIGIN 101.95

// The whole of `text` as a cell id, in hex or as a database writes it. ACD_ERROR_NOT_FOUND, with no
// message, for other text; ACD_ERROR_FORMAT if it could be either, or lacks a digit.
acd_status loc_parse_cell(const char *text, uint32_t *id, acd_error *error);

enum {
    // The low word of a position that names only its landblock: a room that is never there.
    LOC_ANY_CELL = 0xFFFD
};

// A /loc among other words, or the line of @telexyz or @gps. The id is kept as written, and the
// rotation is normalised unless `as_written`. ACD_ERROR_NOT_FOUND, with no message, if there is no
// cell id.
acd_status loc_parse(const char *text, bool as_written, acd_position *position, acd_error *error);
// Gives it the land cell that it lies over, counting from its landblock.
acd_status loc_put_outdoors(acd_position *position, acd_error *error);

// In loc_coordinates.c. "42.1N, 33.6E" or "42.08N, 33.60E, 0.39Z", among other words, as a land
// cell and a point. Its z is 0 only if no height is given. ACD_ERROR_NOT_FOUND for other text.
acd_status loc_parse_coordinates(const char *text, acd_position *position, acd_error *error);

// The /loc form with every float exact.
void loc_write_exact(buffer *out, const acd_position *position);
