// Putting one frame together: the camera, portal space, the figures, the marks and the text.
#include "play/game.h"

#include "play/chat.h"

#define CURTAIN_RISE 0.25f // Seconds.
#define CURTAIN_FALL 0.5f
#define DEPTH_CHANGE 1.0f
#define HINT_SECONDS 12
#define LAYOUT_FRAMES 3
#define PLAYER_ID 0          // Among the figures.
#define HIDING_DISTANCE 1.2f // From nearer, the player would fill the view.
#define AT_REST 100.0f       // Seconds in which anything that eases gets there.

static void move_camera(game *g, float dt) {
    // While portal space closes in, the view stays where it was.
    bool leaving = g->state.phase != ACD_PHASE_IN_WORLD && g->curtain < 1;
    if ((g->rig.is_flying && g->rig.eye.cell) || leaving ||
        g->state.body.ground == ACD_GROUND_NOWHERE)
        return;
    acd_view *view = g->player ? acd_player_view(g->player) : g->view;
    rig_chase(&g->rig, view, &g->state, g->curtain < 1 ? dt : AT_REST);
}

// A destination shows only once all of it can be drawn.
static void move_curtain(game *g, bool loaded, float dt) {
    const tile *t = streamer_tile(g->renderer->tiles, g->rig.eye.cell);
    bool drawable =
        t && (t->detail == TILE_ALL || streamer_room(g->renderer->tiles, g->rig.eye.cell) ||
              (t->detail == TILE_OUTDOORS && !id_is_room(g->rig.eye.cell)));
    if (!drawable)
        g->curtain = 1;
    else if (g->state.phase != ACD_PHASE_IN_WORLD && !g->rig.is_flying)
        g->curtain = approach(g->curtain, 1, dt / CURTAIN_RISE);
    else if (loaded || g->curtain < 1)
        g->curtain = approach(g->curtain, 0, dt / CURTAIN_FALL);
}

// ---- Figures

typedef struct {
    game *game;
    float dt;
    figure_update player; // A server has its say in this.
    acd_appearance player_looks;
} figure_round;

static void show_object(figure_round *round, const acd_object *object, figure_update update) {
    game *g = round->game;
    update.id = object->id;
    update.setup = object->setup;
    update.scale = object->scale > 0 ? object->scale : 1;
    update.before = update.now;
    figure_list_update(&g->figures, &update, round->dt);
    if (g->shows_shapes)
        paint_object_shapes(&g->shapes, update.setup, &object->position, update.scale);
}

// The player's layer has only what is near, so a scene of the whole world costs nothing more.
static void show_scene_item(void *user, const acd_scene_entry *entry, const acd_object *object,
                            const acd_item_state *state) {
    figure_round *round = user;
    if (entry->traits->flags & ACD_TRAIT_HIDDEN ||
        !streamer_tile(round->game->renderer->tiles, object->position.cell))
        return;
    bool is_named = entry->role != ACD_SCENE_DOOR && entry->role != ACD_SCENE_THING &&
                    entry->role != ACD_SCENE_HOTSPOT;
    show_object(
        round, object,
        (figure_update){.now = {object->position, state->animation, state->frame},
                        .is_portal = entry->role == ACD_SCENE_PORTAL &&
                                     entry->traits->flags & (ACD_TRAIT_TOUCH | ACD_TRAIT_USE),
                        .name = is_named ? entry->name : NULL});
}

static void show_live_object(void *user, const acd_live_object *seen) {
    figure_round *round = user;
    const acd_object *object = &seen->object;
    if (seen->role == ACD_LIVE_SELF) {
        round->player.setup = object->setup;
        round->player.scale = object->scale > 0 ? object->scale : 1;
        round->player_looks = seen->appearance;
        round->player.looks = &round->player_looks;
        return;
    }
    bool named = seen->role != ACD_LIVE_THING && seen->role != ACD_LIVE_DOOR;
    show_object(round, object,
                (figure_update){.looks = &seen->appearance,
                                .now = {object->position, seen->animation, seen->frame},
                                .is_portal = seen->role == ACD_LIVE_PORTAL,
                                .name = named ? seen->name : NULL});
}

static void show_server(figure_round *round) {
    game *g = round->game;
    acd_live_state state;
    acd_live_get_state(g->live, &state);
    if (state.server_time > 0)
        g->clock = state.server_time;
    round->player.setup = 0; // Nothing, until the server has said what.
    acd_live_list_objects(g->live, show_live_object, round);
}

static void show_figures(game *g, float dt) {
    const acd_body_state *body = &g->state.body;
    bool present = g->state.phase == ACD_PHASE_IN_WORLD && body->ground != ACD_GROUND_NOWHERE;
    acd_position at = g->state.pose;
    vec3 from_head = v3_sub(position_offset(&at, &g->rig.eye), v3(0, 0, HEAD_SHARE * body->height));
    figure_round round = {.game = g, .dt = dt};
    round.player = (figure_update){.id = PLAYER_ID,
                                   .setup = g->setup,
                                   .scale = 1,
                                   .before = {at, g->before.animation, g->before.frame},
                                   .now = {at, g->now.animation, g->now.frame},
                                   .share = game_tick_share(g),
                                   .hidden = !present || v3_length(from_head) < HIDING_DISTANCE};
    figure_list_begin(&g->figures);
    if (g->live)
        show_server(&round);
    figure_list_update(&g->figures, &round.player, dt);
    if (g->shows_shapes)
        paint_world_shapes(&g->shapes, g->rig.is_flying ? &g->rig.eye : &at);
    if (g->shows_shapes && !round.player.hidden)
        paint_body_shapes(&g->shapes, round.player.setup, round.player.scale, &at, body);
    if (g->player && g->scene)
        acd_player_list_items(g->player, show_scene_item, &round);
}

