// The progress of long work, on standard error: a bar on a terminal, and a line now and then in a
// log.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *units; // Such as "files".
    size_t count;
    bool on_terminal;
    double began, last_shown; // The second is 0 at first.
} progress;

progress progress_begin(size_t count, const char *units);
void progress_show(progress *p, size_t done);
// Before anything else is printed.
void progress_hide(const progress *p);
