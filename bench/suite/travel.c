// ACE's whole world as a scene, and journeys in the retail-size world with as many portals.
#include "suite.h"

#include "format/loc.h"
#include "os/file.h"
#include "route/pairs.h"
#include "scene/scene_file.h"
#include "support/test.h"
#include "travel/guess.h"

#include <string.h>
#include <sys/resource.h>

#define DUMP_FILE WORK_DIR "/world.sql"
#define SCENE_FILE WORK_DIR "/world.json"

enum {
    PORTALS = 4500,
    JOURNEYS = 40,
};

static bool has_dump(void) {
    // NOLINTNEXTLINE(cert-env33-c): the command is constant
    bool is_unpacked =
        system("xz -dc '" PUBLIC_DIR "/ace-world/world.sql.xz' > '" DUMP_FILE "'") == 0;
    if (!is_unpacked)
        puts("Left out: ACE's world database is not among the public data.");
    return is_unpacked;
}

void bench_import(const suite *s) {
    if (!has_dump())
        return;
    double least = INFINITY;
    for (passes p = passes_begin(s); passes_more(&p);) {
        char *text;
        double began = process_cpu_seconds();
        check(acd_scene_import(NULL, DUMP_FILE, NULL, NULL, &text, &failure));
        check(acd_write_file(SCENE_FILE, text, strlen(text), &failure));
        least = fmin(least, process_cpu_seconds() - began);
        acd_free(text);
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    report(s, least, "s", "import of the dump");
    report(s, (double)usage.ru_maxrss / 1024, "MiB", "its peak memory");
}

// From every exit to each of some places, as a proved journey begins.
static double time_guesses(const acd_scene *scene) {
    const portal_map *map = portal_map_of(scene);
    float *prices = calloc(map->portal_count, sizeof *prices),
          *seconds = calloc(map->exit_count, sizeof *seconds);
    expect(prices && seconds, "out of memory");
    double worst = 0;
    for (uint32_t i = 0; i < map->exit_count; i += map->exit_count / JOURNEYS) {
        double least = INFINITY;
        for (int pass = 0; pass < 3; pass++) {
            double began = process_cpu_seconds();
            expect(guess_from_exits(
                       &(guess_question){map, prices, 8, .target_at = map->exits[i].at}, seconds),
                   "out of memory");
            least = fmin(least, process_cpu_seconds() - began);
        }
        worst = fmax(worst, least);
    }
    free(prices);
    free(seconds);
    return worst;
}

void bench_whole_world(const suite *s) {
    if (!file_exists(SCENE_FILE))
        return;
    double start = INFINITY, chain_time = INFINITY;
    for (passes p = passes_begin(s); passes_more(&p);) {
        acd_scene *scene;
        acd_player *player;
        double began = process_cpu_seconds();
        acd_view *view = open_world(s->large_world);
        acd_position town = place_named(view, "town");
        check(acd_scene_read(view->world, SCENE_FILE, &scene, &failure));
        check(acd_player_create(view->world, &(acd_player_options){.scene = scene}, &player,
                                &failure));
        check(acd_player_place(player, &town, 0, &failure));
        start = fmin(start, process_cpu_seconds() - began);
        // There is no such landblock, so all that can be reached is searched.
        acd_portal_chain *chain;
        began = process_cpu_seconds();
        check(acd_fewest_portals(scene, NULL, 0xA9B40000, 0xFFFF0000, &chain, &failure));
        chain_time = fmin(chain_time, process_cpu_seconds() - began);
        acd_free(chain);
        acd_player_free(player);
        acd_scene_free(scene);
        close_world(view);
    }
    acd_scene *scene;
    check(
        acd_scene_read_files(NULL, (const char *[]){SCENE_FILE}, 1, NULL, NULL, &scene, &failure));
    report(s, start * 1e3, "ms", "data files and that scene to a placed player");
    report(s, chain_time * 1e3, "ms", "fewest portals, at worst");
    report(s, time_guesses(scene) * 1e3, "ms", "coarse journey with walks, at worst");
}

// ---- Proved journeys

static uint32_t roll(uint32_t *dice, uint32_t sides) {
    *dice = *dice * 1664525u + 1013904223u;
    return (*dice >> 8) % sides;
}

// Anywhere on the map: some are at sea, or on a cliff.
static const char *random_coordinates(uint32_t *dice, char text[ACD_POSITION_TEXT]) {
    acd_position at = {block_at((int)roll(dice, 253) + 1, (int)roll(dice, 253) + 1) | 1,
                       {(float)roll(dice, 192), (float)roll(dice, 192), 0}};
    return acd_format_coordinates(&at, text);
}

// Most dungeons get a way in and a way out, a few metres apart; the other portals join the land.
acd_scene *scatter_portals(acd_world *world, double *reading) {
    buffer text = {0};
    uint32_t dice = 1, landblock = 0;
    bool failed = false;
    buffer_text(&text, "{\"portals\": [");
    for (int count = 0; count < PORTALS; count += 2) {
        char here[ACD_POSITION_TEXT], there[ACD_POSITION_TEXT], in[ACD_POSITION_TEXT],
            out[ACD_POSITION_TEXT];
        do
            landblock++;
        while (landblock < 0xFFFF && !block_is_dungeon(world, landblock << 16, &failed));
        random_coordinates(&dice, in);
        random_coordinates(&dice, out);
        arena memory = {0};
        dat_env_cell room;
        for (uint32_t i = 0; i < 2 && landblock < 0xFFFF; i++)
            if (dat_load_env_cell(world->files.cell, landblock << 16 | (FIRST_ROOM + i), &memory,
                                  &room, NULL) == ACD_OK)
                acd_format_loc(&(acd_position){room.id, room.frame.origin, QUAT_IDENTITY},
                               i == 0 ? in : out);
        arena_free(&memory);
        buffer_format(&text, "{\"at\": \"%s\", \"to\": \"%s\"},\n", random_coordinates(&dice, here),
                      in);
        buffer_format(&text, "{\"at\": \"%s\", \"to\": \"%s\"},\n", out,
                      random_coordinates(&dice, there));
    }
    buffer_text(&text, "]}");
    acd_scene *scene;
    double began = process_cpu_seconds();
    check(scene_parse(world, text.bytes, "portals", &scene, &failure));
    *reading = process_cpu_seconds() - began;
    buffer_free(&text);
    return scene;
}

static bool stand_somewhere(acd_player *player, uint32_t *dice, acd_position *at) {
    char text[ACD_POSITION_TEXT];
    acd_player_state state;
    if (acd_parse_location(acd_player_view(player), random_coordinates(dice, text), 0, at, NULL) !=
            ACD_OK ||
        acd_player_place(player, at, 0, NULL) != ACD_OK)
        return false;
    acd_player_get_state(player, &state);
    return state.body.ground == ACD_GROUND_STANDING;
}

static int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void bench_journeys(const suite *s) {
    acd_world *world;
    acd_player *player;
    double reading, seconds[JOURNEYS] = {0};
    check(acd_world_open(s->large_world, NULL, &world, &failure));
    acd_scene *scene = scatter_portals(world, &reading);
    acd_skills skills = {.run_skill = 100, .jump_skill = 100};
    check(acd_player_create(world, &(acd_player_options){{.skills = &skills}, scene}, &player,
                            &failure));
    uint32_t dice = 2, outcomes[ACD_ROUTE_GAVE_UP + 1] = {0}, portals = 0;
    float metres = 0;
    for (int i = 0; i < JOURNEYS;) {
        acd_position from, to;
        if (!stand_somewhere(player, &dice, &to) || !stand_somewhere(player, &dice, &from))
            continue;
        acd_route_info info = plan_timed(player, &to, &seconds[i++]);
        outcomes[info.outcome]++;
        portals += info.portals;
        metres += info.length;
    }
    qsort(seconds, JOURNEYS, sizeof *seconds, compare_seconds);
    report(s, reading * 1e3, "ms", "reading %d portals in map coordinates", PORTALS);
    report(s, seconds[JOURNEYS / 2] * 1e3, "ms", "proved journey, median");
    report(s, seconds[JOURNEYS - 1] * 1e3, "ms", "proved journey, slowest");
    printf("%u found, %u no route, %u gave up; %.1f portals and %.0f m on foot each\n",
           outcomes[ACD_ROUTE_FOUND], outcomes[ACD_ROUTE_NO_ROUTE], outcomes[ACD_ROUTE_GAVE_UP],
           (double)portals / JOURNEYS, (double)metres / JOURNEYS);
}
