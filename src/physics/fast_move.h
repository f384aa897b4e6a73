// The commonest moves, without the sweep: a walk or a flight that stays in its cell and touches
// nothing but the ground.
//
// The sweep's passes then come down to finding that ground, and a fast move does the same sums
// in the same order. At any doubt it gives up before it has changed anything.
#pragma once

#include "physics/ground.h"

enum {
    MOST_FAST_MOVE_ROOMS = 4
};

typedef struct {
    // The fourth lane is the height of the foot's centre, which rounds apart from the origin's.
    lanes origin;
    lanes arms; // The heights of the two centres over the origin.
    plane contact;
    const acd_view *view;
    const mover *mover;
    const cell *cell;
    bool grounded, in_water;
    bool several;     // It is one of several sub-steps, whose cells the sweep would remember.
    bool near_object; // It is within the bounds of one.
    bool beside_mesh; // Bounds alone did not rule out some mesh, which may then be the ground.
    // After a step down, the sweep checks the fit, which also asks if a centre is inside a wall.
    bool fitting;
    bool touch_known; // The step down has led back to a place that was found clear.
    uint32_t room_count;
    const cell *rooms[MOST_FAST_MOVE_ROOMS]; // All that the sweep may have listed; `cell` first.
} fast_move;

// Whether the sweep would keep the body in its cell, and find it touching nothing.
bool fast_move_is_clear_outdoors(fast_move *s);
bool fast_move_is_clear_indoors(fast_move *s);
bool fast_move_is_clear_of_layer(fast_move *s, const cell *in, box_query reach);
// Only true of spheres and cylinders, and then at any height.
bool fast_move_passes_beside(const fast_move *s, const obstacle *object);

static ALWAYS_INLINE lanes fast_move_center(const fast_move *s, int which) {
    return s->origin + (lanes){0, 0, s->arms[which], 0};
}

static ALWAYS_INLINE lanes fast_move_center_in(const fast_move *s, const placed_mesh *placed,
                                               int which) {
    return placed_in_lanes(placed, fast_move_center(s, which)) * placed->inverse_scale;
}

static ALWAYS_INLINE lanes fast_move_middle(const fast_move *s) {
    return s->origin + (lanes){0, 0, s->mover->shape.middle, 0};
}

static ALWAYS_INLINE lanes fast_move_extent(const fast_move *s) {
    return s->mover->shape.girth + (lanes){0, 0, s->mover->shape.half_height, 0};
}

static ALWAYS_INLINE box_query fast_move_reach(const fast_move *s) {
    return box_query_of(fast_move_middle(s) - fast_move_extent(s),
                        fast_move_middle(s) + fast_move_extent(s));
}
