#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for realpath
#include "shared/system.h"

#ifndef _WIN32

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <sys/auxv.h>
#endif

const char *environment_text(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

_Static_assert(PATH_SIZE >= PATH_MAX, "realpath needs that much room");

bool path_of_program(char path[PATH_SIZE]) {
#ifdef __APPLE__
    char started[PATH_SIZE];
    return _NSGetExecutablePath(started, &(uint32_t){PATH_SIZE}) == 0 && realpath(started, path);
#else
    // A sandbox may have no /proc.
    const char *started = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    return realpath("/proc/self/exe", path) || realpath(started, path);
#endif
}

bool path_made_absolute(const char *path, char absolute[PATH_SIZE]) {
    return realpath(path, absolute);
}

size_t core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

void become_program(char *const *words) {
    execvp(words[0], words);
}

#endif
