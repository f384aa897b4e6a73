#include "play/controls.h"

#define DEGREES_PER_PIXEL 0.16f

enum {
    MOST_CLICK_PIXELS = 4
};

static void hold_mouse(const input_state *c) {
    bool orbiting = c->buttons & SDL_BUTTON_LMASK && c->dragged > MOST_CLICK_PIXELS;
    SDL_SetRelativeMouseMode(c->captured || c->buttons & SDL_BUTTON_RMASK || orbiting);
}

// Takes the first line of the text, in whole letters, as far as there is room.
static void type(game *g, const char *text) {
    size_t used = strlen(g->typed), length = strcspn(text, "\r\n");
    if (length > PROMPT_TEXT - 1 - used)
        length = PROMPT_TEXT - 1 - used;
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        length--;
    memcpy(g->typed + used, text, length);
    g->typed[used + length] = 0;
}

static void edit(game *g, const SDL_Keysym *key) {
    size_t length = strlen(g->typed);
    if (key->sym == SDLK_RETURN || key->sym == SDLK_KP_ENTER) {
        game_submit(g);
    } else if (key->sym == SDLK_ESCAPE) {
        g->prompt = PROMPT_NONE;
    } else if (key->sym == SDLK_BACKSPACE && length > 0) {
        while (--length > 0 && (g->typed[length] & 0xC0) == 0x80)
            continue;
        g->typed[length] = 0;
    } else if (key->sym == SDLK_v && key->mod & (KMOD_CTRL | KMOD_GUI)) {
        char *pasted = SDL_GetClipboardText();
        type(g, pasted);
        SDL_free(pasted);
    }
}

static void take_key(input_state *c, game *g, const SDL_KeyboardEvent *event) {
    bool down = event->state == SDL_PRESSED;
    action what = g->keys.actions[event->keysym.scancode];
    if (g->prompt != PROMPT_NONE) {
        if (down && !(event->repeat && what == ACTION_CHAT))
            edit(g, &event->keysym);
    } else if (down && event->keysym.sym == SDLK_ESCAPE) {
        c->captured = g->shows_help = false;
        journey_end(g);
        game_let_go(g);
    } else if (down && event->keysym.mod & KMOD_LALT && what == ACTION_FLY) {
        return; // That is the desktop's key for changing windows.
    } else if (event->repeat && what == ACTION_STEP) {
        game_act(g, what, false);
        game_act(g, what, true);
    } else if (!event->repeat) {
        c->captured ^= down && what == ACTION_MOUSE;
        game_act(g, what, down);
    }
}

static void take_button(input_state *c, game *g, const display *d,
                        const SDL_MouseButtonEvent *event) {
    uint32_t mask = SDL_BUTTON(event->button);
    bool down = event->state == SDL_PRESSED;
    bool click = !down && c->buttons == SDL_BUTTON_LMASK && c->dragged <= MOST_CLICK_PIXELS;
    c->buttons = down ? c->buttons | mask : c->buttons & ~mask;
    if (down && mask == SDL_BUTTON_LMASK)
        c->dragged = 0;
    int width, height;
    SDL_GetWindowSize(d->window, &width, &height);
    if (click)
        journey_begin(g, c->captured ? 0.5f : (float)event->x / (float)width,
                      c->captured ? 0.5f : (float)event->y / (float)height);
}

static void take_motion(input_state *c, game *g, const SDL_MouseMotionEvent *event) {
    if (c->buttons & SDL_BUTTON_LMASK)
        c->dragged += abs(event->xrel) + abs(event->yrel);
    if (SDL_GetRelativeMouseMode())
        game_look(g, (float)event->xrel * DEGREES_PER_PIXEL,
                  (float)-event->yrel * DEGREES_PER_PIXEL, c->buttons == SDL_BUTTON_LMASK);
}

static void take_event(input_state *c, game *g, const display *d, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        c->quit = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        // SDL lifts the keys itself as the focus goes, which must not spring a charged jump.
        if (!SDL_GetKeyboardFocus() && event->type == SDL_KEYUP)
            game_let_go(g);
        take_key(c, g, &event->key);
        break;
    case SDL_TEXTINPUT:
        if (g->prompt != PROMPT_NONE)
            type(g, event->text.text);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(c, g, d, &event->button);
        break;
    case SDL_MOUSEMOTION:
        take_motion(c, g, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        rig_zoom(&g->rig, (float)event->wheel.y);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            *c = (input_state){.quit = c->quit};
            game_let_go(g);
        }
        break;
    default:
        break;
    }
}

void controls_poll(input_state *c, game *g, const display *d) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        take_event(c, g, d, &event);
        hold_mouse(c);
    }
    if ((g->prompt != PROMPT_NONE) != (bool)SDL_IsTextInputActive())
        (g->prompt != PROMPT_NONE ? SDL_StartTextInput : SDL_StopTextInput)();
}
