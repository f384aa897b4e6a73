#include "shared/system.h"

#ifndef _WIN32

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

const char *environment_text(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool path_of_program(char path[PATH_SIZE]) {
#ifdef __APPLE__
    return _NSGetExecutablePath(path, &(uint32_t){PATH_SIZE}) == 0;
#else
    ssize_t length = readlink("/proc/self/exe", path, PATH_SIZE - 1);
    path[length > 0 ? length : 0] = 0;
    return length > 0;
#endif
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

FILE *open_to_read(const char *path) {
    return fopen(path, "rb");
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

void become_program(char *const *words) {
    execvp(words[0], words);
}

#endif
