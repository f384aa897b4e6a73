#include "transport/channel.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MOST_REQUESTED = 114, // What fits in a packet.
    MOST_RESENT = 32,
    // These take a number and a key. Without a key, anyone could have sent them.
    NEEDS_KEY = PACKET_FRAGMENTS | PACKET_TIME_SYNC | PACKET_ECHO_REQUEST | PACKET_ECHO_RESPONSE,
};

typedef struct {
    size_t size;
    uint8_t bytes[];
} early_packet;

void channel_init(channel *c, const channel_options *options) {
    *c = (channel){.options = *options,
                   .last_sent = CHANNEL_FIRST_SEQ - 1,
                   .next_message = options->first_sent,
                   .next = CHANNEL_FIRST_SEQ,
                   .highest = CHANNEL_FIRST_SEQ - 1,
                   .messages.next = options->first_received};
    isaac_seed(&c->send_keys, options->send_seed);
    isaac_seed(&c->receive_keys, options->receive_seed);
}

void channel_free(channel *c) {
    for (size_t i = 0; i < c->unacknowledged.count; i++)
        free(c->unacknowledged.items[i].bytes);
    free(c->unacknowledged.items);
    free(c->unused_keys.items);
    idmap_free_with_values(&c->early);
    assembler_free(&c->messages);
    buffer_free(&c->queued);
    buffer_free(&c->datagram);
    arena_free(&c->scratch);
    *c = (channel){0};
}

static void run_out_of_memory(channel *c) {
    c->failure = "out of memory";
    c->out_of_memory = true;
}

static bool read_packet(channel *c, const uint8_t *bytes, size_t size, packet *p) {
    bool sound = packet_read(bytes, size, &c->scratch, p, NULL);
    if (c->scratch.failed)
        run_out_of_memory(c);
    return sound;
}

static void transmit(channel *c, packet *p) {
    p->id = c->options.id;
    p->time = c->header_time;
    p->iteration = 1;
    packet_write(p, &c->datagram);
    if (c->datagram.failed)
        run_out_of_memory(c);
    else
        c->options.transmit(c->options.user, (const uint8_t *)c->datagram.bytes, c->datagram.size);
}

static void keep_last_sent(channel *c) {
    sent_packet kept = {c->last_sent, c->now, malloc(c->datagram.size), c->datagram.size};
    if (kept.bytes && ARRAY_PUSH(c->unacknowledged, kept)) {
        memcpy(kept.bytes, c->datagram.bytes, kept.size);
    } else {
        free(kept.bytes);
        run_out_of_memory(c);
    }
}

bool channel_send(channel *c, packet p) {
    bool keyed = p.flags & PACKET_KEYED;
    if (keyed && c->unacknowledged.count >= c->options.window)
        return false;
    bool numbered = keyed || (p.flags & PACKET_REJECT_RETRANSMIT);
    if (numbered)
        c->last_sent++;
    p.seq = c->last_sent;
    p.key = keyed ? isaac_next(&c->send_keys) : 0;
    transmit(c, &p);
    if (numbered && !c->datagram.failed)
        keep_last_sent(c);
    return true;
}

void channel_queue(channel *c, uint32_t queue, const void *message, size_t size) {
    if (c->queued.size + size > CHANNEL_MOST_QUEUED_BYTES) {
        c->failure = "the other end has stopped acknowledging what is sent";
        return;
    }
    fragment f = {.message = c->next_message++,
                  .count = (uint32_t)((size + FRAGMENT_DATA - 1) / FRAGMENT_DATA),
                  .queue = queue,
                  .data = message};
    for (; f.index < f.count; f.index++, f.data += f.size, size -= f.size) {
        f.size = size < FRAGMENT_DATA ? size : FRAGMENT_DATA;
        fragment_write(&f, &c->queued);
    }
    if (c->queued.failed)
        run_out_of_memory(c);
}

// How many bytes of whole fragments fit in one packet.
static size_t packet_load(const uint8_t *fragments, size_t size) {
    reader r = reader_of(fragments, size);
    size_t load = 0;
    for (fragment f; fragment_read(&r, &f) && r.at <= PACKET_LARGEST_SENT - PACKET_HEADER_SIZE;)
        load = r.at;
    return load;
}

static void drop_first(void *items, size_t *count, size_t dropped, size_t item_size) {
    assert(dropped <= *count);
    *count -= dropped;
    if (dropped > 0)
        memmove(items, (char *)items + dropped * item_size, *count * item_size);
}

void channel_flush(channel *c) {
    size_t sent = 0;
    while (sent < c->queued.size && !c->failure) {
        packet p = {.flags = PACKET_KEYED | PACKET_FRAGMENTS,
                    .fragments = (const uint8_t *)c->queued.bytes + sent};
        p.fragments_size = packet_load(p.fragments, c->queued.size - sent);
        if (!channel_send(c, p))
            break;
        sent += p.fragments_size;
    }
    drop_first(c->queued.bytes, &c->queued.size, sent, 1);
}

static void resend(channel *c, const sent_packet *kept) {
    packet p;
    if (!read_packet(c, kept->bytes, kept->size, &p))
        return;
    if (c->lowest_resent == 0 || kept->seq < c->lowest_resent)
        c->lowest_resent = kept->seq;
    p.flags |= PACKET_RETRANSMISSION;
    transmit(c, &p);
}

