// Worlds, players and servers that go past each fixed capacity.
#include "support/play.h"
#include "worlds/warnings.h"

#include "remote/objects.h"
#include "session/character.h"
#include "world/layer.h"

#include <stdlib.h>

static warnings told;

static stage build(world_builder *w) {
    return stage_build_warning(w, "world_limits", &told);
}

static world_builder *new_dungeon(void) {
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, 0);
    return w;
}

// Slices of a corridor 4 m wide that runs north from y = 10. Returns the first.
static uint32_t add_corridor(world_builder *w, uint32_t rooms, float each) {
    uint32_t first = wb_room(w, v3(10, 10, 0), v3(14, 10 + each, 3));
    for (uint32_t i = 1; i < rooms; i++) {
        float south = 10 + (float)i * each;
        wb_join(w, first + i - 1, wb_room(w, v3(10, south, 0), v3(14, south + each, 3)));
    }
    return first;
}

static void an_object_is_solid_in_every_one_of_1000_rooms(void **state) {
    (void)state;
    for (int in_layer = 0; in_layer < 2; in_layer++) {
        world_builder *w = new_dungeon();
        uint32_t first = add_corridor(w, 1000, 2);
        uint32_t rail = wb_box_model(w, v3(0, 0, 0), v3(0.5f, 1998, 2));
        if (!in_layer)
            wb_room_object(w, first, rail, v3(12.5f, 11, 0), 0);
        stage s = build(w);
        if (in_layer)
            stage_put(&s, (acd_object){1, rail, ACD_STATE_HAS_MESH,
                                       .position = indoors_at(first, 12.5f, 11, 0, 0)});
        stage_human(&s, "retail");
        stage_place(&s, indoors_at(first + 990, 11, 1991, 0, 90));
        stage_step(&s, RUN, 60);
        assert_near(s.now.position.origin.x, 12.5f - 0.48f, 0.15); // Within a tick's run.
        assert_int_equal(told.count, 0);
        stage_close(&s);
    }
}

// Where a run south from (x, y) ends after 4 s, with a Setup of these cylinders at (12, 12).
static float run_at_cylinders(const dat_cylinder *posts, uint32_t count, bool in_layer,
                              const char *rules, float x, float y) {
    world_builder *w = wb_new_plain();
    uint32_t setup = wb_setup(w, &(dat_setup){.cylinder_count = count, .cylinders = posts});
    if (!in_layer)
        wb_object(w, setup, v3(12, 12, WB_GROUND), 0);
    stage s = build(w);
    if (in_layer)
        stage_put(&s, (acd_object){1, setup, .position = outdoors_at(12, 12, WB_GROUND, 0)});
    stage_human(&s, rules);
    stage_place(&s, outdoors_at(x, y, WB_GROUND, 180));
    stage_step(&s, RUN, 120);
    float reached = s.now.position.origin.y;
    stage_close(&s);
    return reached;
}

static void only_ace_lists_an_object_by_just_ten_cylinders(void **state) {
    (void)state;
    dat_cylinder posts[40];
    for (size_t i = 0; i < COUNT_OF(posts); i++)
        posts[i] = (dat_cylinder){{0, 0, 0}, 1, 3};
    posts[39].base = v3(48, 48, 0);
    for (int in_layer = 0; in_layer < 2; in_layer++) {
        assert_near(run_at_cylinders(posts, 40, in_layer, "retail", 60, 66), 61.48, 0.15);
        assert_true(run_at_cylinders(posts, 40, in_layer, "ace", 60, 66) < 55);
    }
}

static void a_cylinder_wider_than_a_land_cell_is_solid_all_round(void **state) {
    (void)state;
    const dat_cylinder tower = {{0, 0, 0}, 70, 10};
    for (int in_layer = 0; in_layer < 2; in_layer++)
        assert_near(run_at_cylinders(&tower, 1, in_layer, "retail", 12, 90), 82.48, 0.15);
}

