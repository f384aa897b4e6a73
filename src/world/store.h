// The landblocks that are in memory: loaded on demand or ahead of time, pinned while in use, and
// dropped, longest unused first, when over budget. Any thread may call these.
#pragma once

#include "world/block.h"

typedef struct stored_block stored_block;

typedef struct {
    stored_block *first, *last;
} block_queue;

// Assets that the loading thread is to make. Which they are is known to a higher layer.
typedef struct {
    void (*load)(assets *store, uint32_t setup, uint32_t motion_table);
    uint32_t setup, motion_table;
} asset_job;

enum {
    MOST_ASSET_JOBS = 1024
};

typedef struct {
    assets *assets;
    const dat_region *region;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    idmap blocks;
    block_queue wanted; // Waiting for the loading thread, which takes the last.
    block_queue idle;   // Loaded and unpinned, the longest unused first.
    size_t bytes, idle_bytes, budget;
    uint64_t loads, waits;
    asset_job jobs[MOST_ASSET_JOBS]; // A ring.
    uint64_t jobs_given, jobs_done;
    bool has_loader, stopping;
    pthread_t loader;
} block_store;

// Where no thread can be started, landblocks load on demand as they would without one.
void store_init(block_store *store, assets *models, const dat_region *region, size_t budget,
                bool background);
void store_free(block_store *store);

// Loads or waits as needed. NULL when memory runs out. An absent landblock is an empty one.
const block *store_pin(block_store *store, uint32_t id);
// Accepts NULL.
void store_unpin(block_store *store, const block *pinned);

// Asks the loading thread, if there is one, for the landblocks within `radius` of `id`'s.
void store_want(block_store *store, uint32_t id, int radius);
// Whether any of those is still on its way.
bool store_is_busy(block_store *store, uint32_t id, int radius);

// Hands a job to the loading thread. Returns its number, or 0 if there is no thread or no room.
uint64_t store_give_job(block_store *store, asset_job job);
// The jobs up to this number are done.
uint64_t store_jobs_done(block_store *store);
