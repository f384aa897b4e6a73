// `map`: gathering what the page shows, and saving it.
#include "cli/audits.h"
#include "cli/map_page.h"

#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include "shared/picture_file.h"

typedef struct {
    audit_batch batch;
    page_content page;
    acd_picture picture;
    script_run routes[MOST_OPTIONS];
    bool out_of_memory;
} mapper;

// ---- Paths

static acd_status add_trace(mapper *m, const page_path *shown, acd_error *error) {
    acd_trace *trace;
    acd_status status = acd_trace_read(shown->file, &trace, error);
    if (status == ACD_OK)
        status = acd_map_path_add_trace(shown->path, m->batch.context->world, trace, error);
    acd_trace_free(trace);
    return status;
}

// A route is drawn as far as the body gets along it.
static acd_status add_route(mapper *m, acd_map_path *path, script_run *run, const arguments *args,
                            acd_error *error) {
    acd_player *player = NULL;
    acd_status status = acd_script_check_offline(run->script, false, error);
    if (status == ACD_OK)
        status = script_run_start(run, args, NULL, NULL, error);
    if (status == ACD_OK)
        status = app_context_create_player(m->batch.context, args, false, &player, error);
    while (status == ACD_OK && run->state.outcome == ACD_SCRIPT_RUNNING) {
        acd_player_state state;
        script_run_steer(run, player);
        acd_player_get_state(player, &state);
        status = acd_map_path_add(path, &state.body, error);
        if (status == ACD_OK)
            status = acd_player_update(player, ACD_TICK, error);
    }
    if (status == ACD_OK && run->state.outcome != ACD_SCRIPT_DONE)
        print_warning("%s", run->state.reason);
    acd_player_free(player);
    return status;
}

static acd_status add_paths(mapper *m, const arguments *args, acd_error *error) {
    script_run *route = m->routes;
    acd_status status = ACD_OK;
    for (int i = 0; i < args->option_count && status == ACD_OK; i++) {
        bool is_trace = strcmp(args->options[i].name, "trace") == 0;
        if (!is_trace && strcmp(args->options[i].name, "route") != 0)
            continue;
        page_path *added = &m->page.paths[m->page.path_count++];
        added->file = args->options[i].value;
        status = acd_map_path_create(&added->path, error);
        if (status == ACD_OK && is_trace)
            status = add_trace(m, added, error);
        else if (status == ACD_OK)
            status = add_route(m, added->path, route++, args, error);
    }
    return status;
}

// ---- Marks

// A fault is listed even where it cannot be shown.
static void add_mark(mapper *m, mark_kind kind, const acd_position *position, const char *text) {
    if (kind == MARK_FAULT || acd_map_find_floor(m->page.map, position) >= 0)
        m->out_of_memory |= !ARRAY_PUSH(m->page.marks, (page_mark){kind, *position, text});
}

static void add_places_and_scene(mapper *m) {
    const app_context *context = m->batch.context;
    for (size_t i = 0; acd_world_place_name(context->world, i); i++) {
        const char *name = acd_world_place_name(context->world, i);
        acd_position place;
        if (acd_parse_location(context->view, name, 0, &place, NULL) == ACD_OK)
            add_mark(m, MARK_PLACE, &place, name);
    }
    for (size_t i = 0; acd_scene_get(m->batch.context->scene, i); i++) {
        const acd_scene_item *item = acd_scene_get(m->batch.context->scene, i);
        if (item->role == ACD_SCENE_PORTAL) {
            add_mark(m, MARK_ARRIVAL, &item->destination, "");
            add_mark(m, MARK_PORTAL, &item->object.position, item->name);
        } else if (item->role == ACD_SCENE_DOOR) {
            add_mark(m, MARK_DOOR, &item->object.position, item->name);
        } else if (item->role != ACD_SCENE_HOUSE) {
            add_mark(m, MARK_CREATURE, &item->object.position, item->name);
        }
    }
}

