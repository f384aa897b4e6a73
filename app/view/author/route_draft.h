// The copy of a route that is not saved, among the settings, and beside it a note of where the
// route belongs. A thread writes them. {0} has none.
#pragma once

#include "common/job.h"
#include "common/paths.h"

#include <acdream/navfile.h>

// Which route of which file an edit began from.
typedef struct {
    file_path path;     // Or "".
    size_t index;       // Of the route in that.
    uint64_t stamp;     // Of the file, when it was last read or written.
    char identity[256]; // By which the route is known again, should the file change.
} route_origin;

// It points into itself, so it stays where it is.
typedef struct {
    file_path path; // Or "", while there is none.
    thread_job job;
    acd_nav *route;
    route_origin origin;
    acd_status status;
    acd_error error;
} route_draft;

// Once the last has been taken.
void route_draft_start(route_draft *draft, const acd_nav *route, const route_origin *origin);
// Fails once for each that could not be written.
acd_status route_draft_take(route_draft *draft, acd_error *error);
// Writes it now, or else a file in the working folder, which is the draft from then on.
acd_status route_draft_keep(route_draft *draft, const acd_nav *route, const route_origin *origin,
                            acd_error *error);
// `saved` is the file that has the route now, or "".
void route_draft_drop(route_draft *draft, const char *saved);

// The latest that an editor has left behind, other than `own`; or "".
file_path find_left_draft(const char *own);
// {0} if there is no note beside it.
route_origin origin_of_draft(const char *path);
