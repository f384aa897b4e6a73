// Clients and the test server in one process, over real UDP on loopback. They share a made-up
// clock, so a minute of play takes a moment.
#pragma once

#include "server/state.h"
#include "support/test.h"

#include <acdream/script.h>
#include <acdream/socket.h>

#define RIG_FRAME (1.0 / 60)
#define RIG_PASSWORD "correct horse"

typedef struct {
    acd_live *live;
    acd_socket *socket;
    acd_player *player;
    acd_status status;
    acd_error error;
    buffer text; // All that it was told, a line each.
} rig_client;

typedef struct {
    acd_world *world;
    acd_view *view;
    server *server;
    buffer log;
    double now;
    const char *record; // For the next client.
    bool server_is_stopped;
    rig_client clients[4];
    size_t client_count;
} rig;

// By default the demo world, without its scene, where characters start at the crossroads.
rig *rig_start(server_options options);
void rig_free(rig *r);
// Frees it, after checking that the server found nothing wrong.
void rig_finish(rig *r);

acd_position rig_place(rig *r, const char *loc);
// The account and the password have defaults.
rig_client *rig_connect(rig *r, acd_live_options options);
// Connects, and runs until the player is in the world.
rig_client *rig_enter(rig *r, const char *name);
// Its session, as the server has it.
session *rig_session(rig *r, const rig_client *c);

void rig_run(rig *r, double seconds);
// Runs until the client reaches the stage, and fails the test if it does not.
void rig_await(rig *r, const rig_client *c, acd_live_stage stage);
void rig_teleport(rig *r, rig_client *c, acd_position to);
void rig_hold(rig *r, rig_client *c, acd_key key, double seconds);

// Runs a script to its end, fails the test unless that is `expected`, and frees the script. The
// reason is left in the client's `error`.
void rig_run_script(rig *r, rig_client *c, acd_script *script, acd_script_outcome expected);
void rig_run_lines(rig *r, rig_client *c, const char *text, acd_script_outcome expected);

acd_live_state live_state(const rig_client *c);
acd_player_state player_state(const rig_client *c);
float distance_between(acd_position a, acd_position b);
// Its id is 0 if it is not listed.
acd_live_object rig_look(rig_client *c, uint32_t id);
