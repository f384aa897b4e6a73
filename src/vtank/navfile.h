// A .nav file that owns its memory.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"

#include <acdream/navfile.h>

typedef struct {
    acd_nav shown; // First, so that the caller's pointer is also this one.
    ARRAY(acd_nav_node) nodes;
    arena text;
} owned_nav;

// NULL when memory runs out. acd_nav_free ends it.
owned_nav *nav_create(acd_nav_kind kind);
// Hands it to the caller if `status` is ACD_OK, and otherwise frees it. Returns `status`.
acd_status nav_finish(owned_nav *made, acd_status status, acd_nav **nav);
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

// ---- navfile_text.c

enum {
    NODE_TEXT = 256
};

// As nav_add, for a node whose text is UTF-8.
bool nav_add_in_code_page(owned_nav *nav, acd_nav_node node);
// Adds a node's text as UTF-8.
void nav_add_node_text(buffer *out, const acd_nav_node *node);
// What a node does, for people: "typing "/ls"". False when memory runs out.
bool nav_describe_node(const acd_nav_node *node, char text[NODE_TEXT]);
