// The checks of every file that a command is to write, made before it does any work.
#pragma once

#include "shared/arguments.h"

#include <acdream/player.h>

// Refuses an output that is an input, a data file or another output, that has the extension of
// another format, or that cannot be written.
acd_status outputs_check(const arguments *args, const char *data_folder, acd_error *error);
// For a file whose name the command makes up.
acd_status outputs_check_one(const arguments *args, const char *data_folder, const char *path,
                             acd_error *error);

// Writes what a player has recorded. ACD_ERROR_NOT_FOUND if it was never placed.
acd_status write_player_trace(acd_player *player, const char *path, acd_error *error);
