// The small form of the retail-size world, which the same code makes.
#include "dat/records.h"
#include "format/json.h"
#include "math/grid.h"
#include "support/test.h"
#include "worlds/retail_size.h"

#include <acdream/data.h>
#include <acdream/text.h>

#include <string.h>

static dat_set files;
static arena memory;
static acd_error error;
static json places;

static int start(void **state) {
    (void)state;
    test_path folder = scratch_folder("retail_size_small");
    retail_size_save(folder.text, DEMO_DIR, true);
    char *text;
    assert_ok(acd_read_text(path_in(folder.text, "places.json").text, &text, &error), &error);
    assert_ok(json_parse(text, "places.json", &memory, &places, &error), &error);
    acd_free(text);
    return (int)dat_set_open(&files, folder.text, NULL, NULL, NULL);
}

static int finish(void **state) {
    (void)state;
    dat_set_close(&files);
    arena_free(&memory);
    return 0;
}

static uint32_t cell_of(const char *place) {
    uint32_t id = 0;
    assert_true(json_id(json_get(json_get(json_get(&places, "places"), place), "cell"), &id));
    return id;
}

static void every_record_decodes(void **state) {
    (void)state;
    char *report;
    assert_ok(acd_check_data(files.folder, NULL, &report, NULL, &error), &error);
    assert_contains(report, "left_over: none\nfaults: none\n");
    assert_null(strstr(report, "exceeded"));
    acd_free(report);
}

static void a_town_has_12_buildings_and_114_objects(void **state) {
    (void)state;
    dat_landblock_info info;
    assert_ok(dat_load_landblock_info(files.cell, cell_of("town"), &memory, &info, &error), &error);
    assert_int_equal(info.building_count, 12);
    assert_int_equal(info.object_count, 114);
}

// Returns the number of rooms newly reached, and adds up their portals.
static int explore(uint32_t id, bool *seen, uint32_t *portals) {
    if (seen[id & 0xFFFF])
        return 0;
    seen[id & 0xFFFF] = true;
    dat_env_cell cell;
    assert_ok(dat_load_env_cell(files.cell, id, &memory, &cell, &error), &error);
    *portals += cell.portal_count;
    int reached = 1;
    for (uint32_t i = 0; i < cell.portal_count; i++)
        reached += explore(block_of(id) | cell.portals[i].other_cell, seen, portals);
    return reached;
}

static void the_dungeon_is_connected_and_has_loops(void **state) {
    (void)state;
    static bool seen[1 << 16];
    uint32_t portals = 0;
    assert_int_equal(explore(cell_of("dungeon_start"), seen, &portals), 150);
    assert_true(seen[cell_of("dungeon_end") & 0xFFFF]);
    assert_true(portals / 2 > 150);
}

static void the_long_road_is_dry_gentle_and_unbroken(void **state) {
    (void)state;
    int previous = -1;
    for (int x = 0; x <= block_x(cell_of("road_east")); x++) {
        dat_landblock block;
        uint32_t id = block_at(x, block_y(cell_of("road_west")));
        assert_ok(dat_load_landblock(files.cell, id, &memory, &block, &error), &error);
        assert_true(x == 0 || block.height[4] == previous);
        for (int i = 4; i < DAT_VERTICES; i += 9) {
            assert_int_equal(block.terrain[i] & 3, 1);
            assert_in_range(block.terrain[i] >> 2, 0, 15); // Not water, and no scenery.
            assert_near(block.height[i], i > 4 ? previous : block.height[i], 5);
            previous = block.height[i];
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_record_decodes),
        cmocka_unit_test(a_town_has_12_buildings_and_114_objects),
        cmocka_unit_test(the_dungeon_is_connected_and_has_loops),
        cmocka_unit_test(the_long_road_is_dry_gentle_and_unbroken),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
