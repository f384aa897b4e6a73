// The stream of keys that packets mix into their checksums: Bob Jenkins's ISAAC, seeded through
// its accumulators, with each batch read backwards.
#pragma once

#include <stdint.h>

enum {
    ISAAC_BATCH = 256
};

typedef struct {
    uint32_t memory[ISAAC_BATCH], results[ISAAC_BATCH];
    uint32_t a, b, c;
    uint32_t unread;
} isaac;

void isaac_seed(isaac *stream, uint32_t seed);
uint32_t isaac_next(isaac *stream);
