// Our own rules against getting stuck, which neither ACE nor the retail
// client has.
#pragma once

#include "body/body.h"

// Called after each tick's move. `before` is where the body was when the tick began, and
// `pushed` the way from there that it was to go.
void unstick(const acd_view *view, const motion_context *who, acd_body *body,
             const acd_position *before, vec3 pushed, float dt, acd_step_events *events);

// After a move has failed: as mover_move, but without the part that made it fail.
bool push_again(const acd_view *view, mover *m, frame goal, move_report *report);
// After a move has been taken.
void end_rebound(const acd_view *view, mover *m, bool hit_world);
