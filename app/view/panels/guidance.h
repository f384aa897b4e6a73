// The panels that get the player somewhere: places by name, the journey, and the selected object.
#pragma once

#include "guide/journey_report.h"
#include "guide/nearby.h"
#include "guide/place_search.h"
#include "panels/request.h"

typedef struct {
    place_search search;
    bool wants_focus;
    int level;
    char code[PROMPT_TEXT]; // Of a key or a flag, as it is typed.
} places_panel;

// `traveller` is the player's, to be changed; or NULL on a server, which has its own say.
void show_places(places_panel *p, const acd_scene *objects, acd_traveller *traveller, bool *is_open,
                 notices *out, panel_request *request);
void show_journey(journey_report *journey, panel_request *request);
// With a mark over the object in the world.
void show_selection(const nearby_list *nearby, const scene *shown, const acd_position *here,
                    bool is_live, panel_request *request);
