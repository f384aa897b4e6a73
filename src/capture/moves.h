// Judging the positions that the clients of a capture report.
#pragma once

#include "move_check/move_check.h"
#include "session/character.h"

#include <acdream/capture.h>

// What all the connections share.
typedef struct {
    acd_view *view; // NULL if moves are not judged.
    acd_body body;
    acd_move_check_options options;
    acd_refused_move_fn *refused;
    void *user;
} move_judge;

// One connection's player. {0} is one of whom nothing is known.
typedef struct {
    character told; // What the server has said of its skills.
    bool has_description;
    uint32_t teleport, force_position; // The server's counters, as the client last gave them.
    bool was_refused;
    acd_move_checker *checker;
} judged_player;

// `where` has the packet, the connection and the time of the message. False when memory runs out.
bool judge_message(const move_judge *judge, judged_player *player, const message *m,
                   acd_refused_move where, acd_capture_totals *totals);
void judged_player_free(judged_player *player);