// Each booth sees no other, and its post stands in its doorway, so that it uses the next.
static void past_the_deepest_use_every_room_is_still_furnished(void **state) {
    (void)state;
    for (uint32_t booths = DEEPEST_USE; booths <= DEEPEST_USE + 1; booths++) {
        world_builder *w = wb_new_plain();
        uint32_t post = wb_cylinder_model(w, 0.05f, 2), first = WB_BLOCK | FIRST_ROOM;
        wb_begin_building(w, v3(12, 12, WB_GROUND), 0, v3(0, 0, 0),
                          v3(0.25f * (float)booths, 1, 3));
        for (uint32_t i = 0; i < booths; i++) {
            float west = 0.25f * (float)i, east = west + 0.125f;
            uint32_t room = wb_room(w, v3(west, 0, 0), v3(east, 0.5f, 2.5f));
            wb_opening(w, room, WB_OUTSIDE, v3(west, 0, 0), v3(east, 0, 2.5f));
            wb_visible(w, room, NULL, 0);
            wb_room_object(w, room, post, v3(0.06f, 0, 0), 0);
        }
        wb_end_building(w);
        stage s = build(w);
        assert_true(view_cover(s.view, &(acd_position){first, {12, 12, WB_GROUND}}));
        for (uint32_t i = 0; i < booths; i++)
            assert_true(find_cell(&s.view->near, first + i)->object_count > 0);
        if (booths > DEEPEST_USE)
            assert_warned_once(&told, "256 entrances");
        else
            assert_int_equal(told.count, 0);
        stage_close(&s);
    }
}

// ACE's list keeps the cells that the sweep has left.
static void one_sweep_goes_through_240_rooms_and_the_next_stops_at_the_wall(void **state) {
    (void)state;
    world_builder *w = new_dungeon();
    uint32_t first = add_corridor(w, 300, 1);
    stage s = build(w);
    stage_human(&s, "ace");
    stage_place(&s, indoors_at(first + 1, 12, 11.5f, 0, 0));
    stage_step(&s, RUN, 30);
    assert_int_equal(acd_body_step(s.view, s.body, &RUN, 60, NULL), ACD_OK);
    acd_body_get_state(s.body, &s.now);
    assert_near(s.now.position.origin.y, 11.5 + 61 * 4, 1);
    assert_int_equal(s.now.position.cell, first + (uint32_t)(s.now.position.origin.y - 10));
    assert_int_equal(acd_body_step(s.view, s.body, &RUN, 60, NULL), ACD_OK);
    acd_body_get_state(s.body, &s.now);
    assert_near(s.now.position.origin.y, 310 - 0.48, 0.48); // Within a sub-step.
    assert_int_equal(told.count, 0);
    stage_close(&s);
}

static void a_body_in_too_many_rooms_at_once_is_reported(void **state) {
    (void)state;
    world_builder *w = new_dungeon();
    uint32_t hall = wb_room(w, v3(10, 10, 0), v3(14, 14, 3));
    for (int i = 0; i < 200; i++) // All in one place.
        wb_join(w, hall, wb_room(w, v3(10, 14, 0), v3(14, 18, 3)));
    stage s = build(w);
    stage_human(&s, "retail");
    stage_place(&s, indoors_at(hall, 12, 12, 0, 0));
    stage_step(&s, RUN, 60);
    assert_warned_once(&told, "192 cells");
    assert_near(s.now.position.origin.y, 18 - 0.48, 0.15);
    stage_close(&s);
}

// Under ACE's rules a room that the visible list leaves out is a blank.
static acd_position run_at_unknown_rooms(int count) {
    world_builder *w = new_dungeon();
    uint32_t hall = wb_room(w, v3(10, 10, 0), v3(60, 14, 3));
    for (int i = 0; i < count; i++)
        wb_join(w, hall, wb_room(w, v3(20 + (float)i, 14, 0), v3(20.5f + (float)i, 16, 3)));
    wb_visible(w, hall, NULL, 0);
    stage s = build(w);
    stage_human(&s, "ace");
    stage_place(&s, indoors_at(hall, 12, 12, 0, 20));
    stage_step(&s, RUN, 60);
    stage_close(&s);
    return s.now.position;
}

static void more_blanks_than_a_sweep_keeps_change_nothing(void **state) {
    (void)state;
    acd_position few = run_at_unknown_rooms(2), many = run_at_unknown_rooms(30);
    assert_near(few.origin.y, 14 - 0.48, 0.15); // Within a tick's run.
    assert_memory_equal(&few, &many, sizeof few);
}

