// An OpenGL 3.3 context: in a window on the desktop, or with no display at all.
#pragma once

#include "common/common.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    void *egl_display, *egl_context; // In place of those two, if it is headless.
} display;

// Each makes the context current. It must be closed even if this fails.
acd_status display_open(display *d, int width, int height, acd_error *error);
acd_status display_open_headless(display *d, acd_error *error);
void display_close(display *d);
