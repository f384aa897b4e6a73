// The two ports, and the bad network that can be put in front of them.
#include "server/state.h"

uint32_t server_random(server *s) {
    s->random = s->random * 6364136223846793005ull + 1442695040888963407ull;
    return (uint32_t)(s->random >> 32);
}

static float chance(server *s) {
    return (float)(server_random(s) >> 8) / (1 << 24);
}

static acd_status open_pair(server *s, acd_error *error) {
    udp_close(&s->sockets[0]);
    acd_status status = udp_open(&s->sockets[0], (endpoint){LOOPBACK, s->options.port}, error);
    uint16_t next = (uint16_t)(s->sockets[0].local.port + 1);
    return status ? status : udp_open(&s->sockets[1], (endpoint){LOOPBACK, next}, error);
}

acd_status network_open(server *s, acd_error *error) {
    acd_status status = open_pair(s, error);
    for (int tries = 0; status && s->options.port == 0 && tries < 100; tries++)
        status = open_pair(s, error);
    for (int i = 0; i < 2 && !status && s->options.second_address; i++)
        status = udp_open(&s->sockets[2 + i],
                          (endpoint){s->options.second_address, s->sockets[i].local.port}, error);
    return status ? error_prefix(error, status, "ports %d and %d", s->options.port,
                                 s->options.port + 1)
                  : ACD_OK;
}

static void deliver(server *s, const held_datagram *d) {
    if (d->inbound)
        server_receive(s, d->port_offset, d->peer, d->bytes, d->size);
    else
        udp_send(&s->sockets[d->port_offset], d->peer, d->bytes, d->size);
}

static void carry(server *s, held_datagram *d) {
    const network_faults *faults = &s->options.network;
    int copies = chance(s) < faults->loss ? 0 : chance(s) < faults->duplicates ? 2 : 1;
    for (; copies > 0; copies--) {
        d->due = s->now + (double)(faults->delay + faults->jitter * chance(s));
        if (d->due == s->now)
            deliver(s, d);
        else
            (void)ARRAY_PUSH(s->held, *d);
    }
}

void network_send(server *s, int port_offset, endpoint to, const void *bytes, size_t size) {
    held_datagram d = {.port_offset = port_offset, .peer = to, .size = size};
    memcpy(d.bytes, bytes, size);
    carry(s, &d);
}

void network_exchange(server *s) {
    for (int i = 0; i < (s->options.second_address ? 4 : 2); i++) {
        held_datagram d = {.inbound = true, .port_offset = i % 2, .size = sizeof d.bytes};
        for (; udp_receive(&s->sockets[i], &d.peer, d.bytes, &d.size); d.size = sizeof d.bytes)
            carry(s, &d);
    }
    for (size_t i = 0; i < s->held.count;) {
        if (s->held.items[i].due > s->now) {
            i++;
            continue;
        }
        held_datagram due = s->held.items[i];
        memmove(&s->held.items[i], &s->held.items[i + 1], (--s->held.count - i) * sizeof due);
        deliver(s, &due);
    }
}

uint16_t server_port(const server *s) {
    return s->sockets[0].local.port;
}

void server_wait(const server *s, double seconds) {
    udp_wait(&s->sockets[0], seconds);
}
