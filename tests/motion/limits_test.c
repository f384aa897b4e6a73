// Motion tables and keys that go past each of a body's fixed capacities.
#include "worlds/warnings.h"

#include "body/body.h"

#define KEY(command) (STANCE_NON_COMBAT << 16 | ((command)&0xFFFFFF))
#define WAVE 0x13000087u
#define DRIFT 0x20000100u // The first of ten modifiers, each of 1 m/s to the right.

typedef struct {
    uint8_t link_clips; // Of starting to walk, and of waving.
    float walk_rate;
    uint32_t hooks; // "Animation done", in one frame of each link.
} table_shape;

static warnings told;
static stage s;
static motion_context who;
static uint32_t walking;

// It walks 0.1 m a frame, and stands still in its links.
static void open_with(table_shape shape) {
    static dat_hook done[256];
    for (size_t i = 0; i < COUNT_OF(done); i++)
        done[i] = (dat_hook){.type = DAT_HOOK_ANIMATION_DONE};
    world_builder *w = wb_new_plain();
    const frame still = FRAME_IDENTITY;
    dat_pose poses[3] = {wb_pose(&still), wb_pose(&still), wb_pose(&still)};
    poses[1].hook_count = shape.hooks;
    poses[1].hooks = done;
    uint32_t pause =
        wb_animation(w, &(dat_animation){.part_count = 1, .frame_count = 3, .poses = poses});
    walking = wb_stride(w, 10, v3(0, 0.1f, 0));
    const dat_clip rest = {wb_stride(w, 10, v3(0, 0, 0)), 0, -1, 30};
    const dat_clip walk = {walking, 0, -1, shape.walk_rate};
    dat_clip pauses[UINT8_MAX];
    for (size_t i = 0; i < COUNT_OF(pauses); i++)
        pauses[i] = (dat_clip){pause, 0, -1, 30};
    const dat_motion cycles[] = {{KEY(MOTION_READY), 1, .clips = &rest},
                                 {KEY(MOTION_FALLING), 1, .clips = &rest},
                                 {KEY(MOTION_WALK_FORWARD), 1, .clips = &walk}};
    dat_motion modifiers[10];
    for (uint32_t i = 0; i < COUNT_OF(modifiers); i++)
        modifiers[i] = (dat_motion){KEY(DRIFT + i), .velocity = {1, 0, 0}};
    const dat_motion targets[] = {{MOTION_WALK_FORWARD, shape.link_clips, .clips = pauses},
                                  {WAVE, shape.link_clips, .clips = pauses}};
    const dat_link link = {KEY(MOTION_READY), COUNT_OF(targets), targets};
    const dat_pair at_rest = {STANCE_NON_COMBAT, MOTION_READY};
    uint32_t table = wb_motion_table(w, &(dat_motion_table){0, STANCE_NON_COMBAT, 1,
                                                            COUNT_OF(cycles), COUNT_OF(modifiers),
                                                            1, &at_rest, cycles, modifiers, &link});
    s = stage_build_warning(w, "motion_limits", &told);
    stage_body(&s, "retail", (acd_body_options){.motion_table = table});
    stage_place(&s, outdoors_at(100, 100, WB_GROUND, 0));
    assert_int_equal(body_motion_context(s.view, s.body, &who, NULL), ACD_OK);
}

static int finish(void **state) {
    (void)state;
    stage_close(&s);
    return 0;
}

static motion_result press(uint32_t command) {
    return motion_press(&who, (played){command, 1}, HOLD_UNSPECIFIED, false);
}

static void assert_comes_to_walk(void) {
    stage_step(&s, IDLE, 4 * MOST_CLIPS);
    assert_int_equal(s.now.animation, walking);
    assert_int_equal(who.interpreter->animator.pending.count, 0);
    float before = s.now.position.origin.y;
    stage_step(&s, IDLE, 30);
    assert_near(s.now.position.origin.y - before, 3, 0.11); // Within a frame.
}

static void a_command_that_just_fits_is_played_whole(void **state) {
    (void)state;
    open_with((table_shape){MOST_CLIPS - 1, 30});
    press(MOTION_WALK_FORWARD);
    assert_int_equal(who.interpreter->animator.sequence.count, MOST_CLIPS);
    assert_comes_to_walk();
    assert_int_equal(told.count, 0);
}

static void the_longest_link_of_a_file_is_cut_short_and_reported(void **state) {
    (void)state;
    open_with((table_shape){UINT8_MAX, 30});
    press(MOTION_WALK_FORWARD);
    assert_comes_to_walk();
    assert_warned_once(&told, "256 clips");
}

static void a_full_queue_drops_waiting_links_and_does_the_last_command(void **state) {
    (void)state;
    open_with((table_shape){20, 30});
    for (int i = 0; i < 10; i++) // More than may wait, so the dropped ones must count as done.
        assert_int_equal(press(WAVE), MOTION_DONE);
    press(MOTION_WALK_FORWARD);
    assert_comes_to_walk();
    assert_int_equal(told.count, 0);
}

