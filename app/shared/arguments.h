// Command lines: options by table, in any order, and the help that the tables give.
#pragma once

#include "base/error.h"
#include "base/words.h"
#include "shared/printing.h"

#include <acdream/text.h>

#include <stdio.h>

// Exit statuses.
enum {
    EXIT_YES = 0,
    EXIT_NO = 1,  // It ran, and the answer is no.
    EXIT_BAD = 2, // Bad usage, or input that cannot be read.
};

#define PICTURE_FORMATS (ACD_FORMAT_PNG | ACD_FORMAT_JPEG | ACD_FORMAT_BMP | ACD_FORMAT_TGA)

// What an argument is to its command. The choice of the world and the checks of outputs go by it.
typedef enum {
    ROLE_OTHER,
    ROLE_LOCATION,
    ROLE_LOCATIONS,    // One, or - for a list.
    ROLE_LANDBLOCK,    // The same.
    ROLE_ROUTE_CHOICE, // Which route of a VTank file.
    // Files that are read.
    ROLE_INPUT,
    ROLE_POSITIONS, // With positions and no names: a trace, a route, a table.
    ROLE_SCRIPT,
    ROLE_SCENE,
    // Files that are written.
    ROLE_OUTPUT,
    ROLE_GATHERED_SCENE, // It is added to, and so may be the scene that is read.
} argument_role;

typedef struct {
    const char *name;  // Without the dashes. NULL ends a table.
    const char *value; // What its value is called, or NULL for a switch.
    const char *help;
    argument_role role;
    uint32_t formats; // For an output: bits of acd_file_format.
    bool repeats;     // Otherwise only the last one given counts.
} option;

enum {
    MOST_OPTION_TABLES = 4,
    MOST_OPTIONS = 64,
};

typedef struct {
    const char *name, *value;
    const option *known;
} given_option;

typedef struct {
    int count; // The words that are not options.
    char **words;
    argument_role word_role;
    bool may_be_live; // The command can play on a server.
    int option_count;
    given_option options[MOST_OPTIONS];
} arguments;

// A word, or the value of an option.
typedef struct {
    const char *text;
    argument_role role;
    const option *option; // NULL for a word.
} argument;

// Rows for the tables of the commands that have doors and portals, or only use their names.
// clang-format off
#define SCENE_OPTION \
    {"scene", "PATH", "a scene, or a file or folder of ACE's SQL (default: scene.json beside the data files)", ROLE_SCENE}
#define TRAVELLER_OPTIONS \
    {"level", "N", "the character's level, for portals (default 1)"}, \
    {"flag", "NAME", "a quest flag that it has; may be repeated", .repeats = true}, \
    {"key", "CODE", "the code of a key that it has; may be repeated", .repeats = true}, \
    {"recall", "NAME[=LOC]", "lifestone=LOC, marketplace, or a spell's name or number; may be repeated", .repeats = true}
// clang-format on

#define ROUTE_OPTION                                                                               \
    { "route", "N", "of a .met or .af file with several: its number or name", ROLE_ROUTE_CHOICE }

// What every command takes: the data files, the rules and the body.
extern const option COMMON_OPTIONS[];

// Reorders `words`. `tables` may have NULL entries; COMMON_OPTIONS is always known.
acd_status arguments_parse(int count, char **words, const option *const tables[MOST_OPTION_TABLES],
                           arguments *parsed, acd_error *error);
// The words, and then the options.
int argument_count(const arguments *args);
argument argument_at(const arguments *args, int index);
// The value given last, "" for a switch, or NULL.
const char *option_text(const arguments *args, const char *name);
// These two leave `*value` alone if the option was not given.
acd_status option_number(const arguments *args, const char *name, float least, float most,
                         float *value, acd_error *error);
acd_status option_id(const arguments *args, const char *name, uint32_t *value, acd_error *error);
// The option of that name in a table, which may be NULL.
const option *option_in(const option *table, const char *name);
void print_options(const option *table);

// Adds to the end of the message that `error` has, and returns its status.
acd_status add_advice(acd_error *error, const char *advice);
// Prints the message on standard error, and returns EXIT_BAD.
int complain(const acd_error *error);
