// Which objects are simulated between the server's updates. A client that draws nothing needs that
// only for what is near enough to run into, which is what lets a process hold hundreds of clients.
#include "remote/objects.h"
#include "remote/sight.h"

// Metres.
#define SEEN_WITHIN 150.0f
#define IN_THE_WAY_WITHIN 30.0f
// Seconds.
#define WATCHED_FOR 2.0
#define REVIEW_EVERY 0.5
#define FORGET_AFTER 35.0 // ACE takes up to 30 to decide that we have, from our reports.
#define LONGEST_CATCH_UP 0.25

enum {
    STATE_NOT_DRAWN = 0x20,
    STATE_CLOAKED = 0x100000,
    FIXED_IDS = 7, // The top digit of those that a server's database places.
};

static bool is_within(const object_table *t, const known_object *o, float distance) {
    return v3_length_sq(position_offset(&t->here, &o->object.position)) <= distance * distance;
}

static bool needs_remote_body(const object_table *t, const known_object *o) {
    if (!o->in_world || !o->motion_table || o->object.id == t->self ||
        (o->object.state & ACD_STATE_HIDDEN))
        return false;
    if (t->now < fmax(t->watched_until, o->watched_until))
        return is_within(t, o, SEEN_WITHIN);
    bool is_still = o->awake ? remote_body_is_still(o->awake) : movement_is_still(&o->motion);
    return (!is_still || object_collides_as_it_plays(o)) && object_can_block(t, o) &&
           is_within(t, o, IN_THE_WAY_WITHIN);
}

void remote_bodies_consider(object_table *t, known_object *o) {
    if (o->awake || o->cannot_wake || o->shape_job || !needs_remote_body(t, o))
        return;
    // As a creature it is not held to the houses' rules for us.
    acd_body_options options = {.rules = &t->player->body.mover.rules,
                                .skills = &(acd_skills){.run_rate = 1},
                                .setup = o->object.setup,
                                .motion_table = o->motion_table,
                                .scale = o->object.scale,
                                .state = o->object.state,
                                .kind = o->object.kind == ACD_KIND_THING ? ACD_KIND_THING
                                                                         : ACD_KIND_CREATURE,
                                .id = o->object.id};
    order_target own = {o->object.position, object_cylinder(t, o)}, target;
    acd_status status = ACD_ERROR_MEMORY;
    if (ARRAY_RESERVE(t->awake, t->awake.count + 1))
        status = remote_body_create(t->view, &options, &own, &o->motion,
                                    objects_target_of(t, &o->motion, &target), &o->awake);
    t->out_of_memory |= status == ACD_ERROR_MEMORY;
    o->cannot_wake = !o->awake;
    if (o->awake)
        t->awake.items[t->awake.count++] = o;
}

static void tick(object_table *t, known_object *o) {
    order_target target;
    const clip_sequence *playing = &o->awake->body.interpreter.animator.sequence;
    uint32_t animation = playing->animation;
    int frame_index = floor_to_int(playing->frame);
    remote_body_tick(o->awake, t->view, objects_target_of(t, &o->awake->orders.given, &target));
    bool has_played =
        playing->animation != animation || floor_to_int(playing->frame) != frame_index;
    const acd_position *now = &o->awake->body.mover.position;
    bool has_moved = !same_place(now, &o->object.position);
    o->object.position = *now;
    // The player's layer is told only of what could change a collision.
    if (has_moved || (has_played && object_collides_as_it_plays(o)))
        objects_publish(t, o);
}

static bool is_around(const object_table *t, const known_object *o) {
    uint32_t there = o->object.position.cell, here = t->here.cell;
    if (!o->in_world && o->holder)
        return objects_find(t, o->holder) != NULL;
    return !there || o->object.id == t->self || blocks_apart(there, here) <= 1;
}

// ACE deletes nothing that goes out of view: it assumes that we do. Doors, portals and the like
// stay where they are, so those of other rooms are kept, for routes.
static bool is_in_view(const object_table *t, const known_object *o) {
    bool stays = o->object.id >> 28 == FIXED_IDS && o->object.kind == ACD_KIND_THING;
    if (stays || !o->in_world || o->object.id == t->self || t->player->phase != ACD_PHASE_IN_WORLD)
        return is_around(t, o);
    return cell_is_in_sight(&t->player->view->near, t->here.cell, o->object.position.cell);
}

// Forgetting one can move another into its slot; that one waits for the next review.
static void review(object_table *t) {
    t->next_review = t->now + REVIEW_EVERY;
    for (size_t i = 0; i < t->known.capacity; i++) {
        known_object *o = t->known.slots[i].value;
        if (!o)
            continue;
        objects_try_solid(t, o);
        if (needs_remote_body(t, o))
            remote_bodies_consider(t, o);
        else
            objects_put_to_sleep(t, o);
        if (is_in_view(t, o))
            o->last_in_view = t->now;
        else if (t->now - o->last_in_view > FORGET_AFTER)
            objects_forget(t, o);
    }
}

void remote_bodies_update(object_table *t) {
    if (t->now >= t->next_review)
        review(t);
    // After a long pause the time is dropped, and the next updates put things right.
    t->ticked_until = fmax(t->ticked_until, t->now - LONGEST_CATCH_UP);
    while (t->ticked_until + (double)ACD_TICK <= t->now) {
        t->ticked_until += (double)ACD_TICK;
        for (size_t i = 0; i < t->awake.count; i++)
            tick(t, t->awake.items[i]);
    }
}

bool object_is_shown(const object_table *t, const known_object *o) {
    return o->object.id == t->self ||
           (o->in_world && is_around(t, o) && !(o->behavior & BEHAVIOR_HIDDEN) &&
            !(o->object.state & (ACD_STATE_HIDDEN | STATE_NOT_DRAWN | STATE_CLOAKED)));
}

static acd_live_object as_shown(const object_table *t, const known_object *o) {
    acd_live_object shown = {.name = o->name,
                             .appearance = o->appearance,
                             .object = o->object,
                             .role = object_role(t, o)};
    object_set_blip(t, o, &shown);
    if (o->object.id == t->self)
        shown.object.position = t->here;
    if (o->awake) {
        float share = clamp_float((float)(t->now - t->ticked_until) / ACD_TICK, 0, 1);
        shown.object.position = remote_body_pose(o->awake, share);
        shown.animation = o->awake->body.interpreter.animator.sequence.animation;
        shown.frame = o->awake->body.interpreter.animator.sequence.frame;
    }
    return shown;
}

void remote_bodies_list(object_table *t, acd_live_object_fn *visit, void *user) {
    // Whoever asks is drawing them, so for a while all in sight must move smoothly.
    bool was_watched = t->now < t->watched_until;
    t->watched_until = t->now + WATCHED_FOR;
    if (!was_watched)
        review(t);
    for (size_t i = 0; i < t->known.capacity; i++) {
        const known_object *o = t->known.slots[i].value;
        if (!o || !object_is_shown(t, o))
            continue;
        acd_live_object shown = as_shown(t, o);
        visit(user, &shown);
    }
}

bool remote_bodies_find(object_table *t, uint32_t id, acd_live_object *found) {
    known_object *o = objects_find(t, id);
    if (!o || !object_is_shown(t, o))
        return false;
    o->watched_until = t->now + WATCHED_FOR;
    remote_bodies_consider(t, o);
    *found = as_shown(t, o);
    return true;
}
