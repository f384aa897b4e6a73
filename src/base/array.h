// An array on the heap that grows. {0} is an empty one; free(items) ends it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be bracketed */          \
        size_t count, capacity;                                                                    \
    }

typedef ARRAY(uint32_t) id_list;

// `items` is the address of the pointer. False when memory runs out, with the array unchanged.
bool array_reserve(void *items, size_t *capacity, size_t needed, size_t item_size);

#define ARRAY_RESERVE(array, needed)                                                               \
    ((needed) <= (array).capacity ||                                                               \
     array_reserve(&(array).items, &(array).capacity, (needed), sizeof *(array).items))

#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array).count + 1) &&                                                    \
     ((array).items[(array).count++] = (__VA_ARGS__), true))
