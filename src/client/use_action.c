// Use: walking into reach of an object, by ordinary keys, and then asking the server. That it is
// done says nothing of how it went, so what came before counts: a lock, a refusal, or a teleport.
#include "client/client.h"

#include "base/words.h"
#include "player/objects.h"
#include "session/results.h"

#include <stdio.h>

// Metres.
#define NEAREST_WITHIN 10.0f
#define REACH_MARGIN 0.05f
#define TOUCHING 0.2f
#define PROGRESS 0.01f
// Seconds.
#define RESULT_WITHIN 0.3
#define TALK_IS_OVER 3.0 // One who is talking takes no gift.

enum {
    BLOCKED_AFTER_TICKS = 2 * 30,
    PORTALS_REFUSE_TICKS = PORTAL_PAUSE_TICKS + 6,
    STOPPING_TICKS = 3, // The server judges reach by the position that it had before this packet.
    RETRY_TICKS = 30,
    ANSWER_TICKS = 17 * 30, // ACE waits for the player for up to 15 s.
    MOST_SILENT_TRIES = 2,
    MOST_TRIES = 25, // A player killer's portals refuse it for 20 s.
    SOUND_OF_LOCK = 0x94,
};

static float gap_from(const acd_live *live, const acd_position *from, const known_object *o) {
    const object_table *t = &live->objects;
    return gap_between_cylinders(position_offset(from, &o->object.position),
                                 object_cylinder(t, objects_find(t, t->self)),
                                 object_cylinder(t, o));
}

static float gap_to(const acd_live *live, const known_object *o) {
    return gap_from(live, &live->player->body.mover.position, o);
}

static bool is_portal(const acd_live *live, const known_object *o) {
    return object_role(&live->objects, o) == ACD_LIVE_PORTAL;
}

// Entering the world is no trip.
static bool portals_refuse(const acd_live *live) {
    return live->player->trip.arrivals > 1 &&
           live->player->ticks - live->arrival_tick < PORTALS_REFUSE_TICKS;
}

static void enter(acd_live *live, use_action_stage stage) {
    use_action *use = &live->use;
    if (use->stage == USE_APPROACHING && use->ticks > 0)
        live->player->controls.autorun = false;
    use->stage = stage;
    use->ticks = 0;
    if (stage == USE_TOUCHING || stage == USE_SETTLING)
        use->answers_due = connection_await_answers(&live->link, RESULT_WITHIN);
}

void use_action_end(acd_live *live) {
    enter(live, USE_NONE);
}

static void ask_after(acd_live *live, uint32_t ticks) {
    enter(live, USE_PAUSED);
    live->use.pause_ticks = ticks;
}

static void give_up(acd_live *live, acd_status status, const known_object *o, const char *cause) {
    live_refuse(live, status, "%s %s", o->name, cause);
    use_action_end(live);
}

// ---- Beginning

static const known_object *nearest_door_or_portal(const acd_live *live) {
    const object_table *t = &live->objects;
    const known_object *nearest = NULL;
    float least = NEAREST_WITHIN;
    for (size_t i = 0; i < t->known.capacity; i++) {
        const known_object *o = t->known.slots[i].value;
        acd_live_role role = o && o->in_world ? object_role(t, o) : ACD_LIVE_THING;
        if (role != ACD_LIVE_DOOR && role != ACD_LIVE_PORTAL)
            continue;
        float gap = gap_to(live, o);
        if (gap < least) {
            least = gap;
            nearest = o;
        }
    }
    return nearest;
}

static void begin(acd_live *live, use_action_stage stage, uint32_t target) {
    use_action_end(live);
    live->refusal.until = 0;
    live->use = (use_action){.target = target, .nearest = INFINITY};
    enter(live, stage);
}

