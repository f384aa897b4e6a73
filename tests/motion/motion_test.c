// The interpreter and the motion table, in the parts that no recording of ACE exercises.
#include "support/stage.h"

#include "body/body.h"

#define COMBAT 0x8000003Cu
#define MAGIC 0x80000049u
#define WAVE 0x13000087u // A chat emote.
#define CAST 0x1000006Fu // An action that bars jumping.
#define KEY(stance, command) ((stance) << 16 | ((command)&0xFFFFFF))

// Every entry of the test's table has an animation of its own, of 10 frames at 30 a second.
enum {
    READY_CLIP,
    WALK_CLIP,
    RUN_CLIP,
    FALLING_CLIP,
    CROUCH_CLIP,
    COMBAT_CLIP,
    MAGIC_CLIP,
    DRAW_CLIP,
    SHEATHE_CLIP,
    TO_MAGIC_CLIP,
    WAVE_CLIP,
    CAST_CLIP,
    START_CLIP,
    STOP_CLIP,
    CLIPS
};

typedef struct {
    stage stage;
    motion_context who;
    uint32_t animations[CLIPS];
} rig;

static rig rig_open(const char *rules) {
    rig r;
    world_builder *w = wb_new_plain();
    dat_clip c[CLIPS];
    for (int i = 0; i < CLIPS; i++) {
        r.animations[i] = wb_stride(w, 10, v3(0, i == WALK_CLIP ? 0.1f : 0, 0));
        c[i] = (dat_clip){r.animations[i], 0, -1, 30};
    }
    const uint32_t usual = STANCE_NON_COMBAT;
#define ENTRY(id, clip)                                                                            \
    { id, 1, .clips = &c[clip] }
    const dat_motion cycles[] = {ENTRY(KEY(usual, MOTION_READY), READY_CLIP),
                                 ENTRY(KEY(usual, MOTION_WALK_FORWARD), WALK_CLIP),
                                 ENTRY(KEY(usual, MOTION_RUN_FORWARD), RUN_CLIP),
                                 ENTRY(KEY(usual, MOTION_FALLING), FALLING_CLIP),
                                 ENTRY(KEY(usual, MOTION_CROUCH), CROUCH_CLIP),
                                 ENTRY(KEY(usual, MOTION_SLEEPING), CROUCH_CLIP),
                                 ENTRY(KEY(usual, MOTION_DEAD), CROUCH_CLIP),
                                 ENTRY(KEY(COMBAT, MOTION_READY), COMBAT_CLIP),
                                 ENTRY(KEY(MAGIC, MOTION_READY), MAGIC_CLIP)};
    const dat_motion from_rest[] = {ENTRY(COMBAT, DRAW_CLIP), ENTRY(MAGIC, TO_MAGIC_CLIP),
                                    ENTRY(WAVE, WAVE_CLIP), ENTRY(CAST, CAST_CLIP),
                                    ENTRY(MOTION_WALK_FORWARD, START_CLIP)};
    const dat_link links[] = {
        {KEY(usual, MOTION_READY), COUNT_OF(from_rest), from_rest},
        {KEY(usual, MOTION_WALK_FORWARD), 1, (dat_motion[]){ENTRY(MOTION_READY, STOP_CLIP)}},
        {KEY(COMBAT, MOTION_READY), 1, (dat_motion[]){ENTRY(usual, SHEATHE_CLIP)}}};
    const dat_pair rests[] = {{usual, MOTION_READY}, {COMBAT, MOTION_READY}, {MAGIC, MOTION_READY}};
    uint32_t table = wb_motion_table(
        w, &(dat_motion_table){0, usual, 3, COUNT_OF(cycles), 0, 3, rests, cycles, NULL, links});
    r.stage = stage_build(w, "motion");
    const acd_skills skills = {.run_skill = 200, .jump_skill = 200};
    stage_body(&r.stage, rules, (acd_body_options){.motion_table = table, .skills = &skills});
    stage_place(&r.stage, outdoors_at(100, 100, WB_GROUND, 0));
    assert_int_equal(body_motion_context(r.stage.view, r.stage.body, &r.who, NULL), ACD_OK);
    return r;
}

