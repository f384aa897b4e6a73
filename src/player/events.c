// The queue of a player's events, and the events that a step gives.
#include "player/player.h"

#include <assert.h>

void player_emit(acd_player *player, acd_event event) {
    assert(player->event_count <= MOST_EVENTS);
    event.position = player->body.mover.position;
    event.message = event.message ? event.message : "";
    player->events[(player->first_event + player->event_count) % MOST_EVENTS] = event;
    if (player->event_count < MOST_EVENTS) {
        player->event_count++;
    } else {
        player->first_event = (player->first_event + 1) % MOST_EVENTS;
        player->events_lost = true;
    }
    if (player->server.event)
        player->server.event(player->server.user, &event);
}

bool acd_player_poll(acd_player *player, acd_event *event) {
    if (player->event_count == 0)
        return false;
    if (player->events_lost) // Not before, since a program that never polls misses nothing.
        assets_report_limit(&player->view->world->assets, LIMIT_EVENTS,
                            "over %d of a player's events waited to be polled, and the oldest "
                            "were dropped",
                            MOST_EVENTS);
    *event = player->events[player->first_event];
    player->first_event = (player->first_event + 1) % MOST_EVENTS;
    player->event_count--;
    return true;
}

static bool has_touched(const acd_step_events *step, uint32_t id) {
    for (uint32_t i = 0; i < step->touched_count; i++)
        if (step->touched[i] == id)
            return true;
    return false;
}

void player_emit_step(acd_player *player, const acd_input *input, const acd_step_events *step) {
    if (step->flags & ACD_STEP_JUMPED)
        player_emit(player, (acd_event){ACD_EVENT_JUMPED, .extent = input->jump,
                                        .velocity = step->launch_velocity});
    if (step->flags & ACD_STEP_JUMP_REFUSED)
        player_emit(player, (acd_event){.kind = ACD_EVENT_JUMP_REFUSED});
    if (step->flags & ACD_STEP_LEFT_GROUND)
        player_emit(player, (acd_event){.kind = ACD_EVENT_LEFT_GROUND});
    if (step->flags & ACD_STEP_CHANGED_CELL)
        player_emit(player, (acd_event){ACD_EVENT_CHANGED_CELL, .id = step->from_cell,
                                        .flags = step->flags});
    if (step->flags & ACD_STEP_LANDED)
        player_emit(player, (acd_event){ACD_EVENT_LANDED, .speed = step->impact_speed});
    for (uint32_t i = 0; i < step->touched_count; i++)
        if (!has_touched(&player->last_step, step->touched[i]))
            player_emit(player, (acd_event){ACD_EVENT_TOUCHED, .id = step->touched[i]});
    if (step->touched_count == ACD_TOUCHED_CAPACITY)
        assets_report_limit(&player->view->world->assets, LIMIT_TOUCHED,
                            "the player touches %d objects or more at once in cell 0x%08X; further "
                            "ones still block it, but give no event and do not teleport",
                            ACD_TOUCHED_CAPACITY, player->body.mover.position.cell);
}
