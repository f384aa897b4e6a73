// The server's hold on the player, as the retail client has it: its motions and orders take the
// place of the keys, and a leash slows a player who runs ahead of what it has confirmed.
#include "client/client.h"

// Metres of leash, from where it begins to tell to where it ends.
static const float LEASH_OUTDOORS[] = {10, 50}, LEASH_INDOORS[] = {5, 20};
#define NO_JUMP_BEYOND 0.9f // Of its length.

static bool find_context(acd_live *live, motion_context *who) {
    acd_player *player = live->player;
    return player->body.mover.in_cell &&
           body_motion_context(player->view, &player->body, who, NULL) == ACD_OK;
}

static motion_state rest_in(uint32_t stance) {
    return (motion_state){stance ? stance : STANCE_NON_COMBAT, {{MOTION_READY, 1}, {0, 1}, {0, 1}}};
}

// The body then takes any key that is down for a new press.
static void forget_keys(acd_live *live) {
    acd_body *body = &live->player->body;
    memset(body->held.axes, 0, sizeof body->held.axes);
    body->interpreter.raw.state = rest_in(live->reporter.stance);
}

static void give_back(acd_live *live, const motion_context *who) {
    server_orders_end(&live->hold.orders, who);
    forget_keys(live);
    who->interpreter->standing_jump = false;
    motion_replace_meant(who, &who->interpreter->raw.state);
    who->interpreter->autonomous = true;
    live->hold.holds = false;
    record_snapshot(live->player);
}

void server_hold_take_motion(acd_live *live, const movement *doing) {
    server_hold *hold = &live->hold;
    object_table *t = &live->objects;
    uint32_t style = doing->current_style ? doing->current_style : doing->style;
    if (style)
        live->reporter.stance = CLASS_STANCE | style;
    motion_context who;
    if (player_in_portal_space(live->player) || !find_context(live, &who))
        return;
    order_target target;
    hold->holds = true;
    hold->ordered_at = live->player->ticks;
    hold->orders.own_size = object_cylinder(t, objects_find(t, t->self));
    forget_keys(live);
    server_orders_take(&hold->orders, &who, doing, objects_target_of(t, doing, &target));
    record_snapshot(live->player);
}

void server_hold_take_echo(acd_live *live, const acd_position *echoed) {
    float distance = v3_length(position_offset(echoed, &live->player->body.mover.position));
    live->hold.leash = isfinite(distance) ? distance : 0;
}

// The body has been placed afresh, which leaves it in the usual stance.
void server_hold_arrive(acd_live *live) {
    uint32_t stance = live->reporter.stance;
    live->hold = (server_hold){.orders.action_stamp = live->hold.orders.action_stamp};
    motion_context who;
    if (stance && stance != STANCE_NON_COMBAT && find_context(live, &who))
        give_back(live, &who);
}

static bool is_pressed(int8_t now, int8_t before) {
    return now != 0 && now != before;
}

static bool takes_over(const acd_input *now, const acd_input *before) {
    return is_pressed(now->forward, before->forward) || is_pressed(now->right, before->right) ||
           is_pressed(now->turn, before->turn) || now->face || now->charge > 0 || now->jump > 0;
}

// One who is left sitting, or in a gesture, stays so until a key is down.
static bool is_over(const server_hold *hold, const motion_context *who, const acd_input *input) {
    const interpreter_state *interpreter = who->interpreter;
    if (server_orders_are_running(&hold->orders) || interpreter->animator.pending.count > 0)
        return false;
    return input->forward || input->right || input->turn ||
           interpreter->meant.axes[AXIS_FORWARD].command == MOTION_READY;
}

static void stick(acd_live *live, const motion_context *who) {
    server_orders *orders = &live->hold.orders;
    order_target target;
    frame move;
    bool sticks = server_orders_stick(
        orders, who, objects_target_of(&live->objects, &orders->given, &target), &move);
    if (!sticks || !mover_stands(who->mover))
        return;
    body_displace(live->player->view, who, move);
    record_snapshot(live->player);
}

// The retail client shortens the animation's move. A shorter tick does the same and can be
// recorded, but also slows a turn that is made on the run.
static void pull_leash(const acd_live *live, acd_input *input, float *dt) {
    const acd_body *body = &live->player->body;
    const float *limits = id_is_room(body->mover.position.cell) ? LEASH_INDOORS : LEASH_OUTDOORS;
    float length = live->hold.leash;
    if (input->jump > 0 && length > NO_JUMP_BEYOND * limits[1]) {
        input->jump = 0;
        input->charge = -1;
    }
    bool is_walking = input->forward || input->right || live->hold.orders.forward;
    if (length > limits[0] && is_walking && mover_stands(&body->mover) && !(input->jump > 0))
        *dt *= max_float((limits[1] - length) / (limits[1] - limits[0]), 0);
}

void server_hold_steer(acd_live *live, acd_input *input, float *dt) {
    server_hold *hold = &live->hold;
    bool is_dead = live->character.is_dead;
    if (is_dead)
        *input = (acd_input){.run = input->run};
    bool is_taken_over = takes_over(input, &hold->last_input);
    hold->last_input = *input;
    motion_context who;
    if (hold->holds && !is_dead && find_context(live, &who)) {
        if (is_taken_over || is_over(hold, &who, input))
            give_back(live, &who);
        else
            stick(live, &who);
    }
    // A route is proved at full speed, so the leash is only for a player who goes by keys.
    if (!input->face && !live->reporter.goes_by_headings)
        pull_leash(live, input, dt);
    // The server hears of the keys, whether or not they count.
    const uint32_t movement_keys = (1u << 2 * AXES) - 1;
    if (live_is_reporting(live))
        position_reporter_take_input(&live->reporter, &live->player->body, input,
                                     live->player->controls.down & movement_keys);
    if (hold->holds)
        input->forward = input->right = input->turn = 0;
}

void server_hold_tick(acd_live *live, const acd_step_events *events) {
    server_hold *hold = &live->hold;
    acd_player *player = live->player;
    if (mover_stands(&player->body.mover) && !(events->flags & ACD_STEP_LANDED))
        hold->leash += v3_length(position_offset(&player->previous, &player->body.mover.position));
    motion_context who;
    if (hold->orders.step == ORDER_NONE || !find_context(live, &who))
        return;
    order_target target;
    bool has_changed = server_orders_tick(
        &hold->orders, &who, objects_target_of(&live->objects, &hold->orders.given, &target),
        events->flags & ACD_STEP_LANDED);
    if (has_changed)
        record_snapshot(player);
    // A use waits for the server to see the player in reach.
    if (hold->orders.step == ORDER_NONE && live->use.stage != USE_NONE)
        live->reporter.position_due = true;
}
