#include "play/place_lookup.h"

#include <acdream/text.h>

static void *look_up(void *argument) {
    place_lookup *l = argument;
    acd_view *view = NULL;
    l->status = acd_view_create(l->world, &view, &l->error);
    if (l->status == ACD_OK)
        l->status = acd_scene_parse_location(l->scene, view, l->text, 0, &l->place, &l->error);
    acd_view_free(view);
    atomic_store(&l->is_done, true);
    return NULL;
}

void place_lookup_begin(place_lookup *l, acd_world *world, const acd_scene *scene, const char *text,
                        notices *out) {
    place_lookup_end(l);
    l->world = world;
    l->scene = scene;
    snprintf(l->text, sizeof l->text, "%s", text);
    atomic_store(&l->is_done, false);
    l->is_running = thread_start(&l->worker, look_up, l);
    if (!l->is_running)
        notices_add(out, "Cannot start a thread to look that up");
}

const acd_position *place_lookup_update(place_lookup *l, notices *out) {
    if (!l->is_running || !atomic_load(&l->is_done))
        return NULL;
    place_lookup_end(l);
    if (l->status == ACD_OK)
        return &l->place;
    notices_add(out, "%s", l->error.message);
    return NULL;
}

void place_lookup_end(place_lookup *l) {
    if (l->is_running)
        pthread_join(l->worker, NULL);
    l->is_running = false;
}
