// Where the retail client builds its world otherwise than ACE, and the files of its middle years.
#include "support/play.h"

#include "body/body.h"
#include "worlds/encode.h"

#include <stdio.h>

#define G WB_GROUND
#define RADIANS (3.14159265358979323846 / 180)

static stage s;

// How far north a runner gets in two seconds.
static float run_north(const char *rules, acd_position from) {
    stage_human(&s, rules);
    stage_place(&s, from);
    stage_land(&s, IDLE);
    stage_step(&s, RUN, 60);
    return s.now.position.origin.y;
}

// ---- Poses

typedef struct {
    uint32_t setup, animation, motions;
} door_model;

// A leaf of 2 m, hinged at its west end. It is shut in frame 0, open in frame 30, and ajar in its
// Setup, as the game's doors are. Its table starts with it open.
static door_model add_door(world_builder *w) {
    frame swing[31];
    dat_pose poses[31];
    for (int i = 0; i <= 30; i++) {
        swing[i] = (frame){{-1, 0, 0}, acd_rotation_of_heading(-3.0f * (float)i)};
        poses[i] = wb_pose(&swing[i]);
    }
    door_model door;
    uint32_t leaf = wb_box_model(w, v3(0, -0.05f, 0), v3(2, 0.05f, 2.5f));
    door.animation =
        wb_animation(w, &(dat_animation){.part_count = 1, .frame_count = 31, .poses = poses});
    const dat_clip off = {door.animation, 0, 0, 0}, on = {door.animation, 30, 30, 0};
    const dat_motion cycles[] = {{0x003D000B, 1, 0, &on}, {0x003D000C, 1, 0, &off}};
    door.motions =
        wb_motion_table(w, &(dat_motion_table){.default_style = 0x8000003D,
                                               .style_count = 1,
                                               .style_defaults = &(dat_pair){0x8000003D, MOTION_ON},
                                               .cycle_count = 2,
                                               .cycles = cycles});
    door.setup = wb_setup(w, &(dat_setup){.part_count = 1,
                                          .parts = &leaf,
                                          .placement_count = 1,
                                          .placements = &(dat_placement){0, poses[10]},
                                          .sorting_sphere = {{0, 0, 1}, 3},
                                          .default_motion_table = door.motions});
    return door;
}

// A runner stops up to one step short of the shut leaf's face, and is not turned aside.
static void assert_stopped_squarely(const acd_position *at) {
    assert_near(at->origin.x, 60, 0.0001);
    assert_near(at->origin.y, 62 - 0.05 - 0.48 - 0.067, 0.067);
}

static void an_object_collides_in_the_frame_that_it_names(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    const door_model door = add_door(w);
    s = stage_build(w, "client_world");
    const acd_position start = outdoors_at(60, 60, G + 0.01f, 0);
    acd_object object = {1, door.setup, ACD_STATE_HAS_MESH, .position = outdoors_at(60, 62, G, 0)};
    stage_put(&s, object);
    run_north("retail", start);
    assert_true(s.now.position.origin.x > 60.5f); // It slides along the Setup's pose.
    object.animation = door.animation;
    stage_put(&s, object);
    run_north("retail", start);
    assert_stopped_squarely(&s.now.position);
    object.frame = 30;
    stage_put(&s, object);
    assert_near(run_north("retail", start), 68, 0.14);
    assert_false(s.flags & ACD_STEP_OBSTRUCTED);
    stage_close(&s);
}

// The list is "doors" or "creatures".
static acd_position run_at_scene_item(const char *list) {
    world_builder *w = wb_new_plain();
    char scene[200];
    snprintf(scene, sizeof scene,
             "{\"%s\": [{\"at\": \"0xA9B40013 [60 62 20]\", \"setup\": \"0x%08X\"}]}", list,
             add_door(w).setup);
    play p = play_open(stage_build(w, "client_world"), "retail", scene, (acd_player_options){0});
    play_place(&p, "0xA9B40013 [60 60 20.01]");
    play_press(&p, ACD_KEY_FORWARD);
    play_ticks(&p, 60);
    acd_position end = p.now.body.position;
    play_close(&p);
    return end;
}

