// Work that a frame must not wait for, on a thread of its own. {0} is idle.
#pragma once

#include "os/thread.h"

#include <stdatomic.h>

typedef void job_fn(void *user);

// From its start until it is taken, what `user` points to is the thread's.
typedef struct {
    bool is_started, has_thread;
    atomic_bool is_done;
    pthread_t worker;
    job_fn *work;
    void *user;
} thread_job;

// If there is no thread to be had, the work is done at once.
void job_start(thread_job *j, job_fn *work, void *user);
// True once, when the work is done.
bool job_take(thread_job *j);
// Until the work is done, if any was started. It is still to be taken.
void job_wait(thread_job *j);

static inline bool job_is_working(const thread_job *j) {
    return j->is_started && !atomic_load(&j->is_done);
}
