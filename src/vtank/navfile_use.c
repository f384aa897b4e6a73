// The objects of a .nav file: finding the one that a node means, and using it.
#include "vtank/navfile_follow.h"

#include "base/words.h"
#include "player/objects.h"
#include "vtank/navfile_points.h"

// Metres.
#define IN_SIGHT 20.0f          // Of the player, for an object that has only a name.
#define OLD_PORTAL_WITHIN 10.0f // Of its node, which is where its author stood.

enum {
    DOOR_TICKS = 5 * 30,
    MOST_DOORS = 8, // Tried on one leg, since two locked ones would take turns for ever.
};

// What a scene knows of an object of the layer, or NULL.
static const acd_scene_entry *entry_of(const acd_player *player, uint32_t id) {
    return scene_entry(player_scene(player), player_scene_id(player, id));
}

// ---- Finding

typedef struct {
    const acd_nav_node *node;
    chat_object wanted;
    const char *name; // In UTF-8.
} object_search;

static bool has_name(const acd_scene_entry *entry, const object_search *search) {
    if (!entry)
        return false;
    if (search->wanted.is_part)
        return find_word(entry->name, search->name);
    return same_name(entry->name, search->name);
}

static bool is_of_kind(const acd_player *player, uint32_t id, const chat_object *wanted) {
    acd_scene_role role = player_role_of(player, id);
    if (wanted->is_portal)
        return role == ACD_SCENE_PORTAL;
    return !wanted->by_key || role == ACD_SCENE_DOOR;
}

// The less the better, and infinite for an object that cannot be meant. Most ids in old files are
// stale, so an id only decides among those that fit.
static float misfit(const acd_player *player, const acd_object *object,
                    const object_search *search) {
    const acd_scene_entry *entry = entry_of(player, object->id);
    if ((entry && entry->traits->flags & ACD_TRAIT_HIDDEN) ||
        !is_of_kind(player, object->id, &search->wanted))
        return INFINITY;
    uint32_t guid = entry && !player_is_live(player) ? entry->guid : object->id;
    bool has_id = guid != 0 && guid == (uint32_t)search->node->id;
    float distance = v3_length(position_offset(&player->body.mover.position, &object->position));
    bool fits = distance <= IN_SIGHT && (!*search->name || has_name(entry, search));
    if (search->node->type == ACD_NODE_OLD_PORTAL) {
        distance = nav_metres_to(search->node->at, &object->position);
        fits = distance <= (has_id ? IN_SIGHT : OLD_PORTAL_WITHIN);
    }
    if (!fits)
        return INFINITY;
    return has_id ? 0 : distance;
}

// Its id is 0 if there is none.
static acd_object find_object(const acd_player *player, const object_search *search) {
    acd_object found = {0};
    // A server knows the names of more than a scene does.
    if (player_is_live(player) && *search->name &&
        player_find_named(player, search->name, NULL, &found, NULL) == ACD_OK &&
        is_of_kind(player, found.id, &search->wanted) &&
        v3_length(position_offset(&player->body.mover.position, &found.position)) <= IN_SIGHT)
        return found;
    found = (acd_object){0};
    const idmap *objects = &player->layer->objects;
    float least = INFINITY;
    for (size_t i = 0; i < objects->capacity; i++) {
        if (!objects->slots[i].value)
            continue;
        acd_object object = layer_object_asked(objects->slots[i].value);
        float off = misfit(player, &object, search);
        if (off < least) {
            least = off;
            found = object;
        }
    }
    return found;
}

bool nav_look_for_object(acd_nav_follower *f, const acd_player *player) {
    const acd_nav_node *node = nav_node(f);
    chat_command command = nav_command_of(node);
    object_search search = {node, command.object};
    search.wanted.is_portal |= node->type == ACD_NODE_OLD_PORTAL;
    bool is_vendor = node->type == ACD_NODE_VENDOR;
    buffer_free(&f->name);
    nav_add_node_text(&f->name, is_vendor ? node : &(acd_nav_node){.text = command.object.name});
    search.name = f->name.bytes ? f->name.bytes : "";
    // Neither a pack nor the skill of picking locks is known.
    bool is_beyond_us = search.wanted.is_carried || search.wanted.by_pick;
    if (f->name.failed || is_beyond_us || !(*search.name || search.wanted.is_portal))
        return !f->name.failed;
    acd_object found = find_object(player, &search);
    f->object = found.id;
    f->leg = (acd_leg){ACD_LEG_RUN, .stop = true, .to = found.position};
    return true;
}

