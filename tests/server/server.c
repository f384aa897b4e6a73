// Connections, with ACE's habits: bare acks, no resending unasked, and no word of goodbye.
#include "server/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// Seconds.
#define ACK_EVERY 2.0
#define SYNC_EVERY 20.0
#define ASK_EVERY 1.0
#define LINGER 2.0
#define HANDSHAKE_LIMIT 15.0
#define SILENCE_LIMIT 60.0

void server_log(server *s, const char *level, const char *format, ...) {
    char line[1024];
    int used = snprintf(line, sizeof line, "%-5s: ", level);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + used, sizeof line - (size_t)used, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        *c = (unsigned char)*c < ' ' ? ' ' : *c;
    if (s->options.log)
        s->options.log(s->options.user, line);
}

acd_status server_create(const server_options *options, server **made, acd_error *error) {
    server *s = *made = calloc(1, sizeof *s);
    if (!s)
        return error_no_memory(error);
    s->options = *options;
    s->options.most_clients = options->most_clients ? options->most_clients : 128;
    s->plain_traveller = traveller_new();
    if (!options->traveller)
        s->options.traveller = &s->plain_traveller;
    s->random = options->network.seed;
    acd_status status = acd_view_create(options->world, &s->view, error);
    if (status || (status = network_open(s, error))) {
        server_free(s);
        *made = NULL;
    }
    return status;
}

static void drop_session(session *client, const char *reason) {
    server *s = client->server;
    uint32_t id = 0;
    while (s->sessions[id] != client)
        id++;
    if (reason)
        server_log(
            s, "INFO", "Session %u\\127.0.0.1:%u dropped. Account: %s, Player: %s, Reason: %s", id,
            client->address.port, client->connected ? s->accounts.items[client->account].name : "",
            client->player ? client->player->name : "", reason);
    things_leave(client);
    s->sessions[id] = NULL;
    channel_free(&client->channel);
    free(client->stamps_sent.items);
    free(client);
}

void server_free(server *s) {
    if (!s)
        return;
    for (int id = 0; id < MOST_SESSIONS; id++)
        if (s->sessions[id])
            drop_session(s->sessions[id], NULL);
    for (size_t i = 0; i < COUNT_OF(s->sockets); i++)
        udp_close(&s->sockets[i]);
    idmap_free(&s->loaded);
    acd_view_free(s->view);
    arena_free(&s->memory);
    buffer_free(&s->scratch);
    free(s->held.items);
    free(s->accounts.items);
    free(s);
}

server_totals server_get_totals(const server *s) {
    return s->totals;
}

void session_send(session *client, message m) {
    buffer *bytes = &client->server->scratch;
    if (message_is_event(m.kind)) {
        m.player = client->player ? client->player->guid : 0;
        m.sequence = ++client->events_sent;
    }
    bytes->size = 0;
    uint32_t queue = message_write(&m, bytes);
    if (!client->closes_at && !bytes->failed)
        channel_queue(&client->channel, queue, bytes->bytes, bytes->size);
}

void session_say_as(session *client, uint32_t chat_type, const char *text) {
    session_send(client,
                 (message){.kind = MSG_SERVER_MESSAGE, .notice = {text, .chat_type = chat_type}});
}

void session_say(session *client, const char *text) {
    session_say_as(client, 0, text);
}

void session_send_code(session *client, message_kind kind, uint32_t code) {
    session_send(client, (message){.kind = kind, .notice.code = code});
}

void session_dismiss(session *client, message last) {
    session_send(client, last);
    if (!client->closes_at)
        client->closes_at = client->server->now + LINGER;
}

void session_fault(session *client, const char *format, ...) {
    char text[512] = " because it ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + strlen(text), sizeof text - strlen(text), format, arguments);
    va_end(arguments);
    client->server->totals.faults++;
    server_log(client->server, "ERROR", "STRICT: the client on port %u fails%s",
               client->address.port, text);
    if (!client->server->options.lax)
        session_dismiss(client, (message){.kind = MSG_ACCOUNT_BOOT, .notice.text = text});
}

static void send_unsequenced(server *s, int port_offset, endpoint to, packet p) {
    p.id = SERVER_PACKET_ID;
    p.iteration = 1;
    packet_write(&p, &s->scratch);
    network_send(s, port_offset, to, s->scratch.bytes, s->scratch.size);
}

static void transmit(void *user, const uint8_t *bytes, size_t size) {
    session *client = user;
    network_send(client->server, client->connected, client->address, bytes, size);
}

static void reject_forgotten(session *client, const number_list *requested) {
    uint32_t numbers[PACKET_LARGEST_RECEIVED / 4];
    packet p = {.flags = PACKET_REJECT_RETRANSMIT, .rejected.items = numbers};
    for (uint32_t i = 0; i < requested->count; i++)
        if (requested->items[i] <= client->channel.acknowledged)
            numbers[p.rejected.count++] = requested->items[i];
    if (p.rejected.count > 0)
        channel_send(&client->channel, p);
}

static void on_packet(void *user, const packet *p) {
    session *client = user;
    reject_forgotten(client, &p->requested);
    if (!(p->flags & PACKET_REQUEST_RETRANSMIT))
        client->last_heard = client->server->now;
    if ((p->flags & PACKET_ACK) && (p->flags & PACKET_KEYED))
        client->client_has = p->ack;
    if (p->flags & PACKET_ECHO_REQUEST) {
        judge_clock(client, p->echo);
        channel_send(&client->channel,
                     (packet){.flags = PACKET_KEYED | PACKET_ECHO_RESPONSE,
                              .echo = p->echo,
                              .echo_offset = (float)client->server->now - p->echo});
    }
}