static void a_door_blocks_as_shut_and_anything_else_as_its_table_begins(void **state) {
    (void)state;
    acd_position end = run_at_scene_item("doors");
    assert_stopped_squarely(&end);
    end = run_at_scene_item("creatures");
    assert_true(end.origin.x == 60 && end.origin.y > 64);
}

// ---- Scenery

typedef struct {
    int count;
    float least_pitch, most_pitch, most_roll; // As the heights of the y and x axes.
} tilts;

static void note_tilt(void *user, const acd_scenery *object) {
    tilts *seen = user;
    axes own = quat_axes(object->position.rotation);
    seen->least_pitch = seen->count ? min_float(seen->least_pitch, own.y.z) : own.y.z;
    seen->most_pitch = seen->count ? max_float(seen->most_pitch, own.y.z) : own.y.z;
    seen->most_roll = max_float(seen->most_roll, fabsf(own.x.z));
    seen->count++;
}

static void pitched_scenery_keeps_its_pitch_at_every_heading(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    dat_scene_object rock = wb_scene_object(wb_box_model(w, v3(-1, -1, 0), v3(1, 1, 1)), 5, 5);
    rock.base.rotation = (quat){(float)cos(1.1 * RADIANS), (float)sin(1.1 * RADIANS), 0, 0};
    rock.max_rotation = 360;
    int slot = wb_scene(w, &rock, 1);
    for (int i = 0; i < 64; i++)
        wb_terrain(w, i / 8, i % 8, WB_GRASS, false, slot);
    s = stage_build(w, "client_world");
    tilts client = {0}, ace = {0};
    assert_int_equal(acd_list_scenery(s.world, WB_BLOCK, note_tilt, &client, NULL), ACD_OK);
    assert_int_equal(
        acd_list_scenery_under(s.world, &(acd_rules){0}, WB_BLOCK, note_tilt, &ace, NULL), ACD_OK);
    assert_true(client.count > 40 && ace.count == client.count);
    assert_near(client.least_pitch, 0.0384, 0.0001);
    assert_near(client.most_pitch, 0.0384, 0.0001);
    assert_near(client.most_roll, 0, 0.00001);
    assert_true(ace.least_pitch < -0.035f && ace.most_pitch > 0.035f);
    stage_close(&s);
}

// ---- Buildings and rooms

static void of_two_buildings_in_a_land_cell_only_the_first_is_there(void **state) {
    (void)state;
    world_builder *w = wb_new_plain();
    uint32_t first = wb_house(w, v3(54, 60, G), 0), second = wb_house(w, v3(66, 60, G), 0);
    s = stage_build(w, "client_world");
    for (int retail = 0; retail < 2; retail++) {
        const char *rules = retail ? "retail" : "retail,full_reach=0";
        float kept = retail ? 54 : 66, dropped = retail ? 66 : 54;
        assert_true(run_north(rules, outdoors_at(kept + 3, 52, G, 0)) < 55.5f);
        assert_true(run_north(rules, outdoors_at(dropped + 3, 52, G, 0)) > 59.5f);
        run_north(rules, outdoors_at(kept, 52, G, 0));
        assert_int_equal(s.now.position.cell, retail ? first : second);
        run_north(rules, outdoors_at(dropped, 52, G, 0));
        assert_false(s.flags & (ACD_STEP_WENT_INDOORS | ACD_STEP_OBSTRUCTED));
    }
    stage_close(&s);
}

