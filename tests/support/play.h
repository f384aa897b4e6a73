// A player in a world of its own, for tests.
#pragma once

#include "support/stage.h"

typedef struct {
    stage stage; // For its world and view; its body is not the player's.
    acd_scene *scene;
    acd_player *player;
    acd_player_state now;
    int events[16];     // How many of each kind there have been,
    acd_event last[16]; // and the latest.
} play;

// `scene` is the text of a scene file, or NULL for the one beside the data. The player is nowhere.
play play_open(stage s, const char *rules, const char *scene, acd_player_options options);
// In the demo world with its scene, under the retail rules.
play play_at(const char *location);
void play_close(play *p);

void play_place(play *p, const char *location);
// These three bring `now` and the events up to date.
void play_look(play *p);
void play_ticks(play *p, int ticks);
// Returns how many ticks it took for another event of this kind.
int play_until(play *p, acd_event_kind kind);

void play_press(play *p, acd_key key);
void play_release(play *p, acd_key key);
float play_distance(const play *p, const char *location);
