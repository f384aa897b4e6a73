#include "session/connection.h"

#include "base/words.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

// Seconds.
#define PROBE_EVERY 0.1
#define PROBE_FOR 3.0
#define REQUEST_EVERY 2.0 // Any faster, and ACE would abort its own half-open connection.
#define RESPOND_EVERY 0.2
#define RESPOND_FIRST_FOR 15.0 // As long as ACE keeps an offer open, for a slow password check.
#define RESPOND_AGAIN_FOR 4.0
#define KEEP_ALIVE_EVERY 2.0
#define ASK_AGAIN_EVERY 0.6
#define RESEND_AFTER 1.0
#define ECHO_SLACK 0.05 // The echo's clock is only a float.
#define ANSWER_AFTER_RESEND 0.5
#define GIVE_UP_AFTER 20.0
#define HANDSHAKE_LIMIT 60.0 // With a server that has shown a sign of life.

enum {
    SEND_WINDOW = 250, // ACE can skip 256 keys.
    MOST_UNTAKEN_BYTES = 1 << 20,
};

typedef struct {
    uint32_t size, port_offset, attempt;
} outbox_entry;

void connection_free(connection *c) {
    channel_free(&c->channel);
    arena_free(&c->memory);
    buffer_free(&c->message);
    buffer_free(&c->outbox);
    for (volatile char *secret = c->password; *secret; secret++)
        *secret = 0;
}

// A host that takes nothing loses datagrams, as on any congested link.
static void post(connection *c, uint32_t port_offset, const void *bytes, size_t size) {
    if (c->outbox.size > MOST_UNTAKEN_BYTES)
        return;
    buffer_add(&c->outbox, &(outbox_entry){(uint32_t)size, port_offset, c->attempt},
               sizeof(outbox_entry));
    buffer_add(&c->outbox, bytes, size);
}

static void post_packet(connection *c, uint32_t port_offset, packet p) {
    if (!(p.flags & PACKET_LOGIN_REQUEST)) {
        p.id = c->greeting.client_id;
        p.time = c->channel.header_time;
        p.iteration = 1;
    }
    packet_write(&p, &c->message);
    if (!c->message.failed)
        post(c, port_offset, c->message.bytes, c->message.size);
}

bool connection_take(connection *c, acd_datagram *datagram) {
    if (c->outbox.failed || c->outbox_read == c->outbox.size) {
        c->outbox_read = c->outbox.size = 0;
        return false;
    }
    assert(c->outbox_read + sizeof(outbox_entry) <= c->outbox.size);
    outbox_entry entry;
    const uint8_t *at = (const uint8_t *)c->outbox.bytes + c->outbox_read;
    memcpy(&entry, at, sizeof entry);
    *datagram =
        (acd_datagram){at + sizeof entry, entry.size, entry.port_offset, entry.attempt, {0}};
    c->outbox_read += sizeof entry + entry.size;
    return true;
}

static bool has_channel(const connection *c) {
    return c->is_greeted && c->state != CONNECTION_CLOSED;
}

void connection_close(connection *c) {
    connection_flush(c);
    if (has_channel(c))
        post_packet(c, 0, (packet){.flags = PACKET_DISCONNECT});
    c->state = CONNECTION_CLOSED;
}

static void end(connection *c, acd_status status, const char *format, va_list arguments) {
    if (c->state == CONNECTION_CLOSED)
        return;
    vsnprintf(c->failure.message, sizeof c->failure.message, format, arguments);
    text_disarm(c->failure.message, false);
    c->failure.status = status;
    connection_close(c);
}

void connection_fail(connection *c, acd_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    end(c, status, format, arguments);
    va_end(arguments);
}

void connection_lose(connection *c, acd_status status, const char *format, ...) {
    c->may_retry |= c->state != CONNECTION_CLOSED;
    va_list arguments;
    va_start(arguments, format);
    end(c, status, format, arguments);
    va_end(arguments);
}

