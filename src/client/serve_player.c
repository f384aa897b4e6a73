// The live client as its player's server: all that a script, a follower or a program asks of one.
#include "client/client.h"

#include "base/words.h"

#define TELEPORT_WITHIN 1.0 // Seconds from a command.

static acd_scene_role role_of(void *user, uint32_t id) {
    const object_table *t = &((const acd_live *)user)->objects;
    const known_object *o = objects_find(t, id);
    acd_live_role role = o ? object_role(t, o) : ACD_LIVE_THING;
    if (role == ACD_LIVE_DOOR)
        return ACD_SCENE_DOOR;
    return role == ACD_LIVE_PORTAL ? ACD_SCENE_PORTAL : ACD_SCENE_CREATURE;
}

static bool is_awaited(void *user, bool for_objects) {
    acd_live_state state;
    acd_live_get_state(user, &state);
    return state.is_using || state.is_dead || state.stage < ACD_LIVE_PLAYING ||
           (for_objects && !state.knows_surroundings);
}

static bool find(void *user, const char *name, const acd_position *near, acd_object *found) {
    const object_table *t = &((const acd_live *)user)->objects;
    float nearest = INFINITY;
    for (size_t i = 0; i < t->known.capacity; i++) {
        const known_object *o = t->known.slots[i].value;
        if (!o || !o->in_world || o->object.id == t->self || !same_name(o->name, name))
            continue;
        float distance = v3_length(position_offset(near, &o->object.position));
        if (distance < nearest) {
            nearest = distance;
            *found = o->object;
        }
    }
    return nearest < INFINITY;
}

static acd_status say(void *user, const char *text, acd_error *error) {
    return acd_live_say(user, text, error);
}

static acd_status relocate(void *user, const acd_position *to, acd_error *error) {
    acd_live *live = user;
    const float numbers[] = {to->origin.x,   to->origin.y,   to->origin.z,  to->rotation.w,
                             to->rotation.x, to->rotation.y, to->rotation.z};
    buffer command = {0};
    buffer_format(&command, "@teleloc 0x%08X", to->cell);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_text(&command, " ");
        buffer_number(&command, numbers[i]);
    }
    acd_status status =
        command.failed ? error_no_memory(error) : acd_live_say(live, command.bytes, error);
    buffer_free(&command);
    if (status == ACD_OK)
        live->teleport_due = connection_await_answers(&live->link, TELEPORT_WITHIN);
    return status;
}

// ACE is silent on a command that the account may not use.
void serve_player_update(acd_live *live) {
    if (live->teleport_due == 0 || !connection_has_heard(&live->link, live->teleport_due))
        return;
    live->teleport_due = 0;
    live_refuse(live, ACD_ERROR_REFUSED,
                "@teleloc needs a privileged account, and the server did not obey it");
}

static acd_status take_refusal(void *user, bool of_touches, acd_error *error) {
    acd_live *live = user;
    refusal_note *note = &live->refusal;
    if (live->player->ticks >= note->until || (note->is_of_touch && !of_touches))
        return ACD_OK;
    note->until = 0;
    return error_set(error, note->why.status, "%s", note->why.message);
}

void serve_player(acd_live *live) {
    player_server *server = &live->player->server;
    server->user = live;
    server->use = use_action_begin;
    server->say = say;
    server->recall = recall_action_begin;
    server->relocate = relocate;
    server->role = role_of;
    server->find = find;
    server->is_awaited = is_awaited;
    server->refusal = take_refusal;
}
