// The files of the route that is being edited: the user's own, which only a save writes, and a
// draft among the settings, which has every edit since. {0} has neither.
#pragma once

#include "common/paths.h"

#include <acdream/navfile.h>

typedef struct {
    file_path path;     // Or "".
    acd_nav_file *file; // As it was read, with its other routes and rules; or NULL.
    size_t index;       // Of the route in that.
    uint64_t stamp;     // Of `path`, when it was last read or written.
    file_path draft;    // Or "", while there is none.
} route_store;

// Whether saving there would replace what the editor has not read or written.
bool route_store_would_replace(const route_store *store, const char *path);
// In the format that the extension names. From then on that is its file.
acd_status route_store_save(route_store *store, const acd_nav *route, const char *path,
                            const char *data_folder, acd_error *error);

// Gives it a name if it has none.
const char *route_store_draft(route_store *store);
// Writes the draft now, or else a file in the working folder, which is the draft from then on.
acd_status route_store_keep(route_store *store, const acd_nav *route, acd_error *error);
void route_store_drop_draft(route_store *store);
// The latest that an editor has left behind, or "".
file_path find_left_draft(void);

// Leaves both files as they are.
void route_store_close(route_store *store);
