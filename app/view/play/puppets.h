// The drawn side of whatever moves: its model, and a pose and a light that change smoothly.
#pragma once

#include "draw/plan.h"

// A moment of a body or an object, as the engine tells it.
typedef struct {
    acd_position position;
    uint32_t animation; // 0 leaves the model to itself.
    float frame;
} stance;

typedef struct {
    uint32_t id, setup;
    float scale;
    const acd_appearance *looks; // Or NULL.
    stance before, now;          // It is drawn `share` of the way between them.
    float share;
    bool is_portal, hidden;
    const char *name; // Shown over it, or NULL.
} puppet_cue;

typedef struct {
    const dat_file *portal_file;
    streamer *tiles;
    idmap puppets, animations;
    arena animation_memory;
    uint32_t round;
    ARRAY(actor) actors;       // Those cued in this round.
    ARRAY(const char *) names; // Of each actor.
} troupe;

// Each frame is a round: begin it, then cue everything that exists. The rest is dropped later.
void troupe_begin(troupe *t);
void troupe_cue(troupe *t, const puppet_cue *cue, float dt);
void troupe_free(troupe *t);

// The point `share` of the way, in the cell and the landblock of `now`.
acd_position position_between(const acd_position *before, const acd_position *now, float share);
