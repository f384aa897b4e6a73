// `map`: choosing what the page shows, and saving it.
#include "cli/audit_sql.h"
#include "cli/map/gather.h"

#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include "shared/picture_file.h"

enum {
    MOST_LANDBLOCKS = 256 // Of a map.
};

typedef struct {
    audit_batch batch;
    page_content page;
    acd_picture picture;
    script_run routes[MOST_OPTIONS];
    acd_position middle;
    acd_map_options options;
    bool has_no_route;
} mapper;

// ---- Which landblocks

// As the words of a command line that names them.
typedef struct {
    const acd_world *world;
    char names[MOST_LANDBLOCKS][8];
    char *words[MOST_LANDBLOCKS];
    int count;
    bool is_too_many;
} found_landblocks;

static void note_landblock(void *user, uint32_t landblock) {
    found_landblocks *found = user;
    char name[sizeof found->names[0]];
    snprintf(name, sizeof name, "0x%04X", landblock >> 16);
    for (int i = 0; i < found->count; i++)
        if (strcmp(found->names[i], name) == 0)
            return;
    if (!acd_world_has_landblock(found->world, landblock))
        return;
    if (found->count == MOST_LANDBLOCKS) {
        found->is_too_many = true;
        return;
    }
    found->words[found->count] = memcpy(found->names[found->count], name, sizeof name);
    found->count++;
}

// With --to, --from begins the journey and not an audit.
static arguments audit_arguments(const arguments *args) {
    arguments kept = *args;
    kept.option_count = 0;
    for (int i = 0; i < args->option_count; i++)
        if (!option_text(args, "to") || strcmp(args->options[i].name, "from") != 0)
            kept.options[kept.option_count++] = args->options[i];
    return kept;
}

// Those that are named, or else those of --around and the paths.
static acd_status choose_landblocks(mapper *m, const arguments *args, acd_error *error) {
    arguments chosen = audit_arguments(args);
    if (args->count > 0)
        return batch_open(&m->batch, &chosen, error);
    found_landblocks found = {m->batch.context->world};
    if (m->options.around)
        note_landblock(&found, m->middle.cell);
    for (size_t i = 0; i < m->page.path_count; i++)
        acd_map_path_list_landblocks(m->page.paths[i].path, note_landblock, &found);
    if (found.is_too_many)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "that passes more than %d landblocks; name some, or use acdream map world",
                         MOST_LANDBLOCKS);
    if (found.count == 0)
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "the data files in %s have no landblock that it passes",
                         m->batch.context->folder);
    chosen.count = found.count;
    chosen.words = found.words;
    return batch_open(&m->batch, &chosen, error);
}

// ---- The map

static acd_status map_landblocks(mapper *m, const arguments *args, acd_error *error) {
    audit_batch *batch = &m->batch;
    acd_status status = choose_landblocks(m, args, error);
    if (status == ACD_OK)
        status = acd_map_create(batch->context->world, batch->landblocks, batch->count, &m->options,
                                &m->page.map, error);
    m->page.audited = option_text(args, "audit") || batch->start_count || batch->spawn_count;
    if (status == ACD_OK && m->page.audited)
        return batch_run(batch, args, NULL, error);
    if (status != ACD_OK || args->count > 0 || m->options.around)
        return status;
    const acd_map_path *paths[MOST_OPTIONS];
    for (size_t i = 0; i < m->page.path_count; i++)
        paths[i] = m->page.paths[i].path;
    return acd_map_crop(m->page.map, paths, m->page.path_count, error);
}

// The demo world's land is drawn only when it is asked for.
static acd_status map_world(mapper *m, acd_error *error) {
    const app_context *context = m->batch.context;
    return acd_map_create_world(context->demo.is_assumed ? NULL : context->world, context->scene,
                                &m->options, &m->page.map, error);
}

static acd_status make_map(mapper *m, const arguments *args, acd_error *error) {
    app_context *context = m->batch.context;
    const char *around = option_text(args, "around");
    m->options.around = around ? &m->middle : NULL;
    acd_status status = option_number(args, "radius", 1, m->page.is_world ? 50000 : 2000,
                                      &m->options.radius, error);
    if (status == ACD_OK && around)
        status = app_context_locate(context, args, around, 0, &m->middle, error);
    if (status != ACD_OK)
        return status;
    status = gather_paths(&m->page, context, args, m->routes, error);
    m->has_no_route = status == ACD_ERROR_BLOCKED && option_text(args, "to");
    if (status == ACD_OK)
        status = m->page.is_world ? map_world(m, error) : map_landblocks(m, args, error);
    while (status == ACD_OK && acd_map_get_floor(m->page.map, m->page.floor_count))
        m->page.floor_count++;
    return status;
}

// ---- The command

static bool has_paths(const arguments *args) {
    return option_text(args, "to") || option_text(args, "route") || option_text(args, "trace");
}

static bool asks_for_audit(const arguments *args) {
    return option_text(args, "audit") || option_text(args, "spawns") ||
           (option_text(args, "from") && !option_text(args, "to"));
}

// What is wrong with the arguments, or NULL.
static const char *find_misuse(const mapper *m, const arguments *args) {
    bool is_journey = option_text(args, "to");
    if (!option_text(args, "out"))
        return "map writes a picture, and needs --out FILE.png";
    if (is_journey && !option_text(args, "from"))
        return "a journey needs --from LOC as well as --to LOC";
    if (option_text(args, "which") && !option_text(args, "route"))
        return "--which picks one route of a --route FILE";
    if (args->count == 0 && !has_paths(args) && !option_text(args, "around"))
        return "map needs a landblock, the word world, --route FILE, --trace FILE, --around LOC, "
               "or --from LOC with --to LOC";
    if (m->page.is_world && args->count > 1)
        return "map draws either the world or some landblocks";
    if (m->page.is_world && asks_for_audit(args))
        return "the world's map shows no audit; name landblocks for that, or give --to for a "
               "journey";
    return NULL;
}

