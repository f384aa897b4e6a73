// What a weenie and its instances mean to somebody on foot.
#pragma once

#include "acedb/database.h"
#include "scene/scene.h"

// The game's physics state: its own, as its other properties change it.
uint32_t weenie_state(const db_weenie *weenie);
acd_scene_role weenie_role(const db_weenie *weenie);
// The class points into the weenie.
scene_class weenie_class(const db_weenie *weenie);

// A position as ACE takes it before any geometry: outdoors, in the land cell under the point. False
// if it names no cell.
bool served_position(const acd_position *written, acd_position *position);
// Whether the server makes it at all, now or by a generator.
bool instance_appears(const db_instance *placed);
// Where a portal, but not a house's, leads as written. False if it has no destination.
bool portal_destination(const db_instance *portal, acd_position *written);
