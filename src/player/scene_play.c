// A scene in play: what a server would do with its portals and doors.
#include "player/objects.h"

enum {
    OPEN_TICKS = 30 * 30 // Then a door closes by itself, as on a server.
};

static const acd_scene_item *item_of(const acd_player *player, uint32_t id) {
    const acd_scene_item *item = acd_scene_get(player->scene, (size_t)id - 1);
    return item && item->role != ACD_SCENE_HOUSE ? item : NULL;
}

acd_scene_role player_role_of(const acd_player *player, uint32_t id) {
    if (player->server.role)
        return player->server.role(player->server.user, id);
    return item_of(player, id) ? item_of(player, id)->role : ACD_SCENE_CREATURE;
}

static busy_item *busy_of(const acd_player *player, uint32_t id) {
    for (size_t i = 0; i < player->busy.count; i++)
        if (player->busy.items[i].id == id)
            return &player->busy.items[i];
    return NULL;
}

// It was loaded when the scene was read, so NULL means that the item has none.
static const motion_table *table_of(const acd_player *player, const acd_scene_item *item) {
    const motion_table *table = NULL;
    if (item->motion_table)
        motion_table_get(player->view, item->motion_table, &table, NULL);
    return table;
}

acd_status scene_close_houses(acd_player *player, acd_error *error) {
    acd_status status = ACD_OK;
    const acd_scene_item *item;
    for (size_t i = 0; status == ACD_OK && (item = acd_scene_get(player->scene, i)); i++)
        if (item->role == ACD_SCENE_HOUSE)
            status = acd_player_set_house(player, item->object.id, ACD_HOUSE_CLOSED, error);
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
    const acd_scene_item *item;
    for (uint32_t id = 1; status == ACD_OK && (item = item_of(player, id)); id++) {
        if (scene_item_is_near(item, position->cell) && !idmap_get(&player->layer->objects, id))
            status = acd_player_put_object(player, &item->object, error);
    }
    return status;
}

acd_status scene_after_arrival(acd_player *player, acd_error *error) {
    const acd_scene_item *item;
    for (uint32_t id = 1; (item = item_of(player, id)) && item->role == ACD_SCENE_PORTAL; id++)
        if (!busy_of(player, id) && object_meets(player->view, id, &player->body.mover) &&
            !ARRAY_PUSH(player->busy, (busy_item){.id = id}))
            return error_no_memory(error);
    return ACD_OK;
}

static void swing(const acd_player *player, busy_item *door, door_stage stage) {
    const motion_table *table = table_of(player, item_of(player, door->id));
    door->stage = stage;
    door->open_ticks = 0;
    if (table)
        animator_start(&door->swing, table,
                       (played){stage == DOOR_OPEN ? MOTION_ON : MOTION_OFF, 1}, 0);
}

static acd_status use_door(acd_player *player, const acd_scene_item *item, acd_error *error) {
    uint32_t id = item->object.id;
    busy_item *door = busy_of(player, id);
    if (door) {
        swing(player, door, door->stage == DOOR_OPEN ? DOOR_CLOSING : DOOR_OPEN);
        return ACD_OK;
    }
    acd_object open = item->object;
    open.state |= ACD_STATE_ETHEREAL;
    acd_status status = ARRAY_RESERVE(player->busy, player->busy.count + 1)
                            ? acd_player_put_object(player, &open, error)
                            : error_no_memory(error);
    if (status != ACD_OK)
        return status;
    door = &player->busy.items[player->busy.count++];
    *door = (busy_item){.id = id};
    if (table_of(player, item))
        animator_init_doing(&door->swing, table_of(player, item), MOTION_OFF);
    swing(player, door, DOOR_OPEN);
    player_emit(player, (acd_event){ACD_EVENT_DOOR_OPENED, .id = id});
    return ACD_OK;
}

static float gap_to(const acd_player *player, const acd_scene_item *item) {
    return item->role == ACD_SCENE_CREATURE ? INFINITY : player_gap_to(player, item->object.id);
}

acd_status acd_player_use(acd_player *player, uint32_t id, acd_error *error) {
    if (player->server.use)
        return player->server.use(player->server.user, id, error);
    const acd_scene_item *item = item_of(player, id), *other;
    for (uint32_t i = 1; id == 0 && (other = item_of(player, i)); i++)
        if (!item || gap_to(player, other) < gap_to(player, item))
            item = other;
    if (id != 0 && (!item || item->role == ACD_SCENE_CREATURE))
        return error_set(error, ACD_ERROR_NOT_FOUND, "that is not a door or a portal of the scene");
    if (!item || player->phase != ACD_PHASE_IN_WORLD || !(gap_to(player, item) <= USE_REACH))
        return id ? error_set(error, ACD_ERROR_BLOCKED, "%.60s is out of reach", item->name)
                  : error_set(error, ACD_ERROR_BLOCKED, "no door or portal is within reach");
    if (item->role == ACD_SCENE_DOOR)
        return use_door(player, item, error);
    acd_player_teleport(player, &item->destination);
    return ACD_OK;
}

// Returns whether the door may now be solid.
static bool tick_door(const acd_player *player, busy_item *door) {
    const motion_table *table = table_of(player, item_of(player, door->id));
    if (table)
        animator_play_in_place(&door->swing, table, ACD_TICK);
    if (door->stage == DOOR_OPEN && ++door->open_ticks >= OPEN_TICKS)
        swing(player, door, DOOR_CLOSING);
    return door->stage == DOOR_CLOSING && door->swing.sequence.count <= 1 &&
           object_is_clear(player->view, door->id, &player->body.mover);
}

acd_status scene_tick(acd_player *player, const acd_step_events *events, acd_error *error) {
    for (uint32_t i = 0; i < events->touched_count; i++) {
        const acd_scene_item *item = item_of(player, events->touched[i]);
        if (item && item->role == ACD_SCENE_PORTAL && !busy_of(player, item->object.id) &&
            player->phase == ACD_PHASE_IN_WORLD)
            acd_player_teleport(player, &item->destination);
    }
    for (size_t i = player->busy.count; i-- > 0;) {
        busy_item *busy = &player->busy.items[i];
        const acd_scene_item *item = item_of(player, busy->id);
        bool door = item->role == ACD_SCENE_DOOR;
        if (door ? !tick_door(player, busy)
                 : object_meets(player->view, busy->id, &player->body.mover))
            continue;
        acd_status status = door ? acd_player_put_object(player, &item->object, error) : ACD_OK;
        if (status != ACD_OK)
            return status;
        *busy = player->busy.items[--player->busy.count];
        if (door)
            player_emit(player, (acd_event){ACD_EVENT_DOOR_CLOSED, .id = item->object.id});
    }
    return ACD_OK;
}

bool acd_player_get_item(const acd_player *player, size_t index, acd_item_state *state) {
    const acd_scene_item *item = acd_scene_get(player->scene, index);
    *state = (acd_item_state){0};
    if (!item)
        return false;
    if (item->role != ACD_SCENE_DOOR) {
        state->animation = item->object.animation;
        state->frame = (float)item->object.frame;
        return true;
    }
    const busy_item *door = busy_of(player, item->object.id);
    busy_item closed = {0};
    if (!door && table_of(player, item))
        animator_init_doing(&closed.swing, table_of(player, item), MOTION_OFF);
    const clip_sequence *playing = &(door ? door : &closed)->swing.sequence;
    *state =
        (acd_item_state){door != NULL, .animation = playing->animation, .frame = playing->frame};
    return true;
}
