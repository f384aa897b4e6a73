// The commands of `acdream`. Each file defines one, and main.c lists them.
#pragma once

#include "format/json_out.h"
#include "shared/app_context.h"
#include "shared/outputs.h"

#include <assert.h>

enum {
    ANY_NUMBER = 1 << 30
};

typedef struct {
    const char *name;
    const char *usage;   // What follows the name.
    const char *summary; // One line, for the list of commands.
    const char *details; // Paragraphs and examples, for its own help.
    int least_words, most_words;
    argument_role word_role;
    bool may_be_live;
    bool without_world; // Otherwise `context` is open when it runs.
    const option *options[MOST_OPTION_TABLES];
    int (*run)(app_context *context, const arguments *args);
} command;

extern const command WALK_COMMAND;
extern const command PLAY_COMMAND;
extern const command ROUTE_COMMAND;
extern const command TRAVEL_COMMAND;
extern const command PLACES_COMMAND;
extern const command REPLAY_COMMAND;
extern const command PLACE_COMMAND;
extern const command SIGHT_COMMAND;
extern const command CHECK_COMMAND;
extern const command INSPECT_COMMAND;
extern const command SCENERY_COMMAND;
extern const command AUDIT_COMMAND;
extern const command MAP_COMMAND;
extern const command NAV_COMMAND;
extern const command CONVERT_COMMAND;
extern const command PLAN_COMMAND;
extern const command RECORD_COMMAND;
extern const command IMPORT_COMMAND;
extern const command BENCH_COMMAND;
extern const command DECODE_COMMAND;

// ---- route.c

extern const option ROUTE_OPTIONS[];
// Plans from the first word to the second, writes what the options ask for, and prints the route.
// A journey may begin or end in a whole landblock, and is told in steps.
int run_route(app_context *context, const arguments *args, bool is_journey);
acd_status read_route_end(app_context *context, const arguments *args, const char *text,
                          bool is_journey, acd_position *end, acd_error *error);
const char *route_outcome_name(acd_route_outcome outcome);

// ---- output.c

// "cell": "0xA9B40107", "pos": [x, y, z]
void json_put_cell_and_pos(buffer *out, const acd_position *position);
// Prints what a command has put together, and frees it.
acd_status print_buffer(buffer *out, acd_error *error);
// The same for a JSON object that is still open.
acd_status print_json(buffer *out, acd_error *error);
// "s" or "".
const char *plural(size_t count);
// "standing", "airborne" and so on.
const char *ground_name(acd_ground ground);
// "terrain", "room" and so on.
const char *surface_name(acd_surface surface);
