// What may never happen to a body, checked tick by tick. docs/rules.md defines each violation.
#pragma once

#include "soak/survey.h"

#include <acdream/body.h>

typedef enum {
    VIOLATION_NOT_FINITE,
    VIOLATION_THROUGH_WALL,
    VIOLATION_INSIDE_WALL,
    VIOLATION_UNDER_GROUND,
    VIOLATION_WRONG_CELL,
    VIOLATION_STUCK_FALLING,
    VIOLATION_AIRBORNE_ON_FLOOR,
    VIOLATION_PHANTOM,
    VIOLATION_COUNT,
} violation;

const char *violation_name(violation kind);

// The caller fills in the first four fields, and leaves the rest zero.
typedef struct {
    survey *map;
    acd_vec3 centers[2]; // Of the lower and the upper sphere, in the body.
    double radius;
    double stride; // The farthest that keys can move the body in a tick.
    acd_body_state last;
    dvec last_centers[2];
    dvec hang_spot;
    int standing_ticks, hang_ticks, falling_ticks, hover_ticks, push_ticks, still_ticks;
    bool charging;
    acd_input held;
} judge;

// Both return a bit for each violation.
unsigned judge_arrival(judge *j, const acd_body_state *now);
unsigned judge_tick(judge *j, const acd_input *input, uint32_t step_flags,
                    const acd_body_state *now);
