// The scene's objects in a survey. A door is a wall until the body has come within reach of
// something that opens it, and a portal within a dungeon leads on once the body has come to it.
#include "audit/audit.h"

#include "acedb/weenie.h"
#include "player/objects.h"
#include "world/layer.h"

#include <acdream/query.h>

#include <stdlib.h>

#define LEAST_RADIUS 0.5f
#define RUN_UP 2.0f // From this far beyond its reach, the body runs at an object.
#define LONGEST_REACH 12.0f
#define HIGHEST_TRY 6.0f // Nothing farther above or below is tried for.
#define ROUND_DOOR 3.0f  // Moves from this far beyond a door's edge may have been stopped by it.
#define KEY_REACH 2.0f
#define BLIND_REACH 1.3f // A server's for an item: a human's radius, and the usual 0.6 m.
#define EYE_HEIGHT 1.6f
#define KEY_HEIGHT 0.2f // Clear of what it lies on.

enum {
    LONGEST_CHAIN_TICKS = 60 * 30 // Levers may work each other in a ring.
};

static bool has_any_key(const auditor *a) {
    return !a->options.traveller || a->options.traveller->keys.count == 0;
}

static bool has_trait(const acd_scene_entry *entry, uint32_t trait) {
    return entry->traits->flags & trait && !(entry->traits->flags & ACD_TRAIT_INERT);
}

// What a script waits for cannot be known, so its object gets the benefit of the doubt.
static bool is_scripted(const auditor *a, const acd_scene_entry *entry) {
    return a->options.content && idmap_get(&a->options.content->scripted, entry->guid);
}

// A statue or a chest, which nothing takes away.
static bool is_fixture(const auditor *a, const acd_scene_entry *entry) {
    return entry->role == ACD_SCENE_THING && entry->traits->flags & ACD_TRAIT_SOLID &&
           !entry->spawned && entry->activator_count == 0 && !is_scripted(a, entry);
}

static bool starts_as_wall(const auditor *a, const acd_scene_entry *door) {
    uint32_t flags = door->traits->flags;
    if (door->role != ACD_SCENE_DOOR || flags & ACD_TRAIT_OPEN || is_scripted(a, door))
        return false;
    bool can_unlock = traveller_has_key(&a->traveller, door->traits) ||
                      (has_any_key(a) && flags & ACD_TRAIT_PICKABLE);
    return !has_trait(door, ACD_TRAIT_USE) || (flags & ACD_TRAIT_LOCKED && !can_unlock);
}

// One that nobody sees is there to take whoever passes, so the way must lead round it.
static bool is_trap_portal(const auditor *a, const acd_scene_entry *entry) {
    char why[NAME_TEXT];
    return portal_works(entry) && has_trait(entry, ACD_TRAIT_TOUCH) &&
           has_trait(entry, ACD_TRAIT_HIDDEN) && audit_admits(a, entry, why);
}

// The planner knows no traveller who has everything, so this one gets what the landblock asks for.
static acd_status equip_for(auditor *a, const acd_traits *traits, acd_error *error) {
    const acd_traveller *given = a->options.traveller;
    if ((!given || given->level == 0) && traits->least_level > a->traveller.level)
        a->traveller.level = traits->least_level;
    acd_status status = ACD_OK;
    if (*traits->key && has_any_key(a))
        status = acd_traveller_add_key(&a->traveller, traits->key, NULL);
    if (*traits->flag && (!given || given->flags.count == 0))
        status = acd_traveller_add_flag(&a->traveller, traits->flag, NULL);
    return status == ACD_ERROR_MEMORY ? error_no_memory(error) : ACD_OK;
}

// All but those that are shut are only there to be touched and measured.
static acd_status put_object(auditor *a, uint32_t id, bool is_shut) {
    const placed_item *placed;
    acd_status status = scene_place_item(a->options.scene, id, &placed, NULL);
    if (status != ACD_OK)
        return status;
    acd_object object = placed->item.object;
    if (is_shut)
        object.state &= ~(uint32_t)ACD_STATE_ETHEREAL;
    else
        object.state |= ACD_STATE_ETHEREAL;
    return acd_layer_put(a->layer, &object, NULL);
}

