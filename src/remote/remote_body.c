#include "remote/remote_body.h"

#include <stdlib.h>

#define CATCH_UP_SHARE 0.2f // Of what is owed, on each tick.
#define SETTLED 0.01f       // Metres.
#define LONGEST_CATCH_UP 20.0f
#define OTHER_FLOOR 1.5f
#define CATCH_UP_LIMIT 1.0f // Seconds. After that something is in the way.
#define TURN_PER_TICK 8.0f  // Degrees.
#define FACING_ENOUGH 45.0f
#define FASTEST 50.0f

enum {
    CAN_WALK = 0x1,
    CAN_RUN = 0x2,
    CAN_CHARGE = 0x10,
    USE_FINAL_HEADING = 0x40,
    STICKS = 0x80,
    STAMP_BITS = 0x7FFF,
};

static motion_context motion_context_of(remote_body *remote) {
    return (motion_context){&remote->body.interpreter, &remote->body.mover, remote->table};
}

uint32_t whole_command(const motion_table *table, uint32_t low, uint32_t usual_class) {
    static const uint32_t known[] = {MOTION_READY,        MOTION_WALK_FORWARD,   MOTION_RUN_FORWARD,
                                     MOTION_TURN_RIGHT,   MOTION_SIDESTEP_RIGHT, MOTION_TURN_LEFT,
                                     MOTION_SIDESTEP_LEFT};
    if (low == 0)
        return 0;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if ((known[i] & 0xFFFF) == low)
            return known[i];
    for (uint32_t i = 0; i < table->links.count; i++)
        if ((table->links.entries[i].key & 0xFFFF) == low)
            return (uint32_t)table->links.entries[i].key;
    return usual_class | low;
}

static played played_of(const remote_body *remote, uint32_t low, float speed,
                        uint32_t usual_class) {
    return (played){whole_command(remote->table, low, usual_class),
                    speed != 0 && fabsf(speed) < FASTEST ? speed : 1};
}

static void play_actions(remote_body *remote, const action_list *actions) {
    motion_context context = motion_context_of(remote);
    for (uint32_t i = 0; i < actions->count; i++) {
        const motion_action *action = &actions->items[i];
        uint32_t stamp = action->stamp & STAMP_BITS;
        // Stamps wrap at 15 bits.
        if (counter_is_newer(stamp << 1, remote->action_stamp << 1)) {
            remote->action_stamp = stamp;
            motion_play_action(&context,
                               played_of(remote, action->command, action->speed, CLASS_ACTION));
        }
    }
}

void remote_body_set_motion(remote_body *remote, const movement *doing) {
    played forward = played_of(remote, doing->forward, doing->forward_speed, CLASS_MAIN);
    if (!remote->walks) {
        animator *playing = &remote->body.interpreter.animator;
        if (forward.command && forward.command != playing->main.command)
            animator_start(playing, remote->table, forward, 0);
        return;
    }
    uint32_t style = doing->current_style ? doing->current_style : doing->style;
    motion_state state = {style ? CLASS_STANCE | style : remote->body.interpreter.meant.stance,
                          {forward,
                           played_of(remote, doing->sidestep, doing->sidestep_speed, CLASS_MAIN),
                           played_of(remote, doing->turn, doing->turn_speed, CLASS_MAIN)},
                          0};
    motion_context context = motion_context_of(remote);
    remote->body.interpreter.standing_jump = doing->motion_flags & MOVEMENT_STANDING_JUMP;
    motion_replace_meant(&context, &state);
    play_actions(remote, &doing->actions);
    remote->order = *doing;
    remote->order.actions = (action_list){0};
    remote->advancing = false;
}

acd_status remote_body_create(acd_view *view, const acd_body_options *options,
                              const acd_position *at, const movement *doing, remote_body **made) {
    remote_body *remote = calloc(1, sizeof *remote);
    if (!remote)
        return ACD_ERROR_MEMORY;
    remote->walks = options->kind != ACD_KIND_THING;
    acd_status status = motion_table_get(view, options->motion_table, &remote->table, NULL);
    if (status == ACD_OK && remote->walks)
        status = acd_body_init(view, &remote->body, options, NULL);
    if (status == ACD_OK && remote->walks)
        status = acd_body_place(view, &remote->body, at, 0, NULL);
    if (status != ACD_OK) {
        free(remote);
        return status;
    }
    if (!remote->walks) {
        animator_init(&remote->body.interpreter.animator, remote->table);
        remote->body.mover.position = *at;
    }
    remote->last_rotation = at->rotation;
    remote_body_set_motion(remote, doing);
    animator_drop_links(&remote->body.interpreter.animator, remote->table);
    *made = remote;
    return ACD_OK;
}

