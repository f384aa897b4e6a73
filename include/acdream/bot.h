// A bot: a player that is given tasks, tells what happens around it, and logs in again when its
// connection is lost. The same calls drive it on a server and offline against a scene.
#ifndef ACDREAM_BOT_H
#define ACDREAM_BOT_H

#include <acdream/route.h>
#include <acdream/socket.h>

// It, its player, its client and its companions count as one handle.
typedef struct acd_bot acd_bot;

// Give `login` for a server, or else `start`. All is copied but the scene.
typedef struct {
    const acd_scene *scene;           // Or NULL. It must outlive the bot.
    const acd_traveller *traveller;   // Default: a new one.
    const acd_route_options *routes;  // Live, the default `slice` is 20,000.
    const acd_live_options *login;    // Text comes as events, and not to `on_text`.
    const acd_socket_options *server; // May be NULL.
    const acd_position *start;        // Also where the dead return, without a lifestone.
    const acd_body_options *body;     // Offline. May be NULL.
    uint64_t reserved[8];
} acd_bot_options;

// It begins to log in at its first update, and may be given a task before that.
ACD_API acd_status acd_bot_create(acd_world *world, const acd_bot_options *options, acd_bot **bot,
                                  acd_error *error);
// Disconnects at once and frees it. Fails only as acd_socket_close does.
ACD_API acd_status acd_bot_close(acd_bot *bot, acd_error *error);
// As acd_live_log_off. The bot does not log in again.
ACD_API void acd_bot_log_off(acd_bot *bot);

// The bot owns both, and an update may replace them. The player's keys are the caller's while the
// bot has no task; its pilot and its clock never are. The client is NULL offline; its listener
// is passed on to the next.
ACD_API acd_player *acd_bot_player(acd_bot *bot);
ACD_API acd_live *acd_bot_live(acd_bot *bot);

// ---- Tasks. Each takes the place of the last without stopping, and outlasts deaths and logins.

// `within` is as for acd_follower_set_goal. It ends in ARRIVED or FAILED.
ACD_API acd_status acd_bot_go(acd_bot *bot, const acd_position *goal, float within,
                              acd_error *error);
// Keeps 0.5 to 100 m from an object, through doors and portals. It ends in FAILED once the object
// has been out of sight for 10 s.
ACD_API acd_status acd_bot_follow(acd_bot *bot, uint32_t id, float distance, acd_error *error);
// Goes round the points for ever, passing within 1 m of each. It begins at the nearest, and again
// after a death or a login. There are 2 to 100,000, not all within 2 m of the first.
ACD_API acd_status acd_bot_patrol(acd_bot *bot, const acd_position *points, size_t count,
                                  acd_error *error);
// Ends the task, and lets every key go.
ACD_API void acd_bot_stop(acd_bot *bot);

// As acd_live_say. Offline, its companions hear it.
ACD_API acd_status acd_bot_say(acd_bot *bot, const char *text, acd_error *error);

// ---- The objects in sight

typedef struct {
    const char *name; // Without the + that ACE puts before an administrator's.
    uint32_t id;
    acd_live_role role;
    acd_position position; // May be a second old, unless the object is near or followed.
    float distance;        // From the bot.
    uint32_t reserved[5];
} acd_bot_object;

// Zero admits all.
typedef struct {
    const char *name; // In any letter case.
    uint32_t roles;   // A bit for each: 1u << ACD_LIVE_PLAYER.
    float within;
    uint32_t reserved[4];
} acd_bot_filter;

// Visits them in no order, without the bot itself. Names last until the next update. `filter` may
// be NULL, here and in the next.
typedef void acd_bot_object_fn(void *user, const acd_bot_object *object);
ACD_API void acd_bot_list_objects(acd_bot *bot, const acd_bot_filter *filter,
                                  acd_bot_object_fn *visit, void *user);
