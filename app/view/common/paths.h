// The names of the files that the window reads and writes.
#pragma once

#include "common/common.h"
#include "shared/system.h"

typedef struct {
    char text[PATH_SIZE];
} file_path;

// One that is too long is cut, and so will not be found.
file_path path_of(const char *text);
// An empty `folder` is the working one.
file_path path_within(const char *folder, const char *name);
// What follows the last separator.
const char *path_last_name(const char *path);
// The folder that holds it. That of a root is the root, and that of a bare name is empty.
file_path path_above(const char *path);

// STEM-DATE-TIME.EXTENSION, and never that of a file that is there.
file_path path_of_new_file(const char *folder, const char *stem, const char *extension);
// Where the user's settings are kept, which is made if need be. Empty if it cannot be.
file_path make_settings_folder(void);
