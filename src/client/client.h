// What a live client holds, and how its parts call each other. Each calls only those after it:
//   live.c          drives the rest, with time, datagrams and the player's ticks
//   inbox.c         hands each message from the server to the part that it concerns
//   serve_player.c  does what a script or a follower asks of the player's server
//   raw_actions.c   sends a program's own actions, unless they would harm the server
//   commands.c      sends what is typed: speech, and the commands that are a client's work
//   chat.c          shows what is said, and the server's errors in words
//   use_action.c    walks into reach of an object and uses it, with keys if it is locked
//   recall_action.c recalls, by a command or a spell
//   server_hold.c   lets the server move the player, and holds it on the leash
//   own_traveller.c tells the planner what the character is and has
//   client.c        the state, refusals, and text to the user
// src/session and src/remote know nothing of acd_live. protocol/message_list.h says how to add a
// message.
#pragma once

#include "remote/learned_scene.h"
#include "remote/objects.h"
#include "session/character.h"
#include "session/login.h"
#include "session/position_reporter.h"

enum {
    NAME_ROOM = 128, // For the name of an object or a recall.
};

typedef enum {
    USE_NONE,
    USE_AWAITING_ITEM, // That is to be given.
    USE_APPROACHING,
    USE_PAUSED,    // Until `pause_ticks` have passed, and the server would agree.
    USE_ASKED,     // By Use or Give.
    USE_UNLOCKING, // With `key`.
    USE_TOUCHING,  // A portal, which may take the player by itself.
    USE_SETTLING,  // The server says that it is done, but may have more to say.
} use_action_stage;

// Using an object, or giving it an item.
typedef struct {
    use_action_stage stage;
    uint32_t target;
    char gift_name[NAME_ROOM]; // Empty for a use.
    uint32_t gift, key;
    float nearest;
    uint32_t ticks, ticks_in_vain, pause_ticks, tries;
    double answers_due;
    uint32_t result; // An error that has come since it was asked.
    bool is_locked, has_unlocked;
} use_action;

typedef enum {
    RECALL_NONE,
    RECALL_COMMANDED, // The server has yet to begin it.
    RECALL_UNDER_WAY,
    RECALL_WIELDING, // A caster.
    RECALL_CHANGING_MODE,
    RECALL_READYING, // The stance is changing.
    RECALL_CASTING,
    RECALL_CAST,
    RECALL_ARRIVING,
} recall_stage;

typedef struct {
    recall_stage stage;
    char name[NAME_ROOM], server_said[200];
    uint32_t spell;
    uint32_t moved_item; // That the server has yet to wield or put away.
    uint32_t result, tries;
    double began, answers_due;
    bool has_left_peace, awaits_use_done;
} recall_action;

typedef struct {
    bool holds; // The server's motion counts, and the keys do not.
    server_orders orders;
    uint64_t ordered_at; // A tick.
    acd_input last_input;
    float leash; // How far the player has gone since the server last confirmed its position.
} server_hold;

typedef struct {
    char last_teller[NAME_ROOM]; // The player to reply to.
    double told_at;              // By anybody.
    question asked;              // Without its text. Its kind is 0 if there is none.
    bool wants_to_die;
} chat_state;

// Why a request came to nothing, for the player's pilot to take.
typedef struct {
    acd_error why;
    uint64_t until; // A tick.
    bool is_of_touch;
} refusal_note;

struct acd_live {
    acd_player *player;
    connection link;
    login login;
    character character;
    object_table objects;
    position_reporter reporter;
    use_action use;
    recall_action recall;
    server_hold hold;
    chat_state chat;
    refusal_note refusal;
    learned_scene learned;
    acd_text_fn *on_text;
    void *user;
    acd_position arrived_at;
    uint64_t arrival_tick;
    double surroundings_due;
    acd_skills skills; // As the player has them.
    bool has_played, touched_portal, warned_of_silence;
    uint32_t corrections;
    bool traveller_is_stale;
    bool awaits_peace;   // Which a recall has asked for as it ended.
    double teleport_due; // By when the server will have obeyed @teleloc, or 0.
    double rescue_due;   // By when it will have moved a character that does not fit, or 0.
};

// ---- client.c

void live_tell(acd_live *live, acd_text_kind kind, const char *speaker, const char *format, ...)
    PRINTF_LIKE(4);
// Whether the player is in the world, so that the server wants to hear of its movement.
bool live_is_reporting(const acd_live *live);
acd_status live_check_in_world(const acd_live *live, acd_error *error);
// Whether a use or a recall is under way, or the server is moving the player.
bool live_is_busy(const acd_live *live);
// As player_take_refusal will give it.
void live_refuse(acd_live *live, acd_status status, const char *format, ...) PRINTF_LIKE(3);
// The same for an error code, about what has that name.
void live_refuse_by_code(acd_live *live, const char *name, uint32_t code);

// ---- own_traveller.c

void own_traveller_update(acd_live *live);
// Where a recall has turned out to lead.
void own_traveller_learn(acd_live *live, const char *recall, const acd_position *to);
void own_traveller_attune(acd_live *live, const acd_position *at);

// ---- server_hold.c

void server_hold_take_motion(acd_live *live, const movement *doing);
void server_hold_take_echo(acd_live *live, const acd_position *echoed);
void server_hold_arrive(acd_live *live);
// Before and after each tick in the world.
void server_hold_steer(acd_live *live, acd_input *input, float *dt);
void server_hold_tick(acd_live *live, const acd_step_events *events);

// ---- recall_action.c

acd_status recall_action_begin(void *user, const scene_recall *recall, acd_error *error);
// Both see every message and event.
void recall_action_take(acd_live *live, const message *m);
void recall_action_take_event(acd_live *live, const acd_event *event);
void recall_action_update(acd_live *live);

// ---- use_action.c

acd_status use_action_begin(void *user, uint32_t id, acd_error *error);
// It waits a while for the item, which the other may be about to hand over.
acd_status use_action_give(acd_live *live, uint32_t id, const char *item, acd_error *error);
void use_action_touch_portal(acd_live *live, const known_object *portal);
// It sees every message.
void use_action_take(acd_live *live, const message *m);
void use_action_tick(acd_live *live);
void use_action_end(acd_live *live);

// ---- chat.c

// False for a message that is about something else.
bool chat_take(acd_live *live, const message *m);
void chat_answer(acd_live *live, bool yes);

// ---- serve_player.c

void serve_player(acd_live *live);
void serve_player_update(acd_live *live);

// ---- inbox.c

void inbox_take(void *user, const message *m);
