// A player's life, its clock and its events.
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
    acd_status status = acd_view_create(world, &made->view, error);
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
    acd_trace_free(player->recorder.older);
    acd_trace_free(player->recorder.newer);
    free(player->busy.items);
    acd_layer_free(player->layer);
    acd_view_free(player->view);
    free(player);
}

acd_view *acd_player_view(acd_player *player) {
    return player->view;
}

void acd_player_set_pilot(acd_player *player, acd_pilot_fn *pilot, void *user) {
    player->pilot = pilot;
    player->pilot_user = user;
}

// ---- Changes from outside

acd_status player_put_body(acd_player *player, const acd_position *position, uint32_t flags,
                           acd_error *error) {
    acd_position asked; // A copy, since it may be the body's own.
    acd_status status = position_checked(position, &asked, error);
    if (status == ACD_OK)
        status = scene_bring_near(player, &asked, error);
    if (status == ACD_OK)
        status = acd_body_place(player->view, &player->body, &asked, flags, error);
    if (status != ACD_OK)
        return status;
    record_placement(player, &asked, flags);
    player->previous = player->body.mover.position;
    player->last_step = (acd_step_events){0};
    world_load_ahead(player->view->world, &player->previous, 1);
    return scene_bring_near(player, &player->previous, error);
}

acd_status acd_player_place(acd_player *player, const acd_position *position, uint32_t flags,
                            acd_error *error) {
    acd_status status = player_put_body(player, position, flags, error);
    if (status != ACD_OK || (flags & ACD_PLACE_KEEP_MOTION && player->phase != ACD_PHASE_NOWHERE))
        return status;
    controls_forget_actions(&player->controls);
    player->phase = player->body.mover.in_cell ? ACD_PHASE_IN_WORLD : ACD_PHASE_NOWHERE;
    return scene_after_arrival(player, error);
}

acd_status player_change_body(acd_player *player, acd_body_options options, acd_error *error) {
    const acd_body *old = &player->body;
    acd_body changed;
    options.rules = options.rules ? options.rules : &old->mover.rules;
    acd_status status = acd_body_init(player->view, &changed, &options, error);
    if (status != ACD_OK)
        return status;
    if (!options.skills)
        changed.interpreter.able = old->interpreter.able;
    if (old->mover.in_cell)
        status = acd_body_place(player->view, &changed, &old->mover.position, 0, error);
    if (status != ACD_OK)
        return status;
    player->body = changed;
    record_snapshot(player);
    return ACD_OK;
}

acd_status acd_player_set_skills(acd_player *player, const acd_skills *skills, acd_error *error) {
    acd_status status = acd_body_set_skills(player->view, &player->body, skills, error);
    if (status == ACD_OK)
        record_event(player, (trace_event){EVENT_SKILLS, .able = player->body.interpreter.able});
    return status;
}

acd_status acd_player_put_object(acd_player *player, const acd_object *object, acd_error *error) {
    acd_status status = acd_layer_put(player->layer, object, error);
    trace_event event = {.kind = EVENT_PUT};
    if (status == ACD_OK && acd_layer_get(player->layer, object->id, &event.object))
        record_event(player, event);
    return status;
}

void acd_player_remove_object(acd_player *player, uint32_t id) {
    if (idmap_get(&player->layer->objects, id))
        record_event(player, (trace_event){EVENT_REMOVE, .object = {.id = id}});
    acd_layer_remove(player->layer, id);
}

acd_status acd_player_set_house(acd_player *player, uint32_t house, acd_house_access access,
                                acd_error *error) {
    acd_status status = acd_layer_set_house(player->layer, house, access, error);
    if (status == ACD_OK)
        record_event(player, (trace_event){EVENT_HOUSE, .flags = access, .object = {.id = house}});
    return status;
}

// ---- Events

