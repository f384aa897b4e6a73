// Running scripts on a test's player.
#pragma once

#include "support/play.h"

// These two bring the player's `now` up to date, and leave the reason for a failure in `error`.
acd_status play_script(play *p, const char *text, acd_error *error);
acd_status play_file(play *p, const char *path, acd_error *error);
// Adds each `note` to the buffer that is `user`, as a line.
void collect_note(void *user, const char *line);
