// What the makers of routes ask of the check.
#pragma once

#include "navtext/navfile.h"

// Who walks, and where.
typedef struct {
    acd_world *world;
    const acd_player_options *player; // May be NULL.
    const id_list *hotspots;          // If not NULL, a leg fails on which any other does harm.
} nav_walker;

// ---- navfile_check.c

typedef enum {
    MEND_NOTHING, // No way round is looked for, which is quick.
    MEND_BRIEFLY,
    MEND_EXACTLY, // It stops first and keeps each planned point, for where an inch decides.
} nav_mending;

// As acd_nav_check.
acd_status nav_check(nav_walker who, const acd_nav *nav, nav_mending mending,
                     acd_nav_problem_fn *visit, void *user, acd_nav **mended, acd_error *error);

// What goes wrong on a part of a lap.
typedef struct {
    uint32_t faults, unchecked;
    uint32_t falls, hurting_falls;
    float hardest_landing, harm;
} nav_toll;

void nav_add_toll(nav_toll *sum, nav_toll part);

// What a lap came to.
typedef struct {
    bool stops_at_fault;
    nav_mending mending; // A way round that is found decides where the lap goes on after a failure.
    nav_toll *steps;     // If not NULL, each of the lap's steps adds its own toll to its item.
    id_list *gates;      // If not NULL, gains the portals and locks that are passed, or refuse.
    // Those are asked for; the rest is found.
    nav_toll toll;
    uint64_t ticks;
} nav_tally;

#define LEAST_FALL 2.0f // Metres.

// That a body falls from rest, to land at this speed.
static inline float fall_of_landing(float speed) {
    return speed * speed / (2 * 9.8f);
}

// Walks a lap, and mends nothing.
acd_status nav_measure(nav_walker who, const acd_nav *nav, nav_tally *tally, acd_error *error);

// ---- navfile_thin.c

// As acd_nav_thin.
acd_status nav_thin(nav_walker who, const acd_nav *nav, float tolerance, acd_nav **thinned,
                    acd_error *error);

// As acd_nav_thin for the dense points of a walk, but legs may be left failing, and may drop
// where that does no damage.
acd_status nav_sketch(nav_walker who, const acd_nav *nav, float tolerance, acd_nav **sketch,
                      acd_error *error);

// ---- navfile_prove.c

// Replaces `*nav` by mended ones until one passes, or fails with ACD_ERROR_BLOCKED. With
// `may_leave_out` it does without the nodes between its ends that cannot be mended.
acd_status nav_mend_until_sound(nav_walker who, bool may_leave_out, acd_nav **nav,
                                acd_error *error);
