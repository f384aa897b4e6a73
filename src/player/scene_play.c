// A scene in play: what a server would do with its portals and doors.
#include "player/objects.h"

#include <assert.h>

enum {
    OPEN_TICKS = 30 * 30 // Then a door closes by itself, as on a server.
};

// It was loaded when the scene was read, so NULL means that the item has none.
static const motion_table *table_of(const acd_player *player, const acd_scene_item *item) {
    const motion_table *table = NULL;
    if (item->motion_table)
        motion_table_get(player->view, item->motion_table, &table, NULL);
    return table;
}

static void swing(const acd_player *player, busy_item *door, door_stage stage) {
    const motion_table *table = table_of(player, player_scene_item(player, door->id));
    door->stage = stage;
    door->open_ticks = 0;
    if (table)
        animator_start(&door->swing, table,
                       (played){stage == DOOR_OPEN ? MOTION_ON : MOTION_OFF, 1}, 0);
}

static acd_status use_door(acd_player *player, const acd_scene_item *item, acd_error *error) {
    uint32_t id = item->object.id;
    busy_item *door = player_busy_item(player, id);
    if (door) {
        swing(player, door, door->stage == DOOR_OPEN ? DOOR_CLOSING : DOOR_OPEN);
        return ACD_OK;
    }
    // A door lets the player through from the start of its swing.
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

static const acd_scene_item *nearest_usable(const acd_player *player) {
    const acd_scene_item *nearest = player_scene_item(player, 1);
    for (uint32_t id = 2; nearest && player_scene_item(player, id); id++)
        if (gap_to(player, player_scene_item(player, id)) < gap_to(player, nearest))
            nearest = player_scene_item(player, id);
    return nearest;
}

acd_status scene_use(acd_player *player, uint32_t id, acd_error *error) {
    const acd_scene_item *item = id ? player_scene_item(player, id) : nearest_usable(player);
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
    const motion_table *table = table_of(player, player_scene_item(player, door->id));
    if (table)
        animator_play_in_place(&door->swing, table, ACD_TICK);
    if (door->stage == DOOR_OPEN)
        door->open_ticks++;
    if (door->open_ticks >= OPEN_TICKS)
        swing(player, door, DOOR_CLOSING);
    return door->stage == DOOR_CLOSING && door->swing.sequence.count <= 1 &&
           object_is_clear(player->view, door->id, &player->body.mover);
}

acd_status scene_tick(acd_player *player, const acd_step_events *events, acd_error *error) {
    for (uint32_t i = 0; i < events->touched_count; i++) {
        const acd_scene_item *item = player_scene_item(player, events->touched[i]);
        if (item && item->role == ACD_SCENE_PORTAL && !player_busy_item(player, item->object.id) &&
            player->phase == ACD_PHASE_IN_WORLD)
            acd_player_teleport(player, &item->destination);
    }
    // Backwards, since the last item takes the place of one that is over.
    for (size_t i = player->busy.count; i-- > 0;) {
        busy_item *busy = &player->busy.items[i];
        const acd_scene_item *item = player_scene_item(player, busy->id);
        assert(item && item->role != ACD_SCENE_CREATURE);
        bool door = item->role == ACD_SCENE_DOOR;
        bool is_over = door ? tick_door(player, busy)
                            : !object_meets(player->view, busy->id, &player->body.mover);
        if (!is_over)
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
    const busy_item *door = player_busy_item(player, item->object.id);
    busy_item closed = {0};
    if (!door && table_of(player, item))
        animator_init_doing(&closed.swing, table_of(player, item), MOTION_OFF);
    const clip_sequence *playing = &(door ? door : &closed)->swing.sequence;
    *state =
        (acd_item_state){door != NULL, .animation = playing->animation, .frame = playing->frame};
    return true;
}
