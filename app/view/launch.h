// From the command line to a game that is ready for its first frame.
#pragma once

#include "draw/display.h"
#include "play/game.h"
#include "shared/online.h"

// Start it as {0}. It points into itself, so it stays where it was opened.
typedef struct {
    const char *screenshot; // Or NULL, for a window.
    int width, height;
    app_context context;
    online online; // Its `live` is NULL offline.
    script_run run;
    acd_trace *watched;

    display display;
    game game;
} launch;

// Call launch_close either way.
acd_status launch_open(launch *l, const arguments *args, acd_error *error);
void launch_close(launch *l);
// Gives the script its turn, before a tick. `user` is a launch.
void launch_steer(void *user, acd_player *player);
