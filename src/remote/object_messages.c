// What the server's messages about objects do to the table. Each kind of change has a counter, by
// which one that has been overtaken is dropped.
#include "remote/objects.h"

#include <stdlib.h>

#define USUAL_USE_RADIUS 0.6f
#define FOLLOWED_WITHIN 96.0f // Farther off, a body is put where it is reported.

static void *copy_items(uint8_t **at, const void *items, size_t size) {
    *at += size;
    return size ? memcpy(*at - size, items, size) : NULL;
}

static void dress(object_table *t, known_object *o, const model_changes *changes) {
    size_t palettes = changes->palettes.count * sizeof(acd_palette_change),
           textures = changes->textures.count * sizeof(acd_texture_change),
           parts = changes->parts.count * sizeof(acd_part_change);
    // The message's lists last only for the call, so all three are copied into one allocation.
    uint8_t *at = malloc(palettes + textures + parts + 1);
    if (!at) {
        t->out_of_memory = true;
        return;
    }
    free(o->appearance_memory);
    o->appearance_memory = at;
    acd_appearance *a = &o->appearance;
    a->palettes = copy_items(&at, changes->palettes.items, palettes);
    a->textures = copy_items(&at, changes->textures.items, textures);
    a->parts = copy_items(&at, changes->parts.items, parts);
    a->palette_count = changes->palettes.count;
    a->texture_count = changes->textures.count;
    a->part_count = changes->parts.count;
    a->base_palette = changes->base_palette;
    a->revision = ++t->revisions;
}

static acd_kind kind_of(const weenie_description *w) {
    if (!(w->behavior & BEHAVIOR_PLAYER))
        return w->item_type & ITEM_CREATURE ? ACD_KIND_CREATURE : ACD_KIND_THING;
    if (w->behavior & BEHAVIOR_SOLID_PLAYER)
        return ACD_KIND_SOLID_PLAYER;
    if (w->behavior & BEHAVIOR_PLAYER_KILLER)
        return ACD_KIND_PLAYER_KILLER;
    return w->behavior & BEHAVIOR_PLAYER_KILLER_LITE ? ACD_KIND_PLAYER_KILLER_LITE
                                                     : ACD_KIND_PLAYER;
}

static bool admits_us(const object_table *t, uint32_t owner, const house_restrictions *house) {
    const known_object *self = objects_find(t, t->self);
    if (house->open || !owner || owner == t->self ||
        (house->monarch && self && house->monarch == self->monarch))
        return true;
    for (uint32_t i = 0; i < house->guests.count; i++)
        if (house->guests.items[i].guid == t->self)
            return true;
    return false;
}

static void take_motion(known_object *o, const movement *motion) {
    o->motion = *motion;
    o->motion.actions = (action_list){0};
}

static uint32_t holder_of(const object_description *d) {
    if (d->physics.parent.guid)
        return d->physics.parent.guid;
    return d->weenie.wielder ? d->weenie.wielder : d->weenie.container;
}

static known_object *create(object_table *t, uint32_t id, const object_description *d) {
    const physics_description *p = &d->physics;
    known_object *o = objects_find(t, id);
    if (id == 0 ||
        (o && counter_is_newer(o->counters[COUNTER_INSTANCE], p->counters[COUNTER_INSTANCE])))
        return NULL;
    // A description is whole, so nothing of an earlier one is kept.
    if (o)
        objects_forget(t, o);
    o = objects_add(t, id, d->weenie.name);
    if (!o)
        return NULL;
    o->object = (acd_object){.id = id,
                             .setup = p->setup,
                             .state = p->state,
                             .kind = kind_of(&d->weenie),
                             .scale = p->scale >= 0.01f && p->scale <= 100 ? p->scale : 1};
    o->in_world = (p->flags & PHYSICS_POSITION) && !(p->flags & PHYSICS_PARENT) &&
                  position_checked(&p->position, &o->object.position, NULL) == ACD_OK;
    o->holder = holder_of(d);
    o->wielded_location = d->weenie.wielded_location;
    o->usable = d->weenie.usable;
    o->house_owner = d->weenie.house_owner;
    o->motion_table = p->motion_table;
    o->behavior = d->weenie.behavior;
    o->item_type = d->weenie.item_type;
    o->class_id = d->weenie.class_id;
    o->target_type = d->weenie.target_type;
    o->monarch = d->weenie.monarch;
    o->radar_color = d->weenie.radar_color;
    o->radar_behavior = d->weenie.radar_behavior;
    o->use_radius = d->weenie.flags & WEENIE_USE_RADIUS ? d->weenie.use_radius : USUAL_USE_RADIUS;
    o->appearance.placement = p->placement;
    o->appearance.translucency = clamp_float(p->translucency, 0, 1);
    o->last_in_view = t->now;
    memcpy(o->counters, p->counters, sizeof o->counters);
    take_motion(o, &p->movement);
    dress(t, o, &d->model);
    bool is_restricted = d->weenie.flags & WEENIE_RESTRICTIONS;
    if (o->in_world && o->object.kind == ACD_KIND_THING)
        objects_note_house(t, o,
                           !is_restricted || admits_us(t, o->house_owner, &d->weenie.restrictions));
    objects_publish(t, o);
    remote_bodies_consider(t, o);
    return o;
}

