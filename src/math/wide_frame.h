// A frame in two vector registers, for the path that every tick takes. Each function gives the
// bits of its namesake in vec.h or frame.h.
#pragma once

#include "math/frame.h"

typedef struct {
    lanes origin;
    lanes rotation; // w, x, y and z.
} wide_frame;

static inline lanes lanes_of_quat(quat q) {
    return (lanes){q.w, q.x, q.y, q.z};
}

static inline quat quat_of(lanes q) {
    return (quat){q[0], q[1], q[2], q[3]};
}

static inline wide_frame wide_frame_of(frame f) {
    return (wide_frame){lanes_of(f.origin), lanes_of_quat(f.rotation)};
}

static inline frame frame_of(wide_frame f) {
    return (frame){vec3_of(f.origin), quat_of(f.rotation)};
}

static inline float wide_dot(lanes a, lanes b) {
    lanes each_axis = a * b;
    return (each_axis[0] + each_axis[1]) + each_axis[2];
}

static inline lanes pairs_swapped(lanes v) {
    return (lanes){v[1], v[0], v[3], v[2]};
}

// In every lane.
static inline lanes wide_quat_length_sq(lanes q) {
    lanes squares = q * q, sums = squares + (lanes){squares[3], squares[2], squares[1], squares[0]};
    return sums + pairs_swapped(sums);
}

static inline lanes wide_normalize(lanes q) {
    float length_sq = wide_quat_length_sq(q)[0];
    return USUALLY(length_sq == 1) ? q : q / sqrtf(length_sq);
}

static inline bool wide_is_upright(lanes q) {
    return (lane_bits(q == 0) & 6) == 6;
}

static inline lanes wide_rotate_upright(lanes q, lanes v) {
    // The fourth lane becomes 1 by a mask, which gcc does not find by itself.
    lanes point =
        (lanes)(((lane_flags)v & (lane_flags){-1, -1, -1, 0}) | (lane_flags)(lanes){0, 0, 0, 1});
    lanes w = each(q[0]), z = each(q[3]);
    lanes half = point * w + pairs_swapped(point) * (z * (lanes){-1, 1, -1, 1});
    return half * w + pairs_swapped(half) * (z * (lanes){-1, 1, 1, 0});
}

static inline lanes wide_mul_upright(lanes a, lanes b) {
    return (lanes){a[0] * b[0] - a[3] * b[3], 0, 0, a[0] * b[3] + a[3] * b[0]};
}

static inline wide_frame wide_compose(wide_frame outer, wide_frame inner) {
    lanes a = outer.rotation, b = inner.rotation;
    if (RARELY(!wide_is_upright(a) || !wide_is_upright(b)))
        return wide_frame_of(frame_compose(frame_of(outer), frame_of(inner)));
    lanes origin = outer.origin + wide_rotate_upright(a, inner.origin);
    return (wide_frame){origin, USUALLY(b[0] == 1 && b[3] == 0) ? a : wide_mul_upright(a, b)};
}
