// Dear ImGui's panels and widgets, for C. They are called between toolkit_begin_frame and
// toolkit_end_frame. Text is UTF-8, and colours are 0xAARRGGBB. Labels and titles are our own
// words; what users wrote goes in a `text`, which is never taken for markup.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WHITE 0xFFFFFFFFu
#define GREY 0xFFA8B0BEu
#define GOLD 0xFFFFD980u
#define GREEN 0xFF8CE09Au
#define RED 0xFFFF8478u
#define SHADE 0xB8101018u

// In pixels from the top left, unless said otherwise.
typedef struct {
    float x, y;
} ui_point;

typedef struct {
    float left, top, width, height;
} ui_box;

// The height of a line of text. Sizes that are "in lines" are multiples of it.
float ui_line(void);
ui_point ui_screen(void);

// ---- Panels

typedef enum {
    PANEL_WINDOW, // It has a title. One with a height can be moved and resized.
    PANEL_PLATE,  // It stays where it is put.
    PANEL_BARE,   // The same, without a ground.
    PANEL_GLASS,  // The mouse goes through it.
} panel_kind;

typedef struct {
    const char *title; // It also tells panels apart.
    panel_kind kind;
    ui_point anchor; // This point of it, from (0, 0) to (1, 1), lies at that of the screen,
    ui_point offset; // moved by so many lines.
    ui_point size;   // In lines. With a height of 0 it fits what it holds, as with a width of 0.
} ui_panel;

// `is_open` may be NULL; otherwise a window has a button that clears it.
void ui_begin(const ui_panel *panel, bool *is_open);
void ui_end(void);

// ---- Widgets, from the top down

// The next goes beside the last.
void ui_beside(void);
// The same, so many lines from the panel's left.
void ui_beside_at(float lines);
void ui_rule(void);
// Widgets between a call with false and one with true are greyed, and do nothing.
void ui_enable(bool is_enabled);
// Where the last widget is.
ui_box ui_last_box(void);
// Shows text while the mouse rests on the last widget.
void ui_tip(const char *text);

// On one line.
void ui_label(uint32_t color, const char *text);
// Wrapped. `height` may be NULL; otherwise it is kept there, so that one out of view costs nothing.
void ui_paragraph(uint32_t color, const char *text, float *height);
void ui_bar(float share, uint32_t color, const char *text);

// Each of these three returns whether it was pressed or changed.
bool ui_button(const char *label, bool is_lit);
bool ui_checkbox(const char *label, bool *value);
bool ui_number(const char *label, int *value, float lines);

enum {
    FIELD_FOCUS = 0x1, // It takes the keyboard now.
    FIELD_SECRET = 0x2,
};

typedef enum {
    FIELD_IDLE,
    FIELD_CHANGED,
    FIELD_ENTERED,
    FIELD_LEFT, // By Esc, or by a click elsewhere.
    FIELD_UP,
    FIELD_DOWN,
} field_event;

// `hint` shows while it is empty, and tells fields apart. `lines` is its width; 0 or less leaves so
// much free on its right. `flags` are FIELD bits.
field_event ui_field(const char *hint, char *text, size_t size, float lines, unsigned flags);

// A part that scrolls, and leaves so many rows of buttons free below. With `follows_end` it shows
// what is added at its end, unless the user has scrolled up.
void ui_begin_scroll(float rows_below, bool follows_end);
void ui_end_scroll(void);

typedef struct {
    const char *text, *note; // The second may be NULL.
    uint32_t color;
} ui_row;

// What it returns need only last until the next call.
typedef ui_row ui_row_fn(void *user, size_t index);
// A list that asks only for the rows in view, and scrolls to `chosen` whenever that changes.
// Returns the index of a row that was clicked, or -1.
int ui_list(ui_row_fn *row, void *user, size_t count, int chosen, float rows_below);

// ---- Drawing, on the canvas that is begun, or else over the world and under all panels

typedef struct {
    ui_box box;
    bool is_hovered, is_clicked, with_ctrl;
    ui_point pointer, dragged; // The second is since the last frame.
    float wheel;
} ui_canvas;

// It fills the panel, but for so many rows below.
ui_canvas ui_begin_canvas(const char *label, float rows_below);
void ui_end_canvas(void);

void ui_draw_line(ui_point from, ui_point to, float width, uint32_t color);
void ui_draw_box(ui_box box, uint32_t color);
// With a `width` of 0 it is filled.
void ui_draw_circle(ui_point center, float radius, float width, uint32_t color);
void ui_draw_triangle(ui_point a, ui_point b, ui_point c, uint32_t color);
// `texture` is OpenGL's name for it.
void ui_draw_picture(unsigned texture, ui_box box);
// `anchor` is as for a panel. A `ground` of 0 gives the text a shadow instead.
void ui_draw_text(ui_point at, ui_point anchor, uint32_t color, uint32_t ground, const char *text);
// Wrapped to `width`, upwards from its bottom left. Returns its top.
float ui_draw_paragraph(ui_point at, float width, uint32_t color, const char *text);
float ui_text_width(const char *text);

#ifdef __cplusplus
}
#endif
