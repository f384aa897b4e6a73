// What a player holds, and its parts. The clock in player.c drives them, and none calls it back.
#pragma once

#include "player/mechanisms.h"
#include "trace/trace.h"
#include "world/layer.h"

#include <acdream/player.h>

enum {
    MOST_EVENTS = 256,
    LONGEST_SPEECH = 1000,
};

typedef struct {
    uint32_t down;       // A bit for each acd_key.
    int8_t latest[AXES]; // Which way the key pressed last points.
    bool autorun;
    int charge_ticks; // Negative unless a jump is being charged.
    acd_input once;   // The heading, charge and jump for the next tick.
} controls;

typedef struct {
    bool counted;       // `sequence` has been set.
    uint16_t sequence;  // Of the latest destination.
    uint16_t announced; // The newest trip that has been heard of.
    bool offline;       // Nobody will reveal the player.
    acd_position destination;
    uint32_t phase_ticks, trip_ticks;
    uint32_t arrivals, failures;
    acd_error failure;
} portal_trip;

// What a scene does to a player, beyond its mechanisms.
typedef struct {
    id_list inside;        // Portals that the player arrived in, and has yet to step out of.
    id_list watched;       // Doors that are not as they began, in the layer or in `mechanisms`.
    uint32_t recall_ticks; // Until a recall takes the player; 0 without one.
    acd_position recall_from, recall_to;
    uint32_t last_passed; // The portal that last took the player, or the door that its key opened.
} scene_play;

// A recording of the latest ticks is two traces, of which the older is dropped in turn.
typedef struct {
    uint32_t keep;
    acd_trace *older, *newer;
    bool failed;
} recorder;

// The hooks through which a server acts for the player. Offline a scene does, and they are NULL.
typedef struct {
    // Before each tick in the world. It may change the input, and shorten the tick.
    void (*steer)(void *user, acd_input *input, float *dt);
    // These two see each event and tick as it happens. `input` is NULL in portal space.
    void (*event)(void *user, const acd_event *event);
    void (*ticked)(void *user, const acd_input *input, const acd_step_events *events);

    // Requests. Each only asks: the answer is in once `is_awaited` is false.
    acd_status (*use)(void *user, uint32_t id, acd_error *error);
    acd_status (*say)(void *user, const char *text, acd_error *error);
    acd_status (*relocate)(void *user, const acd_position *to, acd_error *error);
    acd_status (*recall)(void *user, const scene_recall *recall, acd_error *error); // May be NULL.
    // Whether the server has yet to answer a use or a recall, or, with `for_objects`, to send those
    // at a destination.
    bool (*is_awaited)(void *user, bool for_objects);
    // As player_take_refusal.
    acd_status (*refusal)(void *user, bool of_touches, acd_error *error);

    // Whether an object is a door or a portal; ACD_SCENE_CREATURE for anything else.
    acd_scene_role (*role)(void *user, uint32_t id);
    // Of the objects with a name, the nearest to a place.
    bool (*find)(void *user, const char *name, const acd_position *near, acd_object *found);
    void *user;
    const acd_scene *known; // Says where the server's portals lead. May be NULL.
    uint32_t deaths;        // That the player did not ask for.
} player_server;

struct acd_player {
    acd_body body;
    acd_view *view;
    acd_layer *layer;
    acd_phase phase;
    controls controls;
    portal_trip trip;
    float portal_seconds;
    double unspent;        // Time since the last tick.
    acd_position previous; // Before the last tick.
    uint64_t ticks, airborne_ticks;
    acd_step_events last_step;
    const acd_scene *scene;
    acd_traveller traveller;
    mechanisms mechanisms;
    scene_play play;
    recorder recorder, clip;
    acd_pilot_fn *pilot;
    void *pilot_user;
    player_server server;
    uint32_t first_event, event_count;
    acd_event events[MOST_EVENTS];
    bool events_lost;
};

static inline bool player_is_live(const acd_player *player) {
    return player->server.use != NULL;
}

// Its own, or what is known of its server's. May be NULL.
static inline const acd_scene *player_scene(const acd_player *player) {
    return player->scene ? player->scene : player->server.known;
}

static inline bool player_in_portal_space(const acd_player *player) {
    return player->phase != ACD_PHASE_IN_WORLD && player->phase != ACD_PHASE_NOWHERE;
}

// ---- events.c

// Fills in the position, and the message if there is none.
void player_emit(acd_player *player, acd_event event);
void player_emit_step(acd_player *player, const acd_input *input, const acd_step_events *step);

// ---- placement.c

// Changes what the body is, as when a server names the character's Setup, and places it again if
// it is in the world. `options.rules` and `options.skills` default to what they were.
acd_status player_change_body(acd_player *player, acd_body_options options, acd_error *error);
// Places the body and readies its surroundings, but leaves the phase alone.
acd_status player_put_body(acd_player *player, const acd_position *position, uint32_t flags,
                           acd_error *error);

// ---- controls.c

acd_input controls_take_input(controls *keys);
// What a trip through portal space must not carry over.
void controls_forget_actions(controls *keys);
float controls_charge(const controls *keys);

// ---- server.c

// Offline, only a recall is awaited.
bool player_awaits_server(const acd_player *player);
// The same, but not for the objects at a destination.
bool player_awaits_answer(const acd_player *player);
// Fails once if a request has just come to nothing: with ACD_ERROR_REFUSED if asking again would
// not help. `of_touches` counts a portal that refuses one who only walked into it.
acd_status player_take_refusal(acd_player *player, bool of_touches, acd_error *error);
// Refuses text that a server could not read. `what` names it in the message.
acd_status check_text_for_server(const char *what, const char *text, size_t longest,
                                 acd_error *error);
acd_status player_say(acd_player *player, const char *text, acd_error *error);
// Through portal space.
acd_status player_relocate(acd_player *player, const acd_position *to, acd_error *error);

// ---- portal.c

acd_status portal_tick(acd_player *player, acd_error *error);

// ---- surroundings.c

// Refuses one that was read without a world. NULL is no scene, and passes.
acd_status scene_check_playable(const acd_scene *scene, acd_error *error);
acd_status scene_close_houses(acd_player *player, acd_error *error);
// Puts one of the scene's objects into the layer, as it stands now.
acd_status scene_put_item(acd_player *player, uint32_t id, acd_error *error);
// Puts the scene's objects that are near a position into the layer.
acd_status scene_bring_near(acd_player *player, const acd_position *position, acd_error *error);
// A portal that the player arrives in does not take it until it has stepped out.
acd_status scene_after_arrival(acd_player *player, acd_error *error);

// ---- scene_play.c

// For an id of 0, the nearest that can be used.
acd_status scene_use(acd_player *player, uint32_t id, acd_error *error);
void scene_begin_recall(acd_player *player, const scene_recall *recall);
acd_status scene_tick(acd_player *player, const acd_step_events *events, bool is_touch_known,
                      acd_error *error);

// ---- recorder.c. Running out of memory is noted, and reported when the trace is asked for.

void recorder_clear(recorder *recording);
void record_event(acd_player *player, trace_event event);
void record_placement(acd_player *player, const acd_position *asked, uint32_t flags);
// After the body has been changed in any way that no event describes.
void record_snapshot(acd_player *player);
void record_tick(acd_player *player, const acd_input *input, float dt);
