// Sockets and clocks: all that the network code needs of the operating system.
#pragma once

#include "transport/frames.h"

#define LOOPBACK 0x7F000001u

typedef struct {
    intptr_t handle;
    endpoint local;
    bool is_open;
} udp_socket;

acd_status udp_resolve(const char *host, uint32_t *address, acd_error *error);
// It never blocks. An address or port of 0 is any.
acd_status udp_open(udp_socket *s, endpoint local, acd_error *error);
void udp_close(udp_socket *s);

// A datagram that cannot be sent is lost like any other.
void udp_send(const udp_socket *s, endpoint to, const void *bytes, size_t size);
// False if nothing is waiting. A longer datagram is cut to `*size`.
bool udp_receive(const udp_socket *s, endpoint *from, void *bytes, size_t *size);
// Returns early when a datagram or a signal comes.
void udp_wait(const udp_socket *s, double seconds);

// Seconds from some moment. It never goes back.
double clock_steady(void);
// Seconds since 1970.
double clock_calendar(void);
