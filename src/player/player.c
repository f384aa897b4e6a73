// A player's life and its clock.
#include "player/player.h"

#include <stdlib.h>

#define LONGEST_FRAME 2.0
// So that a double 1/30, which is just short of the float, still makes one tick.
#define CLOCK_SLACK 1e-6

acd_status acd_player_create(acd_world *world, const acd_player_options *options,
                             acd_player **player, acd_error *error) {
    acd_player_options asked = options ? *options : (acd_player_options){0};
    acd_player *made = calloc(1, sizeof *made);
    *player = NULL;
    if (!made)
        return error_no_memory(error);
    made->scene = asked.scene;
    made->recorder.keep = asked.record_ticks;
    made->portal_seconds = clamp_float(asked.portal_seconds, 0, 60);
    controls_forget_actions(&made->controls);
    acd_status status = scene_check_playable(asked.scene, error);
    if (status == ACD_OK)
        status = traveller_copy(&made->traveller, asked.traveller, error);
    if (status == ACD_OK)
        status = acd_view_create(world, &made->view, error);
    if (status == ACD_OK)
        status = acd_layer_create(world, &made->layer, error);
    if (status == ACD_OK)
        status = acd_body_init(made->view, &made->body, &asked.body, error);
    if (status == ACD_OK)
        status = scene_close_houses(made, error);
    if (status != ACD_OK) {
        acd_player_free(made);
        return status;
    }
    acd_view_set_layer(made->view, made->layer);
    made->previous = made->body.mover.position;
    *player = made;
    return ACD_OK;
}

void acd_player_free(acd_player *player) {
    if (!player)
        return;
    recorder_clear(&player->recorder);
    recorder_clear(&player->clip);
    traveller_clear(&player->traveller);
    free(player->play.inside.items);
    free(player->play.watched.items);
    acd_layer_free(player->layer);
    acd_view_free(player->view);
    free(player);
}

acd_view *acd_player_view(acd_player *player) {
    return player->view;
}

acd_traveller *acd_player_traveller(acd_player *player) {
    return &player->traveller;
}

acd_status acd_player_set_traveller(acd_player *player, const acd_traveller *traveller,
                                    acd_error *error) {
    acd_traveller copy;
    acd_status status = traveller_copy(&copy, traveller, error);
    traveller_clear(status == ACD_OK ? &player->traveller : &copy);
    if (status == ACD_OK)
        player->traveller = copy;
    return status;
}

void acd_player_set_pilot(acd_player *player, acd_pilot_fn *pilot, void *user) {
    player->pilot = pilot;
    player->pilot_user = user;
}

// ---- Time

static acd_status tick_in_world(acd_player *player, acd_error *error) {
    acd_input input = controls_take_input(&player->controls);
    acd_step_events step;
    float dt = ACD_TICK;
    if (player->server.steer)
        player->server.steer(player->server.user, &input, &dt);
    if (input.face)
        player->previous.rotation = acd_rotation_of_heading(input.heading);
    if (acd_body_step(player->view, &player->body, &input, dt, &step) != ACD_OK)
        return error_no_memory(error);
    const mover *m = &player->body.mover;
    player->ticks++;
    if (!(m->flags & MOVER_ON_WALKABLE))
        player->airborne_ticks++;
    record_tick(player, &input, dt);
    player_emit_step(player, &input, &step);
    bool is_touch_known = step_knows_touch(&step, &player->previous, &m->position);
    if (is_touch_known)
        player->last_step = step;
    if (player->server.ticked)
        player->server.ticked(player->server.user, &input, &step);
    acd_status status = ACD_OK;
    if (step.flags & (ACD_STEP_CHANGED_LANDBLOCK | ACD_STEP_WENT_OUTDOORS)) {
        world_load_ahead(player->view->world, &m->position, 1);
        status = scene_bring_near(player, &m->position, error);
    }
    return status == ACD_OK ? scene_tick(player, &step, is_touch_known, error) : status;
}

static acd_status tick(acd_player *player, acd_error *error) {
    if (player->pilot)
        player->pilot(player->pilot_user, player);
    player->previous = player->body.mover.position;
    if (player->phase == ACD_PHASE_IN_WORLD)
        return tick_in_world(player, error);
    acd_status status = player->phase == ACD_PHASE_NOWHERE ? ACD_OK : portal_tick(player, error);
    if (player->server.ticked)
        player->server.ticked(player->server.user, NULL, &(acd_step_events){0});
    return status;
}

acd_status acd_player_update(acd_player *player, double seconds, acd_error *error) {
    if (!(seconds >= 0))
        return error_set(error, ACD_ERROR_ARGUMENT, "the time that passes must be 0 or more");
    player->unspent += seconds < LONGEST_FRAME ? seconds : LONGEST_FRAME;
    acd_status status = ACD_OK;
    while (player->unspent + CLOCK_SLACK >= (double)ACD_TICK && status == ACD_OK) {
        player->unspent = fmax(player->unspent - (double)ACD_TICK, 0);
        status = tick(player, error);
    }
    return status;
}

static acd_position smoothed_pose(const acd_player *player) {
    acd_position pose = player->body.mover.position;
    float share = min_float((float)player->unspent / ACD_TICK, 1);
    pose.origin =
        v3_add(pose.origin, v3_scale(position_offset(&pose, &player->previous), 1 - share));
    // A turn by mouse shows at once, and is never blended back to.
    const acd_input *next = &player->controls.once;
    pose.rotation = next->face ? acd_rotation_of_heading(next->heading)
                               : quat_blend(player->previous.rotation, pose.rotation, share);
    return pose;
}

void acd_player_get_state(const acd_player *player, acd_player_state *state) {
    *state = (acd_player_state){.pose = smoothed_pose(player),
                                .phase = player->phase,
                                .charge = controls_charge(&player->controls),
                                .autorun = player->controls.autorun,
                                .ticks = player->ticks,
                                .airborne_ticks = player->airborne_ticks,
                                .arrivals = player->trip.arrivals,
                                .failed_teleports = player->trip.failures,
                                .last_failure = player->trip.failure.message,
                                .harm = player->mechanisms.harm};
    acd_body_get_state(&player->body, &state->body);
}
