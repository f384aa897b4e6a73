// A player's reports of its movement, and what others are told of them.
#include "math/grid.h"
#include "server/state.h"

#define RELAY_EVERY 1.0 // Seconds, for the position of a MoveToState.

#define GRAVITY 9.8f
#define HARMLESS_SPEED 15.75f
#define DAMAGE_BY_SPEED (87.29f / 11.25f)

// Metres.
#define LANDING_SLACK 1.0f
#define PLAYER_RADIUS 0.48f
#define PLAYER_HEIGHT 1.835f
#define PORTAL_RADIUS 0.8f
#define PORTAL_HEIGHT 2.5f

enum {
    WALK_FORWARD = 0x05,
    WALK_BACKWARDS = 0x06,
    RUN_FORWARD = 0x07,
    TURN_RIGHT = 0x0D,
    SIDESTEP_RIGHT = 0x0F,
    ACTIONS_SHIFT = 7,
};

static bool path_touches(const acd_position *from, const acd_position *to, const thing *gate) {
    vec3 path = position_offset(from, to), centre = position_offset(from, &gate->is.position);
    float length_sq = v3_flat_length_sq(path);
    float share = length_sq > 0 ? (centre.x * path.x + centre.y * path.y) / length_sq : 0;
    vec3 gap = v3_sub(centre, v3_scale(path, clamp_float(share, 0, 1)));
    return sqrtf(v3_flat_length_sq(gap)) <= PLAYER_RADIUS + PORTAL_RADIUS &&
           gap.z <= PLAYER_HEIGHT && -gap.z <= PORTAL_HEIGHT;
}

static void touch_on_the_way(session *client, const acd_position *from, const acd_position *to) {
    server *s = client->server;
    for (size_t i = 0; i < s->thing_slots && !client->in_portal_space; i++) {
        const thing *t = &s->things[i];
        bool is_portal = t->is.type == THING_PORTAL && t->state & ACD_STATE_REPORT_COLLISIONS;
        bool is_plate = t->entry && t->entry->role == ACD_SCENE_PLATE;
        if (!t->guid || !(is_portal || is_plate) || !path_touches(from, to, t))
            continue;
        if (is_portal)
            portals_enter(client, t);
        else
            mechanisms_use(&s->mechanisms, s->database, t->id, false, to);
    }
}

// As on ACE, only a jump's landing hurts. Here it does so from full health.
static void land(session *client, const acd_position *at) {
    vec3 launch = client->launch_velocity, way = position_offset(&client->launched_from, at);
    float speed = sqrtf(max_float(launch.z * launch.z - 2 * GRAVITY * way.z, 0));
    float range = sqrtf(v3_flat_length_sq(launch)) * (launch.z + speed) / GRAVITY;
    float damage = DAMAGE_BY_SPEED * (speed - HARMLESS_SPEED);
    client->launched_from.cell = 0;
    // The report of the landing was lost in a burst, and the player has run on.
    if (sqrtf(v3_flat_length_sq(way)) > range + LANDING_SLACK)
        return;
    if (damage >= FULL_HEALTH)
        play_kill(client);
    else if (damage >= 1)
        character_set_health(client, FULL_HEALTH - (uint32_t)damage);
}

// Only the last position of a tick counts.
void reports_update(session *client) {
    server *s = client->server;
    thing *player = client->player;
    message_kind kind = client->report.kind;
    if (!kind)
        return;
    acd_position from = player->is.position, to = client->report.report.position;
    client->report.kind = 0;
    s->totals.reports++;
    if (!judge_move(client, &to))
        return;
    player->is.position = to;
    player->grounded = client->report.report.contact & CONTACT_GROUND;
    if (kind == MSG_AUTONOMOUS_POSITION && player->grounded)
        client->last_ground = to;
    if (kind == MSG_AUTONOMOUS_POSITION || s->now - client->relayed_at >= RELAY_EVERY) {
        client->relayed_at = s->now;
        things_broadcast(s, player, thing_position(player));
    } else {
        session_send(client, thing_position(player));
    }
    if (client->launched_from.cell && player->grounded && s->now >= client->lands_at)
        land(client, &to);
    if (!same_place(&from, &to))
        touch_on_the_way(client, &from, &to);
}

static movement interpret(const movement_report *keys) {
    bool run = keys->hold_key == HOLD_KEY_RUN;
    float rate = run ? RUN_RATE : 1;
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
    m.actions = keys->actions;
    m.state_flags |= keys->actions.count << ACTIONS_SHIFT;
    return m;
}

static void jump(session *client, const movement_report *report) {
    server *s = client->server;
    s->totals.jumps++;
    client->jumped_at = s->now;
    client->lands_at = s->now + 2 * (double)(report->velocity.z / GRAVITY);
    client->launched_from = report->position;
    client->launch_velocity = report->velocity;
    // ACE forgets the keys.
    thing_move(s, client->player, (movement){0}, true);
    message m = thing_message(client->player, MSG_VECTOR_UPDATE, COUNTER_VECTOR);
    m.change.velocity = quat_rotate(client->player->is.position.rotation, report->velocity);
    things_broadcast(s, client->player, m);
}

void reports_take(session *client, const message *m) {
    if (client->server->on_report)
        client->server->on_report(client->server->report_user, m);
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
        client->report = *m;
}
