// What each action does, whichever key or button it came by.
#include "play/game.h"

#include "shared/outputs.h"

#include <acdream/text.h>

static void save_trace(game *g) {
    file_path name = path_of_new_file("", "acdream", "csv");
    acd_error error;
    if (write_player_trace(g->player, name.text, &error) == ACD_OK)
        notices_add(&g->notices, "Saved %s", name.text);
    else
        notices_add(&g->notices, "Not saved: %s", error.message);
}

static void copy_loc(game *g) {
    char loc[ACD_POSITION_TEXT];
    acd_position here = game_own_position(g);
    bool copied = SDL_SetClipboardText(acd_format_loc(&here, loc)) == 0;
    notices_add(&g->notices, "%s %s", copied ? "Copied" : "There is no clipboard for", loc);
}

static void toggle_flying(game *g) {
    // Landing takes the player along, unless a script or a server says where it is.
    if (g->rig.is_flying && g->player && !g->is_scripted && !g->live) {
        acd_error error;
        acd_position feet = rig_drop_point(&g->rig, g->view, g->state.body.height);
        if (acd_player_place(g->player, &feet, 0, &error) != ACD_OK) {
            notices_add(&g->notices, "Back with the player, who cannot be dropped there: %s",
                        error.message);
            game_return_camera(g);
            return;
        }
        autopilot_stop(&g->pilot, g->player);
        g->rig.orbit = g->rig.distance = 0;
        g->rig.has_aim = false;
    }
    game_let_go(g);
    g->rig.is_flying = !g->rig.is_flying && g->rig.eye.cell;
    notices_add(&g->notices, g->rig.is_flying ? "Flying" : "On foot");
}

static void use(game *g) {
    if (nearby_selected(&g->nearby))
        game_use_selected(g);
    else if (acd_player_use(g->player, 0, NULL) != ACD_OK)
        notices_add(&g->notices, "There is no door or portal within reach");
}

static void step(game *g) {
    acd_error error;
    g->is_paused = true;
    if (game_run(g, ACD_TICK, &error) != ACD_OK)
        notices_add(&g->notices, "%s", error.message);
}

static void open_prompt(game *g, text_prompt *prompt) {
    game_let_go(g);
    prompt_open(prompt);
}

static void toggle_side(game *g, side_panel side) {
    game_show_side(g, g->side == side ? SIDE_NONE : side);
}

static void toggle_start(game *g) {
    if (g->start.is_open)
        g->start.is_open = false;
    else
        start_panel_open(&g->start);
}

// Through the list of the panel at the side.
static void step_through(game *g, int rows) {
    if (g->side == SIDE_ROUTE) {
        route_editor_choose(&g->editor, route_editor_chosen(&g->editor) + rows);
    } else if (g->side == SIDE_BUILDER) {
        findings_step(&g->findings, rows);
        game_show_finding(g);
    }
}

// The first press of one of the editor's keys only opens it.
static void edit_route(game *g, action what) {
    const acd_position *here = &g->state.body.position;
    bool was_open = g->side == SIDE_ROUTE;
    game_show_side(g, SIDE_ROUTE);
    if (what == ACTION_RECORD && g->side == SIDE_ROUTE)
        route_editor_record(&g->editor, g->player, &g->notices);
    else if (what == ACTION_ADD_NODE && was_open && here->cell)
        route_editor_add(&g->editor, here);
    else if (what == ACTION_DELETE_NODE && was_open)
        route_editor_delete(&g->editor);
}

static void press_for_panel(game *g, action what) {
    if (what == ACTION_HELP)
        g->shows_help = !g->shows_help;
    else if (what == ACTION_DEV_TOOLS)
        g->dev_tools = !g->dev_tools;
    else if (what == ACTION_GO_TO)
        open_prompt(g, &g->prompt);
    else if (what == ACTION_CHAT && g->live)
        open_prompt(g, &g->notices.chat);
    else if (what == ACTION_LOG)
        g->notices.shows_log = !g->notices.shows_log;
    else if (what == ACTION_RADAR)
        g->shows_radar = !g->shows_radar;
    else if (what == ACTION_MAP)
        g->map.is_open = !g->map.is_open;
    else if (what == ACTION_PLACES)
        toggle_side(g, SIDE_PLACES);
    else if (what == ACTION_ROUTE)
        toggle_side(g, SIDE_ROUTE);
    else if (what == ACTION_BUILDER)
        toggle_side(g, SIDE_BUILDER);
    else if (what == ACTION_START)
        toggle_start(g);
    else if (what == ACTION_PREVIOUS || what == ACTION_NEXT)
        step_through(g, what == ACTION_NEXT ? 1 : -1);
    else if (what == ACTION_RECORD || what == ACTION_ADD_NODE || what == ACTION_DELETE_NODE)
        edit_route(g, what);
}

static void press(game *g, action what) {
    bool moves_clock = what == ACTION_EARLIER || what == ACTION_LATER;
    if (g->live && (moves_clock || what == ACTION_PAUSE || what == ACTION_STEP))
        notices_add(&g->notices, "The server keeps the time");
    else if (moves_clock)
        g->clock += g->renderer->region.day_length / (what == ACTION_LATER ? 24 : -24);
    else if (what == ACTION_PAUSE)
        g->is_paused = !g->is_paused;
    else if (what == ACTION_STEP)
        step(g);
    else if (what == ACTION_FLY)
        toggle_flying(g);
    else if (what == ACTION_RETURN)
        game_return_camera(g);
    else if (what == ACTION_USE && game_is_steered(g))
        use(g);
    else if (what == ACTION_SELECT)
        game_select(g, nearby_next(&g->nearby, &g->state.body.position));
    else if (what == ACTION_MOUSE)
        g->mouse.captured = !g->mouse.captured;
    else if (what == ACTION_SHAPES)
        g->shows_shapes = !g->shows_shapes;
    else if (what == ACTION_COPY_LOC)
        copy_loc(g);
    else if (what == ACTION_SCREENSHOT)
        picture_saver_start(&g->saver, &g->renderer->gpu.target, &g->notices);
    else if (what == ACTION_SAVE_TRACE && g->player)
        save_trace(g);
    else
        press_for_panel(g, what);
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
    assert(what < ACTION_COUNT);
    if (!down && g->held[what] == 0)
        return; // A key that was let go for the user still comes up.
    // Two keys may mean one action: only the first down and the last up count.
    g->held[what] += down ? 1 : -1;
    if (g->held[what] != (down ? 1 : 0))
        return;
    for (size_t i = 0; i < COUNT_OF(movements) && game_is_steered(g); i++)
        if (movements[i].what == what) {
            if (down)
                autopilot_stop(&g->pilot, g->player);
            acd_player_key(g->player, movements[i].key, down);
        }
    if (down)
        press(g, what);
}

void game_look(game *g, float right, float up, bool orbit) {
    rig_tilt(&g->rig, up);
    if (!g->rig.is_flying && g->state.phase != ACD_PHASE_IN_WORLD)
        return; // A destination brings its own heading.
    g->rig.heading += right;
    if (g->rig.is_flying)
        return;
    g->rig.orbit += right;
    bool may_turn = game_is_steered(g) && g->pilot.task == TASK_NONE && !g->is_paused;
    if (may_turn && !orbit && g->rig.orbit != 0)
        rig_steer(&g->rig, g->player, &g->state);
}
