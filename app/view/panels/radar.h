// The game's radar, with its compass and coordinates, and beside it the vitals.
#pragma once

#include "guide/nearby.h"
#include "panels/request.h"

// `here` faces the way that is up. A click on a blip selects its object.
void show_radar(const nearby_list *nearby, const acd_position *here, panel_request *request);
void show_vitals(const acd_live *live);
