// Rotations and frames, in the exact forms that vec.h explains.
#pragma once

#include "math/lanes.h"

typedef acd_quat quat;

typedef struct {
    vec3 origin;
    quat rotation;
} frame;

// Where a rotation takes the three axes.
typedef struct {
    vec3 x, y, z;
} axes;

#define QUAT_IDENTITY ((quat){1, 0, 0, 0})
#define FRAME_IDENTITY ((frame){{0, 0, 0}, {1, 0, 0, 0}})

static inline quat quat_mul(quat a, quat b) {
    return (quat){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                  a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

static inline quat quat_conjugate(quat q) {
    return (quat){q.w, -q.x, -q.y, -q.z};
}

static inline float quat_dot(quat a, quat b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

// Stored rotations are not exactly of unit length, so the conjugate differs in the last bit.
static inline quat quat_inverse(quat q) {
    float length_sq = quat_dot(q, q);
    return (quat){q.w / length_sq, -q.x / length_sq, -q.y / length_sq, -q.z / length_sq};
}

static inline bool quat_equal(quat a, quat b) {
    return lane_bits((lanes){a.w, a.x, a.y, a.z} != (lanes){b.w, b.x, b.y, b.z}) == 0;
}

static inline quat quat_normalize(quat q) {
    float length_sq = quat_dot(q, q);
    if (length_sq == 1)
        return q;
    float length = sqrtf(length_sq);
    return (quat){q.w / length, q.x / length, q.y / length, q.z / length};
}

// The 1 in the middle factor cancels but for rounding, which ACE's results contain.
static inline vec3 quat_rotate_plainly(quat q, vec3 v) {
    quat r = quat_mul(q, quat_mul((quat){1, v.x, v.y, v.z}, quat_conjugate(q)));
    return v3(r.x, r.y, r.z);
}

static inline bool quat_is_upright(quat q) {
    return v3_is_zero(v3(q.x, q.y, 0));
}

// Nearly everything is upright, and then most terms are products with zero.
static inline vec3 quat_rotate(quat q, vec3 v) {
    if (RARELY(!quat_is_upright(q)))
        return quat_rotate_plainly(q, v);
    float x = v.x * q.w - v.y * q.z, y = v.x * q.z + v.y * q.w;
    return v3(q.w * x - q.z * y, q.w * y + q.z * x,
              q.w * (v.z * q.w - q.z) + q.z * (q.w + v.z * q.z));
}

// What is left of that for points on the axis, which stay there.
static inline lanes turned_heights(quat upright, lanes z) {
    return upright.w * (z * upright.w - upright.z) + upright.z * (upright.w + z * upright.z);
}

static inline axes quat_axes(quat q) {
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    float xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    float xw = q.x * q.w, yw = q.y * q.w, zw = q.z * q.w;
    return (axes){{1 - 2 * (yy + zz), 2 * (xy + zw), 2 * (xz - yw)},
                  {2 * (xy - zw), 1 - 2 * (zz + xx), 2 * (yz + xw)},
                  {2 * (xz + yw), 2 * (yz - xw), 1 - 2 * (yy + xx)}};
}

static inline vec3 quat_unrotate(quat q, vec3 v) {
    axes a = quat_axes(q);
    return v3(v3_dot(v, a.x), v3_dot(v, a.y), v3_dot(v, a.z));
}

static inline vec3 frame_out(frame f, vec3 local) {
    return v3_add(f.origin, quat_rotate(f.rotation, local));
}

static inline frame frame_compose(frame outer, frame inner) {
    bool turns = !quat_equal(inner.rotation, QUAT_IDENTITY);
    return (frame){frame_out(outer, inner.origin),
                   turns ? quat_mul(outer.rotation, inner.rotation) : outer.rotation};
}

// A normalised linear blend, by the shorter way round.
quat quat_blend(quat from, quat to, float share);
// Turns by angles.z about Z, then angles.y about X, then angles.x about Y, in radians.
quat quat_of_angles(vec3 angles);
// The same with only angles.z.
quat quat_about_z(float angle);

static inline quat quat_spin(quat q, vec3 angles) {
    if (!v3_is_zero(angles))
        q = quat_mul(q, quat_of_angles(angles));
    return quat_normalize(q);
}

// The game's way from a heading to a rotation, by an arc tangent and Euler angles. It is within
// rounding of acd_rotation_of_heading, but scenery and placement depend on that rounding.
// `tilt` is the sum of the z of the old rotation's x and y axes: 0 for anything upright.
quat quat_turned_to(float heading, float tilt);
// The game's heading of a unit vector.
float heading_of_unit(vec3 direction);
