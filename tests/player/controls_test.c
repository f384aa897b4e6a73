// Keys, jumping and time.
#include "support/play.h"

#include "math/trig.h"

// Level ground with nothing on it, facing north, running at 4 m/s.
static play on_a_plain(const char *rules) {
    const acd_player_options options = {.body.skills =
                                            &(acd_skills){.run_rate = 1, .jump_skill = 100}};
    play p = play_open(stage_build(wb_new_plain(), "controls"), rules, NULL, options);
    play_place(&p, "0xA9B40025 [100 100 20]");
    return p;
}

// The mean over three seconds, in which animation frames even out.
static void check_velocity(play *p, double east, double north) {
    const acd_position from = p->now.body.position;
    play_ticks(p, 90);
    acd_vec3 way = acd_position_offset(&from, &p->now.body.position);
    assert_near(way.x / 3, east, 0.05);
    assert_near(way.y / 3, north, 0.05);
}

static void each_key_moves_at_its_own_speed(void **state) {
    (void)state;
    static const struct {
        acd_key key;
        bool walk;
        double east, north;
    } rows[] = {{ACD_KEY_FORWARD, false, 0, 4},
                {ACD_KEY_FORWARD, true, 0, 3.12},
                {ACD_KEY_BACK, false, 0, -2.03},
                {ACD_KEY_RIGHT, true, 1.56, 0},
                {ACD_KEY_LEFT, false, -1.56, 0}};
    play p = on_a_plain("retail");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        acd_player_key(p.player, ACD_KEY_WALK, rows[i].walk);
        play_press(&p, rows[i].key);
        check_velocity(&p, rows[i].east, rows[i].north);
        acd_player_stop(p.player);
        check_velocity(&p, 0, 0);
    }
    play_close(&p);
}

static void of_two_opposite_keys_the_later_counts_until_it_is_let_go(void **state) {
    (void)state;
    play p = on_a_plain("retail");
    play_press(&p, ACD_KEY_FORWARD);
    play_press(&p, ACD_KEY_BACK);
    play_press(&p, ACD_KEY_FORWARD); // The keyboard's repeat.
    check_velocity(&p, 0, -2.03);
    play_release(&p, ACD_KEY_BACK);
    check_velocity(&p, 0, 4);
    play_close(&p);
}

static void running_while_turning_and_strafing_goes_round_a_circle(void **state) {
    (void)state;
    const double speed = hypot(4, 1.56), turn_rate = 1.5 * 1.5;
    play p = on_a_plain("retail");
    play_press(&p, ACD_KEY_FORWARD);
    play_press(&p, ACD_KEY_RIGHT);
    play_press(&p, ACD_KEY_TURN_RIGHT);
    play_ticks(&p, 42);                              // Half of the way round.
    assert_int_equal(p.now.body.motion, 0x44000007); // RunForward.
    assert_near(acd_heading_of_rotation(p.now.body.position.rotation), turn_rate * 1.4 * 180 / PI,
                0.1);
    assert_near(play_distance(&p, "0xA9B40025 [100 100 20]"), 2 * speed / turn_rate, 0.05);
    assert_int_equal(p.now.airborne_ticks, 0);
    play_close(&p);
}

static void autorun_outlasts_strafing_and_turning_but_not_forward_back_or_stop(void **state) {
    (void)state;
    static const acd_key keys[] = {ACD_KEY_LEFT,    ACD_KEY_TURN_RIGHT, ACD_KEY_WALK,
                                   ACD_KEY_FORWARD, ACD_KEY_BACK,       ACD_KEY_AUTORUN};
    play p = on_a_plain("retail");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        play_press(&p, ACD_KEY_AUTORUN);
        play_release(&p, ACD_KEY_AUTORUN);
        play_press(&p, keys[i]);
        play_ticks(&p, 5);
        play_release(&p, keys[i]);
        acd_player_face(p.player, 90);
        check_velocity(&p, i < 3 ? 4 : 0, 0);
        assert_int_equal(p.now.autorun, i < 3);
        acd_player_stop(p.player);
        check_velocity(&p, 0, 0);
    }
    play_close(&p);
}

static void new_skills_take_effect_in_mid_run(void **state) {
    (void)state;
    play p = on_a_plain("retail");
    play_press(&p, ACD_KEY_FORWARD);
    play_ticks(&p, 5);
    assert_int_equal(acd_player_set_skills(p.player, &(acd_skills){.run_skill = 200}, NULL), 0);
    check_velocity(&p, 0, 9.5);
    acd_player_set_skills(p.player, &(acd_skills){.run_skill = 200, .burden = 1.5f}, NULL);
    check_velocity(&p, 0, 6.75);
    play_close(&p);
}

