#include "support/quest.h"

#include "scene/scene.h"

#include <string.h>

play quest_open(const char *name, const char *patch) {
    acd_error error;
    test_path path = path_in(scratch_folder(name).text, "patch.sql");
    assert_ok(acd_write_file(path.text, patch, strlen(patch), &error), &error);
    play p = {stage_open(DEMO_DIR)};
    const char *paths[] = {DEMO_DIR "/quest.sql", path.text};
    assert_ok(acd_scene_read_files(p.stage.world, paths, 2, NULL, NULL, &p.scene, &error), &error);
    acd_skills skills = {.run_skill = 100, .jump_skill = 100};
    acd_player_options options = {{.skills = &skills}, p.scene};
    assert_ok(acd_player_create(p.stage.world, &options, &p.player, &error), &error);
    return p;
}

uint32_t quest_id(const play *p, uint32_t guid) {
    uint32_t id = scene_id_of_guid(p->scene, guid);
    assert_int_not_equal(id, 0);
    return id;
}

bool quest_door_is_open(const play *p, uint32_t guid) {
    acd_item_state state;
    assert_true(acd_player_get_item(p->player, quest_id(p, guid) - 1, &state));
    return state.open;
}
