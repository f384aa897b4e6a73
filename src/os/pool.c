#include "os/pool.h"

#include "os/thread.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

// Waking a sleeping thread takes tens of microseconds, so one first watches for about that long.
enum {
    LOOKS_BEFORE_SLEEP = 100000
};

typedef struct {
    pool *owner;
    uint32_t index;
    pthread_t thread;
} member;

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pool_work_fn *work; // NULL ends the threads.
    void *job;
    atomic_uint begun, finished; // Jobs, and members' shares of them. Both wrap round.
    uint32_t member_count;
    member members[];
};

static void await_count(pool *threads, const atomic_uint *counter, unsigned wanted) {
    for (int i = 0; i < LOOKS_BEFORE_SLEEP; i++)
        if (atomic_load(counter) == wanted)
            return;
    pthread_mutex_lock(&threads->lock);
    while (atomic_load(counter) != wanted)
        pthread_cond_wait(&threads->changed, &threads->lock);
    pthread_mutex_unlock(&threads->lock);
}

static unsigned count_one(pool *threads, atomic_uint *counter) {
    pthread_mutex_lock(&threads->lock);
    unsigned count = ++*counter;
    pthread_cond_broadcast(&threads->changed);
    pthread_mutex_unlock(&threads->lock);
    return count;
}

static void *run_member(void *argument) {
    const member *self = argument;
    pool *threads = self->owner;
    for (unsigned next = 1;; next++) {
        await_count(threads, &threads->begun, next);
        if (!threads->work)
            break;
        threads->work(threads->job, self->index);
        count_one(threads, &threads->finished);
    }
    return NULL;
}

pool *pool_create(uint32_t size) {
    pool *threads = calloc(1, sizeof *threads + size * sizeof(member));
    if (!threads)
        return NULL;
    pthread_mutex_init(&threads->lock, NULL);
    pthread_cond_init(&threads->changed, NULL);
    for (uint32_t index = 1; index < size; index++) {
        member *added = &threads->members[index - 1];
        *added = (member){.owner = threads, .index = index};
        if (!thread_start(&added->thread, run_member, added)) {
            pool_free(threads);
            return NULL;
        }
        threads->member_count++;
    }
    return threads;
}

void pool_free(pool *threads) {
    if (!threads)
        return;
    threads->work = NULL;
    count_one(threads, &threads->begun);
    for (uint32_t i = 0; i < threads->member_count; i++)
        pthread_join(threads->members[i].thread, NULL);
    pthread_cond_destroy(&threads->changed);
    pthread_mutex_destroy(&threads->lock);
    free(threads);
}

void pool_run(pool *threads, pool_work_fn *work, void *job) {
    assert(work);
    threads->work = work;
    threads->job = job;
    unsigned jobs = count_one(threads, &threads->begun);
    work(job, 0);
    await_count(threads, &threads->finished, jobs * threads->member_count);
}
