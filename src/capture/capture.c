// Follows both sides of each connection in a capture, without being able to ask for anything.
#include <acdream/capture.h>

#include "base/array.h"
#include "base/words.h"
#include "capture/moves.h"
#include "format/json_out.h"
#include "protocol/message.h"
#include "transport/channel.h"
#include "transport/frames.h"

#include <stdlib.h>

enum {
    USUAL_PORTS = 100,
    // By then ACE has thrown the packet away, so a gap will never be filled.
    LONGEST_WAIT = 120,
    MOST_WAITING_BYTES = 64 << 20, // For the unfinished messages of all connections together.
};

typedef struct {
    bool has_seed, has_begun;
    isaac stream;
    ARRAY(uint32_t) keys;
    assembler messages;
    double last_in_order;
    double last_on_time; // Of a packet that was neither sent again nor had to wait.
} one_way;

typedef struct followed {
    const struct followed *older; // With the same hash.
    size_t index;
    endpoint client;
    uint32_t server_address;
    uint64_t cookie;
    one_way ways[2]; // The second is the client's.
    judged_player player;
} followed;

struct acd_capture {
    acd_capture_options options;
    acd_capture_totals totals;
    move_judge judge;
    ARRAY(followed *) connections;
    idmap newest; // Of the connections with each hash of their ends.
    size_t waiting_bytes;
    arena memory;
    buffer line;
    bool out_of_memory;
    double first_time;
    uint64_t keys_made;
    // The datagram in hand.
    double time;
    size_t connection;
    bool from_client;
    float held_up; // The longest that its messages may have waited.
};

acd_status acd_capture_create(const acd_capture_options *options, acd_capture **capture,
                              acd_error *error) {
    *capture = NULL;
    if (!options || !options->line)
        return error_set(error, ACD_ERROR_ARGUMENT, "a capture needs a function for its lines");
    if (!frame_link_is_known(options->link_type))
        return error_set(error, ACD_ERROR_FORMAT,
                         "link type %u is not Ethernet, loopback, Linux cooked or raw IP",
                         options->link_type);
    *capture = calloc(1, sizeof **capture);
    if (!*capture)
        return error_no_memory(error);
    (*capture)->options = *options;
    return ACD_OK;
}

void acd_capture_free(acd_capture *capture) {
    if (!capture)
        return;
    for (size_t i = 0; i < capture->connections.count; i++) {
        followed *connection = capture->connections.items[i];
        for (int way = 0; way < 2; way++) {
            free(connection->ways[way].keys.items);
            assembler_free(&connection->ways[way].messages);
        }
        judged_player_free(&connection->player);
        free(connection);
    }
    free(capture->connections.items);
    idmap_free(&capture->newest);
    arena_free(&capture->memory);
    buffer_free(&capture->line);
    free(capture);
}

acd_status acd_capture_check_moves(acd_capture *capture, acd_view *view,
                                   const acd_body_options *body,
                                   const acd_move_check_options *options,
                                   acd_refused_move_fn *refused, void *user, acd_error *error) {
    move_judge judge = {view, .options = options ? *options : (acd_move_check_options){0}, refused,
                        user};
    judge.options.jumps_are_reported = true;
    acd_move_checker *trial = NULL; // Only to have the options checked now.
    acd_status status = acd_move_checker_create(&judge.options, &trial, error);
    acd_move_checker_free(trial);
    if (status == ACD_OK)
        status = acd_body_init(view, &judge.body, body, error);
    if (status == ACD_OK)
        capture->judge = judge;
    return status;
}

static void begin_line(acd_capture *c) {
    char time[48];
    c->line.size = 0;
    json_begin_object(&c->line, NULL);
    json_put_integer(&c->line, "packet", (int64_t)c->totals.packets);
    json_put_key(&c->line, "time");
    buffer_text(&c->line, format_fixed(c->time - c->first_time, 6, time, sizeof time));
    json_put_integer(&c->line, "connection", (int64_t)c->connection + 1);
    json_put_string(&c->line, "direction", c->from_client ? "c2s" : "s2c");
}

static void end_line(acd_capture *c) {
    json_end_object(&c->line);
    if (!c->line.failed)
        c->options.line(c->options.user, c->line.bytes);
}

static void show_message(void *user, const assembled *whole) {
    acd_capture *c = user;
    message m;
    begin_line(c);
    json_put_integer(&c->line, "msg_seq", whole->number);
    json_put_integer(&c->line, "queue", whole->queue);
    c->totals.messages++;
    const char *problem = message_read(whole->bytes, whole->size, &c->memory, &m, &c->line);
    if (problem)
        c->totals.malformed_messages++;
    if (!c->options.packets)
        end_line(c);
    if (!c->judge.view || problem)
        return;
    const acd_refused_move where = {c->totals.packets, (uint32_t)c->connection + 1,
                                    .report = {c->time - c->first_time, .held_up = c->held_up}};
    c->out_of_memory |= !judge_message(&c->judge, &c->connections.items[c->connection]->player, &m,
                                       where, &c->totals);
}

