#include "os/thread.h"

#ifndef _WIN32

void mutex_init(mutex *lock) {
    pthread_mutex_init(lock, NULL);
}

void mutex_destroy(mutex *lock) {
    pthread_mutex_destroy(lock);
}

void mutex_lock(mutex *lock) {
    pthread_mutex_lock(lock);
}

void mutex_unlock(mutex *lock) {
    pthread_mutex_unlock(lock);
}

void condition_init(condition *signal) {
    pthread_cond_init(signal, NULL);
}

void condition_destroy(condition *signal) {
    pthread_cond_destroy(signal);
}

void condition_wait(condition *signal, mutex *lock) {
    pthread_cond_wait(signal, lock);
}

void condition_wake_all(condition *signal) {
    pthread_cond_broadcast(signal);
}

static void *run_thread(void *argument) {
    thread *worker = argument;
    worker->run(worker->argument);
    return NULL;
}

bool thread_start(thread *worker, void (*run)(void *argument), void *argument) {
    worker->run = run;
    worker->argument = argument;
    return pthread_create(&worker->handle, NULL, run_thread, worker) == 0;
}

void thread_join(thread *worker) {
    pthread_join(worker->handle, NULL);
}

#endif
