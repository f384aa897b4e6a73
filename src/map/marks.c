// What a scene puts on a map, each object by its kind.
#include "map/floors.h"

#include "scene/scene.h"

#include <stdlib.h>

#define PLAIN_RADIUS 0.8f // Of an object without a model, as in a layer.

typedef struct {
    const acd_map *map;
    acd_map_mark_fn *visit;
    void *user;
} mark_lister;

static void offer(const mark_lister *l, const acd_map_mark *mark) {
    if (acd_map_find_floor(l->map, &mark->position) >= 0)
        l->visit(l->user, mark);
}

static acd_mark_kind kind_of_portal(const acd_scene_entry *portal) {
    const acd_traits *traits = portal->traits;
    if (traits->flags & ACD_TRAIT_PRIVATE)
        return ACD_MARK_PRIVATE_PORTAL;
    if (!portal_works(portal) || traits->bars & ACD_BARS_ALL)
        return ACD_MARK_DEAD_PORTAL;
    if (traits->least_level > 1 || traits->most_level > 0 || *traits->flag)
        return ACD_MARK_LIMITED_PORTAL;
    return traits->flags & ACD_TRAIT_TOUCH ? ACD_MARK_PORTAL : ACD_MARK_USED_PORTAL;
}

static acd_mark_kind kind_of_door(const acd_scene_entry *door) {
    uint32_t flags = door->traits->flags;
    if (flags & ACD_TRAIT_USE && !(flags & ACD_TRAIT_INERT))
        return flags & ACD_TRAIT_LOCKED ? ACD_MARK_LOCKED_DOOR : ACD_MARK_DOOR;
    if (door->activator_count > 0 && !(flags & ACD_TRAIT_INERT))
        return ACD_MARK_REMOTE_DOOR;
    return flags & ACD_TRAIT_OPEN ? ACD_MARK_DOOR : ACD_MARK_SEALED_DOOR;
}

static acd_mark_kind kind_of(const acd_scene_entry *entry) {
    switch (entry->role) {
    case ACD_SCENE_PORTAL:
        return kind_of_portal(entry);
    case ACD_SCENE_DOOR:
        return kind_of_door(entry);
    case ACD_SCENE_CREATURE:
        return entry->traits->flags & ACD_TRAIT_USE ? ACD_MARK_PERSON : ACD_MARK_CREATURE;
    case ACD_SCENE_SWITCH:
        return ACD_MARK_LEVER;
    case ACD_SCENE_PLATE:
        return ACD_MARK_PLATE;
    case ACD_SCENE_HOTSPOT:
        return hotspot_harm(entry) > 0 ? ACD_MARK_HOTSPOT : ACD_MARK_HARMLESS_HOTSPOT;
    case ACD_SCENE_LIFESTONE:
        return ACD_MARK_LIFESTONE;
    case ACD_SCENE_HOUSE:
    case ACD_SCENE_THING:
        break;
    }
    return ACD_MARK_THING;
}

static acd_map_mark mark_of(const acd_scene_entry *entry, uint32_t id) {
    return (acd_map_mark){entry->name, kind_of(entry), id, .position = entry->position,
                          .hidden = entry->traits->flags & ACD_TRAIT_HIDDEN};
}

// The bounds of the shapes that a body touches.
static acd_status measure(acd_world *world, const acd_object *object, acd_map_mark *mark,
                          acd_error *error) {
    float radius = PLAIN_RADIUS * object->scale;
    mark->round = true;
    mark->min = v3(-radius, -radius, 0);
    mark->max = v3(radius, radius, 0);
    if (!object->setup)
        return ACD_OK;
    instance source = {NULL, object->position, object->scale, object->scale,
                       object->state & ACD_STATE_HAS_MESH};
    acd_status status = model_get(&world->assets, object->setup, &source.model, error);
    if (status != ACD_OK)
        return status;
    void *shapes = malloc(obstacle_shape_bytes(&source) + 1);
    if (!shapes)
        return error_no_memory(error);
    obstacle built;
    obstacle_build(&built, &source, shapes);
    free(shapes);
    // Spheres or cylinders that are stacked cover a disc, as one does.
    vec3 span = v3_sub(built.bounds.max, built.bounds.min);
    mark->round = built.shape != SHAPE_MESHES && fabsf(span.x - span.y) < 0.01f;
    mark->min = mark->max = v3(0, 0, 0);
    if (built.shape_count > 0) {
        mark->min = v3_sub(built.bounds.min, object->position.origin);
        mark->max = v3_sub(built.bounds.max, object->position.origin);
    }
    return ACD_OK;
}

static acd_status list_object(const mark_lister *l, const acd_scene *scene, uint32_t id,
                              acd_error *error) {
    const acd_scene_entry *entry = scene_entry(scene, id);
    const placed_item *placed;
    acd_status status = scene_place_item(scene, id, &placed, error);
    if (status != ACD_OK)
        return status;
    acd_map_mark mark = mark_of(entry, id);
    mark.position = placed->item.object.position;
    if (entry->role == ACD_SCENE_HOTSPOT || entry->role == ACD_SCENE_PLATE)
        status = measure(scene->world, &placed->item.object, &mark, error);
    if (status == ACD_OK)
        offer(l, &mark);
    return status;
}

static acd_status list_arrival(const mark_lister *l, const acd_scene *scene, uint32_t id,
                               acd_error *error) {
    acd_map_mark mark = {"", ACD_MARK_ARRIVAL};
    acd_status status = scene_destination(scene, id, &mark.position, error);
    if (status == ACD_OK)
        offer(l, &mark);
    return status;
}

static void list_place(void *user, const acd_named_place *place) {
    const mark_lister *l = user;
    if (place->kind == ACD_NAMED_TOWN)
        offer(l, &(acd_map_mark){place->name, ACD_MARK_TOWN, .position = place->position});
    else if (place->kind == ACD_NAMED_PLACE && !l->map->world)
        offer(l, &(acd_map_mark){place->name, ACD_MARK_PLACE, .position = place->position});
}

acd_status acd_map_list_marks(const acd_map *map, const acd_scene *scene, acd_map_mark_fn *visit,
                              void *user, acd_error *error) {
    mark_lister l = {map, visit, user};
    acd_scene_list_places(scene, "", list_place, &l);
    acd_status status = ACD_OK;
    // Only what lies in the map's landblocks, or leads there, is put into the world.
    for (uint32_t id = 1; id <= scene->rows.count && status == ACD_OK; id++) {
        const acd_scene_entry *entry = scene_entry(scene, id);
        if (!entry)
            continue;
        acd_map_mark mark = mark_of(entry, id);
        bool leads_on = portal_works(entry) && mark.kind >= ACD_MARK_PORTAL;
        if (map->world && leads_on)
            offer(&l, &mark);
        if (map_find_block(map, entry->position.cell))
            status = list_object(&l, scene, id, error);
        if (status == ACD_OK && leads_on && map_find_block(map, entry->destination.cell))
            status = list_arrival(&l, scene, id, error);
    }
    return status;
}
