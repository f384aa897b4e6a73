// The sums that the sweep and the fast move share, most of them for following the ground.
#pragma once

#include "physics/mover.h"

// For a move that is this many of the foot's radii long.
static inline int sub_steps_for(float radii) {
    return radii > 1 ? -floor_to_int(-radii) : 1;
}

static inline vec3 unit_or_zero(vec3 v) {
    float length = v3_length(v);
    return length < EPSILON ? v3(0, 0, 0) : v3_scale(v, 1 / length);
}

static inline lanes along_ground(lanes step, const plane *ground) {
    lanes n = lanes_at(ground), each_axis = step * n;
    float level = each_axis[0] + each_axis[1], into = level + each_axis[2];
    if (USUALLY(into <= 0))
        return step - n * into;
    if (fabsf(n[2]) <= EPSILON)
        return step;
    // The plane's constant cancels, but for its rounding.
    float j = 1 / n[2];
    return (lanes){step[0], step[1], -(level + n[3]) * j - j * -n[3], 0};
}

// `ground` is the normal of the contact plane, or NULL in the air.
static inline vec3 along_obstacle(vec3 step, vec3 wall, const vec3 *ground) {
    if (!ground)
        return v3_sub(step, v3_scale(wall, v3_dot(step, wall)));
    vec3 crease = unit_or_zero(v3_cross(*ground, wall));
    return v3_is_zero(crease) ? v3(0, 0, 0) : v3_scale(crease, v3_dot(crease, step));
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

// A part is looked at only if a sphere meets its bounds.
static inline bool meets_mesh_bounds(const mesh *shape, vec3 center, float radius) {
    float reach = shape->bounds.radius + radius;
    return v3_length_sq(v3_sub(center, shape->bounds.center)) - reach * reach < EPSILON;
}

static inline vec3 up_in_mesh(const placed_mesh *placed) {
    return vec3_of(placed->axes.z);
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
