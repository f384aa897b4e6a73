// Scripts: one command a line, read whole and then run on a player tick by tick.
#pragma once

#include <acdream/acdream.h>

typedef enum {
    LINE_AT,
    LINE_TO,
    LINE_FACE,
    LINE_PRESS,
    LINE_RELEASE,
    LINE_JUMP,
    LINE_WAIT,
    LINE_TELEPORT,
    LINE_USE,
    LINE_SAY,
    LINE_NOTE,
    LINE_EXPECT,
    LINE_GO,
    LINE_NAV, // The only line of a script that is a .nav file.
} line_kind;

typedef enum {
    EXPECT_AT,
    EXPECT_BLOCKED,
    EXPECT_CELL,
    EXPECT_LANDBLOCK,
    EXPECT_GROUNDED,
    EXPECT_AIRBORNE,
    EXPECT_INDOORS,
    EXPECT_OUTDOORS,
    EXPECT_OPEN,
    EXPECT_CLOSED,
} expectation;

typedef struct {
    line_kind kind;
    int number;
    const char *text; // What follows the command, and for `expect` what follows its word.
    expectation expected;
    acd_position position;
    float value;
    uint32_t id; // A key, a cell or a landblock.
} script_line;

typedef struct {
    const char *label;
    char *text;
    size_t count;
    script_line *lines;
    acd_nav *nav;
} script;

// A `path` that ends in .nav is a VTank route. It must outlive the script. Call script_free either
// way.
acd_status script_read(acd_view *view, const char *path, script *s, acd_error *error);
// Takes over `text`, which was allocated.
acd_status script_parse(acd_view *view, char *text, const char *label, script *s, acd_error *error);
void script_free(script *s);

// The work of a search in one tick, so that a server goes on hearing from the player.
enum {
    LIVE_SEARCH_SLICE = 10000
};

// What a live run leaves to the server.
typedef struct {
    // Asks for a teleport, for `at` too. The runner then waits for the player's next arrival.
    acd_status (*relocate)(void *user, const acd_position *to, acd_error *error);
    acd_status (*say)(void *user, const char *text, acd_error *error);
    // `name` is "" for the nearest door or portal.
    acd_status (*use)(void *user, const char *name, acd_error *error);
    acd_status (*is_open)(void *user, const char *name, bool *open, acd_error *error);
    // Whether a request is still under way. A failure ends the script.
    acd_status (*is_busy)(void *user, bool *busy, acd_error *error);
    void *user;
} script_server;

typedef enum {
    OUTCOME_RUNNING,
    OUTCOME_DONE,
    OUTCOME_BLOCKED,
    OUTCOME_NO_ROUTE,
    OUTCOME_FAILED,
} script_outcome;

// Set the first group, and leave the rest zero.
typedef struct {
    const script *script;
    const acd_scene *scene;
    const script_server *server; // NULL offline.
    acd_line_fn *note;           // Gets the text of `note` lines. May be NULL.
    void *note_user;

    script_outcome outcome;
    acd_error why; // For any outcome but done, with the file and the line.
    size_t line;
    uint64_t ticks;                      // That the line has taken so far.
    uint32_t arrivals, failed_teleports; // The player's, when the line began.
    uint32_t keys;                       // A bit for each that `press` holds.
    float nearest[2];                    // On the map and in space, during `to`.
    uint64_t progress_tick;
    acd_follower *follower; // During `go`.
    acd_nav_follower *nav_follower;
} script_runner;

// Call before every tick, or give it to acd_player_set_pilot, until the outcome is no longer
// OUTCOME_RUNNING. `user` is a script_runner.
void script_steer(void *user, acd_player *player);
// For a runner that may be left before it has an outcome.
void script_abandon(script_runner *runner);
// What a node does, for people: "the chat line /ls". Its text is made UTF-8.
const char *describe_node(const acd_nav_node *node, char text[256]);
// One look at a LINE_NAV.
script_outcome script_follow_nav(script_runner *runner, acd_player *player);
const char *script_outcome_name(script_outcome outcome);
// Offline, a script must begin by saying where, and cannot talk.
acd_status script_check_offline(const script *s, bool already_placed, acd_error *error);