static motion_result press(const rig *r, uint32_t command) {
    return motion_press(&r->who, (played){command, 1}, HOLD_UNSPECIFIED, false);
}

// The clips that play from now on, the last for good.
static void check_plays(rig *r, const int *clips, size_t count) {
    size_t at = 0;
    for (int tick = 0; tick < 90; tick++) {
        acd_body_get_state(r->stage.body, &r->stage.now);
        if (tick > 0 && r->stage.now.animation != r->animations[clips[at]])
            at++;
        assert_in_range(at, 0, count - 1);
        assert_int_equal(r->stage.now.animation, r->animations[clips[at]]);
        stage_step(&r->stage, IDLE, 1);
    }
    assert_int_equal(at, count - 1);
}
#define assert_plays(r, ...)                                                                       \
    check_plays(r, (const int[]){__VA_ARGS__}, sizeof(int[]){__VA_ARGS__} / sizeof(int))

static void run_rates_follow_skill_and_under_retail_rules_burden_and_stamina(void **state) {
    (void)state;
    static const struct {
        acd_skills skills;
        float ace, retail;
    } rows[] = {{{.run_skill = 0}, 1, 1},
                {{.run_skill = 100}, 1.9167f, 1.9167f},
                {{.run_skill = 799}, 3.1994f, 3.1994f},
                {{.run_skill = 800}, 4.5f, 4.5f},
                {{.run_skill = 900}, 4.5f, 3.25f},
                {{.run_skill = 200, .burden = 0.99f}, 2.375f, 2.375f},
                {{.run_skill = 200, .burden = 1.5f}, 2.375f, 1.6875f},
                {{.run_skill = 200, .exhausted = true}, 2.375f, 1}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_near(abilities_of(&rows[i].skills, &(acd_rules){0}).run_rate, rows[i].ace, 0.0001);
        assert_near(abilities_of(&rows[i].skills, &(acd_rules){.retail_limits = true}).run_rate,
                    rows[i].retail, 0.0001);
    }
}

static void jump_speed_follows_skill_charge_and_burden(void **state) {
    (void)state;
    static const struct {
        acd_skills skills;
        float extent, speed;
    } rows[] = {{{.jump_skill = 0}, 1, 2.619f},
                {{.jump_skill = 500}, 1, 11.038f},
                {{.jump_skill = 200}, 0.5f, 5.431f},
                {{.jump_skill = 200}, 0.01f, 2.619f},
                {{.jump_skill = 200, .burden = 1.5f}, 1, 5.431f},
                {{.jump_skill = 200, .exhausted = true}, 1, 2.619f}};
    const acd_rules ace = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        abilities able = abilities_of(&rows[i].skills, &ace);
        assert_near(jump_speed_of(&able, &ace, rows[i].extent), rows[i].speed, 0.001);
    }
}

static void a_stance_is_reached_by_its_link_or_by_way_of_the_default_stance(void **state) {
    (void)state;
    rig r = rig_open("ace");
    assert_int_equal(press(&r, COMBAT), MOTION_DONE);
    assert_plays(&r, DRAW_CLIP, COMBAT_CLIP);
    assert_int_equal(press(&r, MAGIC), MOTION_DONE);
    assert_plays(&r, SHEATHE_CLIP, TO_MAGIC_CLIP, MAGIC_CLIP);
    assert_int_equal(press(&r, 0x8000003F), MOTION_NOT_IN_TABLE);
    assert_int_equal(r.who.interpreter->meant.stance, MAGIC);
    assert_int_equal(press(&r, MOTION_RUN_FORWARD), MOTION_DONE); // The default stance's cycle.
    assert_plays(&r, RUN_CLIP);
    stage_close(&r.stage);
}

