// Recalls. One by command is a single action. For a spell the player takes a caster in hand,
// changes to magic mode, casts until it does not fizzle, and goes back to peace.
#include "client/client.h"

#include "base/words.h"
#include "session/results.h"

#include <stdio.h>

// Seconds.
#define ANSWER_WITHIN 1.0
#define STANCE_TAKES 1.0    // At least, for data files that lack its animation.
#define TELEPORT_WITHIN 3.0 // Of the end of a cast.
#define RECALL_LIMIT 60.0   // Each cast begins it again.

enum {
    MOST_CASTS = 6
};

static const struct {
    const char *name;
    message_kind action;
} COMMANDS[] = {{"lifestone", MSG_RECALL_LIFESTONE}, {"marketplace", MSG_RECALL_MARKETPLACE},
                {"house", MSG_RECALL_HOUSE},         {"mansion", MSG_RECALL_MANSION},
                {"hometown", MSG_RECALL_HOMETOWN},   {"pkarena", MSG_RECALL_ARENA},
                {"pklarena", MSG_RECALL_LITE_ARENA}};

static void ask_for_mode(acd_live *live, uint32_t mode) {
    connection_send(&live->link, &(message){.kind = MSG_CHANGE_COMBAT_MODE, .magic.mode = mode});
}

// Asking for peace also makes ACE forget a request for magic that it has refused.
static void end(acd_live *live) {
    if (live->recall.has_left_peace) {
        ask_for_mode(live, MODE_PEACE);
        live->awaits_peace = true;
    }
    live->recall = (recall_action){RECALL_NONE};
}

static void give_up(acd_live *live, const char *cause) {
    live_refuse(live, ACD_ERROR_REFUSED, "the recall \"%s\": %s", live->recall.name, cause);
    end(live);
}

// A route does without a recall that has failed for any reason, rather than try for ever.
static void fail_with(acd_live *live, uint32_t code) {
    const char *text = result_meaning_of(code).text;
    give_up(live, text ? text : "the server refuses it");
}

static void await(acd_live *live, recall_stage stage, double seconds) {
    live->recall.stage = stage;
    live->recall.answers_due = connection_await_answers(&live->link, seconds);
}

// ---- Spells

// Never without a target, which ends ACE's process.
static void cast(acd_live *live) {
    recall_action *recall = &live->recall;
    connection_send(&live->link, &(message){.kind = MSG_CAST_TARGETED,
                                            .guid = live->objects.self,
                                            .magic.spell = recall->spell});
    recall->stage = RECALL_CASTING;
    recall->began = live->link.now;
    recall->awaits_use_done = true;
    recall->result = 0;
    recall->tries++;
}

static void change_to_magic(acd_live *live) {
    if (live->character.combat_mode == MODE_MAGIC) {
        // The mode of the last recall is about to end.
        if (!live->awaits_peace)
            live->recall.stage = RECALL_READYING;
        return;
    }
    live->recall.has_left_peace = true;
    live->recall.stage = RECALL_CHANGING_MODE;
    ask_for_mode(live, MODE_MAGIC);
}

// One item at a time: both hands are emptied before the caster is taken.
static void wield_caster(acd_live *live) {
    const object_table *t = &live->objects;
    const known_object *caster = inventory_find(t, (item_filter){ITEM_CASTER});
    const known_object *in_hand = inventory_find(t, (item_filter){.location = LOCATION_HANDS});
    if (!caster) {
        give_up(live, "the character has no caster");
    } else if (inventory_find(t, (item_filter){ITEM_CASTER, LOCATION_HANDS})) {
        change_to_magic(live);
    } else if (in_hand) {
        live->recall.moved_item = in_hand->object.id;
        connection_send(
            &live->link,
            &(message){.kind = MSG_PUT_AWAY, .guid = in_hand->object.id, .item.target = t->self});
    } else {
        live->recall.moved_item = caster->object.id;
        connection_send(&live->link, &(message){.kind = MSG_WIELD,
                                                .guid = caster->object.id,
                                                .item.location = LOCATION_CASTER});
    }
}

static void take_moved_item(acd_live *live, const message *m) {
    if (m->guid != live->recall.moved_item)
        return;
    if (m->kind == MSG_INVENTORY_FAILED)
        give_up(live, "the server does not let the character take its caster in hand");
    else if (m->kind == MSG_CONTAINED || m->kind == MSG_WIELDED)
        live->recall.moved_item = 0;
}

static void take_mode(acd_live *live, int32_t mode) {
    if (mode == MODE_MAGIC)
        await(live, RECALL_READYING, STANCE_TAKES);
    else
        give_up(live, "the server does not let the character change to magic mode");
}

// That it is done says nothing of how it went.
static void take_end_of_cast(acd_live *live, uint32_t code) {
    recall_action *recall = &live->recall;
    uint32_t result = code ? code : recall->result;
    if (result == 0)
        await(live, RECALL_CAST, TELEPORT_WITHIN);
    else if (result_meaning_of(result).kind == RESULT_IS_PASSING && recall->tries < MOST_CASTS)
        await(live, RECALL_READYING, ANSWER_WITHIN);
    else
        fail_with(live, result);
}

// ---- Both kinds

static acd_status check_spell(const acd_live *live, const scene_recall *recall, acd_error *error) {
    if (!character_knows_spell(&live->character, recall->spell))
        return error_set(error, ACD_ERROR_REFUSED, "the character does not know the spell %.60s",
                         recall->name);
    if (!inventory_find(&live->objects, (item_filter){ITEM_CASTER}))
        return error_set(error, ACD_ERROR_REFUSED,
                         "the character carries no wand, staff or orb to cast %.60s with",
                         recall->name);
    return ACD_OK;
}

