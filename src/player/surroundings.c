// Filling a player's layer with objects and houses: the caller's, and those of its scene.
#include "player/player.h"

#include <stdlib.h>

acd_status acd_player_put_object(acd_player *player, const acd_object *object, acd_error *error) {
    acd_status status = acd_layer_put(player->layer, object, error);
    trace_event event = {.kind = EVENT_PUT};
    if (status == ACD_OK && acd_layer_get(player->layer, object->id, &event.object))
        record_event(player, event);
    return status;
}

void acd_player_remove_object(acd_player *player, uint32_t id) {
    if (idmap_get(&player->layer->objects, id))
        record_event(player, (trace_event){EVENT_REMOVE, .object = {.id = id}});
    acd_layer_remove(player->layer, id);
}

acd_status acd_player_set_house(acd_player *player, uint32_t house, acd_house_access access,
                                acd_error *error) {
    acd_status status = acd_layer_set_house(player->layer, house, access, error);
    if (status == ACD_OK)
        record_event(player, (trace_event){EVENT_HOUSE, .flags = access, .object = {.id = house}});
    return status;
}

static acd_status set_houses(acd_player *player, acd_house_access access, acd_error *error) {
    acd_status status = ACD_OK;
    size_t count = player->scene ? player->scene->rows.count : 0, first = count;
    while (first > 0 && !scene_entry(player->scene, (uint32_t)first)) // Houses come last.
        first--;
    for (size_t i = first; i < count && status == ACD_OK; i++)
        status = acd_player_set_house(player, acd_scene_get_entry(player->scene, i)->guid, access,
                                      error);
    return status;
}

acd_status scene_check_playable(const acd_scene *scene, acd_error *error) {
    if (scene && !scene->world)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "a scene that was read without a world cannot be played in");
    return ACD_OK;
}

acd_status scene_close_houses(acd_player *player, acd_error *error) {
    return set_houses(player, ACD_HOUSE_CLOSED, error);
}

acd_status scene_put_item(acd_player *player, uint32_t id, acd_error *error) {
    const placed_item *placed;
    acd_status status = scene_place_item(player->scene, id, &placed, error);
    if (status != ACD_OK)
        return status;
    acd_object object = placed->item.object;
    if (placed->item.role == ACD_SCENE_DOOR &&
        door_lets_through(&player->mechanisms, player->scene, id))
        object.state |= ACD_STATE_ETHEREAL;
    return acd_player_put_object(player, &object, error);
}

// A scene may cover the whole world, and listing an object loads its landblock.
acd_status scene_bring_near(acd_player *player, const acd_position *position, acd_error *error) {
    id_list near = {0};
    acd_status status =
        scene_list_near(player->scene, position->cell, &near) ? ACD_OK : error_no_memory(error);
    for (size_t i = 0; i < near.count && status == ACD_OK; i++)
        if (!idmap_get(&player->layer->objects, near.items[i]))
            status = scene_put_item(player, near.items[i], error);
    free(near.items);
    return status;
}

acd_status scene_after_arrival(acd_player *player, acd_error *error) {
    const mover *m = &player->body.mover;
    id_list *inside = &player->play.inside;
    if (!scene_list_near(player->scene, m->position.cell, inside))
        return error_no_memory(error);
    size_t kept = 0;
    for (size_t i = 0; i < inside->count; i++) {
        uint32_t id = inside->items[i];
        if (scene_entry(player->scene, id)->role == ACD_SCENE_PORTAL &&
            object_meets(player->view, id, m))
            inside->items[kept++] = id;
    }
    inside->count = kept;
    return ACD_OK;
}

static acd_status take_scene_away(acd_player *player, acd_error *error) {
    const idmap *objects = &player->layer->objects;
    id_list own = {0};
    if (!ARRAY_RESERVE(own, objects->count + 1))
        return error_no_memory(error);
    for (size_t i = 0; i < objects->capacity; i++)
        if (objects->slots[i].value && scene_entry(player->scene, objects->slots[i].id))
            own.items[own.count++] = objects->slots[i].id;
    for (size_t i = 0; i < own.count; i++)
        acd_player_remove_object(player, own.items[i]);
    free(own.items);
    // All of these name objects by their ids in that scene.
    player->mechanisms.count = player->mechanisms.hurt_by = player->play.last_passed = 0;
    player->play.inside.count = player->play.watched.count = 0;
    player->last_step = (acd_step_events){0};
    return set_houses(player, ACD_HOUSE_UNKNOWN, error);
}

acd_status acd_player_set_scene(acd_player *player, const acd_scene *scene, acd_error *error) {
    if (player_is_live(player))
        return error_set(error, ACD_ERROR_ARGUMENT, "a live player's objects are the server's");
    acd_status status = scene_check_playable(scene, error);
    if (status == ACD_OK)
        status = take_scene_away(player, error);
    if (status != ACD_OK)
        return status;
    player->scene = scene;
    status = scene_close_houses(player, error);
    if (status != ACD_OK || !player->body.mover.in_cell)
        return status;
    status = scene_bring_near(player, &player->body.mover.position, error);
    // A portal that has been put on the body does not take it until it has stepped out.
    return status == ACD_OK ? scene_after_arrival(player, error) : status;
}
