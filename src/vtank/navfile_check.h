// What the makers of routes ask of the check.
#pragma once

#include "navtext/navfile.h"

// Who walks, and where.
typedef struct {
    acd_world *world;
    const acd_player_options *player; // May be NULL.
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

// What a lap came to.
typedef struct {
    bool stops_at_fault; // This is asked for; the rest is found.
    uint32_t faults, unchecked;
    uint64_t ticks;
    uint32_t falls, hurting_falls;
    float hardest_landing, harm;
    id_list gates; // The portals and locks that were passed, or that refused. The caller frees it.
} nav_tally;

#define LEAST_FALL 2.0f // Metres.

// That a body falls from rest, to land at this speed.
static inline float fall_of_landing(float speed) {
    return speed * speed / (2 * 9.8f);
}

// Walks a lap, and mends nothing.
acd_status nav_measure(nav_walker who, const acd_nav *nav, nav_tally *tally, acd_error *error);

// ---- navfile_thin.c

// As acd_nav_thin for the dense points of a walk, but legs may be left failing.
acd_status nav_sketch(nav_walker who, const acd_nav *nav, float tolerance, acd_nav **sketch,
                      acd_error *error);

// ---- navfile_prove.c

// Replaces `*nav` by mended ones until one passes, or fails with ACD_ERROR_BLOCKED. With
// `may_leave_out` it does without the nodes between its ends that cannot be mended.
acd_status nav_mend_until_sound(nav_walker who, bool may_leave_out, acd_nav **nav,
                                acd_error *error);