void channel_resend_older(channel *c, double time) {
    for (size_t i = 0; i < c->unacknowledged.count && i < MOST_RESENT; i++)
        if (c->unacknowledged.items[i].time < time)
            resend(c, &c->unacknowledged.items[i]);
}

static void resend_requested(channel *c, const number_list *requested) {
    for (uint32_t i = 0; i < requested->count && c->unacknowledged.count > 0; i++) {
        // Those kept have consecutive numbers.
        uint32_t index = requested->items[i] - c->unacknowledged.items[0].seq;
        if (index < c->unacknowledged.count)
            resend(c, &c->unacknowledged.items[index]);
    }
}

static void acknowledge(channel *c, uint32_t seq) {
    if (seq <= c->acknowledged || seq > c->last_sent)
        return;
    c->acknowledged = seq;
    sent_packet *items = c->unacknowledged.items;
    size_t done = 0;
    for (; done < c->unacknowledged.count && items[done].seq <= seq; done++)
        free(items[done].bytes);
    drop_first(items, &c->unacknowledged.count, done, sizeof *items);
}

static bool is_missing(const channel *c, uint32_t seq) {
    return seq >= c->next && seq <= c->highest && !idmap_get(&c->early, seq);
}

void channel_request_missing(channel *c) {
    uint32_t numbers[MOST_REQUESTED];
    packet p = {.flags = PACKET_REQUEST_RETRANSMIT, .requested.items = numbers};
    for (uint32_t seq = c->next; seq <= c->highest && p.requested.count < MOST_REQUESTED; seq++)
        if (is_missing(c, seq))
            numbers[p.requested.count++] = seq;
    if (p.requested.count > 0)
        channel_send(c, p);
}

// Not every number takes a key, so the key of a packet n ahead is one of the next n + 1.
static bool key_is_due(channel *c, const packet *p) {
    for (size_t i = 0; i <= p->seq - c->next; i++) {
        if (i == c->unused_keys.count &&
            !ARRAY_PUSH(c->unused_keys, isaac_next(&c->receive_keys))) {
            run_out_of_memory(c);
            return false;
        }
        if (c->unused_keys.items[i] == p->key)
            return true;
    }
    return false;
}

static bool is_genuine(channel *c, const packet *p) {
    if (p->seq > c->next + CHANNEL_FURTHEST_AHEAD)
        return false;
    if (p->flags & PACKET_KEYED)
        return p->seq >= c->next && !idmap_get(&c->early, p->seq) && key_is_due(c, p);
    return !(p->flags & NEEDS_KEY) &&
           (p->flags & (PACKET_ACK | PACKET_REQUEST_RETRANSMIT | PACKET_REJECT_RETRANSMIT));
}

static void process_in_turn(channel *c, const packet *p) {
    assert(p->seq == c->next);
    c->next++;
    if ((p->flags & PACKET_KEYED) && c->unused_keys.count > 0)
        drop_first(c->unused_keys.items, &c->unused_keys.count, 1, sizeof(uint32_t));
    c->options.on_packet(c->options.user, p);
    reader r = reader_of(p->fragments, p->fragments_size);
    for (fragment f; !c->failure && fragment_read(&r, &f);)
        if (!assembler_add(&c->messages, &f, c->options.on_message, c->options.user))
            c->failure = "unfinished messages take more than the limit of 1 MiB";
    if (c->messages.out_of_memory)
        run_out_of_memory(c);
}

static void process_early(channel *c) {
    while (!c->failure) {
        early_packet *stored = idmap_get(&c->early, c->next);
        if (!stored)
            return;
        idmap_remove(&c->early, c->next);
        c->early_bytes -= stored->size;
        arena_reset(&c->scratch);
        packet p;
        if (read_packet(c, stored->bytes, stored->size, &p))
            process_in_turn(c, &p);
        free(stored);
    }
}

// One that there is no room for stays missing, and is asked for again.
static void store_early(channel *c, uint32_t seq, const uint8_t *bytes, size_t size) {
    if (c->early_bytes + size > CHANNEL_MOST_EARLY_BYTES)
        return;
    early_packet *stored = malloc(sizeof *stored + size);
    if (!stored || !idmap_put(&c->early, seq, stored)) {
        free(stored);
        run_out_of_memory(c);
        return;
    }
    stored->size = size;
    memcpy(stored->bytes, bytes, size);
    c->early_bytes += size;
}

bool channel_receive(channel *c, const uint8_t *bytes, size_t size) {
    arena_reset(&c->scratch);
    packet p;
    if (c->failure || !read_packet(c, bytes, size, &p) || !is_genuine(c, &p))
        return false;
    if (p.seq > c->highest)
        c->highest = p.seq;
    // What it says about lost and received packets counts at once, whatever its turn.
    if (p.flags & PACKET_ACK)
        acknowledge(c, p.ack);
    resend_requested(c, &p.requested);
    for (uint32_t i = 0; i < p.rejected.count; i++)
        if (is_missing(c, p.rejected.items[i]))
            c->failure = "packets were lost, and the other end no longer has them";

    // The rest waits for its turn, if it has a number of its own.
    if (!(p.flags & (PACKET_KEYED | PACKET_REJECT_RETRANSMIT))) {
        c->options.on_packet(c->options.user, &p);
    } else if (p.seq == c->next) {
        process_in_turn(c, &p);
        process_early(c);
    } else if (is_missing(c, p.seq)) {
        store_early(c, p.seq, bytes, size);
    }
    return true;
}
