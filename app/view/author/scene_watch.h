// A scene's file or folder, which a thread reads again whenever it has been saved. {0} watches
// none.
#pragma once

#include "common/job.h"
#include "common/paths.h"
#include "hud/notices.h"

#include <acdream/scene.h>

typedef struct {
    file_path path;
    acd_world *world;
    acd_position around; // Its objects there are made ready.
    uint64_t read_stamp, seen_stamp;
    bool is_forced, has_read;
    acd_scene *scene; // NULL if the reading failed.
    acd_error error;
    buffer warnings; // Each with its terminator.
    double seconds;  // That looking at the files took.
} scene_reading;

// It points into itself, so it stays where it is.
typedef struct {
    file_path path;
    bool is_new_path;
    char problem[NOTICE_TEXT]; // Why what was saved last cannot be read, or "".
    acd_scene *fresh;          // Read, and waiting to take over; or NULL.
    acd_scene *own;            // That has taken over, or NULL.
    double next_look;
    thread_job job;
    scene_reading reading;
} scene_watch;

// For a path whose scene the game has already.
void scene_watch_begin(scene_watch *w, const char *path);
// For one that is yet to be read.
void scene_watch_open(scene_watch *w, const char *path);
void scene_watch_update(scene_watch *w, acd_world *world, const acd_position *here, double seconds,
                        notices *out);
// Once `fresh` has taken over: frees the scene before it.
void scene_watch_accept(scene_watch *w);
void scene_watch_free(scene_watch *w);
