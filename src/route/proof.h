// Turns a search's path into legs by walking it with the real step: straight where it can, and with
// room to spare where there is any. Only what the body has done becomes a leg.
#pragma once

#include "route/search.h"

enum {
    REMEMBERED_DOORS = 8
};

// All that a leg changes, so that one that fails can be taken back.
typedef struct {
    walker walker;
    size_t leg_count;
    uint32_t ticks;
    float length;
    struct {
        uint32_t id, tick;
    } opened[REMEMBERED_DOORS];
    uint32_t doors_opened;
} proof_progress;

typedef enum {
    PROOF_GOING,
    PROOF_DONE,
    PROOF_FAILED, // At the link into the waypoint after `reached`.
} proof_state;

typedef struct {
    move_sim *sim;
    proof_progress start, now;
    ARRAY(acd_leg) legs;
    path way;
    size_t reached;
    uint32_t goal_portal; // In which the goal lies, or 0.
    bool coasts;          // The body goes on a little after its key is let go.
} proof;

// Brings the body to rest, which may be the first leg. False if it finds no ground.
bool proof_init(proof *p, move_sim *sim, const walker *start);
void proof_free(proof *p);
void proof_begin(proof *p, const path *way);
proof_state proof_step(proof *p);
