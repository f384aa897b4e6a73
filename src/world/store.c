#include "world/store.h"

#include <assert.h>
#include <stdlib.h>

typedef enum {
    BLOCK_WANTED,
    BLOCK_LOADING,
    BLOCK_READY,
} block_stage;

struct stored_block {
    block block; // First, so that a pinned block leads back here.
    uint32_t id;
    block_stage stage;
    uint32_t pins;
    stored_block *earlier, *later; // In `wanted` or `idle`.
};

static void queue_append(block_queue *queue, stored_block *entry) {
    entry->earlier = queue->last;
    entry->later = NULL;
    if (queue->last)
        queue->last->later = entry;
    else
        queue->first = entry;
    queue->last = entry;
}

static void queue_remove(block_queue *queue, stored_block *entry) {
    if (entry->earlier)
        entry->earlier->later = entry->later;
    else
        queue->first = entry->later;
    if (entry->later)
        entry->later->earlier = entry->earlier;
    else
        queue->last = entry->earlier;
}

static size_t bytes_of(const stored_block *entry) {
    return sizeof *entry + entry->block.memory.bytes;
}

static void discard(block_store *store, stored_block *entry) {
    idmap_remove(&store->blocks, entry->id);
    arena_free(&entry->block.memory);
    free(entry);
}

static void take_from_idle(block_store *store, stored_block *entry) {
    assert(entry->stage == BLOCK_READY && entry->pins == 0);
    queue_remove(&store->idle, entry);
    store->idle_bytes -= bytes_of(entry);
}

// The newest stays even if it is over budget alone, since it is about to be asked for.
static void set_idle(block_store *store, stored_block *entry) {
    queue_append(&store->idle, entry);
    store->idle_bytes += bytes_of(entry);
    while (store->idle_bytes > store->budget && store->idle.first != entry) {
        stored_block *oldest = store->idle.first;
        take_from_idle(store, oldest);
        store->bytes -= bytes_of(oldest);
        discard(store, oldest);
    }
}

static stored_block *add_wanted(block_store *store, uint32_t id) {
    stored_block *entry = calloc(1, sizeof *entry);
    if (!entry || !idmap_put(&store->blocks, id, entry)) {
        free(entry);
        return NULL;
    }
    entry->id = id;
    queue_append(&store->wanted, entry);
    return entry;
}

// Lets go of the lock meanwhile. On failure the entry is gone.
static bool load(block_store *store, stored_block *entry) {
    assert(entry->stage == BLOCK_WANTED);
    queue_remove(&store->wanted, entry);
    entry->stage = BLOCK_LOADING;
    pthread_mutex_unlock(&store->lock);
    acd_status status = block_build(store->assets, store->region, entry->id, &entry->block);
    pthread_mutex_lock(&store->lock);
    pthread_cond_broadcast(&store->changed);
    if (status != ACD_OK) {
        discard(store, entry);
        return false;
    }
    entry->stage = BLOCK_READY;
    store->bytes += bytes_of(entry);
    store->loads++;
    return true;
}

// Lets go of the lock meanwhile.
static void do_job(block_store *store) {
    asset_job job = store->jobs[store->jobs_done % MOST_ASSET_JOBS];
    pthread_mutex_unlock(&store->lock);
    job.load(store->assets, job.setup, job.motion_table);
    pthread_mutex_lock(&store->lock);
    store->jobs_done++;
}

static void *run_loader(void *argument) {
    block_store *store = argument;
    pthread_mutex_lock(&store->lock);
    while (!store->stopping) {
        stored_block *next = store->wanted.last; // A teleport overtakes what was asked before.
        if (store->jobs_done < store->jobs_given)
            do_job(store);
        else if (!next)
            pthread_cond_wait(&store->changed, &store->lock);
        else if (load(store, next))
            set_idle(store, next);
    }
    pthread_mutex_unlock(&store->lock);
    return NULL;
}

void store_init(block_store *store, assets *models, const dat_region *region, size_t budget,
                bool background) {
    *store = (block_store){.assets = models, .region = region, .budget = budget};
    pthread_mutex_init(&store->lock, NULL);
    pthread_cond_init(&store->changed, NULL);
    store->has_loader = background && thread_start(&store->loader, run_loader, store);
}

