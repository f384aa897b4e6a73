#include "route/goal.h"

#include "math/trig.h"
#include "player/objects.h"

#define FARTHEST_GOAL_SHIFT 1.5f // On the map, from a goal where the body does not quite fit.

#define SPARE_REACH 0.35f  // A run ends about this far from its aim.
#define PORTAL_FRINGE 1.5f // Places beside a portal lie up to this far outside it.
#define WIDEST_APPROACH 12.0f

enum {
    POINTS_ROUND_GOAL = 64
};

// Points spread evenly over a disc, from its middle outwards.
static vec3 point_round(vec3 middle, float radius, int index) {
    sin_cos way = trig_sin_cos(GOLDEN_ANGLE * index);
    float away = radius * sqrtf((float)index / POINTS_ROUND_GOAL);
    return v3_add(middle, v3(away * (float)way.sin, away * (float)way.cos, 0));
}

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
        return w.hurt ? "the goal is in the air, too high over the ground for a harmless fall"
                      : "there is nothing to stand on at the goal";
    if (v3_flat_length_sq(position_offset(goal, &w.body.mover.position)) >
        FARTHEST_GOAL_SHIFT * FARTHEST_GOAL_SHIFT)
        return "the body cannot stand at the goal or next to it";
    *found = footing_of(&w.body.mover, w.inside);
    return NULL;
}

// Placing a body takes the first gap that it finds, though there may be no ground under that one.
static bool stand_nearby(move_sim *sim, const acd_position *goal, float radius, footing *found) {
    const vec3 middle = position_point(sim, goal);
    for (int i = 0; i < POINTS_ROUND_GOAL; i++) {
        vec3 point = v3_add(point_round(middle, radius, i), v3(0, 0, sim->radius));
        footing near;
        if (!move_sim_stand(sim, goal->cell, point, &near))
            continue;
        const char *fault =
            drop_at(sim, &(acd_position){near.cell, near.origin, goal->rotation}, &near);
        if (!fault && flat_distance(footing_point(sim, &near), middle) <= radius) {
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

const char *stand_at_goal(move_sim *sim, const acd_position *goal, float within, footing *found) {
    const char *fault = drop_at(sim, goal, found);
    if (!fault || sim->failed)
        return fault;
    const char *missing = missing_ground(sim, goal);
    if (missing)
        return missing;
    return stand_nearby(sim, goal, max_float(within, FARTHEST_GOAL_SHIFT), found) ? NULL : fault;
}

// ---- Objects

// A lever may hang well above the floor, and a portal be sunk in it.
static bool stand_under(move_sim *sim, uint32_t cell_id, vec3 point, footing *found) {
    static const float RISES[] = {0.5f, -0.9f, -2.2f, -3.5f};
    for (size_t i = 0; i < COUNT_OF(RISES); i++)
        if (move_sim_stand(sim, cell_id, v3_add(point, v3(0, 0, RISES[i])), found))
            return true;
    return false;
}

static acd_body body_at(const move_sim *sim, const footing *at) {
    acd_body body = sim->resting;
    body.mover.position.cell = at->cell;
    body.mover.position.origin = at->origin;
    return body;
}

// A server lets a use through a wall, but no player could click on the object there.
static bool faces_object(move_sim *sim, const footing *at, const acd_position *object) {
    uint32_t end = move_sim_walk(sim, at, position_point(sim, object), GAIT_GROPE).end.cell;
    return id_is_room(object->cell) ? end == object->cell : !id_is_room(end);
}

// How good a place is to act from: 0 for not at all. Only the best places are kept.
static int merit_of(move_sim *sim, uint32_t id, approach how, const acd_position *object,
                    const footing *at) {
    acd_body body = body_at(sim, at);
    bool is_inside = object_meets(sim->view, id, &body.mover);
    vec3 middle = position_point(sim, object);
    switch (how) {
    case BY_ENTERING:
        return !is_inside && move_sim_walk(sim, at, middle, GAIT_GROPE).hazard == id;
    case BY_TREADING:
        if (!is_inside)
            return 0;
        return flat_distance(footing_point(sim, at), middle) < SPARE_REACH ? 2 : 1;
    case BY_USING:
        break;
    }
    float spare = scene_entry(sim->scene, id)->traits->reach - body_gap_to(sim->view, &body, id);
    if (!(spare >= 0))
        return 0;
    int merit = spare >= SPARE_REACH ? 2 : 1;
    return faces_object(sim, at, object) ? merit + 2 : merit;
}

static float approach_radius(const move_sim *sim, uint32_t id, approach how) {
    const layer_object *object = idmap_get(&sim->layer->objects, id);
    float touching = max_float(object->model->radius, 0.5f) * object->asked.scale + sim->radius;
    if (how == BY_TREADING)
        return touching;
    float beyond = how == BY_ENTERING ? PORTAL_FRINGE
                                      : max_float(scene_entry(sim->scene, id)->traits->reach, 0);
    return touching + min_float(beyond, WIDEST_APPROACH) + 0.2f;
}

static void put_nearest_first(const move_sim *sim, footing_list *list, const footing *from) {
    vec3 start = footing_point(sim, from);
    for (size_t i = 1; i < list->count; i++) {
        footing other = list->items[i];
        if (distance_between(footing_point(sim, &other), start) <
            distance_between(footing_point(sim, &list->items[0]), start)) {
            list->items[i] = list->items[0];
            list->items[0] = other;
        }
    }
}

void stand_by_object(move_sim *sim, uint32_t id, approach how, const footing *from,
                     footing_list *found) {
    acd_object object;
    if (!move_sim_object(sim, id, &object))
        return;
    // A server lists what is in a building under the land's cell.
    acd_position *at = &object.position;
    sim->failed |= !locate_indoors(sim->view->world, at);
    float radius = approach_radius(sim, id, how);
    int best = 1;
    for (int i = 0; i < POINTS_ROUND_GOAL; i++) {
        footing place;
        if (!stand_under(sim, at->cell, point_round(position_point(sim, at), radius, i), &place))
            continue;
        int merit = merit_of(sim, id, how, at, &place);
        if (merit > best)
            found->count = 0;
        best = max_int(best, merit);
        if (merit == best)
            sim->failed |= !ARRAY_PUSH(*found, place);
    }
    put_nearest_first(sim, found, from);
}
