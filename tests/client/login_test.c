#include "client/rig.h"
#include "os/file.h"
#include "protocol/recordings.h"

#include <acdream/capture.h>

#include <stdio.h>

static void assert_ends(rig *r, rig_client *c, acd_status status, const char *reason) {
    rig_await(r, c, ACD_LIVE_CLOSED);
    assert_int_equal(c->status, status);
    assert_contains(c->error.message, reason);
}

static void a_character_is_made_enters_and_logs_off(void **state) {
    (void)state;
    rig *r = rig_start((server_options){.empty_accounts = true});
    rig_client *c =
        rig_connect(r, (acd_live_options){.character = "Ada", .create_character = true});
    rig_await(r, c, ACD_LIVE_PLAYING);
    assert_string_equal(rig_look(c, live_state(c).id).name, "+Ada");
    rig_run(r, 3);
    assert_near(live_state(c).server_time, r->now, 0.1);
    assert_near(live_state(c).round_trip, RIG_FRAME, RIG_FRAME);
    acd_live_log_off(c->live);
    rig_await(r, c, ACD_LIVE_CLOSED);
    assert_int_equal(c->status, ACD_OK);
    assert_int_equal(r->server->totals.log_offs, 1);
    assert_int_equal(r->server->totals.disconnects, 1);

    rig_await(r, rig_connect(r, (acd_live_options){.character = "ada"}), ACD_LIVE_PLAYING);
    rig_finish(r);
}

static void asking_twice_to_log_off_disconnects_at_once(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    acd_live_log_off(c->live);
    acd_live_log_off(c->live);
    rig_run(r, 0.1);
    assert_int_equal(live_state(c).stage, ACD_LIVE_CLOSED);
    assert_int_equal(r->server->totals.disconnects, 1);
    rig_finish(r);
}

static void a_missing_character_is_explained(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c =
        rig_connect(r, (acd_live_options){.character = "Bob", .create_character = true});
    assert_ends(r, c, ACD_ERROR_NOT_FOUND, "no character called Bob; it has +Walker");
    r->server->options.empty_accounts = true;
    c = rig_connect(r, (acd_live_options){.account = "new"});
    assert_ends(r, c, ACD_ERROR_NOT_FOUND, "has no characters");
    c = rig_connect(
        r, (acd_live_options){.account = "new", .character = "Walker", .create_character = true});
    assert_ends(r, c, ACD_ERROR_REFUSED, "the name is in use");
    rig_finish(r);
}

static void each_refusal_has_a_plain_message(void **state) {
    (void)state;
    rig *r = rig_start((server_options){.most_clients = 1});
    rig_enter(r, "Walker");
    assert_ends(r, rig_connect(r, (acd_live_options){.password = "wrong"}), ACD_ERROR_REFUSED,
                "refused the login because the password");
    assert_ends(r, rig_connect(r, (acd_live_options){.account = "other"}), ACD_ERROR_REFUSED,
                "the server is full");
    r->server->options.most_clients = 2;
    r->server->options.portal_iteration = 9999;
    assert_ends(r, rig_connect(r, (acd_live_options){.account = "other"}), ACD_ERROR_REFUSED,
                "DAT files are incomplete");
    rig_finish(r);
}

static void a_silent_server_times_out(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *playing = rig_enter(r, "Walker");
    r->server_is_stopped = true;
    double stopped = r->now;
    rig_client *late = rig_connect(r, (acd_live_options){.allow_demo_world = true});
    assert_ends(r, playing, ACD_ERROR_TIMEOUT, "silent for 20 seconds");
    assert_ends(r, late, ACD_ERROR_TIMEOUT, "does not answer");
    assert_contains(late->error.message, "127.0.0.1:");
    assert_near(r->now - stopped, 20, 0.1);
    rig_finish(r);
}

