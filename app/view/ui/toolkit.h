// Dear ImGui, from its start to its end: its font, its input and its frames. This folder is all the
// C++ that the window has; the panels are C, over ui/widgets.h.
#pragma once

#include <SDL_events.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct toolkit toolkit;

// There is one at a time, and it needs a current OpenGL context. `font_path` may be NULL, for a
// plain built-in face. NULL if OpenGL's functions cannot be found.
toolkit *toolkit_open(const char *font_path);
void toolkit_close(toolkit *t);

// Sizes, and the places in events, are in the pixels that are drawn. `text_size` is a line's
// height.
void toolkit_begin_frame(toolkit *t, int width, int height, float text_size, float dt);
void toolkit_end_frame(toolkit *t);
// Over what is in the framebuffer.
void toolkit_draw(toolkit *t);

// Returns whether the event was for a panel alone.
bool toolkit_take_event(toolkit *t, const SDL_Event *event);
// Whether the next event should wait for a frame, so that the toolkit sees them in their order.
bool toolkit_is_full(const toolkit *t);
// A text field has the keyboard, or is about to.
bool toolkit_is_typing(const toolkit *t);

#ifdef __cplusplus
}
#endif
