// The input is SQL for ACE's world database, or the scene file that such SQL is written as.
#include "fuzz/text.h"

#include <acdream/acdream.h>

void prepare_target(void) {
    add_file_seeds(0, "", DEMO_DIR "/quest.sql", 400, 1);
    add_text_seed(
        0, "-- MariaDB dump\nCREATE TABLE `weenie` (`class_Id` int, `type` int COMMENT 'a',"
           " `class_Name` text, PRIMARY KEY (`class_Id`));\n"
           "INSERT INTO `weenie` VALUES (1,59,'a\\'b'),(2,53,'portalmarketplace');\n"
           "INSERT INTO weenie_properties_bool VALUES (1,1,3,_binary '\1'),(2,1,34,b'0');\n"
           "INSERT INTO weenie_properties_d_i_d VALUES (1,2,42,801);\n"
           "INSERT INTO house_portal VALUES (1,801,21168395,20,-10,0,1,0,0,0,NULL);\n"
           "INSERT INTO points_of_interest VALUES (1,'Town',1,NOW());\n"
           "INSERT INTO spell (id,name,position_Obj_Cell_ID) VALUES (2041,'R',21168395);\n"
           "REPLACE INTO landblock_instance VALUES (1,0,1,21168395,20,-10,0,1,0,0,0,'\\0',''),"
           "(2,0,2,0xA9B40000,97,126,94,1,0,0,0,1,'');\n"
           "INSERT INTO landblock_instance_link VALUES (1,2,1,NULL);\n-- Dump completed");
    add_text_seed(
        0,
        "{\"scene_format\": 2, \"classes\": [{\"weenie\": 1, \"use\": true, \"reach\": 9, "
        "\"reset\": 1}],\n"
        "\"places\": [{\"name\": \"a\", \"at\": \"crossroads\"}],\n"
        "\"recalls\": [{\"name\": \"b\", \"spell\": 1, \"to\": \"42.4N, 33.6E\"}],\n"
        "\"doors\": [{\"guid\": 1, \"weenie\": 1, \"at\": \"crossroads\", \"activates\": [2]}],\n"
        "\"switches\": [{\"guid\": 2, \"at\": \"crossroads\", \"activates\": [1]}]}");
}

// Beside each of the first objects in turn, since each kind does something else.
static void play_in(const acd_scene *scene) {
    acd_player *player;
    acd_error error;
    if (!accepted(
            acd_player_create(demo_world(), &(acd_player_options){.scene = scene}, &player, &error),
            &error))
        return;
    for (uint32_t i = 0; i < 12 && acd_scene_get(scene, i); i++) {
        acd_position at = acd_scene_get(scene, i)->object.position;
        at.origin.y -= 1.5f;
        if (!accepted(acd_player_place(player, &at, 0, &error), &error))
            continue;
        accepted(acd_player_use(player, i + 1, &error), &error);
        play_ticks(player, ACD_KEY_FORWARD, 3);
    }
    acd_player_free(player);
}

void run_input(const uint8_t *bytes, size_t size) {
    serve_text(bytes, size);
    acd_scene *scene, *again;
    acd_portal_chain *chain;
    acd_error error;
    const char *path = "world";
    if (!accepted(acd_scene_read_files(demo_world(), &path, 1, read_line, NULL, &scene, &error),
                  &error))
        return;
    play_in(scene);
    EXPECT(acd_fewest_portals(scene, NULL, 0xA9B40000, 0x01430000, &chain, NULL) == ACD_OK);
    acd_free(chain);
    // Whatever is accepted can be written, and that can be read.
    char *text;
    EXPECT(acd_scene_text(scene, &text, NULL) == ACD_OK);
    EXPECT(acd_write_file("scene.json", text, strlen(text), NULL) == ACD_OK);
    EXPECT(acd_scene_read(demo_world(), "scene.json", &again, NULL) == ACD_OK);
    acd_free(text);
    acd_scene_free(again);
    acd_scene_free(scene);
}
