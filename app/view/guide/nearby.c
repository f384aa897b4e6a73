#include "guide/nearby.h"

#include <acdream/query.h>

#define FARTHEST_PICK 75.0f
#define SMALLEST_TARGET 0.4f // Metres from its middle.

static void add(nearby_list *list, nearby_object object, const char *name) {
    size_t length = strlen(name);
    if (length >= sizeof object.name) {
        length = sizeof object.name - 1;
        while (length > 0 && (name[length] & 0xC0) == 0x80) // It is cut between two letters.
            length--;
    }
    memcpy(object.name, name, length);
    APPEND(list->objects, object);
}

static acd_live_role role_of(const acd_scene_entry *entry) {
    if (entry->role == ACD_SCENE_DOOR)
        return ACD_LIVE_DOOR;
    if (entry->role == ACD_SCENE_PORTAL)
        return ACD_LIVE_PORTAL;
    return entry->role == ACD_SCENE_CREATURE ? ACD_LIVE_CREATURE : ACD_LIVE_THING;
}

// A click through an open door, or on a floor that burns, is meant for the ground.
void nearby_add_item(nearby_list *list, const acd_scene_entry *entry, const acd_object *object,
                     size_t actor_index) {
    bool is_clickable = entry->role == ACD_SCENE_PORTAL || entry->role == ACD_SCENE_SWITCH ||
                        entry->role == ACD_SCENE_CREATURE || entry->role == ACD_SCENE_LIFESTONE;
    add(list,
        (nearby_object){object->id, .position = object->position, .role = role_of(entry),
                        .blip_color = acd_scene_blip_color(entry), .is_clickable = is_clickable,
                        .actor = actor_index},
        entry->name);
}

void nearby_add_live(nearby_list *list, const acd_live_object *seen, size_t actor_index) {
    bool is_solid = !(seen->object.state & ACD_STATE_ETHEREAL);
    bool is_scenery = seen->role == ACD_LIVE_DOOR || (seen->role == ACD_LIVE_THING && is_solid);
    add(list,
        (nearby_object){seen->object.id, .position = seen->object.position, .role = seen->role,
                        .blip_color = seen->blip_color, .blip_shape = seen->blip_shape,
                        .is_clickable = !is_scenery, .actor = actor_index},
        seen->name);
}

void nearby_free(nearby_list *list) {
    free(list->objects.items);
    acd_free(list->about);
    *list = (nearby_list){0};
}

// ---- Selecting

static const nearby_object *find(const nearby_list *list, uint32_t id) {
    for (size_t i = 0; id && i < list->objects.count; i++)
        if (list->objects.items[i].id == id)
            return &list->objects.items[i];
    return NULL;
}

const nearby_object *nearby_selected(const nearby_list *list) {
    return find(list, list->selected);
}

void nearby_select(nearby_list *list, uint32_t id, const acd_player *player,
                   const acd_scene *objects) {
    acd_free(list->about);
    list->about = NULL;
    list->selected = id;
    uint32_t in_scene = id ? acd_player_scene_id(player, id) : 0;
    if (in_scene)
        must_fit(acd_scene_explain(objects, in_scene, &list->about, NULL) == ACD_OK);
}

static float distance_to(const nearby_object *object, const acd_position *here) {
    return v3_length(position_offset(here, &object->position));
}

static bool is_nearer(const nearby_object *a, const nearby_object *b, const acd_position *here) {
    float first = distance_to(a, here), second = distance_to(b, here);
    return first < second || (first == second && a->id < b->id);
}

uint32_t nearby_next(const nearby_list *list, const acd_position *here) {
    const nearby_object *selected = nearby_selected(list), *nearest = NULL, *next = NULL;
    for (size_t i = 0; i < list->objects.count; i++) {
        const nearby_object *object = &list->objects.items[i];
        if (distance_to(object, here) > FARTHEST_PICK)
            continue;
        if (!nearest || is_nearer(object, nearest, here))
            nearest = object;
        if (selected && is_nearer(selected, object, here) &&
            (!next || is_nearer(object, next, here)))
            next = object;
    }
    next = next ? next : nearest;
    return next ? next->id : 0;
}

// How far along a ray it enters a box. INFINITY if it does not, or starts inside.
static float distance_into(box bounds, vec3 from, vec3 ray) {
    const float low[] = {bounds.min.x - from.x, bounds.min.y - from.y, bounds.min.z - from.z};
    const float high[] = {bounds.max.x - from.x, bounds.max.y - from.y, bounds.max.z - from.z};
    const float way[] = {ray.x, ray.y, ray.z};
    float entry = -INFINITY, exit = INFINITY;
    for (int i = 0; i < 3; i++) {
        entry = fmaxf(entry, fminf(low[i] / way[i], high[i] / way[i]));
        exit = fminf(exit, fmaxf(low[i] / way[i], high[i] / way[i]));
    }
    return entry > 0 && entry <= exit ? entry : INFINITY;
}

// What is solid is met by its own shape, and the rest by the box round it.
uint32_t nearby_pick(const nearby_list *list, const actor *actors, acd_view *view,
                     const acd_position *eye, vec3 ray) {
    acd_position end = *eye;
    end.origin = v3_along(end.origin, ray, FARTHEST_PICK);
    acd_hit hit;
    if (acd_cast(view, eye, &end, NULL, &hit, NULL) != ACD_OK)
        return 0;
    uint32_t picked = find(list, hit.object) ? hit.object : 0;
    float nearest = hit.distance;
    for (size_t i = 0; i < list->objects.count; i++) {
        const nearby_object *object = &list->objects.items[i];
        box bounds = box_union(actor_box(&actors[object->actor]),
                               box_around(object->position.origin, SMALLEST_TARGET));
        vec3 from = v3_add(eye->origin, block_offset(object->position.cell, eye->cell));
        float distance = distance_into(bounds, from, ray);
        if (object->is_clickable && distance < nearest) {
            nearest = distance;
            picked = object->id;
        }
    }
    return picked;
}
