// Locks and threads: pthreads or Win32, since mingw lacks <threads.h>.
#pragma once

#include <stdbool.h>

#ifdef _WIN32
// Each is one pointer. <windows.h> is kept out, for its macros take names such as `near`.
typedef struct {
    void *state;
} mutex;
typedef struct {
    void *state;
} condition;
typedef void *thread_handle;
#else
#include <pthread.h>
typedef pthread_mutex_t mutex;
typedef pthread_cond_t condition;
typedef pthread_t thread_handle;
#endif

typedef struct {
    thread_handle handle;
    void (*run)(void *argument);
    void *argument;
} thread;

void mutex_init(mutex *lock);
void mutex_destroy(mutex *lock);
void mutex_lock(mutex *lock);
void mutex_unlock(mutex *lock);

void condition_init(condition *signal);
void condition_destroy(condition *signal);
void condition_wait(condition *signal, mutex *lock);
void condition_wake_all(condition *signal);

// `worker` must stay where it is until it is joined.
bool thread_start(thread *worker, void (*run)(void *argument), void *argument);
void thread_join(thread *worker);
