#include "protocol/recordings.h"
#include "support/test.h"
#include "transport/isaac.h"
#include "transport/packet.h"

#include <acdream/capture.h>

#include <string.h>

enum {
    ETHERNET = 1,
    ETHERNET_HEADER = 14,
};

static arena memory;

typedef struct {
    uint32_t link_type;
    const char *link_header; // Hex, in place of the Ethernet header.
    bool packets;
    size_t first, left_out, damaged; // Frames, counted from 1.
    bool noise;
} variation;

typedef struct {
    json lines;
    acd_capture_totals totals;
} decoded;

static void collect(void *user, const char *line) {
    buffer_format(user, "%s\n", line);
}

static decoded decode(const char *name, variation v) {
    recording r = recording_named(name);
    buffer text = {0};
    acd_capture *capture;
    acd_capture_options options = {.line = collect,
                                   .user = &text,
                                   .link_type = v.link_header ? v.link_type : ETHERNET,
                                   .packets = v.packets};
    assert_int_equal(acd_capture_create(&options, &capture, NULL), ACD_OK);
    for (size_t number = v.first ? v.first : 1; number <= r.frames.count; number++) {
        const recorded_frame *f = &r.frames.items[number - 1];
        uint8_t bytes[2048];
        size_t head = v.link_header ? bytes_of_hex(v.link_header, bytes, 64) : 0;
        size_t dropped = v.link_header ? ETHERNET_HEADER : 0, size = head + f->frame_size - dropped;
        memcpy(bytes + head, f->frame + dropped, f->frame_size - dropped);
        bytes[size - 1] ^= number == v.damaged;
        if (v.noise)
            acd_capture_add(capture, f->time, bytes, number % 40, NULL);
        if (number != v.left_out)
            assert_int_equal(acd_capture_add(capture, f->time, bytes, size, NULL), ACD_OK);
    }
    decoded result;
    assert_int_equal(acd_capture_finish(capture, &result.totals, NULL), ACD_OK);
    assert_null(strstr(text.bytes, "testpassword"));
    result.lines = json_lines_parse(text.bytes, &memory);
    acd_capture_free(capture);
    buffer_free(&text);
    recording_free(&r);
    return result;
}

static void assert_as_recorded(const char *name, variation v) {
    decoded actual = decode(name, v);
    json expected = recording_lines(name, v.packets ? ".packets.jsonl" : ".jsonl", &memory);
    assert_same_json(&actual.lines, &expected, "password");
    assert_int_equal(actual.totals.damaged_packets + actual.totals.unverified_packets +
                         actual.totals.lost_messages + actual.totals.malformed_messages,
                     0);
}

static void every_packet_and_message_decodes_as_recorded(void **state) {
    (void)state;
    const char *const names[] = {"tour", "lossy", "refused"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_as_recorded(names[i], (variation){.packets = true});
        assert_as_recorded(names[i], (variation){0});
    }
}

static void every_kind_of_link_gives_the_same_messages(void **state) {
    (void)state;
    const variation links[] = {
        {.link_type = 0, .link_header = "02000000"},
        {.link_type = 108, .link_header = "00000002"},
        {.link_type = 113, .link_header = "00000304000600000000000000000800"},
        {.link_type = 276, .link_header = "0800000000000001030400060000000000000000"},
        {.link_type = 101, .link_header = ""},
        {.link_type = ETHERNET, .link_header = "000000000000000000000000810000050800"},
    };
    for (size_t i = 0; i < COUNT_OF(links); i++)
        assert_as_recorded("lossy", links[i]);
}

static void other_traffic_changes_nothing(void **state) {
    (void)state;
    assert_as_recorded("lossy", (variation){.noise = true});
}

static void a_damaged_or_missing_packet_costs_only_its_own_message(void **state) {
    (void)state;
    enum {
        USE_OF_THE_CRIER = 42
    };
    decoded damaged = decode("tour", (variation){.damaged = USE_OF_THE_CRIER});
    assert_int_equal(damaged.totals.damaged_packets, 1);
    assert_int_equal(damaged.totals.lost_messages, 1);
    assert_int_equal(damaged.lines.count, 231);
    assert_int_equal(decode("tour", (variation){.left_out = USE_OF_THE_CRIER}).lines.count, 231);
}

static void a_capture_begun_late_is_decoded_on_trust(void **state) {
    (void)state;
    decoded late = decode("tour", (variation){.first = 100});
    json all = recording_lines("tour", ".jsonl", &memory);
    assert_true(late.totals.unverified_packets > 100 && late.lines.count > 100);
    for (size_t back = 1; back <= late.lines.count; back++) {
        const json *line = &late.lines.items[late.lines.count - back];
        const json *recorded = &all.items[all.count - back];
        assert_same_json(json_get(line, "hex"), json_get(recorded, "hex"), NULL);
        assert_same_json(json_get(line, "direction"), json_get(recorded, "direction"), NULL);
    }
}

