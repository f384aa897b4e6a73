#include "shared/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

bool path_beside_program(const char *relative, char path[PATH_SIZE]) {
    ssize_t length = readlink("/proc/self/exe", path, PATH_SIZE - 1);
    if (length <= 0)
        return false;
    path[length] = 0;
    char *name = strrchr(path, '/');
    // Going up is done by cutting, so that messages show a plain path.
    for (; name && strncmp(relative, "../", 3) == 0; relative += 3) {
        *name = 0;
        name = strrchr(path, '/');
    }
    if (!name || (size_t)(name - path) + strlen(relative) + 2 > PATH_SIZE)
        return false;
    memcpy(name + 1, relative, strlen(relative) + 1);
    return access(path, F_OK) == 0;
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

const char *environment_text(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool environment_switch(const char *name) {
    const char *value = environment_text(name);
    return value && strcmp(value, "0") != 0;
}
