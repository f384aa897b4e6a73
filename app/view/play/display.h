// A window on the desktop, with an OpenGL 3.3 context.
#pragma once

#include "common/common.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
} display;

// Makes the context current. It must be closed even if this fails.
acd_status display_open(display *d, int width, int height, acd_error *error);
void display_close(display *d);
