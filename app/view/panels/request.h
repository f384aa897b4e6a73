// What a panel asks of the game. What concerns only its own part, it does itself.
#pragma once

#include "guide/place_lookup.h"

typedef enum {
    REQUEST_NONE,
    REQUEST_PLACE, // With `place`.
    REQUEST_STOP,
    REQUEST_SELECT, // With `object`.
    REQUEST_USE,    // This and the next are of the selected object.
    REQUEST_FOLLOW,
    REQUEST_PROVE_AGAIN, // The traveller has changed.
    REQUEST_OPEN_ROUTE,
    REQUEST_SAVE_ROUTE,
    REQUEST_SAVE_ROUTE_AS,
    REQUEST_RUN_ROUTE,
    REQUEST_OPEN_SCENE,
    REQUEST_SHOW_FINDING,
    REQUEST_LEAVE_FINDING,
    REQUEST_CHOOSE_DATA,
} request_kind;

typedef struct {
    request_kind kind;
    place_query place;
    uint32_t object;
} panel_request;

// Where the places, the route and the builder's panel take turns.
#define SIDE_PANEL(title) (&(ui_panel){title, PANEL_WINDOW, {0, 0}, {0.5f, 3.25f}, {24, 29}})
