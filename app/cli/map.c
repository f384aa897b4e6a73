#include "cli/audits.h"
#include "cli/chart.h"

#include <math.h>
#include <string.h>

#define LONGEST_STRIDE 4.0f // Any more in one tick is a teleport.

enum {
    MOST_LANDBLOCKS = 256
};

typedef struct {
    audit_batch batch;
    chart chart;
    canvas picture;
    script_run routes[MOST_OPTIONS];
} mapper;

// ---- Paths

static void add_step(chart *c, const acd_body_state *body) {
    if (body->ground == ACD_GROUND_NOWHERE)
        return;
    chart_step step = {body->position, (int)c->path_names.count - 1,
                       .airborne = body->ground != ACD_GROUND_STANDING};
    const chart_step *last = c->steps.count > 0 ? &c->steps.items[c->steps.count - 1] : NULL;
    if (last && last->path == step.path) {
        acd_vec3 way = acd_position_offset(&last->position, &step.position);
        float stride = hypotf(way.x, way.y);
        if (stride + fabsf(way.z) == 0)
            return;
        step.joined = stride < LONGEST_STRIDE;
    }
    APPEND(c, steps, step);
}

static acd_status add_replay(mapper *m, const acd_trace *trace, acd_error *error) {
    acd_replay *replay;
    acd_status status = acd_replay_start(m->batch.context.world, trace, NULL, &replay, error);
    for (acd_replay_state state; status == ACD_OK; status = acd_replay_run(replay, 1, error)) {
        acd_replay_get_state(replay, &state);
        add_step(&m->chart, &state.body);
        if (state.tick >= state.ticks)
            break;
    }
    acd_replay_free(replay);
    return status;
}

static acd_status add_trace(mapper *m, const char *path, acd_error *error) {
    acd_trace *trace;
    acd_status status = acd_trace_read(path, &trace, error);
    if (status == ACD_OK)
        status = add_replay(m, trace, error);
    acd_trace_free(trace);
    return status;
}

// A route is drawn as far as the body gets along it.
static acd_status add_route(mapper *m, script_run *run, const arguments *args, acd_error *error) {
    const app_context *s = &m->batch.context;
    acd_player *player = NULL;
    acd_player_options options = {.body = s->body, .scene = m->batch.scene};
    acd_status status = acd_script_check_offline(run->script, false, error);
    if (status == ACD_OK)
        status = script_run_start(run, args, NULL, NULL, error);
    if (status == ACD_OK)
        status = acd_player_create(s->world, &options, &player, error);
    while (status == ACD_OK && run->state.outcome == ACD_SCRIPT_RUNNING) {
        acd_player_state state;
        script_run_steer(run, player);
        acd_player_get_state(player, &state);
        add_step(&m->chart, &state.body);
        status = acd_player_update(player, ACD_TICK, error);
    }
    if (status == ACD_OK && run->state.outcome != ACD_SCRIPT_DONE)
        fprintf(stderr, "acdream: warning: %s\n", run->state.reason);
    acd_player_free(player);
    return status;
}