acd_status use_action_begin(void *user, uint32_t id, acd_error *error) {
    acd_live *live = user;
    acd_status status = live_check_in_world(live, error);
    if (status != ACD_OK)
        return status;
    const known_object *o = id ? objects_find(&live->objects, id) : nearest_door_or_portal(live);
    if (!o && id == 0)
        return error_set(error, ACD_ERROR_BLOCKED, "no door or portal is near");
    if (!o || !o->in_world || id == live->objects.self)
        return error_set(error, ACD_ERROR_NOT_FOUND, "0x%08X is not among the objects around", id);
    // ACE leaves this to the client, and would open a door that is meant for a lever.
    if (o->usable & USABLE_NO) {
        give_up(live, ACD_ERROR_REFUSED, o, "cannot be used");
        return error_set(error, ACD_ERROR_BLOCKED, "%s", live->refusal.why.message);
    }
    begin(live, USE_APPROACHING, o->object.id);
    use_action_tick(live);
    return ACD_OK;
}

acd_status use_action_give(acd_live *live, uint32_t id, const char *item, acd_error *error) {
    acd_status status = live_check_in_world(live, error);
    if (status != ACD_OK)
        return status;
    begin(live, USE_AWAITING_ITEM, id);
    snprintf(live->use.gift_name, sizeof live->use.gift_name, "%s", item);
    return ACD_OK;
}

// Stepping out of the portal that one arrived in is no wish to go back.
void use_action_touch_portal(acd_live *live, const known_object *portal) {
    const use_action *use = &live->use;
    bool is_aim = use->stage == USE_APPROACHING && use->target == portal->object.id;
    bool is_free = use->stage == USE_NONE || use->stage == USE_TOUCHING;
    if (!(portal->object.state & ACD_STATE_REPORT_COLLISIONS) || (!is_aim && !is_free))
        return;
    bool just_arrived = live->player->ticks - live->arrival_tick < PORTALS_REFUSE_TICKS;
    if (is_aim)
        ask_after(live, STOPPING_TICKS);
    else if (!just_arrived || gap_from(live, &live->arrived_at, portal) > 0)
        begin(live, USE_TOUCHING, portal->object.id);
}

// ---- The server's answers

// Nothing tells which key fits, but a wrong one loses no use.
static void try_next_key(acd_live *live, const known_object *door) {
    use_action *use = &live->use;
    const known_object *key = inventory_next_key(&live->objects, use->key);
    if (!key) {
        give_up(live, ACD_ERROR_REFUSED, door,
                use->key ? "is locked, and none of the character's keys fits"
                         : "is locked, and the character has no key");
        return;
    }
    use->key = key->object.id;
    use->has_unlocked = false;
    connection_send(
        &live->link,
        &(message){.kind = MSG_USE_WITH_TARGET, .guid = use->key, .item.target = use->target});
    enter(live, USE_UNLOCKING);
}

static void take_end_of_unlocking(acd_live *live, const known_object *door, uint32_t code) {
    if (code == 0 || code == RESULT_NOT_LOCKED) {
        live->use.has_unlocked = true;
        ask_after(live, 0);
    } else if (result_meaning_of(code).kind == RESULT_IS_PASSING && live->use.tries < MOST_TRIES) {
        live->use.key--; // So that the same one is next.
        ask_after(live, RETRY_TICKS);
    } else if (code == RESULT_ALREADY_OPEN) {
        use_action_end(live);
    } else if (code == RESULT_TAKES_NO_KEY) {
        give_up(live, ACD_ERROR_REFUSED, door, "is locked, and takes no key");
    } else {
        try_next_key(live, door);
    }
}

static void fail_with(acd_live *live, const known_object *o, uint32_t code) {
    live_refuse_by_code(live, o->name, code);
    live->refusal.is_of_touch = live->use.stage == USE_TOUCHING;
    live->learned.asked = 0;
    use_action_end(live);
}

