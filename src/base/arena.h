// Memory that is handed out piece by piece and freed all at once. {0} is an empty arena.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    struct arena_chunk *newest;
    size_t used;  // Of the newest chunk.
    size_t bytes; // Taken from the heap in all.
    bool failed;  // Set for good once an allocation has failed.
} arena;

// Zeroed, and aligned to 16. NULL only when memory runs out, even for a count of 0.
void *arena_alloc(arena *memory, size_t count, size_t size);
void *arena_copy(arena *memory, const void *items, size_t count, size_t size);
char *arena_text(arena *memory, const char *text, size_t length);
// Forgets every allocation but keeps the newest chunk, for use as scratch space in a loop.
void arena_reset(arena *memory);
void arena_free(arena *memory);

#define ARENA_NEW(memory, type, count) ((type *)arena_alloc((memory), (count), sizeof(type)))
