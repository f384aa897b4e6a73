#include "transport/isaac.h"

#include <string.h>

// A negative count shifts to the right.
static uint32_t shifted(uint32_t word, int count) {
    return count > 0 ? word << count : word >> -count;
}

static void mix(uint32_t s[8]) {
    static const int shifts[8] = {11, -2, 8, -16, 10, -4, 8, -9};
    for (int i = 0; i < 8; i++) {
        s[i] ^= shifted(s[(i + 1) % 8], shifts[i]);
        s[(i + 3) % 8] += s[i];
        s[(i + 1) % 8] += s[(i + 2) % 8];
    }
}

void isaac_seed(isaac *stream, uint32_t seed) {
    *stream = (isaac){.a = seed, .b = seed, .c = seed};
    uint32_t s[8];
    for (int k = 0; k < 8; k++)
        s[k] = 0x9E3779B9;
    for (int round = 0; round < 4; round++)
        mix(s);
    // Two passes. The first adds zeros.
    for (int j = 0; j < 2 * ISAAC_BATCH; j += 8) {
        uint32_t *words = &stream->memory[j % ISAAC_BATCH];
        for (int k = 0; k < 8; k++)
            s[k] += words[k];
        mix(s);
        memcpy(words, s, sizeof s);
    }
}

static void refill(isaac *stream) {
    static const int shifts[4] = {13, -6, 2, -16};
    uint32_t *m = stream->memory;
    stream->c++;
    stream->b += stream->c;
    for (int i = 0; i < ISAAC_BATCH; i++) {
        uint32_t x = m[i];
        stream->a ^= shifted(stream->a, shifts[i % 4]);
        stream->a += m[(i + ISAAC_BATCH / 2) % ISAAC_BATCH];
        m[i] = m[(x >> 2) % ISAAC_BATCH] + stream->a + stream->b;
        stream->b = m[(m[i] >> 10) % ISAAC_BATCH] + x;
        stream->results[i] = stream->b;
    }
    stream->unread = ISAAC_BATCH;
}

uint32_t isaac_next(isaac *stream) {
    if (stream->unread == 0)
        refill(stream);
    return stream->results[--stream->unread];
}
