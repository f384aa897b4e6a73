// A scene in play: what a server would do when its objects are touched or used. The mechanisms say
// how they stand, and this keeps the player's layer in step with them.
#include "player/objects.h"

#include <stdlib.h>

#define RECALL_RANGE 8.0f // A recall fails for one who ends up farther off.

// ---- Doors

static acd_status watch_door(acd_player *player, uint32_t id, acd_error *error) {
    bool is_door = scene_entry(player->scene, id)->role == ACD_SCENE_DOOR;
    if (!is_door || id_list_has(&player->play.watched, id) || ARRAY_PUSH(player->play.watched, id))
        return ACD_OK;
    return error_no_memory(error);
}

// A door lets the player through from the start of its swing, and until nobody is in it.
static acd_status update_door(acd_player *player, uint32_t id, bool *is_settled, acd_error *error) {
    acd_object door;
    bool is_near = acd_layer_get(player->layer, id, &door);
    bool lets_through = door_lets_through(&player->mechanisms, player->scene, id);
    bool differs = is_near && lets_through != ((door.state & ACD_STATE_ETHEREAL) != 0);
    bool must_wait =
        differs && !lets_through && !object_is_clear(player->view, id, &player->body.mover);
    *is_settled = !must_wait && !mechanism_of(&player->mechanisms, id);
    if (!differs || must_wait)
        return ACD_OK;
    acd_status status = scene_put_item(player, id, error);
    if (status == ACD_OK)
        player_emit(
            player,
            (acd_event){lets_through ? ACD_EVENT_DOOR_OPENED : ACD_EVENT_DOOR_CLOSED, .id = id});
    return status;
}

static acd_status update_doors(acd_player *player, acd_error *error) {
    mechanisms *all = &player->mechanisms;
    id_list *watched = &player->play.watched;
    acd_status status = all->failed ? error_no_memory(error) : ACD_OK;
    all->failed = false;
    for (uint32_t i = 0; i < all->count && status == ACD_OK; i++)
        status = watch_door(player, all->astir[i].id, error);
    // Backwards, since the last takes the place of one that has settled.
    for (size_t i = watched->count; i-- > 0 && status == ACD_OK;) {
        bool is_settled;
        status = update_door(player, watched->items[i], &is_settled, error);
        if (status == ACD_OK && is_settled)
            watched->items[i] = watched->items[--watched->count];
    }
    return status;
}

// ---- Portals and recalls

static acd_status take_portal(acd_player *player, uint32_t id, acd_error *error) {
    acd_position destination;
    acd_status status = scene_destination(player->scene, id, &destination, error);
    if (status != ACD_OK)
        return status;
    mechanisms_take_portal(&player->mechanisms);
    player->play.recall_ticks = 0;
    player->play.last_passed = id;
    acd_player_teleport(player, &destination);
    return ACD_OK;
}

// One that refuses does nothing.
static acd_status touch_portals(acd_player *player, const acd_step_events *events,
                                acd_error *error) {
    for (uint32_t i = 0; i < events->touched_count; i++) {
        uint32_t id = events->touched[i];
        const acd_scene_entry *entry = scene_entry(player->scene, id);
        if (entry && portal_takes_on_touch(entry, &player->traveller) &&
            !player_is_too_soon(player, entry) && !id_list_has(&player->play.inside, id))
            return take_portal(player, id, error);
    }
    return ACD_OK;
}

static void step_out_of_portals(acd_player *player) {
    id_list *inside = &player->play.inside;
    for (size_t i = inside->count; i-- > 0;)
        if (!object_meets(player->view, inside->items[i], &player->body.mover))
            inside->items[i] = inside->items[--inside->count];
}

void scene_begin_recall(acd_player *player, const scene_recall *recall) {
    player->play.recall_ticks = recall_ticks(recall);
    player->play.recall_from = player->body.mover.position;
    player->play.recall_to = recall->to;
}

