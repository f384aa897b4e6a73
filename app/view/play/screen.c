// All that is over the world: writing, and the panels that are open.
#include "play/game.h"

#include "panels/builder_panel.h"
#include "panels/map_panel.h"
#include "panels/radar.h"
#include "panels/route_panel.h"
#include "play/chat.h"

#define HINT_SECONDS 12
// Lines. In a smaller window the toolbar and the radar would leave little of the world.
#define LEAST_WIDTH 44
#define LEAST_HEIGHT 24

static void draw_status(game *g) {
    char text[100] = "";
    if (g->replay) {
        acd_replay_state watched;
        acd_replay_get_state(g->replay, &watched);
        snprintf(text, sizeof text, "Tick %llu of %llu%s", (unsigned long long)watched.tick,
                 (unsigned long long)watched.ticks, g->is_paused ? ", paused" : "");
    } else if (g->is_paused) {
        strcpy(text, "Paused");
    } else if (g->live && g->state.arrivals == 0) {
        strcpy(text, "Logging in");
    } else if (g->editor.is_recording && g->side != SIDE_ROUTE) {
        strcpy(text, "Recording a route");
    }
    ui_point at = {ui_screen().x / 2, 0.72f * ui_screen().y - ui_line()};
    ui_draw_text(at, (ui_point){0.5f, 1}, GOLD, 0, text);
}

static void draw_over_world(game *g, const scene *shown) {
    draw_names(shown, g->view, &g->rig.eye);
    if (g->shows_hidden && g->scene)
        draw_hidden_names_and_links(&g->camera, g->scene);
    if (g->side == SIDE_BUILDER && findings_chosen(&g->findings))
        draw_finding(&g->camera, &g->findings);
    if (g->side == SIDE_ROUTE)
        draw_node_numbers(&g->editor, &g->camera, g->mouse.holds_node ? &g->mouse.pointer : NULL);
}

// The log, or from the bottom up a hint for newcomers and the latest notices.
static void show_messages(game *g) {
    if (g->notices.shows_log || g->notices.chat.is_open) {
        const char *said = notices_show_log(&g->notices, g->live);
        if (said) {
            chat_say(g->live, said, &g->notices);
            g->notices.chat.text[0] = 0;
        }
        return;
    }
    ui_point at = {ui_line() / 2, ui_screen().y - ui_line() / 2};
    if (g->times.count > 0 && g->seconds < HINT_SECONDS && !g->shows_help) {
        char hint[120], keys[100];
        snprintf(hint, sizeof hint, "%s lists the keys",
                 keys_of_action(&g->keys, ACTION_HELP, keys, sizeof keys));
        at.y = ui_draw_paragraph(at, ui_screen().x, GOLD, hint);
    }
    notices_draw_latest(&g->notices, at.y);
}

static void show_dev_tools(game *g) {
    acd_position here = game_own_position(g);
    ui_begin(&(ui_panel){"Dev tools", PANEL_GLASS, {0.5f, 0}, {0, 3.25f}}, NULL);
    dev_tools_add_place(&here, g->camera.cell);
    dev_tools_add_player(&g->state, g->renderer->day.day_share);
    if (g->live)
        dev_tools_add_server(g->live);
    dev_tools_add_frames(&g->times, &g->renderer->counts);
    ui_end();
}

// Each button does what a key does. Returns that of the one that was pressed.
static action show_toolbar(const game *g) {
    const struct {
        const char *label;
        action what;
        bool is_offered, is_lit;
    } buttons[] = {
        {"Places", ACTION_PLACES, true, g->side == SIDE_PLACES},
        {"Route", ACTION_ROUTE, game_has_side(g, SIDE_ROUTE), g->side == SIDE_ROUTE},
        {"Builder", ACTION_BUILDER, game_has_side(g, SIDE_BUILDER), g->side == SIDE_BUILDER},
        {"Map", ACTION_MAP, true, g->map.is_open},
        {g->live ? "Chat" : "Log", ACTION_LOG, true, g->notices.shows_log},
        {"Start", ACTION_START, true, g->start.is_open},
        {"Keys", ACTION_HELP, true, g->shows_help}};
    action pressed = ACTION_NONE;
    ui_begin(&(ui_panel){"Toolbar", PANEL_PLATE, .offset = {0.5f, 0.5f}}, NULL);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (!buttons[i].is_offered)
            continue;
        if (i > 0)
            ui_beside();
        if (ui_button(buttons[i].label, buttons[i].is_lit))
            pressed = buttons[i].what;
    }
    ui_end();
    return pressed;
}

