// The little that the programs ask of the operating system.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    PATH_SIZE = 4096
};

// `relative` to the folder of the running program. False if there is no such file.
bool path_beside_program(const char *relative, char path[PATH_SIZE]);

// Seconds from some fixed moment, on a clock that never goes back.
double clock_seconds(void);

// An environment variable that is set and not empty, or NULL.
const char *environment_text(const char *name);
// Set to anything but 0.
bool environment_switch(const char *name);