void connection_retry(connection *c, double delay) {
    connection_close(c);
    c->state = CONNECTION_PAUSED;
    c->resume_at = c->now + delay;
    c->attempt++;
    c->is_greeted = false;
}

void connection_send(connection *c, const message *m) {
    if (c->state != CONNECTION_OPEN)
        return;
    message numbered = *m;
    if (message_is_action(m->kind))
        numbered.sequence = ++c->actions_sent;
    c->message.size = 0;
    uint32_t queue = message_write(&numbered, &c->message);
    if (!c->message.failed)
        channel_queue(&c->channel, queue, c->message.bytes, c->message.size);
}

void connection_send_action(connection *c, uint32_t type, const void *body, size_t size) {
    c->actions_sent++;
    c->message.size = 0;
    message_write_action(c->actions_sent, type, body, size, &c->message);
    if (!c->message.failed)
        channel_queue(&c->channel, QUEUE_ACTIONS, c->message.bytes, c->message.size);
}

static void hasten_keep_alive(connection *c, double time) {
    if (time + ECHO_SLACK > c->now)
        c->next_keep_alive = fmin(c->next_keep_alive, time + ECHO_SLACK);
}

// The echo of a keep-alive comes after all that the server sent before it.
double connection_await_answers(connection *c, double seconds) {
    double time = c->now + seconds;
    c->wanted_up_to = fmax(c->wanted_up_to, time);
    c->awaited_packet = c->channel.last_sent + 1;
    hasten_keep_alive(c, time);
    return time;
}

void connection_flush(connection *c) {
    if (c->state == CONNECTION_OPEN)
        channel_flush(&c->channel);
}

static void transmit(void *user, const uint8_t *bytes, size_t size) {
    post(user, 0, bytes, size);
}

// A request that was held up by a loss reaches the server together with the keep-alive, whose echo
// then overtakes the answer. So it takes a later one.
static void take_echo(connection *c, float echo) {
    double sent = c->began + (double)echo;
    uint32_t resent = c->channel.lowest_resent;
    c->channel.lowest_resent = 0;
    c->round_trip = max_float((float)(c->now - c->began) - echo, 0);
    if (resent != 0 && resent <= c->awaited_packet) {
        c->echoes_count_from = c->now + ANSWER_AFTER_RESEND;
        c->wanted_up_to = fmax(c->wanted_up_to, c->echoes_count_from);
    }
    if (sent >= c->echoes_count_from)
        c->heard_up_to = sent;
}

static void on_packet(void *user, const packet *p) {
    connection *c = user;
    if ((p->flags & PACKET_KEYED) && c->state < CONNECTION_OPEN) {
        c->state = CONNECTION_OPEN;
        c->next_keep_alive = c->now + KEEP_ALIVE_EVERY;
    }
    if ((p->flags & PACKET_TIME_SYNC) && isfinite(p->time_sync))
        c->server_clock_offset = p->time_sync - c->now;
    if ((p->flags & PACKET_ECHO_RESPONSE) && isfinite(p->echo))
        take_echo(c, p->echo);
    if (!(p->flags & PACKET_ACK) || c->state != CONNECTION_OPEN)
        return;
    // The server asks for a packet only when two later ones have come.
    channel_resend_older(&c->channel, c->now - RESEND_AFTER);
    // An Ack may overtake the answers to what it covers, but the next one cannot.
    if (!channel_has_gap(&c->channel) && c->channel.acknowledged > c->previous_ack) {
        c->answered = c->previous_ack;
        c->previous_ack = c->channel.acknowledged;
    }
}

static void tell_listener(const connection *c, const assembled *whole) {
    reader r = reader_of(whole->bytes, whole->size);
    uint32_t opcode = read_u32(&r);
    if (opcode == OPCODE_EVENT)
        read_bytes(&r, 8); // The player, and the event's number.
    uint32_t type = opcode == OPCODE_EVENT ? read_u32(&r) : 0;
    if (!r.problem)
        c->listener(c->listener_user, opcode, type, whole->bytes + r.at, reader_left(&r));
}