static void combat_refuses_resting_and_emotes(void **state) {
    (void)state;
    rig r = rig_open("ace");
    press(&r, COMBAT);
    assert_int_equal(press(&r, MOTION_CROUCH), 0x3F);
    assert_int_equal(press(&r, MOTION_SITTING), 0x40);
    assert_int_equal(press(&r, MOTION_SLEEPING), 0x41);
    assert_int_equal(press(&r, WAVE), 0x42);
    stage_close(&r.stage);
}

static void a_quick_change_of_mind_cancels_the_detour(void **state) {
    (void)state;
    rig r = rig_open("ace");
    press(&r, COMBAT);
    press(&r, STANCE_NON_COMBAT);
    press(&r, COMBAT);
    assert_int_equal(r.who.interpreter->animator.sequence.count, 2);
    assert_plays(&r, DRAW_CLIP, COMBAT_CLIP);
    stage_close(&r.stage);
}

static void an_action_plays_once_and_a_walker_stops_for_it(void **state) {
    (void)state;
    rig r = rig_open("ace");
    assert_int_equal(press(&r, WAVE), MOTION_DONE);
    assert_plays(&r, WAVE_CLIP, READY_CLIP);
    press(&r, MOTION_WALK_FORWARD);
    assert_plays(&r, START_CLIP, WALK_CLIP);
    assert_int_equal(press(&r, WAVE), MOTION_DONE);
    assert_plays(&r, STOP_CLIP, WAVE_CLIP, START_CLIP, WALK_CLIP);
    stage_close(&r.stage);
}

static void death_does_not_wait_for_an_action(void **state) {
    (void)state;
    rig r = rig_open("ace");
    press(&r, WAVE);
    stage_step(&r.stage, IDLE, 2);
    assert_int_equal(press(&r, MOTION_DEAD), MOTION_DONE);
    assert_plays(&r, CROUCH_CLIP);
    stage_close(&r.stage);
}

static void only_a_creature_runs_by_holding_the_run_key(void **state) {
    (void)state;
    for (int thing = 0; thing < 2; thing++) {
        rig r = rig_open("ace");
        r.who.mover->kind = thing ? ACD_KIND_THING : ACD_KIND_CREATURE;
        motion_press(&r.who, (played){MOTION_WALK_FORWARD, 1}, HOLD_RUN, false);
        assert_int_equal(r.who.interpreter->meant.axes[AXIS_FORWARD].command,
                         thing ? MOTION_WALK_FORWARD : MOTION_RUN_FORWARD);
        stage_close(&r.stage);
    }
}

static void six_actions_can_wait_and_none_starts_in_the_air(void **state) {
    (void)state;
    rig r = rig_open("ace");
    for (int i = 0; i < 6; i++)
        assert_int_equal(press(&r, WAVE), MOTION_DONE);
    assert_int_equal(press(&r, WAVE), MOTION_TOO_MANY_ACTIONS);
    stage_step(&r.stage, IDLE, 11);
    assert_int_equal(press(&r, WAVE), MOTION_DONE);
    assert_int_equal(motion_jump(&r.who, 1), MOTION_DONE);
    assert_int_equal(press(&r, WAVE), MOTION_IN_THE_AIR);
    stage_close(&r.stage);
}

static void one_waiting_spell_bars_a_retail_jump_and_ace_needs_two(void **state) {
    (void)state;
    for (int retail = 0; retail < 2; retail++) {
        rig r = rig_open(retail ? "retail" : "ace");
        for (int i = retail; i < 2; i++)
            press(&r, CAST);
        assert_int_equal(motion_jump(&r.who, 1), MOTION_CANNOT_JUMP_NOW);
        stage_step(&r.stage, IDLE, 11);
        assert_int_equal(motion_jump(&r.who, 1), MOTION_DONE);
        stage_close(&r.stage);
    }
}

