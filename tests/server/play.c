// What a player in the world can do: move, talk, use things, and go through portal space.
#include "format/loc.h"
#include "server/state.h"
#include "world/world.h"

#include <acdream/text.h>

#include <stdio.h>

// Seconds.
#define LOOK_EVERY 0.25
#define LOG_OFF_TAKES 6.0
#define PORTAL_SPACE_LIMIT 300.0
#define PORTALS_REFUSE_FOR 3.5
#define LATE_BY 3.0
#define APPROACH_LIMIT 15.0
#define DOOR_STAYS_OPEN 30.0
#define DOOR_SWING 0.5

// Metres.
#define PLAYER_RADIUS 0.48f
#define PLAYER_HEIGHT 1.835f
#define PORTAL_RADIUS 0.8f
#define PORTAL_HEIGHT 2.5f

enum {
    NON_COMBAT = 0x3D,
    WALK_FORWARD = 0x05,
    WALK_BACKWARDS = 0x06,
    RUN_FORWARD = 0x07,
    ON = 0x0B,
    OFF = 0x0C,
    TURN_RIGHT = 0x0D,
    SIDESTEP_RIGHT = 0x0F,
    USUAL_MOVE_FLAGS = 0x0001EE0F,
    TELEPORTED_BY_PORTAL = 0x3C,
    TELEPORTED_TOO_RECENTLY = 0x4A7,
    CHAT_SPEECH = 2,
};

static const float run_rate = 1 + 2.75f * CHARACTER_SKILL / (CHARACTER_SKILL + 200);

static void send_destination(session *client) {
    server *s = client->server;
    thing *player = client->player;
    message first = thing_position(player);
    things_broadcast(s, player, first);
    if (s->teleport_style == TELEPORT_TWICE)
        session_send(client, first);
    if (!(player->state & ACD_STATE_HIDDEN))
        thing_set_state(s, player, STATE_IN_PORTAL_SPACE);
    things_broadcast(s, player, thing_position(player));
    client->destination_at = 0;
}

void play_teleport(session *client, acd_position to) {
    server *s = client->server;
    teleport_style style = s->teleport_style;
    s->totals.teleports++;
    client->in_portal_space = true;
    client->arrivals_owed++;
    client->portal_space_since = s->now;
    client->next_look = s->now + 1;
    client->approached = NULL;
    client->lands_at = 0;
    to.origin.z += 0.005f;
    client->player->is.position = to;
    message announcement = thing_message(client->player, MSG_PLAYER_TELEPORT, COUNTER_TELEPORT);
    if (style != TELEPORT_SWAPPED && style != TELEPORT_UNANNOUNCED)
        session_send(client, announcement);
    if (style == TELEPORT_LATE)
        client->destination_at = s->now + LATE_BY;
    else if (style != TELEPORT_NOWHERE)
        send_destination(client);
    if (style == TELEPORT_SWAPPED || style == TELEPORT_TWICE)
        session_send(client, announcement);
}

static void arrive(session *client) {
    server *s = client->server;
    if (client->arrivals_owed == 0) {
        session_fault(client, "sent a LoginComplete too many");
        return;
    }
    client->arrivals_owed--;
    s->totals.arrivals++;
    if (s->teleport_style == TELEPORT_UNRELEASED)
        return;
    if (client->player->counters[COUNTER_TELEPORT] > 0)
        client->portals_refuse_until = s->now + PORTALS_REFUSE_FOR;
    client->in_portal_space = false;
    thing_set_state(s, client->player, STATE_IN_WORLD);
}

static void enter_portal(session *client, const thing *gate) {
    bool too_soon = client->server->now < client->portals_refuse_until;
    if (!too_soon)
        play_teleport(client, gate->is.destination);
    session_send(client, (message){.kind = MSG_WEENIE_ERROR,
                                   .notice.code =
                                       too_soon ? TELEPORTED_TOO_RECENTLY : TELEPORTED_BY_PORTAL});
}

static bool path_touches(const acd_position *from, const acd_position *to, const thing *gate) {
    vec3 path = position_offset(from, to), centre = position_offset(from, &gate->is.position);
    float length_sq = v3_flat_length_sq(path);
    float share = length_sq > 0 ? (centre.x * path.x + centre.y * path.y) / length_sq : 0;
    vec3 gap = v3_sub(centre, v3_scale(path, clamp_float(share, 0, 1)));
    return sqrtf(v3_flat_length_sq(gap)) <= PLAYER_RADIUS + PORTAL_RADIUS &&
           gap.z <= PLAYER_HEIGHT && -gap.z <= PORTAL_HEIGHT;
}

