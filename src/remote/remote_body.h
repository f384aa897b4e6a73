// Somebody else's body, or a door, played by our own engine between the server's updates. It
// follows the positions that are reported as the retail client does [InterpolationManager].
#pragma once

#include "remote/server_orders.h"

enum {
    MOST_QUEUED_POSITIONS = 20
};

typedef struct {
    acd_body body; // Of a thing, only the animator is used.
    const motion_table *table;
    bool walks;
    server_orders orders;
    // The positions that it has yet to pass through.
    acd_position queue[MOST_QUEUED_POSITIONS];
    uint32_t queued;
    bool keeps_heading; // An order was running when the last of them came.
    uint32_t failures, ticks_since_test;
    float distance_at_test;
    acd_position missed; // The latest that it failed to reach.
    // What the last tick did, for drawing between ticks.
    vec3 last_move;
    quat last_rotation;
} remote_body;

// Fails if the data files lack its model or motions, or have no room for it there. Here and below,
// `target` is as for server_orders_take.
acd_status remote_body_create(acd_view *view, const acd_body_options *options,
                              const order_target *own, const movement *doing,
                              const order_target *target, remote_body **made);

void remote_body_set_motion(remote_body *remote, const movement *doing, const order_target *target);
void remote_body_set_velocity(remote_body *remote, vec3 velocity);
// It gets there over the next ticks, by ordinary collision. From far away, it is placed there.
void remote_body_set_position(remote_body *remote, acd_view *view, const acd_position *at);
// Where the server last had it, or else where it is.
const acd_position *remote_body_latest(const remote_body *remote);
void remote_body_end_orders(remote_body *remote);

void remote_body_tick(remote_body *remote, acd_view *view, const order_target *target);
// Between the last two ticks, `share` being from 0 to 1.
acd_position remote_body_pose(const remote_body *remote, float share);
bool remote_body_is_still(const remote_body *remote);
bool movement_is_still(const movement *doing);
