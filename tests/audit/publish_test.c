// The publishing check: the demo quest has no fault, and each that a patch plants is found alone.
#include "base/error.h"
#include "support/quest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DUNGEON 0x01430000u
#define QUEST DEMO_DIR "/quest.sql"
#define IN_HALL "0x01430119, 60, -10, 0.005"
#define AT_ARRIVAL "0x0143010B, 20, -10, 0.005"
#define KEEPER(guid, place) PUT(guid, 900009, place, FACING_NORTH)
#define SCENERY(id) WEENIE(id, 1) SET(int, id, 93, 20)
#define STATUE(scale) WEENIE(2, 1) SET(float, 2, 39, scale)
#define LEVER_AT(place) PUT(0x70143002, 900007, place, FACING_NORTH)
#define INSERT(values) "INSERT INTO landblock_instance VALUES (" values ", NULL);\n"
#define UPSERT(place, assignments)                                                                 \
    "INSERT INTO landblock_instance VALUES (0x70143006, 0, 900009, " place                         \
    ", 1, 0, 0, 0, 0, NULL) ON DUPLICATE KEY UPDATE " assignments ";\n"

static acd_error error;
static acd_world *demo;

typedef struct {
    acd_world *world;
    acd_audit_options options;
    test_path patch;
    acd_content *content;
    acd_scene *scene;
    acd_audit *audit;
} check;

// The quest is the base if `base_count` is 1.
static void run_check(check *c, const char *patch, size_t base_count) {
    c->patch = path_in(scratch_folder("publish").text, "patch.sql");
    assert_ok(acd_write_file(c->patch.text, patch, strlen(patch), &error), &error);
    const char *paths[] = {QUEST, c->patch.text};
    assert_ok(acd_content_read(c->world, paths, 2, base_count, NULL, NULL, &c->content, &c->scene,
                               &error),
              &error);
    c->options.content = c->content;
    c->options.scene = c->scene;
    assert_ok(acd_audit_landblock(c->world, DUNGEON, &c->options, &c->audit, &error), &error);
}

static void end_check(check *c) {
    acd_audit_free(c->audit);
    acd_scene_free(c->scene);
    acd_content_free(c->content);
}

static void assert_finding_count(const check *c, size_t count) {
    for (size_t i = 0; c->audit->finding_count != count && i < c->audit->finding_count; i++)
        print_error("%s\n", c->audit->findings[i].message);
    assert_int_equal(c->audit->finding_count, count);
}

typedef struct {
    const char *patch;
    acd_finding_kind kind; // 0 if the patch is sound.
    uint32_t guid;
    const char *words;
    uint32_t line; // In the patch, or 0 if the row is the quest's.
} planted;

static void assert_found_alone(check c, const planted *fault) {
    run_check(&c, fault->patch, 0);
    assert_finding_count(&c, fault->kind ? 1 : 0);
    const acd_finding *found = c.audit->findings;
    if (fault->kind) {
        assert_contains(found->message, fault->words);
        assert_int_equal(found->kind, fault->kind);
        assert_true(found->fault);
        assert_int_equal(found->guid, fault->guid);
        assert_string_equal(found->file, fault->line ? c.patch.text : QUEST);
        assert_true(fault->line ? found->line == fault->line : found->line > 0);
    }
    end_check(&c);
}

static void the_quest_has_no_fault(void **state) {
    (void)state;
    check c = {demo};
    run_check(&c, "", 0);
    assert_finding_count(&c, 0);
    assert_int_equal(c.audit->reachable_count, 31);
    end_check(&c);
}