static void take_position(session *client, const message *m) {
    server *s = client->server;
    thing *player = client->player;
    acd_position from = player->is.position, to = m->report.position;
    s->totals.reports++;
    if (!judge_move(client, &to))
        return;
    player->is.position = to;
    player->grounded = m->report.contact & CONTACT_GROUND;
    if (m->kind == MSG_AUTONOMOUS_POSITION && player->grounded)
        client->last_ground = to;
    things_broadcast(s, player, thing_position(player));
    for (size_t i = 0; i < s->thing_slots && !client->in_portal_space; i++)
        if (s->things[i].guid && s->things[i].is.type == THING_PORTAL &&
            path_touches(&from, &to, &s->things[i]))
            enter_portal(client, &s->things[i]);
}

static movement interpret(const movement_report *keys) {
    bool run = keys->hold_key == HOLD_KEY_RUN;
    float rate = run ? run_rate : 1;
    uint32_t forward = keys->forward.command & 0xFFFF;
    movement m = {.motion_flags = keys->contact & CONTACT_STANDING_JUMP};
    if (forward == WALK_FORWARD || forward == WALK_BACKWARDS) {
        m.state_flags |= HAS_FORWARD | HAS_FORWARD_SPEED;
        m.forward = run && forward == WALK_FORWARD ? RUN_FORWARD : WALK_FORWARD;
        m.forward_speed = forward == WALK_FORWARD ? rate : -0.65f * rate;
    }
    if (keys->flags & RAW_SIDESTEP) {
        m.state_flags |= HAS_SIDESTEP | HAS_SIDESTEP_SPEED;
        m.sidestep = SIDESTEP_RIGHT;
        m.sidestep_speed = min_float(1.248f * rate, 3) *
                           ((keys->sidestep.command & 0xFFFF) == SIDESTEP_RIGHT ? 1.0f : -1.0f);
    }
    if (keys->flags & RAW_TURN) {
        m.state_flags |= HAS_TURN | HAS_TURN_SPEED;
        m.turn = TURN_RIGHT;
        m.turn_speed =
            (run ? 1.5f : 1) * ((keys->turn.command & 0xFFFF) == TURN_RIGHT ? 1.0f : -1.0f);
    }
    return m;
}

static void jump(session *client, const movement_report *report) {
    server *s = client->server;
    s->totals.jumps++;
    client->jumped_at = s->now;
    client->lands_at = s->now + 2 * (double)report->velocity.z / 9.8;
    thing_move(s, client->player, client->player->motion, true);
    message m = thing_message(client->player, MSG_VECTOR_UPDATE, COUNTER_VECTOR);
    m.change.velocity = quat_rotate(client->player->is.position.rotation, report->velocity);
    things_broadcast(s, client->player, m);
}

static void take_report(session *client, const message *m) {
    if (!judge_report(client, m))
        return;
    if (m->kind != MSG_AUTONOMOUS_POSITION)
        client->approached = NULL;
    if (m->kind == MSG_MOVE_TO_STATE && (m->report.forward.command & 0xFFFF) == RUN_FORWARD)
        session_fault(client, "sent RunForward as a key");
    if (m->kind == MSG_MOVE_TO_STATE)
        thing_move(client->server, client->player, interpret(&m->report), true);
    if (m->kind == MSG_JUMP)
        jump(client, &m->report);
    else
        take_position(client, m);
}

static void swing(server *s, thing *door, bool open) {
    movement motion = door->motion;
    motion.forward = open ? ON : OFF;
    thing_move(s, door, motion, false);
    door->closes_at = open ? s->now + DOOR_STAYS_OPEN : 0;
    door->solid_at = open ? 0 : s->now + DOOR_SWING;
    if (open)
        thing_set_state(s, door, door->state | ACD_STATE_ETHEREAL);
}

// Between the upright cylinders of the two.
static float gap_between(server *s, const thing *player, const thing *other) {
    const model *shape;
    bool known =
        other->is.setup && !model_get(&s->options.world->assets, other->is.setup, &shape, NULL);
    vec3 away = position_offset(&player->is.position, &other->is.position);
    float flat =
        sqrtf(v3_flat_length_sq(away)) - PLAYER_RADIUS - (known ? shape->radius : PORTAL_RADIUS);
    float up =
        away.z > 0 ? away.z - PLAYER_HEIGHT : -away.z - (known ? shape->height : PORTAL_HEIGHT);
    return up > 0 ? hypotf(max_float(flat, 0), up) : flat;
}

