// What a live client holds, and how its parts call each other. Each calls only those after it:
//   live.c          drives the rest, with time, datagrams and the player's ticks
//   inbox.c         hands each message from the server to the part that it concerns
//   serve_player.c  does what a script or a follower asks of the player's server
//   use_action.c    walks into reach of an object, and uses it
//   client.c        the state, and text to the user and to the server
// The other files know nothing of acd_live. protocol/message_list.h says how to add a message.
#pragma once

#include "remote/learned_scene.h"
#include "remote/objects.h"
#include "session/character.h"
#include "session/login.h"
#include "session/position_reporter.h"

typedef enum {
    USE_NONE,
    USE_APPROACHING,
    USE_STOPPING, // So that the keys are reported before the Use, which they would cancel.
    USE_ASKED,    // By Use, or by touching a portal.
    USE_TOO_SOON, // In a portal that will not take the player yet.
    USE_LED,      // The server has the player walk somewhere.
} use_action_stage;

// Using an object.
typedef struct {
    use_action_stage stage;
    uint32_t target; // 0 when led to a place.
    acd_position goal;
    float reach, nearest;
    uint32_t ticks, ticks_in_vain;
    uint32_t asked; // The object whose use made the server lead the player to that place, or 0.
} use_action;

struct acd_live {
    acd_player *player;
    connection link;
    login login;
    character character;
    object_table objects;
    position_reporter reporter;
    use_action use;
    learned_scene learned;
    acd_text_fn *on_text;
    void *user;
    acd_position arrived_at;
    uint64_t arrival_tick;
    double surroundings_due;
    acd_skills skills; // As the player has them.
    bool has_played, touched_portal, warned_of_silence;
    uint32_t corrections;
    uint64_t unreached_until; // The tick up to which a use that was given up counts as refused.
    bool asked_teleport;
    char refusal[128]; // The server's answer to that, if it does not know the command.
};

// ---- client.c

void live_tell(acd_live *live, acd_text_kind kind, const char *speaker, const char *format, ...)
    PRINTF_LIKE(4);
// Whether the player is in the world, so that the server wants to hear of its movement.
bool live_is_reporting(const acd_live *live);

// ---- serve_player.c

void serve_player(acd_live *live);
// For what the server itself says.
void serve_take_text(acd_live *live, const char *text);

// ---- inbox.c

void inbox_take(void *user, const message *m);

// ---- use_action.c

acd_status use_action_begin(void *user, uint32_t id, acd_error *error);
void use_action_follow(acd_live *live, const movement *order);
void use_action_touch_portal(acd_live *live, const known_object *portal);
// For UseDone, and for the error codes that a portal answers with.
void use_action_take_answer(acd_live *live, const message *m);
void use_action_tick(acd_live *live);
void use_action_end(acd_live *live);
