#include "os/thread.h"

enum {
    STACK_SIZE = 8 << 20 // What Linux gives unasked. Windows would take the host program's.
};

bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    int problem = pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return problem == 0;
}
