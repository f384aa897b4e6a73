// Using things: doors and their keys, levers, lifestones, and gifts. Doors and levers work by the
// same mechanisms as offline.
#include "base/words.h"
#include "server/state.h"
#include "session/results.h"

// Seconds.
#define APPROACH_LIMIT 15.0
#define DOOR_SWING 0.5
#define GIFT_AFTER 1.0
#define TALK_TAKES 3.0

enum {
    ON = 0x0B,
    OFF = 0x0C,
    USUAL_MOVE_FLAGS = 0x0001EE0F,
    SOUND_OF_LOCK = 0x94,
    ITEM_TOKEN = 0x80,
};

// ---- Doors

static void swing(server *s, thing *door, bool open) {
    movement motion = door->motion;
    motion.forward = open ? ON : OFF;
    thing_move(s, door, motion, false);
    door->is_open = open;
    door->is_unlocked = false;
    door->solid_at = open ? 0 : s->now + DOOR_SWING;
    if (open)
        thing_set_state(s, door, door->state | ACD_STATE_ETHEREAL);
}

static void update_door(server *s, thing *door) {
    bool is_open = door_is_open(&s->mechanisms, s->database, door->id);
    if (is_open != door->is_open)
        swing(s, door, is_open);
    if (!door->solid_at || s->now < door->solid_at)
        return;
    for (size_t i = 0; i < s->thing_slots; i++)
        if (s->things[i].owner && thing_gap(s, &s->things[i], door) < 0)
            return;
    door->solid_at = 0;
    thing_set_state(s, door, door->state & ~(uint32_t)ACD_STATE_ETHEREAL);
}

void uses_run_mechanisms(server *s) {
    s->ticked_until = fmax(s->ticked_until, s->now - 1);
    while (s->ticked_until + (double)ACD_TICK <= s->now) {
        s->ticked_until += (double)ACD_TICK;
        mechanisms_tick(&s->mechanisms, s->database, &(acd_step_events){0}, true, &s->last_user_at);
    }
    for (size_t i = 0; i < s->thing_slots; i++)
        if (s->things[i].guid && s->things[i].is.type == THING_DOOR)
            update_door(s, &s->things[i]);
}

static bool is_locked(const thing *door) {
    bool has_lock =
        door->is.locked || (door->entry && door->entry->traits->flags & ACD_TRAIT_LOCKED);
    return has_lock && !door->is_unlocked;
}

static void use_door(session *client, thing *door) {
    server *s = client->server;
    const acd_position *at = &door->is.position, *from = &client->player->is.position;
    bool is_behind = quat_unrotate(at->rotation, position_offset(at, from)).y < 0;
    if (is_locked(door) && !is_behind && !door->is_open) {
        session_send(client,
                     (message){.kind = MSG_TRANSIENT_TEXT, .notice.text = "The door is locked!"});
        session_send(
            client,
            (message){.kind = MSG_SOUND, .guid = door->guid, .change.effect = SOUND_OF_LOCK});
        return;
    }
    mechanisms_use(&s->mechanisms, s->database, door->id, door->is_unlocked, from);
    update_door(s, door);
}

// Returns the code for UseDone.
static uint32_t apply_key(session *client, thing *door, const carried_item *key) {
    // ACE gives only a text for an item that is not for doors.
    if (key && !key->code)
        return 0;
    if (door->is_open)
        return RESULT_ALREADY_OPEN;
    if (!is_locked(door))
        return RESULT_NOT_LOCKED;
    if (!door->is.key || !*door->is.key)
        return RESULT_TAKES_NO_KEY;
    if (!key || !same_word(key->code, door->is.key))
        return RESULT_WRONG_KEY;
    door->is_unlocked = true;
    session_say(client, "The door has been unlocked.");
    return 0;
}

// ---- Gifts

static void begin_talk(session *client, thing *giver) {
    double now = client->server->now;
    talk_tell(client, giver, "Give this back to me, and you may leave.");
    giver->talks_until = now + TALK_TAKES;
    client->giver = giver;
    client->gift_at = now + GIFT_AFTER;
}

