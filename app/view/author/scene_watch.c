#include "author/scene_watch.h"

#include <acdream/socket.h>

#define LOOK_SECONDS 0.2
#define MOST_LOOKING 0.05 // Of the time, which a folder of many files would exceed.

enum {
    MOST_WARNINGS = 5
};

// ---- On the thread

static acd_status add_stamp(void *user, const char *path, acd_error *error) {
    uint64_t *stamp = user;
    (void)error;
    *stamp = *stamp * 0x9E3779B97F4A7C15u + file_stamp(path);
    return ACD_OK;
}

static uint64_t stamp_of(const char *path) {
    if (!file_is_folder(path))
        return file_stamp(path);
    uint64_t stamp = 1;
    folder_visit(path, (const char *[]){".sql", NULL}, add_stamp, &stamp, NULL);
    return stamp;
}

static void keep_warning(void *user, const char *line) {
    buffer_add(user, line, strlen(line) + 1);
}

static void read_scene(scene_reading *r) {
    const char *path = r->path.text;
    r->has_read = true;
    r->warnings.size = 0;
    if (acd_scene_read_files(r->world, &path, 1, keep_warning, &r->warnings, &r->scene, &r->error))
        return;
    acd_layer *layer;
    if (r->around.cell && acd_layer_create(r->world, &layer, NULL) == ACD_OK) {
        acd_scene_fill_layer(r->scene, r->around.cell, layer, NULL);
        acd_layer_free(layer);
    }
}

// An editor may save in several steps, so a file is read once it has been the same at two looks.
static void look(void *user) {
    scene_reading *r = user;
    double began = acd_clock();
    uint64_t stamp = stamp_of(r->path.text);
    r->seconds = acd_clock() - began;
    if (r->is_forced || (stamp != r->read_stamp && stamp == r->seen_stamp)) {
        r->read_stamp = stamp;
        read_scene(r);
    }
    r->seen_stamp = stamp;
}

// ---- In a frame

void scene_watch_begin(scene_watch *w, const char *path) {
    // Standard input and a pipe cannot be read twice.
    if (!path_is_file(path) && !file_is_folder(path))
        return;
    w->path = path_of(path);
    w->reading.read_stamp = stamp_of(path);
}

void scene_watch_open(scene_watch *w, const char *path) {
    w->path = path_of(path);
    w->is_new_path = true;
    w->next_look = 0;
}

static void take_reading(scene_watch *w, notices *out) {
    scene_reading *r = &w->reading;
    w->problem[0] = 0;
    if (!r->scene) {
        snprintf(w->problem, sizeof w->problem, "Not loaded: %.380s", r->error.message);
        notices_add_colored(out, RED, w->problem);
        return;
    }
    acd_scene_free(w->fresh);
    w->fresh = r->scene;
    size_t at = 0;
    for (int i = 0; i < MOST_WARNINGS && at < r->warnings.size; i++) {
        notices_add_colored(out, GOLD, r->warnings.bytes + at);
        at += strlen(r->warnings.bytes + at) + 1;
    }
}

void scene_watch_update(scene_watch *w, acd_world *world, const acd_position *here, double seconds,
                        notices *out) {
    scene_reading *r = &w->reading;
    if (job_take(&w->job)) {
        if (r->has_read)
            take_reading(w, out);
        r->scene = NULL;
        w->next_look = w->is_new_path ? 0 : seconds + fmax(LOOK_SECONDS, r->seconds / MOST_LOOKING);
    }
    if (!w->path.text[0] || w->job.is_started || seconds < w->next_look)
        return;
    r->path = w->path;
    r->world = world;
    r->around = *here;
    r->is_forced = w->is_new_path;
    r->has_read = w->is_new_path = false;
    job_start(&w->job, look, r);
}

void scene_watch_accept(scene_watch *w) {
    acd_scene_free(w->own);
    w->own = w->fresh;
    w->fresh = NULL;
}

void scene_watch_free(scene_watch *w) {
    job_wait(&w->job);
    acd_scene_free(w->reading.scene);
    acd_scene_free(w->fresh);
    acd_scene_free(w->own);
    buffer_free(&w->reading.warnings);
}
