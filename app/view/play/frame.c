// Putting one frame together: the camera, portal space, the actors and the marks.
#include "play/game.h"

#include <acdream/camera.h>

#include <stdio.h>

#define CURTAIN_RISE 0.25f // Seconds.
#define CURTAIN_FALL 0.5f
#define DEPTH_CHANGE 1.0f
#define HIDING_DISTANCE 1.2f // From nearer, the player would fill the view.
#define AT_REST 100.0f       // Seconds in which anything that eases gets there.

static float facing(const game *g) {
    bool aiming = g->has_aim && g->state.ticks <= g->aim_tick + 2;
    return aiming ? g->aim : acd_heading_of_rotation(g->state.pose.rotation);
}

static void move_camera(game *g, float dt) {
    // While portal space closes in, the view stays where it was.
    bool leaving = g->state.phase != ACD_PHASE_IN_WORLD && g->curtain < 1;
    if ((g->is_flying && g->rig.eye.cell) || leaving || g->state.body.ground == ACD_GROUND_NOWHERE)
        return;
    // A camera that flies from the start begins in the player's head.
    float zoom = g->rig.zoom;
    g->rig.zoom = g->is_flying ? 0 : zoom;
    acd_view *view = g->player ? acd_player_view(g->player) : g->view;
    rig_chase(&g->rig, view, &g->state.body, &g->state.pose, facing(g),
              g->curtain < 1 ? dt : AT_REST);
    g->rig.zoom = zoom;
}

static const room *camera_room(const game *g) {
    const tile *t = streamer_tile(g->renderer->tiles, g->rig.eye.cell);
    return t && id_is_room(g->rig.eye.cell) ? tile_room(t, g->rig.eye.cell) : NULL;
}

// A destination shows only once all of it can be drawn.
static void move_curtain(game *g, bool loaded, float dt) {
    const tile *t = streamer_tile(g->renderer->tiles, g->rig.eye.cell);
    bool drawable = t && (t->detail == TILE_ALL || camera_room(g) ||
                          (t->detail == TILE_OUTDOORS && !id_is_room(g->rig.eye.cell)));
    if (!drawable)
        g->curtain = 1;
    else if (g->state.phase != ACD_PHASE_IN_WORLD && !g->is_flying)
        g->curtain = approach(g->curtain, 1, dt / CURTAIN_RISE);
    else if (loaded || g->curtain < 1)
        g->curtain = approach(g->curtain, 0, dt / CURTAIN_FALL);
}

static void cue_scene(game *g, float dt) {
    const acd_scene_item *item;
    acd_item_state state;
    for (size_t i = 0; g->player && g->scene && (item = acd_scene_get(g->scene, i)); i++) {
        const acd_object *object = &item->object;
        if (item->role == ACD_SCENE_HOUSE || !acd_player_get_item(g->player, i, &state) ||
            !streamer_tile(g->renderer->tiles, object->position.cell))
            continue;
        figure_pose now = {object->position, state.animation, state.frame};
        game_cue(g,
                 &(figure_update){.id = object->id,
                                  .setup = object->setup,
                                  .scale = object->scale,
                                  .before = now,
                                  .now = now,
                                  .is_portal = item->role == ACD_SCENE_PORTAL,
                                  .name = item->role == ACD_SCENE_DOOR ? NULL : item->name},
                 dt);
    }
}

static shape_painter painter_of(game *g) {
    return (shape_painter){&g->shapes, g->renderer, &g->camera, &g->marks};
}

void game_cue(game *g, const figure_update *cue, float dt) {
    figure_list_update(&g->figures, cue, dt);
    shape_painter painter = painter_of(g);
    if (g->shows_shapes)
        paint_object_shapes(&painter, cue->setup, &cue->now.position,
                            cue->scale > 0 ? cue->scale : 1);
}

static void cue_player(game *g, float dt) {
    const acd_body_state *body = &g->state.body;
    bool present = g->state.phase == ACD_PHASE_IN_WORLD && body->ground != ACD_GROUND_NOWHERE;
    acd_position at = g->state.pose;
    vec3 from_head = v3_sub(position_offset(&at, &g->rig.eye), v3(0, 0, HEAD_SHARE * body->height));
    figure_update cue = {.id = PLAYER_ID,
                         .setup = g->setup,
                         .before = {at, g->before.animation, g->before.frame},
                         .now = {at, g->now.animation, g->now.frame},
                         .share = game_tick_share(g),
                         .hidden = !present || v3_length(from_head) < HIDING_DISTANCE};
    if (g->live)
        live_cue_objects(g, &cue, dt);
    figure_list_update(&g->figures, &cue, dt);
    shape_painter painter = painter_of(g);
    if (g->shows_shapes)
        paint_world_shapes(&painter, g->is_flying ? &g->rig.eye : &at);
    if (g->shows_shapes && !cue.hidden)
        paint_body_shapes(&painter, cue.setup, cue.scale > 0 ? cue.scale : 1, &at, body);
}

// A flying camera takes the lamp along.
static acd_position lamp_bearer(const game *g) {
    acd_position feet = g->rig.eye;
    feet.origin.z -= HEAD_SHARE * g->state.body.height;
    return g->is_flying ? feet : g->state.pose;
}

bool game_can_see(game *g, const acd_position *feet) {
    acd_position reached, head = *feet;
    head.origin.z += 1.5f;
    return acd_sweep_camera(g->view, &g->rig.eye, position_offset(&g->rig.eye, &head), 0, &reached,
                            NULL) == ACD_OK &&
           v3_length(position_offset(&reached, &head)) < 1;
}

static scene compose(game *g, int width, int height, float dt, bool wait) {
    move_camera(g, dt);
    bool loaded = g->rig.eye.cell && streamer_update(g->renderer->tiles, g->rig.eye.cell, wait);
    const room *here = camera_room(g);
    g->depth =
        approach(g->depth, here && !here->seen_outside, g->curtain < 1 ? dt / DEPTH_CHANGE : 1);
    bool was_hidden = g->curtain == 1;
    move_curtain(g, loaded, dt);
    if (was_hidden && g->curtain < 1 && g->dev_tools && !wait)
        fprintf(stderr, "Ready to show 0x%08X\n", g->rig.eye.cell);
    g->camera =
        camera_at(g->rig.eye.cell, g->rig.eye.origin, g->rig.heading, g->rig.pitch, width, height);

    g->marks.count = 0;
    figure_list_begin(&g->figures);
    cue_player(g, dt);
    cue_scene(g, dt);
    journey_paint(g);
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
    overlay_begin(&g->overlay, width, height);
    hud_draw(g);
    g->own_time += thread_seconds() - began;
    renderer_draw(g->renderer, &shown, &g->overlay);
}

void game_draw(game *g, int width, int height, float dt) {
    draw(g, width, height, dt, false);
    g->times[g->frames++ % TIMED_FRAMES] = (frame_time){dt, (float)g->own_time};
    g->own_time = 0;
}

void game_draw_settled(game *g, int width, int height) {
    // Landblocks must be there before their objects are cued, and those before they are posed.
    compose(g, width, height, AT_REST, true);
    draw(g, width, height, AT_REST, true);
    g->own_time = 0;
}
