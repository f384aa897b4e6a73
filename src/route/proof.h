// Turns a search's path into legs by walking it with the real step: straight where it can, and with
// room to spare where there is any. Only what the body has done becomes a leg.
#pragma once

#include "route/search.h"

// All that a leg changes, so that one that fails can be taken back.
typedef struct {
    walker walker;
    mechanisms mechanisms;
    size_t leg_count;
    uint32_t ticks;
    float length;
    uint32_t hotspot; // The first that did harm and is not known to be unavoidable, or 0.
} proof_progress;

typedef ARRAY(acd_leg) leg_list;

typedef enum {
    PROOF_GOING,
    PROOF_DONE,
    PROOF_FAILED, // At the link into the waypoint after `reached`.
} proof_state;

typedef struct {
    move_sim *sim;
    proof_progress start, now;
    leg_list legs;
    path way;
    size_t reached;
    bool coasts;        // The body goes on a little after its key is let go.
    idmap unavoidable;  // A set of hotspots.
    uint32_t shut_door; // If it failed: one that was in the way and would not open, or 0.
    bool was_toggled;   // An activation had shut that door, and not its timer.
    uint32_t too_soon;  // Ticks by which the body came early to a portal.
    uint32_t delay;     // Ticks that it therefore waits before it sets out.
} proof;

// ---- proof.c

void proof_init(proof *p, move_sim *sim, const proof_progress *start);
void proof_free(proof *p);
void proof_begin(proof *p, const path *way);
proof_state proof_step(proof *p);

// ---- proof_legs.c. Each plays legs from `now`, and on failure leaves that as it was.

// A leg that meets no shut door.
bool proof_play(proof *p, acd_leg leg);
// One that stops on the way to open each shut door.
bool proof_play_through_doors(proof *p, acd_leg leg);
bool proof_rest(proof *p);
// From a standstill within reach.
bool proof_use(proof *p, uint32_t id);
bool proof_enter_portal(proof *p, uint32_t id);
// The traveller's recall with this index.
bool proof_recall(proof *p, uint32_t index);
// `beyond` is measured along the way from where the body is.
acd_position proof_aim(const proof *p, uint32_t cell_id, vec3 origin, float beyond);

static inline vec3 body_point(const proof *p) {
    return position_point(p->sim, &p->now.walker.body.mover.position);
}
