// A second look at a tick that seems to have gone through a wall.
#pragma once

#include "soak/judge.h"

// A long tick may go round a corner, so it is run again from `before` to see the way that it took.
// Returns what judge_tick has `found`, less the wall if that way is clear.
unsigned judge_sub_steps(judge *j, unsigned found, acd_view *view, const acd_body *before,
                         const acd_input *input, float dt);
