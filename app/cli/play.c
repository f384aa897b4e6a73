// The window is a program of its own, so that this one starts where there is no graphics library.
#include "cli/cli.h"

#include "shared/online.h"
#include "shared/play_options.h"

#include <errno.h>
#include <string.h>

static int run(app_context *context, const arguments *args) {
    (void)context;
    char program[PATH_SIZE], names[MOST_OPTIONS][32];
    char *words[2 * MOST_OPTIONS + 2] = {program};
    if (!path_beside_program("acdream-view" PROGRAM_SUFFIX, program))
        strcpy(program, "acdream-view");
    for (int i = 0, count = 1; i < args->option_count; i++) {
        const char *value = args->options[i].value;
        snprintf(names[i], sizeof names[i], "--%s", args->options[i].name);
        words[count++] = names[i];
        if (*value)
            words[count++] = (char *)value;
    }
    become_program(words);
    acd_error error;
    error_set(&error, ACD_ERROR_IO, "cannot start acdream-view, the window: %s%s", strerror(errno),
              errno == ENOENT ? "; install it, or build with -DACDREAM_WINDOW=ON" : "");
    return complain(&error);
}

const command PLAY_COMMAND = {
    .name = "play",
    .usage = "[--at LOC] [--script FILE] [--screenshot FILE.png] [--live]",
    .summary = "See the world and walk in it",
    .details =
        "WASD moves, the right mouse button looks, Space jumps, Tab flies, and F1 lists the\n"
        "rest. ACDREAM_DEVTOOLS=1 starts with the position and timings on screen.\n\n"
        "Example:\n"
        "  acdream play --at cottage_outside --time 21:00 --screenshot night.png",
    .options = {PLAY_OPTIONS, ONLINE_OPTIONS},
    .without_world = true,
    .run = run};
