// From SDL's events to the game's actions.
#pragma once

#include "play/display.h"
#include "play/game.h"

typedef struct {
    bool captured; // The mouse looks with no button held.
    uint32_t buttons;
    int dragged; // Pixels since the left button went down; after few it is a click.
    bool quit;
} input_state;

void controls_poll(input_state *c, game *g, const display *d);
