// Routes as lines on the ground. Only what is near the camera is painted.
#pragma once

#include "draw/paint.h"

#include <acdream/route.h>

#define LINE_HEIGHT 0.08f // Over the ground.
#define LINE_RANGE 90.0f

typedef struct {
    paint_list *marks;
    const camera *camera;
    acd_view *view;
    uint32_t player_cell; // The land is known to be loaded only round that.
} line_painter;

// `arch` is how many metres its middle rises.
void paint_leg(const line_painter *p, const acd_position *from, const acd_position *to, float arch,
               uint32_t color);
// What is left of a follower's route, and rings that spread with `seconds` at `goal`, or at the
// route's end if that is NULL.
void paint_route(const line_painter *p, const acd_follower *follower, const acd_position *from,
                 const acd_position *goal, double seconds);
// An upright cage of rings, for what has no look of its own.
void paint_post(const line_painter *p, const acd_position *at, float radius, float height,
                uint32_t color);
