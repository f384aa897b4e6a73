// What each key does. Keys are SDL's scancodes, so they keep their place on any layout.
#pragma once

#include "hud/labels.h"

#include <SDL_scancode.h>

typedef enum {
    ACTION_NONE,
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_TURN_LEFT,
    ACTION_TURN_RIGHT,
    ACTION_JUMP,
    ACTION_DOWN,
    ACTION_WALK,
    ACTION_AUTORUN,
    ACTION_USE,
    ACTION_SELECT,
    ACTION_FLY,
    ACTION_RETURN,
    ACTION_MOUSE,
    ACTION_CHAT,
    ACTION_LOG,
    ACTION_EARLIER,
    ACTION_LATER,
    ACTION_PLACES,
    ACTION_MAP,
    ACTION_RADAR,
    ACTION_ROUTE,
    ACTION_RECORD,
    ACTION_ADD_NODE,
    ACTION_DELETE_NODE,
    ACTION_BUILDER,
    ACTION_PREVIOUS,
    ACTION_NEXT,
    ACTION_START,
    ACTION_HELP,
    ACTION_DEV_TOOLS,
    ACTION_SHAPES,
    ACTION_COPY_LOC,
    ACTION_GO_TO,
    ACTION_SAVE_TRACE,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_SCREENSHOT,
    ACTION_COUNT,
} action;

typedef struct {
    uint8_t actions[SDL_NUM_SCANCODES];
} key_bindings;

key_bindings keys_default(void);
// Each line is `action = key`. An action that is named loses its usual keys.
acd_status keys_read(key_bindings *keys, const char *path, acd_error *error);

// Lists every key and button that does something.
void keys_show_help(const key_bindings *keys, bool *is_open);
// Such as "W, Up". Returns `text`.
const char *keys_of_action(const key_bindings *keys, action what, char *text, size_t size);
