// When the server is told about the player's movement, and whether it listens.
#pragma once

#include "body/body.h"
#include "session/connection.h"

// Set the first two fields of a zeroed one.
typedef struct {
    connection *link;
    bool airborne_heartbeat;

    stamps stamps;
    movement_report keys;  // As last sent.
    acd_position position; // Of the last AutonomousPosition.
    plane contact;
    double last_sent; // A position of either kind.
    bool position_due;
    bool keys_muted; // The server is leading the player, and a MoveToState would end that.
    uint32_t reports, echoes, unechoed;
    uint32_t doubted_after; // The packet with the third position that has had no echo.
} position_reporter;

// After an arrival the server thinks that no key is held, and wants to hear of the ground.
void position_reporter_arrive(position_reporter *r);
// After each tick in the world. `before` is where the tick began.
void position_reporter_tick(position_reporter *r, const acd_body *body, const acd_position *before,
                            const acd_step_events *events, float jump_extent);
// Sends the position now, in the air too.
void position_reporter_send_position(position_reporter *r, const acd_body *body);

void position_reporter_take_echo(position_reporter *r);
// Whether the server has had three positions in a row, and answered none.
bool position_reporter_is_ignored(const position_reporter *r);