static void crouching_bars_a_charge_and_sleeping_does_under_retail_rules(void **state) {
    (void)state;
    for (int retail = 0; retail < 2; retail++) {
        rig r = rig_open(retail ? "retail" : "ace");
        press(&r, MOTION_CROUCH);
        assert_int_equal(motion_charge_jump(&r.who), MOTION_CANNOT_JUMP_NOW);
        stage_step(&r.stage, (acd_input){.charge = 1}, 1);
        assert_true(r.stage.last.flags & ACD_STEP_JUMP_REFUSED);
        press(&r, MOTION_SLEEPING);
        assert_int_equal(motion_charge_jump(&r.who), retail ? MOTION_CANNOT_JUMP_NOW : MOTION_DONE);
        assert_int_equal(motion_jump(&r.who, 1), MOTION_CANNOT_JUMP_NOW);
        assert_false(r.who.interpreter->standing_jump);
        stage_close(&r.stage);
    }
}

static void a_hold_key_lasts_for_one_press_or_stays_with_its_axis(void **state) {
    (void)state;
    rig r = rig_open("ace");
    const played walk = {MOTION_WALK_FORWARD, 1},
                 *meant = &r.who.interpreter->meant.axes[AXIS_FORWARD];
    for (int own = 0; own < 2; own++) {
        motion_press(&r.who, walk, HOLD_RUN, own);
        assert_true(meant->command == MOTION_RUN_FORWARD && meant->speed == 2.375f);
        motion_reapply(&r.who);
        assert_int_equal(meant->command, own ? MOTION_RUN_FORWARD : MOTION_WALK_FORWARD);
    }
    assert_int_equal(motion_release(&r.who, walk.command, HOLD_NONE), MOTION_NOT_IN_TABLE);
    motion_set_run(&r.who, true);
    motion_press(&r.who, walk, HOLD_NONE, false);
    assert_int_equal(r.who.interpreter->raw.hold, HOLD_NONE);
    stage_close(&r.stage);
}

static void states_from_the_network_replace_what_is_playing(void **state) {
    (void)state;
    rig r = rig_open("ace");
    motion_replace_meant(&r.who, &(motion_state){.axes = {{MOTION_RUN_FORWARD, 2.375f}}});
    assert_near(motion_nominal_velocity(r.who.interpreter).y, 9.5, 0.0001);
    assert_plays(&r, RUN_CLIP);
    motion_replace_meant(&r.who, &(motion_state){0});
    assert_int_equal(motion_play_action(&r.who, (played){WAVE, 1}), MOTION_DONE);
    assert_plays(&r, WAVE_CLIP, READY_CLIP);
    stage_close(&r.stage);
}

static void a_server_launches_a_body_at_the_velocity_that_it_is_told(void **state) {
    (void)state;
    rig r = rig_open("ace");
    stage_step(&r.stage, (acd_input){.face = true, .heading = 90}, 1);
    motion_launch(&r.who, v3(0, 3, 4));
    stage_step(&r.stage, IDLE, 1);
    assert_near(r.stage.now.velocity.x, 3, 0.0001);
    assert_near(r.stage.now.velocity.z, 4 - 9.8 / 30, 0.0001);
    assert_int_equal(r.stage.now.animation, r.animations[FALLING_CLIP]);
    stage_close(&r.stage);
}

static void a_hook_counts_as_a_finished_clip_in_its_own_direction(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    const frame still = FRAME_IDENTITY;
    dat_pose poses[4] = {wb_pose(&still), wb_pose(&still), wb_pose(&still), wb_pose(&still)};
    poses[2].hook_count = 1;
    poses[2].hooks = &(dat_hook){.type = DAT_HOOK_ANIMATION_DONE, .direction = 1};
    uint32_t id =
        wb_animation(w, &(dat_animation){.part_count = 1, .frame_count = 4, .poses = poses});
    const dat_motion cycle = {KEY(STANCE_NON_COMBAT, MOTION_READY), 1,
                              .clips = &(dat_clip){id, 0, -1, 30}};
    id = wb_motion_table(w, &(dat_motion_table){.cycle_count = 1, .cycles = &cycle});
    stage s = stage_build(w, "motion");
    const motion_table *table;
    assert_int_equal(motion_table_get(s.view, id, &table, NULL), ACD_OK);
    for (int speed = -1; speed <= 1; speed += 2) {
        clip_sequence playing = {0};
        uint32_t finished;
        sequence_append(&playing, table, table->cycles.entries, (float)speed);
        sequence_advance(&playing, table, 12.5f / 30, &finished);
        assert_int_equal(finished, speed > 0 ? 3 : 0);
    }
    stage_close(&s);
}

