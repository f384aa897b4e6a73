// Recast and Detour behind a C interface, to stand beside the planner in its benchmark.
#pragma once

#include <acdream/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct recast_mesh recast_mesh;

// Three corners to a triangle, anticlockwise from above or outside. NULL on failure.
recast_mesh *recast_build(const acd_vec3 *corners, size_t triangle_count);
void recast_free(recast_mesh *mesh);
// The most that the two libraries have had allocated at once since the last build began.
size_t recast_peak_bytes(void);

// The number of corners of the path, or 0 if it does not get all the way.
int recast_path(recast_mesh *mesh, acd_vec3 from, acd_vec3 to, acd_vec3 *corners, int most);

#ifdef __cplusplus
}
#endif
