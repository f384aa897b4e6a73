// When the server is told about the player's movement, and whether it listens.
//
// A player who is steered by keys sends what the retail client does. One who is steered by headings
// turns in no time and presses no key for it, so others would not see that: it sends more
// positions.
#pragma once

#include "body/body.h"
#include "session/connection.h"

// Set the first two fields of a zeroed one.
typedef struct {
    connection *link;
    bool airborne_heartbeat;

    stamps stamps;
    uint32_t stance;      // As the server has set it, or 0.
    movement_report keys; // As last sent.
    uint32_t keys_down;
    uint32_t gesture, gestures_sent; // The command of one to be sent, or 0.
    acd_position position;           // Of the last AutonomousPosition,
    plane contact;
    double position_sent;
    acd_position last_place; // and of the last position of either kind.
    double last_sent;
    float travelled; // Since then.
    bool position_due, keys_due;
    bool goes_by_headings;
    bool has_jumped; // Others take it to hold no key any more.
    bool holds_jump; // For a tick, until the server has the heading.
    movement_report jump;
    uint32_t reports, echoes, unechoed;
    uint32_t doubted_after; // The packet with the third position that has had no echo.
} position_reporter;

// After an arrival the server thinks that no key is held, and wants to hear of the ground.
void position_reporter_arrive(position_reporter *r);
// Before each tick in the world. `keys_down` has a bit for each key that moves the body.
void position_reporter_take_input(position_reporter *r, const acd_body *body,
                                  const acd_input *input, uint32_t keys_down);
// After it. `before` is where it began.
void position_reporter_tick(position_reporter *r, const acd_body *body, const acd_position *before,
                            const acd_step_events *events, float jump_extent);
// Sends the position now, in the air too.
void position_reporter_send_position(position_reporter *r, const acd_body *body);
// Whether the body has left the straight line from the last position that was sent.
bool position_reporter_has_curved(const position_reporter *r, const acd_position *at);

void position_reporter_take_echo(position_reporter *r);
// Whether the server has had three positions in a row, and answered none.
bool position_reporter_is_ignored(const position_reporter *r);
