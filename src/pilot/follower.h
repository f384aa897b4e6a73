// What the library's own pilots may ask of a follower, beyond route.h.
#pragma once

#include <acdream/route.h>

// It will not wait for a server's objects after a teleport. Portals refuse the player for longer
// than they take to come, and a door that turns up in the way makes it plan again.
void follower_hurry(acd_follower *follower);
