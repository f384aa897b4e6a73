#include <acdream/socket.h>

#include "os/file.h"
#include "transport/packet.h"
#include "transport/udp.h"

#include <acdream/text.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_AT_ONCE = 4096, // So that a flood cannot keep the caller from its frame.
};

typedef struct {
    file_draft draft;
    buffer path, bytes;
    bool has_played;
    double calendar_offset;
    int problem; // The first errno.
} packet_recorder;

struct acd_socket {
    udp_socket udp;
    endpoint server;
    buffer label;
    uint32_t attempt;
    uint32_t speaker; // The address that the server answers from, or 0 until that is known.
    packet_recorder recording;
};

double acd_clock(void) {
    return clock_steady();
}

// Written as it goes, so that a crash leaves a capture that can be read.
static void flush_recording(packet_recorder *r) {
    FILE *stream = r->draft.stream;
    if (r->bytes.size > 0 && !r->problem &&
        (fwrite(r->bytes.bytes, r->bytes.size, 1, stream) != 1 || fflush(stream) != 0))
        r->problem = errno;
    if (r->bytes.failed && !r->problem)
        r->problem = ENOMEM;
    r->bytes.size = 0;
}

static acd_status begin_recording(packet_recorder *r, const char *path, acd_error *error) {
    buffer_text(&r->path, path);
    if (r->path.failed)
        return error_no_memory(error);
    acd_status status = acd_output_format(path, ACD_FORMAT_CAPTURE, NULL, error);
    if (status == ACD_OK)
        status = draft_open(&r->draft, path, DRAFT_RECORDING, error);
    if (status == ACD_OK)
        pcap_add_header(&r->bytes);
    return status;
}

// A login that failed is worth a file, but not an evening's play.
static bool is_worth_keeping(const packet_recorder *r) {
    file_id older;
    return r->has_played || !file_identify(r->path.bytes, &older);
}

static acd_status end_recording(packet_recorder *r, acd_error *error) {
    flush_recording(r);
    if (r->draft.stream && !r->problem && is_worth_keeping(r))
        r->problem = draft_keep(&r->draft);
    else
        draft_discard(&r->draft);
    acd_status status = r->problem ? file_cannot_write(r->path.bytes, r->problem, error) : ACD_OK;
    buffer_free(&r->path);
    buffer_free(&r->bytes);
    return status;
}

static void record(packet_recorder *r, double now, udp_datagram datagram) {
    if (!r->draft.stream)
        return;
    if (r->calendar_offset == 0)
        r->calendar_offset = clock_calendar() - now;
    pcap_add_record(&r->bytes, now + r->calendar_offset, &datagram);
}

// The old one is closed last, so that the new one gets another port.
static acd_status renew(acd_socket *s, acd_error *error) {
    udp_socket old = s->udp;
    bool on_loopback = s->server.address >> 24 == LOOPBACK >> 24;
    acd_status status = udp_open(&s->udp, (endpoint){on_loopback ? LOOPBACK : 0, 0}, error);
    udp_close(&old);
    s->speaker = 0;
    return status;
}

// Launchers write "name:9000". More colons than one are left for the resolver to refuse.
static acd_status split_host(const char *host, uint32_t *port, buffer *name, acd_error *error) {
    const char *colon = strchr(host, ':');
    bool has_port = colon && !strchr(colon + 1, ':');
    buffer_format(name, "%.*s", (int)(has_port ? (size_t)(colon - host) : strlen(host)), host);
    if (name->failed)
        return error_no_memory(error);
    if (!has_port)
        return ACD_OK;
    char *end;
    long written = strtol(colon + 1, &end, 10);
    if (colon == host || *end || written < 1 || written >= UINT16_MAX)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "%.100s: a host is a name, or a name, a colon and a port from 1 to 65534",
                         host);
    if (*port != 0 && *port != (uint32_t)written)
        return error_set(error, ACD_ERROR_ARGUMENT, "%.100s: the port is also given as %u", host,
                         *port);
    *port = (uint32_t)written;
    return ACD_OK;
}

