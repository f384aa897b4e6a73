// A priority queue of numbers, the lowest rank first. {0} is an empty one; free(items) ends it.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct {
    float rank;
    uint32_t value;
} queued;

typedef ARRAY(queued) queue;

// False when memory runs out.
static inline bool queue_push(queue *q, float rank, uint32_t value) {
    if (!ARRAY_RESERVE(*q, q->count + 1))
        return false;
    size_t at = q->count++;
    for (; at > 0 && rank < q->items[(at - 1) / 2].rank; at = (at - 1) / 2)
        q->items[at] = q->items[(at - 1) / 2];
    q->items[at] = (queued){rank, value};
    return true;
}

static inline queued queue_pop(queue *q) {
    queued first = q->items[0], last = q->items[--q->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < q->count; at = child) {
        child += child + 1 < q->count && q->items[child + 1].rank < q->items[child].rank;
        if (!(q->items[child].rank < last.rank))
            break;
        q->items[at] = q->items[child];
    }
    q->items[at] = last;
    return first;
}