// ---- Using

// Whether a scene tells what a use of it does. The rest may teleport, by a script of the server's.
static bool is_understood(const acd_scene_entry *entry) {
    if (!entry)
        return false;
    if (entry->role == ACD_SCENE_PORTAL)
        return portal_works(entry);
    if (entry->role == ACD_SCENE_DOOR || entry->role == ACD_SCENE_LIFESTONE)
        return true;
    return entry->role != ACD_SCENE_CREATURE && entry->activates_count > 0;
}

static float reach_of(const acd_player *player, uint32_t id) {
    const acd_scene_entry *entry = entry_of(player, id);
    if (!entry)
        return USE_REACH;
    float reach = entry->traits->reach, far_reach = max_float(reach, USE_REACH);
    if (!is_understood(entry))
        return far_reach;
    if (entry->role != ACD_SCENE_PORTAL)
        return player_role_of(player, id) == ACD_SCENE_DOOR && !player_finds_door_shut(player, id)
                   ? far_reach
                   : reach;
    if (player_is_live(player) || player_is_too_soon(player, entry))
        return far_reach;
    // One that cannot be used is run into.
    bool needs_touch = !can_be_used(entry) && portal_admits(entry->traits, &player->traveller);
    return needs_touch ? -INFINITY : reach;
}

bool nav_reaches_object(const acd_nav_follower *f, const acd_player *player, uint32_t *id) {
    if (node_is_point(nav_node(f)))
        return false;
    const char *name = f->name.bytes ? f->name.bytes : "";
    *id = f->object ? f->object : player_object_at(player, &f->leg.to, name);
    if (idmap_get(&player->layer->objects, *id))
        return player_gap_to(player, *id) <= reach_of(player, *id);
    vec3 way = position_offset(&player->body.mover.position, &f->leg.to);
    return v3_flat_length_sq(way) < USE_REACH * USE_REACH && fabsf(way.z) < USE_REACH;
}

// A door heeds nobody while it swings shut.
static bool is_door_busy(const acd_player *player, uint32_t id) {
    return mechanisms_ticks_to_wait(&player->mechanisms, player->scene, id) > 0;
}

static bool is_worth_waiting(const acd_player *player, uint32_t id) {
    const acd_scene_entry *entry = scene_entry(player->scene, id);
    if (entry && entry->role == ACD_SCENE_PORTAL)
        return player_is_too_soon(player, entry);
    return player_finds_door_shut(player, id) &&
           (is_door_busy(player, id) || mechanisms_ticks_to_act(&player->mechanisms) > 0);
}

static void note_hindrance(acd_nav_follower *f, uint32_t id, uint32_t legs) {
    f->hindrance = id;
    f->hindered_legs = legs;
}

static void say_why_barred(const acd_player *player, uint32_t id, acd_error *error) {
    char name[120], cause[200];
    portal_refusal(scene_entry(player->scene, id)->traits, &player->traveller, cause, sizeof cause);
    error_set(error, ACD_ERROR_BLOCKED, "%s %s",
              scene_describe(player->scene, id, name, sizeof name), cause);
}

static bool bars_player(const acd_player *player, uint32_t id) {
    const acd_scene_entry *entry = scene_entry(player->scene, id);
    return entry && portal_works(entry) && !portal_admits(entry->traits, &player->traveller);
}

// `reason` says why.
static bool stop_refused(acd_nav_follower *f, const acd_player *player, uint32_t id) {
    if (f->reason.status == ACD_ERROR_MEMORY)
        return nav_stop(f, ACD_ROUTE_GAVE_UP);
    if (player_is_live(player))
        return nav_stop(f, ACD_ROUTE_CANCELLED);
    note_hindrance(f, id, 0);
    f->is_refused = true;
    return nav_stop(f, ACD_ROUTE_BLOCKED);
}

