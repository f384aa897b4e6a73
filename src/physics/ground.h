// The sums by which a walker follows the ground.
#pragma once

#include "physics/mover.h"

static inline vec3 along_ground(vec3 step, plane ground) {
    vec3 n = ground.normal;
    float into = v3_dot(step, n);
    if (into <= 0)
        return v3_sub(step, v3_scale(n, into));
    if (fabsf(n.z) <= EPSILON)
        return step;
    // The plane's constant cancels, but for its rounding.
    float j = 1 / n.z;
    return v3(step.x, step.y, -((step.x * n.x + step.y * n.y) + ground.d) * j - j * -ground.d);
}

// On sloping terrain the foot cuts into the ground. This lifts it clear; the step down undoes it.
static inline float clearing_lift(plane ground, vec3 center, float radius) {
    float height = plane_distance(ground, center);
    if (!(height < radius - EPSILON))
        return 0;
    float lift = (radius - height) / ground.normal.z;
    return radius > fabsf(lift) ? lift : 0;
}

typedef struct {
    float depth;
    bool split; // It takes two descents, since one would pass through the floor.
} descent;

static inline descent descent_for(const mover_shape *shape, float height) {
    float radius = shape->spheres[FOOT].radius;
    if (shape->sphere_count == 1 && height > 2 * radius)
        height = radius * 0.5f;
    return height > 2 * radius ? (descent){height * 0.5f, true} : (descent){height, false};
}

static inline bool is_held_at_rims(const mover *m) {
    return m->state & ACD_STATE_EDGE_SLIDE && !m->rules.over_ledges && !(m->flags & MOVER_WEDGED);
}

static ALWAYS_INLINE vec3 lift_in_world(const placed_mesh *placed, vec3 from, vec3 to) {
    return v3_scale(quat_rotate(placed->frame.rotation, v3_sub(to, from)), placed->scale);
}

// Wrong for a scaled mesh, whose position it scales too; but the game's paths contain it.
static ALWAYS_INLINE plane plane_in_world(const placed_mesh *placed, const polygon *face,
                                          uint32_t id) {
    vec3 normal = quat_rotate(placed->frame.rotation, face->plane.normal);
    vec3 point = v3_add(block_offset(id, placed->block),
                        frame_out(placed->frame, v3_scale(face->plane.normal, -face->plane.d)));
    return (plane){normal, -v3_dot(normal, point) * placed->scale};
}
