// Spawn lists and scenes from exports of ACE's database.
#include "support/test.h"

#include <acdream/acdream.h>

#include <stdio.h>
#include <string.h>

static test_path file_of(const char *name, const char *text) {
    test_path path = path_in(scratch_folder("exports").text, name);
    assert_int_equal(acd_write_file(path.text, text, strlen(text), NULL), ACD_OK);
    return path;
}

static void every_form_of_spawn_list_gives_the_same_points(void **state) {
    (void)state;
    const char *forms[] = {
        "0xA9B40107 [108.5 82 94] 0 0 0 1 # a rat\n\n@teleloc 0x0143010B 20 -10 0.005\n",
        "guid,landblock,weenie_Class_Id,obj_Cell_Id,origin_X,origin_Y,origin_Z,angles_W,angles_X,"
        "angles_Y,angles_Z\r\n1,43444,7,2847146247,108.5,82,94,0,0,0,1\r\n"
        "2,323,7,21168395,20,-10,0.005,1,0,0,0\r\n",
        "My spawns\n\nORIGIN_X;origin_y;origin_z;\"obj_cell_id\"\n108,5;82;94;0xA9B40107\n;;;\n"
        "20;-10;0,005;21168395\n",
        "+---+\n| obj_Cell_Id | origin_X | origin_Y | origin_Z |\n+---+\n"
        "| -1447821049 | 108.5 | 82 | 94 |\n| 21168395 | 20 | -10 | 0.005 |\n+---+\n"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        acd_spawn *spawns;
        size_t count;
        acd_error error;
        assert_ok(acd_read_spawns(file_of("spawns.csv", forms[i]).text, &spawns, &count, &error),
                  &error);
        assert_int_equal(count, 2);
        assert_int_equal(spawns[0].position.cell, 0x0143010B);
        assert_near(spawns[0].position.origin.z, 0.005, 1e-7);
        assert_int_equal(spawns[1].position.cell, 0xA9B40107);
        assert_near(spawns[1].position.origin.x, 108.5, 0);
        assert_true(spawns[1].line < spawns[0].line);
        acd_free(spawns);
    }
}

static void a_bad_spawn_list_names_its_line(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"obj_Cell_Id,origin_X,origin_Y\n", "spawns.csv:1: the column origin_Z is missing"},
        {"obj_Cell_Id,origin_X,origin_Y,origin_Z\n2.85E+09,1,2,3\n",
         ":2: obj_Cell_Id is \"2.85E+09\", which a spreadsheet has rounded"},
        {"obj_Cell_Id,origin_X,origin_Y,origin_Z\n1,1,NULL,3\n", ":2: origin_Y is empty"},
        {"obj_Cell_Id,origin_X,origin_Y,origin_Z,angles_W\n1,1,2,3,0.7\n", "angles_Z is missing"},
        {"obj_Cell_Id;origin_X;origin_Y;origin_Z\n1;1.250;2;3\n1;1,5;2;3\n",
         ":3: origin_X is \"1,5\", but earlier numbers have a point"},
        {"0xA9B4O107 108.5 82 94\n0xA9B40107 [1 2 3]\n", "spawns.csv:1: expected a /loc"},
        {"obj_Cell_Id,origin_X,origin_Y,origin_Z\n\n1,1,2", ":3: the row is cut short"},
        {"0xA9B40107 [1 2 3]\nthe well\n", "spawns.csv:2: expected a /loc"},
        {"", "no spawn point"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        acd_spawn *spawns;
        size_t count;
        acd_error error;
        assert_int_equal(
            acd_read_spawns(file_of("spawns.csv", cases[i][0]).text, &spawns, &count, &error),
            ACD_ERROR_FORMAT);
        assert_contains(error.message, cases[i][1]);
    }
}

static void collect(void *warnings, const char *line) {
    size_t used = strlen(warnings);
    snprintf((char *)warnings + used, 2000 - used, "%s\n", line);
}

static void an_export_becomes_a_scene_without_the_rows_that_cannot_be_used(void **state) {
    (void)state;
    const char *text =
        "type\tname\tsetup\tmotion_table\tscale\tobj_Cell_Id\torigin_X\torigin_Y\torigin_Z\t"
        "to_Cell_Id\tto_X\tto_Y\tto_Z\n"
        "19\tDoor\t33554436\t150994946\tNULL\t2847146285\t58.355\t105.445\t94.125\t\\N\t\t\t\n"
        "7\tThe \"Deep\"\t33554437\tNULL\t1.5\t2847146022\t97\t125\t94\t21168395\t20\t-10\t0.005\n"
        "7\tLinked\t33554437\tNULL\tNULL\t2847146022\t97\t125\t94\tNULL\tNULL\tNULL\tNULL\n"
        "19\tOdd\t33559999\tNULL\tNULL\t2847146022\t97\t125\t94\tNULL\tNULL\tNULL\tNULL\n"
        "20\tChest\t33554436\tNULL\tNULL\t2847146022\t97\t125\t94\tNULL\tNULL\tNULL\tNULL\n";
    acd_world *world;
    acd_scene *scene;
    acd_error error;
    char *json, warnings[2000] = "";
    assert_ok(acd_world_open(DEMO_DIR, NULL, &world, &error), &error);
    assert_ok(
        acd_scene_import(world, file_of("world.tsv", text).text, collect, warnings, &json, &error),
        &error);
    assert_contains(warnings, "world.tsv:4: left out: the portal has no fixed destination");
    assert_contains(warnings, "world.tsv:5: left out: the door \"Odd\"");
    assert_ok(acd_scene_read(world, file_of("scene.json", json).text, &scene, &error), &error);
    const acd_scene_item *portal = acd_scene_get(scene, 0), *door = acd_scene_get(scene, 1);
    assert_string_equal(portal->name, "The \"Deep\"");
    assert_int_equal(portal->destination.cell, 0x0143010B);
    assert_near(portal->object.scale, 1.5, 0);
    assert_int_equal(door->role, ACD_SCENE_DOOR);
    assert_int_equal(door->motion_table, 0x09000002);
    assert_null(acd_scene_get(scene, 2));
    acd_scene_free(scene);
    acd_free(json);
    text = "obj_Cell_Id,origin_X,origin_Y,origin_Z\n2847146022,1,2,3\n";
    assert_int_equal(
        acd_scene_import(world, file_of("world.tsv", text).text, NULL, NULL, &json, &error),
        ACD_ERROR_FORMAT);
    assert_contains(error.message, "world.tsv:1: the column type is missing");
    acd_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_spawn_list_gives_the_same_points),
        cmocka_unit_test(a_bad_spawn_list_names_its_line),
        cmocka_unit_test(an_export_becomes_a_scene_without_the_rows_that_cannot_be_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
