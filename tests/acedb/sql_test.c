// Reading ACE's SQL in the forms that people have it, and what it comes to as a scene.
#include "support/quest.h"

#include "base/buffer.h"
#include "scene/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DOOR_WEENIE WEENIE(1, 19) SET(int, 1, 16, 32)
#define DOOR_AT(guid, cell) PUT(guid, 1, #cell ", 73.07, 131.54, 66", FACING_NORTH)

static acd_status read_bytes(const char *name, const void *bytes, size_t size, acd_scene **scene,
                             buffer *warnings, acd_error *error) {
    test_path path = path_in(scratch_folder("sql").text, name);
    assert_ok(acd_write_file(path.text, bytes, size, error), error);
    return acd_scene_read_files(NULL, (const char *[]){path.text}, 1,
                                warnings ? collect_note : NULL, warnings, scene, error);
}

static acd_scene *scene_of(const char *sql) {
    acd_error error;
    acd_scene *scene;
    assert_ok(read_bytes("in.sql", sql, strlen(sql), &scene, NULL, &error), &error);
    return scene;
}

static char *text_of(acd_scene *scene) {
    char *text;
    assert_int_equal(acd_scene_text(scene, &text, NULL), ACD_OK);
    acd_scene_free(scene);
    return text;
}

static const acd_scene_entry *entry_of(const acd_scene *scene, uint32_t guid) {
    return scene_entry(scene, scene_id_of_guid(scene, guid));
}

static void every_dialect_gives_the_same_scene(void **state) {
    (void)state;
    static const char *const FORMS[] = {
        // A repository's file.
        "DELETE FROM `weenie` WHERE `class_Id` = 1;\r\n"
        "INSERT INTO `weenie` (`class_Id`, `class_Name`, `type`, `last_Modified`)\r\nVALUES (1, "
        "'d', 19, '2005') /* Bob's */;\r\n"
        "INSERT INTO `weenie_properties_string` (`object_Id`, `type`, `value`) VALUES (1, 1, "
        "'Bob''s \\\"Caf\xC3\xA9\\\" -- /* #');\r\n"
        "INSERT INTO `weenie_properties_bool` (`object_Id`, `type`, `value`)\r\nVALUES (1, 3, True "
        ") /* Locked */\r\n , (1, 34, False);\r\n"
        "INSERT INTO `weenie_properties_emote_action` (`emote_Id`) VALUES (@parent_id);SET "
        "@parent_id = LAST_INSERT_ID();\r\n"
        "INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, "
        "`origin_Y`, `origin_Z`, "
        "`angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`, `last_Modified`)\r\n"
        "VALUES (0x7A9B4003, 1, 0xA9B40000, 73.07, 131.54, -6.6E1, 1, 0, 0, 0, False, NOW()); /* "
        "Door */\r\n"
        "/* @teleloc 0xA9B40000 [73.07 131.54 66] 1 0 0 0 */",
        // MariaDB's dump: instances first, no lists, raw bytes.
        "/*M!999999\\- sandbox */\n-- MariaDB dump\nCREATE TABLE `landblock_instance` (`guid` "
        "int(10), `landblock` int AS (1 >> 16),"
        "`weenie_Class_Id` int COMMENT 'a, b)', `obj_Cell_Id` int, `origin_X` float, `origin_Y` "
        "float, `origin_Z` float, `angles_W` float,"
        "`angles_X` float, `angles_Y` float, `angles_Z` float, `is_Link_Child` bit(1), PRIMARY KEY "
        "(`guid`), KEY `k` (`a`,`b`)) ENGINE=InnoDB;\n"
        "LOCK TABLES `landblock_instance` WRITE;\nINSERT INTO `landblock_instance` VALUES\n"
        "(2056994819,43444,1,2847145984,73.07,131.54,-66,1,0,0,0,'\\0');\nUNLOCK TABLES;\n"
        "INSERT INTO `weenie` VALUES (1,'d',19,'2005');INSERT INTO `weenie_properties_bool` VALUES "
        "(7,1,3,'\x01'),(8,1,34,'\\0');\n"
        "INSERT INTO `weenie_properties_string` VALUES (9,1,1,'Bob\\'s \\\"Caf\xC3\xA9\\\" -- /* "
        "#');\n-- Dump completed",
        // Typed by hand, with a mark and CR for line ends.
        "\xEF\xBB\xBF# mine\rinsert ignore ace_world.WEENIE (TYPE, class_name, class_id) value "
        "('19', \"d\", 1);\r"
        "replace into weenie_properties_bool (object_id, type, value) values (1, 3, _binary "
        "'\x01'), (1, 34, b'0');\r"
        "insert into weenie_properties_string values (null, 1, 1, 'Bob''s \"Caf\xC3\xA9\" -- /* "
        "#') on duplicate key update value = 1;\r"
        "delete from weenie where class_Id = 1 and type = 7; update weenie set type = 3;;\r"
        "insert into landblock_instance values (0x7a9b4003, null, 1, 0xa9b40001, +73.07, 131.540, "
        "-66., 1, .0, 0, 0, 0x00, null);-- end"};
    char *first = NULL;
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        char *text = text_of(scene_of(FORMS[i]));
        assert_contains(text, "\"name\": \"Bob's \\\"Caf\xC3\xA9\\\" -- /* #\", \"solid\": true, "
                              "\"touch\": true, \"locked\": true, \"reach\"");
        assert_contains(text, "\"0x7A9B4003 1 0xA9B4001E [73.07 131.54 -66] 1 0 0 0\"");
        assert_string_equal(text, first ? first : text);
        free(first);
        first = text;
    }
    free(first);
}

