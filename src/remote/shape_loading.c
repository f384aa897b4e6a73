// Reading an object's shape and motion table on the world's loading thread. A motion table comes
// with all its animations, which take longer to read than a frame lasts.
#include "remote/objects.h"

#include <assert.h>
#include <string.h>

// What fails here fails again, and is dealt with, when the object is published.
static void load(assets *store, uint32_t setup, uint32_t table_id) {
    const model *shape;
    const motion_table *table;
    bool has_shape = model_get(store, setup, &shape, NULL) == ACD_OK;
    bool has_table = motion_table_find(store, table_id, &table, NULL) == ACD_OK;
    if (!has_shape || !has_table || !shape->has_mesh)
        return;
    // A door collides as it is when shut.
    animator shut;
    acd_object posed = {.state = ACD_STATE_HAS_MESH};
    animator_init_doing(&shut, table, MOTION_OFF);
    animator_pose_object(&shut, &posed);
    if (posed.animation)
        model_pose(store, posed.animation, 0, &shape, NULL);
}

static bool is_unread(assets *store, uint32_t id) {
    return id != 0 && !assets_has(store, id);
}

void shape_loading_begin(object_table *t, known_object *o) {
    acd_world *world = t->view->world;
    // A client that nobody draws has no frames, and is better served at once.
    bool is_drawn = t->now < t->watched_until;
    if (!is_drawn || o->object.id == t->self)
        return;
    if (!is_unread(&world->assets, o->object.setup) && !is_unread(&world->assets, o->motion_table))
        return;
    if (!ARRAY_RESERVE(t->loading, t->loading.count + 1)) {
        t->out_of_memory = true;
        return;
    }
    o->shape_job =
        store_give_job(&world->store, (asset_job){load, o->object.setup, o->motion_table});
    if (o->shape_job)
        t->loading.items[t->loading.count++] = o;
}

void shape_loading_cancel(object_table *t, known_object *o) {
    if (!o->shape_job)
        return;
    size_t index = 0;
    while (index < t->loading.count && t->loading.items[index] != o)
        index++;
    assert(index < t->loading.count);
    t->loading.count--;
    memmove(t->loading.items + index, t->loading.items + index + 1,
            (t->loading.count - index) * sizeof(known_object *));
    o->shape_job = 0;
}

known_object *shape_loading_take(object_table *t) {
    known_object *oldest = t->loading.count > 0 ? t->loading.items[0] : NULL;
    if (!oldest || oldest->shape_job > store_jobs_done(&t->view->world->store))
        return NULL;
    shape_loading_cancel(t, oldest);
    return oldest;
}