static void an_opening_leads_to_a_room_that_the_visible_list_leaves_out(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, 0);
    uint32_t a = wb_room(w, v3(10, 10, 0), v3(20, 20, 4));
    uint32_t b = wb_room(w, v3(10, 20, 0), v3(20, 30, 4));
    wb_join(w, a, b);
    wb_visible(w, a, NULL, 0);
    // A table of the first room that reaches 3 m into the second.
    wb_room_object(w, a, wb_box_model(w, v3(-1, -1, 0), v3(1, 4, 1.5f)), v3(12, 19, 0), 0);
    s = stage_build(w, "client_world");
    for (int retail = 0; retail < 2; retail++) {
        const char *rules = retail ? "retail" : "retail,full_reach=0,unstick=0";
        run_north(rules, indoors_at(b, 17, 22, 0.01f, 270));
        assert_int_equal(s.now.position.origin.x > 13.4f, retail);
        run_north(rules, indoors_at(a, 17, 17, 0.01f, 0));
        assert_int_equal(s.now.position.cell, retail ? b : a);
    }
    stage_close(&s);
}

static void a_room_without_openings_contains_no_point(void **state) {
    (void)state;
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, 0);
    const acd_position inside = indoors_at(wb_room(w, v3(10, 10, 0), v3(20, 20, 4)), 15, 15, 0, 0);
    s = stage_build(w, "client_world");
    acd_error error;
    stage_human(&s, "retail");
    assert_int_equal(acd_body_place(s.view, s.body, &inside, 0, &error), ACD_ERROR_NOT_FOUND);
    assert_contains(error.message, "no openings");
    stage_human(&s, "retail,full_reach=0");
    stage_place(&s, inside);
    stage_close(&s);
}

// ---- The Region

// The plain one, with a sky of three objects. Those of June 2005 to July 2012 have no script.
static void add_region(world_builder *w, bool with_scripts) {
    buffer plain = {0}, out = {0};
    encode_plain_region(&plain, (uint32_t[32]){0});
    const size_t parts_at = 20 + 32 + 256 * 4 + 20 + 8 + 12;
    assert_int_equal(plain.bytes[parts_at], 2);
    buffer_add(&out, plain.bytes, parts_at);
    put_u32(&out, 0x12);
    put_zeros(&out, 16);
    put_u32(&out, 1); // One group of days,
    put_u32(&out, 0); // and its chance.
    put_string(&out, "Sunny");
    put_u32(&out, 3);
    for (uint32_t i = 0; i < 3; i++) {
        put_zeros(&out, 24);
        put_u32(&out, 0x01000100 + i);
        if (with_scripts)
            put_u32(&out, 0x33000001);
        put_u32(&out, 4 + i);
    }
    put_u32(&out, 0); // No keys.
    buffer_add(&out, plain.bytes + parts_at + 4, plain.size - parts_at - 4);
    wb_portal_record(w, DAT_REGION_ID, out.bytes, out.size);
    buffer_free(&plain);
    buffer_free(&out);
}

static void files_open_whichever_size_their_sky_objects_have(void **state) {
    (void)state;
    for (int with_scripts = 0; with_scripts < 2; with_scripts++) {
        world_builder *w = wb_new_plain();
        add_region(w, with_scripts);
        s = stage_build(w, "client_world");
        assert_near(run_north("retail", outdoors_at(60, 60, G, 0)), 68, 0.14);
        arena memory = {0};
        dat_region region;
        acd_error error;
        assert_ok(dat_load_region(s.world->files.portal, DAT_REGION_ID, &memory, &region, &error),
                  &error);
        assert_int_equal(region.day_groups[0].object_count, 3);
        const dat_sky_object *last = &region.day_groups[0].objects[2];
        assert_true(last->model == 0x01000102 && last->properties == 6);
        assert_int_equal(last->script, with_scripts ? 0x33000001 : 0);
        assert_int_equal(region.terrain_type_count, 32);
        arena_free(&memory);
        stage_close(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_collides_in_the_frame_that_it_names),
        cmocka_unit_test(a_door_blocks_as_shut_and_anything_else_as_its_table_begins),
        cmocka_unit_test(pitched_scenery_keeps_its_pitch_at_every_heading),
        cmocka_unit_test(of_two_buildings_in_a_land_cell_only_the_first_is_there),
        cmocka_unit_test(an_opening_leads_to_a_room_that_the_visible_list_leaves_out),
        cmocka_unit_test(a_room_without_openings_contains_no_point),
        cmocka_unit_test(files_open_whichever_size_their_sky_objects_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