static void add_from_server(acd_capture *capture, packet p) {
    enum {
        RECORD_HEADER = 16
    };
    buffer bytes = {0}, record = {0};
    packet_write(&p, &bytes);
    udp_datagram d = {{1, 9000}, {2, 50000}, (const uint8_t *)bytes.bytes, bytes.size};
    pcap_add_record(&record, 0, &d);
    assert_int_equal(acd_capture_add(capture, 0, record.bytes + RECORD_HEADER,
                                     record.size - RECORD_HEADER, NULL),
                     ACD_OK);
    buffer_free(&bytes);
    buffer_free(&record);
}

static void gap_upon_gap_is_followed_only_so_far(void **state) {
    (void)state;
    enum {
        GAP = 60000,
        PACKETS = 80
    };
    acd_capture *capture;
    acd_capture_options options = {.line = collect, .link_type = ETHERNET};
    assert_int_equal(acd_capture_create(&options, &capture, NULL), ACD_OK);
    add_from_server(capture, (packet){.flags = PACKET_CONNECT_REQUEST, .connect.server_seed = 7});
    isaac keys;
    isaac_seed(&keys, 7);
    for (uint32_t i = 0; i < GAP * PACKETS; i++) {
        uint32_t key = isaac_next(&keys);
        if (i % GAP == 0)
            add_from_server(capture, (packet){.seq = i + 2, .flags = PACKET_KEYED, .key = key});
    }
    acd_capture_totals totals;
    assert_int_equal(acd_capture_finish(capture, &totals, NULL), ACD_OK);
    assert_in_range(totals.damaged_packets, 1, PACKETS / 4);
    acd_capture_free(capture);
}

static void an_unknown_link_is_refused_by_number(void **state) {
    (void)state;
    acd_capture *capture;
    acd_error error;
    acd_capture_options wireless = {.line = collect, .link_type = 105};
    assert_int_equal(acd_capture_create(&wireless, &capture, &error), ACD_ERROR_FORMAT);
    assert_contains(error.message, "link type 105");
}

// The first fragment of a message, from that client.
static void add_fragment(acd_capture *capture, uint32_t client, uint32_t message, uint32_t count) {
    buffer fragments = {0}, datagram = {0}, record = {0};
    fragment_write(&(fragment){message, count, .data = (const uint8_t *)"\xC8\xF7\0", .size = 4},
                   &fragments);
    packet_write(&(packet){.flags = PACKET_FRAGMENTS,
                           .fragments = (const uint8_t *)fragments.bytes,
                           .fragments_size = fragments.size},
                 &datagram);
    pcap_add_record(&record, 0,
                    &(udp_datagram){{client / 7, (uint16_t)(50000 + client % 7)},
                                    {1, 9000},
                                    (const uint8_t *)datagram.bytes,
                                    datagram.size});
    assert_int_equal(acd_capture_add(capture, 0, record.bytes + 16, record.size - 16, NULL),
                     ACD_OK);
    buffer_free(&fragments);
    buffer_free(&datagram);
    buffer_free(&record);
}

static void many_connections_are_kept_apart_within_a_limit_on_memory(void **state) {
    (void)state;
    enum {
        CLIENTS = 300,
        NEARLY_A_MEBIBYTE = 2320, // Of fragments.
    };
    buffer text = {0};
    acd_capture *capture;
    acd_capture_options options = {.line = collect, .user = &text, .link_type = ETHERNET};
    assert_int_equal(acd_capture_create(&options, &capture, NULL), ACD_OK);
    for (uint32_t message = 0; message < 3; message++)
        for (uint32_t client = 0; client < CLIENTS; client++)
            add_fragment(capture, client, message, message == 1 ? NEARLY_A_MEBIBYTE : 1);
    // Only the first 64 are still waiting for the rest of their long message.
    json lines = json_lines_parse(text.bytes, &memory);
    assert_int_equal(lines.count, 2 * CLIENTS - 64);
    assert_string_equal(json_get(&lines.items[CLIENTS], "connection")->text, "65");
    assert_string_equal(json_get(&lines.items[lines.count - 1], "connection")->text, "300");
    acd_capture_totals totals;
    assert_int_equal(acd_capture_finish(capture, &totals, NULL), ACD_OK);
    assert_int_equal(totals.messages, 2 * CLIENTS);
    assert_int_equal(totals.lost_messages, CLIENTS);
    acd_capture_free(capture);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_packet_and_message_decodes_as_recorded),
        cmocka_unit_test(every_kind_of_link_gives_the_same_messages),
        cmocka_unit_test(other_traffic_changes_nothing),
        cmocka_unit_test(a_damaged_or_missing_packet_costs_only_its_own_message),
        cmocka_unit_test(a_capture_begun_late_is_decoded_on_trust),
        cmocka_unit_test(gap_upon_gap_is_followed_only_so_far),
        cmocka_unit_test(an_unknown_link_is_refused_by_number),
        cmocka_unit_test(many_connections_are_kept_apart_within_a_limit_on_memory),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&memory);
    return failed;
}
