// What the keys and the mouse do.
#include "play/game.h"

#include "base/words.h"
#include "shared/picture_file.h"
#include "shared/system.h"

#include <acdream/text.h>

#include <SDL_clipboard.h>
#include <stdio.h>
#include <time.h>

typedef struct {
    char text[64];
} file_name;

// In the working folder, and never that of a file that is there.
static file_name new_file_name(const char *extension) {
    char stamp[24];
    struct tm local;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &local));
    file_name name;
    snprintf(name.text, sizeof name.text, "acdream-%s.%s", stamp, extension);
    for (int copy = 2; path_exists(name.text); copy++)
        snprintf(name.text, sizeof name.text, "acdream-%s-%d.%s", stamp, copy, extension);
    return name;
}

static void tell_saved(game *g, acd_status status, const file_name *name, const acd_error *error) {
    if (status == ACD_OK)
        game_notice(g, "Saved %s", name->text);
    else
        game_notice(g, "Not saved: %s", error->message);
}

acd_status game_save_trace(const game *g, const char *path, acd_error *error) {
    acd_trace *trace = NULL;
    acd_status status = acd_player_trace(g->player, &trace, error);
    if (status == ACD_OK)
        status = acd_trace_write(trace, path, error);
    acd_trace_free(trace);
    return status;
}

static void save_trace(game *g) {
    file_name name = new_file_name("csv");
    acd_error error;
    tell_saved(g, game_save_trace(g, name.text, &error), &name, &error);
}

acd_status game_save_picture(const game *g, const char *path, acd_error *error) {
    picture drawn = render_target_read(&g->renderer->gpu.target);
    size_t count = (size_t)drawn.width * drawn.height;
    uint8_t *rgb = NEW(uint8_t, 3 * count);
    for (size_t i = 0; i < count; i++)
        memcpy(&rgb[3 * i], &drawn.pixels[i], 3);
    acd_status status = picture_write(path, rgb, (int)drawn.width, (int)drawn.height, error);
    free(rgb);
    free(drawn.pixels);
    return status;
}

static void save_picture(game *g) {
    file_name name = new_file_name("png");
    acd_error error;
    tell_saved(g, game_save_picture(g, name.text, &error), &name, &error);
}

acd_position game_own_position(const game *g) {
    if (!g->is_flying)
        return g->state.body.position;
    return (acd_position){g->rig.eye.cell, g->rig.eye.origin,
                          acd_rotation_of_heading(g->rig.heading)};
}

static void copy_loc(game *g) {
    char loc[ACD_POSITION_TEXT];
    acd_position here = game_own_position(g);
    bool copied = SDL_SetClipboardText(acd_format_loc(&here, loc)) == 0;
    game_notice(g, "%s %s", copied ? "Copied" : "There is no clipboard for", loc);
}

void game_let_go(game *g) {
    memset(g->held, 0, sizeof g->held);
    if (g->player && !g->is_scripted && !g->follower)
        acd_player_stop(g->player);
}

static void toggle_flying(game *g) {
    acd_error error;
    if (g->is_flying && game_is_own(g)) {
        acd_position feet = rig_drop_point(&g->rig, g->view, g->state.body.height);
        if (acd_player_place(g->player, &feet, 0, &error) != ACD_OK) {
            game_notice(g, "The player cannot be dropped here: %s", error.message);
            return;
        }
        journey_end(g);
        g->rig.orbit = g->rig.distance = 0;
        g->has_aim = false;
    }
    game_let_go(g);
    g->is_flying = !g->is_flying && g->rig.eye.cell;
    game_notice(g, g->is_flying ? "Flying" : "On foot");
}

static void use(game *g) {
    acd_error error;
    if (acd_player_use(g->player, 0, &error) != ACD_OK)
        game_notice(g, "There is no door or portal within reach");
}

static void step(game *g) {
    acd_error error;
    g->is_paused = true;
    if (game_run(g, ACD_TICK, &error) != ACD_OK)
        game_notice(g, "%s", error.message);
}

