#include "route/leg.h"

#include "player/player.h"

#include <assert.h>

enum {
    PATIENCE_TICKS = 15,
    STILL_TICKS = 3, // An animation that eases out may pause for a frame.
    LONGEST_REST_TICKS = 20 * 30,
};

static bool is_still(const acd_body *body) {
    return mover_stands(&body->mover) && v3_length_sq(body->achieved) == 0 &&
           v3_length_sq(body->mover.velocity) == 0 && !body->held.axes[AXIS_FORWARD] &&
           !body->held.axes[AXIS_SIDESTEP] && !body->held.axes[AXIS_TURN] &&
           !body->interpreter.standing_jump;
}

static leg_state come_to_rest(leg_progress *progress, const acd_body *body, acd_input *input) {
    // A jump that is being charged would hold back the keys of the next leg.
    input->charge = body->interpreter.standing_jump ? -1 : 0;
    progress->idle_ticks = is_still(body) ? progress->idle_ticks + 1 : 0;
    // A body that was still from the start takes no tick.
    if (progress->idle_ticks > (progress->ticks == 0 ? 0 : STILL_TICKS))
        return LEG_DONE;
    return progress->ticks < LONGEST_REST_TICKS ? LEG_GOING : LEG_STUCK;
}

static leg_state run(acd_view *view, const acd_leg *leg, leg_progress *progress,
                     const acd_body *body, acd_input *input) {
    aim_goal goal = {leg->to, leg->walk, leg->stop, PATIENCE_TICKS};
    leg_state state = aim_steer(view, &goal, progress, body, input);
    bool missed_portal = leg->kind == ACD_LEG_PORTAL && state == LEG_DONE;
    return missed_portal ? LEG_STUCK : state;
}

leg_state leg_steer(acd_view *view, const acd_leg *leg, leg_progress *progress,
                    const acd_body *body, acd_input *input) {
    *input = (acd_input){.run = true};
    leg_state state = LEG_GOING;
    switch (leg->kind) {
    case ACD_LEG_RUN:
    case ACD_LEG_PORTAL:
        state = run(view, leg, progress, body, input);
        break;
    case ACD_LEG_DOOR:
    case ACD_LEG_USE:
        state = progress->ticks == 0 ? LEG_GOING : LEG_DONE;
        break;
    case ACD_LEG_WAIT:
    case ACD_LEG_RECALL:
        state = progress->ticks < leg->ticks ? LEG_GOING : LEG_DONE;
        break;
    case ACD_LEG_JUMP:
        if (progress->ticks == 0)
            *input = jump_input(leg->heading, leg->extent, leg->walk);
        else
            state = come_to_rest(progress, body, input);
        break;
    case ACD_LEG_REST:
        state = come_to_rest(progress, body, input);
        break;
    }
    if (state == LEG_GOING)
        progress->ticks++;
    return state;
}

leg_state leg_rest(acd_player *player, leg_progress *progress) {
    acd_input unused;
    acd_player_stop(player);
    return leg_steer(player->view, &(acd_leg){.kind = ACD_LEG_REST}, progress, &player->body,
                     &unused);
}

void leg_press(acd_player *player, const acd_input *input) {
    assert(input->forward >= 0 && input->right == 0 && input->turn == 0);
    acd_player_stop(player);
    acd_player_key(player, ACD_KEY_FORWARD, input->forward > 0);
    acd_player_key(player, ACD_KEY_WALK, !input->run);
    if (input->face)
        acd_player_face(player, input->heading);
    if (input->jump > 0)
        acd_player_jump(player, input->jump);
}
