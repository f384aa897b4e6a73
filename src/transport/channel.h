// Reliable, ordered messages over datagrams, once the handshake has given the keys. Both ends work
// alike; when to acknowledge, ask and resend is left to the owner.
#pragma once

#include "base/array.h"
#include "transport/assembler.h"
#include "transport/isaac.h"

enum {
    CHANNEL_FIRST_SEQ = 2,
    CHANNEL_FURTHEST_AHEAD = 4096,
    CHANNEL_MOST_EARLY_BYTES = 512 << 10, // Beyond this, early packets must be sent again.
    CHANNEL_MOST_QUEUED_BYTES = 1 << 20,
};

typedef struct {
    uint32_t id; // For the header of each packet.
    uint32_t send_seed, receive_seed;
    uint32_t first_sent, first_received; // Message numbers.
    uint32_t window;                     // The most packets that may await an Ack.
    void *user;
    void (*transmit)(void *user, const uint8_t *bytes, size_t size);
    void (*on_packet)(void *user, const packet *p); // Each once; the sequenced ones in order.
    assembled_fn *on_message;
} channel_options;

typedef struct {
    uint32_t seq;
    double time;
    uint8_t *bytes;
    size_t size;
} sent_packet;

typedef struct {
    channel_options options;
    double now; // The owner keeps these two up to date.
    uint32_t header_time;
    const char *failure; // Why messages can no longer get through, or NULL.
    bool out_of_memory;  // If that is why.
    arena scratch;
    buffer datagram;

    isaac send_keys;
    uint32_t last_sent, acknowledged, next_message;
    uint32_t lowest_resent; // Since the owner last made this 0.
    buffer queued;          // Fragments that are in no packet yet.
    ARRAY(sent_packet) unacknowledged;

    isaac receive_keys;
    ARRAY(uint32_t) unused_keys;
    uint32_t next, highest;
    idmap early;
    size_t early_bytes;
    assembler messages;
} channel;

void channel_init(channel *c, const channel_options *options);
void channel_free(channel *c);

// False if the datagram was dropped: malformed, not the other end's, or a repeat.
bool channel_receive(channel *c, const uint8_t *bytes, size_t size);
static inline bool channel_has_gap(const channel *c) {
    return c->highest >= c->next;
}
void channel_request_missing(channel *c);

void channel_queue(channel *c, uint32_t queue, const void *message, size_t size);
// Sends what is queued, as far as the window allows.
void channel_flush(channel *c);
// Sends optional headers. A keyed packet takes a number and a key, and is kept for resending; with
// the window full it is not sent, and the answer is false.
bool channel_send(channel *c, packet p);
// Resends the oldest unacknowledged packets that were first sent before `time`.
void channel_resend_older(channel *c, double time);
