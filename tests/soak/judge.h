// What may never happen to a body, checked tick by tick. docs/rules.md defines each violation.
#pragma once

#include "soak/survey.h"

#include <acdream/body.h>

typedef enum {
    VIOLATION_NOT_FINITE,
    VIOLATION_LEAP,
    VIOLATION_THROUGH_WALL,
    VIOLATION_INSIDE_WALL,
    VIOLATION_UNDER_GROUND,
    VIOLATION_WRONG_CELL,
    VIOLATION_STUCK_FALLING,
    VIOLATION_TRAPPED, // Left to is_trapped, which needs the body itself.
    VIOLATION_AIRBORNE_ON_FLOOR,
    VIOLATION_PHANTOM,
    VIOLATION_COUNT,
} violation;

const char *violation_name(violation kind);

// The caller fills in the first five fields, and leaves the rest zero.
typedef struct {
    survey *map;
    acd_vec3 centers[2]; // Of the lower and the upper sphere, in the body.
    double radius, scale, run_rate;
    acd_body_state last;
    dvec last_centers[2], centers_before[2];
    uint32_t cell_before;
    dvec hang_spot;
    double last_travel; // The farthest that the tick before could have moved the body.
    double hanging_for, falling_for, hovering_for, pushing_for, still_for;
    int standing_ticks;
    bool charging;
    acd_input held;
    const solid *wall; // That was last entered or gone through, and how deep.
    double depth;
} judge;

// Both return a bit for each violation.
unsigned judge_arrival(judge *j, const acd_body_state *now);
unsigned judge_tick(judge *j, const acd_input *input, double dt, uint32_t step_flags,
                    const acd_body_state *now);
// Whether the tick just judged went through a wall, if the foot's centre took this way.
bool judge_way(judge *j, const acd_position *centers, size_t count);
