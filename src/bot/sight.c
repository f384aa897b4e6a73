// The objects that a bot sees, a server's or a scene's alike, and their coming and going.
#include "bot/bot.h"

#include "base/words.h"
#include "client/client.h"
#include "pilot/lookout.h"

#include <stdlib.h>

#define LOOK_EVERY 0.25 // Seconds.

typedef struct {
    acd_bot_object object;
    double seen_at;
    char name[];
} seen_object;

typedef struct {
    acd_bot *bot;
    acd_bot_filter filter;
    acd_bot_object_fn *visit;
    void *user;
} object_query;

const char *sight_plain_name(const char *name) {
    return *name == '+' ? name + 1 : name;
}

static acd_bot_object as_seen(const acd_bot *bot, const char *name, uint32_t id, acd_live_role role,
                              const acd_position *at) {
    return (acd_bot_object){sight_plain_name(name), id, role, *at,
                            .distance = distance_from_player(bot->player, at)};
}

static void offer(const object_query *query, acd_bot_object object) {
    const acd_bot_filter *wanted = &query->filter;
    if (object.role == ACD_LIVE_SELF || (wanted->roles && !(wanted->roles & 1u << object.role)))
        return;
    if (wanted->within != 0 && !(object.distance <= wanted->within))
        return;
    if (!wanted->name || same_name(object.name, sight_plain_name(wanted->name)))
        query->visit(query->user, &object);
}

// ---- On a server

static acd_live_role role_live(const object_table *t, const known_object *o) {
    acd_live_role role = object_role(t, o);
    if (role != ACD_LIVE_CREATURE && role != ACD_LIVE_THING)
        return role;
    if (o->behavior & BEHAVIOR_VENDOR)
        return ACD_LIVE_VENDOR;
    if (o->behavior & BEHAVIOR_CORPSE)
        return ACD_LIVE_CORPSE;
    if (o->behavior & BEHAVIOR_LIFESTONE)
        return ACD_LIVE_LIFESTONE;
    if (role == ACD_LIVE_CREATURE)
        return o->behavior & BEHAVIOR_ATTACKABLE ? ACD_LIVE_MONSTER : role;
    bool is_switch = o->item_type & ITEM_MISCELLANEOUS && o->behavior & BEHAVIOR_FIXED &&
                     o->usable & USABLE_IN_WORLD;
    return is_switch ? ACD_LIVE_SWITCH : role;
}

// Not by acd_live_list_objects, which would have every body in sight simulated.
static void list_live(const object_query *query) {
    const object_table *t = &query->bot->session.live->objects;
    for (size_t i = 0; i < t->known.capacity; i++) {
        const known_object *o = t->known.slots[i].value;
        if (o && object_is_shown(t, o))
            offer(query,
                  as_seen(query->bot, o->name, o->object.id, role_live(t, o), &o->object.position));
    }
}

// ---- Offline

// As far as ACE tells of objects.
static bool is_in_range(const acd_bot *bot, const acd_position *at) {
    return blocks_apart(at->cell, bot->player->body.mover.position.cell) <= 1;
}

static acd_live_role role_offline(const acd_scene_entry *entry, acd_kind kind) {
    if (entry && entry->role == ACD_SCENE_DOOR)
        return ACD_LIVE_DOOR;
    if (entry && entry->role == ACD_SCENE_PORTAL)
        return ACD_LIVE_PORTAL;
    if (entry && entry->role == ACD_SCENE_LIFESTONE)
        return ACD_LIVE_LIFESTONE;
    if (entry && entry->role == ACD_SCENE_SWITCH)
        return ACD_LIVE_SWITCH;
    if (kind == ACD_KIND_THING)
        return ACD_LIVE_THING;
    return kind == ACD_KIND_CREATURE ? ACD_LIVE_CREATURE : ACD_LIVE_PLAYER;
}

static bool see_item(const acd_bot *bot, uint32_t id, acd_bot_object *found) {
    const acd_scene_entry *entry = scene_entry(bot->scene, id);
    acd_object object;
    if (!acd_layer_get(bot->player->layer, id, &object) || !is_in_range(bot, &object.position) ||
        (entry && entry->traits->flags & ACD_TRAIT_HIDDEN))
        return false;
    *found = as_seen(bot, entry ? entry->name : "", id, role_offline(entry, object.kind),
                     &object.position);
    return true;
}

