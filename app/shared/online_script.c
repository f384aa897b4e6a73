// The lines of a script that a live run leaves to the server.
#include "shared/online.h"

#include <math.h>

typedef struct {
    const char *name;
    acd_position from;
    float nearest;
    acd_object found;
} search;

static void consider(void *user, const acd_live_object *listed) {
    search *s = user;
    acd_vec3 way = acd_position_offset(&s->from, &listed->object.position);
    float distance = way.x * way.x + way.y * way.y + way.z * way.z;
    if (listed->role != ACD_LIVE_SELF && same_text(listed->name, s->name) &&
        distance < s->nearest) {
        s->nearest = distance;
        s->found = listed->object;
    }
}

// Of several with one name, the nearest.
static acd_status find(online *o, const char *name, acd_object *found, acd_error *error) {
    acd_player_state player;
    acd_player_get_state(acd_live_player(o->live), &player);
    search s = {name, player.body.position, INFINITY, {0}};
    acd_live_list_objects(o->live, consider, &s);
    *found = s.found;
    return s.found.id
               ? ACD_OK
               : refuse(error, ACD_ERROR_NOT_FOUND, "nothing in sight is called \"%.60s\"", name);
}

static acd_status say(void *user, const char *text, acd_error *error) {
    return acd_live_say(((online *)user)->live, text, error);
}

static acd_status relocate(void *user, const acd_position *to, acd_error *error) {
    online *o = user;
    const float numbers[] = {to->origin.x,   to->origin.y,   to->origin.z,  to->rotation.w,
                             to->rotation.x, to->rotation.y, to->rotation.z};
    char command[32 + LENGTH_OF(numbers) * ACD_NUMBER_TEXT], number[ACD_NUMBER_TEXT];
    int used = snprintf(command, sizeof command, "@teleloc 0x%08X", to->cell);
    for (size_t i = 0; i < LENGTH_OF(numbers); i++)
        used += snprintf(command + used, sizeof command - (size_t)used, " %s",
                         acd_format_number(numbers[i], number));
    o->asked_teleport = true;
    o->refusal[0] = 0;
    return say(o, command, error);
}

static acd_status use(void *user, const char *name, acd_error *error) {
    online *o = user;
    acd_object found = {0};
    acd_status status = *name ? find(o, name, &found, error) : ACD_OK;
    return status == ACD_OK ? acd_player_use(acd_live_player(o->live), found.id, error) : status;
}

static acd_status is_open(void *user, const char *name, bool *open, acd_error *error) {
    acd_object found;
    acd_status status = find(user, name, &found, error);
    *open = found.state & ACD_STATE_ETHEREAL;
    return status;
}

static acd_status is_busy(void *user, bool *busy, acd_error *error) {
    online *o = user;
    acd_live_state live;
    acd_player_state player;
    acd_live_get_state(o->live, &live);
    acd_player_get_state(acd_live_player(o->live), &player);
    *busy = live.is_using || live.stage < ACD_LIVE_PLAYING || !live.knows_surroundings;
    if (player.phase != ACD_PHASE_IN_WORLD)
        o->asked_teleport = false;
    if (o->asked_teleport && *o->refusal)
        return refuse(error, ACD_ERROR_REFUSED,
                      "@teleloc needs a privileged account; the server says: %s", o->refusal);
    return ACD_OK;
}

void online_serve_scripts(online *o) {
    o->for_scripts = (script_server){relocate, say, use, is_open, is_busy, o};
}
