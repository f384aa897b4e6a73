// The table of known objects, and keeping the player's layer and houses in line with it.
#include "remote/objects.h"

#include "base/words.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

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
    free(t->loading.items);
    acd_view_free(t->view);
    acd_layer_free(t->doors);
}

known_object *objects_add(object_table *t, uint32_t id, const char *name) {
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
    if (o)
        o->name = calloc(1, length + 1);
    if (!o || !o->name || !idmap_put(&t->known, id, o)) {
        free_object(o);
        t->out_of_memory = true;
        return NULL;
    }
    snprintf(o->name, length + 1, "%s", name);
    text_disarm(o->name, false);
    return o;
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

round_shape object_cylinder(const object_table *t, const known_object *o) {
    const model *shape = &PLAIN_MODEL;
    if (o->object.setup && model_get(&t->view->world->assets, o->object.setup, &shape, NULL))
        return (round_shape){0};
    return (round_shape){.radius = shape->radius * o->object.scale,
                         .height = shape->height * o->object.scale};
}

const order_target *objects_target_of(const object_table *t, const movement *doing,
                                      order_target *found) {
    const known_object *o = objects_find(t, movement_target(doing));
    if (!o || !o->in_world)
        return NULL;
    *found = (order_target){o->object.id == t->self ? t->here : o->object.position,
                            object_cylinder(t, o)};
    return found;
}

bool objects_have_portal_by(const object_table *t, const acd_position *from, const acd_position *to,
                            float radius) {
    vec3 way = position_offset(from, to);
    for (size_t i = 0; i < t->known.capacity; i++) {
        const known_object *o = t->known.slots[i].value;
        if (!o || !o->is_obstacle || object_role(t, o) != ACD_LIVE_PORTAL)
            continue;
        vec3 there = position_offset(from, &o->object.position);
        float share = clamp_float(v3_dot(there, way) / max_float(v3_length_sq(way), EPSILON), 0, 1);
        vec3 aside = v3_sub(there, v3_scale(way, share));
        round_shape size = object_cylinder(t, o);
        if (sqrtf(v3_flat_length_sq(aside)) < size.radius + radius &&
            fabsf(aside.z) < size.height + radius)
            return true;
    }
    return false;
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
    if (o->in_world && !o->was_published)
        shape_loading_begin(t, o);
    o->was_published |= o->in_world;
    if (o->shape_job)
        return;
    acd_object shown = o->object;
    if (o->awaits_room)
        shown.state |= ACD_STATE_ETHEREAL;
    pose_as_drawn(t, o, &shown);
    bool was_obstacle = o->is_obstacle;
    // Without a Setup only a portal has a shape.
    bool has_shape = shown.setup || object_role(t, o) == ACD_LIVE_PORTAL;
    o->is_obstacle = has_shape && object_can_block(t, o);
    if (o->is_obstacle)
        o->is_obstacle = succeeded(t, acd_player_put_object(t->player, &shown, NULL));
    if (was_obstacle && !o->is_obstacle)
        acd_player_remove_object(t->player, shown.id);
    // Doors stop the remote bodies too.
    if (!(o->behavior & BEHAVIOR_DOOR))
        return;
    bool is_listed = o->is_obstacle && succeeded(t, acd_layer_put(t->doors, &shown, NULL));
    if (!is_listed)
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

void objects_put_to_sleep(object_table *t, known_object *o) {
    if (!o->awake)
        return;
    size_t index = 0;
    while (index < t->awake.count && t->awake.items[index] != o)
        index++;
    assert(index < t->awake.count);
    t->awake.items[index] = t->awake.items[--t->awake.count];
    // With nothing left to move it, it goes at once to where the server has it.
    if (o->awake->walks) {
        o->motion = o->awake->orders.given;
        o->object.position = *remote_body_latest(o->awake);
        objects_publish(t, o);
    }
    free(o->awake);
    o->awake = NULL;
}

void objects_leave_world(object_table *t, known_object *o) {
    o->in_world = false;
    objects_put_to_sleep(t, o);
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
    const known_object *self = objects_find(t, t->self);
    bool passes = self && (self->behavior & BEHAVIOR_PASSES_HOUSES) == BEHAVIOR_PASSES_HOUSES;
    bool changes = t->houses_yield != (placing || passes);
    t->houses_yield = placing || passes;
    guard_house(t, 0); // Those that the server has not described.
    for (size_t i = 0; changes && i < t->known.capacity; i++) {
        const known_object *o = t->known.slots[i].value;
        if (o && o->refuses_us)
            guard_house(t, o->object.id);
    }
}

void objects_note_house(object_table *t, known_object *o, bool admits_us) {
    o->refuses_us = !admits_us;
    if (admits_us)
        set_house(t, o->object.id, ACD_HOUSE_OPEN);
    else
        guard_house(t, o->object.id);
}

void objects_forget(object_table *t, known_object *o) {
    objects_leave_world(t, o);
    shape_loading_cancel(t, o);
    set_house(t, o->object.id, ACD_HOUSE_UNKNOWN);
    idmap_remove(&t->known, o->object.id);
    free_object(o);
}
