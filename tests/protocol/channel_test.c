#include "support/test.h"
#include "transport/channel.h"

#include <stdlib.h>

typedef struct {
    uint8_t bytes[PACKET_LARGEST_RECEIVED + 8];
    size_t size;
} datagram;

typedef struct {
    channel channel;
    ARRAY(datagram) sent;
    buffer heard; // Every message, end to end.
} end;

static end near, far;

static void transmit(void *user, const uint8_t *bytes, size_t size) {
    datagram d = {.size = size};
    assert_true(size <= PACKET_LARGEST_SENT);
    memcpy(d.bytes, bytes, size);
    assert_true(ARRAY_PUSH(((end *)user)->sent, d));
}

static void ignore(void *user, const packet *p) {
    (void)user;
    (void)p;
}

static void hear(void *user, const assembled *whole) {
    buffer_add(&((end *)user)->heard, whole->bytes, whole->size);
}

static int connect_ends(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 2; i++) {
        end *e = i ? &far : &near;
        *e = (end){0};
        channel_init(&e->channel, &(channel_options){.send_seed = i,
                                                     .receive_seed = !i,
                                                     .window = i ? 100000 : 250,
                                                     .user = e,
                                                     .transmit = transmit,
                                                     .on_packet = ignore,
                                                     .on_message = hear});
    }
    return 0;
}

static int free_ends(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        end *e = i ? &far : &near;
        channel_free(&e->channel);
        free(e->sent.items);
        buffer_free(&e->heard);
    }
    return 0;
}

static void say(end *e, const char *text) {
    channel_queue(&e->channel, 9, text, strlen(text));
    channel_flush(&e->channel);
}

static bool pass(end *to, const end *from, size_t index) {
    return channel_receive(&to->channel, from->sent.items[index].bytes,
                           from->sent.items[index].size);
}

static void pass_last(end *to, const end *from) {
    assert_true(pass(to, from, from->sent.count - 1));
}

static void long_messages_survive_reordering_and_repeats(void **state) {
    (void)state;
    char text[4 * FRAGMENT_DATA + 1] = "";
    for (size_t i = 0; i + 1 < sizeof text; i++)
        text[i] = (char)('a' + i % 23);
    say(&far, text);
    assert_int_equal(far.sent.count, 4);
    const size_t order[] = {3, 1, 3, 0, 1, 2, 0};
    const bool is_new[] = {true, true, false, true, false, true, false};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        assert_int_equal(pass(&near, &far, order[i]), is_new[i]);
    assert_string_equal(near.heard.bytes, text);
}

static void a_bare_ack_reveals_a_lost_last_packet(void **state) {
    (void)state;
    say(&far, "lost");
    channel_send(&far.channel, (packet){.flags = PACKET_ACK, .ack = 1});
    pass_last(&near, &far);
    channel_request_missing(&near.channel);
    pass_last(&far, &near);
    pass_last(&near, &far);
    assert_string_equal(near.heard.bytes, "lost");
    assert_false(channel_has_gap(&near.channel));
}

static void a_rejection_takes_a_number_but_no_key(void **state) {
    (void)state;
    say(&far, "one ");
    channel_send(&far.channel,
                 (packet){.flags = PACKET_REJECT_RETRANSMIT, .rejected = {(uint32_t[]){1}, 1}});
    say(&far, "two");
    for (size_t i = 3; i-- > 0;)
        assert_true(pass(&near, &far, i));
    assert_string_equal(near.heard.bytes, "one two");
}

static void a_rejected_packet_that_is_still_missing_breaks_the_channel(void **state) {
    (void)state;
    say(&far, "lost");
    channel_send(&far.channel,
                 (packet){.flags = PACKET_REJECT_RETRANSMIT, .rejected = {(uint32_t[]){2}, 1}});
    pass_last(&near, &far);
    assert_contains(near.channel.failure, "no longer has them");
}

