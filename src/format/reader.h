// A bounded reader of little-endian bytes. Reading past the end gives zeros and sets `problem`,
// so a decoder reads on without checks and looks once at the end.
#pragma once

#include "math/frame.h"

#include <assert.h>
#include <string.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t at;
    const char *problem; // The first thing that went wrong, or NULL.
    size_t problem_at;
} reader;

static inline reader reader_of(const void *bytes, size_t size) {
    return (reader){.bytes = bytes, .size = size};
}

static inline size_t reader_left(const reader *r) {
    return r->size - r->at;
}

// Ends the reading. `problem` must be a string literal.
static inline void reader_fail(reader *r, const char *problem) {
    if (!r->problem) {
        r->problem = problem;
        r->problem_at = r->at;
    }
    r->at = r->size;
}

// The next `size` bytes where they lie, or NULL.
static inline const uint8_t *read_bytes(reader *r, size_t size) {
    if (size > reader_left(r)) {
        reader_fail(r, "it ends too soon");
        return NULL;
    }
    r->at += size;
    return r->bytes + r->at - size;
}

static inline uint32_t load_u32(const uint8_t *b) {
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

static inline uint8_t read_u8(reader *r) {
    const uint8_t *b = read_bytes(r, 1);
    return b ? b[0] : 0;
}

static inline uint16_t read_u16(reader *r) {
    const uint8_t *b = read_bytes(r, 2);
    return b ? (uint16_t)(b[0] | b[1] << 8) : 0;
}

static inline uint32_t read_u32(reader *r) {
    const uint8_t *b = read_bytes(r, 4);
    return b ? load_u32(b) : 0;
}

static inline uint64_t read_u64(reader *r) {
    uint64_t low = read_u32(r);
    return low | (uint64_t)read_u32(r) << 32;
}

// Into a struct that is made of `count` floats or integers of 32 bits.
static ALWAYS_INLINE void read_words(reader *r, void *words, size_t count) {
    const uint8_t *b = read_bytes(r, 4 * count);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = b ? load_u32(b + 4 * i) : 0;
        memcpy((char *)words + 4 * i, &bits, sizeof bits);
    }
}

static inline float read_f32(reader *r) {
    float value;
    read_words(r, &value, 1);
    return value;
}

static inline double read_f64(reader *r) {
    uint64_t bits = read_u64(r);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline vec3 read_vec3(reader *r) {
    vec3 v;
    read_words(r, &v, 3);
    return v;
}

static_assert(sizeof(frame) == 28, "an origin, then w, x, y and z, as stored");

static inline frame read_frame(reader *r) {
    frame f;
    read_words(r, &f, 7);
    return f;
}

// Skips to a multiple of 4 from the start.
static inline void read_align(reader *r) {
    read_bytes(r, (4 - r->at % 4) % 4);
}

// Passes a count only if that many items can still be there, which bounds every allocation.
static inline uint32_t reader_fits(reader *r, uint32_t count, size_t smallest_item) {
    if ((uint64_t)count * smallest_item <= reader_left(r))
        return count;
    reader_fail(r, "a count is larger than the bytes that are left");
    return 0;
}
