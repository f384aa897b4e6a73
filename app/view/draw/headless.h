// An OpenGL 3.3 context that needs no display.
#pragma once

#include "common/common.h"

typedef struct {
    void *display, *context;
} headless;

// Makes it current. It must be closed even if this fails.
acd_status headless_open(headless *h, acd_error *error);
void headless_close(headless *h);
