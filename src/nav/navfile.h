// A .nav file that owns its memory.
#pragma once

#include "base/arena.h"
#include "base/array.h"

#include <acdream/navfile.h>

typedef struct {
    acd_nav shown; // First, so that the caller's pointer is also this one.
    ARRAY(acd_nav_node) nodes;
    arena text;
} owned_nav;

// NULL when memory runs out. acd_nav_free ends it.
owned_nav *nav_create(acd_nav_kind kind);
// Copies the node's text. False when memory runs out.
bool nav_add(owned_nav *nav, acd_nav_node node);

// Of an object that is used.
enum {
    CLASS_PORTAL = 14,
    CLASS_DOOR = 26,
};

static inline bool node_is_point(const acd_nav_node *node) {
    return node->type == ACD_NODE_POINT || node->type == ACD_NODE_CHECKPOINT;
}