static void take_gift(session *client, const thing *taker, carried_item *item, uint32_t guid) {
    bool is_wanted = item && taker->is.gift && same_word(item->name, taker->is.gift);
    if (!is_wanted || client->server->now < taker->talks_until) {
        session_send(client, (message){.kind = MSG_INVENTORY_FAILED, .guid = guid});
        return;
    }
    item->guid = 0;
    session_send(client, (message){.kind = MSG_REMOVE_ITEM, .guid = guid});
    session_send(client,
                 (message){.kind = MSG_CONTAINED, .guid = guid, .item.target = taker->guid});
    account_of(client)->in_training = false;
    account_of(client)->lifestone = taker->is.destination;
    recalls_begin_trip(client, TRIP_CERTAIN, taker->is.destination, TALK_TAKES);
}

// ---- Using

static void use(session *client, thing *used) {
    server *s = client->server;
    s->last_user_at = client->player->is.position;
    if (used->entry && !(used->entry->traits->flags & ACD_TRAIT_USE)) {
        session_fault(client, "used %s, which cannot be used", used->name);
    } else if (used->is.type == THING_DOOR) {
        use_door(client, used);
    } else if (used->is.type == THING_PORTAL) {
        portals_enter(client, used);
    } else if (used->is.type == THING_LIFESTONE) {
        account_of(client)->lifestone = client->player->is.position;
        session_say_as(client, CHAT_MAGIC, "You have attuned your spirit to this lifestone.");
    } else if (used->is.gift) {
        begin_talk(client, used);
    } else if (used->entry) {
        mechanisms_use(&s->mechanisms, s->database, used->id, false, &s->last_user_at);
    }
}

// For a `target` of NULL it has come to nothing.
static void finish(session *client, thing *target) {
    const message *errand = &client->errand;
    uint32_t code = 0;
    client->approached = NULL;
    if (target && errand->kind == MSG_GIVE)
        take_gift(client, target, character_item(client, errand->guid), errand->guid);
    else if (target && errand->kind == MSG_USE_WITH_TARGET)
        code = apply_key(client, target, character_item(client, errand->guid));
    else if (target)
        use(client, target);
    if (errand->kind != MSG_GIVE)
        session_send_code(client, MSG_USE_DONE, code);
}

static bool is_in_reach(const session *client, const thing *t) {
    return thing_gap(client->server, client->player, t) <= thing_use_radius(t);
}

void uses_take(session *client, const message *m) {
    thing *used = thing_find(client->server, m->kind == MSG_USE ? m->guid : m->item.target);
    client->errand = *m;
    if (!used || client->in_portal_space) {
        finish(client, NULL);
        return;
    }
    uint32_t type = used->is.type == THING_PORTAL ? MOVEMENT_TO_POSITION : MOVEMENT_TO_OBJECT;
    movement steering = {.type = is_in_reach(client, used) ? MOVEMENT_TURN_TO_OBJECT : type,
                         .style = NON_COMBAT,
                         .target = used->guid,
                         .cell = used->is.position.cell,
                         .origin = used->is.position.origin,
                         .param_flags = USUAL_MOVE_FLAGS,
                         .distance_to_object = thing_use_radius(used),
                         .fail_distance = 1e9f,
                         .speed = 1,
                         .walk_run_threshold = 15,
                         .run_rate = RUN_RATE};
    thing_move(client->server, client->player, steering, false);
    client->approached = used;
    client->approach_ends = client->server->now + APPROACH_LIMIT;
}

void uses_update(session *client) {
    double now = client->server->now;
    if (client->approached && is_in_reach(client, client->approached))
        finish(client, client->approached);
    else if (client->approached && now > client->approach_ends)
        finish(client, NULL);
    if (client->gift_at && now >= client->gift_at) {
        client->gift_at = 0;
        character_add_item(client, (carried_item){0, client->giver->is.gift, NULL, ITEM_TOKEN});
    }
}