// Every kind of token comes to lie across the window's edge.
static void a_text_is_the_same_wherever_the_window_ends(void **state) {
    (void)state;
    const char *sql = DOOR_WEENIE "-- c\r\n"
                                  "INSERT INTO weenie_properties_string VALUES (0, 1, 1, 'a''b');\n"
                                  "/* c */" DOOR_AT(0x7A9B4003, 0xA9B40000) "\nnonsense";
    for (size_t shift = 0; shift < strlen(sql); shift += 1) {
        buffer text = {0};
        for (size_t i = 0; i < (256 << 10) - shift; i += 64)
            buffer_format(&text, "#%*s",
                          (int)((256 << 10) - shift - i < 64 ? (256 << 10) - shift - i : 64) - 1,
                          "");
        text.bytes[text.size - 1] = '\n';
        buffer_text(&text, sql);
        acd_error error;
        acd_scene *scene;
        assert_int_equal(read_bytes("in.sql", text.bytes, text.size, &scene, NULL, &error),
                         ACD_ERROR_FORMAT);
        assert_contains(error.message,
                        "in.sql:8: expected a statement such as INSERT, not \"nonsense\"");
        buffer_free(&text);
    }
}

static void a_patch_replaces_and_never_merges(void **state) {
    (void)state;
    acd_scene *scene = scene_of(
        DOOR_WEENIE SET(bool, 1, 3, True) WEENIE(2, 26) DOOR_AT(1, 0xA9B40000)
            DOOR_AT(2, 0xA9B40000) DOOR_AT(3, 0xA9B50000) PUT(4, 2, "0xA9B50001, 1, 1, 0",
                                                              FACING_NORTH) LINK(1, 4)
                LINK(3, 4) "DELETE FROM `landblock_instance` WHERE `landblock` = 0xA9B4;" DOOR_AT(
                    1, 0xA9B40000) "DELETE FROM `weenie` WHERE `class_Id` = 1;" WEENIE(1, 19));
    acd_scene_counts counts;
    acd_scene_get_counts(scene, &counts);
    assert_true(counts.instances == 3 && counts.doors == 2 && counts.links == 1 &&
                counts.landblocks == 2);
    assert_null(entry_of(scene, 2));
    assert_true(entry_of(scene, 1)->activator_count == 0 &&
                entry_of(scene, 3)->activator_count == 1);
    assert_int_equal(entry_of(scene, 3)->traits->flags & (ACD_TRAIT_LOCKED | ACD_TRAIT_USE), 0);
    acd_scene_free(scene);
}

