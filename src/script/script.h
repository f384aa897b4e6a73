// A script as it has been read. A new command, expectation or setting gets a name in read.c; the
// compiler then stops at each switch that reads or runs one.
#pragma once

#include "base/array.h"

#include <acdream/navfile.h>
#include <acdream/script.h>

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
    LINE_WITH,
    LINE_RECALL,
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

typedef enum {
    WITH_RUN_SKILL,
    WITH_RUN_RATE,
    WITH_JUMP_SKILL,
    WITH_BURDEN,
    WITH_RULES,
    WITH_SETUP,
    WITH_MOTION_TABLE,
    WITH_SCALE,
    WITH_LEVEL,
    WITH_FLAG,
    WITH_KEY,
    WITH_RECALL,
} with_kind;

typedef struct {
    line_kind kind;
    int number;
    const char *text; // What follows the command, and for `expect` and `with` their next word.
    expectation expected;
    with_kind with;
    acd_position
        position; // Its cell is 0 for a `use` by name, and for a recall that is the same for all.
    float value;
    uint32_t id; // A key, a cell, a landblock or a record.
} script_line;

struct acd_script {
    char *label;
    char *text; // Cut up, for the lines to point into.
    ARRAY(script_line) lines;
    acd_nav *nav;
};
