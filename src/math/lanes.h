// Four floats at a time: SSE2 or NEON, through the compiler's vector types. Each lane rounds as a
// float does, so the same operations in the same order give the same bits as vec.h.
#pragma once

#include "math/vec.h"

typedef float lanes __attribute__((vector_size(16)));
typedef int32_t lane_flags __attribute__((vector_size(16))); // What a comparison gives.

// A vector that can be added to in one instruction. The fourth lane means nothing.
typedef union {
    lanes all;
    vec3 v;
} wide;

#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define INLINE_CALLS __attribute__((flatten)) // All but those that are marked NEVER_INLINE.
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define USUALLY(condition) __builtin_expect(!!(condition), 1)

static inline lanes each(float value) {
    return (lanes){value, value, value, value};
}

static inline lanes lanes_of(vec3 v) {
    return (lanes){v.x, v.y, v.z, 0};
}

static inline vec3 vec3_of(lanes v) {
    return v3(v[0], v[1], v[2]);
}

// One load. A vec3 that another float follows may be read so, where the fourth lane is not used.
static inline lanes lanes_at(const void *four_floats) {
    lanes loaded;
    memcpy(&loaded, four_floats, sizeof loaded);
    return loaded;
}

static inline lanes lanes_abs(lanes v) {
    return (lanes)((lane_flags)v & 0x7FFFFFFF);
}

static inline lanes lanes_min(lanes a, lanes b) {
#ifdef __SSE2__
    return __builtin_ia32_minps(b, a);
#else
    return (lanes)(((lane_flags)b & (b < a)) | ((lane_flags)a & ~(b < a)));
#endif
}

static inline lanes lanes_max(lanes a, lanes b) {
#ifdef __SSE2__
    return __builtin_ia32_maxps(b, a);
#else
    return -lanes_min(-a, -b);
#endif
}

// Bit i is set if lane i is true.
static inline unsigned lane_bits(lane_flags flags) {
#ifdef __SSE2__
    return (unsigned)__builtin_ia32_movmskps((lanes)flags);
#else
    lane_flags bits = flags & (lane_flags){1, 2, 4, 8};
    return (unsigned)((bits[0] | bits[1]) | (bits[2] | bits[3]));
#endif
}

// The lowest lane of those in `bits`, which may not be 0.
static inline uint32_t first_bit(unsigned bits) {
    return (uint32_t)__builtin_ctz(bits);
}

// Of x, y and z.
static inline bool all_three(lane_flags flags) {
    return (lane_bits(flags) & 7) == 7;
}

// Too short to count as a move.
static inline bool is_no_way(lanes way) {
    return all_three(lanes_abs(way) <= EPSILON);
}

// One point, repeated, to set against four things.
typedef struct {
    lanes x, y, z;
} four_points;

static inline four_points four_of(lanes point) {
    return (four_points){each(point[0]), each(point[1]), each(point[2])};
}

static inline void four_points_set(four_points *points, size_t lane, vec3 point) {
    points->x[lane] = point.x;
    points->y[lane] = point.y;
    points->z[lane] = point.z;
}

static inline vec3 four_points_get(const four_points *points, size_t lane) {
    return v3(points->x[lane], points->y[lane], points->z[lane]);
}

typedef struct {
    lanes x, y, z, d;
} four_planes;

static ALWAYS_INLINE four_points four_sub(four_points a, four_points b) {
    return (four_points){a.x - b.x, a.y - b.y, a.z - b.z};
}

static ALWAYS_INLINE lanes four_dots(four_points a, four_points b) {
    return (a.x * b.x + a.y * b.y) + a.z * b.z;
}

static inline lanes four_distances(const four_planes *p, four_points at) {
    return ((p->x * at.x + p->y * at.y) + p->z * at.z) + p->d;
}

static inline void four_planes_set(four_planes *groups, size_t index, plane p) {
    four_planes *group = &groups[index / 4];
    group->x[index % 4] = p.normal.x;
    group->y[index % 4] = p.normal.y;
    group->z[index % 4] = p.normal.z;
    group->d[index % 4] = p.d;
}

// Fills unused lanes: every point is far in front of it.
#define NO_PLANE ((plane){{0, 0, 0}, INFINITY})

// A box, arranged for one comparison with the first four floats of another and one with its last.
typedef struct {
    lanes high, low;
} box_query;

static inline box_query box_query_of(lanes low, lanes high) {
    return (box_query){high, (lanes){low[0], low[0], low[1], low[2]}};
}

static inline bool is_apart(box_query query, const box *other) {
    return (lane_bits(lanes_at(&other->min) > query.high) & 7) |
           (lane_bits(lanes_at((const char *)other + 2 * sizeof(float)) < query.low) & 14);
}
