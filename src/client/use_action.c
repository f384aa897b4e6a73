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

static const known_object *nearest_door_or_portal(const acd_live *live) {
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

static void begin(acd_live *live, use_action use) {
    live->use = use;
    live->use.nearest = INFINITY;
    live->reporter.keys_muted = use.stage == USE_LED;
    use_action_tick(live);
}

acd_status use_action_begin(void *user, uint32_t id, acd_error *error) {
    acd_live *live = user;
    if (!live_is_reporting(live))
        return error_set(error, ACD_ERROR_BLOCKED, "the player is not in the world");
    const known_object *o = id ? objects_find(&live->objects, id) : nearest_door_or_portal(live);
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
                                 .reach = order->distance_to_object,
                                 .asked = live->use.stage != USE_NONE ? live->use.target : 0});
}

static bool is_walking(const use_action *use) {
    return use->stage == USE_APPROACHING || use->stage == USE_LED;
}

void use_action_end(acd_live *live) {
    if (is_walking(&live->use) && live->use.ticks > 0)
        live->player->controls.autorun = false;
    live->use.stage = USE_NONE;
}

static void arrive(acd_live *live) {
    use_action *use = &live->use;
    use_action_stage next = use->stage == USE_LED ? USE_ASKED : USE_STOPPING;
    use_action_end(live);
    live->reporter.position_due = true;
    use->stage = next;
    use->ticks = 0;
}

static void walk(acd_live *live) {
    use_action *use = &live->use;
    const known_object *o = objects_find(&live->objects, use->target);
    // Any key that the user presses ends the autorun, and with it this walk.
    bool taken_over = use->ticks > 0 && !live->player->controls.autorun;
    if (taken_over || (use->target && (!o || !o->in_world))) {
        use_action_end(live);
        return;
    }
    const acd_position *goal = o ? &o->object.position : &use->goal;
    float gap = gap_to(live, goal, o);
    bool nearer = gap < use->nearest - PROGRESS;
    use->nearest = nearer ? gap : use->nearest;
    use->ticks_in_vain = nearer ? 0 : use->ticks_in_vain + 1;
    // A bare place cannot be hit exactly.
    if (gap <= (o ? use->reach - REACH_MARGIN : max_float(use->reach, 0.3f))) {
        arrive(live);
    } else if (use->ticks_in_vain > BLOCKED_AFTER_TICKS) {
        if (use->stage == USE_APPROACHING)
            live->unreached_until = live->player->ticks + 3;
        use_action_end(live);
        live_tell(live, ACD_TEXT_WARNING, "", "cannot get within reach of %s",
                  o ? o->name : "that place");
    } else {
        use->ticks++;
        live->player->controls.autorun = true;
        acd_player_face(live->player, acd_heading_of_direction(position_offset(
                                          &live->player->body.mover.position, goal)));
    }
}

// Stepping out of the portal that one arrived in is no wish to go back.
void use_action_touch_portal(acd_live *live, const known_object *portal) {
    const use_action *use = &live->use;
    bool is_aim = use->stage != USE_NONE && use->target == portal->object.id;
    if (!is_aim && use->stage != USE_NONE)
        return;
    bool just_arrived = live->player->ticks - live->arrival_tick < PORTALS_REFUSE_TICKS;
    if (!is_aim && just_arrived &&
        gap_from(live, &live->arrived_at, &portal->object.position, portal) <= 0)
        return;
    use_action_end(live);
    live->use = (use_action){.stage = USE_ASKED, .target = portal->object.id};
}

void use_action_take_answer(acd_live *live, const message *m) {
    use_action *use = &live->use;
    if ((use->stage != USE_ASKED && use->stage != USE_LED) ||
        m->notice.code == TELEPORTED_BY_PORTAL)
        return;
    use_action_end(live);
    if (m->notice.code != 0)
        live->learned.asked = 0;
    if (m->notice.code == TELEPORTED_TOO_RECENTLY)
        *use =
            (use_action){.stage = USE_TOO_SOON, .target = use->target ? use->target : use->asked};
}

static void wait_in_portal(acd_live *live) {
    use_action *use = &live->use;
    const known_object *portal = objects_find(&live->objects, use->target);
    if (!portal || gap_to(live, &portal->object.position, portal) > TOUCHING) {
        use_action_end(live);
        return;
    }
    // It asks again at most once a second, and only once the server would agree.
    use->ticks++;
    if (use->ticks > 30 && live->player->ticks - live->arrival_tick > PORTALS_REFUSE_TICKS)
        use->stage = USE_STOPPING;
}

void use_action_tick(acd_live *live) {
    use_action *use = &live->use;
    live->reporter.keys_muted = use->stage == USE_LED;
    if (is_walking(use)) {
        walk(live);
    } else if (use->stage == USE_TOO_SOON) {
        wait_in_portal(live);
    } else if (use->stage == USE_STOPPING) {
        connection_send(&live->link, &(message){.kind = MSG_USE, .guid = use->target});
        use->stage = USE_ASKED;
    } else if (use->stage == USE_ASKED) {
        use->ticks++;
        if (use->ticks > ANSWER_TICKS)
            use_action_end(live);
    }
    if (use->stage == USE_ASKED || use->stage == USE_LED)
        learned_scene_ask(&live->learned, &live->objects,
                          objects_find(&live->objects, use->target));
}
