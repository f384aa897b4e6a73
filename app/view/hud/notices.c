#include "hud/notices.h"

#include "base/words.h"
#include "shared/printing.h"

#include <stdarg.h>

#define NOTICE_SECONDS 10
#define LOG_WIDTH 24.0f // Lines.

enum {
    MOST_LATEST = 8
};

void notices_add_colored(notices *out, uint32_t color, const char *text) {
    notice_line *added = &out->lines[out->count % NOTICE_COUNT];
    out->count++;
    *added = (notice_line){.color = color, .added_at = out->seconds};
    snprintf(added->text, sizeof added->text, "%s", text);
    make_plain(added->text); // What others say must not command the terminal.
    fprintf(stderr, "%s\n", added->text);
}

void notices_add(notices *out, const char *format, ...) {
    char text[NOTICE_TEXT];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    notices_add_colored(out, WHITE, text);
}

static const notice_line *line_of_age(const notices *all, size_t age) {
    return &all->lines[(all->count + NOTICE_COUNT - 1 - age) % NOTICE_COUNT];
}

const char *notices_text(const notices *all, size_t age) {
    assert(age < NOTICE_COUNT);
    return line_of_age(all, age)->text;
}

void notices_draw_latest(const notices *all, float bottom) {
    float width = min_float(LOG_WIDTH * ui_line(), ui_screen().x - ui_line());
    for (size_t age = 0; age < MOST_LATEST && age < all->count; age++) {
        // Each fades during its last second.
        const notice_line *line = line_of_age(all, age);
        float opacity = clamp_float((float)(line->added_at + NOTICE_SECONDS - all->seconds), 0, 1);
        uint32_t color = (uint32_t)(255 * opacity) << 24 | (line->color & 0xFFFFFF);
        if (opacity > 0)
            bottom = ui_draw_paragraph((ui_point){ui_line() / 2, bottom}, width, color, line->text);
    }
}

// A log that was opened only to say something closes with that.
static const char *show_chat(text_prompt *chat) {
    field_event event = ui_field("Say something, or give an @ command", chat->text,
                                 sizeof chat->text, 0, chat->wants_focus ? FIELD_FOCUS : 0);
    chat->wants_focus = false;
    if (event == FIELD_ENTERED || event == FIELD_LEFT)
        chat->is_open = false;
    return event == FIELD_ENTERED && *trim(chat->text) ? trim(chat->text) : NULL;
}

const char *notices_show_log(notices *all, bool can_chat) {
    bool is_open = true;
    ui_begin(
        &(ui_panel){
            can_chat ? "Chat" : "Log", PANEL_WINDOW, {0, 1}, {0.5f, -0.5f}, {LOG_WIDTH, 11.5f}},
        &is_open);
    ui_begin_scroll(can_chat ? 1 : 0, true);
    size_t first = all->count > NOTICE_COUNT ? all->count - NOTICE_COUNT : 0;
    for (size_t i = first; i < all->count; i++) {
        notice_line *line = &all->lines[i % NOTICE_COUNT];
        ui_paragraph(line->color, line->text, &line->height);
    }
    ui_end_scroll();
    const char *said = can_chat ? show_chat(&all->chat) : NULL;
    ui_end();
    if (!is_open)
        all->shows_log = all->chat.is_open = false;
    return said;
}
