// A route that owns its memory, and the text of its nodes.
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

// The nodes from `first` up to `end`.
bool nav_add_range(owned_nav *nav, const acd_nav *from, size_t first, size_t end);
void nav_truncate(owned_nav *nav, size_t count);
acd_status nav_copy(const acd_nav *nav, acd_nav **copy, acd_error *error);

// But for where they were read from.
bool node_equal(const acd_nav_node *a, const acd_nav_node *b);
bool nav_equal(const acd_nav *a, const acd_nav *b);
// Refuses kinds and types that are unknown, and more nodes than could be read back.
acd_status nav_check_writable(const acd_nav *nav, acd_error *error);

enum {
    MOST_NAV_NODES = 1000000
};

static inline size_t nav_node_count(const acd_nav *nav) {
    return nav->kind == ACD_NAV_FOLLOW ? 0 : nav->count;
}

// Of an object that is used.
enum {
    CLASS_OTHER = 8, // A lever, among much else.
    CLASS_PORTAL = 14,
    CLASS_DOOR = 26,
};

static inline bool node_is_point(const acd_nav_node *node) {
    return node->type == ACD_NODE_POINT || node->type == ACD_NODE_CHECKPOINT;
}

static inline bool node_has_object(const acd_nav_node *node) {
    return node->type == ACD_NODE_USE || node->type == ACD_NODE_TALK;
}

// Its index, or nav_node_count if there is none.
size_t nav_first_point(const acd_nav *nav);

// ---- navfile_format.c

// It cuts its text up.
typedef struct {
    const char *start;
    char *rest;
    int line;         // The one last taken.
    bool in_cells;    // A spreadsheet has quoted or padded every line.
    bool is_embedded; // In a meta, where no blank line can have crept in.
} line_reader;

enum {
    NAV_NUMBER_TEXT = 48
};

static inline size_t nav_offset(const line_reader *r) {
    return (size_t)(r->rest - r->start);
}

// Of the line end at `text`, or 0.
size_t nav_line_break_length(const char *text);
// These three are NULL at the end of the file. The last also passes over DOS's mark for that.
char *nav_next_line(line_reader *r);
char *nav_next_filled_line(line_reader *r);
const char *nav_line_after_end(line_reader *r);
acd_status nav_read_integer(line_reader *r, const char *name, int32_t *value, acd_error *error);
// A .nav file, and the same text within a meta.
acd_status nav_read_whole(line_reader *r, owned_nav *nav, acd_error *error);
acd_status nav_read_embedded(line_reader *r, owned_nav *nav, acd_error *error);

// Adds a text whose lines end in LF, with those line ends.
void nav_add_lines(buffer *out, const char *text, const char *line_end);
// VTank's 15 digits, or more where the value would not survive them. Returns `text`.
const char *nav_format_number(double value, char text[NAV_NUMBER_TEXT]);
// The route must have passed nav_check_writable.
acd_status nav_write_text(buffer *out, const acd_nav *nav, const char *line_end, acd_error *error);

// ---- navfile_recalls.c

// NULL and 0 for one that is unknown.
const char *nav_recall_name(int32_t spell);
int32_t nav_recall_named(const char *name);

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
