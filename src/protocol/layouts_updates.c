// Changes to an object that the client knows.
#include "protocol/layouts.h"

#include "format/json_out.h"

enum {
    ACTIONS_SHIFT = 7,
};

static void counter(wire *w, const char *key, message *m, int which) {
    wire_u16(w, key, &m->change.counters[which]);
}

static void instance(wire *w, message *m) {
    counter(w, "instance", m, COUNTER_INSTANCE);
}

void layout_delete_object(wire *w, message *m) {
    layout_guid(w, m);
    instance(w, m);
    wire_align(w);
}

void layout_set_state(wire *w, message *m) {
    layout_guid(w, m);
    wire_id(w, "state", &m->change.state);
    instance(w, m);
    counter(w, "state_seq", m, COUNTER_STATE);
}

void layout_vector_update(wire *w, message *m) {
    layout_guid(w, m);
    wire_vec3(w, "velocity", &m->change.velocity);
    wire_vec3(w, "omega", &m->change.omega);
    instance(w, m);
    counter(w, "vector_seq", m, COUNTER_VECTOR);
}

void layout_player_teleport(wire *w, message *m) {
    counter(w, "teleport", m, COUNTER_TELEPORT);
    wire_align(w);
}

void layout_pickup(wire *w, message *m) {
    layout_guid(w, m);
    instance(w, m);
    counter(w, "position_seq", m, COUNTER_POSITION);
}

void layout_parent(wire *w, message *m) {
    wire_id(w, "parent", &m->change.parent.guid);
    layout_guid(w, m);
    wire_u32(w, "location", &m->change.parent.location);
    wire_u32(w, "placement", &m->change.placement);
    counter(w, "parent_instance", m, COUNTER_INSTANCE);
    counter(w, "position_seq", m, COUNTER_POSITION);
}

void layout_sound(wire *w, message *m) {
    layout_guid(w, m);
    wire_u32(w, "sound", &m->change.effect);
    wire_f32(w, "volume", &m->change.strength);
}

void layout_effect(wire *w, message *m) {
    layout_guid(w, m);
    wire_u32(w, "effect", &m->change.effect);
    wire_f32(w, "intensity", &m->change.strength);
}

// The parts that are zero are left out.
static void short_rotation(wire *w, uint32_t flags, quat *rotation) {
    float *parts[] = {&rotation->w, &rotation->x, &rotation->y, &rotation->z};
    wire_array(w, "rot");
    for (int i = 0; i < 4; i++) {
        if (!(flags & POSITION_NO_W << i))
            wire_f32(w, NULL, parts[i]);
        else if (w->json)
            json_put_double(w->json, NULL, 0);
    }
    wire_end_array(w);
}

void layout_update_position(wire *w, message *m) {
    object_change *change = &m->change;
    layout_guid(w, m);
    wire_id(w, "flags", &change->flags);
    wire_id(w, "cell", &change->position.cell);
    wire_vec3(w, "origin", &change->position.origin);
    short_rotation(w, change->flags, &change->position.rotation);
    if (change->flags & POSITION_HAS_VELOCITY)
        wire_vec3(w, "velocity", &change->velocity);
    if (change->flags & POSITION_HAS_PLACEMENT)
        wire_u32(w, "placement", &change->placement);
    instance(w, m);
    counter(w, "position_seq", m, COUNTER_POSITION);
    counter(w, "teleport", m, COUNTER_TELEPORT);
    counter(w, "force_position", m, COUNTER_FORCE_POSITION);
}

static void motion_state(wire *w, movement *move) {
    wire_id(w, "state_flags", &move->state_flags);
    uint32_t has = move->state_flags;
    if (has & HAS_STYLE)
        wire_u16(w, "current_style", &move->current_style);
    if (has & HAS_FORWARD)
        wire_u16(w, "forward", &move->forward);
    if (has & HAS_SIDESTEP)
        wire_u16(w, "sidestep", &move->sidestep);
    if (has & HAS_TURN)
        wire_u16(w, "turn", &move->turn);
    if (has & HAS_FORWARD_SPEED)
        wire_f32(w, "forward_speed", &move->forward_speed);
    if (has & HAS_SIDESTEP_SPEED)
        wire_f32(w, "sidestep_speed", &move->sidestep_speed);
    if (has & HAS_TURN_SPEED)
        wire_f32(w, "turn_speed", &move->turn_speed);
    move->actions.count = has >> ACTIONS_SHIFT;
    wire_actions(w, &move->actions);
    wire_align(w);
    if (move->motion_flags & MOVEMENT_STICKY)
        wire_id(w, "sticky", &move->target);
}

static void move_to(wire *w, movement *move) {
    wire_id(w, "cell", &move->cell);
    wire_vec3(w, "origin", &move->origin);
    wire_id(w, "param_flags", &move->param_flags);
    wire_f32(w, "distance_to_object", &move->distance_to_object);
    wire_f32(w, "min_distance", &move->min_distance);
    wire_f32(w, "fail_distance", &move->fail_distance);
    wire_f32(w, "speed", &move->speed);
    wire_f32(w, "walk_run_threshold", &move->walk_run_threshold);
    wire_f32(w, "heading", &move->heading);
    wire_f32(w, "run_rate", &move->run_rate);
}

static void turn_to(wire *w, movement *move) {
    if (move->type == MOVEMENT_TURN_TO_OBJECT)
        wire_f32(w, "target_heading", &move->target_heading);
    wire_id(w, "param_flags", &move->param_flags);
    wire_f32(w, "speed", &move->speed);
    wire_f32(w, "heading", &move->heading);
}

void wire_movement(wire *w, movement *move) {
    wire_object(w, "movement");
    wire_u8(w, "type", &move->type);
    wire_u8(w, "motion_flags", &move->motion_flags);
    wire_u16(w, "style", &move->style);
    if (move->type == MOVEMENT_TO_OBJECT || move->type == MOVEMENT_TURN_TO_OBJECT)
        wire_id(w, "target", &move->target);
    if (move->type == MOVEMENT_STATE)
        motion_state(w, move);
    else if (move->type == MOVEMENT_TO_OBJECT || move->type == MOVEMENT_TO_POSITION)
        move_to(w, move);
    else if (move->type == MOVEMENT_TURN_TO_OBJECT || move->type == MOVEMENT_TURN_TO_HEADING)
        turn_to(w, move);
    wire_end_object(w);
}

void layout_update_motion(wire *w, message *m) {
    layout_guid(w, m);
    instance(w, m);
    counter(w, "movement_seq", m, COUNTER_MOVEMENT);
    counter(w, "server_control", m, COUNTER_SERVER_CONTROL);
    wire_u8(w, "autonomous", &m->change.autonomous);
    wire_align(w);
    wire_movement(w, &m->change.movement);
}
