// Between positions and the map points of .nav files.
#pragma once

#include <acdream/navfile.h>

float nav_metres_to(acd_map_point from, const acd_position *to);
