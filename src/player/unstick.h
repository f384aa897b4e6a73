// Our own rules against hanging in the falling animation, which neither ACE nor the retail
// client has.
#pragma once

#include "player/body.h"

// Called after each tick's move. `before` is where the body was when the tick began.
void unstick(const acd_view *view, const actor *who, acd_body *body, const acd_position *before,
             float dt, acd_step_events *events);
