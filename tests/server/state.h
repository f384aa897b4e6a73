// What the parts of the test server share. Tests that play the server's hand use it too.
#pragma once

#include "player/mechanisms.h"
#include "protocol/message.h"
#include "server/server.h"
#include "transport/channel.h"
#include "transport/udp.h"

enum {
    MOST_THINGS = 1024,
    MOST_ITEMS = 32,
    MOST_SESSIONS = 256,
    NAME_SIZE = 64,
    STATE_IN_WORLD = 0x00400408,
    STATE_IN_PORTAL_SPACE = 0x00404410,
    ERROR_ACCOUNT_IN_USE = 1,
    FIRST_PLAYER = 0x50000001,
    NON_COMBAT = 0x3D,
    FULL_HEALTH = 30,
    CHARACTER_SKILL = 100, // In running and in jumping, as offline.
};

#define RUN_RATE (1 + 2.75f * CHARACTER_SKILL / (CHARACTER_SKILL + 200))

typedef struct session session;

typedef struct {
    uint32_t guid; // 0 in a free slot.
    thing_options is;
    char name[NAME_SIZE];
    uint32_t state, counters[COUNTER_COUNT];
    movement motion;
    bool grounded;
    const acd_scene_entry *entry; // In the server's database, or NULL.
    uint32_t id;                  // As the mechanisms know it.
    float scale;
    bool is_open, is_unlocked; // Of a door.
    double solid_at;
    double talks_until; // Of a creature.
    session *owner;     // Of a player.
} thing;

typedef struct {
    uint32_t guid; // 0 once it is gone.
    const char *name, *code;
    uint32_t item_type, location, class_id, target_type;
} carried_item;

typedef struct {
    char name[NAME_SIZE], password[LONGEST_PASSWORD + 1], character[NAME_SIZE];
    uint32_t logins;
    acd_position position, lifestone;
    bool in_training;
    carried_item items[MOST_ITEMS];
    uint32_t item_count;
} account;

// The player's counters as they stood once a packet had been sent.
typedef struct {
    uint32_t seq;
    stamps stamps;
} sent_stamps;

// What a player has begun, which ends in a teleport.
typedef enum {
    TRIP_NONE,
    TRIP_BY_COMMAND, // It fails for one who has moved off.
    TRIP_BY_GESTURES,
    TRIP_CERTAIN,
} coming_trip;

struct session {
    server *server;
    endpoint address;
    size_t account;
    uint64_t cookie;
    bool connected;
    channel channel;
    uint32_t events_sent, actions_received;
    double last_heard, next_ack, next_sync, next_request, closes_at;
    float first_echo, echo_drift;
    double first_echo_at;
    int clock_errors;

    thing *player;               // NULL outside the world.
    double seen_at[MOST_THINGS]; // 0 for a thing that the client has not been told of.
    double next_look, logs_off_at;
    bool in_portal_space;
    uint32_t arrivals_owed;
    double portal_space_since, portals_refuse_until, destination_at;
    acd_position last_ground;
    double jumped_at, lands_at;
    acd_position launched_from; // In cell 0 once the jump has ended.
    vec3 launch_velocity;
    message report; // The last of this tick, or of no kind.
    double relayed_at;
    bool was_told_too_soon;
    thing *approached; // To be used once it is in reach,
    message errand;    // or to be given an item or a key.
    coming_trip trip;
    acd_position trip_from, trip_to;
    double trip_at, use_done_at, revives_at, gift_at;
    const thing *giver;
    uint32_t spell, mode, last_mode_asked;
    uint32_t fizzles; // That are to come before a cast works.
    double approach_ends;
    uint32_t client_has; // Every packet up to this one had reached it when it last spoke.
    ARRAY(sent_stamps) stamps_sent;
};

typedef struct {
    double due;
    bool inbound;
    int port_offset;
    endpoint peer;
    size_t size;
    uint8_t bytes[PACKET_LARGEST_RECEIVED + 1];
} held_datagram;

