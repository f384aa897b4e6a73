// The line in which a place to go to is typed. {0} is closed.
#pragma once

#include <stdbool.h>

#define PROMPT_TEXT 256

typedef struct {
    bool is_open, wants_focus;
    char text[PROMPT_TEXT];
} text_prompt;

static inline void prompt_open(text_prompt *prompt) {
    *prompt = (text_prompt){.is_open = true, .wants_focus = true};
}

// Returns the text once it has been entered, and otherwise NULL.
const char *prompt_show(text_prompt *prompt);
