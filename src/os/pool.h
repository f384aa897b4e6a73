// A few threads that run one job at a time, together with the thread that asks.
#pragma once

#include <stdint.h>

typedef struct pool pool;
typedef void pool_work_fn(void *job, uint32_t index);

// `size` counts the caller. NULL when memory or threads run out.
pool *pool_create(uint32_t size);
void pool_free(pool *threads);
// Calls `work` once for each index below the size, 0 on this thread, and waits for them all.
void pool_run(pool *threads, pool_work_fn *work, void *job);
