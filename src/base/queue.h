// A priority queue of numbers, the lowest rank first. {0} is an empty one; free(items) ends it.
#pragma once

#include "base/array.h"

#include <assert.h>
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
    // It rises from the last place, past each parent of a higher rank.
    size_t at = q->count++;
    for (; at > 0 && rank < q->items[(at - 1) / 2].rank; at = (at - 1) / 2)
        q->items[at] = q->items[(at - 1) / 2];
    q->items[at] = (queued){rank, value};
    return true;
}

static inline queued queue_pop(queue *q) {
    assert(q->count > 0);
    queued first = q->items[0], last = q->items[--q->count];
    // The last one sinks from the top, past the lower of each two children.
    size_t at = 0;
    for (size_t child = 1; child < q->count; at = child, child = 2 * at + 1) {
        if (child + 1 < q->count && q->items[child + 1].rank < q->items[child].rank)
            child++;
        if (!(q->items[child].rank < last.rank))
            break;
        q->items[at] = q->items[child];
    }
    q->items[at] = last;
    return first;
}