static void on_message(void *user, const assembled *whole) {
    session *client = user;
    server *s = client->server;
    message m;
    arena_reset(&s->memory);
    const char *problem = message_read(whole->bytes, whole->size, &s->memory, &m, NULL);
    const char *sort = message_is_action(m.kind) ? "GameAction" : "GameMessage";
    if (client->closes_at)
        return;
    if (message_is_action(m.kind) && !message_name(m.kind))
        client->actions_received++;
    if (problem)
        server_log(s, "ERROR", "Received %s packet that threw an exception: %s", sort, problem);
    else if (!message_name(m.kind))
        server_log(s, "WARN", "Received unhandled %s: 0x%04X",
                   message_is_action(m.kind) ? "GameActionType" : "fragment opcode",
                   m.kind & 0xFFFF);
    else if (client->player)
        play_take(client, &m);
    else
        accounts_take(client, &m);
    if (problem)
        session_fault(client, "sent a malformed message");
}

static session *session_at(server *s, endpoint address) {
    for (int id = 0; id < MOST_SESSIONS; id++)
        if (s->sessions[id] && same_endpoint(s->sessions[id]->address, address))
            return s->sessions[id];
    return NULL;
}

static void open_session(server *s, endpoint from, const login_request *request) {
    uint32_t id = 0;
    while (id < MOST_SESSIONS && s->sessions[id])
        id++;
    session *client = id < MOST_SESSIONS ? calloc(1, sizeof *client) : NULL;
    if (!client)
        return;
    s->sessions[id] = client;
    client->server = s;
    client->address = from;
    client->last_heard = s->now;
    client->cookie = (uint64_t)server_random(s) << 32;
    client->cookie |= server_random(s);
    connect_request greeting = {s->now, client->cookie, id, server_random(s), 0};
    greeting.client_seed = server_random(s);
    channel_init(&client->channel, &(channel_options){.id = SERVER_PACKET_ID,
                                                      .send_seed = greeting.server_seed,
                                                      .receive_seed = greeting.client_seed,
                                                      .first_received = 1,
                                                      .window = CHANNEL_FURTHEST_AHEAD,
                                                      .user = client,
                                                      .transmit = transmit,
                                                      .on_packet = on_packet,
                                                      .on_message = on_message});
    send_unsequenced(s, 0, from, (packet){.flags = PACKET_CONNECT_REQUEST, .connect = greeting});
    accounts_check(client, request);
}

static void take_at_second_port(server *s, endpoint from, session *client, const packet *p) {
    if (p->flags == PACKET_COMMAND) {
        if (p->command == TEST_SERVER_COMMAND && !s->options.disguised)
            send_unsequenced(s, 1, from, *p);
    } else if (p->flags != PACKET_CONNECT_RESPONSE) {
        server_log(s, "ERROR",
                   "Packet from 127.0.0.1:%u rejected. Packet sent to listener 1 and is not a "
                   "ConnectResponse or CICMDCommand",
                   from.port);
    } else if (client && !client->connected && !client->closes_at && p->cookie == client->cookie &&
               s->now >= client->last_heard + (double)s->options.password_seconds) {
        client->connected = true;
        client->next_ack = s->now + ACK_EVERY;
        accounts_greet(client);
    }
}

void server_receive(server *s, int port_offset, endpoint from, const uint8_t *bytes, size_t size) {
    packet p;
    arena_reset(&s->memory);
    if (!packet_read(bytes, size, &s->memory, &p, NULL))
        return;
    session *client = session_at(s, from);
    if (port_offset == 1) {
        take_at_second_port(s, from, client, &p);
    } else if (p.flags == PACKET_LOGIN_REQUEST && !client) {
        open_session(s, from, &p.login);
    } else if (p.flags == PACKET_LOGIN_REQUEST && !client->connected) {
        server_log(s, "WARN", "Bad handshake from 127.0.0.1:%u, aborting session.", from.port);
        drop_session(client, NULL);
    } else if (client && p.flags == PACKET_DISCONNECT) {
        s->totals.disconnects++;
        drop_session(client, "PacketHeader Disconnect");
    } else if (client && client == s->sessions[p.id % MOST_SESSIONS] &&
               channel_receive(&client->channel, bytes, size) &&
               p.seq >= client->channel.next + 2 && s->now >= client->next_request) {
        client->next_request = s->now + ASK_EVERY;
        channel_request_missing(&client->channel);
    }
}

static void update_session(session *client) {
    double now = client->server->now;
    channel *c = &client->channel;
    c->header_time = (uint32_t)now & 0xFFFF;
    if (client->connected && now >= client->next_sync) {
        client->next_sync = now + SYNC_EVERY;
        channel_send(c, (packet){.flags = PACKET_KEYED | PACKET_TIME_SYNC, .time_sync = now});
    }
    channel_flush(c);
    judge_note_stamps(client);
    if (client->connected && now >= client->next_ack) {
        client->next_ack = now + ACK_EVERY;
        channel_send(c, (packet){.flags = PACKET_ACK, .ack = c->next - 1});
    }
    if (client->closes_at && now >= client->closes_at)
        drop_session(client, "Session terminated");
    else if (c->failure ||
             now - client->last_heard > (client->connected ? SILENCE_LIMIT : HANDSHAKE_LIMIT))
        drop_session(client, "Network Timeout");
}

void server_update(server *s, double now) {
    s->now = now;
    network_exchange(s);
    uses_run_mechanisms(s);
    for (int id = 0; id < MOST_SESSIONS; id++)
        if (s->sessions[id] && s->sessions[id]->player)
            play_update(s->sessions[id]);
    for (int id = 0; id < MOST_SESSIONS; id++)
        if (s->sessions[id])
            update_session(s->sessions[id]);
}