static void take_end_of_use(acd_live *live, const known_object *o, uint32_t code) {
    use_action *use = &live->use;
    uint32_t result = code ? code : use->result;
    bool may_pass = result_meaning_of(result).kind == RESULT_IS_PASSING;
    // ACE also answers with success to an item that it does not take for a key.
    if (use->is_locked)
        try_next_key(live, o);
    else if (may_pass && use->tries < MOST_TRIES)
        ask_after(live, RETRY_TICKS);
    else if (result != 0)
        fail_with(live, o, result);
    else if (is_portal(live, o) || o->behavior & BEHAVIOR_LIFESTONE)
        enter(live, USE_SETTLING);
    else
        use_action_end(live);
}

static void take_error(acd_live *live, const known_object *o, uint32_t code) {
    use_action *use = &live->use;
    result_kind kind = result_meaning_of(code).kind;
    bool is_waited_out = kind == RESULT_IS_PASSING && is_portal(live, o);
    if (kind != RESULT_IS_PASSING && kind != RESULT_IS_REFUSAL)
        return;
    if (use->stage == USE_ASKED)
        use->result = code;
    else if (!is_waited_out && (use->stage == USE_TOUCHING || use->stage == USE_SETTLING))
        fail_with(live, o, code);
}

// A gift gets no UseDone.
static void take_fate_of_gift(acd_live *live, const known_object *o, const message *m) {
    if (m->kind == MSG_REMOVE_ITEM || m->kind == MSG_CONTAINED)
        enter(live, USE_SETTLING);
    else if (m->kind == MSG_INVENTORY_FAILED && live->use.tries <= MOST_SILENT_TRIES)
        ask_after(live, 3 * RETRY_TICKS);
    else if (m->kind == MSG_INVENTORY_FAILED)
        give_up(live, ACD_ERROR_REFUSED, o, "does not take that");
}

// In words or by a sound, whichever comes first.
static bool says_locked(const use_action *use, const message *m) {
    if (m->kind == MSG_SOUND)
        return m->guid == use->target && m->change.effect == SOUND_OF_LOCK && !use->has_unlocked;
    return m->kind == MSG_TRANSIENT_TEXT && find_word(m->notice.text, "is locked");
}

void use_action_take(acd_live *live, const message *m) {
    use_action *use = &live->use;
    const known_object *o = objects_find(&live->objects, use->target);
    if (use->stage < USE_ASKED || !o)
        return;
    bool is_asked = use->stage == USE_ASKED;
    if (use->gift && is_asked && m->guid == use->gift)
        take_fate_of_gift(live, o, m);
    else if (m->kind == MSG_WEENIE_ERROR)
        take_error(live, o, m->notice.code);
    else if (m->kind == MSG_USE_DONE && use->stage == USE_UNLOCKING)
        take_end_of_unlocking(live, o, m->notice.code);
    else if (m->kind == MSG_USE_DONE && is_asked && !use->gift)
        take_end_of_use(live, o, m->notice.code);
    else if (m->kind == MSG_SERVER_MESSAGE && m->notice.chat_type == CHAT_MAGIC &&
             o->behavior & BEHAVIOR_LIFESTONE)
        own_traveller_attune(live, &live->player->body.mover.position);
    else if (is_asked && says_locked(use, m))
        use->is_locked = true;
}

// ---- Time

static void await_item(acd_live *live) {
    use_action *use = &live->use;
    const known_object *item =
        inventory_find(&live->objects, (item_filter){.name = use->gift_name});
    use->ticks++;
    if (item) {
        use->gift = item->object.id;
        enter(live, USE_APPROACHING);
    } else if (use->ticks > ANSWER_TICKS) {
        live_refuse(live, ACD_ERROR_REFUSED, "the character carries nothing called \"%s\"",
                    use->gift_name);
        live_tell(live, ACD_TEXT_WARNING, "", "%s", live->refusal.why.message);
        use_action_end(live);
    }
}