void player_emit(acd_player *player, acd_event event) {
    event.position = player->body.mover.position;
    event.message = event.message ? event.message : "";
    player->events[(player->first_event + player->event_count) % MOST_EVENTS] = event;
    if (player->event_count < MOST_EVENTS) {
        player->event_count++;
    } else {
        player->first_event = (player->first_event + 1) % MOST_EVENTS;
        player->events_lost = true;
    }
    if (player->server.event)
        player->server.event(player->server.user, &event);
}

bool acd_player_poll(acd_player *player, acd_event *event) {
    if (player->event_count == 0)
        return false;
    if (player->events_lost) // Not before, since a program that never polls misses nothing.
        assets_report_limit(&player->view->world->assets, LIMIT_EVENTS,
                            "over %d of a player's events waited to be polled, and the oldest "
                            "were dropped",
                            MOST_EVENTS);
    *event = player->events[player->first_event];
    player->first_event = (player->first_event + 1) % MOST_EVENTS;
    player->event_count--;
    return true;
}

static bool has_touched(const acd_step_events *step, uint32_t id) {
    for (uint32_t i = 0; i < step->touched_count; i++)
        if (step->touched[i] == id)
            return true;
    return false;
}

static void emit_step_events(acd_player *player, const acd_input *input,
                             const acd_step_events *step) {
    if (step->flags & ACD_STEP_JUMPED)
        player_emit(player, (acd_event){ACD_EVENT_JUMPED, .extent = input->jump,
                                        .velocity = step->launch_velocity});
    if (step->flags & ACD_STEP_JUMP_REFUSED)
        player_emit(player, (acd_event){.kind = ACD_EVENT_JUMP_REFUSED});
    if (step->flags & ACD_STEP_LEFT_GROUND)
        player_emit(player, (acd_event){.kind = ACD_EVENT_LEFT_GROUND});
    if (step->flags & ACD_STEP_CHANGED_CELL)
        player_emit(player, (acd_event){ACD_EVENT_CHANGED_CELL, .id = step->from_cell,
                                        .flags = step->flags});
    if (step->flags & ACD_STEP_LANDED)
        player_emit(player, (acd_event){ACD_EVENT_LANDED, .speed = step->impact_speed});
    for (uint32_t i = 0; i < step->touched_count; i++)
        if (!has_touched(&player->last_step, step->touched[i]))
            player_emit(player, (acd_event){ACD_EVENT_TOUCHED, .id = step->touched[i]});
    if (step->touched_count == ACD_TOUCHED_CAPACITY)
        assets_report_limit(&player->view->world->assets, LIMIT_TOUCHED,
                            "the player touches %d objects or more at once in cell 0x%08X; further "
                            "ones still block it, but give no event and do not teleport",
                            ACD_TOUCHED_CAPACITY, player->body.mover.position.cell);
}

// ---- Time

static acd_status tick_in_world(acd_player *player, acd_error *error) {
    acd_input input = controls_take_input(&player->controls);
    acd_step_events step;
    if (input.face)
        player->previous.rotation = acd_rotation_of_heading(input.heading);
    if (acd_body_step(player->view, &player->body, &input, ACD_TICK, &step) != ACD_OK)
        return error_no_memory(error);
    const mover *m = &player->body.mover;
    player->ticks++;
    player->airborne_ticks += !(m->flags & MOVER_ON_WALKABLE);
    record_tick(player, &input);
    emit_step_events(player, &input, &step);
    // A body at rest, or one that slides along an object, tests nothing but has not left it.
    if (step.touched_count > 0 ||
        !(step.flags & ACD_STEP_OBSTRUCTED || same_place(&player->previous, &m->position)))
        player->last_step = step;
    if (player->server.ticked)
        player->server.ticked(player->server.user, &input, &step);
    acd_status status = ACD_OK;
    if (step.flags & (ACD_STEP_CHANGED_LANDBLOCK | ACD_STEP_WENT_OUTDOORS)) {
        world_load_ahead(player->view->world, &m->position, 1);
        status = scene_bring_near(player, &m->position, error);
    }
    return status == ACD_OK ? scene_tick(player, &step, error) : status;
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
                                .last_failure = player->trip.failure.message};
    acd_body_get_state(&player->body, &state->body);
}