// ---- Tables and keys that ACE's queues would not survive

static void check_bounded(const acd_body *body) {
    const animator *a = &body->interpreter.animator;
    assert_in_range(a->sequence.count, 0, MOST_CLIPS);
    assert_in_range(a->pending.count, 0, MOST_PENDING);
    assert_in_range(a->modifier_count, 0, MOST_MODIFIERS);
    assert_true(v3_is_finite(body->mover.position.origin));
    assert_true(isfinite(quat_dot(body->mover.position.rotation, body->mover.position.rotation)));
}

static void tapping_keys_faster_than_their_links_play_fills_no_queue(void **state) {
    (void)state;
    stage s = stage_open(DEMO_DIR);
    stage_body(&s, "ace", (acd_body_options){.motion_table = 0x09000003});
    stage_place(&s, stage_location(&s, "crossroads"));
    uint32_t most = 0;
    for (int i = 0; i < 2000; i++) {
        stage_step(&s, (acd_input){.turn = (int8_t)(i % 2)}, 1);
        check_bounded(s.body);
        most = max_int((int)most, (int)s.body->interpreter.animator.sequence.count);
    }
    assert_true(most >= 30);
    stage_step(&s, IDLE, 600);
    assert_int_equal(s.body->interpreter.animator.sequence.count, 1);
    stage_step(&s, RUN, 30);
    assert_true(v3_length(s.now.achieved) > 3);
    stage_close(&s);
}

static uint32_t below(uint32_t *seed, size_t limit) {
    *seed = *seed * 1664525u + 1013904223u;
    return (*seed >> 8) % (uint32_t)limit;
}
#define ANY(seed, list) ((list)[below(seed, COUNT_OF(list))])

static const uint32_t COMMANDS[] = {MOTION_READY,
                                    MOTION_WALK_FORWARD,
                                    MOTION_RUN_FORWARD,
                                    MOTION_TURN_RIGHT,
                                    MOTION_SIDESTEP_RIGHT,
                                    MOTION_FALLING,
                                    STANCE_NON_COMBAT,
                                    COMBAT,
                                    WAVE,
                                    0xF0000001,
                                    0x20000002,
                                    0};

