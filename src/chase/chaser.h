// One chaser's turn: its order gives a goal, the goal's field an aim, and its neighbours a heading.
#pragma once

#include "chase/avoid.h"
#include "chase/field.h"

// What an acd_chaser's `memory` holds.
typedef struct {
    uint64_t seed;
    acd_chase_order order;        // That the rest is for.
    uint32_t region, goal_region; // Last time. Only hints.
    uint32_t errand_cell;         // With the next, the goal that it has picked for itself, or 0.
    vec3 errand_origin;
    vec3 sought; // Where a goal that it cannot walk to was, when it picked one near that.
    vec3 aim;
    vec3 anchor; // It has been near here for `held_for` seconds, though it wants to go on.
    float held_for;
    float errand_left, rest_left, detour_left; // In seconds.
    float heading;
    int8_t side;
    bool has_aim, walks;
} chaser_memory;

static_assert(sizeof(chaser_memory) <= sizeof((acd_chaser){0}.memory), "it must fit");

struct acd_chase {
    acd_world *world;
    uint32_t budget;
    acd_walk_query *query;
    field_cache fields;
    neighbour_grid neighbours;
    size_t first; // Whose turn comes first, so that the budget goes round.
};

typedef struct {
    acd_chase *chase;
    const acd_body *body;
    const acd_chaser *chaser;
    const walk_graph *graph;
    uint32_t index;
    float dt;
    vec3 point;
    chaser_memory memory;
} chaser_turn;

// ---- orders.c

// ACD_CHASER_MOVING and ACD_CHASER_SEARCHING are to go towards `memory.aim`, if there is one.
acd_chaser_state follow_order(chaser_turn *turn);
