#include "support/stage.h"

#include <stdlib.h>

const acd_input IDLE = {0}, RUN = {.forward = 1, .run = true};

world_builder *wb_new_plain(void) {
    world_builder *w = wb_new();
    wb_plain(w);
    return w;
}

stage stage_open(const char *folder) {
    return stage_open_with(folder, NULL);
}

stage stage_open_with(const char *folder, const acd_world_options *options) {
    acd_error error;
    stage s = {.body = calloc(1, acd_body_size())};
    assert_ok(acd_world_open(folder, options, &s.world, &error), &error);
    assert_ok(acd_view_create(s.world, &s.view, &error), &error);
    assert_ok(acd_layer_create(s.world, &s.layer, &error), &error);
    acd_view_set_layer(s.view, s.layer);
    return s;
}

stage stage_build(world_builder *w, const char *name) {
    test_path folder = scratch_folder(name);
    wb_save(w, folder.text);
    return stage_open(folder.text);
}

void stage_close(stage *s) {
    free(s->body);
    acd_view_free(s->view);
    acd_layer_free(s->layer);
    acd_world_close(s->world);
}

void stage_body(stage *s, const char *rules, acd_body_options options) {
    static const acd_skills usual = {.run_rate = 1, .jump_skill = 100};
    acd_error error;
    acd_rules parsed;
    assert_ok(acd_parse_rules(rules, &parsed, &error), &error);
    options.rules = &parsed;
    options.skills = options.skills ? options.skills : &usual;
    assert_ok(acd_body_init(s->view, s->body, &options, &error), &error);
}

void stage_human(stage *s, const char *rules) {
    stage_body(s, rules, (acd_body_options){0});
}

void stage_place(stage *s, acd_position at) {
    acd_error error;
    assert_ok(acd_body_place(s->view, s->body, &at, 0, &error), &error);
    acd_body_get_state(s->body, &s->now);
    s->flags = 0;
    s->ticks = s->airborne_ticks = 0;
    s->highest = s->now.position.origin.z;
}

void stage_put(stage *s, acd_object object) {
    acd_error error;
    assert_ok(acd_layer_put(s->layer, &object, &error), &error);
}

void stage_step(stage *s, acd_input input, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_int_equal(acd_body_step(s->view, s->body, &input, ACD_TICK, &s->last), ACD_OK);
        acd_body_get_state(s->body, &s->now);
        s->flags |= s->last.flags;
        s->ticks++;
        s->airborne_ticks += s->now.ground != ACD_GROUND_STANDING;
        s->highest = max_float(s->highest, s->now.position.origin.z);
    }
}

int stage_land(stage *s, acd_input input) {
    int ticks = 0;
    for (; s->now.ground != ACD_GROUND_STANDING; ticks++) {
        assert_in_range(ticks, 0, 600);
        stage_step(s, input, 1);
    }
    return ticks;
}

acd_position indoors_at(uint32_t room, float x, float y, float z, float heading) {
    return (acd_position){room, {x, y, z}, acd_rotation_of_heading(heading)};
}

acd_position outdoors_at(float x, float y, float z, float heading) {
    uint32_t cell = (uint32_t)(x / CELL_SIZE) * 8 + (uint32_t)(y / CELL_SIZE) + 1;
    return indoors_at(WB_BLOCK | cell, x, y, z, heading);
}

acd_position stage_location(const stage *s, const char *text) {
    acd_error error;
    acd_position position;
    assert_ok(acd_parse_location(s->view, text, 0, &position, &error), &error);
    return position;
}
