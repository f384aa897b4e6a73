#include "launch.h"

#include "base/words.h"
#include "play/chat.h"

#define HUMAN_SETUP 0x02000001
#define PORTAL_SECONDS 1.5f

enum {
    TICKS_KEPT = 60 * 30,
    SMALLEST_SIDE = 16,
    LARGEST_SIDE = 8192,
};

// Two whole numbers, such as 1280x720 or 21:30.
static bool parse_pair(const char *text, const char *separators, long *first, long *second) {
    char *end;
    *first = strtol(text, &end, 10);
    if (end == text || !*end || !strchr(separators, *end))
        return false;
    text = end + 1;
    *second = strtol(text, &end, 10);
    return end != text && !*end;
}

static acd_status read_size(launch *l, const char *text, acd_error *error) {
    long width, height;
    if (!parse_pair(text, "xX", &width, &height) || width < SMALLEST_SIDE ||
        height < SMALLEST_SIDE || width > LARGEST_SIDE || height > LARGEST_SIDE)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "--size takes two numbers from %d to %d, such as 1280x720, not \"%.40s\"",
                         SMALLEST_SIDE, LARGEST_SIDE, text);
    l->width = (int)width;
    l->height = (int)height;
    return ACD_OK;
}

static acd_status read_time(const char *text, float *day_share, acd_error *error) {
    long hours, minutes;
    if (!parse_pair(text, ":", &hours, &minutes) || hours < 0 || hours > 24 || minutes < 0 ||
        minutes > 59)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "--time takes a time such as 21:30, not \"%.40s\"", text);
    *day_share = (float)((hours * 60 + minutes) % (24 * 60)) / (24 * 60);
    return ACD_OK;
}

// The file that is named, or else the user's own if there is one.
static acd_status read_keys(key_bindings *keys, const char *path, acd_error *error) {
    char usual[PATH_SIZE];
    *keys = keys_default();
    if (path)
        return keys_read(keys, path, error);
    return path_of_usual_keys(usual) ? keys_read(keys, usual, error) : ACD_OK;
}

static bool open_panel(game *g, const char *name) {
    static const char *const SIDES[] = {"", "places", "route", "builder"};
    static_assert(COUNT_OF(SIDES) == SIDE_BUILDER + 1, "a name for each side_panel");
    const struct {
        const char *name;
        bool *is_open;
    } panels[] = {{"radar", &g->shows_radar},     {"map", &g->map.is_open},
                  {"world", &g->map.shows_world}, {"hidden", &g->shows_hidden},
                  {"log", &g->notices.shows_log}, {"keys", &g->shows_help},
                  {"start", &g->start.is_open}};
    for (size_t i = 0; i < COUNT_OF(panels); i++)
        if (same_word(name, panels[i].name)) {
            *panels[i].is_open = true;
            return true;
        }
    for (int side = SIDE_PLACES; side <= SIDE_BUILDER; side++)
        if (same_word(name, SIDES[side])) {
            g->side = side;
            return true;
        }
    return !*name || same_word(name, "none");
}

static acd_status read_panels(game *g, const char *list, acd_error *error) {
    char text[PROMPT_TEXT], *rest = text;
    snprintf(text, sizeof text, "%s", list);
    while (rest) {
        const char *name = trim(next_piece(&rest, ','));
        if (!open_panel(g, name))
            return error_set(error, ACD_ERROR_ARGUMENT,
                             "--panels takes radar, map, world, places, route, builder, hidden, "
                             "log, keys, start or none, not \"%.40s\"",
                             name);
    }
    g->map.is_open |= g->map.shows_world;
    return ACD_OK;
}

static const char *option_or(const arguments *args, const char *name, const char *otherwise) {
    return option_text(args, name) ? option_text(args, name) : otherwise;
}

static acd_status refuse_together(const arguments *args, const char *name,
                                  const char *const *others, acd_error *error) {
    for (; option_text(args, name) && *others; others++)
        if (option_text(args, *others))
            return error_set(error, ACD_ERROR_ARGUMENT, "--%s does not go with --%s", name,
                             *others);
    return ACD_OK;
}

static acd_status read_options(launch *l, const arguments *args, float *day_share,
                               acd_error *error) {
    game *g = &l->game;
    l->screenshot = option_text(args, "screenshot");
    g->rig = (camera_rig){.zoom = USUAL_ZOOM, .pitch = USUAL_PITCH};
    g->is_still = l->screenshot;
    g->rig.is_flying = option_text(args, "fly");
    g->shows_shapes = option_text(args, "shapes");
    g->dev_tools = environment_switch("ACDREAM_DEVTOOLS");
    if (option_text(args, "route") && !option_text(args, "script") && !option_text(args, "edit"))
        return error_set(error, ACD_ERROR_ARGUMENT, "--route needs --script or --edit");
    if (refuse_together(args, "watch",
                        (const char *[]){"at", "script", "trace", "scene", "live", "edit", NULL},
                        error) ||
        refuse_together(args, "live", (const char *[]){"time", NULL}, error) ||
        (!online_is_wanted(args) && online_check_unwanted(args, error)) ||
        read_panels(g, option_or(args, "panels", l->screenshot ? "" : "radar"), error) ||
        read_size(l, option_or(args, "size", "1280x720"), error) ||
        read_time(option_or(args, "time", "10:00"), day_share, error) ||
        option_number(args, "zoom", 0, FARTHEST_ZOOM, &g->rig.zoom, error) ||
        option_number(args, "orbit", -360, 360, &g->rig.orbit, error) ||
        option_number(args, "pitch", -89, 89, &g->rig.pitch, error))
        return ACD_ERROR_ARGUMENT;
    return l->screenshot && !option_text(args, "keys")
               ? ACD_OK
               : read_keys(&g->keys, option_text(args, "keys"), error);
}

