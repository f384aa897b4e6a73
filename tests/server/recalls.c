// Recalls by command and by spell, the combat mode, and death.
#include "server/state.h"
#include "session/results.h"

// Seconds.
#define COMMAND_TAKES 14.0
#define GESTURES_TAKE 2.0
#define OWN_PLACE_AFTER 2.0 // For a spell that does not lead everyone to the same place.
#define DONE_AFTER 1.0
#define DEAD_FOR 1.0
#define REVIVES_AFTER 3.0

#define FARTHEST_MOVE 8.0f

enum {
    MAGIC_STANCE = 0x49,
    READY = 0x03,
    DEAD = 0x11,
    KILLED_YOURSELF = 0x4A,
    SPELL_NOT_KNOWN = 0x3FC,
    STILL_IN_TRAINING = 0x55D,
};

static void pose(session *client, uint32_t forward) {
    uint32_t style = client->mode == MODE_MAGIC ? MAGIC_STANCE : NON_COMBAT;
    movement motion = {.style = style,
                       .state_flags = HAS_STYLE | HAS_FORWARD,
                       .current_style = style,
                       .forward = forward};
    thing_move(client->server, client->player, motion, false);
}

void recalls_begin_trip(session *client, coming_trip trip, acd_position to, double seconds) {
    client->trip = trip;
    client->trip_from = client->player->is.position;
    client->trip_to = to;
    client->trip_at = client->server->now + seconds;
}

// ---- Commands

static const struct {
    message_kind action;
    uint32_t refusal; // For a character that lacks it.
    const char *name;
} COMMANDS[] = {
    {MSG_RECALL_LIFESTONE, 0, "lifestone"},    {MSG_RECALL_MARKETPLACE, 0, "marketplace"},
    {MSG_RECALL_HOUSE, 0x47F, "house"},        {MSG_RECALL_MANSION, 0x414, "mansion"},
    {MSG_RECALL_HOMETOWN, 0x414, "hometown"},  {MSG_RECALL_ARENA, 0x55F, "pkarena"},
    {MSG_RECALL_LITE_ARENA, 0x560, "pklarena"}};

static void take_command(session *client, size_t index) {
    const account *owner = account_of(client);
    const scene_recall *own =
        traveller_recall(client->server->options.traveller, NULL, COMMANDS[index].name);
    acd_position to = own ? own->to : (acd_position){0};
    if (COMMANDS[index].action == MSG_RECALL_LIFESTONE)
        to = owner->lifestone;
    if (owner->in_training) {
        session_send_code(client, MSG_WEENIE_ERROR, STILL_IN_TRAINING);
    } else if (client->trip != TRIP_NONE) {
        session_send_code(client, MSG_WEENIE_ERROR, RESULT_TOO_BUSY);
    } else if (!to.cell && COMMANDS[index].refusal) {
        session_send_code(client, MSG_WEENIE_ERROR, COMMANDS[index].refusal);
    } else if (!to.cell) {
        session_say(client, "This world has no such place.");
    } else {
        session_say_as(client, CHAT_RECALL, "You are recalling.");
        pose(client, READY);
        recalls_begin_trip(client, TRIP_BY_COMMAND, to, COMMAND_TAKES);
    }
}

// ---- Spells

static bool wields_caster(const account *owner) {
    for (uint32_t i = 0; i < owner->item_count; i++)
        if (owner->items[i].item_type & ITEM_CASTER && owner->items[i].location)
            return true;
    return false;
}

static void change_mode(session *client, uint32_t mode) {
    if (client->trip == TRIP_BY_GESTURES || client->use_done_at)
        session_fault(client, "changed its combat mode in the middle of a spell");
    client->last_mode_asked = mode;
    if (mode == MODE_MAGIC && client->mode == MODE_MAGIC)
        return;
    client->mode =
        mode == MODE_MAGIC && wields_caster(account_of(client)) ? MODE_MAGIC : MODE_PEACE;
    pose(client, READY);
    session_send(client, (message){.kind = MSG_UPDATE_INT,
                                   .stat.value = {INT_COMBAT_MODE, (int32_t)client->mode}});
}

