#include "play/display.h"

// SDL falls back on drivers that show nothing, where a game would seem to hang.
static bool is_unseen(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return !SDL_getenv("SDL_VIDEODRIVER") &&
           (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
}

acd_status display_open(display *d, int width, int height, acd_error *error) {
    *d = (display){0};
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_unseen())
        return error_set(error, ACD_ERROR_IO,
                         "there is no display to open a window on; "
                         "--screenshot FILE.png draws a picture without one");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // The render target has its own.
    d->window =
        SDL_CreateWindow("acdream", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (d->window)
        d->context = SDL_GL_CreateContext(d->window);
    if (!d->context)
        return error_set(error, ACD_ERROR_IO,
                         "this display offers no OpenGL 3.3 (%s); with Mesa, "
                         "LIBGL_ALWAYS_SOFTWARE=1 draws without a graphics card",
                         SDL_GetError());
    SDL_SetWindowMinimumSize(d->window, 160, 90);
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput();
    return ACD_OK;
}

void display_close(display *d) {
    if (d->context)
        SDL_GL_DeleteContext(d->context);
    if (d->window)
        SDL_DestroyWindow(d->window);
    SDL_Quit();
}
