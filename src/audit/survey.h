// A survey floods a landblock with a real body. It keeps about one spot a square metre on each
// floor, every one of which the body has stood on, and the one-way moves between them.
#pragma once

#include "audit/survey_walker.h"
#include "base/idmap.h"

typedef struct spot_node spot_node;

struct spot_node {
    foothold at;
    spot_node *next;  // In the same square.
    spot_node *group; // Spots between which the body has gone both ways share a root.
    uint8_t blocked;  // A bit for each of the four ways in which a run was stopped.
    bool safe;        // Of a root: a start or a way out can be reached from it.
    bool tried_hard;
    bool planned_from; // Of a group's root.
    bool marked;       // Of a root, for survey_pass_marks.
};

typedef struct {
    spot_node *from, *to; // `to` is NULL for a hole.
    survey_move move;
    float impact; // Of its hardest landing.
} survey_link;

// A move from a spot touched an object.
typedef struct {
    uint32_t id;
    spot_node *from;
} survey_touch;

typedef struct {
    survey_link link;
    acd_position at;
} survey_hole;

typedef struct {
    survey_walker walker;
    box bounds; // Outdoors beyond these, the body has left.
    arena memory;
    idmap squares;
    ARRAY(spot_node *) spots;
    size_t run_from, jumped_from; // How many of `spots` have had their runs, and their jumps.
    ARRAY(survey_link) links;     // Only those between groups.
    ARRAY(survey_hole) holes;
    ARRAY(survey_touch) touches; // Since they were last taken.
} survey;

// Running out of memory ends a survey early and sets `walker.out_of_memory`.

// Starts from where `walker.body` stands, which counts as safe. NULL when memory runs out.
spot_node *survey_start_here(survey *s);
// The known spot where `walker.body` stands, or NULL.
spot_node *survey_find_spot(const survey *s);
// Runs and jumps from every spot that has not had its turn, and from those that this finds.
void survey_spread(survey *s);
// Runs and jumps again from the spots in `area`, where an obstacle has gone.
void survey_retry(survey *s, box area);
// Tries many more moves from the spots in `area`, or only from those that are not yet safe.
// Returns whether any spot had not had them.
bool survey_try_hard(survey *s, box area, bool only_unsafe);
// Makes the spots in `area` safe.
void survey_add_exit(survey *s, box area);
// Passes safety back along the links.
void survey_settle(survey *s);
void survey_clear_marks(survey *s);
// Passes marks on along the links that land no harder than that, or else back along them.
void survey_pass_marks(survey *s, bool forwards, float hardest_landing);
void survey_free(survey *s);

spot_node *spot_root(spot_node *spot);
void spots_join(spot_node *a, spot_node *b);
// In the coordinates of the surveyed landblock.
vec3 spot_point(const survey *s, const spot_node *spot);

static inline bool spot_is_safe(spot_node *spot) {
    return spot_root(spot)->safe;
}

static inline acd_position spot_position(const spot_node *spot) {
    return (acd_position){spot->at.cell, spot->at.origin, QUAT_IDENTITY};
}