static acd_status tick_recall(acd_player *player, acd_error *error) {
    scene_play *play = &player->play;
    if (play->recall_ticks == 0)
        return ACD_OK;
    play->recall_ticks--;
    vec3 moved = position_offset(&play->recall_from, &player->body.mover.position);
    if (play->recall_ticks > 0 || v3_length(moved) > RECALL_RANGE)
        return ACD_OK;
    if (!locate_as_server(player->view->world, &play->recall_to))
        return error_no_memory(error);
    acd_player_teleport(player, &play->recall_to);
    return ACD_OK;
}

// ---- Using

static acd_status find_nearest_usable(const acd_player *player, uint32_t *found, acd_error *error) {
    id_list near = {0};
    bool has_memory = scene_list_near(player->scene, player->body.mover.position.cell, &near);
    float nearest = INFINITY;
    for (size_t i = 0; i < near.count; i++) {
        const acd_scene_entry *entry = scene_entry(player->scene, near.items[i]);
        float gap = player_gap_to(player, near.items[i]);
        if (can_be_used(entry) && gap <= entry->traits->reach && gap < nearest) {
            nearest = gap;
            *found = near.items[i];
        }
    }
    free(near.items);
    if (!has_memory)
        return error_no_memory(error);
    return *found ? ACD_OK
                  : error_set(error, ACD_ERROR_BLOCKED, "no door or portal is within reach");
}

static acd_status refuse(const acd_player *player, uint32_t id, const char *cause,
                         acd_error *error) {
    char name[120];
    return error_set(error, ACD_ERROR_BLOCKED, "%s %s",
                     scene_describe(player->scene, id, name, sizeof name), cause);
}

static acd_status use_portal(acd_player *player, uint32_t id, acd_error *error) {
    const acd_scene_entry *portal = scene_entry(player->scene, id);
    char cause[200];
    if (!portal_works(portal))
        return refuse(player, id, "leads nowhere", error);
    if (!portal_admits(portal->traits, &player->traveller))
        return refuse(player, id,
                      portal_refusal(portal->traits, &player->traveller, cause, sizeof cause),
                      error);
    if (player_is_too_soon(player, portal))
        return refuse(player, id, "takes nobody within 3.5 s of another portal", error);
    return take_portal(player, id, error);
}

static acd_status use_door(acd_player *player, uint32_t id, acd_error *error) {
    const acd_position *from = &player->body.mover.position;
    acd_object door;
    acd_layer_get(player->layer, id, &door);
    door_answer answer = door_answer_to(&player->mechanisms, player->scene, id, &door.position,
                                        &player->traveller, from);
    char cause[200];
    if (answer == DOOR_IS_LOCKED || answer == DOOR_IS_UNUSABLE)
        return refuse(player, id, door_refusal(player->scene, id, cause, sizeof cause), error);
    if (answer == DOOR_YIELDS_TO_KEY)
        player->play.last_passed = id;
    mechanisms_use(&player->mechanisms, player->scene, id, answer == DOOR_YIELDS_TO_KEY, from);
    return update_doors(player, error);
}

acd_status scene_use(acd_player *player, uint32_t id, acd_error *error) {
    acd_status status = id ? ACD_OK : find_nearest_usable(player, &id, error);
    if (status != ACD_OK)
        return status;
    const acd_scene_entry *entry = scene_entry(player->scene, id);
    if (!entry || (entry->role == ACD_SCENE_CREATURE && !can_be_used(entry)))
        return error_set(error, ACD_ERROR_NOT_FOUND, "that is not a door or a portal of the scene");
    if (player->phase != ACD_PHASE_IN_WORLD || !(player_gap_to(player, id) <= entry->traits->reach))
        return error_set(error, ACD_ERROR_BLOCKED, "%.60s is out of reach", entry->name);
    if (entry->role == ACD_SCENE_DOOR)
        return use_door(player, id, error);
    if (!can_be_used(entry))
        return refuse(player, id, "cannot be used", error);
    if (entry->role == ACD_SCENE_PORTAL)
        return use_portal(player, id, error);
    const acd_position *here = &player->body.mover.position;
    if (entry->role == ACD_SCENE_LIFESTONE)
        return acd_traveller_add_recall(&player->traveller, NULL, "lifestone", here, error);
    mechanisms_use(&player->mechanisms, player->scene, id, false, here);
    return update_doors(player, error);
}