static void sending_stays_within_the_window(void **state) {
    (void)state;
    for (int i = 0; i < 300; i++)
        say(&near, "word");
    assert_int_equal(near.sent.count, 250);
    channel_send(&far.channel, (packet){.flags = PACKET_ACK, .ack = 251});
    pass_last(&near, &far);
    channel_flush(&near.channel);
    for (size_t i = 0; i < near.sent.count; i++)
        assert_true(pass(&far, &near, i));
    assert_int_equal(far.heard.size, 300 * 4);
}

static void damaged_and_foreign_datagrams_are_dropped(void **state) {
    (void)state;
    say(&far, "genuine");
    datagram good = far.sent.items[0];
    for (size_t size = 0; size <= sizeof good.bytes; size++)
        assert_true(size == good.size || !channel_receive(&near.channel, good.bytes, size));
    for (size_t bit = 0; bit < good.size * 8; bit++) {
        datagram bad = good;
        bad.bytes[bit / 8] ^= 1 << bit % 8;
        assert_false(channel_receive(&near.channel, bad.bytes, bad.size));
    }
    say(&near, "keyed for the other direction");
    assert_false(pass(&near, &near, 0));
    channel_send(&far.channel, (packet){.flags = PACKET_FRAGMENTS,
                                        .fragments = good.bytes + PACKET_HEADER_SIZE,
                                        .fragments_size = good.size - PACKET_HEADER_SIZE});
    assert_false(pass(&near, &far, 1));
    assert_true(pass(&near, &far, 0));
    assert_string_equal(near.heard.bytes, "genuine");
}

static void early_packets_take_bounded_memory_and_are_asked_for_again(void **state) {
    (void)state;
    char text[FRAGMENT_DATA + 1] = "";
    memset(text, 'x', FRAGMENT_DATA);
    for (int i = 0; i < 5000; i++)
        say(&far, text);
    for (size_t i = 1; i < 5000; i++)
        assert_int_equal(pass(&near, &far, i), i <= CHANNEL_FURTHEST_AHEAD);
    assert_true(near.channel.early_bytes <= CHANNEL_MOST_EARLY_BYTES);
    while (channel_has_gap(&near.channel)) {
        far.sent.count = 0;
        channel_request_missing(&near.channel);
        pass_last(&far, &near);
        for (size_t i = 0; i < far.sent.count; i++)
            pass(&near, &far, i);
    }
    assert_int_equal(near.heard.size, (CHANNEL_FURTHEST_AHEAD + 1) * FRAGMENT_DATA);
}

static void unfinished_messages_take_bounded_memory(void **state) {
    (void)state;
    for (uint32_t number = 0; number < 100 && !near.channel.failure; number++) {
        fragment_write(&(fragment){number, 500, 0, 9, (const uint8_t *)"part", 4},
                       &far.channel.queued);
        channel_flush(&far.channel);
        pass_last(&near, &far);
        assert_true(near.channel.messages.bytes <= ASSEMBLER_MOST_BYTES);
    }
    assert_contains(near.channel.failure, "more than the limit of 1 MiB");
}

#define CHANNEL_TEST(name) cmocka_unit_test_setup_teardown(name, connect_ends, free_ends)

int main(void) {
    const struct CMUnitTest tests[] = {
        CHANNEL_TEST(long_messages_survive_reordering_and_repeats),
        CHANNEL_TEST(a_bare_ack_reveals_a_lost_last_packet),
        CHANNEL_TEST(a_rejection_takes_a_number_but_no_key),
        CHANNEL_TEST(a_rejected_packet_that_is_still_missing_breaks_the_channel),
        CHANNEL_TEST(sending_stays_within_the_window),
        CHANNEL_TEST(damaged_and_foreign_datagrams_are_dropped),
        CHANNEL_TEST(early_packets_take_bounded_memory_and_are_asked_for_again),
        CHANNEL_TEST(unfinished_messages_take_bounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
