#include "pilot/leg_attempt.h"

#include "player/objects.h"

enum {
    DOOR_PATIENCE_TICKS = 5 * 30
};

// On a server, using a door may steer the player up to it, so the keys are left alone meanwhile.
static leg_state open_door(leg_attempt *attempt, acd_player *player, uint32_t id) {
    bool shut = player_finds_door_shut(player, id);
    attempt->progress.ticks++;
    if (attempt->progress.ticks == 1) {
        acd_player_stop(player);
        acd_status status = shut ? acd_player_use(player, id, NULL) : ACD_OK;
        return status == ACD_OK ? LEG_GOING : LEG_STUCK;
    }
    if (!shut)
        return LEG_DONE;
    bool may_open = attempt->progress.ticks < DOOR_PATIENCE_TICKS || player_awaits_server(player);
    return may_open ? LEG_GOING : LEG_STUCK;
}

// A use or a recall. One that should end in a teleport is stuck if it ends without.
static leg_state ask_and_wait(leg_attempt *attempt, acd_player *player, const acd_route *route,
                              const acd_leg *leg) {
    bool is_recall = leg->kind == ACD_LEG_RECALL;
    attempt->progress.ticks++;
    if (attempt->progress.ticks == 1) {
        acd_player_stop(player);
        acd_status status =
            is_recall ? acd_player_recall(player, acd_route_recall_name(route, leg), NULL)
                      : acd_player_use(player, player_layer_id(player, leg->object), NULL);
        return status == ACD_OK ? LEG_GOING : LEG_STUCK;
    }
    if (player_awaits_server(player))
        return LEG_GOING;
    bool teleports =
        is_recall || scene_entry(player_scene(player), leg->object)->role == ACD_SCENE_PORTAL;
    return teleports ? LEG_STUCK : LEG_DONE;
}

// As in the proof.
static leg_state press_keys(leg_attempt *attempt, acd_player *player, const acd_leg *leg) {
    acd_input input;
    leg_state state = leg_steer(player->view, leg, &attempt->progress, &player->body, &input);
    if (state == LEG_GOING)
        leg_press(player, &input);
    return state;
}

// Offline a portal takes the player as it is touched. A server takes its time, and may refuse.
static leg_state enter_portal(leg_attempt *attempt, acd_player *player, const acd_leg *leg) {
    attempt->at_portal |= player_awaits_server(player) && player_touches_portal(player);
    if (!attempt->at_portal)
        return press_keys(attempt, player, leg);
    if (!player_awaits_server(player))
        return LEG_STUCK;
    leg_press(player, &(acd_input){.run = true});
    return LEG_GOING;
}

leg_state leg_attempt_steer(leg_attempt *attempt, acd_player *player, const acd_route *route,
                            const acd_leg *leg) {
    switch (leg->kind) {
    case ACD_LEG_DOOR:
        return open_door(attempt, player, player_layer_id(player, leg->object));
    case ACD_LEG_PORTAL:
        return enter_portal(attempt, player, leg);
    case ACD_LEG_USE:
    case ACD_LEG_RECALL:
        return ask_and_wait(attempt, player, route, leg);
    case ACD_LEG_WAIT:
    case ACD_LEG_RUN:
    case ACD_LEG_JUMP:
    case ACD_LEG_REST:
        break;
    }
    return press_keys(attempt, player, leg);
}

const char *leg_trouble(acd_leg_kind kind) {
    switch (kind) {
    case ACD_LEG_DOOR:
        return "a door does not open";
    case ACD_LEG_PORTAL:
        return "a portal does not take the player";
    case ACD_LEG_USE:
        return "a lever or a portal does not work";
    case ACD_LEG_RECALL:
        return "a recall does not work";
    case ACD_LEG_WAIT:
    case ACD_LEG_RUN:
    case ACD_LEG_JUMP:
    case ACD_LEG_REST:
        break;
    }
    return "something is in the way";
}
