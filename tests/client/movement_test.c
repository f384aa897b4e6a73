// What the client reports, and how it goes through portal space.
#include "client/client.h"
#include "client/rig.h"

static server_totals totals(const rig *r) {
    return server_get_totals(r->server);
}

static void assert_server_agrees(rig *r, const rig_client *c) {
    acd_position there = rig_session(r, c)->player->is.position;
    assert_int_equal(player_state(c).phase, ACD_PHASE_IN_WORLD);
    assert_int_equal(there.cell, player_state(c).body.position.cell);
    assert_near(distance_between(there, player_state(c).body.position), 0, 0.001);
}

static void assert_replays_exactly(rig *r, rig_client *c, uint32_t least_ticks) {
    acd_trace *trace;
    assert_ok(acd_player_trace(c->player, &trace, &c->error), &c->error);
    test_path path = path_in(scratch_folder("net_movement").text, "live.csv");
    assert_ok(acd_trace_write(trace, path.text, &c->error), &c->error);
    acd_trace_free(trace);
    assert_ok(acd_trace_read(path.text, &trace, &c->error), &c->error);
    acd_replay *again;
    acd_replay_state result;
    assert_ok(acd_replay_start(r->world, trace, NULL, &again, &c->error), &c->error);
    assert_ok(acd_replay_run(again, UINT32_MAX, &c->error), &c->error);
    acd_replay_get_state(again, &result);
    assert_string_equal(result.explanation, "");
    assert_true(result.compared && result.ticks > least_ticks);
    assert_near(distance_between(result.body.position, player_state(c).body.position), 0, 0);
    acd_replay_free(again);
    acd_trace_free(trace);
}

static void a_player_at_rest_sends_one_position_and_then_nothing(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    rig_run(r, 70);
    assert_int_equal(totals(r).reports, 1);
    assert_int_equal(live_state(c).echoes, 1);
    rig_finish(r);
}

static void keys_and_a_heartbeat_are_reported(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    acd_player_key(c->player, ACD_KEY_TURN_LEFT, true);
    rig_run(r, 5.5);
    assert_near(rig_session(r, c)->player->motion.turn_speed, -1.5, 0);
    assert_int_equal(totals(r).reports, 1 + 1 + 5);
    acd_player_key(c->player, ACD_KEY_TURN_LEFT, false);
    rig_hold(r, c, ACD_KEY_BACK, 0.5);
    rig_run(r, 2);
    assert_server_agrees(r, c);
    assert_int_equal(live_state(c).echoes, live_state(c).reports);
    rig_finish(r);
}

static uint32_t reports_in_the_air(bool airborne_heartbeat) {
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_connect(r, (acd_live_options){.airborne_heartbeat = airborne_heartbeat});
    rig_await(r, c, ACD_LIVE_PLAYING);
    rig_run(r, 2);
    uint32_t before = totals(r).reports;
    acd_player_jump(c->player, 1);
    rig_run(r, 1);
    assert_int_equal(player_state(c).body.ground, ACD_GROUND_AIRBORNE);
    uint32_t airborne = totals(r).reports - before;
    rig_run(r, 2);
    assert_server_agrees(r, c);
    assert_int_equal(totals(r).jumps, 1);
    rig_finish(r);
    return airborne;
}

static void a_jump_is_silent_in_the_air_unless_asked(void **state) {
    (void)state;
    assert_int_equal(reports_in_the_air(false), 0);
    assert_int_equal(reports_in_the_air(true), 1);
}

static void the_servers_body_and_skills_are_used(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    session *s = rig_session(r, c);
    message body = thing_description(s->player);
    body.kind = MSG_UPDATE_OBJECT;
    body.object.physics.flags |= PHYSICS_SCALE;
    body.object.physics.scale = 0.5f;
    body.object.physics.setup = 0x02000002;
    session_send(s, body);
    session_send(s, (message){.kind = MSG_UPDATE_SKILL,
                              .stat.value = {.key = SKILL_RUN, .ranks = 140, .training = TRAINED}});
    rig_run(r, 0.2);
    assert_near(player_state(c).body.radius, 0.2, 1e-6);
    acd_position start = player_state(c).body.position;
    rig_hold(r, c, ACD_KEY_FORWARD, 2);
    assert_near(distance_between(start, player_state(c).body.position), 2 * 4 * 2.375 * 0.5, 0.3);
    assert_int_equal(totals(r).arrivals, 1);
    rig_finish(r);
}

