// What a live client holds, and how its parts call each other.
#pragma once

#include "client/character.h"
#include "client/login.h"
#include "client/notebook.h"
#include "client/objects.h"
#include "client/reporter.h"

typedef enum {
    ERRAND_NONE,
    ERRAND_APPROACHING,
    ERRAND_STOPPING, // So that the keys are reported before the Use, which they would cancel.
    ERRAND_ASKED,    // By Use, or by touching a portal.
    ERRAND_TOO_SOON, // In a portal that will not take the player yet.
    ERRAND_LED,      // The server has the player walk somewhere.
} errand_stage;

// Using an object.
typedef struct {
    errand_stage stage;
    uint32_t target; // 0 when led to a place.
    acd_position goal;
    float reach, nearest;
    uint32_t ticks, ticks_in_vain;
} errand;

struct acd_live {
    acd_player *player;
    connection link;
    login login;
    character character;
    object_table objects;
    reporter reporter;
    errand errand;
    notebook notebook;
    acd_text_fn *on_text;
    void *user;
    acd_position arrived_at;
    uint64_t arrival_tick;
    double surroundings_due;
    acd_skills skills; // As the player has them.
    bool has_played, touched_portal, warned_of_silence;
    uint32_t corrections;
    bool asked_teleport;
    char refusal[128]; // The server's answer to that, if it does not know the command.
};

// ---- live.c

void live_tell(acd_live *live, acd_text_kind kind, const char *speaker, const char *format, ...)
    PRINTF_LIKE(4);
bool live_is_reporting(const acd_live *live);

// ---- serve_player.c

void serve_player(acd_live *live);
// For what the server itself says.
void serve_take_text(acd_live *live, const char *text);

// ---- inbox.c

void inbox_take(void *user, const message *m);

// ---- errand.c

acd_status errand_begin(void *user, uint32_t id, acd_error *error);
void errand_follow(acd_live *live, const movement *order);
void errand_touch_portal(acd_live *live, const known_object *gate);
// For UseDone, and for the error codes that a portal answers with.
void errand_take_answer(acd_live *live, const message *m);
void errand_tick(acd_live *live);
void errand_end(acd_live *live);
