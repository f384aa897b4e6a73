// Portals, and the trip through portal space.
#include "server/state.h"
#include "session/results.h"

// Seconds.
#define PORTALS_REFUSE_FOR 3.5
#define LATE_BY 3.0
#define OBJECTS_AFTER 1.0
#define LOADED_OBJECTS_AFTER 2.15

static void send_destination(session *client) {
    server *s = client->server;
    thing *player = client->player;
    message first = thing_position(player);
    things_broadcast(s, player, first);
    if (s->teleport_style == TELEPORT_TWICE)
        session_send(client, first);
    if (!(player->state & ACD_STATE_HIDDEN))
        thing_set_state(s, player, STATE_IN_PORTAL_SPACE);
    things_broadcast(s, player, thing_position(player));
    client->destination_at = 0;
}

void play_teleport(session *client, acd_position to) {
    server *s = client->server;
    teleport_style style = s->teleport_style;
    s->totals.teleports++;
    client->in_portal_space = true;
    client->arrivals_owed++;
    client->portal_space_since = s->now;
    client->next_look = s->now + (things_load(s, to.cell) ? OBJECTS_AFTER : LOADED_OBJECTS_AFTER);
    client->report.kind = 0;
    client->was_told_too_soon = false;
    client->approached = NULL;
    client->lands_at = 0;
    client->launched_from.cell = 0;
    to.origin.z += 0.005f;
    client->player->is.position = to;
    message announcement = thing_message(client->player, MSG_PLAYER_TELEPORT, COUNTER_TELEPORT);
    if (style != TELEPORT_SWAPPED && style != TELEPORT_UNANNOUNCED)
        session_send(client, announcement);
    if (style == TELEPORT_LATE)
        client->destination_at = s->now + LATE_BY;
    else if (style != TELEPORT_NOWHERE)
        send_destination(client);
    if (style == TELEPORT_SWAPPED || style == TELEPORT_TWICE)
        session_send(client, announcement);
}

void portals_arrive(session *client) {
    server *s = client->server;
    if (client->arrivals_owed == 0) {
        session_fault(client, "sent a LoginComplete too many");
        return;
    }
    client->arrivals_owed--;
    s->totals.arrivals++;
    if (s->teleport_style == TELEPORT_UNRELEASED)
        return;
    if (client->player->counters[COUNTER_TELEPORT] > 0)
        client->portals_refuse_until = s->now + PORTALS_REFUSE_FOR;
    client->in_portal_space = false;
    thing_set_state(s, client->player, STATE_IN_WORLD);
}

// 0 if it admits the player.
static uint32_t refusal_of(const acd_traits *portal, const acd_traveller *traveller) {
    enum {
        QUEST_NOT_DONE = 0x474,
        ADMITS_NOBODY = 0x4AA,
        LEVEL_TOO_LOW = 0x4AB,
        LEVEL_TOO_HIGH = 0x4AC,
    };
    if (portal_admits(portal, traveller))
        return 0;
    if (traveller->level < portal->least_level)
        return LEVEL_TOO_LOW;
    if (portal->most_level && traveller->level > portal->most_level)
        return LEVEL_TOO_HIGH;
    return *portal->flag ? QUEST_NOT_DONE : ADMITS_NOBODY;
}

void portals_enter(session *client, const thing *gate) {
    server *s = client->server;
    uint32_t refusal = gate->entry ? refusal_of(gate->entry->traits, s->options.traveller) : 0;
    if (s->now < client->portals_refuse_until) {
        if (!client->was_told_too_soon)
            session_send_code(client, MSG_WEENIE_ERROR, RESULT_TELEPORTED_TOO_RECENTLY);
        client->was_told_too_soon = true;
    } else if (refusal) {
        session_send_code(client, MSG_WEENIE_ERROR, refusal);
    } else if (gate->is.destination.cell) {
        play_teleport(client, gate->is.destination);
        session_send_code(client, MSG_WEENIE_ERROR, RESULT_TELEPORTED);
    }
}

void portals_update(session *client) {
    if (client->destination_at && client->server->now >= client->destination_at)
        send_destination(client);
}
