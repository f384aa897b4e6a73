// A program's own actions, and the messages that it hears as they come. An action that would harm
// ACE, or put the client out of step with it, is refused.
#include "client/client.h"

#include <stdio.h>

enum {
    LONGEST_BODY = 16384,
    PRIMARY_PORTAL_TIE = 47,
    LIFESTONE_TIE = 2644,
    SECONDARY_PORTAL_TIE = 2646,
};

void acd_live_listen(acd_live *live, acd_message_fn *listener, void *user) {
    live->link.listener = listener;
    live->link.listener_user = user;
}

static bool needs_target(const acd_live *live, uint32_t spell) {
    char number[16];
    scene_recall found;
    snprintf(number, sizeof number, "%u", spell);
    return spell == PRIMARY_PORTAL_TIE || spell == LIFESTONE_TIE || spell == SECONDARY_PORTAL_TIE ||
           scene_find_recall(player_scene(live->player), number, &found);
}

// NULL if there is none.
static const char *objection_to(const acd_live *live, const message *m) {
    const known_object *o = objects_find(&live->objects, m->guid);
    bool is_magic = live->character.combat_mode == MODE_MAGIC;
    switch (m->kind) {
    case MSG_AUTONOMOUS_POSITION:
    case MSG_MOVE_TO_STATE:
    case MSG_JUMP:
    case MSG_LOGIN_COMPLETE:
        return "the client reports the player's movement itself";
    case MSG_CAST_UNTARGETED:
    case MSG_CAST_TARGETED:
        if (m->kind == MSG_CAST_UNTARGETED && needs_target(live, m->magic.spell))
            return "a recall without a target can end ACE's process";
        return is_magic ? NULL : "the server has not put the character in magic mode";
    case MSG_USE:
        return o && o->usable & USABLE_NO ? "that object cannot be used" : NULL;
    default:
        return NULL;
    }
}

static acd_status check_action(const acd_live *live, uint32_t type, const void *body, size_t size,
                               acd_error *error) {
    buffer whole = {0};
    arena memory = {0};
    message m;
    message_write_action(1, type, body, size, &whole);
    const char *problem =
        whole.failed ? NULL
                     : message_read((const uint8_t *)whole.bytes, whole.size, &memory, &m, NULL);
    if (!problem && !whole.failed)
        problem = objection_to(live, &m);
    acd_status status = ACD_OK;
    if (whole.failed || memory.failed)
        status = error_no_memory(error);
    else if (problem)
        status =
            error_set(error, ACD_ERROR_ARGUMENT, "action 0x%04X is not sent: %s", type, problem);
    buffer_free(&whole);
    arena_free(&memory);
    return status;
}

acd_status acd_live_send(acd_live *live, uint32_t type, const void *body, size_t size,
                         acd_error *error) {
    if (type > UINT16_MAX || size > LONGEST_BODY)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "an action has a type up to 0xFFFF, and a body of up to %d bytes",
                         LONGEST_BODY);
    if (live->link.state != CONNECTION_OPEN || live->login.step != LOGIN_IN_WORLD)
        return error_set(error, ACD_ERROR_BLOCKED, "the player is not in the world");
    acd_status status = check_action(live, type, body, size, error);
    if (status == ACD_OK)
        connection_send_action(&live->link, type, body, size);
    return status;
}