// The nearest, or false.
ACD_API bool acd_bot_find(acd_bot *bot, const acd_bot_filter *filter, acd_bot_object *found);

// ---- Time and events

typedef enum {
    ACD_NEWS_NONE = 0,
    ACD_NEWS_LOGGED_IN = 1,    // Each time, and once offline.
    ACD_NEWS_DISCONNECTED = 2, // `text` says why. It will try again.
    ACD_NEWS_APPEARED = 3,     // `object` has come into sight,
    ACD_NEWS_VANISHED = 4,     // or gone from where it was last seen.
    ACD_NEWS_HEARD = 5,        // `text`, of `text_kind`, from `object.name`. Never its own speech.
    ACD_NEWS_VITALS = 6,       // One has changed: see the state.
    ACD_NEWS_DIED = 7,
    ACD_NEWS_REVIVED = 8,
    ACD_NEWS_ARRIVED = 9,  // At the goal, or at the patrol's `point`.
    ACD_NEWS_SKIPPED = 10, // The patrol cannot reach `point`, and goes on. `text` says why.
    ACD_NEWS_FAILED = 11,  // The task has ended. `text` says why.
} acd_news;

// Its texts are never NULL, and last until the next event is taken.
typedef struct {
    acd_news kind;
    acd_text_kind text_kind;
    const char *text;
    acd_bot_object object;
    uint32_t point;
    uint32_t reserved[7];
} acd_bot_event;

// Runs the bot until there is an event, or for `seconds` and then the kind is NONE. With a NULL
// `event` it runs for all of them. Offline they are simulated, and pass as fast as they can. It
// fails as an update does, and returns at once if the bot has logged off.
ACD_API acd_status acd_bot_wait(acd_bot *bot, double seconds, acd_bot_event *event,
                                acd_error *error);

// For a loop of the caller's own, in place of that. `now` is as for acd_live_update. Once the bot
// has given up its connection it keeps returning why: the first login was not answered, or the
// server has refused in a way that will not pass.
ACD_API acd_status acd_bot_update(acd_bot *bot, double now, acd_error *error);
// Takes the oldest event, if there is one. The latest 4,096 are kept.
ACD_API bool acd_bot_poll(acd_bot *bot, acd_bot_event *event);

typedef enum {
    ACD_BOT_LOGGING_IN = 0,
    ACD_BOT_PLAYING = 1,
    ACD_BOT_DEAD = 2,
    ACD_BOT_DISCONNECTED = 3, // It pauses before logging in again.
    ACD_BOT_CLOSED = 4,
} acd_bot_stage;

typedef enum {
    ACD_TASK_NONE = 0,
    ACD_TASK_GO = 1,
    ACD_TASK_FOLLOW = 2,
    ACD_TASK_PATROL = 3,
} acd_bot_task;

typedef struct {
    acd_bot_stage stage;
    acd_bot_task task;
    double seconds;                       // For which it has been run.
    acd_vital health, stamina, mana;      // Offline they are 100, but for the health of the dead.
    uint32_t point;                       // That the patrol is making for.
    uint32_t logins, deaths, corrections; // Since it was made.
    uint32_t reserved[10];
} acd_bot_state;

ACD_API void acd_bot_get_state(const acd_bot *bot, acd_bot_state *state);

// ---- For the tests of a bot's author. A live bot refuses these.

// Another offline bot with the same options, which the first sees as a player and updates with
// itself. It is freed with the first: closing it only logs it off. Each has doors of its own.
ACD_API acd_status acd_bot_add_companion(acd_bot *bot, const char *name, const acd_position *at,
                                         acd_bot **companion, acd_error *error);
// It lies dead for 3 s, and comes back at its lifestone.
ACD_API acd_status acd_bot_kill(acd_bot *bot, acd_error *error);
ACD_API acd_status acd_bot_hear(acd_bot *bot, acd_text_kind kind, const char *speaker,
                                const char *text, acd_error *error);

#endif
