// Seeded random play: bodies, keys, tick lengths and teleports, with every tick judged.
#pragma once

#include "soak/judge.h"
#include "soak/trap.h"

enum {
    SOAK_ROUND_TICKS = 2000
};

typedef struct {
    uint64_t ticks, airborne_ticks, indoor_ticks, obstructed_ticks, jumps, teleports;
    uint64_t violations[VIOLATION_COUNT]; // Ticks with each.
} soak_totals;

typedef struct {
    acd_world *world;
    survey *map;
    acd_rules rules;
    uint64_t seed;
    acd_line_fn *report; // Told of the first violation of each kind in a round. May be NULL.
    void *report_user;
    const char *trace_path; // Where to write the round's trace, or NULL.
    // Only the human plays, at scale 1 and with a player's tick. Only then are the last two kinds
    // of violation judged, since their measures of "near" and "soon" are made for it.
    bool only_human;
    soak_totals totals;
} soak;

// A round depends only on the seed and its number. Rounds start from each named place in turn,
// once with each motion table that the world has.
acd_status soak_play_round(soak *run, uint64_t round, acd_error *error);
uint64_t soak_violations(const soak_totals *totals);
