#include "base/words.h"
#include "protocol/message.h"
#include "protocol/recordings.h"
#include "support/test.h"
#include "transport/isaac.h"
#include "transport/packet.h"

#include <acdream/text.h>

#include <stdlib.h>

static const char *const recordings[] = {"tour", "lossy", "refused"};
static arena memory;
static uint8_t bytes[1 << 15];

static uint32_t number(char **row) {
    return (uint32_t)strtoul(next_piece(row, ','), NULL, 0);
}

// Returns the rows after the heading.
static char *read_rows(const char *path) {
    char *text;
    assert_int_equal(acd_read_text(path, &text, NULL), ACD_OK);
    char *rows = arena_text(&memory, text, strlen(text));
    acd_free(text);
    next_piece(&rows, '\n');
    return rows;
}

static void keys_match_the_vectors(void **state) {
    (void)state;
    char *rows = read_rows(REFERENCE_DIR "/vectors/isaac.csv");
    int checked = 0;
    for (char *row; (row = next_piece(&rows, '\n')) && *row; checked++) {
        isaac stream;
        isaac_seed(&stream, number(&row));
        for (uint32_t skipped = number(&row); skipped > 0; skipped--)
            isaac_next(&stream);
        assert_int_equal(isaac_next(&stream), number(&row));
    }
    assert_true(checked > 20);
}

static void assert_packet_is_written_again(const packet *p, const uint8_t *original, size_t size) {
    buffer out = {0};
    packet_write(p, &out);
    assert_int_equal(out.size, size);
    assert_memory_equal(out.bytes, original, size);
    buffer_free(&out);
}

static void checksums_match_the_vectors(void **state) {
    (void)state;
    char *rows = read_rows(REFERENCE_DIR "/vectors/checksum.csv");
    int checked = 0;
    for (char *row; (row = next_piece(&rows, '\n')) && *row; checked++) {
        bool is_packet = same_word(next_piece(&row, ','), "packet");
        next_piece(&row, ',');
        size_t size = bytes_of_hex(next_piece(&row, ','), bytes, sizeof bytes);
        uint32_t key = number(&row), expected = number(&row);
        packet p;
        if (is_packet) {
            assert_true(packet_read(bytes, size, &memory, &p, NULL));
            assert_int_equal(p.key, key);
            assert_int_equal(load_u32(bytes + 8), expected);
        } else {
            assert_int_equal(packet_hash(bytes, size), expected);
        }
    }
    assert_int_equal(checked, 31);
}

static void recorded_packets_are_written_again_to_the_same_bytes(void **state) {
    (void)state;
    size_t checked = 0;
    for (size_t i = 0; i < COUNT_OF(recordings); i++) {
        recording r = recording_named(recordings[i]);
        for (size_t k = 0; k < r.frames.count; k++, checked++) {
            const udp_datagram *d = &r.frames.items[k].udp;
            packet p;
            assert_true(packet_read(d->bytes, d->size, &memory, &p, NULL));
            assert_packet_is_written_again(&p, d->bytes, d->size);
        }
        recording_free(&r);
    }
    assert_int_equal(checked, 417);
}

static void recorded_client_messages_are_written_again_to_the_same_bytes(void **state) {
    (void)state;
    int checked = 0;
    for (size_t i = 0; i < COUNT_OF(recordings); i++) {
        json lines = recording_lines(recordings[i], ".jsonl", &memory);
        for (const json *line = lines.items; line < lines.items + lines.count; line++) {
            if (!same_word(json_get(line, "direction")->text, "c2s"))
                continue;
            size_t size = bytes_of_hex(json_get(line, "hex")->text, bytes, sizeof bytes);
            message m;
            buffer out = {0};
            assert_null(message_read(bytes, size, &memory, &m, NULL));
            assert_int_equal(message_write(&m, &out), atoi(json_get(line, "queue")->text));
            assert_int_equal(out.size, size);
            assert_memory_equal(out.bytes, bytes, size);
            buffer_free(&out);
            checked++;
        }
    }
    assert_true(checked > 90);
}

static void a_message_that_is_cut_short_is_malformed(void **state) {
    (void)state;
    json lines = recording_lines("tour", ".jsonl", &memory);
    for (const json *line = lines.items; line < lines.items + lines.count; line++) {
        size_t size = bytes_of_hex(json_get(line, "hex")->text, bytes, sizeof bytes);
        size -= (size_t)atoi(json_get(line, "unread")->text);
        for (size_t cut = 1; cut < size; cut++) {
            message m;
            arena scratch = {0};
            uint8_t *exact = memcpy(malloc(cut), bytes, cut);
            if (!message_read(exact, cut, &scratch, &m, NULL))
                assert_int_equal(m.kind, MSG_LOG_OFF); // The server's has no body.
            free(exact);
            arena_free(&scratch);
        }
    }
}

static void assert_decodes_as(const json *line) {
    size_t size = bytes_of_hex(json_get(line, "hex")->text, bytes, sizeof bytes);
    buffer out = {0};
    buffer_text(&out, "{");
    bool is_packet = same_word(json_get(line, "kind")->text, "packet");
    if (is_packet)
        assert_true(packet_read(bytes, size, &memory, &(packet){0}, &out));
    else
        assert_null(message_read(bytes, size, &memory, &(message){0}, &out));
    buffer_text(&out, "}");
    json decoded = json_lines_parse(out.bytes, &memory).items[0];
    const json *fields = json_get(line, "fields");
    for (size_t i = 0; is_packet && i < fields->count; i++) {
        const char *key = fields->items[i].key;
        assert_same_json(json_get(&decoded, same_word(key, "time") ? "header_time" : key),
                         &fields->items[i], NULL);
    }
    for (size_t i = 0; !is_packet && i < decoded.count; i++)
        assert_same_json(&decoded.items[i], json_get(line, decoded.items[i].key), NULL);
    buffer_free(&out);
}

static void messages_of_a_full_world_decode_to_their_fields(void **state) {
    (void)state;
    if (!file_exists(PUBLIC_DIR "/retail-messages.jsonl"))
        skip();
    json lines = json_lines_read(PUBLIC_DIR "/retail-messages.jsonl", &memory);
    assert_int_equal(lines.count, 413);
    for (size_t i = 0; i < lines.count; i++)
        assert_decodes_as(&lines.items[i]);
}

static void counters_wrap(void **state) {
    (void)state;
    assert_true(counter_is_newer(0, 0xFFFF));
    assert_true(counter_is_newer(0x7FFF, 0));
    assert_false(counter_is_newer(0x8000, 0));
    assert_false(counter_is_newer(5, 5));
    assert_false(counter_is_newer(0xFFFF, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_match_the_vectors),
        cmocka_unit_test(checksums_match_the_vectors),
        cmocka_unit_test(recorded_packets_are_written_again_to_the_same_bytes),
        cmocka_unit_test(recorded_client_messages_are_written_again_to_the_same_bytes),
        cmocka_unit_test(a_message_that_is_cut_short_is_malformed),
        cmocka_unit_test(messages_of_a_full_world_decode_to_their_fields),
        cmocka_unit_test(counters_wrap),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&memory);
    return failed;
}