static void open_prompt(game *g, prompt_kind kind) {
    game_let_go(g);
    g->prompt = kind;
    g->typed[0] = 0;
}

static bool changes_time(action what) {
    return what == ACTION_EARLIER || what == ACTION_LATER || what == ACTION_PAUSE ||
           what == ACTION_STEP;
}

static void press(game *g, action what) {
    if (g->live && changes_time(what)) {
        game_notice(g, "The server keeps the time");
        return;
    }
    switch (what) {
    case ACTION_FLY:
        toggle_flying(g);
        break;
    case ACTION_USE:
        if (game_is_steered(g))
            use(g);
        break;
    case ACTION_EARLIER:
    case ACTION_LATER:
        g->clock += g->renderer->region.day_length / (what == ACTION_LATER ? 24 : -24);
        break;
    case ACTION_HELP:
        g->shows_help = !g->shows_help;
        break;
    case ACTION_DEV_TOOLS:
        g->dev_tools = !g->dev_tools;
        break;
    case ACTION_SHAPES:
        g->shows_shapes = !g->shows_shapes;
        break;
    case ACTION_COPY_LOC:
        copy_loc(g);
        break;
    case ACTION_GO_TO:
        open_prompt(g, PROMPT_GO_TO);
        break;
    case ACTION_CHAT:
        if (g->live)
            open_prompt(g, PROMPT_CHAT);
        break;
    case ACTION_SAVE_TRACE:
        if (g->player)
            save_trace(g);
        break;
    case ACTION_PAUSE:
        g->is_paused = !g->is_paused;
        break;
    case ACTION_STEP:
        step(g);
        break;
    case ACTION_SCREENSHOT:
        save_picture(g);
        break;
    default:
        break;
    }
}

void game_act(game *g, action what, bool down) {
    static const struct {
        action what;
        acd_key key;
    } movements[] = {{ACTION_FORWARD, ACD_KEY_FORWARD},     {ACTION_BACK, ACD_KEY_BACK},
                     {ACTION_LEFT, ACD_KEY_LEFT},           {ACTION_RIGHT, ACD_KEY_RIGHT},
                     {ACTION_TURN_LEFT, ACD_KEY_TURN_LEFT}, {ACTION_TURN_RIGHT, ACD_KEY_TURN_RIGHT},
                     {ACTION_JUMP, ACD_KEY_JUMP},           {ACTION_WALK, ACD_KEY_WALK},
                     {ACTION_AUTORUN, ACD_KEY_AUTORUN}};
    // Two keys may mean one action, and a key that was let go for the user still comes up.
    if (down ? g->held[what]++ > 0 : g->held[what] == 0 || --g->held[what] > 0)
        return;
    for (size_t i = 0; i < COUNT_OF(movements) && game_is_steered(g); i++)
        if (movements[i].what == what) {
            if (down)
                journey_end(g);
            acd_player_key(g->player, movements[i].key, down);
        }
    if (down)
        press(g, what);
}

void game_look(game *g, float right, float up, bool orbit) {
    rig_tilt(&g->rig, up);
    if (!g->is_flying && g->state.phase != ACD_PHASE_IN_WORLD)
        return; // A destination brings its own heading.
    g->rig.heading += right;
    if (g->is_flying)
        return;
    g->rig.orbit += right;
    if (orbit || !game_is_steered(g) || g->follower || g->is_paused || g->rig.orbit == 0)
        return;
    if (!g->has_aim || g->aim_tick != g->state.ticks)
        g->aim = acd_heading_of_rotation(g->state.body.position.rotation);
    g->aim = fmodf(fmodf(g->aim + g->rig.orbit, 360) + 360, 360);
    g->aim_tick = g->state.ticks;
    g->has_aim = true;
    g->rig.orbit = 0;
    acd_player_face(g->player, g->aim);
}

void game_submit(game *g) {
    const char *text = trim(g->typed);
    if (*text && g->prompt == PROMPT_GO_TO)
        go_to_begin(g, text);
    else if (*text)
        live_say(g, text);
    g->prompt = PROMPT_NONE;
}
