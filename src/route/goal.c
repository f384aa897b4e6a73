#include "route/goal.h"

#include "math/trig.h"

#define FARTHEST_GOAL_SHIFT 1.5f // On the map, from a goal where the body does not quite fit.

enum {
    POINTS_ROUND_GOAL = 64
};

// A point on the face of a slope has the foot in it. The body stands just above such a point, where
// a placement would push it aside.
static bool place_at_goal(move_sim *sim, walker *w, const acd_position *goal) {
    acd_position lifted = *goal;
    lifted.origin.z += sim->radius * (1 / FLOOR_Z - 1);
    const mover *m = &w->body.mover;
    bool placed = walker_place(sim, w, goal);
    if (placed && v3_flat_length_sq(position_offset(goal, &m->position)) < EPSILON)
        return true;
    walker above = {.body = sim->resting};
    if (!walker_place(sim, &above, &lifted) || !mover_stands(&above.body.mover) ||
        v3_flat_length_sq(position_offset(goal, &above.body.mover.position)) >= EPSILON)
        return placed;
    *w = above;
    return true;
}

// Returns what is wrong with the place, or NULL.
static const char *drop_at(move_sim *sim, const acd_position *goal, footing *found) {
    walker w = {.body = sim->resting};
    if (!place_at_goal(sim, &w, goal))
        return "there is no room for the body at the goal";
    if (!walker_rest(sim, &w))
        return "there is nothing to stand on at the goal";
    if (v3_flat_length_sq(position_offset(goal, &w.body.mover.position)) >
        FARTHEST_GOAL_SHIFT * FARTHEST_GOAL_SHIFT)
        return "the body cannot stand at the goal or next to it";
    *found = footing_of(&w.body.mover, w.inside);
    return NULL;
}

// Placing a body takes the first gap that it finds, though there may be no ground under that one.
static bool stand_nearby(move_sim *sim, const acd_position *goal, footing *found) {
    const vec3 middle = position_point(sim, goal);
    for (int i = 0; i < POINTS_ROUND_GOAL; i++) {
        sin_cos way = trig_sin_cos(GOLDEN_ANGLE * i);
        float away = FARTHEST_GOAL_SHIFT * sqrtf((float)i / POINTS_ROUND_GOAL);
        vec3 point = v3_add(middle, v3(away * (float)way.sin, away * (float)way.cos, sim->radius));
        footing near;
        if (!move_sim_stand(sim, goal->cell, point, &near))
            continue;
        const char *fault =
            drop_at(sim, &(acd_position){near.cell, near.origin, goal->rotation}, &near);
        if (!fault && flat_distance(footing_point(sim, &near), middle) <= FARTHEST_GOAL_SHIFT) {
            *found = near;
            return true;
        }
    }
    return false;
}

// Why there can be no ground at a goal, or NULL. The view must hold it.
static const char *missing_ground(const move_sim *sim, const acd_position *goal) {
    acd_position at = *goal;
    if (id_is_room(at.cell))
        return find_cell(&sim->view->near, at.cell) ? NULL : "the data files lack the goal's room";
    if (!position_rebase(&at))
        return "the goal is off the map";
    const cell *land = find_cell(&sim->view->near, at.cell);
    if (!land)
        return "the data files have no land at the goal";
    return land->land.open_sea ? "the goal is in open sea, which no body can enter" : NULL;
}

const char *stand_at_goal(move_sim *sim, const acd_position *goal, footing *found) {
    const char *fault = drop_at(sim, goal, found);
    if (!fault || sim->failed)
        return fault;
    const char *missing = missing_ground(sim, goal);
    if (missing)
        return missing;
    return stand_nearby(sim, goal, found) ? NULL : fault;
}
