// A script being run.
#pragma once

#include "player/player.h"
#include "route/aim.h"
#include "script/script.h"

struct acd_script_runner {
    const acd_script *script;
    acd_script_options options;
    acd_script_outcome outcome;
    acd_error why; // For any outcome but done.
    size_t line;
    uint64_t ticks;                      // That the line has taken so far.
    uint32_t arrivals, failed_teleports; // The player's, when the line began.
    uint32_t deaths;                     // When the script did.
    uint32_t keys;                       // A bit for each that `press` holds.
    float run_skill;                     // Of a `with` line, or negative.
    struct {
        aim_goal goal;
        leg_progress progress;
        bool touched_portal;
    } to;
    acd_follower *follower; // During `go`.
    acd_nav_follower *nav_follower;
};

// One look at one line. Each function that takes one returns ACD_SCRIPT_RUNNING to let a tick pass,
// ACD_SCRIPT_DONE to go on to the next line, or what ends the script, with `why` set.
typedef struct {
    acd_script_runner *runner;
    const script_line *line;
    acd_player *player;
    acd_error *why;
} script_turn;

static inline acd_script_outcome done_if(acd_status status) {
    return status == ACD_OK ? ACD_SCRIPT_DONE : ACD_SCRIPT_FAILED;
}

// ---- run_moves.c

// ACD_SCRIPT_DONE once the player is in the world and no server has anything left to answer.
acd_script_outcome script_await_server(const script_turn *t);
// To what `press` and `release` have left it.
void script_restore_key(const script_turn *t, acd_key key);

acd_script_outcome script_relocate(const script_turn *t);
acd_script_outcome script_recall(const script_turn *t);
acd_script_outcome script_walk_to(const script_turn *t);
acd_script_outcome script_go(const script_turn *t);
acd_script_outcome script_follow_nav(const script_turn *t);

// ---- run_expect.c

acd_script_outcome script_expect(const script_turn *t);
