// Bullet's kinematic character controller, behind a C interface.
#pragma once

#include <acdream/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct peer peer;

// The shape and limits of the walker, as acdream has them.
typedef struct {
    float radius, height, step_up, slope_cosine;
} peer_walker;

peer *peer_create(peer_walker walker);
void peer_free(peer *p);

// Three corners for each triangle. They become one static mesh with its own bounding-volume tree.
void peer_add_triangles(peer *p, const acd_vec3 *corners, size_t corner_count);
// An upright cylinder standing on `point`, or with no height a sphere around it.
void peer_add_round(peer *p, acd_vec3 point, float radius, float height);

// Positions are those of the feet. `move` is what the walker wants to do in this tick.
void peer_place(peer *p, acd_vec3 at);
acd_vec3 peer_step(peer *p, acd_vec3 move, float dt);

#ifdef __cplusplus
}
#endif