static const scene_recall *known_spell(const acd_traveller *traveller, uint32_t spell) {
    for (size_t i = 0; i < traveller->recalls.count; i++)
        if (spell && traveller->recalls.items[i].spell == spell)
            return &traveller->recalls.items[i];
    return NULL;
}

static void cast(session *client, const message *m) {
    const scene_recall *spell = known_spell(client->server->options.traveller, m->magic.spell);
    if (m->kind == MSG_CAST_UNTARGETED && spell) {
        session_fault(client, "cast a recall without a target");
    } else if (client->mode != MODE_MAGIC && client->last_mode_asked == MODE_MAGIC) {
        session_fault(client, "cast a spell after magic mode was refused");
    } else if (client->mode != MODE_MAGIC) {
        session_send_code(client, MSG_USE_DONE, 0);
    } else if (client->trip != TRIP_NONE || client->use_done_at) {
        session_send_code(client, MSG_USE_DONE, RESULT_TOO_BUSY);
    } else if (!spell) {
        session_send_code(client, MSG_USE_DONE, SPELL_NOT_KNOWN);
    } else {
        client->spell = spell->spell;
        recalls_begin_trip(client, TRIP_BY_GESTURES, spell->to, GESTURES_TAKE);
    }
}

static bool leads_to_own_place(uint32_t spell) {
    return spell == 48 || spell == 1635 || spell == 1636 || spell == 2645 || spell == 2647;
}

static void end_gestures(session *client) {
    client->use_done_at = client->server->now + DONE_AFTER;
    pose(client, READY);
    if (client->fizzles > 0) {
        client->fizzles--;
        session_send_code(client, MSG_WEENIE_ERROR, RESULT_FIZZLED);
    } else if (leads_to_own_place(client->spell)) {
        recalls_begin_trip(client, TRIP_CERTAIN, client->trip_to, OWN_PLACE_AFTER);
    } else {
        play_teleport(client, client->trip_to);
    }
}

// ---- Death

static void die(session *client) {
    character_set_health(client, 0);
    session_send(client, (message){.kind = MSG_PURGE_ENCHANTMENTS});
    client->mode = MODE_PEACE;
    pose(client, DEAD);
    recalls_begin_trip(client, TRIP_CERTAIN, account_of(client)->lifestone, DEAD_FOR);
    client->revives_at = client->server->now + DEAD_FOR + REVIVES_AFTER;
}

void play_kill(session *client) {
    session_send(client, (message){.kind = MSG_OWN_DEATH, .notice.text = "You died!"});
    session_send_code(client, MSG_WEENIE_ERROR, KILLED_YOURSELF);
    die(client);
}

bool recalls_take(session *client, const message *m) {
    size_t index = 0;
    while (index < COUNT_OF(COMMANDS) && COMMANDS[index].action != m->kind)
        index++;
    if (index < COUNT_OF(COMMANDS))
        take_command(client, index);
    else if (m->kind == MSG_CHANGE_COMBAT_MODE)
        change_mode(client, m->magic.mode);
    else if (m->kind == MSG_CAST_TARGETED || m->kind == MSG_CAST_UNTARGETED)
        cast(client, m);
    else if (m->kind == MSG_DIE)
        die(client);
    else
        return false;
    return true;
}

static void end_wait(session *client) {
    coming_trip trip = client->trip;
    float moved = v3_length(position_offset(&client->trip_from, &client->player->is.position));
    client->trip = TRIP_NONE;
    if (trip == TRIP_BY_GESTURES)
        end_gestures(client);
    else if (trip == TRIP_BY_COMMAND && moved > FARTHEST_MOVE)
        session_send_code(client, MSG_WEENIE_ERROR, RESULT_MOVED_TOO_FAR);
    else
        play_teleport(client, client->trip_to);
    if (client->player->motion.forward == DEAD)
        pose(client, READY);
}

void recalls_update(session *client) {
    double now = client->server->now;
    if (client->trip != TRIP_NONE && now >= client->trip_at)
        end_wait(client);
    if (client->use_done_at && now >= client->use_done_at) {
        client->use_done_at = 0;
        session_send_code(client, MSG_USE_DONE, 0);
    }
    if (client->revives_at && now >= client->revives_at) {
        client->revives_at = 0;
        character_set_health(client, FULL_HEALTH * 3 / 4);
    }
}