static message_kind command_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (same_word(name, COMMANDS[i].name))
            return COMMANDS[i].action;
    return 0;
}

acd_status recall_action_begin(void *user, const scene_recall *recall, acd_error *error) {
    acd_live *live = user;
    acd_status status = live_check_in_world(live, error);
    if (status != ACD_OK)
        return status;
    if (live->recall.stage != RECALL_NONE)
        return error_set(error, ACD_ERROR_BLOCKED, "the player is too busy to recall");
    acd_error why;
    if (recall->spell)
        status = check_spell(live, recall, &why);
    else if (!command_named(recall->name))
        status =
            error_set(&why, ACD_ERROR_REFUSED, "no command recalls to \"%.60s\"", recall->name);
    if (status != ACD_OK) {
        live_refuse(live, status, "%s", why.message);
        return error_set(error, status, "%s", why.message);
    }
    live->refusal.until = 0;
    live->recall =
        (recall_action){RECALL_WIELDING, .spell = recall->spell, .began = live->link.now};
    snprintf(live->recall.name, sizeof live->recall.name, "%s", recall->name);
    if (!recall->spell) {
        connection_send(&live->link, &(message){.kind = command_named(recall->name)});
        await(live, RECALL_COMMANDED, ANSWER_WITHIN);
    }
    return ACD_OK;
}

static void take_error(acd_live *live, uint32_t code) {
    recall_action *recall = &live->recall;
    result_kind kind = result_meaning_of(code).kind;
    if (kind != RESULT_IS_PASSING && kind != RESULT_IS_REFUSAL)
        return;
    if (recall->stage == RECALL_CASTING)
        recall->result = code;
    else if (recall->stage == RECALL_COMMANDED || recall->stage == RECALL_UNDER_WAY ||
             recall->stage == RECALL_CAST)
        fail_with(live, code);
}

// Some refusals are only text, and are known by what does not follow.
static void take_text(recall_action *recall, const notice *said) {
    if (recall->stage == RECALL_COMMANDED && said->chat_type == CHAT_RECALL)
        recall->stage = RECALL_UNDER_WAY;
    else
        snprintf(recall->server_said, sizeof recall->server_said, "%.*s",
                 (int)strcspn(said->text, "\n"), said->text);
}

void recall_action_take(acd_live *live, const message *m) {
    recall_action *recall = &live->recall;
    bool tells_mode = m->kind == MSG_UPDATE_INT && m->stat.value.key == INT_COMBAT_MODE;
    if (tells_mode)
        live->awaits_peace = false;
    if (recall->stage == RECALL_NONE)
        return;
    if (m->kind == MSG_WEENIE_ERROR) {
        take_error(live, m->notice.code);
    } else if (m->kind == MSG_SERVER_MESSAGE || m->kind == MSG_TRANSIENT_TEXT) {
        take_text(recall, &m->notice);
    } else if (m->kind == MSG_USE_DONE) {
        recall->awaits_use_done = false;
        if (recall->stage == RECALL_CASTING)
            take_end_of_cast(live, m->notice.code);
    } else if (recall->stage == RECALL_WIELDING) {
        take_moved_item(live, m);
    } else if (recall->stage == RECALL_CHANGING_MODE && tells_mode) {
        take_mode(live, m->stat.value.value);
    }
}

void recall_action_take_event(acd_live *live, const acd_event *event) {
    recall_action *recall = &live->recall;
    const acd_player *player = live->player;
    if (recall->stage == RECALL_NONE)
        return;
    if (event->kind == ACD_EVENT_TELEPORT_STARTED) {
        bool is_due = recall->stage == RECALL_UNDER_WAY || recall->stage >= RECALL_CASTING;
        // A death or a portal says nothing of where the recall leads.
        if (!is_due || live->character.is_dead || live->use.stage != USE_NONE)
            recall->name[0] = 0;
        recall->stage = RECALL_ARRIVING;
    } else if (event->kind == ACD_EVENT_ARRIVED && same_word(recall->name, "lifestone")) {
        own_traveller_attune(live, &player->trip.destination);
    } else if (event->kind == ACD_EVENT_ARRIVED &&
               traveller_recall(&player->traveller, player_scene(player), recall->name)) {
        own_traveller_learn(live, recall->name, &player->trip.destination);
    }
}

void recall_action_update(acd_live *live) {
    recall_action *recall = &live->recall;
    if (recall->stage == RECALL_NONE || !live_is_reporting(live))
        return;
    const acd_body *body = &live->player->body;
    bool has_heard = connection_has_heard(&live->link, recall->answers_due);
    bool is_ready = body->interpreter.animator.pending.count == 0 && mover_stands(&body->mover);
    bool is_overdue = live->link.now - recall->began > RECALL_LIMIT;
    // A change of mode before the cast is done would count as a fizzle.
    if (recall->stage == RECALL_ARRIVING && (!recall->awaits_use_done || is_overdue))
        end(live);
    else if (is_overdue)
        give_up(live, "the server does not carry it out");
    else if (recall->stage == RECALL_WIELDING && !recall->moved_item)
        wield_caster(live);
    else if (recall->stage == RECALL_READYING && live->character.combat_mode != MODE_MAGIC)
        give_up(live, "the character has left magic mode");
    else if (recall->stage == RECALL_READYING && has_heard && is_ready)
        cast(live);
    else if ((recall->stage == RECALL_COMMANDED || recall->stage == RECALL_CAST) && has_heard)
        give_up(live, *recall->server_said ? recall->server_said : "the server ignores it");
}
