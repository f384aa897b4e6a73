// Use: walking into reach of an object, by ordinary keys, and then asking the server.
#include "client/client.h"

// Metres.
#define NEAREST_WITHIN 10.0f
#define REACH_MARGIN 0.05f
#define TOUCHING 0.2f
#define PROGRESS 0.01f

enum {
    BLOCKED_AFTER_TICKS = 2 * 30,
    PORTALS_REFUSE_TICKS = 4 * 30, // ACE's 3.5 s, and a little.
    TELEPORTED_TOO_RECENTLY = 0x4A7,
    TELEPORTED_BY_PORTAL = 0x3C,
    ANSWER_TICKS = 17 * 30, // ACE waits for the player for up to 15 s.
};

// Between the upright cylinders of the two, as ACE measures it.
static float gap_from(const acd_live *live, const acd_position *from, const acd_position *place,
                      const known_object *o) {
    const object_table *t = &live->objects;
    round_shape own = object_cylinder(t, objects_find(t, t->self));
    round_shape other = o ? object_cylinder(t, o) : (round_shape){.radius = -own.radius};
    vec3 away = position_offset(from, place);
    float flat = sqrtf(v3_flat_length_sq(away)) - own.radius - other.radius;
    float rise = away.z > 0 ? away.z - own.height : -away.z - other.height;
    return rise > EPSILON ? v3_length(v3(max_float(flat, 0), 0, rise)) : flat;
}

static float gap_to(const acd_live *live, const acd_position *place, const known_object *o) {
    return gap_from(live, &live->player->body.mover.position, place, o);
}

static const known_object *nearest_way(const acd_live *live) {
    const object_table *t = &live->objects;
    const known_object *nearest = NULL;
    float least = NEAREST_WITHIN;
    for (size_t i = 0; i < t->known.capacity; i++) {
        const known_object *o = t->known.slots[i].value;
        acd_live_role role = o && o->in_world ? object_role(t, o) : ACD_LIVE_THING;
        if (role != ACD_LIVE_DOOR && role != ACD_LIVE_PORTAL)
            continue;
        float gap = gap_to(live, &o->object.position, o);
        if (gap < least) {
            least = gap;
            nearest = o;
        }
    }
    return nearest;
}

static void begin(acd_live *live, use_action task) {
    live->use = task;
    live->use.nearest = INFINITY;
    live->reporter.keys_muted = task.stage == USE_LED;
    use_action_tick(live);
}

acd_status use_action_begin(void *user, uint32_t id, acd_error *error) {
    acd_live *live = user;
    if (!live_is_reporting(live))
        return error_set(error, ACD_ERROR_BLOCKED, "the player is not in the world");
    const known_object *o = id ? objects_find(&live->objects, id) : nearest_way(live);
    if (!o && id == 0)
        return error_set(error, ACD_ERROR_BLOCKED, "no door or portal is near");
    if (!o || !o->in_world || id == live->objects.self)
        return error_set(error, ACD_ERROR_NOT_FOUND, "0x%08X is not among the objects around", id);
    use_action_end(live);
    begin(live, (use_action){USE_APPROACHING, o->object.id, .reach = o->use_radius});
    return ACD_OK;
}

void use_action_follow(acd_live *live, const movement *order) {
    if (order->type == MOVEMENT_STATE && order->forward == (MOTION_DEAD & 0xFFFF))
        acd_player_stop(live->player);
    bool to_object = order->type == MOVEMENT_TO_OBJECT;
    if ((to_object || order->type == MOVEMENT_TO_POSITION) && v3_is_finite(order->origin) &&
        live_is_reporting(live))
        begin(live, (use_action){USE_LED,
                                 to_object ? order->target : 0,
                                 {order->cell, order->origin, QUAT_IDENTITY},
                                 .reach = order->distance_to_object});
}

static bool is_walking(const use_action *task) {
    return task->stage == USE_APPROACHING || task->stage == USE_LED;
}

