#include "transport/assembler.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    uint32_t count, missing, queue;
    size_t size;
    uint8_t bytes[]; // The data, then a byte for each fragment that says whether it has come.
} partial;

static size_t room_for(uint32_t fragments) {
    return sizeof(partial) + (size_t)fragments * (FRAGMENT_DATA + 1);
}

static void forget(assembler *a, uint32_t number, partial *message) {
    assert(a->bytes >= room_for(message->count));
    a->bytes -= room_for(message->count);
    idmap_remove(&a->waiting, number);
    free(message);
}

static void deliver_ready(assembler *a, assembled_fn *deliver, void *user) {
    for (;; a->next++) {
        partial *p = idmap_get(&a->waiting, a->next);
        if (!p || p->missing > 0)
            return;
        deliver(user, &(assembled){a->next, p->queue, p->bytes, p->size});
        forget(a, a->next, p);
    }
}

static partial *begin(assembler *a, const fragment *f) {
    size_t room = room_for(f->count);
    if (a->bytes + room > ASSEMBLER_MOST_BYTES)
        return NULL;
    partial *message = calloc(1, room);
    if (!message || !idmap_put(&a->waiting, f->message, message)) {
        free(message);
        a->out_of_memory = true;
        return NULL;
    }
    a->bytes += room;
    message->count = message->missing = f->count;
    message->queue = f->queue;
    return message;
}

static void fill(partial *message, const fragment *f) {
    if (f->count != message->count)
        return;
    uint8_t *has_come = &message->bytes[(size_t)f->count * FRAGMENT_DATA + f->index];
    if (*has_come)
        return;
    *has_come = true;
    message->missing--;
    size_t at = (size_t)f->index * FRAGMENT_DATA;
    memcpy(message->bytes + at, f->data, f->size);
    if (f->index == f->count - 1)
        message->size = at + f->size;
}

bool assembler_add(assembler *a, const fragment *f, assembled_fn *deliver, void *user) {
    if (f->message < a->next)
        return true;
    partial *message = idmap_get(&a->waiting, f->message);
    if (!message && f->message == a->next && f->count == 1) {
        // The usual case, whole and in its turn, needs no copy.
        a->next++;
        deliver(user, &(assembled){f->message, f->queue, f->data, f->size});
    } else {
        message = message ? message : begin(a, f);
        if (!message)
            return false;
        fill(message, f);
    }
    deliver_ready(a, deliver, user);
    return true;
}

uint32_t assembler_skip(assembler *a, assembled_fn *deliver, void *user) {
    if (a->waiting.count == 0)
        return 0;
    uint32_t first = UINT32_MAX;
    for (size_t i = 0; i < a->waiting.capacity; i++)
        if (a->waiting.slots[i].value && a->waiting.slots[i].id < first)
            first = a->waiting.slots[i].id;
    partial *message = idmap_get(&a->waiting, first);
    // The first that waits is either behind a gap or has one itself.
    if (message->missing > 0)
        forget(a, first++, message);
    uint32_t skipped = first - a->next;
    a->next = first;
    deliver_ready(a, deliver, user);
    return skipped;
}

void assembler_free(assembler *a) {
    idmap_free_with_values(&a->waiting);
    *a = (assembler){0};
}