struct server {
    server_options options;
    teleport_style teleport_style;
    server_totals totals;
    void (*on_report)(void *user, const message *m); // May be NULL.
    void *report_user;
    double now;
    uint64_t random;
    udp_socket sockets[4]; // The two ports, and the same on the second address.
    ARRAY(held_datagram) held;
    acd_view *view;
    arena memory;
    buffer scratch;
    ARRAY(account) accounts;
    session *sessions[MOST_SESSIONS];
    thing things[MOST_THINGS];
    const acd_scene *database; // Or NULL.
    acd_traveller plain_traveller;
    mechanisms mechanisms;
    double ticked_until;
    acd_position last_user_at; // A lock that a lever works minds where its user stands.
    idmap loaded;              // A set of the landblocks that a player has been in.
    size_t thing_slots;        // Those beyond are all free.
};

static inline account *account_of(const session *client) {
    return &client->server->accounts.items[client->account];
}

// network.c
acd_status network_open(server *s, acd_error *error);
void network_send(server *s, int port_offset, endpoint to, const void *bytes, size_t size);
void network_exchange(server *s);
uint32_t server_random(server *s);

// server.c
void server_log(server *s, const char *level, const char *format, ...) PRINTF_LIKE(3);
void server_receive(server *s, int port_offset, endpoint from, const uint8_t *bytes, size_t size);
void session_send(session *client, message m);
void session_say(session *client, const char *text);
void session_say_as(session *client, uint32_t chat_type, const char *text);
void session_send_code(session *client, message_kind kind, uint32_t code);
// Sends a last message, and goes silent 2 s later.
void session_dismiss(session *client, message last);
void session_fault(session *client, const char *format, ...) PRINTF_LIKE(2);

// accounts.c
void accounts_check(session *client, const login_request *request);
void accounts_greet(session *client);
void accounts_take(session *client, const message *m);
void accounts_list(session *client);

// things.c
void things_enter(session *client);
void things_leave(session *client);
// Returns whether the landblock was loaded already.
bool things_load(server *s, uint32_t cell_id);
void things_look(session *client);
void things_broadcast(server *s, const thing *about, message m);
// A message about it, with its counters after adding one to `counter`.
message thing_message(thing *t, message_kind kind, int counter);
message thing_position(thing *t);
message thing_description(const thing *t);
void thing_set_state(server *s, thing *t, uint32_t state);
void thing_move(server *s, thing *t, movement motion, bool autonomous);
float thing_use_radius(const thing *t);
// As ACE measures reach.
float thing_gap(server *s, const thing *a, const thing *b);
thing *thing_find(server *s, uint32_t guid);

// character.c
void character_equip(server *s, account *created);
void character_describe(session *client);
void character_describe_items(session *client);
carried_item *character_item(session *client, uint32_t guid);
void character_add_item(session *client, carried_item item);
void character_take_item_move(session *client, const message *m);
void character_set_health(session *client, uint32_t health);

// play.c
void play_take(session *client, const message *m);
void play_update(session *client);

// reports.c
void reports_take(session *client, const message *m);
void reports_update(session *client);

// portals.c
void play_teleport(session *client, acd_position to);
void portals_arrive(session *client);
void portals_enter(session *client, const thing *gate);
void portals_update(session *client);

// uses.c
// Use, UseWithTarget or Give.
void uses_take(session *client, const message *m);
void uses_update(session *client);
void uses_run_mechanisms(server *s);

// recalls.c
// False for a message that is about something else.
bool recalls_take(session *client, const message *m);
void recalls_begin_trip(session *client, coming_trip trip, acd_position to, double seconds);
void recalls_update(session *client);
void play_kill(session *client);

// talk.c
// False for a message that is about something else.
bool talk_take(session *client, const message *m);
void talk_tell(session *listener, const thing *speaker, const char *text);

// judge.c
// False for a report that is a fault, or that crossed a teleport.
bool judge_report(session *client, const message *m);
// Whether ACE would take the position. If not, it has been logged.
bool judge_move(session *client, const acd_position *to);
void judge_clock(session *client, float echo);
void judge_note_stamps(session *client);