void remote_body_set_velocity(remote_body *remote, vec3 velocity) {
    motion_context context = motion_context_of(remote);
    if (remote->walks && v3_length(velocity) < FASTEST)
        motion_launch(&context, quat_unrotate(remote->body.mover.position.rotation, velocity));
}

// From -180 to 180.
static float turn_between(float from, float to) {
    float turn = to - from;
    return turn - 360 * floorf(turn / 360 + 0.5f);
}

static float heading_now(const remote_body *remote) {
    return acd_heading_of_rotation(remote->body.mover.position.rotation);
}

static void turn_by(remote_body *remote, float degrees) {
    remote->body.mover.position.rotation = acd_rotation_of_heading(heading_now(remote) + degrees);
}

// Where there is no room at the server's position, the body stays where there was.
static void snap(remote_body *remote, acd_view *view) {
    if (remote->walks)
        acd_body_place(view, &remote->body, &remote->reported, ACD_PLACE_KEEP_MOTION, NULL);
    else
        remote->body.mover.position = remote->reported;
    remote->owed = remote->last_move = v3(0, 0, 0);
    remote->owed_turn = remote->owing_for = 0;
    remote->last_rotation = remote->body.mover.position.rotation;
}

void remote_body_set_position(remote_body *remote, acd_view *view, const acd_position *at) {
    remote->reported = *at;
    remote->owed = position_offset(&remote->body.mover.position, at);
    remote->owed_turn = turn_between(heading_now(remote), acd_heading_of_rotation(at->rotation));
    bool other_floor = mover_stands(&remote->body.mover) &&
                       fabsf(remote->owed.z) > OTHER_FLOOR + sqrtf(v3_flat_length_sq(remote->owed));
    if (!remote->walks || other_floor || v3_length(remote->owed) > LONGEST_CATCH_UP)
        snap(remote, view);
}

static void catch_up(remote_body *remote, acd_view *view) {
    mover *m = &remote->body.mover;
    // A share of the turn and of the way on each tick, so that it eases in.
    if (fabsf(remote->owed_turn) > SETTLED) {
        float turn = fabsf(remote->owed_turn) < 1 ? remote->owed_turn
                                                  : remote->owed_turn * 2 * CATCH_UP_SHARE;
        turn_by(remote, turn);
        remote->owed_turn -= turn;
    }
    if (mover_stands(m) && (m->state & ACD_STATE_GRAVITY))
        remote->owed.z = 0; // The ground decides.
    if (v3_length(remote->owed) < SETTLED) {
        remote->owed = v3(0, 0, 0);
        remote->owing_for = 0;
        return;
    }
    acd_position before = m->position;
    vec3 part = v3_scale(remote->owed, CATCH_UP_SHARE);
    move_report report;
    motion_context context = motion_context_of(remote);
    if (mover_move(view, m, (frame){v3_add(before.origin, part), before.rotation}, &report))
        body_after_commit(&context, &report, NULL);
    vec3 paid = position_offset(&before, &m->position);
    remote->owed = v3_sub(remote->owed, paid);
    // Held up for long, it is stuck on something that does not stop it on the server.
    bool is_held = v3_dot(paid, part) < v3_length_sq(part) / 2;
    remote->owing_for = is_held ? remote->owing_for + ACD_TICK : 0;
    if (remote->owing_for > CATCH_UP_LIMIT)
        snap(remote, view);
}

// Returns how far there is still to turn.
static float turn_towards(remote_body *remote, float heading) {
    float turn = isfinite(heading) ? turn_between(heading_now(remote), heading) : 0;
    float done = clamp_float(turn, -TURN_PER_TICK, TURN_PER_TICK);
    turn_by(remote, done);
    remote->owed_turn = 0;
    return fabsf(turn - done);
}

