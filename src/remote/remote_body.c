#include "remote/remote_body.h"

#include <stdlib.h>

// Metres.
#define REACHED 0.05f
#define NEARLY_REACHED 0.2f
#define FARTHEST_OUTDOORS 100.0f
#define FARTHEST_INDOORS 20.0f

#define CATCH_UP_SPEED 8.0f // Times the run rate, which is twice a run.
#define LEAST_PROGRESS 0.3f // Of that speed.
#define FASTEST 50.0f

enum {
    TEST_TICKS = 5,
    MOST_FAILURES = 4,
};

static motion_context motion_context_of(remote_body *remote) {
    return (motion_context){&remote->body.interpreter, &remote->body.mover, remote->table};
}

void remote_body_set_motion(remote_body *remote, const movement *doing,
                            const order_target *target) {
    interpreter_state *interpreter = &remote->body.interpreter;
    uint32_t forward = whole_command(remote->table, doing->forward, CLASS_MAIN);
    float speed =
        forward == MOTION_RUN_FORWARD || !remote->walks ? doing->forward_speed : doing->run_rate;
    bool is_sane = speed > 0 && speed < FASTEST;
    if (!remote->walks) {
        if (forward && forward != interpreter->animator.main.command)
            animator_start(&interpreter->animator, remote->table,
                           (played){forward, is_sane ? speed : 1}, 0);
        return;
    }
    if (is_sane)
        interpreter->able.run_rate = speed;
    motion_context context = motion_context_of(remote);
    server_orders_take(&remote->orders, &context, doing, target);
}

void remote_body_end_orders(remote_body *remote) {
    motion_context context = motion_context_of(remote);
    server_orders_end(&remote->orders, &context);
}

static void clear_queue(remote_body *remote) {
    remote->queued = remote->failures = remote->ticks_since_test = 0;
    remote->distance_at_test = INFINITY;
}

acd_status remote_body_create(acd_view *view, const acd_body_options *options,
                              const order_target *own, const movement *doing,
                              const order_target *target, remote_body **made) {
    const acd_position *at = &own->position;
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
    remote->orders.own_size = own->size;
    clear_queue(remote);
    remote_body_set_motion(remote, doing, target);
    animator_drop_links(&remote->body.interpreter.animator, remote->table);
    *made = remote;
    return ACD_OK;
}

void remote_body_set_velocity(remote_body *remote, vec3 velocity) {
    motion_context context = motion_context_of(remote);
    if (remote->walks && v3_length(velocity) < FASTEST)
        motion_launch(&context, quat_unrotate(remote->body.mover.position.rotation, velocity));
}

// ---- Following reported positions

static float distance_from(const acd_position *from, const acd_position *to) {
    return v3_length(position_offset(from, to));
}

// Where there is no room at the server's position, the body stays where there was.
static void snap(remote_body *remote, acd_view *view, acd_position to) {
    if (remote->walks)
        acd_body_place(view, &remote->body, &to, ACD_PLACE_KEEP_MOTION, NULL);
    else
        remote->body.mover.position = to;
    clear_queue(remote);
    remote->last_move = v3(0, 0, 0);
    remote->last_rotation = remote->body.mover.position.rotation;
}

static void drop_first(remote_body *remote) {
    remote->queued--;
    memmove(remote->queue, remote->queue + 1, remote->queued * sizeof *remote->queue);
}

const acd_position *remote_body_latest(const remote_body *remote) {
    return remote->queued > 0 ? &remote->queue[remote->queued - 1] : &remote->body.mover.position;
}

void remote_body_set_position(remote_body *remote, acd_view *view, const acd_position *at) {
    acd_position *own = &remote->body.mover.position;
    bool is_ordered = remote->orders.step != ORDER_NONE;
    float farthest = id_is_room(own->cell) ? FARTHEST_INDOORS : FARTHEST_OUTDOORS;
    if (!remote->walks || distance_from(remote_body_latest(remote), at) > farthest) {
        snap(remote, view, *at);
    } else if (distance_from(own, at) < REACHED) {
        clear_queue(remote);
        if (!is_ordered)
            own->rotation = at->rotation;
    } else {
        while (remote->queued > 0 && distance_from(remote_body_latest(remote), at) < REACHED)
            remote->queued--;
        if (remote->queued == MOST_QUEUED_POSITIONS)
            drop_first(remote);
        remote->queue[remote->queued++] = *at;
        remote->keeps_heading = is_ordered;
    }
}

