// A world with one body and a layer in it, for tests of movement.
#pragma once

#include "support/test.h"
#include "worlds/world_builder.h"

#include <acdream/acdream.h>

// How far a standing human's origin is above the floor: its lower sphere dips below its feet.
#define FOOT_LIFT 0.005f

typedef struct {
    acd_world *world;
    acd_view *view;
    acd_layer *layer;
    acd_body *body;
    acd_body_state now;
    acd_step_events last;
    // Since the body was placed:
    uint32_t flags; // Of every step.
    int ticks, airborne_ticks;
    float highest;
} stage;

extern const acd_input IDLE, RUN;

// A builder that holds wb_plain.
world_builder *wb_new_plain(void);

stage stage_open(const char *folder);
stage stage_open_with(const char *folder, const acd_world_options *options);
// Saves the builder's world under this name, and opens it.
stage stage_build(world_builder *w, const char *name);
void stage_close(stage *s);

// Makes the body anew, under rules such as "ace,glide=1".
void stage_body(stage *s, const char *rules, acd_body_options options);
// The human, running at 4 m/s.
void stage_human(stage *s, const char *rules);
void stage_place(stage *s, acd_position at);
void stage_put(stage *s, acd_object object);
void stage_step(stage *s, acd_input input, int ticks);
// Steps until the body stands, and returns how many ticks that took.
int stage_land(stage *s, acd_input input);

// Outdoors in WB_BLOCK, and in a room.
acd_position outdoors_at(float x, float y, float z, float heading);
acd_position indoors_at(uint32_t room, float x, float y, float z, float heading);
acd_position stage_location(const stage *s, const char *text);
