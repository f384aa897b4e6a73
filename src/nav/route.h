// What the follower may ask of a route beyond the public calls.
#pragma once

#include <acdream/route.h>

// Before the search has begun: it is to keep out of this portal of the scene.
void route_shun_portal(acd_route *route, uint32_t id);
