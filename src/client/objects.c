// Taking the server's messages about objects.
#include "client/objects.h"

#include <stdio.h>
#include <stdlib.h>

#define USUAL_USE_RADIUS 0.6f

enum {
    MOST_OBJECTS = 16384,
    LONGEST_NAME = 255,
    STATE_MISSILE = 0x40, // We do not fly them, so one would hang in the air as a phantom.
};

acd_status objects_init(object_table *t, acd_player *player, acd_error *error) {
    acd_world *world = player->view->world;
    t->player = player;
    acd_status status = acd_view_create(world, &t->view, error);
    if (status == ACD_OK)
        status = acd_layer_create(world, &t->doors, error);
    if (status == ACD_OK)
        acd_view_set_layer(t->view, t->doors);
    return status;
}

static void free_object(known_object *o) {
    if (!o)
        return;
    free(o->name);
    free(o->appearance_memory);
    free(o->awake);
    free(o);
}

void objects_free(object_table *t) {
    for (size_t i = 0; i < t->known.capacity; i++)
        free_object(t->known.slots[i].value);
    idmap_free(&t->known);
    free(t->awake.items);
    acd_view_free(t->view);
    acd_layer_free(t->doors);
}

acd_live_role object_role(const object_table *t, const known_object *o) {
    if (o->object.id == t->self)
        return ACD_LIVE_SELF;
    if (o->object.kind != ACD_KIND_THING)
        return o->object.kind == ACD_KIND_CREATURE ? ACD_LIVE_CREATURE : ACD_LIVE_PLAYER;
    if (o->behavior & BEHAVIOR_DOOR)
        return ACD_LIVE_DOOR;
    return (o->behavior & BEHAVIOR_PORTAL) || (o->item_type & ITEM_PORTAL) ? ACD_LIVE_PORTAL
                                                                           : ACD_LIVE_THING;
}

bool object_can_block(const object_table *t, const known_object *o) {
    if (!o->in_world || o->object.id == t->self ||
        (o->object.state & (ACD_STATE_HIDDEN | STATE_MISSILE)))
        return false;
    if (o->object.kind != ACD_KIND_PLAYER)
        return true;
    const known_object *self = objects_find(t, t->self);
    return self && self->object.kind == ACD_KIND_SOLID_PLAYER;
}

static bool succeeded(object_table *t, acd_status status) {
    t->out_of_memory |= status == ACD_ERROR_MEMORY;
    return status == ACD_OK;
}

// A door blocks only when it is shut, so it keeps that pose.
static void pose_as_drawn(object_table *t, const known_object *o, acd_object *shown) {
    const motion_table *table;
    if (!(shown->state & ACD_STATE_HAS_MESH) || !o->motion_table ||
        !succeeded(t, motion_table_get(t->view, o->motion_table, &table, NULL)))
        return;
    bool door = o->behavior & BEHAVIOR_DOOR;
    if (o->awake && !door) {
        animator_pose_object(&o->awake->body.interpreter.animator, shown);
        return;
    }
    animator settled;
    animator_init_doing(&settled, table,
                        door ? MOTION_OFF : whole_command(table, o->motion.forward, CLASS_MAIN));
    animator_pose_object(&settled, shown);
}

void objects_publish(object_table *t, known_object *o) {
    acd_object shown = o->object;
    if (o->awaits_room)
        shown.state |= ACD_STATE_ETHEREAL;
    pose_as_drawn(t, o, &shown);
    bool was_obstacle = o->is_obstacle;
    // Without a Setup only a portal has a shape.
    o->is_obstacle = object_can_block(t, o) &&
                     (shown.setup || object_role(t, o) == ACD_LIVE_PORTAL) &&
                     succeeded(t, acd_player_put_object(t->player, &shown, NULL));
    if (was_obstacle && !o->is_obstacle)
        acd_player_remove_object(t->player, shown.id);
    if ((o->behavior & BEHAVIOR_DOOR) &&
        (!o->is_obstacle || !succeeded(t, acd_layer_put(t->doors, &shown, NULL))))
        acd_layer_remove(t->doors, shown.id);
}