static void a_forced_correction_moves_the_player_without_portal_space(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    acd_position ground = player_state(c).body.position;
    session_send(rig_session(r, c), (message){.kind = MSG_UPDATE_SKILL,
                                              .stat.value = {.key = SKILL_JUMP, .ranks = 900}});
    rig_run(r, 0.1);
    // The jump tops out at 9.5 m, so it takes a lift to break the rule.
    acd_player_jump(c->player, 1);
    rig_run(r, 1.3);
    c->player->body.mover.position.origin.z += 3;
    rig_hold(r, c, ACD_KEY_TURN_LEFT, 0.05);
    assert_contains(r->log.bytes, "WARN : z-pos hacking detected for +Walker");
    assert_int_equal(live_state(c).corrections, 1);
    rig_run(r, 2);
    assert_near(distance_between(ground, player_state(c).body.position), 0, 0.001);
    assert_true(acd_heading_of_rotation(player_state(c).body.position.rotation) > 300);
    assert_server_agrees(r, c);
    assert_int_equal(totals(r).arrivals, 1);
    assert_int_equal(totals(r).faults, 0);
    rig_free(r);
}

static void silent_rejection_is_noticed(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    acd_position far = rig_place(r, "highland");
    assert_int_equal(acd_player_place(c->player, &far, 0, NULL), ACD_OK);
    rig_hold(r, c, ACD_KEY_TURN_LEFT, 8);
    assert_contains(r->log.bytes, "WARN : MOVEMENT SPEED: +Walker trying to move from A9B40024");
    assert_contains(c->text.bytes, "warning: the server is ignoring the player's positions");
    assert_true(live_state(c).unconfirmed);
    rig_teleport(r, c, far);
    assert_false(live_state(c).unconfirmed);
    rig_free(r);
}

static void a_runner_who_gets_no_echo_is_held_by_the_leash(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    acd_position start = rig_place(r, "0xA9B40026 [102 130 94.01]");
    rig_teleport(r, c, start);
    r->server_is_stopped = true;
    rig_hold(r, c, ACD_KEY_FORWARD, 16);
    assert_near(distance_between(start, player_state(c).body.position), 48.5, 1.5);
    acd_player_jump(c->player, 1);
    rig_run(r, 0.2);
    assert_int_equal(player_state(c).body.ground, ACD_GROUND_STANDING);
    rig_finish(r);
}

static void a_motion_of_the_servers_halts_a_runner_who_then_goes_on(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_connect(r, (acd_live_options){.record_ticks = ACD_RECORD_ALL});
    rig_await(r, c, ACD_LIVE_PLAYING);
    thing *self = rig_session(r, c)->player;
    acd_player_key(c->player, ACD_KEY_FORWARD, true);
    rig_run(r, 0.5);
    thing_move(r->server, self, (movement){MOVEMENT_TURN_TO_HEADING, .speed = 1, .heading = 180},
               false);
    rig_run(r, 0.5);
    acd_position halted = player_state(c).body.position;
    rig_run(r, 0.5);
    assert_near(distance_between(halted, player_state(c).body.position), 0, 0.001);
    rig_run(r, 1.2);
    assert_near(acd_heading_of_rotation(player_state(c).body.position.rotation), 180, 0.01);
    assert_true(player_state(c).body.position.origin.y < halted.origin.y - 3);
    assert_int_equal(self->motion.type, MOVEMENT_TURN_TO_HEADING); // No key was reported since.
    assert_replays_exactly(r, c, 60);
    rig_finish(r);
}

static void a_character_that_does_not_fit_waits_to_be_moved(void **state) {
    (void)state;
    acd_position nowhere = {0xA9B40F00, {50, 50, 94}, QUAT_IDENTITY};
    for (int is_rescued = 0; is_rescued < 2; is_rescued++) {
        rig *r = rig_start((server_options){.start = nowhere});
        rig_client *c = rig_connect(r, (acd_live_options){0});
        rig_run(r, 2);
        session *s = r->server->sessions[0];
        s->trip_to = rig_place(r, "crossroads");
        s->trip = is_rescued ? s->trip : TRIP_NONE;
        rig_await(r, c, is_rescued ? ACD_LIVE_PLAYING : ACD_LIVE_CLOSED);
        assert_contains(is_rescued ? c->text.bytes : c->error.message,
                        is_rescued ? "does not fit" : "no such room");
        rig_finish(r);
    }
}

