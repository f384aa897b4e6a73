// Seeded standing places, and a player sent between them.
#pragma once

#include <acdream/acdream.h>

typedef struct {
    acd_world *world;
    acd_view *view;
    acd_body_options body;
    const acd_scene *scene;
    uint64_t random;
    bool write_routes; // Each route is also written as a script and a .nav file, and those are run.
} trial_ground;

// From 0 up to 1.
float draw(uint64_t *random);

// Where a body comes to rest in a landblock: on open land, or if `special` in a room or on top of
// an object or a building. A landblock whose rooms are sealed has only rooms to offer.
acd_position draw_place(trial_ground *g, uint32_t landblock, bool special);

// Every other pair has a special end: the start, the goal or both, in turn.
void draw_pair(trial_ground *g, uint32_t landblock, int number, acd_position ends[2]);

// The summary of a search, without its legs. Its CPU time is added to `seconds`.
acd_route_info plan_timed(const acd_player *player, const acd_position *goal, double *seconds);

// The caller frees it.
acd_player *player_at(const trial_ground *g, const acd_position *at);

typedef struct {
    acd_follower_state follower; // Without the route.
    acd_player_state player;
    float hardest_landing;
} trip;

// Runs a follower as the pilot to its end, at frame times from 1 ms to a quarter of a second.
trip follow_unevenly(acd_player *player, const acd_position *goal, const acd_route_options *options,
                     uint64_t *random);

// It says so, needed only the one plan, is at the goal and at rest, and was not hurt.
bool went_well(const trip *t, const acd_position *goal);
