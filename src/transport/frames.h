// UDP over IPv4 as it lies in a capture file.
#pragma once

#include "base/buffer.h"

typedef struct {
    uint32_t address; // 127.0.0.1 is 0x7F000001.
    uint16_t port;
} endpoint;

static inline bool same_endpoint(endpoint a, endpoint b) {
    return a.address == b.address && a.port == b.port;
}

typedef struct {
    endpoint from, to;
    const uint8_t *bytes;
    size_t size; // As captured, which may be less than was sent.
} udp_datagram;

bool frame_link_is_known(uint32_t link_type);
// False if the frame holds anything else.
bool frame_read(uint32_t link_type, const uint8_t *bytes, size_t size, udp_datagram *datagram);

// A classic pcap file of Ethernet frames is the header, then a record for each datagram.
void pcap_add_header(buffer *out);
// `time` is in seconds since 1970. A LoginRequest is recorded with asterisks for its password.
void pcap_add_record(buffer *out, double time, const udp_datagram *datagram);
