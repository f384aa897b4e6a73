#pragma once

#include "peer.h"
#include "suite.h"

// Gives Bullet all that a body at `at` could collide with in the landblocks around, in the
// coordinates of `at`'s.
peer *peer_world_around(acd_view *view, const acd_position *at, peer_walker walker);
