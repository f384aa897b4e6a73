#include "common/paths.h"

#include <time.h>

#ifdef _WIN32
#define SEPARATOR "\\"
#else
#define SEPARATOR "/"
#endif

static void add_to_path(file_path *path, const char *text) {
    size_t used = strlen(path->text), length = strlen(text), spare = PATH_SIZE - 1 - used;
    length = length < spare ? length : spare;
    memcpy(path->text + used, text, length);
    path->text[used + length] = 0;
}

file_path path_of(const char *text) {
    return path_within("", text);
}

file_path path_within(const char *folder, const char *name) {
    file_path path = {""};
    add_to_path(&path, folder);
    if (*path_last_name(folder))
        add_to_path(&path, SEPARATOR);
    add_to_path(&path, name);
    return path;
}

const char *path_last_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(FILE_SEPARATORS, name[-1]))
        name--;
    return name;
}

file_path path_above(const char *path) {
    file_path above = path_of(path);
    size_t length = (size_t)(path_last_name(above.text) - above.text);
    bool is_root = length <= 1 || above.text[length - 2] == ':';
    above.text[is_root ? length : length - 1] = 0;
    return above;
}

file_path path_of_new_file(const char *folder, const char *stem, const char *extension) {
    char stamp[24], name[200];
    struct tm local;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &local));
    snprintf(name, sizeof name, "%s-%s.%s", stem, stamp, extension);
    for (int copy = 2; path_exists(path_within(folder, name).text); copy++)
        snprintf(name, sizeof name, "%s-%s-%d.%s", stem, stamp, copy, extension);
    return path_within(folder, name);
}

file_path make_settings_folder(void) {
    file_path folder;
    bool is_made = path_of_settings(folder.text) && folder_make(path_above(folder.text).text) &&
                   folder_make(folder.text) && file_is_folder(folder.text);
    return is_made ? folder : path_of("");
}