static void approach(acd_live *live, const known_object *o) {
    use_action *use = &live->use;
    acd_player *player = live->player;
    float gap = gap_to(live, o);
    bool nearer = gap < use->nearest - PROGRESS;
    use->nearest = nearer ? gap : use->nearest;
    use->ticks_in_vain = nearer ? 0 : use->ticks_in_vain + 1;
    // Any key that the user presses ends the autorun, and with it this walk.
    if (use->ticks > 0 && !player->controls.autorun) {
        use_action_end(live);
    } else if (gap <= o->use_radius - REACH_MARGIN) {
        live->reporter.position_due = true;
        ask_after(live, STOPPING_TICKS);
    } else if (use->ticks_in_vain > BLOCKED_AFTER_TICKS) {
        live_refuse(live, ACD_ERROR_BLOCKED, "the player cannot get within reach of the object");
        live_tell(live, ACD_TEXT_WARNING, "", "cannot get within reach of %s", o->name);
        use_action_end(live);
    } else {
        use->ticks++;
        player->controls.autorun = true;
        acd_player_face(player, acd_heading_of_direction(position_offset(
                                    &player->body.mover.position, &o->object.position)));
    }
}

static void ask_when_due(acd_live *live, const known_object *o) {
    use_action *use = &live->use;
    bool is_talking = use->gift && live->link.now - live->chat.told_at < TALK_IS_OVER;
    use->ticks++;
    if (use->ticks <= use->pause_ticks || (is_talking && use->ticks < ANSWER_TICKS) ||
        (is_portal(live, o) && portals_refuse(live)))
        return;
    // One who has walked off meanwhile would be ordered back.
    if (gap_to(live, o) > o->use_radius + 1) {
        give_up(live, ACD_ERROR_BLOCKED, o, "is no longer within reach");
        return;
    }
    message request = {.kind = MSG_USE, .guid = use->target};
    if (use->gift)
        request =
            (message){.kind = MSG_GIVE, .guid = use->gift, .item = {use->target, .amount = 1}};
    connection_send(&live->link, &request);
    use->tries++;
    use->result = 0;
    use->is_locked = false;
    enter(live, USE_ASKED);
}

// A touch that came too soon, or that the server missed, is followed by a Use.
static void stay_by_portal(acd_live *live, const known_object *portal) {
    if (!connection_has_heard(&live->link, live->use.answers_due))
        return;
    if (gap_to(live, portal) > TOUCHING || portal->usable & USABLE_NO)
        use_action_end(live);
    else if (!portals_refuse(live))
        ask_after(live, 0);
}

// A portal says that it is too soon only once.
static void settle(acd_live *live, const known_object *o) {
    if (!connection_has_heard(&live->link, live->use.answers_due))
        return;
    if (!is_portal(live, o))
        use_action_end(live);
    else if (live->use.tries <= MOST_SILENT_TRIES)
        ask_after(live, RETRY_TICKS);
    else
        give_up(live, ACD_ERROR_REFUSED, o, "does not take the player");
}

void use_action_tick(acd_live *live) {
    use_action *use = &live->use;
    const known_object *o = objects_find(&live->objects, use->target);
    if (use->stage != USE_NONE && (!o || !o->in_world || live->character.is_dead))
        use_action_end(live);
    switch (use->stage) {
    case USE_NONE:
        return;
    case USE_AWAITING_ITEM:
        await_item(live);
        break;
    case USE_APPROACHING:
        approach(live, o);
        break;
    case USE_PAUSED:
        ask_when_due(live, o);
        break;
    case USE_ASKED:
    case USE_UNLOCKING:
        use->ticks++;
        if (use->ticks > ANSWER_TICKS)
            give_up(live, ACD_ERROR_BLOCKED, o, "gets no answer from the server");
        break;
    case USE_TOUCHING:
        stay_by_portal(live, o);
        break;
    case USE_SETTLING:
        settle(live, o);
        break;
    }
    if (use->stage >= USE_PAUSED)
        learned_scene_ask(&live->learned, &live->objects, o);
}
