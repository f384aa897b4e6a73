// From the command line to a game that is ready for its first frame.
#pragma once

#include "draw/display.h"
#include "play/game.h"
#include "shared/explain.h"
#include "shared/online.h"

// Start it as {0}. It points into itself, so it stays where it was opened.
typedef struct {
    arguments args;
    play_choice choice; // That `args` were made from, if `is_chosen`.
    bool is_chosen, has_lost_server;
    const char *screenshot; // Or NULL, for a window.
    int width, height;
    app_context context;
    online online; // Its `live` is NULL offline.
    script_run run;
    acd_trace *watched;
    explainer probe;

    display display;
    game game;
} launch;

// By its `args`, and in its display if that is open already. Call launch_close either way.
acd_status launch_open(launch *l, acd_error *error);
// Closes all but the display.
void launch_leave(launch *l);
void launch_close(launch *l);
// Gives the script its turn, before a tick. `user` is a launch.
void launch_steer(void *user, acd_player *player);
// One frame, on the render target. Clears `*is_open` once the user has closed the window.
acd_status launch_run_frame(launch *l, double dt, bool *is_open, acd_error *error);