void use_action_end(acd_live *live) {
    if (is_walking(&live->use) && live->use.ticks > 0)
        live->player->controls.autorun = false;
    live->use.stage = USE_NONE;
}

static void arrive(acd_live *live) {
    use_action *task = &live->use;
    use_action_stage next = task->stage == USE_LED ? USE_ASKED : USE_STOPPING;
    use_action_end(live);
    live->reporter.position_due = true;
    task->stage = next;
    task->ticks = 0;
}

static void walk(acd_live *live) {
    use_action *task = &live->use;
    const known_object *o = objects_find(&live->objects, task->target);
    bool taken_over = task->ticks > 0 && !live->player->controls.autorun;
    if (taken_over || (task->target && (!o || !o->in_world))) {
        use_action_end(live);
        return;
    }
    const acd_position *goal = o ? &o->object.position : &task->goal;
    float gap = gap_to(live, goal, o);
    bool nearer = gap < task->nearest - PROGRESS;
    task->nearest = nearer ? gap : task->nearest;
    task->ticks_in_vain = nearer ? 0 : task->ticks_in_vain + 1;
    // A bare place cannot be hit exactly.
    if (gap <= (o ? task->reach - REACH_MARGIN : max_float(task->reach, 0.3f))) {
        arrive(live);
    } else if (task->ticks_in_vain > BLOCKED_AFTER_TICKS) {
        use_action_end(live);
        live_tell(live, ACD_TEXT_WARNING, "", "cannot get within reach of %s",
                  o ? o->name : "that place");
    } else {
        task->ticks++;
        live->player->controls.autorun = true;
        acd_player_face(live->player, acd_heading_of_direction(position_offset(
                                          &live->player->body.mover.position, goal)));
    }
}

// Stepping out of the portal that one arrived in is no wish to go back.
void use_action_touch_portal(acd_live *live, const known_object *portal_object) {
    const use_action *task = &live->use;
    bool is_aim = task->stage != USE_NONE && task->target == portal_object->object.id;
    if (!is_aim &&
        (task->stage != USE_NONE ||
         (live->player->ticks - live->arrival_tick < PORTALS_REFUSE_TICKS &&
          gap_from(live, &live->arrived_at, &portal_object->object.position, portal_object) <= 0)))
        return;
    use_action_end(live);
    live->use = (use_action){.stage = USE_ASKED, .target = portal_object->object.id};
}

void use_action_take_answer(acd_live *live, const message *m) {
    use_action *task = &live->use;
    if ((task->stage != USE_ASKED && task->stage != USE_LED) ||
        m->notice.code == TELEPORTED_BY_PORTAL)
        return;
    use_action_end(live);
    if (m->notice.code != 0)
        live->learned.asked = 0;
    if (m->notice.code == TELEPORTED_TOO_RECENTLY)
        *task = (use_action){.stage = USE_TOO_SOON, .target = task->target};
}

static void wait_in_portal(acd_live *live) {
    use_action *task = &live->use;
    const known_object *portal_object = objects_find(&live->objects, task->target);
    if (!portal_object || gap_to(live, &portal_object->object.position, portal_object) > TOUCHING)
        use_action_end(live);
    else if (++task->ticks > 30 && live->player->ticks - live->arrival_tick > PORTALS_REFUSE_TICKS)
        task->stage = USE_STOPPING;
}

void use_action_tick(acd_live *live) {
    use_action *task = &live->use;
    live->reporter.keys_muted = task->stage == USE_LED;
    if (is_walking(task)) {
        walk(live);
    } else if (task->stage == USE_TOO_SOON) {
        wait_in_portal(live);
    } else if (task->stage == USE_STOPPING) {
        connection_send(&live->link, &(message){.kind = MSG_USE, .guid = task->target});
        task->stage = USE_ASKED;
    } else if (task->stage == USE_ASKED && ++task->ticks > ANSWER_TICKS) {
        use_action_end(live);
    }
    if (task->stage == USE_ASKED || task->stage == USE_LED)
        learned_scene_ask(&live->learned, &live->objects,
                          objects_find(&live->objects, task->target));
}
