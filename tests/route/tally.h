// The planner against the lattice and the follower, over seeded pairs of places in one landblock.
#pragma once

#include "route/pairs.h"

typedef struct {
    int found, with_jumps, no_route, gave_up;
    int strayed;        // Found, but following it did not go well.
    int unwritten;      // Found, but its script or its .nav file was refused or did not arrive.
    int wrongly_none;   // No route, though the lattice has one.
    int beyond_lattice; // Found, though the lattice has none.
    int compared; // Routes without jumps for which the lattice has one too, and their lengths.
    double length, lattice_length, worst_ratio;
    double seconds, slowest, slowest_none; // CPU time spent planning.
} tally;

// Every other pair has an end indoors or on an obstacle. Each that goes wrong is printed.
void survey(trial_ground *g, uint32_t landblock, int pairs, bool with_lattice, tally *sum);
