// The input is a scene or a places.json, or a spawn list or a scene as ACE's database exports them.
#include "fuzz/text.h"

#include <acdream/audit.h>
#include <acdream/text.h>

enum {
    SCENE,
    PLACES,
    SPAWNS,
    EXPORT,
    FORMAT_COUNT,
};

void prepare_target(void) {
    add_file_seeds(SCENE, "", DEMO_DIR "/scene.json", 100, 1);
    add_text_seed(SCENE,
                  "{\"creatures\": [{\"name\": \"a\\u00E9\\ud83d\\ude00\\n\", \"scale\": 1.5,"
                  " \"at\": \"42.4N, 33.6E\", \"setup\": 33554433, \"note\": null},],\n"
                  " \"houses\": [{\"id\": \"0x7001\"}], \"x\": [true, false, [{}]]}");
    add_text_seed(PLACES, "{\"places\": {\n\"well\": {\"cell\": \"0xA9B40107\", "
                          "\"pos\": [108.5, 82, 94.1], \"heading\": 90},\n"
                          "\"hill\": {\"cell\": 2847146020, \"pos\": [97, 94, 1e2]}}}");
    add_text_seed(SPAWNS, "0xA9B40107 [108.5 82 94] 0 0 0 1 # a rat\n\n"
                          "@teleloc 0x0143010B 20 -10 0.005\n");
    add_text_seed(SPAWNS, "guid,obj_Cell_Id,origin_X,origin_Y,origin_Z,angles_W,angles_X,angles_Y,"
                          "angles_Z\r\n1,2847146247,108.5,82,94,0,0,0,1\r\n");
    add_text_seed(SPAWNS, "Rats\n\nORIGIN_X;origin_y;origin_z;\"obj_cell_id\"\n"
                          "108,5;82;94;0xA9B40107\n;;;\n20;-10;0,005;21168395\n");
    add_text_seed(SPAWNS, "+---+\n| obj_Cell_Id | origin_X | origin_Y | origin_Z |\n+---+\n"
                          "| -1447821049 | 108.5 | 82 | 94 |\n+---+\n");
    add_text_seed(
        EXPORT, "type\tname\tsetup\tmotion_table\tscale\tobj_Cell_Id\torigin_X\torigin_Y\t"
                "origin_Z\tto_Cell_Id\tto_X\tto_Y\tto_Z\n"
                "19\tDoor\t33554436\t150994946\tNULL\t2847146285\t58\t105\t94\t\\N\t\t\t\n"
                "7\tA \"B\"\t33554437\tNULL\t1.5\t2847146022\t97\t125\t94\t21168395\t20\t-10\t0\n");
}

static bool play_scene(void) {
    acd_scene *scene;
    acd_player *player = NULL;
    acd_error error;
    if (!accepted(acd_scene_read(demo_world(), "scene.json", &scene, &error), &error))
        return false;
    const acd_scene_item *first = acd_scene_get(scene, 0);
    acd_player_options options = {.scene = scene};
    if (first && accepted(acd_player_create(demo_world(), &options, &player, &error), &error) &&
        accepted(acd_player_place(player, &first->object.position, 0, &error), &error)) {
        accepted(acd_player_use(player, 0, &error), &error);
        play_ticks(player, ACD_KEY_FORWARD, 3);
    }
    acd_player_free(player);
    acd_scene_free(scene);
    return true;
}

static void read_places(void) {
    acd_world *world;
    acd_view *view;
    acd_position position;
    acd_error error;
    if (!accepted(acd_world_open(DEMO_DIR, NULL, &world, &error), &error))
        return;
    EXPECT(acd_view_create(world, &view, NULL) == ACD_OK);
    accepted(acd_parse_location(view, "well", 0, &position, &error), &error);
    acd_view_free(view);
    acd_world_close(world);
}

static void audit_spawns(void) {
    acd_spawn *spawns;
    size_t count;
    acd_audit *audit;
    acd_error error;
    if (!accepted(acd_read_spawns("spawns.csv", &spawns, &count, &error), &error))
        return;
    acd_audit_options options = {.spawns = spawns, .spawn_count = 1, .only_spawns = true};
    if (accepted(acd_audit_landblock(demo_world(), spawns->position.cell, &options, &audit, &error),
                 &error))
        acd_audit_free(audit);
    acd_free(spawns);
}

static void import_scene(void) {
    char *text;
    acd_error error;
    if (!accepted(acd_scene_import(demo_world(), "world.tsv", read_line, NULL, &text, &error),
                  &error))
        return;
    EXPECT(acd_write_file("scene.json", text, strlen(text), NULL) == ACD_OK && play_scene());
    acd_free(text);
}

void run_input(const uint8_t *bytes, size_t size) {
    switch (serve_text(bytes, size) % FORMAT_COUNT) {
    case SCENE:
        play_scene();
        break;
    case PLACES:
        read_places();
        break;
    case SPAWNS:
        audit_spawns();
        break;
    default:
        import_scene();
    }
}
