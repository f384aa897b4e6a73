// Scripts: one command a line, read whole and then run on a player, offline or on a server.
#ifndef ACDREAM_SCRIPT_H
#define ACDREAM_SCRIPT_H

#include <acdream/route.h>

typedef struct acd_script acd_script;

typedef struct {
    acd_line_fn *on_location; // Gets the text of each LOC, before it is looked up. May be NULL.
    void *user;
    const char *route;      // Of a file with several: its number from 1, or its name.
    const acd_scene *scene; // Whose names a LOC may be. May be NULL.
    uint64_t reserved[2];
} acd_script_read_options;

// `view` resolves the script's locations. "-" is standard input, and a `path` that ends in .nav,
// .met or .af is a VTank route, to be followed for one lap. `options` may be NULL.
ACD_API acd_status acd_script_read(acd_view *view, const char *path,
                                   const acd_script_read_options *options, acd_script **script,
                                   acd_error *error);
// The same from UTF-8 text. Messages call it `name`.
ACD_API acd_status acd_script_parse(acd_view *view, const char *text, const char *name,
                                    acd_script **script, acd_error *error);
ACD_API void acd_script_free(acd_script *script);

// Refuses a script that needs a server, or that does not say where to start a player who is
// nowhere yet.
ACD_API acd_status acd_script_check_offline(const acd_script *script, bool already_placed,
                                            acd_error *error);

// Refuses a script that says what a server cannot take.
ACD_API acd_status acd_script_check_live(const acd_script *script, acd_error *error);

// A route that was found, as the text of a script that walks it with the body, skills, rules
// and traveller that it was planned with. `scene` is that of its player. Free `*text` with
// acd_free.
ACD_API acd_status acd_script_text_of_route(const acd_route *route, const acd_scene *scene,
                                            char **text, acd_error *error);

// ---- Running

// What a script's `with` lines can set.
enum {
    ACD_WITH_RUN = 1 << 0,
    ACD_WITH_JUMP = 1 << 1,
    ACD_WITH_BURDEN = 1 << 2,
    ACD_WITH_RULES = 1 << 3,
    ACD_WITH_SETUP = 1 << 4,
    ACD_WITH_MOTION_TABLE = 1 << 5,
    ACD_WITH_SCALE = 1 << 6,
    ACD_WITH_LEVEL = 1 << 7,
};

typedef struct {
    acd_line_fn *note; // Gets `note` lines, and the nodes of a .nav that are skipped. May be NULL.
    void *user;
    uint32_t kept; // ACD_WITH bits: what the player keeps, whatever the script says.
    uint32_t reserved[9];
} acd_script_options;

typedef enum {
    ACD_SCRIPT_RUNNING = 0,
    ACD_SCRIPT_DONE = 1,
    ACD_SCRIPT_BLOCKED = 2,
    ACD_SCRIPT_NO_ROUTE = 3,
    ACD_SCRIPT_FAILED = 4,
} acd_script_outcome;

// Runs a script offline, to its end. ACD_ERROR_BLOCKED, naming the line, for any outcome but
// ACD_SCRIPT_DONE. `options` may be NULL.
ACD_API acd_status acd_script_run(const acd_script *script, acd_player *player,
                                  const acd_script_options *options, acd_error *error);

// Runs a script tick by tick, for a window or a server.
typedef struct acd_script_runner acd_script_runner;

// It is for one run by one player. `script` must outlive it. `options` may be NULL.
ACD_API acd_status acd_script_runner_create(const acd_script *script,
                                            const acd_script_options *options,
                                            acd_script_runner **runner, acd_error *error);
ACD_API void acd_script_runner_free(acd_script_runner *runner);

// An acd_pilot_fn for an acd_script_runner. Once the script has ended it leaves the player alone.
ACD_API void acd_script_runner_steer(void *runner, acd_player *player);

typedef struct {
    acd_script_outcome outcome;
    uint32_t line;                // Of the file: the one that is running, or that ended it.
    const char *reason;           // With the file and the line, unless it is running or done.
    const acd_follower *follower; // During a `go`; else NULL.
    uint32_t reserved[10];
} acd_script_state;

// What `state` points to lasts until the runner next steers or is freed.
ACD_API void acd_script_runner_get_state(const acd_script_runner *runner, acd_script_state *state);

#endif
