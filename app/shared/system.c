#include "shared/system.h"

#include <string.h>

#ifdef _WIN32
#define SEPARATOR '\\'
#else
#define SEPARATOR '/'
#endif

bool path_exists(const char *path) {
    return path_is_file(path) || file_is_special(path);
}

bool path_is_file(const char *path) {
    return !file_is_standard_stream(path) && !file_is_special(path) &&
           file_identify(path, &(file_id){0});
}

bool path_beside_program(const char *relative, char path[PATH_SIZE]) {
    char *name = path_of_program(path) ? strrchr(path, SEPARATOR) : NULL;
    // Going up is done by cutting, so that messages show a plain path.
    for (; name && strncmp(relative, "../", 3) == 0; relative += 3) {
        *name = 0;
        name = strrchr(path, SEPARATOR);
    }
    if (!name || (size_t)(name - path) + strlen(relative) + 2 > PATH_SIZE) {
        snprintf(path, PATH_SIZE, "%s", relative);
        return false;
    }
    for (name++; *relative; relative++)
        *name++ = (char)(*relative == '/' ? SEPARATOR : *relative);
    *name = 0;
    return path_exists(path);
}

// No absolute path is compiled in, so a tree can be moved and cannot lean on the sources.
bool path_of_resource(const char *name, char path[PATH_SIZE]) {
    const char *const folders[] = {BUILT_RESOURCES, INSTALLED_RESOURCES};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(folders) && !found; i++) {
        char relative[PATH_SIZE];
        snprintf(relative, sizeof relative, "%s/%s", folders[i], name);
        found = path_beside_program(relative, path);
    }
    return found;
}

bool path_of_font(char path[PATH_SIZE]) {
    if (path_of_resource("font.ttf", path))
        return true;
    snprintf(path, PATH_SIZE, "%s", SYSTEM_FONT);
    return path_exists(path);
}

bool path_of_settings(char path[PATH_SIZE]) {
    const char *config = environment_text("XDG_CONFIG_HOME"), *home = environment_text("HOME");
    home = home ? home : environment_text("USERPROFILE");
    if (!config && !home)
        return false;
    snprintf(path, PATH_SIZE, "%s%s/acdream", config ? config : home, config ? "" : "/.config");
    return true;
}

bool path_of_usual_keys(char path[PATH_SIZE]) {
    if (!path_of_settings(path))
        return false;
    size_t length = strlen(path);
    snprintf(path + length, PATH_SIZE - length, "/keys.txt");
    return path_exists(path);
}

bool environment_switch(const char *name) {
    const char *value = environment_text(name);
    return value && strcmp(value, "0") != 0;
}
