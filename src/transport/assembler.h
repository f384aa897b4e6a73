// Fragments back into messages, which come out in the order of their numbers.
#pragma once

#include "base/idmap.h"
#include "transport/packet.h"

enum {
    ASSEMBLER_MOST_BYTES = 1 << 20 // For all the messages that are incomplete or early.
};

typedef struct {
    uint32_t number, queue;
    const uint8_t *bytes;
    size_t size;
} assembled;

typedef void assembled_fn(void *user, const assembled *whole);

// {0} with `next` set is an empty one.
typedef struct {
    uint32_t next;
    idmap waiting;
    size_t bytes;
    bool out_of_memory; // Set for good.
} assembler;

// Delivers every message that this makes ready. Repeats, and fragments that contradict their
// fellows, are dropped. False if there is no room for it.
bool assembler_add(assembler *a, const fragment *f, assembled_fn *deliver, void *user);
// Gives up on the first gap, and delivers from there. Returns how many messages were lost.
uint32_t assembler_skip(assembler *a, assembled_fn *deliver, void *user);
void assembler_free(assembler *a);