// Stores the counter if it is newer.
static bool advance(known_object *o, const object_change *change, int counter) {
    if (!counter_is_newer(change->counters[counter], o->counters[counter]))
        return false;
    o->counters[counter] = change->counters[counter];
    return true;
}

static bool is_behind(const known_object *o, const object_change *change, int counter) {
    return counter_is_newer(o->counters[counter], change->counters[counter]);
}

static bool move(object_table *t, known_object *o, const object_change *change) {
    acd_position to;
    if (is_behind(o, change, COUNTER_TELEPORT) || !advance(o, change, COUNTER_POSITION) ||
        position_checked(&change->position, &to, NULL) != ACD_OK)
        return false;
    bool jumped = advance(o, change, COUNTER_TELEPORT);
    // While it is still at the old place, so that it can glide from there.
    remote_bodies_consider(t, o);
    // A flight is simulated from its velocity.
    if (o->awake && o->awake->walks && !jumped && !(change->flags & POSITION_GROUNDED))
        return true;
    if (o->awake && jumped)
        remote_body_end_orders(o->awake);
    bool is_far = v3_length(position_offset(&t->here, &o->object.position)) >= FOLLOWED_WITHIN;
    if (o->awake && (jumped || is_far || !o->awake->walks))
        objects_put_to_sleep(t, o);
    o->in_world = true;
    o->holder = o->wielded_location = 0;
    o->cannot_wake = false;
    if (o->awake) {
        remote_body_set_position(o->awake, t->view, &to);
        return true;
    }
    o->object.position = to;
    if (change->flags & POSITION_HAS_PLACEMENT && change->placement != o->appearance.placement) {
        o->appearance.placement = change->placement;
        o->appearance.revision = ++t->revisions;
    }
    objects_publish(t, o);
    remote_bodies_consider(t, o);
    return true;
}

static bool change_motion(object_table *t, known_object *o, const object_change *change) {
    if (is_behind(o, change, COUNTER_SERVER_CONTROL) || !advance(o, change, COUNTER_MOVEMENT))
        return false;
    advance(o, change, COUNTER_SERVER_CONTROL);
    take_motion(o, &change->movement);
    order_target target;
    if (o->awake)
        remote_body_set_motion(o->awake, &change->movement,
                               objects_target_of(t, &change->movement, &target));
    else
        remote_bodies_consider(t, o);
    if (object_collides_as_it_plays(o))
        objects_publish(t, o);
    return true;
}

static bool change_state(object_table *t, known_object *o, const object_change *change) {
    if (!advance(o, change, COUNTER_STATE))
        return false;
    bool was_open = (o->object.state & ACD_STATE_ETHEREAL) || o->awaits_room;
    bool is_open = change->state & ACD_STATE_ETHEREAL;
    o->awaits_room = was_open && !is_open;
    o->object.state = change->state;
    if (o->awake)
        o->awake->body.mover.state = change->state;
    objects_publish(t, o);
    if (is_open && !was_open && (o->behavior & BEHAVIOR_DOOR))
        player_emit(t->player, (acd_event){ACD_EVENT_DOOR_OPENED, .id = o->object.id});
    objects_try_solid(t, o);
    remote_bodies_consider(t, o);
    return true;
}

static bool change_object(object_table *t, known_object *o, const message *m) {
    const object_change *change = &m->change;
    switch (m->kind) {
    case MSG_UPDATE_POSITION:
        return o->object.id == t->self || move(t, o, change);
    case MSG_UPDATE_MOTION:
        return change_motion(t, o, change);
    case MSG_SET_STATE:
        return change_state(t, o, change);
    case MSG_VECTOR_UPDATE:
        if (!advance(o, change, COUNTER_VECTOR))
            return false;
        if (o->awake)
            remote_body_set_velocity(o->awake, change->velocity);
        return true;
    case MSG_OBJ_DESC_EVENT:
        if (!advance(o, change, COUNTER_VISUAL))
            return false;
        dress(t, o, &change->model);
        return true;
    case MSG_PICKUP_EVENT:
    case MSG_PARENT_EVENT:
        if (!advance(o, change, COUNTER_POSITION))
            return false;
        // A PickupEvent names nobody, and may follow the message that does.
        if (m->kind == MSG_PARENT_EVENT)
            o->holder = change->parent.guid;
        objects_leave_world(t, o);
        return true;
    case MSG_DELETE_OBJECT:
        if (o->object.id != t->self)
            objects_forget(t, o);
        return false;
    default:
        return false;
    }
}

known_object *objects_apply(object_table *t, const message *m) {
    if (m->kind == MSG_CREATE_OBJECT || m->kind == MSG_UPDATE_OBJECT)
        return create(t, m->guid, &m->object);
    known_object *o = objects_find(t, m->guid);
    if (o && m->kind == MSG_UPDATE_RESTRICTIONS) {
        objects_note_house(t, o, admits_us(t, o->house_owner, &m->restrictions));
        return NULL;
    }
    // A ParentEvent has the holder's instance, not its own.
    bool same_instance =
        o && (m->kind == MSG_PARENT_EVENT ||
              m->change.counters[COUNTER_INSTANCE] == o->counters[COUNTER_INSTANCE]);
    return same_instance && change_object(t, o, m) ? o : NULL;
}