static void being_thrown_off_has_a_plain_message(void **state) {
    (void)state;
    const struct {
        message last;
        const char *reason;
    } ways[] = {
        {{.kind = MSG_ACCOUNT_BOOT}, "thrown off the server"},
        {{.kind = MSG_ACCOUNT_BOOT, .notice.text = " for \033[2Jfun"},
         "off the server for  [2Jfun"},
        {{.kind = MSG_ACCOUNT_BANNED, .notice.code = 3600}, "banned for 60 more minutes"},
        {{.kind = MSG_CHARACTER_ERROR, .notice.code = 4}, "shutting down"},
        {{.kind = MSG_LOG_OFF}, "logged the character off"},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        rig *r = rig_start((server_options){0});
        rig_client *c = rig_enter(r, "Walker");
        session_dismiss(rig_session(r, c), ways[i].last);
        assert_ends(r, c, ACD_ERROR_REFUSED, ways[i].reason);
        rig_finish(r);
    }
}

static void an_account_in_use_is_taken_over_at_the_second_try(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *first = rig_enter(r, "Walker"), *second = rig_enter(r, "Walker");
    assert_ends(r, first, ACD_ERROR_REFUSED, "logged in to from elsewhere");
    assert_contains(second->text.bytes, "trying once more");
    rig_finish(r);
}

static void the_demo_world_is_refused_before_a_stranger_hears_the_password(void **state) {
    (void)state;
    rig *r = rig_start((server_options){.disguised = true});
    assert_ends(r, rig_connect(r, (acd_live_options){0}), ACD_ERROR_ARGUMENT, "demo world");
    assert_int_equal(r->server->accounts.count, 0);
    rig_await(r, rig_connect(r, (acd_live_options){.allow_demo_world = true}), ACD_LIVE_PLAYING);
    rig_finish(r);
}

static void login_survives_a_bad_network(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 150; seed++) {
        rig *r = rig_start((server_options){.network = {0.2f, 0.2f, 0.3f, 0.15f, seed}});
        rig_enter(r, "Walker");
        rig_finish(r);
    }
}

static void a_slow_password_check_is_waited_for(void **state) {
    (void)state;
    rig *r = rig_start((server_options){.password_seconds = 12});
    rig_enter(r, "Walker");
    assert_null(strstr(r->log.bytes, "Bad handshake"));
    rig_finish(r);
}

