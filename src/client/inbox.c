// Every message from the server comes to inbox_take, at the end of this file. A use or a recall
// that is under way sees each, and it is offered to:
//   chat.c                    speech, tells, questions, and errors in words
//   session/login.c           the way into the world and out of it
//   session/character.c       level, attributes, skills, vitals, death, spells and enchantments
//   remote/inventory.c        what is carried
//   remote/object_messages.c  any object; if that is the player, take_own here has it next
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
    live->traveller_is_stale = true;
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

static void take_correction(acd_live *live, acd_position to) {
    acd_error error;
    live->hold.leash = 0;
    live->corrections++;
    live->reporter.position_due = true;
    live_tell(live, ACD_TEXT_WARNING, "", "the server moved the player back");
    objects_guard_houses(&live->objects, true);
    if (live->player->phase == ACD_PHASE_LOADING) {
        live->player->trip.destination = to;
        return;
    }
    to.rotation = live->player->body.mover.position.rotation;
    if (acd_player_place(live->player, &to, ACD_PLACE_KEEP_MOTION, &error) != ACD_OK)
        connection_fail(&live->link, error.status, "the server's correction failed: %s",
                        error.message);
}

static void take_echo(acd_live *live, const acd_position *echoed) {
    position_reporter_take_echo(&live->reporter);
    server_hold_take_echo(live, echoed);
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
        take_correction(live, change->position);
    else if (live->player->phase == ACD_PHASE_IN_WORLD)
        take_echo(live, &change->position);
}

static void take_own(acd_live *live, known_object *self, const message *m) {
    if (m->kind == MSG_CREATE_OBJECT || m->kind == MSG_UPDATE_OBJECT)
        take_own_description(live, self, m);
    else if (m->kind == MSG_UPDATE_POSITION)
        take_own_position(live, self, &m->change);
    else if (m->kind == MSG_SET_STATE)
        take_own_state(live, m->change.state);
    else if (m->kind == MSG_UPDATE_MOTION && !m->change.autonomous)
        server_hold_take_motion(live, &m->change.movement);
    const uint32_t *counters = self->counters;
    live->reporter.stamps = (stamps){counters[COUNTER_INSTANCE], counters[COUNTER_SERVER_CONTROL],
                                     counters[COUNTER_TELEPORT], counters[COUNTER_FORCE_POSITION]};
}

static void take_death(acd_live *live) {
    acd_player_stop(live->player);
    if (!live->chat.wants_to_die)
        live->player->server.deaths++;
    live->chat.wants_to_die = false;
}

static bool take_character(acd_live *live, const message *m) {
    uint32_t deaths = live->character.deaths;
    if (!character_apply(&live->character, m))
        return false;
    give_skills(live);
    if (live->character.deaths > deaths)
        take_death(live);
    live->traveller_is_stale |= m->kind != MSG_UPDATE_VITAL_LEVEL;
    return true;
}

void inbox_take(void *user, const message *m) {
    acd_live *live = user;
    bool is_text = chat_take(live, m);
    use_action_take(live, m);
    recall_action_take(live, m);
    if (is_text || login_apply(&live->login, m) || take_character(live, m))
        return;
    if (live->login.step < LOGIN_ENTERING)
        return;
    live->objects.self = live->login.character;
    if (inventory_apply(&live->objects, m)) {
        live->traveller_is_stale = true;
        return;
    }
    known_object *about = objects_apply(&live->objects, m);
    live->traveller_is_stale |= about && object_is_carried(&live->objects, about);
    learned_scene_see(&live->learned, &live->objects, about);
    if (about && about->object.id == live->objects.self)
        take_own(live, about, m);
    else if (m->kind == MSG_PLAYER_TELEPORT)
        acd_player_begin_teleport(live->player, (uint16_t)m->change.counters[COUNTER_TELEPORT]);
    objects_guard_houses(&live->objects, live->player->phase == ACD_PHASE_LOADING);
}
