#include "draw/headless.h"

#ifdef _WIN32
#include <SDL.h>

// Windows has no EGL, and always has a desktop to hide a window on.
acd_status headless_open(headless *h, acd_error *error) {
    *h = (headless){0};
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        h->display = SDL_CreateWindow("acdream", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    }
    if (h->display)
        h->context = SDL_GL_CreateContext(h->display);
    return h->context
               ? ACD_OK
               : error_set(error, ACD_ERROR_IO, "no OpenGL 3.3 is available: %s", SDL_GetError());
}

void headless_close(headless *h) {
    if (h->context)
        SDL_GL_DeleteContext(h->context);
    if (h->display)
        SDL_DestroyWindow(h->display);
    *h = (headless){0};
}
#else
#include <epoxy/egl.h>

static bool start_on(headless *h, EGLenum platform, void *device) {
    static const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, NULL);
    if (!display || !eglInitialize(display, NULL, NULL))
        return false;
    h->display = display;
    if (eglBindAPI(EGL_OPENGL_API))
        h->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (h->context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, h->context))
        return true;
    headless_close(h);
    return false;
}

static bool offers(const char *extension) {
    return epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
}

acd_status headless_open(headless *h, acd_error *error) {
    *h = (headless){0};
    if (offers("EGL_MESA_platform_surfaceless") && start_on(h, EGL_PLATFORM_SURFACELESS_MESA, NULL))
        return ACD_OK;
    EGLDeviceEXT devices[8];
    EGLint count = 0;
    if (offers("EGL_EXT_platform_device"))
        eglQueryDevicesEXT(COUNT_OF(devices), devices, &count);
    for (EGLint i = 0; i < count; i++)
        if (start_on(h, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return ACD_OK;
    return error_set(error, ACD_ERROR_IO,
                     "no OpenGL 3.3 is available through EGL; Mesa's software driver will do "
                     "(the packages libegl-mesa0 and libgl1-mesa-dri)");
}

void headless_close(headless *h) {
    if (!h->display)
        return;
    eglMakeCurrent(h->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (h->context)
        eglDestroyContext(h->display, h->context);
    // The display is the process's, and stays: Mesa leaks when it is unloaded.
    *h = (headless){0};
}
#endif
