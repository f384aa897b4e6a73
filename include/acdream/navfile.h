// VTank's .nav route files, read and written without loss.
#ifndef ACDREAM_NAVFILE_H
#define ACDREAM_NAVFILE_H

#include <acdream/world.h>

// The values of these two are the file's own.
typedef enum {
    ACD_NAV_CIRCULAR = 1, // Goes on from the last node to the first.
    ACD_NAV_LINEAR = 2,   // Turns back at each end.
    ACD_NAV_FOLLOW = 3,   // Has a target in place of nodes.
    ACD_NAV_ONCE = 4,
} acd_nav_kind;

typedef enum {
    ACD_NODE_POINT = 0,
    ACD_NODE_OLD_PORTAL = 1, // With the object's `id`.
    ACD_NODE_RECALL = 2,     // With the spell's `id`.
    ACD_NODE_PAUSE = 3,      // With `milliseconds`.
    ACD_NODE_CHAT = 4,       // With `text`.
    ACD_NODE_VENDOR = 5,     // With the object's `id`, and its name as `text`.
    ACD_NODE_USE = 6,        // With a name as `text`, a class as `id`, `flag` and `object_at`.
    ACD_NODE_TALK = 7,       // The same.
    ACD_NODE_CHECKPOINT = 8,
    // With `heading`, `flag` for the walk key, and the charge as `milliseconds`, whose fifth
    // decimal is 4 for a jump to the left and 5 for one to the right.
    ACD_NODE_JUMP = 9,
} acd_node_type;

// In map units of 240 m. It names no cell.
typedef struct {
    double east, north, height;
} acd_map_point;

typedef struct {
    acd_node_type type;
    int32_t id;
    acd_map_point at; // Only points and checkpoints are walked to.
    acd_map_point object_at;
    double heading, milliseconds;
    const char *text; // One line, in the file's own bytes, which need not be UTF-8. NULL is "".
    bool flag;
    uint8_t reserved[23];
} acd_nav_node;

// Fill one in to write it.
typedef struct {
    acd_nav_kind kind;
    int32_t target_id; // These two are for ACD_NAV_FOLLOW.
    const char *target;
    size_t count;
    const acd_nav_node *nodes;
    uint64_t reserved[4];
} acd_nav;

// Reads a file whole or not at all. "-" is standard input or output.
ACD_API acd_status acd_nav_read(const char *path, acd_nav **nav, acd_error *error);
// A failure leaves an existing file as it was.
ACD_API acd_status acd_nav_write(const acd_nav *nav, const char *path, acd_error *error);
// Only for one that the library made.
ACD_API void acd_nav_free(acd_nav *nav);

ACD_API acd_map_point acd_map_point_of(const acd_position *position);

// Finds the cell of a point. A dungeon's rooms may lie far outside their landblock, so the rooms
// of `walker_cell`'s landblock come first; 0 if there is no walker yet. ACD_ERROR_NOT_FOUND if no
// room holds the point and the data has no land there.
ACD_API acd_status acd_locate_map_point(acd_view *view, const acd_map_point *point,
                                        uint32_t walker_cell, acd_position *position,
                                        acd_error *error);

#endif
