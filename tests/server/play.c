// A player in the world: each of its messages goes to the part that it concerns.
#include "server/state.h"

// Seconds.
#define LOOK_EVERY 0.25
#define LOG_OFF_TAKES 6.0
#define PORTAL_SPACE_LIMIT 300.0

static void begin_log_off(session *client) {
    enum {
        LEFT_CHANNEL = 0x51C
    };
    static const char *const channels[] = {"General", "Trade", "LFG"};
    client->logs_off_at = client->server->now + LOG_OFF_TAKES;
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        session_send(client, (message){.kind = MSG_WEENIE_ERROR_WITH_STRING,
                                       .notice = {channels[i], .code = LEFT_CHANNEL}});
}

void play_take(session *client, const message *m) {
    if (message_is_action(m->kind) && m->sequence != ++client->actions_received)
        session_fault(client, "numbered action %u as %u", client->actions_received, m->sequence);
    if (talk_take(client, m) || recalls_take(client, m))
        return;
    if (m->kind == MSG_LOGIN_COMPLETE)
        portals_arrive(client);
    else if (m->kind == MSG_USE || m->kind == MSG_USE_WITH_TARGET || m->kind == MSG_GIVE)
        uses_take(client, m);
    else if (m->kind == MSG_WIELD || m->kind == MSG_PUT_AWAY)
        character_take_item_move(client, m);
    else if (message_is_action(m->kind))
        reports_take(client, m);
    else if (m->kind == MSG_LOG_OFF && !client->logs_off_at)
        begin_log_off(client);
}

void play_update(session *client) {
    double now = client->server->now;
    reports_update(client);
    portals_update(client);
    uses_update(client);
    recalls_update(client);
    if (now >= client->next_look) {
        client->next_look = now + LOOK_EVERY;
        things_look(client);
    }
    if ((client->logs_off_at && now >= client->logs_off_at) ||
        (client->in_portal_space && now - client->portal_space_since > PORTAL_SPACE_LIMIT)) {
        client->server->totals.log_offs++;
        things_leave(client);
        session_send(client, (message){.kind = MSG_LOG_OFF});
        accounts_list(client);
    }
}