static void a_bad_network_is_not_taken_for_rejection(void **state) {
    (void)state;
    rig *r = rig_start((server_options){.network = {0.3f, 0.1f, 0.25f, 0.1f, 7}});
    rig_client *c = rig_enter(r, "Walker");
    for (int i = 0; i < 200; i++)
        rig_hold(r, c, ACD_KEY_TURN_LEFT, 0.3);
    assert_int_equal(live_state(c).stage, ACD_LIVE_PLAYING);
    assert_null(strstr(c->text.bytes, "warning"));
    rig_finish(r);
}

static void every_arrival_gets_one_login_complete_however_near_or_far(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    const char *const places[] = {"crossroads", "house_upstairs", "dungeon_hall", "beach"};
    acd_player_key(c->player, ACD_KEY_TURN_RIGHT, true);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        rig_teleport(r, c, rig_place(r, places[i]));
        assert_int_equal(player_state(c).body.position.cell, rig_place(r, places[i]).cell);
        assert_int_equal(totals(r).arrivals, i + 2);
        assert_server_agrees(r, c);
    }
    assert_int_equal(acd_live_say(c->live, "@die", NULL), ACD_OK);
    rig_run(r, 2);
    assert_int_equal(player_state(c).body.position.cell, rig_place(r, "crossroads").cell);
    assert_int_equal(totals(r).arrivals, 6);
    rig_finish(r);
}

static void teleport_messages_may_come_late_twice_swapped_or_unannounced(void **state) {
    (void)state;
    for (teleport_style style = TELEPORT_LATE; style <= TELEPORT_UNANNOUNCED; style++) {
        rig *r = rig_start((server_options){0});
        rig_client *c = rig_enter(r, "Walker");
        r->server->teleport_style = style;
        acd_player_key(c->player, ACD_KEY_TURN_RIGHT, true);
        rig_teleport(r, c, rig_place(r, "dungeon_hall"));
        rig_run(r, 25);
        assert_int_equal(totals(r).arrivals, 2);
        assert_server_agrees(r, c);
        rig_finish(r);
    }
}

static void a_teleport_that_never_ends_times_out(void **state) {
    (void)state;
    for (teleport_style style = TELEPORT_NOWHERE; style <= TELEPORT_UNRELEASED; style++) {
        rig *r = rig_start((server_options){0});
        rig_client *c = rig_enter(r, "Walker");
        r->server->teleport_style = style;
        acd_player_key(c->player, ACD_KEY_FORWARD, true);
        play_teleport(rig_session(r, c), rig_place(r, "dungeon_hall"));
        rig_await(r, c, ACD_LIVE_CLOSED);
        assert_int_equal(c->status, ACD_ERROR_TIMEOUT);
        assert_contains(c->error.message, "the teleport timed out");
        rig_finish(r);
    }
}

static void a_second_teleport_at_any_moment_of_the_first_wins(void **state) {
    (void)state;
    for (int frames = 0; frames < 30; frames++) {
        rig *r = rig_start((server_options){.network.delay = 0.1f});
        rig_client *c = rig_enter(r, "Walker");
        acd_player_key(c->player, ACD_KEY_TURN_RIGHT, true);
        play_teleport(rig_session(r, c), rig_place(r, "dungeon_hall"));
        rig_run(r, frames * RIG_FRAME);
        play_teleport(rig_session(r, c), rig_place(r, "highland"));
        rig_run(r, 3);
        assert_int_equal(player_state(c).body.position.cell, rig_place(r, "highland").cell);
        assert_int_equal(totals(r).arrivals, player_state(c).arrivals);
        assert_true(frames > 0 || totals(r).arrivals == 2);
        assert_server_agrees(r, c);
        rig_finish(r);
    }
}

static void a_destination_that_the_data_lacks_is_explained(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    assert_int_equal(acd_live_say(c->live, "@teleloc 0x20200001 5 5 0", NULL), ACD_OK);
    rig_await(r, c, ACD_LIVE_CLOSED);
    assert_contains(c->error.message, "the data files have no land there");
    rig_finish(r);
}

static void a_live_run_replays_exactly(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_connect(r, (acd_live_options){.record_ticks = ACD_RECORD_ALL});
    thing_options guard = {THING_CREATURE, "Guard", 0x02000001, 0x09000001,
                           .position = rig_place(r, "0xA9B40025 97.6 99 94")};
    server_add(r->server, &guard);
    rig_await(r, c, ACD_LIVE_PLAYING);
    rig_hold(r, c, ACD_KEY_FORWARD, 2);
    rig_teleport(r, c, rig_place(r, "dungeon_hall"));
    rig_hold(r, c, ACD_KEY_LEFT, 1);
    assert_replays_exactly(r, c, 200);
    rig_finish(r);
}