static acd_status list_object(auditor *a, uint32_t id, acd_error *error) {
    const acd_scene_entry *entry = scene_entry(a->options.scene, id);
    acd_status status = equip_for(a, entry->traits, error);
    bool is_shut = starts_as_wall(a, entry) || is_trap_portal(a, entry) || is_fixture(a, entry);
    if (status != ACD_OK || !(is_shut || portal_works(entry) || entry->activates_count > 0))
        return status;
    status = put_object(a, id, is_shut);
    if (status == ACD_ERROR_MEMORY)
        return error_no_memory(error);
    audit_object listed = {id, entry, entry->position, LEAST_RADIUS};
    // One that the world has no place for is listed too, and is never reached.
    const layer_object *put = idmap_get(&a->layer->objects, id);
    if (put) {
        listed.position = put->asked.position;
        listed.radius = max_float(put->model->radius * put->asked.scale, LEAST_RADIUS);
        listed.is_shut = is_shut;
    }
    bool has_memory =
        locate_indoors(a->view->world, &listed.position) && ARRAY_PUSH(a->objects, listed);
    return has_memory ? ACD_OK : error_no_memory(error);
}

acd_status list_objects(auditor *a, acd_error *error) {
    const uint32_t *ids;
    size_t count = acd_scene_ids_in(a->options.scene, a->landblock, &ids);
    acd_status status = traveller_copy(&a->traveller, a->options.traveller, error);
    a->traveller.recalls.count = 0; // A recall would be a way round any door.
    if (status == ACD_OK && count > 0)
        status = acd_layer_create(a->view->world, &a->layer, error);
    for (size_t i = 0; i < count && status == ACD_OK; i++)
        status = list_object(a, ids[i], error);
    acd_view_set_layer(a->view, a->layer);
    return status;
}

void free_objects(auditor *a) {
    acd_view_set_layer(a->view, NULL);
    acd_layer_free(a->layer);
    for (size_t i = 0; i < a->objects.count; i++)
        free((void *)a->objects.items[i].spots.items);
    free(a->objects.items);
    traveller_clear(&a->traveller);
}

static int compare_ids(const void *id, const void *object) {
    uint32_t a = *(const uint32_t *)id, b = ((const audit_object *)object)->id;
    return (a > b) - (a < b);
}

audit_object *audit_object_of(const auditor *a, uint32_t id) {
    if (a->objects.count == 0)
        return NULL;
    return bsearch(&id, a->objects.items, a->objects.count, sizeof(audit_object), compare_ids);
}

// ---- Coming within reach

static bool acts_on_touch(const acd_scene_entry *entry) {
    bool is_trodden = entry->role == ACD_SCENE_PORTAL || entry->role == ACD_SCENE_PLATE;
    return is_trodden && has_trait(entry, ACD_TRAIT_TOUCH);
}

static bool acts_on_use(const acd_scene_entry *entry) {
    return has_trait(entry, ACD_TRAIT_USE) && !(entry->traits->flags & ACD_TRAIT_HIDDEN);
}

static bool is_reached_from(const audit_object *object, spot_node *spot) {
    for (size_t i = 0; i < object->spots.count; i++)
        if (spot_root(object->spots.items[i]) == spot_root(spot))
            return true;
    return false;
}

static void note_reached(auditor *a, audit_object *object, spot_node *from) {
    if (object->spots.count == 0)
        object->spots_when_reached = a->survey.spots.count;
    if (!is_reached_from(object, from))
        a->out_of_memory |= !ARRAY_PUSH(object->spots, from);
}

