// The step's shortcuts may not change one bit: each is held to the plain rule on random input.
#include "support/test.h"

#include "body/body.h"
#include "physics/bsp.h"
#include "physics/nearby.h"
#include "worlds/retail_size.h"

#include <stdlib.h>

static uint32_t next_random(uint32_t *seed) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    return *seed;
}

static float between(uint32_t *seed, float low, float high) {
    return low + (high - low) * (float)(next_random(seed) >> 8) / (1 << 24);
}

static vec3 random_vector(uint32_t *seed, float reach) {
    float x = between(seed, -reach, reach), y = between(seed, -reach, reach);
    return v3(x, y, between(seed, -reach, reach));
}

static void upright_rotation_equals_the_full_product(void **state) {
    (void)state;
    uint32_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        quat q = acd_rotation_of_heading(between(&seed, -720, 720));
        vec3 v = random_vector(&seed, i % 2 ? 200 : 0.2f);
        assert_true(v3_equal(quat_rotate(q, v), quat_rotate_plainly(q, v)));
    }
}

static void wide_frames_equal_the_plain_ones(void **state) {
    (void)state;
    uint32_t seed = 3;
    for (int i = 0; i < 100000; i++) {
        frame outer = {random_vector(&seed, 200), acd_rotation_of_heading(between(&seed, 0, 360))};
        frame inner = {random_vector(&seed, 1),
                       quat_of_angles(v3(0, 0, (float)(i % 3) * between(&seed, -1, 1)))};
        if (i % 5 == 0)
            outer.rotation = quat_of_angles(random_vector(&seed, 3));
        frame plain = frame_compose(outer, inner);
        wide_frame quick = wide_compose(wide_frame_of(outer), wide_frame_of(inner));
        assert_true(v3_equal(vec3_of(quick.origin), plain.origin));
        assert_true(
            quat_equal(quat_of(wide_normalize(quick.rotation)), quat_normalize(plain.rotation)));
    }
}

// An animation that is said to turn is played by the plain rule.
static void frames_without_a_turn_equal_the_plain_playback(void **state) {
    (void)state;
    uint32_t seed = 4, finished;
    frame roots[20];
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        roots[i] = (frame){random_vector(&seed, 0.2f), QUAT_IDENTITY};
    const clip clips[] = {{{1, 20, false, roots}, 0, 19, 30}, {{1, 20, true, roots}, 0, 19, 30}};
    const motion_table table = {.clip_count = 2, .clips = clips};
    for (int i = 0; i < 50000; i++) {
        clip_sequence quick = {random_vector(&seed, 3),
                               v3(0, 0, (float)(i % 2) * between(&seed, -9, 9)),
                               between(&seed, 0, 19),
                               1,
                               1,
                               {{0, between(&seed, 1, 120)}}};
        clip_sequence plain = quick;
        plain.clips[0].clip = 1;
        frame a = frame_of(sequence_advance(&quick, &table, ACD_TICK, &finished));
        frame b = frame_of(sequence_advance(&plain, &table, ACD_TICK, &finished));
        assert_true(v3_equal(a.origin, b.origin) && quat_equal(a.rotation, b.rotation));
        assert_true(quick.frame == plain.frame);
    }
}

enum {
    MOST_FACES = 150 // More than two tables hold.
};

// Floors, some bent and some not convex, under a tree whose planes and bounds are mostly wrong.
static mesh faces_in_a_careless_tree(uint32_t *seed, uint32_t count, arena *memory) {
    uint32_t corners[MOST_FACES][4], all[MOST_FACES];
    dat_vertex vertices[4 * MOST_FACES];
    dat_polygon faces[MOST_FACES];
    for (uint32_t k = 0; k < count; k++) {
        vec3 points[4], at = random_vector(seed, 1.5f);
        float slope = next_random(seed) % 2 ? 0 : between(seed, -1.5f, 1.5f);
        for (uint32_t i = 0; i < 4; i++) {
            float x = i == 1 || i == 2 ? 1 : -1;
            points[i] = v3_add(at, v3(x, i < 2 ? -1 : 1, x * slope));
        }
        if (next_random(seed) % 4 == 0)
            points[2] = v3_add(at, random_vector(seed, 0.2f));
        for (uint32_t i = 0; i < 4; i++) {
            corners[k][i] = 4 * k + i;
            vertices[4 * k + i].position = points[i];
        }
        all[k] = k;
        faces[k] = (dat_polygon){.corner_count = 4, .corners = corners[k]};
        faces[k].usable = dat_polygon_plane(points, 4, &faces[k].plane);
    }
    dat_node nodes[7];
    for (uint32_t i = 0; i < COUNT_OF(nodes); i++) {
        vec3 normal = random_vector(seed, 1);
        v3_normalize(&normal);
        nodes[i] = (dat_node){.leaf = i > 2,
                              .plane = {normal, between(seed, -2, 2)},
                              .bounds = {random_vector(seed, 1), between(seed, 1, 9)},
                              .positive = 2 * i + 1,
                              .negative = 2 * i + 2,
                              .polygon_count = i > 2 ? count - (next_random(seed) % 4 == 0) : 0,
                              .polygons = all};
    }
    mesh built;
    assert_true(mesh_build(
        &built, &(dat_mesh){4 * count, vertices, .physics = {count, faces, {7, nodes}}}, memory));
    return built;
}

