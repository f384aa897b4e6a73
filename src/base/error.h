// Reporting a failure to the caller.
#pragma once

#include <acdream/base.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Each of these accepts a NULL `error`, and returns the status so that it can be passed up.
acd_status error_set(acd_error *error, acd_status status, const char *format, ...) PRINTF_LIKE(3);
acd_status error_no_memory(acd_error *error);
// Puts the place in front of a message that a lower layer wrote.
acd_status error_prefix(acd_error *error, acd_status status, const char *format, ...)
    PRINTF_LIKE(3);

// Keeps the message, under another status.
static inline acd_status error_retype(acd_error *error, acd_status status) {
    if (error)
        error->status = status;
    return status;
}