#define CHILD(guid, weenie, place)                                                                 \
    "INSERT INTO landblock_instance VALUES (" #guid ", 0, " #weenie ", " place                     \
    ", 1, 0, 0, 0, True, NULL);"

static void links_mean_what_their_parent_is(void **state) {
    (void)state;
    acd_scene *scene = scene_of(
        WEENIE(1, 7) LEAD(1, "0x01430100, 1, 1, 1") WEENIE(10762, 1) WEENIE(3, 1)
            WEENIE(4, 10) "INSERT INTO weenie_properties_generator VALUES (0, 3, -1, 4, 0, 0);" PUT(
                1, 1, "0x01430100, 0, 0, 0", FACING_NORTH) CHILD(2, 10762, "0x01440105, 5, 6, 7")
                LINK(1, 2) PUT(3, 3, "0x01430100, 0, 0, 0", FACING_NORTH)
                    CHILD(4, 1, "0x01430100, 0, 0, 0") LINK(3, 4) CHILD(5, 4, "0x01430100, 0, 0, 0")
                        LINK(3, 5) CHILD(6, 1, "0x01430100, 0, 0, 0")
                            WEENIE(5, 7) "INSERT INTO weenie_properties_position VALUES (0, 5, 26, "
                                         "0, 100, 0, 1, 1, 0, 0, 0);" PUT(
                                             7, 5, "0xA9B40000, 100, 10, 0", FACING_NORTH));
    assert_int_equal(entry_of(scene, 1)->destination.cell, 0x01440105);
    assert_true(entry_of(scene, 4)->spawned && entry_of(scene, 4)->destination.cell == 0x01430100);
    assert_null(entry_of(scene, 5)); // A monster, which roams.
    assert_null(entry_of(scene, 6)); // A child without a parent is never made.
    assert_int_equal(entry_of(scene, 7)->destination.cell, 0xAAB40001);
    acd_scene_free(scene);
}

static void a_houses_portals_join_it_to_its_cellar(void **state) {
    (void)state;
    acd_scene *scene = scene_of(WEENIE(1, 53) SET(d_i_d, 1, 42, 801) WEENIE(2, 59) SET(
        int, 2, 16, 32) "INSERT INTO house_portal VALUES (0, 801, 0x021E011F, 20, -50, -6, 1, 0, "
                        "0, 0, NULL);" PUT(1, 1, "0xA9B40100, 0, 0, 0", FACING_NORTH)
                                    CHILD(2, 2, "0xA9B40101, 1, 2, 3") LINK(1, 2)
                                        PUT(3, 1, "0x021E011F, 0, 0, 0", FACING_NORTH)
                                            CHILD(4, 2, "0x021E011F, 4, 5, 6") LINK(3, 4));
    assert_int_equal(entry_of(scene, 2)->destination.cell, 0x021E011F);
    assert_int_equal(entry_of(scene, 4)->destination.cell, 0xA9B40101);
    acd_portal_chain *chain;
    assert_int_equal(acd_fewest_portals(scene, NULL, 0xA9B40000, 0x021E0000, &chain, NULL), ACD_OK);
    assert_int_equal(chain->outcome, ACD_ROUTE_NO_ROUTE);
    acd_free(chain);
    acd_scene_free(scene);
}