typedef struct {
    int lifted, lone, missed_by_tree, shared_bits;
} walk_counts;

// Each answer from what a scan has found must be that of the plain walk.
static void compare_walks(const mesh *shape, sphere ball, vec3 up, vec3 movement,
                          walk_counts *counts) {
    const face_set unknown = UNKNOWN_FACES;
    const wide centers[2] = {{lanes_of(ball.center)}, {lanes_of(v3_add(ball.center, up))}};
    face_set touched[2], floors;
    faces_touched(shape, centers, (float[]){ball.radius, ball.radius}, touched);
    for (int i = 0; i < 2; i++) {
        sphere one = {centers[i].v, ball.radius};
        bsp_hit plain = bsp_find_hit(shape, &unknown, one, &movement);
        bsp_hit quick = bsp_find_hit(shape, &touched[i], one, &movement);
        assert_true(plain.polygon == quick.polygon && plain.front == quick.front);
        counts->missed_by_tree += !plain.polygon && touched[i].bits;
    }
    floors_touched(shape, centers[0].all, ball.radius, lanes_of(up), FLOOR_Z, &floors);
    assert_int_equal(bsp_supports(shape, &floors, ball, up, FLOOR_Z, CORNERS_NOTCHED),
                     bsp_supports(shape, &unknown, ball, up, FLOOR_Z, CORNERS_NOTCHED));
    bsp_lift plain = {ball, 1, v3_scale(up, -0.75f), up, FLOOR_Z, NULL}, quick = plain;
    bsp_find_ground(shape, &unknown, &plain);
    counts->lone += bsp_find_ground(shape, &floors, &quick);
    assert_ptr_equal(quick.polygon, plain.polygon);
    assert_true(v3_equal(quick.ball.center, plain.ball.center) && quick.share == plain.share);
    counts->lifted += plain.polygon != NULL;
    counts->shared_bits += floors.bits && !floors.first;
}

static void a_scan_leads_to_what_the_tree_gives(void **state) {
    (void)state;
    uint32_t seed = 5;
    walk_counts counts = {0};
    for (int i = 0; i < 1500; i++) {
        arena memory = {0};
        mesh shape = faces_in_a_careless_tree(&seed, i % 10 ? 2 : MOST_FACES, &memory);
        for (int k = 0; k < 100; k++) {
            vec3 up = k % 4 ? v3(0, 0, 1) : v3(0.6f, 0, 0.8f), movement = random_vector(&seed, 1);
            sphere ball = {random_vector(&seed, 2), between(&seed, 0.1f, 0.7f)};
            compare_walks(&shape, ball, up, movement, &counts);
        }
        arena_free(&memory);
    }
    assert_true(counts.lifted > 1000 && counts.lone > 1000);
    assert_true(counts.missed_by_tree > 1000 && counts.shared_bits > 1000);
}

static bool overlaps_edge_by_edge(const polygon *face, sphere ball) {
    float height = plane_distance(face->plane, ball.center), radius = ball.radius - EPSILON;
    if (fabsf(height) > radius)
        return false;
    vec3 point = v3_sub(ball.center, v3_scale(face->plane.normal, height));
    float near_sq = radius * radius - height * height;
    bool inside = true;
    for (uint32_t i = 0; i < face->edge_count; i++) {
        vec3 start = polygon_corner(face, i), from = v3_sub(point, start);
        vec3 way = v3_sub(polygon_corner(face, (i + 1) % face->edge_count), start);
        vec3 inward = four_points_get(&face->edges[i / 4].inward, i % 4);
        float side = v3_dot(from, inward), along = v3_dot(from, way);
        if (side < 0 && v3_length_sq(inward) * near_sq < side * side)
            return false;
        if ((side < 0 && along >= 0 && along <= v3_length_sq(way)) || v3_length_sq(from) <= near_sq)
            return true;
        inside &= !(side < 0);
    }
    return inside;
}

