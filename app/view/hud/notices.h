// What the user has been told, by the window and by a server. The last few lines show over the
// world until they fade, and all of them in the log. {0} is empty.
#pragma once

#include "common/common.h"
#include "hud/prompt.h"
#include "ui/widgets.h"

enum {
    NOTICE_COUNT = 500,
    NOTICE_TEXT = 400,
};

typedef struct {
    char text[NOTICE_TEXT];
    uint32_t color;
    double added_at;
    float height; // In the log.
} notice_line;

typedef struct {
    notice_line lines[NOTICE_COUNT]; // A ring.
    size_t count;                    // So far.
    double seconds;
    bool shows_log;
    text_prompt chat; // In the log.
} notices;

// It is also printed.
void notices_add(notices *out, const char *format, ...) PRINTF_LIKE(2);
void notices_add_colored(notices *out, uint32_t color, const char *text);
// That of the line so many before the newest.
const char *notices_text(const notices *all, size_t age);

// Upwards from `bottom`.
void notices_draw_latest(const notices *all, float bottom);
// With `can_chat` it has a line to type in. Returns what was entered there, or NULL.
const char *notices_show_log(notices *all, bool can_chat);
