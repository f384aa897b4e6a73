// Somebody else's body, or a door, played by our own engine between the server's updates.
#pragma once

#include "body/body.h"
#include "protocol/message.h"

typedef struct {
    acd_body body; // Of a thing, only the animator is used.
    const motion_table *table;
    bool walks;
    movement order; // A move-to or turn-to that is under way, if its type is not MOVEMENT_STATE.
    bool advancing;
    uint32_t action_stamp;
    // How far it still is from where the server last had it.
    vec3 owed;
    float owed_turn, owing_for;
    acd_position reported;
    // What the last tick did, for drawing between ticks.
    vec3 last_move;
    quat last_rotation;
} remote_body;

// What a move-to or turn-to is aimed at, where that is now.
typedef struct {
    acd_position position;
    float radius;
} remote_body_target;

// The wire has only the low half of a command. The table's links have whole ones.
uint32_t whole_command(const motion_table *table, uint32_t low, uint32_t usual_class);

// Fails if the data files lack its model or motions, or have no room for it there.
acd_status remote_body_create(acd_view *view, const acd_body_options *options,
                              const acd_position *at, const movement *doing, remote_body **made);

void remote_body_set_motion(remote_body *remote, const movement *doing);
void remote_body_set_velocity(remote_body *remote, vec3 velocity);
// It gets there over the next ticks, by ordinary collision. From far away, it is placed there.
void remote_body_set_position(remote_body *remote, acd_view *view, const acd_position *at);

// `target` is NULL if the order names no object that is known.
void remote_body_tick(remote_body *remote, acd_view *view, const remote_body_target *target);
// Between the last two ticks, `share` being from 0 to 1.
acd_position remote_body_pose(const remote_body *remote, float share);
bool remote_body_is_still(const remote_body *remote);
bool movement_is_still(const movement *doing);