static void four_edges_at_a_time_equal_one_by_one(void **state) {
    (void)state;
    static const uint32_t corners[] = {0, 1, 2, 3, 4, 5, 6, 7, 8}, only[] = {0};
    uint32_t seed = 6;
    int overlaps = 0;
    for (uint32_t i = 0; i < 2100; i++) {
        dat_polygon face = {.corner_count = 3 + i % 7, .corners = corners, .usable = true};
        dat_vertex vertices[COUNT_OF(corners)];
        vec3 points[COUNT_OF(corners)];
        float slope = between(&seed, -1, 1);
        for (uint32_t k = 0; k < face.corner_count; k++) {
            float angle = 6.28f * ((float)k + between(&seed, 0, 0.5f)) / (float)face.corner_count;
            points[k] = vertices[k].position = v3(cosf(angle), sinf(angle), slope * cosf(angle));
        }
        assert_true(dat_polygon_plane(points, face.corner_count, &face.plane));
        dat_node leaf = {.leaf = true, .polygon_count = 1, .polygons = only};
        const dat_mesh source = {face.corner_count, vertices, .physics = {1, &face, {1, &leaf}}};
        arena memory = {0};
        mesh shape;
        assert_true(mesh_build(&shape, &source, &memory));
        for (int k = 0; k < 200; k++) {
            sphere ball = {random_vector(&seed, 1.5f), between(&seed, 0.1f, 1)};
            bool plain = overlaps_edge_by_edge(shape.polygons, ball);
            assert_int_equal(polygon_overlaps(shape.polygons, ball), plain);
            overlaps += plain;
        }
        arena_free(&memory);
    }
    assert_in_range(overlaps, 20000, 400000);
}

static void terrain_triangle_equals_the_edge_tests(void **state) {
    (void)state;
    uint32_t seed = 2;
    for (int i = 0; i < 400000; i++) {
        terrain_cell ground = {.west = CELL_SIZE * (float)(i % 8),
                               .south = CELL_SIZE * (float)(i / 8 % 8),
                               .sw_to_ne = i / 64 % 2};
        // Close to a border or a diagonal, where alone the two could differ.
        float along = between(&seed, -1, CELL_SIZE + 1), off = between(&seed, -0.005f, 0.005f);
        const float lines[] = {0, CELL_SIZE, along, CELL_SIZE - along};
        float across = lines[next_random(&seed) % 4] + off;
        bool swapped = next_random(&seed) % 2;
        float x = ground.west + (swapped ? across : along),
              y = ground.south + (swapped ? along : across);
        assert_ptr_equal(terrain_triangle(&ground, x, y), terrain_triangle_by_edges(&ground, x, y));
    }
}

static void change_input(uint32_t *seed, acd_input *input) {
    input->face = next_random(seed) % 25 == 0;
    input->heading = between(seed, 0, 360);
    input->jump = next_random(seed) % 90 == 0 ? between(seed, 0.1f, 1) : 0;
    if (next_random(seed) % 30 != 0)
        return;
    input->forward = (int8_t)(next_random(seed) % 6 ? 1 : (int)(next_random(seed) % 2) - 1);
    input->right = (int8_t)(next_random(seed) % 4 ? 0 : (int)(next_random(seed) % 3) - 1);
    input->turn = (int8_t)(next_random(seed) % 4 ? 0 : (int)(next_random(seed) % 3) - 1);
    input->run = next_random(seed) % 4;
}

// A step down that misses a sphere's top leaves an unused plane of NaNs, as in ACE.
static bool same_plane(plane a, plane b) {
    return (v3_equal(a.normal, b.normal) && a.d == b.d) || (isnan(a.d) && isnan(b.d));
}

static void assert_same(const acd_body *a, const acd_body *b, const char *place, int tick) {
    const mover *m = &a->mover, *n = &b->mover;
    bool same = m->position.cell == n->position.cell && m->flags == n->flags &&
                v3_equal(m->position.origin, n->position.origin) &&
                quat_equal(m->position.rotation, n->position.rotation) &&
                v3_equal(m->velocity, n->velocity) && m->fall == n->fall &&
                m->touching_world == n->touching_world && m->contact_cell == n->contact_cell &&
                same_plane(m->contact, n->contact) &&
                v3_equal(m->sliding_normal, n->sliding_normal) &&
                a->interpreter.animator.sequence.frame == b->interpreter.animator.sequence.frame;
    if (!same)
        fail_msg("from %s, the shortcuts change tick %d", place, tick);
}

typedef struct {
    acd_view *quick, *plain;
    acd_layer *layer;
    uint32_t seed;
    int compared;
} comparison;