static void broken_sql_names_its_line_and_cause(void **state) {
    (void)state;
    static const char *const ROWS[][2] = {
        {"\nINSERT INTO weenie VALUES (1, 'a', 19, NULL)",
         ":2: the file ends where a comma or a semicolon should be"},
        {"INSERT INTO weenie VALUES\n(1, 'a', 19, NULL),\n(2, 'b",
         ":3: a quote begins here and is never closed"},
        {"--\xC2\xA0Pasted from a page.\n", "no instance and no weenie"},
        {"", "no instance and no weenie"},
        {"USE a;\n/* note", ":2: a comment begins here"},
        {"DELETE FROM landblock_instance WHERE landblock = 0xA9",
         ":1: the file ends where a semicolon should be"},
        {"DELETE FROM weenie WHERE class_Id = 1\n" WEENIE(1, 19),
         ":2: the statement before this one lacks its semicolon"},
        {"-- MySQL dump 10\nUSE a;\n", ":3: the dump ends without"},
        {"INSERT INTO weenie VALUES (1, 'a', 19);", "has 3 values for 4 columns"},
        {"INSERT INTO weenie VALUES (1, 'a', 19, NULL, 5);", "has 5 values for 4 columns"},
        {"INSERT INTO weenie (class_Id, type) VALUES (1, 19);",
         "the column class_Name of weenie is missing"},
        {"INSERT INTO weenie VALUES (4294967296, 'a', 19, NULL);",
         "a whole number of 32 bits for class_Id, not \"4294967296\""},
        {"INSERT INTO weenie VALUES (@id, 'a', 19, NULL);", "for class_Id, not \"@id\""},
        {"INSERT INTO weenie SELECT * FROM b;", "expected VALUES"},
        {SET(bool, 1, 3, 2), "True or False for value"},
        {"\n\n" PUT(1, 1, "0xA9B40000, 1.2.3, 0, 0", FACING_NORTH),
         ":3: expected a number for origin_X"},
        {"\nINSERT INTO weenie VALUES (1, 'Caf\xE9', 19, NULL);",
         ":2: a text in this row is not UTF-8"},
        {"INSERT INTO spell VALUES (1, 'a');", "need a list of columns"},
        {"\xFD"
         "7zXZ",
         "xz archive"},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        acd_error error;
        acd_scene *scene;
        assert_int_equal(read_bytes("in.sql", ROWS[i][0], strlen(ROWS[i][0]), &scene, NULL, &error),
                         ACD_ERROR_FORMAT);
        assert_contains(error.message, "in.sql");
        assert_contains(error.message, ROWS[i][1]);
        assert_null(scene);
    }
}

static void what_is_left_out_is_told_once(void **state) {
    (void)state;
    const char *sql = DOOR_AT(1, 0xA9B40000) DOOR_AT(2, 0xA9B40000);
    buffer warnings = {0};
    acd_scene *scene;
    assert_int_equal(read_bytes("in.sql", sql, strlen(sql), &scene, &warnings, NULL), ACD_OK);
    assert_contains(warnings.bytes, "in.sql:1: 0x00000001, of weenie 1 (and 1 more): left out, "
                                    "since the SQL lacks its weenie\n");
    acd_scene_free(scene);
    buffer_free(&warnings);
}

static void the_scene_file_holds_all_that_the_sql_gave(void **state) {
    (void)state;
    acd_error error;
    acd_scene *scene;
    assert_ok(acd_scene_read_files(NULL, (const char *[]){DEMO_DIR "/quest.sql"}, 1, NULL, NULL,
                                   &scene, &error),
              &error);
    char *text = text_of(scene);
    assert_ok(read_bytes("scene.json", text, strlen(text), &scene, NULL, &error), &error);
    assert_string_equal(entry_of(scene, IRON_DOOR)->traits->key, "vaultkey");
    assert_int_equal(entry_of(scene, GATE)->activators[0], scene_id_of_guid(scene, LEVER));
    char *again = text_of(scene);
    assert_string_equal(again, text);
    free(text);
    free(again);
}

// In a file that does not say that it is of format 2, any other key has always been a note.
static void an_older_scenes_own_keys_stay_notes(void **state) {
    (void)state;
    const char *text =
        "{\"switches\": [1], \"classes\": 3, \"portals\": [{\"at\": \"0xA9B40001 [1 1 1]\", "
        "\"to\": \"0xA9B40001 [9 9 1]\", \"weenie\": \"mine\", \"guid\": [], \"activates\": 4}]}";
    acd_error error;
    acd_scene *scene;
    assert_ok(read_bytes("scene.json", text, strlen(text), &scene, NULL, &error), &error);
    assert_true(portal_works(scene_entry(scene, 1)) && !scene_entry(scene, 2));
    acd_scene_free(scene);
}

