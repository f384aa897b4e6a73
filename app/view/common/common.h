// Small things that the whole window uses. Unlike the library, it ends when memory runs out.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "format/reader.h"
#include "math/grid.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RADIANS_PER_DEGREE 0.017453292f

_Noreturn void out_of_memory(void);

// Takes the answer of a library function that is false when memory runs out.
static inline void must_fit(bool fitted) {
    if (!fitted)
        out_of_memory();
}

static inline void *must(void *memory) {
    must_fit(memory != NULL);
    return memory;
}

static inline void *new_items(size_t count, size_t size) {
    return must(calloc(count ? count : 1, size));
}

#define NEW(type, count) ((type *)new_items((count), sizeof(type)))
#define NEW_IN(memory, type, count) ((type *)must(ARENA_NEW(memory, type, count)))
#define APPEND(array, ...) must_fit(ARRAY_PUSH(array, __VA_ARGS__))

// A line on standard error.
#define SAY_WARNING(format, ...) fprintf(stderr, "acdream: warning: " format "\n", __VA_ARGS__)

// The processor time of the calling thread.
double thread_seconds(void);

static inline float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline vec3 v3_mix(vec3 from, vec3 to, float share) {
    return v3_add(from, v3_scale(v3_sub(to, from), share));
}

// `point` plus `amount` times `direction`.
static inline vec3 v3_along(vec3 point, vec3 direction, float amount) {
    return v3_add(point, v3_scale(direction, amount));
}

// Moves by at most `step`.
static inline float approach(float value, float goal, float step) {
    return value + clamp_float(goal - value, -step, step);
}

static inline vec3 rgb_of(uint32_t color) {
    return v3_div(v3(color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF), 255);
}

static inline sphere sphere_around(const box *bounds) {
    if (!(bounds->min.x <= bounds->max.x))
        return (sphere){0};
    vec3 center = v3_mix(bounds->min, bounds->max, 0.5f);
    return (sphere){center, v3_length(v3_sub(bounds->max, center))};
}

static inline float box_distance(const box *bounds, vec3 point) {
    return v3_length(v3_sub(point, v3_max(bounds->min, v3_min(bounds->max, point))));
}

// `size` is in bytes, and a multiple of 4.
static inline uint32_t hash_words(const void *words, size_t size) {
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i += 4)
        hash = (hash ^ hash >> 15 ^ load_u32((const uint8_t *)words + i)) * 0x9E3779B1u;
    return hash;
}

box box_placed(const box *bounds, frame at, vec3 scale);

// OpenGL takes a place in a buffer as a pointer.
static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}