// A scene alone is enough for the world's map, but a path has to be walked.
static acd_status open_world(mapper *m, const arguments *args, acd_error *error) {
    app_context *context = m->batch.context;
    bool needs_no_land = m->page.is_world && option_text(args, "scene") && !has_paths(args);
    acd_status status = app_context_open_lightly(context, args, needs_no_land, error);
    if (status == ACD_OK && (asks_for_audit(args) || option_text(args, "base")))
        status = read_content(&m->batch, args, error);
    if (status == ACD_OK && context->world)
        status = app_context_read_scripts(context, args, m->routes, error);
    if (status == ACD_OK)
        status = app_context_read_scene(context, args, error);
    m->page.scene = context->scene;
    return status;
}

static acd_status print_result(const mapper *m, const char *path, acd_error *error) {
    for (size_t i = 0; i < m->page.path_count; i++)
        if (!m->page.paths[i].is_shown)
            print_warning("%s does not pass through this map", m->page.paths[i].name);
    size_t floors = m->page.floor_count;
    if (m->batch.context->json) {
        buffer out = {0};
        json_begin_object(&out, NULL);
        json_put_string(&out, "out", path);
        json_put_integer(&out, "width", m->picture.width);
        json_put_integer(&out, "height", m->picture.height);
        json_put_integer(&out, "floors", (int64_t)floors);
        return print_json(&out, error);
    }
    if (!file_is_standard_stream(path)) {
        print_plain(stdout, path);
        printf(": %zu floor%s, %d x %d pixels\n", floors, plural(floors), m->picture.width,
               m->picture.height);
    }
    return ACD_OK;
}

static acd_status map(mapper *m, const arguments *args, acd_error *error) {
    const char *out = option_text(args, "out");
    m->page.is_world = args->count > 0 && same_word(args->words[0], "world");
    const char *misuse = find_misuse(m, args);
    if (misuse)
        return error_set(error, ACD_ERROR_ARGUMENT, "%s", misuse);
    float size = 1200;
    acd_status status = option_number(args, "size", 200, 8000, &size, error);
    if (status == ACD_OK)
        status = open_world(m, args, error);
    if (status == ACD_OK)
        status = make_map(m, args, error);
    if (status == ACD_OK)
        status = gather_marks(&m->page, &m->batch, error);
    if (status == ACD_OK)
        status = page_draw(&m->page, (uint32_t)size, &m->picture, error);
    if (status == ACD_OK)
        status = picture_write(out, m->picture.pixels, m->picture.width, m->picture.height, error);
    return status == ACD_OK ? print_result(m, out, error) : status;
}

static int run(app_context *context, const arguments *args) {
    mapper m = {.batch.context = context};
    acd_error error;
    int exit_status = map(&m, args, &error) == ACD_OK ? EXIT_YES : complain(&error);
    if (m.has_no_route)
        exit_status = app_context_no(context);
    free(m.picture.pixels);
    free(m.page.links.items);
    free(m.page.marks.items);
    acd_map_free(m.page.map);
    for (size_t i = 0; i < MOST_OPTIONS; i++) {
        acd_map_path_free(m.page.paths[i].path);
        script_run_free(&m.routes[i]);
    }
    batch_close(&m.batch);
    return exit_status;
}

static const option OPTIONS[] = {
    {"out", "FILE", "the picture to write: .png, .jpg, .bmp or .tga", ROLE_OUTPUT, PICTURE_FORMATS},
    {"trace", "FILE", "draw a trace; may be repeated", ROLE_POSITIONS, .repeats = true},
    {"route", "FILE",
     "draw a script or a VTank route, with its nodes and failures; may be repeated", ROLE_SCRIPT,
     .repeats = true},
    {"which", "N", "of a .met or .af file with several routes: its number or name",
     ROLE_ROUTE_CHOICE},
    {"to", "LOC", "draw the quickest journey from --from to here", ROLE_LOCATION},
    TRAVELLER_OPTIONS,
    {"audit", NULL, "mark an audit's faults, as --spawns and a --from without --to also do"},
    {"around", "LOC", "show only what is near this place", ROLE_LOCATION},
    {"radius", "METRES", "how near (default 20, and for the world 2400)"},
    {"size", "PIXELS", "the longer side of each floor (default 1200)"},
    {NULL, NULL, NULL}};

const command MAP_COMMAND = {
    .name = "map",
    .usage = "[LANDBLOCK... | world] --out FILE.png",
    .summary = "Draw landblocks, a route, a journey or the whole world from above",
    .details =
        "It shows what bodies collide with, floor by floor, and the scene's portals, doors,\n"
        "levers and people. With no landblock, it shows the floors that a route passes.\n\n"
        "Examples:\n"
        "  acdream map 0xA9B4 --out town.png --audit --dat demo\n"
        "  acdream map --from crossroads --to dungeon_pit_bottom --out journey.png\n"
        "  acdream map --route hunt.nav --dat ~/ac --out hunt.png\n"
        "  acdream map world --dat demo --out world.png",
    .without_world = true,
    .most_words = ANY_NUMBER,
    .word_role = ROLE_LANDBLOCK,
    .options = {OPTIONS, AUDIT_OPTIONS},
    .run = run};
