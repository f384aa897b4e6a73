// Bots and the test server in one process, over UDP on loopback and on a made-up clock. Each bot
// does what examples/python/follower.py does. A failed call ends the process.
#pragma once

#include "server/server.h"

#include <acdream/bot.h>

enum {
    MOST_IN_FLEET = 64,
    NEWS_KINDS = ACD_NEWS_FAILED + 1,
};

typedef struct {
    acd_bot *bot;
    char name[16];
    const char *leader;        // Or NULL.
    const char *const *patrol; // Names, up to a NULL; or NULL.
    uint32_t news[NEWS_KINDS]; // How many of each it has had.
    uint32_t last_point;       // That it has arrived at.
    char last_text[200];       // Of an event.
    acd_status status;
    acd_error error;
    // The longest that it has played without passing a point or being near its leader.
    double progress_at, longest_stall;
} fleet_member;

typedef struct {
    acd_world *world;
    acd_view *view;
    acd_scene *scene;
    server_options hosted;
    server *server;
    bool is_down;
    uint32_t objections; // Rejections, corrections and faults, of the servers before this one.
    double now;
    fleet_member members[MOST_IN_FLEET];
    size_t count;
} fleet;

// In the demo world and its scene.
fleet *fleet_start(network_faults network);
void fleet_free(fleet *f);
fleet_member *fleet_add(fleet *f, const char *name, const char *password);
acd_position fleet_place(fleet *f, const char *name);

void fleet_run(fleet *f, double seconds);
// Unless it is in portal space or not in the world.
// NULL unless the server has it in the world.
struct session *fleet_session(fleet *f, const fleet_member *m);
void fleet_kill(fleet *f, const fleet_member *m);
// The server dies without a word, forgets all, and is back after so long.
void fleet_restart(fleet *f, double seconds);
uint32_t fleet_objections(const fleet *f);

// Adds bots, of which every fifth follows the one before it and the rest have one of four patrols.
void fleet_add_crowd(fleet *f, size_t count);
// Runs them, with a death every so often.
void fleet_run_with_deaths(fleet *f, double seconds, double between_deaths);

acd_bot_state state_of(const fleet_member *m);
acd_player_state player_of(const fleet_member *m);
