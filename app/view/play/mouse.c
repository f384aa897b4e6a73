#include "play/mouse.h"

#define MOST_CLICK_PIXELS 4

bool mouse_take_button(mouse_state *mouse, const SDL_MouseButtonEvent *event) {
    uint32_t mask = SDL_BUTTON(event->button), before = mouse->buttons;
    bool down = event->state == SDL_PRESSED;
    mouse->buttons = down ? before | mask : before & ~mask;
    if (down && mask == SDL_BUTTON_LMASK)
        mouse->dragged = 0;
    return !down && before == SDL_BUTTON_LMASK && mouse->dragged <= MOST_CLICK_PIXELS;
}

void mouse_take_motion(mouse_state *mouse, const SDL_MouseMotionEvent *event) {
    mouse->pointer = (ui_point){(float)event->x, (float)event->y};
    if (mouse->buttons & SDL_BUTTON_LMASK)
        mouse->dragged += SDL_abs(event->xrel) + SDL_abs(event->yrel);
}

bool mouse_is_looking(const mouse_state *mouse) {
    bool orbiting = mouse->buttons & SDL_BUTTON_LMASK && mouse->dragged > MOST_CLICK_PIXELS;
    return mouse->captured || mouse->buttons & SDL_BUTTON_RMASK || orbiting;
}