static void show_packet(acd_capture *c, const udp_datagram *d, int64_t key_index) {
    packet p;
    begin_line(c);
    json_put_integer(&c->line, "server_port", c->from_client ? d->to.port : d->from.port);
    packet_read(d->bytes, d->size, &c->memory, &p, &c->line);
    if (key_index < 0)
        json_put_null(&c->line, "key_index");
    else
        json_put_integer(&c->line, "key_index", key_index);
    end_line(c);
}

static uint32_t hash_of_ends(endpoint client, uint32_t server_address) {
    return ((client.address * 0x9E3779B1u + server_address) * 0x9E3779B1u + client.port) | 1u << 31;
}

static const followed *newest_between(const acd_capture *c, endpoint client, uint32_t server) {
    const followed *known = idmap_get(&c->newest, hash_of_ends(client, server));
    while (known && !(same_endpoint(known->client, client) && known->server_address == server))
        known = known->older;
    return known;
}

static bool find_connection(acd_capture *c, const udp_datagram *d) {
    const followed *sent = newest_between(c, d->from, d->to.address);
    const followed *received = newest_between(c, d->to, d->from.address);
    if (!sent && !received)
        return false;
    c->from_client = sent && (!received || sent->index >= received->index);
    c->connection = (c->from_client ? sent : received)->index;
    return true;
}

static bool is_usual_port(uint16_t port) {
    return port >= USUAL_PORT && port < USUAL_PORT + USUAL_PORTS;
}

// For the first packet of a connection, which in a capture begun late is not its handshake.
static bool seems_from_client(const udp_datagram *d, const packet *p) {
    if (p->flags & (PACKET_LOGIN_REQUEST | PACKET_CONNECT_RESPONSE | PACKET_COMMAND))
        return true;
    if (p->flags & PACKET_CONNECT_REQUEST)
        return false;
    if (is_usual_port(d->to.port) != is_usual_port(d->from.port))
        return is_usual_port(d->to.port);
    return p->id != SERVER_PACKET_ID;
}

static bool add_connection(acd_capture *c, const udp_datagram *d, const packet *p) {
    followed *added = calloc(1, sizeof *added);
    if (!added || !ARRAY_PUSH(c->connections, added)) {
        free(added);
        return false;
    }
    added->index = c->connections.count - 1;
    c->connection = added->index;
    c->from_client = seems_from_client(d, p);
    added->client = c->from_client ? d->from : d->to;
    added->server_address = c->from_client ? d->to.address : d->from.address;
    uint32_t hash = hash_of_ends(added->client, added->server_address);
    added->older = idmap_get(&c->newest, hash);
    return idmap_put(&c->newest, hash, added);
}

static void take_seeds(followed *connection, const connect_request *request) {
    connection->cookie = request->cookie;
    for (uint32_t from_client = 0; from_client < 2; from_client++) {
        one_way *way = &connection->ways[from_client];
        isaac_seed(&way->stream, from_client ? request->client_seed : request->server_seed);
        way->keys.count = 0;
        way->has_seed = way->has_begun = true;
        way->messages.next = from_client;
    }
}

// A client may use its port again, which a new cookie shows.
static bool starts_afresh(const followed *connection, const packet *p) {
    const one_way *server = &connection->ways[0];
    return (p->flags & PACKET_CONNECT_REQUEST) && p->connect.cookie != connection->cookie &&
           (server->messages.next > 0 || server->messages.waiting.count > 0);
}

// The place of the packet's key in the stream, or -1. Every number before it took at most one.
static int64_t find_key(acd_capture *c, one_way *way, const packet *p) {
    enum {
        LONGEST_GAP = 1 << 16,
        // So that a small file cannot claim gaps whose keys would fill the memory.
        SPARE_KEYS = 1 << 22,
        KEYS_PER_PACKET = 16,
    };
    if (p->seq < CHANNEL_FIRST_SEQ || p->seq > way->keys.count + LONGEST_GAP)
        return -1;
    int64_t last = p->seq - CHANNEL_FIRST_SEQ;
    uint64_t wanted = last < (int64_t)way->keys.count ? 0 : (uint64_t)last + 1 - way->keys.count;
    if (c->keys_made + wanted > SPARE_KEYS + KEYS_PER_PACKET * c->totals.packets)
        return -1;
    c->keys_made += wanted;
    while ((int64_t)way->keys.count <= last && !c->out_of_memory)
        c->out_of_memory = !ARRAY_PUSH(way->keys, isaac_next(&way->stream));
    for (int64_t i = last; !c->out_of_memory && i >= 0 && last - i <= CHANNEL_FURTHEST_AHEAD; i--)
        if (way->keys.items[i] == p->key)
            return i;
    return -1;
}

