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
    streamer *tiles;
    idmap by_id;
    uint32_t round;
    ARRAY(actor) actors; // Of those updated in this round.
} figure_list;

// Each frame is a round: begin it, then update everything that exists. The rest is dropped later.
void figure_list_begin(figure_list *list);
void figure_list_update(figure_list *list, const figure_update *update, float dt);
void figure_list_free(figure_list *list);

// The point `share` of the way, in the cell and the landblock of `now`.
acd_position position_between(const acd_position *before, const acd_position *now, float share);