// ---- The scene

// A flying camera takes the lamp along.
static acd_position lamp_bearer(const game *g) {
    acd_position feet = g->rig.eye;
    feet.origin.z -= HEAD_SHARE * g->state.body.height;
    return g->rig.is_flying ? feet : g->state.pose;
}

static scene compose(game *g, int width, int height, float dt, bool wait) {
    move_camera(g, dt);
    bool loaded = g->rig.eye.cell && streamer_update(g->renderer->tiles, g->rig.eye.cell, wait);
    // Deep indoors the ambient light is fixed. Unseen, it changes at once.
    const room *here = streamer_room(g->renderer->tiles, g->rig.eye.cell);
    float depth = here && !here->seen_outside ? 1 : 0;
    g->depth = approach(g->depth, depth, g->curtain < 1 ? dt / DEPTH_CHANGE : 1);
    bool was_hidden = g->curtain == 1;
    move_curtain(g, loaded, dt);
    if (was_hidden && g->curtain < 1 && g->dev_tools && !wait)
        fprintf(stderr, "Ready to show 0x%08X\n", g->rig.eye.cell);
    g->camera =
        camera_at(g->rig.eye.cell, g->rig.eye.origin, g->rig.heading, g->rig.pitch, width, height);

    g->marks.count = 0;
    show_figures(g, dt);
    const acd_follower *follower = g->move.follower ? g->move.follower : g->script_follower;
    if (follower)
        paint_route(&g->marks, &g->camera, g->view, follower, &g->state.pose,
                    g->move.follower ? &g->move.goal : NULL, g->seconds);
    return (scene){.camera = g->camera,
                   .clock = g->clock,
                   .seconds = g->seconds,
                   .depth = g->depth,
                   .has_lamp = true,
                   .lamp_bearer = lamp_bearer(g),
                   .actors = g->figures.actors.items,
                   .actor_count = g->figures.actors.count,
                   .marks = &g->marks,
                   .portal_space = g->curtain};
}

// ---- What is written over it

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
    }
    ui_point at = {ui_screen().x / 2, 0.72f * ui_screen().y - ui_line()};
    ui_draw_text(at, (ui_point){0.5f, 1}, GOLD, 0, text);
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
    ui_begin(&(ui_panel){"Dev tools", PANEL_GLASS, {0.5f, 0}, {0, 2.75f}}, NULL);
    dev_tools_add_place(&here, g->camera.cell);
    dev_tools_add_player(&g->state, g->renderer->day.day_share);
    if (g->live)
        dev_tools_add_server(g->live);
    dev_tools_add_frames(&g->times, &g->renderer->counts);
    ui_end();
}

// Text grows with the picture, and is never small on a screen that says it is dense.
static float text_size(const game *g) {
    float fitting = min_float((float)g->camera.height / 45, (float)g->camera.width / 80);
    return roundf(clamp_float(fitting, 13 * max_float(g->density, 1), 64));
}

static void show_hud(game *g, const scene *shown, float dt) {
    toolkit_begin_frame(g->toolkit, g->camera.width, g->camera.height, text_size(g), dt);
    if (g->curtain < 1)
        draw_names(shown, g->view, &g->rig.eye);
    if (g->state.charge >= 0)
        draw_jump_bar(g->state.charge);
    draw_status(g);
    show_messages(g);
    const char *place = prompt_show(&g->prompt);
    if (place)
        place_lookup_begin(&g->lookup, g->world, g->scene, place, &g->notices);
    if (g->dev_tools)
        show_dev_tools(g);
    if (g->shows_help)
        keys_show_help(&g->keys, &g->shows_help);
    toolkit_end_frame(g->toolkit);
}

static void draw(game *g, int width, int height, float dt, bool wait) {
    double began = thread_seconds();
    width = max_int(width, 1); // A minimised window may have no size.
    height = max_int(height, 1);
    scene shown = compose(g, width, height, dt, wait);
    renderer_plan(g->renderer, &shown);
    // A panel that fits what it holds takes some frames to find its size.
    for (int i = 0; i < (wait ? LAYOUT_FRAMES : 1); i++)
        show_hud(g, &shown, dt);
    g->times.own_so_far += thread_seconds() - began;
    renderer_draw(g->renderer, &shown);
    toolkit_draw(g->toolkit);
}

void game_draw(game *g, int width, int height, float dt) {
    draw(g, width, height, dt, false);
    frame_times_add(&g->times, dt);
}

void game_draw_settled(game *g, int width, int height) {
    // Landblocks must be there before their objects are shown, and those before they are posed.
    compose(g, width, height, AT_REST, true);
    draw(g, width, height, AT_REST, true);
    g->times.own_so_far = 0;
}
