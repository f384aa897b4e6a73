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

// ---- navfile_thin.c

// As acd_nav_thin for the dense points of a walk, but legs may be left failing.
acd_status nav_sketch(nav_walker who, const acd_nav *nav, float tolerance, acd_nav **sketch,
                      acd_error *error);

// ---- navfile_prove.c

// Replaces `*nav` by mended ones until one passes, or fails with ACD_ERROR_BLOCKED. With
// `may_leave_out` it does without the nodes between its ends that cannot be mended.
acd_status nav_mend_until_sound(nav_walker who, bool may_leave_out, acd_nav **nav,
                                acd_error *error);
