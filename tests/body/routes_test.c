// The named routes and places.
#include "support/rows.h"
#include "support/stage.h"
#include "worlds/dat_writer.h"

#include <string.h>

#define COTTAGE_DIR PUBLIC_DIR "/holtburg-cottage"

typedef struct {
    acd_input keys;
    float run_rate;
} gait;

typedef struct {
    const char *rules;
    uint32_t motion_table;
} walker;

// The second table has lead-in animations.
static const walker WALKERS[] = {
    {"ace", 0x09000001}, {"retail", 0x09000001}, {"retail", 0x09000003}};

// 3.12, 4 and 7.5 m/s.
static const gait GAITS[] = {
    {{.forward = 1}, 1}, {{.forward = 1, .run = true}, 1}, {{.forward = 1, .run = true}, 1.875f}};

static float on_map(acd_vec3 way) {
    return sqrtf(way.x * way.x + way.y * way.y);
}

// Gives up after a second without getting nearer.
static bool reach(stage *s, acd_input keys, const acd_position *goal) {
    float nearest = INFINITY;
    for (int idle = 0; idle < 30; idle++) {
        acd_vec3 way = acd_position_offset(&s->now.position, goal);
        if (on_map(way) <= 0.15f)
            return fabsf(way.z) <= 1;
        if (on_map(way) < nearest - 0.01f) {
            nearest = on_map(way);
            idle = 0;
        }
        keys.face = true;
        keys.heading = acd_heading_of_direction(way);
        stage_step(s, keys, 1);
    }
    return false;
}

static bool slides_past(stage *s, acd_input keys, const acd_position *goal) {
    acd_vec3 whole = acd_position_offset(&s->now.position, goal);
    keys.face = true;
    keys.heading = acd_heading_of_direction(whole);
    while (s->ticks < 600) {
        stage_step(s, keys, 1);
        acd_vec3 left = acd_position_offset(&s->now.position, goal);
        if (left.x * whole.x + left.y * whole.y <= 0)
            return s->flags & ACD_STEP_OBSTRUCTED;
    }
    return false;
}

static bool ends_as_it_says(stage *s, const json *route, const walker *who, const gait *how) {
    if (json_get(route, "ace_differs") && strcmp(who->rules, "ace") == 0)
        return true;
    const char *outcome = json_get(route, "outcome")->text;
    const json *points = json_get(route, "waypoints");
    stage_body(s, who->rules,
               (acd_body_options){.skills = &(acd_skills){.run_rate = how->run_rate},
                                  .motion_table = who->motion_table});
    stage_place(s, position_of_json(&points->items[0]));
    for (size_t i = 1; i + 1 < points->count; i++) {
        acd_position next = position_of_json(&points->items[i]);
        if (!reach(s, how->keys, &next))
            return false;
    }
    acd_position end = position_of_json(&points->items[points->count - 1]);
    if (strcmp(outcome, "slides") == 0)
        return slides_past(s, how->keys, &end);
    bool arrived = reach(s, how->keys, &end);
    if (strcmp(outcome, "arrives") == 0)
        return arrived && s->airborne_ticks == 0;
    if (strcmp(outcome, "held") == 0)
        return !arrived && s->airborne_ticks == 0 && s->now.position.origin.z > end.origin.z;
    return strcmp(outcome, "varies") == 0 || !arrived;
}

static size_t walk_all(const char *folder, const char *data_folder) {
    arena memory = {0};
    json places = read_places(folder, &memory);
    const json *routes = json_get(&places, "routes");
    stage s = stage_open(data_folder);
    size_t wrong = 0, count = routes->count;
    for (const json *route = routes->items; route < routes->items + count; route++)
        for (size_t g = 0; g < 9; g++)
            if (!ends_as_it_says(&s, route, &WALKERS[g / 3], &GAITS[g % 3])) {
                print_error("%s does not end as it says for walker %zu at gait %zu\n", route->key,
                            g / 3, g % 3);
                wrong++;
            }
    stage_close(&s);
    arena_free(&memory);
    assert_int_equal(wrong, 0);
    return count;
}

static void every_route_ends_as_it_says(void **state) {
    (void)state;
    assert_true(walk_all(DEMO_DIR, DEMO_DIR) > 100);
}

typedef struct {
    const dat_file *from;
    dat_writer *to;
} copying;

static bool copy_record(void *user, const dat_entry *entry) {
    const copying *c = user;
    arena memory = {0};
    dat_bytes record;
    assert_int_equal(dat_read_entry(c->from, entry, &memory, &record, NULL), ACD_OK);
    writer_add(c->to, entry->id, record.bytes, record.size);
    arena_free(&memory);
    return true;
}

static void copy_records(const dat_file *from, uint32_t first, uint32_t last, dat_writer *to) {
    assert_int_equal(dat_scan(from, first, last, copy_record, &(copying){from, to}, NULL), ACD_OK);
}

// The cottage's own files lack the table with lead-in animations.
static test_path cottage_with_demo_motions(void) {
    test_path folder = scratch_folder("cottage_with_demo_motions");
    dat_set cottage, demo;
    assert_int_equal(dat_set_open(&cottage, COTTAGE_DIR, NULL, NULL, NULL), ACD_OK);
    assert_int_equal(dat_set_open(&demo, DEMO_DIR, NULL, NULL, NULL), ACD_OK);
    dat_writer portal = PORTAL_WRITER, cells = CELL_WRITER;
    copy_records(cottage.cell, 0, UINT32_MAX, &cells);
    copy_records(cottage.portal, 0, UINT32_MAX, &portal);
    copy_records(demo.portal, 0x03000000, 0x03FFFFFF, &portal);
    copy_records(demo.portal, 0x09000003, 0x09000003, &portal);
    writer_save(&portal, folder.text, "client_portal.dat");
    writer_save(&cells, folder.text, "client_cell_1.dat");
    dat_set_close(&cottage);
    dat_set_close(&demo);
    return folder;
}

static void every_route_of_the_real_cottage_ends_as_it_says(void **state) {
    (void)state;
    if (!file_exists(COTTAGE_DIR))
        skip();
    assert_int_equal(walk_all(COTTAGE_DIR, cottage_with_demo_motions().text), 21);
}

static void a_standing_body_never_moves(void **state) {
    (void)state;
    static const char *const places[] = {"crossroads", "four_corners", "house_upstairs",
                                         "cellar_cellar"};
    stage s = stage_open(DEMO_DIR);
    for (size_t i = 0; i < 8; i++) {
        stage_human(&s, i % 2 ? "ace" : "retail");
        stage_place(&s, stage_location(&s, places[i / 2]));
        const acd_body_state first = s.now;
        while (s.ticks < 10000) {
            stage_step(&s, IDLE, 1);
            assert_int_equal(s.now.position.cell, first.position.cell);
            assert_memory_equal(&s.now.position.origin, &first.position.origin, sizeof(acd_vec3));
        }
        assert_memory_equal(&s.now.contact, &first.contact, sizeof(acd_plane));
        assert_int_equal(s.flags, 0);
        assert_int_equal(s.airborne_ticks, 0);
    }
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_ends_as_it_says),
        cmocka_unit_test(every_route_of_the_real_cottage_ends_as_it_says),
        cmocka_unit_test(a_standing_body_never_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
