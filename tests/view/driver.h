// Plays the whole window, from its command line on, by SDL's key and mouse events, on a clock of
// its own. It reads the screen by standing between the panels and the toolkit, which the linker
// arranges.
#pragma once

#include "support/test.h"

#include "choice.h"

// One window at a time.
extern launch driven;

// Settings go into a fresh scratch folder of this name, which is the user's home too. Unless it
// `draws`, OpenGL's calls are taken and no pixel is made.
void driver_begin(const char *name, bool draws);
void driver_end(void);
const char *driver_home(void);

// The options of `acdream play`, up to a NULL.
void drive_open(const char *first, ...);
void drive_close(void);

void drive_frames(int count);
// Lets time pass, and waits for the window's threads.
void drive_seconds(double seconds);
// Until a text with this in it is on the screen, or fails the test.
void drive_until(const char *text);
bool is_on_screen(const char *text);
// Of the widget or the text that is just this.
ui_box box_on_screen(const char *label);

// `modifiers` are SDL's KMOD bits, and stay down until the next key.
void drive_key(SDL_Scancode key, uint16_t modifiers, bool down);
void drive_tap(SDL_Scancode key, uint16_t modifiers);
void drive_type(const char *text);
void drive_drag(ui_point from, ui_point to);
void drive_click_at(ui_point point);
void drive_click(const char *label);
void drive_wheel(ui_point point, int notches);
void drive_drop(const char *path);

acd_position place_named(const char *loc);
ui_point point_in_world(acd_position position);
ui_point point_on_map(acd_position position);
