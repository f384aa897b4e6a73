// Counts the library's allocations, and refuses some. Starting a thread counts as one, and so does
// each piece of an arena, since any of them may be the one that needs a new chunk.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Counts from 0 again. Refuses the allocation `first`, and with `for_good` all that follow.
void refuse_allocation(long first, bool for_good);
// Returns whether any was refused.
bool stop_refusing(void);
// Blocks of the heap that have not been freed.
long blocks_in_use(void);

// Between these two, the first and the last allocation by each chain of callers are noted.
void begin_census(void);
typedef struct {
    long allocations;
    size_t count;
    const long *chosen; // Rising. They last until the next census.
} census;
census end_census(void);