static bool see_companion(const acd_bot *bot, const acd_bot *other, acd_bot_object *found) {
    const acd_position *at = &other->player->body.mover.position;
    *found = as_seen(bot, other->offline.name, other->offline.id, ACD_LIVE_PLAYER, at);
    return other != bot && other->state.stage != ACD_BOT_CLOSED &&
           other->player->phase == ACD_PHASE_IN_WORLD && is_in_range(bot, at);
}

static void list_offline(const object_query *query) {
    const idmap *objects = &query->bot->player->layer->objects;
    acd_bot_object object;
    for (size_t i = 0; i < objects->capacity; i++)
        if (objects->slots[i].value && see_item(query->bot, objects->slots[i].id, &object))
            offer(query, object);
    for (size_t i = 0; bot_in_company(query->bot, i); i++)
        if (see_companion(query->bot, bot_in_company(query->bot, i), &object))
            offer(query, object);
}

// ---- Either

static bool can_see(const acd_bot *bot) {
    return bot->state.stage == ACD_BOT_PLAYING || bot->state.stage == ACD_BOT_DEAD;
}

void acd_bot_list_objects(acd_bot *bot, const acd_bot_filter *filter, acd_bot_object_fn *visit,
                          void *user) {
    object_query query = {bot, filter ? *filter : (acd_bot_filter){0}, visit, user};
    if (!can_see(bot))
        return;
    if (bot_is_live(bot))
        list_live(&query);
    else
        list_offline(&query);
}

static void keep_nearest(void *user, const acd_bot_object *object) {
    acd_bot_object *nearest = user;
    if (!nearest->id || object->distance < nearest->distance)
        *nearest = *object;
}

bool acd_bot_find(acd_bot *bot, const acd_bot_filter *filter, acd_bot_object *found) {
    *found = (acd_bot_object){""};
    acd_bot_list_objects(bot, filter, keep_nearest, found);
    return found->id != 0;
}

bool sight_track(acd_bot *bot, uint32_t id, acd_bot_object *found) {
    if (!can_see(bot))
        return false;
    if (bot_is_live(bot)) {
        acd_live_object o;
        if (!acd_live_find_object(bot->session.live, id, &o) || o.role == ACD_LIVE_SELF)
            return false;
        const object_table *t = &bot->session.live->objects;
        *found = as_seen(bot, o.name, id, role_live(t, objects_find(t, id)), &o.object.position);
        return true;
    }
    for (size_t i = 0; bot_in_company(bot, i); i++)
        if (bot_in_company(bot, i)->offline.id == id)
            return see_companion(bot, bot_in_company(bot, i), found);
    return see_item(bot, id, found);
}

// ---- Coming and going

static seen_object *add_seen(acd_bot *bot, const acd_bot_object *object) {
    size_t size = strlen(object->name) + 1;
    seen_object *seen = malloc(sizeof *seen + size);
    if (!seen || !idmap_put(&bot->seen, object->id, seen)) {
        free(seen);
        error_no_memory(&bot->failure);
        return NULL;
    }
    memcpy(seen->name, object->name, size);
    news_add(bot, (acd_bot_event){ACD_NEWS_APPEARED, .object = *object});
    return seen;
}

static void note_seen(void *user, const acd_bot_object *object) {
    acd_bot *bot = user;
    seen_object *seen = idmap_get(&bot->seen, object->id);
    if (!seen)
        seen = add_seen(bot, object);
    if (!seen)
        return;
    seen->object = *object;
    seen->object.name = seen->name;
    seen->seen_at = bot->state.seconds;
}

void sight_look(acd_bot *bot) {
    if (bot->state.seconds < bot->next_look)
        return;
    bot->next_look = bot->state.seconds + LOOK_EVERY;
    acd_bot_list_objects(bot, NULL, note_seen, bot);
    // Removing one can move another into its slot.
    for (size_t i = 0; i < bot->seen.capacity;) {
        seen_object *seen = bot->seen.slots[i].value;
        if (!seen || seen->seen_at == bot->state.seconds) {
            i++;
            continue;
        }
        news_add(bot, (acd_bot_event){ACD_NEWS_VANISHED, .object = seen->object});
        idmap_remove(&bot->seen, seen->object.id);
        free(seen);
    }
}
