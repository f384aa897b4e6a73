// Positions as text: the game's /loc line and map coordinates.
#pragma once

#include "base/buffer.h"

// Map coordinates count 240 m units from the middle of land cell 1019.
#define MAP_UNIT 240.0
#define MAP_ORIGIN 101.95

// The whole of `text` as a cell id, in hex or as a database writes it. ACD_ERROR_NOT_FOUND, with no
// message, for other text; ACD_ERROR_FORMAT if it could be either, or lacks a digit.
acd_status loc_parse_cell(const char *text, uint32_t *id, acd_error *error);

// Skips words up to the cell id. The id is kept as written, and the rotation is
// normalised unless `as_written`. ACD_ERROR_NOT_FOUND, with no message, if there is no cell id.
acd_status loc_parse(const char *text, bool as_written, acd_position *position, acd_error *error);

// "42.1N, 33.6E" as a land cell and a point with z = 0. ACD_ERROR_NOT_FOUND for other text.
acd_status loc_parse_coordinates(const char *text, acd_position *position, acd_error *error);

// The /loc form with every float exact.
void loc_write_exact(buffer *out, const acd_position *position);
