// One datagram: a header, optional headers and fragments of messages, under a checksum.
#pragma once

#include "transport/wire.h"

enum {
    PACKET_HEADER_SIZE = 20,
    PACKET_LARGEST_SENT = 484,
    PACKET_LARGEST_RECEIVED = 1024, // ACE exceeds 484 now and then.
    FRAGMENT_HEADER_SIZE = 16,
    FRAGMENT_DATA = 448,
    SERVER_PACKET_ID = 0x000B,
    LONGEST_PASSWORD = 127,
    AUTH_PASSWORD = 2,
    USUAL_PORT = 9000,
};

enum {
    PACKET_RETRANSMISSION = 0x1,
    PACKET_KEYED = 0x2,
    PACKET_FRAGMENTS = 0x4,
    PACKET_REQUEST_RETRANSMIT = 0x1000,
    PACKET_REJECT_RETRANSMIT = 0x2000,
    PACKET_ACK = 0x4000,
    PACKET_DISCONNECT = 0x8000,
    PACKET_LOGIN_REQUEST = 0x10000,
    PACKET_CONNECT_REQUEST = 0x40000,
    PACKET_CONNECT_RESPONSE = 0x80000,
    PACKET_COMMAND = 0x400000,
    PACKET_TIME_SYNC = 0x1000000,
    PACKET_ECHO_REQUEST = 0x2000000,
    PACKET_ECHO_RESPONSE = 0x4000000,
    PACKET_FLOW = 0x8000000,
};

// ACE ignores a Command packet. Our test server sends this one back, which tells the two apart.
#define TEST_SERVER_COMMAND 0x3F6D616572646361ull // "acdream?"

typedef struct {
    uint32_t message, count, index, queue;
    const uint8_t *data;
    size_t size;
} fragment;

typedef struct {
    const char *version, *account, *password;
    uint32_t auth_type;
} login_request;

typedef struct {
    double server_time;
    uint64_t cookie;
    uint32_t client_id, server_seed, client_seed;
} connect_request;

typedef struct {
    uint32_t seq, flags, id, time, iteration;
    uint32_t key; // Mixed into the checksum when writing; recovered from it when reading.
    number_list requested, rejected;
    uint32_t ack;
    login_request login;
    connect_request connect;
    uint64_t cookie, command;
    double time_sync;
    float echo, echo_offset;
    uint32_t flow_bytes, flow_interval;
    const uint8_t *fragments; // Each with its header, where they lie.
    size_t fragments_size;
} packet;

uint32_t packet_hash(const uint8_t *bytes, size_t size);

// False if it is malformed, or has a wrong checksum and no key to excuse it. `json` may be NULL,
// and never gets the password.
bool packet_read(const uint8_t *bytes, size_t size, arena *memory, packet *p, buffer *json);
// Replaces the contents of `out`.
void packet_write(const packet *p, buffer *out);

// The next of a packet's fragments. False at the end, and for a malformed one, which fails `r`.
bool fragment_read(reader *r, fragment *f);
void fragment_write(const fragment *f, buffer *out);