static void show_side(game *g, panel_request *request) {
    bool is_open = true;
    if (g->side == SIDE_PLACES)
        show_places(&g->places, g->scene,
                    g->player && !g->live ? acd_player_traveller(g->player) : NULL, &is_open,
                    &g->notices, request);
    else if (g->side == SIDE_ROUTE)
        show_route_editor(&g->editor, g->player, &g->state.body.position, &is_open, &g->notices,
                          request);
    else if (g->side == SIDE_BUILDER)
        show_builder(&g->watch, g->scene, &g->findings, &g->shows_hidden, &is_open, request);
    if (!is_open)
        g->side = SIDE_NONE;
}

// Between ticks, so that the radar and the map move evenly.
static acd_position drawn_position(const game *g) {
    return g->rig.is_flying ? game_own_position(g) : g->state.pose;
}

static void show_own_map(game *g, panel_request *request) {
    map_contents contents = {g->world, g->scene, drawn_position(g), g->shows_hidden,
                             game_follower(g)};
    if (g->side == SIDE_ROUTE) {
        contents.route = &g->editor.proof;
        contents.chosen_node = route_editor_chosen(&g->editor);
    }
    if (g->side == SIDE_BUILDER)
        contents.findings = &g->findings;
    show_map(&g->map, &contents, request);
}

static void show_dialogs(game *g, panel_request *request) {
    const char *place = prompt_show(&g->prompt);
    if (place)
        *request = (panel_request){REQUEST_PLACE, place_query_of(PLACE_TO_JUMP_TO, place)};
    if (g->shows_help)
        keys_show_help(&g->keys, &g->shows_help);
    if (g->start.is_open && g->chooser.purpose == CHOOSE_NOTHING)
        show_start(&g->start, request);
    file_path chosen;
    chooser_purpose purpose = show_file_chooser(&g->chooser, &chosen);
    if (purpose != CHOOSE_NOTHING)
        game_take_file(g, purpose, chosen.text);
}

// Text grows with the picture, and is never small on a screen that says it is dense.
static float text_size(const game *g) {
    float fitting = min_float((float)g->camera.height / 45, (float)g->camera.width / 80);
    return roundf(min_float(max_float(fitting, 13 * max_float(g->density, 1)), 64));
}

void game_show_screen(game *g, const scene *shown, float dt) {
    toolkit_begin_frame(g->toolkit, g->camera.width, g->camera.height, text_size(g), dt);
    bool is_roomy =
        ui_screen().x >= LEAST_WIDTH * ui_line() && ui_screen().y >= LEAST_HEIGHT * ui_line();
    acd_position here = drawn_position(g);
    panel_request request = {REQUEST_NONE};
    if (g->curtain < 1)
        draw_over_world(g, shown);
    if (g->state.charge >= 0)
        draw_jump_bar(g->state.charge);
    draw_status(g);
    show_messages(g);
    action pressed = is_roomy && !g->is_still ? show_toolbar(g) : ACTION_NONE;
    if (is_roomy && g->shows_radar && here.cell)
        show_radar(&g->nearby, &here, &request);
    if (is_roomy && g->shows_radar && g->live)
        show_vitals(g->live);
    if (g->dev_tools)
        show_dev_tools(g);
    if (g->pilot.journey.is_shown)
        show_journey(&g->pilot.journey, &request);
    show_selection(&g->nearby, shown, &here, g->live, &request);
    if (g->map.is_open)
        show_own_map(g, &request);
    show_side(g, &request);
    show_dialogs(g, &request);
    toolkit_end_frame(g->toolkit);

    game_grant(g, &request);
    game_act(g, pressed, true);
    game_act(g, pressed, false);
}