static void go_on_to_next(remote_body *remote) {
    drop_first(remote);
    remote->ticks_since_test = 0;
    remote->distance_at_test = INFINITY;
    if (remote->queued > 0)
        remote->distance_at_test = distance_from(&remote->body.mover.position, remote->queue);
}

static bool passes_progress_test(remote_body *remote, float distance, float speed) {
    remote->ticks_since_test++;
    if (remote->ticks_since_test < TEST_TICKS)
        return true;
    float gain = remote->distance_at_test - distance;
    remote->ticks_since_test = 0;
    remote->distance_at_test = distance;
    return gain >= LEAST_PROGRESS * speed * TEST_TICKS * ACD_TICK || remote->orders.stick_ticks > 0;
}

// Returns whether `move` takes the place of its animation's.
static bool follow_queue(remote_body *remote, frame *move) {
    const mover *m = &remote->body.mover;
    if (remote->queued == 0 || !(m->flags & MOVER_CONTACT))
        return false;
    vec3 way = position_offset(&m->position, remote->queue);
    float distance = v3_length(way);
    float speed = CATCH_UP_SPEED * remote->body.interpreter.able.run_rate;
    if (distance < REACHED) {
        go_on_to_next(remote);
        if (remote->queued == 0)
            clear_queue(remote);
        return false;
    }
    bool is_gaining = passes_progress_test(remote, distance, speed);
    if (!is_gaining) {
        if (distance >= NEARLY_REACHED) {
            remote->failures++;
            remote->missed = remote->queue[0];
        }
        go_on_to_next(remote);
        return false;
    }
    move->origin = v3_limit(way, speed * ACD_TICK);
    move->rotation = remote->keeps_heading ? m->position.rotation : remote->queue[0].rotation;
    return true;
}

void remote_body_tick(remote_body *remote, acd_view *view, const order_target *target) {
    animator *playing = &remote->body.interpreter.animator;
    if (!remote->walks) {
        animator_play_in_place(playing, remote->table, ACD_TICK);
        return;
    }
    acd_position before = remote->body.mover.position;
    if (!view_cover(view, &before))
        return;
    motion_context context = motion_context_of(remote);
    acd_step_events events = {0};
    frame move;
    bool follows = follow_queue(remote, &move);
    bool sticks = server_orders_stick(&remote->orders, &context, target, &move);
    if (follows || (sticks && remote->body.mover.flags & MOVER_CONTACT)) {
        animator_play_in_place(playing, remote->table, ACD_TICK);
        body_displace(view, &context, move);
    } else {
        remote->body.mover.flags |= MOVER_ACTIVE; // At rest it still has to breathe.
        acd_body_step(view, &remote->body, &(acd_input){0}, ACD_TICK, &events);
    }
    server_orders_tick(&remote->orders, &context, target, events.flags & ACD_STEP_LANDED);
    remote->last_move = position_offset(&before, &remote->body.mover.position);
    remote->last_rotation = before.rotation;
    // Something is in its way that is not in the server's.
    if (remote->failures > 0 && remote->queued == 0)
        snap(remote, view, remote->missed);
    else if (remote->failures >= MOST_FAILURES)
        snap(remote, view, *remote_body_latest(remote));
}

acd_position remote_body_pose(const remote_body *remote, float share) {
    acd_position pose = remote->body.mover.position;
    pose.origin = v3_sub(pose.origin, v3_scale(remote->last_move, 1 - share));
    pose.rotation = quat_blend(remote->last_rotation, pose.rotation, share);
    return pose;
}

bool movement_is_still(const movement *doing) {
    return doing->type == MOVEMENT_STATE && !movement_target(doing) && !doing->sidestep &&
           !doing->turn && doing->forward != (MOTION_WALK_FORWARD & 0xFFFF) &&
           doing->forward != (MOTION_RUN_FORWARD & 0xFFFF);
}

bool remote_body_is_still(const remote_body *remote) {
    return movement_is_still(&remote->orders.given) && remote->queued == 0 &&
           v3_length_sq(remote->last_move) == 0 && v3_length_sq(remote->body.mover.velocity) == 0;
}