// Sends a report that no sound client would.
static void assert_server_objects(message_kind kind, void (*spoil)(rig *, movement_report *),
                                  const char *complaint) {
    rig *r = rig_start((server_options){.lax = true});
    rig_client *c = rig_enter(r, "Walker");
    rig_teleport(r, c, rig_place(r, "cottage_inside"));
    message m = {.kind = kind,
                 .report = {.position = player_state(c).body.position,
                            .stamps = c->live->reporter.stamps,
                            .contact = 1}};
    spoil(r, &m.report);
    connection_send(&c->live->link, &m);
    rig_run(r, 0.1);
    assert_contains(r->log.bytes, complaint);
    rig_free(r);
}

static void with_an_old_counter(rig *r, movement_report *report) {
    (void)r;
    report->stamps.teleport--;
}

static void in_portal_space(rig *r, movement_report *report) {
    (void)report;
    rig_session(r, &r->clients[0])->in_portal_space = true;
}

static void in_the_next_room(rig *r, movement_report *report) {
    report->position.cell = rig_place(r, "cottage_bedroom").cell;
}

static void outdoors(rig *r, movement_report *report) {
    (void)r;
    position_rebase(&report->position);
}

static void in_no_room(rig *r, movement_report *report) {
    (void)r;
    report->position.cell |= 0x0F00;
    report->position.origin.x += 1;
}

static void in_a_dungeon(rig *r, movement_report *report) {
    report->position = rig_place(r, "dungeon_hall");
}

static void the_test_server_catches_what_it_should(void **state) {
    (void)state;
    assert_server_objects(MSG_JUMP, with_an_old_counter, "Jump with a wrong counter");
    assert_server_objects(MSG_MOVE_TO_STATE, in_portal_space, "MoveToState in portal space");
    assert_server_objects(MSG_AUTONOMOUS_POSITION, in_the_next_room, "does not hold it");
    assert_server_objects(MSG_AUTONOMOUS_POSITION, outdoors, "does not hold it");
    assert_server_objects(MSG_AUTONOMOUS_POSITION, in_no_room, "failed transition for +Walker");
    assert_server_objects(MSG_AUTONOMOUS_POSITION, in_a_dungeon, "pre-validation failed");
    assert_server_objects(MSG_LOGIN_COMPLETE, outdoors, "a LoginComplete too many");
}

static void a_fast_clock_gets_the_client_logged_off(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    for (int second = 0; second < 60 && c->status == ACD_OK; second++) {
        c->live->link.began -= 0.2;
        rig_run(r, 1);
    }
    assert_contains(r->log.bytes, "+Walker - disconnected for speedhacking");
    assert_contains(c->text.bytes, "TimeSync: client speed error");
    rig_free(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_at_rest_sends_one_position_and_then_nothing),
        cmocka_unit_test(keys_and_a_heartbeat_are_reported),
        cmocka_unit_test(a_jump_is_silent_in_the_air_unless_asked),
        cmocka_unit_test(the_servers_body_and_skills_are_used),
        cmocka_unit_test(a_forced_correction_moves_the_player_without_portal_space),
        cmocka_unit_test(silent_rejection_is_noticed),
        cmocka_unit_test(a_runner_who_gets_no_echo_is_held_by_the_leash),
        cmocka_unit_test(a_motion_of_the_servers_halts_a_runner_who_then_goes_on),
        cmocka_unit_test(a_character_that_does_not_fit_waits_to_be_moved),
        cmocka_unit_test(a_bad_network_is_not_taken_for_rejection),
        cmocka_unit_test(every_arrival_gets_one_login_complete_however_near_or_far),
        cmocka_unit_test(teleport_messages_may_come_late_twice_swapped_or_unannounced),
        cmocka_unit_test(a_teleport_that_never_ends_times_out),
        cmocka_unit_test(a_second_teleport_at_any_moment_of_the_first_wins),
        cmocka_unit_test(a_destination_that_the_data_lacks_is_explained),
        cmocka_unit_test(a_live_run_replays_exactly),
        cmocka_unit_test(the_test_server_catches_what_it_should),
        cmocka_unit_test(a_fast_clock_gets_the_client_logged_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