// The demo's town, else the first named place, else Holtburg, which the game's own files have.
static const char *usual_start(const acd_world *world) {
    for (size_t i = 0; acd_world_place_name(world, i); i++)
        if (same_word(acd_world_place_name(world, i), "crossroads"))
            return acd_world_place_name(world, i);
    const char *name = acd_world_place_name(world, 0);
    return name ? name : "42.1N, 33.6E";
}

static acd_status place_player(launch *l, const char *named, acd_error *error) {
    game *g = &l->game;
    const char *text = named ? named : usual_start(g->world);
    acd_position start;
    acd_status status =
        acd_scene_parse_location(l->context.scene, l->context.view, text, 0, &start, error);
    if (status == ACD_OK)
        status = acd_player_place(g->player, &start, 0, error);
    if (status != ACD_OK)
        error_prefix(error, status, "cannot start at %.100s%s", text, named ? "" : " (see --at)");
    return status;
}

static void show_note(void *out, const char *line) {
    notices_add(out, "%s", line);
}

// On a server, --at is a script of one line, which asks to be teleported.
static acd_status script_of_start(launch *l, const char *at, acd_error *error) {
    char *text = NEW(char, strlen(at) + 4);
    sprintf(text, "at %s", at);
    acd_status status = acd_script_parse(l->context.view, text, "--at", &l->run.script, error);
    free(text);
    return status;
}

static acd_status read_script(launch *l, const arguments *args, bool live, acd_error *error) {
    const char *at = option_text(args, "at"), *path = option_text(args, "script");
    l->game.is_scripted = path || (live && at);
    l->run.state.outcome = l->game.is_scripted ? ACD_SCRIPT_RUNNING : ACD_SCRIPT_DONE;
    if (live && at && path)
        return error_set(error, ACD_ERROR_ARGUMENT, "on a server, --at does not go with --script");
    if (!l->game.is_scripted)
        return ACD_OK;
    acd_status status = path ? app_context_read_scripts(&l->context, args, &l->run, error)
                             : script_of_start(l, at, error);
    if (status != ACD_OK)
        return status;
    return script_run_start(&l->run, args, l->screenshot ? NULL : show_note, &l->game.notices,
                            error);
}

static uint32_t ticks_to_keep(const arguments *args) {
    return option_text(args, "trace") ? ACD_RECORD_ALL : TICKS_KEPT;
}

static acd_status make_player(launch *l, const arguments *args, acd_error *error) {
    game *g = &l->game;
    const char *at = option_text(args, "at");
    acd_status status = read_script(l, args, false, error);
    if (status == ACD_OK)
        status = app_context_read_scene(&l->context, args, error);
    if (status == ACD_OK && g->is_scripted)
        status = acd_script_check_offline(l->run.script, at, error);
    acd_player_options options = {.body = l->context.body,
                                  .scene = l->context.scene,
                                  .traveller = l->context.traveller,
                                  .record_ticks = ticks_to_keep(args),
                                  .portal_seconds = l->screenshot ? 0 : PORTAL_SECONDS};
    if (status == ACD_OK)
        status = acd_player_create(g->world, &options, &g->player, error);
    g->scene = l->context.scene;
    if (status == ACD_OK)
        acd_view_set_probe(acd_player_view(g->player), explainer_probe(&l->probe), &l->probe);
    if (status == ACD_OK && option_text(args, "scene"))
        scene_watch_begin(&g->watch, option_text(args, "scene"));
    return status == ACD_OK && (at || !g->is_scripted) ? place_player(l, at, error) : status;
}

// Nothing is sent until the first frame.
static acd_status make_client(launch *l, const arguments *args, acd_error *error) {
    game *g = &l->game;
    acd_live_options options = {
        .on_text = chat_hear, .user = &g->notices, .record_ticks = ticks_to_keep(args)};
    options.password = l->is_chosen ? l->choice.password : NULL;
    acd_status status = read_script(l, args, true, error);
    if (status == ACD_OK && g->is_scripted)
        status = acd_script_check_live(l->run.script, error);
    if (status == ACD_OK)
        status = online_open(&l->online, &l->context, args, options, error);
    if (status == ACD_OK) {
        g->live = l->online.live;
        g->player = acd_live_player(g->live);
        g->scene = l->context.scene;
        acd_view_set_probe(acd_player_view(g->player), explainer_probe(&l->probe), &l->probe);
    }
    return status;
}

