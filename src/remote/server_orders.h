// What a server's UpdateMotion makes a body do: a motion state, an order to move or turn
// [MoveToManager], or a second of sticking to another. The player and others obey the same rules.
#pragma once

#include "body/body.h"
#include "protocol/message.h"

// An object as it stands now, or with no size a place.
typedef struct {
    acd_position position;
    round_shape size;
} order_target;

typedef enum {
    ORDER_NONE,
    ORDER_FIRST_TURN,
    ORDER_LEG,
    ORDER_LAST_TURN,
} order_step;

// Set `own_size` of a zeroed one.
typedef struct {
    round_shape own_size;
    movement given; // Without its actions. Once an order is over, it is a state of rest.
    order_step step;
    bool has_begun;      // The step.
    order_target target; // As it was last read.
    acd_position began_at;
    float first_heading, last_heading;
    int8_t forward, turn; // What it plays.
    bool is_away, runs;
    uint32_t ticks, read_at;
    // For the test of progress: since the last success, and since the leg began.
    struct {
        float distance;
        uint32_t tick;
    } recent, first;
    uint32_t stick_ticks; // That are left, to `given.target`.
    uint32_t action_stamp;
} server_orders;

// The wire has only the low half of a command. The table's links have whole ones.
uint32_t whole_command(const motion_table *table, uint32_t low, uint32_t usual_class);
// The object that it is about, or 0.
uint32_t movement_target(const movement *doing);

// Here and below, `target` is that object, or NULL if it is not around.
void server_orders_take(server_orders *o, const motion_context *who, const movement *doing,
                        const order_target *target);
// After each tick. Returns whether it has changed the body.
bool server_orders_tick(server_orders *o, const motion_context *who, const order_target *target,
                        bool has_landed);
// Ends an order, with a complete stop, and any stick.
void server_orders_end(server_orders *o, const motion_context *who);
// In each tick. If it sticks, gives the move that takes the place of its animation's.
bool server_orders_stick(server_orders *o, const motion_context *who, const order_target *target,
                         frame *move);

static inline bool server_orders_are_running(const server_orders *o) {
    return o->step != ORDER_NONE || o->stick_ticks > 0;
}

// Sweeps the body by `move.origin`, and turns it to `move.rotation`.
void body_displace(const acd_view *view, const motion_context *who, frame move);
