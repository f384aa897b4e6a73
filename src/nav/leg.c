#include "nav/leg.h"

#define LEAST_PROGRESS 0.01f

enum {
    PATIENCE_TICKS = 15,
    STILL_TICKS = 3, // An animation that eases out may pause for a frame.
    LONGEST_REST_TICKS = 20 * 30,
};

static bool is_still(const acd_body *body) {
    return mover_stands(&body->mover) && v3_length_sq(body->achieved) == 0 &&
           v3_length_sq(body->mover.velocity) == 0 && !body->held.axes[AXIS_FORWARD] &&
           !body->held.axes[AXIS_SIDESTEP] && !body->held.axes[AXIS_TURN];
}

static leg_state come_to_rest(leg_progress *progress, const acd_body *body) {
    progress->idle_ticks = is_still(body) ? progress->idle_ticks + 1 : 0;
    if (progress->idle_ticks > (progress->ticks == 0 ? 0 : STILL_TICKS))
        return LEG_DONE;
    return progress->ticks < LONGEST_REST_TICKS ? LEG_GOING : LEG_STUCK;
}

// Tick for tick what a script's `to` does, so that a route can be written as one.
static leg_state aim(const acd_leg *leg, leg_progress *progress, const acd_body *body,
                     acd_input *input) {
    if (has_arrived(&body->mover.position, &leg->to))
        return leg->kind == ACD_LEG_PORTAL ? LEG_STUCK : LEG_DONE;
    vec3 way = position_offset(&body->mover.position, &leg->to);
    float on_map = sqrtf(v3_flat_length_sq(way));
    if (progress->ticks == 0 || on_map <= progress->nearest - LEAST_PROGRESS) {
        progress->nearest = on_map;
        progress->idle_ticks = 0;
    } else if (++progress->idle_ticks >= PATIENCE_TICKS) {
        return LEG_STUCK;
    }
    float stride = sqrtf(v3_flat_length_sq(body->achieved)) * ACD_TICK;
    progress->slowed |= stride > 2 * ARRIVED_ON_MAP && on_map < stride;
    *input = (acd_input){1, .run = !leg->walk && !progress->slowed, .face = true,
                         .heading = acd_heading_of_direction(way)};
    return LEG_GOING;
}

leg_state leg_steer(const acd_leg *leg, leg_progress *progress, const acd_body *body,
                    acd_input *input) {
    *input = (acd_input){.run = true};
    leg_state state = LEG_GOING;
    if (leg->kind == ACD_LEG_RUN || leg->kind == ACD_LEG_PORTAL)
        state = aim(leg, progress, body, input);
    else if (leg->kind == ACD_LEG_DOOR)
        state = progress->ticks == 0 ? LEG_GOING : LEG_DONE;
    else if (leg->kind == ACD_LEG_JUMP && progress->ticks == 0)
        *input = jump_input(leg->heading, leg->extent, leg->walk);
    else
        state = come_to_rest(progress, body);
    progress->ticks += state == LEG_GOING;
    return state;
}

void leg_press(acd_player *player, const acd_input *input) {
    acd_player_stop(player);
    acd_player_key(player, ACD_KEY_FORWARD, input->forward > 0);
    acd_player_key(player, ACD_KEY_WALK, !input->run);
    if (input->face)
        acd_player_face(player, input->heading);
    if (input->jump > 0)
        acd_player_jump(player, input->jump);
}