static void bad_options_are_refused(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    acd_rules arcade;
    assert_int_equal(acd_parse_rules("arcade", &arcade, NULL), ACD_OK);
    const struct {
        acd_live_options options;
        const char *reason;
    } cases[] = {
        {{.password = "x"}, "account"},
        {{.account = "a", .password = ""}, "password"},
        {{.account = "a", .password = "na\xC3\xAFve"}, "ASCII"},
        {{.account = "a", .password = "x", .create_character = true}, "name"},
        {{.account = "a", .password = "x", .rules = &arcade}, "arcade"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        acd_live *live;
        acd_error error;
        assert_int_equal(acd_live_create(r->world, &cases[i].options, &live, &error),
                         ACD_ERROR_ARGUMENT);
        assert_contains(error.message, cases[i].reason);
    }
    rig_finish(r);
}

static void datagrams_from_elsewhere_never_reach_the_client(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    endpoint client = rig_session(r, c)->address;
    uint32_t dropped = live_state(c).dropped;
    static const uint8_t zeros[4000];
    udp_socket stranger;
    assert_int_equal(udp_open(&stranger, (endpoint){LOOPBACK, 0}, NULL), ACD_OK);
    udp_send(&stranger, client, zeros, 30);
    udp_close(&stranger);
    const size_t sizes[] = {0, 19, sizeof zeros};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        udp_send(&r->server->sockets[1], client, zeros, sizes[i]);
    rig_run(r, 1);
    assert_int_equal(live_state(c).dropped, dropped + COUNT_OF(sizes));
    assert_int_equal(live_state(c).stage, ACD_LIVE_PLAYING);
    rig_finish(r);
}

static void add_line(void *user, const char *line) {
    buffer_text(user, line);
}

static void a_recording_decodes_and_holds_no_password(void **state) {
    (void)state;
    test_path path = path_in(scratch_folder("net_login").text, "run.pcap");
    rig *r = rig_start((server_options){0});
    r->record = path.text;
    assert_int_equal(acd_live_say(rig_enter(r, "Walker")->live, "On the record", NULL), ACD_OK);
    rig_run(r, 1);
    rig_finish(r);

    recording made = recording_read(path.text);
    for (size_t i = 0; i + sizeof RIG_PASSWORD < made.file.size; i++)
        assert_true(memcmp(made.file.bytes + i, RIG_PASSWORD, strlen(RIG_PASSWORD)) != 0);
    buffer lines = {0};
    acd_capture *capture;
    acd_capture_totals totals;
    acd_capture_create(&(acd_capture_options){.line = add_line, .user = &lines, .link_type = 1},
                       &capture, NULL);
    for (const recorded_frame *f = made.frames.items; f < made.frames.items + made.frames.count;
         f++)
        acd_capture_add(capture, f->time, f->frame, f->frame_size, NULL);
    acd_capture_finish(capture, &totals, NULL);
    assert_int_equal(totals.packets, made.frames.count);
    assert_int_equal(totals.damaged_packets + totals.unverified_packets + totals.lost_messages, 0);
    assert_contains(lines.bytes, "\"text\": \"On the record\", \"name\": \"+Walker\"");
    acd_capture_free(capture);
    buffer_free(&lines);
    recording_free(&made);
}

static void a_slow_look_up_is_not_taken_for_a_shutdown(void **state) {
    (void)state;
    rig *r = rig_start((server_options){.slow_look_up = true});
    rig_enter(r, "Walker");
    rig_finish(r);
}

static void only_a_failure_that_may_pass_is_worth_another_login(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *displaced = rig_enter(r, "Walker"), *stopped = rig_enter(r, "Walker");
    rig_client *wrong = rig_connect(r, (acd_live_options){.password = "wrong"});
    rig_await(r, wrong, ACD_LIVE_CLOSED);
    r->server_is_stopped = true;
    rig_await(r, stopped, ACD_LIVE_CLOSED);
    assert_true(live_state(stopped).may_retry);
    assert_false(live_state(wrong).may_retry || live_state(displaced).may_retry);
    rig_finish(r);
}

static void a_host_may_have_a_port_and_answer_from_another_address(void **state) {
    (void)state;
    rig *r = rig_start((server_options){.second_address = LOOPBACK + 0x100});
    rig_client *c = rig_connect(r, (acd_live_options){0});
    char host[32];
    snprintf(host, sizeof host, "127.0.1.1:%u", server_port(r->server));
    acd_socket_close(c->socket, NULL);
    assert_ok(acd_socket_open(&(acd_socket_options){host}, &c->socket, &c->error), &c->error);
    rig_await(r, c, ACD_LIVE_PLAYING);

    const acd_socket_options bad[] = {{"127.0.0.1:"},
                                      {"127.0.0.1:x"},
                                      {":9000"},
                                      {"127.0.0.1:65535"},
                                      {"127.0.0.1:9000", .port = 9002}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        acd_socket *socket;
        assert_int_equal(acd_socket_open(&bad[i], &socket, NULL), ACD_ERROR_ARGUMENT);
    }
    rig_finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_is_made_enters_and_logs_off),
        cmocka_unit_test(asking_twice_to_log_off_disconnects_at_once),
        cmocka_unit_test(a_missing_character_is_explained),
        cmocka_unit_test(each_refusal_has_a_plain_message),
        cmocka_unit_test(a_silent_server_times_out),
        cmocka_unit_test(being_thrown_off_has_a_plain_message),
        cmocka_unit_test(an_account_in_use_is_taken_over_at_the_second_try),
        cmocka_unit_test(the_demo_world_is_refused_before_a_stranger_hears_the_password),
        cmocka_unit_test(login_survives_a_bad_network),
        cmocka_unit_test(a_slow_password_check_is_waited_for),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(datagrams_from_elsewhere_never_reach_the_client),
        cmocka_unit_test(a_recording_decodes_and_holds_no_password),
        cmocka_unit_test(a_slow_look_up_is_not_taken_for_a_shutdown),
        cmocka_unit_test(only_a_failure_that_may_pass_is_worth_another_login),
        cmocka_unit_test(a_host_may_have_a_port_and_answer_from_another_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
