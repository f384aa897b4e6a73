// Writing that keeps no state: formatted lines in a panel, and names and bars over the world.
#pragma once

#include "draw/plan.h"
#include "ui/widgets.h"

// Wrapped.
void write_line(uint32_t color, const char *format, ...) PRINTF_LIKE(2);
// A label, and its value so many lines from the left.
void write_row(const char *label, float indent, const char *format, ...) PRINTF_LIKE(3);

// Where a position is on the screen. False if it is behind the camera, or over `farthest` ahead.
bool screen_point(const camera *c, const acd_position *position, float farthest, ui_point *point);

// Over those actors of a planned scene that are near and in plain sight of `eye`.
void draw_names(const scene *shown, acd_view *view, const acd_position *eye);
// `charge` is from 0 to 1.
void draw_jump_bar(float charge);