// Any command can be a stance's rest, a modifier of itself, or a link of 255 clips at any rate.
static uint32_t add_hostile_table(world_builder *w, uint32_t *seed) {
    static const float rates[] = {30, -30, 0, 1e-30f, 1e9f, -3e38f, 0.5f};
    static const int32_t frames[] = {0, -1, 1, INT32_MAX, INT32_MIN};
    static const uint8_t lengths[] = {0, 1, 1, 2, 31, 40, 255};
    const uint32_t animations[] = {wb_stride(w, 1, v3(0, 0.1f, 0)), wb_stride(w, 0, v3(0, 0, 0)),
                                   wb_stride(w, 5, v3(3e38f, 0, 0)), 0x0300FFFF};
    const uint32_t stances[] = {STANCE_NON_COMBAT, COMBAT};
    enum {
        KEYS = 2 * COUNT_OF(COMMANDS)
    };
    dat_clip clips[300];
    dat_motion entries[KEYS], targets[COUNT_OF(COMMANDS)];
    dat_link links[KEYS];
    for (size_t i = 0; i < COUNT_OF(clips); i++)
        clips[i] = (dat_clip){ANY(seed, animations), ANY(seed, frames), ANY(seed, frames),
                              ANY(seed, rates)};
    for (size_t i = 0; i < KEYS; i++) {
        entries[i] = (dat_motion){KEY(stances[i % 2], COMMANDS[i / 2]),
                                  ANY(seed, lengths),
                                  (uint8_t)below(seed, 4),
                                  clips + below(seed, 40),
                                  v3(ANY(seed, rates), 0, 0),
                                  v3(0, 0, ANY(seed, rates))};
        targets[i / 2] = entries[i];
        targets[i / 2].key = COMMANDS[i / 2];
        links[i] = (dat_link){entries[i].key, below(seed, COUNT_OF(targets) + 1), targets};
    }
    const dat_pair rests[] = {{stances[0], ANY(seed, COMMANDS)}, {stances[1], ANY(seed, COMMANDS)}};
    return wb_motion_table(w, &(dat_motion_table){0, ANY(seed, stances), below(seed, 3),
                                                  below(seed, KEYS + 1), below(seed, KEYS + 1),
                                                  KEYS, rests, entries, entries, links});
}

static void no_motion_table_overflows_a_queue_hangs_or_loses_the_body(void **state) {
    (void)state;
    uint32_t seed = 1, tables[40];
    world_builder *w = wb_new_plain();
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        tables[i] = add_hostile_table(w, &seed);
    stage s = stage_build(w, "motion");
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        motion_context who;
        stage_body(&s, "retail", (acd_body_options){.motion_table = tables[i]});
        stage_place(&s, outdoors_at(100, 100, WB_GROUND, 0));
        for (int tick = 0; tick < 100; tick++) {
            assert_int_equal(body_motion_context(s.view, s.body, &who, NULL), ACD_OK);
            played any = {ANY(&seed, COMMANDS), (float)below(&seed, 4) - 1};
            motion_press(&who, any, (hold_key)below(&seed, 3), false);
            if (below(&seed, 3) == 0)
                motion_release(&who, ANY(&seed, COMMANDS), HOLD_UNSPECIFIED);
            if (below(&seed, 30) == 0)
                motion_replace_meant(&who, &(motion_state){0});
            stage_step(&s, (acd_input){.run = tick % 7 < 3, .jump = tick == 80}, 1);
            check_bounded(s.body);
        }
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_rates_follow_skill_and_under_retail_rules_burden_and_stamina),
        cmocka_unit_test(jump_speed_follows_skill_charge_and_burden),
        cmocka_unit_test(a_stance_is_reached_by_its_link_or_by_way_of_the_default_stance),
        cmocka_unit_test(combat_refuses_resting_and_emotes),
        cmocka_unit_test(a_quick_change_of_mind_cancels_the_detour),
        cmocka_unit_test(an_action_plays_once_and_a_walker_stops_for_it),
        cmocka_unit_test(death_does_not_wait_for_an_action),
        cmocka_unit_test(only_a_creature_runs_by_holding_the_run_key),
        cmocka_unit_test(six_actions_can_wait_and_none_starts_in_the_air),
        cmocka_unit_test(one_waiting_spell_bars_a_retail_jump_and_ace_needs_two),
        cmocka_unit_test(crouching_bars_a_charge_and_sleeping_does_under_retail_rules),
        cmocka_unit_test(a_hold_key_lasts_for_one_press_or_stays_with_its_axis),
        cmocka_unit_test(states_from_the_network_replace_what_is_playing),
        cmocka_unit_test(a_server_launches_a_body_at_the_velocity_that_it_is_told),
        cmocka_unit_test(a_hook_counts_as_a_finished_clip_in_its_own_direction),
        cmocka_unit_test(tapping_keys_faster_than_their_links_play_fills_no_queue),
        cmocka_unit_test(no_motion_table_overflows_a_queue_hangs_or_loses_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