void store_free(block_store *store) {
    if (store->has_loader) {
        pthread_mutex_lock(&store->lock);
        store->stopping = true;
        pthread_cond_broadcast(&store->changed);
        pthread_mutex_unlock(&store->lock);
        pthread_join(store->loader, NULL);
    }
    for (size_t i = 0; i < store->blocks.capacity; i++) {
        stored_block *entry = store->blocks.slots[i].value;
        if (entry)
            arena_free(&entry->block.memory);
        free(entry);
    }
    idmap_free(&store->blocks);
    pthread_cond_destroy(&store->changed);
    pthread_mutex_destroy(&store->lock);
}

const block *store_pin(block_store *store, uint32_t id) {
    pthread_mutex_lock(&store->lock);
    stored_block *entry = idmap_get(&store->blocks, id);
    if (!entry || entry->stage != BLOCK_READY)
        store->waits++;
    // Another thread has begun it. If that fails the entry goes, so it is looked up anew.
    while (entry && entry->stage == BLOCK_LOADING) {
        pthread_cond_wait(&store->changed, &store->lock);
        entry = idmap_get(&store->blocks, id);
    }
    // Nobody has begun it: this thread loads it, rather than wait its turn.
    if (!entry)
        entry = add_wanted(store, id);
    if (entry && entry->stage == BLOCK_WANTED)
        entry = load(store, entry) ? entry : NULL;
    else if (entry && entry->pins == 0)
        take_from_idle(store, entry);
    if (entry)
        entry->pins++;
    pthread_mutex_unlock(&store->lock);
    return entry ? &entry->block : NULL;
}

void store_unpin(block_store *store, const block *pinned) {
    if (!pinned)
        return;
    stored_block *entry = (stored_block *)pinned;
    pthread_mutex_lock(&store->lock);
    assert(entry->pins > 0);
    entry->pins--;
    if (entry->pins == 0)
        set_idle(store, entry);
    pthread_mutex_unlock(&store->lock);
}

static void want_one(block_store *store, uint32_t id) {
    stored_block *entry = idmap_get(&store->blocks, id);
    if (!entry) {
        add_wanted(store, id);
    } else if (entry->stage == BLOCK_WANTED) {
        queue_remove(&store->wanted, entry);
        queue_append(&store->wanted, entry);
    } else if (entry->stage == BLOCK_READY && entry->pins == 0) {
        take_from_idle(store, entry);
        set_idle(store, entry);
    }
}

void store_want(block_store *store, uint32_t id, int radius) {
    if (!store->has_loader)
        return;
    pthread_mutex_lock(&store->lock);
    // From the outermost ring inwards, since the last to be wanted is loaded first.
    for (int ring = radius; ring >= 0; ring--)
        for (int dx = -ring; dx <= ring; dx++)
            for (int dy = -ring; dy <= ring; dy += abs(dx) == ring ? 1 : 2 * ring)
                if (block_on_map(block_x(id) + dx, block_y(id) + dy))
                    want_one(store, block_at(block_x(id) + dx, block_y(id) + dy));
    pthread_cond_broadcast(&store->changed);
    pthread_mutex_unlock(&store->lock);
}

bool store_is_busy(block_store *store, uint32_t id, int radius) {
    bool busy = false;
    pthread_mutex_lock(&store->lock);
    for (int x = block_x(id) - radius; x <= block_x(id) + radius; x++)
        for (int y = block_y(id) - radius; y <= block_y(id) + radius; y++) {
            const stored_block *entry =
                block_on_map(x, y) ? idmap_get(&store->blocks, block_at(x, y)) : NULL;
            busy |= entry && entry->stage != BLOCK_READY;
        }
    pthread_mutex_unlock(&store->lock);
    return busy;
}

uint64_t store_give_job(block_store *store, asset_job job) {
    uint64_t number = 0;
    pthread_mutex_lock(&store->lock);
    if (store->has_loader && store->jobs_given - store->jobs_done < MOST_ASSET_JOBS) {
        store->jobs[store->jobs_given % MOST_ASSET_JOBS] = job;
        number = ++store->jobs_given;
        pthread_cond_broadcast(&store->changed);
    }
    pthread_mutex_unlock(&store->lock);
    return number;
}

uint64_t store_jobs_done(block_store *store) {
    pthread_mutex_lock(&store->lock);
    uint64_t done = store->jobs_done;
    pthread_mutex_unlock(&store->lock);
    return done;
}