static void faults_of_rows_are_found_with_and_without_geometry(void **state) {
    (void)state;
    static const planted faults[] = {
        {"\n" INSERT("0x70143006, 0, 900009, " IN_HALL ", 1, 0, 0, 0, 0"),
         ACD_FINDING_DUPLICATE_GUID, 0x70143006, "quest.sql:", 2},
        // The refused row is in the air, and that is not told.
        {INSERT("0x70143006, 0, 900009, 0x01430119, 60, -10, 2, 1, 0, 0, 0, 0"),
         ACD_FINDING_DUPLICATE_GUID, 0x70143006, "refuses this row", 1},
        {LINK(0x70143005, 0x70143002), ACD_FINDING_BROKEN_LINK, GATE, "has this link too", 1},
        {UPSERT(IN_HALL, "angles_W = VALUES(angles_W), angles_Z = 0")},
        {KEEPER(0x7A9B4020, IN_HALL), ACD_FINDING_FOREIGN_GUID, 0x7A9B4020, "0x70143000 to", 1},
        {LINK(0x70143005, 0x70143030), ACD_FINDING_BROKEN_LINK, GATE, "a child that no row", 1},
        {LINK(0x70143030, 0x70143002), ACD_FINDING_BROKEN_LINK, 0x70143030, "a parent that no", 1},
        {INSERT("0x70143020, 0, 900007, " IN_HALL ", 1, 0, 0, 0, 1"), ACD_FINDING_BROKEN_LINK,
         0x70143020, "never appears", 1},
        {PUT(0x70143020, 777, IN_HALL, FACING_NORTH), ACD_FINDING_ABSENT_WEENIE, 0x70143020, "777",
         1},
        {KEEPER(0x70143020, IN_HALL) KEEPER(0x70143021, IN_HALL), ACD_FINDING_STACKED_SPAWNS,
         0x70143021, "line 1", 2},
        {PUT(0x70143020, 900009, IN_HALL, "0, 0, 0, 0"), ACD_FINDING_BAD_ROTATION, 0x70143020,
         "zeros", 1},
        {PUT(0x70143020, 900009, IN_HALL, "0.707, 0.707, 0, 0"), ACD_FINDING_BAD_ROTATION,
         0x70143020, "on its side", 1},
        {WEENIE(5, 7) PUT(0x70143020, 5, IN_HALL, FACING_NORTH) SET(int, 5, 93, 3084),
         ACD_FINDING_START, 0x70143020, "no destination", 2},
        {LEAD(900001, "0x01430119, 60, -10, 0.005") KEEPER(0x70143020, IN_HALL),
         ACD_FINDING_ARRIVAL_ON_SPAWN, 0x70143020, "Old Vault", 2},
        {"DELETE FROM landblock_instance WHERE guid = 0x70143006;" INSERT(
            "0x70143006, 0, 900009, " IN_HALL ", 1, 0, 0, 0, 0")},
        // Two levers in one place, one of them on its side, and a lever on the arrival.
        {PUT(0x70143020, 900007, AT_ARRIVAL, "0.707, 0.707, 0, 0")
             PUT(0x70143021, 900007, AT_ARRIVAL, FACING_NORTH)},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_found_alone((check){NULL}, &faults[i]);
        assert_found_alone((check){demo, {.only_spawns = true}}, &faults[i]);
    }
}