static play play_on_plain(void) {
    play p = play_open(build(wb_new_plain()), "retail", "{}", (acd_player_options){0});
    acd_position start = outdoors_at(100, 100, WB_GROUND, 0);
    assert_int_equal(acd_player_place(p.player, &start, 0, NULL), ACD_OK);
    return p;
}

static void an_object_past_those_that_a_step_reports_still_blocks(void **state) {
    (void)state;
    play p = play_on_plain();
    for (uint32_t id = 1; id <= 21; id++) {
        acd_object object = {id, .state = id == 11 ? 0 : ACD_STATE_ETHEREAL,
                             .position = outdoors_at(100, 104, WB_GROUND, 0)};
        assert_int_equal(acd_player_put_object(p.player, &object, NULL), ACD_OK);
    }
    play_press(&p, ACD_KEY_FORWARD);
    play_ticks(&p, 60);
    assert_near(p.now.body.position.origin.y, 104 - 0.8 - 0.48, 0.3); // Within a tick's run.
    assert_warned_once(&told, "8 objects");
    play_close(&p);
}

static void dropped_events_are_reported_to_a_program_that_polls(void **state) {
    (void)state;
    play p = play_on_plain();
    play_look(&p);
    acd_event event;
    for (uint32_t extra = 0; extra < 2; extra++) {
        for (uint32_t id = 0; id < MOST_EVENTS + extra; id++)
            player_emit(p.player, (acd_event){ACD_EVENT_TOUCHED, .id = id});
        assert_int_equal(told.count, 0);
        for (uint32_t id = extra; id < MOST_EVENTS + extra; id++) {
            assert_true(acd_player_poll(p.player, &event));
            assert_int_equal(event.id, id);
        }
        assert_false(acd_player_poll(p.player, &event));
    }
    assert_warned_once(&told, "256 of a player's events");
    play_close(&p);
}

static void too_many_objects_from_a_server_are_reported(void **state) {
    (void)state;
    play p = play_on_plain();
    object_table t = {0};
    assert_int_equal(objects_init(&t, p.player, NULL), ACD_OK);
    message m = {.kind = MSG_CREATE_OBJECT, .object.weenie.name = "a coin"};
    for (m.guid = 1; m.guid <= 16384; m.guid++)
        assert_non_null(objects_apply(&t, &m));
    assert_int_equal(told.count, 0);
    assert_null(objects_apply(&t, &m));
    assert_warned_once(&told, "16384 objects");
    objects_free(&t);
    play_close(&p);
}

static void too_many_enchantments_are_reported(void **state) {
    (void)state;
    const uint32_t adds_to_skill = 0x9010;
    stage s = build(wb_new_plain());
    character c = {.store = &s.world->assets};
    assert_true(character_apply(&c, &(message){.kind = MSG_PLAYER_DESCRIPTION}));
    for (uint32_t spell = 0; spell <= MOST_ENCHANTMENTS; spell++) {
        assert_int_equal(told.count, 0);
        enchantment e = {.spell = spell, .mod_type = adds_to_skill};
        character_apply(&c, &(message){.kind = MSG_UPDATE_ENCHANTMENT, .enchantments = {&e, 1}});
    }
    assert_warned_once(&told, "1024 enchantments");
    character_free(&c);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_is_solid_in_every_one_of_1000_rooms),
        cmocka_unit_test(only_ace_lists_an_object_by_just_ten_cylinders),
        cmocka_unit_test(a_cylinder_wider_than_a_land_cell_is_solid_all_round),
        cmocka_unit_test(past_the_deepest_use_every_room_is_still_furnished),
        cmocka_unit_test(one_sweep_goes_through_240_rooms_and_the_next_stops_at_the_wall),
        cmocka_unit_test(a_body_in_too_many_rooms_at_once_is_reported),
        cmocka_unit_test(more_blanks_than_a_sweep_keeps_change_nothing),
        cmocka_unit_test(an_object_past_those_that_a_step_reports_still_blocks),
        cmocka_unit_test(dropped_events_are_reported_to_a_program_that_polls),
        cmocka_unit_test(too_many_objects_from_a_server_are_reported),
        cmocka_unit_test(too_many_enchantments_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
