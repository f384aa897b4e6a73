// The objects of the world, and which client has been told of which.
#include "player/objects.h"

#include "remote/sight.h"
#include "scene/radar.h"
#include "server/state.h"

#include <acdream/layer.h>

#include <stdio.h>
#include <stdlib.h>

#define SIGHT 112.5f
#define FORGOTTEN_AFTER 25.0
#define RESCUE_AFTER 5.0

enum {
    FIRST_FIXTURE = 0x70000001,
    HUMAN = 0x02000001,
    HUMAN_MOTIONS = 0x09000001,
    READY = 0x03,
    OFF = 0x0C,
};

static const struct {
    uint32_t state, item_type, behavior;
    float use_radius;
    uint32_t radar_behavior, radar_color;
} traits[] = {
    [THING_PLAYER] = {STATE_IN_PORTAL_SPACE, ITEM_CREATURE, BEHAVIOR_PLAYER, 0.5f, RADAR_ALWAYS},
    [THING_CREATURE] = {0x00600418, ITEM_CREATURE, 0, 3, RADAR_ALWAYS, RADAR_YELLOW},
    [THING_DOOR] = {0x00010018, 0x80, BEHAVIOR_DOOR, 2},
    [THING_PORTAL] = {0x00000C0C, ITEM_PORTAL, BEHAVIOR_PORTAL, -0.1f, RADAR_ALWAYS},
    [THING_LIFESTONE] = {0x00000410, 0x10000000, BEHAVIOR_LIFESTONE, 2, RADAR_ALWAYS, RADAR_BLUE},
    [THING_OTHER] = {0x00000414, 0x80, 0, 2},
};

float thing_use_radius(const thing *t) {
    return t->entry ? t->entry->traits->reach : traits[t->is.type].use_radius;
}

static round_shape cylinder_of(server *s, const thing *t) {
    const model *shape;
    if (!t->is.setup || model_get(&s->options.world->assets, t->is.setup, &shape, NULL) != ACD_OK)
        shape = &PLAIN_MODEL;
    return (round_shape){.radius = shape->radius * t->scale, .height = shape->height * t->scale};
}

float thing_gap(server *s, const thing *a, const thing *b) {
    return gap_between_cylinders(position_offset(&a->is.position, &b->is.position),
                                 cylinder_of(s, a), cylinder_of(s, b));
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
                 .scale = 1,
                 .motion = {.style = NON_COMBAT,
                            .state_flags = HAS_STYLE | HAS_FORWARD,
                            .current_style = NON_COMBAT,
                            .forward = options->type == THING_DOOR ? OFF : READY}};
    snprintf(t->name, sizeof t->name, "%s%.60s", options->type == THING_PLAYER && guid ? "+" : "",
             options->name);
    t->is.name = t->name;
    t->id = t->guid;
    return t;
}

uint32_t server_add(server *s, const thing_options *options) {
    const thing *added = add_thing(s, options, 0);
    return added ? added->guid : 0;
}

static thing *add_item(server *s, const acd_scene *scene, uint32_t id) {
    static const thing_type types[] = {
        [ACD_SCENE_PORTAL] = THING_PORTAL,       [ACD_SCENE_DOOR] = THING_DOOR,
        [ACD_SCENE_CREATURE] = THING_CREATURE,   [ACD_SCENE_SWITCH] = THING_OTHER,
        [ACD_SCENE_PLATE] = THING_OTHER,         [ACD_SCENE_HOTSPOT] = THING_OTHER,
        [ACD_SCENE_LIFESTONE] = THING_LIFESTONE, [ACD_SCENE_THING] = THING_OTHER};
    static_assert(COUNT_OF(types) == SCENE_ROLES, "a type for each role");
    const acd_scene_item *item = acd_scene_get(scene, id - 1);
    if (!item)
        return NULL;
    thing_options options = {types[item->role],     item->name,
                             item->object.setup,    item->motion_table,
                             item->object.position, item->destination};
    thing *t = add_thing(s, &options, scene_entry(scene, id)->guid);
    if (t && item->object.scale > 0)
        t->scale = item->object.scale;
    return t;
}

void server_add_scene(server *s, const acd_scene *scene) {
    if (scene->classes.count > 0) {
        s->database = scene;
        idmap_free(&s->loaded);
        return;
    }
    for (uint32_t id = 1; scene_entry(scene, id); id++)
        add_item(s, scene, id);
}

