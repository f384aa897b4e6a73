// What the programs ask of the operating system and the library does not. Text is UTF-8.
#pragma once

#include "os/file.h"

#ifdef _WIN32
#define PROGRAM_SUFFIX ".exe"
#else
#define PROGRAM_SUFFIX ""
#endif

enum {
    PATH_SIZE = 4096
};

bool path_exists(const char *path);
// Not a folder, a pipe or a device.
bool path_is_file(const char *path);
// `relative` to the folder of the running program. False if there is no such file.
bool path_beside_program(const char *relative, char path[PATH_SIZE]);
// A file that comes with the program. If it is missing, `path` is where it should be.
bool path_of_resource(const char *name, char path[PATH_SIZE]);
bool path_of_font(char path[PATH_SIZE]);
// The folder of the user's settings, which need not be there. False if the user has no home.
bool path_of_settings(char path[PATH_SIZE]);
// The keys.txt that the window reads unasked. False if there is none.
bool path_of_usual_keys(char path[PATH_SIZE]);

// Set to anything but 0.
bool environment_switch(const char *name);

// ---- What system_posix.c and system_windows.c supply. Failures set errno.

// An environment variable that is set and not empty, or NULL.
const char *environment_text(const char *name);

bool path_of_program(char path[PATH_SIZE]);
bool path_made_absolute(const char *path, char absolute[PATH_SIZE]);
bool is_terminal(FILE *stream);
size_t core_count(void);

// Runs words[0] in place of this program, and returns only if it cannot. NULL ends `words`.
void become_program(char *const *words);