static void set_advancing(remote_body *remote, bool advancing, float distance) {
    if (advancing == remote->advancing)
        return;
    const movement *order = &remote->order;
    uint32_t may = order->param_flags;
    bool run = (may & CAN_CHARGE) ||
               ((may & CAN_RUN) && (!(may & CAN_WALK) || distance > order->walk_run_threshold));
    motion_state state = {.stance = remote->body.interpreter.meant.stance};
    if (advancing)
        state.axes[AXIS_FORWARD] =
            run ? played_of(remote, MOTION_RUN_FORWARD & 0xFFFF, order->speed * order->run_rate, 0)
                : played_of(remote, MOTION_WALK_FORWARD & 0xFFFF, order->speed, 0);
    motion_context context = motion_context_of(remote);
    motion_replace_meant(&context, &state);
    remote->advancing = advancing;
}

static void move_to(remote_body *remote, const remote_body_target *target) {
    movement *order = &remote->order;
    acd_position goal =
        target ? target->position : (acd_position){order->cell, order->origin, QUAT_IDENTITY};
    vec3 away = position_offset(&remote->body.mover.position, &goal);
    // It stops a step early rather than overshoot.
    float last_step = sqrtf(v3_flat_length_sq(remote->last_move));
    float left = sqrtf(v3_flat_length_sq(away)) - max_float(last_step, order->distance_to_object) -
                 (target ? target->radius + remote->body.mover.shape.spheres[FOOT].radius : 0);
    if (left > SETTLED) {
        float still_to_turn = turn_towards(remote, acd_heading_of_direction(away));
        set_advancing(remote, still_to_turn < FACING_ENOUGH, left);
        return;
    }
    set_advancing(remote, false, 0);
    if (!target || !(order->param_flags & STICKS))
        order->type =
            order->param_flags & USE_FINAL_HEADING ? MOVEMENT_TURN_TO_HEADING : MOVEMENT_STATE;
}

static void steer(remote_body *remote, const remote_body_target *target) {
    movement *order = &remote->order;
    float heading = order->heading;
    if (order->type == MOVEMENT_TO_OBJECT || order->type == MOVEMENT_TO_POSITION) {
        move_to(remote, target);
        return;
    }
    const acd_position *at = &remote->body.mover.position;
    if (order->type == MOVEMENT_TURN_TO_OBJECT && target)
        heading += acd_heading_of_direction(position_offset(at, &target->position));
    else if (order->type == MOVEMENT_TURN_TO_OBJECT)
        heading = order->target_heading;
    float still_to_turn = turn_towards(remote, heading);
    if (still_to_turn == 0)
        order->type = MOVEMENT_STATE;
}

void remote_body_tick(remote_body *remote, acd_view *view, const remote_body_target *target) {
    if (!remote->walks) {
        animator_play_in_place(&remote->body.interpreter.animator, remote->table, ACD_TICK);
        return;
    }
    acd_position before = remote->body.mover.position;
    if (!view_cover(view, &before))
        return;
    if (remote->order.type != MOVEMENT_STATE)
        steer(remote, target);
    catch_up(remote, view);
    remote->body.mover.flags |= MOVER_ACTIVE; // At rest it still has to breathe.
    acd_body_step(view, &remote->body, &(acd_input){0}, ACD_TICK, NULL);
    remote->last_move = position_offset(&before, &remote->body.mover.position);
    remote->last_rotation = before.rotation;
}

acd_position remote_body_pose(const remote_body *remote, float share) {
    acd_position pose = remote->body.mover.position;
    pose.origin = v3_sub(pose.origin, v3_scale(remote->last_move, 1 - share));
    pose.rotation = quat_blend(remote->last_rotation, pose.rotation, share);
    return pose;
}

bool movement_is_still(const movement *doing) {
    return doing->type == MOVEMENT_STATE && !doing->sidestep && !doing->turn &&
           doing->forward != (MOTION_WALK_FORWARD & 0xFFFF) &&
           doing->forward != (MOTION_RUN_FORWARD & 0xFFFF);
}

bool remote_body_is_still(const remote_body *remote) {
    return movement_is_still(&remote->order) && v3_length_sq(remote->owed) == 0 &&
           v3_length_sq(remote->last_move) == 0 && v3_length_sq(remote->body.mover.velocity) == 0;
}