void door_update(server *s, thing *door) {
    if (door->closes_at && s->now >= door->closes_at)
        swing(s, door, false);
    if (!door->solid_at || s->now < door->solid_at)
        return;
    for (size_t i = 0; i < s->thing_slots; i++)
        if (s->things[i].owner && gap_between(s, &s->things[i], door) < 0)
            return;
    door->solid_at = 0;
    thing_set_state(s, door, door->state & ~(uint32_t)ACD_STATE_ETHEREAL);
}

static void finish_use(session *client, thing *used) {
    client->approached = NULL;
    if (used && used->is.locked)
        session_send(client,
                     (message){.kind = MSG_TRANSIENT_TEXT, .notice.text = "The door is locked!"});
    else if (used && used->is.type == THING_DOOR)
        swing(client->server, used, !used->closes_at);
    else if (used && used->is.type == THING_PORTAL)
        enter_portal(client, used);
    session_send(client, (message){.kind = MSG_USE_DONE});
}

static bool is_in_reach(const session *client, const thing *t) {
    return gap_between(client->server, client->player, t) <= thing_use_radius(t);
}

static void use(session *client, thing *used) {
    if (!used || client->in_portal_space) {
        finish_use(client, NULL);
        return;
    }
    bool near = is_in_reach(client, used);
    movement steering = {.type = near                            ? MOVEMENT_TURN_TO_OBJECT
                                 : used->is.type == THING_PORTAL ? MOVEMENT_TO_POSITION
                                                                 : MOVEMENT_TO_OBJECT,
                         .style = NON_COMBAT,
                         .target = used->guid,
                         .cell = used->is.position.cell,
                         .origin = used->is.position.origin,
                         .param_flags = USUAL_MOVE_FLAGS,
                         .distance_to_object = thing_use_radius(used),
                         .fail_distance = 1e9f,
                         .speed = 1,
                         .walk_run_threshold = 15,
                         .run_rate = run_rate};
    thing_move(client->server, client->player, steering, false);
    client->approached = used;
    client->approach_ends = client->server->now + APPROACH_LIMIT;
}

static void talk(session *client, const char *text) {
    server *s = client->server;
    thing *player = client->player;
    char loc[ACD_POSITION_TEXT], answer[ACD_POSITION_TEXT + 32];
    acd_position to;
    if (*text != '@') {
        things_broadcast(
            s, player,
            (message){.kind = MSG_HEAR_SPEECH,
                      .guid = player->guid,
                      .notice = {.text = text, .name = player->name, .chat_type = CHAT_SPEECH}});
    } else if (!s->options.unprivileged && strncmp(text, "@teleloc ", 9) == 0 &&
               !loc_parse(text, false, &to, NULL)) {
        play_teleport(client, to);
    } else if (strcmp(text, "@die") == 0) {
        session_send(client, (message){.kind = MSG_PURGE_ENCHANTMENTS});
        play_teleport(client, s->options.start);
    } else if (strcmp(text, "@myloc") == 0) {
        snprintf(answer, sizeof answer, "Location: %s", acd_format_loc(&player->is.position, loc));
        session_say(client, answer);
    } else {
        snprintf(answer, sizeof answer, "Unknown command: %.*s", (int)strcspn(text + 1, " "),
                 text + 1);
        session_say(client, answer);
    }
}

void play_take(session *client, const message *m) {
    if (message_is_action(m->kind) && m->sequence != ++client->actions_received)
        session_fault(client, "numbered action %u as %u", client->actions_received, m->sequence);
    if (m->kind == MSG_LOGIN_COMPLETE)
        arrive(client);
    else if (m->kind == MSG_TALK)
        talk(client, m->notice.text);
    else if (m->kind == MSG_USE)
        use(client, thing_find(client->server, m->guid));
    else if (message_is_action(m->kind))
        take_report(client, m);
    else if (m->kind == MSG_LOG_OFF && !client->logs_off_at)
        client->logs_off_at = client->server->now + LOG_OFF_TAKES;
}

void play_update(session *client) {
    double now = client->server->now;
    if (client->destination_at && now >= client->destination_at)
        send_destination(client);
    if (client->approached && is_in_reach(client, client->approached))
        finish_use(client, client->approached);
    else if (client->approached && now > client->approach_ends)
        finish_use(client, NULL);
    if (now >= client->next_look) {
        client->next_look = now + LOOK_EVERY;
        things_look(client);
    }
    if ((client->logs_off_at && now >= client->logs_off_at) ||
        (client->in_portal_space && now - client->portal_space_since > PORTAL_SPACE_LIMIT)) {
        client->server->totals.log_offs++;
        things_leave(client);
        session_send(client, (message){.kind = MSG_LOG_OFF});
        accounts_list(client);
    }
}
