// Writing what was played and what was drawn to files.
#pragma once

#include "draw/gpu.h"

typedef struct {
    char text[64];
} file_name;

// In the working folder, and never that of a file that is there.
file_name new_file_name(const char *extension);
// What was drawn last.
acd_status save_picture(const render_target *target, const char *path, acd_error *error);
