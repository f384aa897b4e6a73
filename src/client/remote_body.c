#include "client/remote_body.h"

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

static motion_context motion_context_of(remote_body *p) {
    return (motion_context){&p->body.interpreter, &p->body.mover, p->table};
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

static played played_of(const remote_body *p, uint32_t low, float speed, uint32_t usual_class) {
    return (played){whole_command(p->table, low, usual_class),
                    speed != 0 && fabsf(speed) < FASTEST ? speed : 1};
}

static void play_actions(remote_body *p, const action_list *actions) {
    motion_context who = motion_context_of(p);
    for (uint32_t i = 0; i < actions->count; i++) {
        const motion_action *action = &actions->items[i];
        uint32_t stamp = action->stamp & STAMP_BITS;
        if (counter_is_newer(stamp << 1, p->action_stamp << 1)) {
            p->action_stamp = stamp;
            motion_play_action(&who, played_of(p, action->command, action->speed, CLASS_ACTION));
        }
    }
}

void remote_body_set_motion(remote_body *p, const movement *doing) {
    played forward = played_of(p, doing->forward, doing->forward_speed, CLASS_MAIN);
    if (!p->walks) {
        animator *playing = &p->body.interpreter.animator;
        if (forward.command && forward.command != playing->main.command)
            animator_start(playing, p->table, forward, 0);
        return;
    }
    uint32_t style = doing->current_style ? doing->current_style : doing->style;
    motion_state state = {style ? CLASS_STANCE | style : p->body.interpreter.meant.stance,
                          {forward,
                           played_of(p, doing->sidestep, doing->sidestep_speed, CLASS_MAIN),
                           played_of(p, doing->turn, doing->turn_speed, CLASS_MAIN)},
                          0};
    motion_context who = motion_context_of(p);
    p->body.interpreter.standing_jump = doing->motion_flags & MOVEMENT_STANDING_JUMP;
    motion_replace_meant(&who, &state);
    play_actions(p, &doing->actions);
    p->order = *doing;
    p->order.actions = (action_list){0};
    p->advancing = false;
}

acd_status remote_body_create(acd_view *view, const acd_body_options *options,
                              const acd_position *at, const movement *doing, remote_body **made) {
    remote_body *p = calloc(1, sizeof *p);
    if (!p)
        return ACD_ERROR_MEMORY;
    p->walks = options->kind != ACD_KIND_THING;
    acd_status status = motion_table_get(view, options->motion_table, &p->table, NULL);
    if (status == ACD_OK && p->walks)
        status = acd_body_init(view, &p->body, options, NULL);
    if (status == ACD_OK && p->walks)
        status = acd_body_place(view, &p->body, at, 0, NULL);
    if (status != ACD_OK) {
        free(p);
        return status;
    }
    if (!p->walks) {
        animator_init(&p->body.interpreter.animator, p->table);
        p->body.mover.position = *at;
    }
    p->last_rotation = at->rotation;
    remote_body_set_motion(p, doing);
    animator_drop_links(&p->body.interpreter.animator, p->table);
    *made = p;
    return ACD_OK;
}

void remote_body_set_velocity(remote_body *p, vec3 velocity) {
    motion_context who = motion_context_of(p);
    if (p->walks && v3_length(velocity) < FASTEST)
        motion_launch(&who, quat_unrotate(p->body.mover.position.rotation, velocity));
}

// From -180 to 180.
static float turn_between(float from, float to) {
    float turn = to - from;
    return turn - 360 * floorf(turn / 360 + 0.5f);
}

static float heading_now(const remote_body *p) {
    return acd_heading_of_rotation(p->body.mover.position.rotation);
}

static void turn_by(remote_body *p, float degrees) {
    p->body.mover.position.rotation = acd_rotation_of_heading(heading_now(p) + degrees);
}

// Where there is no room at the server's position, the body stays where there was.
static void snap(remote_body *p, acd_view *view) {
    if (p->walks)
        acd_body_place(view, &p->body, &p->reported, ACD_PLACE_KEEP_MOTION, NULL);
    else
        p->body.mover.position = p->reported;
    p->owed = p->last_move = v3(0, 0, 0);
    p->owed_turn = p->owing_for = 0;
    p->last_rotation = p->body.mover.position.rotation;
}

void remote_body_set_position(remote_body *p, acd_view *view, const acd_position *at,
                              bool at_once) {
    p->reported = *at;
    p->owed = position_offset(&p->body.mover.position, at);
    p->owed_turn = turn_between(heading_now(p), acd_heading_of_rotation(at->rotation));
    bool other_floor = mover_stands(&p->body.mover) &&
                       fabsf(p->owed.z) > OTHER_FLOOR + sqrtf(v3_flat_length_sq(p->owed));
    if (at_once || !p->walks || other_floor || v3_length(p->owed) > LONGEST_CATCH_UP)
        snap(p, view);
}

static void catch_up(remote_body *p, acd_view *view) {
    mover *m = &p->body.mover;
    if (fabsf(p->owed_turn) > SETTLED) {
        float turn = fabsf(p->owed_turn) < 1 ? p->owed_turn : p->owed_turn * 2 * CATCH_UP_SHARE;
        turn_by(p, turn);
        p->owed_turn -= turn;
    }
    if (mover_stands(m) && (m->state & ACD_STATE_GRAVITY))
        p->owed.z = 0; // The ground decides.
    if (v3_length(p->owed) < SETTLED) {
        p->owed = v3(0, 0, 0);
        p->owing_for = 0;
        return;
    }
    acd_position before = m->position;
    vec3 part = v3_scale(p->owed, CATCH_UP_SHARE);
    move_report report;
    motion_context who = motion_context_of(p);
    if (mover_move(view, m, (frame){v3_add(before.origin, part), before.rotation}, &report))
        body_after_commit(&who, &report, NULL);
    vec3 paid = position_offset(&before, &m->position);
    p->owed = v3_sub(p->owed, paid);
    bool is_held = v3_dot(paid, part) < v3_length_sq(part) / 2;
    p->owing_for = is_held ? p->owing_for + ACD_TICK : 0;
    if (p->owing_for > CATCH_UP_LIMIT)
        snap(p, view);
}

// Returns how far there is still to turn.
static float turn_towards(remote_body *p, float heading) {
    float turn = isfinite(heading) ? turn_between(heading_now(p), heading) : 0;
    float done = clamp_float(turn, -TURN_PER_TICK, TURN_PER_TICK);
    turn_by(p, done);
    p->owed_turn = 0;
    return fabsf(turn - done);
}

static void set_advancing(remote_body *p, bool advancing, float distance) {
    if (advancing == p->advancing)
        return;
    const movement *order = &p->order;
    uint32_t may = order->param_flags;
    bool run = (may & CAN_CHARGE) ||
               ((may & CAN_RUN) && (!(may & CAN_WALK) || distance > order->walk_run_threshold));
    motion_state state = {.stance = p->body.interpreter.meant.stance};
    if (advancing)
        state.axes[AXIS_FORWARD] =
            run ? played_of(p, MOTION_RUN_FORWARD & 0xFFFF, order->speed * order->run_rate, 0)
                : played_of(p, MOTION_WALK_FORWARD & 0xFFFF, order->speed, 0);
    motion_context who = motion_context_of(p);
    motion_replace_meant(&who, &state);
    p->advancing = advancing;
}

static void move_to(remote_body *p, const remote_body_target *target) {
    movement *order = &p->order;
    acd_position goal =
        target ? target->position : (acd_position){order->cell, order->origin, QUAT_IDENTITY};
    vec3 away = position_offset(&p->body.mover.position, &goal);
    float stride = sqrtf(v3_flat_length_sq(p->last_move));
    float left = sqrtf(v3_flat_length_sq(away)) - max_float(stride, order->distance_to_object) -
                 (target ? target->radius + p->body.mover.shape.spheres[FOOT].radius : 0);
    if (left > SETTLED) {
        set_advancing(p, turn_towards(p, acd_heading_of_direction(away)) < FACING_ENOUGH, left);
        return;
    }
    set_advancing(p, false, 0);
    if (!target || !(order->param_flags & STICKS))
        order->type =
            order->param_flags & USE_FINAL_HEADING ? MOVEMENT_TURN_TO_HEADING : MOVEMENT_STATE;
}

static void steer(remote_body *p, const remote_body_target *target) {
    movement *order = &p->order;
    float heading = order->heading;
    if (order->type == MOVEMENT_TO_OBJECT || order->type == MOVEMENT_TO_POSITION) {
        move_to(p, target);
        return;
    }
    if (order->type == MOVEMENT_TURN_TO_OBJECT)
        heading = target ? heading + acd_heading_of_direction(position_offset(
                                         &p->body.mover.position, &target->position))
                         : order->target_heading;
    if (turn_towards(p, heading) == 0)
        order->type = MOVEMENT_STATE;
}

void remote_body_tick(remote_body *p, acd_view *view, const remote_body_target *target) {
    if (!p->walks) {
        animator_play_in_place(&p->body.interpreter.animator, p->table, ACD_TICK);
        return;
    }
    acd_position before = p->body.mover.position;
    if (!view_cover(view, &before))
        return;
    if (p->order.type != MOVEMENT_STATE)
        steer(p, target);
    catch_up(p, view);
    p->body.mover.flags |= MOVER_ACTIVE; // At rest it still has to breathe.
    acd_body_step(view, &p->body, &(acd_input){0}, ACD_TICK, NULL);
    p->last_move = position_offset(&before, &p->body.mover.position);
    p->last_rotation = before.rotation;
}

acd_position remote_body_pose(const remote_body *p, float share) {
    acd_position pose = p->body.mover.position;
    pose.origin = v3_sub(pose.origin, v3_scale(p->last_move, 1 - share));
    pose.rotation = quat_blend(p->last_rotation, pose.rotation, share);
    return pose;
}

bool movement_is_still(const movement *doing) {
    return doing->type == MOVEMENT_STATE && !doing->sidestep && !doing->turn &&
           doing->forward != (MOTION_WALK_FORWARD & 0xFFFF) &&
           doing->forward != (MOTION_RUN_FORWARD & 0xFFFF);
}

bool remote_body_is_still(const remote_body *p) {
    return movement_is_still(&p->order) && v3_length_sq(p->owed) == 0 &&
           v3_length_sq(p->last_move) == 0 && v3_length_sq(p->body.mover.velocity) == 0;
}
