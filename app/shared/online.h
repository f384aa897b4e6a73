// Playing on a server, as the options and the environment ask.
#pragma once

#include "shared/app_context.h"

extern const option ONLINE_OPTIONS[];

// It points into itself, so it stays where it was opened.
typedef struct {
    acd_world *world;
    acd_live *live;
    acd_socket *socket;
    const char *scene_path; // To save it to, or NULL.
    acd_text_fn *on_text;
    void *user;
    double next_tick;
} online;

// By --live or ACDREAM_LIVE.
bool online_is_wanted(const arguments *args);
// Refuses the options that mean nothing offline.
acd_status online_check_unwanted(const arguments *args, acd_error *error);

// May prompt for the password, unless `options` has one. Of `options`, the account, character,
// rules and switches are filled in here. From now on an interruption only makes online_exchange
// fail. Call online_close either way.
acd_status online_open(online *o, app_context *context, const arguments *args,
                       acd_live_options options, acd_error *error);
// Hears and answers the server, without waiting. Call it on every frame, after advancing the
// player.
acd_status online_exchange(online *o, acd_error *error);
// Without frames: advances the player by one tick, and exchanges until the next is due.
acd_status online_tick(online *o, acd_error *error);
// Ticks until the player is in the world.
acd_status online_enter(online *o, acd_error *error);
// Logs off and waits for the server, unless Ctrl-C is pressed meanwhile. Fails if the server was
// ignoring the player's positions.
acd_status online_leave(online *o, acd_error *error);
// Disconnects at once if need be, and frees it. Fails if a recording or the scene could not be
// written.
acd_status online_close(online *o, acd_error *error);

// An acd_text_fn whose `user` is a FILE.
void online_print_text(void *user, acd_text_kind kind, const char *speaker, const char *text);

// ---- password.c

// From the terminal, unechoed. False if there is none.
bool prompt_for_password(const char *prompt, char *text, size_t size);
