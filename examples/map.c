// Runs a script, and draws where it went on the floor where it ends.
//
//   acdream route dungeon_entrance dungeon_pit_bottom --out way.txt
//   map data/demo way.txt way.ppm
#include <acdream/acdream.h>

#include <stdio.h>
#include <stdlib.h>

// Each of these returns true for a failure, which `error` then explains.

static bool walk(acd_world *world, const char *file, acd_map_path *path, acd_position *end,
                 acd_error *error) {
    acd_scene *scene = NULL;
    acd_player *player = NULL;
    acd_script *script = NULL;
    acd_trace *trace = NULL;
    bool failed = acd_scene_read(world, NULL, &scene, error);
    acd_player_options options = {.scene = scene, .record_ticks = ACD_RECORD_ALL};
    failed = failed || acd_player_create(world, &options, &player, error) ||
             acd_script_read(acd_player_view(player), file, NULL, &script, error) ||
             acd_script_run(script, player, NULL, error) ||
             acd_player_trace(player, &trace, error) ||
             acd_map_path_add_trace(path, world, trace, error);
    if (!failed) {
        acd_player_state state;
        acd_player_get_state(player, &state);
        *end = state.body.position;
    }
    acd_trace_free(trace);
    acd_script_free(script);
    acd_player_free(player);
    acd_scene_free(scene);
    return failed;
}

// A PPM file is a line of text and then the pixels, so both go in one block of memory.
static bool draw(const acd_map *map, const acd_map_path *path, const acd_position *end,
                 const char *file, acd_error *error) {
    acd_map_viewport view;
    if (acd_map_fit(map, acd_map_find_floor(map, end), 800, &view, error))
        return true;
    enum {
        HEADER = 32
    };
    size_t size = (size_t)view.picture.width * (size_t)view.picture.height * 3;
    char *ppm = malloc(HEADER + size);
    if (!ppm) {
        *error = (acd_error){ACD_ERROR_MEMORY, "out of memory"};
        return true;
    }
    int header = snprintf(ppm, HEADER, "P6 %d %d 255\n", view.picture.width, view.picture.height);
    view.picture.pixels = (uint8_t *)ppm + header;
    bool failed = acd_map_draw(map, &view, error);
    if (!failed) {
        acd_map_draw_path(map, &view, path, NULL);
        acd_draw_mark(&view.picture, acd_map_pixel(&view, end), &(acd_pen){.color = 0xD21F1F});
        failed = acd_write_file(file, ppm, (size_t)header + size, error);
    }
    free(ppm);
    return failed;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: map DATA-FOLDER SCRIPT PICTURE.ppm\n", stderr);
        return 2;
    }
    acd_world *world = NULL;
    acd_map_path *path = NULL;
    acd_map *map = NULL;
    acd_position end;
    acd_error error;
    bool failed = acd_world_open(argv[1], NULL, &world, &error) ||
                  acd_map_path_create(&path, &error) || walk(world, argv[2], path, &end, &error) ||
                  acd_map_create(world, &end.cell, 1, NULL, &map, &error) ||
                  draw(map, path, &end, argv[3], &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("ended in 0x%08X\n", end.cell);
    acd_map_free(map);
    acd_map_path_free(path);
    acd_world_close(world);
    return failed;
}