static void in_a_dungeon_the_room_is_found_whatever_the_id(void **state) {
    (void)state;
    play p = quest_open("sql", PUT(0x70143010, 900001, "0x01430FFF, 60, -10, 0.005", FACING_NORTH)
                                   LEAD(900001, "0x01430100, 70, -40, -5.995"));
    const acd_scene_item *portal = acd_scene_get(p.scene, quest_id(&p, 0x70143010) - 1);
    assert_true(portal->object.position.cell == 0x01430119 &&
                portal->destination.cell == 0x01430103);
    play_close(&p);
}

static void names_are_towns_destinations_and_people(void **state) {
    (void)state;
    play p =
        quest_open("sql", "INSERT INTO points_of_interest VALUES (1, 'Harbour', 900002, NULL);" PUT(
                              0x7A9B4010, 900009, "0xA9B40000, 1, 1, 94", FACING_NORTH));
    static const struct {
        const char *name;
        uint32_t cell;
    } rows[] = {{"harbour", 0xA9B40026},
                {"'the Old Vault'", 0x0143010B},
                {"Portal to the Old Vault", 0x0143010B},
                {"crossroads", 0xA9B40024}};
    acd_error error;
    acd_position at;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_ok(acd_scene_parse_location(p.scene, p.stage.view, rows[i].name, 0, &at, &error),
                  &error);
        assert_int_equal(at.cell, rows[i].cell);
    }
    assert_int_equal(acd_scene_parse_location(p.scene, NULL, "Vault Keeper", 0, &at, &error),
                     ACD_ERROR_FORMAT);
    assert_contains(error.message, "2 places are called");
    assert_int_equal(acd_scene_parse_location(p.scene, NULL, "Harbor", 0, &at, &error),
                     ACD_ERROR_FORMAT);
    assert_contains(error.message, "did you mean Harbour?");
    assert_int_equal(acd_scene_parse_location(p.scene, NULL, "Trap", 0, &at, &error),
                     ACD_ERROR_FORMAT);
    play_close(&p);
}

static void a_change_that_is_not_applied_is_told(void **state) {
    (void)state;
    static const char SQL[] = DOOR_WEENIE "DELETE FROM spell WHERE id = 1;\n"
                                          "UPDATE `quest` SET name = 'a';\n"
                                          "UPDATE `weenie_properties_int` SET value = 1;\n"
                                          "DELETE FROM landblock_instance WHERE guid = 5;\n";
    acd_error error;
    acd_scene *scene;
    buffer warnings = {0};
    assert_ok(read_bytes("in.sql", SQL, strlen(SQL), &scene, &warnings, &error), &error);
    assert_contains(warnings.bytes, "in.sql:5: this statement (and 1 more) is not applied");
    buffer_free(&warnings);
    acd_scene_free(scene);
}

#define INTO_INSTANCES                                                                             \
    "INTO landblock_instance VALUES (1, 0, 1, 0xA9B40000, 5, 6, 7, 1, 0, 0, 0, 0, 0)"
#define INTO_NAMES "INTO weenie_properties_string VALUES (0, 1, 1, 'new')"
#define INTO_LOCKS "INTO weenie_properties_bool VALUES (0, 1, 3, False)"
#define INTO_LINKS "INTO landblock_instance_link VALUES (0, 1, 2, NULL)"
#define OR_UPDATE " ON DUPLICATE KEY UPDATE "

