// Threads, locks and conditions are pthreads' on every system. Only starting a thread is ours.
#pragma once

#include <pthread.h>
#include <stdbool.h>

// As pthread_create, with a stack of the same size on every system. False if it cannot start.
bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);
