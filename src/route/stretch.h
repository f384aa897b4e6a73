// One stretch of a journey, on foot: search, prove, and search again without any link that the
// proof could not walk. It ends at a place, or by making a portal, a lever or a plate act.
#pragma once

#include "route/goal.h"
#include "route/proof.h"

typedef struct {
    uint32_t object; // Or 0, and then it is the place.
    bool stays_out;  // It ends beside that portal, and not through it.
    footing place;
} stretch_goal;

// {0} is one that can be freed.
typedef struct {
    stretch_goal goal;
    approach how;
    footing start;
    footing_list ends; // None if no place will do.
    route_search search;
    proof proof; // Has the legs, and how things stand after them.
    bool is_proving, is_one_sided;
    uint32_t on_trial; // The hotspot that this search is trying to do without, or 0.
    acd_route_outcome outcome;
    const char *reason;
    uint32_t shut_door; // If there is no route: the door that ended the proof, or 0.
} stretch;

// The body is at rest.
void stretch_begin(stretch *s, move_sim *sim, const proof_progress *from, const stretch_goal *goal);
// Does a small piece of work, and perhaps sets the outcome.
void stretch_advance(stretch *s);
void stretch_free(stretch *s);
