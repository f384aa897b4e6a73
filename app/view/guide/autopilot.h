// What steers the player in the user's stead, one task at a time. {0} is idle.
#pragma once

#include "guide/journey_report.h"

#include <acdream/navfile.h>

typedef enum {
    TASK_NONE,
    TASK_WALK,   // To a spot in sight, on foot.
    TASK_TRAVEL, // By any means.
    TASK_USE,
    TASK_FOLLOW,
    TASK_ROUTE,
} pilot_task;

// It points into itself, so it stays where it is.
typedef struct {
    pilot_task task;
    acd_position goal;
    acd_follower *follower;         // For the first three tasks,
    acd_nav_follower *nav_follower; // and for the last two.
    acd_nav *route;
    acd_nav pursuit;
    char target[PROMPT_TEXT];
    uint32_t object; // To be used.
    bool has_used;
    journey_report journey; // It outlasts its task.
} autopilot;

// Each of these ends the task before it.
void autopilot_walk(autopilot *a, acd_player *player, const acd_position *goal, notices *out);
void autopilot_travel(autopilot *a, acd_player *player, const acd_position *goal, const char *name,
                      notices *out);
// Offline: goes within reach of an object of the scene first, if need be.
void autopilot_use(autopilot *a, acd_player *player, uint32_t id, const acd_position *at,
                   float reach, notices *out);
// On a server.
void autopilot_follow(autopilot *a, acd_player *player, uint32_t id, const char *name,
                      notices *out);
// One lap of a copy of the route. Offline the player is put at its start.
void autopilot_run(autopilot *a, acd_player *player, const acd_nav *route, bool is_live,
                   notices *out);

// Ends the task if it is done or has failed.
void autopilot_update(autopilot *a, acd_player *player, notices *out);
void autopilot_stop(autopilot *a, acd_player *player);
