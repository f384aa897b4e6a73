// The mouse's buttons: telling a click from a drag, and when to hold the pointer.
#pragma once

#include "ui/widgets.h"

#include <SDL.h>

typedef struct {
    bool captured; // The mouse looks with no button held.
    uint32_t buttons;
    int dragged; // Pixels since the left button went down; after few it is a click.
    bool with_ctrl;
    bool holds_node; // Of the route that is being edited.
    ui_point pointer, held_at;
} mouse_state;

// Returns whether the event ends a click.
bool mouse_take_button(mouse_state *mouse, const SDL_MouseButtonEvent *event);
void mouse_take_motion(mouse_state *mouse, const SDL_MouseMotionEvent *event);
// Whether moving it turns the view.
bool mouse_is_looking(const mouse_state *mouse);