// ---- Time

acd_status scene_tick(acd_player *player, const acd_step_events *events, bool is_touch_known,
                      acd_error *error) {
    mechanisms *all = &player->mechanisms;
    float harm = all->harm;
    mechanisms_tick(all, player->scene, events, is_touch_known, &player->body.mover.position);
    if (all->hurt_by)
        player_emit(player, (acd_event){ACD_EVENT_HURT, all->hurt_by, .extent = all->harm - harm});
    acd_status status = touch_portals(player, events, error);
    step_out_of_portals(player);
    if (status == ACD_OK)
        status = tick_recall(player, error);
    return status == ACD_OK ? update_doors(player, error) : status;
}

// How a door or a lever is drawn: its swing is played again from when it began.
static void pose_swing(const acd_player *player, const placed_item *placed, bool is_on,
                       acd_item_state *state) {
    const motion_table *table;
    if (motion_table_get(player->view, placed->item.motion_table, &table, NULL) != ACD_OK)
        return;
    const mechanisms *all = &player->mechanisms;
    const mechanism *own = mechanism_of(all, placed->item.object.id);
    bool is_swinging = own && all->now < own->still_at;
    animator swing;
    animator_init_doing(&swing, table, is_on != is_swinging ? MOTION_ON : MOTION_OFF);
    if (is_swinging)
        animator_start(&swing, table, (played){is_on ? MOTION_ON : MOTION_OFF, 1}, 0);
    for (uint32_t tick = is_swinging ? own->changed_at : all->now; tick < all->now; tick++)
        animator_play_in_place(&swing, table, ACD_TICK);
    state->animation = swing.sequence.animation;
    state->frame = swing.sequence.frame;
}

bool acd_player_get_item(const acd_player *player, size_t index, acd_item_state *state) {
    *state = (acd_item_state){0};
    uint32_t id = (uint32_t)index + 1;
    const placed_item *placed;
    if (!acd_scene_get_entry(player->scene, index) ||
        scene_place_item(player->scene, id, &placed, NULL) != ACD_OK)
        return false;
    const acd_scene_item *item = &placed->item;
    const mechanisms *all = &player->mechanisms;
    state->animation = item->object.animation;
    state->frame = (float)item->object.frame;
    if (item->role == ACD_SCENE_DOOR) {
        acd_object door;
        state->open = acd_layer_get(player->layer, id, &door)
                          ? door.state & ACD_STATE_ETHEREAL
                          : door_lets_through(all, player->scene, id);
    }
    if (item->motion_table && item->role == ACD_SCENE_DOOR)
        pose_swing(player, placed, door_is_open(all, player->scene, id), state);
    else if (item->motion_table && item->role == ACD_SCENE_SWITCH)
        pose_swing(player, placed, mechanism_of(all, id), state);
    return true;
}

void acd_player_list_items(const acd_player *player, acd_item_fn *visit, void *user) {
    const idmap *objects = &player->layer->objects;
    for (size_t i = 0; i < objects->capacity; i++) {
        uint32_t id = objects->slots[i].id;
        acd_item_state state;
        if (!objects->slots[i].value || !scene_entry(player->scene, id) ||
            !acd_player_get_item(player, id - 1, &state))
            continue;
        acd_object object = layer_object_asked(objects->slots[i].value);
        visit(user, scene_entry(player->scene, id), &object, &state);
    }
}