static acd_status find_server(acd_socket *s, const char *host, uint32_t port, acd_error *error) {
    buffer name = {0};
    acd_status status = split_host(host, &port, &name, error);
    if (status == ACD_OK) {
        s->server.port = port ? (uint16_t)port : USUAL_PORT;
        buffer_format(&s->label, "%s:%u", name.bytes, s->server.port);
        status = s->label.failed ? error_no_memory(error)
                                 : udp_resolve(name.bytes, &s->server.address, error);
    }
    buffer_free(&name);
    return status;
}

acd_status acd_socket_open(const acd_socket_options *options, acd_socket **opened,
                           acd_error *error) {
    acd_socket_options asked = options ? *options : (acd_socket_options){0};
    const char *host = asked.host ? asked.host : "127.0.0.1";
    *opened = NULL;
    if (asked.port >= UINT16_MAX)
        return error_set(error, ACD_ERROR_ARGUMENT, "a server's port is from 1 to 65534, not %u",
                         asked.port);
    acd_socket *s = calloc(1, sizeof *s);
    if (!s)
        return error_no_memory(error);
    acd_status status = find_server(s, host, asked.port, error);
    if (status == ACD_OK)
        status = renew(s, error);
    if (status == ACD_OK && asked.record)
        status = begin_recording(&s->recording, asked.record, error);
    if (status == ACD_OK)
        *opened = s;
    else
        acd_socket_close(s, NULL);
    return status;
}

acd_status acd_socket_close(acd_socket *socket, acd_error *error) {
    if (!socket)
        return ACD_OK;
    acd_status status = end_recording(&socket->recording, error);
    udp_close(&socket->udp);
    buffer_free(&socket->label);
    free(socket);
    return status;
}

static bool is_connected(const acd_live *live) {
    acd_live_state state;
    acd_live_get_state(live, &state);
    return state.stage > ACD_LIVE_CONNECTING;
}

static void receive_waiting(acd_socket *s, acd_live *live, double now) {
    uint8_t bytes[PACKET_LARGEST_RECEIVED + 1]; // One more, to tell what is too long.
    for (int i = 0; i < MOST_AT_ONCE; i++) {
        udp_datagram d = {.to = s->udp.local, .bytes = bytes, .size = sizeof bytes};
        if (!udp_receive(&s->udp, &d.from, bytes, &d.size))
            return;
        // A server speaks from its port and the next, but perhaps from another of its addresses.
        // That one is known by the keys of the handshake.
        bool is_as_asked = d.from.address == s->server.address;
        bool is_foreign = !is_as_asked && s->speaker != 0 && d.from.address != s->speaker;
        if (is_foreign || (uint16_t)(d.from.port - s->server.port) > 1)
            continue;
        uint32_t from = d.from.address;
        d.from.address = s->server.address; // So that a recording shows one connection.
        record(&s->recording, now, d);
        acd_live_receive(live, now, bytes, d.size);
        if (s->speaker == 0 && (is_as_asked || is_connected(live)))
            s->speaker = from;
    }
}

static acd_status send_waiting(acd_socket *s, acd_live *live, double now, acd_error *error) {
    for (acd_datagram d; acd_live_take(live, &d);) {
        if (d.attempt != s->attempt && renew(s, error) != ACD_OK)
            return ACD_ERROR_IO;
        s->attempt = d.attempt;
        endpoint to = {s->server.address, (uint16_t)(s->server.port + d.port_offset)};
        udp_send(&s->udp, to, d.bytes, d.size);
        record(&s->recording, now, (udp_datagram){s->udp.local, to, d.bytes, d.size});
    }
    return ACD_OK;
}

acd_status acd_socket_exchange(acd_socket *socket, acd_live *live, double now, acd_error *error) {
    receive_waiting(socket, live, now);
    acd_status status = acd_live_update(live, now, error);
    acd_status sent = send_waiting(socket, live, now, status == ACD_OK ? error : NULL);
    flush_recording(&socket->recording);
    acd_live_state state;
    acd_live_get_state(live, &state);
    socket->recording.has_played |= state.stage == ACD_LIVE_PLAYING;
    status = status == ACD_OK ? sent : status;
    return status == ACD_OK ? ACD_OK : error_prefix(error, status, "%s", socket->label.bytes);
}

intptr_t acd_socket_descriptor(const acd_socket *socket) {
    return socket->udp.handle;
}

void acd_socket_wait(acd_socket *socket, double seconds) {
    udp_wait(&socket->udp, seconds);
}
