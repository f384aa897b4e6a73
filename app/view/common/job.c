#include "common/job.h"

#include <assert.h>

static void *run(void *argument) {
    thread_job *j = argument;
    j->work(j->user);
    atomic_store(&j->is_done, true);
    return NULL;
}

void job_start(thread_job *j, job_fn *work, void *user) {
    assert(!j->is_started);
    j->is_started = true;
    j->work = work;
    j->user = user;
    atomic_store(&j->is_done, false);
    j->has_thread = thread_start(&j->worker, run, j);
    if (!j->has_thread)
        run(j);
}

void job_wait(thread_job *j) {
    if (j->has_thread)
        pthread_join(j->worker, NULL);
    j->has_thread = false;
}

bool job_take(thread_job *j) {
    if (!j->is_started || job_is_working(j))
        return false;
    job_wait(j);
    j->is_started = false;
    return true;
}
