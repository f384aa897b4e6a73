// One sitting at the window: who is shown, how it is steered, and what is written over it.
#pragma once

#include "play/figures.h"
#include "play/keys.h"
#include "play/rig.h"
#include "play/shapes.h"

#include <acdream/route.h>

// One player needs few of the landblocks that it has left.
#define GAME_WORLD_OPTIONS ((acd_world_options){.background_loading = true, .budget_kb = 4 << 10})

enum {
    NOTICE_COUNT = 8,
    NOTICE_TEXT = 400,
    PROMPT_TEXT = 256,
    TIMED_FRAMES = 120,
    PLAYER_ID = 0, // Among the figures.
};

typedef struct {
    char text[NOTICE_TEXT];
    double until;
} hud_line;

typedef enum {
    PROMPT_NONE,
    PROMPT_GO_TO,
    PROMPT_CHAT,
} prompt_kind;

typedef struct {
    float whole, own; // Seconds: from one frame to the next, and of our processor time in it.
} frame_time;

typedef struct place_lookup place_lookup;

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
    double clock; // The game's.
    bool dev_tools, shows_shapes, shows_help, is_flying, is_paused;
    bool is_still;    // It is drawn once, as of its last tick.
    bool is_scripted; // A script has the player's controls.

    acd_view *view;
    double seconds;
    acd_player_state state;
    figure_pose before, now; // The body at the last two ticks.
    double into_tick;        // Seconds since the last.
    float aim;               // The heading that the mouse last asked for,
    uint64_t aim_tick;       // and when.
    bool has_aim;
    uint8_t held[ACTION_COUNT]; // How many keys are down for each.
    float curtain;              // Of portal space, from 0 to 1.
    float depth;                // As in a scene.

    acd_follower *follower; // While it takes the player to `goal`.
    acd_position goal;
    const acd_follower *script_follower; // That of a script's `go`, whose route is drawn too.
    place_lookup *lookup;                // Of a typed place, or NULL.
    acd_appearance own_looks;

    camera camera;
    figure_list figures;
    shape_cache shapes;
    paint_list marks;
    overlay overlay;
    hud_line notices[NOTICE_COUNT]; // The newest is last.
    prompt_kind prompt;
    char typed[PROMPT_TEXT];
    frame_time times[TIMED_FRAMES];
    size_t frames;
    double own_time; // So far in this frame.
} game;

acd_status game_begin(game *g, acd_error *error);
void game_end(game *g);
// Lets time pass for the player or the trace alone, paused or not.
acd_status game_run(game *g, double dt, acd_error *error);
// Lets a frame's time pass.
acd_status game_advance(game *g, double dt, acd_error *error);
// Shown for a while, and printed.
void game_notice(game *g, const char *format, ...) PRINTF_LIKE(2);

// How far drawing has got from the tick before the last to the last. A pause shows the last.
static inline float game_tick_share(const game *g) {
    return g->is_paused || g->is_still ? 1 : min_float((float)g->into_tick / ACD_TICK, 1);
}

// The player is ours to put anywhere.
static inline bool game_is_own(const game *g) {
    return g->player && !g->is_scripted && !g->live;
}

// The keys move the player.
static inline bool game_is_steered(const game *g) {
    return g->player && !g->is_scripted && !g->is_flying;
}

// ---- frame.c

// Adds an object to the frame that is being put together.
void game_cue(game *g, const figure_update *cue, float dt);
// Whether the way from the camera to someone standing there is clear.
bool game_can_see(game *g, const acd_position *feet);
// `dt` is the time since the last frame.
void game_draw(game *g, int width, int height, float dt);
// A still: waits for all that is in view, and lets whatever eases come to rest.
void game_draw_settled(game *g, int width, int height);

// ---- actions.c

void game_act(game *g, action what, bool down);
// Lets every key go.
void game_let_go(game *g);
// In degrees right and up. With `orbit` the camera goes round, and the player does not turn.
void game_look(game *g, float right, float up, bool orbit);
// Carries out what was typed, and closes the prompt.
void game_submit(game *g);
acd_status game_save_trace(const game *g, const char *path, acd_error *error);
// What was drawn last.
acd_status game_save_picture(const game *g, const char *path, acd_error *error);
// The player's, or the flying camera's.
acd_position game_own_position(const game *g);

// ---- go_to.c

void go_to_begin(game *g, const char *text);
// Sends the player there, or else the camera, once the place has been found.
void go_to_check(game *g);
void go_to_end(game *g);

// ---- journey.c

// Sends the player to what is at these shares of the screen's width and height.
void journey_begin(game *g, float x, float y);
// Ends it if the follower has.
void journey_check(game *g);
void journey_end(game *g);
void journey_paint(game *g);

// ---- live.c. Each `user` is the game.

// Also gives the player's cue its model.
void live_cue_objects(game *g, figure_update *player, float dt);
void live_say(game *g, const char *text);
acd_text_fn live_hear;

// ---- hud.c

void hud_draw(game *g);