// A server lets a use through a wall, but no player could click on the object there.
static bool can_see_into(const auditor *a, uint32_t from, uint32_t to) {
    if (from == to || (!id_is_room(from) && !id_is_room(to)))
        return true;
    uint32_t inner = id_is_room(from) ? from : to, other = inner == from ? to : from;
    const cell *room = block_of(inner) == a->landblock ? block_cell(a->home, inner) : NULL;
    for (uint32_t i = 0; room && i < room->room.opening_count; i++) {
        const cell *next = room->room.openings[i].neighbour;
        if (id_is_room(other) ? next && next->id == other : room->room.openings[i].outdoors)
            return true;
    }
    return false;
}

static bool is_armed_trap(const auditor *a, uint32_t id) {
    const audit_object *object = audit_object_of(a, id);
    return object && object->is_shut && object->entry->role == ACD_SCENE_PORTAL;
}

// A portal that must be entered is of no use on a move that a hidden one ends.
static bool yields_to_traps(const audit_object *object) {
    return object->entry->role == ACD_SCENE_PORTAL && !object->is_shut &&
           (acts_on_touch(object->entry) || object->entry->traits->reach < 0);
}

// These two are about the last move of the survey's body.
static bool has_met_trap(const auditor *a) {
    for (uint32_t i = 0; i < a->survey.walker.touched_count; i++)
        if (is_armed_trap(a, a->survey.walker.touched[i]))
            return true;
    return false;
}

static bool has_got_to(const auditor *a, const audit_object *object) {
    const survey_walker *surveyor = &a->survey.walker;
    const acd_position *at = &surveyor->body.mover.position;
    for (uint32_t i = 0; i < surveyor->touched_count; i++)
        if (surveyor->touched[i] == object->id && acts_on_touch(object->entry))
            return true;
    return acts_on_use(object->entry) && can_see_into(a, at->cell, object->position.cell) &&
           body_gap_to(a->view, &surveyor->body, object->id) <= object->entry->traits->reach;
}

static bool door_yields(const auditor *a, const audit_object *door, const spot_node *to) {
    const acd_position from = spot_position(to);
    const mechanisms at_rest = {0};
    door_answer answer =
        door_answer_to(&at_rest, a->options.scene, door->id, &door->position, &a->traveller, &from);
    return answer == DOOR_YIELDS || answer == DOOR_YIELDS_TO_KEY;
}

static void try_to_reach(auditor *a, audit_object *object, spot_node *from) {
    const acd_position start = spot_position(from);
    vec3 way = position_offset(&start, &object->position);
    float range =
        object->radius + clamp_float(object->entry->traits->reach, 0, LONGEST_REACH) + RUN_UP;
    if (v3_flat_length_sq(way) > range * range || fabsf(way.z) > HIGHEST_TRY ||
        is_reached_from(object, from))
        return;
    if (object->entry->role == ACD_SCENE_DOOR && !door_yields(a, object, from))
        return;
    // A run at it, then a jump from there, for one that hangs in the air or over a drop.
    survey_move move = {way.x, way.y, acd_heading_of_direction(way)};
    survey_walker_move(&a->survey.walker, &from->at, &move);
    if (!has_got_to(a, object) && acts_on_touch(object->entry)) {
        move.charge = 1;
        survey_walker_move(&a->survey.walker, &from->at, &move);
    }
    if (!has_got_to(a, object))
        return;
    if (!yields_to_traps(object) || !has_met_trap(a))
        note_reached(a, object, from);
    else if (!object->trapped_from)
        object->trapped_from = from;
}

// The planner finds a sliver of a portal that a hidden one leaves free, which a straight run
// misses.
static void plan_past_trap(auditor *a, audit_object *portal) {
    if (!portal->trapped_from || portal->spots.count > 0 || portal->is_planned_for ||
        !portal_works(portal->entry))
        return;
    portal->is_planned_for = true;
    acd_position goal;
    a->out_of_memory |= scene_destination(a->options.scene, portal->id, &goal, NULL) != ACD_OK;
    survey_walker_move(&a->survey.walker, &portal->trapped_from->at, &(survey_move){0});
    if (!a->out_of_memory && !plan_in_scene(a, &goal).is_impossible)
        note_reached(a, portal, portal->trapped_from);
}