static void a_full_pending_list_does_the_last_command(void **state) {
    (void)state;
    open_with((table_shape){20, 30});
    press(MOTION_WALK_FORWARD);
    uint32_t most = 0;
    for (int i = 0; i < MOST_PENDING; i++) {
        assert_int_equal(press(DRIFT), MOTION_DONE);
        most = (uint32_t)max_int((int)most, (int)who.interpreter->animator.pending.count);
        assert_int_equal(motion_release(&who, DRIFT, HOLD_UNSPECIFIED), MOTION_DONE);
        most = (uint32_t)max_int((int)most, (int)who.interpreter->animator.pending.count);
    }
    assert_int_equal(most, MOST_PENDING);
    assert_comes_to_walk();
    assert_near(s.now.position.origin.x, 100, 0);
    assert_int_equal(told.count, 0);
}

static void the_oldest_of_too_many_modifiers_stops_and_is_reported(void **state) {
    (void)state;
    open_with((table_shape){1, 30});
    for (uint32_t i = 0; i < 10; i++) {
        assert_int_equal(told.count, i > MOST_MODIFIERS);
        assert_int_equal(press(DRIFT + i), MOTION_DONE);
    }
    assert_warned_once(&told, "6 modifiers");
    for (uint32_t i = 0; i < 10; i++)
        motion_release(&who, DRIFT + i, HOLD_UNSPECIFIED);
    stage_step(&s, IDLE, 30);
    assert_near(s.now.position.origin.x, 100, 0);
}

static void too_many_frames_in_a_tick_are_reported(void **state) {
    (void)state;
    open_with((table_shape){1, 30 * 2 * MOST_WORK});
    press(MOTION_WALK_FORWARD);
    stage_step(&s, IDLE, 10);
    assert_warned_once(&told, "16384 frames");
}

static void any_number_of_hooks_in_a_frame_ends_the_wait(void **state) {
    (void)state;
    open_with((table_shape){20, 30, 256});
    press(WAVE);
    stage_step(&s, IDLE, 3);
    assert_int_equal(who.interpreter->animator.pending.count, 0);
}

// Each of two commands is a main motion and a modifier, and so starts the other again.
static void commands_that_start_each_other_for_ever_are_reported(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    const dat_clip rest = {wb_stride(w, 10, v3(0, 0, 0)), 0, -1, 30};
    const dat_motion cycles[] = {{KEY(MOTION_READY), 1, .clips = &rest},
                                 {KEY(MOTION_TURN_RIGHT), 1, .clips = &rest},
                                 {KEY(MOTION_SIDESTEP_RIGHT), 1, .clips = &rest}};
    const dat_pair at_rest = {STANCE_NON_COMBAT, MOTION_READY};
    uint32_t table = wb_motion_table(
        w, &(dat_motion_table){0, STANCE_NON_COMBAT, 1, COUNT_OF(cycles), 0, 0, &at_rest, cycles});
    s = stage_build_warning(w, "motion_limits", &told);
    stage_body(&s, "retail", (acd_body_options){.motion_table = table});
    stage_place(&s, outdoors_at(100, 100, WB_GROUND, 0));
    stage_step(&s, (acd_input){.turn = 1, .right = 1}, 2);
    assert_warned_once(&told, "64 others");
}

static void no_keys_take_the_demo_tables_past_a_limit(void **state) {
    (void)state;
    told = (warnings){0};
    s = stage_open_with(DEMO_DIR, &(acd_world_options){.warn = keep_warning, .warn_user = &told});
    uint32_t seed = 1;
    for (int round = 0; round < 4; round++) {
        stage_body(&s, round % 2 ? "ace" : "retail",
                   (acd_body_options){.motion_table = round / 2 ? 0x09000003 : WB_HUMAN_MOTIONS});
        stage_place(&s, stage_location(&s, "crossroads"));
        for (int tick = 0; tick < 5000; tick++) {
            seed = seed * 1664525u + 1013904223u;
            int keys = (int)(seed >> 16);
            acd_input input = {(int8_t)(keys % 3 - 1), (int8_t)(keys / 3 % 3 - 1),
                               (int8_t)(keys / 9 % 3 - 1), keys / 27 % 2, .jump = tick % 200 == 0};
            stage_step(&s, input, 1);
        }
    }
    assert_string_equal(told.last, "");
}

#define TEST(name) cmocka_unit_test_teardown(name, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_command_that_just_fits_is_played_whole),
        TEST(the_longest_link_of_a_file_is_cut_short_and_reported),
        TEST(a_full_queue_drops_waiting_links_and_does_the_last_command),
        TEST(a_full_pending_list_does_the_last_command),
        TEST(the_oldest_of_too_many_modifiers_stops_and_is_reported),
        TEST(too_many_frames_in_a_tick_are_reported),
        TEST(any_number_of_hooks_in_a_frame_ends_the_wait),
        TEST(commands_that_start_each_other_for_ever_are_reported),
        TEST(no_keys_take_the_demo_tables_past_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
