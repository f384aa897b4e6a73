#include "draw/display.h"

#if !defined(_WIN32) && !defined(__APPLE__)
#define HAS_EGL
#include <epoxy/egl.h>
#endif

// SDL falls back on drivers that show nothing, where a game would seem to hang.
static bool is_unseen(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return !SDL_getenv("SDL_VIDEODRIVER") &&
           (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
}

// The usual size does not, on a laptop's screen that is scaled by half as much again.
static bool fits_on_desktop(int width, int height) {
    SDL_Rect desktop;
    return SDL_GetDisplayUsableBounds(0, &desktop) != 0 ||
           (width <= desktop.w && height <= desktop.h);
}

static void open_window(display *d, int width, int height, uint32_t flags) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
#ifdef __APPLE__
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS,
                        SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG); // Its only kind.
#endif
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // The render target has its own.
    d->window = SDL_CreateWindow("acdream", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                 height, SDL_WINDOW_OPENGL | flags);
    if (d->window)
        d->context = SDL_GL_CreateContext(d->window);
}

acd_status display_open(display *d, int width, int height, acd_error *error) {
    *d = (display){0};
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // Or Windows would stretch the picture on a dense screen. By name, for SDL before 2.24.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_unseen())
        return error_set(error, ACD_ERROR_IO,
                         "there is no display to open a window on; "
                         "--screenshot FILE.png draws a picture without one");
    uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (!fits_on_desktop(width, height))
        flags |= SDL_WINDOW_MAXIMIZED;
    open_window(d, width, height, flags);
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

#ifndef HAS_EGL
// Windows and macOS always have a desktop to hide a window on.
acd_status display_open_headless(display *d, acd_error *error) {
    *d = (display){0};
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        open_window(d, 1, 1, SDL_WINDOW_HIDDEN);
    if (!d->context)
        return error_set(error, ACD_ERROR_IO, "no OpenGL 3.3 is available: %s", SDL_GetError());
    return ACD_OK;
}
#else
static bool start_on(display *d, EGLenum platform, void *device) {
    static const EGLint wanted[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 3},
        {EGL_CONTEXT_MINOR_VERSION, 3},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {EGL_NONE}};
    d->egl_display = eglGetPlatformDisplayEXT(platform, device, NULL);
    if (!d->egl_display || !eglInitialize(d->egl_display, NULL, NULL) ||
        !eglBindAPI(EGL_OPENGL_API))
        return false;
    d->egl_context =
        eglCreateContext(d->egl_display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, (const EGLint *)wanted);
    if (d->egl_context &&
        eglMakeCurrent(d->egl_display, EGL_NO_SURFACE, EGL_NO_SURFACE, d->egl_context))
        return true;
    display_close(d);
    return false;
}

static bool offers(const char *extension) {
    return epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
}

acd_status display_open_headless(display *d, acd_error *error) {
    *d = (display){0};
    if (offers("EGL_MESA_platform_surfaceless") && start_on(d, EGL_PLATFORM_SURFACELESS_MESA, NULL))
        return ACD_OK;
    EGLDeviceEXT devices[8];
    EGLint count = 0;
    if (offers("EGL_EXT_platform_device"))
        eglQueryDevicesEXT(COUNT_OF(devices), devices, &count);
    for (EGLint i = 0; i < count; i++)
        if (start_on(d, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return ACD_OK;
    return error_set(error, ACD_ERROR_IO,
                     "no OpenGL 3.3 is available through EGL; Mesa's software driver will do "
                     "(the packages libegl-mesa0 and libgl1-mesa-dri)");
}

#endif

void display_close(display *d) {
#ifdef HAS_EGL
    // EGL's display is the process's, and stays: Mesa leaks when it is unloaded.
    if (d->egl_context) {
        eglMakeCurrent(d->egl_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(d->egl_display, d->egl_context);
    }
#endif
    if (d->context)
        SDL_GL_DeleteContext(d->context);
    if (d->window)
        SDL_DestroyWindow(d->window);
    SDL_Quit();
    *d = (display){0};
}