static void add_from_database(server *s, uint32_t id) {
    const acd_scene_entry *entry = scene_entry(s->database, id);
    thing *t = thing_find(s, entry->guid) ? NULL : add_item(s, s->database, id);
    if (!t)
        return;
    t->entry = entry;
    t->id = id;
    t->is.key = entry->traits->key;
    if (entry->role == ACD_SCENE_PORTAL)
        set_flag(&t->state, ACD_STATE_REPORT_COLLISIONS, entry->traits->flags & ACD_TRAIT_TOUCH);
    else if (entry->role != ACD_SCENE_CREATURE)
        t->state = acd_scene_get(s->database, id - 1)->object.state;
}

bool things_load(server *s, uint32_t cell_id) {
    if (idmap_get(&s->loaded, block_of(cell_id) | 1))
        return true;
    id_list near = {0};
    if (idmap_put(&s->loaded, block_of(cell_id) | 1, s) &&
        scene_list_near(s->database, cell_id, &near))
        for (size_t i = 0; i < near.count; i++)
            add_from_database(s, near.items[i]);
    free(near.items);
    return false;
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
        .scale = t->scale,
        .flags = PHYSICS_POSITION | PHYSICS_SCALE | (t->is.setup ? PHYSICS_SETUP : 0) |
                 (t->is.motion_table ? PHYSICS_MOTION_TABLE | PHYSICS_MOVEMENT : 0),
        .state = t->state,
        .has_movement = true,
        .movement = t->motion,
        .position = t->is.position,
        .motion_table = t->is.motion_table,
        .setup = t->is.setup};
    memcpy(m.object.physics.counters, t->counters, sizeof t->counters);
    bool is_usable = !t->entry || t->entry->traits->flags & ACD_TRAIT_USE;
    m.object.weenie = (weenie_description){.flags = WEENIE_USE_RADIUS | WEENIE_USABLE |
                                                    WEENIE_RADAR_COLOR | WEENIE_RADAR_BEHAVIOR,
                                           .radar_color = traits[t->is.type].radar_color,
                                           .radar_behavior = traits[t->is.type].radar_behavior,
                                           .usable = is_usable ? USABLE_IN_WORLD : USABLE_NO,
                                           .name = t->name,
                                           .item_type = traits[t->is.type].item_type,
                                           .behavior = traits[t->is.type].behavior,
                                           .use_radius = thing_use_radius(t)};
    return m;
}

// Distance counts only until it has been sent.
static bool is_in_sight(const session *client, const thing *t) {
    server *s = client->server;
    const acd_position *here = &client->player->is.position;
    if (!t->guid || (t->entry && t->entry->traits->flags & ACD_TRAIT_HIDDEN))
        return false;
    bool is_near = v3_flat_length_sq(position_offset(here, &t->is.position)) <= SIGHT * SIGHT;
    return (is_near || client->seen_at[t - s->things]) &&
           cell_is_in_sight(&s->view->near, here->cell, t->is.position.cell);
}

void things_look(session *client) {
    server *s = client->server;
    things_load(s, client->player->is.position.cell);
    if (!view_cover(s->view, &client->player->is.position))
        return;
    for (size_t i = 0; i < s->thing_slots; i++) {
        const thing *t = &s->things[i];
        if (is_in_sight(client, t)) {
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
    t->motion.actions = (action_list){0};
    t->motion.state_flags &= HAS_TURN_SPEED | (HAS_TURN_SPEED - 1);
    things_broadcast(s, t, m);
}

static bool fits(server *s, const acd_position *at) {
    acd_body body;
    return acd_body_init(s->view, &body, NULL, NULL) == ACD_OK &&
           acd_body_place(s->view, &body, at, 0, NULL) == ACD_OK;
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
    client->mode = client->last_mode_asked = MODE_PEACE;
    if (!fits(s, &known->position))
        recalls_begin_trip(client, TRIP_CERTAIN, known->lifestone, RESCUE_AFTER);
    character_describe(client);
    session_say(client, "Welcome to acdream's test server. Commands: @teleloc, @myloc.");
    session_send(client, (message){.kind = MSG_PLAYER_CREATE, .guid = guid});
    session_send(client, thing_description(t));
    client->seen_at[t - s->things] = s->now;
    character_describe_items(client);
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
    client->logs_off_at = client->use_done_at = client->revives_at = client->gift_at = 0;
    client->trip = TRIP_NONE;
    client->report.kind = 0;
    client->stamps_sent.count = 0;
}