// The touches of one spot's moves are listed together. Returns where those after `first` end.
static size_t take_touches(auditor *a, size_t first) {
    const survey_touch *touches = a->survey.touches.items;
    spot_node *from = touches[first].from;
    bool meets_trap = false;
    size_t end = first;
    for (; end < a->survey.touches.count && touches[end].from == from; end++)
        meets_trap |= is_armed_trap(a, touches[end].id);
    for (size_t i = first; i < end; i++) {
        audit_object *object = audit_object_of(a, touches[i].id);
        if (object && acts_on_touch(object->entry) && !(meets_trap && yields_to_traps(object)))
            note_reached(a, object, from);
    }
    return end;
}

static void find_reached(auditor *a) {
    survey *s = &a->survey;
    for (size_t i = 0; i < s->touches.count;)
        i = take_touches(a, i);
    s->touches.count = 0;
    for (size_t i = 0; i < a->objects.count; i++) {
        audit_object *object = &a->objects.items[i];
        if (!acts_on_touch(object->entry) && !acts_on_use(object->entry))
            continue;
        for (; object->spots_tried < s->spots.count; object->spots_tried++)
            try_to_reach(a, object, s->spots.items[object->spots_tried]);
        plan_past_trap(a, object);
    }
}

static float distance_after_run(auditor *a, const spot_node *from, const acd_position *to) {
    const acd_position start = spot_position(from);
    vec3 way = position_offset(&start, to);
    survey_walker_move(&a->survey.walker, &from->at, &(survey_move){way.x, way.y});
    return v3_length(position_offset(&a->survey.walker.body.mover.position, to));
}

// A server asks only for distance, but a player must see a key to go for it. Furniture hides none,
// and one that is right behind a door may show through it.
static bool can_pick_up_from(auditor *a, const spot_node *spot, const acd_position *key) {
    acd_position eye = spot_position(spot);
    if (v3_length(position_offset(&eye, key)) >= KEY_REACH)
        return false;
    acd_position seen = *key;
    eye.origin.z += EYE_HEIGHT;
    seen.origin.z += KEY_HEIGHT;
    acd_hit hit;
    acd_status status = acd_cast(a->view, &eye, &seen, NULL, &hit, NULL);
    a->out_of_memory |= status == ACD_ERROR_MEMORY;
    if (status != ACD_OK)
        return false;
    const audit_object *in_way = audit_object_of(a, hit.object);
    if (in_way && in_way->entry->role == ACD_SCENE_DOOR)
        return distance_after_run(a, spot, key) < BLIND_REACH;
    bool is_wall = hit.surface == ACD_SURFACE_ROOM || hit.surface == ACD_SURFACE_BUILDING;
    return !is_wall || v3_length(position_offset(&hit.position, &seen)) < KEY_HEIGHT;
}

static bool can_pick_up(auditor *a, const acd_position *key) {
    for (size_t i = 0; i < a->survey.spots.count; i++)
        if (can_pick_up_from(a, a->survey.spots.items[i], key))
            return true;
    return false;
}

// Only keys that lie about: what chests and creatures hold is not read.
static void pick_up_keys(auditor *a) {
    size_t before = a->traveller.keys.count;
    for (size_t i = 0; i < a->rows.count && !has_any_key(a); i++) {
        const db_instance *placed = a->rows.items[i].placed;
        acd_position at;
        if (placed && instance_appears(placed) && placed->weenie->key_code &&
            served_position(&placed->written, &at) && can_pick_up(a, &at))
            a->out_of_memory |= acd_traveller_add_key(&a->traveller, placed->weenie->key_code,
                                                      NULL) == ACD_ERROR_MEMORY;
    }
    for (size_t i = 0; i < a->objects.count && a->traveller.keys.count > before; i++)
        if (a->objects.items[i].is_shut)
            a->objects.items[i].spots_tried = 0;
}

// ---- Acting

static float distance_from(const auditor *a, const audit_object *object, const spot_node *spot) {
    return v3_length(v3_sub(spot_point(&a->survey, spot), object->position.origin));
}

