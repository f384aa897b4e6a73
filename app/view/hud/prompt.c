#include "hud/prompt.h"

// Where the UTF-8 letter begins that has a byte at `at`.
static size_t start_of_letter(const char *text, size_t at) {
    while (at > 0 && (text[at] & 0xC0) == 0x80)
        at--;
    return at;
}

void prompt_type(text_prompt *prompt, const char *text) {
    size_t used = strlen(prompt->text), spare = PROMPT_TEXT - 1 - used;
    size_t length = strcspn(text, "\r\n");
    length = start_of_letter(text, length < spare ? length : spare);
    memcpy(prompt->text + used, text, length);
    prompt->text[used + length] = 0;
}

void prompt_erase(text_prompt *prompt) {
    if (prompt->text[0])
        prompt->text[start_of_letter(prompt->text, strlen(prompt->text) - 1)] = 0;
}

float prompt_draw(const text_prompt *prompt, overlay *o, float bottom) {
    assert(prompt->kind != PROMPT_NONE);
    const char *ask =
        prompt->kind == PROMPT_CHAT ? "Say" : "Go to (a place, a /loc or 42.1N, 33.6E)";
    char line[2 * PROMPT_TEXT];
    snprintf(line, sizeof line, "%s: %s_", ask, prompt->text);
    overlay_box(o, 0, bottom - 1.25f * o->line, (float)o->width, 1.75f * o->line, SHADE);
    return overlay_wrapped(o, bottom, GOLD, line) - o->line / 2;
}
