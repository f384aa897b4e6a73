// A follower's journey as the user is told of it: its steps, its progress and its end.
#pragma once

#include "hud/notices.h"

#include <acdream/travel.h>

typedef struct {
    char text[NOTICE_TEXT];
    uint32_t end_leg; // The first of the next step.
} reported_step;

// {0} is none.
typedef struct {
    bool is_shown;
    char goal[PROMPT_TEXT];
    acd_route_outcome outcome;
    char reason[NOTICE_TEXT];
    ARRAY(reported_step) steps; // Of the latest route.
    size_t step;                // That is under way, or their count.
    float seconds, seconds_done;

    uint32_t plan, leg; // The follower's, when it was last looked at.
    uint64_t leg_began; // The player's tick.
} journey_report;

void journey_report_begin(journey_report *report, const char *goal);
// `ticks` are the player's.
void journey_report_update(journey_report *report, const acd_follower_state *now, uint64_t ticks);

static inline bool route_is_under_way(acd_route_outcome outcome) {
    return outcome == ACD_ROUTE_SEARCHING || outcome == ACD_ROUTE_FOUND;
}