static bool has_room_at(auditor *a, const spot_node *spot) {
    const acd_position place = spot_position(spot);
    return audit_drop_body(a, &place, NULL) == ACD_OK &&
           v3_length(position_offset(&place, &a->survey.walker.body.mover.position)) < UNMOVED;
}

// The farthest new spot that is clear of the door when it is shut, or NULL.
static spot_node *find_nook(auditor *a, const audit_object *door) {
    spot_node *found = NULL;
    a->out_of_memory |= put_object(a, door->id, true) == ACD_ERROR_MEMORY;
    for (size_t i = door->spots_when_opened; i < a->survey.spots.count; i++) {
        spot_node *spot = a->survey.spots.items[i];
        bool is_farther = !found || distance_from(a, door, spot) > distance_from(a, door, found);
        if (is_farther && has_room_at(a, spot))
            found = spot;
    }
    a->out_of_memory |= put_object(a, door->id, false) == ACD_ERROR_MEMORY;
    return found;
}

void open_door(auditor *a, audit_object *door) {
    survey *s = &a->survey;
    size_t known = s->spots.count;
    door->is_shut = false;
    door->spots_when_opened = known;
    a->out_of_memory |= put_object(a, door->id, false) == ACD_ERROR_MEMORY;
    survey_retry(s, box_around(door->position.origin, door->radius + ROUND_DOOR));
    survey_spread(s);
    // The ground that the door itself stood on is no gain.
    for (size_t i = known; i < s->spots.count && !door->beyond; i++)
        if (distance_from(a, door, s->spots.items[i]) > door->radius + RUN_UP)
            door->beyond = s->spots.items[i];
    // A lever's door must be passed in time, however little lies behind it.
    if (door->lever && !door->beyond)
        door->beyond = find_nook(a, door);
}

// By the rules of play, so that links are followed as they are there.
static bool open_doors_by(auditor *a, const audit_object *lever, const spot_node *spot) {
    const acd_scene *scene = a->options.scene;
    const acd_position from = spot_position(spot);
    mechanisms all = {0};
    mechanisms_use(&all, scene, lever->id, traveller_has_key(&a->traveller, lever->entry->traits),
                   &from);
    for (int i = 0; i < LONGEST_CHAIN_TICKS && mechanisms_ticks_to_act(&all) > 0; i++)
        mechanisms_tick(&all, scene, &(acd_step_events){0}, true, &from);
    a->out_of_memory |= all.failed;
    bool has_opened = false;
    for (uint32_t i = 0; i < all.count; i++) {
        audit_object *door = audit_object_of(a, all.astir[i].id);
        if (!door || !door->is_shut || door->entry->role != ACD_SCENE_DOOR ||
            !door_lets_through(&all, scene, door->id))
            continue;
        door->lever = door == lever ? NULL : lever;
        open_door(a, door);
        has_opened = true;
    }
    return has_opened;
}

static bool take_portal(auditor *a, audit_object *portal) {
    char why[NAME_TEXT];
    acd_position to;
    if (portal->arrival || !audit_is_here(a, &portal->entry->destination) ||
        !audit_admits(a, portal->entry, why))
        return false;
    acd_status status = scene_destination(a->options.scene, portal->id, &to, NULL);
    a->out_of_memory |= status != ACD_OK;
    if (status != ACD_OK || audit_start_at(a, &to, portal->id, NULL) != ACD_OK)
        return false;
    portal->arrival = a->arrivals.items[a->arrivals.count - 1].spot;
    return true;
}

bool work_objects(auditor *a) {
    pick_up_keys(a);
    find_reached(a);
    bool has_opened = false;
    for (size_t i = 0; i < a->objects.count; i++) {
        audit_object *object = &a->objects.items[i];
        for (; object->spots_acted < object->spots.count; object->spots_acted++) {
            if (object->entry->role == ACD_SCENE_PORTAL)
                has_opened |= take_portal(a, object);
            else
                has_opened |= open_doors_by(a, object, object->spots.items[object->spots_acted]);
        }
    }
    return has_opened;
}
