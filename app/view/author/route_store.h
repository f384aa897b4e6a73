// The user's own file of the route that is being edited, which only a save writes. {0} has none.
#pragma once

#include "author/route_draft.h"

typedef struct {
    route_origin origin;
    acd_nav_file *file; // As it was read, with its other routes and rules; or NULL.
} route_store;

// `which` is as for acd_nav_file_find, or "" for the first route that has nodes.
acd_status route_store_open(route_store *store, const char *path, const char *which,
                            acd_error *error);
// For a draft. It has no file if that route can no longer be told in it.
void route_store_reopen(route_store *store, const route_origin *origin);

// The index of its file's next route with nodes, going round; its own if there is no other.
size_t route_store_next(const route_store *store);

// Whether saving there would replace what the editor has not read or written.
bool route_store_would_replace(const route_store *store, const char *path);
// In the format that the extension names. From then on that is its file.
acd_status route_store_save(route_store *store, const acd_nav *route, const char *path,
                            const char *data_folder, acd_error *error);

void route_store_close(route_store *store);