static void skip_gap(acd_capture *c, one_way *way) {
    c->totals.lost_messages += assembler_skip(&way->messages, show_message, c);
}

static void take_fragments(acd_capture *c, one_way *way, const packet *p) {
    if (way->messages.waiting.count == 0)
        way->last_in_order = c->time;
    bool is_late = way->messages.waiting.count > 0 || p->flags & PACKET_RETRANSMISSION;
    c->held_up = is_late ? (float)fmin(fmax(c->time - way->last_on_time, 0), LONGEST_WAIT) : 0;
    size_t others_waiting = c->waiting_bytes - way->messages.bytes;
    reader r = reader_of(p->fragments, p->fragments_size);
    for (fragment f; fragment_read(&r, &f);) {
        // A capture that began late starts from the first message that it has.
        if (!way->has_begun)
            way->messages.next = f.message;
        way->has_begun = true;
        while (!assembler_add(&way->messages, &f, show_message, c) &&
               way->messages.waiting.count > 0)
            skip_gap(c, way);
    }
    // Nothing can be asked for again, so a gap is given up when it is too old or too costly.
    if (c->time - way->last_in_order > LONGEST_WAIT) {
        skip_gap(c, way);
        way->last_in_order = c->time;
    }
    while (others_waiting + way->messages.bytes > MOST_WAITING_BYTES)
        skip_gap(c, way);
    if (!is_late && p->fragments_size > 0 && way->messages.waiting.count == 0)
        way->last_on_time = c->time;
    c->waiting_bytes = others_waiting + way->messages.bytes;
    c->out_of_memory |= way->messages.out_of_memory;
}

static void take_packet(acd_capture *c, const udp_datagram *d, const packet *p) {
    followed *connection = c->connections.items[c->connection];
    one_way *way = &connection->ways[c->from_client];
    if ((p->flags & PACKET_CONNECT_REQUEST) &&
        (!way->has_seed || p->connect.cookie != connection->cookie))
        take_seeds(connection, &p->connect);
    // Without the handshake there are no keys to check a packet by, so it is taken on trust.
    bool keyed = p->flags & PACKET_KEYED;
    int64_t key_index = keyed && way->has_seed ? find_key(c, way, p) : -1;
    if (keyed && !way->has_seed) {
        c->totals.unverified_packets++;
    } else if (keyed && key_index < 0) {
        c->totals.damaged_packets++;
        return;
    }
    if (c->options.packets)
        show_packet(c, d, key_index);
    take_fragments(c, way, p);
}

static acd_status memory_status(const acd_capture *c, acd_error *error) {
    return c->out_of_memory || c->line.failed || c->memory.failed ? error_no_memory(error) : ACD_OK;
}

acd_status acd_capture_add(acd_capture *capture, double time, const void *bytes, size_t size,
                           acd_error *error) {
    acd_capture *c = capture;
    udp_datagram d;
    packet p;
    arena_reset(&c->memory);
    bool is_udp = frame_read(c->options.link_type, bytes, size, &d);
    bool known = is_udp && find_connection(c, &d);
    bool sound = is_udp && packet_read(d.bytes, d.size, &c->memory, &p, NULL);
    if (!known && !sound) {
        c->totals.foreign_frames++;
        return memory_status(c, error);
    }
    c->time = time;
    if (c->totals.packets == 0)
        c->first_time = time;
    c->totals.packets++;
    if (!sound) {
        c->totals.damaged_packets++;
        return memory_status(c, error);
    }
    bool is_new = !known || starts_afresh(c->connections.items[c->connection], &p);
    if (is_new && !add_connection(c, &d, &p))
        return error_no_memory(error);
    take_packet(c, &d, &p);
    return memory_status(c, error);
}

acd_status acd_capture_finish(acd_capture *capture, acd_capture_totals *totals, acd_error *error) {
    capture->held_up = LONGEST_WAIT;
    for (size_t i = 0; i < capture->connections.count * 2; i++) {
        capture->connection = i / 2;
        capture->from_client = i % 2;
        one_way *way = &capture->connections.items[i / 2]->ways[i % 2];
        while (way->messages.waiting.count > 0) {
            arena_reset(&capture->memory);
            skip_gap(capture, way);
            capture->out_of_memory |= capture->memory.failed;
        }
    }
    capture->waiting_bytes = 0;
    if (totals)
        *totals = capture->totals;
    return memory_status(capture, error);
}
