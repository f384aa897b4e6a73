#include "guide/load_ahead.h"

#define PORTAL_AHEAD 30.0f

static bool has_objects_outdoors(const acd_scene *objects, uint32_t landblock) {
    const uint32_t *ids;
    size_t count = acd_scene_ids_in(objects, landblock, &ids);
    for (size_t i = 0; i < count; i++)
        if (!id_is_room(acd_scene_get_entry(objects, ids[i] - 1)->position.cell))
            return true;
    return false;
}

// A view holds 3 x 3 landblocks, so those of the four diagonal neighbours cover 5 x 5.
static bool needs_view(const load_ahead *a, int east, int north, uint32_t landblock) {
    if (abs(east) == 1 && abs(north) == 1)
        return true;
    bool is_on_ring = abs(east) == AHEAD_RING || abs(north) == AHEAD_RING;
    return is_on_ring && a->scene && has_objects_outdoors(a->scene, landblock);
}

// Asking for the ground moves a view's hold there.
static void hold_ring(load_ahead *a) {
    acd_view *views[AHEAD_VIEWS] = {0};
    size_t count = 0;
    for (int east = -AHEAD_RING; east <= AHEAD_RING; east++)
        for (int north = -AHEAD_RING; north <= AHEAD_RING; north++) {
            int x = block_x(a->landblock) + east, y = block_y(a->landblock) + north;
            if (!block_on_map(x, y) || !needs_view(a, east, north, block_at(x, y)))
                continue;
            must_fit(acd_view_create(a->world, &views[count], NULL) == ACD_OK);
            acd_position middle = {
                block_at(x, y) | 1, {BLOCK_SIZE / 2, BLOCK_SIZE / 2, 0}, QUAT_IDENTITY};
            acd_find_terrain(views[count], &middle, NULL, NULL, NULL);
            count++;
        }
    for (size_t i = 0; i < AHEAD_VIEWS; i++) {
        acd_view_free(a->views[i]);
        a->views[i] = views[i];
    }
}

static void load(void *user) {
    load_ahead *a = user;
    if (a->is_new_portal)
        acd_scene_get(a->scene, a->portal - 1);
    if (a->is_new_landblock)
        hold_ring(a);
}

static uint32_t nearest_portal(const nearby_list *nearby, const acd_position *here) {
    uint32_t portal = 0;
    float nearest = PORTAL_AHEAD;
    for (size_t i = 0; i < nearby->objects.count; i++) {
        const nearby_object *object = &nearby->objects.items[i];
        float distance = v3_length(position_offset(here, &object->position));
        if (object->role == ACD_LIVE_PORTAL && distance < nearest) {
            nearest = distance;
            portal = object->id;
        }
    }
    return portal;
}

void load_ahead_update(load_ahead *a, acd_world *world, const acd_scene *objects,
                       const nearby_list *nearby, const acd_position *here) {
    job_take(&a->job);
    if (a->job.is_started || !here->cell)
        return;
    uint32_t portal = objects ? nearest_portal(nearby, here) : 0;
    a->is_new_portal = portal && portal != a->portal;
    a->is_new_landblock = !id_is_room(here->cell) && block_of(here->cell) != a->landblock;
    if (!a->is_new_portal && !a->is_new_landblock)
        return;
    a->world = world;
    a->scene = objects;
    a->portal = portal;
    if (a->is_new_landblock)
        a->landblock = block_of(here->cell);
    job_start(&a->job, load, a);
}

void load_ahead_free(load_ahead *a) {
    job_wait(&a->job);
    for (size_t i = 0; i < AHEAD_VIEWS; i++)
        acd_view_free(a->views[i]);
    *a = (load_ahead){0};
}
