// The codes of WeenieError and UseDone, in words.
#pragma once

#include <stdint.h>

enum {
    RESULT_TOO_BUSY = 0x1D,
    RESULT_TELEPORTED = 0x3C,
    RESULT_FIZZLED = 0x402,
    RESULT_MOVED_TOO_FAR = 0x498,
    RESULT_TELEPORTED_TOO_RECENTLY = 0x4A7,
    RESULT_NOT_LOCKED = 0x4AF,
    RESULT_TAKES_NO_KEY = 0x4B0,
    RESULT_ALREADY_OPEN = 0x4B1,
    RESULT_WRONG_KEY = 0x4B2,
};

// What a code means for a use or a recall that is under way.
typedef enum {
    RESULT_IS_NEWS,    // Nothing.
    RESULT_IS_ROUTINE, // Nothing, and it is not worth showing.
    RESULT_IS_PASSING, // It has failed, but may work later.
    RESULT_IS_REFUSAL,
} result_kind;

typedef struct {
    uint32_t code;
    result_kind kind;
    const char *text; // NULL if it is routine, or not known.
} result_meaning;

result_meaning result_meaning_of(uint32_t code);
