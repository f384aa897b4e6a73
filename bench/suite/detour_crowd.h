// Detour's crowd and its warm routes, behind a C interface.
#pragma once

#include "peers.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct detour_crowd detour_crowd;

// With the demo program's steering, and the library's own settings for avoidance.
detour_crowd *detour_crowd_create(recast_mesh *mesh, int capacity, float radius, float speed);
void detour_crowd_free(detour_crowd *crowd);
// Agents are numbered from 0, as they are added.
void detour_crowd_add(detour_crowd *crowd, acd_vec3 at);
void detour_crowd_send(detour_crowd *crowd, int agent, acd_vec3 to);
void detour_crowd_step(detour_crowd *crowd, float dt);
acd_vec3 detour_crowd_position(detour_crowd *crowd, int agent);

// As recast_path, with nothing allocated or cleared.
int detour_warm_path(recast_mesh *mesh, acd_vec3 from, acd_vec3 to, acd_vec3 *corners, int most);

#ifdef __cplusplus
}
#endif
