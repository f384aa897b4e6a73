// Whether a body can get away from where it is.
#pragma once

#include <acdream/body.h>

// True if no walk or jump in any of 16 directions takes it a quarter of its radius away on the map,
// or its radius up or down.
bool is_trapped(acd_view *view, const acd_body *body, float dt);