static void a_row_whose_key_is_taken_fares_as_in_mysql(void **state) {
    (void)state;
    static const char BASE[] = DOOR_WEENIE SET(string, 1, 1, 'old') SET(bool, 1, 3, True)
        DOOR_AT(2, 0xA9B40000) DOOR_AT(1, 0xA9B40000) LINK(1, 2);
    static const struct {
        const char *patch, *warning;
        const char *in_scene; // NULL if the scene is as without the patch.
    } rows[] = {
        {"INSERT " INTO_INSTANCES, "an earlier row has its guid"},
        {"INSERT " INTO_NAMES, ":8: this row repeats"},
        {"INSERT " INTO_LOCKS, ":8: this row repeats"},
        {"INSERT INTO weenie VALUES (1, 'other', 10, NULL)", ":8: this row repeats"},
        {"INSERT " INTO_LINKS, ":8: this link is there already"},
        {"INSERT IGNORE " INTO_INSTANCES},
        {"INSERT IGNORE " INTO_NAMES},
        {"INSERT IGNORE " INTO_LOCKS},
        {"INSERT IGNORE " INTO_LINKS},
        {"INSERT " INTO_LINKS OR_UPDATE "last_Modified = NOW()"},
        {"INSERT " INTO_INSTANCES OR_UPDATE "guid = guid"},
        {"INSERT " INTO_INSTANCES OR_UPDATE "origin_X = 73.07"},
        {"INSERT INTO weenie VALUES (1, 'other', 10, NULL)" OR_UPDATE "type = 19"},
        {"INSERT " INTO_INSTANCES OR_UPDATE "origin_Z = VALUES(origin_Z), `origin_X` = 74", NULL,
         "[74 131.54 7]"},
        {"INSERT " INTO_NAMES ", (0, 1, 37, 'q')" OR_UPDATE "value = VALUES(value)", NULL, "new"},
        {"INSERT IGNORE " INTO_NAMES OR_UPDATE "value = 'third'", NULL, "third"},
        {"INSERT " INTO_INSTANCES OR_UPDATE "origin_Z = origin_Z + 1", "is not applied"},
        {"INSERT " INTO_INSTANCES OR_UPDATE "guid = 9", "is not applied"},
        {"DELETE FROM weenie_properties_string WHERE object_Id = 1; INSERT " INTO_NAMES,
         "is not applied", "new"},
        {"TRUNCATE landblock_instance; INSERT " INTO_INSTANCES, "is not applied", "[5 6 7]"},
    };
    char *unpatched = text_of(scene_of(BASE));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        buffer sql = {0}, warnings = {0};
        buffer_format(&sql, "%s%s;", BASE, rows[i].patch);
        acd_error error;
        acd_scene *scene;
        assert_ok(read_bytes("in.sql", sql.bytes, sql.size, &scene, &warnings, &error), &error);
        if (rows[i].warning)
            assert_contains(warnings.size ? warnings.bytes : "", rows[i].warning);
        else
            assert_int_equal(warnings.size, 0);
        char *text = text_of(scene);
        if (rows[i].in_scene)
            assert_contains(text, rows[i].in_scene);
        else
            assert_string_equal(text, unpatched);
        free(text);
        buffer_free(&sql);
        buffer_free(&warnings);
    }
    free(unpatched);
}

static void a_key_of_class_0_is_no_class(void **state) {
    (void)state;
    char *text = text_of(scene_of("INSERT INTO weenie VALUES (0, 'a', 22, 0), (1, 'b', 22, 0);\n"
                                  "INSERT INTO weenie_properties_string VALUES "
                                  "(1, 0, 13, 'nothing'), (2, 1, 13, 'gate');"));
    assert_contains(text, "gate");
    assert_null(strstr(text, "nothing"));
    acd_free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_scene),
        cmocka_unit_test(a_text_is_the_same_wherever_the_window_ends),
        cmocka_unit_test(a_patch_replaces_and_never_merges),
        cmocka_unit_test(links_mean_what_their_parent_is),
        cmocka_unit_test(a_houses_portals_join_it_to_its_cellar),
        cmocka_unit_test(broken_sql_names_its_line_and_cause),
        cmocka_unit_test(what_is_left_out_is_told_once),
        cmocka_unit_test(a_change_that_is_not_applied_is_told),
        cmocka_unit_test(the_scene_file_holds_all_that_the_sql_gave),
        cmocka_unit_test(a_row_whose_key_is_taken_fares_as_in_mysql),
        cmocka_unit_test(a_key_of_class_0_is_no_class),
        cmocka_unit_test(an_older_scenes_own_keys_stay_notes),
        cmocka_unit_test(in_a_dungeon_the_room_is_found_whatever_the_id),
        cmocka_unit_test(names_are_towns_destinations_and_people),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
