#include "memory/refusal.h"

#include "base/arena.h"

#include <errno.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    CALLERS = 8,
    MOST_CHAINS = 1 << 14,
};

static atomic_long made, in_use, refused_from = -1;
static atomic_bool refuses_rest, has_refused;
static _Thread_local bool takes_census;
static struct {
    uint64_t hash;
    long first, last;
} chains[MOST_CHAINS];

static void note_chain(long number) {
    void *callers[CALLERS];
    uint64_t hash = 1;
    for (int i = backtrace(callers, CALLERS); i-- > 0;)
        hash = (hash ^ (uintptr_t)callers[i]) * 0x9E3779B97F4A7C15u;
    size_t slot = (hash >> 40) % MOST_CHAINS;
    while (chains[slot].hash && chains[slot].hash != hash)
        slot = (slot + 1) % MOST_CHAINS;
    if (!chains[slot].hash)
        chains[slot].first = number;
    chains[slot].hash = hash;
    chains[slot].last = number;
}

static bool is_granted(void) {
    long number = made++;
    if (takes_census)
        note_chain(number);
    if (refused_from < 0 || (refuses_rest ? number < refused_from : number != refused_from))
        return true;
    has_refused = true;
    errno = ENOMEM;
    return false;
}

static bool is_granted_in(arena *memory) {
    bool granted = is_granted();
    memory->failed |= !granted;
    return granted;
}

static void *counted(void *block) {
    in_use += block != NULL;
    return block;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
__typeof__(malloc) __real_malloc, __wrap_malloc;
__typeof__(calloc) __real_calloc, __wrap_calloc;
__typeof__(realloc) __real_realloc, __wrap_realloc;
__typeof__(free) __real_free, __wrap_free;
__typeof__(arena_alloc) __real_arena_alloc, __wrap_arena_alloc;
__typeof__(arena_copy) __real_arena_copy, __wrap_arena_copy;
__typeof__(arena_text) __real_arena_text, __wrap_arena_text;
__typeof__(pthread_create) __real_pthread_create, __wrap_pthread_create;

void *__wrap_malloc(size_t size) {
    return is_granted() ? counted(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return is_granted() ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *old, size_t size) {
    if (!is_granted())
        return NULL;
    return old ? __real_realloc(old, size) : counted(__real_realloc(NULL, size));
}

void __wrap_free(void *block) {
    in_use -= block != NULL;
    __real_free(block);
}

void *__wrap_arena_alloc(arena *memory, size_t count, size_t size) {
    return is_granted_in(memory) ? __real_arena_alloc(memory, count, size) : NULL;
}

void *__wrap_arena_copy(arena *memory, const void *items, size_t count, size_t size) {
    return is_granted_in(memory) ? __real_arena_copy(memory, items, count, size) : NULL;
}

char *__wrap_arena_text(arena *memory, const char *text, size_t length) {
    return is_granted_in(memory) ? __real_arena_text(memory, text, length) : NULL;
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) {
    return is_granted() ? __real_pthread_create(thread, attributes, run, argument) : EAGAIN;
}
// NOLINTEND(bugprone-reserved-identifier)

void refuse_allocation(long first, bool for_good) {
    made = 0;
    has_refused = false;
    refuses_rest = for_good;
    refused_from = first;
}

bool stop_refusing(void) {
    refused_from = -1;
    return has_refused;
}

long blocks_in_use(void) {
    return in_use;
}

void begin_census(void) {
    for (size_t i = 0; i < MOST_CHAINS; i++)
        chains[i].hash = 0;
    made = 0;
    takes_census = true;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

census end_census(void) {
    static long chosen[2 * MOST_CHAINS];
    size_t count = 0;
    takes_census = false;
    for (size_t i = 0; i < MOST_CHAINS; i++) {
        if (chains[i].hash)
            chosen[count++] = chains[i].first;
        if (chains[i].hash && chains[i].last != chains[i].first)
            chosen[count++] = chains[i].last;
    }
    qsort(chosen, count, sizeof *chosen, compare_numbers);
    return (census){made, count, chosen};
}
