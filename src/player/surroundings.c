// Filling a player's layer with objects and houses: the caller's, and those of its scene.
#include "player/player.h"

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

const acd_scene_item *player_scene_item(const acd_player *player, uint32_t id) {
    const acd_scene_item *item = acd_scene_get(player->scene, (size_t)id - 1);
    return item && item->role != ACD_SCENE_HOUSE ? item : NULL;
}

busy_item *player_busy_item(const acd_player *player, uint32_t id) {
    for (size_t i = 0; i < player->busy.count; i++)
        if (player->busy.items[i].id == id)
            return &player->busy.items[i];
    return NULL;
}

acd_status scene_close_houses(acd_player *player, acd_error *error) {
    acd_status status = ACD_OK;
    for (size_t i = 0; status == ACD_OK && acd_scene_get(player->scene, i); i++) {
        const acd_scene_item *item = acd_scene_get(player->scene, i);
        if (item->role == ACD_SCENE_HOUSE)
            status = acd_player_set_house(player, item->object.id, ACD_HOUSE_CLOSED, error);
    }
    return status;
}

bool scene_item_is_near(const acd_scene_item *item, uint32_t cell_id) {
    uint32_t own = item->object.position.cell;
    // Another landblock's rooms are reached by its land first, or by portal.
    return blocks_apart(own, cell_id) <= (id_is_room(own) ? 0 : 1);
}

// A scene may cover the whole world, and listing an object loads its landblock.
acd_status scene_bring_near(acd_player *player, const acd_position *position, acd_error *error) {
    acd_status status = ACD_OK;
    for (uint32_t id = 1; status == ACD_OK && player_scene_item(player, id); id++) {
        const acd_scene_item *item = player_scene_item(player, id);
        if (scene_item_is_near(item, position->cell) && !idmap_get(&player->layer->objects, id))
            status = acd_player_put_object(player, &item->object, error);
    }
    return status;
}

acd_status scene_after_arrival(acd_player *player, acd_error *error) {
    // A scene lists its portals first.
    for (uint32_t id = 1;
         player_scene_item(player, id) && player_scene_item(player, id)->role == ACD_SCENE_PORTAL;
         id++) {
        if (player_busy_item(player, id) || !object_meets(player->view, id, &player->body.mover))
            continue;
        if (!ARRAY_PUSH(player->busy, (busy_item){.id = id}))
            return error_no_memory(error);
    }
    return ACD_OK;
}