static void each_object_is_placed_by_its_kind(void **state) {
    (void)state;
    static const planted faults[] = {
        {KEEPER(0x70143020, "0x01430119, 60, -10, 2"), ACD_FINDING_SPAWN_IN_AIR, 0x70143020,
         "in the air", 1},
        {PUT(0x70143020, 900007, "0x01430119, 60, -10, 2", FACING_NORTH)},
        {SET(bool, 900009, 18, 1) KEEPER(0x70143020, "0x01430119, 60, -10, 2")},
        {PUT(0x70143020, 900007, "0x01430119, 60, -10, 40", FACING_NORTH),
         ACD_FINDING_SPAWN_IN_WALL, 0x70143020, "outside every cell", 1},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_found_alone((check){demo, {.only_spawns = true}}, &faults[i]);
}

static void faults_of_doors_and_portals_are_found(void **state) {
    (void)state;
    static const planted faults[] = {
        {SCENERY(900001), ACD_FINDING_NO_ENTRANCE, 0, "no portal of another"},
        {SCENERY(900002) SCENERY(900004), ACD_FINDING_NO_EXIT, VAULT_PORTAL, "no portal leads out"},
        {SCENERY(900002) LEVER_AT("0x0143010A, 100, -22, -4.5"), ACD_FINDING_SHUT_DOOR, GATE,
         "which is behind it; it shuts off 1 room and the way out"},
        {SET(int, 900007, 16, 1), ACD_FINDING_SHUT_DOOR, GATE, "the body cannot work"},
        {SET(int, 900005, 16, 1), ACD_FINDING_SHUT_DOOR, IRON_DOOR, "is sealed"},
        {SET(float, 900006, 11, 5), ACD_FINDING_QUICK_DOOR, GATE, "closes after 5 s"},
        {LEAD(900002, "0x01420001, 5, 5, -50"), ACD_FINDING_START, 0x70143000, "leads"},
        {LEAD(900003, "0x0143010B, 17.5, -7.5, 0.005"), ACD_FINDING_ARRIVAL_ON_PORTAL, TRAP,
         "(Surface)"},
        // Only the body's own width reaches the portal.
        {LEAD(900003, "0x0143010B, 18.6, -7.5, 0.005"), ACD_FINDING_ARRIVAL_ON_PORTAL, TRAP,
         "(Surface)"},
        {LEAD(900003, "0x01430115, 41, -49.9, 0.005"), ACD_FINDING_ARRIVAL_ON_SPAWN, TRAP,
         "into the door 0x70143001"},
        {SET(float, 900003, 39, 2.5)
             PUT(0x70143003, 900003, "0x01430116, 40, -56.5, 0", FACING_NORTH),
         ACD_FINDING_UNREACHABLE, TRAP, "no room to pass", 2},
        {SCENERY(900004) SET(bool, 900006, 34, 1)
             PUT(0x70143003, 900003, "0x0143010B, 17.5, -7.5, 0.005", FACING_NORTH),
         ACD_FINDING_UNREACHABLE, TRAP, "it shuts off the way out", 4},
        // The far side of the portal is still free.
        {SCENERY(900004) SET(bool, 900006, 34, 1)
             PUT(0x70143003, 900003, "0x0143010B, 18, -7.5, 0.005", FACING_NORTH)},
        {STATUE(6) PUT(0x70143010, 2, "0x01430116, 40, -56.5, 0", FACING_NORTH),
         ACD_FINDING_UNREACHABLE, 0x70143010, "is solid, and leaves no room to pass", 3},
        {STATUE(1) PUT(0x70143010, 2, "0x01430116, 40, -56.5, 0", FACING_NORTH)},
        // A plate opens the gate as well as a lever does.
        {WEENIE(900007, 24) SET(int, 900007, 93, 12) LEVER_AT("0x01430105, 80, -10, -5.995")},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_found_alone((check){demo}, &faults[i]);
}

// The way to the gate's lever leads through a second gate, whose own lever is outside it.
#define OUTER_GATE(seconds)                                                                        \
    WEENIE(3, 19)                                                                                  \
    SET(float, 3, 11, seconds)                                                                     \
    SET(float, 900006, 11, 300)                                                                    \
    PUT(0x70143001, 3, "0x01430115, 40, -50, 0", FACING_NORTH)                                     \
    PUT(0x70143010, 900007, "0x01430114, 41.7, -44, 1", FACING_NORTH)                              \
    LINK(0x70143001, 0x70143010)

static void a_door_that_shuts_the_body_in_is_found(void **state) {
    (void)state;
    check c = {demo};
    run_check(&c, SCENERY(900004), 0);
    assert_finding_count(&c, 1);
    assert_true(c.audit->findings[0].guid == GATE && !c.audit->findings[0].fault);
    assert_contains(c.audit->findings[0].message, "is shut in");
    end_check(&c);
    // Without the fire there are fewer ways to try.
    assert_found_alone((check){demo},
                       &(planted){OUTER_GATE(3) SCENERY(900008), ACD_FINDING_QUICK_DOOR, IRON_DOOR,
                                  "too soon to get back through it from the switch 0x70143002", 4});
    assert_found_alone((check){demo},
                       &(planted){OUTER_GATE(3) LINK(0x70143001, 0x70143011) PUT(
                           0x70143011, 900007, "0x01430115, 41.7, -54, 1", FACING_NORTH)});
}

// The gate stands 4 m from the end of a corridor, with the only way out behind it.
#define NOOK(seconds)                                                                              \
    "DELETE FROM landblock_instance WHERE landblock = 0x0143;\n" SET(float, 900006, 11, seconds)   \
        PUT(0x70143000, 900002, "0x01430111, 29, -60, 0.005", FACING_NORTH)                        \
            PUT(0x70143005, 900006, "0x01430111, 32, -60, 0", FACING_WEST)                         \
                LEVER_AT("0x0143010B, 18, -8, 1.5") LINK(0x70143005, 0x70143002)

static void a_quick_door_before_a_nook_is_found(void **state) {
    (void)state;
    assert_found_alone((check){demo},
                       &(planted){NOOK(1), ACD_FINDING_QUICK_DOOR, GATE, "closes after 1 s", 4});
    assert_found_alone((check){demo}, &(planted){NOOK(300)});
}

static void a_given_level_or_key_is_all_that_the_traveller_has(void **state) {
    (void)state;
    acd_traveller *traveller;
    assert_ok(acd_traveller_create(&traveller, &error), &error);
    const check c = {demo, {.traveller = traveller}};
    assert_found_alone(c, &(planted){"", ACD_FINDING_NO_ENTRANCE, VAULT_PORTAL, "needs level 5"});
    acd_traveller_set_level(traveller, 0);
    assert_ok(acd_traveller_add_key(traveller, "another", &error), &error);
    assert_found_alone(c,
                       &(planted){PUT(0x70143020, 900011, "0x01430116, 40, -60, 0", FACING_NORTH),
                                  ACD_FINDING_SHUT_DOOR, IRON_DOOR, "needs the key vaultkey"});
    assert_found_alone(c,
                       &(planted){PUT(0x70143020, 900011, "0x01430115, 40, -51.3, 0", FACING_NORTH),
                                  ACD_FINDING_SHUT_DOOR, IRON_DOOR, "needs the key vaultkey"});
    // The key lies on the near side; and then the door has its back to it.
    assert_found_alone(c, &(planted){PUT(0x70143020, 900011, IN_HALL, FACING_NORTH)});
    assert_found_alone(c,
                       &(planted){PUT(0x70143001, 900005, "0x01430115, 40, -50, 0", FACING_SOUTH)});
    acd_traveller_free(traveller);
}

static void the_base_is_not_judged(void **state) {
    (void)state;
    check c = {NULL};
    run_check(&c, "DELETE FROM weenie WHERE class_Id = 900008;\n" KEEPER(0x70143020, IN_HALL), 1);
    assert_finding_count(&c, 0);
    assert_true(acd_content_has_landblock(c.content, DUNGEON));
    assert_false(acd_content_has_landblock(c.content, 0xA9B40000));
    end_check(&c);
}

// clang-format off
#define MENDABLE(hex_cell, decimal_cell, height, both) \
    "\xEF\xBB\xBF-- Caf\xC3\xA9\r\n" \
    KEEPER(0x70143020, hex_cell " /* kept */, 60, -10,  0.0050") \
    KEEPER(0x70143021, decimal_cell ", 62, -10, " height) \
    KEEPER(0x70143022, both) \
    PUT(0x70143023, 900007, "0x01430119, 61, -10, 1.5", FACING_NORTH) "-- no line end"
// clang-format on

static void read_back(const char *path, char *text, size_t size) {
    FILE *file = fopen(path, "rb");
    size_t length = fread(text, 1, size - 1, file);
    fclose(file);
    assert_true(length > 0);
    text[length] = 0;
}

// Returns the count of rows mended.
static size_t mend(const check *c, char *text, size_t size) {
    const acd_audit *audits[] = {c->audit};
    test_path out = path_in(scratch_folder("publish").text, "mended.sql");
    size_t rows;
    assert_ok(acd_content_write_mended(c->content, audits, 1, out.text, &rows, &error), &error);
    read_back(out.text, text, size);
    return rows;
}

static void assert_mended_to(const char *patch, const char *wanted) {
    check c = {demo, {.only_spawns = true}};
    char text[1024];
    run_check(&c, patch, 1);
    assert_int_equal(mend(&c, text, sizeof text), strcmp(patch, wanted) != 0);
    assert_string_equal(text, wanted);
    end_check(&c);
}

static void a_row_is_mended_only_to_where_it_passes(void **state) {
    (void)state;
    assert_mended_to(KEEPER(0x70143020, "0x01430119, 60, -10, -0.8"), KEEPER(0x70143020, IN_HALL));
    // The right cell would leave it in the wall.
    const char *in_wall = KEEPER(0x70143020, "0x01430119, 41.97, -58, 0.005");
    assert_mended_to(in_wall, in_wall);
    assert_mended_to(UPSERT("0, 0, 0, -4", "origin_Z = VALUES(origin_Z)"),
                     UPSERT("0, 0, 0, -5.995", "origin_Z = VALUES(origin_Z)"));
    // Other rows may share that height.
    assert_mended_to(UPSERT(IN_HALL, "origin_Z = -4"), UPSERT(IN_HALL, "origin_Z = -4"));
}

static void mending_changes_only_cells_and_heights(void **state) {
    (void)state;
    check c = {demo, {.only_spawns = true}};
    run_check(&c, MENDABLE("0x0143010b", "21168395", "2.5e0", "0x01430000, 58, -10, 2"), 1);
    const acd_audit *audits[] = {NULL, c.audit};
    test_path out = path_in(scratch_folder("publish").text, "mended.sql");
    size_t rows;
    assert_ok(acd_content_write_mended(c.content, audits, 2, out.text, &rows, &error), &error);
    assert_int_equal(rows, 3);
    char text[1024];
    read_back(out.text, text, sizeof text);
    assert_string_equal(text,
                        MENDABLE("0x01430119", "21168409", "0.005", "0x01430119, 58, -10, 0.005"));
    assert_int_equal(acd_content_write_mended(c.content, audits, 2, c.patch.text, &rows, &error),
                     ACD_ERROR_ARGUMENT);
    assert_ok(acd_write_file(c.patch.text, text, strlen(text), &error), &error);
    assert_int_equal(acd_content_write_mended(c.content, audits, 2, out.text, &rows, &error),
                     ACD_ERROR_FORMAT);
    assert_contains(error.message, "has changed");
    end_check(&c);
    run_check(&c, text, 1);
    assert_finding_count(&c, 0);
    end_check(&c);
}

static void a_spawn_too_near_a_wall_for_a_human_still_comes_straight_down(void **state) {
    (void)state;
    check c = {demo, {.only_spawns = true}};
    run_check(&c, KEEPER(0x70143020, "0x01430116, 41.7, -58, 1"), 1);
    assert_finding_count(&c, 1);
    assert_near(c.audit->findings[0].mended.origin.x, 41.7, 0.001);
    assert_near(c.audit->findings[0].mended.origin.z, 0, 0.01);
    end_check(&c);
}

// A creature of the game's data, so many times a human's size.
#define MONSTER(scale)                                                                             \
    WEENIE(900020, 10)                                                                             \
    SET(d_i_d, 900020, 1, 0x02000001)                                                              \
    SET(float, 900020, 39, scale) PUT(0x70143020, 900020, IN_HALL, FACING_NORTH)

static size_t count_perches(const char *patch) {
    check c = {demo, {.perches = true}};
    run_check(&c, patch, 1);
    size_t count = 0;
    for (size_t i = 0; i < c.audit->finding_count; i++) {
        const acd_finding *found = &c.audit->findings[i];
        if (found->kind != ACD_FINDING_PERCH)
            continue;
        assert_int_equal(found->guid, 0x70143020);
        assert_string_equal(found->file, c.patch.text);
        assert_int_equal(found->line, 4);
        count++;
    }
    end_check(&c);
    return count;
}

static void a_monster_too_large_for_the_corridors_yields_perches(void **state) {
    (void)state;
    assert_true(count_perches(MONSTER(2.5)) > 0);
    assert_int_equal(count_perches(MONSTER(1)), 0);
}

static int set_up(void **state) {
    (void)state;
    return acd_world_open(DEMO_DIR, NULL, &demo, NULL) == ACD_OK ? 0 : -1;
}

static int tear_down(void **state) {
    (void)state;
    acd_world_close(demo);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quest_has_no_fault),
        cmocka_unit_test(faults_of_rows_are_found_with_and_without_geometry),
        cmocka_unit_test(each_object_is_placed_by_its_kind),
        cmocka_unit_test(faults_of_doors_and_portals_are_found),
        cmocka_unit_test(a_door_that_shuts_the_body_in_is_found),
        cmocka_unit_test(a_quick_door_before_a_nook_is_found),
        cmocka_unit_test(a_given_level_or_key_is_all_that_the_traveller_has),
        cmocka_unit_test(the_base_is_not_judged),
        cmocka_unit_test(a_row_is_mended_only_to_where_it_passes),
        cmocka_unit_test(mending_changes_only_cells_and_heights),
        cmocka_unit_test(a_spawn_too_near_a_wall_for_a_human_still_comes_straight_down),
        cmocka_unit_test(a_monster_too_large_for_the_corridors_yields_perches),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
