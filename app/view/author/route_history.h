// A route with its versions before and after, for undo.
#pragma once

#include "common/common.h"

#include <acdream/navfile.h>

typedef struct {
    acd_nav *route;
    uint32_t revision; // No two versions have the same, and none has 0.
    int chosen;        // The node that the user is at, or -1.
} route_version;

// Start it as {0}, and then reset it.
typedef struct {
    ARRAY(route_version) versions;
    size_t now;
    uint32_t revisions;
} route_history;

// These two take the route over. For the first it may be NULL, for one without nodes.
void route_history_reset(route_history *h, acd_nav *route);
void route_history_add(route_history *h, acd_nav *route, int chosen);
// Back for -1, and on for 1.
bool route_history_can_step(const route_history *h, int way);
void route_history_step(route_history *h, int way);
void route_history_free(route_history *h);

static inline route_version *route_history_now(const route_history *h) {
    return &h->versions.items[h->now];
}