// The server goes by where the player was up to a second ago.
void objects_try_solid(object_table *t, known_object *o) {
    if (!o->awaits_room || !object_is_clear(t->player->view, o->object.id, &t->player->body.mover))
        return;
    o->awaits_room = false;
    objects_publish(t, o);
    if (o->behavior & BEHAVIOR_DOOR)
        player_emit(t->player, (acd_event){ACD_EVENT_DOOR_CLOSED, .id = o->object.id});
}

static void leave_world(object_table *t, known_object *o) {
    o->in_world = false;
    crowd_put_to_sleep(t, o);
    objects_publish(t, o);
}

// Nothing says which objects are houses, so any thing may be one.
static void set_house(object_table *t, uint32_t id, acd_house_access access) {
    if (access != ACD_HOUSE_UNKNOWN || idmap_get(&t->player->layer->open_houses, id) ||
        idmap_get(&t->player->layer->closed_houses, id))
        t->out_of_memory |= acd_player_set_house(t->player, id, access, NULL) != ACD_OK;
}

static void guard_house(object_table *t, uint32_t id) {
    acd_house_access access = t->houses_yield ? ACD_HOUSE_UNKNOWN : ACD_HOUSE_CLOSED;
    if (layer_house_access(t->player->layer, id) != access)
        set_house(t, id, access);
}

void objects_guard_houses(object_table *t, bool placing) {
    bool changes = t->houses_yield != placing;
    t->houses_yield = placing;
    guard_house(t, 0); // Those that the server has not described.
    for (size_t i = 0; changes && i < t->known.capacity; i++) {
        const known_object *o = t->known.slots[i].value;
        if (o && o->refuses_us)
            guard_house(t, o->object.id);
    }
}

void objects_forget(object_table *t, known_object *o) {
    leave_world(t, o);
    set_house(t, o->object.id, ACD_HOUSE_UNKNOWN);
    idmap_remove(&t->known, o->object.id);
    free_object(o);
}

static void *copy_items(uint8_t **at, const void *items, size_t size) {
    *at += size;
    return size ? memcpy(*at - size, items, size) : NULL;
}

static void dress(object_table *t, known_object *o, const model_changes *changes) {
    size_t palettes = changes->palettes.count * sizeof(acd_palette_change),
           textures = changes->textures.count * sizeof(acd_texture_change),
           parts = changes->parts.count * sizeof(acd_part_change);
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
    return w->behavior & BEHAVIOR_SOLID_PLAYER         ? ACD_KIND_SOLID_PLAYER
           : w->behavior & BEHAVIOR_PLAYER_KILLER      ? ACD_KIND_PLAYER_KILLER
           : w->behavior & BEHAVIOR_PLAYER_KILLER_LITE ? ACD_KIND_PLAYER_KILLER_LITE
                                                       : ACD_KIND_PLAYER;
}

