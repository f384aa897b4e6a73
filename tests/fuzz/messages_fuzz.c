// The pieces are messages. Each is decoded and shown, and then given to a client that has shaken
// hands or is in the world, whose player goes on moving.
#include "client/client.h"
#include "fuzz/pieces.h"
#include "protocol/recordings.h"
#include "worlds/dat_writer.h"

#include <stdlib.h>

enum {
    // Of the input.
    IN_THE_WORLD = 1,
    AS_JSON = 2,
    // Of a piece. The low five bits choose a key.
    FRESH = 0x20,
    THEN_USE = 0x40,
    THEN_WAIT = 0x80,

    FRAMES_TO_SHAKE_HANDS = 5,
    FRAMES_TO_ENTER = 24,
    MESSAGES_A_SEED = 6,
    SERVER_PORT = 9000,
};

static recording tour;

static void add_recorded(const char *name, size_t first, size_t each, uint8_t options) {
    arena memory = {0};
    json lines = recording_lines(name, ".jsonl", &memory);
    for (size_t at = first; at < lines.count; at += each) {
        buffer seed = {0};
        put_u8(&seed, options);
        for (size_t i = at; i < at + each && i < lines.count; i++) {
            uint8_t bytes[4096];
            const char *hex = json_get(&lines.items[i], "hex")->text;
            piece_write(&seed, (piece){FRESH, bytes, bytes_of_hex(hex, bytes, sizeof bytes)});
        }
        take_seed(&seed);
        if (!(options & IN_THE_WORLD))
            break;
    }
    arena_free(&memory);
}

// The recordings lack many kinds, so each is offered as zeros, about the player and a townsperson.
static void add_blank(message_kind kind) {
    static const uint32_t subjects[] = {0x50000001, 0x7A9B4004};
    buffer seed = {0}, blank = {0};
    put_u8(&seed, IN_THE_WORLD | AS_JSON);
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        if (message_is_event(kind))
            buffer_add(&blank, (uint32_t[]){0xF7B0, subjects[0], 1}, 12);
        if (message_is_action(kind))
            buffer_add(&blank, (uint32_t[]){0xF7B1, 1}, 8);
        put_u32(&blank, kind & 0xFFFF);
        put_u32(&blank, kind > 0xF700 && kind < 0xF760 ? subjects[i] : (uint32_t)i);
        put_zeros(&blank, 120);
        piece_write(&seed, (piece){FRESH, (uint8_t *)blank.bytes, blank.size});
        buffer_free(&blank);
    }
    take_seed(&seed);
}

void prepare_target(void) {
    tour = recording_named("tour");
    add_recorded("tour", 0, 34, 0);
    add_recorded("lossy", 0, 30, 0);
    add_recorded("refused", 0, 12, AS_JSON);
    add_recorded("tour", 10, MESSAGES_A_SEED, IN_THE_WORLD | AS_JSON);
    for (uint32_t kind = 0; kind < EVENT(0x400); kind++)
        if (message_name(kind))
            add_blank(kind);
}

// Gives the message its object's next counters, so that it is not simply dropped as stale.
static void make_fresh(const acd_live *live, message *m) {
    const known_object *o = objects_find(&live->objects, m->guid);
    if (o && (m->kind == MSG_UPDATE_POSITION || m->kind == MSG_UPDATE_MOTION ||
              m->kind == MSG_SET_STATE || m->kind == MSG_VECTOR_UPDATE))
        for (int i = 0; i < COUNTER_COUNT; i++)
            m->change.counters[i] = o->counters[i] + (i <= COUNTER_VECTOR);
}

static void hear(acd_live *live, piece heard, bool as_json) {
    uint8_t *copy = piece_copy(heard);
    arena memory = {0};
    buffer shown = {0};
    message m;
    buffer_text(&shown, "{");
    bool sound = !message_read(copy, heard.size, &memory, &m, as_json ? &shown : NULL);
    buffer_text(&shown, "}");
    expect_json_line(NULL, shown.bytes);
    if (sound && heard.options & FRESH)
        make_fresh(live, &m);
    if (sound && live->link.state == CONNECTION_OPEN)
        inbox_take(live, &m);
    acd_error error;
    if (sound && heard.options & THEN_USE)
        accepted(acd_player_use(acd_live_player(live), m.guid, &error), &error);
    buffer_free(&shown);
    arena_free(&memory);
    free(copy);
}

static double begin(acd_live *live, size_t frames) {
    client_update(live, 0);
    for (const recorded_frame *f = tour.frames.items; f < tour.frames.items + frames; f++) {
        if (f->udp.from.port / 2 != SERVER_PORT / 2)
            continue;
        acd_live_receive(live, f->time, f->udp.bytes, f->udp.size);
        play_ticks(acd_live_player(live), ACD_KEY_WALK, 1);
        EXPECT(acd_live_update(live, f->time, NULL) == ACD_OK);
    }
    EXPECT(live->link.state == CONNECTION_OPEN);
    EXPECT(live_is_reporting(live) == (frames == FRAMES_TO_ENTER));
    return tour.frames.items[frames].time;
}

void run_input(const uint8_t *bytes, size_t size) {
    reader r = reader_of(bytes, size);
    uint8_t options = read_u8(&r);
    acd_live *live = client_create();
    double now = begin(live, options & IN_THE_WORLD ? FRAMES_TO_ENTER : FRAMES_TO_SHAKE_HANDS);
    for (piece next; piece_read(&r, &next);) {
        hear(live, next, options & AS_JSON);
        play_ticks(acd_live_player(live), next.options, next.options & THEN_WAIT ? 8 : 1);
        now += next.options & THEN_WAIT ? 0.9 : 0.04;
        client_update(live, now);
    }
    acd_live_free(live);
}
