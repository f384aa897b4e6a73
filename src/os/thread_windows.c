#include "os/thread.h"

#ifdef _WIN32

#include <process.h>
#include <windows.h>

enum {
    STACK_SIZE = 8 << 20 // As on Linux. It is only reserved.
};

_Static_assert(sizeof(mutex) == sizeof(SRWLOCK) && sizeof(condition) == sizeof(CONDITION_VARIABLE),
               "thread.h must leave room for the system's types");

void mutex_init(mutex *lock) {
    InitializeSRWLock((SRWLOCK *)lock);
}

void mutex_destroy(mutex *lock) {
    (void)lock;
}

void mutex_lock(mutex *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void mutex_unlock(mutex *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void condition_init(condition *signal) {
    InitializeConditionVariable((CONDITION_VARIABLE *)signal);
}

void condition_destroy(condition *signal) {
    (void)signal;
}

void condition_wait(condition *signal, mutex *lock) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)signal, (SRWLOCK *)lock, INFINITE, 0);
}

void condition_wake_all(condition *signal) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)signal);
}

static unsigned __stdcall run_thread(void *argument) {
    thread *worker = argument;
    worker->run(worker->argument);
    return 0;
}

bool thread_start(thread *worker, void (*run)(void *argument), void *argument) {
    worker->run = run;
    worker->argument = argument;
    worker->handle = (HANDLE)_beginthreadex(NULL, STACK_SIZE, run_thread, worker,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return worker->handle;
}

void thread_join(thread *worker) {
    WaitForSingleObject(worker->handle, INFINITE);
    CloseHandle(worker->handle);
}

#endif
