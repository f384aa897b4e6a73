// One sitting at the window: who is shown, how it is steered, and what is written over it.
//
// Only game.c, actions.c and frame.c know the whole. Each part owns its state, is handed what it
// needs, and never calls back.
#pragma once

#include "hud/dev_tools.h"
#include "play/click_to_move.h"
#include "play/figures.h"
#include "play/keys.h"
#include "play/mouse.h"
#include "play/place_lookup.h"
#include "play/rig.h"
#include "play/shapes.h"
#include "ui/toolkit.h"

// One player needs few of the landblocks that it has left.
#define GAME_WORLD_OPTIONS ((acd_world_options){.background_loading = true, .budget_kb = 4 << 10})

// It points into itself, so it stays where it was begun.
typedef struct {
    // Set before game_begin, and owned by the caller.
    acd_world *world;
    renderer *renderer;
    acd_player *player; // Or NULL, to watch `replay`.
    acd_replay *replay;
    acd_live *live;         // The client that owns the player, or NULL offline.
    const acd_scene *scene; // Or NULL.
    uint32_t setup;
    key_bindings keys;
    camera_rig rig;
    double clock;  // The game's.
    float density; // Pixels that are drawn for each that the desktop counts. Default 1.
    bool dev_tools, shows_shapes, shows_help, is_paused;
    bool is_still;                       // It is drawn once, as of its last tick.
    bool is_scripted;                    // A script has the player's controls.
    const acd_follower *script_follower; // That of a script's `go`, whose route is drawn too.

    // Time, which game.c keeps.
    acd_view *view;
    double seconds;
    acd_player_state state;
    figure_pose before, now; // The body at the last two ticks.
    double into_tick;        // Seconds since the last.

    // Input, which actions.c takes.
    uint8_t held[ACTION_COUNT]; // How many keys are down for each.
    mouse_state mouse;
    text_prompt prompt;
    click_to_move move;
    place_lookup lookup;

    // The picture, which frame.c puts together.
    float curtain; // Of portal space, from 0 to 1.
    float depth;   // As in a scene.
    camera camera;
    figure_list figures;
    shape_painter shapes;
    paint_list marks;
    toolkit *toolkit;
    notices notices;
    frame_times times;
} game;

acd_status game_begin(game *g, acd_error *error);
void game_end(game *g);
// Lets time pass for the player or the trace alone, paused or not.
acd_status game_run(game *g, double dt, acd_error *error);
// Lets a frame's time pass.
acd_status game_advance(game *g, double dt, acd_error *error);
// The player's, or the flying camera's.
acd_position game_own_position(const game *g);

// How far drawing has got from the tick before the last to the last. A pause shows the last.
static inline float game_tick_share(const game *g) {
    return g->is_paused || g->is_still ? 1 : min_float((float)g->into_tick / ACD_TICK, 1);
}

// The keys move the player.
static inline bool game_is_steered(const game *g) {
    return g->player && !g->is_scripted && !g->rig.is_flying;
}

// ---- frame.c

// `dt` is the time since the last frame.
void game_draw(game *g, int width, int height, float dt);
// A still: waits for all that is in view, and lets whatever eases come to rest.
void game_draw_settled(game *g, int width, int height);

// ---- actions.c

// Acts on the events that SDL has waiting. False once the user has closed the window.
bool game_take_input(game *g);
void game_act(game *g, action what, bool down);
// Lets every key go.
void game_let_go(game *g);
// In degrees right and up. With `orbit` the camera goes round, and the player does not turn.
void game_look(game *g, float right, float up, bool orbit);
// Sends the player to what is at these shares of the screen's width and height.
void game_click(game *g, float x, float y);
