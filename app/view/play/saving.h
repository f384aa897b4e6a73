// Writing what was drawn to a file.
#pragma once

#include "common/job.h"
#include "common/paths.h"
#include "draw/gpu.h"
#include "hud/notices.h"

// What was drawn last.
acd_status save_picture(const render_target *target, const char *path, acd_error *error);

// Leaves the packing, which takes many frames' time, to a thread. {0} is idle.
typedef struct {
    thread_job job;
    picture drawn;
    file_path path;
    acd_status status;
    acd_error error;
} picture_saver;

// Under a new name in the working folder.
void picture_saver_start(picture_saver *saver, const render_target *target, notices *out);
// Tells how it went, once it is done.
void picture_saver_update(picture_saver *saver, notices *out);
