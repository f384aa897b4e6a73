// The engines that acdream is measured against, behind a C interface.
#pragma once

#include <acdream/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Bullet's kinematic character controller

typedef struct peer peer;

// The shape and limits of the walker, as acdream has them.
typedef struct {
    float radius, height, step_up, slope_cosine;
} peer_walker;

peer *peer_create(peer_walker walker);

// Three corners for each triangle. They become one static mesh with its own bounding-volume tree.
void peer_add_triangles(peer *p, const acd_vec3 *corners, size_t corner_count);
// An upright cylinder standing on `point`, or with no height a sphere around it.
void peer_add_round(peer *p, acd_vec3 point, float radius, float height);

// Positions are those of the feet. `move` is what the walker wants to do in this tick.
void peer_place(peer *p, acd_vec3 at);
acd_vec3 peer_step(peer *p, acd_vec3 move, float dt);

// ---- Recast and Detour

typedef struct recast_mesh recast_mesh;

// Three corners to a triangle, anticlockwise from above or outside. NULL on failure.
recast_mesh *recast_build(const acd_vec3 *corners, size_t triangle_count);
// The most that the last build, and the searches since, have had allocated at once.
size_t recast_peak_bytes(void);
// The number of corners of the path, or 0 if it does not get all the way.
int recast_path(recast_mesh *mesh, acd_vec3 from, acd_vec3 to, acd_vec3 *corners, int most);

// A ray on the mesh, in Detour's axes, with the polygon that it starts on.
typedef struct {
    float from[3], to[3];
    uint64_t start; // 0 if there is none.
} detour_ray;

detour_ray detour_aim(recast_mesh *mesh, acd_vec3 from, acd_vec3 to);
// How many of them are clear.
int detour_cast_all(recast_mesh *mesh, const detour_ray *rays, int count);

#ifdef __cplusplus
}
#endif
