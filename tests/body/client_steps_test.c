// The engine against ticks that were recorded from the retail client, on their real land.
#include "support/rows.h"
#include "support/stage.h"

#include "body/body.h"

#include <stdlib.h>
#include <string.h>

#define STEPS_DIR PUBLIC_DIR "/client-steps"

// The client keeps many intermediate values in double.
enum {
    MOST_UNITS_OFF = 2
};
#define MOST_SPEED_OFF 4e-7 // In m/s: about one unit of a speed of 4.

static vec3 row_vector(const csv_rows *rows, int first) {
    return v3(row_float(rows, first), row_float(rows, first + 1), row_float(rows, first + 2));
}

static void take_start(stage *s, const csv_rows *start) {
    stage_body(s, "retail", (acd_body_options){.state = row_hex(start, 22)});
    mover *m = &s->body->mover;
    vec3 axis = row_vector(start, 6);
    m->position = (acd_position){
        row_hex(start, 1), row_vector(start, 2), {row_float(start, 5), axis.x, axis.y, axis.z}};
    m->in_cell = true;
    m->velocity = row_vector(start, 9);
    m->fall = row_float(start, 14);
    m->contact = (plane){row_vector(start, 15), row_float(start, 18)};
    m->contact_cell = m->position.cell;
    m->sliding_normal = row_vector(start, 19);
    m->flags = row_hex(start, 23);
}

// One tick, in which the body plays one frame of a clip that moves it by `offset`.
static void tick_with_offset(stage *s, vec3 offset, float dt) {
    motion_context who;
    assert_int_equal(body_motion_context(s->view, s->body, &who, NULL), ACD_OK);
    const frame step = {offset, QUAT_IDENTITY}, roots[] = {step, step, step};
    motion_table table = *who.table;
    clip *clips = calloc(table.clip_count + 1, sizeof *clips);
    memcpy(clips, table.clips, table.clip_count * sizeof *clips);
    clips[table.clip_count] = (clip){{1, COUNT_OF(roots), false, roots}, 0, 2, 1 / dt};
    who.interpreter->animator.sequence =
        (clip_sequence){.frame = 0.5f, .count = 1, .clips = {{table.clip_count++, 1 / dt}}};
    table.clips = clips;
    who.table = &table;
    body_tick(s->view, &who, s->body, dt, &(acd_step_events){0});
    free(clips);
}

static void expect_position(float got, float recorded) {
    double unit = (double)(nextafterf(fabsf(recorded), INFINITY) - fabsf(recorded));
    assert_near(got, recorded, MOST_UNITS_OFF * unit);
}

static int play_run(stage *s, const char *name) {
    int count = 0;
    csv_rows steps = rows_open(STEPS_DIR "/steps.csv");
    while (rows_next(&steps)) {
        if (strcmp(steps.fields[0], name) != 0)
            continue;
        tick_with_offset(s, row_vector(&steps, 3), row_float(&steps, 2));
        const mover *m = &s->body->mover;
        vec3 recorded = row_vector(&steps, 6);
        expect_position(m->position.origin.x, recorded.x);
        expect_position(m->position.origin.y, recorded.y);
        expect_position(m->position.origin.z, recorded.z);
        assert_near(v3_length(v3_sub(m->velocity, row_vector(&steps, 9))), 0, MOST_SPEED_OFF);
        count++;
    }
    return count;
}

static void every_recorded_step_ends_where_the_client_did(void **state) {
    (void)state;
    stage s = stage_open(STEPS_DIR);
    int count = 0;
    csv_rows starts = rows_open(STEPS_DIR "/starts.csv");
    while (rows_next(&starts)) {
        take_start(&s, &starts);
        count += play_run(&s, starts.fields[0]);
    }
    assert_int_equal(count, 27);
    stage_close(&s);
}

int main(void) {
    if (!file_exists(STEPS_DIR))
        return TEST_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_recorded_step_ends_where_the_client_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
