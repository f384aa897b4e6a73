// The objects of the world, and which client has been told of which.
#include "math/grid.h"
#include "server/state.h"

#include <acdream/layer.h>

#include <stdio.h>

#define SIGHT 112.5f
#define FORGOTTEN_AFTER 25.0

enum {
    FIRST_FIXTURE = 0x70000001,
    HUMAN = 0x02000001,
    HUMAN_MOTIONS = 0x09000001,
    NON_COMBAT = 0x3D,
    READY = 0x03,
    OFF = 0x0C,
};

static const struct {
    uint32_t state, item_type, behavior;
    float use_radius;
} traits[] = {
    [THING_PLAYER] = {STATE_IN_PORTAL_SPACE, ITEM_CREATURE, BEHAVIOR_PLAYER, 0.5f},
    [THING_CREATURE] = {0x00600418, ITEM_CREATURE, 0, 3},
    [THING_DOOR] = {0x00010008, 0x80, BEHAVIOR_DOOR, 2},
    [THING_PORTAL] = {0x00000C0C, ITEM_PORTAL, BEHAVIOR_PORTAL, -0.1f},
};

float thing_use_radius(const thing *t) {
    return traits[t->is.type].use_radius;
}

static thing *add_thing(server *s, const thing_options *options, uint32_t guid) {
    size_t slot = 0;
    while (slot < MOST_THINGS && s->things[slot].guid)
        slot++;
    if (slot == MOST_THINGS)
        return NULL;
    s->thing_slots += slot == s->thing_slots;
    thing *t = &s->things[slot];
    *t = (thing){.guid = guid ? guid : FIRST_FIXTURE + (uint32_t)slot,
                 .is = *options,
                 .state = traits[options->type].state,
                 .grounded = true,
                 .motion = {.style = NON_COMBAT,
                            .state_flags = HAS_STYLE | HAS_FORWARD,
                            .current_style = NON_COMBAT,
                            .forward = options->type == THING_DOOR ? OFF : READY}};
    snprintf(t->name, sizeof t->name, "%s%.60s", guid ? "+" : "", options->name);
    t->is.name = t->name;
    return t;
}

uint32_t server_add(server *s, const thing_options *options) {
    const thing *added = add_thing(s, options, 0);
    return added ? added->guid : 0;
}

void server_add_scene(server *s, const acd_scene *scene) {
    static const thing_type types[] = {[ACD_SCENE_PORTAL] = THING_PORTAL,
                                       [ACD_SCENE_DOOR] = THING_DOOR,
                                       [ACD_SCENE_CREATURE] = THING_CREATURE};
    const acd_scene_item *item;
    for (size_t i = 0; (item = acd_scene_get(scene, i)); i++)
        if (item->role < COUNT_OF(types))
            server_add(s, &(thing_options){.type = types[item->role],
                                           .name = item->name,
                                           .setup = item->object.setup,
                                           .motion_table = item->motion_table,
                                           .position = item->object.position,
                                           .destination = item->destination});
}

thing *thing_find(server *s, uint32_t guid) {
    for (size_t i = 0; i < s->thing_slots; i++)
        if (guid && s->things[i].guid == guid)
            return &s->things[i];
    return NULL;
}

message thing_description(const thing *t) {
    message m = {.kind = MSG_CREATE_OBJECT, .guid = t->guid};
    m.object.physics = (physics_description){
        .flags = PHYSICS_POSITION | (t->is.setup ? PHYSICS_SETUP : 0) |
                 (t->is.motion_table ? PHYSICS_MOTION_TABLE | PHYSICS_MOVEMENT : 0),
        .state = t->state,
        .has_movement = true,
        .movement = t->motion,
        .position = t->is.position,
        .motion_table = t->is.motion_table,
        .setup = t->is.setup};
    memcpy(m.object.physics.counters, t->counters, sizeof t->counters);
    m.object.weenie = (weenie_description){.flags = WEENIE_USE_RADIUS,
                                           .name = t->name,
                                           .item_type = traits[t->is.type].item_type,
                                           .behavior = traits[t->is.type].behavior,
                                           .use_radius = thing_use_radius(t)};
    return m;
}

void things_look(session *client) {
    server *s = client->server;
    for (size_t i = 0; i < s->thing_slots; i++) {
        const thing *t = &s->things[i];
        vec3 away = position_offset(&client->player->is.position, &t->is.position);
        if (t->guid && v3_flat_length_sq(away) <= SIGHT * SIGHT) {
            if (!client->seen_at[i])
                session_send(client, thing_description(t));
            client->seen_at[i] = s->now;
        } else if (s->now - client->seen_at[i] > FORGOTTEN_AFTER) {
            client->seen_at[i] = 0;
        }
    }
}

