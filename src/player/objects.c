#include "player/objects.h"

#include "base/words.h"

#include <acdream/text.h>

#define NAMED_WITHIN 10.0f // A creature may have strolled off from where a file says it is.

acd_scene_role player_role_of(const acd_player *player, uint32_t id) {
    if (player->server.role)
        return player->server.role(player->server.user, id);
    const acd_scene_item *item = player_scene_item(player, id);
    return item ? item->role : ACD_SCENE_CREATURE;
}

static round_shape cylinder_of(const model *shape, float scale) {
    return (round_shape){.radius = shape->radius * scale, .height = shape->height * scale};
}

float player_gap_to(const acd_player *player, uint32_t id) {
    const layer_object *object = idmap_get(&player->layer->objects, id);
    const model *walker;
    if (!object || model_get(&player->view->world->assets, player->body.setup, &walker, NULL))
        return INFINITY;
    round_shape own = cylinder_of(walker, player->body.scale);
    round_shape other = cylinder_of(object->model, object->asked.scale);
    vec3 way = position_offset(&player->body.mover.position, &object->asked.position);
    float apart = v3_length(way) - own.radius - other.radius;
    float above = way.z > 0 ? way.z - own.height : -way.z - other.height;
    if ((apart > 0) != (above > 0))
        return apart;
    return copysignf(v3_length(v3(apart, 0, above)), apart);
}

static bool find_in_scene(const acd_player *player, const char *name, const acd_position *near,
                          acd_object *found) {
    float nearest = INFINITY;
    for (size_t i = 0; acd_scene_get(player->scene, i); i++) {
        const acd_scene_item *item = acd_scene_get(player->scene, i);
        if (item->role == ACD_SCENE_HOUSE || !same_name(item->name, name))
            continue;
        float distance = v3_length(position_offset(near, &item->object.position));
        if (distance < nearest) {
            nearest = distance;
            *found = item->object;
        }
    }
    // The layer has a door as it stands now.
    acd_object current;
    if (nearest < INFINITY && acd_layer_get(player->layer, found->id, &current))
        *found = current;
    return nearest < INFINITY;
}

static bool find(const acd_player *player, const char *name, const acd_position *near,
                 acd_object *found) {
    if (player_is_live(player))
        return player->server.find(player->server.user, name, near, found);
    return find_in_scene(player, name, near, found);
}

static const char *nearest_name(const acd_scene *scene, const char *word) {
    const char *best = "";
    for (size_t i = 0; acd_scene_get(scene, i); i++) {
        const char *name = acd_scene_get(scene, i)->name;
        if (acd_nearest_name(word, (const char *[]){best, name}, 2) == name)
            best = name;
    }
    return best;
}

acd_status player_find_named(const acd_player *player, const char *name, const acd_position *near,
                             acd_object *found, acd_error *error) {
    if (find(player, name, near ? near : &player->body.mover.position, found))
        return ACD_OK;
    if (player_is_live(player))
        return error_set(error, ACD_ERROR_NOT_FOUND, "nothing in sight is called \"%.60s\"", name);
    const char *meant = nearest_name(player->scene, name);
    return error_set(error, ACD_ERROR_NOT_FOUND, "the scene has nothing called \"%.60s\"%s%.60s%s",
                     name, *meant ? "; did you mean " : "", meant, *meant ? "?" : "");
}

uint32_t player_object_at(const acd_player *player, const acd_position *place, const char *name) {
    const idmap *objects = &player->layer->objects;
    acd_object named;
    if (*name && find(player, name, place, &named) &&
        v3_length(position_offset(place, &named.position)) < NAMED_WITHIN)
        return idmap_get(objects, named.id) ? named.id : 0;
    uint32_t found = 0;
    float nearest = USE_REACH;
    for (size_t i = 0; i < objects->capacity; i++) {
        const layer_object *object = objects->slots[i].value;
        float distance =
            object ? v3_length(position_offset(place, &object->asked.position)) : INFINITY;
        if (distance < nearest) {
            nearest = distance;
            found = object->asked.id;
        }
    }
    return found;
}

bool player_finds_door_shut(const acd_player *player, uint32_t id) {
    acd_object door;
    return player_role_of(player, id) == ACD_SCENE_DOOR &&
           acd_layer_get(player->layer, id, &door) && !(door.state & ACD_STATE_ETHEREAL);
}

bool player_touches_portal(const acd_player *player) {
    for (uint32_t i = 0; i < player->last_step.touched_count; i++)
        if (player_role_of(player, player->last_step.touched[i]) == ACD_SCENE_PORTAL)
            return true;
    return false;
}

// Tries the body at the point of the way that is nearest to the object.
static bool is_met_on_way(const acd_player *player, const layer_object *object, vec3 way) {
    mover ghost = player->body.mover;
    vec3 there = position_offset(&ghost.position, &object->asked.position);
    float share = (there.x * way.x + there.y * way.y) / v3_flat_length_sq(way);
    if (!(share > 0))
        return false;
    ghost.position.origin = v3_add(ghost.position.origin, v3_scale(way, min_float(share, 1)));
    return object_meets(player->view, object->asked.id, &ghost);
}

uint32_t player_portal_on_way(const acd_player *player, const acd_position *to) {
    const idmap *objects = &player->layer->objects;
    vec3 way = position_offset(&player->body.mover.position, to);
    for (size_t i = 0; i < objects->capacity; i++) {
        const layer_object *object = objects->slots[i].value;
        if (!object || player_role_of(player, object->asked.id) != ACD_SCENE_PORTAL)
            continue;
        // One that it arrived in does not take it.
        bool is_inside = object_meets(player->view, object->asked.id, &player->body.mover);
        if (!is_inside && is_met_on_way(player, object, way))
            return object->asked.id;
    }
    return 0;
}