static void compare_run(comparison *c, const char *place, const acd_body_options *options) {
    acd_error error;
    acd_position at;
    acd_body quick, plain;
    assert_ok(acd_parse_location(c->quick, place, 0, &at, &error), &error);
    acd_object other = {1, 0x02000001, ACD_STATE_WALKER, ACD_KIND_CREATURE, .position = at};
    other.position.origin.x += 2;
    other.state |= next_random(&c->seed) % 2 ? ACD_STATE_ETHEREAL : 0;
    assert_ok(acd_layer_put(c->layer, &other, &error), &error);
    assert_ok(acd_body_init(c->quick, &quick, options, &error), &error);
    plain = quick;
    acd_status placed = acd_body_place(c->quick, &quick, &at, 0, NULL);
    assert_int_equal(acd_body_place(c->plain, &plain, &at, 0, NULL), placed);
    acd_input input = {.forward = 1, .run = true};
    bool uneven = next_random(&c->seed) % 4 == 0;
    for (int tick = 0; placed == ACD_OK && tick < 250; tick++, c->compared++) {
        assert_same(&quick, &plain, place, tick);
        change_input(&c->seed, &input);
        float dt = uneven ? between(&c->seed, 0.005f, 0.12f) : ACD_TICK;
        acd_step_events a, b;
        assert_int_equal(acd_body_step(c->quick, &quick, &input, dt, &a), ACD_OK);
        assert_int_equal(acd_body_step(c->plain, &plain, &input, dt, &b), ACD_OK);
        assert_int_equal(a.flags, b.flags);
        assert_int_equal(a.touched_count, b.touched_count);
    }
}

// ACDREAM_TEST_ROUNDS asks for more than the usual.
static void compare_world(const char *folder, int rounds, bool demo_walkers) {
    static const char *const rule_names[] = {"ace", "retail", "arcade"};
    static const uint32_t setups[] = {0x02000001, 0x02000001, 0x02000001, 0x02000002,
                                      0x02000003, 0x02000006, 0x02000007};
    acd_error error;
    acd_world *world;
    comparison c = {.seed = 7};
    assert_ok(acd_world_open(folder, NULL, &world, &error), &error);
    assert_ok(acd_view_create(world, &c.quick, &error), &error);
    assert_ok(acd_view_create(world, &c.plain, &error), &error);
    assert_ok(acd_layer_create(world, &c.layer, &error), &error);
    acd_view_set_layer(c.quick, c.layer);
    acd_view_set_layer(c.plain, c.layer);
    c.plain->no_shortcuts = true;
    const char *more = getenv("ACDREAM_TEST_ROUNDS"), *place;
    for (int round = 0; round < (more ? atoi(more) : rounds); round++)
        for (size_t i = 0; (place = acd_world_place_name(world, i)); i++) {
            acd_rules rules;
            assert_ok(acd_parse_rules(rule_names[round % 3], &rules, &error), &error);
            acd_skills skills = {between(&c.seed, 0, 300), .jump_skill = 200};
            acd_body_options options = {&rules, &skills, .scale = round % 5 == 4 ? 0.6f : 1};
            if (demo_walkers) {
                options.setup = setups[next_random(&c.seed) % COUNT_OF(setups)];
                options.motion_table = round % 2 ? 0x09000003 : 0x09000001;
            }
            compare_run(&c, place, &options);
        }
    assert_true(c.compared > 10000);
    acd_view_free(c.quick);
    acd_view_free(c.plain);
    acd_layer_free(c.layer);
    acd_world_close(world);
}

static void steps_are_the_same_without_shortcuts_in_the_demo_world(void **state) {
    (void)state;
    compare_world(DEMO_DIR, 10, true);
}

static void steps_are_the_same_without_shortcuts_on_rough_ground(void **state) {
    (void)state;
    compare_world(ROUGH_DIR "/sound", 5, true);
    compare_world(ROUGH_DIR "/flawed", 5, true);
}

static void steps_are_the_same_without_shortcuts_in_a_generated_world(void **state) {
    (void)state;
    test_path folder = scratch_folder("shortcuts");
    retail_size_save(folder.text, DEMO_DIR, true);
    compare_world(folder.text, 15, false);
}

static void steps_are_the_same_without_shortcuts_in_the_real_cottage(void **state) {
    (void)state;
    if (!file_exists(PUBLIC_DIR "/holtburg-cottage"))
        skip();
    compare_world(PUBLIC_DIR "/holtburg-cottage", 15, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(upright_rotation_equals_the_full_product),
        cmocka_unit_test(wide_frames_equal_the_plain_ones),
        cmocka_unit_test(frames_without_a_turn_equal_the_plain_playback),
        cmocka_unit_test(a_scan_leads_to_what_the_tree_gives),
        cmocka_unit_test(four_edges_at_a_time_equal_one_by_one),
        cmocka_unit_test(terrain_triangle_equals_the_edge_tests),
        cmocka_unit_test(steps_are_the_same_without_shortcuts_in_the_demo_world),
        cmocka_unit_test(steps_are_the_same_without_shortcuts_on_rough_ground),
        cmocka_unit_test(steps_are_the_same_without_shortcuts_in_a_generated_world),
        cmocka_unit_test(steps_are_the_same_without_shortcuts_in_the_real_cottage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
