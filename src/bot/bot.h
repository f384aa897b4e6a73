// What a bot holds, and how its parts call each other. Each calls only those after it:
//   rehearsal.c  what an author's test does to an offline bot
//   bot.c        its life and its clock
//   session.c    logging in, and again
//   tasks.c      going, following and patrolling: its player's pilot
//   sight.c      the objects around, and their coming and going
//   news.c       the queue of events, and the changes of state that make some
#pragma once

#include "base/buffer.h"
#include "pilot/chase.h"
#include "player/player.h"

#include <acdream/bot.h>

enum {
    BOT_NAME_SIZE = 256,
    FULL_VITAL = 100, // Offline.
};

typedef struct queued_event queued_event;

typedef struct {
    queued_event *oldest, *newest;
    queued_event *taken; // Whose texts the caller has.
    uint32_t count;
} news_queue;

typedef ARRAY(acd_position) position_list;

typedef struct {
    acd_bot_task kind;
    acd_follower *follower; // For going and patrolling; NULL until it is needed.
    bool has_begun;         // False again after a death or a login.
    position_list points;   // Of a patrol, or the one goal.
    uint32_t point;
    float within;
    uint32_t pause_ticks;
    chase chase;
    uint32_t target, unseen_ticks;
    char target_name[BOT_NAME_SIZE];
} bot_task;

typedef struct {
    acd_live *live; // Stays after it has failed, until the next is made.
    acd_socket *socket;
    acd_live_options login; // Points to the next four.
    buffer account, password, character;
    acd_rules rules;
    double pause, retry_at, playing_since;
    uint32_t deaths, corrections; // Of this client, that have been counted.
    bool is_leaving;
} bot_session;

// What stands in for a server.
typedef struct {
    acd_position start;
    uint32_t dead_ticks;
    double unspent;
    acd_bot *host; // Of a companion.
    ARRAY(acd_bot *) companions;
    uint32_t id;
    char name[BOT_NAME_SIZE];
} bot_rehearsal;

struct acd_bot {
    acd_world *world;
    const acd_scene *scene;
    acd_route_options routes;
    acd_player *player;
    acd_bot_state state; // But for the task's part.
    bool has_clock;
    double now; // The caller's, at the last update.
    bot_session session;
    bot_rehearsal offline;
    bot_task task;
    idmap seen; // By id.
    double next_look;
    news_queue news;
    acd_error failure;
};

static inline bool bot_is_live(const acd_bot *bot) {
    return bot->session.socket != NULL;
}

// An offline bot's host and its companions, the host first. NULL past the last.
static inline acd_bot *bot_in_company(acd_bot *bot, size_t index) {
    acd_bot *host = bot->offline.host ? bot->offline.host : bot;
    if (index == 0)
        return host;
    return index <= host->offline.companions.count ? host->offline.companions.items[index - 1]
                                                   : NULL;
}

// ---- session.c

acd_status session_open(acd_bot *bot, const acd_bot_options *options, acd_error *error);
void session_update(acd_bot *bot, double elapsed);
void session_log_off(acd_bot *bot);
acd_status session_close(acd_bot *bot, acd_error *error);

// ---- tasks.c

// The pilot of the bot's player.
void task_steer(void *user, acd_player *player);
// Drops all that depends on where the player is, or which player it is.
void task_interrupt(acd_bot *bot);
void task_free(bot_task *task);

// ---- sight.c

// Where the object is now, as well as can be told. False if it is out of sight.
bool sight_track(acd_bot *bot, uint32_t id, acd_bot_object *found);
// Makes events of what has come and gone.
void sight_look(acd_bot *bot);
const char *sight_plain_name(const char *name);

// ---- news.c

// Copies the texts, which may be NULL.
void news_add(acd_bot *bot, acd_bot_event event);
void news_set_stage(acd_bot *bot, acd_bot_stage stage, acd_news kind);
void news_set_vitals(acd_bot *bot, acd_vital health, acd_vital stamina, acd_vital mana);
void news_free(news_queue *news);
