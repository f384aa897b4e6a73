// The client's end of the transport: the handshake, and the timers that keep a channel alive.
#pragma once

#include "protocol/message.h"
#include "transport/channel.h"

enum {
    LONGEST_ACCOUNT = 50
};

typedef enum {
    CONNECTION_PAUSED,     // Until `resume_at`.
    CONNECTION_PROBING,    // Asking whether this is our test server.
    CONNECTION_REQUESTING, // Sending LoginRequest.
    CONNECTION_RESPONDING, // Sending ConnectResponse.
    CONNECTION_OPEN,
    CONNECTION_CLOSED,
} connection_state;

// Set the first five fields of a zeroed one. It then stays where it is.
typedef struct {
    char account[LONGEST_ACCOUNT + 1], password[LONGEST_PASSWORD + 1];
    bool test_server_only;
    void *user;
    void (*on_message)(void *user, const message *m); // `m` lasts for the call.

    acd_message_fn *listener; // May be set at any time.
    void *listener_user;

    connection_state state;
    acd_error failure;
    bool may_retry;   // The failure is one that may pass.
    uint32_t attempt; // Each one wants a socket of its own.
    bool has_clock, is_greeted;
    double now, began, resume_at, attempt_began, last_heard, respond_until;
    double next_repeat, next_keep_alive, next_request;
    connect_request greeting;
    channel channel;
    uint32_t actions_sent;
    // The server has had time to answer every packet up to this one, and we have the answers.
    uint32_t answered, previous_ack;
    double server_clock_offset;
    float round_trip;
    double heard_up_to;      // All that the server sent before this moment has been delivered.
    double wanted_up_to;     // It is asking to have heard up to this.
    uint32_t awaited_packet; // That carries the latest request.
    double echoes_count_from;
    uint64_t dropped;
    arena memory;
    buffer message, outbox;
    size_t outbox_read;
} connection;

void connection_free(connection *c);

void connection_receive(connection *c, double now, const uint8_t *bytes, size_t size);
// Runs the timers.
void connection_update(connection *c, double now);
void connection_send(connection *c, const message *m);
// A game action whose body is given as it is.
void connection_send_action(connection *c, uint32_t type, const void *body, size_t size);
// Sends what is queued.
void connection_flush(connection *c);
// The bytes last until the next call of any of these.
bool connection_take(connection *c, acd_datagram *datagram);

// For a server that may answer by silence. Returns the time to give connection_has_heard, which is
// true once all has come that the server sent within `seconds` of getting what has been sent so
// far.
double connection_await_answers(connection *c, double seconds);

static inline bool connection_has_heard(const connection *c, double time) {
    return c->heard_up_to >= time;
}

void connection_close(connection *c);
// Closes it with a reason, unless it is closed already.
void connection_fail(connection *c, acd_status status, const char *format, ...) PRINTF_LIKE(3);
// The same, for a reason that may pass.
void connection_lose(connection *c, acd_status status, const char *format, ...) PRINTF_LIKE(3);
// Leaves, and begins a new handshake after `delay` seconds.
void connection_retry(connection *c, double delay);