static void a_jump_charges_for_up_to_a_second_and_leaves_when_the_key_is_let_go(void **state) {
    (void)state;
    static const struct {
        int ticks;
        float extent, height;
    } rows[] = {{0, 0, 0.35f}, {15, 0.5f, 0.818f}, {60, 1, 1.636f}};
    play p = on_a_plain("retail");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_true(p.now.charge < 0);
        play_press(&p, ACD_KEY_JUMP);
        play_ticks(&p, rows[i].ticks);
        play_look(&p);
        assert_true(p.now.charge == rows[i].extent && p.events[ACD_EVENT_JUMPED] == (int)i);
        play_release(&p, ACD_KEY_JUMP);
        assert_int_equal(play_until(&p, ACD_EVENT_JUMPED), 1);
        float launch = sqrtf(19.6f * rows[i].height);
        assert_near(p.last[ACD_EVENT_JUMPED].extent, rows[i].extent, 0.002);
        assert_near(p.last[ACD_EVENT_JUMPED].velocity.z, launch, 0.002);
        play_until(&p, ACD_EVENT_LANDED);
        assert_near(p.last[ACD_EVENT_LANDED].speed, launch, 0.5);
        play_ticks(&p, 30);
    }
    play_close(&p);
}

static void keys_aim_a_jump_charged_from_a_standstill_but_do_not_move_the_player(void **state) {
    (void)state;
    play p = on_a_plain("retail");
    play_press(&p, ACD_KEY_JUMP);
    play_ticks(&p, 1);
    play_press(&p, ACD_KEY_FORWARD);
    check_velocity(&p, 0, 0);
    play_release(&p, ACD_KEY_JUMP);
    play_until(&p, ACD_EVENT_JUMPED);
    assert_near(p.last[ACD_EVENT_JUMPED].velocity.y, 4, 0.0001);
    play_ticks(&p, 120);
    play_press(&p, ACD_KEY_JUMP); // A runner goes on running.
    check_velocity(&p, 0, 4);
    play_close(&p);
}

static void keys_work_again_however_a_charge_ends(void **state) {
    (void)state;
    play p = on_a_plain("retail");
    for (int way = 0; way < 3; way++) {
        play_press(&p, ACD_KEY_JUMP);
        play_ticks(&p, 5);
        if (way == 0)
            acd_player_stop(p.player);
        else if (way == 1) // A trip that fails.
            acd_player_teleport(p.player, &(acd_position){.cell = 0x11110001});
        else // The jump is refused.
            acd_player_set_skills(p.player, &(acd_skills){.run_rate = 1, .burden = 2}, NULL);
        play_release(&p, ACD_KEY_JUMP);
        play_press(&p, ACD_KEY_FORWARD);
        play_ticks(&p, 2);
        check_velocity(&p, 0, 4);
        play_release(&p, ACD_KEY_FORWARD);
        play_ticks(&p, 1);
    }
    assert_int_equal(p.events[ACD_EVENT_JUMPED], 0);
    assert_int_equal(p.events[ACD_EVENT_JUMP_REFUSED], 1);
    play_close(&p);
}

static void an_arcade_jump_leaves_when_the_key_goes_down(void **state) {
    (void)state;
    play p = on_a_plain("arcade");
    play_press(&p, ACD_KEY_JUMP);
    assert_int_equal(play_until(&p, ACD_EVENT_JUMPED), 1);
    play_release(&p, ACD_KEY_JUMP);
    play_ticks(&p, 60);
    assert_int_equal(p.events[ACD_EVENT_JUMPED] + p.events[ACD_EVENT_JUMP_REFUSED], 1);
    play_close(&p);
}

static void crossings_are_events_with_the_old_cell_and_the_new_position(void **state) {
    (void)state;
    play p = play_at("cottage_outside");
    play_press(&p, ACD_KEY_FORWARD);
    play_until(&p, ACD_EVENT_CHANGED_CELL);
    const acd_event *event = &p.last[ACD_EVENT_CHANGED_CELL];
    assert_true(event->flags & ACD_STEP_WENT_INDOORS);
    assert_true(event->id == 0xA9B4001D && event->position.cell == 0xA9B40103);
    play_close(&p);
}

static void only_the_latest_256_events_are_kept(void **state) {
    (void)state;
    play p = on_a_plain("retail");
    for (uint16_t trip = 1; trip <= 300; trip++)
        acd_player_begin_teleport(p.player, trip);
    play_look(&p);
    assert_int_equal(p.events[ACD_EVENT_TELEPORT_STARTED], 256);
    assert_int_equal(p.last[ACD_EVENT_TELEPORT_STARTED].id, 300);
    play_close(&p);
}

