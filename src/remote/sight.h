// Which cells ACE takes a player to see. It tells of the objects in those, and of no others.
#pragma once

#include "world/world.h"

// `near` covers `here`. Of a room that it lacks, nothing is known, so that counts as seen.
bool cell_is_in_sight(const neighbourhood *near, uint32_t here, uint32_t there);
