// Random play in which release 0.1.0 threw, buried or trapped a body under `retail`. The soak's
// judge watches the same inputs without the cures, and then with them.
#include "soak/sub_steps.h"
#include "soak/trap.h"
#include "support/stage.h"
#include "trace/trace.h"

#include <stdio.h>

// The last two kinds are measured for the human at a player's tick.
#define JUDGED ((1u << VIOLATION_AIRBORNE_ON_FLOOR) - 1)

static void begin(stage *s, const acd_trace *trace, const char *rules) {
    const trace_header *h = &trace->header;
    const acd_skills skills = {.run_rate = h->able.run_rate, .jump_skill = h->able.jump_skill};
    stage_body(
        s, rules,
        (acd_body_options){NULL, &skills, h->setup, h->motion_table, h->scale, .state = h->state});
    const acd_rules parsed = s->body->mover.rules;
    acd_error error;
    assert_ok(
        trace->events.count
            ? snapshot_read(s->view, trace->events.items[0].snapshot, &parsed, s->body, &error)
            : acd_body_place(s->view, s->body, &h->start, h->start_flags, &error),
        &error);
    acd_body_get_state(s->body, &s->now);
}

// A bit for each kind of violation.
static unsigned judge_inputs(stage *s, survey *map, const acd_trace *trace, const char *rules) {
    begin(s, trace, rules);
    const sphere *spheres = s->body->mover.shape.spheres;
    judge referee = {map,
                     {spheres[FOOT].center, spheres[HEAD].center},
                     spheres[FOOT].radius,
                     trace->header.scale,
                     .run_rate = trace->header.able.run_rate};
    unsigned all = judge_arrival(&referee, &s->now);
    for (size_t i = 1; i < trace->inputs.count; i++) {
        const trace_input *row = &trace->inputs.items[i];
        const acd_body before = *s->body;
        assert_int_equal(acd_body_step(s->view, s->body, &row->input, row->dt, &s->last), ACD_OK);
        acd_body_get_state(s->body, &s->now);
        unsigned found = judge_tick(&referee, &row->input, row->dt, s->last.flags, &s->now);
        all |= judge_sub_steps(&referee, found, s->view, &before, &row->input, row->dt);
    }
    all |= (unsigned)is_trapped(s->view, s->body, ACD_TICK) << VIOLATION_TRAPPED;
    return all & JUDGED;
}

static void assert_file_cured(const char *world, const char *path, violation fault) {
    acd_error error;
    acd_trace *trace;
    assert_ok(acd_trace_read(path, &trace, &error), &error);
    stage s = stage_open(path_in(ROUGH_DIR, world).text);
    survey *map = survey_new(s.world);
    assert_true(judge_inputs(&s, map, trace, "retail,unstick=0,full_reach=0") >> fault & 1);
    assert_int_equal(judge_inputs(&s, map, trace, "retail"), 0);
    survey_free(map);
    stage_close(&s);
    acd_trace_free(trace);
}

static void assert_cured(const char *world, const char *name, violation fault) {
    char path[1024];
    snprintf(path, sizeof path, ROUGH_DIR "/%s/traces/%s.retail_fault.csv", world, name);
    assert_file_cured(world, path, fault);
}

static void a_room_of_the_next_landblock_throws_nobody(void **state) {
    (void)state;
    assert_cured("doorway", "border_house_103502", VIOLATION_THROUGH_WALL);
}

static void a_wedged_body_does_not_work_its_way_into_a_slab(void **state) {
    (void)state;
    assert_cured("sound", "rocks_10395", VIOLATION_INSIDE_WALL);
    assert_cured("sound", "rocks_10079", VIOLATION_INSIDE_WALL);
}

static void nobody_bounces_for_long_between_a_slope_and_a_rock(void **state) {
    (void)state;
    assert_cured("sound", "rocks_202658", VIOLATION_STUCK_FALLING);
    assert_cured("sound", "rocks_11137", VIOLATION_STUCK_FALLING);
    assert_cured("flawed", "border_rocks_402628", VIOLATION_STUCK_FALLING);
}

static void a_shell_is_solid_from_the_next_landblock(void **state) {
    (void)state;
    assert_cured("sound", "border_house_10070", VIOLATION_THROUGH_WALL);
}

// One way from that spot leads out through the cave's mouth, past every face.
static void placement_does_not_choose_the_inside_of_a_shell(void **state) {
    (void)state;
    stage s = stage_open(ROUGH_DIR "/sound");
    survey *map = survey_new(s.world);
    for (int cured = 0; cured < 2; cured++) {
        stage_human(&s, cured ? "retail" : "retail,free_buried=0");
        stage_place(&s, indoors_at(0xABBC0032, 150.83968f, 33.35782f, 84.05f, 0));
        judge referee = {map, {{0, 0, 0.475f}, {0, 0, 1.35f}}, 0.48, 1, .run_rate = 1};
        assert_int_equal(judge_arrival(&referee, &s.now), cured ? 0 : 1u << VIOLATION_INSIDE_WALL);
    }
    survey_free(map);
    stage_close(&s);
}

