// The script of a command line, from its start to its outcome.
#pragma once

#include "shared/arguments.h"

#include <acdream/script.h>

// Starts as {0}.
typedef struct {
    acd_script *script;
    acd_script_runner *runner;
    acd_script_state state; // As of the last turn.
} script_run;

// For a `script` that has been read. What the options say of the body goes before its `with` lines.
acd_status script_run_start(script_run *run, const arguments *args, acd_line_fn *note, void *user,
                            acd_error *error);
// Gives it its turn before a tick, and returns whether it is still running.
bool script_run_steer(script_run *run, acd_player *player);
void script_run_free(script_run *run);

const char *script_outcome_name(acd_script_outcome outcome);