// A server is asked through nav_hand_over, where a teleport may follow.
static bool can_use_alone(const acd_nav_follower *f, const acd_player *player, uint32_t id) {
    const acd_scene_entry *entry = entry_of(player, id);
    if (!player_is_live(player))
        return is_understood(entry);
    acd_scene_role role = player_role_of(player, id);
    if (role == ACD_SCENE_DOOR || (node_has_object(nav_node(f)) && nav_node(f)->id == CLASS_DOOR))
        return true;
    return f->options.ask_server && role != ACD_SCENE_PORTAL && is_understood(entry);
}

bool nav_use_object(acd_nav_follower *f, acd_player *player, uint32_t id) {
    const acd_nav_node *node = nav_node(f);
    acd_player_stop(player);
    // Offline there is no more to a vendor than getting there.
    if (node->type == ACD_NODE_VENDOR && !player_is_live(player))
        return nav_go_on(f);
    if (!can_use_alone(f, player, id))
        return nav_hand_over(f, player);
    if (is_worth_waiting(player, id)) {
        f->progress = (leg_progress){0};
        return true;
    }
    if (bars_player(player, id)) {
        say_why_barred(player, id, &f->reason);
        return stop_refused(f, player, id);
    }
    acd_scene_role role = player_role_of(player, id);
    bool is_needless = !id || (role == ACD_SCENE_DOOR && !player_finds_door_shut(player, id));
    if (!is_needless && acd_player_use(player, id, &f->reason) != ACD_OK)
        return stop_refused(f, player, id);
    if (role == ACD_SCENE_PORTAL)
        f->moved = MOVED_NOT;
    nav_next_step(f);
    return true;
}

// ---- What the body runs into

// A door that has refused is waited for only if a lever is about to act.
static void try_door(acd_nav_follower *f, acd_player *player, uint32_t id) {
    bool is_refused = acd_player_use(player, id, &f->refusal) == ACD_ERROR_BLOCKED && player->scene;
    if (is_refused)
        note_hindrance(f, id, 1);
    bool may_open = !is_refused || is_worth_waiting(player, id);
    f->door = id;
    f->door_ticks = may_open ? DOOR_TICKS : 0;
    f->doors_tried++;
}

static bool stands_for_door(acd_nav_follower *f, acd_player *player) {
    if (!player_finds_door_shut(player, f->door))
        f->door_ticks = 0;
    if (f->door_ticks == 0)
        return false;
    f->door_ticks--;
    acd_player_stop(player);
    return true;
}

bool nav_waits_for_door(acd_nav_follower *f, acd_player *player) {
    if (stands_for_door(f, player))
        return true;
    for (uint32_t i = 0; i < player->last_step.touched_count; i++) {
        uint32_t id = player->last_step.touched[i];
        bool is_tried = id == f->door && f->doors_tried > 0; // On this leg.
        if (is_tried || !player_finds_door_shut(player, id) || f->doors_tried == MOST_DOORS)
            continue;
        acd_player_stop(player);
        f->progress = (leg_progress){0};
        if (is_door_busy(player, id))
            return true;
        try_door(f, player, id);
        return stands_for_door(f, player);
    }
    if (player_finds_door_shut(player, f->door))
        return false;
    if (f->hindrance == f->door)
        note_hindrance(f, 0, 0);
    f->door = 0;
    return false;
}

void nav_watch_for_refusal(acd_nav_follower *f, const acd_player *player) {
    for (uint32_t i = 0; i < player->last_step.touched_count; i++) {
        uint32_t id = player->last_step.touched[i];
        acd_object portal;
        if (!bars_player(player, id) || !acd_layer_get(player->layer, id, &portal) ||
            v3_length(position_offset(&portal.position, &f->leg.to)) > PORTAL_DEPTH)
            continue;
        // It is the next leg that will fail.
        note_hindrance(f, id, 2);
        say_why_barred(player, id, &f->refusal);
    }
}