static void on_assembled(void *user, const assembled *whole) {
    connection *c = user;
    message m;
    if (c->listener)
        tell_listener(c, whole);
    arena_reset(&c->memory);
    if (message_read(whole->bytes, whole->size, &c->memory, &m, NULL))
        c->dropped++;
    else if (c->state == CONNECTION_OPEN)
        c->on_message(c->user, &m);
    if (c->memory.failed)
        connection_fail(c, ACD_ERROR_MEMORY, "out of memory");
}

static void enter(connection *c, connection_state state) {
    c->state = state;
    c->next_repeat = c->last_heard = c->now;
}

static void take_greeting(connection *c, const connect_request *greeting) {
    c->greeting = *greeting;
    c->respond_until = c->is_greeted ? c->now : c->now + RESPOND_FIRST_FOR;
    c->is_greeted = true;
    c->server_clock_offset = isfinite(greeting->server_time) ? greeting->server_time - c->now : 0;
    c->actions_sent = c->answered = c->previous_ack = 0;
    channel_free(&c->channel);
    channel_init(&c->channel, &(channel_options){.id = greeting->client_id,
                                                 .send_seed = greeting->client_seed,
                                                 .receive_seed = greeting->server_seed,
                                                 .first_sent = 1,
                                                 .window = SEND_WINDOW,
                                                 .user = c,
                                                 .transmit = transmit,
                                                 .on_packet = on_packet,
                                                 .on_message = on_assembled});
    enter(c, CONNECTION_RESPONDING);
}

// A server that wants another version of the client says so with a key that it never shared.
static bool take_early_refusal(connection *c, const packet *p) {
    reader r = reader_of(p->fragments, p->fragments_size);
    fragment f;
    message m;
    if (c->is_greeted || p->seq != 0 || !fragment_read(&r, &f))
        return false;
    const char *problem = message_read(f.data, f.size, &c->memory, &m, NULL);
    if (problem || m.kind != MSG_ACCOUNT_BOOT)
        return false;
    c->on_message(c->user, &m);
    return true;
}

static bool take_handshake(connection *c, const uint8_t *bytes, size_t size) {
    packet p;
    arena_reset(&c->memory);
    if (!packet_read(bytes, size, &c->memory, &p, NULL))
        return false;
    if (c->state == CONNECTION_PROBING) {
        if (p.flags == PACKET_COMMAND && p.command == TEST_SERVER_COMMAND &&
            p.id == SERVER_PACKET_ID)
            enter(c, CONNECTION_REQUESTING);
        return true;
    }
    if (p.flags != PACKET_CONNECT_REQUEST)
        return take_early_refusal(c, &p);
    if (!c->is_greeted || p.connect.cookie != c->greeting.cookie)
        take_greeting(c, &p.connect);
    return true;
}

static void set_clock(connection *c, double now) {
    if (!c->has_clock)
        c->began = c->resume_at = c->now = now;
    c->has_clock = true;
    c->now = fmax(c->now, now);
    c->channel.now = c->now;
    c->channel.header_time = (uint32_t)fmod((c->now - c->began) * 2, 65536);
}

void connection_receive(connection *c, double now, const uint8_t *bytes, size_t size) {
    set_clock(c, now);
    if (c->state == CONNECTION_PAUSED || c->state == CONNECTION_CLOSED)
        return;
    if (c->state != CONNECTION_OPEN && take_handshake(c, bytes, size))
        return;
    if (has_channel(c) && channel_receive(&c->channel, bytes, size))
        c->last_heard = c->now;
    else
        c->dropped++;
}

// True once in each period: it moves `*next` on.
static bool take_turn(const connection *c, double *next, double period) {
    if (c->now < *next)
        return false;
    *next = c->now + period;
    return true;
}

