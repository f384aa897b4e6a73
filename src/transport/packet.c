#include "transport/packet.h"

#include "format/json_out.h"

enum {
    CHECKSUM_AT = 8,
    SIZE_AT = 16,
    KNOWN_FLAGS = PACKET_RETRANSMISSION | PACKET_KEYED | PACKET_FRAGMENTS |
                  PACKET_REQUEST_RETRANSMIT | PACKET_REJECT_RETRANSMIT | PACKET_ACK |
                  PACKET_DISCONNECT | PACKET_LOGIN_REQUEST | PACKET_CONNECT_REQUEST |
                  PACKET_CONNECT_RESPONSE | PACKET_COMMAND | PACKET_TIME_SYNC |
                  PACKET_ECHO_REQUEST | PACKET_ECHO_RESPONSE | PACKET_FLOW,
};

#define CHECKSUM_PLACEHOLDER 0xBADD70DDu

uint32_t packet_hash(const uint8_t *bytes, size_t size) {
    uint32_t sum = (uint32_t)size << 16;
    size_t whole = size - size % 4;
    for (size_t at = 0; at < whole; at += 4)
        sum += load_u32(bytes + at);
    for (size_t i = 0; i < size % 4; i++)
        sum += (uint32_t)bytes[whole + i] << (24 - 8 * i);
    return sum;
}

static uint32_t header_hash(const uint8_t *header) {
    return packet_hash(header, PACKET_HEADER_SIZE) - load_u32(header + CHECKSUM_AT) +
           CHECKSUM_PLACEHOLDER;
}

// False if the fragments are malformed.
static bool body_hash(const uint8_t *bytes, size_t fragments_at, size_t size, uint32_t *sum) {
    *sum = packet_hash(bytes + PACKET_HEADER_SIZE, fragments_at - PACKET_HEADER_SIZE);
    reader r = reader_of(bytes + fragments_at, size - fragments_at);
    for (fragment f; fragment_read(&r, &f);)
        *sum += packet_hash(f.data - FRAGMENT_HEADER_SIZE, FRAGMENT_HEADER_SIZE) +
                packet_hash(f.data, f.size);
    return !r.problem;
}

static void patch(buffer *out, size_t at, size_t size, size_t value) {
    for (size_t i = 0; i < size && !out->failed; i++)
        out->bytes[at + i] = (char)(value >> 8 * i);
}

static void code_password(wire *w, const char **password) {
    uint32_t length = w->out ? (uint32_t)strlen(*password) : 0;
    wire_hidden(w, 4, length + 1);
    length = wire_hidden(w, 1, length);
    if (w->out) {
        buffer_add(w->out, *password, length);
        return;
    }
    const uint8_t *bytes = read_bytes(&w->in, length);
    *password = bytes ? arena_text(w->memory, (const char *)bytes, length) : NULL;
    if (!*password)
        reader_fail(&w->in, "the password is cut short");
}

static void code_login(wire *w, login_request *login) {
    wire_object(w, "login_request");
    wire_text(w, "version", &login->version);
    wire_hidden(w, 4, 0);
    size_t counted_from = w->out ? w->out->size : 0;
    wire_u32(w, "auth_type", &login->auth_type);
    wire_hidden(w, 4, 0);
    wire_hidden(w, 4, 0); // Any time stamp will do.
    wire_text(w, "account", &login->account);
    wire_end_object(w);
    wire_hidden(w, 4, 0); // An empty text: the account to act as.
    if (login->auth_type == AUTH_PASSWORD)
        code_password(w, &login->password);
    if (w->out)
        patch(w->out, counted_from - 4, 4, w->out->size - counted_from);
    else
        read_bytes(&w->in, reader_left(&w->in));
}

static void code_connect(wire *w, connect_request *connect) {
    wire_object(w, "connect_request");
    wire_f64(w, "server_time", &connect->server_time);
    wire_id64(w, "cookie", &connect->cookie);
    wire_u32(w, "client_id", &connect->client_id);
    wire_id(w, "server_seed", &connect->server_seed);
    wire_id(w, "client_seed", &connect->client_seed);
    wire_hidden(w, 4, 0);
    wire_end_object(w);
}

static void code_clocks(wire *w, packet *p) {
    if (p->flags & PACKET_TIME_SYNC)
        wire_f64(w, "time_sync", &p->time_sync);
    if (p->flags & PACKET_ECHO_REQUEST)
        wire_f32(w, "echo_request", &p->echo);
    if (p->flags & PACKET_ECHO_RESPONSE) {
        wire_array(w, "echo_response");
        wire_f32(w, NULL, &p->echo);
        wire_f32(w, NULL, &p->echo_offset);
        wire_end_array(w);
    }
    if (p->flags & PACKET_FLOW) {
        wire_array(w, "flow");
        wire_u32(w, NULL, &p->flow_bytes);
        wire_u16(w, NULL, &p->flow_interval);
        wire_end_array(w);
    }
}

