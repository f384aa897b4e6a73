// The messages that no recording with JSON holds, as bytes that were written out field by field.
#include "protocol/message.h"
#include "protocol/recordings.h"
#include "support/test.h"

#define AN_ACTION "b1f7000001000000"
#define AN_EVENT "b0f700000100005001000000"

static const struct {
    message_kind kind;
    const char *hex, *fields; // Some of them, as `decode` shows them.
} SAMPLES[] = {
    {MSG_USE_WITH_TARGET, AN_ACTION "350000000100008002000070",
     "\"item\": \"0x80000001\", \"target\": \"0x70000002\""},
    {MSG_WIELD, AN_ACTION "1a0000000100008000000001", "\"location\": \"0x01000000\""},
    {MSG_PUT_AWAY, AN_ACTION "19000000010000800100005003000000",
     "\"container\": \"0x50000001\", \"slot\": 3"},
    {MSG_GIVE, AN_ACTION "cd000000020000700100008001000000",
     "\"target\": \"0x70000002\", \"item\": \"0x80000001\""},
    {MSG_SEND_TELL, AN_ACTION "5d000000020068690200426f", "\"text\": \"hi\", \"name\": \"Bo\""},
    {MSG_ANSWER, AN_ACTION "75020000070000000900000001000000",
     "\"kind\": 7, \"context\": 9, \"yes\": 1"},
    {MSG_CHANGE_COMBAT_MODE, AN_ACTION "5300000008000000", "\"mode\": 8"},
    {MSG_CAST_TARGETED, AN_ACTION "4a0000000100005064060000",
     "\"target\": \"0x50000001\", \"spell\": 1636"},
    {MSG_SPELL_LEARNT, AN_EVENT "c102000064060000", "\"spell\": 1636"},
    {MSG_CONTAINED, AN_EVENT "2200000001000080010000500300000001000000",
     "\"slot\": 3, \"kind\": 1"},
    {MSG_INVENTORY_FAILED, AN_EVENT "a0000000010000801d000000", "\"code\": 29"},
    {MSG_QUESTION, AN_EVENT "74020000070000000900000002006869", "\"context\": 9, \"text\": \"hi\""},
    {MSG_UPDATE_RESTRICTIONS,
     AN_EVENT "480200000002000070020000100000000000000000010020000100005000000000",
     "\"guests\": [[\"0x50000001\", 0]]"},
    {MSG_HEAR_EMOTE, "e0010000010000500200426f02006869", "\"name\": \"Bo\", \"text\": \"hi\""},
    {MSG_PLAYER_KILLED, "9e010000020068690100005002000070", "\"victim\": \"0x50000001\""},
    {MSG_REMOVE_ITEM, "2400000001000080", "\"item\": \"0x80000001\""},
};

static void each_is_read_whole_and_written_again(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        uint8_t bytes[128];
        size_t size = bytes_of_hex(SAMPLES[i].hex, bytes, sizeof bytes);
        arena memory = {0};
        buffer shown = {0}, written = {0};
        message m;
        buffer_text(&shown, "{");
        assert_null(message_read(bytes, size, &memory, &m, &shown));
        assert_int_equal(m.kind, SAMPLES[i].kind);
        assert_contains(shown.bytes, SAMPLES[i].fields);
        message_write(&m, &written);
        assert_int_equal(written.size, size);
        assert_memory_equal(written.bytes, bytes, size);
        buffer_free(&shown);
        buffer_free(&written);
        arena_free(&memory);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_read_whole_and_written_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
