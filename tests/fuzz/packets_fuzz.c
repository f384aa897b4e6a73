// The pieces are captured frames. They go to the decoder of captures, and those from the server
// to a client too. Lengths, checksums and keys are mended first, so that mutations get past them.
#include "fuzz/pieces.h"
#include "protocol/recordings.h"
#include "transport/channel.h"
#include "worlds/dat_writer.h"

#include <acdream/capture.h>

#include <stdlib.h>

enum {
    // Of the input. The low three bits choose the link type.
    SHOW_PACKETS = 8,
    // Of a piece. The low four bits say how much time passes.
    UNMENDED = 0xF0,

    CHECKSUM_AT = 8,
    SIZE_AT = 16,
    MOST_KEYS = 300,
    SERVER_PORT = 9000,
};

static void add_frames(const char *name, size_t first, size_t count, uint8_t options) {
    recording all = recording_named(name);
    buffer seed = {0};
    put_u8(&seed, options);
    for (size_t i = first; i < first + count && i < all.frames.count; i++)
        piece_write(&seed, (piece){1, all.frames.items[i].frame, all.frames.items[i].frame_size});
    take_seed(&seed);
    recording_free(&all);
}

void prepare_target(void) {
    for (size_t count = 4; count < 32; count += 4) {
        add_frames("tour", 0, count, count & SHOW_PACKETS);
        add_frames("lossy", 0, count + 6, ~count & SHOW_PACKETS);
        add_frames("lossy", count * 3, 8, count & SHOW_PACKETS);
        add_frames("refused", count - 4, 10, count & SHOW_PACKETS);
    }
}

typedef struct {
    connect_request greeting;
    arena memory;
} mender;

static uint32_t key_of(uint32_t seed, uint32_t seq) {
    isaac keys;
    isaac_seed(&keys, seed);
    for (uint32_t i = CHANNEL_FIRST_SEQ; i < seq && i < MOST_KEYS; i++)
        isaac_next(&keys);
    return isaac_next(&keys);
}

static void mend(mender *m, uint8_t *bytes, size_t size, bool from_server) {
    memcpy(bytes + SIZE_AT, &(uint16_t){(uint16_t)(size - PACKET_HEADER_SIZE)}, 2);
    memcpy(bytes + CHECKSUM_AT, &(uint32_t){0xBADD70DD}, 4);
    uint32_t checksum = packet_hash(bytes, PACKET_HEADER_SIZE), key = 0;
    memcpy(bytes + CHECKSUM_AT, &checksum, 4);
    // With the header's hash alone for a checksum, what is read as the key is the body's hash.
    packet p;
    packet_read(bytes, size, &m->memory, &p, NULL);
    if (p.flags & PACKET_CONNECT_REQUEST)
        m->greeting = p.connect;
    if (p.flags & PACKET_KEYED)
        key = key_of(from_server ? m->greeting.server_seed : m->greeting.client_seed, p.seq);
    checksum += p.key ^ key;
    memcpy(bytes + CHECKSUM_AT, &checksum, 4);
}

void run_input(const uint8_t *bytes, size_t size) {
    static const uint32_t link_types[8] = {1, 1, 1, 0, 108, 113, 276, 101};
    static const double pauses[16] = {0, 0.02, 0.02, 0.02, 0.1, 0.1, 0.3, 0.7,
                                      1, 1,    2,    3,    5,   21,  50,  130};
    reader r = reader_of(bytes, size);
    uint8_t options = read_u8(&r);
    acd_capture_options asked = {expect_json_line, NULL, link_types[options & 7],
                                 options & SHOW_PACKETS};
    acd_capture *capture;
    EXPECT(acd_capture_create(&asked, &capture, NULL) == ACD_OK);
    acd_live *live = client_create();
    mender m = {0};
    double now = 0;
    client_update(live, now);
    for (piece next; piece_read(&r, &next);) {
        uint8_t *copy = piece_copy(next);
        udp_datagram d;
        now += pauses[next.options & 15];
        if (frame_read(asked.link_type, copy, next.size, &d)) {
            bool from_server = d.from.port / 2 == SERVER_PORT / 2;
            if (d.size >= PACKET_HEADER_SIZE && (next.options & UNMENDED) != UNMENDED)
                mend(&m, (uint8_t *)d.bytes, d.size, from_server);
            if (from_server)
                acd_live_receive(live, now, d.bytes, d.size);
        }
        EXPECT(acd_capture_add(capture, now, copy, next.size, NULL) == ACD_OK);
        free(copy);
        play_ticks(acd_live_player(live), ACD_KEY_FORWARD, 1);
        client_update(live, now);
    }
    EXPECT(acd_capture_finish(capture, NULL, NULL) == ACD_OK);
    acd_capture_free(capture);
    acd_live_free(live);
    arena_free(&m.memory);
}
