// What is typed and heard, and a program's own messages.
#include "client/rig.h"

static void say(rig *r, rig_client *c, const char *text) {
    assert_ok(acd_live_say(c->live, text, &c->error), &c->error);
    rig_run(r, 0.2);
}

static void tells_replies_and_emotes_reach_the_other_player(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *ada = rig_enter(r, "Ada Byron"), *bob = rig_enter(r, "Bob");
    assert_int_equal(acd_live_say(ada->live, "/r who?", NULL), ACD_ERROR_NOT_FOUND);
    assert_int_equal(acd_live_say(bob->live, "/tell Ada Byron hello", NULL), ACD_ERROR_ARGUMENT);
    say(r, bob, "/T ada byron,  meet me, now");
    assert_contains(ada->text.bytes, "+Bob: meet me, now\n");
    talk_tell(rig_session(r, ada), &(thing){0x70000009, .name = "Crier"}, "Hear ye");
    rig_run(r, 0.1);
    say(r, ada, "@reply coming");
    assert_contains(bob->text.bytes, "+Ada Byron: coming\n");
    say(r, ada, "/me bows");
    say(r, ada, "*wave*");
    assert_contains(bob->text.bytes, "+Ada Byron: bows\n+Ada Byron: waves.\n");
    say(r, ada, "/tell Nobody, hello");
    assert_contains(ada->text.bytes, "Nobody of that name can hear you.");
    rig_finish(r);
}

static void a_command_is_never_said_aloud(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *ada = rig_enter(r, "Ada"), *bob = rig_enter(r, "Bob");
    say(r, ada, " /tells of yore");
    say(r, ada, "/myloc");
    say(r, ada, "/loc");
    assert_contains(ada->text.bytes, "Unknown command: tells\n: Location: 0xA9B40024");
    assert_contains(ada->text.bytes, "Your location is: 0xA9B40024");
    assert_null(strstr(bob->text.bytes, "+Ada"));
    rig_finish(r);
}

static void a_question_gets_yes_only_when_asked_to_and_no_when_it_expires(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Ada");
    message asked = {.kind = MSG_QUESTION, .question = {7, 1, .text = "Ready?"}};
    assert_int_equal(acd_live_say(c->live, "/yes", NULL), ACD_ERROR_NOT_FOUND);
    session_send(rig_session(r, c), asked);
    rig_run(r, 1);
    say(r, c, "/yes");
    asked.kind = MSG_QUESTION_EXPIRED;
    session_send(rig_session(r, c), asked);
    rig_run(r, 1);
    assert_contains(c->text.bytes, "Ready? (/yes or /no)\n: You said yes.\n: You said no.\n");
    rig_finish(r);
}

static void keep_message(void *user, uint32_t opcode, uint32_t type, const void *body,
                         size_t size) {
    buffer_format(user, "%04X %04X %zu %08X;", opcode, type, size, size >= 4 ? load_u32(body) : 0);
}

static void raw_messages_pass_both_ways_unless_they_would_harm_the_server(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Ada");
    buffer heard = {0};
    acd_live_listen(c->live, keep_message, &heard);
    assert_ok(acd_live_send(c->live, 0x0015, "\2\0hi", 4, NULL), NULL);
    assert_ok(acd_live_send(c->live, 0x01B7, NULL, 0, NULL), NULL);
    assert_ok(acd_live_send(c->live, 0x0262, NULL, 0, NULL), NULL);
    rig_run(r, 0.2);
    assert_string_equal(heard.bytes, "02BB 0000 20 69680002;F7B0 028A 4 0000047F;");
    assert_contains(r->log.bytes, "unhandled GameActionType: 0x01B7");

    const struct {
        uint32_t type, body[11], size;
        const char *reason;
    } harmful[] = {{0x0048, {1636}, 4, "without a target"},
                   {0x004A, {FIRST_PLAYER, 1636}, 8, "magic mode"},
                   {0xF753, {0xA9B4FFFF}, 44, "movement"},
                   {0x0036, {0}, 2, "is not sent"},
                   {0x10036, {0}, 4, "0xFFFF"}};
    for (size_t i = 0; i < COUNT_OF(harmful); i++) {
        assert_int_equal(
            acd_live_send(c->live, harmful[i].type, harmful[i].body, harmful[i].size, &c->error),
            ACD_ERROR_ARGUMENT);
        assert_contains(c->error.message, harmful[i].reason);
    }
    acd_live_listen(c->live, NULL, NULL);
    buffer_free(&heard);
    rig_finish(r);
}

static void a_script_that_says_what_a_server_cannot_take_is_refused_whole(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    acd_script *script;
    acd_error error;
    assert_ok(
        acd_script_parse(r->view, "say fine\nwait 9\nsay caf\xC3\xA9", "talk.txt", &script, &error),
        &error);
    assert_int_equal(acd_script_check_live(script, &error), ACD_ERROR_FORMAT);
    assert_contains(error.message, "talk.txt:3: the text must be printable ASCII");
    acd_script_free(script);
    rig_finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tells_replies_and_emotes_reach_the_other_player),
        cmocka_unit_test(a_command_is_never_said_aloud),
        cmocka_unit_test(a_question_gets_yes_only_when_asked_to_and_no_when_it_expires),
        cmocka_unit_test(raw_messages_pass_both_ways_unless_they_would_harm_the_server),
        cmocka_unit_test(a_script_that_says_what_a_server_cannot_take_is_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
