#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The address sanitizer is told where each piece ends, or it would see only whole chunks.
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define GAP 1
#endif
#endif
#ifndef GAP
#define GAP 0
#define ASAN_POISON_MEMORY_REGION(start, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(start, size) (void)0
#endif

enum {
    ALIGNMENT = 16,
    SMALLEST_CHUNK = 4096,
    LARGEST_SPARE = 256 * 1024,
};

struct arena_chunk {
    struct arena_chunk *older;
    size_t capacity;
    _Alignas(ALIGNMENT) unsigned char bytes[];
};

// Chunks grow with the arena, so that little is wasted whether it stays small or not.
static bool add_chunk(arena *memory, size_t needed) {
    size_t spare = memory->bytes / 4 + SMALLEST_CHUNK;
    size_t capacity = needed + (spare < LARGEST_SPARE ? spare : LARGEST_SPARE);
    struct arena_chunk *chunk = malloc(sizeof *chunk + capacity);
    if (!chunk)
        return false;
    chunk->older = memory->newest;
    chunk->capacity = capacity;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, capacity);
    memory->newest = chunk;
    memory->used = 0;
    memory->bytes += capacity;
    return true;
}

void *arena_alloc(arena *memory, size_t count, size_t size) {
    size_t needed;
    if (__builtin_mul_overflow(count, size, &needed) || needed > SIZE_MAX / 2) {
        memory->failed = true;
        return NULL;
    }
    needed = (needed + GAP + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    bool fits = memory->newest && memory->used + needed <= memory->newest->capacity;
    if (!fits && !add_chunk(memory, needed)) {
        memory->failed = true;
        return NULL;
    }
    void *piece = memory->newest->bytes + memory->used;
    memory->used += needed;
    ASAN_UNPOISON_MEMORY_REGION(piece, count * size);
    if (!GAP && needed == ALIGNMENT) // Most pieces, which are not worth a call.
        return memset(piece, 0, ALIGNMENT);
    return memset(piece, 0, GAP ? count * size : needed);
}

void *arena_copy(arena *memory, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc(memory, count, size);
    if (copy && count > 0)
        memcpy(copy, items, count * size);
    return copy;
}

char *arena_text(arena *memory, const char *text, size_t length) {
    char *copy = arena_alloc(memory, length + 1, 1);
    if (copy && length > 0)
        memcpy(copy, text, length);
    return copy;
}

static void free_chunks(struct arena_chunk *chunk) {
    while (chunk) {
        struct arena_chunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_reset(arena *memory) {
    struct arena_chunk *kept = memory->newest;
    *memory = (arena){.newest = kept};
    if (!kept)
        return;
    free_chunks(kept->older);
    kept->older = NULL;
    ASAN_POISON_MEMORY_REGION(kept->bytes, kept->capacity);
    memory->bytes = kept->capacity;
}

void arena_free(arena *memory) {
    free_chunks(memory->newest);
    *memory = (arena){0};
}