static void placement_does_not_settle_inside_a_rock(void **state) {
    (void)state;
    stage s = stage_open(ROUGH_DIR "/sound");
    stage_body(&s, "retail", (acd_body_options){.setup = 0x02000006, .scale = 0.1f});
    const acd_position asked = indoors_at(0xABBC0031, 157.3942f, 2.1220348f, 81.539825f, 0);
    assert_int_equal(acd_body_place(s.view, s.body, &asked, 0, NULL), ACD_ERROR_BLOCKED);
    stage_close(&s);
}

// Under an overhang, a sliding normal bent every push into the rock.
static void pushing_in_vain_drops_the_sliding_normal(void **state) {
    (void)state;
    stage s = stage_open(ROUGH_DIR "/sound");
    for (int cured = 0; cured < 2; cured++) {
        stage_body(&s, cured ? "retail" : "retail,unstick=0", (acd_body_options){.scale = 0.75f});
        stage_place(&s, indoors_at(0xABBB0030, 133.04716f, 188.3983f, 73.16f, 0));
        s.body->mover.position.origin = v3(133.28342f, 188.23532f, 73.17666f);
        stage_step(&s, (acd_input){1, .face = true, .heading = 43}, 3);
        assert_int_equal(is_trapped(s.view, s.body, ACD_TICK), !cured);
    }
    stage_close(&s);
}

typedef struct {
    const char *world;
    uint32_t setup;
    float scale, dt;
    acd_position at;
    vec3 normal; // Of its floor.
} trap;

// No placement would choose such a spot, so the body is stood there by hand.
static void assert_trap_cured(trap t) {
    stage s = stage_open(path_in(ROUGH_DIR, t.world).text);
    for (int cured = 0; cured < 2; cured++) {
        const acd_skills skills = {.run_rate = 1, .jump_skill = 500};
        stage_body(&s, cured ? "retail" : "retail,unstick=0",
                   (acd_body_options){NULL, &skills, t.setup, .scale = t.scale});
        stage_place(&s, stage_location(&s, acd_world_place_name(s.world, 0)));
        stage_land(&s, IDLE);
        mover *m = &s.body->mover;
        m->position = t.at;
        m->velocity = v3(0, 0, 0);
        m->contact = plane_through(t.normal, t.at.origin);
        m->contact_cell = t.at.cell;
        assert_int_equal(is_trapped(s.view, s.body, t.dt), !cured);
    }
    stage_close(&s);
}

// Each had walked up a slope into the open bottom of a rock, where no placement is accepted.
static void a_body_trapped_inside_a_rock_is_let_out(void **state) {
    (void)state;
    assert_trap_cured((trap){"flawed",
                             0x02000001,
                             0.75f,
                             ACD_TICK,
                             indoors_at(0x86700039, 176.070175f, 13.062326f, 69.835365f, 44),
                             {0.16718346f, 0.7244617f, 0.66873384f}});
    assert_trap_cured((trap){"sound",
                             0x02000002,
                             1,
                             0.2f,
                             indoors_at(0xAABB003D, 191.997467f, 104.226837f, 57.672123f, 266),
                             {-0.65620494f, 0.23861998f, 0.71585995f}});
    assert_trap_cured((trap){"sound",
                             0x02000003,
                             0.1f,
                             ACD_TICK,
                             indoors_at(0xACBC001F, 94.86763f, 160.946457f, 53.972805f, 159),
                             {0.063887656f, 0.63887656f, 0.76665187f}});
}

// A rim held it, under a ceiling that leaves room for half of the first sub-step of a jump.
static void half_of_a_jump_is_no_way_out(void **state) {
    (void)state;
    assert_trap_cured((trap){"flawed",
                             0x02000002,
                             2,
                             0.2f,
                             indoors_at(0x86700134, 4.0922956f, 61.297493f, 75.14f, 237),
                             {0, 0, 1}});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_of_the_next_landblock_throws_nobody),
        cmocka_unit_test(a_wedged_body_does_not_work_its_way_into_a_slab),
        cmocka_unit_test(nobody_bounces_for_long_between_a_slope_and_a_rock),
        cmocka_unit_test(a_shell_is_solid_from_the_next_landblock),
        cmocka_unit_test(placement_does_not_choose_the_inside_of_a_shell),
        cmocka_unit_test(placement_does_not_settle_inside_a_rock),
        cmocka_unit_test(pushing_in_vain_drops_the_sliding_normal),
        cmocka_unit_test(a_body_trapped_inside_a_rock_is_let_out),
        cmocka_unit_test(half_of_a_jump_is_no_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
