// The pieces of the display that keep no state: panels, names and the jump bar.
#pragma once

#include "draw/plan.h"
#include "hud/overlay.h"

#define MOST_PANEL_ROWS 34

// Lines of a label and a value, to be set in two columns. {0} is empty.
typedef struct {
    int count;
    char labels[MOST_PANEL_ROWS][120], values[MOST_PANEL_ROWS][120];
} panel;

void panel_add(panel *p, const char *label, const char *format, ...) PRINTF_LIKE(3);
// At the top, on the left or the right.
void panel_draw(const panel *p, overlay *o, bool on_right);

// Over those actors of a planned scene that are near and in plain sight of `eye`.
void draw_names(overlay *o, const scene *shown, acd_view *view, const acd_position *eye);
// `charge` is from 0 to 1.
void draw_jump_bar(overlay *o, float charge);
