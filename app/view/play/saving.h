// Writing what was drawn to a file.
#pragma once

#include "draw/gpu.h"

// What was drawn last.
acd_status save_picture(const render_target *target, const char *path, acd_error *error);
