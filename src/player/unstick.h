// Our own rules against getting stuck, which neither ACE nor the retail
// client has.
#pragma once

#include "player/body.h"

// Called after each tick's move. `before` is where the body was when the tick began, and
// `pushed` the way from there that it was to go.
void unstick(const acd_view *view, const actor *who, acd_body *body, const acd_position *before,
             vec3 pushed, float dt, acd_step_events *events);

// After a move has failed: as mover_move, but without the part that made it fail.
bool push_again(const acd_view *view, mover *m, frame goal, move_report *report);
// After a move has been taken.
void end_rebound(const acd_view *view, mover *m, bool hit_world);

// A sphere that is off the body's axis swings as it turns, which the game never tests.
static inline bool swings_as_it_turns(const mover *m) {
    return !m->shape.on_axis && m->rules.unstick && m->in_cell && m->shape.sphere_count > 0;
}

// For such a body. It may be moved a little, or not turn at all.
void turn_without_overlap(const acd_view *view, mover *m, quat rotation);