static void steer_for_200_ticks(void *user, acd_player *player) {
    acd_player_state now;
    acd_player_get_state(player, &now);
    if (now.ticks == 200)
        *(acd_body_state *)user = now.body;
    acd_player_key(player, ACD_KEY_FORWARD, true);
    acd_player_key(player, ACD_KEY_TURN_LEFT, now.ticks % 50 > 30);
    acd_player_key(player, ACD_KEY_JUMP, now.ticks % 70 > 55);
}

static void any_frame_time_gives_the_same_ticks(void **state) {
    (void)state;
    static const double frames[] = {1.0 / 30, 1.0 / 144, 0.0007, 0.051, 1.9};
    acd_body_state ends[COUNT_OF(frames)] = {0};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        play p = play_at("cottage_outside");
        acd_player_set_pilot(p.player, steer_for_200_ticks, &ends[i]);
        double time = 0;
        for (; time < 7; time += frames[i])
            assert_int_equal(acd_player_update(p.player, frames[i], NULL), ACD_OK);
        play_look(&p);
        assert_near((double)p.now.ticks, time * 30 - 0.5, 0.501);
        assert_true(ends[i].position.cell != 0);
        assert_memory_equal(&ends[i], &ends[0], sizeof *ends);
        play_close(&p);
    }
}

static void a_long_pause_is_cut_to_two_seconds_and_nonsense_changes_nothing(void **state) {
    (void)state;
    play p = on_a_plain("retail");
    assert_int_equal(acd_player_update(p.player, -1, NULL), ACD_ERROR_ARGUMENT);
    assert_int_equal(acd_player_update(p.player, NAN, NULL), ACD_ERROR_ARGUMENT);
    acd_player_face(p.player, NAN);
    acd_player_key(p.player, (acd_key)99, true);
    assert_int_equal(acd_player_update(p.player, INFINITY, NULL), ACD_OK);
    play_look(&p);
    assert_int_equal(p.now.ticks, 60);
    assert_true(p.now.pose.rotation.w == 1 && p.now.pose.origin.y == 100);
    play_close(&p);
}

static void odd_headings_and_charges_leave_the_player_sound(void **state) {
    (void)state;
    static const float odd[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e12f, 1e-44f, -1};
    play p = on_a_plain("retail");
    play_press(&p, ACD_KEY_FORWARD);
    for (size_t i = 0; i < COUNT_OF(odd); i++) {
        acd_player_face(p.player, odd[i]);
        acd_player_jump(p.player, odd[i]);
        play_look(&p);
        assert_near(quat_dot(p.now.pose.rotation, p.now.pose.rotation), 1, 1e-5);
        play_ticks(&p, 60);
        assert_near(quat_dot(p.now.pose.rotation, p.now.pose.rotation), 1, 1e-5);
        assert_int_equal(p.now.body.ground, ACD_GROUND_STANDING);
        assert_int_equal(p.events[ACD_EVENT_JUMPED], i + 1);
    }
    play_close(&p);
}

static void the_pose_for_drawing_moves_evenly_between_ticks_and_over_a_border(void **state) {
    (void)state;
    play p = on_a_plain("retail");
    play_place(&p, "0xA9B40028 [100 190 20]");
    play_press(&p, ACD_KEY_FORWARD);
    play_ticks(&p, 2);
    for (int i = 0; i < 144; i++) {
        const acd_position before = p.now.pose;
        acd_player_update(p.player, 1.0 / 144, NULL);
        play_look(&p);
        assert_near(acd_position_offset(&before, &p.now.pose).y, 4.0 / 144, 0.0005);
    }
    assert_int_equal(p.now.pose.cell, 0xA9B50021);
    play_close(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_moves_at_its_own_speed),
        cmocka_unit_test(of_two_opposite_keys_the_later_counts_until_it_is_let_go),
        cmocka_unit_test(running_while_turning_and_strafing_goes_round_a_circle),
        cmocka_unit_test(autorun_outlasts_strafing_and_turning_but_not_forward_back_or_stop),
        cmocka_unit_test(new_skills_take_effect_in_mid_run),
        cmocka_unit_test(a_jump_charges_for_up_to_a_second_and_leaves_when_the_key_is_let_go),
        cmocka_unit_test(keys_aim_a_jump_charged_from_a_standstill_but_do_not_move_the_player),
        cmocka_unit_test(keys_work_again_however_a_charge_ends),
        cmocka_unit_test(an_arcade_jump_leaves_when_the_key_goes_down),
        cmocka_unit_test(crossings_are_events_with_the_old_cell_and_the_new_position),
        cmocka_unit_test(only_the_latest_256_events_are_kept),
        cmocka_unit_test(any_frame_time_gives_the_same_ticks),
        cmocka_unit_test(a_long_pause_is_cut_to_two_seconds_and_nonsense_changes_nothing),
        cmocka_unit_test(odd_headings_and_charges_leave_the_player_sound),
        cmocka_unit_test(the_pose_for_drawing_moves_evenly_between_ticks_and_over_a_border),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
