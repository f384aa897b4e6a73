// Vectors, planes and spheres. The order of every operation is that of ACE's runtime: a body's
// path turns on the last bit, so none of these may be rearranged.
#pragma once

#include <acdream/base.h>

#include <math.h>
#include <string.h>

typedef acd_vec3 vec3;
typedef acd_plane plane;

typedef struct {
    vec3 center;
    float radius;
} sphere;

typedef struct {
    vec3 min, max;
} box;

// Every tolerance of the engine, in metres. Some rules compare it with a squared length.
#define EPSILON 0.0002f

static inline vec3 v3(float x, float y, float z) {
    return (vec3){x, y, z};
}

static inline vec3 v3_add(vec3 a, vec3 b) {
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3 v3_sub(vec3 a, vec3 b) {
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3 v3_neg(vec3 a) {
    return v3(-a.x, -a.y, -a.z);
}

static inline vec3 v3_scale(vec3 a, float s) {
    return v3(a.x * s, a.y * s, a.z * s);
}

// Not the same bits as scaling by the reciprocal.
static inline vec3 v3_div(vec3 a, float s) {
    return v3(a.x / s, a.y / s, a.z / s);
}

static inline float v3_dot(vec3 a, vec3 b) {
    return (a.x * b.x + a.y * b.y) + a.z * b.z;
}

static inline vec3 v3_cross(vec3 a, vec3 b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float v3_length_sq(vec3 a) {
    return v3_dot(a, a);
}

static inline float v3_length(vec3 a) {
    return sqrtf(v3_dot(a, a));
}

static inline float v3_flat_length_sq(vec3 a) {
    return a.x * a.x + a.y * a.y;
}

static inline bool v3_equal(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool v3_is_zero(vec3 a) {
    uint32_t bits[3];
    memcpy(bits, &a, sizeof bits);
    return (bits[0] | bits[1] | bits[2]) << 1 == 0; // Without the signs.
}

static inline bool v3_is_finite(vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

// Scales to length 1. A vector shorter than EPSILON stays as it is, and the answer is false.
static inline bool v3_normalize(vec3 *a) {
    float length = v3_length(*a);
    if (length < EPSILON)
        return false;
    *a = v3_scale(*a, 1 / length);
    return true;
}

static inline vec3 v3_limit(vec3 a, float longest) {
    float length = v3_length(a);
    return length > longest ? v3_scale(v3_div(a, length), longest) : a;
}

static inline float plane_distance(plane p, vec3 point) {
    return v3_dot(p.normal, point) + p.d;
}

static inline plane plane_through(vec3 normal, vec3 point) {
    return (plane){normal, -v3_dot(normal, point)};
}

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline float min_float(float a, float b) {
    return b < a ? b : a;
}

static inline float max_float(float a, float b) {
    return b > a ? b : a;
}

static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(low, value), high);
}

// From one heading to another the shorter way, from -180 to 180 degrees.
static inline float turn_between(float from, float to) {
    float turn = to - from;
    return turn - 360 * floorf(turn / 360 + 0.5f);
}

static inline box box_empty(void) {
    return (box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline vec3 v3_min(vec3 a, vec3 b) {
    return v3(min_float(a.x, b.x), min_float(a.y, b.y), min_float(a.z, b.z));
}

static inline vec3 v3_max(vec3 a, vec3 b) {
    return v3(max_float(a.x, b.x), max_float(a.y, b.y), max_float(a.z, b.z));
}

static inline box box_with(box b, vec3 point) {
    return (box){v3_min(b.min, point), v3_max(b.max, point)};
}

static inline box box_union(box a, box b) {
    return (box){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}

static inline box box_around(vec3 center, float reach) {
    vec3 r = v3(reach, reach, reach);
    return (box){v3_sub(center, r), v3_add(center, r)};
}

// Corner 0 is the minimum and corner 7 the maximum.
static inline vec3 box_corner(const box *b, int corner) {
    return v3(corner & 1 ? b->max.x : b->min.x, corner & 2 ? b->max.y : b->min.y,
              corner & 4 ? b->max.z : b->min.z);
}

static inline bool boxes_apart(const box *a, const box *b) {
    return a->min.x > b->max.x || a->max.x < b->min.x || a->min.y > b->max.y ||
           a->max.y < b->min.y || a->min.z > b->max.z || a->max.z < b->min.z;
}