static bool admits_us(const object_table *t, const weenie_description *w) {
    const house_restrictions *house = &w->restrictions;
    const known_object *self = objects_find(t, t->self);
    if (!(w->flags & WEENIE_RESTRICTIONS) || house->open || !w->house_owner ||
        w->house_owner == t->self || (house->monarch && self && house->monarch == self->monarch))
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

static known_object *add_object(object_table *t, uint32_t id, const char *name) {
    if (t->known.count >= MOST_OBJECTS) {
        assets_report_limit(&t->view->world->assets, LIMIT_KNOWN_OBJECTS,
                            "the server has told of over %d objects at once; further ones are "
                            "ignored",
                            MOST_OBJECTS);
        return NULL;
    }
    known_object *o = calloc(1, sizeof *o);
    size_t length = strlen(name) < LONGEST_NAME ? strlen(name) : LONGEST_NAME;
    while ((name[length] & 0xC0) == 0x80) // Not in the middle of a character.
        length--;
    if (!o || !(o->name = calloc(1, length + 1)) || !idmap_put(&t->known, id, o)) {
        free_object(o);
        t->out_of_memory = true;
        return NULL;
    }
    snprintf(o->name, length + 1, "%s", name);
    text_disarm(o->name, false);
    return o;
}

static known_object *create(object_table *t, uint32_t id, const object_description *d) {
    const physics_description *p = &d->physics;
    known_object *o = objects_find(t, id);
    if (id == 0 ||
        (o && counter_is_newer(o->counters[COUNTER_INSTANCE], p->counters[COUNTER_INSTANCE])))
        return NULL;
    if (o)
        objects_forget(t, o);
    if (!(o = add_object(t, id, d->weenie.name)))
        return NULL;
    o->object = (acd_object){.id = id,
                             .setup = p->setup,
                             .state = p->state,
                             .kind = kind_of(&d->weenie),
                             .scale = p->scale >= 0.01f && p->scale <= 100 ? p->scale : 1};
    o->in_world = (p->flags & PHYSICS_POSITION) && !(p->flags & PHYSICS_PARENT) &&
                  position_checked(&p->position, &o->object.position, NULL) == ACD_OK;
    o->holder = p->parent.guid;
    o->motion_table = p->motion_table;
    o->behavior = d->weenie.behavior;
    o->item_type = d->weenie.item_type;
    o->monarch = d->weenie.monarch;
    o->use_radius = d->weenie.flags & WEENIE_USE_RADIUS ? d->weenie.use_radius : USUAL_USE_RADIUS;
    o->appearance.placement = p->placement;
    o->appearance.translucency = clamp_float(p->translucency, 0, 1);
    o->last_in_view = t->now;
    memcpy(o->counters, p->counters, sizeof o->counters);
    take_motion(o, &p->movement);
    dress(t, o, &d->model);
    bool may_be_house = o->in_world && o->object.kind == ACD_KIND_THING;
    o->refuses_us = may_be_house && !admits_us(t, &d->weenie);
    if (o->refuses_us)
        guard_house(t, id);
    else if (may_be_house)
        set_house(t, id, ACD_HOUSE_OPEN);
    objects_publish(t, o);
    crowd_consider(t, o);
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
    crowd_consider(t, o); // While it is still at the old place, so that it can glide from there.
    if (o->awake && (jumped || !o->awake->walks))
        crowd_put_to_sleep(t, o);
    o->in_world = true;
    o->cannot_wake = false;
    if (o->awake) {
        remote_body_set_position(o->awake, t->view, &to, false);
        return true;
    }
    o->object.position = to;
    if (change->flags & POSITION_HAS_PLACEMENT && change->placement != o->appearance.placement) {
        o->appearance.placement = change->placement;
        o->appearance.revision = ++t->revisions;
    }
    objects_publish(t, o);
    crowd_consider(t, o);
    return true;
}

static bool change_motion(object_table *t, known_object *o, const object_change *change) {
    if (is_behind(o, change, COUNTER_SERVER_CONTROL) || !advance(o, change, COUNTER_MOVEMENT))
        return false;
    advance(o, change, COUNTER_SERVER_CONTROL);
    take_motion(o, &change->movement);
    if (o->awake)
        remote_body_set_motion(o->awake, &change->movement);
    else
        crowd_consider(t, o);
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
    crowd_consider(t, o);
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
        o->holder = change->parent.guid;
        leave_world(t, o);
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
    // A ParentEvent has the holder's instance, not its own.
    bool same_instance =
        o && (m->kind == MSG_PARENT_EVENT ||
              m->change.counters[COUNTER_INSTANCE] == o->counters[COUNTER_INSTANCE]);
    return same_instance && change_object(t, o, m) ? o : NULL;
}
