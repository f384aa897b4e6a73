// Honest play and planted cheats, reported once a second to the check of moves.
#pragma once

#include "route/pairs.h"

typedef struct {
    int tried, refused;
} move_tally;

// Adds the moves of every trace in a folder, by the positions that each recorded. Refusals are
// printed.
void try_honest_traces(acd_world *world, const char *folder, bool jumps_are_reported,
                       move_tally *sum);

// Adds the moves of half a minute of seeded running and jumping from a place in a landblock,
// reported every so many ticks, both with and without its jumps. Refusals are printed.
void try_honest_walk(acd_view *view, uint32_t landblock, uint64_t seed, int ticks_apart,
                     move_tally *sum);

typedef enum {
    CHEAT_SPEED,    // Five seconds of running in a straight line at 1.3 times the rate.
    CHEAT_WALL,     // A second's move to a place out of sight, whose route is three seconds' run.
    CHEAT_AIR_JUMP, // A second jump at least half way up the first, reported as clients do.
    CHEAT_QUIET_AIR_JUMP, // The same, but the second is not reported.
    CHEAT_KINDS,
} cheat_kind;

// Plants up to `count` in a landblock, at seeded places where there is room for them.
void try_cheats(trial_ground *g, uint32_t landblock, cheat_kind kind, int count, move_tally *sum);
