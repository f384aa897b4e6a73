// From what the player holds to what the body plays, and jumping [CMotionInterp].
//
// There is no walking speed: a body on the ground moves because its animation does. Only on
// leaving the ground does it get a velocity.
#pragma once

#include "motion/animator.h"
#include "physics/mover.h"

#include <acdream/body.h>

enum {
    AXIS_FORWARD,
    AXIS_SIDESTEP,
    AXIS_TURN,
    AXES,
};

typedef struct {
    uint32_t stance;
    played axes[AXES]; // Forward is Ready when idle; the others are 0.
    uint32_t action_count;
} motion_state;

// What is held, such as "backwards, with run". This is what a client sends.
typedef struct {
    motion_state state;
    uint8_t hold, axis_holds[AXES]; // Each a hold_key.
} raw_motion;

// What a body's skills come to under its rules.
typedef struct {
    float run_rate, jump_skill, burden;
} abilities;

typedef struct {
    raw_motion raw;
    motion_state meant; // The same in canonical commands: "WalkForward at -1.9".
    abilities able;
    float jump_extent;
    bool standing_jump; // Keys are recorded but held back, to aim a jump from a standstill.
    bool autonomous;    // The last command was the player's own.
    animator animator;
} interpreter_state;

// An interpreter with what it acts on, for the length of a call.
typedef struct {
    interpreter_state *interpreter;
    mover *mover;
    const motion_table *table;
} motion_context;

abilities abilities_of(const acd_skills *skills, const acd_rules *rules);
float jump_speed_of(const abilities *able, const acd_rules *rules, float extent);

void motion_init(const motion_context *who, abilities able);

// `own_hold` keeps the key for this axis alone, as mouse steering does.
motion_result motion_press(const motion_context *who, played raw, hold_key hold, bool own_hold);
motion_result motion_release(const motion_context *who, uint32_t command, hold_key hold);
void motion_set_run(const motion_context *who, bool run);
// Brings the table into line with the states.
void motion_reapply(const motion_context *who);
// What a client does with another body's state. Its actions follow by motion_play_action.
void motion_replace_meant(const motion_context *who, const motion_state *state);
motion_result motion_play_action(const motion_context *who, played action);

// For when the mover's OnWalkable flag has changed.
void motion_ground_changed(const motion_context *who);
// In the body's axes. These constants only match the human animations.
vec3 motion_nominal_velocity(const interpreter_state *interpreter);

motion_result motion_charge_jump(const motion_context *who);
motion_result motion_jump(const motion_context *who, float extent);
// A jump that the server reports. `velocity` is in the body's axes.
void motion_launch(const motion_context *who, vec3 velocity);

bool motion_forbids_jump(const motion_context *who, uint32_t command);
