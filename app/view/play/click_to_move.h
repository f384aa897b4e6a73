// Click to go there: picking the spot, following a route to it, and drawing that route.
#pragma once

#include "draw/paint.h"
#include "hud/notices.h"

#include <acdream/route.h>

typedef struct {
    acd_follower *follower; // While it takes the player to `goal`, or NULL.
    acd_position goal;
} click_to_move;

// Sends the player to the ground that `ray` points at from `eye`.
void click_to_move_begin(click_to_move *move, acd_player *player, const acd_position *eye, vec3 ray,
                         notices *out);
// Ends it if the follower has arrived or given up.
void click_to_move_update(click_to_move *move, acd_player *player, notices *out);
void click_to_move_end(click_to_move *move, acd_player *player);

// What is left of a follower's route, and rings that spread with `seconds` at `goal`, or at the
// route's end if that is NULL.
void paint_route(paint_list *marks, const camera *c, acd_view *view, const acd_follower *follower,
                 const acd_position *from, const acd_position *goal, double seconds);