static acd_status start_watching(launch *l, const char *path, acd_error *error) {
    acd_replay_options options = {.rules = l->context.rules_given ? &l->context.rules : NULL,
                                  .probe = explainer_probe(&l->probe),
                                  .probe_user = &l->probe};
    acd_status status = acd_trace_read(path, &l->watched, error);
    l->run.state.outcome = ACD_SCRIPT_DONE;
    return status == ACD_OK
               ? acd_replay_start(l->game.world, l->watched, &options, &l->game.replay, error)
               : status;
}

// Those that the options have opened.
static void fill_panels(launch *l) {
    game *g = &l->game;
    const char *route = option_text(&l->args, "edit");
    float level = 1;
    option_number(&l->args, "level", 1, 1e6f, &level, NULL);
    g->places.level = (int)level;
    if (route)
        route_editor_open(&g->editor, route, option_text(&l->args, "route"), &g->notices);
    side_panel side = route && g->side == SIDE_NONE ? SIDE_ROUTE : g->side;
    g->side = SIDE_NONE;
    game_show_side(g, side);
    g->findings.is_wanted = g->side == SIDE_BUILDER;
    if (g->start.is_open)
        start_panel_open(&g->start);
}

// So that a file that is no route is refused as any other input is.
static acd_status check_edited(const arguments *args, acd_error *error) {
    const char *path = option_text(args, "edit");
    if (!path)
        return ACD_OK;
    if (!path_exists(path))
        return acd_output_format(path, ACD_FORMATS_OF_ROUTES, NULL, error);
    acd_nav_file *file;
    acd_status status = acd_nav_file_read(path, &file, error);
    if (status == ACD_OK && option_text(args, "route"))
        status = acd_nav_file_find(file, option_text(args, "route"), &(size_t){0}, error);
    acd_nav_file_free(file);
    return status;
}

// The input is checked before any window opens.
acd_status launch_open(launch *l, acd_error *error) {
    const arguments *args = &l->args;
    game *g = &l->game;
    const char *watched = option_text(args, "watch");
    float day_share = 0;
    acd_status status = read_options(l, args, &day_share, error);
    acd_world_options options = GAME_WORLD_OPTIONS;
    // Ticks that pass while a thread loads would move the sky by more in one run than in another.
    if (l->screenshot && !online_is_wanted(args))
        options.background_loading = false;
    if (status == ACD_OK)
        status = app_context_open_with(&l->context, args, options, error);
    g->world = l->context.world;
    g->folder = l->context.folder;
    g->body = l->context.body;
    l->probe = explainer_make(NULL);
    g->setup = l->context.body.setup ? l->context.body.setup : HUMAN_SETUP;
    if (status == ACD_OK)
        status = check_edited(args, error);
    if (status == ACD_OK && watched)
        status = start_watching(l, watched, error);
    else if (status == ACD_OK)
        status = online_is_wanted(args) ? make_client(l, args, error) : make_player(l, args, error);
    if (status == ACD_OK && !l->display.context && !l->display.egl_context)
        status = l->screenshot ? display_open_headless(&l->display, error)
                               : display_open(&l->display, l->width, l->height, error);
    if (status == ACD_OK)
        status = renderer_open(g->world, l->context.folder, l->screenshot, &g->renderer, error);
    if (status != ACD_OK)
        return status;
    g->clock = clock_of_clear_day(&g->renderer->region, day_share);
    status = game_begin(g, error);
    if (status == ACD_OK)
        fill_panels(l);
    return status;
}

void launch_steer(void *user, acd_player *player) {
    launch *l = user;
    acd_live_state connection = {.stage = ACD_LIVE_PLAYING};
    if (l->game.live)
        acd_live_get_state(l->game.live, &connection);
    if (!l->game.is_scripted || connection.stage != ACD_LIVE_PLAYING)
        return;
    l->game.is_scripted = script_run_steer(&l->run, player);
    l->game.script_follower = l->run.state.follower;
    if (!l->game.is_scripted && l->run.state.outcome != ACD_SCRIPT_DONE)
        notices_add(&l->game.notices, "%s", l->run.state.reason);
    else if (!l->game.is_scripted && !l->screenshot)
        notices_add(&l->game.notices, "The script is done");
}

acd_status launch_run_frame(launch *l, double dt, bool *is_open, acd_error *error) {
    game *g = &l->game;
    // Time goes first: it passed before these keys were pressed.
    acd_status status = game_advance(g, dt, error);
    if (status == ACD_OK && g->live)
        status = online_exchange(&l->online, error);
    if (!game_take_input(g))
        *is_open = false;
    game_draw(g, l->width, l->height, (float)dt);
    return status;
}

void launch_leave(launch *l) {
    script_run_free(&l->run);
    game_end(&l->game);
    renderer_close(l->game.renderer);
    acd_replay_free(l->game.replay);
    acd_trace_free(l->watched);
    if (!l->game.live)
        acd_player_free(l->game.player);
    online_close(&l->online, NULL);
    app_context_close(&l->context);
    display kept = l->display;
    memset(l, 0, sizeof *l);
    l->display = kept;
}

void launch_close(launch *l) {
    launch_leave(l);
    display_close(&l->display);
}
