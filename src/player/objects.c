#include "player/objects.h"

#include "base/words.h"

#include <acdream/text.h>

#define NAMED_WITHIN 10.0f // A creature may have strolled off from where a file says it is.

acd_scene_role player_role_of(const acd_player *player, uint32_t id) {
    if (player->server.role)
        return player->server.role(player->server.user, id);
    const acd_scene_entry *entry = scene_entry(player->scene, id);
    return entry ? entry->role : ACD_SCENE_CREATURE;
}

uint32_t player_scene_id(const acd_player *player, uint32_t layer_id) {
    const acd_scene *scene = player->server.known;
    acd_object object;
    if (!player_is_live(player) || !acd_layer_get(player->layer, layer_id, &object))
        return layer_id;
    // By place too, since a scene that was gathered has no guids.
    uint32_t id = scene_id_of_guid(scene, layer_id);
    acd_scene_role role = player_role_of(player, layer_id);
    if (!id && role != ACD_SCENE_CREATURE)
        id = scene_id_at(scene, role, &object.position);
    return id ? id : layer_id;
}

uint32_t player_layer_id(const acd_player *player, uint32_t scene_id) {
    const idmap *objects = &player->layer->objects;
    for (size_t i = 0; player_is_live(player) && i < objects->capacity; i++)
        if (objects->slots[i].value && player_scene_id(player, objects->slots[i].id) == scene_id)
            return objects->slots[i].id;
    // What has no shape is in no layer.
    const acd_scene_entry *entry = scene_entry(player->server.known, scene_id);
    return entry && entry->guid ? entry->guid : scene_id;
}

static round_shape cylinder_of(const model *shape, float scale) {
    return (round_shape){.radius = shape->radius * scale, .height = shape->height * scale};
}

float gap_between_cylinders(vec3 way, round_shape own, round_shape other) {
    float apart = v3_length(way) - own.radius - other.radius;
    float above = way.z > 0 ? way.z - own.height : -way.z - other.height;
    if ((apart > 0) != (above > 0))
        return apart;
    return copysignf(v3_length(v3(apart, 0, above)), apart);
}

float body_gap_to(const acd_view *view, const acd_body *body, uint32_t id) {
    const layer_object *object = idmap_get(&view->layer->objects, id);
    const model *walker;
    if (!object || model_get(&view->world->assets, body->setup, &walker, NULL))
        return INFINITY;
    return gap_between_cylinders(position_offset(&body->mover.position, &object->asked.position),
                                 cylinder_of(walker, body->scale),
                                 cylinder_of(object->model, object->asked.scale));
}

float player_gap_to(const acd_player *player, uint32_t id) {
    return body_gap_to(player->view, &player->body, id);
}

static bool find_in_scene(const acd_player *player, const char *name, const acd_position *near,
                          acd_object *found) {
    float nearest = INFINITY;
    uint32_t best = 0;
    for (uint32_t id = 1; scene_entry(player->scene, id); id++) {
        const acd_scene_entry *entry = scene_entry(player->scene, id);
        if (entry->traits->flags & ACD_TRAIT_HIDDEN || !same_name(entry->name, name))
            continue;
        // The layer has the height of one that was given in map coordinates.
        bool is_near = acd_layer_get(player->layer, id, found);
        float distance =
            v3_length(position_offset(near, is_near ? &found->position : &entry->position));
        if (distance < nearest) {
            nearest = distance;
            best = id;
        }
    }
    // It also has a door as it stands now.
    if (best == 0 || acd_layer_get(player->layer, best, found))
        return best != 0;
    const placed_item *placed;
    if (scene_place_item(player->scene, best, &placed, NULL) != ACD_OK)
        return false;
    *found = placed->item.object;
    return true;
}

static bool find(const acd_player *player, const char *name, const acd_position *near,
                 acd_object *found) {
    if (player_is_live(player))
        return player->server.find(player->server.user, name, near, found);
    return find_in_scene(player, name, near, found);
}

static const char *nearest_name(const acd_scene *scene, const char *word) {
    const char *best = "";
    for (uint32_t id = 1; scene_entry(scene, id); id++) {
        const char *name = scene_entry(scene, id)->name;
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

// How far from a place an object may be, to be the one that is meant by that name.
static float range_of(const acd_player *player, uint32_t id, const char *name) {
    const acd_scene_entry *entry = scene_entry(player->scene, id);
    if (!*name || (entry && !*entry->name))
        return USE_REACH;
    bool is_shown = entry && !(entry->traits->flags & ACD_TRAIT_HIDDEN);
    return is_shown && same_name(entry->name, name) ? NAMED_WITHIN : 0;
}

uint32_t player_object_at(const acd_player *player, const acd_position *place, const char *name) {
    const idmap *objects = &player->layer->objects;
    acd_object named;
    if (*name && player_is_live(player) && find(player, name, place, &named) &&
        v3_length(position_offset(place, &named.position)) < NAMED_WITHIN)
        return idmap_get(objects, named.id) ? named.id : 0;
    uint32_t found = 0;
    float nearest = INFINITY, widest = 0;
    for (size_t i = 0; i < objects->capacity; i++) {
        const layer_object *object = objects->slots[i].value;
        if (!object)
            continue;
        float range = range_of(player, object->asked.id, name);
        float distance = v3_length(position_offset(place, &object->asked.position));
        // One with the name goes before one without any.
        if (distance < range && (range > widest || (range == widest && distance < nearest))) {
            nearest = distance;
            widest = range;
            found = object->asked.id;
        }
    }
    return found;
}

bool player_finds_door_shut(const acd_player *player, uint32_t id) {
    acd_object door;
    if (player_role_of(player, id) != ACD_SCENE_DOOR || !acd_layer_get(player->layer, id, &door))
        return false;
    // One that is closing would be shut before the player is through.
    return player->scene ? !door_is_open(&player->mechanisms, player->scene, id)
                         : !(door.state & ACD_STATE_ETHEREAL);
}

// Of a server's portals that the scene lacks, any may.
static bool takes_on_touch(const acd_player *player, uint32_t id) {
    if (player_role_of(player, id) != ACD_SCENE_PORTAL)
        return false;
    const acd_scene_entry *entry = scene_entry(player_scene(player), player_scene_id(player, id));
    return !entry || portal_takes_on_touch(entry, &player->traveller);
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
    uint32_t first = 0;
    float nearest = INFINITY;
    for (size_t i = 0; i < objects->capacity; i++) {
        const layer_object *object = objects->slots[i].value;
        if (!object || !takes_on_touch(player, object->asked.id))
            continue;
        // One that it arrived in does not take it.
        bool is_inside = object_meets(player->view, object->asked.id, &player->body.mover);
        float gap = player_gap_to(player, object->asked.id);
        if (!is_inside && gap < nearest && is_met_on_way(player, object, way)) {
            nearest = gap;
            first = object->asked.id;
        }
    }
    return first;
}

uint32_t acd_player_scene_id(const acd_player *player, uint32_t object) {
    uint32_t id = player_scene_id(player, object);
    bool is_matched = !player_is_live(player) || id != object;
    return is_matched && scene_entry(player_scene(player), id) ? id : 0;
}
