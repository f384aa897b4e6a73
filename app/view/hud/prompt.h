// The line that the user types. {0} is closed.
#pragma once

#include "hud/overlay.h"

#define PROMPT_TEXT 256

typedef enum {
    PROMPT_NONE,
    PROMPT_GO_TO,
    PROMPT_CHAT,
} prompt_kind;

typedef struct {
    prompt_kind kind;
    char text[PROMPT_TEXT];
} text_prompt;

// Takes the first line of the text, in whole letters, as far as there is room.
void prompt_type(text_prompt *prompt, const char *text);
// Takes back the last letter.
void prompt_erase(text_prompt *prompt);
// Upwards from `bottom`. Returns where the next thing may end.
float prompt_draw(const text_prompt *prompt, overlay *o, float bottom);
