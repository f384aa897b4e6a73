// Putting one frame together: the camera, portal space, the figures, and the marks.
#include "play/game.h"

#include "panels/builder_panel.h"
#include "panels/route_panel.h"

#define CURTAIN_RISE 0.25f // Seconds.
#define CURTAIN_FALL 0.5f
#define DEPTH_CHANGE 1.0f
#define LAYOUT_FRAMES 3
#define MOST_SETTLING_FRAMES 10
#define PLAIN_COLOR 0xC0D8DCE4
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

static line_painter painter_of(game *g) {
    return (line_painter){&g->marks, &g->camera, g->view, g->state.body.position.cell};
}

// One whose model the data files lack, as large as it is solid.
static void paint_plain_object(game *g, const acd_object *object, float scale) {
    line_painter painter = painter_of(g);
    if (object->state & ACD_STATE_ETHEREAL)
        paint_post(&painter, &object->position, 0.2f, 0.3f, PLAIN_COLOR);
    else
        paint_post(&painter, &object->position, 0.8f * scale, 2.5f * scale, PLAIN_COLOR);
}

static void show_object(figure_round *round, const acd_object *object, figure_update update) {
    game *g = round->game;
    update.id = object->id;
    update.setup = object->setup;
    update.scale = object->scale > 0 ? object->scale : 1;
    update.before = update.now;
    figure_list_update(&g->figures, &update, round->dt);
    if (g->shows_shapes)
        paint_object_shapes(&g->shapes, update.setup, &object->position, update.scale);
    else if (!update.setup && !update.is_portal)
        paint_plain_object(g, object, update.scale);
}

// The player's layer has only what is near, so a scene of the whole world costs nothing more.
static void show_scene_item(void *user, const acd_scene_entry *entry, const acd_object *object,
                            const acd_item_state *state) {
    figure_round *round = user;
    game *g = round->game;
    bool is_hidden = entry->traits->flags & ACD_TRAIT_HIDDEN;
    if ((is_hidden && !g->shows_hidden) ||
        !streamer_tile(g->renderer->tiles, object->position.cell))
        return;
    bool is_named = entry->role != ACD_SCENE_DOOR && entry->role != ACD_SCENE_THING &&
                    entry->role != ACD_SCENE_HOTSPOT && !is_hidden;
    nearby_add_item(&g->nearby, entry, object, g->figures.actors.count);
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
    nearby_add_live(&round->game->nearby, seen, round->game->figures.actors.count);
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
    g->nearby.objects.count = 0;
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

static void paint_lines(game *g) {
    line_painter painter = painter_of(g);
    if (game_follower(g))
        paint_route(&painter, game_follower(g), &g->state.pose,
                    g->pilot.follower ? &g->pilot.goal : NULL, g->seconds);
    if (g->side == SIDE_ROUTE)
        paint_edited_route(&painter, &g->editor);
    if (g->side == SIDE_BUILDER && findings_chosen(&g->findings))
        paint_finding(&painter, findings_chosen(&g->findings));
    if (g->shows_hidden && g->scene)
        paint_hidden_objects(&painter, g->scene);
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
    if (g->curtain < 1)
        paint_lines(g);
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

static void draw(game *g, int width, int height, float dt, bool wait) {
    double began = thread_seconds();
    width = max_int(width, 1); // A minimised window may have no size.
    height = max_int(height, 1);
    scene shown = compose(g, width, height, dt, wait);
    renderer_plan(g->renderer, &shown);
    // A panel that fits what it holds takes some frames to find its size.
    for (int i = 0; i < (wait ? LAYOUT_FRAMES : 1); i++)
        game_show_screen(g, &shown, dt);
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

acd_status game_settle_panels(game *g, int width, int height, acd_error *error) {
    acd_status status = ACD_OK;
    // The frame that takes a thread's work may ask for no more, and the next one do so.
    int idle_frames = 0;
    for (int i = 0; i < MOST_SETTLING_FRAMES && idle_frames < 2 && status == ACD_OK; i++) {
        status = game_update_workers(g, error);
        scene shown = compose(g, width, height, AT_REST, true);
        game_show_screen(g, &shown, AT_REST);
        idle_frames = game_wait_for_workers(g) ? 0 : idle_frames + 1;
    }
    return status;
}
