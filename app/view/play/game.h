// One sitting at the window: who is shown, how it is steered, and what is written over it.
//
// Only the files that this header declares functions of know the whole. Each part owns its state,
// is handed what it needs, and never calls back.
#pragma once

#include "author/findings.h"
#include "author/route_editor.h"
#include "author/scene_watch.h"
#include "guide/autopilot.h"
#include "guide/load_ahead.h"
#include "guide/map_view.h"
#include "hud/dev_tools.h"
#include "panels/file_chooser.h"
#include "panels/guidance.h"
#include "panels/start_panel.h"
#include "play/figures.h"
#include "play/keys.h"
#include "play/mouse.h"
#include "play/rig.h"
#include "play/saving.h"
#include "play/shapes.h"
#include "ui/toolkit.h"

// One player needs few of the landblocks that it has left.
#define GAME_WORLD_OPTIONS ((acd_world_options){.background_loading = true, .budget_kb = 4 << 10})

typedef enum {
    SIDE_NONE,
    SIDE_PLACES,
    SIDE_ROUTE,
    SIDE_BUILDER,
} side_panel;

// It points into itself, so it stays where it was begun.
typedef struct {
    // Set before game_begin, and owned by the caller.
    acd_world *world;
    const char *folder; // Of its data files, or NULL.
    renderer *renderer;
    acd_player *player; // Or NULL, to watch `replay`.
    acd_replay *replay;
    acd_live *live;         // The client that owns the player, or NULL offline.
    const acd_scene *scene; // Or NULL. One that the game reads takes its place.
    acd_body_options body;  // For proofs and audits.
    uint32_t setup;
    key_bindings keys;
    camera_rig rig;
    double clock;  // The game's.
    float density; // Pixels that are drawn for each that the desktop counts. Default 1.
    bool dev_tools, shows_shapes, shows_help, shows_radar, shows_hidden, is_paused;
    bool is_still;                       // It is drawn once, as of its last tick.
    bool is_scripted;                    // A script has the player's controls.
    const acd_follower *script_follower; // That of a script's `go`, whose route is drawn too.

    // Time.
    acd_view *view;
    double seconds;
    acd_player_state state;
    figure_pose before, now; // The body at the last two ticks.
    double into_tick;        // Seconds since the last.

    // Input.
    uint8_t held[ACTION_COUNT]; // How many keys are down for each.
    mouse_state mouse;
    autopilot pilot;

    // The parts behind the panels.
    side_panel side;
    text_prompt prompt;
    places_panel places;
    place_lookup lookup;
    nearby_list nearby;
    load_ahead ahead;
    map_view map;
    route_editor editor;
    scene_watch watch;
    finding_list findings;
    file_chooser chooser;
    start_panel start;
    picture_saver saver;

    // The picture.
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

// How far drawing has got from the tick before the last to the last. A pause shows the last.
static inline float game_tick_share(const game *g) {
    return g->is_paused || g->is_still ? 1 : min_float((float)g->into_tick / ACD_TICK, 1);
}

// The keys move the player.
static inline bool game_is_steered(const game *g) {
    return g->player && !g->is_scripted && !g->rig.is_flying;
}

// The player's, or the flying camera's.
static inline acd_position game_own_position(const game *g) {
    if (!g->rig.is_flying)
        return g->state.body.position;
    return (acd_position){g->rig.eye.cell, g->rig.eye.origin,
                          acd_rotation_of_heading(g->rig.heading)};
}

// The one whose route is drawn, or NULL.
static inline const acd_follower *game_follower(const game *g) {
    return g->pilot.follower ? g->pilot.follower : g->script_follower;
}

static inline bool game_has_side(const game *g, side_panel side) {
    return side == SIDE_PLACES || (g->player && (side == SIDE_ROUTE || !g->live));
}

// ---- commands.c

// Lets every key go.
void game_let_go(game *g);
// From flying.
void game_return_camera(game *g);
// To a place that has been looked up.
void game_go(game *g, const place_query *place);
// An `id` of 0 selects nothing.
void game_select(game *g, uint32_t id);
void game_use_selected(game *g);
void game_show_side(game *g, side_panel side);
void game_save_route(game *g);
void game_take_file(game *g, chooser_purpose purpose, const char *path);
void game_show_finding(game *g);
void game_grant(game *g, const panel_request *request);

// ---- workers.c

acd_status game_update_workers(game *g, acd_error *error);
// Returns whether any had been started.
bool game_wait_for_workers(game *g);
// Lets go of the player: nothing steers it, and a route that is not saved is kept.
void game_stop(game *g);
void game_end_workers(game *g);

// ---- game.c

acd_status game_begin(game *g, acd_error *error);
void game_end(game *g);
// Lets time pass for the player or the trace alone, paused or not.
acd_status game_run(game *g, double dt, acd_error *error);
// Lets a frame's time pass.
acd_status game_advance(game *g, double dt, acd_error *error);

// ---- actions.c

void game_act(game *g, action what, bool down);
// In degrees right and up. With `orbit` the camera goes round, and the player does not turn.
void game_look(game *g, float right, float up, bool orbit);

// ---- events.c

// Acts on the events that SDL has waiting. False once the user has closed the window.
bool game_take_input(game *g);
// Selects the object that is there, or sends the player to the ground.
void game_click(game *g, ui_point point);

// ---- screen.c

// Makes the toolkit's frame, over a scene that has been planned.
void game_show_screen(game *g, const scene *shown, float dt);

// ---- frame.c

// `dt` is the time since the last frame.
void game_draw(game *g, int width, int height, float dt);
// A still: waits for all that is in view, and lets whatever eases come to rest.
void game_draw_settled(game *g, int width, int height);
// Before that: waits until the panels that are open have all that they show.
acd_status game_settle_panels(game *g, int width, int height, acd_error *error);
