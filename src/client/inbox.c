// Every message from the server comes to inbox_take, at the end of this file, which offers it to:
//   take_text, here        chat, notices and the answers to Use
//   login.c                the way into the world and out of it
//   character.c            level, attributes, skills, vitals, death and enchantments
//   object_messages.c      any object; if that is the player, take_own here has it next
// A new message is a new case in one of those, once protocol/message_list.h has it.
#include "client/client.h"

static void give_skills(acd_live *live) {
    acd_skills skills = character_skills(&live->character);
    skills.burden = min_float(skills.burden, 3); // Nothing changes beyond 2.
    const acd_skills *old = &live->skills;
    if (skills.run_skill == old->run_skill && skills.jump_skill == old->jump_skill &&
        skills.burden == old->burden && skills.exhausted == old->exhausted)
        return;
    acd_error error;
    if (acd_player_set_skills(live->player, &skills, &error) == ACD_OK)
        live->skills = skills;
    else
        connection_fail(&live->link, error.status, "%s", error.message);
}

static void give_body(acd_live *live, const known_object *self) {
    const acd_body *old = &live->player->body;
    const acd_object *o = &self->object;
    if (old->mover.id == o->id && old->setup == o->setup && old->scale == o->scale &&
        old->motion_table == self->motion_table && old->mover.kind == o->kind)
        return;
    acd_body_options options = {.setup = o->setup,
                                .motion_table = self->motion_table,
                                .scale = o->scale,
                                .state = old->mover.state,
                                .kind = o->kind,
                                .id = o->id};
    acd_error error;
    if (player_change_body(live->player, options, &error) != ACD_OK)
        connection_fail(&live->link, error.status, "the character's body cannot be made: %s",
                        error.message);
}

static void take_own_description(acd_live *live, const known_object *self, const message *m) {
    give_body(live, self);
    acd_player_set_destination(live->player, (uint16_t)self->counters[COUNTER_TELEPORT],
                               &m->object.physics.position);
}

// Being hidden is the business of portal space, not of the body.
static void take_own_state(acd_live *live, uint32_t state) {
    acd_player *player = live->player;
    if (state & ACD_STATE_HIDDEN)
        return;
    if (player->body.mover.state != state) {
        player->body.mover.state = state;
        player->body.mover.flags |= MOVER_ACTIVE;
        record_snapshot(player);
    }
    acd_player_reveal(player);
}

static void take_correction(acd_live *live, const acd_position *to) {
    acd_error error;
    live->corrections++;
    live->reporter.position_due = true;
    live_tell(live, ACD_TEXT_WARNING, "", "the server moved the player back");
    objects_guard_houses(&live->objects, true);
    if (live->player->phase == ACD_PHASE_LOADING)
        live->player->trip.destination = *to;
    else if (acd_player_place(live->player, to, ACD_PLACE_KEEP_MOTION, &error) != ACD_OK)
        connection_fail(&live->link, error.status, "the server's correction failed: %s",
                        error.message);
}

static void take_own_position(acd_live *live, known_object *self, const object_change *change) {
    const uint32_t *given = change->counters;
    uint32_t *kept = self->counters;
    if (counter_is_newer(kept[COUNTER_TELEPORT], given[COUNTER_TELEPORT]))
        return;
    // The counters say why it was sent: a teleport, a correction, or only an echo.
    bool teleported = given[COUNTER_TELEPORT] != kept[COUNTER_TELEPORT];
    bool forced = counter_is_newer(given[COUNTER_FORCE_POSITION], kept[COUNTER_FORCE_POSITION]);
    if (!teleported && !forced &&
        !counter_is_newer(given[COUNTER_POSITION], kept[COUNTER_POSITION]))
        return;
    kept[COUNTER_POSITION] = given[COUNTER_POSITION];
    kept[COUNTER_TELEPORT] = given[COUNTER_TELEPORT];
    if (teleported || forced)
        kept[COUNTER_FORCE_POSITION] = given[COUNTER_FORCE_POSITION];
    // Anything else is an echo, a round trip old, and must not move the player.
    if (teleported)
        acd_player_set_destination(live->player, (uint16_t)given[COUNTER_TELEPORT],
                                   &change->position);
    else if (forced)
        take_correction(live, &change->position);
    else if (live->player->phase == ACD_PHASE_IN_WORLD)
        position_reporter_take_echo(&live->reporter);
}

static void take_own(acd_live *live, known_object *self, const message *m) {
    if (m->kind == MSG_CREATE_OBJECT || m->kind == MSG_UPDATE_OBJECT)
        take_own_description(live, self, m);
    else if (m->kind == MSG_UPDATE_POSITION)
        take_own_position(live, self, &m->change);
    else if (m->kind == MSG_SET_STATE)
        take_own_state(live, m->change.state);
    else if (m->kind == MSG_UPDATE_MOTION && !m->change.autonomous)
        use_action_follow(live, &m->change.movement);
    const uint32_t *counters = self->counters;
    live->reporter.stamps = (stamps){counters[COUNTER_INSTANCE], counters[COUNTER_SERVER_CONTROL],
                                     counters[COUNTER_TELEPORT], counters[COUNTER_FORCE_POSITION]};
}

// Many "errors" are mere notices, and those that come with every login or portal are kept quiet.
static void take_result(acd_live *live, const notice *result) {
    static const struct {
        uint32_t code;
        const char *text;
    } known[] = {{0, NULL},
                 {0x3C, NULL},
                 {0x51B, NULL},
                 {0x51D, NULL},
                 {0x1D, "You are too busy."},
                 {0x4A7, "You have been teleported too recently."},
                 {0x4AB, "Your level is too low for that portal."}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].code != result->code)
            continue;
        if (known[i].text)
            live_tell(live, ACD_TEXT_SERVER, "", "%s", known[i].text);
        return;
    }
    live_tell(live, ACD_TEXT_SERVER, "", "Notice 0x%04X%s%s", result->code,
              result->text ? ": " : "", result->text ? result->text : "");
}

static bool take_text(acd_live *live, const message *m) {
    switch (m->kind) {
    case MSG_SERVER_MESSAGE:
    case MSG_POPUP:
    case MSG_TRANSIENT_TEXT:
        serve_take_text(live, m->notice.text);
        live_tell(live, ACD_TEXT_SERVER, "", "%s", m->notice.text);
        return true;
    case MSG_HEAR_SPEECH:
    case MSG_TELL:
        live_tell(live, m->kind == MSG_TELL ? ACD_TEXT_TELL : ACD_TEXT_SPEECH, m->notice.name, "%s",
                  m->notice.text);
        return true;
    case MSG_USE_DONE:
    case MSG_WEENIE_ERROR:
    case MSG_WEENIE_ERROR_WITH_STRING:
        use_action_take_answer(live, m);
        take_result(live, &m->notice);
        return true;
    default:
        return false;
    }
}

void inbox_take(void *user, const message *m) {
    acd_live *live = user;
    if (take_text(live, m) || login_apply(&live->login, m))
        return;
    if (character_apply(&live->character, m)) {
        give_skills(live);
        return;
    }
    if (live->login.step < LOGIN_ENTERING)
        return;
    live->objects.self = live->login.character;
    known_object *about = objects_apply(&live->objects, m);
    learned_scene_see(&live->learned, &live->objects, about);
    if (about && about->object.id == live->objects.self)
        take_own(live, about, m);
    else if (m->kind == MSG_PLAYER_TELEPORT)
        acd_player_begin_teleport(live->player, (uint16_t)m->change.counters[COUNTER_TELEPORT]);
    objects_guard_houses(&live->objects, live->player->phase == ACD_PHASE_LOADING);
}
