// The last few things that the user was told, which fade with age. {0} is empty.
#pragma once

#include "hud/overlay.h"

enum {
    NOTICE_COUNT = 8,
    NOTICE_TEXT = 400,
};

typedef struct {
    char text[NOTICE_TEXT];
    double seconds_left;
} notice_line;

typedef struct {
    notice_line lines[NOTICE_COUNT]; // The newest is last.
} notices;

// It is also printed.
void notices_add(notices *out, const char *format, ...) PRINTF_LIKE(2);
void notices_age(notices *all, double dt);
// Upwards from `bottom`.
void notices_draw(const notices *all, overlay *o, float bottom, bool with_old_ones);