static acd_status add_paths(mapper *m, const arguments *args, acd_error *error) {
    chart *c = &m->chart;
    script_run *route = m->routes;
    acd_status status = ACD_OK;
    for (int i = 0; i < args->option_count && status == ACD_OK; i++) {
        const char *name = args->options[i].name, *path = args->options[i].value;
        bool trace = strcmp(name, "trace") == 0;
        if (!trace && strcmp(name, "route") != 0)
            continue;
        size_t step = c->steps.count;
        APPEND(c, path_names, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
        status = trace ? add_trace(m, path, error) : add_route(m, route++, args, error);
        while (step < c->steps.count && chart_panel_of(c, &c->steps.items[step].position) < 0)
            step++;
        if (status == ACD_OK && step == c->steps.count) {
            fputs("acdream: warning: ", stderr);
            print_plain(stderr, path);
            fputs(" does not pass through this map\n", stderr);
        }
    }
    return status;
}

// ---- Marks

static void add_mark(chart *c, mark_kind kind, const acd_position *position, const char *text) {
    if (chart_panel_of(c, position) >= 0)
        APPEND(c, marks, (chart_mark){kind, *position, text});
}

static void add_places_and_scene(mapper *m) {
    chart *c = &m->chart;
    const char *name;
    acd_position place;
    for (size_t i = 0; (name = acd_world_place_name(m->batch.context.world, i)); i++)
        if (acd_parse_location(c->view, name, 0, &place, NULL) == ACD_OK)
            add_mark(c, MARK_PLACE, &place, name);
    const acd_scene_item *item;
    for (size_t i = 0; (item = acd_scene_get(m->batch.scene, i)); i++) {
        if (item->role == ACD_SCENE_PORTAL)
            add_mark(c, MARK_ARRIVAL, &item->destination, "");
        if (item->role != ACD_SCENE_HOUSE)
            add_mark(c,
                     item->role == ACD_SCENE_PORTAL ? MARK_PORTAL
                     : item->role == ACD_SCENE_DOOR ? MARK_DOOR
                                                    : MARK_CREATURE,
                     &item->object.position, item->name);
    }
}

static void add_findings(chart *c, const acd_audit *audit) {
    for (size_t i = 0; i < audit->unreachable_count; i++) {
        chart_room *room = chart_find_room(c, audit->unreachable[i]);
        if (room)
            room->unreachable = true;
    }
    for (size_t i = 0; i < audit->finding_count; i++) {
        const acd_finding *found = &audit->findings[i];
        chart_room *room = chart_find_room(c, found->position.cell);
        if (room && found->kind == ACD_FINDING_WINDOW)
            room->unreachable = false; // Nobody is meant to enter it.
        if (!found->fault)
            continue;
        bool misfiled = found->kind == ACD_FINDING_SPAWN_WRONG_CELL;
        APPEND(
            c, marks,
            (chart_mark){MARK_FAULT, misfiled ? found->mended : found->position, found->message});
    }
}

// ---- The command

static acd_status gather(mapper *m, const arguments *args, acd_error *error) {
    chart *c = &m->chart;
    const audit_batch *batch = &m->batch;
    if (batch->count > MOST_LANDBLOCKS)
        return refuse(error, ACD_ERROR_ARGUMENT, "a map shows at most %d landblocks, not %zu",
                      MOST_LANDBLOCKS, batch->count);
    c->view = batch->context.view;
    acd_status status = ACD_OK;
    for (size_t i = 0; i < batch->count && status == ACD_OK; i++)
        status = chart_add_landblock(c, batch->context.world, batch->landblocks[i], error);
    if (status == ACD_OK && c->out_of_memory)
        status = refuse(error, ACD_ERROR_MEMORY, "out of memory");
    if (status != ACD_OK)
        return status;
    chart_make_panels(c);
    const char *around = option_text(args, "around");
    acd_position middle;
    float radius = 20;
    if (option_number(args, "radius", 1, 2000, &radius, error) ||
        (around && acd_parse_location(c->view, around, 0, &middle, error)))
        return error->status;
    if (around && !chart_zoom(c, &middle, radius))
        return refuse(error, ACD_ERROR_ARGUMENT, "%.100s is not in those landblocks", around);
    return ACD_OK;
}

static acd_status annotate(mapper *m, const arguments *args, acd_error *error) {
    add_places_and_scene(m);
    acd_status status = add_paths(m, args, error);
    m->chart.audited = option_text(args, "audit") || m->batch.start_count || m->batch.spawn_count;
    if (status == ACD_OK && m->chart.audited)
        status = batch_run(&m->batch, args, NULL, error);
    for (size_t i = 0; i < m->batch.count && status == ACD_OK; i++)
        if (m->batch.results[i])
            add_findings(&m->chart, m->batch.results[i]);
    return status;
}

static void print_result(const mapper *m, const char *path) {
    size_t floors = m->chart.panels.count;
    if (m->batch.context.json) {
        fputs("{\"out\": ", stdout);
        print_json_string(path);
        printf(", \"width\": %d, \"height\": %d, \"floors\": %zu}\n", m->picture.width,
               m->picture.height, floors);
    } else if (strcmp(path, "-") != 0) {
        print_plain(stdout, path);
        printf(": %zu floor%s, %d x %d pixels\n", floors, floors == 1 ? "" : "s", m->picture.width,
               m->picture.height);
    }
}

static acd_status map(mapper *m, const arguments *args, acd_error *error) {
    const char *out = option_text(args, "out");
    float size = 1200;
    if (!out)
        return refuse(error, ACD_ERROR_ARGUMENT, "map writes a picture, and needs --out FILE.png");
    if (option_number(args, "size", 200, 8000, &size, error) ||
        app_context_open(&m->batch.context, args, false, error) ||
        app_context_read_scripts(&m->batch.context, args, m->routes, error) ||
        batch_open(&m->batch, args, error) || gather(m, args, error) || annotate(m, args, error))
        return ACD_ERROR_ARGUMENT;
    if (m->chart.out_of_memory || !chart_draw(&m->chart, (int)size, &m->picture))
        return refuse(error, ACD_ERROR_MEMORY, "out of memory");
    acd_status status = canvas_save(&m->picture, out, error);
    if (status == ACD_OK)
        print_result(m, out);
    return status;
}

static int run(const arguments *args) {
    mapper m = {0};
    acd_error error;
    int exit_status = map(&m, args, &error) == ACD_OK ? EXIT_YES : complain(&error);
    canvas_free(&m.picture);
    chart_free(&m.chart);
    for (size_t i = 0; i < LENGTH_OF(m.routes); i++)
        script_run_free(&m.routes[i]);
    batch_close(&m.batch);
    return exit_status;
}

static const option OPTIONS[] = {
    {"out", "FILE", "the picture to write: .png, .jpg, .bmp or .tga", ROLE_OUTPUT, PICTURE_FORMATS},
    {"trace", "FILE", "draw a trace; may be repeated", ROLE_POSITIONS, .repeats = true},
    {"route", "FILE", "draw where a script or a .nav file leads; may be repeated", ROLE_SCRIPT,
     .repeats = true},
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