static void add_findings(mapper *m, const acd_audit *audit) {
    acd_map_add_audit(m->page.map, audit);
    for (size_t i = 0; i < audit->finding_count; i++) {
        const acd_finding *found = &audit->findings[i];
        bool misfiled = found->kind == ACD_FINDING_SPAWN_WRONG_CELL;
        if (found->fault)
            add_mark(m, MARK_FAULT, misfiled ? &found->mended : &found->position, found->message);
    }
}

// ---- The command

static acd_status make_map(mapper *m, const arguments *args, acd_error *error) {
    const audit_batch *batch = &m->batch;
    const char *around = option_text(args, "around");
    acd_position middle;
    acd_map_options options = {.around = around ? &middle : NULL};
    acd_status status = option_number(args, "radius", 1, 2000, &options.radius, error);
    if (status == ACD_OK && around)
        status = acd_scene_parse_location(batch->context->scene, batch->context->view, around, 0,
                                          &middle, error);
    if (status == ACD_OK)
        status = acd_map_create(batch->context->world, batch->landblocks, batch->count, &options,
                                &m->page.map, error);
    while (status == ACD_OK && acd_map_get_floor(m->page.map, m->page.floor_count))
        m->page.floor_count++;
    return status;
}

static acd_status annotate(mapper *m, const arguments *args, acd_error *error) {
    add_places_and_scene(m);
    acd_status status = add_paths(m, args, error);
    m->page.audited = option_text(args, "audit") || m->batch.start_count || m->batch.spawn_count;
    if (status == ACD_OK && m->page.audited)
        status = batch_run(&m->batch, args, NULL, error);
    for (size_t i = 0; i < m->batch.count && status == ACD_OK; i++)
        if (m->batch.results[i])
            add_findings(m, m->batch.results[i]);
    return m->out_of_memory ? error_no_memory(error) : status;
}

static acd_status print_result(const mapper *m, const char *path, acd_error *error) {
    for (size_t i = 0; i < m->page.path_count; i++)
        if (!m->page.paths[i].is_shown)
            print_warning("%s does not pass through this map", m->page.paths[i].file);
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
    if (!out)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "map writes a picture, and needs --out FILE.png");
    float size = 1200;
    acd_status status = option_number(args, "size", 200, 8000, &size, error);
    if (status == ACD_OK)
        status = app_context_read_scripts(m->batch.context, args, m->routes, error);
    if (status == ACD_OK)
        status = batch_open(&m->batch, args, error);
    if (status == ACD_OK)
        status = make_map(m, args, error);
    if (status == ACD_OK)
        status = annotate(m, args, error);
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
    free(m.picture.pixels);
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
    {"route", "FILE", "draw where a script or a VTank route leads; may be repeated", ROLE_SCRIPT,
     .repeats = true},
    {"which", "N", "of a .met or .af file with several routes: its number or name",
     ROLE_ROUTE_CHOICE},
    {"audit", NULL, "mark an audit's faults, as --from and --spawns also do"},
    {"around", "LOC", "show only what is near this place", ROLE_LOCATION},
    {"radius", "METRES", "how near (default 20)"},
    {"size", "PIXELS", "the longer side of each floor (default 1200)"},
    {NULL, NULL, NULL}};

const command MAP_COMMAND = {
    .name = "map",
    .usage = "LANDBLOCK... --out FILE.png",
    .summary = "Draw landblocks or a dungeon from above, floor by floor",
    .details = "It shows what bodies collide with, and what of that is level enough to walk on.\n\n"
               "Examples:\n"
               "  acdream map 0xA9B4 --out town.png --audit --dat demo\n"
               "  acdream route dungeon_entrance dungeon_pit_bottom --out way.txt\n"
               "  acdream map 0x0143 --route way.txt --out dungeon.png --dat demo",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .word_role = ROLE_LANDBLOCK,
    .options = {OPTIONS, AUDIT_OPTIONS},
    .run = run};