static void code_headers(wire *w, packet *p, uint32_t *checksum, uint32_t *size) {
    wire_u32(w, "seq", &p->seq);
    wire_id(w, "flags", &p->flags);
    wire_id(w, "checksum", checksum);
    wire_u16(w, "id", &p->id);
    wire_u16(w, "header_time", &p->time);
    wire_u16(w, "size", size);
    wire_u16(w, "iteration", &p->iteration);
    if (p->flags & PACKET_REQUEST_RETRANSMIT)
        wire_numbers(w, "request_retransmit", &p->requested);
    if (p->flags & PACKET_REJECT_RETRANSMIT)
        wire_numbers(w, "reject_retransmit", &p->rejected);
    if (p->flags & PACKET_ACK)
        wire_u32(w, "ack", &p->ack);
    if (p->flags & PACKET_LOGIN_REQUEST)
        code_login(w, &p->login);
    if (p->flags & PACKET_CONNECT_REQUEST)
        code_connect(w, &p->connect);
    if (p->flags & PACKET_CONNECT_RESPONSE)
        wire_id64(w, "connect_response", &p->cookie);
    if (p->flags & PACKET_COMMAND)
        wire_id64(w, "command", &p->command);
    code_clocks(w, p);
}

static void show_fragments(const packet *p, buffer *json) {
    json_begin_array(json, "fragments");
    reader r = reader_of(p->fragments, p->fragments_size);
    for (fragment f; fragment_read(&r, &f);) {
        json_begin_object(json, NULL);
        json_put_integer(json, "msg_seq", f.message);
        json_put_integer(json, "index", f.index);
        json_put_integer(json, "count", f.count);
        json_put_integer(json, "queue", f.queue);
        json_put_integer(json, "bytes", (int64_t)f.size);
        json_end_object(json);
    }
    json_end_array(json);
}

bool packet_read(const uint8_t *bytes, size_t size, arena *memory, packet *p, buffer *json) {
    *p = (packet){0};
    if (size < PACKET_HEADER_SIZE || size > PACKET_LARGEST_RECEIVED)
        return false;
    wire w = {.in = reader_of(bytes, size), .memory = memory, .json = json};
    uint32_t checksum = 0, body_size = 0, body;
    code_headers(&w, p, &checksum, &body_size);
    p->fragments = bytes + w.in.at;
    p->fragments_size = reader_left(&w.in);
    if (w.in.problem || body_size != size - PACKET_HEADER_SIZE || (p->flags & ~KNOWN_FLAGS) ||
        (p->fragments_size > 0 && !(p->flags & PACKET_FRAGMENTS)) ||
        !body_hash(bytes, w.in.at, size, &body))
        return false;
    // The checksum is the header's hash plus the body's under the key, which gives the key back.
    p->key = (checksum - header_hash(bytes)) ^ body;
    if (json) {
        json_put_id(json, "key", p->key);
        show_fragments(p, json);
    }
    return (p->flags & PACKET_KEYED) || p->key == 0;
}

void packet_write(const packet *p, buffer *out) {
    packet fields = *p;
    uint32_t checksum = 0, size = 0, body;
    out->size = 0;
    code_headers(&(wire){.out = out}, &fields, &checksum, &size);
    size_t fragments_at = out->size;
    if (p->fragments_size > 0)
        buffer_add(out, p->fragments, p->fragments_size);
    if (out->failed)
        return;
    const uint8_t *bytes = (const uint8_t *)out->bytes;
    // The size first, since the checksum covers it.
    patch(out, SIZE_AT, 2, out->size - PACKET_HEADER_SIZE);
    body_hash(bytes, fragments_at, out->size, &body);
    patch(out, CHECKSUM_AT, 4, (uint32_t)(header_hash(bytes) + (body ^ p->key)));
}

bool fragment_read(reader *r, fragment *f) {
    if (reader_left(r) == 0)
        return false;
    f->message = read_u32(r);
    read_u32(r);
    f->count = read_u16(r);
    f->size = (size_t)read_u16(r) - FRAGMENT_HEADER_SIZE;
    f->index = read_u16(r);
    f->queue = read_u16(r);
    if (f->size > FRAGMENT_DATA || f->index >= f->count)
        reader_fail(r, "a fragment's header is impossible");
    f->data = read_bytes(r, f->size);
    return !r->problem;
}

void fragment_write(const fragment *f, buffer *out) {
    wire w = {.out = out};
    wire_hidden(&w, 4, f->message);
    wire_hidden(&w, 4, 0x80000000);
    wire_hidden(&w, 2, f->count);
    wire_hidden(&w, 2, (uint32_t)(FRAGMENT_HEADER_SIZE + f->size));
    wire_hidden(&w, 2, f->index);
    wire_hidden(&w, 2, f->queue);
    buffer_add(out, f->data, f->size);
}