void things_broadcast(server *s, const thing *about, message m) {
    for (int id = 0; id < MOST_SESSIONS; id++)
        if (s->sessions[id] && s->sessions[id]->seen_at[about - s->things])
            session_send(s->sessions[id], m);
}

message thing_message(thing *t, message_kind kind, int counter) {
    message m = {.kind = kind, .guid = t->guid};
    t->counters[counter] = (uint16_t)(t->counters[counter] + 1);
    memcpy(m.change.counters, t->counters, sizeof t->counters);
    return m;
}

message thing_position(thing *t) {
    message m = thing_message(t, MSG_UPDATE_POSITION, COUNTER_POSITION);
    quat q = t->is.position.rotation;
    const float parts[] = {q.w, q.x, q.y, q.z};
    m.change.position = t->is.position;
    m.change.flags = t->grounded ? POSITION_GROUNDED : 0;
    for (int i = 0; i < 4; i++)
        m.change.flags |= parts[i] == 0 ? POSITION_NO_W << i : 0;
    return m;
}

void thing_set_state(server *s, thing *t, uint32_t state) {
    message m = thing_message(t, MSG_SET_STATE, COUNTER_STATE);
    m.change.state = t->state = state;
    things_broadcast(s, t, m);
}

void thing_move(server *s, thing *t, movement motion, bool autonomous) {
    t->counters[COUNTER_SERVER_CONTROL] += !autonomous;
    message m = thing_message(t, MSG_UPDATE_MOTION, COUNTER_MOVEMENT);
    m.change.movement = t->motion = motion;
    m.change.autonomous = autonomous;
    things_broadcast(s, t, m);
}

static void describe_character(session *client) {
    enum {
        ATTRIBUTE = 60
    };
    stat_value skills[] = {
        {.key = SKILL_JUMP, .ranks = CHARACTER_SKILL - ATTRIBUTE, .training = TRAINED},
        {.key = SKILL_RUN, .ranks = CHARACTER_SKILL - ATTRIBUTE, .training = TRAINED}};
    message m = {.kind = MSG_PLAYER_DESCRIPTION,
                 .description = {.vector_flags = DESCRIBES_ATTRIBUTES | DESCRIBES_SKILLS,
                                 .attribute_mask = 0x1FF,
                                 .skills = {skills, COUNT_OF(skills)}}};
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        m.description.attributes[i].start = m.description.vitals[i / 2].current = ATTRIBUTE;
    session_send(client, m);
}

void things_enter(session *client) {
    server *s = client->server;
    account *known = &s->accounts.items[client->account];
    uint32_t guid = FIRST_PLAYER + (uint32_t)client->account;
    thing_options player = {.name = known->character,
                            .setup = HUMAN,
                            .motion_table = HUMAN_MOTIONS,
                            .position = known->position};
    thing *t = client->player = add_thing(s, &player, guid);
    if (!t)
        return;
    t->owner = client;
    t->counters[COUNTER_INSTANCE] = ++known->logins;
    client->events_sent = client->actions_received = 0;
    client->in_portal_space = true;
    client->arrivals_owed = 1;
    client->portal_space_since = s->now;
    client->last_ground = known->position;
    describe_character(client);
    session_say(client, "Welcome to acdream's test server. Commands: @teleloc, @myloc, @die.");
    session_send(client, (message){.kind = MSG_PLAYER_CREATE, .guid = guid});
    session_send(client, thing_description(t));
    client->seen_at[t - s->things] = s->now;
    things_look(client);
}

void things_leave(session *client) {
    server *s = client->server;
    thing *t = client->player;
    if (!t)
        return;
    s->accounts.items[client->account].position = t->is.position;
    memset(client->seen_at, 0, sizeof client->seen_at);
    things_broadcast(s, t, thing_message(t, MSG_DELETE_OBJECT, COUNTER_VISUAL));
    for (int id = 0; id < MOST_SESSIONS; id++) {
        if (!s->sessions[id])
            continue;
        s->sessions[id]->seen_at[t - s->things] = 0;
        if (s->sessions[id]->approached == t)
            s->sessions[id]->approached = NULL;
    }
    *t = (thing){0};
    client->player = NULL;
    client->logs_off_at = 0;
    client->stamps_sent.count = 0;
}
