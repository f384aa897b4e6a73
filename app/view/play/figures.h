// The drawn side of whatever moves: its model, and a pose and a light that change smoothly.
#pragma once

#include "draw/plan.h"

// A moment of a body or an object, as the engine tells it.
typedef struct {
    acd_position position;
    uint32_t animation; // 0 leaves the model to itself.
    float frame;
} figure_pose;

typedef struct {
    uint32_t id, setup;
    float scale;
    const acd_appearance *looks; // Or NULL.
    figure_pose before, now;     // It is drawn `share` of the way between them.
    float share;
    bool is_portal, hidden;
    const char *name; // Shown over it, or NULL.
} figure_update;

typedef struct {
    const dat_file *portal_file;
    streamer *tiles;
    idmap by_id, animations;
    arena animation_memory;
    uint32_t round;
    ARRAY(actor) actors;       // Those cued in this round.
    ARRAY(const char *) names; // Of each actor.
} figure_list;

// Each frame is a round: begin it, then cue everything that exists. The rest is dropped later.
void figure_list_begin(figure_list *t);
void figure_list_update(figure_list *t, const figure_update *cue, float dt);
void figure_list_free(figure_list *t);

// The point `share` of the way, in the cell and the landblock of `now`.
acd_position position_between(const acd_position *before, const acd_position *now, float share);