static void probe(connection *c) {
    if (c->now - c->attempt_began > PROBE_FOR)
        connection_lose(c, ACD_ERROR_ARGUMENT,
                        "acdream's test server does not answer there, and the demo world may be "
                        "used with no other: it would pass a real server's check, but it is not "
                        "that server's world");
    else if (take_turn(c, &c->next_repeat, PROBE_EVERY))
        post_packet(c, 1, (packet){.flags = PACKET_COMMAND, .command = TEST_SERVER_COMMAND});
}

static void shake_hands(connection *c) {
    // A repeated LoginRequest makes ACE forget the connection that it has just offered. The offer
    // is kept all the same, since the silence may only be loss.
    if (c->state == CONNECTION_RESPONDING && c->now > c->respond_until &&
        c->now - c->last_heard > RESPOND_AGAIN_FOR)
        c->state = CONNECTION_REQUESTING;
    if (c->now - c->attempt_began > HANDSHAKE_LIMIT)
        connection_lose(c, ACD_ERROR_TIMEOUT,
                        "the server answers, but never completes the handshake; is the port after "
                        "this one open too?");
    else if (c->now - c->attempt_began > GIVE_UP_AFTER && c->last_heard == c->attempt_began)
        connection_lose(c, ACD_ERROR_TIMEOUT, "the server does not answer (tried for %d seconds)",
                        (int)GIVE_UP_AFTER);
    else if (c->state == CONNECTION_REQUESTING && take_turn(c, &c->next_repeat, REQUEST_EVERY))
        post_packet(c, 0,
                    (packet){.flags = PACKET_LOGIN_REQUEST,
                             .login = {"1802", c->account, c->password, AUTH_PASSWORD}});
    else if (c->state == CONNECTION_RESPONDING && take_turn(c, &c->next_repeat, RESPOND_EVERY))
        post_packet(
            c, 1,
            (packet){.seq = 1, .flags = PACKET_CONNECT_RESPONSE, .cookie = c->greeting.cookie});
}

// The Ack is sequenced, because ACE can take a bare one for the lost packet whose number it has.
static void keep_alive(connection *c) {
    if (c->now - c->last_heard > GIVE_UP_AFTER)
        connection_lose(c, ACD_ERROR_TIMEOUT, "the server has been silent for %d seconds",
                        (int)GIVE_UP_AFTER);
    else if (take_turn(c, &c->next_keep_alive, KEEP_ALIVE_EVERY))
        channel_send(&c->channel, (packet){.flags = PACKET_KEYED | PACKET_ACK | PACKET_ECHO_REQUEST,
                                           .ack = c->channel.next - 1,
                                           .echo = (float)(c->now - c->began)});
    hasten_keep_alive(c, c->wanted_up_to);
}

void connection_update(connection *c, double now) {
    set_clock(c, now);
    connection_flush(c); // Or an Ack would overtake what was said before it.
    if (c->state == CONNECTION_PAUSED && c->now >= c->resume_at) {
        c->attempt_began = c->now;
        enter(c, c->test_server_only ? CONNECTION_PROBING : CONNECTION_REQUESTING);
    }
    if (c->state == CONNECTION_PROBING)
        probe(c);
    else if (c->state == CONNECTION_REQUESTING || c->state == CONNECTION_RESPONDING)
        shake_hands(c);
    else if (c->state == CONNECTION_OPEN)
        keep_alive(c);

    // A new gap is asked about at once, and then at intervals.
    if (!has_channel(c) || !channel_has_gap(&c->channel))
        c->next_request = c->now;
    else if (take_turn(c, &c->next_request, ASK_AGAIN_EVERY))
        channel_request_missing(&c->channel);

    if (c->outbox.failed || c->message.failed || c->memory.failed || c->channel.out_of_memory)
        connection_fail(c, ACD_ERROR_MEMORY, "out of memory");
    else if (has_channel(c) && c->channel.failure)
        connection_lose(c, ACD_ERROR_IO, "the connection broke: %s", c->channel.failure);
}
